//! One thread's depth-first proof-number search.
//!
//! The stack is a path of couples from the goal, each with the costs at which to leave it. A step evaluates the top
//! couple afresh from the table, and then settles it, leaves it, or enters its most promising option. A couple that is
//! left may take those below it past their limits, and they are then left without another look at their options. All
//! that a thread learns is in the table at once, so the stack can be dropped at any step.

use std::convert::Infallible;
use std::ops::ControlFlow::{Break, Continue};

use sprague_core::{Component, Factors, Game, Nimber};

use super::option_scan::{Observer, OptionScan, Target};
use super::round::{End, Goal, HeapedSum, Question, Round};
use super::tally::{Choice, OtherOptions, Tally};
use crate::costs::{Costs, Guess};
use crate::progress::Stats;
use crate::sink::Note;
use crate::solver::check_rules;
use crate::table::{Address, Couple, Knowledge, ListBuilder, Record};

/// A thread reports its counts after this many steps.
const STEPS_PER_REPORT: u64 = 64;
/// Within an expansion, a thread reports its counts after this many options.
const OPTIONS_PER_REPORT: u64 = 1024;
/// How far down its stack a thread looks for a couple that another has settled.
const MAX_LOOK_BACK: usize = 256;
/// The sink hears of an open couple only after a stay of so many expansions.
const MIN_WORK_OF_OPEN_COUPLE: u64 = 32;

/// What a thread keeps from round to round.
pub(crate) struct Buffers<G: Game> {
    pub scratch: G::Scratch,
    builder: ListBuilder,
    key: Vec<u8>,
}

impl<G: Game> Default for Buffers<G> {
    fn default() -> Self {
        Self { scratch: G::Scratch::default(), builder: ListBuilder::default(), key: Vec::new() }
    }
}

/// A couple on a thread's stack.
#[derive(Clone, Copy)]
pub(crate) struct Frame<'a> {
    pub record: Record,
    pub heap: Nimber,
    pub couple: Couple<'a>,
    pub guess: Guess,
    /// What its leaning makes of the costs that follow from its options.
    leaning_factors: Factors,
    /// It is left when the costs that follow from its options reach these.
    pub limits: Costs,
    /// The thread's count of expansions when it entered.
    entered_at: u64,
    /// Its options other than the one that is next on the stack, if its costs follow from theirs and that one's.
    others: Option<OtherOptions>,
}

impl Frame<'_> {
    /// Takes the costs that follow from its options, and returns those that the couple then has.
    #[inline]
    pub fn update_costs(&self, from_options: Costs) -> Costs {
        let costs = from_options.times(self.leaning_factors);
        self.couple.set_costs(costs);
        costs
    }
}

pub(crate) struct SearchThread<'a, G: Game> {
    game: &'a G,
    pub round: &'a Round<'a>,
    buffers: &'a mut Buffers<G>,
    /// What is asked of the first couple of the stack. `None` if that is only one of several sums.
    question: Option<Question>,
    pub stack: Vec<Frame<'a>>,
    expansions: u64,
    /// The work that has not been reported yet.
    stats: Stats,
    /// The count of facts learnt that has not been reported yet.
    new_facts: u64,
}

impl<'a, G: Game> SearchThread<'a, G> {
    /// Does a task with the goal's couple, if it has one, on the stack. If the task fails, the round ends.
    pub fn run<R>(
        game: &'a G,
        round: &'a Round<'a>,
        buffers: &'a mut Buffers<G>,
        goal: &Goal<'_, G::Component>,
        task: impl FnOnce(&mut Self) -> Result<R, End>,
    ) -> Result<R, End> {
        let mut thread = Self {
            game,
            round,
            buffers,
            question: None,
            stack: Vec::new(),
            expansions: 0,
            stats: Stats::default(),
            new_facts: 0,
        };
        let outcome = thread.enter_goal(goal).and_then(|()| task(&mut thread));
        // The first thread to end the round gives the reason for all.
        let outcome = outcome.map_err(|end| *round.end.get_or_init(|| end));
        thread.leave_down_to(0);
        let _ = thread.report();
        outcome
    }

    fn enter_goal(&mut self, goal: &Goal<'_, G::Component>) -> Result<(), End> {
        let &Goal::Couple { component, heap, question } = goal else { return Ok(()) };
        self.question = Some(question);
        let record = self.round.table.enter(component.key())?;
        self.enter(record, heap, self.game.estimate(component).into(), Costs::UNLIMITED)
    }

    /// Searches until the round ends.
    pub fn search(&mut self, goal: &Goal<'_, G::Component>) -> Result<Infallible, End> {
        // The couple of a goal never leaves the stack, so it needs no list of sums.
        let (sums, limits) = match *goal {
            Goal::AnyLost { sums, limits } => (self.list_sums(sums)?, limits),
            Goal::Couple { .. } => (0, Costs::UNLIMITED),
        };
        loop {
            for _ in 0..STEPS_PER_REPORT {
                self.round.check()?;
                if self.stack.is_empty() {
                    self.enter_one_of(sums, limits)?;
                } else {
                    self.step()?;
                }
            }
            self.report()?;
            if self.round.progress.stats().options >= self.round.quota {
                for depth in 0..self.stack.len() {
                    self.send_open_couple(self.stack[depth]);
                }
                return Err(End::Quota);
            }
        }
    }

