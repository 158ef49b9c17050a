//! Reads the lines of a misère proof.

use super::listed::SmallClaim;
use super::names::TreeNames;
use super::small::read_small_lives;
use super::sum::{HashedLand, Sum, key_of};
use crate::canonical::canonical;
use crate::claims::{Claim, Claims};
use crate::error::{Error, Fault};
use crate::land::lands;
use crate::lines::Lines;
use crate::notation;
use crate::rules::Rules;
use crate::trees::Trees;
use crate::version::Version;
use crate::workers::Workers;

/// All that stands between the head and `end`.
pub struct Body {
    pub rules: Rules,
    pub small_lives: Option<u16>,
    pub small_claims: Vec<SmallClaim>,
    pub trees: Trees,
    pub names: TreeNames,
    /// The sums as they are written, but with their lands canonical.
    pub lost_claims: Claims,
}

impl Body {
    /// Reads the lines that follow the head, and checks only that they are well formed.
    pub fn read(version: Version, lines: &mut Lines, workers: &Workers) -> Result<Self, Error> {
        let mut body = Self {
            rules: Rules::new(version),
            small_lives: None,
            small_claims: Vec::new(),
            trees: Trees::new(true),
            names: TreeNames::new(),
            lost_claims: Claims::new(workers.share_of_memory()),
        };
        lines.each_claim(|words, line| body.read_line(words, version, line))?;
        Ok(body)
    }

    fn read_line(&mut self, words: &[&str], version: Version, line: u64) -> Result<(), Error> {
        let has_small_lives = version >= Version::Three;
        let is_after_claims = self.lost_claims.count() > 0;
        match words {
            ["rule", rule @ ..] if has_small_lives => self.rules.read(rule, line, is_after_claims)?,
            ["small-lives", lives] if has_small_lives => {
                if self.small_lives.is_some() || is_after_claims {
                    return Err(Fault::MisplacedSmallLives.at(line));
                }
                self.small_lives = Some(read_small_lives(lives, line)?);
            }
            ["small", land] if !has_small_lives => self.small_claims.push(SmallClaim::read(land, version, line)?),
            ["tree", terms @ ..] => {
                let options = terms.iter().map(|term| self.names.read_term(term, line)).collect::<Result<_, _>>()?;
                self.names.add(self.trees.simplest(options, [None; 2])?);
            }
            ["lost", sum] => {
                let key = key_of(self.read_sum(sum, version, line)?.summands());
                self.lost_claims.push(&Claim { line, key, nimber: 0 })?;
            }
            _ if has_small_lives => return Err(Fault::ExpectedMisereClaim.at(line)),
            _ => return Err(Fault::ExpectedEarlierMisereClaim.at(line)),
        }
        Ok(())
    }

    /// Reads lands and terms with `+` between them.
    fn read_sum(&self, text: &str, version: Version, line: u64) -> Result<Sum, Error> {
        let (terms, land_texts): (Vec<&str>, Vec<&str>) = text.split('+').partition(|word| word.starts_with('t'));
        let mut sum = Sum::default();
        if !land_texts.is_empty() {
            // The lands are read together, so that the limit on lives holds for all of them.
            let position = notation::read_position(&land_texts.join("+"), version, line)?;
            sum.lands.extend(lands(&position).map(|land| HashedLand::new(canonical(land))));
        }
        for term in terms {
            sum.trees.push(self.names.read_term(term, line)?);
        }
        Ok(sum)
    }
}
