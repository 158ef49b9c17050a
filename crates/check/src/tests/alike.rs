//! A second way to prove a rule, which builds no simplest forms. G and H are parts, and k is a gap.
//!
//! It plays the strategy by which the second player wins G + H + \*k in any surroundings: each move is copied, or is
//! answered by one that makes the parts alike again.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use foldhash::HashMap;

use crate::canonical::canonical;
use crate::hash::scramble;
use crate::land::{Land, Symbol, join_lands, open_ports, split_lands};
use crate::moves::{cut, each_option};
use crate::version::Version;

/// A position with ports. What is known about it is found when it is first needed.
struct Part {
    /// A number that no other part has.
    id: usize,
    /// All its regions, spelled as if they were one land.
    regions: Land,
    open_ports: &'static [Symbol],
    options: OnceCell<Vec<Rc<Part>>>,
    cuts: OnceCell<Vec<Rc<Part>>>,
    base: OnceCell<u64>,
    nimber_with_leaves: OnceCell<u64>,
    signature: OnceCell<u64>,
    /// Whether the mover loses it alone in misère play: beside a heap of 0, and of 1.
    is_lost: [OnceCell<bool>; 2],
}

impl Part {
    /// There are at most two ports, which a loop compares far sooner than `==` on slices does.
    fn has_same_ports(&self, other: &Self) -> bool {
        self.open_ports.iter().eq(other.open_ports)
    }
}

/// The parts met so far. Each step of a recursion takes a life from a part, and a rule's parts have at most 20.
pub struct Parts {
    misere: bool,
    by_regions: RefCell<HashMap<Land, Rc<Part>>>,
    /// Whether the parts with two ids are alike.
    alike: RefCell<HashMap<(usize, usize), bool>>,
}

impl Parts {
    /// No parts yet, in one of the conventions.
    pub fn new(misere: bool) -> Self {
        Self { misere, by_regions: RefCell::default(), alike: RefCell::default() }
    }

    /// The gap of two parts, if they are alike.
    pub fn gap_if_alike(&self, g: &[Symbol], h: &[Symbol]) -> Option<u64> {
        let g = self.part(g);
        let h = self.part(h);
        if self.are_alike(&g, &h) { Some(self.gap(&g, &h)) } else { None }
    }

    /// Whether two parts are alike, with whatever gap they have.
    fn are_alike(&self, g: &Part, h: &Part) -> bool {
        if !g.has_same_ports(h) {
            return false;
        }
        // A part is alike with itself, since each move can be copied.
        if g.id == h.id {
            return true;
        }
        if g.open_ports.is_empty() && !self.misere {
            return true;
        }
        // In misère play the winners tell most parts apart at less cost.
        if !self.misere && self.signature(g) != self.signature(h) {
            return false;
        }
        if let Some(&known) = self.alike.borrow().get(&(g.id, h.id)) {
            return known;
        }
        let are_alike = self.meet_the_conditions(g, h);
        self.alike.borrow_mut().insert((g.id, h.id), are_alike);
        are_alike
    }

    /// The conditions under which parts with the same open ports are alike.
    fn meet_the_conditions(&self, g: &Part, h: &Part) -> bool {
        let k = self.gap(g, h);
        if self.misere && (k > 1 || self.is_lost(g, 0) != self.is_lost(h, k)) {
            return false;
        }
        self.cuts(g).iter().zip(self.cuts(h)).all(|(g_cut, h_cut)| self.are_alike_with_gap(g_cut, h_cut, k))
            && self.options(g).iter().all(|g_option| self.differ(g_option, h, k))
            && self.options(h).iter().all(|h_option| self.differ(g, h_option, k))
            && (0..k).all(|j| self.can_be_matched(g, h, j))
    }

    /// Whether two parts are alike and have the gap k. The cheap tests come first.
    fn are_alike_with_gap(&self, g: &Part, h: &Part, k: u64) -> bool {
        g.has_same_ports(h) && self.gap(g, h) == k && self.are_alike(g, h)
    }

    /// Whether two parts are alike and have a gap other than k. The cheap tests come first.
    fn are_alike_with_other_gap(&self, g: &Part, h: &Part, k: u64) -> bool {
        g.has_same_ports(h) && self.gap(g, h) != k && self.are_alike(g, h)
    }

    /// Two parts can be matched at k if one has an option that is alike with the other, with the gap k.
    fn can_be_matched(&self, g: &Part, h: &Part, k: u64) -> bool {
        self.options(h).iter().any(|h_option| self.are_alike_with_gap(g, h_option, k))
            || self.options(g).iter().any(|g_option| self.are_alike_with_gap(g_option, h, k))
    }

