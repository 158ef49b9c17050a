//! Normal play: claims that a land has a nimber. "Settled", "shows" and "avoids" are defined in `docs/proofs.md`.

use std::ops::ControlFlow::{Break, Continue};

use foldhash::HashSet;

use crate::canonical::canonical;
use crate::claims::{Claim, Claims};
use crate::error::{Error, Fault, Limit};
use crate::filter::Filter;
use crate::forest::Forest;
use crate::hash::fingerprint;
use crate::head::{Head, Statement};
use crate::history::any_option;
use crate::land::{Land, MAX_LIVES, Symbol};
use crate::lines::Lines;
use crate::memo::Memo;
use crate::moves::try_each_option;
use crate::notation;
use crate::rules::{Form, RuleBook, Rules, Search};
use crate::shards::Shards;
use crate::trees::Trees;
use crate::version::Version;
use crate::workers::Workers;

/// The largest nimber that a claim may give. No position has a nimber above the number of its lives.
const MAX_NIMBER: u64 = MAX_LIVES as u64;
/// What a search for an option with some value takes to remember. Full searches are rare, so this counts on their share.
const SEARCH_BYTES: usize = 80;

/// Reads and checks the rules and the claims, and that they show the winners which the head names.
pub fn check(head: &Head, lines: &mut Lines, workers: &Workers) -> Result<(), Error> {
    let mut rules = Rules::new(head.version);
    let mut claims = Claims::new(workers.share_of_memory());
    lines.each_claim(|words, line| match words {
        ["rule", rule @ ..] if head.version >= Version::Two => rules.read(rule, line, claims.count() > 0),
        _ => claims.push(&read_claim(words, head.version, line)?),
    })?;

    let book = rules.prove(&Forest::new(Trees::new(false), workers), workers)?;
    workers.start_progress(claims.count() as u64, lines.claim_count());
    let proof = NormalProof::new(head.version, &book, &claims, workers)?;
    let outcome = workers
        .check_all(claims.iter(), |claim| proof.check_claim(claim).map_err(|fault| fault.at(claim.line)))
        .and_then(|()| head.check_winners(|statement| proof.shows_winner(statement)));
    proof.claims.finish().and(outcome)
}

/// Reads a line `LAND N`. The key of its claim is the canonical land.
fn read_claim(words: &[&str], version: Version, line: u64) -> Result<Claim, Error> {
    let &[land, nimber] = words else {
        return Err(Fault::ExpectedNormalClaim.at(line));
    };
    let Some(nimber) = notation::read_number(nimber) else {
        return Err(Fault::ExpectedNormalClaim.at(line));
    };
    if nimber > MAX_NIMBER {
        return Err(Limit::Nimber.at(line));
    }
    Ok(Claim { line, key: notation::read_land(land, version, line)?, nimber: nimber as u16 })
}

/// What the claims say about a sum of lands.
struct Sum {
    /// The exclusive or of the rules' heaps and of the nimbers of the lands that have claims.
    known_value: u64,
    /// The lands that have no claim, after equal ones cancel in pairs.
    unclaimed: Vec<Land>,
}

impl Sum {
    /// The value of the sum, if it is settled.
    fn settled_value(&self) -> Option<u64> {
        if self.unclaimed.is_empty() { Some(self.known_value) } else { None }
    }
}

/// The rules and the claims of a proof. Each claim is checked on the assumption that the others hold.
struct NormalProof<'a> {
    version: Version,
    rules: &'a RuleBook,
    claims: Shards,
    /// The fingerprints of the lands that have claims.
    fingerprints: Filter,
    /// The results of [`Self::has_option_that_shows`] by land and value, for greedy searches.
    greedy_searches: Memo<(Land, u64), bool>,
    /// The results of [`Self::has_option_that_shows`] by land and value, for full searches.
    full_searches: Memo<(Land, u64), bool>,
}

impl<'a> NormalProof<'a> {
    fn new(version: Version, rules: &'a RuleBook, claims: &Claims, workers: &Workers) -> Result<Self, Error> {
        let mut fingerprints = Filter::new(claims.count(), workers.share_of_memory());
        for claim in claims.iter() {
            fingerprints.insert(fingerprint(&claim?.key));
        }
        Ok(Self {
            version,
            rules,
            claims: Shards::new(claims, workers.share_of_memory())?,
            fingerprints,
            greedy_searches: workers.new_memo(SEARCH_BYTES),
            full_searches: workers.new_memo(SEARCH_BYTES),
        })
    }

