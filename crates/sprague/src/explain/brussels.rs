//! Why Brussels Sprouts always lasts the same number of moves: Euler's formula.

use num_bigint::BigUint;
use num_traits::Zero;
use sprague_core::{Convention, Winner};

use super::Argument;
use crate::text::ending;

/// What a position has.
pub(crate) struct Counts {
    pub arms: BigUint,
    pub stars: BigUint,
    pub regions: usize,
    /// The moves left.
    pub length: BigUint,
    /// Whether all its stars are crosses.
    pub crosses: bool,
}

pub(crate) fn explain(Counts { arms, stars, regions, length, crosses }: Counts, argument: &mut Argument) {
    let (noun, all_arms) = if crosses { ("crosses", "4N") } else { ("stars", "A") };
    argument.section("The arms never run out");
    argument.text(format!(
        "There are N = {stars} {noun}, with {all_arms} = {arms} free arms. A move uses two arms and makes two, one \
         on each side of its line. So there are always {arms}, and every face of the drawing has at least one. A \
         face with two arms still has a move, so the game ends with exactly one arm in each face: {arms} faces."
    ));
    if !length.is_zero() && regions == 1 {
        argument.section("Euler's formula");
        argument.text(
            "Say that the game lasts M moves. The last drawing is connected, as two pieces in one face \
                       would each have an arm there.",
        );
        let rows = [
            ["vertices", "N + M", "each move draws one bar"].map(String::from),
            ["edges", "2M", "the bar cuts its line in two"].map(String::from),
            ["faces", all_arms, "one for each arm"].map(String::from),
        ];
        argument.table(["it has", "count", "because"], rows.into_iter());
        argument.text(format!(
            "In a connected drawing, vertices − edges + faces = 2. Here that is ({stars} + M) − 2M + {arms} = 2, \
             so M = {} = {length}.",
            if crosses { "5N − 2" } else { "A + N − 2" }
        ));
    } else if !length.is_zero() {
        argument.text(format!(
            "By Euler's formula, a region with a arms on n stars lasts a + n − 2 moves. The {regions} regions add up to \
             {length}."
        ));
    }
    argument.section("This position");
    argument.text(format!(
        "Nothing in this count depends on the moves, so no move matters. {}, and {length} is {}, so the {} player \
         wins.",
        ending(argument.convention()),
        if length.bit(0) { "odd" } else { "even" },
        if argument.solution().winner == Winner::First { "first" } else { "second" },
    ));
    let (odd, even) = if argument.convention() == Convention::Normal {
        ("start", "let the other start")
    } else {
        ("let the other start", "start")
    };
    argument.section("How to win every bet");
    argument.text(format!(
        "With N crosses the game lasts 5N − 2 moves, which is odd exactly when N is. So let the other player \
         choose the number of crosses: if it is odd, {odd}, and if it is even, {even}. Or let them choose who \
         starts, and pick the number of crosses to match."
    ));
}
