//! New puzzles as the text of a `.puz` file. Each is built again from that text, and checked, before it is given out.

use std::sync::Arc;

use itertools::Itertools;

use super::cards::{Card, Effort, Grader, Maker};
use super::deck::{self, CardSource, Dealt, OnCard, Order, Try};
use super::generate_options::does_not_apply;
use super::invent::invent;
use super::logic::LogicSearch;
use super::solve::{CoverSearch, SolutionSearch};
use crate::base::sorting::OrderByKey;
use crate::base::text::plural;
use crate::language::{Body, CheckedPuzzle, ConstraintPuzzle, Packing, ParamType, Rewrite};
use crate::syntax::{Site, picture_text};
use crate::{Error, GenerateOptions, Level, Note, SearchOptions, Solution, message};

/// A puzzle of pieces or unknowns with exactly one solution.
pub(crate) struct NewPuzzle {
    pub text: String,
    /// Those of the example's file that differ, or hold clues.
    pub params: Vec<(String, String)>,
    /// It is built from that text.
    pub puzzle: Arc<ConstraintPuzzle>,
    /// The position that a solver starts from.
    pub start: Solution,
    pub solution: Solution,
    pub level: Level,
}

/// Makes what the caller wants of a new puzzle, on the thread that has made it.
pub(crate) type Finish<'a, C> = &'a (dyn Fn(NewPuzzle, &SearchOptions) -> Result<C, Error> + Sync);

/// New puzzles, and notes on them all. Their clues are either pieces that are given, or labels and sentences.
pub(crate) fn new_puzzles<C: Send>(
    example: &CheckedPuzzle,
    request: &GenerateOptions,
    options: &SearchOptions,
    finish: Finish<'_, C>,
    made: OnCard<'_, C>,
) -> Result<(Dealt<C>, Vec<Note>), Error> {
    let joined = example.in_one_file()?;
    let example = joined.as_ref().unwrap_or(example);
    if !gives_pieces(example, request, options)? {
        return invent(example, request, options, finish, made);
    }
    if let Some(setting) = request.clue_setting() {
        return Err(does_not_apply(setting, message!("control-is-for-clues")));
    }
    let resized = request.size.map(|size| resized(example, size)).transpose()?;
    cards(example, resized.as_ref().unwrap_or(example), request, options, finish, made)
}

fn model(puzzle: &CheckedPuzzle) -> &Arc<ConstraintPuzzle> {
    let Body::Constraints(model) = &puzzle.body else { unreachable!("a linking puzzle is dealt") };
    model
}

/// Whether a new puzzle is made by giving pieces. That makes nothing new of one that a picture already settles.
fn gives_pieces(example: &CheckedPuzzle, request: &GenerateOptions, options: &SearchOptions) -> Result<bool, Error> {
    let puzzle = model(example);
    let Some(packing) = puzzle.packing.as_ref().filter(|_| puzzle.has_only_pieces()) else { return Ok(false) };
    if example.file.clues().any(|(_, clue)| clue.derivation.is_some() || clue.site == Site::Rooms) {
        return Ok(false);
    }
    let has_picture_param = example.file.params().any(|(_, param_type)| param_type == ParamType::Picture);
    let has_printed_clues = match puzzle.has_rules() {
        true => !puzzle.logic.pictures.is_empty(),
        false => has_picture_param && packing.has_only_marks() && !puzzle.logic.shows.is_empty(),
    };
    if packing.has_givens() || !has_printed_clues {
        return Ok(true);
    }
    Ok(request.size.is_none() && !has_one_solution(&mut LogicSearch::new(puzzle, options)?)?)
}

fn has_one_solution(search: &mut impl SolutionSearch) -> Result<bool, Error> {
    Ok(search.next()?.is_some() && search.next()?.is_none())
}

/// The puzzle on a board of another size. Its givens were for the old board, so they go.
fn resized(example: &CheckedPuzzle, size: [usize; 2]) -> Result<CheckedPuzzle, Error> {
    let packing = example.packing(&"`generate`")?;
    let givens = packing.constraints.iter().filter(|constraint| constraint.acts_as_given);
    let mut rewrite = Rewrite::new(example)?;
    rewrite.remove(&givens.map(|constraint| &constraint.span).collect_vec());
    rewrite.set_size(size)?;
    example.rebuilt_from(&rewrite.finish())
}

