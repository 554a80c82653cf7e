//! The steps of a packing that must come apart are the moves that take it apart.

use itertools::Itertools;
use serde_json::{Map, json};

use super::Commentary;
use crate::base::search::Stopped;
use crate::base::text::printable;
use crate::formats::listing::Shown;
use crate::formats::saved::saved_cell;
use crate::kinds::points;
use crate::language::ConstraintPuzzle;
use crate::render::Picture;
use crate::render::moves::direction;
use crate::solvers::moves::disassembly::{Aim, Effort, Separation, Slide, level, take_apart};
use crate::{Cell, Format, Message, SearchOptions, Solution, Style, base::message::Joint, message};

/// The search for the fewest moves gives up after trying so many, which takes a few seconds.
const MOST_MOVES_TRIED: u64 = 20_000_000;

/// `None` unless a constraint of the puzzle asks for them.
pub(super) fn commentary(
    puzzle: &ConstraintPuzzle,
    solution: &Solution,
    style: &Style,
    options: &SearchOptions,
) -> Result<Option<Commentary>, Stopped> {
    let is_asked =
        puzzle.packing.iter().flat_map(|packing| packing.constraints.iter()).any(|one| one.rule.shows_disassembly());
    let Some(axes) = puzzle.grid.lattice().axes().filter(|_| is_asked) else { return Ok(None) };
    let (pieces, options) = (points(solution.placements()), options.for_inner_search());
    let is_affordable = |effort: Effort| match effort.moves_tried > MOST_MOVES_TRIED {
        true => Err(Stopped::AsAsked),
        false => options.poll_holding(effort.bytes),
    };
    let (separations, are_fewest) = match take_apart(&pieces, axes, Aim::Fewest, is_affordable) {
        Ok(fewest) => (fewest, true),
        Err(_) => {
            options.poll()?;
            (take_apart(&pieces, axes, Aim::Short, |effort| options.poll_holding(effort.bytes))?, false)
        }
    };
    let separations = separations.filter(|separations| !separations.is_empty());
    Ok(separations.map(|all| describe(puzzle, solution, &all, are_fewest.then(|| level(&all)), style)))
}

fn describe(
    puzzle: &ConstraintPuzzle,
    solution: &Solution,
    separations: &[Separation],
    level: Option<String>,
    style: &Style,
) -> Commentary {
    let (grid, placements) = (&puzzle.grid, solution.placements());
    let moves = separations.iter().flat_map(|separation| &separation.moves);
    let step = |slide: &Slide| Cell::in_layer(slide.step[0], slide.step[1], slide.step[2]);
    if style.format.is_data() {
        let entry = |slide: &Slide| {
            let names = slide.pieces.iter().map(|&index| placements[index].piece()).collect_vec();
            json!({ "pieces": names, "placements": slide.pieces, "step": saved_cell(grid, step(slide)), "distance": slide.distance })
        };
        let disassembly = json!({ "level": level, "moves": moves.map(entry).collect_vec() });
        return Commentary { keys: Map::from_iter([("disassembly".to_owned(), disassembly)]), ..Commentary::default() };
    }
    // Copies are told apart as the picture does it: by number where there are layers, and otherwise by a cell.
    let name = |&index: &usize| -> Message {
        let (placed, piece) = (&placements[index], placements[index].piece());
        match placements.iter().positions(|other| other.piece() == piece).collect_vec()[..] {
            [_] => piece.into(),
            [first, ..] if grid.layers() > 1 && placed.cells().len() > 1 => {
                format!("{piece}:{}", index - first + 1).into()
            }
            _ => grid.naming(&message!("piece-on-cell", piece, cell = placed.first_cell())),
        }
    };
    let line = |(slide, number): (&Slide, usize)| {
        let (pieces, way) =
            (Message::list(slide.pieces.iter().map(name), Joint::And), direction(grid, Cell::default(), step(slide)));
        let words = match slide.distance {
            Some(cells) => message!("group-slides", pieces, way, cells),
            None => message!("group-comes-off", pieces, way),
        };
        message!("numbered-move", number, words)
    };
    let level = level.map_or_else(|| message!("burr-level-unknown"), |level| message!("burr-level", level));
    let lines = moves.zip(1..).map(line).chain([level]).map(|line| style.say(&line)).collect_vec();
    let picture = Picture::of_solution(puzzle, solution);
    let shown = match style.format {
        Format::Svg => Shown::Figure(picture.figure(style).over_lines(&lines)),
        _ => Shown::Text(lines.iter().fold(picture.text(style), |text, line| text + &printable(line) + "\n")),
    };
    Commentary { shown: Some(shown), ..Commentary::default() }
}
