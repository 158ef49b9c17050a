//! The arguments that say what a command is about: a game, a position and a convention.

use sprague::{Convention, ParseError, Position};

use crate::failure::Failure;

#[derive(clap::Args)]
pub struct Subject {
    /// The game and the position; `sprague games` lists them. A lone + adds games together
    #[arg(value_name = "GAME POSITION", allow_negative_numbers = true)]
    words: Vec<String>,

    /// Whoever moves last loses
    #[arg(long, alias = "misère")]
    misere: bool,
}

impl Subject {
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// The words as a [`Position`], or as [`sprague::Rules`].
    pub fn read<T: std::str::FromStr<Err = ParseError>>(&self) -> Result<T, Failure> {
        let text = self.words.join(" ");
        text.parse().map_err(|error| Failure::Parse(text.clone(), error))
    }

    pub fn convention(&self) -> Convention {
        if self.misere { Convention::Misere } else { Convention::Normal }
    }

    /// The first line of an answer, which says how the input was read.
    pub fn heading(&self, position: &Position) -> String {
        format!("{}, {} play", position.describe(), self.convention().in_words())
    }
}
