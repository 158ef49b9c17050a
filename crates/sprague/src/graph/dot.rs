//! A graph in the DOT language of Graphviz.

use sprague_core::Winner;

use super::Graph;

impl Graph {
    /// The graph as DOT. Losing positions are filled boxes, and winning moves are bold.
    pub fn to_dot(&self) -> String {
        let mut lines = vec![
            "digraph game {".to_owned(),
            format!("  label={}; labelloc=t;", quoted(&self.title)),
            "  edge [color=\"#8a93a0\"];".to_owned(),
        ];
        lines.extend(self.nodes.iter().enumerate().map(|(at, node)| {
            let look = match node.winner {
                Winner::First => "",
                Winner::Second => ", shape=box, style=filled, fillcolor=\"#1f3a5f\", fontcolor=white",
                Winner::Draw => ", style=dashed",
                Winner::Unknown => ", style=dotted",
            };
            format!("  n{at} [label={}, class=\"{}\"{look}];", quoted(&node.label), node.winner)
        }));
        lines.extend(self.edges.iter().map(|edge| {
            let look = if self.is_winning(edge) { ", color=\"#c2410c\", penwidth=2.5" } else { "" };
            format!("  n{} -> n{} [tooltip={}{look}];", edge.from, edge.to, quoted(&edge.description))
        }));
        lines.join("\n") + "\n}\n"
    }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
