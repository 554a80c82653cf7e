//! New linking boards, their layouts and levels, and hints that list every move.

use itertools::Itertools;
use puzzle_engine::{Challenge, GenerateOptions, Input, Level, Params, Puzzle, PuzzleFile, SearchOptions, Square};

fn build(text: &str) -> Puzzle {
    PuzzleFile::parse("level.puz", text).unwrap().build(&Params::new()).unwrap()
}

fn deck(puzzle: &Puzzle, request: GenerateOptions, seed: u64) -> Vec<Challenge> {
    puzzle.generate_deck(&request, &SearchOptions::new().seed(seed)).unwrap().challenges().to_vec()
}

fn fruit() -> Puzzle {
    PuzzleFile::shipped("lianliankan-game").unwrap().build(&Params::new()).unwrap()
}

/// Its board with `o` for each tile.
fn outline(made: &Challenge) -> String {
    let board = made.board().unwrap();
    let mark = |row, column| match board.square(puzzle_engine::Cell::new(row, column)) {
        Square::Tile(_) => 'o',
        Square::Wall => '#',
        _ => '.',
    };
    (0..board.rows() as i32).map(|row| (0..board.columns() as i32).map(|column| mark(row, column)).join("")).join("/")
}

fn kinds(made: &Challenge) -> usize {
    made.board().unwrap().tiles().map(|(_, label)| label).unique().count()
}

#[test]
fn levels_rise_in_the_measure_and_each_file_is_cleared_by_its_solution() {
    let made = deck(&fruit(), GenerateOptions::new().size(6, 8).cards(9), 1);
    let levels = made.iter().map(|made| made.level().unwrap()).dedup_with_count().collect_vec();
    assert_eq!(levels, [(3, Level::Easy), (3, Level::Medium), (3, Level::Hard)]);
    let measures = made.iter().map(|made| made.difficulty().unwrap()).collect_vec();
    assert!(
        measures.is_sorted_by_key(|measure| measure.score) && measures[6].score > 1.5 * measures[2].score,
        "{measures:?}"
    );
    assert!(measures[..3].iter().all(|easy| measures[6..].iter().all(|hard| easy.open_moves > hard.open_moves)));
    for made in &made {
        let puzzle = build(made.text());
        assert!(puzzle.verify(made.solution()).is_ok());
        assert_eq!(puzzle.game().unwrap().difficulty(&SearchOptions::new()).ok(), made.difficulty());
    }
    assert!(made.iter().map(Challenge::text).all_unique());
}

#[test]
fn the_measure_of_a_forced_game_is_what_the_formula_gives() {
    let nested = build("grid { A B B A }\nconstraint connect\nconstraint clear").game().unwrap();
    let measure = nested.difficulty(&SearchOptions::new()).unwrap();
    assert_eq!((measure.open_moves, measure.turns, measure.stuck, measure.score), (1.0, 0.0, 0.0, 1.5));
}

#[test]
fn a_layout_has_the_shape_kinds_and_walls_that_were_asked_for() {
    let one = |request| deck(&fruit(), request, 2).remove(0);
    let shaped = |shape: &str| GenerateOptions::new().shape(Input::new("shape", shape));
    assert_eq!(outline(&one(GenerateOptions::new().size(3, 3))), "ooo/o.o/ooo");
    assert_eq!(outline(&one(shaped("Diamond").size(4, 4))), ".oo./oooo/oooo/.oo.");
    assert_eq!(outline(&one(shaped("ring").size(4, 4))), "oooo/o..o/o..o/oooo");
    assert_eq!(outline(&one(shaped("{ ##.# / .### }"))), "oo.o/.ooo");
    assert_eq!(outline(&one(shaped("{ x x # x / . x x x }"))), "oo#o/.ooo");
    let walled = one(GenerateOptions::new().size(6, 6).walls(4).kinds(5));
    assert_eq!(
        (outline(&walled).matches('#').count(), outline(&walled).matches('o').count(), kinds(&walled)),
        (4, 32, 5)
    );
    assert_eq!(kinds(&one(GenerateOptions::new().size(6, 8))), 12, "four copies of each, as in the file");
    assert_eq!(kinds(&one(GenerateOptions::new().size(6, 10).kinds(24))), 24, "more than the file has");
}

