//! Stopping, estimating, resuming and sharing out a count.

use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use crate::support::{Scratch, run};
use puzzle_engine::{Params, PuzzleFile, SearchOptions};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

const BOX: &str = "count pentominoes --height 3 --width 4 --depth 5 --distinct";

#[test]
fn a_stopped_search_leaves_valid_output() {
    let stopped = run("solve dominoes --n 20 --all --timeout 0.3 --format json");
    stopped.ends(3, &["there may be more"]);
    assert_eq!(stopped.json()["status"], "stopped");
    let stopped = run("count bedlam --timeout 0.1");
    stopped.ends(3, &["partial count"]);
    assert_eq!(stopped.out, "");
}

#[test]
fn estimates_bracket_the_truth() {
    // This clock goes by how often it is read, so the samples are the same however busy the machine is. It is
    // quick at first, to end the real count.
    let readings = AtomicU32::new(0);
    let clock = move || {
        let reading = readings.fetch_add(1, Ordering::Relaxed);
        Duration::from_millis(70) * reading.min(10) + Duration::from_micros(100) * reading
    };
    let bedlam = PuzzleFile::shipped("bedlam").unwrap().build(&Params::new()).unwrap();
    let estimate = bedlam.counter(&SearchOptions::new().distinct(true).threads(1)).unwrap().estimate(clock).unwrap();
    let guess = estimate.solutions();
    assert!(estimate.is_reliable() && guess.low < 19_186.0 && 19_186.0 < guess.high, "{estimate:?}");
}

#[test]
fn an_estimate_is_written_with_its_ranges() {
    let estimate = run("count bedlam --distinct --estimate --format json").json();
    let number = |key: &str| estimate[key].as_f64().unwrap();
    assert!(number("low") <= number("estimate") && number("estimate") <= number("high"), "{estimate}");
    assert!(number("seconds_low") <= number("seconds") && number("seconds") <= number("seconds_high"), "{estimate}");
    assert_eq!(run("count queens --estimate --format json").json()["estimate"], 92);
}

#[test]
fn a_count_that_is_killed_at_random_moments_resumes_to_the_exact_answer() {
    let mut random = Pcg64Mcg::seed_from_u64(8);
    for (line, answer) in [(BOX, "3940"), ("count calendar-hex --each date=12-1..12-31", "")] {
        let (scratch, expected) = (Scratch::new(), run(line));
        assert!(answer.is_empty() || expected.answer() == answer);
        for round in 0..10 {
            let mut child =
                scratch.command(&format!("{line} --checkpoint c.toml --threads {}", 1 + round % 3)).spawn().unwrap();
            std::thread::sleep(Duration::from_millis(random.next_u64() % 450));
            child.kill().unwrap();
            child.wait().unwrap();
        }
        assert_eq!(scratch.run(&format!("{line} --checkpoint c.toml")).answer(), expected.answer());
        scratch.run(&format!("{line} --checkpoint c.toml --stats")).ends(0, &[expected.answer(), "nodes: 0"]);
    }
}

#[test]
fn a_count_that_is_stopped_often_resumes_with_either_solver() {
    let scratch = Scratch::new();
    let line = |round: usize| {
        format!(
            "count pentominoes --checkpoint c.toml --timeout {} --solver {}",
            0.02 * (1 + round) as f64,
            ["dlx", "auto"][round % 2]
        )
    };
    let last = (0..200).map(|round| scratch.run(&line(round))).find(|done| done.code != 3).unwrap();
    assert_eq!(last.answer(), "9356");
}

#[test]
fn a_run_that_cannot_merge_states_does_not_spoil_its_checkpoint() {
    for (count, handicap) in
        [("", "--solver dlx"), ("--distinct", "--solver dlx"), ("--shard 1/2 --format json", "--solver dlx")]
    {
        let (scratch, line) = (Scratch::new(), format!("count dominoes --n 16 {count}"));
        while !scratch.path("c.toml").exists() || !scratch.read("c.toml").contains(" at ") {
            scratch.run(&format!("{line} {handicap} --checkpoint c.toml --timeout 1")).ends(3, &[]);
        }
        assert_eq!(scratch.run(&format!("{line} --checkpoint c.toml")).answer(), run(&line).answer());
    }
}

