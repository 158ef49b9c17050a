//! The arguments that say what a command is about: a game, a position and a convention.

use std::io::Write;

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
        if let Some(word) =
            self.words.iter().find_map(|word| word.split([' ', ':', '-']).find(|part| has_thousands(part)))
        {
            let _ = writeln!(anstream::stderr(), "note: commas separate numbers, so {word} is several of them");
        }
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

/// Whether the word could also be one number, such as `1,234,567`.
fn has_thousands(word: &str) -> bool {
    let is_group =
        |(at, group): (usize, &str)| (group.len() == 3 || at == 0 && group.len() < 3) && group.parse::<u16>().is_ok();
    word.contains(',') && word.split(',').enumerate().all(is_group)
}
