//! Every reason for which a proof is not accepted.

/// Why a proof was not accepted.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The proof is wrong, malformed, cut or corrupt.
    #[error("line {line}: {reason}")]
    Invalid {
        /// The line of the text, from 1.
        line: u64,
        /// What is wrong with it.
        reason: String,
    },
    /// The proof is past a limit, or in a newer format. It may still be right.
    #[error("{0}")]
    Refused(String),
    /// The input could not be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The claims that do not fit in memory could not be kept on the disk.
    #[error("its claims need a temporary file in {}: {}", std::env::temp_dir().display(), .0)]
    TemporaryFile(std::io::Error),
}

/// What is wrong with a line.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    // The file and its head.
    #[error("the compressed file is cut off or damaged: {0}")]
    DamagedFrame(std::io::Error),
    #[error("the proof is cut off before `end`")]
    MissingEnd,
    #[error("a line ends in a lone CR; save the proof with LF or CRLF")]
    LoneReturn,
    #[error("nothing may follow `end`")]
    TextAfterEnd,
    #[error("expected `{0}` and one more word")]
    ExpectedField(&'static str),
    #[error("expected `{}`", .0.join("` or `"))]
    ExpectedOneOf(&'static [&'static str]),
    #[error("expected the version of the format")]
    ExpectedVersion,
    #[error("`position` and `winner` come in pairs, before all claims; before version 4 there is only one pair")]
    MisplacedStatement,
    #[error("the claims do not show that this player wins")]
    WinnerNotShown,

    // Positions.
    #[error("a boundary is empty")]
    EmptyBoundary,
    #[error("the position is malformed at a {0:?}")]
    MalformedCorner(char),
    #[error("an upper-case letter must appear once in each of two regions of its land")]
    UnpairedUpperCase,
    #[error("a lower-case letter must appear exactly twice on its boundary")]
    UnpairedLowerCase,
    #[error("expected one land, but this reduces to {0}")]
    NotOneLand(usize),

    // Rules.
    #[error("expected `rule`, two parts and a heap")]
    ExpectedRule,
    #[error("before version 4, rules must come before the claims")]
    RuleAfterClaims,
    #[error("in version 2 a rule has one region on each side, and a heap of 0 or 1")]
    RuleNeedsVersion3,
    #[error("`A` and `B` are ports, and may appear only once in a part")]
    RepeatedPort,
    #[error("both sides must have the port `A`, or both `A` and `B`")]
    PortsDiffer,
    #[error("a port is in a region with fewer than two lives")]
    PortInDeadRegion,
    #[error("the second side has more lives than the first")]
    RuleAddsLives,
    #[error("the sides are not alike")]
    NotAlike,
    #[error("the sides have the gap {0}, not this heap")]
    HeapIsNotGap(u64),

    // The claims of normal play.
    #[error("expected a land and its nimber")]
    ExpectedNormalClaim,
    #[error("line {line} gives the same land the nimber {nimber}")]
    Contradicts { line: u64, nimber: u64 },
    #[error("the option {option} is not shown to avoid the nimber {nimber}")]
    OptionMayHaveNimber { option: String, nimber: u64 },
    #[error("no option shows the value {0}")]
    ValueNotReached(u64),

    // The claims of misère play.
    #[error("expected `small LAND`, `tree TERM …` or `lost SUM`")]
    ExpectedEarlierMisereClaim,
    #[error("expected `rule PART REPLACEMENT HEAP`, `small-lives N`, `tree TERM …` or `lost SUM`")]
    ExpectedMisereClaim,
    #[error("`small-lives` may come only once, before the claims")]
    MisplacedSmallLives,
    #[error("no earlier line names a tree {0:?}")]
    UnknownTree(String),
    #[error("an option has the land {0}, which has no `small` line")]
    LandNotSmall(String),
    #[error("the option {0} is not shown to be won")]
    OptionNotWon(String),
    #[error("the sum has no move, so the mover wins it")]
    EmptySumIsWon,
}

impl Fault {
    /// The error for a proof that has this fault in `line`.
    pub fn at(self, line: u64) -> Error {
        Error::Invalid { line, reason: self.to_string() }
    }
}

/// A limit that a proof has passed. Each number is a constant beside the code that enforces it.
#[derive(Debug, thiserror::Error)]
pub enum Limit {
    #[error("the format is newer than version 4, which this checker reads")]
    Version,
    #[error("the zstd window is over 128 MiB")]
    Window,
    #[error("the text is over 1 TiB, or over 100 times its compressed size")]
    TextBytes,
    #[error("there are more than 100,000 positions")]
    Positions,
    #[error("the line is longer than 65,536 bytes")]
    LineBytes,
    #[error("a position has more than 765 lives")]
    Lives,
    #[error("a nimber is above 765")]
    Nimber,
    #[error("a rule has a side with more than 20 lives")]
    RuleLives,
    #[error("there are more than 100,000 rules")]
    Rules,
    #[error("`small-lives` is above 16")]
    SmallLives,
    #[error("checking needs more than 100 million trees and sums of trees")]
    Trees,
}

impl Limit {
    /// The error for a proof that passes this limit in `line`.
    pub fn at(self, line: u64) -> Error {
        Error::Refused(format!("line {line}: {self}"))
    }

    /// The error for a proof that passes this limit through no one line.
    pub fn overall(self) -> Error {
        Error::Refused(self.to_string())
    }
}
