//! A small network that guesses, from its regions, which nimber a land has and how much work that takes to prove.
//!
//! Each region picks a few rows of weights by hashes. The rows are added up, negative sums become 0, and each output
//! is a weighted sum of what is left. All of it is in integers, so a search is the same on every platform.
//!
//! ```text
//!  the bytes:  | a row for each input | a row for each output |      each row has WIDTH signed bytes
//! ```
//!
//! The tool `tune` learns the weights, as `docs/solver.md` tells. They order the search and decide nothing.

use sprague_core::{Convention, Leanings};

use crate::land::unpacked::mix;
use crate::land::{Census, Land};

/// How many weights a row has.
pub const WIDTH: usize = 32;
/// How many inputs there are. Many things that a land can have share one.
pub const INPUTS: usize = 1 << INPUT_BITS;
/// How many outputs there are. The first are the leanings to each heap.
pub const OUTPUTS: usize = Leanings::HEAPS + 1;
/// The output that is the natural logarithm of the work to settle a land, over the work that its counts suggest.
pub const WORK_OUTPUT: usize = Leanings::HEAPS;
/// How many bytes a network has.
pub const BYTES: usize = (INPUTS + OUTPUTS) * WIDTH;
/// The byte that stands for the weight 1 in the row of an input.
pub const INPUT_SCALE: f32 = 64.0;
/// The byte that stands for the weight 1 in the row of an output.
pub const OUTPUT_SCALE: f32 = 16.0;

/// How many bits an input has.
const INPUT_BITS: u32 = 11;
/// From so many isolated spots on, only their remainder by [`SPOT_PERIOD`] is an input.
const MANY_SPOTS: u32 = 9;
/// Regions with many spots are taken to be alike if their spots differ by a multiple of this.
const SPOT_PERIOD: u32 = 6;
/// In the size of a region, more corners count as this many.
const MAX_COUNTED_CORNERS: u32 = 6;
/// In the size of a region, more boundaries count as this many.
const MAX_COUNTED_BOUNDARIES: u32 = 3;
/// More lives of a land count as this many.
const MAX_COUNTED_LIVES: u32 = 40;

/// The network of normal play.
const NORMAL_NETWORK: Network = Network::new(include_bytes!("weights/normal.network"));

/// The weights of a network.
#[derive(Clone, Copy, Debug)]
pub struct Network {
    inputs: &'static [[u8; WIDTH]; INPUTS],
    outputs: &'static [[u8; WIDTH]; OUTPUTS],
}

/// The sum of the rows of some inputs. It wraps in a land of hundreds of regions, which only makes a poor guess.
#[derive(Default)]
pub(super) struct RowSum([i16; WIDTH]);

/// What an input tells of.
enum InputKind {
    /// The corners of a region, and whether it has spots.
    Corners,
    CornersAndSpots,
    /// How many corners, boundaries and spots a region has.
    SizeAndSpots,
    /// The lives of the whole land.
    Lives,
}

impl Network {
    /// The network that has these bytes.
    pub const fn new(bytes: &'static [u8; BYTES]) -> Self {
        let (rows, _) = bytes.as_chunks();
        Self {
            inputs: rows.first_chunk().expect("there is a row for each input"),
            outputs: rows.last_chunk().expect("there is a row for each output"),
        }
    }

    /// The network that Sprague uses. Misère play has none, since a land has no value of its own there.
    pub fn shipped(convention: Convention) -> Option<Self> {
        (convention == Convention::Normal).then_some(NORMAL_NETWORK)
    }

    #[inline(always)]
    pub(super) fn add_input(&self, input: u16, sum: &mut RowSum) {
        for (sum, &weight) in sum.0.iter_mut().zip(&self.inputs[usize::from(input) % INPUTS]) {
            *sum = sum.wrapping_add(weight.cast_signed().into());
        }
    }

    #[inline]
    pub(super) fn outputs(&self, sum: &RowSum) -> [f32; OUTPUTS] {
        let active = sum.0.map(|sum| sum.max(0));
        self.outputs.each_ref().map(|row| {
            let mut output = 0;
            for (&active, &weight) in active.iter().zip(row) {
                output += i32::from(active) * i32::from(weight.cast_signed());
            }
            output as f32 / (INPUT_SCALE * OUTPUT_SCALE)
        })
    }
}

/// All inputs of a land.
pub fn inputs_of(land: &Land) -> Vec<u16> {
    let mut inputs: Vec<u16> = land.census().flat_map(inputs_of_region).collect();
    inputs.push(input_of_lives(land.lives() as u32));
    inputs
}

#[inline(always)]
pub(super) fn inputs_of_region(region: Census) -> [u16; 3] {
    let spots = match region.spots.checked_sub(MANY_SPOTS) {
        Some(further) => MANY_SPOTS + further % SPOT_PERIOD,
        None => region.spots,
    };
    let size = region.corners.min(MAX_COUNTED_CORNERS) << u8::BITS | region.boundaries.min(MAX_COUNTED_BOUNDARIES);
    [
        input_of(InputKind::Corners, region.corner_hash, spots.min(1)),
        input_of(InputKind::CornersAndSpots, region.corner_hash, spots),
        input_of(InputKind::SizeAndSpots, size, spots),
    ]
}

#[inline(always)]
pub(super) fn input_of_lives(lives: u32) -> u16 {
    input_of(InputKind::Lives, lives.min(MAX_COUNTED_LIVES), 0)
}

#[inline(always)]
fn input_of(kind: InputKind, value: u32, spots: u32) -> u16 {
    let tag = (kind as u32) << u8::BITS | spots;
    (mix(value ^ tag << u16::BITS) >> (u32::BITS - INPUT_BITS)) as u16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_of_very_many_rows_still_gives_outputs() {
        let network = Network::new(&[i8::MAX as u8; BYTES]);
        let mut sum = RowSum::default();
        for input in 0..1000 {
            network.add_input(input, &mut sum);
            assert!(network.outputs(&sum).iter().all(|&output| output >= 0.0));
        }
    }
}
