//! Decks of graded cards.

use crate::support::{Scratch, pipe, run};
use itertools::Itertools;
use puzzle_engine::{Answer, GenerateOptions, Level, Params, PuzzleFile, SearchOptions, Status};

const PAIR: &str = "grid 2 x 3\npiece L { #. / ## }\npiece J { #. / ## }\nconstraint fill";

#[test]
fn cards_run_from_easy_to_hard_and_each_has_one_solution() {
    let deck = run("generate soma --cards 6 --format json").json();
    let cards = deck["puzzles"].as_array().unwrap();
    let levels = cards.iter().map(|card| card["level"].as_str().unwrap()).collect_vec();
    assert_eq!(levels, ["easy", "easy", "medium", "medium", "hard", "hard"]);
    assert_eq!(deck["puzzle"], cards[0]["puzzle"]);
    for card in cards {
        assert_eq!(pipe("count -", card["puzzle"].as_str().unwrap()).answer(), "1");
    }
}

#[test]
fn every_move_of_a_starter_card_is_forced() {
    let card = run("generate iq-puzzler-pro --level easy").answer().to_owned();
    let (mut position, mut moves) = ("{.}".to_owned(), 0);
    loop {
        let hint = pipe(&format!("hint - --position '{position}' --format json"), &card).json();
        let Some(next) = hint["position"].as_str() else { break };
        assert!(hint["because"][0]["rule"].as_str().is_some_and(|why| !why.contains("other way")), "{hint}");
        (position, moves) = (next.to_owned(), moves + 1);
    }
    assert!((2..=4).contains(&moves), "{moves}");
}

#[test]
fn too_few_cards_is_an_answer() {
    let deck = pipe("generate - --cards 50 --format json", PAIR);
    deck.ends(1, &["only 2 cards", "exhausted"]);
    pipe("generate - --level hard", PAIR).ends(1, &["no hard card"]);
    pipe("generate - --cards 2", PAIR).ends(0, &["other levels make up"]);
    pipe("generate - --cards 0", PAIR).ends(2, &["at least one"]);
    pipe("generate - --cards 1001", PAIR).ends(2, &["limit"]);

    let scratch = Scratch::new();
    scratch.write("old.svg", "old").pipe("generate - --level hard -o old.svg", PAIR).ends(1, &[]);
    assert_eq!(scratch.read("old.svg"), "old");
}

#[test]
fn the_answers_have_pages_of_their_own() {
    let titled = format!("puzzle \"<b>&\"\n{PAIR}");
    let page = |flags: &str| pipe(&format!("generate - --cards 2 --format svg {flags}"), &titled);
    let size = |flags| {
        let written = page(flags);
        let document = roxmltree::Document::parse(written.answer()).unwrap();
        ["width", "height"].map(|side| document.root_element().attribute(side).unwrap().to_owned())
    };
    assert_eq!([size("--paper letter"), size("--paper letter --page 2")], [["8.5in", "22in"], ["8.5in", "11in"]]);
    assert!(!page("--page 1").answer().contains("Answers") && page("--page 2").answer().contains("Answers"));
    page("--page 3").ends(2, &["from 1 to 2"]);
}

#[test]
fn a_stop_keeps_the_cards_so_far() {
    let made = std::sync::Arc::new(std::sync::atomic::AtomicU64::new(0));
    let (told, order) = (made.clone(), std::sync::atomic::Ordering::Relaxed);
    let options = SearchOptions::new()
        .on_progress(move |progress| told.store(progress.solutions.to_u64().unwrap(), order))
        .stop_when(move || made.load(order) == 2);
    let puzzle = PuzzleFile::shipped("kanoodle").unwrap().build(&Params::new()).unwrap();
    let deck = puzzle.generate_deck(&GenerateOptions::new().cards(9).level(Level::Easy), &options).unwrap();
    assert_eq!((deck.status(), deck.challenges().len()), (Status::Stopped, 2));
}
