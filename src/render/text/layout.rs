//! A layout says where a grid's cells and borders fall on a terminal, with its layers side by side.

use super::canvas::{Canvas, Code, Ink, Weight, code_of};
use crate::geometry::{Cell, Grid, Lattice, Spot, Stencil};
use crate::message;
use crate::render::Style;

const BETWEEN_LAYERS: i32 = 3;
/// The room for `layer 10` and a gap.
const CAPTION_COLUMNS: i32 = 11;
const NO_CELL: u32 = u32::MAX;

/// All that a layout depends on besides its grid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Size {
    /// What to ask of a stencil. The width then grows until the middle line of every cell has `room` columns.
    pub width: i32,
    pub height: i32,
    pub room: usize,
    /// The columns and the lines to keep free on each side of the grid.
    pub margin: Spot,
    pub rim: Weight,
}

/// The side between two cells.
pub(super) struct Border {
    /// By [`Grid::index`].
    pub cells: [u32; 2],
    /// Which side of the first cell it is.
    pub side: u8,
}

/// One character of a border.
struct BorderStroke {
    /// Its place in [`Layout::borders`].
    border: u32,
    index: u32,
    code: Code,
}

pub(super) struct Layout {
    lattice: Lattice,
    pub width: i32,
    height: i32,
    /// How far each layer is moved to the right, and then the end of the last.
    starts: Vec<i32>,
    /// The grid's own outline and its layers' captions, which every drawing has.
    blank: Canvas,
    borders: Vec<Border>,
    strokes: Vec<BorderStroke>,
    /// For each character, a cell that it is in or beside. Where there is no line, all such cells have one owner.
    homes: Vec<u32>,
    /// By [`Grid::index`], the middle of each cell's label. It is `None` where the grid has no cell.
    pub centres: Vec<Option<Spot>>,
}

impl Layout {
    pub fn new(grid: &Grid, size: Size, style: &Style) -> Self {
        let (lattice, mut width) = (grid.lattice(), size.width);
        while room_of_cells(lattice, width) < size.room {
            width += 2;
        }
        let (left, bottom, starts) = extents(grid, Size { width, ..size });
        let (across, down) = size.margin;
        // The line above the margin is for captions.
        let top_left = (left - across, -1 - down);
        let blank = Canvas::new(top_left, (left + starts[grid.layers()], bottom + down), style.colour);
        let (homes, centres) = (vec![NO_CELL; blank.codes.len()], vec![None; grid.volume()]);
        let (borders, strokes) = (Vec::new(), Vec::new());
        let mut layout = Self { lattice, width, height: size.height, starts, blank, borders, strokes, homes, centres };
        grid.cells().for_each(|cell| layout.add(grid, cell, size.rim));
        for (layer, ends) in layout.starts.windows(2).enumerate().filter(|_| grid.layers() > 1) {
            let has_room = ends[1] - ends[0] >= CAPTION_COLUMNS;
            let layer = layer + 1;
            let caption = if has_room { style.say(&message!("layer-caption", layer)) } else { layer.to_string() };
            layout.blank.write((left + ends[0], top_left.1), &caption, Ink::Plain);
        }
        layout
    }

    fn add(&mut self, grid: &Grid, cell: Cell, rim: Weight) {
        let (Some(own), stencil) = (grid.index(cell), self.stencil(cell)) else { return };
        self.centres[own] = Some(stencil.centre);
        let on_sides = stencil.sides.iter().flatten().map(|(spot, _)| spot);
        for index in stencil.inside.iter().chain(on_sides).filter_map(|&spot| self.blank.index(spot)) {
            self.homes[index] = own as u32;
        }
        for ((strokes, neighbour), side) in stencil.sides.iter().zip(self.lattice.beside(cell)).zip(0..) {
            match grid.index(neighbour).filter(|_| grid.contains(neighbour)) {
                None if rim != Weight::None => {
                    strokes.iter().for_each(|&(spot, stroke)| self.blank.stroke(spot, stroke, rim, Ink::Plain));
                }
                Some(other) if cell < neighbour => {
                    let border = self.borders.len() as u32;
                    self.borders.push(Border { cells: [own as u32, other as u32], side });
                    self.strokes.extend(strokes.iter().filter_map(|&(spot, stroke)| {
                        Some(BorderStroke { border, index: self.blank.index(spot)? as u32, code: code_of(stroke) })
                    }));
                }
                _ => {}
            }
        }
    }

