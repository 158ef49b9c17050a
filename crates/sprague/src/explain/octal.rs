//! The argument for a take-and-break game: what its code means, its nimbers, and their period.

use num_bigint::BigUint;
use sprague_core::{Convention, Stop, Winner};
use sprague_heaps::octal::{Code, Cut, Law, Octal, cuts};
use sprague_heaps::tame::Genus;

use super::{Argument, bouton};
use crate::context::Context;
use crate::model::Coded;
use crate::text::{counted, either, ending, join, list};

/// How many heaps are worked through, and how many options of each are shown.
const WORKED: u64 = 9;
const SHOWN_OPTIONS: usize = 8;
/// How far to look for a period that the answer did not need: some hundredths of a second.
const AFFORDABLE: [u64; 2] = [1 << 14, 1 << 7];
const SHOWN_PERIOD: u64 = 24;

/// What a digit allows a move to leave, if anything.
pub(crate) fn ways_to_leave(digit: u8) -> Option<String> {
    let ways = ["nothing", "one heap", "two heaps", "three heaps"].into_iter().enumerate();
    let ways: Vec<&str> = ways.filter(|(bit, _)| digit >> bit & 1 == 1).map(|(_, way)| way).collect();
    (!ways.is_empty()).then(|| either(&ways))
}

pub(crate) fn explain(
    game: Coded<'_>,
    sizes: &[BigUint],
    context: &mut Context,
    argument: &mut Argument,
) -> Result<(), Stop> {
    state_rules(game, argument);
    if argument.convention() == Convention::Misere {
        state_search(argument);
        return Ok(());
    }
    let (code, heaps) = (game.code, sizes.iter().map(|size| size + game.offset).collect::<Vec<_>>());
    work_back(code, context.octal_up_to(code, &WORKED.into())?, argument);
    context.octal_up_to(code, heaps.iter().max().unwrap_or(&BigUint::ZERO))?;
    let meter = context.meter.clone();
    let table = context.octal_up_to(code, &AFFORDABLE[usize::from(!code.is_finite_octal())].into())?;
    let law = table.look(&meter)?;
    state_law(code, law, table, argument);
    let genera: Vec<Genus> = heaps.iter().filter_map(|heap| table.known(heap)).map(Genus::of_heap).collect();
    if let ([heap], [genus]) = (heaps.as_slice(), genera.as_slice()) {
        this_heap(heap, &genus.nimber, law, argument);
        return Ok(());
    }
    argument.section("Several heaps");
    let rows = heaps.iter().zip(&genera).zip(1usize..);
    argument.table(
        ["heap", "size", "nimber"],
        rows.map(|((heap, genus), number)| [number.to_string(), heap.to_string(), genus.nimber.to_string()]),
    );
    argument.text(bouton::RAISING);
    bouton::columns(argument, "heap", &genera);
    Ok(())
}

fn state_rules(game: Coded<'_>, argument: &mut Argument) {
    let (code, ending) = (game.code, ending(argument.convention()));
    argument.section("The rules");
    if code.is_unequal() {
        return argument.text(format!("A move splits one heap into two of different sizes. {ending}."));
    }
    if game.offset > 0 {
        argument.text(
            "A mark within two squares of another lets the other player make three in a row, so only the other squares \
             count as moves. A strip of n such squares acts as a heap of n + 2 in the game below, and the heaps that \
             follow are counted in that way.",
        );
        if argument.convention() == Convention::Misere {
            argument.text(
                "Here whoever marks the last safe square loses. That is not the game in which three in a row lose.",
            );
        }
    }
    argument.text(format!(
        "In the code {code}, each digit says what a move may leave of one heap when it takes so many stones. The digit \
         is the sum of 1 for nothing, 2 for one heap, 4 for two heaps and 8 for three. {ending}."
    ));
    let (once, cycle) = code.digits();
    let amount = |taken: usize| match taken < once.len() {
        true => taken.to_string(),
        false => format!("{}, …", join((0..3).map(|turn| taken + turn * cycle.len()), ", ")),
    };
    let digits = once.iter().chain(cycle).enumerate();
    let rows = digits.filter_map(|(taken, &digit)| Some([amount(taken), format!("{digit:X}"), ways_to_leave(digit)?]));
    argument.table(["take", "digit", "and leave"], rows);
}

