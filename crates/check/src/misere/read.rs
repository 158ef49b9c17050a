//! Reads the lines of a misère proof.

use foldhash::HashMap;

use super::listed::SmallClaim;
use super::names::TreeNames;
use super::small::read_small_lives;
use super::sum::{KnownLands, Sum, Summand};
use crate::canonical::canonical;
use crate::error::{Error, Fault};
use crate::head::Head;
use crate::land::lands;
use crate::lines::Lines;
use crate::notation;
use crate::rules::Rules;
use crate::trees::Trees;
use crate::version::Version;

/// A line `lost SUM`.
pub struct LostClaim {
    pub line: u64,
    pub sum: Box<[Summand]>,
}

/// All that stands between the head and `end`.
pub struct Body {
    pub rules: Rules,
    pub small_lives: Option<u16>,
    pub small_claims: Vec<SmallClaim>,
    pub trees: Trees,
    pub names: TreeNames,
    pub lands: KnownLands,
    pub lost_claims: Vec<LostClaim>,
}

impl Body {
    /// Reads the lines that follow the head, and checks only that they are well formed.
    pub fn read(head: &Head, lines: &mut Lines) -> Result<Self, Error> {
        let body = Self {
            rules: Rules::new(head),
            small_lives: None,
            small_claims: Vec::new(),
            trees: Trees::new(),
            names: TreeNames::new(),
            lands: KnownLands::default(),
            lost_claims: Vec::new(),
        };
        let mut reader = Reader { version: head.version, body, lands_by_text: HashMap::default() };
        lines.each_claim(|words, line| reader.read_line(words, line))?;
        Ok(reader.body)
    }
}

/// Reads one line after another into a body.
struct Reader {
    version: Version,
    body: Body,
    /// The same lands come up in many sums, and are read only once.
    lands_by_text: HashMap<Box<str>, Sum>,
}

impl Reader {
    fn read_line(&mut self, words: &[&str], line: u64) -> Result<(), Error> {
        let body = &mut self.body;
        let is_version_3 = self.version == Version::Three;
        match words {
            ["rule", rule @ ..] if is_version_3 => {
                if !body.lost_claims.is_empty() {
                    return Err(Fault::RuleAfterClaims.at(line));
                }
                body.rules.read(rule, line)?;
            }
            ["small-lives", lives] if is_version_3 => {
                if body.small_lives.is_some() || !body.lost_claims.is_empty() {
                    return Err(Fault::MisplacedSmallLives.at(line));
                }
                body.small_lives = Some(read_small_lives(lives, line)?);
            }
            ["small", land] if !is_version_3 => body.small_claims.push(SmallClaim::read(land, self.version, line)?),
            ["tree", terms @ ..] => {
                let options = terms.iter().map(|term| body.names.read_term(term, line)).collect::<Result<_, _>>()?;
                body.names.add(body.trees.with_options(options)?);
            }
            ["lost", sum] => {
                let sum = self.read_sum(sum, line)?;
                self.body.lost_claims.push(LostClaim { line, sum: sum[..].into() });
            }
            _ if is_version_3 => return Err(Fault::ExpectedMisereClaim.at(line)),
            _ => return Err(Fault::ExpectedEarlierMisereClaim.at(line)),
        }
        Ok(())
    }

    /// Reads lands and terms with `+` between them.
    fn read_sum(&mut self, text: &str, line: u64) -> Result<Sum, Error> {
        let (terms, lands): (Vec<&str>, Vec<&str>) = text.split('+').partition(|word| word.starts_with('t'));
        // The lands are read together, so that the limit on lives holds for all of them.
        let mut sum = if lands.is_empty() { Sum::new() } else { self.read_lands(lands.join("+"), line)? };
        for term in terms {
            sum.push(Summand::Tree(self.body.names.read_term(term, line)?));
        }
        Ok(sum)
    }

    fn read_lands(&mut self, text: String, line: u64) -> Result<Sum, Error> {
        if let Some(sum) = self.lands_by_text.get(text.as_str()) {
            return Ok(sum.clone());
        }
        let position = notation::read_position(&text, self.version, line)?;
        let sum: Sum = lands(&position).map(|land| self.body.lands.add(canonical(land))).collect();
        self.lands_by_text.insert(text.into(), sum.clone());
        Ok(sum)
    }
}
