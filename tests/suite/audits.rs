//! `audit`.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::{pipe, run};

fn audited(arguments: &str) -> Value {
    run(&format!("audit {arguments} --format json")).json()
}

fn cell(clue: &Value) -> [usize; 2] {
    [0, 1].map(|part| clue["cells"][0][part].as_u64().unwrap() as usize)
}

fn flag(rows: &[Vec<String>]) -> String {
    format!("slitherlink --clues '{{ {} }}'", rows.iter().map(|row| row.join(" ")).join(" / "))
}

fn rows(text: &str) -> Vec<Vec<String>> {
    text.split('/').map(|row| row.chars().map(String::from).collect()).collect()
}

#[test]
fn the_spare_clues_are_those_without_which_the_count_is_one() {
    let clues = rows("32./2.2/223");
    let audit = audited(&flag(&clues));
    let count_without = |[row, column]: [usize; 2]| {
        let mut fewer = clues.clone();
        fewer[row][column] = ".".into();
        run(&format!("count {}", flag(&fewer))).answer().to_owned()
    };
    let cells =
        (0..3).cartesian_product(0..3).map(<[usize; 2]>::from).filter(|&[row, column]| clues[row][column] != ".");
    let spare = cells.filter(|&cell| count_without(cell) == "1").collect_vec();
    assert!(!spare.is_empty() && audit["unique"] == true && audit["level"].is_string(), "{audit}");
    assert_eq!(audit["spare"].as_array().unwrap().iter().map(cell).collect_vec(), spare);
}

#[test]
fn the_suggested_clues_leave_one_solution() {
    let mut clues = rows("3.../..../..../...0");
    let audit = audited(&flag(&clues));
    assert_eq!([&audit["unique"], &audit["at_least"]], [false, true]);
    for clue in audit["suggest"].as_array().unwrap() {
        clues[cell(clue)[0]][cell(clue)[1]] = clue["label"].as_str().unwrap().into();
    }
    assert_eq!(run(&format!("count {}", flag(&clues))).answer(), "1");
}

#[test]
fn it_says_where_solutions_differ() {
    let audit = audited("nonogram --across '[[1], [1], [0]]' --downwards '[[1], [1], [0]]'");
    assert_eq!((&audit["count"], &audit["differences"]), (&json!(2), &json!([[0, 0], [0, 1], [1, 0], [1, 1]])));
    assert_eq!(audit["suggest"][0]["label"], "a shaded cell");
}

#[test]
fn a_wall_may_need_no_number() {
    let audit = audited("akari --walls '{ . 2 . }'");
    assert_eq!(audit["spare"], json!([{"param": "walls", "cells": [[0, 1]], "label": "2", "could_be": "#"}]));
}

#[test]
fn a_toy_has_spare_pieces_and_lacks_some() {
    assert!(!audited("queens")["suggest"].as_array().unwrap().is_empty());
    let card = |flags: &str| pipe("audit - --format json", run(&format!("generate kanoodle {flags}")).answer()).json();
    assert_eq!(card("")["spare"], json!([]));
    let easy = card("--level easy");
    assert!(easy["level"] == "easy" && !easy["spare"].as_array().unwrap().is_empty(), "{easy}");
}

#[test]
fn it_speaks_both_languages_and_blames_clues() {
    run("audit slitherlink --clues '{ 3 0 / 0 3 }'").ends(1, &["no solution", "the 3 at r1c1"]);
    run("audit zebra --lang zh").ends(0, &["唯一解", "绿色房子的主人住在 5 号房子"]);
    run("audit tents --format svg").ends(0, &["<svg", "exactly one solution"]);
    run("audit lianliankan").ends(2, &["`audit`"]);
}
