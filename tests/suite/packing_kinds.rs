//! Kinds from outside the crate: the examples, and some that test one promise each.
#![allow(dead_code, reason = "the examples have a `main` each")]

#[path = "../../examples/anti_knight.rs"]
mod anti_knight;
#[path = "../../examples/connected.rs"]
mod connected;
#[path = "../../examples/far_pairs.rs"]
mod far_pairs;
#[path = "../../examples/killer.rs"]
mod killer;

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering};

use puzzle_engine::kinds::{Argument, Arrangement, Compiler, Kind, PackingRule, Registry, Type};
use puzzle_engine::{
    Advice, Answer, Cell, Error, Format, Input, Params, Position, Puzzle, PuzzleFile, Refusal, SearchOptions, Shard,
    Solution, Solver, Style, Totals, Violation,
};

/// The pieces that are `heavy` may not lie in the top row.
struct Sink(Vec<bool>);

impl PackingRule for Sink {
    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), Error> {
        compiler.retain(|placement| !self.0[placement.piece_index()] || placement.cells().all(|cell| cell.row > 0));
        Ok(())
    }

    fn check(&self, solution: &Arrangement<'_>) -> Result<(), Violation> {
        let heavy = solution.placements().iter().filter(|placement| self.0[placement.piece_index()]);
        Violation::unless_none(
            "a heavy piece floats",
            heavy.flat_map(|placement| placement.cells()).filter(|cell| cell.row == 0),
        )
    }
}

/// So many cells of each row, or other region, are covered.
struct Covered {
    rows: Vec<Vec<Cell>>,
    bounds: RangeInclusive<usize>,
    /// What one cell weighs.
    scale: usize,
}

impl Covered {
    fn kind() -> Kind {
        let kind = Kind::packing("covered", "So many cells of each row, or other region, are covered.", |arguments| {
            let (rows, bounds) = (arguments.value("in")?.regions()?, arguments.value("is")?.bounds()?);
            Ok(Self { rows, bounds, scale: 1 << arguments.value("shift")?.number()? })
        });
        kind.argument(Argument::new("in", Type::Regions, "where"))
            .argument(Argument::new("is", Type::Bounds, "how many"))
            .argument(Argument::new("shift", Type::Number, "each cell weighs 2 to this power").default("0"))
    }
}

impl PackingRule for Covered {
    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), Error> {
        for row in &self.rows {
            let once_for_each_cell: Vec<usize> =
                row.iter().flat_map(|&cell| compiler.touching(&[cell], |_| true)).collect();
            let bounds = self.bounds.start() * self.scale..=self.bounds.end().saturating_mul(self.scale);
            compiler.sum(once_for_each_cell.into_iter().map(|id| (id, self.scale)), bounds)?;
        }
        Ok(())
    }

    fn check(&self, solution: &Arrangement<'_>) -> Result<(), Violation> {
        let covered = |row: &Vec<Cell>| row.iter().filter(|&&cell| solution.at(cell).is_some()).count();
        let wrong = self.rows.iter().filter(|row| !self.bounds.contains(&covered(row)));
        Violation::unless_none("a row has the wrong number of covered cells", wrong.flatten().copied())
    }
}

/// No piece lies in the top row, or in the left column. It compiles only the first half.
struct Inland {
    admits_it: bool,
}

impl PackingRule for Inland {
    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), Error> {
        compiler.retain(|placement| placement.cells().all(|cell| cell.row > 0));
        if self.admits_it {
            compiler.leave_rest_to_check();
        }
        Ok(())
    }

    fn check(&self, solution: &Arrangement<'_>) -> Result<(), Violation> {
        let cells = solution.placements().iter().flat_map(|placement| placement.cells());
        Violation::unless_none("a piece is on the coast", cells.filter(|cell| cell.row == 0 || cell.column == 0))
    }
}

