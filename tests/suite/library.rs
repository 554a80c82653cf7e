//! The public library, as a program outside the crate uses it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use puzzle_engine::{
    Advice, Answer, Cell, Contest, Count, Counter, Error, ExactCover, Format, Input, Loader, ParamType, Params,
    Position, Puzzle, PuzzleFile, SearchOptions, Shard, Solution, Status, Style, Totals,
};

fn shipped(name: &str, params: &[(&str, &str)]) -> Puzzle {
    let params = params.iter().fold(Params::new(), |params, (name, value)| params.set(name, value));
    PuzzleFile::shipped(name).unwrap().build(&params).unwrap()
}

fn written(text: &str) -> Puzzle {
    PuzzleFile::parse("test.puz", text).unwrap().build(&Params::new()).unwrap()
}

fn options() -> SearchOptions {
    SearchOptions::new()
}

fn first(puzzle: &Puzzle) -> Solution {
    puzzle.solutions(&options()).unwrap().next().unwrap().unwrap()
}

fn small(count: &Count) -> u64 {
    count.to_u64().unwrap()
}

fn stopping_after(polls: u64) -> SearchOptions {
    let asked = AtomicU64::new(0);
    options().stop_when(move || asked.fetch_add(1, Ordering::Relaxed) >= polls)
}

#[test]
fn params_and_pieces_are_listed() {
    let file =
        PuzzleFile::parse("t.puz", "param n: int = 3 \"the side\"\nparam at: cell\ngrid n x n\npiece A").unwrap();
    let params: Vec<_> =
        file.params().map(|param| (param.name(), param.value_type(), param.default(), param.help())).collect();
    assert_eq!(params, [("n", ParamType::Int, Some("3"), Some("the side")), ("at", ParamType::Cell, None, None)]);
    assert_eq!(file.param("att").unwrap_err().hint(), Some("did you mean `at`?"));
    let soma = shipped("soma", &[]);
    assert_eq!((soma.pieces().len(), soma.pieces().iter().map(|piece| piece.size()).sum()), (7, 27usize));
    assert!(Loader::shipped_names().all(|name| PuzzleFile::shipped(name).is_ok()));
}

#[test]
fn notes_and_lints_are_data_with_places() {
    let puzzle = written("let spare = 1\ngrid 2 x 2\npiece A (count = 3)\nconstraint fill\nconstraint given({A})");
    let note = &puzzle.notes()[0];
    assert_eq!((note.file(), note.position(), note.is_warning()), (Some("test.puz"), Some((5, 18)), false));
    let summary = puzzle.check().unwrap();
    let [unused, unsolvable, ..] = summary.warnings() else { panic!("{summary:?}") };
    assert_eq!((unused.message(), unused.position()), ("the let `spare` is never used", Some((1, 5))));
    assert!(unsolvable.is_warning() && unsolvable.message().contains("3 cells"));
    assert_eq!((summary.family(), shipped("queens", &[]).check().unwrap().symmetries()), ("packing", Some(8)));
}

#[test]
fn a_search_gives_statistics_and_a_reason() {
    let mut solutions = shipped("queens", &[("n", "3")]).solutions(&options()).unwrap();
    assert!(solutions.next().is_none() && solutions.reason().is_some());
    let mut solutions = shipped("queens", &[]).solutions(&options()).unwrap();
    assert_eq!((solutions.by_ref().count(), solutions.reason()), (92, None));
    let stats = solutions.stats().unwrap();
    assert!(stats.nodes() > 92 && stats.threads() == 1 && stats.methods().count() > 0);
}

#[test]
fn hints_lead_from_any_form_of_position_to_the_end() {
    for puzzle in [shipped("calendar", &[("date", "12-3")]), shipped("shisen-sho", &[("board", "{AB/AB}")])] {
        let (mut placements, mut moves, mut picture) = (Vec::new(), Vec::new(), Position::new());
        loop {
            let so_far =
                if moves.is_empty() { Solution::from(placements.clone()) } else { Solution::from(moves.clone()) };
            let hint = puzzle.hint(&Position::from(so_far.clone()), &options()).unwrap();
            assert_eq!(hint.advice(), puzzle.hint(&picture, &options()).unwrap().advice());
            let Advice::Next(step) = hint.advice() else {
                break assert_eq!((hint.advice(), puzzle.verify(&so_far)), (&Advice::Finished, Ok(())));
            };
            placements.extend_from_slice(step.placements());
            moves.extend_from_slice(step.moves());
            picture = Input::new("position", hint.next_position().unwrap()).into();
        }
    }
}

#[test]
fn a_dead_position_says_what_to_take_back() {
    let puzzle = written("grid 1 x 4\npiece D (count = 2) { ## }\nconstraint fill");
    let middle = Solution::from(puzzle.placements("D", &[Cell::new(0, 1), Cell::new(0, 2)]).unwrap());
    let hint = puzzle.hint(&middle.clone().into(), &options()).unwrap();
    assert_eq!((hint.advice(), hint.status()), (&Advice::TakeBack(middle), Status::Refuted));
    let start = puzzle.hint(&Position::new(), &options()).unwrap();
    assert_eq!((start.remaining().map(small), start.remaining_after().map(small)), (Some(1), Some(1)));
}

