//! Replaces small regions by simpler ones that act alike in normal play, perhaps beside a Nim heap of 1.
//!
//! A region with one or two links touches the rest of its land only through their lives. `equivalences.txt` lists such
//! regions, each with its replacement and the heap. `examples/equivalences` derives the list from the rules, and a
//! proof's checker derives each line that it uses again.

use std::sync::{LazyLock, OnceLock};

use crate::sketch::{FIRST_LETTER, Id, Kind, ONE, Region, Sketch, TWO};

/// The links `A` and `B` of a rule, as ids. Its inner letters follow.
const PORTS: [Id; 2] = [FIRST_LETTER, FIRST_LETTER + 2];
/// Rules are filed by this many bits of their region's colour.
const BUCKET_BITS: u32 = 10;

pub(crate) const LIST: &str = include_str!("equivalences.txt");
static RULES: LazyLock<Rules> = LazyLock::new(|| Rules::read(LIST));

/// One line of the list.
pub(crate) struct Rule {
    colour: u32,
    from: Pattern,
    to: Pattern,
    is_odd: bool,
    /// The code of each way to write `from`, and whether `B` comes before `A` in it.
    spellings: OnceLock<Vec<(u128, bool)>>,
}

struct Pattern {
    spots: u8,
    boundaries: Vec<Vec<Id>>,
}

struct Rules {
    /// In the order of their colours.
    all: Vec<Rule>,
    /// Where each bucket starts in `all`.
    starts: Vec<u16>,
}

fn bucket(colour: u32) -> usize {
    (colour >> (u32::BITS - BUCKET_BITS)) as usize
}

impl Pattern {
    fn read(text: &str) -> Self {
        let (mut pattern, mut first_inner) = (Self { spots: 0, boundaries: Vec::new() }, PORTS[1] + 2);
        for boundary in text.split('.') {
            if let Some(count) = boundary.strip_prefix('0') {
                pattern.spots = count.trim_start_matches('*').parse().unwrap_or(1);
                continue;
            }
            let corner = |(at, symbol): (usize, u8)| match symbol {
                b'1' => ONE,
                b'2' => TWO,
                b'A' | b'B' => PORTS[usize::from(symbol - b'A')],
                _ => first_inner + 2 * Id::from(symbol - b'a') + Id::from(boundary.as_bytes()[..at].contains(&symbol)),
            };
            pattern.boundaries.push(boundary.bytes().enumerate().map(corner).collect());
            first_inner += boundary.len() as Id & !1;
        }
        pattern
    }

    /// Adds it to a sketch, with these corners as its links.
    fn draw(&self, links: [Id; 2], sketch: &mut Sketch) -> Region {
        let start = sketch.begin_region();
        for boundary in &self.boundaries {
            let link = |id: Id| PORTS.iter().position(|&port| port == id).map_or(id, |at| links[at]);
            sketch.draft.extend(boundary.iter().copied().map(link));
            let boundary = sketch.finish_boundary();
            sketch.push_boundary(boundary);
        }
        sketch.finish_region(start, self.spots)
    }

    /// Each order of its boundaries, with each start of each, in both directions.
    fn spellings(&self) -> Vec<(u128, bool)> {
        fn extend(code: Code, left: &[Vec<Id>], all: &mut Vec<(u128, bool)>) {
            all.extend(left.is_empty().then_some((code.digits, code.links[0] == PORTS[1])));
            for (at, boundary) in left.iter().enumerate() {
                for start in 0..boundary.len() {
                    let turned = boundary[start..].iter().chain(&boundary[..start]);
                    let code = code.with(turned.map(|&id| (id, PORTS.contains(&id))));
                    extend(code, &[&left[..at], &left[at + 1..]].concat(), all);
                }
            }
        }
        let mirrored: Vec<Vec<Id>> = self.boundaries.iter().map(|ids| ids.iter().rev().copied().collect()).collect();
        let mut all = Vec::new();
        [&self.boundaries, &mirrored].into_iter().for_each(|view| extend(Code::new(self.spots), view, &mut all));
        all.sort_unstable();
        all
    }
}

/// A region as it is written, whole and free of names, in four bits a symbol.
#[derive(Clone, Copy)]
struct Code {
    digits: u128,
    /// Its links, in the order in which they come.
    links: [Id; 2],
}

