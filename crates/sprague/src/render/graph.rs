//! A graph as an SVG picture. Lengths are in pixels.

mod edges;
mod legend;
mod nodes;

use sprague_core::palette::{DRAWN, FAINT, HIGHLIGHT, INK, LOSING, SOFT, WHITE};
use svg::Node as _;
use svg::node::element::{Definitions, Path, Text, Title};

use self::edges::{Flow, Waypoint, arrowhead};
use self::nodes::{Face, Pixel};
use super::canvas::{self, tight};
use super::layout::Layout;
use crate::Refusal;
use crate::graph::{Graph, Illustrator, MAX_DRAWN_EDGES, MAX_DRAWN_NODES, NoPictures};

/// The empty space around the picture.
const MARGIN: f32 = 24.0;
/// The height of a line of the title.
const TITLE_LINE_HEIGHT: f32 = 20.0;
/// The mean width of a character of the title.
const TITLE_CHARACTER_WIDTH: f32 = 8.8;
/// The least width of a picture with a legend, without its margins.
const MIN_WIDTH: f32 = 440.0;
/// The space between the legend and the first position.
const HEADER_GAP: f32 = 16.0;

/// A graph that would be wider than this runs from left to right, if that makes it narrower.
const MAX_DOWNWARD_WIDTH: f32 = 800.0;
/// How many times broader the layout is than the space between layers, so that long edges do not run flat.
const BREADTH_PER_GAP: f32 = 16.0;
/// The least space between layers.
const MIN_GAP: f32 = 30.0;
/// The greatest space between layers.
const MAX_GAP: f32 = 80.0;

/// How much of what is known a picture shows.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detail {
    /// The title, the legend, the winners and the nimbers.
    All,
    /// The winners and the winning moves, without any heading.
    Winners,
    /// Only the positions and the moves, for a pupil to colour.
    Blank,
}

/// A layout, and the way in which it lies on the page.
struct Arrangement {
    layout: Layout,
    flow: Flow,
    /// The extent of the largest position along the flow.
    depth: f32,
    /// The distance between layers.
    pitch: f32,
}

impl Arrangement {
    fn new(graph: &Graph, faces: &[Face], flow: Flow) -> Self {
        let breadths: Vec<f32> = faces.iter().map(|face| flow.breadth(face.size())).collect();
        let depth = faces.iter().map(|face| flow.depth(face.size())).fold(0.0, f32::max);
        let layout = Layout::new(graph, &breadths);
        let pitch = depth + (layout.width / BREADTH_PER_GAP).clamp(MIN_GAP, MAX_GAP);
        Self { layout, flow, depth, pitch }
    }

    fn best(graph: &Graph, faces: &[Face]) -> Self {
        let downwards = Self::new(graph, faces, Flow::Down);
        let sideways = Self::new(graph, faces, Flow::Right);
        if downwards.size().x <= sideways.size().x.max(MAX_DOWNWARD_WIDTH) { downwards } else { sideways }
    }

    fn size(&self) -> Pixel {
        self.flow.pixel(self.layout.width, self.depth + self.pitch * (self.layout.layer_count - 1) as f32)
    }

    /// A place of the layout. The first are the positions with these faces.
    fn waypoint(&self, place: usize, faces: &[Face]) -> Waypoint {
        let size = faces.get(place).map(Face::size);
        Waypoint {
            across: self.layout.places[place].x,
            along: self.depth / 2.0 + self.pitch * self.layout.places[place].layer as f32,
            breadth: size.map_or(0.0, |size| self.flow.breadth(size)),
            depth: size.map_or(self.depth, |size| self.flow.depth(size)),
        }
    }
}

impl Graph {
    /// The graph as a picture. Losing positions are dark boxes, and winning moves are bold.
    ///
    /// # Errors
    ///
    /// A graph of more than 400 positions or 1,500 moves is refused. [`to_dot`](Self::to_dot) takes any graph.
    pub fn to_svg(&self) -> Result<String, Refusal> {
        self.to_illustrated_svg(&mut NoPictures)
    }

