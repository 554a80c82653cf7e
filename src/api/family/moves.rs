//! Puzzles whose pieces move: a start, steps, and a goal to reach in the fewest moves.

use std::sync::Arc;

use itertools::Itertools;

use super::{Family, Made, Painter};
use crate::api::answers::{Advice, Challenge, Deck, Export, Hint, Key};
use crate::base::limits::DOT_NODES;
use crate::formats::position::{how_to_go_on, written_placements};
use crate::formats::saved::SavedSolution;
use crate::formats::{dot, lurd};
use crate::kinds::Piece;
use crate::language::{CaseList, CheckedPuzzle, MoveGame, MovePuzzle};
use crate::model::StepSketch;
use crate::render::Figure;
use crate::render::moves::{self, Stage, Teller, moves_of};
use crate::tasks::check::Findings;
use crate::tasks::count::Job;
use crate::tasks::moves::{MoveSearch, NewStart, new_starts};
use crate::tasks::solve::SolutionSearch;
use crate::{
    Cell, Error, Format, GenerateOptions, Grid, Input, Message, Note, Placement, Position, Reasoning, SearchOptions,
    Setting, Solution, Style, Technique, ToMessage, Violation, message,
};

pub(super) struct MoveFamily {
    pub checked: CheckedPuzzle,
    pub puzzle: Arc<MovePuzzle>,
}

