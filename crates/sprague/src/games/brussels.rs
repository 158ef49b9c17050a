//! Brussels Sprouts, whose length no move can change.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};
use sprague_core::{ParseError, Stop, is_blank, words};
use sprague_heaps::number;
use sprague_heaps::tame::{Aim, Genus};
use sprague_sprouts::brussels::{Arm, Board, Join};

use super::heaps::missing;
use crate::context::Context;
use crate::explain;
use crate::explain::brussels::Counts;
use crate::mixed::Pieces;
use crate::model::{Argument, Entry, Findings, Instance, Move, Moves, Position, Query, Ruleset, Summand};
use crate::sum;
use crate::text::{counted, join};

pub(crate) const ENTRY: Entry = Entry {
    name: "brussels",
    parameter: None,
    aliases: &["brussels-sprouts"],
    position: "a number of crosses, or `arms:` and each star's arms",
    rules: "Join two free arms by a line that crosses nothing, and draw a bar across it, which makes a new arm on \
            each side.",
    origin: "John Conway's joke on Sprouts: it looks as deep, but its winner is fixed before the first move.",
    example: "brussels 1",
    open: |_| Ok(Arc::new(Rules)),
};

const PREFIX: &str = "arms:";
const CROSS: u8 = 4;
/// The most arms that get numbers and can be played with.
const MOST_ARMS: Arm = 1000;

struct Rules;

/// Some equal stars. Later in a game, a boundary acts just as a star with as many free arms.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Stars {
    pub arms: BigUint,
    pub copies: BigUint,
}

pub(crate) struct Brussels {
    /// The stars of each region. Each has an arm, and each region a star.
    pub regions: Vec<Vec<Stars>>,
    /// The same with numbered arms, unless they are too many.
    board: Option<Board>,
}

impl Ruleset for Rules {
    fn name(&self) -> String {
        ENTRY.name.to_owned()
    }

    fn read(&self, text: &str) -> Result<Position, ParseError> {
        let rest = text.trim_start_matches(is_blank);
        if !rest.get(..PREFIX.len()).is_some_and(|start| start.eq_ignore_ascii_case(PREFIX)) {
            let help = "give a number of crosses, or the arms of each star as in `arms:4,3,5`";
            return match number::read_all(text)
                .take(2)
                .collect::<Result<Vec<_>, _>>()
                .map_err(|error| error.with_help(help))?
                .as_slice()
            {
                [] => Err(missing(text, ENTRY.example)),
                [(crosses, _)] => {
                    Ok(Position::new(Brussels::new(vec![vec![Stars { arms: CROSS.into(), copies: crosses.clone() }]])))
                }
                [_, (_, span), ..] => {
                    Err(ParseError::new("there is one number of crosses", span.clone()).with_help(help))
                }
            };
        }
        let (mut start, mut regions) = (text.len() - rest.len() + PREFIX.len(), Vec::new());
        for region in text[start..].split('|') {
            let stars = words(region).map(|(word, span)| read_stars(word, span).map_err(|error| error.shifted(start)));
            regions.push(stars.collect::<Result<Vec<_>, _>>()?);
            if regions.last().is_some_and(Vec::is_empty) {
                return Err(ParseError::new("the arms are missing", start..start).with_help("try `arms:4,3,5`"));
            }
            start += region.len() + 1;
        }
        Ok(Position::new(Brussels::new(regions)))
    }
}

/// `5` is one star with five arms, and `5*3` is three of them.
fn read_stars(word: &str, span: Range<usize>) -> Result<Stars, ParseError> {
    let (arms, copies) = word.split_once('*').unwrap_or((word, "1"));
    Ok(Stars { arms: number::read(arms, span.clone())?, copies: number::read(copies, span)? })
}

impl Brussels {
    fn new(mut regions: Vec<Vec<Stars>>) -> Self {
        regions.iter_mut().for_each(|region| region.retain(|stars| !stars.arms.is_zero() && !stars.copies.is_zero()));
        regions.retain(|region| !region.is_empty());
        let mut game = Self { regions, board: None };
        if game.arms() <= MOST_ARMS.into() {
            let each = |stars: &Stars| {
                std::iter::repeat_n(stars.arms.to_u32().unwrap_or(0), stars.copies.to_usize().unwrap_or(0))
            };
            game.board = Some(Board::new(
                &game.regions.iter().map(|region| region.iter().flat_map(each).collect()).collect::<Vec<_>>(),
            ));
        }
        game
    }

