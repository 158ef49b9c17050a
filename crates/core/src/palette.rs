//! The colours of every picture, as CSS and Graphviz write them.
//!
//! The page shares [`INK`], [`SOFT`] and the colours of the players. Its `css/palette.css` gives each a dark twin, and
//! a test keeps the two files equal.

/// The background of a picture, and text on a dark shape.
pub const WHITE: &str = "#ffffff";
/// Titles, labels and live spots.
pub const INK: &str = "#1d2430";
/// Outlines, and text that matters less, such as the numbers on an axis.
pub const SOFT: &str = "#59616e";
/// Lines that matter least: moves that do not win, and the rims of dead spots.
pub const FAINT: &str = "#a3abb7";
/// Moves that do not win in DOT, which is darker than [`FAINT`] because Graphviz draws thinner lines.
pub const FAINT_IN_DOT: &str = "#8a93a0";
/// The grid lines of a plot.
pub const GRID: &str = "#e3e7ec";
/// What the eye should find first: a winning move, or the start of a period.
pub const HIGHLIGHT: &str = "#c2410c";

/// The fill of a position that its mover loses.
pub const LOSING: &str = "#1f3a5f";
/// The fill of a position that neither player wins.
pub const DRAWN: &str = "#eef1f5";

/// The lines of the player who moves first.
pub const FIRST_PLAYER: &str = "#1f5fa8";
/// The lines of the player who moves second.
pub const SECOND_PLAYER: &str = "#ad3e0c";
/// The lines of the player who moves third.
pub const THIRD_PLAYER: &str = "#1c7048";
/// The lines of the player who moves fourth.
pub const FOURTH_PLAYER: &str = "#7b3fbf";

/// The dots of a plot that has one for each heap.
pub const DATA: &str = "#1d5c9c";
/// The cells of a plot, from the emptiest to the fullest. The first is warm, so that rare values stand out.
pub const DENSITY: [&str; 5] = ["#f0a35e", "#7fb8d8", "#3f8fc4", DATA, "#0b2a55"];
