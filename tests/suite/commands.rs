//! The commands, as a user or a script meets them.

use std::io::Read;

use crate::support::{Scratch, pipe, run};
use serde_json::json;

#[test]
fn solutions_stream_and_end_quietly_when_the_reader_leaves() {
    let scratch = Scratch::new();
    let mut child = scratch.command("solve dominoes --n 30 --all").spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

/// TOML has no null, and writes an empty string.
fn without_nulls(data: serde_json::Value) -> serde_json::Value {
    match data {
        serde_json::Value::Null => "".into(),
        serde_json::Value::Object(keys) => keys.into_iter().map(|(key, value)| (key, without_nulls(value))).collect(),
        serde_json::Value::Array(list) => list.into_iter().map(without_nulls).collect(),
        other => other,
    }
}

#[test]
fn json_and_toml_say_the_same() {
    for line in [
        "solve turtles --limit 2",
        "solve shisen-sho-split",
        "solve queens --n 3",
        "count queens --each n=3..4",
        "hint soma",
        "check soma",
        "list",
    ] {
        let toml: serde_json::Value = toml::from_str(&run(&format!("{line} --format toml")).out).unwrap();
        assert_eq!(toml, without_nulls(run(&format!("{line} --format json")).json()), "{line}");
    }
    assert_eq!(
        run("count calendar --date 12-3 --format json").json(),
        json!({"status": "counted", "count": "67", "distinct": false})
    );
}

#[test]
fn seeds_vary_solutions_reproducibly() {
    let solve = |seed: u32| run(&format!("solve kanoodle --seed {seed}")).out;
    assert_eq!(solve(1), solve(1));
    assert!(solve(1) != solve(2) && solve(2) != solve(3));
    // Plain backtracking takes practically for ever on these.
    run("solve dominoes --n 40 --seed 3 --timeout 60").ends(0, &[]);
    run("solve queens --n 100 --timeout 60").ends(0, &[]);
}

#[test]
fn families_agree_with_their_cases() {
    let scratch = Scratch::new();
    scratch.write("tray.puz", include_str!("../../examples/tray.puz"));
    for flags in ["", "--distinct", "--solver dlx", "--solver learning"] {
        let family = scratch.run(&format!("count tray.puz --each hole --format json {flags}")).json();
        assert_eq!(family["counts"].as_array().unwrap().len(), 18);
        for case in family["counts"].as_array().unwrap() {
            assert_eq!(
                scratch.run(&format!("count tray.puz --hole {} {flags}", case["value"].as_str().unwrap())).answer(),
                case["count"]
            );
        }
    }
    run("count calendar --date 1-25 --each flips").ends(0, &["flips,count\nfalse,8\ntrue,216\n"]);
    run("count calendar --each date")
        .ends(0, &["hardest: 10-06, with 7", "easiest: 01-25, with 216", "total: 24405", "impossible: none"]);
    run("count calendar-weekday --each date=4-8..4-8").ends(0, &["Mon 04-08", "Thu 04-08,1228"]);
    assert_eq!(pipe("count -", run("export calendar --each date=12-3..12-4").answer()).answer(), "112");
    assert_eq!(pipe("count -", run("export pentominoes --height 3 --width 20 --distinct").answer()).answer(), "2");
}

#[test]
fn reasons_name_the_cause() {
    let reason = |text: &str, words: &[&str]| {
        pipe("solve -", text).ends(1, words);
        pipe("check -", text).ends(0, words);
    };
    reason("grid 7 x 9\npieces pentominoes\nconstraint fill", &["cover 60 cells, but 63 must be filled"]);
    reason("grid 2 x 30\npieces pentominoes\nconstraint fill", &["F, T, V, W, X and Z fit nowhere"]);
    reason("grid { ###.# }\npiece D (count = 2) { ## }\nconstraint fill", &["nothing can cover r1c5"]);
    reason(
        "grid { ###.##### }\npiece D (count = any) { ## }\nconstraint fill",
        &["region of 3 cells at r1c1 is walled off"],
    );
    reason(
        "grid 20 x 20\npiece D (count = any) { ## }\nconstraint fill\nconstraint uncovered((0, 0), (19, 19))",
        &["198 dark and 200 light"],
    );
    reason("grid 4 x 5\npieces tetrominoes\nconstraint fill", &["10 dark and 10 light"]);
    let twice = "grid 3 x 3\npieces 1..3 (count = 3)\nconstraint distinct(rows)\nconstraint given({ 1.1 / ... / ... })";
    pipe("check -", twice).ends(0, &["1 at r1c1 and 1 at r1c3 break `distinct` on line 3"]);
    pipe("solve -", twice).ends(1, &["No digit repeats in a row", "is wrong: the 1 at r1c1 or the 1 at r1c3"]);
    pipe("solve -", "grid 2 x 2\npiece D (count = 2) { ## }\nconstraint apart(D)")
        .ends(1, &["exhausted", "without the constraint on line 3"]);
    pipe("check -", "param n: int = 1\ngrid 2 x 2\npiece A { ## }\npiece B { # / # }")
        .ends(0, &["1:7: the param `n` is never used", "A and B have the same shape"]);
}

#[test]
fn refused_pairs_say_why() {
    for (flags, why) in [
        ("--to 0,1", "different"),
        ("--to 1,0", "empty"),
        ("--board '{ABA}' --to 0,2", "no path"),
        ("--board '{A#A/...}' --to 0,2 --turns 1", "2 turns"),
    ] {
        run(&format!("solve lianliankan --from 0,0 {flags}")).ends(1, &[why]);
    }
    run("count shisen-sho").ends(2, &["does not apply"]);
    run("hint shisen-sho --board '{AB/BA}' --margin 0").ends(1, &["no move is left"]);
    assert_eq!(pipe("judge", "4,4,1,3,3，4,0,6,0,0,4,0,2,1,6,0,4,2,2,0,3,2").answer(), "4");
}

#[test]
fn following_hints_solves_the_puzzle() {
    for (puzzle, steps) in
        [("calendar --date 12-3", 8), ("turtles", 9), ("dominoes --n 4", 8), ("soma", 7), ("shisen-sho-split", 26)]
    {
        let mut position = String::new();
        for _ in 0..steps {
            position = format!(
                "--position '{}'",
                run(&format!("hint {puzzle} {position} --format json")).json()["position"].as_str().unwrap()
            );
        }
        run(&format!("hint {puzzle} {position}")).ends(0, &["already"]);
    }
    let hint = |position: &str| run(&format!("hint calendar --date 12-3 --position '{position}'"));
    hint("{...OOO./...OOO.}").ends(1, &["Take back O", "O covers Dec, which must stay open"]);
    hint("{UU...../UUU....}").ends(2, &["U has the wrong shape"]);
    hint(r#"[{"piece": "O", "cells": [[0, 2], [0, 3], [0, 4], [1, 2], [1, 3], [1, 4]]}]"#)
        .ends(1, &["take back 1 piece: O"]);
    assert_eq!(run("hint calendar --date 12-3 --position '{UU}' --format json").json()["status"], "error");
    run("hint dominoes --n 4 --position '{DD../DD../..../....}'").ends(2, &["`D:1`"]);
}

#[test]
fn verify_names_the_rule_and_the_cells() {
    let solution = run("solve calendar --date 12-3 --format toml").out;
    pipe("verify calendar --date 12-3 -", &solution).ends(0, &["valid"]);
    pipe("verify calendar --date 12-4 -", &solution).ends(1, &["`uncovered` on line", "at 4"]);
    pipe("verify calendar --date 12-3 --flips false -", &solution).ends(1, &["turned or flipped"]);
    let moves =
        |path: &str| pipe("verify lianliankan -", format!(r#"{{"solutions": [{{"moves": [{{"path": {path}}}]}}]}}"#));
    moves("[[2,0],[2,1],[3,1],[3,2]]").ends(0, &["valid"]);
    moves("[[2,0],[3,0],[3,1],[3,2]]").ends(1, &["blocked", "(3, 0)"]);
    moves("[[2,0],[3,1],[3,2]]").ends(1, &["jumps"]);
    moves("[[0,1],[0,2]]").ends(1, &["`link` on line"]);
    moves("[[0,1],[0]]").ends(2, &["<stdin>:1:"]);
}

#[test]
fn generated_files_stand_alone() {
    for puzzle in [
        "calendar --date 12-3",
        "calendar-weekday --date 4-8",
        "genius-square --blockers 'A1 A3 0,3 A5 A6 E3 E4'",
        "sudoku",
        "tetrahexes",
        "soma",
        "queens --n 6",
    ] {
        let challenge = run(&format!("generate {puzzle} --seed 4"));
        assert_eq!(pipe("count -", challenge.answer()).answer(), "1", "{}", challenge.out);
        assert!(!pipe("check -", challenge.answer()).answer().contains("warning"), "{}", challenge.out);
    }
    let deal = |seed: u32| run(&format!("generate shisen-sho-split --seed {seed}")).out;
    assert!(deal(1) == deal(1) && deal(1) != deal(2));
    pipe("solve -", deal(1)).ends(0, &["26 moves"]);
    run("generate queens --n 3").ends(1, &["no solution"]);
}

#[test]
fn users_text_stays_text() {
    let hostile =
        "puzzle \"<a>&\u{1b}[31m\"\nparam =x: int = 1\ngrid { \"<b>\u{1b}]0;\" \"\u{9b}\" }\npiece \"</text>\u{7}\""
            .replace("=x", "@x");
    for line in [
        "solve -",
        "solve - --format svg",
        "solve - --format json",
        "hint -",
        "check -",
        "generate -",
        "count - --each @x=1..2",
        "export -",
    ] {
        let done = pipe(line, &hostile);
        assert!(!format!("{}{}", done.answer(), done.err).contains(['\u{1b}', '\u{7}', '\u{9b}']), "{line}: {done:?}");
    }
    assert!(pipe("count - --each @x=1..2", &hostile).out.starts_with("'@x,count"));
    let pictures = [
        "solve hexiamonds",
        "solve calendar-hex",
        "solve soma --limit 3",
        "solve shisen-sho-gravity",
        "hint turtles",
        "generate kanoodle",
        "count calendar --each date",
    ];
    for svg in
        pictures.iter().map(|line| run(&format!("{line} --format svg"))).chain([pipe("solve - --format svg", &hostile)])
    {
        let document = roxmltree::Document::parse(svg.answer()).unwrap();
        assert!(
            document
                .descendants()
                .all(|node| ["", "svg", "g", "rect", "path", "text"].contains(&node.tag_name().name()))
        );
    }
}

#[test]
fn check_draws_a_puzzle_unsolved() {
    let texts = |puzzle: &str| run(&format!("check {puzzle} --format svg")).answer().matches("<text").count();
    // The title, and then each clue or tile.
    assert_eq!(texts("sudoku"), 1 + 21);
    assert_eq!(texts("shisen-sho --board {AB/BA}"), 1 + 4);
    run("check pentominoes --height 7 --format svg").ends(0, &["warning", "70"]);
    let scratch = Scratch::new();
    scratch.write("matrix.dlx", "a\na\n");
    scratch.run("check matrix.dlx --format svg").ends(2, &["does not apply"]);
}

#[test]
fn wide_labels_stay_aligned() {
    let drawn = pipe(
        "solve -",
        "grid { 十二月 甲 乙 / 3日 丙 丁 }\npiece 方块 { ## / ## }\nconstraint within(方块, [甲, 乙, 丙, 丁])",
    )
    .out;
    let widths: std::collections::HashSet<usize> =
        drawn.lines().skip(1).map(unicode_width::UnicodeWidthStr::width).collect();
    assert!(widths.len() == 1 && drawn.contains("十二月") && drawn.contains("方块"), "{drawn}");
}

#[test]
fn output_files_are_replaced_whole_or_not_at_all() {
    let scratch = Scratch::new();
    scratch.write("out.txt", "earlier").run("count bedlam --timeout 0.05 -o out.txt").ends(3, &["partial"]);
    scratch.run("solve calendar --date 2-30 -o out.txt").ends(2, &[]);
    assert_eq!(scratch.read("out.txt"), "earlier");
    scratch.run("solve soma -o out.svg").ends(0, &[]);
    assert!(scratch.read("out.svg").starts_with("<svg"));
    assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 2);
    scratch.run("count soma -o missing/out.txt").ends(2, &["cannot write missing/out.txt"]);
    scratch.write("a.puz", "grid 1 x 1\npiece A").run("solve a.puz -o a.puz").ends(2, &["would replace"]);
    if cfg!(target_os = "linux") {
        scratch.run("solve soma -o /dev/full").ends(2, &["No space left"]);
    }
}

#[test]
fn searches_stay_within_their_node_counts() {
    let nodes = |line: &str| -> u64 {
        let stats = run(&format!("{line} --threads 1 --stats")).err;
        stats.split("nodes: ").nth(1).and_then(|rest| rest.split(',').next()?.parse().ok()).unwrap()
    };
    assert!(nodes("count calendar --each date") < 12_000_000);
    assert!(nodes("count pentominoes --distinct") < 3_000_000);
    assert!(nodes("count soma") < 6_000);
    assert!(nodes("count sudoku") < 4_000);
    assert!(nodes("count dominoes --n 12") < 200_000);
    // Without remembered dead ends, refuting this takes a node for each tiling of the strip.
    let strip = "grid 4 x 61\npiece D (count = any) { ## }\npiece T (count = 2) { ### / .#. }\nconstraint fill\nconstraint within(T, [column(58), column(59), column(60)])\nconstraint within(T, top_half)";
    pipe("solve - --timeout 60", strip).ends(1, &[]);
}

#[test]
fn merged_counts_are_exact_with_little_memory() {
    run("count dominoes --n 14 --stats").ends(0, &["112202208776036178000000\n", "merged states"]);
    assert_eq!(run("count dominoes --n 14 --memory 1").answer(), "112202208776036178000000");
    assert_eq!(run("count dominoes --n 8 --distinct").answer(), "1629189");
}

#[test]
fn help_and_completions() {
    run("solve calendar --help").ends(0, &["--date <DATE>", "the day to leave showing", "Examples:"]);
    run("solve calendar --dat 12-3").ends(2, &["--date"]);
    run("solve calender").ends(2, &["`calendar`"]);
    run("completions bash").ends(0, &["--checkpoint"]);
}
