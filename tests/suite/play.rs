//! What a game needs from the library: trays, worksheets, outlines, and params as values.

use std::collections::BTreeSet;

use puzzle_engine::{Cell, Entry, ParamValue, Params, Place, Pose, Puzzle, PuzzleFile, SearchOptions, Worksheet};

fn shipped(name: &str) -> Puzzle {
    PuzzleFile::shipped(name).unwrap().build(&Params::new().today(2026, 12, 3)).unwrap()
}

fn written(text: &str) -> Puzzle {
    PuzzleFile::parse("test.puz", text).unwrap().build(&Params::new()).unwrap()
}

fn cells(places: &[(i32, i32)]) -> Vec<Cell> {
    places.iter().map(|&(row, column)| Cell::new(row, column)).collect()
}

fn reachable(poses: &[Pose]) -> usize {
    let (mut seen, mut waiting) = (BTreeSet::new(), vec![0]);
    while let Some(index) = waiting.pop() {
        if seen.insert(index) {
            waiting.extend([poses[index].turned(), poses[index].flipped(), poses[index].tipped()]);
        }
    }
    seen.len()
}

#[test]
fn a_player_can_reach_every_placement_of_a_solution() {
    for name in ["calendar", "calendar-hex", "hexiamonds", "soma", "kanoodle-pyramid", "iq-fit", "turtles", "chequers"]
    {
        let puzzle = shipped(name);
        let (tray, solution) = (puzzle.tray().unwrap(), puzzle.solutions(&SearchOptions::new()).unwrap().next());
        for placed in solution.unwrap().unwrap().placements() {
            let poses = tray.poses(placed.piece());
            assert_eq!(reachable(&poses), poses.len(), "{name}: {placed}");
            assert!(poses.iter().any(|pose| tray.placements(pose).any(|found| found == placed)), "{name}: {placed}");
        }
    }
}

#[test]
fn a_turn_is_the_least_one_clockwise_and_a_flip_is_from_left_to_right() {
    let poses = written("grid 3 x 3\npiece L { #. / #. / ## }").tray().unwrap().poses("L");
    assert_eq!(poses[poses[0].turned()].cells(), cells(&[(0, 0), (0, 1), (0, 2), (1, 0)]));
    assert_eq!(poses[poses[0].flipped()].cells(), cells(&[(0, 1), (1, 1), (2, 0), (2, 1)]));
    for (grid, turns) in
        [("hex 9 x 9", 6), ("triangle 9 x 9", 6), ("4 x 4 x 4", 4), ("pyramid 5", 4), ("tetrahedron 6", 3)]
    {
        let poses = written(&format!("grid {grid}\npiece A {{ #### / #... }}")).tray().unwrap().poses("A");
        let round = std::iter::successors(Some(poses[0].turned()), |&at| (at != 0).then(|| poses[at].turned()));
        assert_eq!(round.count(), turns, "{grid}");
    }
    let fixed = written("grid 3 x 3\npiece L (rotate = false) { #. / ## }").tray().unwrap().poses("L");
    assert_eq!((fixed.len(), fixed[0].turned(), fixed[0].flipped(), fixed[0].tipped()), (1, 0, 0, 0));
}

#[test]
fn a_tray_has_what_is_set_on_the_board() {
    let sudoku = shipped("sudoku").tray().unwrap();
    assert_eq!((sudoku.givens().len(), sudoku.areas().len()), (21, 9));
    assert_eq!(shipped("calendar").tray().unwrap().open_cells(), cells(&[(1, 5), (2, 2)]));
    assert_eq!(shipped("chequers").tray().unwrap().pegs().len(), shipped("chequers").grid().cells().count());
    assert!(shipped("shisen-sho").tray().is_err() && shipped("calendar").worksheet().is_err());
    assert_eq!(written("grid 1 x 1\npiece Blue").pieces()[0].colour(), Some([0, 0, 255]));
}

#[test]
fn neighbours_share_two_corners_on_every_flat_lattice() {
    for grid in ["3 x 3", "hex 3 x 3", "triangle 3 x 4"] {
        let puzzle = written(&format!("grid {grid}\npiece A"));
        let grid = puzzle.grid();
        for (cell, other) in grid.cells().flat_map(|cell| grid.neighbours(cell).map(move |other| (cell, other))) {
            let is_shared = |a: &&(f64, f64)| grid.outline(other).iter().any(|b| (a.0 - b.0).hypot(a.1 - b.1) < 1e-9);
            assert_eq!(grid.outline(cell).iter().filter(is_shared).count(), 2);
        }
    }
}

fn entries(sheet: &Worksheet) -> Vec<(&str, Place, Entry)> {
    sheet.so_far().values().filter_map(|(unknown, place, entry)| Some((unknown, place, entry?))).collect()
}

#[test]
fn a_worksheet_takes_marks_and_draws_them_inside_their_outlines() {
    let puzzle =
        written("grid 1 x 2\nfind word on cells: [\"a\", \"b\"]\nfind line on links\nhelper h\nrule all(line) and h");
    let mut sheet = puzzle.worksheet().unwrap();
    let sizes: Vec<_> = sheet.unknowns().map(|it| (it.name(), it.places().len(), it.values().len())).collect();
    assert_eq!(sizes, [("word", 2, 2), ("line", 1, 2)]);

    let (right, mark, blank) = (Place::Cell(Cell::new(0, 1)), Entry::Text("b".into()), sheet.outlines());
    sheet.write("word", right, Some(mark.clone())).unwrap();
    assert_eq!(entries(&sheet), [("word", right, mark)]);
    assert!(sheet.svg().contains(">b</text>"));
    assert_eq!(sheet.outlines(), blank);
    assert_eq!(blank[1].1, [(56.0, 12.0), (100.0, 12.0), (100.0, 56.0), (56.0, 56.0)]);
    assert!(sheet.svg().contains("viewBox=\"0 0 112 68\""));

    assert!(sheet.write("word", right, Some(Entry::Number(3))).is_err());
    assert!(sheet.write("line", right, None).is_err() && sheet.write("h", Place::Nowhere, None).is_err());
    sheet.write("word", right, None).unwrap();
    assert_eq!(entries(&sheet), []);
}

