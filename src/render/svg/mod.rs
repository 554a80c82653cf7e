//! A scene is drawn here as SVG. Whatever it shows, [`Layout`] finds the places and [`Figure`] writes the shapes.

mod cages;
mod faces;
mod figure;
mod grey;
mod heat_map;
mod layout;
mod margins;
mod motifs;
mod print;
mod prose;
mod solid;
mod tray;

pub(crate) use figure::{
    ACCENT, Document, FAINT, Figure, Font, GREY, INK, PAPER, PEN, Point, ROOT_STYLE, UNIT, rectangle, sheet,
};
#[cfg(feature = "pdf")]
pub(super) use grey::{channels, grey};
pub(crate) use heat_map::heat_map;
use layout::Layout;
pub(super) use prose::wrapped;
pub(super) use tray::spare_pieces;

use super::scene::{Line, Scene, sides};
use crate::Wording;
use crate::geometry::Cell;

/// A scene while it is drawn. The other files each add what they know.
struct Sheet<'a> {
    scene: &'a Scene<'a>,
    layout: &'a Layout,
    figure: Figure,
    /// The colour of shaded cells.
    shade: &'static str,
}

impl Sheet<'_> {
    fn fill(&mut self, cells: impl IntoIterator<Item = Cell>, colour: &str, seams: &str) {
        let seam_width = if seams == "none" { 0.0 } else { 1.0 };
        self.figure.path(cells.into_iter().map(|cell| self.layout.outline(cell)), colour, seams, seam_width);
    }

    /// The ends of the sides that are `wanted`.
    fn sides(&self, wanted: impl Fn(Line) -> bool) -> Vec<Vec<Point>> {
        sides(self.scene.grid).filter(|&side| wanted(side)).map(|side| self.layout.edge(side).to_vec()).collect()
    }

    fn stroke(&mut self, wanted: impl Fn(Line) -> bool, colour: &str, thickness: f64) {
        self.figure.path(self.sides(wanted), "none", colour, thickness);
    }
}

/// The layers from the bottom up, and under them what has no place on the grid.
pub(super) fn draw(scene: &Scene<'_>, wording: Wording) -> Figure {
    let layout = layout(scene, wording);
    let mut sheet =
        Sheet { scene, layout: &layout, figure: Figure::new(layout.size.0, layout.size.1), shade: print::shade(scene) };
    match &scene.tray {
        Some(tray) => sheet.tray(tray),
        None => sheet.print(),
    }
    sheet.numbers();
    layout.captions.iter().for_each(|(middle, caption)| sheet.figure.text(*middle, caption, layout::CAPTION));

    let (mut figure, corner, scale) = frame(scene, &layout);
    if (corner, scale) == ((0.0, 0.0), 1.0) {
        figure = sheet.figure;
    } else {
        figure.place(corner, scale, &sheet.figure);
    }
    for (index, note) in scene.notes.iter().enumerate() {
        let note = Figure::default().captioned(&scene.grid.naming(note).in_language(wording));
        figure.put_below(&note, if index == 0 { UNIT / 4.0 } else { 0.0 });
    }
    figure.put_below(&scene.table.figure(), UNIT / 2.0);
    figure
}

/// Each cell's corners in the figure that [`draw`] makes.
pub(super) fn outlines(scene: &Scene<'_>, wording: Wording) -> Vec<(Cell, Vec<Point>)> {
    let layout = layout(scene, wording);
    let (_, (left, top), scale) = frame(scene, &layout);
    let placed = |(x, y): Point| (left + scale * x, top + scale * y);
    scene.grid.cells().map(|cell| (cell, layout.outline(cell).into_iter().map(placed).collect())).collect()
}

fn layout(scene: &Scene<'_>, wording: Wording) -> Layout {
    let unplaced = Layout::unplaced(scene.grid.lattice());
    let mut beyond = margins::reach(scene, &unplaced);
    beyond.extend(scene.route.iter().flat_map(|&cell| unplaced.outline(cell)));
    Layout::new(scene.grid, &beyond, wording)
}

/// What stands to the left of the layers, which is a toy's view in three dimensions, and their corner and scale.
fn frame(scene: &Scene<'_>, layout: &Layout) -> (Figure, Point, f64) {
    let Some(tray) = &scene.tray else { return (Figure::default(), (0.0, 0.0), 1.0) };
    // A tile with five labels needs more room than a cell with one.
    let scale = if tray.has_edges() { 1.8 } else { 1.0 };
    if scene.grid.layers() == 1 {
        return (Figure::default(), (0.0, 0.0), scale);
    }
    let solid = solid::solid_view(tray);
    let corner = (solid.width + UNIT / 2.0, ((solid.height - layout.size.1) / 2.0).max(0.0));
    (solid, corner, scale)
}
