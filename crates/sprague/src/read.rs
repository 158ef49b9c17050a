//! Reads games, positions and sums of them.

use std::ops::Range;
use std::str::FromStr;

use num_bigint::BigUint;
use sprague_core::{ParseError, is_blank, words};
use sprague_heaps::number;

use crate::catalogue;
use crate::games::sprouts;
use crate::model::{Position, Rules};
use crate::sum::{self, Sum};

/// Reads a whole number as positions write it: `27`, `10^100`, `2^64-1`.
pub fn parse_number(text: &str) -> Result<BigUint, ParseError> {
    number::read(text.trim(), 0..text.len())
}

impl Rules {
    /// Reads a position of this game, unless `text` starts with a game of its own.
    pub fn position(&self, text: &str) -> Result<Position, ParseError> {
        let names_a_game = name_at(text).is_some_and(|name| catalogue::find(&text[name.clone()], name).is_ok());
        read_sum(text, (!names_a_game).then_some(self))
    }
}

impl FromStr for Rules {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (rules, end) = number::check_powers(text).and_then(|()| read_game(text))?;
        match words(&text[end..]).next() {
            Some((_, span)) => Err(ParseError::new("only the game belongs here, not a position", span)
                .with_help("the last heap of a table is given apart, as in `--to 20`")
                .shifted(end)),
            None => Ok(rules),
        }
    }
}

impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read_sum(text, None)
    }
}

/// Where the first word stands, up to a colon.
fn name_at(text: &str) -> Option<Range<usize>> {
    words(text).next().map(|(word, span)| span.start..span.start + word.find(':').unwrap_or(word.len()))
}

/// The game at the start of `text`, and where it ends.
fn read_game(text: &str) -> Result<(Rules, usize), ParseError> {
    let name = name_at(text)
        .ok_or_else(|| ParseError::new("the game is missing", 0..text.len()).with_help("try `sprouts 12`"))?;
    let entry = catalogue::find(&text[name.clone()], name.clone())?;
    let parameter = match text[name.end..].strip_prefix(':') {
        Some(rest) => name.end + 1..name.end + 1 + parameter_length(rest),
        None => name.end..name.end,
    };
    if entry.parameter.is_none() && !parameter.is_empty() {
        return Err(ParseError::new(format!("`{}` takes no parameter", entry.name), parameter)
            .with_help(format!("try `{}`", entry.example)));
    }
    let ruleset = (entry.open)(&text[parameter.clone()]).map_err(|error| error.shifted(parameter.start))?;
    Ok((Rules { entry, ruleset }, parameter.end))
}

/// A parameter ends at a space, unless that stands next to a comma or inside brackets.
fn parameter_length(text: &str) -> usize {
    if let Some(end) = text.starts_with(['{', '[', '(']).then(|| text.find(['}', ']', ')'])).flatten() {
        return end + 1;
    }
    let mut end = 0;
    loop {
        end += text[end..].find(|c| is_blank(c) && c != ',').unwrap_or(text.len() - end);
        let rest = text[end..].trim_start_matches(' ');
        if rest.len() == text.len() - end || !(text[..end].ends_with(',') || rest.starts_with(',')) {
            return end;
        }
        end = text.len() - rest.len();
    }
}

/// Reads the parts between lone `+` signs. `first` is the game of the first part, if the text does not name it.
fn read_sum(text: &str, mut first: Option<&Rules>) -> Result<Position, ParseError> {
    number::check_powers(text)?;
    let pluses = words(text).filter(|&(word, _)| word == "+").map(|(_, span)| span.start);
    let ends: Vec<usize> = pluses.chain([text.len()]).take(sum::MAX_PARTS + 1).collect();
    if ends.len() > sum::MAX_PARTS {
        let plus = ends[sum::MAX_PARTS - 1];
        return Err(ParseError::new(format!("a sum may have up to {} parts", sum::MAX_PARTS), plus..plus + 1));
    }
    let (mut parts, mut start, mut ends) = (Vec::new(), 0, ends.as_slice());
    while let Some(&(mut end)) = ends.split_off_first() {
        let (rules, named) = match first.take() {
            Some(rules) => (rules.clone(), 0),
            None => read_game(&text[start..end]).map_err(|error| error.shifted(start))?,
        };
        let from = start + named;
        while let Some(&next) = ends.first()
            && rules.entry.name == sprouts::ENTRY.name
            && [&text[from..end], &text[end + 1..next]].into_iter().all(is_sprouts_notation)
        {
            (end, ends) = (next, &ends[1..]);
        }
        let part = rules.ruleset.read(&text[from..end]).map_err(|error| error.shifted(from))?;
        if let Err(reason) = part.0.summand()
            && (start > 0 || !ends.is_empty())
        {
            let name = name_at(&text[start..end]).unwrap_or_default();
            return Err(ParseError::new("this game cannot be part of a sum", name).with_help(reason).shifted(start));
        }
        parts.push(part);
        start = end + 1;
    }
    Ok(if parts.len() == 1 { parts.remove(0) } else { Position::new(Sum(parts)) })
}

/// Between two such texts a `+` separates lands. Beside a bare number it could also add spots, so there it does not.
fn is_sprouts_notation(text: &str) -> bool {
    let is_bare_number = text.trim_matches(is_blank).bytes().all(|byte| byte.is_ascii_digit());
    !is_bare_number && name_at(text).is_some_and(|name| catalogue::suggestion(&text[name]).is_none())
}
