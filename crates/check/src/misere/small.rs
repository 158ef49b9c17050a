//! Which lands are small, and are replaced by their trees.

use std::collections::HashMap;

use super::sum::{HashedLand, Sum};
use crate::canonical::canonical;
use crate::error::{Error, Fault, Limit};
use crate::forest::Forest;
use crate::land::{Land, Symbol, half_lives, spot_count};
use crate::notation;
use crate::rules::RuleBook;
use crate::trees::Tree;

/// The largest number in a `small-lives` line.
const MAX_SMALL_LIVES: u64 = 16;

/// Reads the word after `small-lives`.
pub fn read_small_lives(word: &str, line: u64) -> Result<u16, Error> {
    match notation::read_number(word) {
        Some(lives @ ..=MAX_SMALL_LIVES) => Ok(lives as u16),
        Some(_) => Err(Limit::SmallLives.at(line)),
        None => Err(Fault::ExpectedMisereClaim.at(line)),
    }
}

pub struct SmallLands<'a> {
    /// At 0, only the listed lands are small.
    pub small_lives: u16,
    /// The lands that have `small` lines, with their trees.
    pub listed: HashMap<Land, Tree>,
    pub forest: &'a Forest,
    pub rules: &'a RuleBook,
}

impl SmallLands<'_> {
    /// Whether its lives, less half its isolated spots, are within the bound. Half a spot counts as one.
    fn is_within_bound(&self, land: &[Symbol]) -> bool {
        half_lives(land) / 2 - spot_count(land).div_ceil(2) <= self.small_lives
    }

    /// A quick test that every small land passes.
    pub fn may_be_small(&self, land: &[Symbol]) -> bool {
        self.is_within_bound(land) || !self.listed.is_empty()
    }

    /// The sum of some lands, with each small one replaced by its tree. `None` if there is no room for the trees.
    pub fn replace_in<'a>(&self, lands: impl Iterator<Item = &'a [Symbol]>) -> Option<Sum> {
        let mut sum = Sum::default();
        for land in lands {
            if self.is_within_bound(land) {
                sum.trees.push(self.forest.tree(land, self.rules)?);
                continue;
            }
            let land = canonical(land);
            match self.listed.get(&land) {
                Some(&tree) => sum.trees.push(tree),
                None => sum.lands.push(HashedLand::new(land)),
            }
        }
        Some(sum)
    }
}
