//! Declared clues are read as they were meant, or refused with their place.

use crate::support::{Scratch, pipe, run};

const SUDOKU: [&str; 9] = [
    "53..7....",
    "6..195...",
    ".98....6.",
    "8...6...3",
    "4..8.3..1",
    "7...2...6",
    ".6....28.",
    "...419..5",
    "....8..79",
];

fn solved_sudoku(text: String) -> String {
    pipe("solve sudoku --clues - --limit 2 --format json", text).json()["solutions"].to_string()
}

#[test]
fn letter_case_and_other_spellings_are_one_label() {
    for pearls in ["b . . / . . . / . . b", "B . . / . . . / . . ●", "b 0 - / _ -1 . / . . B"] {
        assert_eq!(run(&format!("count masyu --pearls '{{ {pearls} }}'")).answer(), "1");
    }
    // Here it tells two labels apart.
    assert_eq!(run("count numberlink --ends '{ a . a / A . A }'").answer(), "1");
    let counts = ["1> . . . / . . . . / . . . .", "1→ . . . / . . . . / . . . .", "1R . . . / . . . . / . . . ."];
    let counts = counts.map(|clues| run(&format!("count yajilin --clues '{{ {clues} }}'")).answer().to_owned());
    assert!(counts.iter().all(|count| *count == counts[0]));
}

#[test]
fn every_command_refuses_a_label_with_its_cell_and_the_legal_ones() {
    for command in ["solve", "count", "check", "hint", "export", "generate"] {
        run(&format!("{command} slitherlink --clues '{{ 3 3 / O . }}'")).ends(2, &["`O` at r2c1", "0 to 4 or `?`"]);
    }
    run("solve yajilin --clues '{ 2 . / . . }'").ends(2, &["`2` at r1c1", "`↑` (or `^`)"]);
    run("solve tents --trees '{ T . }' --across '[x]'").ends(2, &["`x`, entry 1 of `across`"]);
    run("solve masyu --pearls '{ z . }' --lang zh").ends(2, &["不是 `pearls` 可用的线索"]);
    pipe("count sudoku --each clues=-", SUDOKU.concat().replace('7', "z")).ends(2, &["`z`"]);
}

#[test]
fn setting_one_clue_leaves_the_others_blank() {
    let sides = "--north '[5, 4, 3, 2, 1]' --west '[5, 4, 3, 2, 1]'";
    assert_eq!(run(&format!("count skyscrapers {sides}")).answer(), "1");
    assert_eq!(run("count skyscrapers --givens '{ 1 . . / . . . / . . . }'").answer(), "4");
    assert_eq!(pipe("count -", "use skyscrapers(east = [1, 2], south = [_, 2])").answer(), "1");
    assert_eq!(run("count futoshiki --givens '{ . . / . . }'").answer(), "2");
    run("count skyscrapers --north '[1, 2]'").ends(2, &["size of the board", "--west"]);
    run("count heyawake --clues '{ 1 . }'").ends(2, &["needs `rooms` too", "--rooms"]);
    run("count tents --across '[1, 1]'").ends(2, &["needs `trees` too"]);
    // A sample that no longer fits is not laid in a corner of the new board.
    assert_eq!(run("count sudoku --side 4").answer(), "288");
}

#[test]
fn clues_need_no_brackets_where_they_are_plain() {
    for north in ["3 . 1", "3,,1", "[3, ., 1]", "3，0，1"] {
        assert_eq!(run(&format!("count skyscrapers --north '{north}' --west '_ _ _'")).answer(), "1", "{north}");
    }
    // These could be two rows or three.
    run("count nonogram --across '1 1, 2' --downwards '1, 1, 1'").ends(2, &["--across"]);
    assert_eq!(run(&format!("count sudoku --clues {}", SUDOKU.concat())).answer(), "1");
}

