//! The `small` lines of versions 1 and 2, which have lands replaced by their trees.

use std::collections::{BTreeSet, HashMap};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::OnceLock;

use crate::canonical::canonical;
use crate::error::{Error, Fault};
use crate::forest::Forest;
use crate::land::{Land, half_lives, lands};
use crate::moves::try_each_option;
use crate::notation;
use crate::trees::Tree;
use crate::version::Version;
use crate::workers::Workers;

/// An option of a small land: for each of its lands, the index of the `small` claim about that land.
type SmallOption = Vec<usize>;

/// A line `small LAND`.
pub struct SmallClaim {
    line: u64,
    land: Land,
    /// The options of the land, once the claim is checked.
    options: OnceLock<Vec<SmallOption>>,
}

impl SmallClaim {
    /// Reads the word after `small`.
    pub fn read(land: &str, version: Version, line: u64) -> Result<Self, Error> {
        let land = notation::read_land(land, version, line)?;
        Ok(Self { line, land, options: OnceLock::new() })
    }

    /// Checks that every land in every option has a `small` line too, and notes the options.
    fn check(&self, claim_indices: &HashMap<&Land, usize>, version: Version) -> Result<(), Error> {
        let mut options = BTreeSet::new();
        let search = try_each_option(&self.land, version, |option| {
            let mut indices = SmallOption::new();
            for land in lands(option) {
                match claim_indices.get(&canonical(land)) {
                    Some(&index) => indices.push(index),
                    None => return Break(notation::write_position(land)),
                }
            }
            options.insert(indices);
            Continue(())
        });
        if let Break(land) = search {
            return Err(Fault::LandNotSmall(land).at(self.line));
        }
        self.options.get_or_init(|| options.into_iter().collect());
        Ok(())
    }
}

/// Checks the `small` claims, and returns the tree of each of their lands.
///
/// The tree of a land has as options the sums of the trees of the lands in each of its options.
pub fn find_trees(
    claims: &[SmallClaim],
    version: Version,
    forest: &Forest,
    workers: &Workers,
) -> Result<HashMap<Land, Tree>, Error> {
    let claim_indices = claims.iter().enumerate().map(|(index, claim)| (&claim.land, index)).collect();
    workers.check_all(claims.iter().map(Ok), |claim| claim.check(&claim_indices, version))?;

    // The lands in an option have fewer lives, so their trees are made first.
    let mut fewest_lives_first: Vec<&SmallClaim> = claims.iter().collect();
    fewest_lives_first.sort_by_cached_key(|claim| half_lives(&claim.land));

    let mut trees = forest.write();
    let mut tree_of_land = HashMap::new();
    for claim in fewest_lives_first {
        let mut option_trees = Vec::new();
        for option in claim.options.get().expect("every claim has been checked") {
            let mut sum = Tree::END;
            for &index in option {
                sum = trees.sum(sum, tree_of_land[&claims[index].land])?;
            }
            option_trees.push(sum);
        }
        let tree = trees.simplest(option_trees, [None; 2])?;
        tree_of_land.insert(claim.land.clone(), tree);
    }
    Ok(tree_of_land)
}
