//! A checked linking puzzle: its board, its rules and its goal.

use std::sync::Arc;

use super::move_rules::{MoveRule, Scope};
use super::{Constraint, Params, ParsedFile};
use crate::base::limits;
use crate::geometry::Grid;
use crate::kinds::{Goal, LinkPlan, LinkingRule, Negatives};
use crate::model::{Badges, Game};
use crate::solvers::linking::{Board, Check, Move, Rules, Square};
use crate::{Error, Message, SearchOptions, Setting, ToMessage, message, syntax};

#[derive(Clone)]
pub(crate) struct Linking {
    pub grid: Arc<Grid>,
    pub board: Board,
    pub rules: Rules,
    pub goal: Goal,
    pub constraints: Vec<Constraint<Arc<dyn LinkingRule>>>,
    pub move_rules: Vec<Arc<MoveRule>>,
    pub legend: Legend,
    /// Those of the board as it starts.
    pub badges: Badges,
    scope: Arc<Scope>,
}

impl Check for Constraint<Arc<dyn LinkingRule>> {
    fn name(&self) -> Message {
        self.to_message()
    }

    fn accepts_move(&self, board: &Board, step: &Move) -> bool {
        self.rule.check_move(board, step).is_ok()
    }

    fn accepts_end(&self, board: &Board, moves: &[Move]) -> bool {
        self.rule.check_end(board, moves).is_ok()
    }
}

/// The label of an empty square.
const EMPTY: &str = "0";

/// How the labels of a picture become the squares of a board.
#[derive(Clone)]
pub(crate) struct Legend {
    negatives: Option<Negatives>,
    /// The param by which a user can say what negative numbers are, if the file has one.
    param: Option<String>,
}

impl Legend {
    fn new(file: &ParsedFile, negatives: Option<Negatives>) -> Self {
        let offers_both = |choices: &[String]| ["wall", "empty"].iter().all(|word| choices.iter().any(|it| it == word));
        let param = file.params().find(|(param, _)| offers_both(&param.choices));
        Self { negatives, param: param.map(|(param, _)| param.name.text.clone()) }
    }

    pub fn board(&self, grid: &Grid) -> Result<Board, Error> {
        if self.negatives.is_none()
            && let Some(label) = grid.labels().find(|label| is_negative(label))
        {
            return Err(self.question(grid, label));
        }
        let square = |cell| match (grid.label(cell), self.negatives) {
            (None, _) if grid.contains(cell) => Square::Wall,
            (None, _) => Square::Empty,
            (Some(label), _) if label.trim_start_matches(EMPTY).is_empty() => Square::Empty,
            (Some(label), Some(Negatives::Wall)) if is_negative(label) => Square::Wall,
            (Some(label), Some(Negatives::Empty)) if is_negative(label) => Square::Empty,
            (Some(label), _) => Square::Tile(label),
        };
        Ok(Board::on(grid.lattice(), grid.size(), grid.positions().map(square)))
    }

    fn question(&self, grid: &Grid, label: &str) -> Error {
        let way = |meaning: &str| match &self.param {
            Some(param) => Setting::Param.with(format!("{param} {meaning}")),
            None => format!("`constraint negatives({meaning})`").into(),
        };
        let hint = message!("negative-tile-hint", wall = way("wall"), empty = way("empty"), tile = way("tile"));
        let error = Error::new(message!("negative-tile", label)).with_hint(hint);
        grid.labelled(label).into_iter().take(1).fold(error, |error, cell| grid.error_at(cell, error))
    }
}

fn is_negative(label: &str) -> bool {
    label.starts_with('-') && label.parse::<f64>().is_ok_and(|number| number < 0.0)
}

impl Linking {
    /// Makes every position a cell, since paths and tiles move through the empty ones.
    pub(super) fn board_grid(grid: Grid) -> Result<Grid, Error> {
        let refuse = |message: Message, hint: Message| Err(Error::new(message).with_hint(hint).at(grid.span()));
        if grid.volume() == 0 || grid.cells().count() == grid.volume() && grid.labels().next().is_none() {
            return refuse(message!("board-without-tiles"), message!("board-without-tiles-hint"));
        }
        Ok(grid.with_gaps_as(EMPTY))
    }

    /// The rows of a picture that reads as this board.
    pub fn rows_of(board: &Board) -> Vec<String> {
        syntax::picture_rows(board.size(), |cell| match board.square(cell) {
            Square::Empty => ".".to_owned(),
            Square::Wall => "#".to_owned(),
            Square::Tile(label) => syntax::word(label),
        })
    }

    pub(super) fn new(
        file: &ParsedFile,
        params: &Params,
        grid: &Arc<Grid>,
        constraints: Vec<Constraint<Arc<dyn LinkingRule>>>,
    ) -> Result<Self, Error> {
        let mut plan = LinkPlan::new();
        for constraint in &constraints {
            plan.add(constraint.to_message(), &*constraint.rule).map_err(|error| error.at(&constraint.span))?;
        }
        let lacks = |what: &str, line: &str| {
            Error::new(format!("this linking puzzle {what}")).with_hint(format!("add {line}")).at(&constraints[0].span)
        };
        if !plan.has_paths {
            return Err(lacks("does not say how tiles connect", "`constraint connect(turns = 2, margin = 0)`"));
        }
        let goal =
            plan.goal.ok_or_else(|| lacks("has no goal", "`constraint clear` or `constraint link(FROM, TO)`"))?;
        let checks = constraints.iter().map(|constraint| Arc::new(constraint.clone()) as Arc<dyn Check>).collect();
        let mut rules = Rules { goal, checks, ..plan.rules };
        let with_margin = (grid.rows() + 2 * rules.margin) * (grid.columns() + 2 * rules.margin) * grid.layers();
        if grid.layers() > 1 {
            limits::CELLS.check(with_margin).map_err(|error| error.at(grid.span()))?;
        }
        let scope = Scope::new(file, params, grid);
        let move_rules = MoveRule::compile_all(&scope, &mut rules)?;
        let legend = Legend::new(file, plan.negatives);
        let board = legend.board(grid)?;
        let badges = scope.badges(&board)?;
        Ok(Self { grid: grid.clone(), board, rules, goal, constraints, move_rules, legend, badges, scope })
    }

    pub fn starting_from(&self, board: Board) -> Result<Self, Error> {
        Ok(Self { badges: self.badges_on(&board)?, board, ..self.clone() })
    }

    pub fn badges_on(&self, board: &Board) -> Result<Badges, Error> {
        self.scope.badges(board)
    }

    /// The error for a task or setting that needs a puzzle with many solutions.
    pub fn refusal(&self, what: &dyn ToMessage) -> Error {
        Error::new(message!("not-for-linking", what))
            .with_hint(message!("not-for-linking-hint"))
            .at(&self.constraints[0].span)
    }

    pub fn game(&self) -> Game {
        self.game_on(self.board.clone())
    }

    /// A game under the same rules from another position, with no moves played.
    pub fn game_on(&self, board: Board) -> Game {
        Game::new(board, self.rules.clone())
    }

    /// The moves that take `game` to the goal. The inner error is the reason why there are none.
    pub fn answer(&self, game: &Game, options: &SearchOptions) -> Result<Result<Vec<Move>, Message>, Error> {
        Ok(match self.goal {
            Goal::Link(from, to) => {
                game.link(from, to, options)?.map(|step| vec![step]).map_err(|refusal| game.words_for(&refusal))
            }
            Goal::Clear => game.clear_or_explain(options)?,
        })
    }
}
