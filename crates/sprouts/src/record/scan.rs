//! Finds the header and the moves in the text of a record, between remarks of any kind.

use std::ops::Range;
use std::str::FromStr;

use sprague_core::{Convention, ParseError};

use super::{Record, Side, Written};
use crate::diagram::Spot;
use crate::position::MAX_SPOTS;

/// No game has a spot with a higher number.
const LAST_SPOT: Spot = 4 * MAX_SPOTS as Spot;
const DASHES: [char; 3] = ['-', '–', '−'];
const SHAPE: &str = "a move looks like `1(9)2`, `1(10)1[3,4]` or `6(16@2)14`";

#[derive(Clone)]
struct Scanner<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Takes one of these characters if it comes next, with no space before it.
    fn touch(&mut self, wanted: &[char]) -> bool {
        self.rest().strip_prefix(wanted).inspect(|rest| self.at = self.text.len() - rest.len()).is_some()
    }

    /// Takes one of these characters if it comes next after any spaces.
    fn eat(&mut self, wanted: &[char]) -> bool {
        let mut ahead = self.past_spaces();
        ahead.touch(wanted).then(|| *self = ahead).is_some()
    }

    fn past_spaces(&self) -> Self {
        Self { text: self.text, at: self.text.len() - self.rest().trim_start().len() }
    }

    /// A number too large for a spot comes back as the largest that can be held.
    fn number(&mut self) -> Option<Spot> {
        let ahead = self.past_spaces();
        let digits = ahead.rest().bytes().take_while(u8::is_ascii_digit).count();
        (digits > 0).then(|| {
            self.at = ahead.at + digits;
            ahead.rest()[..digits].parse().unwrap_or(Spot::MAX)
        })
    }

    /// Whether a move starts here: a number and a bracket, with a number in it unless they touch.
    fn is_at_move(&self) -> bool {
        let mut ahead = self.clone();
        ahead.touch(&['!']);
        if !ahead.rest().starts_with(|c: char| c.is_ascii_digit()) || ahead.number().is_none() {
            return false;
        }
        ahead.touch(&['!']);
        ahead.touch(&['('])
            || (ahead.eat(&['(']) && ahead.number().is_some_and(|new| new <= LAST_SPOT) && ahead.eat(&[')', '@']))
    }

    fn unreadable(&self, start: usize, what: &str) -> ParseError {
        ParseError::new(format!("this move lacks {what}"), start..self.at).with_help(SHAPE)
    }

    fn written(&mut self) -> Result<Written, ParseError> {
        let (start, mut written) = (self.at, Written::default());
        written.marked[0] = self.touch(&['!']);
        written.ends[0] = self.number().ok_or_else(|| self.unreadable(start, "its first spot"))?;
        written.marked[0] |= self.touch(&['!']);
        written.new =
            self.eat(&['(']).then(|| self.number()).flatten().ok_or_else(|| self.unreadable(start, "its new spot"))?;
        if self.eat(&['@']) {
            written.near = Some(self.number().ok_or_else(|| self.unreadable(start, "a spot after `@`"))?);
        }
        if !self.eat(&[')']) {
            return Err(self.unreadable(start, "a `)`"));
        }
        written.marked[1] = self.eat(&['!']);
        let starts_another = self.past_spaces().is_at_move();
        written.ends[1] = (!starts_another)
            .then(|| self.number())
            .flatten()
            .ok_or_else(|| self.unreadable(start, "its second spot"))?;

        let mut ahead = self.clone();
        let marked_list = ahead.eat(&['!']);
        if ahead.eat(&['['])
            && ahead.past_spaces().rest().starts_with(|c: char| c.is_ascii_digit() || "<>]".contains(c))
        {
            (*self, written.marked_list) = (ahead, marked_list);
            self.list(start, &mut written)?;
        } else {
            written.marked[1] |= self.touch(&['!']);
        }
        written.span = start..self.at;
        Ok(written)
    }

    fn list(&mut self, start: usize, written: &mut Written) -> Result<(), ParseError> {
        written.side = [('<', Side::Left), ('>', Side::Right)]
            .into_iter()
            .find(|&(sign, _)| self.eat(&[sign]))
            .map(|(_, side)| side);
        while !self.eat(&[']']) {
            let from = self.past_spaces().at;
            let first = self.number().ok_or_else(|| self.unreadable(start, "the end of its list"))?;
            let last = if self.eat(&DASHES) {
                self.number().ok_or_else(|| self.unreadable(start, "the end of a range"))?
            } else {
                first
            };
            if last < first {
                return Err(ParseError::new("the range runs backwards", from..self.at));
            }
            written.list.extend(
                (first..=last.min(first.max(LAST_SPOT)))
                    .filter(|spot| !written.list.contains(spot))
                    .collect::<Vec<_>>(),
            );
            self.eat(&[',', ';']);
        }
        Ok(())
    }

    /// Passes one piece of a remark: a comment line, a remark in brackets, a word or a sign.
    fn skip_remark(&mut self) -> Result<(), ParseError> {
        let (start, rest) = (self.at, self.rest());
        let Some(first) = rest.chars().next() else { return Ok(()) };
        let inside = rest[first.len_utf8()..].trim_start();
        let digits = inside.bytes().take_while(u8::is_ascii_digit).count();
        let is_broken = match first {
            '[' => digits > 0 && inside[digits..].starts_with([',', ']']),
            '(' => {
                digits > 0
                    && inside[digits..]
                        .strip_prefix(')')
                        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
            }
            ')' => {
                self.text[..start].ends_with(|c: char| c.is_ascii_digit())
                    && rest[1..].starts_with(|c: char| c.is_ascii_digit())
            }
            _ => false,
        };
        if is_broken {
            return Err(ParseError::new("this looks like part of a move, but belongs to none", start..start + 1)
                .with_help(SHAPE));
        }
        self.at += match first {
            '#' => rest.find(['\n', '\r']).unwrap_or(rest.len()),
            '(' | '{' => bracketed(rest).unwrap_or(1),
            '0'..='9' => rest.bytes().take_while(u8::is_ascii_digit).count(),
            _ => first.len_utf8(),
        };
        Ok(())
    }

    /// The number here, if it could be a header, with its sign.
    fn header(&self) -> Option<(Spot, Option<Convention>, Range<usize>)> {
        let mut ahead = self.clone();
        let spots = self.rest().starts_with(|c: char| c.is_ascii_digit()).then(|| ahead.number())??;
        let span = self.at..ahead.at;
        let sign = [(&['+'][..], Convention::Normal), (&DASHES, Convention::Misere)]
            .into_iter()
            .find(|(signs, _)| ahead.eat(signs));
        let is_date = sign.is_some() && ahead.rest().starts_with(|c: char| c.is_ascii_digit()) && !ahead.is_at_move();
        (!is_date).then_some((spots, sign.map(|(_, convention)| convention), span))
    }
}

