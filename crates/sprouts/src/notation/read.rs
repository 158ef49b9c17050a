//! Reads a position, which need be neither reduced nor canonical.

use std::ops::Range;
use std::str::FromStr;

use sprague_core::{ParseError, is_blank};

use crate::land::Land;
use crate::land::canonical::Packer;
use crate::land::corner::{CornerId, FIRST_LETTER, ONE, TWO, partner};
use crate::land::position::{MAX_LIVES, MAX_SPOTS, Position};
use crate::land::unpacked::{Region, UnpackedLand};
use crate::notation::lexer::{Lexeme, Lexer, Symbol};
use crate::notation::name::{LOWER, Name};

impl FromStr for Position {
    type Err = ParseError;

    /// Reads a number of spots, as `12` or `12 spots`, or a position in either spelling.
    ///
    /// # Errors
    ///
    /// If the text breaks the notation, or the position has more lives than [`MAX_SPOTS`] fresh spots.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let span = span_of_position(text)?;
        let trimmed = &text[span.clone()];
        let count = trimmed.strip_suffix("spots").or(trimmed.strip_suffix("spot")).unwrap_or(trimmed).trim_end();
        if !count.is_empty() && count.bytes().all(|byte| byte.is_ascii_digit()) {
            let spots = count.parse().map_err(|_| too_large(span))?;
            return Ok(Position::start(spots));
        }
        Ok(PositionBuilder::default().read(text)?.into_iter().collect())
    }
}

impl Land {
    /// Reads notation, and leaves each land that needs no splitting in the order in which it is written.
    ///
    /// Where a canonical form has a tie, the order given decides. So only in this way does the text of a
    /// [`Simplified`](crate::Simplified) land always lead back to its key.
    ///
    /// # Errors
    ///
    /// If the text breaks the notation, or the position has more lives than [`MAX_SPOTS`] fresh spots.
    pub fn read_as_written(text: &str) -> Result<Vec<Self>, ParseError> {
        PositionBuilder { keeps_order: true, ..Default::default() }.read(text)
    }
}

/// Where a text is without the blanks around it. There must be something else.
fn span_of_position(text: &str) -> Result<Range<usize>, ParseError> {
    let start = text.len() - text.trim_start_matches(is_blank).len();
    let span = start..start + text.trim_matches(is_blank).len();
    if span.is_empty() {
        return Err(ParseError::new("the position is missing", span)
            .with_help("give a number of spots, or notation such as `0*4.AB|0*2.AB`"));
    }
    Ok(span)
}

fn too_large(span: Range<usize>) -> ParseError {
    ParseError::new("the position is too large", span)
        .with_help(format!("the limit is {MAX_SPOTS} spots, or {MAX_LIVES} lives"))
}

/// A letter of the land being read, as it first appeared.
struct Letter {
    name: Name,
    /// The id of its first corner.
    id: CornerId,
    span: Range<usize>,
    /// The index of the region of its first corner.
    region: usize,
    /// The serial number of the boundary of its first corner.
    boundary: usize,
    /// Whether its second corner has come.
    is_paired: bool,
}

impl Letter {
    /// The error for a letter whose second corner never came.
    fn unpaired_error(&self, help: &str) -> ParseError {
        ParseError::new(format!("`{}` has no partner", self.name), self.span.clone()).with_help(help)
    }
}

/// Builds a position from its symbols.
#[derive(Default)]
struct PositionBuilder {
    /// Whether the text is in the older spelling, in which marks end things rather than separate them.
    is_older_spelling: bool,
    /// Whether a land stays in the order in which it is written, rather than the canonical one.
    keeps_order: bool,
    previous: Option<Lexeme>,
    /// The lives of all that has been read.
    lives: usize,
    unpacked: UnpackedLand,
    packer: Packer,
    /// The lands that are finished.
    lands: Vec<Land>,
    /// The finished regions of the current land.
    regions: Vec<Region>,
    /// The letters of the current land.
    letters: Vec<Letter>,
    /// Where the boundaries of the current region start in `unpacked`.
    region_start: usize,
    /// The isolated spots of the current region.
    spots: usize,
    /// The serial number of the current boundary.
    boundary_serial: usize,
}

impl PositionBuilder {
    fn read(mut self, text: &str) -> Result<Vec<Land>, ParseError> {
        let end = span_of_position(text)?.end;
        self.is_older_spelling = text.contains(['}', ']']);
        let mut lexer = Lexer::new(text);
        while let Some(lexeme) = lexer.next_lexeme()? {
            self.add(lexeme)?;
        }
        self.finish(end)
    }

    fn add(&mut self, lexeme: Lexeme) -> Result<(), ParseError> {
        let span = &lexeme.span;
        self.check_order(lexeme.symbol, span)?;
        match lexeme.symbol {
            Symbol::Spots(count) => {
                self.add_lives(count.saturating_mul(3), span)?;
                self.spots += count;
            }
            Symbol::One => self.add_vertex(ONE, 2, span)?,
            Symbol::Two => self.add_vertex(TWO, 1, span)?,
            Symbol::Letter(name) => self.add_letter(name, span)?,
            Symbol::Mark('.') => self.end_boundary()?,
            Symbol::Mark('|' | '}') => self.end_region()?,
            Symbol::Mark(_) => self.end_land()?,
        }
        self.previous = Some(lexeme);
        Ok(())
    }

    fn previous_symbol(&self) -> Option<Symbol> {
        self.previous.as_ref().map(|lexeme| lexeme.symbol)
    }

