//! One thread's depth-first proof-number search.
//!
//! The stack is a path of couples from the goal, each with the costs at which to leave it. A step surveys the top
//! couple afresh from the table, and then settles it, leaves it, or enters its most promising option. All that a
//! thread learns is in the table at once, so the stack can be dropped at any step.

use std::convert::Infallible;
use std::ops::ControlFlow::{Break, Continue};

use sprague_core::{Component, Game, Nimber, Stop};

use crate::costs::{Costs, Tally};
use crate::journal::{Journal, Note};
use crate::key::{self, Key};
use crate::knowledge::Knowledge;
use crate::list::{Builder, Settled};
use crate::progress::Stats;
use crate::round::{End, Goal, Question, Round};
use crate::survey::{Survey, Target, Watcher};
use crate::table::{Couple, Record};

/// A thread reports after this many steps, and within an expansion after this many options.
const STEPS_PER_REPORT: u64 = 64;
const OPTIONS_PER_REPORT: u64 = 1024;

/// How far down its stack a thread looks for a couple that another has settled.
const LOOK_BACK: usize = 256;

/// What a thread keeps from round to round.
pub(crate) struct Buffers<G: Game> {
    pub scratch: G::Scratch,
    builder: Builder,
    key: Vec<u8>,
}

impl<G: Game> Default for Buffers<G> {
    fn default() -> Self {
        Self { scratch: G::Scratch::default(), builder: Builder::default(), key: Vec::new() }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Frame<'a> {
    pub record: Record,
    pub heap: Nimber,
    pub couple: Couple<'a>,
    pub estimate: Costs,
    limits: Costs,
    /// The thread's count of expansions when it entered.
    entered_at: u64,
}

pub(crate) struct Worker<'a, G: Game> {
    game: &'a G,
    pub round: &'a Round<'a>,
    buffers: &'a mut Buffers<G>,
    /// What is asked of the first couple of the stack. `None` if that is only one of several sums.
    question: Option<Question>,
    pub stack: Vec<Frame<'a>>,
    expansions: u64,
    /// The work and the news that have not been reported yet.
    stats: Stats,
    news: u64,
}

impl<'a, G: Game> Worker<'a, G> {
    /// Does a task with the goal's couple, if it has one, on the stack. If the task fails, the round ends.
    pub fn run<R>(
        game: &'a G,
        round: &'a Round<'a>,
        buffers: &'a mut Buffers<G>,
        goal: &Goal<'_, G::Component>,
        task: impl FnOnce(&mut Self) -> Result<R, End>,
    ) -> Result<R, End> {
        let stats = Stats::default();
        let mut worker =
            Self { game, round, buffers, question: None, stack: Vec::new(), expansions: 0, stats, news: 0 };
        let outcome = worker.begin(goal).and_then(|()| task(&mut worker)).map_err(|end| *round.end.get_or_init(|| end));
        worker.leave_down_to(0);
        let _ = worker.report();
        outcome
    }

    fn begin(&mut self, goal: &Goal<'_, G::Component>) -> Result<(), End> {
        let &Goal::Couple(component, heap, question) = goal else { return Ok(()) };
        self.question = Some(question);
        let record = self.round.table.enter(key::hash(component.key()), Key::Bytes(component.key()))?;
        self.enter(record, heap, self.game.estimate(component).into(), Costs::UNLIMITED)
    }

    /// Searches until the round ends.
    pub fn search(&mut self, goal: &Goal<'_, G::Component>) -> Result<Infallible, End> {
        let sums = if let Goal::AnyLost(sums) = goal { self.list(sums)? } else { 0 };
        loop {
            for _ in 0..STEPS_PER_REPORT {
                self.round.check()?;
                if self.stack.is_empty() { self.enter_one_of(sums)? } else { self.step()? }
            }
            self.report()?;
            if self.round.progress.stats().options >= self.round.quota {
                return Err(End::Quota);
            }
        }
    }

