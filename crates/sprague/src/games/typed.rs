//! Reads the moves that players type in the heap games, such as `take 2 from heap 1` or just `2 1`.

use std::ops::Range;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use sprague_core::{ParseError, words};
use sprague_heaps::{Set, number};

const FILLER: [&str; 13] =
    ["take", "remove", "mark", "from", "to", "on", "of", "the", "pile", "heaps", "stone", "stones", "square"];

/// A typed move: an amount, and perhaps a heap and a keyword.
pub(super) struct Typed {
    pub amount: BigUint,
    amount_span: Range<usize>,
    heap: Option<(BigUint, Range<usize>)>,
    pub has_keyword: bool,
    length: usize,
    /// What the player calls a heap.
    noun: &'static str,
}

impl Typed {
    /// The number after `heap` is the heap, wherever it stands; otherwise the amount comes first.
    pub fn read(text: &str, keyword: Option<&str>, help: &str) -> Result<Self, ParseError> {
        Self::read_in("heap", text, keyword, help)
    }

    /// The index of the heap in a move that has no amount.
    pub fn read_heap(text: &str, heaps: usize) -> Result<usize, ParseError> {
        let mut numbers =
            words(text).filter(|(word, _)| !["heap", "pile", "the"].contains(&word.to_lowercase().as_str()));
        let heap = numbers.next().map(|(word, span)| Ok((number::read(word, span.clone())?, span))).transpose()?;
        if let Some((_, span)) = numbers.next() {
            return Err(ParseError::new("put `into` before the new heaps", span));
        }
        Self { amount: BigUint::ZERO, amount_span: 0..0, heap, has_keyword: false, length: text.len(), noun: "heap" }
            .heap(heaps)
    }

    /// The same as [`read`](Self::read), where a heap has another name.
    pub fn read_in(noun: &'static str, text: &str, keyword: Option<&str>, help: &str) -> Result<Self, ParseError> {
        let unclear = |span: Range<usize>| ParseError::new("this is not a move", span).with_help(help);
        let (mut amount, mut heap, mut has_keyword, mut heap_is_next) = (None, None, false, false);
        for (word, span) in words(text) {
            match word.to_lowercase().as_str() {
                word if word == noun => heap_is_next = true,
                word if Some(word) == keyword => has_keyword = true,
                word if FILLER.contains(&word) => {}
                word if word.starts_with(char::is_alphabetic) => return Err(unclear(span)),
                word => {
                    let slot =
                        if std::mem::take(&mut heap_is_next) || amount.is_some() { &mut heap } else { &mut amount };
                    if slot.replace((number::read(word, span.clone())?, span.clone())).is_some() {
                        return Err(unclear(span));
                    }
                }
            }
        }
        let (amount, amount_span) = amount.ok_or_else(|| unclear(0..text.len()))?;
        if amount.is_zero() {
            let rule = if noun == "heap" { "a move takes at least one stone" } else { "squares are counted from 1" };
            return Err(ParseError::new(rule, amount_span));
        }
        Ok(Self { amount, amount_span, heap, has_keyword, length: text.len(), noun })
    }

    pub fn names_a_heap(&self) -> bool {
        self.heap.is_some()
    }

    /// The index of the heap, which may go unsaid if there is only one.
    pub fn heap(&self, heaps: usize) -> Result<usize, ParseError> {
        match &self.heap {
            None if heaps == 1 => Ok(0),
            None => Err(ParseError::new(format!("say which {}", self.noun), self.length..self.length)
                .with_help("put its number last")),
            Some((number, span)) => {
                let at = number.to_usize().and_then(|number| number.checked_sub(1)).filter(|&at| at < heaps);
                at.ok_or_else(|| {
                    ParseError::new(
                        if heaps == 1 {
                            format!("there is only one {}", self.noun)
                        } else {
                            format!("the {}s are numbered 1 to {heaps}", self.noun)
                        },
                        span.clone(),
                    )
                })
            }
        }
    }

    /// Fails unless the amount is at most `most`, which is what `holder` has.
    pub fn at_most(&self, most: &BigUint, holder: &str) -> Result<(), ParseError> {
        if self.amount <= *most { Ok(()) } else { Err(self.refuse(format!("{holder} has only {most}"))) }
    }

    /// Fails unless the amount is in the set.
    pub fn within(&self, set: &Set) -> Result<(), ParseError> {
        if set.contains(&self.amount) { Ok(()) } else { Err(self.refuse(format!("a move takes {}", set.in_words()))) }
    }

    pub fn refuse(&self, message: String) -> ParseError {
        ParseError::new(message, self.amount_span.clone())
    }
}
