//! What users stored with release 0.2 opens whole. The files were written by that release, and are never edited.

use crate::support::Scratch;

/// A copy of them, since going on from a checkpoint rewrites it.
fn stored() -> Scratch {
    let scratch = Scratch::new();
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saved/0.2")).unwrap() {
        let file = file.unwrap();
        scratch.write(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap());
    }
    scratch
}

#[test]
fn checkpoints_go_on() {
    let scratch = stored();
    assert_eq!(scratch.run("count ruled.puz --checkpoint ruled-checkpoint.toml").answer(), "5347");
    for name in ["sudoku", "star-battle"] {
        assert_eq!(scratch.run(&format!("count {name} --checkpoint {name}-checkpoint.toml")).answer(), "1");
    }
}

#[test]
fn solutions_verify() {
    let scratch = stored();
    let json = ["sudoku", "star-battle", "slitherlink", "zebra", "battleships"].map(|name| (name, "json"));
    for (name, ending) in json.into_iter().chain([("sudoku", "toml"), ("kenken", "toml")]) {
        let answer = scratch.run(&format!("verify {name} {name}-solution.{ending} --format json")).json();
        assert_eq!(answer["status"], "valid", "{name}");
    }
}

#[test]
fn positions_keep_their_entries() {
    let scratch = stored();
    let fences = |file: &str| {
        let hint = scratch.run(&format!("hint slitherlink --position {file} --format json")).json();
        let next: serde_json::Value = serde_json::from_str(hint["position"].as_str().unwrap()).unwrap();
        let count = |solution: &serde_json::Value| solution["values"]["fence"].as_array().unwrap().len();
        count(&next) - count(&hint["solutions"][0])
    };
    assert_eq!(fences("slitherlink-hint.json"), 4);
    assert!(fences("slitherlink-position.toml") > 4);
    for (name, cell, piece) in [("sudoku", 7 * 9 + 6, "9"), ("star-battle", 0, "S")] {
        let hint = scratch.run(&format!("hint {name} --position {name}-hint.json --format json")).json();
        let mut marks = hint["position"].as_str().unwrap().split_whitespace().filter(|mark| !"{/}".contains(mark));
        assert_eq!(marks.nth(cell), Some(piece), "{hint}");
    }
}

#[test]
fn generated_and_converted_puzzles_keep_their_answers() {
    let scratch = stored();
    let generated = ["fillomino", "kanoodle", "masyu", "numberlink", "sudoku"].map(|name| ("generated", name, "1"));
    let converted =
        [("converted", "fillomino", "1"), ("converted", "numberlink", "7"), ("converted", "star-battle", "2")];
    for (how, name, count) in generated.into_iter().chain(converted) {
        assert_eq!(scratch.run(&format!("count {how}-{name}.puz")).answer(), count, "{how} {name}");
    }
}

/// These addresses opened as puzzles with an unknown, and now open as puzzles of marks.
#[test]
fn what_was_saved_for_an_address_still_opens() {
    const STARS: &str = "https://puzz.link/p?starbattle/4/4/1/vvo000";
    let scratch = stored();
    for (address, file) in [
        (STARS, "star-battle-address-solution.json"),
        (STARS, "star-battle-address-solution.toml"),
        ("https://puzz.link/p?sudoku/4/4/12h3q", "sudoku-address-solution.json"),
    ] {
        assert_eq!(scratch.run(&format!("verify {address} {file} --format json")).json()["status"], "valid");
        assert_eq!(scratch.run(&format!("count {address} --position {file}")).answer(), "1");
    }
    assert_eq!(scratch.run(&format!("count {STARS} --position star-battle-address-hint.json")).answer(), "2");
    scratch.write("moved.json", scratch.read("star-battle-address-solution.json").replacen("false", "true", 1));
    scratch.run(&format!("verify {STARS} moved.json")).ends(1, &[]);
}