fn registry() -> Registry {
    let sink = Kind::packing("sink", "Heavy pieces avoid the top row.", |arguments| {
        let is_heavy = |piece| arguments.piece_option(piece, "heavy").map_or(Ok(false), |value| value.boolean());
        Ok(Sink(arguments.pieces().iter().map(is_heavy).collect::<Result<_, _>>()?))
    });
    let sink = sink.piece_option(Argument::new("heavy", Type::Boolean, "whether it sinks").default("false"));
    killer::with_kinds(Registry::new())
        .with(anti_knight::kind())
        .with(far_pairs::kind())
        .with(connected::kind())
        .with(sink)
        .with(Covered::kind())
        .with(Kind::packing("inland", "Compiled in part.", |_| Ok(Inland { admits_it: true })))
        .with(Kind::packing("careless", "Compiled in part, without saying so.", |_| Ok(Inland { admits_it: false })))
}

fn build(text: &str) -> Result<Puzzle, Error> {
    PuzzleFile::parse_with("test.puz", text, &registry())?.build(&Params::new())
}

fn solutions(puzzle: &Puzzle) -> Vec<Solution> {
    puzzle.solutions(&SearchOptions::new()).unwrap().map(Result::unwrap).collect()
}

fn count(text: &str, options: &SearchOptions) -> usize {
    build(text).unwrap().count(options).unwrap().to_u64().unwrap() as usize
}

/// The number of solutions with `rule`, which listing, counting and filtering by `verify` must agree on.
#[track_caller]
fn agreed(plain: &str, rule: &str) -> usize {
    let text = format!("{plain}\nconstraint {rule}");
    let puzzle = build(&text).unwrap();
    let allowed = solutions(&build(plain).unwrap()).iter().filter(|found| puzzle.verify(found).is_ok()).count();
    let listed = solutions(&puzzle);
    assert!(listed.iter().all(|found| puzzle.verify(found).is_ok()));
    let counts = [Solver::Auto, Solver::Dlx, Solver::Learning]
        .map(|solver| count(&text, &SearchOptions::new().solver(solver).threads(2)));
    assert_eq!((listed.len(), counts), (allowed, [allowed; 3]), "{text}");
    allowed
}

fn distinct(text: &str) -> u64 {
    build(text).unwrap().count(&SearchOptions::new().distinct(true)).unwrap().to_u64().unwrap()
}

#[test]
fn anti_knight_compiles_to_what_its_check_allows() {
    let text = include_str!("../../examples/anti-knight.puz");
    let (puzzle, plain) =
        (build(text).unwrap(), solutions(&build(&text.replace("constraint anti_knight", "")).unwrap()));
    assert_eq!(plain.len(), 288);
    let allowed: Vec<&Solution> = plain.iter().filter(|solution| puzzle.verify(solution).is_ok()).collect();
    let found = solutions(&puzzle);
    assert_eq!((found.len(), allowed.len()), (24, 24));
    assert!(found.iter().all(|solution| allowed.contains(&solution)));
    assert!(distinct(text) < 24);
}

#[test]
fn far_pairs_binds_paths_clearing_and_verifying() {
    let text = include_str!("../../examples/far-pairs.puz");
    let puzzle = build(text).unwrap();
    assert!(matches!(puzzle.game().unwrap().path(Cell::new(0, 0), Cell::new(0, 1)), Err(Refusal::Forbidden(_))));
    assert_eq!(puzzle.verify(&solutions(&puzzle)[0]), Ok(()));
    let neighbours = "grid { AA }\nconstraint connect\nconstraint clear\n";
    let strict = build(&format!("{neighbours}constraint far_pairs")).unwrap();
    assert!(solutions(&strict).is_empty());
    let violation = strict.verify(&solutions(&build(neighbours).unwrap())[0]).unwrap_err();
    assert!(violation.to_string().starts_with("`far_pairs` on line 4 fails"), "{violation}");
}

#[test]
fn an_unknown_kind_can_break_symmetry() {
    assert_eq!(distinct("grid 3 x 3\npiece A\nconstraint sink"), 3);
    assert_eq!(distinct("grid 3 x 3\npiece A (heavy = true)\nconstraint sink"), 4);
}