#[test]
fn blanked_clues_stay_blank_in_a_written_file() {
    let file =
        puzzle_engine::PuzzleFile::parse("mine.puz", "use futoshiki(givens = { 1 . . / . . . / . . . })").unwrap();
    let used = file.build(&puzzle_engine::Params::new()).unwrap().to_text().unwrap();
    let params = puzzle_engine::Params::new().set("givens", "{ 1 . . / . . . / . . . }");
    let set = puzzle_engine::PuzzleFile::shipped("futoshiki").unwrap().build(&params).unwrap().to_text().unwrap();
    assert_eq!([used, set].map(|text| pipe("count -", text).answer().to_owned()), ["4", "4"]);
}

#[test]
fn clues_must_agree_with_one_another() {
    run("count sudoku --clues '{ 1... / .... / .... / .... }'").ends(2, &["is 4 x 4, but must be 9 x 9", "--side"]);
    // In a file, a smaller picture has always lain at the top left.
    pipe("count -", "use sudoku(side = 4, clues = { 1 2 })").ends(0, &["24", "top left"]);
    run("count tents --trees '{ T . }' --across '[1, 1]'").ends(2, &["2 entries", "rows is 1"]);
    run("count futoshiki --givens '{ 1 2 . / . . . }'").ends(2, &["The board is square"]);
    run("count futoshiki --givens '{ . . / . . }' --less '[[(0, 0), (0, 2)]]'")
        .ends(2, &["(0, 2) is not on the board"]);
    run("count futoshiki --givens '{ . . / . . }' --less '[[(0, 0), (1, 1)]]'").ends(2, &["do not share a side"]);
    run("count kenken --cages '{ a a / b b }' --targets '{ 3+ 1- / . . }'").ends(2, &["r1c1 and r1c2 are in one room"]);
    run("count kenken --cages '{ a a / b . }' --targets '{ 3+ . / . 1 }'").ends(2, &["r2c2 is in no room"]);
    run("count numberlink --ends '{ 1 . 1 / . 2 . }'").ends(2, &["A number appears twice", "r2c2"]);
}

#[test]
fn the_labels_and_the_size_settle_how_a_picture_is_split() {
    let plain = solved_sudoku(SUDOKU.join("\n"));
    let groups = SUDOKU.map(|row| format!("{} {} {}", &row[..3], &row[3..6], &row[6..]));
    let spaced = SUDOKU.map(|row| row.chars().map(|c| format!("{c} ")).collect::<String>());
    let candidates = spaced.join("\n").replace('.', "123456789");
    let digits = |given: char| ('1'..='9').map(move |digit| if given == '.' || given == digit { digit } else { '.' });
    for text in [
        groups.join("\n"),
        groups.join("\n").replace('.', "0"),
        groups.join(" ").replace('.', "0"),
        format!("9 9\n{}", spaced.join("\n").replace('.', "-")),
        format!("9\n{}", SUDOKU.join("\n")),
        candidates,
        SUDOKU.concat().chars().flat_map(digits).collect(),
    ] {
        assert_eq!(solved_sudoku(text.clone()), plain, "{text}");
    }
    assert_eq!(pipe("count nurikabe --clues -", "3 3\n- - -\n- 1 -\n- - -\n").answer(), "1");
    pipe("count nurikabe --clues -", "2 2\n1 .\n. .\n").ends(2, &["size, or a row"]);
    pipe("count nurikabe --clues -", "1 1\n   \n1 1\n").ends(2, &["row of blanks"]);
    // A missing cell is not made up for by splitting a number.
    pipe("count nurikabe --clues -", "12 .\n. . .\n").ends(2, &[]);
}

#[test]
fn candidates_restrict_their_cells() {
    for genre in ["sudoku --side 4 --clues", "sudoku-variants --block_rows 2 --block_columns 2 --givens"] {
        assert_eq!(run(&format!("count {genre} '{{ 12 . . . / . . . . / . . . . / . . . . }}'")).answer(), "144");
        assert_eq!(run(&format!("count {genre} '{{ 1,2,4 3 . . / . . . . / . . . . / . . . . }}'")).answer(), "72");
    }
}