#[test]
fn levels_keep_to_the_table_the_lattice_and_the_rules() {
    for text in [
        "grid { 1 9 5 5 }\nconstraint connect(margin = 1, pairs = [[1, 9], [2, 8], [5, 5]])\nconstraint clear",
        "grid hex { A A B B }\nconstraint connect(margin = 1)\nconstraint gravity(left)\nconstraint clear",
        "grid { A A | B B }\nconstraint connect(margin = 1)\nconstraint clear",
        "grid { A A B B }\nconstraint connect(margin = 1)\nconstraint clear\nrule move.length <= 6",
    ] {
        let made = deck(&build(text), GenerateOptions::new().size(4, 5).kinds(3).cards(3), 1);
        assert_eq!(made.iter().filter_map(Challenge::level).collect_vec(), Level::ALL, "{text}");
        assert!(made.iter().all(|made| build(made.text()).verify(made.solution()).is_ok()), "{text}");
    }
}

#[cfg(feature = "cli")]
mod command {
    use serde_json::{Value, json};

    use crate::support::{pipe, run};

    #[test]
    fn records_have_the_board_and_a_solution() {
        let ran = run("generate shisen-sho --size 4x4 --walls 2 --cards 3 --format jsonl");
        let records: Vec<Value> = ran.answer().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!(records.iter().map(|record| &record["level"]).collect::<Vec<_>>(), ["easy", "medium", "hard"]);
        for record in records {
            let squares = record["board"].as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap());
            assert_eq!(squares.filter(|square| *square == "#").count(), 2);
            assert_eq!(record["solution"]["moves"].as_array().unwrap().len(), 7);
            assert!(record["difficulty"]["score"].as_f64().unwrap() > 0.0);
        }
    }

    #[test]
    fn a_layout_that_cannot_be_says_what_to_change() {
        run("generate shisen-sho --shape dimond").ends(2, &["no shape `dimond`", "did you mean `diamond`?"]);
        run("generate shisen-sho --size 2x3 --kinds 4").ends(2, &["3 pairs", "`--kinds` a number from 1 to 3"]);
        run("generate shisen-sho --size 2x3 --walls 9").ends(2, &["no room for a pair", "fewer `--walls`"]);
        run("generate shisen-sho --size 2x3 --shape {##/##}").ends(2, &["a size of its own, 2 x 2"]);
        run("generate shisen-sho --size 900x900").ends(2, &["cells in a new linking board", "smaller"]);
        run("generate sudoku --walls 2").ends(2, &["`--walls` applies only to linking games"]);
        run("hint sudoku --all").ends(2, &["`--all` applies only to linking games"]);
    }

    #[test]
    fn every_move_is_listed_and_a_rule_that_holds_a_pair_back_is_quoted() {
        let trap = "grid { A A A A / # B # # / # B # # }\nconstraint connect(turns = 0)\nconstraint clear\n";
        let iced =
            format!("{trap}rule \"B goes last\": tile[move.from] != \"B\" or tile[(0, 0)] == 0\nrule move.length == 2");
        let hint = pipe("hint - --all --format json", &iced).json();
        let verdicts: Vec<_> = hint["moves"].as_array().unwrap().iter().map(|open| &open["winnable"]).collect();
        assert_eq!(verdicts, [true, false, true]);
        assert_eq!(
            hint["moves"][1],
            json!({"tiles": ["A", "A"], "path": [[0, 1], [0, 2]], "turns": 0, "winnable": false})
        );
        assert_eq!((&hint["because"][0]["line"], &hint["because"][0]["cells"]), (&json!(4), &json!([[1, 1], [2, 1]])));
        pipe("hint -", &iced).ends(0, &["B at (1, 1) and (2, 1) cannot go now, by the rule \"B goes last\""]);
    }
}
