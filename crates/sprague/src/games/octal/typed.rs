//! Reads the moves that players type in take-and-break games, such as `take 2 from heap 1 and split into 3 and 4`.

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use sprague_core::{ParseError, words};
use sprague_heaps::number;
use sprague_heaps::octal::{Cut, MOST_PARTS};

use super::position::Rows;
use crate::explain::octal::ways_to_leave;
use crate::games::typed::Typed;
use crate::model::Move;

const BEFORE_PARTS: [&str; 3] = ["leaving", "leave", "into"];

pub(super) fn help(rows: &Rows) -> String {
    let (is_single, code) = (rows.sizes.len() == 1, &rows.game.code);
    let split = if is_single { "`split into 2 and 5`" } else { "`split heap 1 into 2 and 5`" };
    let take = if is_single {
        "`take 2` or `take 2 and split into 3 and 4`"
    } else {
        "`take 2 from heap 1` or `take 2 from heap 1 and split into 3 and 4`"
    };
    match (rows.game.has_strips(), code.digit_of(&BigUint::ZERO)) {
        (true, _) if is_single => "type the square to mark, counted from 1".to_owned(),
        (true, _) => "type the square and the strip, as in `mark square 2 of strip 3` or just `2 3`".to_owned(),
        _ if code.is_unequal() => format!("type the new heaps, as in {split}"),
        (_, 0) => format!("type what you take and any split of the rest, as in {take}"),
        _ => format!("type a move such as {split}, {take}"),
    }
}

pub(super) fn read(rows: &Rows, text: &str) -> Result<Move, ParseError> {
    if rows.game.has_strips() {
        return read_mark(rows, text);
    }
    if let Some(found) = read_split(rows, text) {
        return Ok(found);
    }
    let mark = words(text).find(|(word, _)| BEFORE_PARTS.contains(&word.to_lowercase().as_str()));
    let head = &text[..mark.as_ref().map_or(text.len(), |(_, span)| span.start)];
    let (at, taken) = match words(head).next().filter(|(word, _)| word.eq_ignore_ascii_case("split")) {
        Some((_, span)) => (
            Typed::read_heap(&head[span.end..], rows.sizes.len()).map_err(|error| error.shifted(span.end))?,
            BigUint::ZERO,
        ),
        None => {
            let end = words(head).find(|(word, _)| ["and", "split"].contains(&word.to_lowercase().as_str()));
            let typed = Typed::read(&head[..end.map_or(head.len(), |(_, span)| span.start)], None, &help(rows))?;
            let at = typed.heap(rows.sizes.len())?;
            typed.at_most(&rows.sizes[at], &format!("heap {}", at + 1))?;
            (at, typed.amount)
        }
    };
    let listed = mark.map_or(text.len(), |(_, span)| span.end);
    let parts = read_parts(&text[listed..], &rows.sizes[at] - &taken).map_err(|error| error.shifted(listed))?;
    if rows.game.code.allows(&taken, &parts) {
        return Ok(rows.make(at, Cut { taken, parts }));
    }
    let rule = match (ways_to_leave(rows.game.code.digit_of(&taken)), taken.is_zero()) {
        _ if rows.game.code.is_unequal() => "a move splits a heap into two of different sizes".to_owned(),
        (None, true) => "a move must take something".to_owned(),
        (None, false) => format!("no move takes {taken}"),
        (Some(ways), true) => format!("a split must leave {ways}"),
        (Some(ways), false) => format!("taking {taken} must leave {ways}"),
    };
    Err(ParseError::new(rule, 0..text.len()).with_help(help(rows)))
}

/// A legal split that names its heap only by its parts: `split into 2 and 5`, `split 7 into 2 and 5`, and where no move
/// takes stones, `2 5`.
fn read_split(rows: &Rows, text: &str) -> Option<Move> {
    let (text, code) = (text.to_lowercase(), &rows.game.code);
    let (size, listed) = match text.trim_start().strip_prefix("split") {
        Some(rest) => rest.split_once("into")?,
        None => code.is_unequal().then_some(("", text.as_str()))?,
    };
    let parts = words(listed).filter(|&(word, _)| word != "and").map(|(word, span)| number::read(word, span).ok());
    let parts: Vec<BigUint> = parts.take(MOST_PARTS + 1).collect::<Option<_>>()?;
    let (sum, taken) = (parts.iter().sum::<BigUint>(), BigUint::ZERO);
    // A number that is the place of such a heap means that one.
    let is_place = sum.to_usize().and_then(|place| rows.sizes.get(place.checked_sub(1)?)) == Some(&sum);
    let is_named = size.trim().is_empty() || !is_place && number::read(size.trim(), 0..0).as_ref() == Ok(&sum);
    let at = rows.sizes.iter().position(|size| *size == sum)?;
    let is_legal = parts.len() > 1 && !parts.contains(&taken) && code.allows(&taken, &parts);
    (is_named && is_legal).then(|| rows.make(at, Cut { taken, parts }))
}

/// The heaps that are named, and then what is left of `stones`, without any that are empty.
fn read_parts(text: &str, mut stones: BigUint) -> Result<Vec<BigUint>, ParseError> {
    let (all, mut parts) = (stones.clone(), Vec::new());
    for (word, span) in words(text).filter(|(word, _)| !word.eq_ignore_ascii_case("and")) {
        let part = number::read(word, span.clone())?;
        if part > stones {
            return Err(ParseError::new(format!("the new heaps can hold only {all} in all"), span));
        }
        stones -= &part;
        parts.push(part);
    }
    if parts.len() > 1 && !stones.is_zero() {
        return Err(ParseError::new(format!("the new heaps must hold {all} in all"), 0..text.len()));
    }
    Ok(parts.into_iter().chain([stones]).filter(|part| !part.is_zero()).collect())
}

fn read_mark(rows: &Rows, text: &str) -> Result<Move, ParseError> {
    let typed = Typed::read_in("strip", text, None, &help(rows))?;
    let at = typed.heap(rows.sizes.len())?;
    typed.at_most(&rows.sizes[at], &format!("strip {}", at + 1))?;
    let (before, after) = (&typed.amount - 1u8, &rows.sizes[at] - &typed.amount);
    Ok(rows.make(at, Cut { taken: 3u8.into(), parts: vec![before, after] }))
}