    /// A canvas with each border in its weight. The light ones are drawn in `light_ink`.
    pub fn canvas(&self, weight: impl Fn(&Border) -> Weight, light_ink: Ink) -> Canvas {
        // Which borders show cannot be foreseen, so masking them all is quicker than a branch for each.
        let masks: Vec<Code> = self.borders.iter().map(|border| weight(border) as Code).collect();
        let mut canvas = self.blank.clone();
        let (codes, masks) = (&mut canvas.codes[..], &masks[..]);
        for stroke in &self.strokes {
            codes[stroke.index as usize] |= stroke.code & masks[stroke.border as usize];
        }
        if canvas.has_colour() && light_ink != Ink::Plain {
            // Where a light line meets a heavy one or the rim, that keeps its ink.
            for (weight, ink) in [(Weight::Light, light_ink), (Weight::Heavy, Ink::Plain)] {
                let strokes = self.strokes.iter().filter(|stroke| masks[stroke.border as usize] == weight as Code);
                let indices = strokes.map(|stroke| stroke.index as usize);
                indices.filter(|&index| self.blank.is_blank_at(index)).for_each(|index| canvas.set_ink(index, ink));
            }
        }
        canvas
    }

    /// The cell may be off the grid.
    pub fn stencil(&self, cell: Cell) -> Stencil {
        let mut stencil = self.lattice.stencil(cell, self.width, self.height);
        let start = self.starts.get(cell.layer as usize).copied().unwrap_or(0);
        let on_sides = stencil.sides.iter_mut().flatten().map(|(spot, _)| spot);
        on_sides.chain(&mut stencil.inside).chain([&mut stencil.centre]).for_each(|spot| spot.0 += start);
        stencil
    }

    /// The grid's index of a cell that this character of the canvas is in or beside.
    pub fn home(&self, index: usize) -> Option<usize> {
        if self.homes[index] == NO_CELL { None } else { Some(self.homes[index] as usize) }
    }
}

/// The fewest columns that a cell has on its middle line. Triangles come in two sorts.
fn room_of_cells(lattice: Lattice, width: i32) -> usize {
    let room = |stencil: Stencil| stencil.inside.iter().filter(|spot| spot.1 == stencil.centre.1).count();
    [0, 1].map(|column| room(lattice.stencil(Cell::new(0, column), width, 1))).into_iter().min().unwrap_or(0)
}

/// The stencils' leftmost column and lowest line, and how far each layer is moved to the right.
fn extents(grid: &Grid, size: Size) -> (i32, i32, Vec<i32>) {
    let lattice = grid.lattice();
    let (mut left, mut bottom, mut rights) = (None, 0, vec![0; grid.layers()]);
    // What is in a margin stands beside the grid's whole box, even where that has no cell.
    let is_drawn = |cell: Cell| if size.margin.1 > 0 { grid.index(cell).is_some() } else { grid.contains(cell) };
    for cell in grid.positions().filter(|&cell| is_drawn(cell) && !lattice.beside(cell).all(is_drawn)) {
        let right = &mut rights[cell.layer as usize];
        for &((x, y), _) in lattice.stencil(cell, size.width, size.height).sides.iter().flatten() {
            (left, *right, bottom) = (Some(x.min(left.unwrap_or(x))), x.max(*right), bottom.max(y));
        }
    }
    let (left, widest) = (left.unwrap_or(0), rights.iter().copied().max().unwrap_or(0));
    let room = |right: i32| right - left.min(right) + 1 + BETWEEN_LAYERS + size.margin.0;
    let mut starts = vec![0];
    for (layer, right) in rights.into_iter().enumerate() {
        // A heap narrows, and would be twice as wide on the screen with equal room for every layer.
        starts.push(starts[layer] + if lattice.is_heap() { room(right).max(CAPTION_COLUMNS) } else { room(widest) });
    }
    (left, bottom, starts)
}