#[test]
fn a_puzzle_is_drawn_in_the_alphabet_of_its_clues() {
    let in_alphabet = |alphabet: &str| {
        let digit = |row: usize, column: usize| alphabet.as_bytes()[(row * 4 + row / 3 + column) % 12] as char;
        let cell = |row, column| if row == column { '.' } else { digit(row, column) };
        let rows = (0..12).map(|row| (0..12).map(|column| cell(row, column)).collect::<String>());
        (rows.collect::<Vec<_>>().join("\n"), (0..12).map(|column| digit(0, column)).collect::<String>())
    };
    for alphabet in ["123456789ABC", "0123456789AB", "ABCDEFGHIJKL"] {
        let (clues, first_row) = in_alphabet(alphabet);
        for genre in ["sudoku --side 12 --clues", "sudoku-variants --block_rows 3 --block_columns 4 --givens"] {
            let scratch = Scratch::new();
            let puzzle = format!("{genre} clues.txt");
            let drawn = scratch.write("clues.txt", &clues).run(&format!("solve {puzzle}"));
            let marks: String = drawn.answer().chars().filter(char::is_ascii_alphanumeric).collect();
            assert!(marks.contains(&first_row), "{drawn:?}");
            let saved = scratch.run(&format!("solve {puzzle} --format json"));
            scratch.pipe(&format!("verify {puzzle} -"), saved.answer()).ends(0, &["valid"]);
        }
    }
    let binairo = run("solve binairo --givens '{ X . / . . }' --format json");
    assert_eq!(binairo.json()["solutions"][0]["values"]["digit"], serde_json::json!([["X", "O"], ["O", "X"]]));
    let binairo = run("solve binairo --givens '{ 0 . / . . }' --format json");
    assert_eq!(binairo.json()["solutions"][0]["values"]["digit"], serde_json::json!([[0, 1], [1, 0]]));
}

#[test]
fn a_variant_may_read_labels_of_its_own() {
    let variant =
        "use masyu(pearls = { g . . / . . . / . . z })\nrule for c in pearls if pearls[c] == \"g\": any(line[c])";
    pipe("count -", variant).ends(0, &["7", "no rule reads", "`z`"]);
    let declared = format!("{variant}\nclue pearls on cells: \"w\", \"b\", \"g\"");
    pipe("count -", declared).ends(2, &["`z` at r3c3"]);
}

#[test]
fn a_label_that_no_rule_reads_is_reported_by_every_command() {
    let file = "param p: picture = { a b }\ngrid box(p)\nfind x on cells\nrule for c in p if p[c] == \"a\": x[c]";
    for command in ["solve", "count", "check", "hint"] {
        pipe(&format!("{command} -"), file).ends(0, &["no rule reads", "`b`"]);
    }
}

#[test]
fn another_genres_flag_gets_the_params_of_this_one() {
    run("solve masyu --clues '{ b }'").ends(2, &["--pearls"]);
}

#[cfg(feature = "cli")]
#[test]
fn a_slip_in_the_rooms_is_refused_and_an_answer_may_be_typed_in_place() {
    use crate::support::run;
    run("count heyawake --rooms {aba/ccc}").ends(2, &["r1c1 and r1c3 both have the label `a`", "a label of its own"]);
    run("count suguru --rooms {aa#/bbb}").ends(2, &["the cell r1c3 is in no room"]);
    run("count lits --rooms {aa./aaa}").ends(2, &["Every cell is in a room"]);
    run("verify suguru --rooms {aa} '{ 1 2 }'").ends(0, &[]);
    run("verify suguru --rooms {aa} [[1,1]]").ends(1, &[]);
}

#[cfg(feature = "cli")]
#[test]
fn a_short_row_and_another_genres_flag_are_called_what_they_are() {
    use crate::support::run;
    run("solve masyu --pearls {B../.W./..}").ends(2, &["this row has 2 cells, and others have 3"]);
    run("solve nonogram --top [[1]]").ends(2, &["the params of this puzzle are --"]);
}
