//! `use`.

use puzzle_engine::{Error, Input, Loader, Params, Puzzle};

use super::{build, count_of, counts};
use crate::support::Scratch;

/// The first file is the main one.
fn among(files: &'static [(&str, &str)], params: &Params) -> Result<Puzzle, Error> {
    let read = |_: &str, path: &str| {
        let found = files.iter().find(|(name, _)| *name == path);
        found.map(|(name, text)| Input::new(name, *text)).ok_or_else(|| Error::new("no such file"))
    };
    Loader::new().files(read).open(&read("", files[0].0)?)?.build(params)
}

#[track_caller]
fn count_among(files: &'static [(&str, &str)]) -> u64 {
    count_of(among(files, &Params::new()))
}

const DIE: (&str, &str) = ("die", "puzzle \"Die\"\nparam sides: int = 6\nfind roll: 1..sides");

#[test]
fn a_name_of_the_user_wins_over_a_word_that_came_after_the_first_release() {
    const OWN: &str = "let inside(n) = n < 3\nlet sight(n) = n\nlet map(n) = n\nlet join(a, b) = a + b\nfind x: 1..9";
    const RULE: &str = "rule inside(join(sight(x), map(1)))";
    counts(OWN, &[(RULE, 1)]);
    assert_eq!(count_among(&[("main", "use \"words\"\nuse \"rule\""), ("words", OWN), ("rule", RULE)]), 1);
    const HIDDEN: &str = "let abs(n) = 0\nfind x: 1..9\nuse \"rule\"";
    assert_eq!(count_among(&[("main", HIDDEN), ("rule", "rule abs(x) < 3")]), 2);
}

#[test]
fn arguments_become_defaults() {
    counts(
        "",
        &[
            ("use queens(n = 6)", 4),
            ("let n = 2\nuse queens(n = n + 3)", 10),
            ("use queens(n = 5)\nrule covered[(0, 0)]", 2),
        ],
    );
    let files = &[("main", "use \"die\"(sides = 4)\nrule roll > 1"), DIE];
    assert_eq!(count_among(files), 3);
    assert_eq!(count_of(among(files, &Params::new().set("sides", 9))), 8);
    assert_eq!(count_among(&[("main", "use \"middle\"(sides = 3)"), ("middle", "use \"die\""), DIE]), 3);
}

#[test]
fn the_users_title_wins() {
    let title = |files| among(files, &Params::new()).unwrap().title().map(str::to_owned);
    assert_eq!(title(&[("main", "use \"die\""), DIE]).unwrap(), "Die");
    assert_eq!(title(&[("main", "use \"die\"\npuzzle \"Mine\""), DIE]).unwrap(), "Mine");
}

#[test]
fn a_used_file_sees_its_own_names_then_built_in_ones_then_its_users() {
    const LIBRARY: (&str, &str) = ("library", "let own = 1\nlet total() = own + width + lent");
    let main = "use \"library\"\ngrid 1 x 2\nlet own = 100\nlet width = 200\nlet lent = 4\nfind a: 1..total() + own";
    let files = Box::leak(Box::new([("main", main), LIBRARY]));
    assert_eq!(count_among(files), 1 + 2 + 4 + 100);
}

#[test]
fn a_file_used_twice_alike_counts_once() {
    assert_eq!(count_among(&[("main", "use \"a\"\nuse \"die\"(sides=3)"), ("a", "use \"die\"(sides = 3)"), DIE]), 3);
    assert_eq!(count_among(&[("main", "use \"die\"(sides = 2)\nuse \"die\"(sides = 3)"), DIE]), 6);
    let error =
        among(&[("main", "use \"die\"(sides = 2)\nuse \"die\"\nrule roll > 1"), DIE], &Params::new()).unwrap_err();
    assert!(error.message().contains("two of the used files"), "{error}");
}

#[test]
fn an_error_shows_the_chain_of_use_and_calls() {
    let files = &[
        ("main", "use \"a\"\nfind n: 1..3\nrule half(n, 0) == 1"),
        ("a", "use \"b\""),
        ("b", "let half(x, by) = x / by"),
    ];
    let report = among(files, &Params::new()).unwrap_err().to_string();
    let places = ["--> b:1:19", "::: main:3:6", "by = 0", "::: a:1:1", "::: main:1:1"].map(|place| report.find(place));
    assert!(places[0].is_some() && places.is_sorted(), "{report}");
}

#[test]
fn the_library_reads_no_file_itself() {
    assert!(build("use \"Cargo.toml\"").unwrap_err().message().contains("cannot be read here"));
}

#[test]
fn paths_are_from_the_using_files_folder() {
    let scratch = Scratch::new();
    std::fs::create_dir_all(scratch.path("a/b")).unwrap();
    scratch.write("a/main.puz", "use \"b/middle.puz\"\nuse \"die.puz\"").write("a/b/middle.puz", "use \"../die.puz\"");
    scratch.write("a/die.puz", DIE.1);
    assert_eq!(scratch.run("count a/main.puz").answer(), "6");
    assert_eq!(scratch.pipe("count - --sides 2", "use \"a/main.puz\"").answer(), "2");
    scratch.pipe("count -", "use \"die.puz\"").ends(2, &["there is no file die.puz", "<stdin>:1:5"]);
    scratch.run("count a/main.puz -o a/die.puz").ends(2, &["which is an input"]);
    assert_eq!(scratch.read("a/die.puz"), DIE.1);
    scratch.write("a/die.puz", "use \"./main.puz\"").run("count a/main.puz").ends(2, &["uses itself"]);
}

#[test]
fn a_checkpoint_notices_a_change_in_a_used_file() {
    let scratch = Scratch::new();
    scratch.write("main.puz", "use \"set.puz\"\ngrid 2 x 4").write("set.puz", "piece D (count = 4) { ## }");
    assert_eq!(scratch.run("count main.puz --checkpoint c.toml").answer(), "5");
    scratch
        .write("set.puz", "piece D (count = 3) { ## }")
        .run("count main.puz --checkpoint c.toml")
        .ends(2, &["puzzle"]);
}

#[test]
fn a_challenge_needs_no_other_file() {
    let scratch = Scratch::new();
    scratch
        .write("main.puz", "use \"set.puz\"(n = 4)\ngrid 2 x 4")
        .write("set.puz", "param n: int\npiece D (count = n) { ## }");
    let challenge = scratch.run("generate main.puz --seed 1");
    assert_eq!(Scratch::new().pipe("count -", challenge.answer()).answer(), "1");
}
