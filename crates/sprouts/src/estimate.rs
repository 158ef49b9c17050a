//! Guesses how hard a land is to solve, from what it holds. This orders the search and decides nothing.
//!
//! The logarithm of each cost is a weighted sum of features. `docs/solver.md` says how the weights were fitted.

use sprague_core::Estimate;

use crate::land::{Census, Land};

const FEATURES: usize = 15;

/// The weight of each feature in log2 of the cost of proving a win, and a loss.
const WEIGHTS: [(f32, f32); FEATURES] = [
    (2.50, 1.96),   // log2 of the lives
    (0.82, 1.42),   // log2 of the moves
    (-0.04, 0.03),  // isolated spots
    (-0.18, -0.11), // vertices with two lives
    (0.36, 0.20),   // vertices written `2`
    (0.05, 0.16),   // letters
    (-0.24, -0.36), // regions
    (0.16, 0.21),   // boundaries other than spots
    (0.02, -0.02),  // spots outside the region that has most
    (-0.24, -0.02), // regions with spots
    (-0.33, -0.40), // log2 of the sum of the boundaries' squared lengths
    (0.15, 0.45),   // regions of at most two corners and no spot
    (0.11, -0.05),  // log2 of the sum of the regions' squared corner counts
    (-0.34, -0.36), // regions with an odd number of spots
    (-0.18, -0.10), // log2 of the most spots in one region
];
const BASE: (f32, f32) = (1.42, 4.50);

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
}

pub(crate) fn estimate(land: &Land) -> Estimate {
    let features = land.census().fold(Totals::default(), Totals::with).features();
    let add =
        |(win, loss), (feature, weights): (f32, (f32, f32))| (win + feature * weights.0, loss + feature * weights.1);
    let (win, loss) = features.into_iter().zip(WEIGHTS).fold(BASE, add);
    Estimate::new(exp2(win), exp2(loss))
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
        self.moves += moves(region);
        self.regions += 1;
        self.most_spots = self.most_spots.max(region.spots);
        self.with_spots += u32::from(region.spots > 0);
        self.with_odd_spots += region.spots % 2;
        self.small += u32::from(region.spots == 0 && region.corners <= 2);
        self.region_squares += region.corners * region.corners;
        self
    }

    #[inline]
    fn features(&self) -> [f32; FEATURES] {
        let all = self.all;
        [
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
