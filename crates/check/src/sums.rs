//! Misère play: sums of lands and trees, and the lines that state them.

use std::collections::HashMap;

use crate::canonical::canonical;
use crate::land::{Land, PLUS, parts};
use crate::lines::Line;
use crate::trees::{END, STAR, Tree, Trees};
use crate::{Error, invalid, notation};

/// One part of a sum.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    /// An index into [`Claims::lands`].
    Land(u32),
    Tree(Tree),
}

/// The lands, the even trees other than the one with no move, and at most one \*1, sorted. Small lands must have
/// been replaced already.
pub fn normal_form(parts: impl Iterator<Item = Part>) -> Vec<Part> {
    let (mut sum, mut star) = (Vec::new(), END);
    for part in parts {
        match part {
            Part::Land(_) => sum.push(part),
            Part::Tree(tree) => {
                star ^= tree & STAR;
                sum.extend((tree & !STAR != END).then_some(Part::Tree(tree & !STAR)));
            }
        }
    }
    sum.extend((star == STAR).then_some(Part::Tree(STAR)));
    sum.sort_unstable();
    sum
}

/// What the lines of a misère proof say.
#[derive(Default)]
pub struct Claims {
    /// Each land that a claim mentions, once.
    pub lands: Vec<Land>,
    /// The index of each in `lands`.
    pub numbers: HashMap<Land, u32>,
    pub trees: Trees,
    /// The trees `t1`, `t2` and so on.
    named: Vec<Tree>,
    /// The line and the land of each `small` claim.
    pub small: Vec<(u64, u32)>,
    /// The line and the sum of each `lost` claim, as it is written.
    pub lost: Vec<(u64, Vec<Part>)>,
}

impl Claims {
    /// Takes in one line.
    pub fn read(&mut self, line: &Line) -> Result<(), Error> {
        match line.words()[..] {
            ["small", land] => {
                let land = self.number(notation::read_land(land, line.number)?);
                self.small.push((line.number, land));
            }
            ["tree", ref terms @ ..] => {
                let options = terms.iter().map(|term| self.term(term, line.number)).collect::<Result<_, _>>()?;
                self.named.push(self.trees.with_options(options)?);
            }
            ["lost", sum] => {
                let sum = self.sum(sum, line.number)?;
                self.lost.push((line.number, sum));
            }
            _ => return Err(invalid(line.number, "expected `small LAND`, `tree TERM …` or `lost SUM`")),
        }
        Ok(())
    }

    fn number(&mut self, land: Land) -> u32 {
        *self.numbers.entry(land).or_insert_with_key(|land| {
            self.lands.push(land.clone());
            (self.lands.len() - 1) as u32
        })
    }

    fn term(&self, term: &str, line: u64) -> Result<Tree, Error> {
        let (name, star) = term.strip_suffix('*').map_or((term, END), |name| (name, STAR));
        match name.strip_prefix('t').and_then(notation::number) {
            Some(0) => Ok(star),
            Some(index) if index <= self.named.len() as u64 => Ok(self.named[index as usize - 1] ^ star),
            Some(_) => Err(invalid(line, format!("no earlier line names the tree {name}"))),
            None => Err(invalid(line, "expected a term such as `t7` or `t7*`")),
        }
    }

    fn sum(&mut self, text: &str, line: u64) -> Result<Vec<Part>, Error> {
        let (terms, lands): (Vec<_>, Vec<_>) = text.split('+').partition(|part| part.starts_with('t'));
        let mut sum = terms.iter().map(|term| self.term(term, line).map(Part::Tree)).collect::<Result<Vec<_>, _>>()?;
        if !lands.is_empty() {
            let position = notation::read(&lands.join("+"), line)?;
            sum.extend(parts(&position, PLUS).map(|land| Part::Land(self.number(canonical(land)))));
        }
        Ok(sum)
    }

    /// Writes a sum and some more lands for a message.
    pub fn write(&self, sum: &[Part], more: &[Land]) -> String {
        let write_part = |part: &Part| match *part {
            Part::Land(land) => notation::write(&self.lands[land as usize]),
            Part::Tree(STAR) => "t0*".to_owned(),
            Part::Tree(tree) => match self.named.iter().position(|named| named & !STAR == tree) {
                Some(index) => format!("t{}{}", index + 1, if self.named[index] == tree { "" } else { "*" }),
                None => "(a tree with no name)".to_owned(),
            },
        };
        more.iter().map(|land| notation::write(land)).chain(sum.iter().map(write_part)).collect::<Vec<_>>().join("+")
    }
}
