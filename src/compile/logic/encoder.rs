//! The encoder turns conditions into clauses, as in the Plaisted-Greenbaum encoding: a literal stands for a condition
//! only in the directions that are used. Work waits in a queue, so deep terms need no deep stack.

use std::collections::VecDeque;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::areas::Areas;
use super::distinct::Totals;
use super::groups::Groups;
use super::numbers::Numbers;
use super::own_sizes::Layers;
use super::pieces::PlacementLiterals;
use super::transitivity::Comparisons;
use super::tuning::{SIZE_OF_VARIABLE, STATEMENTS_PER_POLL};
use crate::base::limits;
use crate::model::logic::{Logic, Term, TermForm, Terms};
use crate::solvers::cdcl::{Constraints, Dimacs, Lit, Solver};
use crate::{Error, SearchOptions};

/// Where an encoding goes.
pub(super) trait Target: Constraints {
    /// Without a solver there are no propagators, and the unknowns must fix every other variable.
    fn solver(&mut self) -> Option<&mut Solver>;
}

impl Target for Solver {
    fn solver(&mut self) -> Option<&mut Solver> {
        Some(self)
    }
}

impl Target for Dimacs {
    fn solver(&mut self) -> Option<&mut Solver> {
        None
    }
}

#[derive(Clone)]
pub(super) struct Encoder<T> {
    pub out: T,
    /// The puzzle's, and those that they are rewritten to.
    pub terms: Terms,
    /// A literal that is always true.
    pub truth: Lit,
    pub numbers: Numbers,
    pub placements: PlacementLiterals,
    pub groups: Groups,
    pub areas: Areas,
    pub layers: Layers,
    pub totals: Totals,
    pub comparisons: Comparisons,
    /// How often each sum has been spelt out.
    pub statements: FxHashMap<Term, usize>,
    /// By term.
    conditions: Vec<Condition>,
    queue: VecDeque<Task>,
    clause: Vec<Lit>,
    /// About how many literals have been written.
    pub size: usize,
}

/// What has been done for a condition. Each pair is for its failing and for its holding.
#[derive(Clone, Copy, Default)]
struct Condition {
    lit: Option<Lit>,
    /// Whether that side of the literal implies it.
    is_defined: [bool; 2],
    /// Whether it has been spelt out in the place of one use. Further uses share the literal.
    is_inlined: [bool; 2],
    is_fact: [bool; 2],
}

#[derive(Clone, Copy)]
enum Task {
    /// If the literal is true, the condition has this truth.
    State(Lit, Term, bool),
    /// Ties a number's literals to its operands.
    Define(Term),
    /// Ties the literal of a `Differ` to its operands.
    Tie(Lit, Term),
}

pub(super) fn signed(lit: Lit, sign: bool) -> Lit {
    if sign { lit } else { !lit }
}

impl<T: Target> Encoder<T> {
    /// `out` may have the variables of placements already. Those of the unknowns come next.
    pub fn new(logic: &Logic, mut out: T, placements: PlacementLiterals) -> Result<Self, Error> {
        let truth = out.new_lit();
        out.add_clause(&[truth]);
        let layers = Layers::new(&logic.terms);
        let mut encoder = Self {
            out,
            terms: logic.terms.clone(),
            truth,
            numbers: Numbers::new(logic, layers.wide_numbers(&logic.terms)),
            placements,
            groups: Groups::default(),
            areas: Areas::new(&logic.terms),
            layers,
            totals: Totals::default(),
            comparisons: Comparisons::default(),
            statements: FxHashMap::default(),
            conditions: vec![Condition::default(); logic.terms.len()],
            queue: VecDeque::new(),
            clause: Vec::new(),
            size: 0,
        };
        for (term, form) in logic.terms.iter() {
            match form {
                TermForm::Flag(_) => {
                    let lit = encoder.new_lit();
                    encoder.condition(term).lit = Some(lit);
                }
                TermForm::Number(_) => encoder.add_variable(term),
                _ => continue,
            }
            limits::ENCODED_LITERALS.check(encoder.size)?;
        }
        for number in encoder.layers.spellings.keys().copied().sorted_unstable() {
            encoder.tie_spelling_to_bits(number);
            limits::ENCODED_LITERALS.check(encoder.size)?;
        }
        Ok(encoder)
    }

