//! A propagator is a rule that is code and not clauses (lazy clause generation: Ohrimenko, Stuckey and Codish, 2009).
//!
//! A propagator runs once the built-in constraints have nothing left to imply. It gives the reason for an implied
//! literal only if that literal takes part in a conflict, which few do.

use std::collections::VecDeque;

use dyn_clone::DynClone;

use super::lists::Lists;
use super::literal::Lit;
use super::trail::{Broken, Reason, Trail};
use super::tuning::cost;

/// A rule that the solver consults. It must be `Clone`.
///
/// A rule must refuse every full assignment that breaks it, in `propagate` or else in `check`; implying literals
/// only makes the search faster. Reasons and conflicts are lists of *true* literals, and must follow from the rule
/// alone, because what is learnt from them outlives the assumptions.
pub(crate) trait Propagator: DynClone + Send + Sync {
    /// A watched literal has become true. `watch` is its place in the list given to `Solver::add_propagator`.
    /// Returns whether `propagate` should run. It hears of the literals that it implied itself, too.
    fn notice(&mut self, _watch: usize) -> bool {
        true
    }

    /// Takes back one `notice`, the latest first. A `propagate` that was due may then never come.
    fn undo(&mut self, _watch: usize) {}

    /// Runs once at the start and whenever `notice` has asked for it. Every true watched literal has been noticed.
    fn propagate(&mut self, _context: &mut Context<'_>) -> Result<(), Conflict> {
        Ok(())
    }

    /// Appends literals that were true in `past` and force `lit`, which [`Context::imply`] was given with `note`.
    /// The propagator's own state is that of now, which may be later.
    fn explain(&mut self, _lit: Lit, _note: u32, _past: &mut Past<'_>, _because: &mut Vec<Lit>) {
        unreachable!("a propagator that calls `imply` explains it")
    }

    /// The last word on an assignment of every variable. To reject it, return [`Context::conflict`].
    fn check(&mut self, _context: &mut Context<'_>) -> Result<(), Conflict> {
        Ok(())
    }

    /// A slow propagator, such as one that searches the whole grid, waits until the others have finished.
    fn is_slow(&self) -> bool {
        false
    }
}

// A solver is cloned with its propagators.
dyn_clone::clone_trait_object!(Propagator);

/// A conflict, made by a [`Context`]. Return it at once.
#[must_use]
#[derive(Debug)]
pub(crate) struct Conflict {
    /// A literal that was implied although it is false, with its note.
    unexplained: Option<(Lit, u32)>,
}

/// What a running propagator can see and do.
pub(crate) struct Context<'a> {
    trail: &'a mut Trail,
    records: &'a mut Records,
    propagator: u32,
    guesses: u64,
    work: &'a mut u64,
}

impl Context<'_> {
    /// How many guesses the search has made since it last went back. Assumptions and suppositions are none.
    pub fn guesses(&self) -> u64 {
        self.guesses
    }

    /// `None` while it is open.
    pub fn value(&self, lit: Lit) -> Option<bool> {
        self.trail.truth(lit)
    }

    #[inline]
    pub fn is_true(&self, lit: Lit) -> bool {
        self.trail.is_true(lit)
    }

    #[inline]
    pub fn is_false(&self, lit: Lit) -> bool {
        self.trail.is_false(lit)
    }

    /// Makes a literal true. If the reason is ever needed, [`Propagator::explain`] gets the note back.
    pub fn imply(&mut self, lit: Lit, note: u32) -> Result<(), Conflict> {
        if self.is_false(lit) {
            return Err(Conflict { unexplained: Some((lit, note)) });
        }
        if !self.is_true(lit) {
            let record = self.records.at(self.trail.lits.len());
            (record.propagator, record.note) = (self.propagator, note);
            self.trail.assign(lit, Reason::Unexplained);
        }
        Ok(())
    }

    /// Makes a literal true, where the true literals that force it are at hand.
    pub fn imply_because(&mut self, lit: Lit, because: impl IntoIterator<Item = Lit>) -> Result<(), Conflict> {
        if self.is_false(lit) {
            return Err(self.conflict(because.into_iter().chain([!lit])));
        }
        if !self.is_true(lit) {
            let stored = &mut self.records.at(self.trail.lits.len()).because;
            stored.clear();
            stored.extend(because);
            debug_assert!(stored.iter().all(|&cause| self.trail.is_true(cause)), "a reason's literals are true");
            self.trail.assign(lit, Reason::Explained);
        }
        Ok(())
    }

    /// These true literals cannot all hold: the clause of their negations follows from the rule.
    pub fn conflict(&mut self, because: impl IntoIterator<Item = Lit>) -> Conflict {
        self.records.conflict.clear();
        self.records.conflict.extend(because);
        Conflict { unexplained: None }
    }

    /// Counts work against the budget, at about one unit for a nanosecond.
    pub fn spend(&mut self, work: u64) {
        *self.work += work;
    }
}

/// The assignment as it was just before a literal was implied.
pub(crate) struct Past<'a> {
    trail: &'a Trail,
    before: usize,
    work: &'a mut u64,
}

impl Past<'_> {
    #[inline]
    pub fn is_true(&self, lit: Lit) -> bool {
        self.trail.was_true_before(lit, self.before)
    }

    /// Whether a literal is true whatever is decided, so that it costs nothing in a reason.
    pub fn is_fact(&self, lit: Lit) -> bool {
        self.is_true(lit) && self.trail.origin(lit).level == 0
    }

    /// Counts work, as [`Context::spend`] does.
    pub fn spend(&mut self, work: u64) {
        *self.work += work;
    }
}

