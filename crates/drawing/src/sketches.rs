//! Small pictures of Sprouts positions, for the nodes of a graph and the problems of a worksheet.

use std::collections::HashMap;

use sprague::Position;
use sprague::graph::Illustrator;
use sprague_core::palette::{FAINT, INK, WHITE};
use svg::Node;
use svg::node::element::{Circle, Element, Group, Path, Text};

use crate::picture::{Picture, SIDE};
use crate::svg::{coordinates, smooth_path};

/// The least side of the square that is shown, so that a lone spot does not fill it.
const MIN_SIDE: f64 = 380.0;
/// The radius of a live spot, as a share of that side, while the spots are few.
const MAX_RADIUS_SHARE: f64 = 0.065;
/// The greatest radius of a live spot, in reaches.
const MAX_RADIUS_IN_REACHES: f64 = 0.35;
/// The radius of a dead spot, in radii of a live one.
const DEAD_RADIUS: f64 = 0.4;
/// The width of a line, in radii of a live spot.
const LINE_WIDTH: f64 = 0.25;
/// The empty space around the picture, in radii of a live spot.
const MARGIN: f64 = 1.5;
/// The size of a spot's number, in radii of the spot.
const FONT_SIZE: f64 = 1.35;

/// Draws the positions that moves lead to from a start of Sprouts, or from one picture. Other games get no picture.
#[derive(Default)]
pub struct Sketches {
    /// The picture of each position from which moves are made, by its text and then those moves.
    pictures: HashMap<Vec<String>, Picture>,
}

impl Sketches {
    /// Sketches that go on from this picture, wherever moves are made from its position.
    pub fn from_picture(picture: &Picture) -> Self {
        let position = Position::from(picture.diagram().clone());
        Self { pictures: HashMap::from([(vec![position.to_string()], picture.clone())]) }
    }

    /// The picture that a start and its moves lead to.
    fn picture(&mut self, path: &[String]) -> Option<Picture> {
        if let Some(known) = self.pictures.get(path) {
            return Some(known.clone());
        }
        let (last, earlier) = path.split_last()?;
        let picture = if earlier.is_empty() { first_picture(last)? } else { after_move(self.picture(earlier)?, last)? };
        self.pictures.insert(path.to_vec(), picture.clone());
        Some(picture)
    }
}

impl Illustrator for Sketches {
    fn draw(&mut self, start: &str, moves: &[String]) -> Option<String> {
        let path = [&[start.to_owned()], moves].concat();
        Some(self.picture(&path)?.sketch().to_string())
    }
}

/// The picture of a position, if it is a start of Sprouts.
fn first_picture(position: &str) -> Option<Picture> {
    let lands: sprague_sprouts::Position = position.strip_prefix("sprouts ")?.parse().ok()?;
    Picture::start(lands.as_start()?).ok()
}

fn after_move(mut picture: Picture, written: &str) -> Option<Picture> {
    let line = picture.diagram().read(written).ok()?;
    picture.draw_roomily(&line.into()).ok()?;
    picture.relax_compactly();
    Some(picture)
}

impl Picture {
    /// The picture as an `svg` element that fills whatever holds it. It needs no style sheet.
    fn sketch(&self) -> Element {
        let bounds = self.bounds().unwrap_or_default();
        let drawn_side = bounds.size().x.max(bounds.size().y).max(MIN_SIDE);
        let radius = (MAX_RADIUS_SHARE * drawn_side).min(MAX_RADIUS_IN_REACHES * self.reach());
        let side = drawn_side + 2.0 * MARGIN * radius;
        let left = bounds.centre().x - side / 2.0;
        let top = SIDE - bounds.centre().y - side / 2.0;

        let mut sketch = Element::new("svg");
        sketch.assign("viewBox", format!("{left:.0} {top:.0} {side:.0} {side:.0}"));
        let commands: String = self.traces().map(|trace| smooth_path(&trace)).collect();
        let width = format!("{:.1}", LINE_WIDTH * radius);
        sketch.append(Path::new().set("fill", "none").set("stroke", INK).set("stroke-width", width).set("d", commands));
        for spot in 1..=self.diagram.spots() {
            let mut group = Group::new().set("transform", format!("translate({})", coordinates(self.place(spot))));
            if self.is_live(spot) {
                let font = format!("font:600 {:.0}px system-ui,sans-serif", FONT_SIZE * radius);
                let style = format!("{font};fill:{WHITE};text-anchor:middle");
                group.append(Circle::new().set("r", radius.round()).set("fill", INK));
                group.append(Element::from(Text::new(spot.to_string()).set("dy", ".35em").set("style", style)));
            } else {
                group.append(Circle::new().set("r", (DEAD_RADIUS * radius).round()).set("fill", FAINT));
            }
            sketch.append(group);
        }
        sketch
    }
}
