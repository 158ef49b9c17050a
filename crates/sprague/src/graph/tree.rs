//! Unfolds a graph into its tree.

use std::collections::VecDeque;

use super::explorer::Explorer;
use super::{Edge, Graph};
use crate::game::Refusal;

impl Graph {
    /// Refuses a graph whose tree would have more than `max_nodes`.
    pub(super) fn check_tree_size(&self, max_nodes: usize) -> Result<(), Refusal> {
        let size = self.tree_size();
        if size <= max_nodes as u64 {
            return Ok(());
        }
        let more_than = if size == u64::MAX { "more than " } else { "" };
        Err(self.too_large(&format!("the tree has {more_than}{size} positions, and the limit is {max_nodes}")))
    }

    /// How many nodes the tree would have, or `u64::MAX` if that is fewer.
    fn tree_size(&self) -> u64 {
        let Some(order) = self.forward_order() else { return u64::MAX };
        let mut sizes = vec![1u64; self.nodes.len()];
        for node in order.into_iter().rev() {
            for edge in self.edges_from(node) {
                sizes[node] = sizes[node].saturating_add(sizes[edge.to]);
            }
        }
        sizes[0]
    }
}

impl Explorer {
    /// The tree, in which a position has a node for each way to reach it.
    ///
    /// Each move is made again, since two drawings of one position need not give their spots the same numbers.
    pub(super) fn into_tree(self) -> Graph {
        let mut nodes = vec![self.graph.nodes[0].clone()];
        let mut edges = Vec::new();
        // The nodes whose moves are still to be added: the index in the tree, that in the graph, and the position.
        let mut waiting = VecDeque::from([(0, 0, self.positions[0].clone())]);
        while let Some((from, original, position)) = waiting.pop_front() {
            for found in position.moves().take(self.graph.edges_from(original).len()) {
                // A graph that was cut short lacks some positions.
                let Some(&copied) = self.index_by_label.get(&found.to.argument()) else { continue };
                let to = nodes.len();
                nodes.push(self.graph.nodes[copied].clone());
                edges.push(Edge { from, to, description: found.description });
                waiting.push_back((to, copied, found.to));
            }
        }
        let origins = std::iter::once(None).chain(edges.iter().cloned().map(Some)).collect();
        Graph { nodes, edges, origins, ..self.graph }
    }
}
