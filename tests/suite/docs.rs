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
    let file = PuzzleFile::shipped("lianliankan-game").unwrap();
    for mode in file.param("shift").unwrap().choices() {
        assert!(include_str!("../../docs/linking.md").contains(&format!("`{mode}`")), "{mode}");
        let params = Params::new().set("board", "{ AABBCC / AABBCC / DDEEFF / DDEEFF }").set("shift", mode);
        let mut game = file.build(&params).unwrap().game().unwrap();
        game.reshuffle(&SearchOptions::new().seed(1)).unwrap();
        while let Some(step) = game.hint(&SearchOptions::new()).unwrap() {
            game.play(step.ends()[0], step.ends()[1]).unwrap();
        }
        assert!(game.is_cleared(), "{mode}");
    }
}