fn state_search(argument: &mut Argument) {
    argument.section("This position");
    let verdict = match (argument.solution().winner, argument.solution().moves.first()) {
        (Winner::First, Some(found)) => {
            format!("The mover wins: {}. That leaves {}, which is lost.", found.description, found.to.argument())
        }
        (Winner::First, None) => "The mover wins, but the budget ended before a move was found.".to_owned(),
        _ => "Every move leaves a position that the other player wins, so the mover loses.".to_owned(),
    };
    argument.text(format!(
        "In misère play nimbers do not add up in every take-and-break game, so the position was searched as a whole. {verdict}"
    ));
}

fn work_back(code: &Code, table: &Octal, argument: &mut Argument) {
    argument.section("Work back from the end");
    argument.text(
        "Each heap acts like a Nim heap whose size is its nimber: the least number that is not the value of what a move \
         can leave. The value of several heaps is the sum of their nimbers in binary, without carrying. The mover loses \
         exactly where the value is 0.",
    );
    let option = |cut: Cut| {
        let value =
            cut.parts.iter().filter_map(|part| table.known(part)).fold(BigUint::ZERO, |sum, nimber| sum ^ nimber);
        format!("{} ({value})", if cut.parts.is_empty() { "0".to_owned() } else { join(&cut.parts, "+") })
    };
    let row = |heap: u64| {
        let mut options: Vec<String> = cuts(code, heap.into()).take(SHOWN_OPTIONS + 1).map(option).collect();
        options.get_mut(SHOWN_OPTIONS).into_iter().for_each(|last| *last = "…".to_owned());
        let options = if options.is_empty() { "no move".to_owned() } else { options.join(", ") };
        [heap.to_string(), options, table.known_small(heap).unwrap_or_default().to_string()]
    };
    argument.table(["heap", "can leave (value)", "nimber"], (1..=WORKED).map(row));
}

fn state_law(code: &Code, law: Option<Law>, table: &Octal, argument: &mut Argument) {
    argument.section("The period");
    let Some(Law { period, saltus, proved_at }) = law else {
        return argument.text(format!(
            "No period is proved by the heaps up to {}, so a heap can only be settled by working back as above.",
            table.computed() - 1
        ));
    };
    let (start, length) = (period.preperiod, period.length);
    let rise = if saltus == 0 { String::new() } else { format!(", and are {saltus} higher each time") };
    let values: Vec<u64> =
        (start..start + length.min(SHOWN_PERIOD)).filter_map(|heap| table.known_small(heap)).collect();
    let more = if length > SHOWN_PERIOD { ", …" } else { "" };
    argument.text(format!(
        "From heap {start} on the nimbers repeat after {}{rise}: {}{more}.",
        counted(length, "heap"),
        list(&values)
    ));
    argument.text(match code.is_finite_octal() {
        true => format!(
            "This is proved, not guessed. It holds up to heap {proved_at}. From there on, every move leaves a part so \
             large that its nimber is the same with {} more or fewer, and so it holds for ever (Guy and Smith).",
            counted(length, "stone")
        ),
        false => "This is proved, not guessed. With these nimbers, whether a heap has a move to some value can be \
                  checked one binary digit at a time, with only finitely many carries. All of those were tried, which \
                  shows that every heap has the least value that none of its moves gives."
            .to_owned(),
    });
}

fn this_heap(heap: &BigUint, nimber: &BigUint, law: Option<Law>, argument: &mut Argument) {
    let place = match law.map(|law| law.period).filter(|period| *heap >= (period.preperiod + period.length).into()) {
        Some(period) => {
            let (turns, base) = period.reduce(heap);
            format!("Heap {heap} is {} past heap {base}, so its nimber is {nimber}", counted(turns, "period"))
        }
        None => format!("Working back gives heap {heap} the nimber {nimber}"),
    };
    argument.section("This position");
    argument.text(match argument.solution().moves.first() {
        Some(found) => format!("{place}. The mover wins: {}. What is left then has the value 0.", found.description),
        None if argument.solution().winner == Winner::First => format!("{place}. The mover wins."),
        None => format!("{place}. The mover loses."),
    });
}
