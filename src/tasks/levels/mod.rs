//! New boards of a linking game, plain or graded. Each is built again from its text, and cleared, before it is given out.
//!
//! A level is relative to the layout: an easy deal is among the easiest that its cells and tiles allow. So the dealer
//! first grades some ordinary deals, and then swaps the tiles of others until they reach the score that it wants.

mod layout;
mod scale;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use self::layout::Layout;
use self::scale::Scale;
use super::deck::{self, CardSource, Dealt, GenerateOptions, Shortage, Try};
use super::tuning::{FAILED_LEVELS_IN_A_ROW, MOST_STEERING_STEPS, STEERING_STEPS};
use crate::base::random::Random;
use crate::kinds::Goal;
use crate::language::{Body, CheckedPuzzle, Linking, Rewrite};
use crate::solvers::linking::{Board, Deal, Difficulty, Move};
use crate::syntax::picture_text;
use crate::{Error, Game, Level, SearchOptions, message};

/// How often tiles are dealt again when a deal changes the meaning of a rule, or its walls leave no way to win.
const MOST_DEALS: u64 = 200;

#[derive(Clone)]
pub(crate) struct NewBoard {
    pub text: String,
    /// It is built from that text.
    pub linking: Arc<Linking>,
    pub solution: Vec<Move>,
    pub grade: Option<(Level, Difficulty)>,
}

pub(crate) fn new_boards(
    example: &CheckedPuzzle,
    request: &GenerateOptions,
    options: &SearchOptions,
    made: &mut dyn FnMut(&NewBoard) -> Result<(), Error>,
) -> Result<Dealt<NewBoard>, Error> {
    let joined = example.in_one_file()?;
    let dealer = Dealer::new(joined.as_ref().unwrap_or(example), request, options)?;
    let seed = options.seed.unwrap_or(0);
    if request.grading_setting().is_none() {
        return Ok(Dealt { cards: vec![dealer.plain(seed)?], scarce: Vec::new(), shortage: None });
    }
    let mut levels = Levels { dealer, scale: None, random: Random::new(seed), seen: FxHashSet::default(), failures: 0 };
    deck::deal(&mut levels, request, options, made)
}

struct Dealer<'a> {
    example: &'a CheckedPuzzle,
    /// The example on the new layout, whose rules may speak of its halves or its border.
    linking: Arc<Linking>,
    layout: Layout,
    options: &'a SearchOptions,
}

impl<'a> Dealer<'a> {
    fn new(example: &'a CheckedPuzzle, request: &GenerateOptions, options: &'a SearchOptions) -> Result<Self, Error> {
        let mut linking = linking_of(example.clone());
        if linking.goal != Goal::Clear {
            let last_constraint = &linking.constraints[linking.constraints.len() - 1].span;
            let error = Error::new(message!("deal-for-one-pair"));
            return Err(error.with_hint(message!("deal-for-one-pair-hint")).at(last_constraint));
        }
        let layout = Layout::new(&linking, request)?;
        if request.layout_setting().is_some() {
            linking = linking_of(example.rebuilt_from(&with_board(example, &layout.board(&mut Random::new(0)))?)?);
        }
        Ok(Self { example, linking, layout, options })
    }

    /// A deal that can be won. The inner error says that these walls do not allow one, though others may.
    fn deal(&self, seed: u64) -> Result<Result<Deal, Error>, Error> {
        let game = self.linking.game_on(self.layout.board(&mut Random::new(seed)));
        let dealt = game.deal(&self.options.clone().seed(seed))?.map_err(|why| Error::unsolvable(why.words().clone()));
        if self.layout.has_loose_walls() { Ok(dealt) } else { dealt.map(Ok) }
    }

    /// The first deal that `accept` takes, of those that follow from a seed.
    fn first<T>(&self, seed: u64, accept: impl Fn(Deal) -> Result<Option<T>, Error>) -> Result<T, Error> {
        let mut failure = Error::new(message!("deals-change-rules", most_deals = MOST_DEALS))
            .with_hint(message!("deals-change-rules-hint"))
            .at(self.example.shared_grid().span());
        for attempt in 0..MOST_DEALS {
            match self.deal(seed.wrapping_add(attempt << 48))?.map(&accept) {
                Ok(accepted) => match accepted? {
                    Some(found) => return Ok(found),
                    None => continue,
                },
                Err(why) => failure = why,
            }
        }
        Err(failure)
    }

    fn plain(&self, seed: u64) -> Result<NewBoard, Error> {
        self.first(seed, |deal| self.written(&deal, &format!("Deal {seed}")))
    }