    /// `winner first` holds if the position avoids 0, and `winner second` if it shows 0.
    fn shows_winner(&self, statement: &Statement) -> bool {
        let position = &statement.position;
        if statement.first_wins {
            return self.avoids(position, self.look_up(&self.rules.greedy_form(position)), 0);
        }
        self.shows(position, 0, Search::Greedy) || self.shows(position, 0, Search::Full)
    }

    /// `LAND N` holds if every option of LAND avoids N, and each number below N is shown by an option.
    fn check_claim(&self, claim: &Claim) -> Result<(), Fault> {
        if let Some(first) = self.claims.find(&claim.key)
            && first.nimber != claim.nimber
        {
            return Err(Fault::Contradicts { line: first.line, nimber: first.nimber.into() });
        }

        let nimber = u64::from(claim.nimber);
        let mut shown_values = HashSet::default();
        let search = try_each_option(&claim.key, self.version, |option| {
            let sum = self.look_up(&self.rules.greedy_form(option));
            shown_values.extend(sum.settled_value());
            if self.avoids(option, sum, nimber) { Continue(()) } else { Break(notation::write_position(option)) }
        });
        if let Break(option) = search {
            return Err(Fault::OptionMayHaveNimber { option, nimber });
        }
        for value in 0..nimber {
            if !shown_values.contains(&value) && !self.has_option_that_shows(claim.key.clone(), value, Search::Full) {
                return Err(Fault::ValueNotReached(value));
            }
        }
        Ok(())
    }

    /// Looks up the claim about each land of a form.
    fn look_up(&self, form: &Form) -> Sum {
        let mut sum = Sum { known_value: form.heap, unclaimed: Vec::new() };
        for land in form.lands.iter().map(|land| canonical(land)) {
            if let Some(claim) = self.claims.find(&land) {
                sum.known_value ^= u64::from(claim.nimber);
            } else if let Some(twin) = sum.unclaimed.iter().position(|other| *other == land) {
                sum.unclaimed.swap_remove(twin);
            } else {
                sum.unclaimed.push(land);
            }
        }
        sum
    }

    /// Whether the position avoids `nimber`. `greedy_sum` is its greedy form. The cheap searches come first.
    fn avoids(&self, position: &[Symbol], greedy_sum: Sum, nimber: u64) -> bool {
        if self.sum_avoids(&greedy_sum, nimber, Search::Greedy) {
            return true;
        }
        let mut sums = vec![greedy_sum];
        sums.extend(self.rules.all_forms(position).iter().map(|form| self.look_up(form)));
        sums.iter().any(|sum| sum.settled_value().is_some_and(|value| value != nimber))
            || sums.iter().any(|sum| self.sum_avoids(sum, nimber, Search::Greedy))
            || sums.iter().any(|sum| self.sum_avoids(sum, nimber, Search::Full))
    }

    /// Whether the nimber of one form is shown not to be `nimber`.
    fn sum_avoids(&self, sum: &Sum, nimber: u64, search: Search) -> bool {
        match &sum.unclaimed[..] {
            [] => sum.known_value != nimber,
            // The sum has the nimber only if the land has this value, and no game has the nimber of one of its options.
            [land] => self.has_option_that_shows(land.clone(), sum.known_value ^ nimber, search),
            _ => false,
        }
    }

    fn has_option_that_shows(&self, land: Land, value: u64, search: Search) -> bool {
        let memo = if search == Search::Greedy { &self.greedy_searches } else { &self.full_searches };
        memo.get_or_compute((land, value), |(land, _)| {
            any_option(land, self.version, |option| self.shows(option, value, search))
        })
    }

    /// A sum shows a value if one of its forms is settled with that value.
    fn shows(&self, position: &[Symbol], value: u64, search: Search) -> bool {
        let is_settled_so =
            |form: &Form| self.may_be_settled(form) && self.look_up(form).settled_value() == Some(value);
        self.rules.any_form(position, search, is_settled_so)
    }

    /// A quick test that every settled sum passes: its lands without a claim cancel in pairs, so their fingerprints do.
    fn may_be_settled(&self, form: &Form) -> bool {
        let mut unclaimed = 0;
        for land in &form.lands {
            let fingerprint = fingerprint(land);
            if !self.fingerprints.may_have(fingerprint) {
                unclaimed ^= fingerprint;
            }
        }
        unclaimed == 0
    }
}
