//! Cuts position text into symbols.

use std::ops::Range;

use sprague_core::{ParseError, is_blank};

use super::{Alphabet, LOWER, Name, UPPER};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Symbol {
    /// This many isolated spots.
    Spots(usize),
    One,
    Two,
    Letter(Name),
    /// One of `. | + } ] !`.
    Mark(char),
}

pub(super) type Located = (Symbol, Range<usize>);

pub(super) struct Lexer<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    pub fn next(&mut self) -> Result<Option<Located>, ParseError> {
        self.skip_blanks()?;
        let start = self.at;
        let Some(c) = self.rest().chars().next() else { return Ok(None) };
        self.at += c.len_utf8();
        let symbol = match c {
            '0' if self.eat('*') => Symbol::Spots(self.number("`0*` needs a number of spots", start)?),
            '0' => Symbol::Spots(1),
            '1' => Symbol::One,
            '2' => Symbol::Two,
            'A'..='Y' => Symbol::Letter(Name { alphabet: UPPER, index: c as usize - 'A' as usize }),
            'a'..='l' => Symbol::Letter(Name { alphabet: LOWER, index: c as usize - 'a' as usize }),
            'Z' => self.long_name(UPPER, start)?,
            'm' => self.long_name(LOWER, start)?,
            '.' | '|' | '+' | '}' | ']' | '!' => Symbol::Mark(c),
            _ => return Err(stray(c, start..self.at)),
        };
        Ok(Some((symbol, start..self.at)))
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Blanks between two digits are refused: `1 2` could be two games, twelve spots or one boundary.
    fn skip_blanks(&mut self) -> Result<(), ParseError> {
        let start = self.at;
        self.at = self.text.len() - self.rest().trim_start_matches(is_blank).len();
        let is_digit = |c: char| c.is_ascii_digit();
        if self.at > start && self.text[..start].ends_with(is_digit) && self.rest().starts_with(is_digit) {
            return Err(ParseError::new("two numbers stand side by side", start..self.at)
                .with_help("separate boundaries with `.`, or add games as in `sprouts 3 + sprouts 4`"));
        }
        Ok(())
    }

    fn eat(&mut self, wanted: char) -> bool {
        let rest = self.rest().trim_start_matches(is_blank).strip_prefix(wanted);
        rest.inspect(|rest| self.at = self.text.len() - rest.len()).is_some()
    }

    /// A number too large to hold comes back as `usize::MAX`.
    fn number(&mut self, if_missing: &str, start: usize) -> Result<usize, ParseError> {
        let rest = self.rest().trim_start_matches(is_blank);
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        if digits == 0 {
            return Err(ParseError::new(if_missing, start..self.at));
        }
        self.at = self.text.len() - rest.len() + digits;
        Ok(rest[..digits].parse().unwrap_or(usize::MAX))
    }

    fn long_name(&mut self, alphabet: Alphabet, start: usize) -> Result<Symbol, ParseError> {
        let message =
            format!("`{0}` must be followed by a number from 1 in brackets, as in `{0}(26)`", alphabet.escape);
        if self.eat('(') {
            let number = self.number(&message, start)?;
            if self.eat(')') && (1..usize::MAX).contains(&number) {
                return Ok(Symbol::Letter(Name { alphabet, index: number - 1 }));
            }
        }
        Err(ParseError::new(message, start..self.at))
    }
}

fn stray(c: char, span: Range<usize>) -> ParseError {
    let help = match c {
        '3'..='9' => "vertices are `0`, `1`, `2` and letters; a number of spots stands alone, or as in `0*7`",
        '-' => "a number of spots cannot be negative",
        'o' => "an isolated spot is the digit `0`",
        'x' | '×' | '^' | '*' => "only isolated spots repeat, as in `0*5`",
        'n'..='z' => "lower-case names run from `a` to `l`, and then on as `m(13)`, `m(14)`, …",
        '/' | '\\' | '¦' => "regions are separated by `|`",
        _ => "a position is a number of spots, or notation such as `0*4.AB|0*2.AB`",
    };
    ParseError::new(format!("`{}` has no meaning in a Sprouts position", c.escape_debug()), span).with_help(help)
}
