//! What is wrong comes first, is named as people name it, and is marked on a board with numbers.

use serde_json::json;

use crate::support::{Scratch, pipe, run};

fn first_line_of_reason(command: &str) -> String {
    let answer = run(&format!("solve {command} --format json")).json();
    let reason = answer["reason"].as_str().unwrap();
    assert!(!reason.contains("(line") && !reason.contains('`'), "{reason}");
    reason.lines().next().unwrap().to_owned()
}

#[test]
fn the_clues_to_blame_come_first() {
    for (puzzle, answer) in [
        ("slitherlink --clues '{ 3 0 . / . . . }'", "one of these two clues is wrong: the 3 at r1c1 or the 0 at r1c2"),
        ("masyu --pearls '{ w . . / . . . / . . . }'", "this clue cannot hold: the ○ at r1c1"),
        ("nonogram --across '[1, 5, 1]' --downwards '[1, 3, 1]'", "this clue cannot hold: the clue of row 2"),
        (
            "nurikabe --clues '{ 2 2 . / . . . }'",
            "at least one of these two clues is wrong: the 2 at r1c1 or the 2 at r1c2",
        ),
        (
            "futoshiki --givens '{ 1 . / . . }' --less '[[(0, 1), (0, 0)]]'",
            "one of these two clues is wrong: the 1 at r1c1 or the sign between r1c1 and r1c2",
        ),
    ] {
        assert_eq!(first_line_of_reason(puzzle), answer);
    }
}

#[test]
fn the_board_marks_them_between_the_answer_and_why() {
    let puzzle = "futoshiki --givens '{ 1 1 / . . }'";
    let said = run(&format!("solve {puzzle}")).err;
    let at = |words: &str| said.find(words).unwrap_or_else(|| panic!("{words}: {said}"));
    assert!(at("is wrong") < at("c1  c2") && at("c1  c2") < at("r1 ┃[1]│[1]┃") && at("r2 ┃") < at("Why:"));
    assert_eq!(run(&format!("hint {puzzle} --format json")).json()["suspects"], json!([[[0, 0]], [[0, 1]]]));
    run(&format!("solve {puzzle} --format svg --lang zh")).ends(1, &[">r2<", ">c2<", "这两条线索中"]);
    run("solve nonogram --across '[1, 5]' --downwards '[1, 1]'").ends(1, &["r2 [5] ┃"]);
    run("verify futoshiki '{ 1 2 / 1 2 }' --givens '{ 1 . / . . }'").ends(1, &["at r1c1 and r2c1", "r2 ┃‹1›│ 2 ┃"]);
}

