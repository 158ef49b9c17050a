//! The sums that have `lost` claims.

use super::sum::{HashedLand, Sum, Summand, hash_of, key_of, normal_form};
use crate::claims::Claims;
use crate::error::Error;
use crate::filter::Filter;
use crate::hash::fingerprint;
use crate::land::Symbol;
use crate::shards::Shards;
use crate::workers::Workers;

pub struct LostSums {
    shards: Shards,
    /// The hashes of the sums, and the hashes and the fingerprints of their lands.
    hashes: Filter,
}

impl LostSums {
    /// The sums of the claims must be in normal form.
    pub fn new(claims: &Claims, workers: &Workers) -> Result<Self, Error> {
        let mut hashes = Filter::new(3 * claims.count(), workers.share_of_memory());
        for claim in claims.iter() {
            let sum = Sum::from_key(&claim?.key);
            // The complement keeps a sum of one land apart from that land in a larger sum.
            hashes.insert(!hash_of(sum.summands()));
            for land in &sum.lands {
                hashes.insert(land.hash);
                hashes.insert(fingerprint(&land.symbols));
            }
        }
        Ok(Self { shards: Shards::new(claims, workers.share_of_memory())?, hashes })
    }

    /// Whether the normal form of these summands has a claim.
    pub fn has<'a>(&self, summands: impl Iterator<Item = Summand<'a>> + Clone) -> bool {
        self.hashes.may_have(!hash_of(summands.clone())) && self.shards.find(&key_of(normal_form(summands))).is_some()
    }

    /// A quick test that every land in a claim passes.
    pub fn may_have_land(&self, land: &HashedLand) -> bool {
        self.hashes.may_have(land.hash)
    }

    /// A quick test that every spelling of a land in a claim passes.
    pub fn may_have_spelling(&self, land: &[Symbol]) -> bool {
        self.hashes.may_have(fingerprint(land))
    }

    /// Fails if any claim could not be read.
    pub fn finish(self) -> Result<(), Error> {
        self.shards.finish()
    }
}
