//! The lines that open a proof, and say what it proves.

use crate::error::{Error, Fault, Limit};
use crate::land::Position;
use crate::lines::Lines;
use crate::notation;
use crate::version::Version;

/// The most positions that a proof is about.
const MAX_POSITIONS: usize = 100_000;

/// What a proof states.
pub struct Head {
    pub version: Version,
    /// Whether the player who makes the last move loses.
    pub misere: bool,
    pub statements: Vec<Statement>,
}

/// A `position` line and its `winner` line.
pub struct Statement {
    /// The position, as the file spells it.
    pub position_text: String,
    /// The position, reduced.
    pub position: Position,
    /// Whether the player to move is said to win.
    pub first_wins: bool,
    /// The number of the line that names the winner.
    winner_line: u64,
}

impl Head {
    /// Reads the head from the start of a proof.
    pub fn read(lines: &mut Lines) -> Result<Self, Error> {
        let version = read_version(lines)?;
        read_choice(lines, "game", &["sprouts"])?;
        let misere = read_choice(lines, "convention", &["normal", "misere"])? == "misere";
        let mut statements = vec![Statement::read(lines, version)?];
        while version >= Version::Four && lines.is_next("position")? {
            if statements.len() == MAX_POSITIONS {
                return Err(Limit::Positions.at(lines.line_number()));
            }
            statements.push(Statement::read(lines, version)?);
        }
        Ok(Self { version, misere, statements })
    }

    /// Fails with the first statement that is not shown.
    pub fn check_winners(&self, is_shown: impl Fn(&Statement) -> bool) -> Result<(), Error> {
        match self.statements.iter().find(|statement| !is_shown(statement)) {
            Some(statement) => Err(Fault::WinnerNotShown.at(statement.winner_line)),
            None => Ok(()),
        }
    }
}

impl Statement {
    fn read(lines: &mut Lines, version: Version) -> Result<Self, Error> {
        let position_text = lines.read_field("position")?;
        let position = notation::read_position(&position_text, version, lines.line_number())?;
        let first_wins = read_choice(lines, "winner", &["first", "second"])? == "first";
        Ok(Self { position_text, position, first_wins, winner_line: lines.line_number() })
    }
}

fn read_version(lines: &mut Lines) -> Result<Version, Error> {
    let word = lines.read_field("sprague-proof")?;
    match notation::read_number(&word) {
        Some(1) => Ok(Version::One),
        Some(2) => Ok(Version::Two),
        Some(3) => Ok(Version::Three),
        Some(4) => Ok(Version::Four),
        Some(5..) => Err(Limit::Version.at(lines.line_number())),
        Some(0) | None => Err(Fault::ExpectedVersion.at(lines.line_number())),
    }
}

/// Reads a line that has `key` and one of `choices`, and returns the choice.
fn read_choice(lines: &mut Lines, key: &'static str, choices: &'static [&'static str]) -> Result<String, Error> {
    let word = lines.read_field(key)?;
    if !choices.contains(&word.as_str()) {
        return Err(Fault::ExpectedOneOf(choices).at(lines.line_number()));
    }
    Ok(word)
}
