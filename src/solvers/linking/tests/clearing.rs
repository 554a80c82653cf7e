//! These test whole games against an exhaustive search, and the reasons that a lost board gives.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;

fn reason(picture: &str, rules: Rules) -> String {
    match Game::new(board(picture), rules).solve(&SearchOptions::new()).unwrap() {
        Verdict::Hopeless(reason) => reason,
        Verdict::Cleared(_) => panic!("{picture} was cleared"),
    }
}

/// Stops after so many polls, which bounds work rather than time.
fn polls(most: usize) -> SearchOptions {
    let count = AtomicUsize::new(0);
    SearchOptions::new().stop_when(move || count.fetch_add(1, Ordering::Relaxed) >= most)
}

#[test]
fn verdicts_agree_with_exhaustive_search() {
    let (mut random, mut cleared) = (Random::new(2), 0);
    for _ in 0..3000 {
        let game = random_game(&mut random);
        let moves = solution(&game);
        assert_eq!(moves.is_some(), reference::is_winnable(game.board(), game.rules()), "{game:?}");
        moves.iter().for_each(|moves| assert_replays(&game, moves));
        cleared += usize::from(moves.is_some());
    }
    assert!((1000..2700).contains(&cleared), "both verdicts must be common, but {cleared} were cleared");
}

#[test]
fn forgetting_never_changes_a_verdict() {
    let mut random = Random::new(4);
    for _ in 0..2000 {
        let game = random_game(&mut random);
        let forgetful = game.setup().clear_within(&SearchOptions::new(), 0, 1024).unwrap();
        assert_eq!(forgetful.is_ok(), solution(&game).is_some(), "{game:?}");
    }
}

#[test]
fn a_hopeless_verdict_gives_its_reason() {
    let straight = Rules { turns: Some(0), ..Rules::default() };
    let alike = Rules { alike: vec![vec!["A".into(), "a".into()]], ..Rules::default() };
    for (picture, rules, expected) in [
        (
            "AAA",
            Rules::default(),
            "some moves are left, but there are 3 tiles `A`, and an odd number cannot be paired off",
        ),
        ("A#a#A", alike, "no move is left, and there are 3 tiles `A` or `a`, and an odd number cannot be paired off"),
        ("AB/BA", Rules::default(), "no move is left: no two equal tiles can be linked"),
        ("ABCC/BA##", straight, "some moves are left, but the tile at (0, 0) can never be linked"),
        ("ABCC/BADD", Rules::default(), "some moves are left, but 4 tiles can never be freed"),
    ] {
        assert_eq!(reason(picture, rules), expected);
    }
    let halves = format!("{0}#{0}", "A".repeat(101));
    for rules in [Rules::default(), falling(&board(&halves), Direction::Left)] {
        assert!(reason(&halves, rules).contains("one of 101 that can pair only with each other"));
    }
}

#[test]
fn large_easy_boards_take_little_work() {
    let mut random = Random::new(5);
    let nested: Vec<String> = (0..2000).chain((0..2000).rev()).map(|class: u32| class.to_string()).collect();
    let (many_copies, one_class) = (uniform_deal(20, 150, 150, &mut random), uniform_deal(140, 70, 9800, &mut random));
    let games = [
        Game::new(Board::new(1, nested.len(), nested.iter().map(|label| Square::Tile(label))), Rules::default()),
        Game::new(many_copies.clone(), Rules { margin: 1, ..Rules::default() }),
        Game::new(many_copies.clone(), Rules { turns: None, ..Rules::default() }),
        Game::new(many_copies.clone(), falling(&many_copies, Direction::Left)),
        Game::new(one_class, Rules { turns: Some(0), ..Rules::default() }),
    ];
    for game in games {
        let tiles = game.board().tiles().count();
        let verdict = game.solve(&polls(tiles / 32 + 200)).unwrap();
        assert!(matches!(verdict, Verdict::Cleared(moves) if 2 * moves.len() == tiles));
    }
}

#[test]
fn a_search_is_reproducible_and_can_be_stopped() {
    let game = Game::new(uniform_deal(8, 18, 8, &mut Random::new(6)), Rules { margin: 1, ..Rules::default() });
    let solve = |seed| game.solve(&SearchOptions::new().seed(seed)).unwrap();
    assert!(solve(1) == solve(1) && solve(1) != solve(2));
    assert!(game.solve(&polls(0)).unwrap_err().is_stopped());
    assert!(game.clone().reshuffle(&polls(0)).unwrap_err().is_stopped());
}
