//! Positions of moving pieces as pictures, and their moves in words.

use std::sync::Arc;

use itertools::Itertools;

use super::paint::PALETTE;
use super::{Figure, Highlight, Picture, Style, in_sequence};
use crate::base::message::Joint;
use crate::base::sorting::OrderedByKey;
use crate::base::text::printable;
use crate::geometry::{Cell, Grid, GridBuilder};
use crate::language::{ConstraintPuzzle, MoveGame, MovePuzzle, Packing};
use crate::model::logic::Logic;
use crate::model::{Change, Colour, Orientation, Piece, PieceStep, Placement};
use crate::{Message, Solution, ToMessage, message};

const TARGET: &str = "◇";
const WALL: Colour = Colour([0x5b, 0x60, 0x68]);
/// More boards would take hundreds of megabytes.
const MOST_BOARDS: usize = 2000;

/// A puzzle of moves as a packing to draw. Its grid has the targets as its only labels.
pub(crate) struct Stage {
    packing: ConstraintPuzzle,
    /// The walls beside the floor lie on the grid as one more piece.
    walls: Vec<Placement>,
    /// Whether moves name cells, so that the rows and columns need numbers.
    is_numbered: bool,
}

impl Stage {
    /// Text has no shade for a wall, so each of its cells is a block with a name.
    pub fn for_text(puzzle: &MovePuzzle) -> Self {
        Self::new(puzzle, "###", 1)
    }

    pub fn for_figure(puzzle: &MovePuzzle) -> Self {
        Self::new(puzzle, "", usize::MAX)
    }

    fn new(puzzle: &MovePuzzle, wall_name: &str, cells_in_a_wall: usize) -> Self {
        let walls = walls(puzzle);
        let mut grid = GridBuilder::new(puzzle.grid.lattice(), puzzle.grid.span().clone());
        let mark = |cell: Cell| match (puzzle.is_floor(cell), puzzle.targets.get(&cell)) {
            (true, Some(owner)) => format!("{TARGET}{owner}"),
            (false, _) if walls.binary_search(&cell).is_err() => ".".to_owned(),
            _ => "#".to_owned(),
        };
        let drawn = puzzle.grid.positions().try_for_each(|cell| grid.put(cell, &mark(cell), false, 0));
        let grid = Arc::new(drawn.and_then(|()| grid.finish(None)).expect("it is as large as the puzzle's own grid"));
        let mut pieces = coloured(puzzle);
        let wall = |cells: &[Cell]| {
            let (name, cells) = (wall_name.into(), cells.to_vec());
            let orientation =
                Orientation { piece: puzzle.pieces.len(), name, cells, edges: None, markings: Vec::new() };
            Placement { orientation: Arc::new(orientation), shift: Cell::default() }
        };
        pieces.push(Piece { name: wall_name.into(), colour: Some(WALL), count: 1..=1, ..pieces[0].clone() });
        let own = &puzzle.always.puzzle.logic;
        let logic =
            if own.shows.is_empty() { Logic::default() } else { Logic { instances: Vec::new(), ..own.clone() } };
        let packing = Packing { grid: grid.clone(), pieces: pieces.into(), constraints: Vec::new() };
        Self {
            packing: ConstraintPuzzle::new(grid, Some(packing), logic),
            walls: walls.chunks(cells_in_a_wall).map(wall).collect(),
            is_numbered: !puzzle.ways.rewrites.is_empty() || !puzzle.start.iter().map(Placement::piece).all_unique(),
        }
    }

