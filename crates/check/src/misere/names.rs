//! The names of trees.

use crate::error::{Error, Fault};
use crate::notation;
use crate::trees::Tree;

/// The trees that are called `t0`, `t1` and so on.
pub struct TreeNames {
    trees: Vec<Tree>,
}

impl TreeNames {
    /// Starts with `t0`, the game with no move.
    pub fn new() -> Self {
        Self { trees: vec![Tree::END] }
    }

    /// Gives the next name to a tree.
    pub fn add(&mut self, tree: Tree) {
        self.trees.push(tree);
    }

    /// Reads a term, such as `t7` or `t7*`.
    pub fn read_term(&self, term: &str, line: u64) -> Result<Tree, Error> {
        let name = term.strip_suffix('*').unwrap_or(term);
        let Some(tree) = self.look_up(name) else {
            return Err(Fault::UnknownTree(name.to_owned()).at(line));
        };
        if term.ends_with('*') { Ok(tree.plus_heap(1)) } else { Ok(tree) }
    }

    fn look_up(&self, name: &str) -> Option<Tree> {
        let number = notation::read_number(name.strip_prefix('t')?)?;
        let index = usize::try_from(number).ok()?;
        self.trees.get(index).copied()
    }

    /// Writes a tree for a message.
    pub fn write_term(&self, tree: Tree) -> String {
        for (number, &named) in self.trees.iter().enumerate() {
            if named == tree {
                return format!("t{number}");
            }
            if named.plus_heap(1) == tree {
                return format!("t{number}*");
            }
        }
        "(a tree with no name)".to_owned()
    }
}
