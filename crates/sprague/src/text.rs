//! Small pieces of English.

use std::fmt::Display;

use sprague_core::Convention;

/// Lists longer than this are cut in the middle.
const LONGEST_LIST: usize = 24;

/// The items with `separator` between them.
pub(crate) fn join(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// `1, 5, 9`, or `1, 5, …, 997` if there are many.
pub(crate) fn list(items: &[impl Display]) -> String {
    match items {
        [.., last] if items.len() > LONGEST_LIST => format!("{}, …, {last}", join(&items[..LONGEST_LIST - 4], ", ")),
        _ => join(items, ", "),
    }
}

/// `5`, `0 or 5`, `0, 2 or 5`.
pub(crate) fn either(items: &[impl Display]) -> String {
    linked(items, "or")
}

/// `3 and 4`, `1, 3 and 4`.
pub(crate) fn both(items: &[impl Display]) -> String {
    linked(items, "and")
}

fn linked(items: &[impl Display], word: &str) -> String {
    match items {
        [rest @ .., last] if (2..=LONGEST_LIST).contains(&items.len()) => format!("{} {word} {last}", list(rest)),
        _ => list(items),
    }
}

/// `1 heap`, `3 heaps`.
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Text as it must stand in SVG to stay text.
pub(crate) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// The sentence that says how a game of last moves ends.
pub(crate) fn ending(convention: Convention) -> &'static str {
    match convention {
        Convention::Normal => "Whoever makes the last move wins",
        Convention::Misere => "Whoever makes the last move loses",
    }
}
