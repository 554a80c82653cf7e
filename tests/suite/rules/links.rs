//! Other people's sudokus and nonograms: links, game IDs and files.

use itertools::Itertools;
use puzzle_engine::{Error, Input, Loader, Params, PuzzleFile};
use serde_json::{Value, json};

use super::count_of;
use crate::support::{Scratch, pipe, run};

fn open(name: &str, text: &str) -> Result<PuzzleFile, Error> {
    Loader::new().open(&Input::new(name, text))
}

#[track_caller]
fn solutions(text: &str) -> u64 {
    count_of(open("pasted", text).unwrap().build(&Params::new()))
}

#[track_caller]
fn refused(text: &str, words: &str) {
    let error = open("pasted", text).expect_err(text);
    assert!(error.message().contains(words) && error.position().is_some() && error.hint().is_some(), "{error}");
}

/// A full grid with its first row blank.
fn digits() -> String {
    (0..81).map(|cell| if cell < 9 { 0 } else { (cell / 9 * 3 + cell / 27 + cell) % 9 + 1 }).join("")
}

#[test]
fn any_link_with_81_digits_is_a_sudoku() {
    let (digits, progress) = (digits(), digits().replacen('0', "1", 1));
    let links = [
        format!("https://example.org/solve.htm?bd={digits}"),
        format!("https://example.org/?progress={progress}&s={}#top", digits.replace('0', ".")),
        format!("example.org/en/play/{digits}"),
        format!("<https://example.org/#{}\n{}>", &digits[..50], &digits[50..]),
    ];
    let wanted = open("pasted", &links[0]).unwrap();
    links.iter().for_each(|link| assert_eq!(open("pasted", link).unwrap().text(), wanted.text()));
    assert_eq!(solutions(&links[0]), 1);
    refused(&format!("https://example.org/?bd={}", &digits[1..]), "has 80 cells");
    refused(&format!("https://example.org/sudokux.aspx?bd={digits}"), "`sudokux`");
    refused(&format!("https://example.org/?a={progress}&b={}", digits.replacen('0', "2", 1)), "several different");
}

#[test]
fn other_links_are_refused_by_name() {
    for (link, words) in [
        ("https://sudokupad.app/abc123", "SudokuPad"),
        ("sudokupad.app/abc123", "SudokuPad"),
        ("https://example.org/penpa-edit/#m=solve&p=7VTfb/pI", "Penpa+"),
        ("https://f-puzzles.com/?id=abc", "f-puzzles link has no puzzle"),
        ("https://f-puzzles.com/?load=N4IgzglgXgpiBcBOANCA", "cut off"),
        ("https://webpbn.com/?id=1", "Web Paint-by-Number"),
        ("https://example.org/~sgtatham/puzzles/js/loopy.html#2x2t0:a3b", "game `loopy`"),
        ("https://example.org/~sgtatham/puzzles/js/solo.html#3x3db%23123456", "random seed"),
        ("3x3#123456", "random seed"),
        ("2x2t0:a3b", "another of Simon Tatham's games"),
        ("solo:2x2:1_2b", "cut off"),
        ("https://example.org/play?id=7", "no puzzle in it"),
    ] {
        refused(link, words);
    }
}

type Digits = [[i32; 4]; 4];

/// How many sudokus of 4 x 4 pass the test.
fn plain_count(holds: impl Fn(&Digits) -> bool) -> u64 {
    let rows = (1..=4).permutations(4).map(|row| <[i32; 4]>::try_from(row).unwrap()).collect_vec();
    let differ = |(a, b): &([i32; 4], [i32; 4])| (0..4).all(|column| a[column] != b[column]);
    let is_band = |(a, b): &([i32; 4], [i32; 4])| a[..2].iter().chain(&b[..2]).all_unique();
    let bands = rows.iter().copied().cartesian_product(rows.iter().copied()).filter(is_band).collect_vec();
    let grids = bands.iter().cartesian_product(&bands).map(|(&(a, b), &(c, d))| [a, b, c, d]);
    grids.filter(|&[a, b, c, d]| [(a, c), (a, d), (b, c), (b, d)].iter().all(differ)).filter(holds).count() as u64
}

fn has_diagonals(g: &Digits) -> bool {
    (0..4).map(|i| g[i][i]).all_unique() && (0..4).map(|i| g[3 - i][i]).all_unique()
}

