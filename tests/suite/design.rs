//! `design`, and series that merge their states, against separate plain counts.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::support::pipe;
use itertools::Itertools;
use puzzle_engine::kinds::{Arrangement, Kind, PackingRule, Registry};
use puzzle_engine::{Cell, Designs, Input, Params, PuzzleFile, SearchOptions, Solver, Violation};

const SHAPES: [(&str, &str); 5] =
    [("M", "{#}"), ("D", "{##}"), ("V", "{#. / ##}"), ("T", "{### / .#.}"), ("E", "{###} or {## / ##}")];

/// The pieces with their copies, and the cases solved, the least and the total.
type Row = (Vec<(String, usize)>, usize, u64, u64);

/// It has nothing but its check.
struct NoTInTheCorner;

impl PackingRule for NoTInTheCorner {
    fn check(&self, solution: &Arrangement<'_>) -> Result<(), Violation> {
        let corner = Cell::new(0, 0);
        Violation::unless_none(
            "T is in the corner",
            solution.at(corner).filter(|one| one.piece() == "T").map(|_| corner),
        )
    }
}

fn file(rules: &str, counts: &[String]) -> PuzzleFile {
    let registry = Registry::new().with(Kind::packing("corner", "No T is in the corner.", |_| Ok(NoTInTheCorner)));
    let pieces =
        SHAPES.iter().zip(counts).map(|((name, shape), count)| format!("piece {name} (count = {count}) {shape}"));
    PuzzleFile::parse_with("a.puz", &format!("{rules}\n{}", pieces.format("\n")), &registry).unwrap()
}

fn rows(designs: &Designs) -> Vec<Row> {
    let row = |design: &puzzle_engine::Design| {
        let pieces = design.pieces().map(|(name, copies)| (name.to_owned(), copies)).collect();
        (pieces, design.solved(), design.least().to_u64().unwrap(), design.total().to_u64().unwrap())
    };
    designs.designs().iter().map(row).collect()
}

/// Each choice as a file of its own, and each case of that on its own, by Dancing Links.
fn plain_rows(rules: &str, each: Option<&str>, ranges: &[(usize, usize)], distinct: bool) -> Vec<Row> {
    let options = SearchOptions::new().solver(Solver::Dlx).distinct(distinct);
    let row = |copies: Vec<usize>| {
        let file = file(rules, &copies.iter().map(usize::to_string).collect_vec());
        let puzzles = match each {
            Some(each) => file.series(&Params::new(), each).unwrap().cases().map(|case| case.unwrap().1).collect(),
            None => vec![file.build(&Params::new()).unwrap()],
        };
        let counts = puzzles.iter().map(|puzzle| puzzle.count(&options).unwrap().to_u64().unwrap()).collect_vec();
        let pieces = SHAPES.iter().zip(copies).filter(|(_, copies)| *copies > 0);
        let pieces = pieces.map(|((name, _), copies)| (name.to_string(), copies)).collect();
        (pieces, counts.iter().filter(|&&count| count > 0).count(), *counts.iter().min().unwrap(), counts.iter().sum())
    };
    let choices = ranges.iter().map(|&(least, most)| least..=most).multi_cartesian_product();
    choices.map(row).filter(|row: &Row| row.1 > 0).collect()
}

#[test]
fn every_choice_has_the_counts_of_its_own_file() {
    let hole = "param hole: cell\ngrid 3 x 3\nconstraint uncovered(hole)";
    let puzzles = [
        ("grid 3 x 4\nconstraint fill".to_owned(), None),
        ("grid 2 x 4".to_owned(), None),
        ("grid 2 x 2 x 2\nconstraint fill".to_owned(), None),
        ("grid 3 x 4\nconstraint fill\nconstraint corner".to_owned(), None),
        ("grid 3 x 3\nconstraint fill\nconstraint given({D . . / . . . / . . .})".to_owned(), None),
        (format!("{hole}\nconstraint fill"), Some("hole")),
        (format!("{hole}\nconstraint fill\nconstraint corner"), Some("hole")),
        (hole.to_owned(), Some("hole")),
        ("param n: int\ngrid 2 x n\nconstraint fill".to_owned(), Some("n=3..5")),
    ];
    let range_sets = [[(0, 1); 5], [(0, 1), (1, 3), (0, 2), (0, 1), (0, 0)], [(1, 1), (0, 4), (0, 1), (0, 0), (0, 2)]];
    let mut compared = 0;
    for (round, ((rules, each), ranges)) in puzzles.iter().cartesian_product(&range_sets).enumerate() {
        let distinct = round % 4 == 3;
        let expected = plain_rows(rules, *each, ranges, distinct);
        let file = file(rules, &ranges.iter().map(|(least, most)| format!("{least}..{most}")).collect_vec());
        for options in [SearchOptions::new(), SearchOptions::new().memory(100).threads(2)] {
            let options = options.distinct(distinct);
            let designs = match each {
                Some(each) => file.series(&Params::new(), each).unwrap().design(&options),
                None => file.build(&Params::new()).unwrap().design(&options),
            };
            let found = rows(&designs.unwrap());
            assert!(found.is_sorted_by_key(|row| Reverse((row.1, row.2, row.3))), "{rules}");
            let sorted = |rows: &[Row]| rows.iter().cloned().sorted().collect_vec();
            assert_eq!(sorted(&found), sorted(&expected), "{rules}\n{ranges:?}, distinct: {distinct}");
        }
        compared += expected.len();
    }
    assert!(compared > 100, "only {compared} choices had solutions");
}