impl Family for MoveFamily {
    fn name(&self) -> &'static str {
        "moves"
    }

    fn refusal(&self, what: &dyn ToMessage) -> Error {
        self.puzzle.refusal(what)
    }

    fn grid(&self) -> &Grid {
        &self.puzzle.grid
    }

    fn moves(&self) -> Option<&Arc<MovePuzzle>> {
        Some(&self.puzzle)
    }

    fn pieces(&self) -> &[Piece] {
        &self.puzzle.pieces
    }

    fn placements(&self, piece: &str, cells: &[Cell]) -> Result<Vec<Placement>, Violation> {
        self.puzzle.always.packing().placements_of(piece, cells, None)
    }

    fn check(&self) -> Result<Findings, Error> {
        Findings::of_moves(&self.checked.file, &self.puzzle)
    }

    fn search(&self, options: &SearchOptions) -> Result<Box<dyn SolutionSearch>, Error> {
        self.puzzle.check_has_goal()?;
        Ok(Box::new(MoveSearch::new(&self.puzzle, options)?))
    }

    fn best_is(&self, moves: i64) -> Message {
        message!("fewest-moves", moves)
    }

    fn count(&self, options: &SearchOptions) -> Result<Job, Error> {
        Ok(Job::of_moves(&self.puzzle, options))
    }

    fn count_series(&self, cases: &Arc<CaseList>, options: &SearchOptions) -> Result<Job, Error> {
        Job::of_series(cases, options)
    }

    fn verify(&self, solution: &Solution) -> Result<(), Violation> {
        MoveGame::after(&self.puzzle, solution.steps().iter().map(StepSketch::from))?.check_goal()
    }

    fn save(&self, solution: &Solution) -> SavedSolution {
        SavedSolution::of_steps(&self.puzzle, solution.steps())
    }

    fn restore(&self, saved: &SavedSolution) -> Result<Solution, Violation> {
        Ok(MoveGame::after(&self.puzzle, saved.sketches()?)?.so_far())
    }

    fn read_answer(&self, input: &Input, _notes: &mut Vec<Note>) -> Result<Option<SavedSolution>, Error> {
        let text = input.text()?;
        match lurd::read(&self.puzzle, text) {
            Some(path) => Ok(Some(SavedSolution::of_paths(self.grid(), [path]))),
            // For saved moves with a slip in them, their own reader has the better message.
            None if text.contains("moves") && text.contains('[') => Ok(None),
            None => Err(Error::new(message!("answer-is-not-moves")).with_hint(message!("answer-is-not-moves-hint"))),
        }
    }

    fn painter(&self, style: &Style) -> Box<dyn Painter + '_> {
        Box::new(StepPainter { puzzle: &self.puzzle, style: style.clone() })
    }

    fn as_read(&self, style: &Style) -> String {
        Stage::for_text(&self.puzzle).text(&self.puzzle.start, &[], &style.clone().colour(false))
    }

    fn unsolved(&self, style: &Style) -> Result<Figure, Error> {
        Ok(at_start(&self.puzzle, style))
    }

    fn answer_key(&self, solution: &Solution, style: &Style) -> Figure {
        moves::answer_key(&self.puzzle, solution.steps(), style)
    }

    fn solution_formats(&self) -> &'static [Format] {
        const WITH_LURD: &[Format] = &[Format::Text, Format::Json, Format::Toml, Format::Svg, Format::Lurd];
        if lurd::walker(&self.puzzle).is_some() { WITH_LURD } else { Format::WORDS_OR_PICTURE }
    }

    fn export_formats(&self) -> &'static [Format] {
        &[Format::Dot]
    }

    fn export(&self, _heading: &str, _style: &Style, options: &SearchOptions) -> Result<Export, Error> {
        let mut search = MoveSearch::new(&self.puzzle, options)?;
        let too_many = || DOT_NODES.exceeded(format!("more than {}", DOT_NODES.most));
        let (compiled, graph) = search.state_graph(DOT_NODES.most as usize)?.ok_or_else(too_many)?;
        Ok(Export::new(dot::position_graph(compiled, &graph)))
    }

    fn at(&self, position: &Position, notes: &mut Vec<Note>) -> Result<Arc<dyn Family>, Error> {
        let puzzle = position.move_game(&self.checked, &self.puzzle, notes)?.rest();
        Ok(Arc::new(Self { checked: self.checked.clone(), puzzle }))
    }

    fn hint(&self, position: &Position, options: &SearchOptions) -> Result<Hint, Error> {
        let mut notes = Vec::new();
        let game = position.move_game(&self.checked, &self.puzzle, &mut notes)?;
        let rest = game.rest();
        let mut search = MoveSearch::new(&rest, options)?;
        let hint = match search.next()? {
            Some(solution) => next_move(&rest, &solution),
            None => lost(&game, &search.reason(), options)?,
        };
        Ok(hint.with_notes(notes))
    }

    fn hint_all(&self, _position: &Position, _options: &SearchOptions) -> Result<Hint, Error> {
        let what = Setting::All;
        Err(Error::new(message!("only-for-linking", what)).with_hint(message!("leave-setting-out", what)))
    }

    fn generate(&self, request: &GenerateOptions, options: &SearchOptions, made: Made<'_>) -> Result<Deck, Error> {
        let dealt = new_starts(&self.checked, request, options, &mut |new| made(challenge(new.clone())))?;
        let only = dealt.cards.iter().exactly_one().ok().and_then(|new| new.solution.objective);
        Ok(Deck::new(dealt, challenge, only.map(|moves| Note::new(self.best_is(moves))).into_iter().collect()))
    }
}

fn at_start(puzzle: &MovePuzzle, style: &Style) -> Figure {
    Stage::for_figure(puzzle).figure(&puzzle.start, &[], style)
}

fn challenge(NewStart { text, params, puzzle, solution, level }: NewStart) -> Challenge {
    let (start, saved) = (puzzle.clone(), SavedSolution::of_steps(&puzzle, solution.steps()));
    let steps = [("objective".to_owned(), solution.objective.into())].into_iter().collect();
    let plain = Challenge::new(text, Key { params, solution: solution.clone(), saved, steps }, move |style| {
        at_start(&start, style)
    });
    match level {
        Some(level) => plain.graded(level, move |style| moves::answer_key(&puzzle, solution.steps(), style)),
        None => plain,
    }
}