fn cards<C>(
    original: &CheckedPuzzle,
    example: &CheckedPuzzle,
    request: &GenerateOptions,
    options: &SearchOptions,
    finish: Finish<'_, C>,
    made: OnCard<'_, C>,
) -> Result<(Dealt<C>, Vec<Note>), Error> {
    let packing = &example.packing(&"`generate`")?;
    let Some(maker) = Maker::new(packing, options)? else {
        return Err(Error::unsolvable(CoverSearch::of_packing(packing, options)?.reason()));
    };
    let maker = maker.graded_by(model(example));
    let mut rewrite = Rewrite::new(example)?;
    rewrite.remove(&maker.replaces.iter().collect_vec());
    let writer = Writer { packing, original, blank: example.rebuilt_from(&rewrite.finish())?, options, finish };

    let (mut dealt, stay_up) = if request.grading_setting().is_some() {
        let grader = Grader::new(&maker)?;
        let stay_up = grader.pieces_stay_up();
        (deck::deal(&mut (grader, writer), request, options, &mut |(_, card)| made(card))?, stay_up)
    } else {
        let (card, stay_up) = maker.fewest_givens()?;
        let name = format!("Challenge {}", options.seed.unwrap_or(0));
        (Dealt::of(vec![writer.written(card, &name)?], None), stay_up)
    };
    dealt.cards.order_by_key(|(effort, _)| *effort);
    let Dealt { cards, count, scarce, shortage } = dealt;
    let notes = [
        (!maker.replaces.is_empty()).then(|| message!("givens-replaced")),
        (!stay_up).then(|| message!("givens-may-hang")),
    ];
    let cards = cards.into_iter().map(|(_, card)| card).collect();
    Ok((Dealt { cards, count, scarce, shortage }, notes.into_iter().flatten().map(Note::new).collect()))
}

struct Writer<'a, C> {
    packing: &'a Packing,
    /// The puzzle that the user named.
    original: &'a CheckedPuzzle,
    /// The puzzle before the givens.
    blank: CheckedPuzzle,
    options: &'a SearchOptions,
    finish: Finish<'a, C>,
}

impl<C> Writer<'_, C> {
    fn written(&self, card: Card, name: &str) -> Result<(Effort, C), Error> {
        let given = plural(card.shown.len(), "piece");
        let (mut rewrite, givens) = (Rewrite::new(&self.blank)?, picture_text(&self.packing.given_rows(&card.givens)));
        let needs_constraint = !card.givens.is_empty() && !rewrite.give(&givens);
        let mut text = format!("{}\n// {name}: with {given} given, there is exactly one solution.\n", rewrite.finish());
        if needs_constraint {
            text += &format!("constraint {}({givens})\n", self.blank.file.registry().challenge_kind()?);
        }
        let built = self.blank.rebuilt_from(&text)?;
        if !has_one_solution(&mut CoverSearch::of_packing(&built.packing(&"`generate`")?, self.options)?)? {
            return Err(Error::new(message!("givens-not-unique")).with_hint(message!("givens-not-unique-hint")));
        }
        let (puzzle, start, solution) = (model(&built).clone(), card.shown.into(), card.solution.into());
        let (params, level) = (built.params_beside(self.original), card.effort.level);
        Ok((card.effort, (self.finish)(NewPuzzle { text, params, puzzle, start, solution, level }, self.options)?))
    }
}

impl<C> CardSource for (Grader<'_>, Writer<'_, C>) {
    type Card = (Effort, C);

    fn try_for(&mut self, order: Order) -> Result<Try<Self::Card>, Error> {
        let (grader, writer) = self;
        Ok(match grader.try_for(order)? {
            Try::Made(card) => Try::Made(writer.written(card, &format!("A challenge of level {}", order.level))?),
            Try::Again => Try::Again,
            Try::Out(shortage) => Try::Out(shortage),
        })
    }
}