#[test]
fn a_worksheet_starts_with_the_givens_and_gives_nothing_else_away() {
    let rules = "rule for c in p: digit[c] == p[c]\nrule for c in q: digit[c] == q[c] + 1\nrule digit[0, 2] == 3";
    let puzzle =
        written(&format!("let p = {{ 2.. }}\nlet q = {{ .1. }}\ngrid 1 x 3\nfind digit on cells: 1..3\n{rules}"));
    let given = ("digit", Place::Cell(Cell::new(0, 0)), Entry::Number(2));
    assert_eq!(entries(&puzzle.worksheet().unwrap()), [given]);
}

#[test]
fn only_links_that_are_shown_as_rooms_are_drawn_as_walls() {
    let is_wall = |name: &str, unknown: &str| shipped(name).worksheet().unwrap().is_drawn_as_walls(unknown);
    assert!(is_wall("shikaku", "same"));
    assert!(!is_wall("masyu", "line") && !is_wall("slitherlink", "fence"));
}

#[test]
fn params_are_read_back_and_written_into_the_file() {
    let text = "param n: int = 2\nparam open: cells = []\nparam runs: list = [[1], 2..3]\nparam p: picture = { A. }\n\
                grid n x n\npiece A\nconstraint uncovered(open)\nconstraint given(p)";
    let params = Params::new().set("n", 3).set("open", "2,2 1,0");
    let set = PuzzleFile::parse("test.puz", text).unwrap().build(&params).unwrap();
    for puzzle in [written(&set.to_text().unwrap()), set] {
        assert!(matches!(puzzle.param("n"), Ok(ParamValue::Int(3))));
        assert!(matches!(puzzle.param("open"), Ok(ParamValue::Cells(open)) if open == cells(&[(1, 0), (2, 2)])));
        assert!(matches!(puzzle.param("p"), Ok(ParamValue::Picture(p)) if p.label(Cell::new(0, 0)) == Some("A")));
        assert_eq!(format!("{:?}", puzzle.param("runs").unwrap()), "List([List([Int(1)]), List([Int(2), Int(3)])])");
        assert!(puzzle.param("m").is_err());
    }
    assert!(matches!(shipped("calendar").param("date"), Ok(ParamValue::Date { month: 12, day: 3, .. })));
}

#[test]
fn an_error_gives_each_stretch_that_it_marks() {
    let file = PuzzleFile::parse("test.puz", "grid 2 x 2\npiece 猫猫\npiece 猫猫").unwrap();
    let error = file.build(&Params::new()).unwrap_err();
    let marked: Vec<_> = error.locations().map(|at| (at.file, at.start, at.end, at.label)).collect();
    let at = |line, label: &str| ("test.puz".to_owned(), (line, 7), (line, 9), label.to_owned());
    assert_eq!(marked, [at(3, ""), at(2, "first here")]);
}

#[test]
fn a_cell_that_is_ruled_out_shows_it_even_under_a_clue_until_the_puzzle_is_solved() {
    let hitori = PuzzleFile::shipped("hitori").unwrap().build(&Params::new().set("numbers", "{ 1 1 }")).unwrap();
    let mut sheet = hitori.worksheet().unwrap();
    let mut rings_after = |column, is_shaded| {
        sheet.write("shaded", Cell::new(0, column), Some(Entry::Truth(is_shaded))).unwrap();
        sheet.svg().matches("<circle").count()
    };
    assert_eq!([rings_after(0, false), rings_after(1, false), rings_after(1, true)], [1, 2, 0]);
}

#[test]
fn placed_pieces_can_be_made_the_start() {
    let text = "grid 2 x 3\npiece D (count = 3) { ## }\nconstraint fill\n";
    let puzzle = written(text);
    let placed = puzzle.placements("D", &cells(&[(0, 0), (0, 1)])).unwrap();
    let started = written(&(text.to_owned() + &puzzle.tray().unwrap().giving(&placed)));
    assert_eq!(started.tray().unwrap().givens(), placed);
    assert_eq!(started.count(&SearchOptions::new()).unwrap().to_u64(), Some(1));
}

#[test]
fn a_count_of_weekdays_can_be_narrowed_to_a_year() {
    let totals = |name| {
        let series = PuzzleFile::shipped(name).unwrap().series(&Params::new(), "date=2-28..2-29").unwrap();
        series.counter(&SearchOptions::new()).unwrap().run().unwrap()
    };
    let weekdays = totals("calendar-weekday");
    let days_of = |year| weekdays.in_year(year).unwrap().cases().map(|(day, _)| day.to_owned()).collect::<Vec<_>>();
    assert_eq!(days_of(2026), ["Sat 02-28"]);
    assert_eq!(days_of(2028), ["Mon 02-28", "Tue 02-29"]);
    assert!(totals("calendar").in_year(2026).is_none());
}
