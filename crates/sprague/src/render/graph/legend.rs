//! The legend of a graph: a sample of each look that the picture uses, and a line on each sign.

use sprague_core::Winner;
use svg::node::element::{Element, Path};

use super::nodes::{Face, LINE_HEIGHT, Pixel, centred_on_line};
use crate::graph::Graph;
use crate::render::canvas::tight;

/// The space between two samples.
const GAP: f32 = 12.0;
/// The length of the arrow, without its head.
const ARROW_LENGTH: f32 = 24.0;
/// How far the caption of the arrow is from the start of the arrow.
const CAPTION_OFFSET: f32 = 38.0;
/// The height of a line of remarks.
const REMARK_HEIGHT: f32 = 20.0;

/// What the legend calls each look of a position.
const LABELS: [(Winner, &str); 4] = [
    (Winner::Second, "mover loses"),
    (Winner::First, "mover wins"),
    (Winner::Draw, "draw"),
    (Winner::Unknown, "unknown"),
];

/// Adds the legend to `elements`, from its top left corner. Returns where it ends below.
pub(super) fn draw(graph: &Graph, corner: Pixel, elements: &mut Vec<Element>) -> f32 {
    let mut x = corner.x;
    let y = corner.y + LINE_HEIGHT / 2.0;
    for (winner, label) in LABELS {
        if graph.nodes.iter().any(|node| node.winner == winner) {
            let sample = Face::sample(winner, label);
            elements.push(sample.draw(Pixel { x: x + sample.size().x / 2.0, y }).into());
            x += sample.size().x + GAP;
        }
    }
    elements.push(Path::new().set("class", "move winning").set("d", format!("M{x} {y}h{ARROW_LENGTH}")).into());
    elements.push(note("winning move", Pixel { x: x + CAPTION_OFFSET, y }));

    let mut remarks = Vec::from_iter(graph.key);
    if graph.nodes.iter().any(|node| node.nimber.is_some()) {
        remarks.push("∗n is the nimber: the least number that no move leads to.");
    }
    if graph.nodes.iter().any(|node| node.has_more_moves) {
        remarks.push("… marks a position with further moves, which are not shown.");
    }
    let mut bottom = corner.y + LINE_HEIGHT;
    for remark in remarks {
        bottom += REMARK_HEIGHT;
        elements.push(note(remark, Pixel { x: corner.x, y: bottom - REMARK_HEIGHT / 4.0 }));
    }
    bottom
}

fn note(text: &str, start: Pixel) -> Element {
    tight(centred_on_line(text, start).set("class", "note"))
}
