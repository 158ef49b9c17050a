//! The features of a land, from which the cost of solving it is guessed.

/// How many features there are. It is a multiple of 4, so that they fill whole vectors.
pub const FEATURE_COUNT: usize = 28;

/// Declares the features once, for their struct and for its order as an array.
macro_rules! features {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// One item for each feature of a land, such as its value or its weight.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Features<T> {
            $($(#[$doc])* pub $name: T,)*
        }

        /// The names of the features, in the order of [`Features::to_array`].
        pub const FEATURE_NAMES: [&str; FEATURE_COUNT] = [$(stringify!($name),)*];

        impl<T: Copy> Features<T> {
            /// The items, in the order of the fields.
            #[inline]
            pub const fn to_array(self) -> [T; FEATURE_COUNT] {
                [$(self.$name,)*]
            }

            /// The features with these items, in the order of the fields.
            pub const fn from_array([$($name,)*]: [T; FEATURE_COUNT]) -> Self {
                Self { $($name,)* }
            }
        }
    };
}

features! {
    /// Always 1.
    constant,
    /// log2 of the lives.
    log_lives,
    /// log2 of one more than the moves, roughly counted.
    log_moves,
    /// The isolated spots.
    spots,
    /// The corners written `1`.
    ones,
    /// The corners written `2`.
    twos,
    /// The corners written as letters.
    letters,
    /// The regions.
    regions,
    /// The boundaries.
    boundaries,
    /// The isolated spots outside the region that has most of them.
    scattered_spots,
    /// The regions that hold an isolated spot.
    regions_with_spots,
    /// log2 of one more than the sum of the squared lengths of the boundaries.
    log_boundary_squares,
    /// The regions with no isolated spot and at most two corners.
    small_regions,
    /// log2 of one more than the sum of the squared counts of corners of the regions.
    log_region_squares,
    /// The regions that hold an odd number of isolated spots.
    regions_with_odd_spots,
    /// log2 of one more than the most isolated spots of a region.
    log_most_spots,
    /// The regions that hold just a `2` and one other corner, with two lives at most.
    leaves,
    /// The boundaries of the main region, which is the one with most moves.
    main_boundaries,
    /// The corners of the main region.
    main_corners,
    /// log2 of one more than the moves outside the main region.
    log_other_moves,
    /// log2 of one more than the lives that are not those of isolated spots.
    log_joined_lives,
    /// The corners written `1` in the main region.
    main_ones,
    /// 1 if the number of lives is odd.
    odd_lives,
    /// 1 if the most isolated spots of a region are a positive multiple of 3.
    most_spots_in_threes,
    /// 1 if the most isolated spots of a region leave 1 when divided by 3.
    most_spots_past_threes,
    /// 1 if the most isolated spots of a region leave 3, 4 or 5 when divided by 6.
    most_spots_late_in_sixes,
    /// The regions whose isolated spots are a positive multiple of 3.
    regions_with_spots_in_threes,
    /// The regions that hold just isolated spots and one corner, which are mostly parts on one link.
    hanging_spots,
}
