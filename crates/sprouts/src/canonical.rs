//! Splits a reduced sketch into lands, and packs each in a canonical form.
//!
//! Packing has free choices: the first region, each region's direction, the order of its boundaries and where
//! each starts. They are made by comparing *shades*, hashes that depend on no name and no earlier spelling. A
//! shade only ever picks among true spellings of the land, so a tie or a collision can miss a duplicate but cannot
//! merge two games. Ties keep the order given, so packing a packed land changes nothing.

use crate::land::{Land, SYMBOL_CLOSE, SYMBOL_OPEN};
use crate::sketch::{Boundary, ById, Corner, Id, Region, Sketch};

/// What packing knows about a corner of a letter.
#[derive(Clone, Copy, Default)]
struct Note {
    /// What the corner adds to its partner's shade.
    tint: u32,
    region: u16,
    symbol: u16,
}

/// How a boundary is best read.
#[derive(Clone, Copy)]
struct Reading {
    boundary: Boundary,
    shade: u32,
    /// Where to start, forwards and backwards.
    starts: [u16; 2],
    /// Changes sign with the direction, and is zero for a boundary that equals its mirror image.
    twist: i32,
}

/// The letters of the land being packed.
#[derive(Default)]
struct Letters {
    notes: ById<Note>,
    /// The second corner of each letter named so far.
    named: ById<Id>,
    count: u16,
}

#[derive(Default)]
pub(crate) struct Packer {
    letters: Letters,
    /// For each region, its claim to be packed first; zero once it is packed.
    claims: Vec<u64>,
    readings: Vec<Reading>,
    lands: Vec<Land>,
}

impl Packer {
    /// The lands that `regions` make up. They must all be alive.
    pub fn pack(&mut self, sketch: &Sketch, regions: &[Region]) -> &[Land] {
        self.pack_with_heap(sketch, regions, false)
    }

    /// The same, and last, if `is_odd`, a land that is a Nim heap of 1.
    pub fn pack_with_heap(&mut self, sketch: &Sketch, regions: &[Region], is_odd: bool) -> &[Land] {
        self.letters.take_notes(sketch, regions);
        // The region with the most corners has the fewest symmetries, and so the fewest ties.
        self.claims.clear();
        self.claims.extend(regions.iter().map(|region| u64::from(region.corners + 1) << 32 | u64::from(region.colour)));
        let (mut count, mut left) = (0, regions.len());
        self.lands.resize_with(self.lands.len().max(left + 1), Land::default);
        while left > 0 {
            left -= self.pack_land(sketch, regions, count, left);
            count += 1;
        }
        if is_odd {
            self.lands[count].become_one_move();
        }
        &self.lands[..count + usize::from(is_odd)]
    }

    /// Packs a land, following its letters in the order in which they appear. Returns how many regions it has.
    fn pack_land(&mut self, sketch: &Sketch, regions: &[Region], index: usize, left: usize) -> usize {
        let mut next = self.first_region(sketch, regions);
        let (land, letters) = (&mut self.lands[index], &mut self.letters);
        land.clear();
        letters.count = 0;
        let (mut packed, mut followed) = (0, 0);
        loop {
            letters.pack_region(sketch, regions[next], &mut self.readings, land);
            self.claims[next] = 0;
            packed += 1;
            while self.claims[next] == 0 {
                if packed == left || followed == letters.count {
                    return packed;
                }
                next = letters.notes[letters.named[followed]].region.into();
                followed += 1;
            }
        }
    }

    fn first_region(&self, sketch: &Sketch, regions: &[Region]) -> usize {
        let surroundings = |region: Region| {
            let corners = sketch.boundaries(region).iter().flat_map(|&boundary| sketch.corners(boundary));
            corners.fold(0u32, |sum, &corner| sum.wrapping_add(step(self.letters.shade(corner), corner.colour)))
        };
        let highest = self.claims.iter().fold(0, |highest, &claim| claim.max(highest));
        let tied = (0..regions.len()).filter(|&at| self.claims[at] == highest);
        tied.reduce(|best, at| if surroundings(regions[at]) > surroundings(regions[best]) { at } else { best })
            .unwrap_or(0)
    }
}