    fn report(&mut self) -> Result<(), End> {
        self.round.report(std::mem::take(&mut self.stats), std::mem::take(&mut self.new_facts))
    }

    /// Lists sums as if they were the options of a component.
    fn list_sums(&mut self, sums: &[HeapedSum<G::Component>]) -> Result<Address, End> {
        let builder = &mut self.buffers.builder;
        let table = &self.round.table;
        builder.clear();
        for sum in sums {
            builder.add(table, &sum.parts, sum.heap);
        }
        Ok(builder.finish(self.game, table)?)
    }

    fn enter_one_of(&mut self, sums: Address, limits: Costs) -> Result<(), End> {
        let policy = &self.round.policy;
        let mut scan = OptionScan::new(self.round, limits, |_, _| {});
        if scan.finds_lost_option(sums, 0) {
            return Err(End::Answer(true));
        }
        match scan.tally.choice(policy).filter(|_| !scan.tally.costs(policy).reach(limits)) {
            Some(Choice { target, limits, .. }) => self.enter_target(target, limits),
            None => Err(End::Answer(false)),
        }
    }

    fn step(&mut self) -> Result<(), End> {
        let Some(tally) = self.evaluate(|_, _| {})? else { return Ok(()) };
        let frame = self.top();
        let from_options = tally.costs(&self.round.policy);
        let costs = frame.update_costs(from_options);
        if !from_options.reach(frame.limits)
            && let Some(Choice { target, limits, others }) = tally.choice(&self.round.policy)
        {
            let depth = self.stack.len() - 1;
            self.stack[depth].others = others;
            return self.enter_target(target, limits);
        }
        self.leave_open_couples(costs);
        Ok(())
    }

    /// Leaves the top couple, which has these costs, and each below it that is thereby past its limits too.
    #[inline]
    fn leave_open_couples(&mut self, mut costs: Costs) {
        loop {
            self.send_open_couple(self.top());
            self.leave();
            let Some(frame @ Frame { others: Some(others), .. }) = self.stack.last() else { return };
            let from_options = others.costs_with(costs, &self.round.policy);
            if !from_options.reach(frame.limits) {
                return;
            }
            costs = frame.update_costs(from_options);
        }
    }