    /// States all that is waiting.
    pub fn finish(&mut self, options: &SearchOptions) -> Result<(), Error> {
        for done in 1.. {
            let terms_before = self.terms.size();
            match self.queue.pop_front() {
                Some(Task::State(guard, term, sign)) => self.state(guard, term, sign),
                Some(Task::Define(term)) => self.define(term),
                Some(Task::Tie(lit, term)) => self.tie_difference(lit, term),
                None => {
                    self.combine_totals();
                    self.bound_groups();
                    self.define_areas();
                    self.define_shared_layers();
                }
            }
            self.has_room(self.terms.size() - terms_before);
            limits::ENCODED_LITERALS.check(self.size)?;
            if done % STATEMENTS_PER_POLL == 0 {
                options.poll()?;
            }
            if self.queue.is_empty()
                && self.totals.is_done()
                && self.groups.is_done()
                && self.areas.is_done()
                && self.layers.is_done()
            {
                break;
            }
        }
        Ok(())
    }

    /// Counts literals that are about to be written. If they are too many, [`Self::finish`] will fail.
    pub fn has_room(&mut self, literals: usize) -> bool {
        self.size = self.size.saturating_add(literals).min(usize::MAX / 2);
        self.size as u64 <= limits::ENCODED_LITERALS.most
    }

    pub fn new_lit(&mut self) -> Lit {
        self.size += SIZE_OF_VARIABLE;
        self.out.new_lit()
    }

    pub fn constant(&self, holds: bool) -> Lit {
        signed(self.truth, holds)
    }

    pub fn clause(&mut self, lits: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(lits.into_iter().filter(|&lit| lit != !self.truth));
        if !self.clause.contains(&self.truth) {
            self.size += self.clause.len();
            self.out.add_clause(&self.clause);
        }
    }

    /// If the guard is true, at most one of these is.
    pub fn at_most_one(&mut self, guard: Lit, lits: &[Lit]) {
        self.size += lits.len();
        if guard == self.truth { self.out.add_at_most_one(lits) } else { self.out.add_count(Some(guard), lits, ..=1) }
    }

    /// A literal that is true just if one of these is.
    pub fn any_of(&mut self, lits: &[Lit]) -> Lit {
        let open: Vec<Lit> = lits.iter().copied().filter(|&lit| lit != !self.truth).collect();
        match open[..] {
            [] => !self.truth,
            [only] => only,
            _ if open.contains(&self.truth) => self.truth,
            _ => {
                let any = self.new_lit();
                open.iter().for_each(|&lit| self.clause([!lit, any]));
                self.clause(open.into_iter().chain([!any]));
                any
            }
        }
    }

    pub fn both(&mut self, a: Lit, b: Lit) -> Lit {
        !self.any_of(&[!a, !b])
    }

    fn condition(&mut self, term: Term) -> &mut Condition {
        if self.conditions.len() <= term.index() {
            self.conditions.resize(self.terms.len(), Condition::default());
        }
        &mut self.conditions[term.index()]
    }

    /// The literal that a condition already has.
    pub fn known_literal(&self, term: Term) -> Option<Lit> {
        self.conditions.get(term.index())?.lit
    }

    /// The same demand on a condition that is no `Not`.
    pub fn without_not(&self, term: Term, sign: bool) -> (Term, bool) {
        if let TermForm::Not(inner) = *self.terms.form(term) { (inner, !sign) } else { (term, sign) }
    }

    /// The literal of a condition that needs no definition, such as an unknown or one value of a number.
    pub fn plain_literal(&mut self, term: Term) -> Option<Lit> {
        let (term, sign) = self.without_not(term, true);
        let lit = match *self.terms.form(term) {
            TermForm::Constant(value) => self.constant(value != 0),
            TermForm::Flag(_) => self.condition(term).lit?,
            TermForm::Is(number, value) => match self.layers.spellings.get(&number) {
                Some(spelling) => spelling.is(value)?,
                None => self.is_looked_up(number).then(|| self.is(number, value))?,
            },
            TermForm::AtMost(number, value) => self.is_looked_up(number).then(|| self.at_most(number, value))?,
            TermForm::Joined { graph, ends } => self.member_literal(graph, ends)?,
            TermForm::Covered(_) | TermForm::Together(_) => {
                let lit = self.condition(term).lit.unwrap_or_else(|| self.read_placements(term));
                *self.condition(term).lit.insert(lit)
            }
            TermForm::Differ(..) => self.condition(term).lit.unwrap_or_else(|| {
                let lit = self.new_lit();
                self.queue.push_back(Task::Tie(lit, term));
                *self.condition(term).lit.insert(lit)
            }),
            _ => return None,
        };
        Some(signed(lit, sign))
    }