#[test]
fn checks_and_suggestions_follow_from_the_declaration() {
    let hint = |text: &str| build(text).unwrap_err().hint().unwrap().to_owned();
    assert_eq!(hint("grid 2 x 2\npiece A\nconstraint anti_night"), "did you mean `anti_knight`?");
    assert_eq!(hint("grid { AA }\nconstraint far_pairs(distanse = 2)"), "did you mean `distance`?");
    assert_eq!(hint("grid 2 x 2\npiece A (heavy = true)"), "add `constraint sink`");
    assert_eq!(hint("grid 2 x 2\npiece A (heavy = 3)\nconstraint sink"), "write `true` or `false`");
}

#[test]
fn a_check_alone_is_obeyed() {
    assert_eq!(agreed("grid 3 x 3\npiece A (count = 2)", "connected"), 12);
    assert_eq!(distinct(include_str!("../../examples/connected.puz")), 2);
    // The placements of the 19 fixed tetrominoes. Unchecked, this count would merge states and use threads.
    assert_eq!(agreed("grid 5 x 5\npiece A (count = 4)", "connected"), 228);
    assert_eq!(agreed("grid { #.# }\npiece A (count = 2)", "connected"), 0);
}

#[test]
fn a_rule_that_is_compiled_in_part_is_obeyed_whether_or_not_it_says_so() {
    for kind in ["inland", "careless"] {
        assert_eq!(agreed("grid 3 x 3\npiece A (count = 2)", kind), 6);
        // The matrix has a mirror that the check breaks.
        let text = format!("grid 3 x 3\npiece A\nconstraint {kind}");
        let shown = build(&text).unwrap().solutions(&SearchOptions::new().distinct(true)).unwrap().count();
        assert_eq!((distinct(&text), shown), (4, 4));
    }
}

#[test]
fn verify_reads_another_puzzles_solution_by_names_and_cells() {
    let strict = build("grid 1 x 2\npiece A\npiece B\nconstraint within(A, [(0, 0)])").unwrap();
    let swapped = solutions(&build("grid 1 x 2\npiece B\npiece A").unwrap());
    assert_eq!(swapped.len(), 2);
    for solution in swapped {
        let is_right = solution.placements().iter().any(|found| found.to_string() == "A at (0, 0)");
        assert_eq!(strict.verify(&solution).is_ok(), is_right, "{solution:?}");
    }
    // Without `colours`, a placement has no markings that could disagree.
    let coloured = build("grid { x y x x }\npiece D { x y }\nconstraint colours").unwrap();
    let unmarked = solutions(&build("grid 1 x 4\npiece D { ## }").unwrap());
    assert_eq!((unmarked.len(), unmarked.iter().filter(|found| coloured.verify(found).is_ok()).count()), (3, 2));
}

#[test]
fn killer_cages_are_weighted_sums() {
    let sudoku =
        "grid 4 x 4\npieces 1..4 (count = 4)\nconstraint fill\nconstraint distinct(rows, columns, blocks(2, 2))";
    assert_eq!(agreed(sudoku, "cage([(0, 0), (0, 1)], 5)"), 96);
    assert_eq!(agreed(sudoku, "cage([(0, 0), (0, 1)], 8)"), 0);
    assert_eq!(count(include_str!("../../examples/killer.puz"), &SearchOptions::new()), 1);
}

#[test]
fn covered_cells_are_a_weighted_sum() {
    let fleet = "grid 3 x 4\npiece S (count = any) { ### }\npiece D (count = any) { ## }";
    for bounds in ["0", "2", "3", "1..2", "2..3", "3..99", "any"] {
        let plain = agreed(fleet, &format!("covered(rows, {bounds})"));
        assert_eq!(agreed(fleet, &format!("covered(rows, {bounds}, shift = 24)")), plain);
        assert!(plain > 0);
    }
    assert_eq!(agreed(fleet, "covered(rows, 5)"), 0);
    // Large enough to merge states: every cell of every column is covered, so these are the tilings.
    let tilings = "grid 6 x 8\npiece D (count = any) { ## }\nconstraint covered(columns, 6)";
    assert_eq!(count(tilings, &SearchOptions::new()), 167_089);
}

