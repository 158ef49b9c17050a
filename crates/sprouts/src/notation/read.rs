//! Reads a position, which need be neither reduced nor canonical.

use std::ops::Range;
use std::str::FromStr;

use sprague_core::{ParseError, is_blank};

use super::lexer::{Lexer, Symbol};
use super::{LOWER, Name};
use crate::canonical::Packer;
use crate::land::Land;
use crate::position::{MAX_LIVES, MAX_SPOTS, Position};
use crate::sketch::{FIRST_LETTER, Id, ONE, Region, Sketch, TWO};

impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let trimmed = text.trim_matches(is_blank);
        let start = text.len() - text.trim_start_matches(is_blank).len();
        let span = start..start + trimmed.len();
        if trimmed.is_empty() {
            return Err(ParseError::new("the position is missing", span)
                .with_help("give a number of spots, or notation such as `0*4.AB|0*2.AB`"));
        }
        if trimmed.bytes().all(|byte| byte.is_ascii_digit()) {
            return trimmed.parse().map(Position::start).map_err(|_| too_large(span));
        }
        let mut reader = Reader { terminated: text.contains(['}', ']']), ..Reader::default() };
        let mut lexer = Lexer::new(text);
        while let Some((symbol, span)) = lexer.next()? {
            reader.take(symbol, span)?;
        }
        reader.finish(span.end)
    }
}

fn too_large(span: Range<usize>) -> ParseError {
    ParseError::new("the position is too large", span)
        .with_help(format!("the limit is {MAX_SPOTS} spots, or {MAX_LIVES} lives"))
}

/// A letter of the land being read.
struct Letter {
    name: Name,
    id: Id,
    span: Range<usize>,
    /// The serial numbers of the region and the boundary of its first corner.
    region: usize,
    boundary: usize,
    paired: bool,
}

#[derive(Default)]
struct Reader {
    /// Whether the text is in the older spelling, in which marks end things rather than separate them.
    terminated: bool,
    previous: Option<(Symbol, Range<usize>)>,
    lives: usize,
    sketch: Sketch,
    packer: Packer,
    lands: Vec<Land>,
    regions: Vec<Region>,
    letters: Vec<Letter>,
    region_start: usize,
    spots: usize,
    boundary_serial: usize,
}

impl Reader {
    fn take(&mut self, symbol: Symbol, span: Range<usize>) -> Result<(), ParseError> {
        self.check_order(symbol, &span)?;
        match symbol {
            Symbol::Spots(count) => {
                self.add_lives(count.saturating_mul(3), &span)?;
                self.spots += count;
            }
            Symbol::One => self.add_corner(ONE, 2, &span)?,
            Symbol::Two => self.add_corner(TWO, 1, &span)?,
            Symbol::Letter(name) => self.add_letter(name, &span)?,
            Symbol::Mark('.') => self.end_boundary()?,
            Symbol::Mark('|' | '}') => self.end_region()?,
            Symbol::Mark(_) => self.end_land()?,
        }
        self.previous = Some((symbol, span));
        Ok(())
    }

    /// Refuses a symbol that cannot follow the one before it.
    fn check_order(&self, symbol: Symbol, span: &Range<usize>) -> Result<(), ParseError> {
        use Symbol::{Mark, Spots};
        let refuse = |message: &str| Err(ParseError::new(message, span.clone()));
        let previous = self.previous.as_ref().map(|(symbol, _)| *symbol);
        match (previous, symbol) {
            (Some(Mark('!')), _) => refuse("nothing may follow `!`, which ends the position"),
            (_, Mark('|' | '+')) if self.terminated => refuse("the two spellings are mixed")
                .map_err(|error| error.with_help("use either `|` and `+`, or `}`, `]` and `!`")),
            (None, Mark('!')) | (Some(Mark('.')), Mark('|' | '+' | '}' | '!')) => Ok(()),
            (Some(Mark('}')), Mark(']' | '!')) | (Some(Mark(']')), Mark('!')) => Ok(()),
            (None | Some(Mark(_)), Mark(mark)) => refuse(&format!("a boundary is missing before `{mark}`")),
            (None | Some(Mark(_)), _) | (_, Mark(_)) => Ok(()),
            (Some(Spots(_)), _) | (_, Spots(_)) => refuse("an isolated spot is a boundary of its own")
                .map_err(|error| error.with_help("put a `.` between `0` and its neighbours")),
            _ => Ok(()),
        }
    }