    /// `None` if the file is not won after all. A rule that names cells by a label means others once the tiles have moved.
    fn written(&self, deal: &Deal, name: &str) -> Result<Option<NewBoard>, Error> {
        let text = format!("{}\n// {name}, which can be cleared.\n", with_board(self.example, &deal.board)?);
        let Ok(linking) = self.example.rebuilt_from(&text).map(linking_of) else { return Ok(None) };
        let game = linking.game();
        let solution = match game.setup().follow(&deal.removed, self.options)? {
            Some(moves) => Some(moves),
            None => linking.answer(&game, self.options)?.ok(),
        };
        let solution = solution.filter(|moves| linking.verify(moves).is_ok());
        Ok(solution.map(|solution| NewBoard { text, linking, solution, grade: None }))
    }

    fn graded(&self, deal: Deal) -> Result<Graded, Error> {
        let game = self.linking.game_on(deal.board.clone());
        Ok(Graded { score: game.difficulty(self.options)?.score, game, deal })
    }
}

fn linking_of(puzzle: CheckedPuzzle) -> Arc<Linking> {
    let Body::Linking(linking) = puzzle.body else { unreachable!("a new board leaves the family as it is") };
    linking
}

fn with_board(example: &CheckedPuzzle, board: &Board) -> Result<String, Error> {
    let mut rewrite = Rewrite::new(example)?;
    rewrite.set_grid(&picture_text(&Linking::rows_of(board)));
    Ok(rewrite.finish())
}

struct Graded {
    deal: Deal,
    game: Game,
    score: f64,
}

struct Levels<'a> {
    dealer: Dealer<'a>,
    /// It is measured at the first try, where a stop is no error.
    scale: Option<Scale>,
    random: Random,
    seen: FxHashSet<String>,
    failures: usize,
}

impl Levels<'_> {
    /// The seeds are fixed, so that a level means the same in every run.
    fn measure_scale(&self) -> Result<Scale, Error> {
        let score = |seed| self.dealer.first(seed, |deal| Ok(Some(self.dealer.graded(deal)?.score)));
        Ok(Scale::new((0..Scale::samples_for(self.dealer.layout.tiles())).map(score).collect::<Result<_, _>>()?))
    }

    /// Swaps tiles for as long as that brings the score nearer to the level's aim.
    fn steered(&mut self, mut best: Graded, level: Level, scale: &Scale, rise: f64) -> Result<Graded, Error> {
        let aim = scale.aim(level, rise);
        let miss = |score: f64| (score / aim).ln().abs();
        for step in 0..MOST_STEERING_STEPS {
            if scale.level(best.score) == Some(level) && (step >= STEERING_STEPS || Scale::is_near(best.score, aim)) {
                break;
            }
            let setup = best.game.setup();
            let board = if best.score > aim { setup.eased(&mut self.random) } else { setup.hardened(&mut self.random) };
            let changed = self.dealer.linking.game_on(board);
            let Some(deal) = changed.setup().won_quickly(self.dealer.options, &mut self.random)? else { continue };
            let other = self.dealer.graded(deal)?;
            if miss(other.score) <= miss(best.score) {
                best = other;
            }
        }
        Ok(best)
    }

    fn attempt(&mut self, level: Level, scale: &Scale, rise: f64) -> Result<Option<NewBoard>, Error> {
        let Ok(deal) = self.dealer.deal(self.random.next_u64())? else { return Ok(None) };
        let steered = self.steered(self.dealer.graded(deal)?, level, scale, rise)?;
        if scale.level(steered.score) != Some(level) {
            return Ok(None);
        }
        let Some(made) = self.dealer.written(&steered.deal, &format!("A deal of level {level}"))? else {
            return Ok(None);
        };
        // The file is what the user gets, so the grade is the file's.
        let difficulty = made.linking.game().difficulty(self.dealer.options)?;
        let is_wanted =
            scale.level(difficulty.score) == Some(level) && self.seen.insert(made.linking.board.to_string());
        Ok(is_wanted.then_some(NewBoard { grade: Some((level, difficulty)), ..made }))
    }
}

impl CardSource for Levels<'_> {
    type Card = NewBoard;

    fn try_for(&mut self, level: Level, rise: f64) -> Result<Try<NewBoard>, Error> {
        let scale = self.scale.map_or_else(|| self.measure_scale(), Ok)?;
        self.scale = Some(scale);
        let made = self.attempt(level, &scale, rise)?;
        self.failures = if made.is_some() { 0 } else { self.failures + 1 };
        Ok(match made {
            Some(made) => Try::Made(made),
            None if self.failures.is_multiple_of(FAILED_LEVELS_IN_A_ROW) => Try::Out(Shortage::GaveUp),
            None => Try::Again,
        })
    }
}
