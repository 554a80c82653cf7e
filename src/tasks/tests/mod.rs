//! Seeded random puzzles, on every lattice and with every kind, against brute force.

mod cards;
mod checks;
mod hints;
mod model;
mod plane;
mod proofs;
mod reasons;

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use itertools::Itertools;

use self::model::{Model, Solution};
use super::relaxation;
use crate::base::text::Source;
use crate::compile::Compiled;
use crate::formats::dlx;
use crate::language::{Body, CheckedPuzzle, ConstraintPuzzle, Packing};
use crate::solvers::cover::SearchNode;
use crate::{Params, Placement, Puzzle, PuzzleFile, SearchOptions, Solver};

struct Case {
    model: Model,
    puzzle: Puzzle,
    checked: Arc<ConstraintPuzzle>,
    packing: Packing,
    /// Every arrangement of the pieces that passes the kinds' own checks.
    solutions: BTreeSet<Solution>,
}

impl Case {
    fn packing(&self) -> &Packing {
        &self.packing
    }

    fn extends(&self, placements: &[Placement]) -> usize {
        self.solutions.iter().filter(|solution| solution.is_superset(&model::plain(placements))).count()
    }
}

fn build(text: &str) -> Puzzle {
    PuzzleFile::parse("random.puz", text)
        .and_then(|file| file.build(&Params::new()))
        .unwrap_or_else(|error| panic!("{text}\n{error}"))
}

static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let case = |model: Model| {
        let puzzle = build(&model.text);
        let parsed = crate::language::ParsedFile::new("random.puz", &model.text, &Default::default()).unwrap();
        let checked = model_of(&parsed.build(&Params::new()).unwrap());
        let packing = checked.exact_cover().unwrap();
        let solutions = model.brute_force(&packing)?;
        Some(Case { model, puzzle, checked, packing, solutions })
    };
    let seeds = std::env::var("RANDOM_PUZZLES").map_or(1500, |seeds| seeds.parse().unwrap());
    (0..seeds).map(Model::random).filter_map(case).collect()
});

fn solve(puzzle: &Puzzle, options: &SearchOptions) -> Vec<Solution> {
    puzzle.solutions(options).unwrap().map(|solution| model::plain(solution.unwrap().placements())).sorted().collect()
}

fn count(puzzle: &Puzzle, options: &SearchOptions) -> usize {
    puzzle.count(options).unwrap().to_u64().unwrap() as usize
}

/// Up to `most` placements that the matrix allows together.
fn scattered(compiled: &Compiled, most: usize) -> Vec<Placement> {
    let mut board = SearchNode::new(&compiled.matrix);
    let taken = (0..compiled.placements.len() as u32).filter(|&option| board.take(option));
    taken.take(most).map(|option| compiled.placements[option as usize].clone()).collect()
}

fn model_of(checked: &CheckedPuzzle) -> Arc<ConstraintPuzzle> {
    let Body::Constraints(puzzle) = &checked.body else { panic!("it has pieces") };
    puzzle.clone()
}

fn solvers() -> [SearchOptions; 3] {
    [
        SearchOptions::new().seed(5),
        SearchOptions::new().solver(Solver::Dlx),
        SearchOptions::new().solver(Solver::Learning),
    ]
}

#[test]
fn every_solver_finds_what_brute_force_finds() {
    for kind in [
        "fill",
        "optional",
        "uncovered",
        "given",
        "within",
        "count(",
        "distinct",
        "apart",
        "colours",
        "edges",
        "hex",
        "triangle",
        "|",
        "pyramid",
        "tetrahedron",
        "} or {",
    ] {
        let solvable = CASES.iter().filter(|case| case.model.text.contains(kind) && !case.solutions.is_empty()).count();
        assert!(solvable >= 10, "only {solvable} solvable puzzles have {kind}");
    }
    for (case, options) in CASES.iter().cartesian_product(solvers()) {
        assert!(solve(&case.puzzle, &options).iter().eq(&case.solutions), "{options:?}\n{}", case.model.text);
        assert_eq!(count(&case.puzzle, &options), case.solutions.len(), "{options:?}\n{}", case.model.text);
    }
}