#[test]
fn weights_can_break_symmetry() {
    // A mirror keeps the sum's placements, but not their weights.
    struct Lopsided;
    impl PackingRule for Lopsided {
        fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), Error> {
            let weight = |id: usize| compiler.placements()[id].cells().map(|cell| 1 + cell.column as usize).sum();
            let terms: Vec<(usize, usize)> = (0..compiler.placements().len()).map(|id| (id, weight(id))).collect();
            compiler.sum(terms, 0..=3)
        }

        fn check(&self, solution: &Arrangement<'_>) -> Result<(), Violation> {
            let cells = solution.placements().iter().flat_map(|placement| placement.cells());
            if cells.map(|cell| 1 + cell.column).sum::<i32>() <= 3 {
                Ok(())
            } else {
                Err(Violation::new("too heavy", []))
            }
        }
    }
    let registry = Registry::new().with(Kind::packing("lopsided", "", |_| Ok(Lopsided)));
    let file =
        PuzzleFile::parse_with("x.puz", "grid 1 x 3\npiece A (count = any)\nconstraint lopsided", &registry).unwrap();
    let distinct = file.build(&Params::new()).unwrap().count(&SearchOptions::new().distinct(true)).unwrap();
    assert_eq!(distinct.to_u64(), Some(5));
}

#[test]
fn an_outside_given_has_the_reasons_of_a_given() {
    let text = "grid 1 x 3\npieces 1..3\nconstraint digit((0, 0), 1)\nconstraint digit((0, 1), 1)";
    let mut none = build(text).unwrap().solutions(&SearchOptions::new()).unwrap();
    assert!(none.next().is_none());
    let reason = none.reason().unwrap();
    let (_, without) = reason.split_once("There is a solution without").unwrap();
    assert!(without.contains("\"digit\": r1c1, r1c2"), "{without}");
}

#[test]
fn hints_and_cards_obey_a_check() {
    let (puzzle, options) = (build(include_str!("../../examples/connected.puz")).unwrap(), SearchOptions::new());
    let hint = puzzle.hint(&Position::new(), &options).unwrap();
    assert!(matches!(hint.advice(), Advice::Next(_)));
    assert_eq!(hint.remaining().and_then(|count| count.to_u64()), Some(12));
    for seed in 0..8 {
        let card = build(puzzle.generate(&options.clone().seed(seed)).unwrap().text()).unwrap();
        let [only] = &solutions(&card)[..] else { panic!("a card has one solution") };
        assert_eq!(puzzle.verify(only), Ok(()));
    }
}

#[test]
fn a_card_replaces_outside_givens_that_leave_one_solution() {
    let text = "grid 1 x 2\npieces 1..2\nconstraint digit((0, 0), 1)";
    let puzzle = build(text).unwrap();
    let hint = puzzle.hint(&Position::new(), &SearchOptions::new()).unwrap();
    assert!(matches!(hint.advice(), Advice::Next(next) if next.placements()[0].piece() == "2"));
    let card = puzzle.generate(&SearchOptions::new()).unwrap();
    assert!(!card.text().contains("digit") && card.text().contains("constraint given"), "{}", card.text());
}

#[test]
fn shards_and_checkpoints_obey_a_check() {
    let puzzle = build("grid 5 x 5\npiece A (count = 4)\nconstraint connected").unwrap();
    let options = SearchOptions::new();
    let shard = |index| {
        let totals = puzzle.counter(&options).unwrap().shard(Shard::new(index, 3).unwrap()).run().unwrap();
        Input::new("shard.json", totals.render(&Style::new(Format::Json)).unwrap())
    };
    assert_eq!(Totals::merge([1, 2, 3].map(shard)).unwrap().count().unwrap().to_u64(), Some(228));

    let polls = AtomicUsize::new(0);
    let mut stopped =
        puzzle.counter(&options.clone().stop_when(move || polls.fetch_add(1, Ordering::Relaxed) > 2)).unwrap();
    assert!(stopped.run_saving(|_| Ok(())).is_err_and(|error| error.is_stopped()));
    let mut resumed = puzzle.counter(&options).unwrap();
    resumed.resume(&Input::new("saved.toml", stopped.checkpoint().unwrap())).unwrap();
    assert_eq!(resumed.run().unwrap().count().unwrap().to_u64(), Some(228));

    let distinct = || puzzle.counter(&options.clone().distinct(true)).unwrap();
    let refusals = [distinct().checkpoint().err(), distinct().shard(Shard::new(1, 2).unwrap()).run().err()];
    assert!(refusals.iter().all(|error| error.as_ref().unwrap().message().contains("`connected` on line 3")));
}

