//! Seeded random rules: every task gives what trying every assignment with plain evaluation gives.

mod aids;
mod areas;
mod random;
mod sweeps;

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use self::random::{RandomPuzzle, WIDE};
use super::{Backbone, LogicCount, LogicSearch, Session, verify};
use crate::compile::logic::{Selectors, dimacs};
use crate::language::{Body, ConstraintPuzzle, ParsedFile};
use crate::model::logic::{Assignment, Variable};
use crate::solvers::Outcome;
use crate::solvers::cdcl::{Constraints, Enumeration, Solver, rechecking_reasons};
use crate::tasks::solve::{CoverSearch, SolutionSearch};
use crate::{Params, PuzzleFile, SearchOptions, Solution};

const MOST_ASSIGNMENTS: usize = 3000;

fn build(text: &str) -> Option<Arc<ConstraintPuzzle>> {
    let checked = ParsedFile::new("random.puz", text, &Default::default()).and_then(|file| file.build(&Params::new()));
    if let Body::Constraints(puzzle) = checked.ok()?.body { Some(puzzle) } else { None }
}

/// What tells solutions apart.
fn spelt(solution: &Solution) -> String {
    format!("{} {:?}", solution.placements().iter().join(", "), solution.values)
}

fn all(mut search: impl SolutionSearch) -> Vec<Solution> {
    std::iter::from_fn(|| search.next().unwrap()).take(MOST_ASSIGNMENTS + 1).collect()
}

/// Each way to place the pieces and fill in the unknowns, with whether some values of the helpers make it a solution.
fn brute_force(puzzle: &ConstraintPuzzle) -> Option<BTreeMap<String, (Solution, bool)>> {
    let logic = &puzzle.logic;
    let packings = match &puzzle.packing {
        Some(packing) => all(CoverSearch::of_packing(packing, &SearchOptions::new()).unwrap()),
        None => vec![Solution::default()],
    };
    let values_of = |variable| match logic.unknown_of(Variable(variable)) {
        unknown if *unknown.name == *WIDE.0 => (WIDE.1[0]..=WIDE.1[1]).collect_vec(),
        unknown => unknown.domain.values().collect(),
    };
    let domains = (0..logic.variable_count() as u32).map(values_of).collect_vec();
    domains
        .iter()
        .try_fold(packings.len(), |ways, domain| Some(ways * domain.len()).filter(|&ways| ways <= MOST_ASSIGNMENTS))?;

    let mut tried: BTreeMap<String, (Solution, bool)> = BTreeMap::new();
    for (mut solution, values) in packings.into_iter().cartesian_product(domains.into_iter().multi_cartesian_product())
    {
        solution.values = Assignment::of(&logic.unknowns, values.into_iter().map(Some));
        let evaluation = puzzle.evaluate(&solution);
        let holds = logic.instances.iter().all(|instance| evaluation.holds(instance.condition));
        solution.objective = logic.objective.as_ref().and_then(|aim| Some(aim.score(evaluation.value(aim.value)?)));
        let known = tried.entry(spelt(&solution)).or_insert((solution.clone(), holds));
        if (holds, solution.objective) > (known.1, known.0.objective) {
            *known = (solution, holds);
        }
    }
    Some(tried)
}

fn without_helpers(puzzle: &ConstraintPuzzle, mut solution: Solution) -> Solution {
    let helpers = puzzle.logic.unknowns.iter().filter(|unknown| unknown.is_helper);
    helpers.flat_map(|helper| helper.entries()).for_each(|(_, variable)| solution.values.set(variable, None));
    solution
}

fn shared_by(puzzle: &ConstraintPuzzle, solutions: &[&Solution]) -> Option<Solution> {
    let mut shared = (*solutions.first()?).clone();
    shared.placements.retain(|placement| solutions.iter().all(|other| other.placements.contains(placement)));
    for variable in (0..puzzle.logic.variable_count() as u32).map(Variable) {
        shared
            .values
            .set(variable, solutions.iter().map(|one| one.values.get(variable)).all_equal_value().ok().flatten());
    }
    Some(shared)
}

/// The solutions that a solver with a selector for each instance lists when they are all assumed.
fn count_under_selectors(puzzle: &Arc<ConstraintPuzzle>) -> usize {
    let mut session = Session::new(puzzle, Selectors::EachInstance, &SearchOptions::new()).unwrap();
    let placed = session.encoding.placements().map(|(_, lit)| lit.var());
    let projection = session.encoding.projection(session.found_variables()).into_iter().chain(placed);
    let mut listing = Enumeration::new(projection, session.encoding.selectors());
    std::iter::repeat_with(|| session.advance(&mut listing, u64::MAX))
        .take_while(|step| *step == Ok(Outcome::Solution(())))
        .count()
}

