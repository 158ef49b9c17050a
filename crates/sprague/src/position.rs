//! A position of any game in the catalogue.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use sprague_core::{ParseError, words};

use crate::catalogue;
use crate::games::{Entry, Instance};

/// A position of a named game, read from text such as `sprouts 12`.
///
/// It displays as text that reads back as the same position.
#[derive(Clone)]
pub struct Position(pub(crate) Arc<dyn Instance>);

impl Position {
    /// Checks that `game` names a game and holds nothing more.
    pub fn check_game(game: &str) -> Result<(), ParseError> {
        let (_, end) = read_game(game)?;
        match words(&game[end..]).next() {
            Some((_, span)) => Err(ParseError::new("only the game belongs here, not a position", span).shifted(end)),
            None => Ok(()),
        }
    }

    /// Reads a position of `game`, unless `text` names a game of its own. Errors point into `text`.
    pub fn parse_as(game: &str, text: &str) -> Result<Self, ParseError> {
        if read_game(text).is_ok() {
            return text.parse();
        }
        let (entry, _) = read_game(game).map_err(|error| ParseError::new(error.to_string(), 0..0))?;
        (entry.read)(text).map(Self)
    }

    /// The name of the game.
    pub fn game(&self) -> String {
        self.0.game()
    }

    /// The position in words, such as `Sprouts from 12 spots`.
    pub fn describe(&self) -> String {
        self.0.describe()
    }
}

impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (entry, end) = read_game(text)?;
        (entry.read)(&text[end..]).map(Self).map_err(|error| error.shifted(end))
    }
}

/// The game that the first word names, and where that word ends.
fn read_game(text: &str) -> Result<(&'static Entry, usize), ParseError> {
    let Some((name, span)) = words(text).next() else {
        return Err(ParseError::new("the game is missing", 0..text.len()).with_help("try `sprouts 12`"));
    };
    Ok((catalogue::find(name, span.clone())?, span.end))
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.game(), self.0)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
