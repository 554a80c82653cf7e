//! This search improves one game by simulated annealing, until it clears the board.
//!
//! On a large board most moves have nothing to do with each other, and a search that backtracks must find them all
//! again after each change. This one changes a single move, keeps every later one that is still legal, and plays on.
//! A game is better if it is longer, leaves more tiles exposed, and has finished some classes before starting on others,
//! since tiles with many copies left find partners more easily.

use super::open_moves::OpenMoves;
use super::stacks::Stacks;
use crate::base::random::Random;
use crate::solvers::Outcome;
use crate::solvers::linking::clearing::tableau::{Pair, Tableau};
use crate::solvers::linking::meter::Halt;
use crate::solvers::linking::tuning::{
    CHANGES_PER_TURN, COST_OF_A_FIRST_PAIR, SPOTS_PER_UNIT_OF_WORK, TEMPERATURE, WORTH_OF_EXPOSURE,
};

pub(in crate::solvers::linking::clearing) struct Annealing {
    stacks: Stacks,
    open: OpenMoves,
    /// The game that is being improved, and its score.
    game: Vec<Pair>,
    score: f64,
    /// The moves that have been made on the stacks. The first `shared` are those of `game`.
    played: Vec<Pair>,
    shared: usize,
    /// For each class.
    copies_left: Vec<usize>,
    /// How many pairs the tiles that are left could form, and what each of those is worth in moves.
    matches_left: usize,
    worth_of_a_match: f64,
    work: usize,
}

impl Annealing {
    pub fn new(stacks: Stacks, tableau: &Tableau<'_>) -> Self {
        let copies_left: Vec<usize> = tableau.classes().iter().map(|class| class.len()).collect();
        let lost_by_a_first_pair = (2 * copies_left.iter().copied().fold(2, usize::max) - 3) as f64;
        Self {
            open: OpenMoves::new(&stacks, tableau),
            stacks,
            game: Vec::new(),
            score: 0.0,
            played: Vec::new(),
            shared: 0,
            matches_left: copies_left.iter().map(|copies| copies * (copies - 1) / 2).sum(),
            worth_of_a_match: COST_OF_A_FIRST_PAIR / lost_by_a_first_pair,
            copies_left,
            work: 0,
        }
    }

    /// Tries some changes. If one gives a solution, the tableau is left cleared.
    pub fn advance(&mut self, tableau: &mut Tableau<'_>, random: &mut Random) -> Result<Outcome, Halt> {
        for _ in 0..CHANGES_PER_TURN {
            self.change(tableau, random);
            self.play_on(tableau, random);
            tableau.meter.spend(std::mem::take(&mut self.work))?;
            if 2 * self.played.len() == tableau.tile_count() {
                tableau.rewind(0);
                self.played.iter().for_each(|&pair| tableau.play(pair));
                return Ok(Outcome::Solution(()));
            }
            self.keep_if_good_enough(random);
        }
        Ok(Outcome::Paused)
    }

    /// Plays the game again with one move put off, or with another put in. Late changes are cheaper, and are likelier.
    fn change(&mut self, tableau: &Tableau<'_>, random: &mut Random) {
        let game = std::mem::take(&mut self.game);
        let choices = game.len() + 1;
        let kept = game.len() - random.below(choices * choices).pow(2) / choices.pow(3);
        while self.played.len() > kept.min(self.shared) {
            self.take_back();
        }
        game[self.played.len()..kept].iter().for_each(|&pair| self.play(pair));
        self.shared = kept;
        let (first, rest) = match &game[kept..] {
            [put_off, rest @ ..] if random.below(2) == 0 => {
                let (before, after) = rest.split_at(random.below(rest.len() + 1));
                before.iter().for_each(|&pair| _ = self.play_if_legal(tableau, pair));
                (Some(*put_off), after)
            }
            rest => {
                self.find_moves();
                (self.open.pairs.get(random.below(self.open.pairs.len())).copied(), rest)
            }
        };
        first.iter().chain(rest).for_each(|&pair| _ = self.play_if_legal(tableau, pair));
        self.game = game;
    }

    /// Plays until no move is left, the classes with the fewest copies first.
    fn play_on(&mut self, tableau: &Tableau<'_>, random: &mut Random) {
        loop {
            self.find_moves();
            let (mut pairs, before) = (std::mem::take(&mut self.open.pairs), self.played.len());
            random.shuffle(&mut pairs);
            pairs.sort_by_key(|&[tile, _]| self.copies_left[usize::from(self.open.classes[tile])]);
            pairs.iter().for_each(|&pair| _ = self.play_if_legal(tableau, pair));
            self.open.pairs = pairs;
            if self.played.len() == before {
                return;
            }
        }
    }

    fn keep_if_good_enough(&mut self, random: &mut Random) {
        let score = self.played.len() as f64
            + self.worth_of_a_match * self.matches_left as f64
            + WORTH_OF_EXPOSURE * self.open.exposed.len() as f64;
        // Each further unit of slack is half as likely. A logarithm might not round alike on every machine.
        let bits = random.next_u64();
        let slack = f64::from(bits.leading_zeros()) + f64::from(bits as u8) / 256.0;
        if score + TEMPERATURE * slack >= self.score {
            self.game.truncate(self.shared);
            self.game.extend(&self.played[self.shared..]);
            (self.score, self.shared) = (score, self.played.len());
        }
    }

    fn find_moves(&mut self) {
        self.open.find(&self.stacks);
        self.work += self.open.exposed.len() / 2 + self.stacks.field.area() / SPOTS_PER_UNIT_OF_WORK;
    }

    #[inline]
    fn play_if_legal(&mut self, tableau: &Tableau<'_>, pair @ [one, other]: Pair) -> bool {
        let Some((from, to)) = self.stacks.spot(one).zip(self.stacks.spot(other)) else { return false };
        let ends = || [(from, tableau.label(one)), (to, tableau.label(other))];
        let is_legal = self.stacks.joins(from, to) && tableau.sieve.passes(&self.stacks.field, ends());
        if is_legal {
            self.play(pair);
        }
        is_legal
    }

    #[inline]
    fn play(&mut self, pair: Pair) {
        self.stacks.flip(pair);
        self.played.push(pair);
        let copies = &mut self.copies_left[usize::from(self.open.classes[pair[0]])];
        self.matches_left -= 2 * *copies - 3;
        *copies -= 2;
        self.work += 2;
    }

    #[inline]
    fn take_back(&mut self) {
        let Some(pair) = self.played.pop() else { return };
        self.stacks.flip(pair);
        let copies = &mut self.copies_left[usize::from(self.open.classes[pair[0]])];
        *copies += 2;
        self.matches_left += 2 * *copies - 3;
    }
}
