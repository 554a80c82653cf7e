//! New puzzles as the text of a `.puz` file. Each is built again from that text, and checked, before it is given out.

use itertools::Itertools;

use super::cards::{Card, Grader, Maker};
use super::deck::{self, CardSource, Dealt, GenerateOptions, Try};
use super::solve::{CoverSearch, SolutionSearch};
use crate::base::text::plural;
use crate::kinds::Goal;
use crate::language::{Body, CheckedPuzzle, Linking, Packing, Rewrite};
use crate::syntax::picture_text;
use crate::{Error, Level, Note, SearchOptions};

/// A card, and the text of its puzzle.
type WrittenCard = (Card, String);

/// How often tiles are dealt again when a deal changes the meaning of a rule.
const MOST_DEALS: u64 = 200;

/// Cards for a packing puzzle, each with the text of its file, and notes on them all.
pub(crate) fn cards(
    puzzle: &CheckedPuzzle,
    packing: &Packing,
    request: &GenerateOptions,
    options: &SearchOptions,
) -> Result<(Dealt<WrittenCard>, Vec<Note>), Error> {
    const REPLACED: &str = "the file's own givens already had one solution, so the new ones take their place";
    const HANGING: &str = "no card was found whose given pieces all stay up, so some may hang in the air";
    if let Some(joined) = puzzle.in_one_file()? {
        return cards(&joined, &joined.packing(&"`generate`")?, request, options);
    }
    let Some(maker) = Maker::new(packing, options)? else {
        return Err(Error::unsolvable(CoverSearch::of_packing(packing, options)?.reason()));
    };
    let mut rewrite = Rewrite::new(puzzle)?;
    rewrite.remove(&maker.replaces.iter().collect_vec());
    let writer = Writer { puzzle, packing, blank: rewrite.finish(), options };

    let (mut dealt, stay_up) = if request.grading_setting().is_some() {
        let grader = Grader::new(&maker)?;
        let stay_up = grader.pieces_stay_up();
        (deck::deal(&mut (grader, writer), request, options)?, stay_up)
    } else {
        let (card, stay_up) = maker.fewest_givens()?;
        let name = format!("Challenge {}", options.seed.unwrap_or(0));
        (Dealt { cards: vec![writer.written(card, &name)?], scarce: Vec::new(), shortage: None }, stay_up)
    };
    dealt.cards.sort_by_key(|(card, _)| card.effort);
    let notes = [(!maker.replaces.is_empty()).then_some(REPLACED), (!stay_up).then_some(HANGING)];
    Ok((dealt, notes.into_iter().flatten().map(Note::new).collect()))
}

struct Writer<'a> {
    puzzle: &'a CheckedPuzzle,
    packing: &'a Packing,
    /// The file's text before the givens.
    blank: String,
    options: &'a SearchOptions,
}

impl Writer<'_> {
    fn written(&self, card: Card, name: &str) -> Result<(Card, String), Error> {
        let given = plural(card.shown.len(), "piece");
        let mut text = format!("{}\n// {name}: with {given} given, there is exactly one solution.\n", self.blank);
        if !card.givens.is_empty() {
            let kind = self.puzzle.file.registry().challenge_kind()?;
            text += &format!("constraint {kind}({})\n", picture_text(&self.packing.given_rows(&card.givens)));
        }
        check_one_solution(&self.puzzle.rebuilt_from(&text)?, self.options)?;
        Ok((card, text))
    }
}

impl CardSource for (Grader<'_>, Writer<'_>) {
    type Card = (Card, String);

    fn try_for(&mut self, level: Level, rise: f64) -> Result<Try<Self::Card>, Error> {
        let (grader, writer) = self;
        Ok(match grader.try_for(level, rise)? {
            Try::Made(card) => Try::Made(writer.written(card, &format!("A challenge of level {level}"))?),
            Try::Again => Try::Again,
            Try::Out(shortage) => Try::Out(shortage),
        })
    }
}

fn check_one_solution(card: &CheckedPuzzle, options: &SearchOptions) -> Result<(), Error> {
    let mut search = CoverSearch::of_packing(&card.packing(&"`generate`")?, options)?;
    if search.next()?.is_some() && search.next()?.is_none() {
        return Ok(());
    }
    Err(Error::new("with the givens written into the file, it does not have exactly one solution")
        .with_hint("a kind that acts as a given must read its picture as `given` does"))
}

/// The text of a linking puzzle with its tiles dealt afresh, and that puzzle, which can be cleared.
pub(crate) fn deal(
    puzzle: &CheckedPuzzle,
    linking: &Linking,
    options: &SearchOptions,
) -> Result<(String, std::sync::Arc<Linking>), Error> {
    if let Some(joined) = puzzle.in_one_file()? {
        return deal(&joined, linking, options);
    }
    let last_constraint = &linking.constraints[linking.constraints.len() - 1].span;
    if linking.goal != Goal::Clear {
        let error = Error::new("`generate` deals boards to be cleared, but this puzzle's goal is one pair");
        return Err(error.with_hint("replace `link` with `constraint clear`").at(last_constraint));
    }
    let seed = options.seed.unwrap_or(0);
    for attempt in 0..MOST_DEALS {
        let mut game = linking.game();
        game.reshuffle(&options.clone().seed(seed.wrapping_add(attempt << 48)))
            .map_err(|error| if error.is_stopped() { error } else { Error::unsolvable(error.words().clone()) })?;
        let mut rewrite = Rewrite::new(puzzle)?;
        rewrite.set_grid(&picture_text(&Linking::rows_of(game.board())));
        let text = format!("{}\n// Deal {seed}, which can be cleared.\n", rewrite.finish());
        // A constraint that names cells by a label means other cells once the tiles have moved.
        if let Ok(CheckedPuzzle { body: Body::Linking(dealt), .. }) = puzzle.rebuilt_from(&text)
            && dealt.answer(&dealt.game(), options)?.is_ok()
        {
            return Ok((text, dealt));
        }
    }
    Err(Error::new(format!(
        "a constraint changes its meaning when tiles move, and none of {MOST_DEALS} deals could be cleared"
    ))
    .with_hint("name cells by their places, such as `column(0)` or a picture, and not by the tiles on them")
    .at(linking.grid.span()))
}
