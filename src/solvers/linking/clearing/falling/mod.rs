//! These two searches are for boards on which each tile can slide only one way. `settling` proves that one is lost, and
//! `annealing` finds long games. Neither is complete, so they take turns with backtracking.

mod annealing;
mod open_moves;
mod settling;
mod stacks;

pub(super) use annealing::Annealing;
pub(super) use settling::Settling;
pub(super) use stacks::Stacks;

#[cfg(test)]
mod tests {
    use super::open_moves::OpenMoves;
    use super::*;
    use crate::base::random::Random;
    use crate::solvers::Outcome;
    use crate::solvers::linking::clearing::{Backtracking, Tableau};
    use crate::solvers::linking::meter::Meter;
    use crate::solvers::linking::tests::{falling, random_game, uniform_deal};
    use crate::solvers::linking::{Direction, Rules};
    use crate::{Game, SearchOptions};

    fn games(random: &mut Random) -> Vec<Game> {
        let game = |round: usize| {
            let Some(&(rows, columns, copies)) = [(4, 5, 2), (4, 6, 4), (3, 6, 2)].get(round % 6) else {
                return random_game(random);
            };
            let board = uniform_deal(rows, columns, copies, random);
            let falls = falling(&board, Direction::ALL[random.below(4)]);
            Game::new(board, Rules { margin: random.below(2), turns: Some(1 + random.below(2)), ..falls })
        };
        (0..3000).map(game).collect()
    }

    #[test]
    fn settling_and_annealing_agree_with_backtracking() {
        let (mut random, options) = (Random::new(5), SearchOptions::new());
        let (mut proofs, mut split_proofs, mut wins) = (0, 0, 0);
        for game in games(&mut random) {
            let mut tableau = Tableau::new(game.setup(), Meter::new(&options));
            let (Some(stacks), Some(first), None) = (Stacks::new(&tableau), game.moves().pop(), game.odd_tiles())
            else {
                continue;
            };
            let first_game = first.ends().map(|cell| tableau.tile_at(tableau.field.spot(cell)).unwrap()).to_vec();
            let (mut settling, mut annealing) = (Settling::new(stacks.clone()), Annealing::new(stacks, &tableau));
            let ended = |outcome: Outcome| Some(outcome).filter(|&outcome| outcome != Outcome::Paused);
            let (cases, settled) =
                (1..).find_map(|case| Some((case, ended(settling.advance(&mut tableau).unwrap())?))).unwrap();
            let mut backtracking = Backtracking::new(first_game, 1 << 20);
            let searched = (0..).find_map(|_| ended(backtracking.advance(&mut tableau, &mut random).unwrap())).unwrap();
            if settled == Outcome::Finished {
                assert_eq!(searched, Outcome::Finished, "{game:?}");
                (proofs, split_proofs) = (proofs + 1, split_proofs + usize::from(cases > 1));
            }
            if annealing.advance(&mut tableau, &mut random).unwrap().is_solution() {
                assert!(game.setup().follow(&tableau.into_origins(), &options).unwrap().is_some(), "{game:?}");
                wins += 1;
            }
        }
        assert!(
            proofs > 100 && split_proofs > 0 && wins > 100,
            "{proofs} proofs, {split_proofs} by cases, and {wins} wins"
        );
    }

    #[test]
    fn the_quick_list_has_every_move_throughout_a_game() {
        let (mut random, options) = (Random::new(6), SearchOptions::new());
        for game in games(&mut random).into_iter().filter(|game| game.rules().pair_filters.is_empty()) {
            let mut tableau = Tableau::new(game.setup(), Meter::new(&options));
            let Some(mut stacks) = Stacks::new(&tableau) else { continue };
            let mut open = OpenMoves::new(&stacks, &tableau);
            loop {
                open.find(&stacks);
                let mut found: Vec<_> =
                    open.pairs.iter().map(|&[one, other]| [one.min(other), one.max(other)]).collect();
                found.sort_unstable();
                let later_partners = |tile| {
                    tableau
                        .partners(tile, |other, is_present| is_present && other > tile)
                        .into_iter()
                        .map(move |other| [tile, other])
                };
                let present = (0..stacks.homes.len()).filter(|&tile| stacks.spot(tile).is_some());
                assert_eq!(found, present.flat_map(later_partners).collect::<Vec<_>>(), "{game:?}");
                let Some(&pair) = found.get(random.below(found.len())) else { break };
                stacks.flip(pair);
                tableau.play(pair);
            }
        }
    }
}