    /// A literal that can be true just when the condition has this truth. It may be false even then.
    pub fn implying(&mut self, term: Term, sign: bool) -> Lit {
        if let Some(lit) = self.plain_literal(term) {
            return signed(lit, sign);
        }
        let (term, sign) = self.without_not(term, sign);
        let known = *self.condition(term);
        if known.is_fact != [false; 2] {
            return self.constant(known.is_fact[usize::from(sign)]);
        }
        // A new variable is tried false first, which should ask for nothing.
        let lit = known.lit.unwrap_or_else(|| signed(self.new_lit(), sign));
        self.condition(term).lit = Some(lit);
        for side in [false, true] {
            let is_needed = side == sign || self.out.solver().is_none();
            if is_needed && !std::mem::replace(&mut self.condition(term).is_defined[usize::from(side)], true) {
                self.queue.push_back(Task::State(signed(lit, side), term, side));
            }
        }
        signed(lit, sign)
    }

    /// A literal that is true just when the condition holds.
    pub fn literal(&mut self, term: Term) -> Lit {
        self.implying(term, false);
        self.implying(term, true)
    }

    /// Whether this is the one use of a condition that is spelt out in place. It must not be a `Not`.
    pub fn claim(&mut self, term: Term, sign: bool) -> bool {
        let known = self.condition(term);
        known.lit.is_none() && !std::mem::replace(&mut known.is_inlined[usize::from(sign)], true)
    }

    /// If the guard is true, the condition has this truth.
    pub fn require(&mut self, guard: Lit, term: Term, sign: bool) {
        if guard == !self.truth {
            return;
        }
        if let Some(lit) = self.plain_literal(term) {
            return self.clause([!guard, signed(lit, sign)]);
        }
        let (term, sign) = self.without_not(term, sign);
        let is_always = guard == self.truth;
        if self.condition(term).is_fact[usize::from(sign)] {
            return;
        }
        if is_always || self.claim(term, sign) {
            self.condition(term).is_fact[usize::from(sign)] = is_always;
            self.queue.push_back(Task::State(guard, term, sign));
        } else {
            let lit = self.implying(term, sign);
            self.clause([!guard, lit]);
        }
    }

    pub fn define_later(&mut self, number: Term) {
        self.queue.push_back(Task::Define(number));
    }

    fn state(&mut self, guard: Lit, term: Term, sign: bool) {
        match self.terms.form(term).clone() {
            TermForm::And(operands) => self.state_junction(guard, &operands, sign, sign),
            TermForm::Or(operands) => self.state_junction(guard, &operands, sign, !sign),
            TermForm::Is(number, value) => self.state_is(guard, number, value, sign),
            TermForm::AtMost(number, value) => self.state_at_most(guard, number, value, sign),
            TermForm::Equal(a, b) => self.state_equal(guard, [a, b], sign),
            TermForm::Distinct(numbers) if sign => self.state_distinct(guard, &numbers),
            TermForm::Distinct(numbers) => self.state_repeat(guard, &numbers),
            TermForm::Runs { line, pattern } => self.state_runs(guard, &line, &pattern, sign),
            TermForm::Connected(graph) if sign => self.state_connected(guard, graph),
            TermForm::Connected(graph) => self.state_split(guard, graph),
            TermForm::Loop(graph) if sign => self.state_loop(guard, graph),
            TermForm::Loop(graph) => self.state_no_loop(guard, graph),
            TermForm::Acyclic(graph) if sign => self.state_acyclic(guard, graph),
            TermForm::Acyclic(graph) => self.state_cycle(guard, graph),
            TermForm::Division(graph) if sign => self.state_division(guard, graph),
            TermForm::Division(graph) => self.state_no_division(guard, graph),
            TermForm::Congruent { graph, layout, ends } => self.state_congruent(guard, graph, layout, ends, sign),
            TermForm::Joined { graph, ends } => self.state_joined(guard, graph, ends, sign),
            form => unreachable!("{form:?} is a number, or has a plain literal"),
        }
    }
}
