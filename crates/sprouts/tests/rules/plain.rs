//! Sprouts straight from the rules: every vertex is kept, dead or alive, and nothing is reduced.

use fastrand::Rng;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Plain {
    lives: Vec<u8>,
    regions: Vec<Vec<Vec<usize>>>,
}

/// A region, two corners as (boundary, place), and the bit set of the boundaries that a split puts on its first side.
#[derive(Clone, Copy)]
pub struct Move(usize, (usize, usize), (usize, usize), u64);

impl Plain {
    pub fn start(spots: usize) -> Self {
        Self { lives: vec![3; spots], regions: vec![(0..spots).map(|spot| vec![spot]).collect()] }
    }

    /// A position after up to `moves` random moves.
    pub fn random(rng: &mut Rng, spots: usize, moves: usize) -> Self {
        (0..moves).fold(Self::start(spots), |position, _| position.after_random_move(rng).unwrap_or(position))
    }

    pub fn after_random_move(&self, rng: &mut Rng) -> Option<Self> {
        rng.choice(self.lines()).map(|Move(region, from, to, _)| self.after(Move(region, from, to, rng.u64(..))))
    }

    fn lines(&self) -> Vec<Move> {
        let mut lines = Vec::new();
        for (r, region) in self.regions.iter().enumerate() {
            let corners = region.iter().enumerate().flat_map(|(b, boundary)| (0..boundary.len()).map(move |i| (b, i)));
            let corners: Vec<_> = corners.filter(|&(b, i)| self.lives[region[b][i]] > 0).collect();
            for (at, &from) in corners.iter().enumerate() {
                for &to in &corners[at..] {
                    let (x, y) = (region[from.0][from.1], region[to.0][to.1]);
                    if x != y || self.lives[x] >= 2 {
                        lines.push(Move(r, from, to, 0));
                    }
                }
            }
        }
        lines
    }

    pub fn options(&self) -> Vec<Self> {
        let shares = |Move(region, from, to, _)| {
            let count = if from.0 == to.0 { 1 << (self.regions[region].len() - 1) } else { 1 };
            (0..count).map(move |share| self.after(Move(region, from, to, share)))
        };
        self.lines().into_iter().flat_map(shares).collect()
    }

    fn after(&self, Move(r, (b, i), (c, j), share): Move) -> Self {
        let mut next = self.clone();
        let mut region = next.regions.remove(r);
        let (x, y, z) = (region[b][i], region[c][j], self.lives.len());
        // The whole way round from a corner back to it; an isolated spot has just the one corner.
        let round = |boundary: &[usize], at: usize| match self.lives[boundary[at]] {
            3 => boundary.to_vec(),
            _ => [&boundary[at..], &boundary[..=at]].concat(),
        };
        if b == c {
            let cut = region.remove(b);
            let outer = if i == j { round(&cut, i) } else { [&cut[j..], &cut[..=i]].concat() };
            let mut sides = [vec![[&cut[i..=j], &[z]].concat()], vec![[outer, vec![z]].concat()]];
            for (at, boundary) in region.into_iter().enumerate() {
                sides[(share >> (at % 64) & 1) as usize].push(boundary);
            }
            next.regions.extend(sides);
        } else {
            let second = region.remove(c);
            region[b] = [round(&region[b], i), vec![z], round(&second, j), vec![z]].concat();
            next.regions.push(region);
        }
        next.lives[x] -= 1;
        next.lives[y] -= 1;
        next.lives.push(1);
        next
    }

    /// The same game with new names, new orders, turned boundaries and some regions mirrored.
    pub fn scrambled(&self, rng: &mut Rng) -> Self {
        let mut names: Vec<usize> = (0..self.lives.len()).collect();
        rng.shuffle(&mut names);
        let mut next = self.clone();
        names.iter().zip(&self.lives).for_each(|(&name, &lives)| next.lives[name] = lives);
        rng.shuffle(&mut next.regions);
        for region in &mut next.regions {
            rng.shuffle(region);
            let mirror = rng.bool();
            for boundary in region {
                let turn = rng.usize(..boundary.len());
                boundary.rotate_left(turn);
                boundary.iter_mut().for_each(|vertex| *vertex = names[*vertex]);
                if mirror {
                    boundary.reverse();
                }
            }
        }
        next
    }

    /// The position in the older spelling, less its dead vertices.
    pub fn text(&self) -> String {
        let name = |&vertex: &usize| match self.lives[vertex] {
            0 => String::new(),
            1 => format!("Z({})", vertex + 1),
            lives => (3 - lives).to_string(),
        };
        let ended = |text: String, end: &str| if text.is_empty() { text } else { text + end };
        let boundary = |boundary: &Vec<usize>| ended(boundary.iter().map(name).collect(), ".");
        let region = |region: &Vec<Vec<usize>>| ended(region.iter().map(boundary).collect(), "}");
        ended(self.regions.iter().map(region).collect(), "]") + "!"
    }
}