    /// Refuses a symbol that cannot follow the one before it.
    fn check_order(&self, symbol: Symbol, span: &Range<usize>) -> Result<(), ParseError> {
        use Symbol::{Mark, Spots};

        let error = |message: &str| ParseError::new(message, span.clone());
        match (self.previous_symbol(), symbol) {
            (Some(Mark('!')), _) => Err(error("nothing may follow `!`, which ends the position")),
            (_, Mark('|' | '+')) if self.is_older_spelling => {
                Err(error("the two spellings are mixed").with_help("use either `|` and `+`, or `}`, `]` and `!`"))
            }
            // A lone `!` is the empty position.
            (None, Mark('!')) => Ok(()),
            // A mark may follow one that ends something smaller.
            (Some(Mark('.')), Mark('|' | '+' | '}' | '!')) => Ok(()),
            (Some(Mark('}')), Mark(']' | '!')) => Ok(()),
            (Some(Mark(']')), Mark('!')) => Ok(()),
            (None | Some(Mark(_)), Mark(mark)) => Err(error(&format!("a boundary is missing before `{mark}`"))),
            // Any vertex may start or end a boundary.
            (None | Some(Mark(_)), _) | (_, Mark(_)) => Ok(()),
            (Some(Spots(_)), _) | (_, Spots(_)) => Err(error("an isolated spot is a boundary of its own")
                .with_help("put a `.` between `0` and its neighbours")),
            _ => Ok(()),
        }
    }

    fn add_lives(&mut self, lives: usize, span: &Range<usize>) -> Result<(), ParseError> {
        self.lives = self.lives.saturating_add(lives);
        if self.lives > MAX_LIVES {
            return Err(too_large(span.clone()));
        }
        Ok(())
    }

    /// Adds the first or only corner of a vertex.
    fn add_vertex(&mut self, id: CornerId, lives: usize, span: &Range<usize>) -> Result<(), ParseError> {
        self.unpacked.draft.push(id);
        self.add_lives(lives, span)
    }

    fn add_letter(&mut self, name: Name, span: &Range<usize>) -> Result<(), ParseError> {
        let region = self.regions.len();
        let boundary = self.boundary_serial;
        // A lower-case name holds on one boundary, and an upper-case name in the whole land.
        let is_in_scope = |letter: &Letter| name.alphabet != LOWER || letter.boundary == boundary;
        let Some(letter) = self.letters.iter_mut().find(|letter| letter.name == name && is_in_scope(letter)) else {
            let id = FIRST_LETTER + 2 * self.letters.len() as CornerId;
            self.letters.push(Letter { name, id, span: span.clone(), region, boundary, is_paired: false });
            return self.add_vertex(id, 1, span);
        };
        if letter.is_paired {
            return Err(ParseError::new(format!("`{name}` is used a third time"), span.clone())
                .with_help("a letter stands for one vertex, and appears exactly twice"));
        }
        if letter.region == region && letter.boundary != boundary {
            return Err(ParseError::new(format!("`{name}` is on two boundaries of one region"), span.clone())
                .with_help("boundaries that share a vertex are one boundary; regions are separated by `|`"));
        }
        letter.is_paired = true;
        self.unpacked.draft.push(partner(letter.id));
        Ok(())
    }

    fn end_boundary(&mut self) -> Result<(), ParseError> {
        if self.unpacked.draft.is_empty() {
            return Ok(());
        }
        if let Some(letter) = self.letters.iter().find(|letter| !letter.is_paired && letter.name.alphabet == LOWER) {
            let help = "a lower-case letter appears twice on one boundary; upper case links regions";
            return Err(letter.unpaired_error(help));
        }
        self.unpacked.push_draft();
        self.boundary_serial += 1;
        Ok(())
    }

    fn end_region(&mut self) -> Result<(), ParseError> {
        self.end_boundary()?;
        // The limit on lives keeps the spots within a byte.
        let region = self.unpacked.finish_region(self.region_start, self.spots as u8);
        if region.lives > 0 {
            self.regions.push(region);
        }
        self.spots = 0;
        self.region_start = self.unpacked.begin_region();
        Ok(())
    }

    fn end_land(&mut self) -> Result<(), ParseError> {
        self.end_region()?;
        if let Some(letter) = self.letters.iter().find(|letter| !letter.is_paired) {
            let help = "an upper-case letter appears in two regions of a land; a vertex seen once is `2`";
            return Err(letter.unpaired_error(help));
        }
        self.unpacked.drop_dead_regions(&mut self.regions);
        match self.packer.pack(&self.unpacked, &self.regions) {
            [_] if self.keeps_order => self.lands.push(Land::in_given_order(&self.unpacked, &self.regions)),
            lands => self.lands.extend_from_slice(lands),
        }
        self.regions.clear();
        self.letters.clear();
        self.region_start = self.unpacked.begin_region();
        Ok(())
    }

    /// Ends the position, whose text ends at the byte `end`.
    fn finish(mut self, end: usize) -> Result<Vec<Land>, ParseError> {
        if self.previous_symbol() != Some(Symbol::Mark('!')) {
            self.check_may_end_unmarked(end)?;
            self.end_land()?;
        }
        Ok(self.lands)
    }

    /// Refuses a text that has no closing `!`, unless it is complete without one.
    fn check_may_end_unmarked(&self, end: usize) -> Result<(), ParseError> {
        if self.is_older_spelling {
            let missing = match self.previous_symbol() {
                Some(Symbol::Mark(']')) => "!",
                Some(Symbol::Mark('}')) => "]!",
                Some(Symbol::Mark('.')) => "}]!",
                _ => ".}]!",
            };
            return Err(ParseError::new("the position is in the older spelling but is not closed", end..end)
                .with_help(format!("add `{missing}`")));
        }
        if let Some(Lexeme { symbol: Symbol::Mark(mark @ ('|' | '+')), span }) = &self.previous {
            return Err(ParseError::new(format!("a boundary is missing after `{mark}`"), span.clone()));
        }
        Ok(())
    }
}