    fn on(board: Board) -> Self {
        let region = |region: &Vec<Vec<Arm>>| {
            region.iter().map(|arms| Stars { arms: arms.len().into(), copies: BigUint::one() }).collect()
        };
        Self { regions: board.regions().iter().map(region).collect(), board: Some(board) }
    }

    pub fn arms(&self) -> BigUint {
        self.regions.iter().map(|region| arms_in(region)).sum()
    }

    pub fn stars(&self) -> BigUint {
        self.regions.iter().flatten().map(|stars| &stars.copies).sum()
    }

    /// By Euler's formula, a region with A arms on S stars lasts A + S − 2 moves.
    pub fn length(&self) -> BigUint {
        self.arms() + self.stars() - 2 * self.regions.len()
    }

    /// How many crosses it is, if it is nothing else.
    pub fn as_crosses(&self) -> Option<BigUint> {
        (self.regions.len() <= 1 && self.regions.iter().flatten().all(|stars| stars.arms == CROSS.into()))
            .then(|| self.stars())
    }

    fn play(board: &Board, line: &Join) -> Result<Move, String> {
        let enclosed =
            if line.enclosed.is_empty() { String::new() } else { format!(" [{}]", join(&line.enclosed, ",")) };
        let description = format!("join {} to {}{enclosed}", line.ends[0], line.ends[1]);
        Ok(Move { description, to: Position::new(Self::on(board.after(line)?)) })
    }

    /// A move for a position without a board: between the first two arms of the first region that has two.
    fn first_move(&self) -> Option<Move> {
        let at = self.regions.iter().position(|region| arms_in(region) > BigUint::one())?;
        let first: BigUint = self.regions[..at].iter().map(|region| arms_in(region)).sum::<BigUint>() + 1u8;
        let (mut regions, single) = (self.regions.clone(), |arms: BigUint| Stars { arms, copies: BigUint::one() });
        let mut take_star = || {
            let stars = regions[at].iter_mut().find(|stars| !stars.copies.is_zero())?;
            stars.copies -= 1u8;
            Some(stars.arms.clone())
        };
        let arms = take_star()?;
        let (left, cut_off) =
            if arms.is_one() { (take_star()? + 1u8, None) } else { (arms - 1u8, Some(vec![single(BigUint::one())])) };
        regions[at].insert(0, single(left));
        regions.extend(cut_off);
        Some(Move { description: format!("join {first} to {}", &first + 1u8), to: Position::new(Self::new(regions)) })
    }
}

fn arms_in(region: &[Stars]) -> BigUint {
    region.iter().map(|stars| &stars.arms * &stars.copies).sum()
}

impl fmt::Display for Brussels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |Stars { arms, copies }: &Stars| {
            if copies.is_one() { arms.to_string() } else { format!("{arms}*{copies}") }
        };
        match self.as_crosses() {
            Some(crosses) => write!(f, "{crosses}"),
            None => write!(
                f,
                "{PREFIX}{}",
                join(self.regions.iter().map(|region| join(region.iter().map(spell), ",")), "|")
            ),
        }
    }
}

impl Instance for Brussels {
    fn game(&self) -> String {
        Rules.name()
    }

    fn describe(&self) -> String {
        match self.as_crosses() {
            Some(crosses) => {
                format!("Brussels Sprouts from {crosses} {}", if crosses.is_one() { "cross" } else { "crosses" })
            }
            None => {
                format!("Brussels Sprouts with {} on {}", counted(self.arms(), "arm"), counted(self.stars(), "star"))
            }
        }
    }