#[test]
fn a_challenge_is_a_puzzle_with_one_solution_and_a_picture() {
    let challenge = shipped("queens", &[]).generate(&options().seed(3)).unwrap();
    assert_eq!(small(&written(challenge.text()).count(&options()).unwrap()), 1);
    assert!(challenge.render(&Style::new(Format::Svg)).unwrap().starts_with("<svg"));
    assert!(challenge.render(&Style::new(Format::Dot)).is_err());
    assert!(shipped("queens", &[("n", "3")]).generate(&options()).unwrap_err().is_unsolvable());
}

#[test]
fn a_deal_can_be_cleared_even_if_a_rule_names_cells_by_their_tiles() {
    let puzzle = written(
        "grid { A B C / C A B / D D . }\nconstraint connect(turns = 1)\nconstraint gravity(down, in = [A, C, 0])\nconstraint clear",
    );
    for seed in 0..20 {
        let dealt = written(puzzle.generate(&options().seed(seed)).unwrap().text());
        assert_eq!(dealt.verify(&first(&dealt)), Ok(()));
    }
}

#[test]
fn solutions_are_built_saved_read_and_verified() {
    for puzzle in [shipped("turtles", &[]), shipped("lianliankan", &[]), shipped("soma", &[])] {
        let solution = first(&puzzle);
        for format in [Format::Json, Format::Toml] {
            let saved = Input::new("saved", puzzle.render(&solution, &Style::new(format)).unwrap());
            assert_eq!(puzzle.read_solutions(&saved).unwrap(), std::slice::from_ref(&solution));
        }
        assert!(puzzle.render(&solution, &Style::new(Format::Svg)).unwrap().ends_with("</svg>\n"));
    }
    let file = PuzzleFile::parse("t.puz", "grid 1 x 2\npiece A\nconstraint within(A, (0, 0))").unwrap();
    let puzzle = file.build(&Params::new()).unwrap();
    let at = |column| Solution::from(puzzle.placements("A", &[Cell::new(0, column)]).unwrap());
    assert!(puzzle.verify(&at(0)).is_ok() && puzzle.verify(&at(1)).is_err() && puzzle.placements("B", &[]).is_err());
    let wrong = Input::new("saved", puzzle.render(&at(1), &Style::new(Format::Json)).unwrap());
    let verification = file.verify(&Params::new(), &wrong).unwrap();
    assert_eq!((verification.status(), verification.verdicts()), (Status::Refuted, &[puzzle.verify(&at(1))][..]));
}

#[test]
fn a_series_is_counted_and_listed_case_by_case() {
    let series = PuzzleFile::shipped("queens").unwrap().series(&Params::new(), "n=3..6").unwrap();
    let totals = series.counter(&options()).unwrap().run().unwrap();
    let cases: Vec<_> = totals.cases().map(|(value, count)| (value.to_owned(), small(&count))).collect();
    let alone = |(value, puzzle): (String, Puzzle)| (value, small(&puzzle.count(&options()).unwrap()));
    assert_eq!(cases, series.cases().map(Result::unwrap).map(alone).collect::<Vec<_>>());
    assert_eq!(totals.render(&Style::default()).unwrap(), "n,count\n3,0\n4,2\n5,10\n6,4\n");
    let listed = series.write_solutions(&options(), 3, &Style::new(Format::Json), &mut Vec::new()).unwrap();
    assert_eq!((listed.solutions(), listed.status(), listed.notes().len()), (8, Status::Done, 1));
}

#[test]
fn a_stopped_count_goes_on_from_its_checkpoint_however_it_was_run() {
    type Run = fn(&mut Counter) -> Result<Totals, Error>;
    let puzzle = shipped("queens", &[("n", "11")]);
    for run in [Counter::run as Run, |counter| counter.run_saving(|_| Ok(()))] {
        let mut stopped = puzzle.counter(&stopping_after(4)).unwrap();
        assert!(run(&mut stopped).unwrap_err().is_stopped() && !stopped.is_finished());
        let saved = Input::new("saved", stopped.checkpoint().unwrap());
        let mut counter = puzzle.counter(&options()).unwrap();
        counter.resume(&saved).unwrap();
        assert_eq!(counter.run().unwrap().count().as_ref().map(small), Some(2680));
        assert!(counter.is_finished() && shipped("queens", &[]).counter(&options()).unwrap().resume(&saved).is_err());
    }
}

#[test]
fn a_series_that_was_stopped_can_still_be_saved() {
    let series = PuzzleFile::shipped("queens").unwrap().series(&Params::new(), "n=9..11").unwrap();
    let mut stopped = series.counter(&stopping_after(12)).unwrap();
    assert!(stopped.run_saving(|_| Ok(())).unwrap_err().is_stopped());
    let mut counter = series.counter(&options()).unwrap();
    counter.resume(&Input::new("saved", stopped.checkpoint().unwrap())).unwrap();
    assert_eq!(counter.run().unwrap().count().as_ref().map(small), Some(352 + 724 + 2680));
}

