//! What the playground asks of the engine beyond solving: the form of a genre's clues, help with playing, and links.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde_json::{Value, json};

use crate::requests::ask;
use crate::support::{pipe, run};

fn field(text: &str, param: &str) -> Value {
    let described = ask("describe", text, json!({}));
    described["form"]["fields"].as_array().unwrap().iter().find(|field| field["param"] == param).unwrap().clone()
}

fn keys(field: &Value) -> String {
    let key = |key: &Value| format!("{}:{}", key["label"].as_str().unwrap(), &key["role"].as_str().unwrap()[..1]);
    field["keys"].as_array().unwrap().iter().map(key).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_keypad_follows_from_the_labels() {
    assert_eq!(keys(&field("use masyu", "pearls")), "w:w b:w");
    assert_eq!(keys(&field("use sudoku(side = 4)", "clues")), "1:v 2:v 3:v 4:v ,:j");
    assert!(keys(&field("use kenken", "targets")).ends_with("9:d 0:d ?:v +:e -:e ×:e ÷:e"));
    assert!(keys(&field("use kakuro", "clues")).ends_with("0:d #:w ?:v \\:j"));
}

#[test]
fn clues_that_make_no_puzzle_still_have_a_form() {
    let text =
        "param marks: picture = { 1 7 . / x . 3 }\nclue marks on cells: 1..width\ngrid box(marks)\nfind a on cells";
    let described = ask("describe", text, json!({}));
    assert_eq!((&described["puzzle"], &described["form"]["size"]), (&json!(null), &json!([2, 3])));
    let marks = field(text, "marks");
    assert_eq!((keys(&marks), &marks["strays"]), ("1:w 2:w 3:w".to_owned(), &json!(["7", "x"])));

    // Rules get this genre's blank as -1.
    let tents = "use tents(trees = { T . / . . }, across = [1, -1])";
    assert_eq!(field(tents, "across")["labels"], json!([["1", null]]));
    assert_eq!(ask("describe", "use sudoku", json!({}))["form"]["sides"], json!(["side", "side"]));
}

fn writing(unknown: &str, values: &[(i32, i32, i64)]) -> Value {
    let entry = |&(row, column, value): &_| json!({"unknown": unknown, "cells": [[row, column, 0]], "value": value});
    json!({"position": {"entries": values.iter().map(entry).collect::<Vec<_>>()}})
}

#[test]
fn a_broken_rule_has_the_cells_to_blame_and_candidates_break_none() {
    let cage =
        "grid 1 x 3\nfind digit on cells: 1..5\nrule \"Differ\": distinct(digit)\nrule \"Seven\": sum(digit) == 7";
    let breaches = ask("breaches", cage, writing("digit", &[(0, 0, 2), (0, 2, 2)]));
    assert_eq!(breaches[0]["cells"], json!([[0, 0, 0], [0, 2, 0]]));
    assert_eq!(breaches.as_array().unwrap().len(), 1);
    assert_eq!(ask("breaches", cage, writing("digit", &[(0, 0, 2)])), json!([]));
    assert_eq!(ask("pencil_marks", cage, writing("digit", &[(0, 0, 2)]))[0]["values"], json!([1, 3, 4]));

    let sudoku = "use sudoku(side = 4, clues = { 1... / .... / .2.. / .... })";
    let marks = ask("pencil_marks", sudoku, writing("piece", &[(0, 3, 3)]));
    assert_eq!(marks[0], json!({"unknown": "piece", "at": [0, 1, 0], "values": [4]}));
}

#[test]
fn no_part_of_a_shipped_solution_breaks_a_rule() {
    for genre in ["slitherlink", "killer-sudoku", "kenken", "skyscrapers", "cave", "nonogram", "star-battle", "hashi"] {
        let text = format!("use {genre}");
        let solved = ask("solve", &text, json!({"index": 0, "distinct": false}));
        for step in [2, 3, 7] {
            let entries = Vec::from_iter(solved["position"]["entries"].as_array().unwrap().iter().step_by(step));
            assert_eq!(ask("breaches", &text, json!({"position": {"entries": entries}})), json!([]), "{genre}");
        }
    }
}

#[test]
fn pieces_are_found_by_the_cells_that_they_cover() {
    let text = "grid 1 x 4\npiece D { ## }\npiece I { ### }";
    let ways = ask("covering", text, json!({"cells": [[0, 0, 0], [0, 1, 0]]}));
    assert_eq!(Vec::from_iter(ways.as_array().unwrap().iter().map(|way| &way["piece"])), ["D", "I"]);
}

#[test]
fn a_link_holds_the_puzzle_with_its_params_and_no_answer() {
    let run = run("export calendar --date 12-3 --format link --playground https://example.org/play#old");
    let fragment = run.answer().trim().strip_prefix("https://example.org/play#v1=").unwrap();
    let mut text = String::new();
    flate2::read::ZlibDecoder::new(&URL_SAFE_NO_PAD.decode(fragment).unwrap()[..]).read_to_string(&mut text).unwrap();
    let contents: Value = serde_json::from_str(&text).unwrap();
    assert_eq!((&contents["name"], &contents["mode"]), (&json!("calendar.puz"), &json!("play")));
    assert_eq!(pipe("count -", contents["text"].as_str().unwrap()).answer().trim(), "67");
}

#[test]
fn a_link_says_what_it_lacks_and_refuses_what_it_cannot_hold() {
    run("export lianliankan-game --format link").ends(0, &["--playground"]);
    run("export calendar --playground index.html").ends(2, &["only for `--format link`"]);
    run("export calendar --format link --each date").ends(2, &["--each"]);
}