/// The length of the balanced brackets at the start of `text`, if they close soon.
fn bracketed(text: &str) -> Option<usize> {
    let mut depth = 0;
    let closes = |byte: u8| {
        depth += i32::from(matches!(byte, b'(' | b'{')) - i32::from(matches!(byte, b')' | b'}'));
        depth == 0
    };
    text.bytes().take(2000).position(closes).map(|end| end + 1)
}

impl FromStr for Written {
    type Err = ParseError;

    /// Reads text that is one move and nothing else.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut scanner = Scanner { text, at: 0 }.past_spaces();
        if !scanner.is_at_move() {
            return Err(ParseError::new("this is not a move", 0..text.len()).with_help(SHAPE));
        }
        let written = scanner.written()?;
        match scanner.rest().trim().trim_end_matches('.') {
            "" => Ok(written),
            _ => Err(ParseError::new("something follows the move", scanner.at..text.len()).with_help(SHAPE)),
        }
    }
}

impl FromStr for Record {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (mut scanner, mut headers, mut moves) = (Scanner { text, at: 0 }, Vec::new(), Vec::<Written>::new());
        while !scanner.rest().is_empty() {
            if scanner.is_at_move() {
                moves.push(scanner.written()?);
            } else {
                headers.extend(scanner.header().filter(|_| moves.is_empty()));
                scanner.skip_remark()?;
            }
            if let Some(extra) = moves.get(3 * MAX_SPOTS) {
                return Err(ParseError::new("no game has this many moves", extra.span.clone()));
            }
        }
        // A title may hold numbers too. The first new spot tells which one is meant, unless it is wrong itself.
        let fits = |spots: Spot| moves.first().is_some_and(|first| first.new.checked_sub(1) == Some(spots));
        let header = headers
            .into_iter()
            .max_by_key(|&(spots, sign, _)| (sign.is_some() && fits(spots), sign.is_some(), fits(spots)));
        let Some((spots, convention, span)) = header else {
            return Err(ParseError::new(
                "the record does not start with its number of spots",
                0..moves.first().map_or(0, |first| first.span.end),
            )
            .with_help("a record looks like `8+ 1(9)2 1(10)1[3,4]`, with `8-` for misère play"));
        };
        let spots = u8::try_from(spots).ok().filter(|&spots| spots > 0);
        let spots =
            spots.ok_or_else(|| ParseError::new(format!("a game starts with 1 to {MAX_SPOTS} spots"), span.clone()))?;
        Ok(Self { spots, convention, header: span, moves })
    }
}