#[test]
fn more_pieces_than_one_key_can_tell_apart_are_counted_in_batches() {
    let text = "grid 3 x 6\npieces polyforms(6) (count = 0..1)\nconstraint fill";
    let puzzle = PuzzleFile::parse("a.puz", text).unwrap().build(&Params::new()).unwrap();
    let solutions = puzzle.solutions(&SearchOptions::new()).unwrap().map(Result::unwrap);
    let by_pieces = solutions.counts_by(|one| one.placements().iter().map(|placed| placed.piece()).join(" "));
    let found = rows(&puzzle.design(&SearchOptions::new()).unwrap());
    let found = found.iter().map(|row| (row.0.iter().map(|(name, _)| name).join(" "), row.3 as usize));
    assert_eq!(found.sorted().collect_vec(), by_pieces.into_iter().sorted().collect_vec());
}

#[test]
fn a_search_gives_true_rows_and_finds_the_best_of_a_small_set() {
    let tray = "param hole: cell = (0, 0)\ngrid 3 x 5\npieces tetrominoes (count = 0..1)\n\
                pieces pentominoes (count = 0..1)\nconstraint fill\nconstraint uncovered(hole)";
    for each in ["", "--each hole"] {
        let (all, found) =
            (pipe(&format!("design - {each}"), tray), pipe(&format!("design - {each} --tries 300"), tray));
        found.ends(0, &["the best that a search found"]);
        assert!(found.out.lines().all(|row| all.answer().lines().contains(&row)), "{found:?}");
        let best = |rows: &str| rows.lines().nth(1).unwrap().split_once(',').unwrap().1.to_owned();
        assert_eq!(best(&found.out), best(&all.out));
    }
}

#[test]
fn too_many_choices_to_rank_are_searched() {
    let tray = "grid 4 x 9\npieces polyforms(6) (count = 0..1)\nconstraint fill";
    let found = pipe("design - --tries 5 --format json", tray).json();
    assert_eq!((&found["complete"], found["designs"][0]["pieces"].as_object().unwrap().len()), (&false.into(), 6));
    pipe("design - --tries 5", "grid 1 x 36\npieces polyforms(6) (count = 0..1)\nconstraint fill")
        .ends(1, &["no choice"]);
}

#[test]
fn the_command_ranks_limits_and_refuses() {
    let strip = "grid 2 x 3\npiece D (count = any) {##}\npiece V (count = 0..2) {#./##}\nconstraint fill";
    assert_eq!(pipe("design -", strip).answer(), "pieces,solved,least,total\nD*3,1,3,3\nV*2,1,2,2");
    let json = pipe("design - --limit 1 --format json", strip).json();
    assert_eq!(json["designs"], serde_json::json!([{"pieces": {"D": 3}, "solved": 1, "least": "3", "total": "3"}]));
    pipe("design -", "grid 1 x 3\npiece D (count = any) {##}\nconstraint fill").ends(1, &["right area"]);
    pipe("design - --timeout 0.2", "grid 12 x 15\npieces pentominoes (count = 2..4)\nconstraint fill")
        .ends(3, &["stopped"]);
    pipe("design shisen-sho", "").ends(2, &["`design` does not apply"]);
}

#[test]
fn a_long_series_has_each_case_s_count_after_a_stop() {
    let file = PuzzleFile::shipped("calendar-hex").unwrap();
    let series = file.series(&Params::new(), "date").unwrap();
    let offered = std::sync::Arc::new(AtomicUsize::new(0));
    let signal = offered.clone();
    let options = SearchOptions::new().stop_when(move || signal.load(Ordering::Relaxed) > 5);
    let mut stopped = series.counter(&options).unwrap();
    let offer = |_: &dyn Fn() -> _| {
        offered.fetch_add(1, Ordering::Relaxed);
        Ok(())
    };
    assert!(stopped.run_saving(offer).unwrap_err().is_stopped());

    let mut resumed = series.counter(&SearchOptions::new()).unwrap();
    resumed.resume(&Input::new("saved", stopped.checkpoint().unwrap())).unwrap();
    let totals = resumed.run().unwrap();
    assert!(resumed.stats().methods().any(|method| method.starts_with("first open item")));
    assert_eq!(resumed.so_far().to_u64(), Some(1_210_482));
    for (date, count) in totals.cases().step_by(61) {
        let alone = file.build(&Params::new().set("date", date)).unwrap();
        assert_eq!(alone.count(&SearchOptions::new()).unwrap(), count, "{date}");
    }
}

#[test]
fn every_solver_gives_the_same_designs() {
    let tray = "grid 4 x 5\npieces pentominoes (count = 0..1)\nconstraint fill";
    let [usual, dlx, learning] =
        ["auto", "dlx", "learning"].map(|solver| pipe(&format!("design - --solver {solver}"), tray));
    assert!(usual.answer().lines().count() > 20);
    assert_eq!([dlx.answer(), learning.answer()], [usual.answer(); 2]);
}
