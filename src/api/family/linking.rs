//! Linking puzzles: pairs of tiles to join and remove.

use std::sync::Arc;

use itertools::Itertools;

use super::{Family, Made, Painter, linking_hints, of_another_family};
use crate::api::answers::{Challenge, Dealing, Deck, Export, Hint, Key};
use crate::formats::dot;
use crate::formats::saved::SavedSolution;
use crate::kinds::Goal;
use crate::language::{CheckedPuzzle, Linking};
use crate::render::{Figure, links, moves_figure};
use crate::tasks::check::Findings;
use crate::tasks::levels::{NewBoard, new_boards};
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

    fn naming(&self, message: &Message) -> Message {
        message.with_cells_as_typed()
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

    fn unsolved(&self, style: &Style) -> Result<Figure, Error> {
        Ok(figure(&self.linking, &[], style))
    }

    fn export_formats(&self) -> &'static [Format] {
        &[Format::Dot]
    }

    fn why_only_one(&self) -> Option<Message> {
        Some(message!("linking-has-one-answer", all = Setting::All, limit = Setting::Limit))
    }

    fn at(&self, position: &Position, notes: &mut Vec<Note>) -> Result<Arc<dyn Family>, Error> {
        let board = position.game(&self.linking, notes)?.board().clone();
        let linking = Arc::new(self.linking.starting_from(board)?);
        Ok(Arc::new(Self { checked: self.checked.clone(), linking }))
    }

    fn hint(&self, position: &Position, options: &SearchOptions) -> Result<Hint, Error> {
        linking_hints::hint(&self.linking, position, false, options)
    }

    fn hint_all(&self, position: &Position, options: &SearchOptions) -> Result<Hint, Error> {
        linking_hints::hint(&self.linking, position, true, options)
    }

    fn generate(&self, request: &GenerateOptions, options: &SearchOptions, made: Made<'_>) -> Result<Deck, Error> {
        let dealt = new_boards(&self.checked, request, options, &mut |new| made(challenge(new.clone())))?;
        Ok(Deck::new(dealt, challenge, Vec::new()))
    }

    fn export(&self, _heading: &str, _style: &Style, options: &SearchOptions) -> Result<Export, Error> {
        if options.distinct {
            self.check_distinct()?;
        }
        let game = self.linking.game();
        let [from, to] = self.pair_to_export(&game, options)?;
        Ok(Export::new(dot::state_graph(&game, from, to)?))
    }

    fn badges(&self, board: &crate::Board) -> Result<crate::model::Badges, Error> {
        self.linking.badges_on(board)
    }

    fn game(&self) -> Result<Game, Error> {
        Ok(self.linking.game())
    }
}

impl LinkingFamily {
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

fn figure(linking: &Linking, moves: &[crate::Move], style: &Style) -> Figure {
    moves_figure(&linking.board, &linking.badges, &linking.rules, moves, style)
}

fn challenge(NewBoard { text, params, linking, solution, grade }: NewBoard) -> Challenge {
    let (start, saved) = (linking.clone(), SavedSolution::of_moves(&linking.grid, &solution));
    let key = Key { params, solution: solution.clone().into(), saved, steps: Default::default() };
    let plain = Challenge::new(text, key, move |style: &Style| figure(&start, &[], style));
    let dealt =
        plain.dealt(Dealing { board: linking.board.clone(), difficulty: grade.map(|(_, difficulty)| difficulty) });
    match grade {
        Some((level, _)) => dealt.graded(level, move |style| figure(&linking, &solution, style)),
        None => dealt,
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
        figure(self.linking, solution.moves(), &self.style)
    }
}