/// A hash of going from one shade to the next. Were it linear in both, the twists of near shades would cancel.
#[inline]
fn step(from: u32, to: u32) -> u32 {
    from.wrapping_mul(to.wrapping_mul(to).rotate_left(13) | 1)
}

impl Letters {
    fn take_notes(&mut self, sketch: &Sketch, regions: &[Region]) {
        for (at, &region) in (0..).zip(regions) {
            for &boundary in sketch.boundaries(region) {
                let setting = region.colour.wrapping_add(2 * u32::from(boundary.len)) | 1;
                for corner in sketch.corners(boundary) {
                    let symbol = (corner.kind as u16).min(SYMBOL_OPEN);
                    self.notes[corner.id] = Note { tint: corner.colour.wrapping_mul(setting), region: at, symbol };
                }
            }
        }
    }

    #[inline]
    fn shade(&self, corner: Corner) -> u32 {
        corner.colour.wrapping_add(self.notes[corner.id ^ 1].tint)
    }

    #[inline]
    fn pack_region(&mut self, sketch: &Sketch, region: Region, readings: &mut Vec<Reading>, land: &mut Land) {
        land.push_region(region.spots);
        if let &[boundary] = sketch.boundaries(region) {
            let reading = self.read(sketch, boundary);
            return self.write(sketch, reading, reading.twist < 0, true, land);
        }
        readings.clear();
        let mut twist = 0i32;
        for &boundary in sketch.boundaries(region) {
            let reading = self.read(sketch, boundary);
            twist = twist.wrapping_add(reading.twist);
            let mut at = readings.len();
            readings.push(reading);
            while at > 0 && readings[at - 1].shade > reading.shade {
                readings.swap(at - 1, at);
                at -= 1;
            }
        }
        for (at, &reading) in readings.iter().enumerate() {
            self.write(sketch, reading, twist < 0, at + 1 == readings.len(), land);
        }
    }

    /// A boundary starts at the step between neighbours that hashes highest.
    #[inline(always)]
    fn read(&self, sketch: &Sketch, boundary: Boundary) -> Reading {
        let corners = sketch.corners(boundary);
        let last = corners.len() - 1;
        let (mut from, mut from_at) = (self.shade(corners[last]), last as u16);
        if last < 2 {
            let first = self.shade(corners[0]);
            let shade = step(first.max(from), first.min(from)).wrapping_add(last as u32);
            return Reading { boundary, shade, starts: [u16::from(from > first); 2], twist: 0 };
        }
        let (mut forward, mut backward, mut aheads, mut backs) = (0u64, 0u64, 0u32, 0u32);
        for (to_at, &corner) in (0u16..).zip(corners) {
            let to = self.shade(corner);
            let (ahead, back) = (step(from, to), step(to, from));
            forward = forward.max(u64::from(ahead) << 16 | u64::from(!from_at));
            backward = backward.max(u64::from(back) << 16 | u64::from(!to_at));
            (aheads, backs) = (aheads.wrapping_add(ahead), backs.wrapping_add(back));
            (from, from_at) = (to, to_at);
        }
        let starts = [!(forward as u16), !(backward as u16)];
        Reading { boundary, shade: aheads.wrapping_add(backs), starts, twist: aheads.wrapping_sub(backs) as i32 }
    }

    #[inline(always)]
    fn write(&mut self, sketch: &Sketch, reading: Reading, backwards: bool, ends_region: bool, land: &mut Land) {
        let corners = sketch.corners(reading.boundary);
        let len = corners.len();
        let (mut place, stride) =
            (usize::from(reading.starts[usize::from(backwards)]), if backwards { len - 1 } else { 1 });
        let (notes, named, mut count) = (&mut self.notes, &mut self.named, self.count);
        land.push_boundary(len, SYMBOL_CLOSE + count + len as u16, ends_region, || {
            let id = corners[place].id;
            place = (place + stride).min((place + stride).wrapping_sub(len));
            // Naming a letter tints it, so that later ties are broken in step with earlier ones. The writes are
            // idle for anything but the first corner of a letter, which spares a branch.
            let symbol = notes[id].symbol;
            notes[id].tint = !u32::from(count);
            notes[id ^ 1].symbol = SYMBOL_CLOSE + count;
            named[count] = id ^ 1;
            count += u16::from(symbol == SYMBOL_OPEN);
            symbol
        });
        self.count = count;
    }
}