    pub fn top(&self) -> Frame<'a> {
        self.stack[self.stack.len() - 1]
    }

    /// Scans the options of the top couple. `None` if it was left, because it or one below it is settled.
    #[inline]
    pub fn evaluate(&mut self, observer: impl Observer<'a>) -> Result<Option<Tally<Target<'a>>>, End> {
        let table = &self.round.table;
        let frame = self.top();
        let question = if self.stack.len() == 1 { self.question } else { None };
        let has_heap_moves = question != Some(Question::HasOption);
        let knowledge = table.knowledge(frame.record);
        if has_heap_moves && let Some(mover_wins) = knowledge.mover_wins(frame.heap) {
            return self.conclude(mover_wins);
        }
        let list = match table.list(frame.record) {
            Some(list) => list,
            None if self.round.has_many_threads && self.leave_settled_couples() => return Ok(None),
            None => match self.expand(frame)? {
                Some(list) => list,
                None => {
                    self.send_win(frame);
                    return self.conclude(true);
                }
            },
        };

        self.stats.visits += 1;
        let mut scan = OptionScan::new(self.round, frame.limits, observer);
        if scan.finds_lost_option(list, frame.heap) {
            self.new_facts += u64::from(table.learn(frame.record, scan.imported, |known| known.excluding(frame.heap)));
            self.send_win(frame);
            return self.conclude(true);
        }
        if question.is_some() {
            self.round.progress.set_root_options(scan.options - scan.open_options, scan.options);
        }
        if has_heap_moves {
            scan.add_heap_moves(frame.record, knowledge, frame.guess, frame.heap);
        }
        if scan.tally.is_open() {
            return Ok(Some(scan.tally));
        }
        if has_heap_moves {
            self.settle(frame, scan.imported);
        }
        self.conclude(false)
    }

    #[inline]
    pub fn enter_target(&mut self, target: Target<'a>, limits: Costs) -> Result<(), End> {
        match target.part {
            Some(part) => self.enter(part.enter(&self.round.table)?, target.heap, part.guess(), limits),
            None => self.enter(self.top().record, target.heap, self.top().guess, limits),
        }
    }

    /// Records that the couple is lost, so that its heap is the nimber of its component.
    fn settle(&mut self, frame: Frame<'a>, imported: bool) {
        if !self.round.table.learn(frame.record, imported, |_| Knowledge::exactly(frame.heap)) {
            return;
        }
        self.new_facts += 1;
        self.stats.settled += 1;
        if let Some(sink) = self.round.sink {
            let note = self.load_key_and_note(frame);
            sink.add_nimber(&self.buffers.key, frame.heap, note);
        }
    }

    #[inline]
    fn send_win(&mut self, frame: Frame<'a>) {
        if self.round.min_work_of_wins.is_some_and(|min_work| self.work_under(frame) >= min_work)
            && let Some(sink) = self.round.sink
        {
            let note = self.load_key_and_note(frame);
            sink.add_win(&self.buffers.key, frame.heap, note);
        }
    }

    /// Tells the sink of a couple that stays open, if much was done in it since it was entered.
    #[inline]
    fn send_open_couple(&mut self, frame: Frame<'a>) {
        let work = self.expansions - frame.entered_at;
        if self.round.min_work_of_wins.is_some_and(|min_work| work >= min_work.max(MIN_WORK_OF_OPEN_COUPLE))
            && let Some(sink) = self.round.sink
        {
            let note = self.load_key_and_note(frame);
            sink.add_open_couple(&self.buffers.key, frame.heap, frame.couple.costs().to_bits(), note);
        }
    }

    fn work_under(&self, frame: Frame<'a>) -> u64 {
        u64::from(self.round.table.work(frame.record)) + self.expansions - frame.entered_at
    }

    /// Puts the key of a frame's component in the buffer, and returns the note for a result about it.
    fn load_key_and_note(&mut self, frame: Frame<'a>) -> Note {
        let table = &self.round.table;
        table.key(frame.record).write_to(&mut self.buffers.key);
        Note::new(self.work_under(frame), table.knowledge(frame.record).is_imported())
    }

    /// Leaves the top couple, which is settled. If it is the goal, the round ends with the answer.
    fn conclude<T>(&mut self, answer: bool) -> Result<Option<T>, End> {
        if self.stack.len() == 1 && self.question.is_some() {
            return Err(End::Answer(answer));
        }
        self.leave();
        Ok(None)
    }

    pub fn enter(&mut self, record: Record, heap: Nimber, guess: Guess, limits: Costs) -> Result<(), End> {
        // A vector doubles when it grows.
        if 2 * size_of_val(self.stack.as_slice()) > self.round.max_buffer_bytes {
            return Err(End::BufferFull);
        }
        let costs = guess.costs.with_heap(heap, None, &self.round.policy);
        let couple = self.round.table.enter_couple(record, heap, costs)?;
        if self.round.has_many_threads {
            couple.arrive();
        }
        let leaning_factors = self.round.leaning_factors.searched(guess, heap);
        let limits = limits.divided_by(leaning_factors);
        let entered_at = self.expansions;
        self.stack.push(Frame { record, heap, couple, guess, leaning_factors, limits, entered_at, others: None });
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
            if self.round.has_many_threads {
                frame.couple.leave();
            }
        }
    }

    /// Leaves any couple on the path that another thread has settled, with all above it. True if there was one.
    fn leave_settled_couples(&mut self) -> bool {
        let is_settled = |frame: &Frame<'_>| self.round.table.knowledge(frame.record).mover_wins(frame.heap).is_some();
        let first = self.stack.len().saturating_sub(MAX_LOOK_BACK).max(1);
        let Some(offset) = self.stack[first..].iter().position(is_settled) else { return false };
        self.leave_down_to(first + offset);
        true
    }

    /// Makes the option list of the top couple. Stops short, with `None`, at an option that wins it.
    fn expand(&mut self, frame: Frame<'a>) -> Result<Option<Address>, End> {
        let round = self.round;
        let stats = &mut self.stats;
        let Buffers { scratch, builder, key } = &mut *self.buffers;
        round.table.key(frame.record).write_to(key);
        builder.clear();
        let mut outcome = Ok(());
        let flow = self.game.options(&G::Component::from_key(key), scratch, |option| {
            stats.options += 1;
            if stats.options >= OPTIONS_PER_REPORT {
                outcome = round.report(std::mem::take(stats), 0).and(round.check());
            }
            let value = builder.add(&round.table, option, 0);
            if builder.bytes() > round.max_buffer_bytes {
                outcome = Err(End::BufferFull);
            }
            if outcome.is_err() || value == Some(frame.heap) { Break(()) } else { Continue(()) }
        });
        self.expansions += 1;
        self.stats.expansions += 1;
        // Even the options that a failed call did list may be wrong, so nothing is learnt before this check.
        check_rules(self.game, round.meter).map_err(End::Stop)?;
        for value in builder.values() {
            let is_new = round.table.learn(frame.record, value.imported, |known| known.excluding(value.nimber));
            self.new_facts += u64::from(is_new);
        }
        outcome?;
        if flow.is_break() {
            return Ok(None);
        }
        let list = builder.finish(self.game, &round.table)?;
        round.table.set_list(frame.record, Some(list));
        Ok(Some(list))
    }
}