#[test]
fn distinct_solutions_are_the_orbits() {
    let mut reduced = 0;
    for case in CASES.iter() {
        let text = &case.model.text;
        // A rule can be symmetric in effect without being written so. Between those two groups, either is right.
        let [as_written, in_effect] = case.model.orbits(&case.solutions);
        let orbits = |orbit: &dyn Fn(&Solution) -> Solution, solutions: &mut dyn Iterator<Item = &Solution>| {
            solutions.map(orbit).unique().count()
        };
        let [most, least] = [&as_written, &in_effect].map(|orbit| orbits(orbit, &mut case.solutions.iter()));
        for options in solvers().map(|options| options.distinct(true)) {
            let (found, shown) = (count(&case.puzzle, &options), solve(&case.puzzle, &options));
            assert!((least..=most).contains(&found), "{found} is not in {least}..={most}\n{text}");
            assert_eq!(
                [shown.len(), orbits(&as_written, &mut shown.iter()), orbits(&in_effect, &mut shown.iter())],
                [found, found, least],
                "{text}"
            );
            reduced += usize::from(least == most && found < case.solutions.len());
        }
    }
    assert!(reduced > 300, "only {reduced} counts were pinned down and reduced by symmetry");
}

#[test]
fn reasons_are_given_only_for_puzzles_without_solutions() {
    let mut explained = 0;
    for case in CASES.iter() {
        if let Some(reason) = case.packing().compile().unwrap().quick_reasons().next() {
            assert!(case.solutions.is_empty(), "{reason}\n{}", case.model.text);
            explained += 1;
        } else if let Some(change) =
            case.solutions.is_empty().then(|| relaxation(case.packing(), &SearchOptions::new())).flatten()
        {
            let mut lines = case.model.text.lines().map(str::to_owned).collect_vec();
            let change = change.to_string();
            match change.strip_prefix("without the constraint on line ").map(|rest| rest.split_once(' ').unwrap()) {
                Some((_, "(`edges`)" | "(`colours`)")) => continue,
                Some((line, _)) => lines[line.parse::<usize>().unwrap() - 1].clear(),
                None => lines.iter_mut().for_each(|line| {
                    *line = line.replace("flip = false", "flip = true").replace("rotate = false", "rotate = true")
                }),
            }
            assert!(count(&build(&lines.join("\n")), &SearchOptions::new()) > 0, "{change}\n{}", case.model.text);
        }
    }
    assert!(explained > 100);
}

#[test]
fn exported_matrices_have_the_same_count() {
    for case in CASES.iter() {
        let text = dlx::write(&case.packing().compile().unwrap(), "", &[]).unwrap();
        let file = dlx::read(&Source::new("exported", &text)).unwrap().0;
        let job = crate::tasks::count::Job::of_matrix(file.into(), &SearchOptions::new());
        let mut tally = job.start(None).unwrap();
        job.run(&mut tally, &mut Default::default(), None).unwrap();
        assert_eq!(tally.sums[0].value(), case.solutions.len().into(), "{}\n{text}", case.model.text);
    }
}

#[test]
fn a_position_keeps_the_solutions_that_have_its_pieces() {
    let mut narrowed = 0;
    for (case, seed) in CASES.iter().filter(|case| !case.solutions.is_empty()).zip(0..) {
        let compiled = case.packing().compile_to_solve(&SearchOptions::new().seed(seed)).unwrap();
        let board = scattered(&compiled, seed as usize % 3);
        let left = case.puzzle.at(&crate::Solution::from(board.clone()).into()).unwrap();
        let wanted = case.solutions.iter().filter(|solution| solution.is_superset(&model::plain(&board))).collect_vec();
        let options = SearchOptions::new();
        assert!(solve(&left, &options).iter().eq(wanted.iter().copied()), "{board:?}\n{}", case.model.text);
        assert_eq!(count(&left, &options), wanted.len(), "{board:?}\n{}", case.model.text);
        narrowed += usize::from((1..case.solutions.len()).contains(&wanted.len()));
    }
    assert!(narrowed > 100, "only {narrowed} positions left some solutions but not all");
}
