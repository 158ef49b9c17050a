//! Guesses how hard a land is to solve, from what it holds. This orders the search and decides nothing.
//!
//! The logarithm of each cost is a weighted sum of features. `docs/solver.md` says how the weights were fitted.

use sprague_core::Estimate;

use crate::land::{Census, Land};

type Features = [f32; 24];

/// The weight of each feature in log2 of the cost of proving a win, and a loss.
pub(crate) type Table = [Features; 2];

#[derive(Default)]
struct Totals {
    all: Census,
    moves: f32,
    regions: u32,
    most_spots: u32,
    with_spots: u32,
    with_odd_spots: u32,
    small: u32,
    region_squares: u32,
    leaves: u32,
    /// The region that has most moves, and how many.
    main: Census,
    main_moves: f32,
}

pub(crate) fn estimate(land: &Land, weights: &Table) -> Estimate {
    let features = land.census().fold(Totals::default(), Totals::with).features();
    // Four sums side by side become vector code, and add up in the same order on every platform.
    let cost = |weights: &Features| {
        let terms = features.as_chunks::<4>().0.iter().zip(weights.as_chunks::<4>().0);
        let sums = terms.fold([0.0; 4], |sums, (f, w)| std::array::from_fn(|at| sums[at] + f[at] * w[at]));
        exp2((sums[0] + sums[1]) + (sums[2] + sums[3]))
    };
    Estimate::new(cost(&weights[0]), cost(&weights[1]))
}

impl Totals {
    #[inline]
    fn with(mut self, region: Census) -> Self {
        self.all.spots += region.spots;
        self.all.ones += region.ones;
        self.all.twos += region.twos;
        self.all.letters += region.letters;
        self.all.boundaries += region.boundaries;
        self.all.squares += region.squares;
        let moves = moves(region);
        self.moves += moves;
        if moves > self.main_moves {
            (self.main, self.main_moves) = (region, moves);
        }
        self.leaves += u32::from(region.lives() <= 2 && region.corners == 2 && region.twos == 1 && region.spots == 0);
        self.regions += 1;
        self.most_spots = self.most_spots.max(region.spots);
        self.with_spots += u32::from(region.spots > 0);
        self.with_odd_spots += region.spots % 2;
        self.small += u32::from(region.spots == 0 && region.corners <= 2);
        self.region_squares += region.corners * region.corners;
        self
    }

    #[inline]
    fn features(&self) -> Features {
        let all = self.all;
        [
            1.0,
            log2(all.lives() as f32),
            log2(self.moves + 1.0),
            all.spots as f32,
            all.ones as f32,
            all.twos as f32,
            all.letters as f32,
            self.regions as f32,
            all.boundaries as f32,
            (all.spots - self.most_spots) as f32,
            self.with_spots as f32,
            log2((all.squares + 1) as f32),
            self.small as f32,
            log2((self.region_squares + 1) as f32),
            self.with_odd_spots as f32,
            log2((self.most_spots + 1) as f32),
            self.leaves as f32,
            self.main.boundaries as f32,
            self.main.corners as f32,
            log2(self.moves - self.main_moves + 1.0),
            log2((all.lives() - 3 * all.spots + 1) as f32),
            self.main.ones as f32,
            (all.lives() % 2) as f32,
            (self.most_spots.is_multiple_of(3) && self.most_spots > 0).into(),
        ]
    }
}

/// Roughly how many moves a region has.
#[inline]
fn moves(region: Census) -> f32 {
    let has_spots = u32::from(region.spots > 0);
    let lines_within = (region.squares - region.corners) / 2 + has_spots;
    let shares = ((region.spots + 1) << region.boundaries.min(20)) as f32 / 2.0;
    let lines_between = (region.corners * region.corners - region.squares) / 2 + region.corners * has_spots;
    lines_within as f32 * shares + lines_between as f32
}

// These two are within a percent, faster than the library's, and the same on every platform, as the work counts
// of a search must be.

#[inline]
fn log2(x: f32) -> f32 {
    let fraction = (x.to_bits() & 0x7f_ffff) as f32 / (1 << 23) as f32;
    (x.to_bits() >> 23) as f32 - 127.0 + fraction + 0.346 * fraction * (1.0 - fraction)
}

#[inline]
fn exp2(x: f32) -> f32 {
    let biased = x.clamp(-64.0, 64.0) + 127.0;
    let fraction = biased - (biased as u32) as f32;
    f32::from_bits((biased as u32) << 23) * (1.0 + fraction - 0.343 * fraction * (1.0 - fraction))
}
