//! Places a graph in layers (Sugiyama, Tagawa and Toda, 1981).
//!
//! An edge that skips layers gets a narrow stand-in on each, so that it passes between the nodes. Each layer is
//! then ordered and placed by the mean position of its neighbours.

use std::collections::BTreeSet;

use super::Graph;

const GAP: f32 = 12.0;
const SWEEPS: usize = 12;

/// A node, or an edge's stand-in.
#[derive(Default)]
pub(super) struct Place {
    pub x: f32,
    pub layer: usize,
    width: f32,
    above: Vec<usize>,
    below: Vec<usize>,
}

pub(super) struct Layout {
    /// First the nodes, then the stand-ins.
    pub places: Vec<Place>,
    /// For each edge, the places that it goes through, with both ends.
    pub routes: Vec<Vec<usize>>,
    pub width: f32,
    pub layers: usize,
}

impl Layout {
    pub fn new(graph: &Graph, widths: &[f32]) -> Self {
        let mut places: Vec<Place> = layers_of(graph)
            .into_iter()
            .zip(widths)
            .map(|(layer, &width)| Place { layer, width, ..Place::default() })
            .collect();
        let routes = graph.edges.iter().map(|edge| route(&mut places, edge.from, edge.to)).collect();
        let mut rows = vec![Vec::new(); places.iter().map(|place| place.layer + 1).max().unwrap_or(1)];
        places.iter().enumerate().for_each(|(at, place)| rows[place.layer].push(at));
        if graph.edges.len() + 1 == graph.nodes.len() {
            place_tree(&mut places);
        } else {
            for sweep in 0..SWEEPS {
                rows.iter_mut().for_each(|row| place_row(row, &mut places, sweep > 0));
                rows.reverse();
            }
        }
        let left = places.iter().map(|place| place.x - place.width / 2.0).fold(f32::MAX, f32::min);
        places.iter_mut().for_each(|place| place.x -= left);
        let width = places.iter().map(|place| place.x + place.width / 2.0).fold(0.0, f32::max);
        Self { places, routes, width, layers: rows.len() }
    }
}

/// Each node lies one below the lowest node that leads to it. In a graph with cycles, every edge counts as leading
/// from the node that was found first.
fn layers_of(graph: &Graph) -> Vec<usize> {
    let links: Vec<(usize, usize)> = match graph.forward_order() {
        Some(order) => {
            order.into_iter().flat_map(|node| graph.edges_from(node)).map(|edge| (edge.from, edge.to)).collect()
        }
        None => {
            let links = graph.edges.iter().map(|edge| (edge.from.min(edge.to), edge.from.max(edge.to)));
            links.collect::<BTreeSet<_>>().into_iter().collect()
        }
    };
    let mut layers = vec![0; graph.nodes.len()];
    links.into_iter().for_each(|(from, to)| layers[to] = layers[to].max(layers[from] + 1));
    layers
}

fn route(places: &mut Vec<Place>, from: usize, to: usize) -> Vec<usize> {
    let (top, bottom) = if places[from].layer <= places[to].layer { (from, to) } else { (to, from) };
    let mut route = vec![top];
    for layer in places[top].layer + 1..places[bottom].layer {
        route.push(places.len());
        places.push(Place { layer, ..Place::default() });
    }
    route.push(bottom);
    for pair in route.windows(2) {
        places[pair[0]].below.push(pair[1]);
        places[pair[1]].above.push(pair[0]);
    }
    if top != from {
        route.reverse();
    }
    route
}

/// Gives each subtree a band of its own, with its root in the middle. Children come after their parents.
fn place_tree(places: &mut [Place]) {
    let mut bands = vec![0.0; places.len()];
    for at in (0..places.len()).rev() {
        bands[at] = places[at].below.iter().map(|&child| bands[child]).sum::<f32>().max(places[at].width + GAP);
    }
    for at in 0..places.len() {
        let children = places[at].below.clone();
        let mut left = places[at].x - children.iter().map(|&child| bands[child]).sum::<f32>() / 2.0;
        for child in children {
            places[child].x = left + bands[child] / 2.0;
            left += bands[child];
        }
    }
}

/// Puts a row as near to its neighbours as its widths allow: the mean of packing it from the left and from the right.
fn place_row(row: &mut [usize], places: &mut [Place], look_both_ways: bool) {
    for &at in row.iter() {
        let below = places[at].below.iter().filter(|_| look_both_ways);
        let xs: Vec<f32> = places[at].above.iter().chain(below).map(|&other| places[other].x).collect();
        places[at].x = xs.iter().sum::<f32>() / xs.len().max(1) as f32;
    }
    row.sort_by(|&a, &b| places[a].x.total_cmp(&places[b].x));
    let space = |at: usize| (places[row[at]].width + places[row[at + 1]].width) / 2.0 + GAP;
    let mut rightwards: Vec<f32> = row.iter().map(|&at| places[at].x).collect();
    let mut leftwards = rightwards.clone();
    for (at, back) in (1..row.len()).zip((0..row.len() - 1).rev()) {
        rightwards[at] = rightwards[at].max(rightwards[at - 1] + space(at - 1));
        leftwards[back] = leftwards[back].min(leftwards[back + 1] - space(back));
    }
    for (at, &place) in row.iter().enumerate() {
        places[place].x = (rightwards[at] + leftwards[at]) / 2.0;
    }
}
