//! The examples in the README and the manual.

use puzzle_engine::{Params, PuzzleFile, SearchOptions};

#[test]
fn console_examples_print_what_they_show() {
    trycmd::TestCases::new().env("LC_ALL", "C").case("README.md").case("docs/*.md");
}

#[test]
fn the_readmes_puzzle_is_the_calendar() {
    let text = include_str!("../../README.md").split("```").find_map(|block| block.strip_prefix("text")).unwrap();
    let puzzle = PuzzleFile::parse("README.md", text).unwrap().build(&Params::new().set("date", "12-3")).unwrap();
    assert_eq!(puzzle.count(&SearchOptions::new()).unwrap().to_u64(), Some(67));
}

#[test]
fn the_walkthrough_quotes_the_examples() {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples")).unwrap();
    let examples: String =
        files.map(|file| squeezed(&std::fs::read_to_string(file.unwrap().path()).unwrap())).collect();
    let quotes: Vec<&str> = include_str!("../../docs/extending.md")
        .split("```")
        .filter_map(|block| block.strip_prefix("rust,ignore"))
        .collect();
    assert!(quotes.len() >= 7);
    quotes.iter().for_each(|quote| assert!(examples.contains(&squeezed(quote)), "{quote}"));
}

#[test]
fn every_shift_mode_can_be_dealt_and_cleared() {
    let rows = include_str!("../../docs/linking.md").lines().filter(|line| line.contains("`constraint gravity"));
    let modes: Vec<String> =
        rows.map(|row| row.split('`').skip(1).step_by(2).map(|line| format!("{line}\n")).collect()).collect();
    assert_eq!(modes.len(), 10);
    for mode in modes {
        let text = format!(
            "grid {{ AABBCC / AABBCC / DDEEFF / DDEEFF }}\nconstraint connect(margin = 1)\n{mode}constraint clear"
        );
        let mut game = PuzzleFile::parse("mode", &text).unwrap().build(&Params::new()).unwrap().game().unwrap();
        game.reshuffle(&SearchOptions::new().seed(1)).unwrap();
        while let Some(step) = game.hint(&SearchOptions::new()).unwrap() {
            game.play(step.ends()[0], step.ends()[1]).unwrap();
        }
        assert!(game.is_cleared(), "{mode}");
    }
}
