//! A graph as an SVG picture.

use sprague_core::Winner;

use super::layout::Layout;
use super::{Graph, Node};
use crate::model::Refusal;
use crate::text::escaped;

/// The most that is drawn. DOT takes more, for a program that lays out larger graphs.
const MOST_NODES: usize = 400;
const MOST_EDGES: usize = 1_500;

const MARGIN: f32 = 24.0;
const HEADER: f32 = 76.0;
const NODE_HEIGHT: f32 = 26.0;
const CHARACTER: f32 = 8.0;
const ARROW: f32 = 7.0;

const STYLE: &str = "text{font:13px ui-monospace,Menlo,Consolas,monospace;fill:#1b2430;text-anchor:middle}\
.note{font-family:system-ui,sans-serif;text-anchor:start}.title{font-size:15px;font-weight:600}\
g rect{fill:#fff;stroke:#5b6573;stroke-width:1.2}.second rect{fill:#1f3a5f;stroke:#1f3a5f}.second text{fill:#fff}\
.draw rect{stroke-dasharray:5 3;fill:#eef1f5}.unknown rect{stroke-dasharray:1 3}\
.move{fill:none;stroke:#a3abb7;stroke-width:1.1;marker-end:url(#move)}\
.winning{stroke:#c2410c;stroke-width:2.4;marker-end:url(#winning)}";

impl Graph {
    /// The graph as a picture. Losing positions are dark boxes, and winning moves are bold.
    pub fn to_svg(&self) -> Result<String, Refusal> {
        if self.nodes.len() > MOST_NODES || self.edges.len() > MOST_EDGES {
            return Err(self.too_large(&format!(
                "it has {} positions and {} moves, and SVG takes {MOST_NODES} and {MOST_EDGES} (DOT takes more)",
                self.nodes.len(),
                self.edges.len()
            )));
        }
        let layout = Layout::new(self, &self.nodes.iter().map(|node| node_width(&node.label)).collect::<Vec<_>>());
        let (legend, legend_width) = self.legend();
        let inner = layout.width.max(legend_width).max(CHARACTER * 1.1 * self.title.chars().count() as f32);
        // Wide layers need more height between them, or their edges run flat.
        let pitch = (layout.width / 16.0).clamp(56.0, 150.0);
        let centre = |at: usize| {
            let place = &layout.places[at];
            (MARGIN + (inner - layout.width) / 2.0 + place.x, HEADER + NODE_HEIGHT + pitch * place.layer as f32)
        };
        let (width, height) =
            (inner + 2.0 * MARGIN, HEADER + 1.5 * NODE_HEIGHT + pitch * (layout.layers - 1) as f32 + MARGIN);

        let mut lines = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" role="img">"#
            ),
            format!("<title>{}</title><style>{STYLE}</style>", escaped(&self.title)),
            format!("<defs>{}{}</defs>", marker("move", "#a3abb7"), marker("winning", "#c2410c")),
            r##"<rect width="100%" height="100%" fill="#fff"/>"##.to_owned(),
            format!(r#"<text class="note title" x="{MARGIN}" y="{MARGIN}">{}</text>"#, escaped(&self.title)),
            legend,
        ];
        for winning in [false, true] {
            for (edge, route) in
                self.edges.iter().zip(&layout.routes).filter(|(edge, _)| self.is_winning(edge) == winning)
            {
                let (class, points) = (
                    if winning { "move winning" } else { "move" },
                    route.iter().map(|&at| centre(at)).collect::<Vec<_>>(),
                );
                let widths = [edge.from, edge.to].map(|node| node_width(&self.nodes[node].label));
                lines.push(format!(
                    r#"<path class="{class}" d="{}"><title>{}</title></path>"#,
                    path(&points, widths),
                    escaped(&edge.description)
                ));
            }
        }
        lines.extend(self.nodes.iter().enumerate().map(|(at, node)| draw_node(node, centre(at))));
        Ok(lines.join("\n") + "\n</svg>\n")
    }

    /// A sample of each look that the picture uses, and how wide that is.
    fn legend(&self) -> (String, f32) {
        let kinds = [
            (Winner::Second, "mover loses"),
            (Winner::First, "mover wins"),
            (Winner::Draw, "draw"),
            (Winner::Unknown, "unknown"),
        ];
        let (mut legend, mut x, y) = (String::new(), MARGIN, HEADER - 20.0);
        for (winner, label) in
            kinds.into_iter().filter(|(winner, _)| self.nodes.iter().any(|node| node.winner == *winner))
        {
            legend += &draw_node(&Node { label: label.to_owned(), winner }, (x + node_width(label) / 2.0, y));
            x += node_width(label) + 12.0;
        }
        legend += &format!(
            r#"<path class="move winning" d="M{x} {y}h24"/><text class="note" x="{}" y="{y}" dy=".35em">winning move</text>"#,
            x + 38.0
        );
        (legend, x + 130.0 - MARGIN)
    }
}

fn node_width(label: &str) -> f32 {
    (CHARACTER * label.chars().count() as f32 + 16.0).max(NODE_HEIGHT + 4.0)
}

fn draw_node(node: &Node, (x, y): (f32, f32)) -> String {
    let (width, radius) =
        (node_width(&node.label), if node.winner == Winner::Second { 3.0 } else { NODE_HEIGHT / 2.0 });
    format!(
        r#"<g class="{}"><rect x="{:.1}" y="{:.1}" width="{width}" height="{NODE_HEIGHT}" rx="{radius}"/><text x="{x:.1}" y="{y:.1}" dy=".35em">{}</text></g>"#,
        node.winner,
        x - width / 2.0,
        y - NODE_HEIGHT / 2.0,
        escaped(&node.label),
    )
}

fn marker(id: &str, colour: &str) -> String {
    format!(
        r#"<marker id="{id}" markerUnits="userSpaceOnUse" markerWidth="{ARROW}" markerHeight="8" refY="4" orient="auto"><path d="M0 0L{ARROW} 4L0 8z" fill="{colour}"/></marker>"#
    )
}

/// A curve through the layers, upright where it passes each. Its ends lean towards where it goes.
fn path(points: &[(f32, f32)], [from_width, to_width]: [f32; 2]) -> String {
    let last = points.len() - 1;
    let half = if points[last].1 > points[0].1 { NODE_HEIGHT / 2.0 } else { -NODE_HEIGHT / 2.0 };
    let lean = |at: usize, towards: usize, width: f32| {
        points[at].0 + ((points[towards].0 - points[at].0) / 4.0).clamp(-width / 3.5, width / 3.5)
    };
    let mut at = (lean(0, 1, from_width), points[0].1 + half);
    let mut path = format!("M{:.1} {:.1}", at.0, at.1);
    for (step, &(x, y)) in points.iter().enumerate().skip(1) {
        let to = if step == last {
            (lean(last, last - 1, to_width), y - half - ARROW * half.signum())
        } else {
            (x, y - half)
        };
        let middle = (at.1 + to.1) / 2.0;
        path += &format!("C{:.1} {middle:.1} {:.1} {middle:.1} {:.1} {:.1}", at.0, to.0, to.0, to.1);
        if step < last {
            at = (x, y + half);
            path += &format!("V{:.1}", at.1);
        }
    }
    path
}
