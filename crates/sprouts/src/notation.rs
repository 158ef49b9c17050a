//! The position notation of GLOP, in both of its spellings. `docs/notation.md` describes it.

mod lexer;
mod read;
mod write;

/// Upper-case names run from `A` to `Y`; the k-th is also `Z(k)`.
const UPPER: Alphabet = Alphabet { first: b'A', len: 25, escape: 'Z' };
/// Lower-case names run from `a` to `l`; the k-th is also `m(k)`.
const LOWER: Alphabet = Alphabet { first: b'a', len: 12, escape: 'm' };

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Alphabet {
    first: u8,
    len: u8,
    escape: char,
}

/// The name of a letter.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Name {
    alphabet: Alphabet,
    /// Its place in the alphabet, from 0.
    index: usize,
}

impl std::fmt::Display for Name {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match u8::try_from(self.index) {
            Ok(index) if index < self.alphabet.len => write!(f, "{}", char::from(self.alphabet.first + index)),
            _ => write!(f, "{}({})", self.alphabet.escape, self.index + 1),
        }
    }
}
