//! A board and its pieces are drawn here as they were read, so that a slip in a file can be seen.

use itertools::Itertools;

use super::scene::Backdrop;
use super::{Picture, Style, text};
use crate::base::text::{printable, width};
use crate::geometry::{Grid, GridBuilder, Lattice};
use crate::language::{ConstraintPuzzle, Packing};
use crate::message;
use crate::model::piece::Shape;
use crate::model::{Piece, Solution};
use crate::syntax::{picture_rows, word};

/// Anything larger would scroll the summary away.
const MOST_POSITIONS: usize = 2500;
const MOST_SHAPES: usize = 40;
const PAGE_WIDTH: usize = 80;
const BETWEEN_SHAPES: usize = 3;

/// The puzzle in the position that `start` gives, or a toy's empty tray. Under that are the pieces that are more than a
/// plain cell. There is no colour.
pub(crate) fn as_read(puzzle: &ConstraintPuzzle, start: impl FnOnce() -> Solution, style: &Style) -> String {
    let board = match puzzle.grid.volume() {
        0 => String::new(),
        1..=MOST_POSITIONS if !Backdrop::new(puzzle).has_tray() => {
            Picture::of_position(puzzle, &start()).text(&style.clone().colour(false))
        }
        _ => outline(&puzzle.grid, style),
    };
    board + &puzzle.packing.as_ref().map_or_else(String::new, |packing| pieces_as_read(packing, style))
}

fn pieces_as_read(packing: &Packing, style: &Style) -> String {
    let has_picture = |piece: &&Piece| piece.largest_size() > 1 || piece.has_labels();
    let shapes =
        packing.pieces.iter().filter(has_picture).flat_map(|piece| std::iter::repeat(piece).zip(&piece.shapes));
    let shapes = shapes.collect_vec();
    let captioned = |&(piece, shape): &(&Piece, &Shape)| {
        let drawing = shape_as_grid(packing.grid.lattice(), piece, shape).map(|grid| outline(&grid, style));
        format!("{}\n{}", printable(piece.name()), drawing.unwrap_or_default())
    };
    let blocks = shapes.iter().take(MOST_SHAPES).map(captioned).collect_vec();
    let mut text = side_by_side(&blocks);
    if shapes.len() > MOST_SHAPES {
        text += &(style.say(&message!("more-shapes", count = shapes.len() - MOST_SHAPES)) + "\n");
    }
    text
}

/// A word for each cell.
pub(crate) fn board_as_read(grid: &Grid) -> String {
    if grid.volume() > MOST_POSITIONS {
        return String::new();
    }
    let mark = |cell| match grid.label(cell) {
        Some(label) => word(&printable(label)),
        None => if grid.contains(cell) { "#" } else { "." }.to_owned(),
    };
    picture_rows(grid.size(), mark).iter().map(|row| format!("{row}\n")).collect()
}

fn outline(grid: &Grid, style: &Style) -> String {
    match grid.volume() {
        ..=MOST_POSITIONS => text::outline(grid, style),
        _ => style.say(&message!("too-large-to-draw", cells = grid.cells().count())) + "\n",
    }
}

fn shape_as_grid(lattice: Lattice, piece: &Piece, shape: &Shape) -> Option<Grid> {
    // Balls may have been drawn in the other kind of layer, where they take fewer.
    let numberings = lattice.numberings().map(|other| (other, other.adopt(&shape.cells, lattice)));
    let (lattice, cells) = numberings.min_by_key(|(_, cells)| cells.iter().map(|cell| cell.layer).unique().count())?;
    let origin = lattice.origin(cells.iter().copied());
    let mut builder = GridBuilder::new(lattice, piece.span.clone());
    for (index, &cell) in cells.iter().enumerate() {
        let label = shape.labels.get(index).and_then(Option::as_deref);
        builder.put(cell - origin, label.unwrap_or("#"), label.is_some(), piece.span.bytes.start).ok()?;
    }
    builder.finish(None).ok()
}

/// Blocks of text in as few bands as fit the page, with an empty line before each band.
fn side_by_side(blocks: &[String]) -> String {
    let mut bands: Vec<Vec<String>> = Vec::new();
    let mut left = 0;
    for block in blocks {
        let block_width = block.lines().map(width).max().unwrap_or(0);
        if bands.is_empty() || left + block_width > PAGE_WIDTH {
            bands.push(Vec::new());
            left = 0;
        }
        let Some(band) = bands.last_mut() else { continue };
        band.resize(band.len().max(block.lines().count()), String::new());
        for (line, part) in band.iter_mut().zip(block.lines()).filter(|(_, part)| !part.is_empty()) {
            *line += &format!("{}{part}", " ".repeat(left.saturating_sub(width(line))));
        }
        left += block_width + BETWEEN_SHAPES;
    }
    bands.iter().map(|band| format!("\n{}\n", band.join("\n"))).collect()
}
