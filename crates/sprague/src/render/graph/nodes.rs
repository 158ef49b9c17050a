//! The boxes of the positions of a graph.

use sprague_core::Winner;
use svg::Node as _;
use svg::node::Blob;
use svg::node::element::{Element, Group, Rectangle, Text, Title};

use super::Detail;
use crate::graph::Node;
use crate::render::canvas::{tenths, tight};

/// The width of a character of a caption.
const CHARACTER_WIDTH: f32 = 8.0;
/// The height of a box that holds a line of text.
pub(super) const LINE_HEIGHT: f32 = 26.0;
/// The width of a box with a very short caption.
const MIN_WIDTH: f32 = 30.0;
/// The space between a caption and each end of its box.
const PADDING: f32 = 8.0;
/// The radius of the corners of a losing position. Other positions have round ends.
const LOSING_CORNER_RADIUS: f32 = 3.0;
/// The side of the drawing of a position.
const DRAWING_SIDE: f32 = 110.0;
/// The width of the frame around a drawing.
const FRAME_WIDTH: f32 = 6.0;

/// A point or a size in the picture, with y downwards.
#[derive(Clone, Copy)]
pub(super) struct Pixel {
    pub x: f32,
    pub y: f32,
}

impl Pixel {
    pub fn shifted(self, offset: Self) -> Self {
        Self { x: self.x + offset.x, y: self.y + offset.y }
    }
}

/// What the box of a position shows.
pub(super) struct Face {
    winner: Winner,
    caption: String,
    /// What follows the caption: the nimber, and dots for moves that are left out.
    suffix: String,
    /// The markup of a drawing, which takes the place of the caption.
    drawing: Option<String>,
}

impl Face {
    pub fn new(node: &Node, detail: Detail, drawing: Option<String>) -> Self {
        let nimber = node.nimber.as_ref().filter(|_| detail == Detail::All).map(|nimber| format!("∗{nimber}"));
        let dots = node.has_more_moves.then(|| "…".to_owned());
        let suffix = Vec::from_iter(nimber.into_iter().chain(dots)).join(" ");
        let winner = if detail == Detail::Blank { Winner::First } else { node.winner };
        Self { winner, caption: node.caption.as_ref().unwrap_or(&node.label).clone(), suffix, drawing }
    }

    /// A sample for the legend.
    pub fn sample(winner: Winner, caption: &str) -> Self {
        Self { winner, caption: caption.to_owned(), suffix: String::new(), drawing: None }
    }

    pub fn size(&self) -> Pixel {
        if self.drawing.is_none() {
            let width = text_width(&self.caption) + self.suffix_width() + 2.0 * PADDING;
            return Pixel { x: width.max(MIN_WIDTH), y: LINE_HEIGHT };
        }
        let bottom = if self.suffix.is_empty() { FRAME_WIDTH } else { LINE_HEIGHT };
        Pixel { x: DRAWING_SIDE + 2.0 * FRAME_WIDTH, y: FRAME_WIDTH + DRAWING_SIDE + bottom }
    }

    /// The width of the suffix, with the space before it.
    fn suffix_width(&self) -> f32 {
        if self.suffix.is_empty() { 0.0 } else { CHARACTER_WIDTH + text_width(&self.suffix) }
    }

    pub fn draw(&self, centre: Pixel) -> Group {
        let size = self.size();
        let corner = Pixel { x: centre.x - size.x / 2.0, y: centre.y - size.y / 2.0 };
        let radius = if self.winner == Winner::Second { LOSING_CORNER_RADIUS } else { LINE_HEIGHT / 2.0 };
        let outline = placed(Rectangle::new().set("rx", radius).into(), corner, size);
        let mut group = Group::new().set("class", self.winner.to_string()).add(outline);

        let suffix_centre = if let Some(drawing) = &self.drawing {
            let corner = corner.shifted(Pixel { x: FRAME_WIDTH, y: FRAME_WIDTH });
            let square = Pixel { x: DRAWING_SIDE, y: DRAWING_SIDE };
            let mut holder = placed(Element::new("svg"), corner, square);
            holder.append(Blob::new(drawing));
            group.append(Title::new(&self.caption));
            group.append(placed(Rectangle::new().set("class", "paper").set("rx", radius).into(), corner, square));
            group.append(holder);
            Pixel { x: centre.x, y: corner.y + DRAWING_SIDE + LINE_HEIGHT / 2.0 }
        } else {
            let caption_centre = Pixel { x: centre.x - self.suffix_width() / 2.0, y: centre.y };
            group.append(tight(centred_on_line(&self.caption, caption_centre)));
            Pixel { x: centre.x + (text_width(&self.caption) + CHARACTER_WIDTH) / 2.0, y: centre.y }
        };
        if !self.suffix.is_empty() {
            group.append(tight(centred_on_line(&self.suffix, suffix_centre).set("class", "nimber")));
        }
        group
    }
}

fn text_width(text: &str) -> f32 {
    CHARACTER_WIDTH * text.chars().count() as f32
}

fn placed(mut element: Element, corner: Pixel, size: Pixel) -> Element {
    element.assign("x", tenths(corner.x));
    element.assign("y", tenths(corner.y));
    element.assign("width", size.x);
    element.assign("height", size.y);
    element
}

/// Text whose middle, and not its baseline, is at the height of the point.
pub(super) fn centred_on_line(text: &str, point: Pixel) -> Text {
    Text::new(text).set("x", tenths(point.x)).set("y", tenths(point.y)).set("dy", ".35em")
}
