//! Hints, positions, steps and reasons of puzzles with rules, through the public API.

use puzzle_engine::{
    Advice, Answer, Cell, Error, Format, Hint, Input, Level, Params, Position, Puzzle, PuzzleFile, SearchOptions,
    Stage, Status, Style,
};
use serde_json::{Value, json};

const LATIN: &str = "param givens: picture = { 1 . . / . 3 . / . . . }
grid box(givens)
find digit on cells: 1..width
rule \"No digit repeats in a line\" for line in rows + columns: distinct(digit[line])
rule \"A given stays\" for c in givens: digit[c] == givens[c]
show givens";

fn build(text: &str) -> Puzzle {
    PuzzleFile::parse("test.puz", text).unwrap().build(&Params::new()).unwrap()
}

fn position(text: &str) -> Position {
    Input::new("position", text).into()
}

fn hint(puzzle: &Puzzle, text: &str) -> Result<Hint, Error> {
    puzzle.hint(&position(text), &SearchOptions::new())
}

fn count_at(puzzle: &Puzzle, text: &str) -> u64 {
    puzzle.at(&position(text)).unwrap().count(&SearchOptions::new()).unwrap().to_u64().unwrap()
}

fn solve(puzzle: &Puzzle, style: &Style) -> String {
    let mut output = Vec::new();
    puzzle.write_solutions(&SearchOptions::new(), 1, style, &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

#[test]
fn a_hint_is_data() {
    let hint = hint(&build(LATIN), "{ 1 . . / . 3 . / . . . }").unwrap();
    let Advice::Next(news) = hint.advice() else { panic!("{hint:?}") };
    assert_eq!(news.value("digit", Cell::new(0, 2)), Some(3.into()));
    assert_eq!(news.value("digit", Cell::new(0, 0)), None);
    let because: Vec<_> =
        hint.because().iter().map(|because| (because.to_string(), because.line(), because.cells().len())).collect();
    assert_eq!(because, vec![("No digit repeats in a line".to_owned(), Some(4), 3); 2]);
    assert_eq!((hint.level(), hint.next_position()), (Some(Level::Easy), Some("{ 1 . 3 / . 3 . / . . . }")));
}

#[test]
fn a_hint_comes_in_stages() {
    let hint = hint(&build("use slitherlink(clues = { 3 . . / . . 0 })"), "{}").unwrap();
    let at = |stage: Stage, format: Format| hint.clone().up_to(stage).render(&Style::new(format)).unwrap();
    assert!(at(Stage::Look, Format::Text).ends_with("Look at the 0 at r2c3.\n"));
    assert!(at(Stage::Technique, Format::Text).ends_with("Technique: Counting.\n"));
    assert!(!at(Stage::Technique, Format::Text).contains('×') && at(Stage::Step, Format::Text).contains('×'));

    let keys = |stage| serde_json::from_str::<Value>(&at(stage, Format::Json)).unwrap();
    let [look, technique, step] = [Stage::Look, Stage::Technique, Stage::Step].map(keys);
    assert_eq!(
        (&look["look_cells"], &look["technique"], &look["solutions"]),
        (&json!([[1, 2]]), &Value::Null, &json!([]))
    );
    assert_eq!((&technique["technique_id"], &technique["explanation"]), (&json!("counting"), &Value::Null));
    assert_eq!(step["explanation"], "The 0 at r2c3 rules out all four of its sides.");
}

#[test]
fn each_hint_s_output_is_the_next_position_in_every_format() {
    let with_lines = "use slitherlink(clues = { 3 3 / 1 1 / 0 . })";
    let with_pieces =
        "grid 1 x 3\npiece A { ## }\nfind lit on cells\nrule for c in cells: lit[c] != covered[c]\nrule lit[(0, 0)]";
    for text in [LATIN, with_lines, with_pieces, "use zebra"] {
        let puzzle = build(text);
        for format in [Format::Json, Format::Toml] {
            let mut step = puzzle.hint(&Position::new(), &SearchOptions::new()).unwrap();
            while let Advice::Next(_) = step.advice() {
                let from_text = hint(&puzzle, step.next_position().unwrap()).unwrap();
                step = hint(&puzzle, &step.render(&Style::new(format)).unwrap()).unwrap();
                assert_eq!(step.advice(), from_text.advice());
            }
            assert_eq!(*step.advice(), Advice::Finished, "{text}");
        }
    }
}

#[test]
fn a_position_may_be_a_picture_or_values() {
    let puzzle = build(&LATIN.replace("1 . . / . 3 .", ". . . / . . ."));
    let rows = "[[1, null, null], [null, null, null], [null, null, null]]";
    let bare = format!("{{\"digit\": {rows}}}");
    let forms = [
        format!("{{\"values\": {bare}}}"),
        format!("{{\"solutions\": [{{\"values\": {bare}}}]}}"),
        bare.replace("\":", "”："),
    ];
    for text in ["{ 1 . . / . . . / . . . }", "100\n000\n000\n", "1,,\n,,\n,,\n", &bare]
        .into_iter()
        .chain(forms.iter().map(String::as_str))
    {
        assert_eq!(count_at(&puzzle, text), 4, "{text}");
    }
    assert_eq!(count_at(&puzzle, "{}"), 12);
    assert_eq!(count_at(&puzzle, "{ 1 1 . / . . . / . . . }"), 0);

    let shading =
        build("let clues = { 7 . . }\ngrid box(clues)\nfind shaded on cells\nrule for c in clues: clues[c] > 0");
    assert_eq!([count_at(&shading, "{ 7 # x }"), count_at(&shading, "{ . . X }")], [2, 4]);
}

#[test]
fn a_position_that_cannot_be_read_says_how_to_write_it() {
    let (latin, fences) = (build(LATIN), build("use slitherlink"));
    for (puzzle, text, message, advice) in [
        (&latin, "{ 1 . . / . 4 . / . . . }", "`digit` cannot be `4`, at r2c2", "from 1 to 3"),
        (&latin, "{ 1 . . 2 }", "does not fit the 3 x 3 grid", "end each row"),
        (&latin, "{\"digits\": []}", "did you mean `digit`?", "null for what is open"),
        (&latin, "{\"digit\": [[1]]}", "needs a list of 3 rows", "null for what is open"),
        (&latin, "{\"solutions\": []}", "it has 0 solutions", "each hint prints"),
        (&fences, "{ # . / . x }", "no unknown on cells", "{\"fence\": [[[-1, 0], [0, 0], true]]}"),
        (&fences, "{\"fence\": [[[0, 0], [2, 2], true]]}", "has no such place", "null"),
    ] {
        let error = hint(puzzle, text).unwrap_err();
        assert!(error.message().contains(message) && error.hint().unwrap().contains(advice), "{error}");
    }
}

#[test]
fn a_wrong_position_loses_the_fewest_entries() {
    let hint = hint(&build(LATIN), "{ 1 2 3 / 2 3 1 / 2 . . }").unwrap();
    assert_eq!(hint.status(), Status::Refuted);
    assert_eq!(hint.next_position(), Some("{ 1 2 3 / 2 3 1 / . . . }"));
    assert!(hint.reason().unwrap().ends_with("the 2 at r3c1"));
    assert_eq!(hint.because().len(), 1);
}

#[test]
fn with_several_solutions_the_steps_end_where_nothing_is_forced() {
    let puzzle = build(&LATIN.replace(". 3 .", ". . ."));
    assert_eq!(*hint(&puzzle, "{ 1 . . / . . . / . . . }").unwrap().advice(), Advice::Open);
    let path: Value = serde_json::from_str(&solve(&puzzle, &Style::new(Format::Json).steps(true))).unwrap();
    assert_eq!((path["steps"].as_array().unwrap().len(), path.get("level")), (1, None));
    assert!(solve(&puzzle, &Style::new(Format::Text).steps(true)).contains("Nothing is forced"));
}

#[test]
fn the_steps_add_up_to_the_solution() {
    let puzzle = build("use slitherlink");
    let path: Value = serde_json::from_str(&solve(&puzzle, &Style::new(Format::Json).steps(true))).unwrap();
    let steps = path["steps"].as_array().unwrap();
    let lines = steps.iter().flat_map(|step| step["values"]["fence"].as_array().unwrap());
    assert_eq!(lines.clone().count(), 2 * 7 * 8);
    let fences = path["solutions"][0]["values"]["fence"].as_array().unwrap();
    assert!(lines.clone().all(|line| fences.contains(line) == (line[2] == true)));
    let level = |of: &Value| Level::named(of["level"].as_str().unwrap()).unwrap();
    assert_eq!(steps.iter().map(level).max(), Some(level(&path)));
}

#[test]
fn a_mistyped_clue_is_named_and_marked() {
    let puzzle = build(&LATIN.replace("/ . . . }", "/ . 3 . }"));
    let answer: Value = serde_json::from_str(&solve(&puzzle, &Style::new(Format::Json))).unwrap();
    assert_eq!(answer["because"][2], json!({"rule": "A given stays", "line": 5, "cells": [[2, 1]]}));
    let reason = answer["reason"].as_str().unwrap();
    assert!(reason.contains("column 2") && reason.contains("is wrong: the 3 at r2c2 or the 3 at r3c2\n"), "{reason}");

    let hint = puzzle.hint(&Position::new(), &SearchOptions::new()).unwrap();
    assert_eq!((hint.advice(), hint.reason(), hint.because().len()), (&Advice::Hopeless, Some(reason), 3));
    let totals = puzzle.counter(&SearchOptions::new()).unwrap().run().unwrap();
    assert!(totals.remarks()[0].ends_with(reason.lines().next().unwrap()) && totals.remarks().concat().contains("[3]"));
}

#[test]
fn a_rule_that_the_clues_break_is_the_reason() {
    let hint = build("use minesweeper(clues = { . 5 })").hint(&Position::new(), &SearchOptions::new()).unwrap();
    assert!(hint.reason().unwrap().starts_with("this clue cannot hold: the 5 at r1c2\nWhy: the clues break"));
}

#[test]
fn a_hint_can_be_stopped() {
    let stopped = SearchOptions::new().stop_when(|| true);
    assert!(build("use nurikabe").hint(&Position::new(), &stopped).unwrap_err().is_stopped());
}