    fn picture(&self, _players: [&str; 2]) -> Vec<String> {
        let Some(board) = &self.board else { return vec![self.describe()] };
        let (closed, open): (Vec<_>, Vec<_>) = board.regions().iter().partition(|region| region.concat().len() == 1);
        let boundaries = |region: &Vec<Vec<Arm>>| join(region.iter().map(|arms| format!("({})", join(arms, " "))), " ");
        let open = open
            .into_iter()
            .zip(1..)
            .map(|(region, number): (_, usize)| format!("region {number}: {}", boundaries(region)));
        open.chain(
            (!closed.is_empty()).then(|| format!("{} with one arm and no move", counted(closed.len(), "region"))),
        )
        .collect()
    }

    fn moves(&self) -> Moves<'_> {
        match &self.board {
            Some(board) => Box::new(board.joins().filter_map(|line| Self::play(board, &line).ok())),
            None => Box::new(self.first_move().into_iter()),
        }
    }

    fn read_move(&self, text: &str) -> Result<Move, ParseError> {
        let refuse = |message: String| ParseError::new(message, 0..text.len());
        let board = self
            .board
            .as_ref()
            .ok_or_else(|| refuse(format!("a game of more than {MOST_ARMS} arms cannot be played")))?;
        let plain = text.to_lowercase().replace(['[', ']', '-'], " ");
        let arms = words(&plain)
            .filter(|(word, _)| !["join", "to", "and"].contains(word))
            .map(|(word, _)| word.parse::<Arm>());
        match arms.collect::<Result<Vec<_>, _>>().as_deref() {
            Ok([first, second, enclosed @ ..]) => {
                Self::play(board, &Join { ends: [*first, *second], enclosed: enclosed.to_vec() }).map_err(refuse)
            }
            _ => Err(refuse("this is not a move".to_owned()).with_help(self.move_help())),
        }
    }

    fn move_help(&self) -> String {
        "type two arms, as in `1 3`; `1 3 [5]` also encloses the boundary of arm 5, together with the arms between \
         1 and 3"
            .to_owned()
    }

    fn sorted(&self) -> Option<Position> {
        let mut regions = self.board.clone().map(Self::on)?.regions;
        regions.iter_mut().for_each(|region| region.sort_by(|a, b| b.cmp(a)));
        regions.sort_by(|a, b| b.cmp(a));
        Some(Position::new(Self::new(regions)))
    }

    fn fixed_length(&self) -> Option<BigUint> {
        Some(self.length())
    }

    fn summand(&self) -> Result<&dyn Summand, &'static str> {
        Ok(self)
    }

    fn solve(&self, context: &mut Context, query: Query, findings: &mut Findings) -> Result<(), Stop> {
        sum::solve_alone(self, context, query, findings)
    }

    fn explain(&self, _context: &mut Context, argument: &mut Argument) -> Result<(), Stop> {
        let (arms, stars, length, crosses) = (self.arms(), self.stars(), self.length(), self.as_crosses().is_some());
        explain::brussels::explain(Counts { arms, stars, regions: self.regions.len(), length, crosses }, argument);
        Ok(())
    }
}

/// A game of fixed length is a Nim heap of 0 or 1, in misère sums too.
impl Summand for Brussels {
    fn genus(&self, _context: &mut Context) -> Result<Genus, Stop> {
        Ok(Genus::of_heap(self.length() % 2u8))
    }

    /// Every move does the same, so one line for each pair of arms stands for all that it could enclose.
    fn moves_meeting(&self, _context: &mut Context, aim: &Aim, findings: &mut Findings) -> Result<(), Stop> {
        if Genus::of_heap((self.length() + 1u8) % 2u8).meets(aim) {
            let pairs = self.regions.iter().map(|region| arms_in(region)).map(|arms| &arms * (&arms - 1u8) / 2u8);
            findings.offer(pairs.sum::<BigUint>(), self.moves_in_sum());
        }
        Ok(())
    }

    fn moves_in_sum(&self) -> Moves<'_> {
        match &self.board {
            Some(board) => Box::new(board.pairs().filter_map(|line| Self::play(board, &line).ok())),
            None => self.moves(),
        }
    }

    fn add_pieces(&self, pieces: &mut Pieces) -> Result<(), Stop> {
        pieces.add_heap(None, &(self.length() % 2u8))
    }
}
