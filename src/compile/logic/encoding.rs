//! A puzzle in a solver, with the literals that searches and explanations need.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::anchors::Anchoring;
use super::encoder::{Encoder, Target};
use super::own_sizes::Spelling;
use super::pieces::PlacementLiterals;
use super::tuning::{MOST_ANCHORED_LITERALS, WORK_PER_ANCHORED_LITERAL};
use crate::base::search::Stopped;
use crate::base::sorting::OrderedByKey;
use crate::compile::Compiled;
use crate::model::Placement;
use crate::model::logic::{Assignment, Goal, Logic, Objective, Term, TermForm, Terms, Variable};
use crate::solvers::cdcl::{Lit, MatrixEncoding, Solver, Var, Verdict};
use crate::{Error, SearchOptions, Solution};

/// The packing that the rules stand on.
#[derive(Clone, Copy)]
pub(crate) enum Pieces<'a> {
    None,
    /// Any solution of this.
    Sought(&'a Compiled),
    Placed(&'a [Placement]),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Selectors {
    /// Every instance holds.
    None,
    /// An instance holds if its [selector](Encoding::selectors) is true, so assumptions can switch it on and off.
    EachInstance,
}

/// A value of a variable or, with none, several of them, and the literal that says that it has such a value.
pub(crate) type Alternative = (Option<i64>, Lit);

pub(crate) struct SoftLiterals {
    pub top_score: i64,
    pub prices: Vec<(Lit, i64)>,
}

/// The objective is not part of it until [`Self::score_reaches`] is assumed.
#[derive(Clone)]
pub(crate) struct Encoding {
    encoder: Encoder<Solver>,
    open: Assignment,
    /// By variable.
    variables: Arc<[Term]>,
    selectors: Vec<Lit>,
    objective: Option<Objective>,
    /// Those that are still to be stated, once they have been looked for.
    anchorings: Option<Vec<Anchoring>>,
    /// Why the check of some packing did not end. The solver let that one pass, so what it refutes is still refuted.
    undecided: Arc<OnceLock<Stopped>>,
}

impl Encoding {
    pub fn new(
        logic: &Logic,
        pieces: Pieces<'_>,
        selectors: Selectors,
        options: &SearchOptions,
    ) -> Result<Self, Error> {
        let mut encoder = start(logic, pieces, Solver::default())?;
        let undecided = Arc::new(OnceLock::new());
        if let Pieces::Sought(compiled) = pieces {
            let (solver, chosen) = (&mut encoder.out, &encoder.placements.chosen);
            chosen.iter().for_each(|&lit| solver.prefer(lit));
            if !compiled.packing.constraints.is_empty() {
                let (accepts, options, undecided) = (compiled.acceptor(), options.clone(), undecided.clone());
                Verdict::add(solver, chosen.clone(), move |packing| {
                    accepts(packing, &options).map_err(|stopped| undecided.set(stopped)).unwrap_or(true)
                });
            }
        }
        let mut selector_lits = Vec::new();
        for instance in &logic.instances {
            if selectors == Selectors::EachInstance {
                selector_lits.push(encoder.new_lit());
            }
            encoder.require(selector_lits.last().copied().unwrap_or(encoder.truth), instance.condition, true);
        }
        encoder.finish(options)?;
        // A solver that explains must know no more than the rules say in so many words.
        if selectors == Selectors::None {
            encoder.state_cliques();
            encoder.finish(options)?;
            encoder.close_cycles();
        }
        Ok(Self {
            encoder,
            open: Assignment::open(&logic.unknowns),
            variables: variable_terms(logic).into(),
            selectors: selector_lits,
            objective: logic.objective.clone(),
            anchorings: None,
            undecided,
        })
    }

    /// Fails if a solution that the solver has found may be none, since its check was stopped.
    pub fn poll(&self) -> Result<(), Stopped> {
        self.undecided.get().copied().map_or(Ok(()), Err)
    }

    /// The puzzle's terms, and those that they were rewritten to.
    pub fn terms(&self) -> &Terms {
        &self.encoder.terms
    }

    /// A copy, with all that this one has learnt, in which some more conditions hold. `terms` extends [`Self::terms`].
    pub fn with_conditions(
        &self,
        terms: Terms,
        conditions: impl IntoIterator<Item = Term>,
        options: &SearchOptions,
    ) -> Result<Self, Error> {
        let mut copy = self.clone();
        let encoder = &mut copy.encoder;
        encoder.areas.count_partners(&terms);
        encoder.terms = terms;
        conditions.into_iter().for_each(|condition| encoder.require(encoder.truth, condition, true));
        encoder.finish(options).map(|()| copy)
    }

    /// Adds literals that only a long search has a use for, each sort once the `work` so far is about what that
    /// takes. The solutions stay the same, but the present assignment may be dropped. Every instance must hold.
    pub fn reinforce(&mut self, work: u64) {
        let encoder = &mut self.encoder;
        encoder.out.spell_out_busy_sums();
        let anchorings = self.anchorings.get_or_insert_with(|| encoder.anchorings(MOST_ANCHORED_LITERALS));
        let is_due = |anchoring: &mut Anchoring| work >= WORK_PER_ANCHORED_LITERAL * anchoring.size() as u64;
        anchorings.extract_if(.., is_due).for_each(|anchoring| encoder.state_anchoring(anchoring));
    }

    pub fn solver(&mut self) -> &mut Solver {
        &mut self.encoder.out
    }

    /// Refuses a puzzle that is too large to explain, which takes several copies of the solver.
    pub fn check_size_to_explain(&self) -> Result<(), Error> {
        let checked = crate::base::limits::EXPLAINED_LITERALS.check(self.encoder.size);
        checked.map_err(|error| error.with_hint("this puzzle can be solved, but is too large for hints and steps"))
    }

    /// The solver's work so far.
    pub fn work(&self) -> u64 {
        self.encoder.out.statistics().work
    }

    pub fn decisions(&self) -> u64 {
        self.encoder.out.statistics().decisions
    }

    /// One for each of the puzzle's instances, in order, if they were asked for.
    pub fn selectors(&self) -> &[Lit] {
        &self.selectors
    }

    /// Each placement that can be chosen, with the literal that says that it is.
    pub fn placements(&self) -> impl Iterator<Item = (&Placement, Lit)> {
        self.encoder.placements.placements.iter().zip(self.encoder.placements.chosen.iter().copied())
    }

    /// The positions among [`Self::placements`] of those in the solution just found.
    pub fn chosen_options(&self) -> Vec<u32> {
        let chosen = self.encoder.placements.chosen.iter().zip(0..);
        chosen.filter(|&(&lit, _)| self.encoder.out.is_true(lit)).map(|(_, option)| option).collect()
    }

    /// A literal that is true just when a variable has a value. For a very wide variable this adds to the solver,
    /// which drops its present assignment.
    pub fn has_value(&mut self, variable: Variable, value: i64) -> Result<Lit, Error> {
        let term = self.variables[variable.index()];
        if let Some(direct) = self.encoder.numbers.direct.get(&term) {
            return Ok(direct.iter().find(|&&(own, _)| own == value).map_or(!self.encoder.truth, |&(_, lit)| lit));
        }
        let condition = self.encoder.terms.is(term, value);
        self.literal(condition)
    }

    /// Whether the solver already knows that no solution gives a variable this value.
    pub fn is_ruled_out(&self, variable: Variable, value: i64) -> bool {
        let (term, solver) = (self.variables[variable.index()], &self.encoder.out);
        if let Some(flag) = self.encoder.known_literal(term) {
            return solver.is_fact(if value == 0 { flag } else { !flag });
        }
        let direct = self.encoder.numbers.direct.get(&term).map_or(&[][..], |direct| direct);
        direct.binary_search_by_key(&value, |&(own, _)| own).is_ok_and(|index| solver.is_fact(!direct[index].1))
    }

    /// For a number that is spelt only in part, literals of which one is true just when it lacks this value. Each
    /// has the value that it stands for, but the last stands for all that are not spelt.
    pub fn alternatives(&mut self, variable: Variable, value: i64) -> Result<Option<Vec<Alternative>>, Error> {
        let term = self.variables[variable.index()];
        let Some(spelling) = self.encoder.layers.spellings.get(&term).cloned() else { return Ok(None) };
        let right = self.has_value(variable, value)?;
        let spelt = spelling.values.iter().filter(|&&(_, lit)| lit != right);
        let mut wrong = spelt.map(|&(value, lit)| (Some(value), lit)).collect_vec();
        let is_spelt = spelling.is(value).is_some();
        wrong.push((None, if is_spelt { spelling.other } else { self.encoder.both(spelling.other, !right) }));
        Ok(Some(wrong))
    }

    /// For a number that is spelt only in part, the literals of the values that are.
    pub fn spelt_values(&self, variable: Variable) -> Option<Vec<Lit>> {
        let spelling = self.encoder.layers.spellings.get(&self.variables[variable.index()])?;
        Some(spelling.values.iter().map(|&(_, lit)| lit).collect())
    }

    /// A literal that is true just when a piece lies on a cell. This may add to the solver.
    pub fn covered(&mut self, cell: crate::Cell) -> Result<Lit, Error> {
        let condition = self.encoder.terms.covered(cell);
        self.literal(condition)
    }

    /// A literal that is true just when a condition holds. This may add to the solver.
    pub fn literal(&mut self, condition: Term) -> Result<Lit, Error> {
        let lit = self.encoder.literal(condition);
        self.encoder.finish(&SearchOptions::new()).map(|()| lit)
    }

    /// A literal under which a condition holds. This may add to the solver.
    pub fn switch(&mut self, condition: Term) -> Result<Lit, Error> {
        let lit = self.encoder.implying(condition, true);
        self.encoder.finish(&SearchOptions::new()).map(|()| lit)
    }

    /// A literal under which the objective's [score](Objective::score) is at least this.
    pub fn score_reaches(&mut self, score: i64, options: &SearchOptions) -> Result<Lit, Error> {
        let (objective, encoder) = (self.objective.as_ref().expect("only an objective has a score"), &mut self.encoder);
        if !encoder.is_listed(objective.value) {
            // Spelling out a weighted sum for each bound propagates far better than adding it up once in binary.
            encoder.statements.clear();
        }
        let reaches = match objective.goal {
            Goal::Maximize => encoder.terms.at_least(objective.value, score),
            Goal::Minimize => encoder.terms.at_most(objective.value, -score),
        };
        let lit = encoder.implying(reaches, true);
        encoder.finish(options).map(|()| lit)
    }

    /// The objective as a score that no solution beats, less a price for each soft literal that is false. `None` if it has
    /// numbers too wide for that.
    pub fn soft_literals(&mut self, options: &SearchOptions) -> Result<Option<SoftLiterals>, Error> {
        let (objective, encoder) =
            (self.objective.as_ref().expect("only an objective has soft literals"), &mut self.encoder);
        let (parts, constant) = match encoder.terms.form(objective.value) {
            TermForm::Sum { parts, constant } => (parts.to_vec(), *constant),
            _ => (vec![(1, objective.value)], 0),
        };
        if encoder.needs_adders(&parts) || parts.iter().any(|&(_, term)| encoder.is_size(term)) {
            return Ok(None);
        }
        let mut softs = SoftLiterals { top_score: objective.score(constant), prices: Vec::new() };
        for (coefficient, term) in parts {
            let (least, ladder) = encoder.ladder(-objective.score(coefficient), term);
            softs.top_score -= least;
            let below = [0].into_iter().chain(ladder.iter().map(|&(amount, _)| amount));
            softs.prices.extend(ladder.iter().zip(below).map(|(&(amount, lit), below)| (!lit, amount - below)));
        }
        encoder.finish(options).map(|()| Some(softs))
    }

    /// The solver's variables that spell these variables, and nothing else.
    pub fn projection(&self, variables: impl IntoIterator<Item = Variable>) -> Vec<Var> {
        let (numbers, mut lits) = (&self.encoder.numbers, Vec::new());
        for term in variables.into_iter().map(|variable| self.variables[variable.index()]) {
            let listed = [&numbers.direct, &numbers.order].into_iter().filter_map(|table| table.get(&term));
            lits.extend(listed.flat_map(|listed| listed.iter().map(|&(_, lit)| lit)));
            lits.extend(numbers.bits.get(&term).into_iter().flat_map(|bits| bits.iter()));
            lits.extend(self.encoder.layers.spellings.get(&term).into_iter().flat_map(Spelling::literals));
            lits.extend(self.encoder.known_literal(term));
        }
        lits.into_iter().map(Lit::var).collect()
    }

    /// A variable's value in the solution or the consequences that the solver has just found, if that fixes it.
    pub fn value(&self, variable: Variable) -> Option<i64> {
        let (term, solver, numbers) = (self.variables[variable.index()], &self.encoder.out, &self.encoder.numbers);
        if let Some(flag) = self.encoder.known_literal(term) {
            return solver.value(flag).map(i64::from);
        }
        if let Some(direct) = numbers.direct.get(&term) {
            return direct.iter().find(|&&(_, lit)| solver.value(lit) == Some(true)).map(|&(value, _)| value);
        }
        let mut bits = numbers.bits[&term].iter().rev();
        let distance = bits.try_fold(0, |higher, &bit| Some(2 * higher + i64::from(solver.value(bit)?)))?;
        Some(self.encoder.terms.bounds(term).low + distance)
    }

    /// The solution that the solver has just found, with its helpers and without its objective's value.
    pub fn solution(&self) -> Solution {
        let chosen = self.placements().filter(|&(_, lit)| self.encoder.out.is_true(lit));
        let placements = chosen.map(|(placement, _)| placement.clone()).ordered_by_key(Placement::rank);
        let mut solution = Solution::from(placements.collect_vec());
        solution.values = self.open.clone();
        for variable in (0..self.variables.len() as u32).map(Variable) {
            solution.values.set(variable, self.value(variable));
        }
        solution
    }
}

pub(super) fn start<T: Target>(logic: &Logic, pieces: Pieces<'_>, mut out: T) -> Result<Encoder<T>, Error> {
    let placements = match pieces {
        Pieces::None => PlacementLiterals::default(),
        Pieces::Sought(compiled) => {
            let options = MatrixEncoding::new(&compiled.matrix, &mut out);
            let chosen = (0..compiled.placements.len() as u32).map(|option| options.chosen(option)).collect();
            PlacementLiterals::new(compiled.placements.clone(), chosen)
        }
        Pieces::Placed(placements) => {
            let placed = out.new_lit();
            out.add_clause(&[placed]);
            PlacementLiterals::new(placements.into(), vec![placed; placements.len()])
        }
    };
    Encoder::new(logic, out, placements)
}

pub(super) fn variable_terms(logic: &Logic) -> Vec<Term> {
    let variables = logic.terms.iter().filter(|(_, form)| matches!(form, TermForm::Flag(_) | TermForm::Number(_)));
    variables.map(|(term, _)| term).collect()
}
