//! A triangulation that has the lines of a picture as walls, and paths through it that cross none.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use spade::handles::{DirectedEdgeHandle, FixedVertexHandle};
use spade::{CdtEdge, ConstrainedDelaunayTriangulation, Point2, Triangulation};

use crate::geometry::Point;

pub(crate) type Vertex = FixedVertexHandle;
type Edge<'a> = DirectedEdgeHandle<'a, Point2<f64>, (), CdtEdge<()>, ()>;

/// A gap this wide costs as much again as its length to pass.
const NARROW: f64 = 40.0;

/// Where a wall meets the open: the angle at a vertex that starts at the wall to `next` and runs to the left.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Wedge {
    pub vertex: Vertex,
    /// `None` for a vertex without walls.
    pub next: Option<Vertex>,
}

/// `L` says what a wall belongs to, as seen from its left.
pub(crate) struct Mesh<L> {
    triangles: ConstrainedDelaunayTriangulation<Point2<f64>>,
    labels: HashMap<(Vertex, Option<Vertex>), L>,
}

/// A path from a wedge, through the middles of edges, to another.
pub(crate) struct Path<L> {
    pub points: Vec<Point>,
    pub end: L,
}

fn point(position: Point2<f64>) -> Point {
    Point::new(position.x, position.y)
}

fn middle(edge: Edge<'_>) -> Point {
    point(edge.center())
}

/// The centre of the triangle on the left of an edge.
fn centre(edge: Edge<'_>) -> Point {
    middle(edge).towards(point(edge.next().to().position()), 1.0 / 3.0)
}

impl<L: Copy> Mesh<L> {
    pub fn new() -> Self {
        Self { triangles: ConstrainedDelaunayTriangulation::new(), labels: HashMap::new() }
    }

    /// The vertex at a point, which is added if it is new.
    pub fn vertex(&mut self, point: Point) -> Option<Vertex> {
        self.triangles.insert(Point2::new(point.x, point.y)).ok()
    }

    /// Builds a wall along a curve, and labels its left side. `None` if it would cross another.
    pub fn wall(&mut self, curve: &[Point], label: Option<L>) -> Option<()> {
        let vertices = curve.iter().map(|&point| self.vertex(point)).collect::<Option<Vec<_>>>()?;
        if let [lone] = vertices[..] {
            self.labels.extend(label.map(|label| ((lone, None), label)));
        }
        for pair in vertices.windows(2) {
            // A vertex that lies exactly on the segment splits it into several edges.
            let edges = self.triangles.try_add_constraint(pair[0], pair[1]);
            edges.first()?;
            for edge in edges.into_iter().map(|edge| self.triangles.directed_edge(edge)) {
                self.labels.extend(label.map(|label| ((edge.from().fix(), Some(edge.to().fix())), label)));
            }
        }
        Some(())
    }

    /// The wedge at `at` that starts at the wall which leaves towards `towards`.
    pub fn wedge(&mut self, at: Point, towards: Option<Point>) -> Option<Wedge> {
        let vertex = self.vertex(at)?;
        let walls = self.triangles.vertex(vertex).out_edges().filter(|edge| edge.is_constraint_edge());
        let slant = |edge: &Edge<'_>| {
            let (along, wanted) = (point(edge.to().position()) - at, towards.unwrap_or(at) - at);
            along.cross(wanted).atan2(along.dot(wanted)).abs()
        };
        Some(Wedge { vertex, next: walls.min_by(|a, b| slant(a).total_cmp(&slant(b))).map(|edge| edge.to().fix()) })
    }

    /// The wedge that holds the triangle on the left of an edge, at the edge's start.
    fn wedge_of(&self, edge: Edge<'_>) -> Wedge {
        let rightwards =
            std::iter::successors(Some(edge), |last| Some(last.cw()).filter(|next| next.fix() != edge.fix()));
        Wedge {
            vertex: edge.from().fix(),
            next: rightwards.into_iter().find(|edge| edge.is_constraint_edge()).map(|edge| edge.to().fix()),
        }
    }

    pub fn label(&self, wedge: Wedge) -> Option<L> {
        self.labels.get(&(wedge.vertex, wedge.next)).copied()
    }

    /// The centres of the triangles in a wedge.
    pub fn centres(&self, wedge: Wedge) -> Vec<Point> {
        let edges = self.triangles.vertex(wedge.vertex).out_edges();
        edges.filter(|&edge| !edge.is_outer_edge() && self.wedge_of(edge) == wedge).map(centre).collect()
    }

    /// The cheapest path from a wedge that `is_start` to one that `end` has a name for (Dijkstra).
    pub fn path<T>(&self, is_start: impl Fn(Wedge) -> bool, end: impl Fn(Wedge) -> Option<T>) -> Option<Path<T>> {
        // A state is an edge that has been crossed into the triangle on its left. A path that starts in a triangle
        // goes from the vertex to its centre first, and so never runs along an edge.
        let edges: Vec<Edge<'_>> = {
            let mut edges: Vec<_> = self.triangles.directed_edges().collect();
            edges.sort_by_key(|edge| edge.index());
            edges
        };
        let count = edges.len();
        let place = |state: usize| if state < count { middle(edges[state]) } else { centre(edges[state - count]) };
        let (mut came_from, mut queue) = (vec![None; 2 * count], BinaryHeap::new());
        let key = |cost: f64| Reverse(cost.to_bits());
        for &edge in edges.iter().filter(|&&edge| !edge.is_outer_edge() && is_start(self.wedge_of(edge))) {
            queue.push((
                key(point(edge.from().position()).distance(centre(edge))),
                count + edge.index(),
                count + edge.index(),
            ));
        }
        let mut best: Option<(f64, usize, Edge<'_>, T)> = None;
        let mut is_entered = vec![false; self.triangles.num_all_faces()];
        while let Some((Reverse(bits), state, before)) = queue.pop() {
            let (cost, edge) = (f64::from_bits(bits), edges[state % count]);
            if best.as_ref().is_some_and(|(least, ..)| *least <= cost) {
                break;
            }
            if std::mem::replace(&mut is_entered[edge.face().index()], true) {
                continue;
            }
            came_from[state] = Some(before);
            for side in [edge, edge.next(), edge.prev()] {
                let total = cost + place(state).distance(point(side.from().position()));
                if let Some(name) =
                    end(self.wedge_of(side)).filter(|_| best.as_ref().is_none_or(|(least, ..)| total < *least))
                {
                    best = Some((total, state, side, name));
                }
                if !side.is_constraint_edge() && !side.rev().is_outer_edge() && !is_entered[side.rev().face().index()] {
                    let penalty = 1.0 + (NARROW * NARROW / side.length_2()).min(100.0);
                    queue.push((key(cost + place(state).distance(middle(side)) * penalty), side.rev().index(), state));
                }
            }
        }
        let (_, last, side, end) = best?;
        let states: Vec<usize> =
            std::iter::successors(Some(last), |&state| came_from[state].filter(|&before| before != state)).collect();
        let mut points = vec![point(edges[states[states.len() - 1] % count].from().position())];
        points.extend(states.iter().rev().map(|&state| place(state)));
        points.extend((last < count).then(|| centre(side)).into_iter().chain([point(side.from().position())]));
        Some(Path { points, end })
    }
}