#[test]
fn solo_is_read_in_every_variety() {
    assert_eq!(solutions("2x2:1_2b3k"), plain_count(|g| g[0][..2] == [1, 2] && g[1][0] == 3));
    assert_eq!(solutions("https://example.org/solo.html#2x2x%3Ap"), plain_count(has_diagonals));
    // Each row is two cages.
    let cages = |g: &Digits| g.iter().map(|row| row[0] + row[1]).eq([3, 7, 3, 7]);
    assert_eq!(solutions("2x2k:p,abbba____________,3a7a7a3a3a7a7a3a"), plain_count(cages));
    // With the rows as its regions, it is any Latin square.
    assert_eq!(solutions("4j:p,l____________"), 576);
    assert!(open("pasted", "3x2:zj").unwrap().text().unwrap().contains("block_rows = 3,\n  block_columns = 2"));
}

fn f_puzzles(mut keys: Value) -> String {
    if keys["grid"].is_null() {
        keys["grid"] = json!(vec![vec![json!({}); 4]; 4]);
    }
    format!("https://www.f-puzzles.com/?load={}", lz_str::compress_to_base64(&keys.to_string()))
}

fn neighbours(g: &Digits) -> Vec<(i32, i32)> {
    (0..4).cartesian_product(0..3).flat_map(|(a, b)| [(g[a][b], g[a][b + 1]), (g[b][a], g[b + 1][a])]).collect()
}

