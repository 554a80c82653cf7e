//! Seeded random puzzles and positions, most of them wrong, against a list of every assignment.

use std::sync::Arc;

use itertools::Itertools;

use super::{constraint_puzzle, first_solution, follow_hints};
use crate::base::random::Random;
use crate::language::ConstraintPuzzle;
use crate::model::logic::{Assignment, Evaluation, Variable};
use crate::tasks::explain::{Clash, Erasure};
use crate::tasks::logic::LogicSearch;
use crate::tasks::solve::SolutionSearch;
use crate::{SearchOptions, Solution};

const SEEDS: u64 = 150;

struct Case {
    text: String,
    puzzle: Arc<ConstraintPuzzle>,
    /// Every assignment, with the instances that it breaks and its score.
    all: Vec<(Vec<i64>, Vec<usize>, i64)>,
}

fn random_text(random: &mut Random) -> String {
    let cell = |random: &mut Random| format!("({}, {})", random.below(2), random.below(3));
    let mut text = "grid 2 x 3\nfind n on cells: 1..3\n".to_owned();
    for _ in 0..3 + random.below(6) {
        let (a, b, c, k) = (cell(random), cell(random), cell(random), 1 + random.below(3));
        text += &match random.below(8) {
            0 => format!("rule n[{a}] + n[{b}] + n[{c}] == {}\n", 3 + 2 * k),
            1 => format!("rule n[{a}] <= n[{b}]\n"),
            2 => format!("rule distinct(n[rows[{}]])\n", k % 2),
            3 => format!("rule n[{a}] == {k} or n[{b}] > n[{c}]\n"),
            4 => format!("rule connected(n != {k})\n"),
            5 => format!("rule size(n, {a}) == {k}\n"),
            6 => "rule for line in columns: distinct(n[line])\n".to_owned(),
            _ => format!("rule count(n == {k}) == {}\n", 1 + random.below(3)),
        };
    }
    text + if random.below(5) == 0 { "maximize n[(0, 0)] + n[(1, 2)]\n" } else { "" }
}

impl Case {
    fn new(random: &mut Random) -> Self {
        let text = random_text(random);
        let puzzle = constraint_puzzle(&text).unwrap_or_else(|| panic!("{text}"));
        let logic = &puzzle.logic;
        let judged = |values: Vec<i64>| {
            let assignment = Assignment::of(&logic.unknowns, values.iter().copied().map(Some));
            let evaluation = Evaluation::new(&logic.terms, &assignment, None);
            let broken = logic.instances.iter().positions(|instance| !evaluation.holds(instance.condition)).collect();
            (values, broken, logic.objective.as_ref().map_or(0, |aim| evaluation.value(aim.value).unwrap()))
        };
        let all = (0..6).map(|_| 1..=3).multi_cartesian_product().map(judged).collect();
        Self { text, puzzle, all }
    }

    fn solutions(&self) -> Vec<&Vec<i64>> {
        let valid = self.all.iter().filter(|(_, broken, _)| broken.is_empty());
        valid.max_set_by_key(|(.., score)| score).into_iter().map(|(values, ..)| values).collect()
    }

    fn can_hold(&self, is_kept: impl Fn(usize) -> bool) -> bool {
        self.all.iter().any(|(_, broken, _)| !broken.iter().any(|&instance| is_kept(instance)))
    }
}

fn cases() -> impl Iterator<Item = (Case, Random)> {
    (0..SEEDS).map(Random::new).map(|mut random| (Case::new(&mut random), random))
}

fn disagreements(position: &Solution, values: &[i64]) -> usize {
    let differs = |(&value, index)| position.values.get(Variable(index)).is_some_and(|entry| entry != value);
    values.iter().zip(0..).filter(|&pair| differs(pair)).count()
}

#[test]
fn a_clash_has_no_instance_to_spare_and_names_every_suspect() {
    let mut clashes = 0;
    for (case, _) in cases().filter(|(case, _)| case.solutions().is_empty()) {
        let (clash, text) = (Clash::find(&case.puzzle, &SearchOptions::new()).unwrap(), &case.text);
        let named = clash.quotes.iter().map(|quote| quote.instance).collect_vec();
        assert!(!case.can_hold(|instance| named.contains(&instance)), "{text}");
        assert!(named.iter().all(|&spared| case.can_hold(|other| other != spared && named.contains(&other))), "{text}");
        if !clash.is_false_as_written {
            let suspects = (0..case.puzzle.logic.instances.len()).filter(|&one| case.can_hold(|other| other != one));
            assert_eq!(
                clash.suspects.iter().map(|quote| quote.instance).collect_vec(),
                suspects.collect_vec(),
                "{text}"
            );
        }
        clashes += 1;
    }
    assert!(clashes > SEEDS / 5);
}

#[test]
fn a_position_keeps_the_solutions_that_agree_and_loses_the_fewest_entries() {
    let (options, mut erasures) = (SearchOptions::new(), 0);
    for (case, mut random) in cases() {
        let (puzzle, solutions, text) = (&case.puzzle, case.solutions(), &case.text);
        let mut position = puzzle.blank();
        for _ in 0..random.below(9) {
            position.values.set(Variable(random.below(6) as u32), Some(1 + random.below(3) as i64));
        }
        let mut search = LogicSearch::new(&Arc::new(puzzle.at(&position.clone().into())), &options).unwrap();
        let agreeing = solutions.iter().filter(|values| disagreements(&position, values) == 0).count();
        assert_eq!(std::iter::from_fn(|| search.next().unwrap()).count(), agreeing, "{text}{position:?}");

        let fewest = solutions.iter().map(|values| disagreements(&position, values)).min();
        let erasure = Erasure::find(puzzle, &position, &options).unwrap();
        assert_eq!(erasure.as_ref().map(|erasure| erasure.len()), fewest, "{text}{position:?}");
        if let Some(left) = erasure.map(|erasure| erasure.kept) {
            assert!(solutions.iter().any(|values| disagreements(&left, values) == 0), "{text}{position:?}");
            erasures += usize::from(fewest > Some(1));
        }
    }
    assert!(erasures > 10);
}

#[test]
fn hints_end_with_just_what_all_solutions_share() {
    for (case, _) in cases() {
        let Some(solution) = first_solution(&case.puzzle) else { continue };
        let (_, end) = follow_hints(&case.text, &case.puzzle, &solution);
        for index in 0..6 {
            let shared = case.solutions().iter().map(|values| values[index]).all_equal_value().ok();
            assert_eq!(end.values.get(Variable(index as u32)), shared, "{}", case.text);
        }
    }
}
