//! The shipped puzzles have the answers that `puzzles/catalog.toml` records.

use std::collections::{BTreeMap, BTreeSet};

use crate::support::{Scratch, run};
use serde::Deserialize;

#[derive(Deserialize)]
struct Catalog {
    answers: Vec<Answer>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Answer {
    puzzle: String,
    #[serde(default)]
    params: BTreeMap<String, String>,
    #[serde(default)]
    distinct: bool,
    each: Option<String>,
    count: Option<String>,
    moves: Option<usize>,
    source: String,
    #[serde(default)]
    slow: bool,
}

fn answers() -> Vec<Answer> {
    toml::from_str::<Catalog>(include_str!("../../puzzles/catalog.toml")).unwrap().answers
}

fn check(answer: &Answer) {
    let flags: String = answer.params.iter().map(|(name, value)| format!(" --{name} '{value}'")).collect();
    let (puzzle, scratch) = (format!("{}{flags}", answer.puzzle), Scratch::new());
    let solved = scratch.run(&format!("solve {puzzle} --format json"));
    scratch.pipe(&format!("verify {puzzle} -"), solved.answer()).ends(0, &["valid"]);
    assert_eq!(solved.json()["solutions"][0]["moves"].as_array().map(Vec::len), answer.moves, "{puzzle}");
    if let Some(count) = &answer.count {
        let each = answer.each.as_ref().map_or(String::new(), |name| format!("--each {name}"));
        let counted = scratch
            .run(&format!("count {puzzle} {each} --format json {}", if answer.distinct { "--distinct" } else { "" }));
        assert_eq!(counted.json()["count"], count[..], "{puzzle}, according to {}", answer.source);
    }
}

#[test]
fn quick_answers() {
    answers().iter().filter(|answer| !answer.slow).for_each(check);
}

#[test]
#[ignore = "takes minutes without optimisation"]
fn slow_answers() {
    answers().iter().filter(|answer| answer.slow).for_each(check);
}

#[test]
fn every_puzzle_file_is_shipped_catalogued_and_free_of_warnings() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/puzzles"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name());
    let files: BTreeSet<String> =
        files.filter_map(|name| Some(name.to_str()?.strip_suffix(".puz")?.to_owned())).collect();
    // A genre is one file: `genres.rs` checks its sample without an entry here.
    let genres = crate::genres::genres().map(|(name, _)| name.to_owned());
    assert_eq!(files, answers().into_iter().map(|answer| answer.puzzle).chain(genres).collect());
    for name in files {
        assert_eq!(run(&format!("check {name} --format json")).json()["warnings"], serde_json::json!([]), "{name}");
    }
}

#[test]
fn the_hexagonal_calendar_can_be_solved_on_every_date() {
    let scratch = Scratch::new();
    let year = scratch.run("solve calendar-hex --each date --format json");
    assert_eq!(year.json()["unsolvable"], serde_json::json!([]));
    scratch.pipe("verify calendar-hex -", year.answer()).ends(0, &["366 solutions"]);
}

#[test]
fn the_list_has_each_puzzle_under_its_group() {
    let (listed, text) = (run("list --format json").json(), run("list").answer().to_owned());
    let puzzles = listed["puzzles"].as_array().unwrap();
    assert!(puzzles.iter().map(|puzzle| puzzle["name"].as_str()).is_sorted());
    for puzzle in puzzles {
        let [name, group] = ["name", "group"].map(|key| puzzle[key].as_str().unwrap());
        let section = text.split("\n\n").find(|section| section.starts_with(&format!("  {group}\n"))).unwrap();
        assert!(section.contains(&format!("\n    {name} ")), "{name}");
    }
}
