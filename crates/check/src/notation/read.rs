//! Reads positions from text.

use foldhash::HashMap;

use crate::canonical::canonical;
use crate::error::{Error, Fault, Limit};
use crate::land::{Land, MAX_LIVES, PORTS, Position, Symbol, lands};
use crate::reduce::{Reducer, SPOT_LIVES, Vertex};
use crate::version::Version;

/// Reads a decimal number. One that is too large to hold is past every limit, so it is given as the largest.
pub fn read_number(text: &str) -> Option<u64> {
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    Some(text.parse().unwrap_or(u64::MAX))
}

/// Reads a position, and reduces it. An error is reported at `line`.
pub fn read_position(mut text: &str, version: Version, line: u64) -> Result<Position, Error> {
    // The notation puts a dot after a position that is all digits. A proof needs none, but may have it.
    if let Some(digits) = text.strip_suffix('.')
        && read_number(digits).is_some()
    {
        text = digits;
    }
    if text == "!" {
        return Ok(Position::new());
    }
    let mut reader = Reader::new(version, line);
    for land in text.split('+') {
        reader.read_land(land)?;
    }
    Ok(reader.reducer.finish().to_vec())
}

/// Reads a position that must reduce to exactly one land.
pub fn read_land(text: &str, version: Version, line: u64) -> Result<Land, Error> {
    let position = read_position(text, version, line)?;
    let lands: Vec<&[Symbol]> = lands(&position).collect();
    match lands[..] {
        [land] => Ok(canonical(land)),
        _ => Err(Fault::NotOneLand(lands.len()).at(line)),
    }
}

/// Reads a side of a rule, and reduces it. The letters `A` and `B` are its ports.
pub fn read_part(text: &str, line: u64) -> Result<Position, Error> {
    let mut reader = Reader::new(Version::LATEST, line);
    reader.has_ports = true;
    for land in text.split('+') {
        reader.read_land(land)?;
    }
    Ok(reader.reducer.finish().to_vec())
}

/// Reads one position into a reducer. A letter is known by its name, which is 1 for `A` or `a`, and so on.
struct Reader {
    line: u64,
    reducer: Reducer,
    /// Whether `A` and `B` are ports.
    has_ports: bool,
    /// The lives of all vertices so far.
    lives: u32,
    /// The upper-case letters of the unfinished land, by name.
    upper_case: HashMap<u64, Letter>,
    /// The lower-case letters of the unfinished boundary, by name.
    lower_case: HashMap<u64, Letter>,
}

/// A letter that has been read.
struct Letter {
    vertex: Vertex,
    /// The region of each of its corners so far.
    regions: Vec<usize>,
}

impl Reader {
    fn new(version: Version, line: u64) -> Self {
        Self {
            line,
            reducer: Reducer::new(version),
            has_ports: false,
            lives: 0,
            upper_case: HashMap::default(),
            lower_case: HashMap::default(),
        }
    }

    fn read_land(&mut self, text: &str) -> Result<(), Error> {
        for (region_number, region) in text.split('|').enumerate() {
            for boundary in region.split('.') {
                self.read_boundary(boundary, region_number)?;
            }
            self.reducer.end_region();
        }
        for (_, letter) in self.upper_case.drain() {
            let is_in_two_regions = matches!(letter.regions[..], [first, second] if first != second);
            if !is_in_two_regions {
                return Err(Fault::UnpairedUpperCase.at(self.line));
            }
        }
        Ok(())
    }

    fn read_boundary(&mut self, mut text: &str, region: usize) -> Result<(), Error> {
        if let Some(spot_count) = read_spot_count(text) {
            for _ in 0..spot_count {
                let spot = self.add_vertex(SPOT_LIVES)?;
                self.reducer.add_boundary(&[&[spot]]);
            }
            return Ok(());
        }
        if text.is_empty() {
            return Err(Fault::EmptyBoundary.at(self.line));
        }

        let mut walk = Vec::new();
        while let Some(character) = take_character(&mut text) {
            let vertex = match character {
                '1' => self.add_vertex(2)?,
                '2' => self.add_vertex(1)?,
                _ => match take_name(character, &mut text) {
                    Some(name) => self.add_letter_corner(character.is_ascii_uppercase(), name, region)?,
                    None => return Err(Fault::MalformedCorner(character).at(self.line)),
                },
            };
            walk.push(vertex);
        }
        for (_, letter) in self.lower_case.drain() {
            if letter.regions.len() != 2 {
                return Err(Fault::UnpairedLowerCase.at(self.line));
            }
        }
        self.reducer.add_boundary(&[&walk]);
        Ok(())
    }

    /// Notes a corner of a letter, and returns its vertex. The first corner makes the vertex.
    fn add_letter_corner(&mut self, is_upper_case: bool, name: u64, region: usize) -> Result<Vertex, Error> {
        if self.has_ports && is_upper_case && name <= PORTS.len() as u64 {
            return self.add_port(PORTS[name as usize - 1]);
        }
        if let Some(letter) = self.letters(is_upper_case).get_mut(&name) {
            letter.regions.push(region);
            return Ok(letter.vertex);
        }
        let vertex = self.add_vertex(1)?;
        let mut regions = Vec::with_capacity(2);
        regions.push(region);
        self.letters(is_upper_case).insert(name, Letter { vertex, regions });
        Ok(vertex)
    }

    fn add_port(&mut self, port: Symbol) -> Result<Vertex, Error> {
        let vertex = self.add_vertex(1)?;
        match self.reducer.port(port).replace(vertex) {
            Some(_) => Err(Fault::RepeatedPort.at(self.line)),
            None => Ok(vertex),
        }
    }

    fn letters(&mut self, is_upper_case: bool) -> &mut HashMap<u64, Letter> {
        if is_upper_case { &mut self.upper_case } else { &mut self.lower_case }
    }

    fn add_vertex(&mut self, lives: u8) -> Result<Vertex, Error> {
        self.lives += u32::from(lives);
        if self.lives > MAX_LIVES {
            return Err(Limit::Lives.at(self.line));
        }
        Ok(self.reducer.add_vertex(lives))
    }
}

/// The number of spots, if the boundary is `0`, or `0*N` with N at least 1.
fn read_spot_count(boundary: &str) -> Option<u64> {
    if boundary == "0" {
        return Some(1);
    }
    let digits = boundary.strip_prefix("0*")?;
    read_number(digits).filter(|&count| count > 0)
}

/// Removes the first character from the text, and returns it.
fn take_character(text: &mut &str) -> Option<char> {
    let character = text.chars().next()?;
    *text = &text[character.len_utf8()..];
    Some(character)
}

/// The name of a letter. After `Z` or `m` it is the number in brackets, which is removed from the text that follows.
fn take_name(letter: char, text: &mut &str) -> Option<u64> {
    match letter {
        'A'..='Y' => Some(letter as u64 - 'A' as u64 + 1),
        'a'..='l' => Some(letter as u64 - 'a' as u64 + 1),
        'Z' | 'm' => {
            let (digits, rest) = text.strip_prefix('(')?.split_once(')')?;
            *text = rest;
            // The largest number stands for all that are too large, so it would not tell two names apart.
            read_number(digits).filter(|name| (1..u64::MAX).contains(name))
        }
        _ => None,
    }
}