#[test]
fn each_constraint_of_f_puzzles_has_its_plain_meaning() {
    let line = json!([{"lines": [["R1C1", "R2C2", "R3C3"]]}]);
    fn on_line(g: &Digits) -> (i32, i32, i32) {
        (g[0][0], g[1][1], g[2][2])
    }
    type OfLine = fn((i32, i32, i32)) -> bool;
    let lines: [(&str, OfLine); 12] = [
        ("thermometer", |(a, b, c)| a < b && b < c),
        ("slowthermometer", |(a, b, c)| a <= b && b <= c),
        ("palindrome", |(a, _, c)| a == c),
        ("betweenline", |(a, b, c)| a.min(c) < b && b < a.max(c)),
        ("doublearrow", |(a, b, c)| a + c == b),
        ("renban", |(a, b, c)| [a, b, c].iter().all_unique() && a.max(b).max(c) - a.min(b).min(c) == 2),
        ("nabner", |_| false),
        ("whispers", |(a, b, c)| (a - b).abs() >= 2 && (b - c).abs() >= 2),
        ("regionsumline", |(a, b, c)| a + b == c),
        ("entropicline", |(a, b, c)| [a / 2, b / 2, c / 2].iter().all_unique()),
        ("modularline", |(a, b, c)| [a % 3, b % 3, c % 3].iter().all_unique()),
        ("zipperline", |(a, b, c)| a + c == b),
    ];
    for (key, holds) in lines {
        assert_eq!(solutions(&f_puzzles(json!({key: line}))), plain_count(|g| holds(on_line(g))), "{key}");
    }

    let (pair, cell) = (["R1C2", "R1C3"], json!([{"cell": "R1C1"}]));
    type OfGrid = fn(&Digits) -> bool;
    let others: Vec<(Value, OfGrid)> = vec![
        (json!({"diagonal+": true, "diagonal-": true, "antiking": false}), has_diagonals),
        (json!({"diagonal+": true, "odd": cell, "even": [{"cell": "R2C2"}]}), |g| {
            (0..4).map(|i| g[3 - i][i]).all_unique() && g[0][0] % 2 == 1 && g[1][1] % 2 == 0
        }),
        (json!({"disjointgroups": true}), |g| {
            (0..4).all(|i| (0..4).map(|block| g[block / 2 * 2 + i / 2][block % 2 * 2 + i % 2]).all_unique())
        }),
        (json!({"antiking": true}), |_| false),
        (json!({"minimum": cell}), |g| g[0][0] < g[0][1].min(g[1][0])),
        (json!({"maximum": [{"cell": "R1C1"}, {"cell": "R1C2"}]}), |g| {
            g[0][0] > g[1][0] && g[0][1] > g[1][1].max(g[0][2])
        }),
        (json!({"extraregion": [{"cells": ["R1C1", "R4C4"]}]}), |g| g[0][0] != g[3][3]),
        (json!({"killercage": [{"cells": ["R2C2", "R3C3"], "value": "4"}]}), |g| {
            g[1][1] + g[2][2] == 4 && g[1][1] != 2
        }),
        (json!({"arrow": [{"cells": ["R1C1"], "lines": [["R1C1", "R2C2", "R3C3"]]}]}), |g| {
            g[0][0] == g[1][1] + g[2][2]
        }),
        (json!({"arrow": [{"cells": ["R1C2", "R1C1"], "lines": [["R1C1", "R2C1", "R3C2", "R4C3", "R3C4"]]}]}), |g| {
            10 * g[0][0] + g[0][1] == g[1][0] + g[2][1] + g[3][2] + g[2][3]
        }),
        (json!({"littlekillersum": [{"cell": "R5C1", "direction": "UR", "value": "5"}]}), |g| {
            g[3][1] + g[2][2] + g[1][3] == 5
        }),
        (json!({"sandwichsum": [{"cell": "R2C0", "value": "5"}, {"cell": "R0C1"}]}), |g| g[1][0] * g[1][3] == 4),
        (json!({"xsum": [{"cell": "R5C1", "value": "6"}]}), |g| {
            (0..g[3][0] as usize).map(|i| g[3 - i][0]).sum::<i32>() == 6
        }),
        (json!({"skyscraper": [{"cell": "R1C5", "value": "1"}]}), |g| g[0][3] == 4),
        (json!({"difference": [{"cells": pair, "value": "2"}]}), |g| (g[0][1] - g[0][2]).abs() == 2),
        (json!({"ratio": [{"cells": pair, "value": "3"}]}), |g| g[0][1] * g[0][2] == 3),
        (json!({"xv": [{"cells": pair, "value": "V"}]}), |g| g[0][1] + g[0][2] == 5),
        (json!({"negative": ["xv"]}), |g| neighbours(g).iter().all(|(a, b)| a + b != 5)),
        (json!({"negative": ["ratio"]}), |g| neighbours(g).iter().all(|&(a, b)| a != 2 * b && b != 2 * a)),
        (json!({"nonconsecutive": true}), |g| neighbours(g).iter().all(|(a, b)| (a - b).abs() != 1)),
        (json!({"clone": [{"cells": ["R1C1", "R1C2"], "cloneCells": ["R3C3", "R3C4"]}]}), |g| g[0][..2] == g[2][2..]),
        (json!({"quadruple": [{"cells": ["R2C2", "R2C3", "R3C2", "R3C3"], "values": [1, 1]}]}), |g| {
            g[1][1] * g[2][2] == 1 || g[1][2] * g[2][1] == 1
        }),
        (json!({"rowindexer": [{"cells": ["R1C2"]}]}), |g| g[g[0][1] as usize - 1][1] == 1),
        (json!({"columnindexer": [{"cells": ["R1C2"]}]}), |g| g[0][g[0][1] as usize - 1] == 2),
    ];
    for (keys, holds) in others {
        assert_eq!(solutions(&f_puzzles(keys.clone())), plain_count(holds), "{keys}");
    }

    let mut grid = json!(vec![vec![json!({}); 4]; 4]);
    grid[0] = json!([{"value": 1, "given": true}, {"value": 2}, {"givenPencilMarks": [2, 3]}, {}]);
    assert_eq!(solutions(&f_puzzles(json!({"grid": grid}))), plain_count(|g| g[0][0] == 1 && g[0][2] != 4));
    assert_eq!(solutions(&f_puzzles(json!({"grid": vec![vec![json!({"region": null}); 4]; 4]}))), 576);
}

#[test]
fn nothing_in_an_f_puzzles_link_is_dropped_in_silence() {
    let line = json!([{"lines": [["R1C1", "R1C2"]]}]);
    refused(&f_puzzles(json!({"lockout": line})), "`lockout`");
    refused(&f_puzzles(json!({"line": line})), "drawings (`line`)");
    refused(&f_puzzles(json!({"negative": ["other"]})), "`negative`");
    refused(&f_puzzles(json!({"killercage": [{"cells": ["R1C1"], "value": "<3"}]})), "`killercage`");
    refused(&f_puzzles(json!({"odd": [{"cell": "R5C1"}]})), "`odd`");
}