impl Code {
    /// A region of up to this many lives, with two links, takes at most 32 digits and 11 inner letters on a boundary.
    const MOST_LIVES: u16 = 13;

    fn new(spots: u8) -> Self {
        Self { digits: u128::from(spots) + 1, links: [0; 2] }
    }

    /// Adds a boundary, given the id of each corner and whether it is a link.
    #[inline]
    fn with(mut self, corners: impl Iterator<Item = (Id, bool)>) -> Self {
        let (mut inner, mut count) = ([0; Self::MOST_LIVES as usize], 0);
        for (id, is_link) in corners {
            let digit = if is_link {
                self.links[usize::from(self.links[0] != 0)] = id;
                3
            } else if id < FIRST_LETTER {
                1 + usize::from(id / 2)
            } else if let Some(letter) = inner[..count].iter().position(|&first| first == id ^ 1) {
                5 + letter
            } else {
                (inner[count], count) = (id, count + 1);
                4
            };
            self.digits = self.digits << 4 | digit as u128;
        }
        Self { digits: self.digits << 4, ..self }
    }
}

impl Rules {
    fn read(list: &'static str) -> Self {
        let mut sketch = Sketch::default();
        let empty = sketch.checkpoint();
        let rule = |text: &'static str| {
            let mut words = text.split(' ');
            let (from, to) = (Pattern::read(words.next()?), Pattern::read(words.next()?));
            let colour = from.draw(PORTS, &mut sketch).colour;
            sketch.rewind(empty);
            Some(Rule { colour, from, to, is_odd: words.next()? == "1", spellings: OnceLock::new() })
        };
        let mut all: Vec<Rule> = list.lines().filter(|line| !line.starts_with('#')).filter_map(rule).collect();
        all.sort_by_key(|rule| rule.colour);
        let mut starts = vec![0; (1 << BUCKET_BITS) + 1];
        all.iter().for_each(|rule| starts[bucket(rule.colour) + 1] += 1);
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        Self { all, starts }
    }

    /// The rule for a region, and the region's corners for `A` and `B`. The colour only says where to look.
    #[inline]
    fn find(&self, sketch: &Sketch, region: Region) -> Option<(&Rule, [Id; 2])> {
        let at = bucket(region.colour);
        self.all[self.starts[at].into()..self.starts[at + 1].into()]
            .iter()
            .filter(|rule| rule.colour == region.colour)
            .find_map(|rule| rule.fit(sketch, region))
    }
}

impl Rule {
    fn fit(&self, sketch: &Sketch, region: Region) -> Option<(&Self, [Id; 2])> {
        let corners = |&boundary| sketch.corners(boundary).iter().map(|corner| (corner.id, corner.kind == Kind::Link));
        let boundaries = sketch.boundaries(region).iter().map(corners);
        let links = boundaries.clone().flatten().filter(|&(_, is_link)| is_link).count();
        if region.lives > Code::MOST_LIVES || !(1..=2).contains(&links) {
            return None;
        }
        let Code { digits, links: [first, second] } = boundaries.fold(Code::new(region.spots), Code::with);
        let spellings = self.spellings.get_or_init(|| self.from.spellings());
        let (_, is_swapped) = spellings[spellings.binary_search_by_key(&digits, |spelling| spelling.0).ok()?];
        Some((self, if is_swapped { [second, first] } else { [first, second] }))
    }
}

/// What is kept of a position when it is simplified.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Keep {
    /// Every vertex: it is only reduced.
    #[default]
    Vertices,
    /// Its game tree: a boundary `22` becomes `1`.
    Tree,
    /// Its nimber: then the rules apply too.
    Nimber,
}

/// Simplifies each region. True if that leaves a heap of 1.
#[inline]
pub(crate) fn simplify(sketch: &mut Sketch, regions: &mut [Region], keep: Keep) -> bool {
    let mut is_odd = false;
    for region in regions.iter_mut().filter(|region| keep != Keep::Vertices && !region.is_simple) {
        *region = sketch.without_pairs(*region);
        if keep == Keep::Nimber
            && let Some((rule, links)) = RULES.find(sketch, *region)
        {
            *region = rule.to.draw(links, sketch);
            is_odd ^= rule.is_odd;
        }
        region.is_simple = true;
    }
    is_odd
}
