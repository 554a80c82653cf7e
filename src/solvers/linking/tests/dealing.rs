//! A deal must keep the tiles and their cells, and must be one that can be won.

use super::*;

fn dealt(game: &Game, seed: u64) -> Result<Game, crate::Error> {
    let mut game = game.clone();
    game.reshuffle(&SearchOptions::new().seed(seed)).map(|()| game)
}

fn assert_same_tiles_and_cells(one: &Board, other: &Board) {
    let sorted_labels = |board: &Board| itertools::sorted(board.tiles().map(|(_, label)| label.to_owned()));
    assert!(sorted_labels(one).eq(sorted_labels(other)));
    let is_tile = |board: &Board, cell| matches!(board.square(cell), Square::Tile(_));
    assert!(
        one.cells().all(|cell| one.square(cell) == other.square(cell) || is_tile(one, cell) && is_tile(other, cell))
    );
}

#[test]
fn a_reshuffle_is_winnable_and_fails_only_if_none_is() {
    let mut random = Random::new(7);
    for seed in 0..200 {
        let game = random_game(&mut random);
        match dealt(&game, seed) {
            Ok(fresh) => {
                assert_same_tiles_and_cells(game.board(), fresh.board());
                assert!(reference::is_winnable(fresh.board(), fresh.rules()), "{fresh:?}");
                assert_eq!(fresh.board(), dealt(&game, seed).unwrap().board());
            }
            Err(error) => {
                let old = game.board();
                let blank = |cell| if let Square::Tile(_) = old.square(cell) { square("A") } else { old.square(cell) };
                let all_equal = Board::new(old.rows(), old.columns(), old.cells().map(blank));
                assert!(!reference::is_winnable(&all_equal, game.rules()), "{game:?}");
                assert!(error.message().starts_with("no deal can be won"));
            }
        }
    }
}

#[test]
fn deals_look_random_where_shuffles_are_never_winnable() {
    let board = uniform_deal(20, 30, 2, &mut Random::new(8));
    for (turns, falls, most_touching) in [(0, false, 60), (1, false, 30), (2, false, 30), (1, true, 30)] {
        let rules = if falls { falling(&board, Direction::Down) } else { Rules::default() };
        let fresh = dealt(&Game::new(board.clone(), Rules { turns: Some(turns), ..rules }), 1).unwrap();
        assert_same_tiles_and_cells(&board, fresh.board());
        let touching = fresh.moves().len();
        assert!(touching <= most_touching, "{touching} of 300 pairs touch, with {turns} turns");
        if !falls {
            assert_replays(&fresh, &solution(&fresh).unwrap());
        }
    }
}

#[test]
fn seeds_give_different_deals_and_odd_tiles_give_none() {
    let game = Game::new(uniform_deal(4, 8, 4, &mut Random::new(9)), Rules::default());
    assert_ne!(dealt(&game, 1).unwrap().board(), dealt(&game, 2).unwrap().board());
    let error = dealt(&Game::new(board("AAB"), Rules::default()), 1).unwrap_err();
    assert_eq!(error.message(), "no deal can be won: there is 1 tile `B`, and an odd number cannot be paired off");
}
