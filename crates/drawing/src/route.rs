//! Finds a curve for a move: fence, then route.
//!
//! The ends of a splitting line cut their boundary into a right and a left arc. Each other boundary of the region
//! is tied to the arc of its side by a temporary *fence*. A fence joins two separate boundaries, so the region stays
//! in one piece, and ends as a disc: a route then exists, and every route parts the boundaries as wanted.

use std::f64::consts::TAU;

use sprague_sprouts::{Corner, Line};

use crate::geometry::{Point, length, segments};
use crate::grid::Grid;
use crate::mesh::{Mesh, Wedge};
use crate::picture::{Picture, SIDE};
use crate::step::{Side, Step};

/// Open space gets a vertex about this often, so that routes can take a straight way across it.
const FILL: f64 = 55.0;

/// How many ways to share out the isolated spots are tried.
const DIRECTIONS: u8 = 6;

const RIGHT: usize = 0;
const LEFT: usize = 1;

/// What a wall belongs to.
#[derive(Clone, Copy, PartialEq)]
enum Owner {
    /// An arc, or a fence on that side.
    Side(usize),
    /// Another boundary of the region. The frame of the board comes after the last.
    Boundary(usize),
}

impl Picture {
    /// A curve from end to end that makes the move. Where the inside is open, the shorter curve is taken.
    pub fn route(&self, Step { line, inside }: &Step) -> Option<Vec<Point>> {
        let (first, has_frame) =
            self.route_with_frame_on(if *inside == Some(Side::Left) { RIGHT } else { LEFT }, line)?;
        let second = (has_frame && inside.is_none())
            .then(|| self.route_with_frame_on(RIGHT, line))
            .flatten()
            .map(|(curve, _)| curve);
        second.into_iter().chain([first]).min_by(|a, b| length(a).total_cmp(&length(b)))
    }

    /// A move that leads to the same lands, but encloses whichever isolated spots make the shortest curve.
    pub fn tidiest(&self, line: &Line) -> Line {
        let walks = self.diagram.walks(line.region);
        let is_spare = |at: &usize| {
            line.from.boundary == line.to.boundary
                && *at != line.from.boundary
                && self.diagram.lives(walks[*at][0]) == 3
        };
        let (on_right, drawn): (Vec<usize>, Vec<usize>) = line.on_right.iter().partition(|at| is_spare(at));
        let mut spare: Vec<usize> = (0..walks.len()).filter(is_spare).collect();
        if on_right.is_empty() || on_right.len() == spare.len() {
            return line.clone();
        }
        // Either side may take the spots that lie furthest in some direction.
        let along = |step: u8| {
            let (sin, cos) = (TAU * f64::from(step) / f64::from(DIRECTIONS)).sin_cos();
            let height = |at: &usize| self.place(walks[*at][0]).dot(Point::new(cos, sin));
            spare.sort_by(|a, b| height(a).total_cmp(&height(b)));
            Line { on_right: [&drawn, &spare[..on_right.len()]].concat(), ..line.clone() }
        };
        let routed =
            (0..DIRECTIONS).map(along).filter_map(|line| Some((length(&self.route(&line.clone().into())?), line)));
        routed.min_by(|a, b| a.0.total_cmp(&b.0)).map_or_else(|| line.clone(), |(_, line)| line)
    }

    /// The curve, and whether the frame had to be fenced.
    fn route_with_frame_on(&self, frame_side: usize, line: &Line) -> Option<(Vec<Point>, bool)> {
        let mut mesh = self.mesh(line)?;
        let walks = self.diagram.walks(line.region);
        let side_of = |at: usize| {
            if at == walks.len() {
                frame_side
            } else if line.on_right.contains(&at) {
                RIGHT
            } else {
                LEFT
            }
        };
        let ends = self.end_wedges(line, &mut mesh)?;
        let mut is_tied = vec![false; walks.len() + 1];
        if line.from.boundary == line.to.boundary {
            let fewer_first = if 2 * line.on_right.len() <= walks.len() { [RIGHT, LEFT] } else { [LEFT, RIGHT] };
            for side in fewer_first {
                while (0..is_tied.len()).any(|at| at != line.from.boundary && !is_tied[at] && side_of(at) == side) {
                    let is_start = |wedge: Wedge| match mesh.label(wedge).filter(|_| !ends.contains(&wedge)) {
                        Some(Owner::Side(own)) => own == side,
                        Some(Owner::Boundary(at)) => is_tied[at] && side_of(at) == side,
                        None => false,
                    };
                    let loose = |wedge: Wedge| match mesh.label(wedge) {
                        Some(Owner::Boundary(at)) if !is_tied[at] && side_of(at) == side => Some(at),
                        _ => None,
                    };
                    // Only the frame can be out of reach, when the region is not the outermost.
                    let Some(fence) = mesh.path(is_start, loose) else { break };
                    is_tied[fence.end] = true;
                    two_sided_wall(&mut mesh, fence.points, side)?;
                }
            }
        }
        let route = mesh.path(|wedge| wedge == ends[0], |wedge| (wedge == ends[1]).then_some(()))?;
        Some((route.points, is_tied[walks.len()]))
    }

