//! The random puzzles again, with each kind compiled and with its check alone, and with weighted sums added.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use itertools::Itertools;

use super::model::{self, Solution};
use super::{CASES, Case, count, solve, solvers};
use crate::base::random::Random;
use crate::kinds::{Argument, Arrangement, BUILT_IN, CellPlan, Compiler, Kind, PackingRule, Registry, Type, Value};
use crate::language::ConstraintPuzzle;
use crate::language::{Environment, Packing, ParsedFile};
use crate::tasks::cards::Maker;
use crate::tasks::{Guidance, advise};
use crate::{Cell, Error, Params, Placement, Puzzle, PuzzleFile, SearchOptions, Violation};

/// In each region, the covered cells have a total weight within bounds. A cell weighs what its piece does.
struct Total {
    weights: Vec<usize>,
    regions: Vec<Vec<Cell>>,
    bounds: RangeInclusive<usize>,
}

fn total() -> Kind {
    let kind = Kind::packing("total", "", |arguments| {
        Ok(Total {
            weights: arguments.value("weights")?.list().unwrap().iter().map(Value::number).try_collect()?,
            regions: arguments.value("in")?.regions()?,
            bounds: arguments.value("is")?.bounds()?,
        })
    });
    kind.argument(Argument::new("weights", Type::Other("LIST"), ""))
        .argument(Argument::new("in", Type::Regions, ""))
        .argument(Argument::new("is", Type::Bounds, ""))
}

impl PackingRule for Total {
    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), Error> {
        for region in &self.regions {
            let once_for_each_cell = region.iter().flat_map(|&cell| compiler.touching(&[cell], |_| true));
            let terms = once_for_each_cell.map(|id| (id, self.weights[compiler.placements()[id].piece_index()]));
            compiler.sum(terms.collect_vec(), self.bounds.clone())?;
        }
        Ok(())
    }

    fn check(&self, solution: &Arrangement<'_>) -> Result<(), Violation> {
        let weight = |&cell: &Cell| solution.at(cell).map_or(0, |placement| self.weights[placement.piece_index()]);
        let is_right = self.regions.iter().all(|region| self.bounds.contains(&region.iter().map(weight).sum()));
        if is_right { Ok(()) } else { Err(Violation::new("wrong total", [])) }
    }
}

struct CheckOnly {
    rule: Arc<dyn PackingRule>,
    keeps_plan: bool,
}

impl PackingRule for CheckOnly {
    fn plan_cells(&self, plan: &mut CellPlan<'_>) {
        if self.keeps_plan {
            self.rule.plan_cells(plan);
        }
    }

    fn check(&self, solution: &Arrangement<'_>) -> Result<(), Violation> {
        self.rule.check(solution)
    }
}

struct Built {
    puzzle: Puzzle,
    checked: Arc<ConstraintPuzzle>,
    packing: Packing,
}

/// With only the checks of the kinds that are `stripped`.
fn build(text: &str, mut stripped: impl FnMut() -> bool) -> Built {
    let mut registry = Registry::new();
    for kind in BUILT_IN.iter().map(|kind| kind()).chain([total()]) {
        // Which cells are left open is part of what `fill` means.
        let keeps_plan = kind.name == "uncovered";
        registry =
            registry.with(if stripped() { kind.wrapped(move |rule| CheckOnly { rule, keeps_plan }) } else { kind });
    }
    let puzzle = PuzzleFile::parse_with("random.puz", text, &registry).and_then(|file| file.build(&Params::new()));
    let puzzle = puzzle.unwrap_or_else(|error| panic!("{text}\n{error}"));
    let checked = ParsedFile::new("random.puz", text, &Environment { registry, ..Environment::default() })
        .unwrap()
        .build(&Params::new())
        .unwrap();
    Built { puzzle, checked: super::model_of(&checked), packing: checked.packing(&"`test`").unwrap() }
}

struct Variants {
    case: &'static Case,
    text: String,
    /// With every kind compiled, with none, and with some.
    puzzles: [Built; 3],
    solutions: BTreeSet<Solution>,
}

/// Every other puzzle gains a sum, whose solutions are picked from those of brute force.
static VARIANTS: LazyLock<Vec<Variants>> = LazyLock::new(|| {
    let variants = |(case, seed): (&'static Case, u64)| {
        let mut random = Random::new(seed);
        let (mut text, mut solutions) = (case.model.text.clone(), case.solutions.clone());
        if seed % 2 == 1 {
            let weights = [(); 3].map(|()| [0, 1, 2, 2, 3, 4][random.below(6)]);
            let (least, most) = [(0, 3), (2, 5), (4, 4), (3, 99), (0, 6)][random.below(5)];
            let row = random.below(2) as i32 * random.below(case.puzzle.grid().rows()) as i32;
            let cells = case.puzzle.grid().cells().filter(|cell| cell.row >= row && cell.row <= row + 1).collect_vec();
            let weigh = |(piece, own, _): &model::Plain| {
                weights[*piece] * own.iter().filter(|&own| cells.contains(own)).count()
            };
            solutions.retain(|solution| (least..=most).contains(&solution.iter().map(weigh).sum::<usize>()));
            text += &format!("constraint total({weights:?}, [{}], {least}..{most})\n", cells.iter().join(", "));
        }
        let puzzles = [build(&text, || false), build(&text, || true), build(&text, || random.below(2) == 0)];
        Variants { case, text, puzzles, solutions }
    };
    CASES.iter().zip(0..).take(CASES.len() / 2).map(variants).collect()
});

