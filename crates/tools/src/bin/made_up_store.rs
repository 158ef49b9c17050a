//! Writes a log of made-up results, to time the opening of a large store. Their nimbers are false.
//!
//! ```sh
//! cargo run --release --bin made_up_store COUNT < real/results.log > large/results.log
//! ```
//!
//! The real results of the input come first, so that a search can be seen to find them. Each made-up land has 200 spots
//! or more, so no feasible search meets one.

use std::error::Error;
use std::fmt::Write as _;
use std::io::{self, BufWriter, Write};

/// How many bits of its number each of the two boundaries of a made-up land spells.
const BITS_PER_BOUNDARY: u64 = 12;
/// The rest of the number is in the count of spots, which is this or more.
const MIN_SPOTS: u64 = 200;
/// With more results, a land would have more lives than a position may.
const MAX_COUNT: u64 = 25 << (2 * BITS_PER_BOUNDARY);

/// Replaces the text by the line of the result with this number. Different numbers give different lands.
fn spell(number: u64, text: &mut String) {
    text.clear();
    let _ = write!(text, "n 0*{}", MIN_SPOTS + (number >> (2 * BITS_PER_BOUNDARY)));
    // The letters keep each boundary from being turned into another, and their contents from being mirrored.
    for (boundary, start) in [(0, ".a1a"), (1, ".a12a")] {
        text.push_str(start);
        for bit in 0..BITS_PER_BOUNDARY {
            text.push(if number >> (boundary * BITS_PER_BOUNDARY + bit) & 1 == 1 { '1' } else { '2' });
        }
    }
    text.push_str(" 0 1");
}

fn main() -> Result<(), Box<dyn Error>> {
    let count: u64 = std::env::args().nth(1).ok_or("give the number of results")?.parse()?;
    if count > MAX_COUNT {
        return Err(format!("give at most {MAX_COUNT} results").into());
    }
    let real = io::read_to_string(io::stdin())?;
    let last_line = real.lines().skip(1).last().ok_or("give the log of a store that has results")?;
    let mut checksum = u32::from_str_radix(last_line.split(' ').next().unwrap_or_default(), 16)?;

    let mut out = BufWriter::with_capacity(1 << 20, io::stdout().lock());
    out.write_all(real.as_bytes())?;
    let mut text = String::new();
    for number in 0..count {
        spell(number, &mut text);
        let mut hasher = crc32fast::Hasher::new_with_initial(checksum);
        hasher.update(text.as_bytes());
        checksum = hasher.finalize();
        writeln!(out, "{checksum:08x} {text}")?;
    }
    Ok(out.flush()?)
}