    fn draw<T>(&self, position: &[Placement], marked: &[Placement], draw: impl Fn(Picture<'_>) -> T) -> T {
        let position = Solution::from(position.iter().chain(&self.walls).cloned().collect_vec());
        let highlight = Highlight { placements: marked, ..Highlight::default() };
        draw(Picture::of_solution(&self.packing, &position).highlighting(highlight).numbered(self.is_numbered))
    }

    pub fn text(&self, position: &[Placement], marked: &[Placement], style: &Style) -> String {
        self.draw(position, marked, |picture| picture.text(style))
    }

    pub fn figure(&self, position: &[Placement], marked: &[Placement], style: &Style) -> Figure {
        self.draw(position, marked, |picture| picture.figure(style))
    }
}

/// The cells that no piece may be on, and that touch the floor.
fn walls(puzzle: &MovePuzzle) -> Vec<Cell> {
    let lattice = puzzle.grid.lattice();
    let around = [0, 1].map(|column| lattice.steps_around(Cell::new(0, column)));
    let touches_floor =
        |cell: Cell| around[usize::from(!lattice.allows_shift(cell))].iter().any(|&step| puzzle.is_floor(cell + step));
    puzzle.grid.cells().filter(|&cell| !puzzle.is_floor(cell) && touches_floor(cell)).collect()
}

/// A piece keeps its colour wherever it goes. Pieces that nothing tells apart share one, and so do many tiles.
pub(crate) fn coloured(puzzle: &MovePuzzle) -> Vec<Piece> {
    let has_many_names = puzzle.is_named.iter().filter(|&&is_named| is_named).count() > PALETTE.len() / 2;
    let look = |index: usize| {
        (&puzzle.pieces[index].orientations[0].cells, (puzzle.is_named[index] && !has_many_names).then_some(index))
    };
    // The pieces that the goal is about get the first colour, which is red.
    let order = (0..puzzle.pieces.len()).ordered_by_key(|&index| !puzzle.is_named[index]);
    let looks = order.map(look).unique().collect_vec();
    let paint = |(index, piece): (usize, &Piece)| {
        let own = looks.iter().position(|&other| other == look(index)).unwrap_or(0) + usize::from(has_many_names);
        Piece {
            colour: piece.colour.or(Some(PALETTE[own % PALETTE.len()].colour)),
            start: Some(Vec::new()),
            ..piece.clone()
        }
    };
    puzzle.pieces.iter().enumerate().map(paint).collect()
}

/// Such as "up" or "down and left", as the board is drawn.
pub(crate) fn direction(grid: &Grid, from: Cell, to: Cell) -> Message {
    let (a, b) = (grid.centre(from), grid.centre(to));
    let word = |axis: usize, words: [&'static str; 2]| {
        ((b[axis] - a[axis]).abs() > 0.01).then(|| words[usize::from(b[axis] > a[axis])])
    };
    let flat = [word(1, ["up", "down"]), word(0, ["left", "right"])].into_iter().flatten().join("-");
    let ways = [Some(flat).filter(|flat| !flat.is_empty()), word(2, ["below", "above"]).map(str::to_owned)];
    Message::list(ways.into_iter().flatten().map(|way| message!("direction", way)), Joint::And)
}

/// The steps of each move.
pub(crate) fn moves_of(steps: &[PieceStep]) -> impl Iterator<Item = &[PieceStep]> {
    steps.chunk_by(|a, b| a.number == b.number)
}

/// Puts moves into words, by the file's own names.
pub(crate) struct Teller<'a> {
    puzzle: &'a MovePuzzle,
    /// The rewrites that take a piece further than to a neighbour, and so are told by where it lands.
    leaps: Vec<&'a str>,
}

impl<'a> Teller<'a> {
    pub fn new(puzzle: &'a MovePuzzle) -> Self {
        let is_a_leap = |ends: [Option<Cell>; 2]| {
            ends[0].zip(ends[1]).is_none_or(|(from, to)| !puzzle.grid.neighbours(from).contains(&to))
        };
        let leaps = puzzle.ways.rewrites.iter().filter(|rewrite| is_a_leap(rewrite.changes[0].1));
        Self { puzzle, leaps: leaps.map(|rewrite| &*rewrite.name).dedup().collect() }
    }

    /// Such as `G: down, left 2` or `peg at r2c4: jump to r4c4, to r4c6`.
    pub fn one_move(&self, steps: &[PieceStep]) -> Message {
        let trips = steps.chunk_by(|a, b| a.mover().to.is_some() && a.mover().to == b.mover().from);
        self.puzzle.grid.naming(&Message::list(trips.map(|trip| self.trip(trip)), Joint::Semicolon))
    }

    pub fn numbered(&self, steps: &[PieceStep]) -> Message {
        message!("numbered-move", number = steps[0].number, words = self.one_move(steps))
    }

    /// The piece that makes a step, with its cell if it has copies.
    pub fn piece(&self, step: &PieceStep) -> Message {
        let Change { piece, from, to } = step.mover();
        let mut copies = self.puzzle.start.iter().filter(|placed| *placed.piece() == **piece);
        let is_alone = copies.next().is_some_and(|only| self.puzzle.ways.keeps_number_of(only.piece_index()))
            && copies.next().is_none();
        match from.or(*to).filter(|_| !is_alone) {
            Some(cell) => message!("piece-on-cell", piece = &**piece, cell),
            None => (**piece).to_message(),
        }
    }