    fn report(&mut self) -> Result<(), End> {
        self.round.report(std::mem::take(&mut self.stats), std::mem::take(&mut self.news))
    }

    /// Lists sums as if they were the options of a component.
    fn list(&mut self, sums: &[(Vec<G::Component>, Nimber)]) -> Result<u32, End> {
        let (builder, table) = (&mut self.buffers.builder, &self.round.table);
        builder.clear();
        sums.iter().for_each(|(parts, heap)| _ = builder.add(table, parts, *heap));
        Ok(builder.finish(self.game, table)?)
    }

    fn enter_one_of(&mut self, sums: u32) -> Result<(), End> {
        let Round { table, policy, .. } = self.round;
        let mut survey = Survey::new(table, policy, Costs::UNLIMITED, |_, _| {});
        if survey.finds_lost_option(sums, 0) {
            return Err(End::Answer(true));
        }
        let Some((Target { part: Some(part), heap }, limits)) = survey.tally.choice(policy) else {
            return Err(End::Answer(false));
        };
        self.enter(part.enter(table)?, heap, part.estimate(), limits)
    }

    fn step(&mut self) -> Result<(), End> {
        let Some(tally) = self.appraise(|_, _| {})? else { return Ok(()) };
        let (frame, costs) = (self.top(), tally.costs(&self.round.policy));
        frame.couple.set_costs(costs);
        match tally.choice(&self.round.policy).filter(|_| !costs.reach(frame.limits)) {
            Some((target, limits)) => self.enter_target(target, limits),
            None => {
                self.leave();
                Ok(())
            }
        }
    }

