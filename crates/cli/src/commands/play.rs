//! `sprague play`: a game in the terminal.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::Duration;

use sprague::play::{Choice, Match};
use sprague::{Interrupt, Position, Solver, Winner};

use crate::failure::{Exit, Failure};
use crate::limits::Limits;
use crate::lines::Lines;
use crate::progress::Watch;
use crate::subject::Subject;

/// How long the engine thinks before it guesses.
const DEFAULT_TIME: Duration = Duration::from_secs(10);
const LINE_LIMIT: usize = 1 << 18;

const EXAMPLES: &str = "\
Examples:
  sprague play sprouts 6
  sprague play nim 3 5 7
  sprague play subtraction:1-3 21 --misere --starts engine
  sprague play wythoff 7 11 --two-players";

/// Play in the terminal, against the engine or another person
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
pub struct Play {
    #[command(flatten)]
    subject: Subject,

    /// Who makes the first move
    #[arg(long, value_name = "WHO", default_value = "you", ignore_case = true)]
    starts: Starter,

    /// Two people play each other
    #[arg(long, conflicts_with = "starts")]
    two_players: bool,

    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Starter {
    #[value(alias = "me", alias = "human")]
    You,
    #[value(alias = "computer")]
    Engine,
}

/// A game at the terminal.
struct Table<W> {
    game: Match,
    solver: Solver,
    interrupt: Interrupt,
    /// The seat of the engine: 0 if it opens the game.
    engine: Option<usize>,
    input: Lines,
    out: W,
}

impl Play {
    pub fn run(self) -> Result<Exit, Failure> {
        let position: Position = self.subject.read()?;
        let mut budget = self.limits.budget();
        budget.time_limit = budget.time_limit.or(Some(DEFAULT_TIME));
        let mut out = io::stdout().lock();
        writeln!(out, "{}", self.subject.heading(&position))?;
        writeln!(out, "To move, {}. Or type hint, undo or quit.", position.move_help())?;
        let mut table = Table {
            game: Match::new(position, self.subject.convention()),
            interrupt: budget.interrupt.clone(),
            solver: Solver::new(budget),
            engine: (!self.two_players).then_some(usize::from(self.starts == Starter::You)),
            input: Lines::open(Path::new("-"), LINE_LIMIT)?,
            out,
        };
        while table.turn()? {}
        Ok(if table.interrupt.is_raised() { Exit::Interrupted } else { Exit::Answered })
    }
}

impl<W: Write> Table<W> {
    fn seat(&self) -> usize {
        self.game.moves().len() % 2
    }

    fn name(&self, seat: usize) -> String {
        match self.engine {
            Some(engine) => if engine == seat { "Engine" } else { "You" }.to_owned(),
            None => format!("Player {}", seat + 1),
        }
    }

    /// Shows the position and plays one turn. False once the game has ended.
    fn turn(&mut self) -> io::Result<bool> {
        writeln!(self.out)?;
        let players = [self.seat(), 1 - self.seat()].map(|seat| self.name(seat));
        self.game
            .position()
            .picture([&players[0], &players[1]])
            .iter()
            .try_for_each(|line| writeln!(self.out, "  {line}"))?;
        if let Some(result) = self.game.result(&mut self.solver) {
            match self.name(usize::from(result == Winner::Second)).as_str() {
                _ if result == Winner::Draw => writeln!(self.out, "The game is a draw.")?,
                "You" => writeln!(self.out, "You win.")?,
                name => writeln!(self.out, "{name} wins.")?,
            }
            return Ok(false);
        }
        if self.engine != Some(self.seat()) {
            return self.ask();
        }
        let Some(choice) = self.think() else { return Ok(false) };
        let mark = if choice.winner == Winner::Unknown { " (a guess)" } else { "" };
        writeln!(self.out, "Engine: {}{mark}", choice.chosen.description)?;
        self.game.play(choice.chosen);
        Ok(true)
    }

    fn think(&mut self) -> Option<Choice> {
        let choice =
            Watch::during(self.solver.progress(), || self.solver.choose(self.game.position(), self.game.convention()));
        choice.filter(|_| !self.interrupt.is_raised())
    }

    /// Asks until the position changes. False if the player leaves.
    fn ask(&mut self) -> io::Result<bool> {
        while !self.interrupt.is_raised() {
            write!(self.out, "{}> ", self.name(self.seat()))?;
            self.out.flush()?;
            let Some(line) = self.input.next_whole()? else {
                writeln!(self.out, "\nThe input has ended.")?;
                break;
            };
            let Some(text) = line.text else {
                writeln!(self.out, "Not allowed: a move may have up to {LINE_LIMIT} bytes.")?;
                continue;
            };
            if !io::stdin().is_terminal() {
                writeln!(self.out, "{}", text.escape_debug())?;
            }
            match text.trim().to_lowercase().as_str() {
                "quit" | "exit" => break,
                "hint" => self.hint()?,
                "undo" if self.undo() => return Ok(true),
                "undo" => writeln!(self.out, "There is no move to take back.")?,
                "" | "help" | "?" => {
                    writeln!(self.out, "To move, {}. Or type hint, undo or quit.", self.game.position().move_help())?
                }
                _ => match self.game.position().read_move(&text) {
                    Ok(chosen) => {
                        self.game.play(chosen);
                        return Ok(true);
                    }
                    Err(error) => writeln!(
                        self.out,
                        "Not allowed: {error}{}.",
                        error.help().map_or(String::new(), |help| format!("; {help}"))
                    )?,
                },
            }
        }
        Ok(false)
    }

    /// Takes back the last move of a person, and the engine's reply.
    fn undo(&mut self) -> bool {
        let count = if self.engine.is_some() { 2 } else { 1 };
        self.game.moves().len() >= count && (0..count).all(|_| self.game.undo().is_some())
    }

    fn hint(&mut self) -> io::Result<()> {
        let Some(Choice { chosen, winner, .. }) = self.think() else { return Ok(()) };
        let advice = match winner {
            Winner::First => "You can win",
            Winner::Draw => "You can hold a draw",
            Winner::Second => "Every move loses against best play. This one leaves the most room for error",
            Winner::Unknown => "The winner is not known. A guess",
        };
        writeln!(self.out, "{advice}: {}.", chosen.description)
    }
}
