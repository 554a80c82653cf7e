//! Linking puzzles: pairs of tiles to join and remove.

use std::sync::Arc;

use itertools::Itertools;

use super::{Family, Painter, of_another_family};
use crate::api::answers::{Advice, Challenge, Deck, Export, Hint};
use crate::formats::dot;
use crate::formats::position::{how_to_go_on, on_one_line};
use crate::formats::saved::SavedSolution;
use crate::kinds::Goal;
use crate::language::{CheckedPuzzle, Linking};
use crate::render::{Figure, links, moves_figure};
use crate::solvers::linking::after_removal;
use crate::tasks::check::Findings;
use crate::tasks::generate;
use crate::tasks::solve::{LinkSearch, SolutionSearch};
use crate::{
    Cell, Error, Format, Game, GenerateOptions, Grid, Message, Move, Note, Position, SearchOptions, Setting, Solution,
    Style, ToMessage, Violation, message,
};

pub(super) struct LinkingFamily {
    pub checked: CheckedPuzzle,
    pub linking: Arc<Linking>,
}

impl Family for LinkingFamily {
    fn name(&self) -> &'static str {
        "linking"
    }

    fn refusal(&self, what: &dyn ToMessage) -> Error {
        self.linking.refusal(what)
    }

    fn grid(&self) -> &Grid {
        &self.linking.grid
    }

    fn check(&self) -> Result<Findings, Error> {
        Ok(Findings::of_linking(&self.checked.file, &self.linking))
    }

    fn search(&self, options: &SearchOptions) -> Result<Box<dyn SolutionSearch>, Error> {
        if options.forced {
            return Err(self.refusal(&Setting::Forced));
        }
        Ok(Box::new(LinkSearch::new(&self.linking, options)))
    }

    fn verify(&self, solution: &Solution) -> Result<(), Violation> {
        self.linking.verify(solution.moves())
    }

    fn painter(&self, style: &Style) -> Box<dyn Painter + '_> {
        Box::new(MovePainter { linking: &self.linking, style: style.clone() })
    }

    fn save(&self, solution: &Solution) -> SavedSolution {
        SavedSolution::of_moves(self.grid(), solution.moves())
    }

    fn restore(&self, saved: &SavedSolution) -> Result<Solution, Violation> {
        let moves = saved.moves.as_ref().ok_or_else(|| of_another_family("moves"))?;
        let restored: Vec<Move> = moves.iter().zip(1..).map(|(saved, number)| saved.restore(number)).try_collect()?;
        Ok(restored.into())
    }

    fn unsolved(&self, _style: &Style) -> Result<Figure, Error> {
        Ok(moves_figure(&self.linking.board, &self.linking.rules, &[]))
    }

    fn export_formats(&self) -> &'static [Format] {
        &[Format::Dot]
    }

    fn why_only_one(&self) -> Option<Message> {
        Some(message!("linking-has-one-answer", all = Setting::All, limit = Setting::Limit))
    }

    fn at(&self, position: &Position, notes: &mut Vec<Note>) -> Result<Arc<dyn Family>, Error> {
        let board = position.game(&self.linking, notes)?.board().clone();
        let linking = Arc::new(Linking { board, ..Linking::clone(&self.linking) });
        Ok(Arc::new(Self { checked: self.checked.clone(), linking }))
    }

    fn hint(&self, position: &Position, options: &SearchOptions) -> Result<Hint, Error> {
        let mut notes = Vec::new();
        let game = position.game(&self.linking, &mut notes)?;
        let hint = match self.linking.answer(&game, options)? {
            Ok(moves) => self.first_move(game, moves.into_iter().next()),
            Err(reason) => Hint::hopeless(reason),
        };
        Ok(hint.with_notes(notes))
    }

    fn generate(&self, request: &GenerateOptions, options: &SearchOptions) -> Result<Deck, Error> {
        if request.size.is_some() {
            return Err(self.refusal(&Setting::Size).with_hint(message!("size-is-fixed")));
        }
        if let Some(setting) = request.grading_setting() {
            return Err(self.refusal(&setting).with_hint(message!("deals-have-no-levels", seed = Setting::Seed)));
        }
        let (text, dealt) = generate::deal(&self.checked, &self.linking, options)?;
        Ok(Deck::of_one(Challenge::new(text, move |_: &Style| moves_figure(&dealt.board, &dealt.rules, &[]))))
    }

    fn export(&self, _heading: &str, _style: &Style, options: &SearchOptions) -> Result<Export, Error> {
        if options.distinct {
            self.check_distinct()?;
        }
        let game = self.linking.game();
        let [from, to] = self.pair_to_export(&game, options)?;
        Ok(Export::new(dot::state_graph(&game, from, to)?))
    }

    fn game(&self) -> Result<Game, Error> {
        Ok(self.linking.game())
    }
}

impl LinkingFamily {
    /// `step` is `None` on a board that is already clear.
    fn first_move(&self, game: Game, step: Option<Move>) -> Hint {
        let moves = step.iter().cloned().collect_vec();
        let (board, linking) = (game.board().clone(), self.linking.clone());
        let data = self.save(&moves.clone().into());
        let figure = move |_: &Style| moves_figure(&board, &linking.rules, &moves);
        let Some(step) = step else {
            let text = |style: &Style| style.say(&message!("board-cleared-in", moves = 0)) + "\n";
            return Hint::new(Advice::Finished).with_data(data).illustrated(text, figure);
        };
        let position = on_one_line(&Linking::rows_of(&after_removal(game.board(), &self.linking.rules, step.ends())));
        let next = (self.linking.goal == Goal::Clear).then(|| position.clone());
        let hint = Hint::new(Advice::Next(vec![step.clone()].into())).with_data(data).leading_to(position);
        let text = move |style: &Style| {
            let go_on = next.as_ref().map_or(String::new(), |position| how_to_go_on(position, style));
            format!("{}\n{go_on}", links::draw_move(&game, &step, style).trim_end())
        };
        hint.illustrated(text, figure)
    }

    /// For a board to clear, the graph is that of the first move.
    fn pair_to_export(&self, game: &Game, options: &SearchOptions) -> Result<[Cell; 2], Error> {
        if let Goal::Link(from, to) = self.linking.goal {
            return Ok([from, to]);
        }
        if let Some(hint) = game.hint(options)? {
            return Ok(hint.ends());
        }
        match game.search_moves(options)?.first() {
            Some(step) => Ok(step.ends()),
            None => Err(Error::new(message!("no-move-to-export")).with_hint(message!("no-move-to-export-hint"))),
        }
    }
}

struct MovePainter<'a> {
    linking: &'a Linking,
    style: Style,
}

impl Painter for MovePainter<'_> {
    fn text(&mut self, solution: &Solution) -> String {
        let game = self.linking.game();
        let drawing = match solution.moves() {
            [step] if self.linking.goal != Goal::Clear => links::draw_move(&game, step, &self.style),
            moves => links::draw_clearing(&game, moves, &self.style),
        };
        format!("{}\n", drawing.trim_end())
    }

    fn figure(&mut self, solution: &Solution) -> Figure {
        moves_figure(&self.linking.board, &self.linking.rules, solution.moves())
    }
}
