//! An SVG for a laser cutter: red lines to cut, and blue ones and blue text to engrave.

use std::fmt::Write;

use itertools::Itertools;

use super::{Blank, Scale, Tray, blanks, laid_out, naming};
use crate::base::text::{width, xml_text};
use crate::geometry::{Cell, Grid, Lattice, Outline, Point, bounds};
use crate::language::Packing;
use crate::{Error, Note, Setting, message};

/// A flat part. Lengths are in widths of a cell.
#[derive(Default)]
struct Plate {
    cuts: Vec<Outline>,
    /// Where the next plate is glued on.
    guides: Vec<Outline>,
    words: Vec<Word>,
}

struct Word {
    text: String,
    middle: Point,
    height: f64,
}

impl Plate {
    /// Engraves `text` at `offset` from the middle of a cell, as large as `height` and `room` allow.
    fn engrave(&mut self, lattice: Lattice, cell: Cell, offset: Point, text: &str, (room, height): Point) {
        let ([x, y, _], shrink) = (lattice.centre(cell), 1.0 / lattice.drawn_width().powf(1.5));
        let height = shrink * height.min(room / (0.62 * width(text).max(1) as f64));
        self.words.push(Word { text: text.to_owned(), middle: (x + shrink * offset.0, y + shrink * offset.1), height });
    }
}

pub(crate) fn cutting_file(packing: &Packing, title: &str, scale: Scale) -> Result<(String, Vec<Note>), Error> {
    let (blanks, mut notes) = blanks(packing)?;
    let mut plates = Vec::from(tray(&packing.grid, scale.play()));
    for blank in &blanks {
        (0..blank.copies).for_each(|_| plates.extend(layers(blank, scale.play())));
    }
    let lattice = packing.grid.lattice();
    let tall = blanks.iter().filter(|blank| blank.shape.cells.iter().any(|cell| cell.layer > 0));
    notes.extend(naming(message!("glue-layers"), tall.map(|blank| &*blank.shape.name)));
    if lattice.is_heap() {
        notes.push(Note::new(message!("balls-do-not-stack", format = Setting::Format.with("stl"))));
    } else if lattice.has_layers() {
        notes.push(Note::new(message!("sheet-thickness", thickness = rounded(scale.cell - scale.gap).to_string())));
    }
    Ok((document(title, &plates, scale), notes))
}

/// A frame, and the base with the labels that it is glued to.
fn tray(grid: &Grid, play: f64) -> [Plate; 2] {
    let tray = Tray::new(grid, play);
    let frame = Plate { cuts: tray.outlines(), ..Plate::default() };
    let mut base = Plate { cuts: vec![tray.rim], guides: tray.openings, ..Plate::default() };
    for (cell, label) in tray.cells.iter().filter_map(|&cell| Some((cell, grid.label(cell)?))) {
        base.engrave(grid.lattice(), cell, (0.0, 0.0), label, (0.72, 0.38));
    }
    [frame, base]
}

/// A plate for each layer of a piece.
fn layers(&Blank { lattice, ref shape, .. }: &Blank, play: f64) -> Vec<Plate> {
    let mut by_layer = shape.cells.iter().copied().into_group_map_by(|cell| cell.layer);
    let (numbers, mut plates) = (by_layer.keys().copied().sorted().collect_vec(), Vec::new());
    for &layer in &numbers {
        let cells = by_layer.remove(&layer).unwrap_or_default();
        let above = by_layer.get(&(layer + 1)).map_or(&[][..], Vec::as_slice);
        let resting =
            above.iter().filter(|&&cell| lattice.below(cell).all(|below| cells.binary_search(&below).is_ok()));
        // Further in than the cut, so that it is not burnt away with it.
        let guides = lattice.piece_outlines(&resting.copied().collect_vec(), play + 0.06);
        let mut plate = Plate { cuts: lattice.piece_outlines(&cells, play), guides, words: Vec::new() };
        let label = |cell: &Cell| shape.markings.first()?[shape.cells.binary_search(cell).ok()?].as_deref();
        for (cell, label) in cells.iter().filter_map(|cell| Some((*cell, label(cell)?))) {
            plate.engrave(lattice, cell, (0.0, 0.06), label, (0.6, 0.38));
        }
        let name = if numbers.len() > 1 { format!("{} {layer}", shape.name) } else { shape.name.to_string() };
        let (offset, size) = match (label(&cells[0]), &shape.edges) {
            (Some(_), _) => ((0.0, -0.24), (0.5, 0.15)),
            (None, Some(_)) => ((0.0, 0.0), (0.3, 0.15)),
            (None, None) => ((0.0, 0.0), (0.6, if shape.cells.len() == 1 { 0.45 } else { 0.25 })),
        };
        plate.engrave(lattice, cells[0], offset, &name, size);
        for (edge, (right, down)) in
            shape.edges.iter().flatten().zip([(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)])
        {
            plate.engrave(lattice, cells[0], (right * (0.33 - play), down * (0.33 - play)), edge, (0.26, 0.22));
        }
        plates.push(plate);
    }
    plates
}

fn document(title: &str, plates: &[Plate], scale: Scale) -> String {
    let (shifts, sheet) =
        laid_out(&plates.iter().map(|plate| bounds(plate.cuts.iter().flatten().copied())).collect_vec());
    let length = |cells: f64| rounded(cells * scale.cell);
    let (mut cuts, mut guides, mut words) = (String::new(), String::new(), String::new());
    for (plate, shift) in plates.iter().zip(shifts) {
        let place = |(x, y): Point| (length(x + shift.0), length(y + shift.1));
        let path = |outline: &Outline| {
            let corners = outline.iter().map(|&corner| place(corner)).map(|(x, y)| format!("{x} {y}")).join("L");
            format!("<path d=\"M{corners}Z\"/>\n")
        };
        // Holes first, since a part may drop or shift once it is cut free.
        cuts.extend(plate.cuts.iter().rev().map(path));
        guides.extend(plate.guides.iter().map(path));
        for Word { text, middle, height } in &plate.words {
            let ((x, y), size) = (place((middle.0, middle.1 + 0.35 * height)), length(*height));
            let _ = writeln!(words, r#"<text x="{x}" y="{y}" font-size="{size}">{}</text>"#, xml_text(text));
        }
    }
    let (width, height, title) = (length(sheet.0), length(sheet.1), xml_text(title));
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">
<title>{title}</title>
<g id="labels" fill="#0000ff" font-family="sans-serif" text-anchor="middle">
{words}</g>
<g id="guides" fill="none" stroke="#0000ff" stroke-width="0.1">
{guides}</g>
<g id="cuts" fill="none" stroke="#ff0000" stroke-width="0.1">
{cuts}</g>
</svg>
"##
    )
}

fn rounded(millimetres: f64) -> f64 {
    (millimetres * 1000.0).round() / 1000.0
}
