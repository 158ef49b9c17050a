//! Cram: players take turns to lay a domino on two free squares, and whoever cannot loses.
//!
//! `cargo run --release --example cram 4 5` prints the nimber of the 4 by 5 board.

use std::ops::ControlFlow;

use sprague::search::{Component, Estimate, Game, Nimber, Solver};
use sprague::{Budget, Stop};

/// Square (row, column) is bit `16 * row + column`. The last column stays empty, so that rows do not touch.
const ROW: u32 = 16;
const FIRST_COLUMN: u128 = u128::MAX / 0xffff;

/// A connected set of free squares, in the least of its four reflections.
#[derive(Clone)]
struct Patch([u8; 16]);

impl Patch {
    fn new(squares: u128) -> Self {
        let upside_down = (0..8).fold(0, |rows, row| rows << ROW | (squares >> (ROW * row)) & 0xffff);
        let images = [squares, upside_down, squares.reverse_bits(), upside_down.reverse_bits()];
        Self(images.map(into_corner).into_iter().fold(u128::MAX, u128::min).to_le_bytes())
    }

    fn squares(&self) -> u128 {
        u128::from_le_bytes(self.0)
    }
}

fn into_corner(mut squares: u128) -> u128 {
    squares >>= squares.trailing_zeros() / ROW * ROW;
    while squares & FIRST_COLUMN == 0 {
        squares >>= 1;
    }
    squares
}

/// Cuts squares into connected patches, and leaves out single squares.
fn split(mut squares: u128, patches: &mut Vec<Patch>) {
    patches.clear();
    while squares != 0 {
        let (mut patch, mut before) = (1 << squares.trailing_zeros(), 0);
        while patch != before {
            before = patch;
            patch |= (patch << 1 | patch >> 1 | patch << ROW | patch >> ROW) & squares;
        }
        squares ^= patch;
        patches.extend((patch.count_ones() > 1).then(|| Patch::new(patch)));
    }
}

impl Component for Patch {
    fn key(&self) -> &[u8] {
        &self.0
    }

    fn from_key(key: &[u8]) -> Self {
        Self(key.try_into().expect("a key is 16 bytes"))
    }
}

struct Cram;

impl Game for Cram {
    type Component = Patch;
    type Scratch = Vec<Patch>;

    fn options(
        &self,
        patch: &Patch,
        option: &mut Vec<Patch>,
        mut visit: impl FnMut(&[Patch]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let free = patch.squares();
        for step in [1, ROW] {
            for square in (0..128).filter(|square| (free & free >> step) >> square & 1 == 1) {
                split(free ^ (1 | 1 << step) << square, option);
                visit(option)?;
            }
        }
        ControlFlow::Continue(())
    }

    fn estimate(&self, patch: &Patch) -> Estimate {
        let squares = patch.squares().count_ones() as f32;
        Estimate::new(squares, squares * squares)
    }
}

/// The nimber of a board of at most 8 rows and 15 columns.
fn nimber(rows: u32, columns: u32) -> Result<Nimber, Stop> {
    let mut board = Vec::new();
    split((0..rows).fold(0, |squares, _| squares << ROW | ((1 << columns) - 1)), &mut board);
    Solver::new(Cram, &Budget::default()).nimber(&board)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let sides: Vec<u32> = std::env::args().skip(1).map(|side| side.parse()).collect::<Result<_, _>>()?;
    let [rows @ 1..=8, columns @ 1..=15] = sides[..] else { return Err("give 1 to 8 rows and 1 to 15 columns".into()) };
    println!("{}", nimber(rows, columns)?);
    Ok(())
}

#[cfg(test)]
#[path = "../tests/cram/published.rs"]
mod published;