    /// The graph as a picture, with a drawing for each position that the illustrator has one for.
    ///
    /// # Errors
    ///
    /// Those of [`to_svg`](Self::to_svg).
    pub fn to_illustrated_svg(&self, illustrator: &mut dyn Illustrator) -> Result<String, Refusal> {
        if self.nodes.len() > MAX_DRAWN_NODES || self.edges.len() > MAX_DRAWN_EDGES {
            let at_least = if self.is_complete { "" } else { "at least " };
            return Err(self.too_large(&format!(
                "it has {at_least}{} positions and {} moves, and SVG takes {MAX_DRAWN_NODES} and {MAX_DRAWN_EDGES} \
                 (DOT takes more)",
                self.nodes.len(),
                self.edges.len()
            )));
        }
        Ok(self.draw(Detail::All, illustrator))
    }

    pub(crate) fn draw(&self, detail: Detail, illustrator: &mut dyn Illustrator) -> String {
        let mut faces = Vec::new();
        for (index, node) in self.nodes.iter().enumerate() {
            faces.push(Face::new(node, detail, illustrator.draw(&self.start, &self.moves_to(index))));
        }
        let arrangement = Arrangement::best(self, &faces);
        let size = arrangement.size();
        let inner_width = if detail == Detail::All { size.x.max(MIN_WIDTH) } else { size.x };
        let header = if detail == Detail::All { self.header(inner_width) } else { Header::default() };
        let origin = Pixel { x: MARGIN + (inner_width - size.x) / 2.0, y: header.bottom + HEADER_GAP };

        let width = inner_width + 2.0 * MARGIN;
        let height = origin.y + size.y + MARGIN;
        let mut document = canvas::blank(width.into(), height.into(), &self.title, style());
        document.append(Definitions::new().add(arrowhead("move", FAINT)).add(arrowhead("winning", HIGHLIGHT)));
        for element in header.elements {
            document.append(element);
        }

        // Winning moves are drawn last, so that no other edge hides them.
        let mut edges: Vec<_> = self.edges.iter().zip(&arrangement.layout.routes).collect();
        edges.sort_by_key(|(edge, _)| self.is_winning(edge));
        for (edge, route) in edges {
            let class = if detail != Detail::Blank && self.is_winning(edge) { "move winning" } else { "move" };
            let waypoints: Vec<Waypoint> = route.iter().map(|&place| arrangement.waypoint(place, &faces)).collect();
            let curve = arrangement.flow.curve(&waypoints, origin);
            document.append(Path::new().set("class", class).set("d", curve).add(Title::new(&edge.description)));
        }
        for (index, face) in faces.iter().enumerate() {
            let Waypoint { across, along, .. } = arrangement.waypoint(index, &faces);
            document.append(face.draw(arrangement.flow.pixel(across, along).shifted(origin)));
        }
        canvas::finish(&document)
    }

    /// The title and the legend, wrapped to a width.
    fn header(&self, width: f32) -> Header {
        let mut elements = Vec::new();
        let mut y = MARGIN;
        for line in textwrap::wrap(&self.title, (width / TITLE_CHARACTER_WIDTH) as usize) {
            elements.push(tight(Text::new(line).set("class", "note title").set("x", MARGIN).set("y", y)));
            y += TITLE_LINE_HEIGHT;
        }
        let bottom = legend::draw(self, Pixel { x: MARGIN, y: y - TITLE_LINE_HEIGHT / 2.0 }, &mut elements);
        Header { elements, bottom }
    }
}

#[derive(Default)]
struct Header {
    elements: Vec<svg::node::element::Element>,
    bottom: f32,
}

/// The style sheet. The class of a position is its winner.
fn style() -> String {
    format!(
        "text{{font:13px ui-monospace,Menlo,Consolas,monospace;fill:{INK};text-anchor:middle}}
.note{{font-family:system-ui,sans-serif;text-anchor:start}}
.title{{font-size:15px;font-weight:600}}
.nimber{{fill:{HIGHLIGHT};font-weight:600}}
g rect{{fill:{WHITE};stroke:{SOFT};stroke-width:1.2}}
.second rect{{fill:{LOSING};stroke:{LOSING}}}
.second>text{{fill:{WHITE}}}
.draw rect{{stroke-dasharray:5 3;fill:{DRAWN}}}
.unknown rect{{stroke-dasharray:1 3}}
g rect.paper{{fill:{WHITE};stroke:none}}
.move{{fill:none;stroke:{FAINT};stroke-width:1.1;marker-end:url(#move)}}
.winning{{stroke:{HIGHLIGHT};stroke-width:2.4;marker-end:url(#winning)}}"
    )
}
