//! Hints, routes and clashes of puzzles with pieces, against the model's own solutions.

use itertools::Itertools;

use super::model::{self, Solution};
use super::{CASES, Case, scattered};
use crate::formats::position::written_position;
use crate::tasks::explain::{Refutation, Route};
use crate::tasks::logic::LogicSearch;
use crate::tasks::solve::SolutionSearch;
use crate::tasks::{Guidance, advise};
use crate::{Cell, Input, Position, SearchOptions};

fn agreeing<'a>(case: &'a Case, position: &crate::Solution) -> Vec<&'a Solution> {
    let placed = model::plain(position.placements());
    let covers = |solution: &Solution, cell: &Cell| solution.iter().any(|(_, cells, _)| cells.contains(cell));
    let agrees = |solution: &&Solution| {
        solution.is_superset(&placed) && !position.gaps().iter().any(|gap| covers(solution, gap))
    };
    case.solutions.iter().filter(agrees).collect()
}

fn solvable() -> impl Iterator<Item = (&'static Case, u64)> {
    CASES.iter().filter(|case| !case.solutions.is_empty()).zip(0..)
}

/// Follows hints to the end. Returns how many gave a piece, took some back, and crossed cells out.
fn follow_hints(case: &Case, mut position: crate::Solution, is_printable: bool) -> [usize; 3] {
    let (text, mut seen) = (&case.model.text, [0; 3]);
    loop {
        let mut entries = position.clone().into();
        if is_printable {
            // Going through the printed text checks that it reads back as the same position.
            let printed = Input::new("position", written_position(&case.checked, &position));
            entries = Position::from(printed).entries(&case.checked, &mut Vec::new()).unwrap();
        }
        let left = agreeing(case, &position).len();
        position = match advise(&case.checked, &entries, &SearchOptions::new()).unwrap() {
            Guidance::Next { before: mut after, steps, remaining } => {
                for step in &steps {
                    step.add_to(&mut after);
                    assert!(!step.is_forced() || agreeing(case, &after).len() == left, "{step:?}\n{text}");
                }
                assert_eq!(remaining, [left, agreeing(case, &after).len()].map(|count| Some(count.into())), "{text}");
                assert_eq!(steps.iter().flat_map(|step| &step.placements).count(), 1, "{text}");
                assert!(!agreeing(case, &after).is_empty(), "{text}");
                seen[0] += 1;
                seen[2] += usize::from(steps.iter().any(|step| !step.gaps.is_empty()));
                after
            }
            Guidance::Erase(erasure, _) => {
                let (board, kept) = (position.placements(), erasure.kept.placements());
                assert!(
                    !agreeing(case, &erasure.kept).is_empty() && kept.len() + erasure.len() == board.len(),
                    "{text}"
                );
                assert!(
                    board.iter().cloned().combinations(kept.len() + 1).all(|more| case.extends(&more) == 0),
                    "{text}"
                );
                seen[1] += 1;
                erasure.kept
            }
            Guidance::Finished(all) => {
                assert!(case.solutions.contains(&model::plain(all.placements())), "{text}");
                return seen;
            }
            Guidance::Open(..) | Guidance::Pencil(..) | Guidance::Unsolvable => {
                panic!("some piece leads to a solution\n{text}")
            }
        };
    }
}

#[test]
fn hints_lead_to_a_solution_and_take_back_the_fewest_pieces() {
    let mut seen = [0; 3];
    for (case, seed) in solvable() {
        let compiled = case.packing().compile_to_solve(&SearchOptions::new().seed(seed)).unwrap();
        let found = follow_hints(case, scattered(&compiled, seed as usize % 5).into(), true);
        seen = std::array::from_fn(|index| seen[index] + found[index]);
    }
    assert!(seen[0] > 300 && seen[1] > 20, "{seen:?}");
}

#[test]
fn pieces_that_break_a_rule_are_taken_back() {
    let mut taken_back = 0;
    for (case, seed) in solvable() {
        let mut free = case.packing().clone();
        free.constraints.clear();
        let anywhere = free.compile_to_solve(&SearchOptions::new().seed(seed)).unwrap();
        let board = crate::Solution::from(anywhere.placements.iter().take(3).cloned().collect_vec());
        let left = case.puzzle.at(&board.clone().into()).unwrap();
        assert_eq!(super::count(&left, &SearchOptions::new()), case.extends(board.placements()), "{}", case.model.text);
        taken_back += follow_hints(case, board, false)[1];
    }
    assert!(taken_back > 100, "{taken_back}");
}

#[test]
fn a_route_adds_up_to_its_solution_and_has_a_level_only_if_that_is_the_only_one() {
    for (case, seed) in solvable() {
        let (options, text) = (SearchOptions::new().seed(seed), &case.model.text);
        let solution = case.puzzle.solutions(&options).unwrap().next().unwrap().unwrap();
        let mut route = Route::new(&case.checked, &Default::default(), &solution, &options).unwrap();
        let mut position = route.start.clone();
        while let Some(step) = route.next_step().unwrap() {
            let before = agreeing(case, &position).len();
            step.add_to(&mut position);
            assert!(!step.is_forced() || agreeing(case, &position).len() == before, "{step:?}\n{text}");
        }
        assert_eq!(position.placements(), solution.placements(), "{text}");
        assert_eq!(route.level().is_some(), case.solutions.len() == 1, "{text}");
    }
}

#[test]
fn marks_that_are_spelt_out_have_the_same_solutions() {
    let cases = CASES.iter().filter(|case| case.checked.marks().is_some()).collect_vec();
    assert!(cases.len() > 50, "{}", cases.len());
    for case in cases {
        let mut search = LogicSearch::new(&case.checked.spelt_out().unwrap(), &SearchOptions::new()).unwrap();
        let found = std::iter::from_fn(|| search.next().unwrap()).map(|solution| model::plain(solution.placements()));
        assert!(found.sorted().eq(case.solutions.iter().cloned()), "{}", case.model.text);
    }
}

#[test]
fn givens_are_blamed_only_if_there_is_a_solution_without_them() {
    let mut blamed = 0;
    for case in CASES.iter().filter(|case| case.solutions.is_empty()) {
        let Some(refutation) = Refutation::find(&case.checked, &SearchOptions::new()) else { continue };
        if !refutation.blamed.is_empty() {
            let without = case.model.brute_force(&case.packing().without_givens());
            assert!(without.is_none_or(|solutions| !solutions.is_empty()), "{}", case.model.text);
            blamed += 1;
        }
    }
    assert!(blamed > 3, "{blamed}");
}