#[test]
fn rules_in_words_are_refused_unless_they_repeat_the_constraints() {
    let with_rules = |rules: &str| f_puzzles(json!({"ruleset": rules}));
    for rules in
        ["Cells a knight's move apart differ.", "Normal sudoku rules do not apply.", "1 is in row 1.", "角上是奇数"]
    {
        refused(&with_rules(rules), rules);
    }
    let usual = "Normal Sudoku rules apply: place the digits 1-4 once in each row, column and 2x2 box. Have fun!";
    assert_eq!(solutions(&with_rules(usual)), 288);
    let caged = |rules: &str| f_puzzles(json!({"killercage": [{"cells": ["R1C1"], "value": "1"}], "ruleset": rules}));
    assert_eq!(solutions(&caged("Digits in a cage sum to the clue in its corner, and may not repeat.")), 72);
    refused(&caged("Digits in a cage sum to a prime."), "a prime");

    let link =
        f_puzzles(json!({"title": "Mine", "ruleset": "Normal sudoku rules apply. Corners are odd.\nrule false"}));
    for used in [run(&format!("count {link}")), pipe("count -", format!("use \"{link}\""))] {
        used.ends(2, &["might break them: Corners are odd.", "`convert`"]);
    }
    let draft = run(&format!("convert {link}"));
    draft.ends(0, &["warning", "// only in words: Corners are odd.", "puzzle \"Mine\""]);
    pipe("count -", draft.answer()).ends(2, &["rules in words are written as rules"]);
    let (finished, _guard) = draft.answer().trim_end().rsplit_once('\n').unwrap();
    assert_eq!(pipe("count -", finished).answer(), "288");
}

const XML: &str = include_str!("../../../fuzz/seeds/webpbn/colours.xml");

#[test]
fn nonograms_come_as_xml_and_in_colours() {
    let file = open("a.xml", XML).unwrap();
    assert_eq!((file.title(), solutions(XML)), (Some("Café"), 1));
    assert!(file.text().unwrap().contains(r#"across = [["1b", "1r"], ["?r"]]"#), "{:?}", file.text());
    let goal = open("a.xml", include_str!("../../../fuzz/seeds/webpbn/goal.xml")).unwrap();
    assert!(goal.text().unwrap().contains("across = [[1], [2]],\n  downwards = [[2], [1]]"));
    let non = open("a.non", include_str!("../../../fuzz/seeds/non/colours.non")).unwrap();
    assert!(non.text().unwrap().contains(r##"palette = [["r", "#ff0000"], ["b", "#0000ff"]]"##));
    assert_eq!(count_of(non.build(&Params::new())), 1);
    refused(&XML.replace("\"grid\"", "\"triddler\""), "`triddler`");
    refused(&XML.replace("color=\"red\"", "color=\"pink\""), "`pink` is not a colour");
    refused(&XML.replace("\"columns\"", "\"other\""), "no clues for its `columns`");
    let puzzle = &XML[XML.find("<puzzle ").unwrap()..XML.find("</puzzleset>").unwrap()];
    let several = Input::new("a.xml", format!("<puzzleset>{puzzle}{}</puzzleset>", puzzle.replace("Caf", "Th")));
    assert!(Loader::new().open(&several).unwrap_err().message().contains("2 problems"));
    assert_eq!(Loader::new().problem("2").open(&several).unwrap().title(), Some("Thé"));
}

#[test]
fn each_works_wherever_a_puzzle_does() {
    let scratch = Scratch::new();
    let rows = digits().replace('0', ".").as_bytes().chunks(9).map(String::from_utf8_lossy).join("\n");
    scratch.write("a.sdk", format!("#AMe\n{rows}")).write("a.xml", XML).write("id.txt", "2x2:1_2_3_4_3_4_1_2_2_1_4_3d");
    scratch.write("a.ss", rows.lines().map(|row| format!("|{}|{}|{}|", &row[..3], &row[3..6], &row[6..])).join("\n"));
    for puzzle in [
        "a.sdk",
        "a.ss",
        "a.xml",
        "id.txt",
        "2x2:1_2_3_4_3_4_1_2_2_1_4_3d",
        &format!("https://example.org/?s={}", digits()),
    ] {
        assert_eq!(scratch.run(&format!("count {puzzle}")).answer(), "1");
        assert_eq!(pipe("count -", scratch.run(&format!("convert {puzzle}")).answer()).answer(), "1");
        assert_eq!(scratch.pipe("count -", format!("use \"{puzzle}\"")).answer(), "1");
    }
    assert_eq!(scratch.run("count sudoku --clues a.sdk").answer(), "1");
}