#[test]
fn statistics_name_the_method_that_was_stopped() {
    let stopped = run("count dominoes --n 30 --timeout 0.5 --stats");
    assert!(stopped.code == 3 && !stopped.err.contains("no search"), "{stopped:?}");
}

#[test]
fn a_wrong_or_damaged_checkpoint_is_refused_and_left_alone() {
    let scratch = Scratch::new();
    assert_eq!(scratch.run("count queens --checkpoint c.toml").answer(), "92");
    let saved = scratch.read("c.toml");
    for (flags, why) in
        [("--n 7", "other params"), ("--distinct", "without `--distinct`"), ("--shard 1/2", "not shard 1/2")]
    {
        scratch.run(&format!("count queens {flags} --checkpoint c.toml")).ends(2, &[why]);
    }
    assert_eq!(scratch.read("c.toml"), saved);
    for (text, why) in [
        (saved.replace("\"92\"", "\"93\""), "damaged"),
        (saved[..saved.len() / 2].to_owned(), "damaged"),
        (String::new(), "damaged"),
        (saved.replace("version = 1", "version = 9"), "version 9"),
    ] {
        scratch.write("c.toml", &text).run("count queens --checkpoint c.toml").ends(2, &[why]);
        assert_eq!(scratch.read("c.toml"), text);
    }
}

#[test]
fn shards_add_up() {
    let lines = [
        "soma --distinct",
        "dominoes --n 12",
        "dominoes --n 6 --distinct",
        "calendar --each date",
        "queens --each n=1..7 --distinct",
        "star-battle",
        "turtles",
    ];
    for (line, shards) in lines.into_iter().zip([7, 2, 3, 3, 4, 9, 1]) {
        let scratch = Scratch::new();
        for shard in 1..=shards {
            let line = format!(
                "count {line} --shard {shard}/{shards} --threads {shard} --checkpoint {shard}.toml -o {shard}.json"
            );
            scratch.run(&line).ends(0, &[]);
        }
        let files: String = (1..=shards).rev().map(|shard| format!(" {shard}.json")).collect();
        assert_eq!(scratch.run(&format!("merge {files}")).answer(), run(&format!("count {line}")).answer());
    }
}

#[test]
fn merge_refuses_by_number() {
    let scratch = Scratch::new();
    for (name, line) in [
        ("1", "soma --shard 1/3"),
        ("3", "soma --shard 3/3"),
        ("other", "queens --shard 2/3"),
        ("of4", "soma --shard 2/4"),
        ("whole", "soma"),
    ] {
        scratch.run(&format!("count {line} --format json -o {name}")).ends(0, &[]);
    }
    scratch.write("altered", scratch.read("3").replace("\"sum\":\"", "\"sum\":\"1"));
    let refusals = [
        ("3", "shard 2 of 3 is missing"),
        ("3 1", "shard 1 is repeated"),
        ("other", "shard 2/3 in other"),
        ("of4", "shard 2/4"),
        ("whole", "not the result"),
        ("altered", "shard 3 in altered is damaged"),
    ];
    refusals.iter().for_each(|(files, why)| scratch.run(&format!("merge 1 {files}")).ends(2, &[why]));
    run("count soma --shard 1/3").ends(0, &["not the total"]);
    run("count soma --shard 0/3").ends(2, &["from 1"]);
}

#[test]
fn files_from_earlier_releases_open() {
    let scratch = Scratch::new();
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saved")).unwrap().map(Result::unwrap) {
        if entry.path().is_file() {
            std::fs::copy(entry.path(), scratch.path(entry.file_name().to_str().unwrap())).unwrap();
        }
    }
    assert_eq!(scratch.run("count v1-kanoodle.puz --distinct --checkpoint v1-checkpoint.toml").answer(), "92755");
    scratch
        .run("count v1-calendar.puz --each date --checkpoint v1-family-checkpoint.toml")
        .ends(0, &["total: 24405", "resuming"]);
    assert_eq!(scratch.run("merge v1-shard-1.json v1-shard-2.json").answer(), "92755");
    scratch.run("verify v1-calendar.puz --date 12-3 v1-solutions.json").ends(0, &["valid"]);
}

