//! `generate` on puzzles with rules.

use std::sync::{Arc, Mutex};

use crate::support::{pipe, run};
use itertools::Itertools;
use puzzle_engine::{GenerateOptions, Params, PuzzleFile, SearchOptions};

const LATIN: &str = "param givens: picture\ngrid box(givens)\nfind colour on cells: [\"red\", \"green\", \"blue\"]
rule for line in rows + columns: distinct(colour[line])\nrule for c in givens: colour[c] == givens[c]";

fn generated(arguments: &str) -> String {
    run(&format!("generate {arguments}")).answer().to_owned()
}

/// The words of the first picture, row by row.
fn picture(text: &str) -> Vec<Vec<&str>> {
    let inside = text.split_once("picture = {").unwrap().1.split_once('}').unwrap().0;
    inside.trim().lines().map(|row| row.split_whitespace().collect()).collect()
}

#[test]
fn each_sort_of_clue_gives_one_solution_at_the_size_asked_for() {
    for genre in ["slitherlink", "masyu", "binairo", "akari", "nurikabe", "hashi", "minesweeper", "yajilin", "lits"] {
        let text = generated(&format!("{genre} --size 4x6 --seed 1"));
        assert_eq!(pipe("count -", &text).answer(), "1", "{text}");
        assert_eq!(picture(&text).iter().map(Vec::len).collect_vec(), [6; 4], "{text}");
    }
}

#[test]
fn no_clue_can_be_spared_and_the_loop_is_long() {
    let text = generated("slitherlink --size 5x5");
    let clues = picture(&text);
    for (row, column) in (0..5).cartesian_product(0..5).filter(|&(row, column)| clues[row][column] != ".") {
        let mut fewer = clues.clone();
        fewer[row][column] = ".";
        let fewer = fewer.iter().map(|row| row.join(" ")).join(" / ");
        assert_eq!(run(&format!("solve slitherlink --clues '{{{fewer}}}' --format json")).json()["unique"], false);
    }
    let solved = pipe("solve - --format json", &text).json();
    assert!(solved["solutions"][0]["values"]["fence"].as_array().unwrap().len() >= 18);
}

#[test]
fn the_level_is_that_of_the_steps() {
    let deck = run("generate masyu --size 7x7 --cards 3 --format json").json();
    for (card, level) in deck["puzzles"].as_array().unwrap().iter().zip_eq(["easy", "medium", "hard"]) {
        let path = pipe("solve - --steps --format json", card["puzzle"].as_str().unwrap()).json();
        assert_eq!([&card["level"], &path["level"]], [level; 2]);
    }
}

#[test]
fn the_seed_says_which() {
    let [first, again, other] = [1, 1, 2].map(|seed| generated(&format!("akari --size 5x5 --seed {seed}")));
    assert!(first == again && first != other);
}

#[test]
fn a_picture_needs_no_example_if_its_clues_are_values() {
    let text = pipe("generate - --size 3", LATIN).answer().to_owned();
    assert!(picture(&text).concat().iter().filter(|&&label| label != ".").count() <= 3);
    assert_eq!(pipe("count -", &text).answer(), "1");
}

#[test]
fn a_size_that_cannot_be_is_refused() {
    run("generate binairo --size 5x5").ends(2, &["no solution at this size"]);
    run("generate masyu --size 1x1").ends(2, &["cannot make"]);
    run("generate masyu --size 0x4").ends(2, &["at least one row"]);
    run("generate masyu --size 900x900").ends(2, &["2500"]);
    run("generate masyu --size big").ends(2, &["8x10"]);
    run("generate kakuro --size 4x4").ends(0, &["exactly one solution"]);
    run("generate sudoku-variants --block_rows 2 --block_columns 2").ends(0, &["exactly one solution"]);
    run("generate calendar --size 4x4").ends(2, &["--size"]);
    run("generate soma --size 4x4").ends(1, &["27 cells, but 48 must be filled"]);
}

#[test]
fn progress_only_rises_and_a_stop_is_obeyed() {
    let puzzle = PuzzleFile::shipped("akari").unwrap().build(&Params::new()).unwrap();
    let fractions = Arc::new(Mutex::new(Vec::new()));
    let log = fractions.clone();
    let options = SearchOptions::new().on_progress(move |progress| log.lock().unwrap().push(progress.fraction));
    puzzle.generate_deck(&GenerateOptions::new().size(5, 5), &options).unwrap();
    let fractions = fractions.lock().unwrap();
    assert!(fractions.len() > 5 && fractions.is_sorted() && fractions.last() <= Some(&1.0));
    assert!(puzzle.generate(&SearchOptions::new().stop_when(|| true)).unwrap_err().is_stopped());
}
