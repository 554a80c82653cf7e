//! New puzzles as the text of a `.puz` file. Each is built again from that text, and checked, before it is given out.

use std::sync::Arc;

use itertools::Itertools;

use super::cards::{Card, Effort, Grader, Maker};
use super::deck::{self, CardSource, Dealt, GenerateOptions, Try};
use super::invent::invent;
use super::logic::LogicSearch;
use super::solve::{CoverSearch, SolutionSearch};
use crate::base::text::plural;
use crate::language::{Body, CheckedPuzzle, ConstraintPuzzle, Packing, ParamType, Rewrite};
use crate::syntax::picture_text;
use crate::{Error, Level, Note, SearchOptions, Solution, message};

/// A puzzle of pieces or unknowns with exactly one solution.
#[derive(Clone)]
pub(crate) struct NewPuzzle {
    pub text: String,
    /// It is built from that text.
    pub puzzle: Arc<ConstraintPuzzle>,
    /// The position that a solver starts from.
    pub start: Solution,
    pub solution: Solution,
    pub level: Level,
}

/// New puzzles, and notes on them all. Their clues are either pieces that are given, or the labels of a picture.
pub(crate) fn new_puzzles(
    example: &CheckedPuzzle,
    request: &GenerateOptions,
    options: &SearchOptions,
    made: &mut dyn FnMut(&NewPuzzle) -> Result<(), Error>,
) -> Result<(Dealt<NewPuzzle>, Vec<Note>), Error> {
    let joined = example.in_one_file()?;
    let example = joined.as_ref().unwrap_or(example);
    match request.size {
        _ if !gives_pieces(example, request, options)? => invent(example, request, options, made),
        Some(size) => cards(&resized(example, size)?, request, options, made),
        None => cards(example, request, options, made),
    }
}

fn model(puzzle: &CheckedPuzzle) -> &Arc<ConstraintPuzzle> {
    let Body::Constraints(model) = &puzzle.body else { unreachable!("a linking puzzle is dealt") };
    model
}

/// Whether a new puzzle is made by giving pieces. That makes nothing new of one that a picture already settles.
fn gives_pieces(example: &CheckedPuzzle, request: &GenerateOptions, options: &SearchOptions) -> Result<bool, Error> {
    let puzzle = model(example);
    let Some(packing) = puzzle.packing.as_ref().filter(|_| puzzle.has_only_pieces()) else { return Ok(false) };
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

fn cards(
    example: &CheckedPuzzle,
    request: &GenerateOptions,
    options: &SearchOptions,
    made: &mut dyn FnMut(&NewPuzzle) -> Result<(), Error>,
) -> Result<(Dealt<NewPuzzle>, Vec<Note>), Error> {
    let packing = &example.packing(&"`generate`")?;
    let Some(maker) = Maker::new(packing, options)? else {
        return Err(Error::unsolvable(CoverSearch::of_packing(packing, options)?.reason()));
    };
    let maker = maker.graded_by(model(example));
    let mut rewrite = Rewrite::new(example)?;
    rewrite.remove(&maker.replaces.iter().collect_vec());
    let writer = Writer { packing, blank: example.rebuilt_from(&rewrite.finish())?, options };

    let (mut dealt, stay_up) = if request.grading_setting().is_some() {
        let grader = Grader::new(&maker)?;
        let stay_up = grader.pieces_stay_up();
        (deck::deal(&mut (grader, writer), request, options, &mut |(_, card)| made(card))?, stay_up)
    } else {
        let (card, stay_up) = maker.fewest_givens()?;
        let name = format!("Challenge {}", options.seed.unwrap_or(0));
        (Dealt { cards: vec![writer.written(card, &name)?], scarce: Vec::new(), shortage: None }, stay_up)
    };
    dealt.cards.sort_by_key(|(effort, _)| *effort);
    let Dealt { cards, scarce, shortage } = dealt;
    let notes = [
        (!maker.replaces.is_empty()).then(|| message!("givens-replaced")),
        (!stay_up).then(|| message!("givens-may-hang")),
    ];
    let cards = cards.into_iter().map(|(_, card)| card).collect();
    Ok((Dealt { cards, scarce, shortage }, notes.into_iter().flatten().map(Note::new).collect()))
}

struct Writer<'a> {
    packing: &'a Packing,
    /// The puzzle before the givens.
    blank: CheckedPuzzle,
    options: &'a SearchOptions,
}

impl Writer<'_> {
    fn written(&self, card: Card, name: &str) -> Result<(Effort, NewPuzzle), Error> {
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
        Ok((card.effort, NewPuzzle { text, puzzle, start, solution, level: card.effort.level }))
    }
}

impl CardSource for (Grader<'_>, Writer<'_>) {
    type Card = (Effort, NewPuzzle);

    fn try_for(&mut self, level: Level, rise: f64) -> Result<Try<Self::Card>, Error> {
        let (grader, writer) = self;
        Ok(match grader.try_for(level, rise)? {
            Try::Made(card) => Try::Made(writer.written(card, &format!("A challenge of level {level}"))?),
            Try::Again => Try::Again,
            Try::Out(shortage) => Try::Out(shortage),
        })
    }
}