fn next_move(puzzle: &Arc<MovePuzzle>, solution: &Solution) -> Hint {
    let (left, steps) = (solution.objective.unwrap_or(0), moves_of(solution.steps()).next().unwrap_or_default());
    let game = MoveGame::after(puzzle, steps.iter().map(StepSketch::from)).expect("the whole solution has been played");
    let (after, teller) = (game.position().to_vec(), Teller::new(puzzle));
    let hint = match steps.iter().find(|step| puzzle.ways.is_counted(step.name())).or(steps.first()) {
        None => Hint::new(Advice::Finished).saying(message!("goal-is-met")),
        Some(step) => {
            let cells = step.changes().iter().filter_map(|change| change.from.or(change.to)).collect_vec();
            let place = puzzle.grid.naming(&teller.piece(step));
            let lines = vec![teller.one_move(steps), message!("moves-left", moves = left)];
            let reasoning = Reasoning::new(Technique::new("move", message!("technique-shortest")), place, cells, lines);
            let hint = Hint::new(Advice::Next(game.so_far())).reasoned(&puzzle.grid, vec![reasoning]);
            hint.leading_to(written_placements(puzzle, &after))
        }
    };
    let (words, next) = (hint.explanation().cloned(), hint.next_position().map(str::to_owned));
    let moved = steps.first().map(|step| step.mover().from);
    let mover = puzzle.start.iter().filter(|placed| moved == Some(Some(placed.first_cell()))).cloned().collect_vec();
    let scene = Arc::new((puzzle.clone(), moves::moved_by(steps, &after), after, mover, words));
    let [of_text, of_figure, before_text, before_figure] = [(); 4].map(|()| scene.clone());
    let text = move |style: &Style| {
        let (puzzle, moved, after, _, words) = &*of_text;
        let lines = words.iter().flat_map(|words| words.printable_lines(style.wording)).map(|line| line + "\n");
        let go_on = next.iter().map(|position| how_to_go_on(position, style));
        Stage::for_text(puzzle).text(after, moved, style) + &lines.chain(go_on).join("")
    };
    let figure = move |style: &Style| {
        let (puzzle, moved, after, _, words) = &*of_figure;
        let lines = words.iter().flat_map(|words| words.printable_lines(style.wording)).collect_vec();
        Stage::for_figure(puzzle).figure(after, moved, style).over_lines(&lines)
    };
    hint.with_data(SavedSolution::of_steps(puzzle, steps))
        .with_key("moves_left", left)
        .illustrated(text, figure)
        .pointing(
            move |style| Stage::for_text(&before_text.0).text(&before_text.0.start, &before_text.3, style),
            move |style| Stage::for_figure(&before_figure.0).figure(&before_figure.0.start, &before_figure.3, style),
        )
}

/// If the steps so far are known, it says how many moves to take back. Once lost a game stays so, so they are bisected.
fn lost(game: &MoveGame, reason: &Message, options: &SearchOptions) -> Result<Hint, Error> {
    let played = game.so_far();
    let moves = moves_of(played.steps()).collect_vec();
    let (mut kept, mut lost) = (0, moves.len());
    while kept < lost {
        let middle = (kept + lost) / 2;
        let earlier = MoveGame::after(game.puzzle(), moves[..middle].iter().copied().flatten().map(StepSketch::from));
        match MoveSearch::new(&earlier.expect("these moves have been played").rest(), options)?.is_solvable()? {
            true => kept = middle + 1,
            false => lost = middle,
        }
    }
    Ok(match lost.checked_sub(1).map(|last_good| moves.len() - last_good) {
        Some(moves) => Hint::hopeless(message!("take-back-moves", moves, reason)).undoing(moves),
        None => Hint::hopeless(reason.clone()),
    })
}

struct StepPainter<'a> {
    puzzle: &'a Arc<MovePuzzle>,
    style: Style,
}

impl Painter for StepPainter<'_> {
    fn text(&mut self, solution: &Solution) -> String {
        match self.style.format {
            Format::Lurd => lurd::write(self.puzzle, solution.steps()).unwrap_or_default() + "\n",
            _ => moves::solution_text(self.puzzle, solution.steps(), &self.style),
        }
    }

    fn figure(&mut self, solution: &Solution) -> Figure {
        moves::solution_figure(self.puzzle, solution.steps(), &self.style)
    }
}