#[test]
fn only_a_rule_that_was_once_ignored_changes_the_fingerprint() {
    let fingerprint = |kind: Kind| {
        let file = PuzzleFile::parse_with("x.puz", "grid 2 x 2\npiece A\nconstraint x", &Registry::new().with(kind));
        let saved = file.unwrap().build(&Params::new()).unwrap().counter(&SearchOptions::new()).unwrap().checkpoint();
        saved.unwrap().lines().find(|line| line.starts_with("puzzle = ")).unwrap().to_owned()
    };
    struct Bare;
    impl PackingRule for Bare {
        fn check(&self, _: &Arrangement<'_>) -> Result<(), Violation> {
            Ok(())
        }
    }
    let [whole, partial] =
        [false, true].map(|admits_it| fingerprint(Kind::packing("x", "", move |_| Ok(Inland { admits_it }))));
    assert_eq!(whole, partial);
    assert_ne!(whole, fingerprint(Kind::packing("x", "", |_| Ok(Bare))));
}

#[test]
fn each_case_of_a_series_obeys_a_check() {
    // The cases share one matrix, whose solutions leave different cells open.
    let text =
        "param hole: cell = (0, 0)\ngrid 2 x 3\npiece A\npiece B\nconstraint uncovered(hole)\nconstraint connected";
    let series = PuzzleFile::parse_with("x.puz", text, &registry()).unwrap().series(&Params::new(), "hole").unwrap();
    let totals = series.counter(&SearchOptions::new()).unwrap().run().unwrap();
    let counts: Vec<u64> = totals.cases().filter_map(|(_, count)| count.to_u64()).collect();
    assert_eq!(counts, [10, 8, 10, 10, 8, 10]);
}

#[test]
fn a_summary_has_the_symmetries_that_a_check_keeps() {
    let symmetries =
        |rule: &str| build(&format!("grid 3 x 3\npiece A\nconstraint {rule}")).unwrap().check().unwrap().symmetries();
    assert_eq!(["connected", "inland"].map(symmetries), [Some(8), Some(1)]);
}

#[test]
fn a_matrix_is_not_exported_without_its_checks_and_weights() {
    let export = |text: &str| build(text).unwrap().export(&Style::new(Format::Dlx), &SearchOptions::new());
    for (text, name) in [
        (include_str!("../../examples/connected.puz"), "`connected`"),
        (include_str!("../../examples/killer.puz"), "`cage`"),
    ] {
        assert!(export(text).err().unwrap().message().contains(name));
    }
    // Equal weights are a plain limit.
    assert!(export("grid 2 x 2\npiece A (count = any)\nconstraint covered(rows, 1, shift = 3)").is_ok());
}

#[test]
fn a_check_that_does_not_end_calls_no_solution_wrong() {
    struct Greedy;
    impl PackingRule for Greedy {
        fn check(&self, solution: &Arrangement<'_>) -> Result<(), Violation> {
            solution.may_go_on(usize::MAX)
        }
    }
    let registry = Registry::new().with(Kind::packing("greedy", "", |_| Ok(Greedy)));
    let file = PuzzleFile::parse_with("x.puz", "grid 1 x 1\npiece A\nconstraint greedy", &registry).unwrap();
    let answer = Input::new("answer", "{ A }");
    assert!(file.verify(&Params::new(), &answer).unwrap_err().is_stopped());
    assert!(file.build(&Params::new()).unwrap().count(&SearchOptions::new()).unwrap_err().is_stopped());
}