    /// Two parts differ at k if they can be matched at k, or are alike with another gap.
    fn differ(&self, g: &Part, h: &Part, k: u64) -> bool {
        self.can_be_matched(g, h, k) || self.are_alike_with_other_gap(g, h, k)
    }

    /// The gap of two parts is the exclusive or of their bases.
    fn gap(&self, g: &Part, h: &Part) -> u64 {
        self.base(g) ^ self.base(h)
    }

    /// The base of a part is its nimber once all ports are cut.
    fn base(&self, part: &Part) -> u64 {
        *part.base.get_or_init(|| {
            if let Some(cut) = self.cuts(part).first() {
                return self.base(cut);
            }
            let lands = split_lands(&part.regions);
            if lands.len() > 1 {
                return lands.iter().fold(0, |nimber, land| nimber ^ self.base(&self.part(land)));
            }
            mex(self.options(part).iter().map(|option| self.base(option)))
        })
    }

    /// A hash on which alike parts agree, since in any surroundings their nimbers differ as their bases do.
    fn signature(&self, part: &Part) -> u64 {
        *part.signature.get_or_init(|| {
            let own = self.nimber_with_leaves(part) ^ self.base(part);
            self.cuts(part).iter().fold(own, |hash, cut| scramble(hash) ^ self.signature(cut).rotate_left(1))
        })
    }

    /// The nimber of a part with a region such as `2A` at each open port. The one move there cuts the port.
    fn nimber_with_leaves(&self, part: &Part) -> u64 {
        *part.nimber_with_leaves.get_or_init(|| {
            if part.open_ports.is_empty() {
                return self.base(part);
            }
            let lands = split_lands(&part.regions);
            if lands.len() > 1 {
                return lands.iter().fold(0, |nimber, land| nimber ^ self.nimber_with_leaves(&self.part(land)));
            }
            mex(self.options(part).iter().chain(self.cuts(part)).map(|option| self.nimber_with_leaves(option)))
        })
    }

    /// Whether the mover loses a part in misère play, alone beside a heap of 0 or 1: there is a move, and none wins.
    fn is_lost(&self, part: &Part, heap: u64) -> bool {
        *part.is_lost[heap as usize].get_or_init(|| {
            let options = self.options(part);
            let has_move = heap == 1 || !options.is_empty();
            let wins_in_heap = heap == 1 && self.is_lost(part, 0);
            has_move && !wins_in_heap && !options.iter().any(|option| self.is_lost(option, heap))
        })
    }

    /// The cut of a part at each of its open ports, in order.
    fn cuts<'a>(&self, part: &'a Part) -> &'a [Rc<Part>] {
        part.cuts.get_or_init(|| part.open_ports.iter().map(|&port| self.part(&cut(&part.regions, port))).collect())
    }

    /// The options of a part. Those with the fewest symbols come first, since they are the quickest to match.
    fn options<'a>(&self, part: &'a Part) -> &'a [Rc<Part>] {
        part.options.get_or_init(|| {
            let mut options = Vec::new();
            each_option(&part.regions, Version::LATEST, |option| options.push(self.part(option)));
            options.sort_unstable_by_key(|option| (option.regions.len(), option.id));
            options.dedup_by_key(|option| option.id);
            options
        })
    }

    /// The one part that stands for all spellings of this position.
    fn part(&self, position: &[Symbol]) -> Rc<Part> {
        let regions = canonical(&join_lands(position.to_vec()));
        let mut parts = self.by_regions.borrow_mut();
        if let Some(part) = parts.get(&regions) {
            return Rc::clone(part);
        }
        let part = Rc::new(Part {
            id: parts.len(),
            regions: regions.clone(),
            open_ports: open_ports(&regions),
            options: OnceCell::new(),
            cuts: OnceCell::new(),
            base: OnceCell::new(),
            nimber_with_leaves: OnceCell::new(),
            signature: OnceCell::new(),
            is_lost: Default::default(),
        });
        parts.insert(regions, Rc::clone(&part));
        part
    }
}

/// The least number that is not among these nimbers. A nimber is at most the number of lives, so each has a bit.
fn mex(nimbers: impl Iterator<Item = u64>) -> u64 {
    let bits = nimbers.fold(0u64, |bits, nimber| bits | 1 << nimber);
    u64::from(bits.trailing_ones())
}
