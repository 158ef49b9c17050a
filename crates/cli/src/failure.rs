//! How a run ends: exit codes, and errors as users see them.

use std::io::{self, Write};
use std::ops::Range;
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use sprague::store::StoreError;
use sprague::{ParseError, Refusal, Stop};

/// How many bytes of a long input are shown on each side of the cause.
const CONTEXT: usize = 60;

/// The exit codes. Where several apply, the last one listed here is used.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Answered,
    /// A proof is wrong, or a record holds an illegal move.
    Wrong,
    OutOfBudget,
    BadInput,
    Interrupted,
}

impl Exit {
    pub fn after(stop: Option<Stop>) -> Self {
        match stop {
            None => Self::Answered,
            Some(Stop::Interrupted) => Self::Interrupted,
            Some(_) => Self::OutOfBudget,
        }
    }

    pub fn code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::Wrong => 1,
            Self::BadInput => 2,
            Self::OutOfBudget => 3,
            Self::Interrupted => 130,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        exit.code().into()
    }
}

/// Why a command could not do its job.
pub enum Failure {
    /// An error in the given text.
    Parse(String, ParseError),
    /// A move in the given text that breaks a rule.
    Illegal(String, ParseError),
    Message(String),
    /// Results could not be written.
    Output(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Message(refusal.to_string())
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        Self::Message(error.to_string())
    }
}

impl Failure {
    /// Tells the user, on standard error.
    pub fn report(self) -> Exit {
        let plain = |message: String| {
            Renderer::styled().render(&[annotate_snippets::Group::with_title(Level::ERROR.primary_title(message))])
        };
        let exit = if matches!(self, Self::Illegal(..)) { Exit::Wrong } else { Exit::BadInput };
        let text = match self {
            // The reader has all that it wants.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return Exit::Answered,
            Self::Output(error) => plain(format!("cannot write the output: {error}")),
            Self::Message(message) => plain(message),
            Self::Parse(text, error) | Self::Illegal(text, error) => point_at(&text, &error),
        };
        let _ = writeln!(anstream::stderr(), "{text}");
        exit
    }
}

fn point_at(text: &str, error: &ParseError) -> String {
    let (shown, span) = excerpt(text, error.span());
    let line = text[..error.span().start].matches('\n').count() + 1 - shown[..span.start].matches('\n').count();
    let snippet = Snippet::source(&shown).line_start(line).annotation(AnnotationKind::Primary.span(span));
    let report = Level::ERROR.primary_title(error.to_string()).element(snippet);
    Renderer::styled().render(&[report.elements(error.help().map(|help| Level::HELP.message(help)))])
}

/// The part of `text` around the start of `span`, and the span within it.
fn excerpt(text: &str, span: Range<usize>) -> (String, Range<usize>) {
    let start = text.floor_char_boundary(span.start.saturating_sub(CONTEXT));
    let end = text.ceil_char_boundary(span.start + CONTEXT);
    let (before, after) = (if start > 0 { "…" } else { "" }, if end < text.len() { "…" } else { "" });
    let shift = |at: usize| at.min(end) - start + before.len();
    (format!("{before}{}{after}", &text[start..end]), shift(span.start)..shift(span.end))
}
