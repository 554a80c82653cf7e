//! New boards of a linking game, plain or graded. Each is built again from its text, and cleared, before it is given out.
//!
//! A level is relative to the layout: an easy deal is among the easiest that its cells and tiles allow. So the dealer
//! first grades some ordinary deals, and then swaps the tiles of others until they reach the score that it wants.

mod layout;
mod scale;

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use self::layout::Layout;
use self::scale::Scale;
use super::deck::{self, Dealt, OnCard, Order, Shortage};
use super::tuning::{FAILED_LEVELS_IN_A_ROW, MOST_STEERING_STEPS, STEERING_STEPS};
use crate::base::random::Random;
use crate::kinds::Goal;
use crate::language::{Body, CheckedPuzzle, Linking, Rewrite};
use crate::solvers::linking::{Board, Deal, Difficulty, Move};
use crate::syntax::picture_text;
use crate::{Error, Game, GenerateOptions, Level, SearchOptions, message};

/// How often tiles are dealt again when a deal changes the meaning of a rule, or its walls leave no way to win.
const MOST_DEALS: u64 = 200;

#[derive(Clone)]
pub(crate) struct NewBoard {
    pub text: String,
    /// Those of the example's file that give the same board.
    pub params: Vec<(String, String)>,
    /// It is built from that text.
    pub linking: Arc<Linking>,
    pub solution: Vec<Move>,
    pub grade: Option<(Level, Difficulty)>,
}

pub(crate) fn new_boards(
    example: &CheckedPuzzle,
    request: &GenerateOptions,
    options: &SearchOptions,
    made: OnCard<'_, NewBoard>,
) -> Result<Dealt<NewBoard>, Error> {
    if let Some(setting) = request.clue_setting().or(request.steps.map(|_| crate::Setting::Steps)) {
        return Err(super::generate_options::does_not_apply(setting, message!("control-is-for-clues")));
    }
    let joined = example.in_one_file()?;
    let dealer = Dealer::new(joined.as_ref().unwrap_or(example), request, options)?;
    let seed = options.seed.unwrap_or(0);
    if request.grading_setting().is_none() {
        return Ok(Dealt::of(vec![dealer.plain(seed)?], None));
    }
    let scale = match dealer.measure_scale() {
        Err(error) if error.is_stopped() => return Ok(Dealt::of(Vec::new(), Some(Shortage::Stopped))),
        scale => scale?,
    };
    let make = |Order { level, rise }, seed, options: &SearchOptions| {
        let mut levels = Levels { dealer: Dealer { options, ..dealer.clone() }, random: Random::new(seed) };
        let mut attempts = (0..FAILED_LEVELS_IN_A_ROW).map(|_| levels.attempt(level, &scale, rise));
        let board = attempts.find_map(Result::transpose).transpose()?;
        Ok(board
            .map(|board| (FxBuildHasher.hash_one(board.linking.board.to_string()), board))
            .map(|(key, it)| (it, key)))
    };
    deck::deal_in_parallel(&make, request, options, made)
}

#[derive(Clone)]
struct Dealer<'a> {
    example: &'a CheckedPuzzle,
    /// The example on the new layout, whose rules may speak of its halves or its border.
    linking: Arc<Linking>,
    layout: Arc<Layout>,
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
        Ok(Self { example, linking, layout: layout.into(), options })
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
        let Ok(checked) = self.example.rebuilt_from(&text) else { return Ok(None) };
        let (params, linking) = (checked.params_beside(self.example), linking_of(checked));
        let game = linking.game();
        let solution = match game.setup().follow(&deal.removed, self.options)? {
            Some(moves) => Some(moves),
            None => linking.answer(&game, self.options)?.ok(),
        };
        let solution = solution.filter(|moves| linking.verify(moves).is_ok());
        Ok(solution.map(|solution| NewBoard { text, params, linking, solution, grade: None }))
    }

    /// The seeds are fixed, so that a level means the same in every run.
    fn measure_scale(&self) -> Result<Scale, Error> {
        let score = |seed| self.first(seed, |deal| Ok(Some(self.graded(deal)?.score)));
        Ok(Scale::new((0..Scale::samples_for(self.layout.tiles())).map(score).collect::<Result<_, _>>()?))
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
    random: Random,
}

impl Levels<'_> {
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
        let is_wanted = scale.level(difficulty.score) == Some(level);
        Ok(is_wanted.then_some(NewBoard { grade: Some((level, difficulty)), ..made }))
    }
}
