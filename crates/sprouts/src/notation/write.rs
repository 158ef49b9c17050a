//! Writes lands and positions in the newer spelling.

use std::collections::HashMap;
use std::fmt::{self, Write};

use super::{LOWER, Name, UPPER};
use crate::land::Land;
use crate::position::Position;
use crate::sketch::{Corner, Id, Kind, Sketch};

/// Hands out the names of one alphabet in the order in which letters first appear.
#[derive(Default)]
struct Names(HashMap<Id, usize>);

impl Names {
    fn index(&mut self, id: Id) -> usize {
        let next = self.0.len();
        *self.0.entry(id | 1).or_insert(next)
    }
}

fn boundary_text(corners: &[Corner], upper: &mut Names) -> String {
    let mut lower = Names::default();
    let names = corners.iter().map(|corner| match corner.kind {
        Kind::One => "1".to_owned(),
        Kind::Two => "2".to_owned(),
        Kind::Inner => Name { alphabet: LOWER, index: lower.index(corner.id) }.to_string(),
        Kind::Link => Name { alphabet: UPPER, index: upper.index(corner.id) }.to_string(),
    });
    names.collect()
}

fn land_text(land: &Land) -> String {
    let (mut sketch, mut regions, mut upper) = (Sketch::default(), Vec::new(), Names::default());
    sketch.unpack(land, &mut regions);
    let regions = regions.into_iter().map(|region| {
        let spots = match region.spots {
            0 => None,
            1 => Some("0".to_owned()),
            count => Some(format!("0*{count}")),
        };
        let boundaries = sketch.boundaries(region).iter().map(|&b| boundary_text(sketch.corners(b), &mut upper));
        spots.into_iter().chain(boundaries).collect::<Vec<_>>().join(".")
    });
    regions.collect::<Vec<_>>().join("|")
}

/// Digits alone would be read as a number of spots, so they take a trailing dot.
fn write_lands(lands: &[Land], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut text = lands.iter().map(land_text).collect::<Vec<_>>().join("+");
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        text.write_char(if text.is_empty() { '!' } else { '.' })?;
    }
    f.pad(&text)
}

impl fmt::Display for Land {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_lands(std::slice::from_ref(self), f)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_lands(self.lands(), f)
    }
}

impl fmt::Debug for Land {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
