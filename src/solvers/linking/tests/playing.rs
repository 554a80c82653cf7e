//! These test moves, hints, undo and gravity as a player meets them.

use super::*;
use crate::solvers::linking::after_removal;

fn play(game: &mut Game, from: (i32, i32), to: (i32, i32)) -> Move {
    game.play(Cell::new(from.0, from.1), Cell::new(to.0, to.1)).unwrap()
}

fn under_gravity(picture: &str) -> Game {
    Game::new(board(picture), falling(&board(picture), Direction::Down))
}

#[test]
fn moves_hints_and_undo_hold_throughout_random_games() {
    let mut random = Random::new(10);
    for _ in 0..500 {
        let (mut game, mut earlier) = (random_game(&mut random), Vec::new());
        loop {
            let pairs: Vec<[Cell; 2]> = game.moves().iter().map(Move::ends).collect();
            assert_eq!(pairs, reference::legal_pairs(game.board(), game.rules()), "{game:?}");
            match game.hint(&SearchOptions::new()).unwrap() {
                Some(step) => {
                    assert!(pairs.contains(&step.ends()));
                    assert!(reference::is_winnable(
                        &after_removal(game.board(), game.rules(), step.ends()),
                        game.rules()
                    ));
                }
                None => assert!(game.is_cleared() || solution(&game).is_none()),
            }
            let Some(&[from, to]) = pairs.get(random.below(pairs.len())) else { break };
            earlier.push((game.board().clone(), game.play(from, to).unwrap()));
        }
        for (board, step) in earlier.into_iter().rev() {
            assert_eq!((game.undo(), game.board()), (Some(step), &board));
        }
        assert_eq!(game.undo(), None);
    }
}

#[test]
fn moves_are_sought_from_every_tile_of_a_class() {
    let game = Game::new(board("ABAAB/####A"), Rules::default());
    assert_eq!(game.moves().iter().map(Move::ends).collect::<Vec<_>>(), [[Cell::new(0, 2), Cell::new(0, 3)]]);
    assert!(solution(&Game::new(board("ABAABA"), Rules::default())).is_some());
}

#[test]
fn a_dead_end_is_judged_after_the_tiles_have_fallen() {
    let picture = "A./B./CA/CB";
    let rules = Rules { turns: Some(0), ..falling(&board(picture), Direction::Down) };
    let unfallen = after_removal(&board(picture), &Rules::default(), [Cell::new(2, 0), Cell::new(3, 0)]);
    assert!(Game::new(unfallen, rules.clone()).moves().is_empty());
    let mut game = Game::new(board(picture), rules);
    assert_replays(&game, &solution(&game).unwrap());
    play(&mut game, (2, 0), (3, 0));
    assert_eq!(game.moves().len(), 2);
}

#[test]
fn undo_under_gravity_restores_two_tiles_of_one_column() {
    for (from, to) in [((1, 0), (3, 0)), ((3, 0), (1, 0))] {
        let mut game = under_gravity("B./A./C./A./D.");
        play(&mut game, from, to);
        assert_eq!(game.board(), &board("../../B./C./D."));
        game.undo();
        assert_eq!(game.board(), &board("B./A./C./A./D."));
    }
}

#[test]
fn undo_brings_back_the_same_members_of_a_group() {
    let seasons = ["春", "夏", "秋", "冬"].map(String::from).to_vec();
    let mut game = Game::new(board("春夏秋冬"), Rules { alike: vec![seasons], ..Rules::default() });
    play(&mut game, (0, 2), (0, 1));
    assert_eq!(game.board().to_string(), "春 .  .  冬");
    game.undo();
    assert_eq!(game.board(), &board("春夏秋冬"));
}

#[test]
fn the_board_is_taken_as_written_until_the_first_removal() {
    let mut game = under_gravity("AAB/.../..#/B..");
    play(&mut game, (0, 0), (0, 1));
    assert_eq!(game.board(), &board(".../..B/..#/B.."));
}

#[test]
fn gravities_act_once_each_in_order_and_within_their_cells() {
    let start = board("B.../..../..AA");
    let rule =
        |direction, columns: i32| Gravity { direction, cells: start.cells().filter(|c| c.column < columns).collect() };
    let after =
        |gravity| after_removal(&start, &Rules { gravity, ..Rules::default() }, [Cell::new(2, 2), Cell::new(2, 3)]);
    assert_eq!(after(vec![rule(Direction::Down, 1), rule(Direction::Right, 3)]), board("..../..../..B."));
    assert_eq!(after(vec![rule(Direction::Right, 3), rule(Direction::Down, 1)]), board("..B./..../...."));
}

#[test]
fn a_reshuffle_leaves_nothing_to_undo() {
    let mut game = Game::new(board("AABC/DDCB"), Rules::default());
    play(&mut game, (0, 0), (0, 1));
    game.reshuffle(&SearchOptions::new()).unwrap();
    assert_eq!((game.undo(), game.board().tiles().count()), (None, 6));
}
