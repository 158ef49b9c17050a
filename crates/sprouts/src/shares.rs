//! The ways to share things out between two sides, made lazily.

/// What the first side gets in each way to share out groups of alike items: some first items of each group.
pub(crate) fn shares<T: Copy>(groups: Vec<Vec<T>>) -> impl Iterator<Item = Vec<T>> {
    let mut counts = Some(vec![0; groups.len()]);
    std::iter::from_fn(move || {
        let mut now = counts.take()?;
        let share = groups.iter().zip(&now).flat_map(|(group, &count)| &group[..count]).copied().collect();
        // Counts on like an odometer.
        counts = (0..groups.len()).find(|&at| now[at] < groups[at].len()).map(|at| {
            now[..at].fill(0);
            now[at] += 1;
            now
        });
        Some(share)
    })
}