    fn add_lives(&mut self, lives: usize, span: &Range<usize>) -> Result<(), ParseError> {
        self.lives = self.lives.saturating_add(lives);
        if self.lives > MAX_LIVES { Err(too_large(span.clone())) } else { Ok(()) }
    }

    fn add_corner(&mut self, id: Id, lives: usize, span: &Range<usize>) -> Result<(), ParseError> {
        self.sketch.draft.push(id);
        self.add_lives(lives, span)
    }

    fn add_letter(&mut self, name: Name, span: &Range<usize>) -> Result<(), ParseError> {
        let (region, boundary) = (self.regions.len(), self.boundary_serial);
        let in_scope =
            |letter: &&mut Letter| letter.name == name && (name.alphabet != LOWER || letter.boundary == boundary);
        let Some(letter) = self.letters.iter_mut().find(in_scope) else {
            let id = FIRST_LETTER + 2 * self.letters.len() as Id;
            self.letters.push(Letter { name, id, span: span.clone(), region, boundary, paired: false });
            return self.add_corner(id, 1, span);
        };
        if letter.paired {
            return Err(ParseError::new(format!("`{name}` is used a third time"), span.clone())
                .with_help("a letter stands for one vertex, and appears exactly twice"));
        }
        if letter.region == region && letter.boundary != boundary {
            return Err(ParseError::new(format!("`{name}` is on two boundaries of one region"), span.clone())
                .with_help("boundaries that share a vertex are one boundary; regions are separated by `|`"));
        }
        letter.paired = true;
        self.sketch.draft.push(letter.id ^ 1);
        Ok(())
    }

    fn end_boundary(&mut self) -> Result<(), ParseError> {
        if self.sketch.draft.is_empty() {
            return Ok(());
        }
        if let Some(letter) = self.letters.iter().find(|letter| !letter.paired && letter.name.alphabet == LOWER) {
            return Err(unpaired(
                letter,
                "a lower-case letter appears twice on one boundary; upper case links regions",
            ));
        }
        let boundary = self.sketch.finish_boundary();
        self.sketch.push_boundary(boundary);
        self.boundary_serial += 1;
        Ok(())
    }

    fn end_region(&mut self) -> Result<(), ParseError> {
        self.end_boundary()?;
        let region = self.sketch.finish_region(self.region_start, std::mem::take(&mut self.spots) as u8);
        if region.lives > 0 {
            self.regions.push(region);
        }
        self.region_start = self.sketch.begin_region();
        Ok(())
    }

    fn end_land(&mut self) -> Result<(), ParseError> {
        self.end_region()?;
        if let Some(letter) = self.letters.iter().find(|letter| !letter.paired) {
            return Err(unpaired(
                letter,
                "an upper-case letter appears in two regions of a land; a vertex seen once is `2`",
            ));
        }
        self.sketch.drop_dead_regions(&mut self.regions);
        self.lands.extend_from_slice(self.packer.pack(&self.sketch, &self.regions));
        self.regions.clear();
        self.letters.clear();
        self.region_start = self.sketch.begin_region();
        Ok(())
    }

    fn finish(mut self, end: usize) -> Result<Position, ParseError> {
        match self.previous.take() {
            Some((Symbol::Mark('!'), _)) => {}
            last if self.terminated => {
                let missing = match last {
                    Some((Symbol::Mark(']'), _)) => "!",
                    Some((Symbol::Mark('}'), _)) => "]!",
                    Some((Symbol::Mark('.'), _)) => "}]!",
                    _ => ".}]!",
                };
                return Err(ParseError::new("the position is in the older spelling but is not closed", end..end)
                    .with_help(format!("add `{missing}`")));
            }
            Some((Symbol::Mark(mark @ ('|' | '+')), span)) => {
                return Err(ParseError::new(format!("a boundary is missing after `{mark}`"), span));
            }
            _ => self.end_land()?,
        }
        Ok(self.lands.into_iter().collect())
    }
}

fn unpaired(letter: &Letter, help: &str) -> ParseError {
    ParseError::new(format!("`{}` has no partner", letter.name), letter.span.clone()).with_help(help)
}