    fn trip(&self, steps: &[PieceStep]) -> Message {
        let is_plain =
            self.puzzle.ways.rewrites.is_empty() && self.puzzle.ways.slides.iter().map(|slide| &slide.name).all_equal();
        let phrase = |steps: &[PieceStep]| match self.ways(steps) {
            ways if ways.is_empty() => steps[0].name().to_message(),
            ways if is_plain => Message::list(ways, Joint::Clauses),
            ways => message!("named-steps", name = steps[0].name(), ways = Message::list(ways, Joint::Clauses)),
        };
        let phrases = Message::list(steps.chunk_by(|a, b| a.name == b.name).map(phrase), Joint::Semicolon);
        message!("piece-goes", piece = self.piece(&steps[0]), phrases)
    }

    /// These steps have one name.
    fn ways(&self, steps: &[PieceStep]) -> Vec<Message> {
        let (grid, lattice) = (&self.puzzle.grid, self.puzzle.grid.lattice());
        let ends =
            steps.iter().filter_map(|step| step.mover().from.zip(step.mover().to)).filter(|(from, to)| from != to);
        if self.leaps.contains(&steps[0].name()) {
            return ends.map(|(_, cell)| message!("way-to", cell)).collect();
        }
        let measured = ends.map(|(from, to)| {
            let cells =
                lattice.line(from, lattice.bearings(from, to)[0]).take(grid.volume()).position(|cell| cell == to);
            (direction(grid, from, to), cells.unwrap_or(1))
        });
        let merged = measured.coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) });
        merged.map(|(way, cells)| message!("way-and-cells", way, cells)).collect()
    }
}

/// The pieces that the last of these steps leaves where they were not.
pub(crate) fn moved_by(steps: &[PieceStep], after: &[Placement]) -> Vec<Placement> {
    let ends = steps.last().into_iter().flat_map(PieceStep::changes).filter_map(Change::to).collect_vec();
    after.iter().filter(|placed| ends.contains(&placed.first_cell())).cloned().collect()
}

/// Each move of a solution with the position after it, for as long as they are legal.
fn played<'s>(
    puzzle: &Arc<MovePuzzle>,
    steps: &'s [PieceStep],
) -> impl Iterator<Item = (&'s [PieceStep], Vec<Placement>)> {
    let mut game = MoveGame::new(puzzle);
    moves_of(steps).map_while(move |steps| {
        steps.iter().try_for_each(|step| game.play_step(step)).ok().map(|()| (steps, game.position().to_vec()))
    })
}

/// The start and the moves and, with [`Style::steps`], the board after each.
pub(crate) fn solution_text(puzzle: &Arc<MovePuzzle>, steps: &[PieceStep], style: &Style) -> String {
    let (stage, teller) = (Stage::for_text(puzzle), Teller::new(puzzle));
    let (mut text, mut positions) = (stage.text(&puzzle.start, &[], style), played(puzzle, steps).take(MOST_BOARDS));
    for steps in moves_of(steps) {
        let line = printable(&style.say(&teller.numbered(steps))).into_owned();
        match style.steps.then(|| positions.next()).flatten() {
            Some((_, after)) => text += &format!("\n{line}\n{}", stage.text(&after, &moved_by(steps, &after), style)),
            None => text += &format!("{line}\n"),
        }
    }
    text
}

/// Every position, each with the move that led to it.
pub(crate) fn solution_figure(puzzle: &Arc<MovePuzzle>, steps: &[PieceStep], style: &Style) -> Figure {
    let (stage, teller) = (Stage::for_figure(puzzle), Teller::new(puzzle));
    let start = stage.figure(&puzzle.start, &[], style).over_lines(&[style.say(&message!("the-start"))]);
    let after = |(steps, position): (&[PieceStep], Vec<Placement>)| {
        stage.figure(&position, &moved_by(steps, &position), style).over_lines(&[style.say(&teller.numbered(steps))])
    };
    let boards = [start].into_iter().chain(played(puzzle, steps).take(MOST_BOARDS).map(after)).collect_vec();
    let more = moves_of(steps).count().saturating_sub(MOST_BOARDS);
    in_sequence(&boards).over_lines(&Vec::from_iter((more > 0).then(|| style.say(&message!("more-moves", more)))))
}

/// The moves as one paragraph, for a reader who has the puzzle on another page.
pub(crate) fn answer_key(puzzle: &MovePuzzle, steps: &[PieceStep], style: &Style) -> Figure {
    let teller = Teller::new(puzzle);
    let listed = moves_of(steps).map(|steps| style.say(&teller.numbered(steps))).join(" · ");
    Figure::default().over_lines(&[listed])
}
