//! The versions of the format.

/// The version that the first line of a proof gives.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    /// A boundary `22` stays as it is, and there are no rules.
    One,
    /// A boundary `22` becomes `1`, and normal play may have rules about single regions.
    Two,
    /// Both conventions may have rules about several regions, and `small-lives` takes the place of `small`.
    Three,
    /// A proof may be about several positions, and its rules may come after its claims.
    Four,
}

impl Version {
    pub const LATEST: Self = Self::Four;
}