    /// The whole picture as walls, with those that face the region labelled.
    fn mesh(&self, line: &Line) -> Option<Mesh<Owner>> {
        let (mut mesh, walks) = (Mesh::new(), self.diagram.walks(line.region));
        self.spots.iter().try_for_each(|&spot| mesh.wall(&[spot], None))?;
        self.traces().try_for_each(|trace| mesh.wall(&trace, None))?;
        self.fill_points().into_iter().try_for_each(|point| mesh.wall(&[point], None))?;
        mesh.wall(&frame(), Some(Owner::Boundary(walks.len())))?;
        for (boundary, walk) in walks.iter().enumerate() {
            let is_cut = boundary == line.from.boundary && boundary == line.to.boundary;
            let exits = self.exits_from(line.region, if is_cut { line.from } else { Corner { boundary, place: 0 } });
            if exits.is_empty() && !is_cut {
                mesh.wall(&[self.place(walk[0])], Some(Owner::Boundary(boundary)))?;
            }
            for (step, exit) in exits.into_iter().enumerate() {
                let owner = if is_cut {
                    Owner::Side(if step < self.diagram.steps(line.region, line.from, line.to) { RIGHT } else { LEFT })
                } else {
                    Owner::Boundary(boundary)
                };
                mesh.wall(&self.trace(exit), Some(owner))?;
            }
        }
        Some(mesh)
    }

    /// Points in staggered rows, wherever the picture leaves room.
    fn fill_points(&self) -> Vec<Point> {
        let pieces = self.pieces();
        let (grid, count) = (Grid::new(pieces.iter().copied(), FILL / 2.0), (SIDE / FILL) as usize);
        let rows = (1..count).flat_map(|row| {
            (1..count).map(move |column| Point::new(column as f64 + 0.47 * (row % 2) as f64 - 0.2, row as f64) * FILL)
        });
        rows.filter(|&point| {
            grid.near(point)
                .iter()
                .all(|&at| point.distance_to_segment(pieces[at as usize][0], pieces[at as usize][1]) > FILL / 2.0)
        })
        .collect()
    }

    /// The wedges in which the curve starts and ends. An arc of a loop that has no length gets a whisker instead.
    fn end_wedges(&self, line: &Line, mesh: &mut Mesh<Owner>) -> Option<[Wedge; 2]> {
        let [(from, from_exit), (to, mut to_exit)] = [line.from, line.to].map(|end| {
            (
                self.place(self.diagram.spot(line.region, end)),
                self.diagram.exit(line.region, end).map(|exit| self.trace(exit)[1]),
            )
        });
        if line.from != line.to {
            return Some([mesh.wedge(from, from_exit)?, mesh.wedge(to, to_exit)?]);
        }
        let mut whisker = |side: usize, after: Option<Point>| {
            let walks = self.diagram.walks(line.region).iter().enumerate();
            let wanted =
                walks.filter(|&(at, _)| at != line.from.boundary && line.on_right.contains(&at) == (side == RIGHT));
            let aims: Vec<Point> = wanted.map(|(_, walk)| self.place(walk[0])).collect();
            // Towards what its side is to hold, or else into the open.
            let rank = |tip: &Point| {
                if aims.is_empty() { -tip.distance(from) } else { aims.iter().map(|aim| aim.distance(*tip)).sum() }
            };
            let wedge = mesh.wedge(from, after)?;
            let tip = mesh.centres(wedge).into_iter().min_by(|a, b| rank(a).total_cmp(&rank(b)))?;
            two_sided_wall(mesh, vec![from, tip], side).map(|()| tip)
        };
        if to_exit.is_none() {
            to_exit = Some(whisker(LEFT, None)?);
        }
        let from_exit = whisker(RIGHT, to_exit)?;
        Some([mesh.wedge(from, Some(from_exit))?, mesh.wedge(to, to_exit)?])
    }
}

fn two_sided_wall(mesh: &mut Mesh<Owner>, mut points: Vec<Point>, side: usize) -> Option<()> {
    mesh.wall(&points, Some(Owner::Side(side)))?;
    points.reverse();
    mesh.wall(&points, Some(Owner::Side(side)))
}

/// The edge of the board, with the board on its left.
fn frame() -> Vec<Point> {
    let corners = [(0.0, 0.0), (SIDE, 0.0), (SIDE, SIDE), (0.0, SIDE), (0.0, 0.0)].map(|(x, y)| Point::new(x, y));
    let steps = segments(&corners).flat_map(|[a, b]| (0..16).map(move |step| a.towards(b, f64::from(step) / 16.0)));
    steps.chain([corners[0]]).collect()
}
