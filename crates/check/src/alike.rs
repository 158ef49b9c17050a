//! The test that proves a rule. Each function is one definition from `docs/proofs.md`.

use std::ops::ControlFlow::Continue;
use std::{cell::OnceCell, cell::RefCell, collections::HashMap, rc::Rc};

use crate::land::{Land, PLUS, Symbol, open_ports};
use crate::moves::{cut, each_option};
use crate::{Version, canonical::canonical, work::Memo};

/// A position with ports. What is known about it is found when it is first needed.
#[derive(Default)]
struct Part {
    id: usize,
    /// All its regions, spelled as if they were one land.
    regions: Land,
    open: Vec<Symbol>,
    options: OnceCell<Vec<Rc<Part>>>,
    cuts: OnceCell<Vec<Rc<Part>>>,
    base: OnceCell<u64>,
}

/// The parts met so far. Each step of a recursion takes a life from a part, and a rule's parts have at most 12.
#[derive(Default)]
pub struct Parts {
    known: RefCell<HashMap<Land, Rc<Part>>>,
    alike: Memo<(usize, usize), bool>,
}

impl Parts {
    /// The gap of two regions, if they are alike.
    pub fn gap_if_alike(&self, g: &[Symbol], h: &[Symbol]) -> Option<u64> {
        let (g, h) = (self.part(g), self.part(h));
        self.alike(&g, &h, |_| true).then(|| self.base(&g) ^ self.base(&h))
    }

    /// Whether two parts are alike, with a gap that is `wanted`.
    fn alike(&self, g: &Part, h: &Part, wanted: impl Fn(u64) -> bool) -> bool {
        if g.open != h.open {
            return false;
        }
        let k = self.base(g) ^ self.base(h);
        let holds = |_: &_| {
            self.cuts(g).iter().zip(self.cuts(h)).all(|(g, h)| self.alike_at(g, h, k))
                && self.options(g).iter().all(|g| self.differ(g, h, k))
                && self.options(h).iter().all(|h| self.differ(g, h, k))
                && (0..k).all(|j| self.can_be_matched(g, h, j))
        };
        // A part is alike with itself, since each move can be copied.
        wanted(k) && (g.open.is_empty() || g.id == h.id || self.alike.get((g.id, h.id), holds))
    }

    fn alike_at(&self, g: &Part, h: &Part, k: u64) -> bool {
        self.alike(g, h, |gap| gap == k)
    }

    fn can_be_matched(&self, g: &Part, h: &Part, k: u64) -> bool {
        self.options(h).iter().any(|h| self.alike_at(g, h, k)) || self.options(g).iter().any(|g| self.alike_at(g, h, k))
    }

    fn differ(&self, g: &Part, h: &Part, k: u64) -> bool {
        self.can_be_matched(g, h, k) || self.alike(g, h, |gap| gap != k)
    }

    fn base(&self, part: &Part) -> u64 {
        *part.base.get_or_init(|| match self.cuts(part).first() {
            Some(cut) => self.base(cut),
            None => {
                let nimbers = self.options(part).iter().fold(0u64, |set, option| set | 1 << self.base(option));
                u64::from(nimbers.trailing_ones())
            }
        })
    }

    fn cuts<'a>(&self, part: &'a Part) -> &'a [Rc<Part>] {
        part.cuts.get_or_init(|| part.open.iter().map(|&port| self.part(&cut(&part.regions, port))).collect())
    }

    /// The options with the fewest symbols come first, since they are the quickest to match.
    fn options<'a>(&self, part: &'a Part) -> &'a [Rc<Part>] {
        part.options.get_or_init(|| {
            let mut options = Vec::new();
            let _ = each_option::<()>(&part.regions, Version::Two, |option| {
                options.push(self.part(option));
                Continue(())
            });
            options.sort_unstable_by_key(|option| (option.regions.len(), option.id));
            options.dedup_by_key(|option| option.id);
            options
        })
    }

    fn part(&self, position: &[Symbol]) -> Rc<Part> {
        let regions = canonical(&Vec::from_iter(position.iter().copied().filter(|&symbol| symbol != PLUS)));
        let mut known = self.known.borrow_mut();
        let id = known.len();
        let new = |regions: &Land| Part { id, regions: regions.clone(), open: open_ports(regions), ..Part::default() };
        known.entry(regions).or_insert_with_key(|regions| Rc::new(new(regions))).clone()
    }
}