#[test]
fn shards_add_up() {
    let puzzle = shipped("queens", &[]);
    let shard = |index| {
        let counter = puzzle.counter(&options().distinct(true)).unwrap();
        let part = counter.shard(Shard::new(index, 3).unwrap()).run().unwrap();
        assert_eq!(part.count(), None);
        Input::new("shard", part.render(&Style::new(Format::Json)).unwrap())
    };
    assert_eq!(Totals::merge((1..=3).map(shard)).unwrap().count().as_ref().map(small), Some(12));
    assert!(Totals::merge((1..=2).map(shard)).is_err() && Shard::new(4, 3).is_err());
}

#[test]
fn an_estimate_uses_the_callers_clock() {
    let estimate = |n: &str, step: u32| {
        let readings = AtomicU64::new(0);
        let clock = move || Duration::from_millis(readings.fetch_add(1, Ordering::Relaxed)) * step;
        shipped("queens", &[("n", n)]).counter(&options()).unwrap().estimate(clock).unwrap()
    };
    assert_eq!(estimate("6", 0).exact().as_ref().map(small), Some(4));
    let sampled = estimate("30", 20);
    assert!(
        sampled.exact().is_none() && sampled.solutions().likely > 1e15 && sampled.seconds().low > 3600.0,
        "{sampled:?}"
    );
}

#[test]
fn a_bare_matrix_is_solved_counted_and_verified() {
    let mut problem = ExactCover::new();
    problem.primary("twice", 2..=2).unwrap();
    problem.secondary("x").unwrap();
    for option in [&["twice", "x:red"][..], &["twice", "x:blue"], &["twice"], &["twice", "x:red"]] {
        problem.option(option).unwrap();
    }
    assert!(problem.option(["x"]).is_err() && problem.option(["twise"]).is_err() && problem.secondary("x").is_err());
    let puzzle = Puzzle::from(problem);
    let mut found: Vec<Solution> = puzzle.solutions(&options().seed(2)).unwrap().map(Result::unwrap).collect();
    found.sort_by(|one, other| one.options().cmp(other.options()));
    assert_eq!(found, [[0, 2], [0, 3], [1, 2], [2, 3]].map(Solution::of_options));
    assert!(found.iter().all(|solution| puzzle.verify(solution).is_ok()));
    for wrong in [&[0, 1][..], &[2], &[0, 2, 3], &[2, 9]] {
        assert!(puzzle.verify(&Solution::of_options(wrong.iter().copied())).is_err(), "{wrong:?}");
    }
    let saved = Input::new("saved", puzzle.render(&found[1], &Style::new(Format::Json)).unwrap());
    assert_eq!(puzzle.read_solutions(&saved).unwrap(), &found[1..2]);
    assert_eq!(small(&puzzle.count(&options()).unwrap()), 4);
    assert!(puzzle.hint(&Position::new(), &options()).is_err() && puzzle.count(&options().distinct(true)).is_err());
}

#[test]
fn other_files_come_from_the_caller() {
    let (file, toml) = (PuzzleFile::shipped("shisen-sho").unwrap(), Input::new("p.toml", "board = \"b.csv\""));
    assert!(Loader::new().params(&file, &toml).is_err());
    let loader = Loader::new().files(|from, path| {
        assert_eq!((from, path), ("p.toml", "b.csv"));
        Ok(Input::new(path, "A,A\n"))
    });
    assert_eq!(first(&file.build(&loader.params(&file, &toml).unwrap()).unwrap()).moves().len(), 1);
}

#[test]
fn an_export_opens_again_with_the_same_count() {
    let export = shipped("queens", &[]).export(&Style::new(Format::Dlx), &options()).unwrap();
    let matrix = Loader::new().open(&Input::new("piped", export.bytes())).unwrap().build(&Params::new()).unwrap();
    assert_eq!(small(&matrix.count(&options()).unwrap()), 92);
}

#[test]
fn a_contest_is_judged() {
    let rulings = Contest::Huawei.judge(&Input::new("input", "2 2  1 0  1 0  0 0 1 0"), &options()).unwrap();
    assert_eq!(rulings.answers().collect::<Vec<_>>(), ["2"]);
}

#[test]
fn an_uneven_piece_is_never_said_to_cover_as_many_of_each_colour() {
    let says_so = |text: &str| {
        let summary = written(text).check().unwrap();
        assert!(!summary.warnings().is_empty());
        summary.warnings().iter().any(|warning| warning.message().contains("as many of each"))
    };
    assert!(!says_so("grid triangle { ..#. / .### }\npiece A { .#. / ### }\nconstraint fill"));
    assert!(says_so("grid { .### / #### / #### / ###. }\npiece D (count = 7) { ## }\nconstraint fill"));
}
