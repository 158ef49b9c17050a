//! `sprague store`: look after saved results.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::json;
use sprague::Budget;
use sprague::store::{self, Info, Intake, Trust};

use crate::failure::{Exit, Failure};
use crate::limits::Limits;
use crate::lines::Lines;
use crate::output::Output;
use crate::{keeping, render, units};

/// The most bytes on a line of a database.
const LINE_LIMIT: usize = 1 << 16;

const EXAMPLES: &str = "\
Examples:
  sprague solve sprouts 25 --store results
  sprague store info results
  sprague store import results glop.spr
  sprague store export results all.spr
  sprague store merge results laptop-results";

/// Look after a store of Sprouts results
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
#[command(mut_arg("threads", |arg| arg.hide(true)), mut_arg("time_limit", |arg| arg.hide(true)))]
pub struct Store {
    /// What to do
    #[arg(ignore_case = true)]
    action: Action,

    /// The store
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// The .spr database (- is standard input or output), or for merge the store to take results from
    #[arg(value_name = "FILE", required_if_eq_any = [("action", "import"), ("action", "export"), ("action", "merge")])]
    other: Option<PathBuf>,

    /// In an export or a merge, leave out imported values and all that rests on them
    #[arg(long)]
    proved: bool,

    /// Report as one JSON object on one line
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Action {
    /// Check it, and count its results
    Info,
    /// Add the values of a GLOP or SPOTS database, marked as imported
    Import,
    /// Write its nimbers as such a database
    Export,
    /// Add the results of another store
    Merge,
}

impl Store {
    pub fn run(self) -> Result<Exit, Failure> {
        let budget = self.limits.budget();
        let outcome = match (self.action, &self.other) {
            (Action::Info, None) => self.report("The store holds", &store::info(&self.folder)?),
            (Action::Import, Some(file)) => self.report("Added", &self.import(file, &budget)?),
            (Action::Merge, Some(other)) => {
                store::info(other)?;
                self.report("Added", &self.intake(&budget)?.merge(other, self.trust())?.finish()?)
            }
            (Action::Export, Some(file)) => self.export(file, &budget),
            _ => Err(Failure::Message("`store info` takes only the folder, and the others take a FILE too".to_owned())),
        };
        outcome.map(|()| Exit::Answered)
    }

    fn trust(&self) -> Trust {
        if self.proved { Trust::Proved } else { Trust::All }
    }

    fn intake(&self, budget: &Budget) -> Result<Intake, Failure> {
        Ok(Intake::new(&self.folder, budget).inspect(|intake| keeping::tell_of_torn_tail(intake.at_opening()))?)
    }

    fn import(&self, file: &Path, budget: &Budget) -> Result<Info, Failure> {
        let unreadable = |error: io::Error| Failure::Message(format!("cannot read {}: {error}", file.display()));
        let mut lines = Lines::open(file, LINE_LIMIT).map_err(unreadable)?;
        let mut next = lines.next().map_err(unreadable)?;
        next.as_ref().ok_or_else(|| Failure::Message(format!("{} is empty", file.display())))?;
        let mut intake = self.intake(budget)?;
        while let Some(line) = next {
            let outcome = match line.text {
                Some(text) => intake.import_line(&text).map_err(|error| error.to_string()),
                None => Err(format!("a line may have up to {LINE_LIMIT} bytes")),
            };
            let place = format_args!("{}, line {}", file.display(), line.number);
            outcome.map_err(|cause| Failure::Message(format!("{place}: {cause}; nothing was imported")))?;
            next = lines.next().map_err(unreadable)?;
        }
        Ok(intake.finish()?)
    }

    fn export(&self, file: &Path, budget: &Budget) -> Result<(), Failure> {
        let write = |out: &mut dyn Write| Ok(store::export(&self.folder, self.trust(), budget, out)?);
        if file == "-" {
            return write(&mut io::stdout().lock()).map(drop);
        }
        if file.canonicalize().is_ok_and(|file| file.parent() == self.folder.canonicalize().ok().as_deref()) {
            return Err(Failure::Message("an export may not replace a file of the store itself".to_owned()));
        }
        let (count, out) = (Output::new(file)?.write(|out| write(out))?, &mut io::stdout());
        match self.json {
            true => render::json(out, &json!({"normal": count}))?,
            false => writeln!(out, "Wrote {} nimbers to {}", units::count(count), file.display())?,
        }
        Ok(())
    }

    fn report(&self, opening: &str, info: &Info) -> Result<(), Failure> {
        let out = &mut io::stdout();
        if self.json {
            return Ok(render::json(out, info)?);
        }
        let [normal, misere, imported] = [info.normal, info.misere, info.imported].map(units::count);
        writeln!(out, "{opening} {} of results", units::bytes(info.bytes))?;
        writeln!(
            out,
            "Normal play: {normal}\nMisère play: {misere}\nImported, or resting on imported values: {imported}"
        )?;
        if info.torn_bytes > 0 {
            writeln!(
                out,
                "Its last line is torn or being written; the next writer drops those {} bytes",
                info.torn_bytes
            )?;
        }
        Ok(())
    }
}
