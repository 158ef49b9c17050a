//! Computes the values of any code, by keeping the sets of values that each number of stones can be left as.

use std::collections::VecDeque;

use sprague_core::Stop;

use super::code::{Code, MOST_PARTS};

/// A value, in a list that may be growing, and its difference while a period is looked for.
const BYTES_PER_HEAP: usize = 12;
/// A step ends after about this many operations.
const STEP: usize = 1 << 20;

/// A set of values, a bit for each.
#[derive(Clone, Default)]
struct Bits(Vec<u64>);

impl Bits {
    fn reach(&mut self, words: usize) {
        self.0.resize(self.0.len().max(words), 0);
    }

    #[inline]
    fn insert(&mut self, value: u32) {
        let word = value as usize / 64;
        if word >= self.0.len() {
            self.reach(word + 1);
        }
        self.0[word] |= 1 << (value % 64);
    }

    fn add(&mut self, other: &Self) {
        self.reach(other.0.len());
        self.0.iter_mut().zip(&other.0).for_each(|(word, more)| *word |= more);
    }

    /// Adds the nim-sum of `value` with each member of `other`.
    fn add_sums(&mut self, other: &Self, value: u32) {
        const LOWER: [u64; 6] = [!0 / 3, !0 / 5, !0 / 17, !0 / 257, !0 / 65_537, !0 >> 32];
        let high = value as usize / 64;
        self.reach((other.0.len().max(high + 1)).next_power_of_two());
        for (at, &word) in other.0.iter().enumerate().filter(|(_, word)| **word != 0) {
            let swap = |word: u64, bit: usize| (word & LOWER[bit]) << (1 << bit) | word >> (1 << bit) & LOWER[bit];
            self.0[at ^ high] |= (0..6).filter(|bit| value >> bit & 1 == 1).fold(word, swap);
        }
    }

    fn mex(&self) -> u32 {
        let full = self.0.iter().take_while(|&&word| word == !0).count();
        64 * full as u32 + self.0.get(full).map_or(0, |word| word.trailing_ones())
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + 16 + size_of::<u64>() * self.0.capacity()
    }
}

pub(super) struct General {
    code: Code,
    values: Vec<u32>,
    /// The values of each number of stones as two heaps. All are kept if three heaps are made from them.
    pairs: Vec<Bits>,
    /// For the latest numbers of stones, last first, their values as 0 to 3 heaps. A single heap's is in `values`.
    recent: VecDeque<[Bits; MOST_PARTS + 1]>,
    /// What the repeating digits lead to, by the heap's remainder. A heap has all that the one a cycle before had.
    far: Vec<Bits>,
    leaves: [bool; MOST_PARTS + 1],
    pair_bytes: usize,
}

impl General {
    pub fn new(code: &Code) -> Self {
        let (far, leaves) =
            (vec![Bits::default(); code.cycle.len()], std::array::from_fn(|parts| code.ever_leaves(parts)));
        Self {
            code: code.clone(),
            values: Vec::new(),
            pairs: Vec::new(),
            recent: VecDeque::new(),
            far,
            leaves,
            pair_bytes: 0,
        }
    }

    pub fn values(&self) -> &[u32] {
        &self.values
    }

    pub fn capacity(memory: usize) -> usize {
        (memory / BYTES_PER_HEAP).min(i32::MAX as usize)
    }

    pub fn bytes(&self) -> usize {
        let sets = self.recent.iter().flatten().chain(&self.far).map(Bits::bytes).sum::<usize>();
        BYTES_PER_HEAP * self.values.len() + self.pair_bytes + sets
    }

    /// Computes some more heaps, and none from `end` on.
    pub fn step(&mut self, end: usize, memory: usize) -> Result<(), Stop> {
        if self.bytes() > memory {
            return Err(Stop::Reach);
        }
        let mut work = 0;
        while self.values.len() < end && work < STEP {
            let (options, heap) = (self.options(), self.values.len());
            let per_split = usize::from(self.leaves[2]) + usize::from(self.leaves[3]) * options.0.len();
            work += 16 + self.recent.len() * (1 + options.0.len()) + heap * per_split;
            self.values.push(options.mex());
        }
        Ok(())
    }

    /// The values of the options of the next heap.
    fn options(&mut self) -> Bits {
        let (heap, once) = (self.values.len(), self.code.digits.len());
        self.recent.truncate(once + self.code.cycle.len() - 1);
        let ways = self.ways_to_leave(heap);
        self.recent.push_front(ways);
        let mut options = Bits::default();
        if let Some(remainder) = heap.checked_rem(self.far.len()) {
            options = std::mem::take(&mut self.far[remainder]);
            (once..self.recent.len()).for_each(|taken| self.add_options(taken, &mut options));
            self.far[remainder] = options.clone();
        }
        (0..once.min(self.recent.len())).for_each(|taken| self.add_options(taken, &mut options));
        options
    }

    fn add_options(&self, taken: usize, options: &mut Bits) {
        let left = self.values.len() - taken;
        for parts in (0..=MOST_PARTS).filter(|&parts| self.code.leaves(taken, parts)) {
            match parts {
                1 if left > 0 => options.insert(self.values[left]),
                _ => options.add(&self.recent[taken][parts]),
            }
        }
    }

    fn ways_to_leave(&mut self, stones: usize) -> [Bits; MOST_PARTS + 1] {
        let [mut none, one, mut two, mut three] = Default::default();
        if stones == 0 {
            Bits::insert(&mut none, 0);
        }
        if self.leaves[2] || self.leaves[3] {
            (1..=stones / 2).for_each(|part| Bits::insert(&mut two, self.values[part] ^ self.values[stones - part]));
        }
        if self.leaves[3] {
            (1..=stones / 3)
                .for_each(|least| Bits::add_sums(&mut three, &self.pairs[stones - least], self.values[least]));
            self.pairs.push(two.clone());
            self.pair_bytes += self.pairs[stones].bytes() + size_of::<Bits>();
        }
        [none, one, two, three]
    }
}
