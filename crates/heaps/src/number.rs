//! Reads whole numbers, such as `27`, `10^100` and `2^64-1`.

use std::ops::{Range, RangeInclusive};

use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};
use sprague_core::{ParseError, words};

/// The most decimal digits in one number, give or take one.
const MAX_DIGITS: u64 = 100_001;
/// The most digits in all the numbers of a list together, and in all the powers of a text.
const MAX_TOTAL_DIGITS: u64 = 25_000_000;

/// About how many decimal digits a number of this many bits has, and never more.
fn digits(bits: u64) -> u64 {
    bits.saturating_mul(30_102) / 100_000
}

/// Reads one number: digits, or a power with an optional `+` or `-` term. `span` is where `word` stands.
pub fn read(word: &str, span: Range<usize>) -> Result<BigUint, ParseError> {
    let too_large = || {
        ParseError::new("the number is too large", span.clone())
            .with_help(format!("the limit is 10^{}", MAX_DIGITS - 1))
    };
    let plain = |part: &str| match part.bytes().all(|byte| byte.is_ascii_digit()) {
        true if part.len() as u64 > MAX_DIGITS => Err(too_large()),
        true if !part.is_empty() => {
            part.parse::<u64>().map(BigUint::from).or_else(|_| part.parse().map_err(|_| too_large()))
        }
        _ => Err(not_whole(word, span.clone())),
    };
    let Some((base, rest)) = word.split_once('^') else { return plain(word) };
    let (exponent, term) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
    let (base, exponent) = (plain(base)?, plain(exponent)?);
    let power = match exponent.to_u32() {
        _ if exponent.is_zero() => BigUint::one(),
        _ if base.bits() <= 1 => base,
        Some(exponent) if digits((base.bits() - 1).saturating_mul(exponent.into())) <= MAX_DIGITS => base.pow(exponent),
        _ => return Err(too_large()),
    };
    if digits(power.bits()) >= MAX_DIGITS {
        return Err(too_large());
    }
    match term.split_at_checked(1) {
        None => Ok(power),
        Some(("+", term)) => Ok(power + plain(term)?),
        Some((_, term)) => {
            Some(plain(term)?).filter(|term| *term <= power).map(|term| power - term).ok_or_else(|| negative(span))
        }
    }
}

fn negative(span: Range<usize>) -> ParseError {
    ParseError::new("a count cannot be negative", span)
}

fn not_whole(word: &str, span: Range<usize>) -> ParseError {
    let is_numeric = word.contains(|c: char| c.is_ascii_digit());
    if is_numeric && word.starts_with(['-', '−']) {
        negative(span)
    } else if is_numeric && word.contains(['.', '/']) {
        ParseError::new("a count cannot be a fraction", span)
            .with_help("give whole numbers, separated by spaces or commas")
    } else {
        ParseError::new("this is not a whole number", span)
            .with_help("write digits, or a power such as 10^100 or 2^64-1")
    }
}

/// Reads every word of `text` as a number, and gives each with its place.
pub fn read_all(text: &str) -> impl Iterator<Item = Result<(BigUint, Range<usize>), ParseError>> {
    let mut total = 0;
    words(text).map(move |(word, span)| {
        let follows_comma =
            text[..span.start].strip_suffix(',').is_some_and(|rest| rest.ends_with(|c: char| c.is_ascii_digit()));
        if follows_comma && word.len() == 3 && word.starts_with('0') {
            return Err(ParseError::new("this looks like a thousands separator", span.start - 1..span.end)
                .with_help("a comma separates numbers, so write 1000 for a thousand"));
        }
        let number = read(word, span.clone())?;
        total += digits(number.bits()).max(8);
        if total > MAX_TOTAL_DIGITS {
            return Err(too_long(span));
        }
        Ok((number, span))
    })
}

fn too_long(span: Range<usize>) -> ParseError {
    ParseError::new("the position is too long", span)
        .with_help(format!("the limit is {MAX_TOTAL_DIGITS} digits in all, and a number counts as 8 at least"))
}

/// Refuses a text whose powers would have too many digits together, without working any of them out.
pub fn check_powers(text: &str) -> Result<(), ParseError> {
    let (mut total, is_digit) = (0.0, |c: char| c.is_ascii_digit());
    text.match_indices('^').try_for_each(|(at, _)| {
        let start = text[..at].trim_end_matches(is_digit).len();
        let end = text.len() - text[at + 1..].trim_start_matches(is_digit).len();
        let [base, exponent] = [start..at, at + 1..end].map(|part| text[part].parse::<f64>().unwrap_or(0.0));
        total += (base.max(1.0).log10().min(MAX_DIGITS as f64) * exponent.min(f64::MAX)).min(MAX_DIGITS as f64);
        if total > MAX_TOTAL_DIGITS as f64 { Err(too_long(start..end)) } else { Ok(()) }
    })
}

/// The numbers of a run, in order.
pub fn each_of(run: RangeInclusive<BigUint>) -> impl Iterator<Item = BigUint> {
    let (first, last) = run.into_inner();
    std::iter::successors(Some(first), |number| Some(number + 1u8)).take_while(move |number| *number <= last)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers() {
        for (word, value) in
            [("007", 7u64), ("10^3", 1000), ("2^64-1", u64::MAX), ("2^3+1", 9), ("0^0", 1), ("1^99999999999", 1)]
        {
            assert_eq!(read(word, 0..0), Ok(value.into()), "{word}");
        }
        assert_eq!(read("10^100000", 0..0).unwrap().to_string().len(), 100_001);
        for word in [
            "",
            "^",
            "2^",
            "^2",
            "2^-1",
            "2^2-5",
            "2^2^2",
            "1e9",
            "1_0",
            "+1",
            "٣",
            "10^100010",
            "10^999999999",
            "2^2é",
        ] {
            assert!(read(word, 0..0).is_err(), "{word}");
        }
    }
}
