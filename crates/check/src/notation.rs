//! Reads and writes the notation of `docs/notation.md`.

use std::collections::HashMap;

use crate::canonical::canonical;
use crate::land::{BAR, DOT, Land, ONE, PLUS, SPOTS, Symbol, inner, link, parts};
use crate::reduce::{Reducer, Vertex};
use crate::{Error, invalid, refused};

const MAX_LIVES: u32 = 765;

/// A decimal number. One that is too large to hold is past every limit, so it is given as the largest.
pub fn number(text: &str) -> Option<u64> {
    (!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())).then(|| text.parse().unwrap_or(u64::MAX))
}

/// Reads a position, and reduces it.
pub fn read(text: &str, line: u64) -> Result<Vec<Symbol>, Error> {
    let mut reader = Reader { line, ..Reader::default() };
    // The notation puts a dot after a position that is all digits. A proof needs none, but may have it.
    let text = text.strip_suffix('.').filter(|digits| number(digits).is_some()).unwrap_or(text);
    if text != "!" {
        text.split('+').try_for_each(|land| reader.land(land))?;
    }
    Ok(reader.out.finish().to_vec())
}

/// Reads a position that must reduce to exactly one land.
pub fn read_land(text: &str, line: u64) -> Result<Land, Error> {
    match parts(&read(text, line)?, PLUS).collect::<Vec<_>>()[..] {
        [land] => Ok(canonical(land)),
        ref lands => Err(invalid(line, format!("expected one land, but this reduces to {}", lands.len()))),
    }
}

/// A letter that has been met: its vertex, and the region of each corner so far.
type Letters = HashMap<u64, (Vertex, Vec<usize>)>;

#[derive(Default)]
struct Reader {
    line: u64,
    out: Reducer,
    lives: u32,
    region: usize,
    upper: Letters,
    lower: Letters,
}

impl Reader {
    fn land(&mut self, text: &str) -> Result<(), Error> {
        for region in text.split('|') {
            region.split('.').try_for_each(|boundary| self.boundary(boundary))?;
            self.out.end_region();
            self.region += 1;
        }
        if !self.upper.drain().all(|(_, (_, regions))| matches!(regions[..], [a, b] if a != b)) {
            return Err(invalid(self.line, "an upper-case letter must appear once in each of two regions of its land"));
        }
        Ok(())
    }

    fn boundary(&mut self, mut text: &str) -> Result<(), Error> {
        if let Some(spots @ 1..) = if text == "0" { Some(1) } else { text.strip_prefix("0*").and_then(number) } {
            return (0..spots).try_for_each(|_| self.vertex(3).map(|spot| self.out.boundary(&[&[spot]])));
        }
        let mut walk = vec![self.corner(&mut text)?];
        while !text.is_empty() {
            walk.push(self.corner(&mut text)?);
        }
        if !self.lower.drain().all(|(_, (_, corners))| corners.len() == 2) {
            return Err(invalid(self.line, "a lower-case letter must appear exactly twice on its boundary"));
        }
        self.out.boundary(&[&walk]);
        Ok(())
    }

    /// Takes one corner from the start of the text.
    fn corner(&mut self, text: &mut &str) -> Result<Vertex, Error> {
        let mut chars = text.chars();
        let first = chars.next().ok_or_else(|| invalid(self.line, "a boundary is empty"))?;
        *text = chars.as_str();
        match first {
            '1' => self.vertex(2),
            '2' => self.vertex(1),
            'a'..='l' | 'A'..='Y' => self.letter(first, first.to_ascii_lowercase() as u64 - 'a' as u64 + 1),
            'm' | 'Z' => {
                let (index, rest) = text.strip_prefix('(').and_then(|text| text.split_once(')')).unwrap_or_default();
                *text = rest;
                match number(index) {
                    Some(index @ 1..=0xffff_ffff) => self.letter(first, index),
                    _ => Err(invalid(self.line, format!("expected a name such as `{first}(30)`"))),
                }
            }
            '0' => Err(invalid(self.line, "spots are a boundary of their own, such as `0` or `0*5`")),
            _ => Err(invalid(self.line, format!("a position cannot have {first:?} here"))),
        }
    }

    fn letter(&mut self, case: char, index: u64) -> Result<Vertex, Error> {
        let known = self.letters(case).get(&index).map(|letter| letter.0);
        let (vertex, region) = (known.map_or_else(|| self.vertex(1), Ok)?, self.region);
        self.letters(case).entry(index).or_insert((vertex, Vec::new())).1.push(region);
        Ok(vertex)
    }

    fn letters(&mut self, case: char) -> &mut Letters {
        if case.is_ascii_uppercase() { &mut self.upper } else { &mut self.lower }
    }

    fn vertex(&mut self, lives: u8) -> Result<Vertex, Error> {
        self.lives += u32::from(lives);
        if self.lives > MAX_LIVES {
            return Err(refused(self.line, "a position has more than 765 lives"));
        }
        Ok(self.out.vertex(lives))
    }
}

/// Writes a position or a land for a message.
pub fn write(position: &[Symbol]) -> String {
    let region = |region| parts(region, DOT).map(write_boundary).collect::<Vec<_>>().join(".");
    let lands: Vec<Land> = parts(position, PLUS).map(canonical).collect();
    let lands: Vec<_> = lands.iter().map(|land| parts(land, BAR).map(region).collect::<Vec<_>>().join("|")).collect();
    if lands.is_empty() { "!".to_owned() } else { lands.join("+") }
}

fn write_boundary(boundary: &[Symbol]) -> String {
    let name = |first: u8, escape: u8, index: usize| match (first..escape).nth(index) {
        Some(letter) => char::from(letter).to_string(),
        None => format!("{}({})", char::from(escape), index + 1),
    };
    let opens = |i: &usize| inner(boundary[*i]).is_some_and(|steps| i + steps < boundary.len());
    let corner = |(i, &symbol): (usize, &Symbol)| match (link(symbol), inner(symbol)) {
        (Some(link), _) => name(b'A', b'Z', link),
        (_, Some(steps)) => name(b'a', b'm', (0..i.min((i + steps) % boundary.len())).filter(opens).count()),
        _ if symbol == SPOTS + 1 => "0".to_owned(),
        _ if symbol > SPOTS => format!("0*{}", symbol - SPOTS),
        _ => if symbol == ONE { "1" } else { "2" }.to_owned(),
    };
    boundary.iter().enumerate().map(corner).collect()
}
