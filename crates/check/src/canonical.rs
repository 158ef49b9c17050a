//! The canonical form of a land. This file only chooses names for the links, and `spelling` does the rest. So different
//! lands never share a form. What is left to do here is to make sure that a land has only one.
//!
//! Links are ranked by their surroundings, in a way that depends on no spelling. Where some tie, each is put first in
//! turn, and the least result wins. A poor hash would only leave more ties. The method is known as individualisation
//! and refinement.

use std::cell::RefCell;

use smallvec::{SmallVec, smallvec};

use crate::classes::Classes;
use crate::land::{Land, Symbol};
use crate::ranking::Ranker;
use crate::spelling::Speller;

/// For each link, the number of links that come strictly before it. Ranks without ties serve as names.
type Ranks = SmallVec<[u16; 16]>;

/// A spelling, and the names that give it. Namings are ordered by their spellings first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Naming {
    spelling: Land,
    names: Ranks,
}

/// The one spelling that stands for all spellings of this reduced land.
pub fn canonical(land: &[Symbol]) -> Land {
    thread_local! {
        static NAMER: RefCell<Namer> = RefCell::default();
    }
    NAMER.with_borrow_mut(|namer| namer.canonical(land))
}

/// Names the links of one land after another.
#[derive(Default)]
struct Namer {
    speller: Speller,
    ranker: Ranker,
}

impl Namer {
    fn canonical(&mut self, land: &[Symbol]) -> Land {
        self.speller.load(land);
        let link_count = self.speller.link_count();
        let mut ranks: Ranks = smallvec![0; link_count];
        if link_count > 1 {
            self.ranker.load(self.speller.land());
            self.ranker.refine(&mut ranks);
        }
        if first_tied_link(&ranks).is_none() {
            return self.speller.spell(&ranks);
        }
        self.least_naming(ranks, &mut Classes::singletons(link_count)).spelling
    }

    /// The least spelling among all ways to break the ties. Each level of the recursion breaks one.
    ///
    /// Two namings with one spelling reveal a symmetry, and links that a symmetry swaps lead to the same spellings.
    /// `orbits` collects such links. It starts with each link alone, and learns only symmetries that keep `ranks`.
    fn least_naming(&mut self, ranks: Ranks, orbits: &mut Classes) -> Naming {
        let Some(first) = first_tied_link(&ranks) else {
            return self.naming(ranks);
        };
        let first_ranks = self.put_first(&ranks, first);
        let mut best = self.least_naming(first_ranks, orbits);
        for link in first + 1..ranks.len() {
            let is_tied = ranks[link] == ranks[first];
            let is_like_an_earlier_link = orbits.least_of(link) < link;
            if !is_tied || is_like_an_earlier_link {
                continue;
            }
            let link_ranks = self.put_first(&ranks, link);
            let sample = self.any_naming(Ranks::from_slice(&link_ranks));
            if sample.spelling == best.spelling {
                record_symmetry(&sample.names, &best.names, orbits);
            } else {
                let mut own_orbits = Classes::singletons(ranks.len());
                best = best.min(self.least_naming(link_ranks, &mut own_orbits));
            }
        }
        best
    }

    /// Breaks each tie in the first way that there is.
    fn any_naming(&mut self, mut ranks: Ranks) -> Naming {
        while let Some(link) = first_tied_link(&ranks) {
            ranks = self.put_first(&ranks, link);
        }
        self.naming(ranks)
    }

    fn naming(&mut self, names: Ranks) -> Naming {
        Naming { spelling: self.speller.spell(&names), names }
    }

    /// Puts a link before those that it ties with, and breaks the ties that this decides.
    fn put_first(&mut self, ranks: &[u16], chosen: usize) -> Ranks {
        let mut new_ranks = Ranks::from_slice(ranks);
        for (link, rank) in new_ranks.iter_mut().enumerate() {
            if link != chosen && *rank == ranks[chosen] {
                *rank += 1;
            }
        }
        self.ranker.refine(&mut new_ranks);
        new_ranks
    }
}

/// Takes two namings with one spelling, and puts the links to which they give the same name in one orbit.
fn record_symmetry(names: &[u16], other_names: &[u16], orbits: &mut Classes) {
    for (link, name) in names.iter().enumerate() {
        if let Some(image) = other_names.iter().position(|other_name| other_name == name) {
            orbits.merge(link, image);
        }
    }
}

/// The first link of the lowest rank that is shared.
fn first_tied_link(ranks: &[u16]) -> Option<usize> {
    let mut counts: SmallVec<[u16; 32]> = smallvec![0; ranks.len()];
    for &rank in ranks {
        counts[usize::from(rank)] += 1;
    }
    let shared_rank = counts.iter().position(|&count| count > 1)?;
    ranks.iter().position(|&rank| usize::from(rank) == shared_rank)
}
