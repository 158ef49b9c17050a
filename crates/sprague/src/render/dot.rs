//! A graph in the DOT language of Graphviz.

use sprague_core::{Winner, palette};

use crate::graph::Graph;

/// The most characters of a text that are written. Graphviz refuses a string of 16,384 bytes, and a character takes up
/// to four.
const MAX_STRING_CHARS: usize = 2_000;

impl Graph {
    /// The graph as DOT. Losing positions are filled boxes, winning moves are bold, and nimbers stand beside the nodes.
    pub fn to_dot(&self) -> String {
        let mut dot = String::from("digraph game {\n");
        dot += &format!("  label={}; labelloc=t;\n", quoted(&self.title));
        dot += &format!("  edge [color={}];\n", quoted(palette::FAINT_IN_DOT));
        for (index, node) in self.nodes.iter().enumerate() {
            let label = quoted(&node.label);
            let look = node_attributes(node.winner);
            let nimber = node.nimber.as_ref().map_or(String::new(), |nimber| format!(", xlabel=\"*{nimber}\""));
            dot += &format!("  n{index} [label={label}, class=\"{}\"{look}{nimber}];\n", node.winner);
        }
        let bold = format!(", color={}, penwidth=2.5", quoted(palette::HIGHLIGHT));
        for edge in &self.edges {
            let tooltip = quoted(&edge.description);
            let look = if self.is_winning(edge) { bold.as_str() } else { "" };
            dot += &format!("  n{} -> n{} [tooltip={tooltip}{look}];\n", edge.from, edge.to);
        }
        dot + "}\n"
    }
}

/// The attributes that show who wins a node, each after a comma.
fn node_attributes(winner: Winner) -> String {
    match winner {
        Winner::First => String::new(),
        Winner::Second => format!(", shape=box, style=filled, fillcolor={}, fontcolor=white", quoted(palette::LOSING)),
        Winner::Draw => ", style=dashed".to_owned(),
        Winner::Unknown => ", style=dotted".to_owned(),
    }
}

/// Text as a string of the DOT language. A very long one is cut, and ends in dots.
fn quoted(text: &str) -> String {
    let shown = match text.char_indices().nth(MAX_STRING_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    };
    format!("\"{}\"", shown.replace('\\', "\\\\").replace('"', "\\\""))
}