#[test]
fn what_must_be_erased_comes_with_why() {
    let sudoku = "hint sudoku --side 4 --clues '{ 1... / .... / .... / .... }'";
    run(&format!("{sudoku} --position '{{ 12.2 / .... / .... / .... }}'"))
        .ends(1, &["Erase the 2 at r1c", "this rule cannot hold", "\"No digit repeats in a row\": row 1"]);
    run(r#"hint slitherlink --clues '{ 3 . . / . . 0 }' --position '{"fence": [[[0, 2], [1, 2], true]]}'"#)
        .ends(1, &["Erase the line above r2c3.", "the 0 at r2c3"]);
    // The first leaves a cell that nothing can reach, and the second goes wrong only later.
    let tray = "grid 2 x 4\npiece L (count = 2) { #.. / ### }\nconstraint fill";
    let blocked = pipe("hint - --position '{ . L . . / . L L L }' --format json", tray).json();
    assert!(blocked["because"][0]["rule"].as_str().unwrap().len() > 10, "{blocked}");
    run("hint calendar --date 10-6 --position '{ . . . . . . . / . . . . . . . / . . . . . . . / . . O O O . . / . . O O O . . }'")
        .ends(1, &["Take back O at 10.", "Why: no rule is broken yet"]);
}

#[test]
fn a_whole_hint_is_the_position_for_the_next() {
    let (scratch, puzzle) = (Scratch::new(), "slitherlink --clues '{ 3 . . / . . 0 }'");
    scratch.write("first.txt", run(&format!("hint {puzzle}")).out);
    scratch.write("first.json", run(&format!("hint {puzzle} --format json")).out);
    let [pictured, written] =
        ["txt", "json"].map(|kind| scratch.run(&format!("hint {puzzle} --position first.{kind}")));
    assert!(pictured.code == 0 && pictured.out == written.out, "{pictured:?}");
}

#[test]
fn a_ruled_table_may_name_a_piece_in_each_of_its_cells() {
    let table = "┌───┬───┐\n│ D │ D │\n├───┼───┤\n│ . │ . │\n└───┴───┘";
    let scratch = Scratch::new();
    scratch.write("p.puz", "grid 2 x 2\npiece D { ## }\npiece E { ## }\nconstraint fill").write("table.txt", table);
    assert_eq!(scratch.run("count p.puz --position table.txt").answer(), "1");
}

#[test]
fn candidates_are_read_from_a_picture() {
    let scratch = Scratch::new();
    let board = |cell: &str| format!("+----+----+\n|{cell}|    |\n+----+----+\n|    |    |\n+----+----+");
    for puzzle in ["find n on cells: 1..2\nrule n[0, 0] <= n[0, 1]", "pieces 1..2 (count = any)\nconstraint fill"] {
        scratch.write("p.puz", format!("grid 2 x 2\n{puzzle}")).write("both.txt", board("{12}"));
        scratch.write("two.txt", board("{2} ")).write("three.txt", board("{13}"));
        let count = |file: &str| scratch.run(&format!("count p.puz --position {file}")).answer().to_owned();
        let expected = if puzzle.starts_with("find") { ["12", "4"] } else { ["16", "8"] };
        assert_eq!([count("both.txt"), count("two.txt")], expected);
        scratch.run("count p.puz --position three.txt").ends(2, &["`{13}` at r1c1"]);
    }
    scratch.write("slip.txt", board("{2} "));
    scratch
        .run("hint futoshiki --givens '{ . . / . . }' --less '[[(1, 1), (1, 0)]]' --position slip.txt")
        .ends(1, &["Erase the candidates of r1c1", "[{2}]"]);
}

#[test]
fn a_piece_is_offered_only_where_it_stays_up() {
    let tower = "grid 1 x 2 x 3\npiece A { ## }\npiece B { ## }\npiece C { ## }\nconstraint fill\nconstraint within(A, { .. | .. | ## })";
    for seed in 0..4 {
        let hint = pipe(&format!("hint - --seed {seed} --format json"), tower).json();
        let cells = hint["solutions"][0]["placements"][0]["cells"].as_array().unwrap();
        assert!(cells.iter().any(|cell| cell[2] == 0), "{hint}");
    }
}

#[test]
fn a_lost_game_says_how_many_moves_to_undo() {
    let game = "grid { A A / B B / C C / D D }\nconstraint connect\nconstraint clear\n\
        rule for c in [move.from, move.to] if tile[c] == \"B\": tile[0, 0] != 0";
    let after = |rows: &[i32]| {
        let moves: Vec<_> = rows.iter().map(|row| json!({"path": [[row, 0], [row, 1]]})).collect();
        pipe(&format!("hint - --position '{}' --format json", json!({"moves": moves})), game).json()["undo"].clone()
    };
    assert_eq!(
        [after(&[0, 2, 3]), after(&[2, 0, 3]), after(&[2, 3, 0]), after(&[2])],
        [json!(3), json!(2), json!(1), json!(null)]
    );
    pipe("hint - --position '{ .. / BB / .. / DD }'", game).ends(1, &["undo at most 2 moves", "give your moves"]);
}

#[test]
fn a_slash_in_a_sum_is_named() {
    run("solve kakuro --clues '{ # 3/ 4/ / /3 . . / /4 . . }'").ends(2, &["`3/` is not read as one label", "`3\\`"]);
}
