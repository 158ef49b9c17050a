//! The symmetries of a skeleton, in the forms that packing and matching need.
//!
//! Two links are *twins* if they can trade places while all others stay. Sorting each set of twins leaves only the
//! symmetries that keep twins in order, and most skeletons have just one of those.

use super::MAX_LINKS;
use super::links::{Id, Links, Order};

/// Orders are scored with these weights, which are far from any simple ratio.
const WEIGHTS: [u64; MAX_LINKS] = [999_983, 350_377, 104_729, 27_449, 7_919, 1_223, 101];

pub(super) struct Symmetries {
    /// The pairs of twins that sort each set of them, if each pair is put in order in turn.
    sorting_pairs: Box<[[u8; 2]]>,
    /// The orders that keep twins in order, except for the links' own.
    other_orders: Box<[Order]>,
    /// All orders of the links that leave the skeleton as it is, with their own first.
    pub all: Box<[Order]>,
    /// For each link, the index of the first that a symmetry takes it to. These are no ids, but are packed as ids are.
    pub orbits: Links,
    /// For each link, the first of its twins and itself.
    pub twins: [u8; MAX_LINKS],
}

impl Symmetries {
    /// `all` has each symmetry once, with the links' own order first.
    pub fn new(all: Vec<Order>, link_count: u8) -> Self {
        let moved_links = |order: &Order| order.0.iter().zip(all[0].0).filter(|&(&link, own)| link != own).count();
        let twins = first_images(all.iter().filter(|order| moved_links(order) <= 2));
        let mut orbits = Links::default();
        for (link, first) in first_images(all.iter()).into_iter().enumerate() {
            orbits = orbits.with(link, first);
        }
        let mut sorting_pairs = Vec::new();
        for first in 0..link_count {
            let is_twin = |&second: &u8| twins[usize::from(first)] == twins[usize::from(second)];
            sorting_pairs.extend((first + 1..link_count).filter(is_twin).map(|second| [first, second]));
        }
        let keeps_twins_in_order = |order: &Order| {
            sorting_pairs.iter().all(|&[first, second]| order.0[usize::from(first)] < order.0[usize::from(second)])
        };
        let other_orders = all[1..].iter().copied().filter(keeps_twins_in_order).collect();
        Self { sorting_pairs: sorting_pairs.into(), other_orders, all: all.into(), orbits, twins }
    }

    /// The bytes that it holds beside its own.
    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.sorting_pairs) + size_of_val(&*self.other_orders) + size_of_val(&*self.all)
    }

    /// The links in the order that their ranks choose, among those that the skeleton allows. Ties keep the order given.
    #[inline(always)]
    pub fn best_order(&self, mut links: Links, rank: impl Fn(Id) -> u32) -> Links {
        for &[first, second] in &self.sorting_pairs {
            let first = usize::from(first);
            let second = usize::from(second);
            let is_in_order = rank(links.get(first)) >= rank(links.get(second));
            links = std::hint::select_unpredictable(is_in_order, links, links.swapped(first, second));
        }
        if self.other_orders.is_empty() {
            return links;
        }
        let score =
            |links: Links| links.iter().zip(WEIGHTS).map(|(id, weight)| u64::from(rank(id)) * weight).sum::<u64>();
        let mut best = links;
        let mut highest = score(links);
        for order in &self.other_orders {
            let ordered = order.pick(links);
            let score = score(ordered);
            best = std::hint::select_unpredictable(score > highest, ordered, best);
            highest = highest.max(score);
        }
        best
    }
}

/// For each link, the first that one of the orders has in its place.
fn first_images<'a>(orders: impl Iterator<Item = &'a Order>) -> [u8; MAX_LINKS] {
    let mut first = Order::EMPTY.0;
    for order in orders {
        first = std::array::from_fn(|link| first[link].min(order.0[link]));
    }
    first
}