    pub fn top(&self) -> Frame<'a> {
        self.stack[self.stack.len() - 1]
    }

    /// Surveys the top couple. `None` if it was left, because it or one below it is settled.
    #[inline]
    pub fn appraise(&mut self, watcher: impl Watcher<'a>) -> Result<Option<Tally<Target<'a>>>, End> {
        let (Round { table, policy, .. }, frame) = (self.round, self.top());
        let question = self.question.filter(|_| self.stack.len() == 1);
        let options_only = question == Some(Question::HasOption);
        let knowledge = table.knowledge(frame.record);
        if !options_only && let Some(mover_wins) = knowledge.mover_wins(frame.heap) {
            return self.conclude(mover_wins);
        }
        let list = match table.list(frame.record) {
            Some(list) => list,
            None if self.round.shared && self.leave_settled_couples() => return Ok(None),
            None => match self.expand(frame)? {
                Some(list) => list,
                None => {
                    self.tell(self.round.win_journal, frame);
                    return self.conclude(true);
                }
            },
        };

        self.stats.visits += 1;
        let mut survey = Survey::new(table, policy, frame.limits, watcher);
        if survey.finds_lost_option(list, frame.heap) {
            self.news += u64::from(table.learn(frame.record, survey.imported, |known| known.excluding(frame.heap)));
            self.tell(self.round.win_journal, frame);
            return self.conclude(true);
        }
        if question.is_some() {
            self.round.progress.set_root_options(survey.options - survey.open, survey.options);
        }
        if !options_only {
            survey.heap_moves(frame.record, knowledge, frame.estimate, frame.heap);
        }
        if survey.tally.is_open() {
            return Ok(Some(survey.tally));
        }
        if !options_only {
            self.settle(frame, survey.imported);
        }
        self.conclude(false)
    }

    #[inline]
    pub fn enter_target(&mut self, target: Target<'a>, limits: Costs) -> Result<(), End> {
        match target.part {
            Some(part) => self.enter(part.enter(&self.round.table)?, target.heap, part.estimate(), limits),
            None => self.enter(self.top().record, target.heap, self.top().estimate, limits),
        }
    }

    /// Records that the couple is lost.
    fn settle(&mut self, frame: Frame<'a>, imported: bool) {
        if self.round.table.learn(frame.record, imported, |_| Knowledge::exactly(frame.heap)) {
            self.news += 1;
            self.stats.settled += 1;
            self.tell(self.round.journal, frame);
        }
    }

    #[inline]
    fn tell(&mut self, journal: Option<&Journal>, Frame { record, heap, entered_at, .. }: Frame<'a>) {
        let (Some(journal), table) = (journal, &self.round.table) else { return };
        let work = u64::from(table.work(record)) + self.expansions - entered_at;
        table.key(record).write_to(&mut self.buffers.key);
        journal(&self.buffers.key, heap, Note::new(work, table.knowledge(record).is_imported()));
    }

    /// Leaves the top couple, which is settled.
    fn conclude<T>(&mut self, answer: bool) -> Result<Option<T>, End> {
        if self.stack.len() == 1 && self.question.is_some() {
            return Err(End::Answer(answer));
        }
        self.leave();
        Ok(None)
    }

    pub fn enter(&mut self, record: Record, heap: Nimber, estimate: Costs, limits: Costs) -> Result<(), End> {
        if 2 * size_of_val(self.stack.as_slice()) > self.round.buffer_limit {
            return Err(End::Stop(Stop::Memory));
        }
        let couple = self.round.table.enter_couple(record, heap, estimate.with_heap(heap, None, &self.round.policy))?;
        if self.round.shared {
            couple.arrive();
        }
        self.stack.push(Frame { record, heap, couple, estimate, limits, entered_at: self.expansions });
        Ok(())
    }

    pub fn leave(&mut self) {
        self.leave_down_to(self.stack.len() - 1);
    }

    fn leave_down_to(&mut self, depth: usize) {
        for frame in self.stack.drain(depth..) {
            if self.expansions > frame.entered_at {
                self.round.table.add_work(frame.record, self.expansions - frame.entered_at);
            }
            if self.round.shared {
                frame.couple.leave();
            }
        }
    }

    /// Leaves any couple on the path that another thread has settled, with all above it. True if there was one.
    fn leave_settled_couples(&mut self) -> bool {
        let is_settled = |frame: &Frame<'_>| self.round.table.knowledge(frame.record).mover_wins(frame.heap).is_some();
        let first = self.stack.len().saturating_sub(LOOK_BACK).max(1);
        let settled = self.stack[first..].iter().position(is_settled);
        settled.inspect(|at| self.leave_down_to(first + at)).is_some()
    }

    /// Makes the option list of the top couple. Stops short, with `None`, at an option that wins it.
    fn expand(&mut self, frame: Frame<'a>) -> Result<Option<u32>, End> {
        let (game, round, stats) = (self.game, self.round, &mut self.stats);
        let Buffers { scratch, builder, key } = &mut *self.buffers;
        round.table.key(frame.record).write_to(key);
        builder.clear();
        let (mut failure, mut news) = (Ok(()), 0);
        let flow = game.options(&G::Component::from_key(key), scratch, |option| {
            stats.options += 1;
            if stats.options >= OPTIONS_PER_REPORT {
                failure = round.report(std::mem::take(stats), 0).and(round.check());
            }
            let settled = builder.add(&round.table, option, 0);
            if let Some(Settled { nimber, imported }) = settled {
                news += u64::from(round.table.learn(frame.record, imported, |known| known.excluding(nimber)));
            }
            if builder.bytes() > round.buffer_limit {
                failure = Err(End::Stop(Stop::Memory));
            }
            let wins = settled.is_some_and(|settled| settled.nimber == frame.heap);
            if failure.is_err() || wins { Break(()) } else { Continue(()) }
        });
        self.news += news;
        self.expansions += 1;
        self.stats.expansions += 1;
        failure?;
        if flow.is_break() {
            return Ok(None);
        }
        let list = builder.finish(game, &round.table)?;
        round.table.set_list(frame.record, Some(list));
        Ok(Some(list))
    }
}
