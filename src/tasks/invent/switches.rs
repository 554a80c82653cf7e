//! Where each clue only adds conditions of its own, one solver can judge every choice of them: a clue is a literal that
//! is assumed or not. That spares building and encoding the puzzle for each.
//!
//! Whether clues are of that sort is told from the instances that come and go with them. This can be wrong, so the
//! puzzle that is given out is proved afresh.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::appraisal::{Appraiser, Measure};
use super::form::{Built, Form};
use super::thinning::Removal;
use crate::language::ConstraintPuzzle;
use crate::model::logic::{Instance, Logic, Term};
use crate::solvers::cdcl::{Constraints, Lit, SatResult, Solver};
use crate::tasks::logic::Session;
use crate::{Error, Solution};

pub(super) struct Switches {
    /// It demands a solution other than the known one, so the clues are enough if it has none.
    session: Session,
    /// A copy that never learns.
    propagator: Solver,
    /// By removal, the literals that it switches off.
    lits: Vec<Vec<Lit>>,
    /// The literals that the latest proof rests on. The others can go without a search.
    needed: Option<FxHashSet<Lit>>,
}

impl Switches {
    /// `bare` is the puzzle after every removal. `None` if the clues do more than add conditions.
    pub fn new(
        form: &Form,
        [full, bare]: [&Built; 2],
        solution: &Solution,
        removals: &[Removal],
        appraiser: &Appraiser,
    ) -> Result<Option<Self>, Error> {
        let (logic, bare) = (&full.puzzle.logic, &bare.puzzle);
        if logic.objective.is_some() || !solution.values.is_for(&bare.logic.unknowns) {
            return Ok(None);
        }
        let Some((shared, conditions)) = conditions_of(form, logic, &bare.logic, removals) else { return Ok(None) };
        let are_given_pieces = conditions.iter().all(Vec::is_empty);
        if are_given_pieces && !full.puzzle.marks().is_some_and(|packing| packing.has_givens()) {
            return Ok(None);
        }
        let logic = Logic { instances: shared, ..logic.clone() };
        let puzzle = Arc::new(ConstraintPuzzle::new(bare.grid.clone(), bare.packing.clone(), logic));
        let mut session = Session::aided(&puzzle, &appraiser.options)?;
        let encoding = &mut session.encoding;
        let lits = if are_given_pieces {
            let placed = encoding.placements().filter(|(placement, _)| solution.placements().contains(placement));
            let by_cell: FxHashMap<_, _> = placed.map(|(placement, lit)| (placement.first_cell(), lit)).collect();
            let lit = |&(spot, _): &(usize, _)| by_cell.get(&form.spots[spot].position).copied();
            removals.iter().map(|removal| removal.iter().filter_map(lit).collect()).collect()
        } else {
            conditions.into_iter().map(|some| some.into_iter().map(|it| encoding.switch(it)).collect()).try_collect()?
        };
        let right = session.literals_of(solution)?;
        let solver = session.encoding.solver();
        solver.add_clause(&right.iter().map(|&lit| !lit).collect_vec());
        // Another solution is most often the same but for one corner.
        right.into_iter().for_each(|lit| solver.prefer(lit));
        Ok(Some(Self { propagator: solver.clone(), session, lits, needed: None }))
    }

    /// Whether the clues that are left after these removals have one solution.
    pub fn is_enough(
        &mut self,
        is_removed: &[bool],
        measure: Measure,
        appraiser: &mut Appraiser,
    ) -> Result<bool, Error> {
        let left = self.lits.iter().zip(is_removed).filter(|(_, is_removed)| !**is_removed).flat_map(|(lits, _)| lits);
        // Removals are tried from the first, so the assumptions that change come last.
        let left = left.rev().copied().unique().collect_vec();
        if self
            .needed
            .as_ref()
            .is_some_and(|needed| left.iter().filter(|lit| needed.contains(lit)).count() == needed.len())
        {
            return Ok(true);
        }
        let before = self.session.encoding.work() + self.propagator.statistics().work;
        let core = match measure {
            Measure::Propagation => self.propagator.suppose(&left).err(),
            Measure::Search => {
                let outcome = self.session.solve(&left, appraiser.budget)?;
                (outcome == SatResult::Unsatisfiable).then(|| self.session.encoding.solver().core())
            }
        };
        self.propagator.retract(0);
        appraiser.work += self.session.encoding.work() + self.propagator.statistics().work - before;
        let is_enough = core.is_some();
        self.needed = core.map(FxHashSet::from_iter).or(self.needed.take());
        Ok(is_enough)
    }
}

/// The instances that every choice of clues has, and for each removal the conditions that go with it.
fn conditions_of(
    form: &Form,
    full: &Logic,
    bare: &Logic,
    removals: &[Removal],
) -> Option<(Vec<Instance>, Vec<Vec<Term>>)> {
    let mut removal_of = FxHashMap::default();
    for (index, removal) in removals.iter().enumerate() {
        if removal.iter().any(|&(spot, _)| removal_of.insert(spot, index).is_some()) {
            return None;
        }
    }
    if let Some(sentences) = &form.sentences {
        let of_removal = |removal: &Removal| removal.iter().map(|&(spot, _)| sentences.all[spot].condition).collect();
        return Some((bare.instances.clone(), removals.iter().map(of_removal).collect()));
    }
    let fields = removal_of.keys().map(|&spot| form.spots[spot].field).sorted().dedup().collect_vec();
    let owner_at = |field: usize, cells: &[_]| removal_of.get(&form.spot_at(field, cells)?).copied();
    let read_by = |instance: &Instance| {
        let owner = |clue: &crate::model::logic::Clue| {
            let field = form.field_named(full.pictures[clue.picture].name.as_deref()?)?;
            owner_at(field, &full.place_of_clue(clue).cells().collect_vec())
        };
        instance.clues.iter().filter_map(owner).unique().collect_vec()
    };
    // A rule that loops over the clues need not read their labels, but its first loop variables are their place.
    let looped_by = |instance: &Instance| {
        let places = [4, 2, 1].into_iter().filter_map(|length| instance.cells.get(..length));
        places.cartesian_product(&fields).find_map(|(cells, &field)| owner_at(field, cells))
    };
    let [full_counts, mut bare_counts] =
        [full, bare].map(|logic| logic.instances.iter().counts_by(|instance| instance.rule));
    let clue_rules = full_counts.iter().filter(|(rule, count)| bare_counts.get(rule) != Some(count));
    let clue_rules = clue_rules.map(|(&rule, _)| rule).collect_vec();
    let (mut shared, mut conditions) = (Vec::new(), vec![Vec::new(); removals.len()]);
    for instance in &full.instances {
        let owner = match (&read_by(instance)[..], clue_rules.contains(&instance.rule)) {
            ([], false) => None,
            ([], true) if !instance.clues.is_empty() => None,
            ([], true) => looped_by(instance),
            (&[owner], true) => Some(owner),
            _ => return None,
        };
        match owner {
            Some(owner) => conditions[owner].push(instance.condition),
            None => {
                let left = bare_counts.get_mut(&instance.rule)?;
                *left = left.checked_sub(1)?;
                shared.push(instance.clone());
            }
        }
    }
    bare_counts.values().all(|&left| left == 0).then_some((shared, conditions))
}