#[test]
fn a_check_alone_gives_the_same_solutions_and_counts() {
    let mut weighted = 0;
    for (Variants { text, puzzles, solutions, .. }, options) in VARIANTS.iter().cartesian_product(solvers()) {
        for (index, Built { puzzle, .. }) in puzzles.iter().enumerate() {
            assert!(solve(puzzle, &options).iter().eq(solutions), "variant {index}, {options:?}\n{text}");
            assert_eq!(count(puzzle, &options), solutions.len(), "variant {index}, {options:?}\n{text}");
        }
        // Otherwise the filter could hide a `compile` that says too little.
        let compiled = puzzles[0].packing.compile().unwrap();
        assert!(!compiled.engine(options.solver).filters_counts(), "{text}");
        weighted += usize::from(compiled.matrix.is_weighted() && !solutions.is_empty());
    }
    assert!(weighted > 40, "only {weighted} searches had weights and solutions");
}

#[test]
fn distinct_solutions_keep_one_of_every_orbit() {
    let mut reduced = 0;
    for Variants { case, text, puzzles, solutions } in
        VARIANTS.iter().filter(|found| found.solutions.len() > 1).take(150)
    {
        let [as_written, in_effect] = case.model.orbits(solutions);
        let least = solutions.iter().map(&in_effect).unique().count();
        for (index, Built { puzzle, .. }) in puzzles.iter().enumerate() {
            let options = SearchOptions::new().distinct(true);
            let shown = solve(puzzle, &options);
            assert_eq!(count(puzzle, &options), shown.len(), "variant {index}\n{text}");
            assert_eq!(shown.iter().map(&in_effect).unique().count(), least, "variant {index}\n{text}");
            // The model does not know which symmetries a sum breaks.
            assert!(text.contains("total") || shown.iter().map(&as_written).all_unique(), "variant {index}\n{text}");
            reduced += usize::from(index == 1 && shown.len() < solutions.len());
        }
    }
    assert!(reduced > 30, "only {reduced} counts were reduced by symmetry");
}

/// The solutions that are left, or else the number of pieces to take back.
fn verdict(
    puzzle: &Arc<ConstraintPuzzle>,
    board: &[Placement],
    solutions: &BTreeSet<Solution>,
) -> Option<Result<usize, usize>> {
    let extending =
        |board: &[Placement]| solutions.iter().filter(|found| found.is_superset(&model::plain(board))).count();
    match advise(puzzle, &crate::Solution::from(board.to_vec()).into(), &SearchOptions::new()).unwrap() {
        Guidance::Next { before: mut after, steps, remaining } => {
            steps.iter().for_each(|step| step.add_to(&mut after));
            assert_eq!(remaining, [board, after.placements()].map(|board| Some(extending(board).into())));
            assert!(extending(after.placements()) > 0);
            Some(Ok(extending(board)))
        }
        Guidance::Finished(all) => {
            assert!(solutions.contains(&model::plain(all.placements())));
            Some(Ok(extending(board)))
        }
        Guidance::Erase(erasure, _) => {
            assert!(extending(board) == 0 && extending(erasure.kept.placements()) > 0);
            Some(Err(erasure.len()))
        }
        Guidance::Open(..) => panic!("some piece can always be offered"),
        Guidance::Unsolvable => None,
        Guidance::Pencil(..) => panic!("the position has no candidates"),
    }
}

#[test]
fn a_check_alone_gives_the_same_hints() {
    let mut seen = [0; 3];
    for (Variants { text, puzzles, solutions, .. }, seed) in VARIANTS.iter().zip(0..) {
        let compiled = puzzles[0].packing.compile_to_solve(&SearchOptions::new().seed(seed)).unwrap();
        let board = super::scattered(&compiled, seed as usize / 2 % 4);
        let verdicts = puzzles.each_ref().map(|puzzle| verdict(&puzzle.checked, &board, solutions));
        assert!(verdicts.iter().all_equal(), "{verdicts:?} for {board:?}\n{text}");
        assert_eq!(verdicts[0].is_none(), solutions.is_empty(), "{text}");
        seen[verdicts[0].map_or(0, |verdict| 1 + usize::from(verdict.is_ok()))] += 1;
    }
    assert!(seen.iter().all(|&times| times > 10), "{seen:?}");
}

#[test]
fn challenges_are_unique_under_checks_and_sums() {
    for (Variants { text, puzzles, solutions, .. }, seed) in VARIANTS.iter().zip(0..) {
        for puzzle in puzzles {
            let maker = Maker::new(&puzzle.packing, &SearchOptions::new().seed(seed)).unwrap();
            assert_eq!(maker.is_none(), solutions.is_empty(), "{text}");
            if let Some(maker) = maker.filter(|maker| maker.replaces.is_empty()) {
                let givens = maker.fewest_givens().unwrap().0.givens;
                assert_eq!(
                    solutions.iter().filter(|found| found.is_superset(&model::plain(&givens))).count(),
                    1,
                    "{text}"
                );
            }
        }
    }
}
