//! Reads and writes the notation of `docs/notation.md`.

use std::collections::HashMap;

use crate::canonical::canonical;
use crate::land::{BAR, DOT, Land, ONE, PLUS, SPOTS, Symbol, link, partner, parts};
use crate::reduce::{Reducer, Vertex};
use crate::{Error, Version, invalid, refused};

/// A decimal number. One that is too large to hold is past every limit, so it is given as the largest.
pub fn number(text: &str) -> Option<u64> {
    (!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())).then(|| text.parse().unwrap_or(u64::MAX))
}

/// Reads a position, and reduces it.
pub fn read(text: &str, version: Version, line: u64) -> Result<Vec<Symbol>, Error> {
    let mut reader = Reader { line, out: Reducer::new(version), ..Reader::default() };
    // The notation puts a dot after a position that is all digits. A proof needs none, but may have it.
    let text = text.strip_suffix('.').filter(|digits| number(digits).is_some()).unwrap_or(text);
    if text != "!" {
        text.split('+').try_for_each(|land| reader.land(land))?;
    }
    Ok(reader.out.finish().to_vec())
}

/// Reads a position that must reduce to exactly one land.
pub fn read_land(text: &str, version: Version, line: u64) -> Result<Land, Error> {
    match parts(&read(text, version, line)?, PLUS).collect::<Vec<_>>()[..] {
        [land] => Ok(canonical(land)),
        ref lands => Err(invalid(line, format!("expected one land, but this reduces to {}", lands.len()))),
    }
}

/// Reads a region of a rule, and reduces it. Its links become ports.
pub fn read_region(text: &str, line: u64) -> Result<Land, Error> {
    let mut reader = Reader { line, out: Reducer::new(Version::Two), ..Reader::default() };
    text.split('.').try_for_each(|boundary| reader.boundary(boundary, 0))?;
    for (&name, (vertex, corners)) in &reader.letters[0] {
        if name > 2 || corners.len() > 1 {
            return Err(invalid(line, "a region of a rule may have no links but `A` and `B`, once each"));
        }
        reader.out.ports[name as usize - 1] = Some(*vertex);
    }
    reader.out.end_region();
    Ok(reader.out.finish().into_iter().filter(|&symbol| symbol != PLUS).collect())
}

#[derive(Default)]
struct Reader {
    line: u64,
    out: Reducer,
    lives: u32,
    /// The upper-case and the lower-case letters in use, each with its vertex and the region of each corner.
    letters: [HashMap<u64, (Vertex, Vec<usize>)>; 2],
}

impl Reader {
    fn land(&mut self, text: &str) -> Result<(), Error> {
        for (index, region) in text.split('|').enumerate() {
            region.split('.').try_for_each(|boundary| self.boundary(boundary, index))?;
            self.out.end_region();
        }
        if !self.letters[0].drain().all(|(_, (_, regions))| matches!(regions[..], [a, b] if a != b)) {
            return Err(invalid(self.line, "an upper-case letter must appear once in each of two regions of its land"));
        }
        Ok(())
    }

    fn boundary(&mut self, mut text: &str, region: usize) -> Result<(), Error> {
        if let Some(spots @ 1..) = if text == "0" { Some(1) } else { text.strip_prefix("0*").and_then(number) } {
            return (0..spots).try_for_each(|_| self.vertex(3).map(|spot| self.out.boundary(&[&[spot]])));
        }
        let mut walk = Vec::new();
        while walk.is_empty() || !text.is_empty() {
            walk.push(self.corner(&mut text, region)?);
        }
        if !self.letters[1].drain().all(|(_, (_, corners))| corners.len() == 2) {
            return Err(invalid(self.line, "a lower-case letter must appear exactly twice on its boundary"));
        }
        self.out.boundary(&[&walk]);
        Ok(())
    }

    /// Takes one corner from the start of the text.
    fn corner(&mut self, text: &mut &str, region: usize) -> Result<Vertex, Error> {
        let first = text.chars().next().ok_or_else(|| invalid(self.line, "a boundary is empty"))?;
        *text = &text[first.len_utf8()..];
        let name = match first {
            '1' | '2' => return self.vertex(if first == '1' { 2 } else { 1 }),
            'a'..='l' | 'A'..='Y' => Some(first.to_ascii_lowercase() as u64 - 'a' as u64 + 1),
            'm' | 'Z' => {
                let digits;
                (digits, *text) = text.strip_prefix('(').and_then(|text| text.split_once(')')).unwrap_or_default();
                number(digits).filter(|name| (1..u64::MAX).contains(name))
            }
            _ => None,
        };
        let name = name.ok_or_else(|| invalid(self.line, format!("the position is malformed at a {first:?}")))?;
        let case = usize::from(first.is_ascii_lowercase());
        let vertex = self.letters[case].get(&name).map(|letter| Ok(letter.0)).unwrap_or_else(|| self.vertex(1))?;
        self.letters[case].entry(name).or_insert((vertex, Vec::new())).1.push(region);
        Ok(vertex)
    }

    fn vertex(&mut self, lives: u8) -> Result<Vertex, Error> {
        self.lives += u32::from(lives);
        if self.lives > 765 {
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
    let opens = |i: &usize| partner(boundary, *i) > Some(*i);
    let corner = |(i, &symbol): (usize, &Symbol)| match (link(symbol), partner(boundary, i)) {
        (Some(link), _) => name(b'A', b'Z', link),
        (_, Some(other)) => name(b'a', b'm', (0..i.min(other)).filter(opens).count()),
        _ if symbol == SPOTS + 1 => "0".to_owned(),
        _ if symbol > SPOTS => format!("0*{}", symbol - SPOTS),
        _ => if symbol == ONE { "1" } else { "2" }.to_owned(),
    };
    boundary.iter().enumerate().map(corner).collect()
}
