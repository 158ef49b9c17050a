//! A picture as SVG. SVG has y downwards, so the board is turned over.

use sprague_core::palette::{FAINT, FIRST_PLAYER, FOURTH_PLAYER, INK, SECOND_PLAYER, SOFT, THIRD_PLAYER, WHITE};
use sprague_sprouts::Spot;
use svg::node::element::{Circle, Element, Group, Path, Rectangle, Style, Text, Title};
use svg::{Document, Node};

use crate::board::Players;
use crate::geometry::Point;
use crate::picture::{Picture, SIDE};

/// How many times longer the reach is than the radius of a live spot.
const REACH_PER_RADIUS: f64 = 5.0;
/// The least radius of a live spot, which still holds a legible number.
const MIN_RADIUS: f64 = 9.0;
/// The greatest radius of a live spot.
const MAX_RADIUS: f64 = 17.0;
/// The radius of a dead spot, in radii of a live one.
const DEAD_RADIUS: f64 = 0.8;
/// The width of a line, in radii of a live spot.
const LINE_WIDTH: f64 = 0.25;
/// The empty space around the picture, in radii of a live spot.
const MARGIN: f64 = 3.0;

/// The class of the lines of each seat.
const SEAT_CLASSES: [&str; 4] = ["first", "second", "third", "fourth"];

impl Picture {
    /// The picture with numbered spots. Each player's lines have a colour and a dash, and dead spots are pale.
    pub fn to_svg(&self, players: Players) -> String {
        let radius = (self.reach() / REACH_PER_RADIUS).clamp(MIN_RADIUS, MAX_RADIUS);
        let mut document = self.blank_document(MARGIN * radius);
        for (trace, move_index) in self.traces().zip(self.curve_moves()) {
            let class = move_index.map_or("start", |index| SEAT_CLASSES[index % players.count()]);
            let width = format!("{:.1}", LINE_WIDTH * radius);
            document.append(Path::new().set("class", class).set("stroke-width", width).set("d", smooth_path(&trace)));
        }
        if !self.diagram.has_crosses() {
            for spot in 1..=self.diagram.spots() {
                document.append(self.numbered_spot(spot, radius));
            }
        }
        format!("{document}\n")
    }

    /// A white document that shows all that is drawn, and a margin around it.
    fn blank_document(&self, margin: f64) -> Document {
        let bounds = self.bounds().unwrap_or_default();
        let left = (bounds.lower_left.x - margin).round();
        let top = (SIDE - bounds.upper_right.y - margin).round();
        let width = (bounds.size().x + 2.0 * margin).round();
        let height = (bounds.size().y + 2.0 * margin).round();
        let background =
            Rectangle::new().set("x", left).set("y", top).set("width", width).set("height", height).set("fill", WHITE);
        Document::new()
            .set("viewBox", (left, top, width, height))
            .set("width", width)
            .set("height", height)
            .set("role", "img")
            .add(Title::new(format!("A game of Sprouts after move {}", self.move_count())))
            .add(Style::new(style()))
            .add(background)
    }

    fn numbered_spot(&self, spot: Spot, live_radius: f64) -> Group {
        let is_live = self.is_live(spot);
        let radius = if is_live { live_radius } else { DEAD_RADIUS * live_radius };
        let radius = format!("{radius:.1}");
        let number = Text::new(spot.to_string()).set("dy", ".35em").set("font-size", radius.as_str());
        Group::new()
            .set("class", if is_live { "live" } else { "dead" })
            .set("transform", format!("translate({})", coordinates(self.place(spot))))
            .add(Circle::new().set("r", radius))
            // A plain `Text` would be written with a line break on each side of the number.
            .add(Element::from(number))
    }
}

/// The style sheet. The arms of the first crosses have the class `start`.
fn style() -> String {
    format!(
        "path{{fill:none;stroke-linecap:round}}
.start{{stroke:{INK}}}
.first{{stroke:{FIRST_PLAYER}}}
.second{{stroke:{SECOND_PLAYER};stroke-dasharray:9 7}}
.third{{stroke:{THIRD_PLAYER};stroke-dasharray:0 8}}
.fourth{{stroke:{FOURTH_PLAYER};stroke-dasharray:14 8 0 8}}
text{{font-family:system-ui,sans-serif;text-anchor:middle;fill:{WHITE};font-weight:600}}
.live circle{{fill:{INK}}}
.dead circle{{fill:{WHITE};stroke:{FAINT};stroke-width:1.5}}
.dead text{{fill:{SOFT};font-weight:400}}"
    )
}

/// A path that rounds each bend off between the middles of its two segments.
pub(crate) fn smooth_path(trace: &[Point]) -> String {
    let last = trace.len() - 1;
    let mut path = format!("M{}", coordinates(trace[0]));
    for index in 1..last {
        let bend = trace[index];
        let share = if index + 1 == last { 1.0 } else { 0.5 };
        let end = bend.towards(trace[index + 1], share);
        path += &format!("Q{} {}", coordinates(bend), coordinates(end));
    }
    path
}

pub(crate) fn coordinates(point: Point) -> String {
    format!("{:.1} {:.1}", point.x, SIDE - point.y)
}
