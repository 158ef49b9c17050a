//! The curves of the moves of a graph. They are worked out *along* the flow of the game and *across* it.

use svg::node::element::{Marker, Path};

use super::nodes::Pixel;

/// The length of an arrowhead.
const ARROW_LENGTH: f32 = 7.0;
/// The width of an arrowhead.
const ARROW_WIDTH: f32 = 8.0;
/// How far the end of an edge leaves the middle of its box, as a share of the way to the edge's next place.
const LEAN: f32 = 0.25;
/// How many times broader a box is than the furthest that the end of an edge leaves its middle.
const BREADTH_PER_LEAN: f32 = 3.5;

/// The direction in which the game goes on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Flow {
    Down,
    Right,
}

/// A box that an edge starts at or ends at, or the stretch on which it passes a layer.
#[derive(Clone, Copy)]
pub(super) struct Waypoint {
    pub across: f32,
    pub along: f32,
    /// Its extent across the flow.
    pub breadth: f32,
    /// Its extent along the flow.
    pub depth: f32,
}

impl Waypoint {
    /// Where an edge meets it: off its middle, on the side of the edge's next place.
    fn leaning_to(self, next: Self) -> f32 {
        let limit = self.breadth / BREADTH_PER_LEAN;
        self.across + ((next.across - self.across) * LEAN).clamp(-limit, limit)
    }
}

impl Flow {
    pub fn pixel(self, across: f32, along: f32) -> Pixel {
        if self == Self::Down { Pixel { x: across, y: along } } else { Pixel { x: along, y: across } }
    }

    pub fn breadth(self, size: Pixel) -> f32 {
        if self == Self::Down { size.x } else { size.y }
    }

    pub fn depth(self, size: Pixel) -> f32 {
        if self == Self::Down { size.y } else { size.x }
    }

    /// The path of an edge, which follows the flow at its ends and where it passes a layer.
    pub fn curve(self, waypoints: &[Waypoint], origin: Pixel) -> String {
        let point = |across: f32, along: f32| {
            let pixel = self.pixel(across, along).shifted(origin);
            format!("{:.1} {:.1}", pixel.x, pixel.y)
        };
        let last = waypoints.len() - 1;
        let direction = (waypoints[last].along - waypoints[0].along).signum();
        let mut path = String::new();
        for (index, &[from, to]) in waypoints.array_windows().enumerate() {
            let head_length = if index + 1 == last { ARROW_LENGTH } else { 0.0 };
            let start = from.along + direction * from.depth / 2.0;
            let end = to.along - direction * (to.depth / 2.0 + head_length);
            let middle = (start + end) / 2.0;
            let start_across = from.leaning_to(to);
            let end_across = to.leaning_to(from);
            path += if index == 0 { "M" } else { "L" };
            path += &point(start_across, start);
            path +=
                &format!("C{} {} {}", point(start_across, middle), point(end_across, middle), point(end_across, end));
        }
        path
    }
}

pub(super) fn arrowhead(id: &str, colour: &str) -> Marker {
    let middle = ARROW_WIDTH / 2.0;
    let triangle = Path::new().set("d", format!("M0 0L{ARROW_LENGTH} {middle}L0 {ARROW_WIDTH}z")).set("fill", colour);
    Marker::new()
        .set("id", id)
        .set("markerUnits", "userSpaceOnUse")
        .set("markerWidth", ARROW_LENGTH)
        .set("markerHeight", ARROW_WIDTH)
        .set("refY", middle)
        .set("orient", "auto")
        .add(triangle)
}
