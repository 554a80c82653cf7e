//! The language of unknowns and rules, as `docs/rules.md` describes it, and the readers that lead to it.

mod answers;
mod areas;
mod expressions;
mod files;
mod imports;
mod limits;
mod links;
mod optima;
mod paths;
mod points;
mod positions;
mod programs;
mod runs;
mod sights;
mod statements;

use puzzle_engine::{Error, Params, Puzzle, PuzzleFile, SearchOptions};

fn build(text: &str) -> Result<Puzzle, Error> {
    PuzzleFile::parse("test.puz", text)?.build(&Params::new())
}

#[track_caller]
fn count_of(puzzle: Result<Puzzle, Error>) -> u64 {
    puzzle.unwrap().count(&SearchOptions::new()).unwrap().to_u64().unwrap()
}

/// Each rest of a file, after the common start, has this many solutions.
#[track_caller]
fn counts(start: &str, cases: &[(&str, u64)]) {
    for (rest, wanted) in cases {
        assert_eq!(count_of(build(&format!("{start}\n{rest}"))), *wanted, "{rest}");
    }
}

/// Each line is a condition that holds in every solution of the file, of which there are some.
#[track_caller]
fn facts(file: &str, lines: &str) {
    let solutions = |rule: &str| count_of(build(&format!("{file}\nhelper unread\nrule {rule}")));
    assert!(solutions("true") > 0);
    for fact in lines.lines().filter(|line| !line.trim().is_empty()) {
        assert_eq!(solutions(&format!("not ({fact})")), 0, "{fact}");
    }
}

/// Each rest of a file, after the common start, is refused in these words, with a place and a hint.
#[track_caller]
fn refusals(start: &str, cases: &[(&str, &str)]) {
    for (rest, words) in cases {
        let error = build(&format!("{start}\n{rest}")).expect_err(rest);
        assert!(error.to_string().contains(words) && error.position().is_some() && error.hint().is_some(), "{error}");
    }
}
