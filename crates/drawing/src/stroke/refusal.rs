//! Why a stroke is not a move.

use sprague_sprouts::Spot;

use crate::geometry::Point;

/// The most points in a stroke.
pub(super) const MAX_POINTS: usize = 2000;

/// Why a stroke is not a move, and where.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{violation}")]
pub struct StrokeRefusal {
    /// The rule that the stroke breaks.
    pub violation: Violation,
    /// The place at which the stroke breaks the rule.
    pub at: Point,
}

/// A rule that a stroke can break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Violation {
    /// The stroke has no points, or too many.
    #[error("a stroke has 1 to {MAX_POINTS} points")]
    PointCount,
    /// A point of the stroke is off the board, or is not a number.
    #[error("a line must stay on the board")]
    OffBoard,
    /// The stroke is many times longer than the board is wide.
    #[error("the line is too long; take a shorter way")]
    TooLong,
    /// The stroke starts too far from any spot.
    #[error("a line must start at a spot")]
    StartsOffSpot,
    /// The stroke ends too far from any spot.
    #[error("a line must end at a spot")]
    EndsOffSpot,
    /// In Brussels Sprouts, the stroke starts too far from any free arm.
    #[error("a line must start at the tip of a free arm")]
    StartsOffArm,
    /// In Brussels Sprouts, the stroke ends too far from any free arm.
    #[error("a line must end at the tip of a free arm")]
    EndsOffArm,
    /// The stroke starts and ends at one spot, and goes around nothing in between.
    #[error("a loop must leave its spot and come back")]
    LoopTooSmall,
    /// An end is given by a number that no spot has.
    #[error("there is no spot {0}")]
    NoSuchSpot(Spot),
    /// An end is a spot without a life.
    #[error("spot {0} is dead: it has three lines already")]
    DeadSpot(Spot),
    /// Both ends are one spot, which has a single life.
    #[error("spot {0} has one life left, and a loop takes two")]
    NoLifeForLoop(Spot),
    /// In Brussels Sprouts, both ends are one arm, or an end is no free arm.
    #[error("a line joins two different free arms")]
    NotTwoFreeArms,
    /// The stroke leaves its first spot into one region, and reaches its second from another.
    #[error("the ends of the line are in different regions")]
    DifferentRegions,
    /// The stroke touches a spot between its ends, or passes over its disc.
    #[error("a line cannot pass through a spot")]
    ThroughSpot,
    /// The stroke crosses or touches a line.
    #[error("a line cannot cross or touch another")]
    TouchesLine,
    /// The stroke crosses or touches itself.
    #[error("a line cannot cross or touch itself")]
    TouchesItself,
}

impl Violation {
    /// The refusal of a stroke that breaks this rule at a place.
    pub(super) fn at(self, place: Point) -> StrokeRefusal {
        StrokeRefusal { violation: self, at: place }
    }
}