/// The hash is the one that release 0.2 wrote. These rules have every form of term that a packing can have.
#[test]
fn rules_on_pieces_keep_their_fingerprint() {
    let puzzle = "\
        grid 3 x 4
        piece A(count = 0..2) { # # }
        piece B(count = 0..3) { # }
        let a = count(covered[row(0)])
        let b = count(covered[row(1)])
        rule covered[0, 0] or not covered[1, 1] or together[(0, 0), (0, 1)]
        rule (covered[0, 1] and covered[0, 2]) or piece[2, 2] == piece[2, 1] or 2 * a - b + copies(A) <= 3
        rule distinct(a, b, copies(B)) or runs(covered[row(2)], [1, 1]) or connected(covered) or loop(together)
        rule joined(covered, (0, 0), (2, 3)) or size(covered, (1, 1)) != 2 or size(piece, (0, 0), among = row(0)) == 1
        rule (a + 1) * b + a / (b + 1) + a % (b + 1) + abs(a - b) + min(a, b) + max(a, b + 1) != 7
        rule (if covered[2, 0] then a + 1 else b) != 3";
    let scratch = Scratch::new();
    assert_eq!(scratch.write("rules.puz", puzzle).run("count rules.puz --checkpoint c.toml").answer(), "2858");
    assert!(scratch.read("c.toml").contains("40cd9e22a4e239b110eab8748167a79f"));
}

/// Runs the recipe of `docs/long-counts.md`, with an `engine` that is killed the first time that it gets shard 3.
#[test]
#[cfg(unix)]
fn the_recipe_for_gnu_parallel_survives_a_killed_shard() {
    use std::os::unix::fs::PermissionsExt;

    if !Command::new("parallel")
        .arg("--version")
        .output()
        .is_ok_and(|output| output.stdout.starts_with(b"GNU parallel"))
    {
        assert!(std::env::var_os("PUZZLE_ENGINE_NEEDS_PARALLEL").is_none(), "GNU parallel is not installed");
        return eprintln!("skipped: GNU parallel is not installed");
    }
    let recipe = include_str!("../../docs/long-counts.md")
        .split("```")
        .find(|block| block.contains("seq 8"))
        .unwrap()
        .trim_start_matches("sh");
    let (scratch, real) = (Scratch::new(), env!("CARGO_BIN_EXE_engine"));
    let kill = format!("touch killed; \"{real}\" \"$@\" & kill -9 $! $$");
    scratch.write(
        "engine",
        format!("#!/bin/sh\ncase \"$*\" in *3/8*) [ -e killed ] || {{ {kill}; }};; esac\nexec \"{real}\" \"$@\"\n"),
    );
    std::fs::set_permissions(scratch.path("engine"), std::fs::Permissions::from_mode(0o755)).unwrap();
    let attempt = |puzzle: &str| {
        let path = format!("{}:{}", scratch.path("").display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        shell
            .args(["-c", recipe])
            .env("LC_ALL", "C")
            .current_dir(scratch.path(""))
            .env("PATH", path)
            .env("PUZZLE", puzzle)
            .env("PARALLEL_HOME", scratch.path(""));
        String::from_utf8(shell.output().unwrap().stdout).unwrap()
    };
    assert_eq!([attempt("soma"), attempt("soma")], ["", "240\n"]);
    let dominoes = |columns| format!("grid 2 x {columns}\npiece D (count = any) {{ ## }}\nconstraint fill");
    scratch.write("it's mine.puz", dominoes(4));
    assert_eq!(attempt("it's mine.puz"), "4\n");
    scratch.write("it's mine.puz", dominoes(5));
    assert_eq!(attempt("it's mine.puz"), "");
}
