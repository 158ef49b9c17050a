//! The subsets of a list, made lazily.

/// Counts through the subsets of distinct items in binary, from the empty one. Each keeps the items' order.
pub(crate) fn subsets<T: Clone + PartialEq>(items: Vec<T>) -> impl Iterator<Item = Vec<T>> {
    std::iter::successors(Some(Vec::new()), move |chosen: &Vec<T>| {
        let at = (0..items.len()).find(|&at| chosen.get(at) != Some(&items[at]))?;
        Some([&items[at..=at], &chosen[at..]].concat())
    })
}
