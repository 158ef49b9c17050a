//! A picture as SVG.

use crate::geometry::Point;
use crate::picture::{Picture, SIDE};

const STYLE: &str = "path{fill:none;stroke-linecap:round}\
    .start{stroke:#1b2430}.first{stroke:#1f5fa8}.second{stroke:#c2410c;stroke-dasharray:9 7}\
    text{font-family:system-ui,sans-serif;text-anchor:middle;fill:#fff;font-weight:600}\
    .live circle{fill:#1b2430}\
    .dead circle{fill:#fff;stroke:#a3abb7;stroke-width:1.5}.dead text{fill:#6b7480;font-weight:400}";

impl Picture {
    /// The picture with numbered spots. The second player's lines are dashed, and dead spots are pale.
    pub fn to_svg(&self) -> String {
        let radius = (self.reach() / 5.0).clamp(9.0, 17.0);
        let [least, most] = self.bounds().unwrap_or_default();
        let (left, top) = (least.x - 3.0 * radius, SIDE - most.y - 3.0 * radius);
        let (width, height) = (most.x - least.x + 6.0 * radius, most.y - least.y + 6.0 * radius);
        let size = format!(r#"width="{width:.0}" height="{height:.0}""#);
        let mut lines = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left:.0} {top:.0} {width:.0} {height:.0}" {size} role="img">"#
            ),
            format!("<title>A game of Sprouts after move {}</title><style>{STYLE}</style>", self.counts().1),
            format!(r##"<rect x="{left:.0}" y="{top:.0}" {size} fill="#fff"/>"##),
        ];
        for (trace, number) in self.traces().zip(self.curve_moves()) {
            let path = smooth_path(&trace);
            lines.push(format!(
                r#"<path class="{}" stroke-width="{:.1}" d="{path}"/>"#,
                number.map_or("start", |number| ["first", "second"][number % 2]),
                radius / 4.0
            ));
        }
        for spot in (1..=self.diagram.spots()).filter(|_| !self.diagram.has_crosses()) {
            let (Point { x, y }, is_live) = (self.place(spot), self.diagram.lives(spot) > 0);
            let (class, radius) = if is_live { ("live", radius) } else { ("dead", 0.8 * radius) };
            lines.push(format!(
                r#"<g class="{class}" transform="translate({x:.1} {:.1})"><circle r="{radius:.1}"/><text dy=".35em" font-size="{radius:.1}">{spot}</text></g>"#,
                SIDE - y,
            ));
        }
        lines.join("\n") + "\n</svg>\n"
    }
}

/// Rounds each bend off between the middles of its two segments.
fn smooth_path(trace: &[Point]) -> String {
    let text = |point: Point| format!("{:.1} {:.1}", point.x, SIDE - point.y);
    let bend = |(at, pair): (usize, &[Point])| {
        format!("Q{} {}", text(pair[0]), text(pair[0].towards(pair[1], if at + 3 == trace.len() { 1.0 } else { 0.5 })))
    };
    format!("M{}{}", text(trace[0]), trace[1..].windows(2).enumerate().map(bend).collect::<String>())
}