/// Why a propagator implied a literal.
#[derive(Clone, Default)]
struct Record {
    propagator: u32,
    note: u32,
    because: Vec<Lit>,
}

#[derive(Clone, Default)]
struct Records {
    by_position: Vec<Record>,
    conflict: Vec<Lit>,
}

impl Records {
    fn at(&mut self, position: usize) -> &mut Record {
        if self.by_position.len() <= position {
            self.by_position.resize_with(position + 1, Record::default);
        }
        &mut self.by_position[position]
    }
}

/// A solver's propagators, and which of them are due to run.
#[derive(Clone, Default)]
pub(super) struct Propagators {
    all: Vec<Box<dyn Propagator>>,
    /// For each literal: a propagator, and that one's number for the watch.
    watches: Lists<(u32, u32)>,
    /// The quick ones, then the slow ones.
    due: [VecDeque<u32>; 2],
    is_due: Vec<bool>,
    /// How much of the trail they have been told.
    noticed: usize,
    /// See [`Context::guesses`].
    pub guesses: u64,
    records: Records,
}

impl Propagators {
    pub fn add(&mut self, mut propagator: Box<dyn Propagator>, watched: &[Lit], trail: &Trail) {
        let index = self.all.len() as u32;
        for (watch, &lit) in watched.iter().enumerate() {
            self.watches.push(lit, (index, watch as u32));
            if trail.was_true_before(lit, self.noticed) {
                propagator.notice(watch);
            }
        }
        self.due[usize::from(propagator.is_slow())].push_back(index);
        self.is_due.push(true);
        self.all.push(propagator);
    }

    /// Runs those that are due until one of them implies something.
    pub fn propagate(&mut self, trail: &mut Trail, work: &mut u64) -> Result<(), Broken> {
        if self.all.is_empty() {
            return Ok(());
        }
        self.tell_news(trail, work);
        while self.noticed == trail.lits.len()
            && let Some(index) = self.due.iter_mut().find_map(VecDeque::pop_front)
        {
            self.is_due[index as usize] = false;
            self.run(index, trail, work, |propagator, context| propagator.propagate(context))?;
        }
        Ok(())
    }

    pub fn check(&mut self, trail: &mut Trail, work: &mut u64) -> Result<(), Broken> {
        let mut indices = 0..self.all.len() as u32;
        indices.try_for_each(|index| self.run(index, trail, work, |propagator, context| propagator.check(context)))
    }

    fn tell_news(&mut self, trail: &Trail, work: &mut u64) {
        for &lit in &trail.lits[self.noticed..] {
            for &(index, watch) in self.watches.get(lit) {
                *work += cost::CALL;
                let propagator = &mut self.all[index as usize];
                if propagator.notice(watch as usize) && !std::mem::replace(&mut self.is_due[index as usize], true) {
                    self.due[usize::from(propagator.is_slow())].push_back(index);
                }
            }
        }
        self.noticed = trail.lits.len();
    }

    fn run(
        &mut self,
        index: u32,
        trail: &mut Trail,
        work: &mut u64,
        method: impl Fn(&mut dyn Propagator, &mut Context<'_>) -> Result<(), Conflict>,
    ) -> Result<(), Broken> {
        *work += cost::CALL;
        let propagator = &mut *self.all[index as usize];
        let mut context = Context { trail, records: &mut self.records, propagator: index, guesses: self.guesses, work };
        let Err(Conflict { unexplained }) = method(propagator, &mut context) else { return Ok(()) };
        let conflict = &mut self.records.conflict;
        if let Some((lit, note)) = unexplained {
            conflict.clear();
            propagator.explain(lit, note, &mut Past { trail, before: trail.lits.len(), work }, conflict);
            conflict.push(!lit);
        }
        debug_assert!(conflict.iter().all(|&lit| trail.is_true(lit)), "a conflict's literals are true");
        Err(Broken::Propagator)
    }

    /// The true literals of the latest conflict.
    pub fn conflict(&self) -> &[Lit] {
        &self.records.conflict
    }

    /// The true literals that forced a literal. Its propagator is asked only once.
    pub fn explain(&mut self, lit: Lit, trail: &mut Trail, work: &mut u64) -> &[Lit] {
        let before = trail.origin(lit).position as usize;
        let Record { propagator, note, because } = &mut self.records.by_position[before];
        if trail.origin(lit).reason == Reason::Unexplained {
            because.clear();
            self.all[*propagator as usize].explain(lit, *note, &mut Past { trail, before, work }, because);
            debug_assert!(because.iter().all(|&cause| trail.was_true_before(cause, before)), "a reason comes first");
            trail.set_reason(lit, Reason::Explained);
        }
        because
    }

    /// Takes back all but the first `kept` literals of the trail. Nothing was due when those were all there was.
    pub fn undo(&mut self, trail: &Trail, kept: usize) {
        self.guesses = 0;
        while self.noticed > kept {
            self.noticed -= 1;
            for &(index, watch) in self.watches.get(trail.lits[self.noticed]).iter().rev() {
                self.all[index as usize].undo(watch as usize);
            }
        }
        while let Some(index) = self.due.iter_mut().find_map(VecDeque::pop_front) {
            self.is_due[index as usize] = false;
        }
    }
}
