//! Finds the header and the moves in the text of a record, between remarks of any kind.

use std::ops::Range;
use std::str::FromStr;

use sprague_core::{Convention, ParseError};

use super::{Record, Side, Written};
use crate::diagram::Spot;
use crate::position::MAX_SPOTS;

/// No game has a spot with a higher number.
const LAST_SPOT: Spot = 4 * MAX_SPOTS as Spot;
const DASHES: [char; 7] = ['-', '\u{2010}', '\u{2011}', '\u{2012}', '\u{2013}', '\u{2014}', '\u{2212}'];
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
        // Numbers that no spot has share the last place, as the first of them is refused anyway.
        let mut is_listed = [false; LAST_SPOT as usize + 2];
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
            let spots = first..=last.min(first.max(LAST_SPOT));
            written.list.extend(
                spots.filter(|&spot| !std::mem::replace(&mut is_listed[usize::from(spot.min(LAST_SPOT + 1))], true)),
            );
            self.eat(&[',', ';']);
        }
        Ok(())
    }

    /// Passes one piece of a remark: a comment line, a remark in brackets, a word or a sign.
    ///
    /// `next` is the number of the next new spot, once a move has been read.
    fn skip_remark(&mut self, next: Option<Spot>) -> Result<(), ParseError> {
        let (start, rest) = (self.at, self.rest());
        let Some(first) = rest.chars().next() else { return Ok(()) };
        if self.is_at_stray_piece(first, next) {
            return Err(ParseError::new("this looks like part of a move, but belongs to none", start..start + 1)
                .with_help(SHAPE));
        }
        self.at += match first {
            '#' if !rest[1..].starts_with(|c: char| c.is_ascii_digit()) => {
                rest.find(['\n', '\r']).unwrap_or(rest.len())
            }
            '(' | '{' => bracketed(rest).unwrap_or(1),
            '0'..='9' => rest.bytes().take_while(u8::is_ascii_digit).count(),
            _ => first.len_utf8(),
        };
        Ok(())
    }

    fn is_at_stray_piece(&self, first: char, next: Option<Spot>) -> bool {
        let is_digit = |c: char| c.is_ascii_digit();
        let mut inside = Self { text: self.text, at: self.at + first.len_utf8() };
        match first {
            '[' => {
                let list = inside
                    .rest()
                    .split(|c: char| !(is_digit(c) || c.is_whitespace() || DASHES.contains(&c) || ",;!<>".contains(c)))
                    .next();
                next.is_some()
                    && list.is_some_and(|list| {
                        list.contains(is_digit)
                            && inside.rest()[list.len()..].chars().next().is_none_or(|end| end == ']')
                    })
            }
            '(' | '{' => inside.number().is_some_and(|number| {
                Some(number) == next || (inside.touch(&[')', '}']) && inside.rest().starts_with(is_digit))
            }),
            ')' => self.text[..self.at].ends_with(is_digit) && inside.rest().starts_with(is_digit),
            '@' => next.is_some() && inside.number().is_some(),
            _ => false,
        }
    }

    /// Where `1-9-2` stands, if it starts here and has the next new spot in the middle.
    fn dashed_move(&self, next: Spot) -> Option<Range<usize>> {
        let mut ahead = self.clone();
        let from = self.rest().starts_with(|c: char| ('1'..='9').contains(&c)).then(|| ahead.number())??;
        let new = ahead.touch(&DASHES).then(|| ahead.number())??;
        let to = ahead.touch(&DASHES).then(|| ahead.number())??;
        (new == next && from.max(to) < next).then_some(self.at..ahead.at)
    }

    /// The number here, if it could be a header.
    fn header(&self) -> Option<Header> {
        let mut ahead = self.clone();
        let spots = self.rest().starts_with(|c: char| c.is_ascii_digit()).then(|| ahead.number())??;
        let (span, touches) = (self.at..ahead.at, !ahead.rest().starts_with(char::is_whitespace));
        let sign = [(&['+'][..], Convention::Normal), (&DASHES, Convention::Misere)]
            .into_iter()
            .find(|(signs, _)| ahead.eat(signs));
        // The dashes of `2008-05-01`, `a 4-spot game` and `round 4 - final` are no signs.
        let is_prose = if touches { ahead.rest() } else { ahead.past_spaces().rest() }
            .starts_with(char::is_alphanumeric)
            && !ahead.past_spaces().is_at_move();
        Some(Header { spots, convention: sign.filter(|_| !is_prose).map(|(_, convention)| convention), span })
    }
}

struct Header {
    spots: Spot,
    convention: Option<Convention>,
    span: Range<usize>,
}

/// Picks the header among the numbers before the first move. A title may hold numbers too; the first new spot tells
/// which one is meant, unless it is wrong itself.
fn choose_header(mut headers: Vec<Header>, moves: &[Written]) -> Result<Header, ParseError> {
    let fits = |header: &Header| moves.first().is_some_and(|first| first.new.checked_sub(1) == Some(header.spots));
    headers.sort_by_key(|header| (header.convention.is_some(), fits(header)));
    match (headers.pop(), headers.last()) {
        (Some(best), Some(rival))
            if rival.spots == best.spots && rival.convention.is_some() && rival.convention != best.convention =>
        {
            Err(ParseError::new("the record has headers for both normal and misère play", best.span))
        }
        (Some(best), _) => Ok(best),
        (None, _) => Err(ParseError::new(
            "the record does not start with its number of spots",
            0..moves.first().map_or(0, |first| first.span.end),
        )
        .with_help("a record looks like `8+ 1(9)2 1(10)1[3,4]`, with `8-` for misère play")),
    }
}

/// The length of the balanced brackets at the start of `text`, if they close soon. The `)` of `:)` closes nothing.
fn bracketed(text: &str) -> Option<usize> {
    let (mut depth, mut previous) = (0, b' ');
    let closes = |byte: u8| {
        let is_smile = matches!(std::mem::replace(&mut previous, byte), b':' | b';' | b'-');
        depth += i32::from(matches!(byte, b'(' | b'{')) - i32::from(matches!(byte, b')' | b'}') && !is_smile);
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
                let spots = moves.last().map(|last| last.new).or(headers.last().map(|header: &Header| header.spots));
                if let Some(span) = spots.and_then(|spots| scanner.dashed_move(spots.saturating_add(1))) {
                    return Err(ParseError::new("this looks like a move in another notation", span).with_help(SHAPE));
                }
                headers.extend(scanner.header().filter(|_| moves.is_empty()));
                scanner.skip_remark(moves.last().map(|last| last.new.saturating_add(1)))?;
            }
            if let Some(extra) = moves.get(3 * MAX_SPOTS) {
                return Err(ParseError::new("no game has this many moves", extra.span.clone()));
            }
        }
        let Header { spots, mut convention, span } = choose_header(headers, &moves)?;
        let title = text[..moves.first().map_or(text.len(), |first| first.span.start)].to_lowercase();
        convention =
            convention.or((title.contains("misere") || title.contains("misère")).then_some(Convention::Misere));
        let spots = u8::try_from(spots).ok().filter(|&spots| spots > 0);
        let spots =
            spots.ok_or_else(|| ParseError::new(format!("a game starts with 1 to {MAX_SPOTS} spots"), span.clone()))?;
        Ok(Self { spots, convention, header: span, moves })
    }
}
