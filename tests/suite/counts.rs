//! Limits, symmetry, estimates and uniform draws, as each front end offers them.

use itertools::Itertools;
use puzzle_engine::request::Session;
use puzzle_engine::{Language, SearchOptions};
use serde_json::json;

use crate::support::{Run, pipe, run};

const LOOPS: &str = "grid 3 x 3\nfind fence on edges\nrule loop(fence)";

#[test]
fn a_count_stops_at_its_limit_in_every_family() {
    let stops_at = |count: Run, limit: &str| {
        assert_eq!(count.answer(), limit);
        count.ends(0, &[&format!("at least {limit}")]);
    };
    stops_at(pipe("count - --limit 2", LOOPS), "2");
    pipe("count - --limit 213 --lang zh", LOOPS).ends(0, &["至少有 213"]);
    let exact = pipe("count - --limit 214", LOOPS);
    assert_eq!((exact.answer(), exact.err.as_str()), ("213", ""));
    stops_at(pipe("count - --limit 1000000000", LOOPS.replace('3', "16")), "1000000000");
    stops_at(run("count dominoes --n 30 --limit 3"), "3");
    stops_at(run("count queens --distinct --limit 12"), "12");
    assert_eq!(run("count queens --distinct --limit 13").answer(), "12");
    stops_at(pipe("count - --limit 5", run("export queens --format dlx").answer()), "5");
    assert_eq!(
        run("count sudoku --limit 2 --format json").json(),
        json!({"status": "counted", "count": "1", "distinct": false, "limit": "2", "at_least": false})
    );
    run("count queens --limit 2 --shard 1/2").ends(2, &["--limit", "--shard"]);
}

#[test]
fn each_case_has_the_limit_to_itself() {
    let series = run("count queens --each n=3..6 --limit 5");
    assert_eq!(series.answer(), "n,count\n3,0\n4,2\n5,5\n6,4");
    series.ends(0, &["a count of 5 means at least that many"]);
    let lines = pipe("count sudoku --each clues=- --limit 2 --format json", format!("1{}\n", ".".repeat(80))).json();
    assert_eq!((&lines["counts"][0]["count"], &lines["at_least"]), (&json!("2"), &json!(true)));
}

#[test]
fn a_limit_caps_the_counts_of_cases_that_share_a_search() {
    // The short series outlasts the shared search, and the long one does not.
    for each in ["date=12-1..12-4", "date=1-1..12-31"] {
        let capped = |line: &str| match line.split_once(',').map(|(date, count)| (date, count.parse::<u32>())) {
            Some((date, Ok(count))) => format!("{date},{}", count.min(30)),
            _ => line.to_owned(),
        };
        let expected: Vec<_> = run(&format!("count calendar --each {each}")).answer().lines().map(capped).collect();
        assert_eq!(run(&format!("count calendar --each {each} --limit 30")).answer(), expected.join("\n"));
    }
}

#[test]
fn a_request_can_have_a_limit() {
    let request = json!({"ask": "count", "source": {"text": LOOPS}, "distinct": false, "limit": 7});
    let reply = Session::new(SearchOptions::new()).answer(serde_json::from_value(request).unwrap(), Language::English);
    let answer = &json!(reply.unwrap())["answer"];
    assert_eq!((&answer["count"], &answer["at_least"]), (&json!("7"), &json!(true)));
}

#[test]
fn unknowns_are_counted_and_listed_up_to_symmetry() {
    // The loops on 2 x 2 enclose a cell, a domino, an L or everything.
    let loops = LOOPS.replace('3', "2");
    pipe("count - --distinct", &loops).ends(0, &["8 symmetries", "4\n"]);
    let listed = pipe("solve - --distinct --all --format json", &loops).json();
    assert_eq!(listed["solutions"].as_array().unwrap().len(), 4);
    // `inside` counts lines from the left, and is symmetric all the same.
    pipe("count - --distinct", format!("{loops}\nrule count(inside(fence)) == 2")).ends(0, &["8 symmetries", "1\n"]);
    pipe("count - --distinct", format!("{loops}\nrule inside(fence)[0, 0]")).ends(0, &["2 symmetries", "5\n"]);
    pipe("count - --distinct", "use queens\nfind p").ends(2, &["--distinct", "pieces together with unknowns"]);
    assert_eq!(pipe("count - --estimate --format json", loops).json()["estimate"], 13);
}

#[test]
fn what_is_forced_on_a_symmetric_board_is_what_its_mirror_images_share() {
    let ring = "grid 3 x 3\npiece O { # }\npiece L (count = 2) { ### / #.. }\nconstraint fill\n";
    let forced = |text: &str| pipe("solve - --forced --format json", text).json()["solutions"][0]["placements"].clone();
    assert_eq!(forced(&format!("{ring}constraint within(O, [(1, 1)])")).as_array().unwrap().len(), 1);
    assert_eq!(forced("use y-square"), json!([]));
}

#[test]
fn uniform_draws_go_by_the_seed_and_never_repeat() {
    let draw = |puzzle: &str, flags: &str| pipe(&format!("solve - --uniform --format json {flags}"), puzzle).json();
    let large = LOOPS.replace('3', "6");
    assert_eq!(draw(&large, "--seed 1"), draw(&large, "--seed 1"));
    assert_ne!(draw(&large, "--seed 1"), draw(&large, "--seed 2"));
    let all = draw("use queens(n = 7)", "--all");
    let all = all["solutions"].as_array().unwrap();
    assert_eq!((all.len(), all.iter().map(ToString::to_string).unique().count()), (40, 40));
    run("solve queens --n 3 --uniform").ends(1, &["no solution"]);
}