/// How many models the exported clauses have, unless a rule cannot be exported.
fn models_of_export(puzzle: &ConstraintPuzzle) -> Option<usize> {
    let (text, mut solver) = (dimacs(puzzle, "random", &SearchOptions::new()).ok()?, Solver::default());
    let mut lines = text.lines().filter(|line| !line.starts_with('c'));
    let variables: usize = lines.next()?.split(' ').nth(2)?.parse().ok()?;
    let variables = (0..variables).map(|_| solver.new_var()).collect_vec();
    for line in lines {
        let numbers = line.split(' ').map(|word| word.parse::<i64>().unwrap()).take_while(|&number| number != 0);
        solver.add_clause(
            &numbers.map(|number| variables[number.unsigned_abs() as usize - 1].is(number > 0)).collect_vec(),
        );
    }
    let mut listing = Enumeration::new(variables, &[]);
    let steps = std::iter::repeat_with(|| listing.next(&mut solver, u64::MAX)).take(MOST_ASSIGNMENTS + 1);
    Some(steps.take_while(|&step| step == Outcome::Solution(())).count())
}

/// `None` if the text is no puzzle or too large. Otherwise its number of solutions, or what went wrong.
fn examine(text: &str, seed: u64) -> Option<Result<usize, String>> {
    let puzzle = build(text)?;
    let tried = brute_force(&puzzle)?;
    let valid = tried.values().filter(|(_, holds)| *holds).map(|(solution, _)| solution).collect_vec();
    let best = valid.iter().copied().max_set_by_key(|solution| solution.objective);
    let options = if seed.is_multiple_of(2) { SearchOptions::new() } else { SearchOptions::new().seed(seed) };
    let expect = |what: &str, holds: bool| if holds { Ok(()) } else { Err(format!("{what} is wrong")) };

    let checks = || {
        let listed = all(LogicSearch::new(&puzzle, &options).unwrap());
        expect("the listing", listed.iter().map(spelt).sorted().eq(best.iter().copied().map(spelt)))?;
        let mut count = LogicCount::new(&puzzle, &options).unwrap();
        expect("the solver's count", count.advance(u64::MAX).unwrap() && count.so_far() == best.len().into())?;
        if puzzle.packing.is_none() && seed % 3 != 1 {
            sweeps::examine(&puzzle, text, &best, seed)?;
        }
        let public = PuzzleFile::parse("random.puz", text).unwrap().build(&Params::new()).unwrap();
        expect("the count", public.count(&options).unwrap().to_u64() == Some(best.len() as u64))?;
        expect("the count under selectors", count_under_selectors(&puzzle) == valid.len())?;
        if puzzle.logic.unknowns.iter().all(|unknown| !unknown.is_helper) {
            expect("the export", models_of_export(&puzzle).is_none_or(|models| models == valid.len()))?;
        }
        let forced = all(Backbone::new(&puzzle, &options).unwrap());
        expect("what is forced", forced.iter().map(spelt).eq(shared_by(&puzzle, &best).iter().map(spelt)))?;
        for (solution, holds) in tried.values().step_by(tried.len() / 4 + 1) {
            expect("verify", verify(&puzzle, &without_helpers(&puzzle, solution.clone())).is_ok() == *holds)?;
        }
        Ok(best.len())
    };
    Some(std::panic::catch_unwind(std::panic::AssertUnwindSafe(checks)).unwrap_or(Err("it panics".to_owned())))
}

/// Drops each rule without which it still fails.
fn shrunk(mut puzzle: RandomPuzzle, seed: u64) -> String {
    for index in (0..puzzle.rules.len()).rev() {
        let rule = puzzle.rules.remove(index);
        if !matches!(examine(&puzzle.text(), seed), Some(Err(_))) {
            puzzle.rules.insert(index, rule);
        }
    }
    puzzle.text()
}

#[test]
fn random_rules_have_the_solutions_that_plain_evaluation_gives() {
    let seeds = std::env::var("RANDOM_RULES").map_or(600, |seeds| seeds.parse().unwrap());
    let (mut solvable, mut failures) = (Vec::new(), Vec::new());
    let examine_seed = |seed| {
        let puzzle = RandomPuzzle::new(seed);
        match examine(&puzzle.text(), seed) {
            Some(Ok(1..)) => solvable.push(puzzle.text()),
            Some(Err(fault)) => failures.push(format!("seed {seed}: {fault}\n{}", shrunk(puzzle, seed))),
            _ => {}
        }
    };
    let reasons = rechecking_reasons(|| (0..seeds).for_each(examine_seed));
    if let Some(shortest) = failures.iter().min_by_key(|failure| failure.len()) {
        panic!("{} puzzles fail, such as {shortest}", failures.len());
    }
    let words = "loop( connected( joined( size( among steps runs( distinct( product( abs( min( max( implies / % together \
                 copies( sight( inside( piece[ helper hex triangle maximize 6000 \
                 acyclic( path( arcs vertices ring any_order colours \"?\"";
    for word in words.split_whitespace() {
        assert!(solvable.iter().any(|text| text.contains(word)), "no puzzle with `{word}` has a solution");
    }
    assert!(reasons as u64 > seeds, "only {reasons} reasons were rechecked");
    assert!(solvable.len() as u64 > seeds / 4, "only {} puzzles have a solution", solvable.len());
}
