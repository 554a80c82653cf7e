//! An SVG for a laser cutter: red lines to cut, and blue lines and letters to engrave.

use std::fmt::Write;

use itertools::Itertools;

use super::labels::{self, Engraver, Word};
use super::layout::{Footprint, Layout};
use super::scale::{Scale, rounded};
use super::{Blank, Kit, Tray, naming};
use crate::base::limits;
use crate::base::sorting::OrderedByKey;
use crate::base::text::{width, xml_text};
use crate::geometry::{Outline, Point, bounds};
use crate::{Error, Note, Setting, Style, message};

/// A flat part. Lengths are in widths of a cell.
#[derive(Default)]
struct Plate {
    cuts: Vec<Outline>,
    /// Where the next plate is glued on.
    guides: Vec<Outline>,
    words: Vec<Word>,
}

impl Plate {
    fn footprint(&self) -> Footprint {
        bounds(self.cuts.iter().flatten().copied())
    }
}

pub(crate) fn cutting_file(kit: &Kit<'_>, title: &str, style: &Style) -> Result<(String, Vec<Note>), Error> {
    let (lattice, mut notes) = (kit.grid.lattice(), kit.notes.clone());
    let scale = Scale::new(style, lattice)?;
    let plates_in_a_layer = if lattice.has_layers() { scale.plates_in(1.0) } else { 1 };
    limits::CELLS_TO_MAKE.check(kit.cells.saturating_mul(plates_in_a_layer))?;
    let layout = Layout::new(&plates(kit, scale).iter().map(Plate::footprint).collect_vec(), scale, style, false)?;
    let mut engraver = Engraver::default();
    let document = document(title, &plates(kit, layout.scale), &layout, &mut engraver)?;

    let tall = kit.blanks.iter().filter(|blank| blank.shape.cells.iter().any(|cell| cell.layer > 0));
    notes.extend(naming(message!("glue-layers"), tall.map(|blank| &*blank.shape.name)));
    if lattice.is_heap() {
        notes.push(Note::new(message!("balls-do-not-stack", format = Setting::Format.with("stl"))));
    } else if lattice.has_layers() && scale.has_thickness() {
        notes.push(Note::new(message!(
            "plates-in-a-layer",
            count = plates_in_a_layer,
            cell = rounded(scale.cell).to_string()
        )));
    } else if lattice.has_layers() {
        let thickness = rounded(layout.scale.cell - scale.gap).to_string();
        notes.push(Note::new(message!("sheet-thickness", thickness, other = Setting::Thickness)));
    }
    notes.extend(kit.has_islands().then(|| Note::new(message!("glue-islands"))));
    notes.extend(engraver.lacking().map(|labels| Note::warning(message!("labels-left-as-text", labels))));
    Ok((document, [layout.notes, notes].concat()))
}

fn plates(kit: &Kit<'_>, scale: Scale) -> Vec<Plate> {
    let lattice = kit.grid.lattice();
    let stacked = |height: f64| if lattice.has_layers() { scale.plates_in(height) } else { 1 };
    // The base has the labels, and the frame is glued on it.
    let tray = Tray::new(kit, scale.play(), scale.half_kerf());
    let mut plates = (0..stacked(lattice.tray_depth(0.0)))
        .map(|_| Plate { cuts: tray.outlines(), ..Plate::default() })
        .collect_vec();
    let guides = Tray::new(kit, scale.play(), 0.0).openings;
    plates.push(Plate { words: labels::on_tray(kit.grid, &tray), cuts: vec![tray.rim], guides });
    for blank in &kit.blanks {
        (0..blank.copies).for_each(|_| plates.extend(layers(blank, scale, stacked(1.0))));
    }
    plates
}

/// Each layer of a piece is `stacked` plates, and the top one has its labels.
fn layers(blank: &Blank, scale: Scale, stacked: usize) -> Vec<Plate> {
    let Blank { lattice, shape, .. } = blank;
    let mut by_layer = shape.cells.iter().copied().into_group_map_by(|cell| cell.layer);
    let (numbers, mut plates) = (by_layer.keys().copied().sorted().collect_vec(), Vec::new());
    for &layer in &numbers {
        let cells = by_layer.remove(&layer).unwrap_or_default();
        let above = by_layer.get(&(layer + 1)).map_or(&[][..], Vec::as_slice);
        let resting =
            above.iter().filter(|&&cell| lattice.below(cell).all(|below| cells.binary_search(&below).is_ok()));
        // Further in than the cut, so that it is not burnt away with it.
        let guides = lattice.piece_outlines(&resting.copied().collect_vec(), scale.play() + 0.06);
        let cuts = lattice.piece_outlines(&cells, scale.play() - scale.half_kerf());
        let name = if numbers.len() > 1 { format!("{} {layer}", shape.name) } else { shape.name.to_string() };
        plates.extend((1..stacked).map(|_| Plate { cuts: cuts.clone(), ..Plate::default() }));
        plates.push(Plate { cuts, guides, words: labels::on_piece(blank, &cells, &name, scale.play()) });
    }
    plates
}

fn document(title: &str, plates: &[Plate], layout: &Layout, engraver: &mut Engraver) -> Result<String, Error> {
    let length = |cells: f64| rounded(cells * layout.scale.cell);
    let (mut cuts, mut guides, mut words) = (String::new(), String::new(), String::new());
    for (plate, berth) in plates.iter().zip(&layout.berths).filter_map(|(plate, berth)| Some((plate, (*berth)?))) {
        let place = |point: Point| <[f64; 2]>::from(berth.place(point)).map(length);
        let closed = |outline: &Outline| {
            format!("M{}Z", outline.iter().map(|&corner| place(corner)).map(|[x, y]| format!("{x} {y}")).join("L"))
        };
        let path = |outline: &Outline| format!("<path d=\"{}\"/>\n", closed(outline));
        // What lies inside another outline is smaller and goes first, since a part may drop once it is cut free.
        let reach = |outline: &&Outline| {
            let [least, most] = bounds(outline.iter().copied());
            (1000.0 * (most.0 - least.0)) as i64
        };
        cuts.extend(plate.cuts.iter().ordered_by_key(reach).map(path));
        guides.extend(plate.guides.iter().map(path));
        for word in &plate.words {
            let text = xml_text(&word.text);
            let _ = match engraver.outlines(word, 1)? {
                Some(outlines) => {
                    writeln!(
                        words,
                        r#"<path d="{}"><title>{text}</title></path>"#,
                        outlines.iter().map(closed).join("")
                    )
                }
                None => {
                    let size = word.height.min(word.room / (0.62 * width(&word.text).max(1) as f64));
                    let ([x, y], size) = (place((word.middle.0, word.middle.1 + 0.35 * size)), length(size));
                    let turn =
                        if berth.is_turned { format!(r#" transform="rotate(90 {x} {y})""#) } else { String::new() };
                    writeln!(words, r#"<text x="{x}" y="{y}" font-size="{size}"{turn}>{text}</text>"#)
                }
            };
        }
    }
    let (width, height, title) = (length(layout.size.0), length(layout.size.1), xml_text(title));
    Ok(format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">
<title>{title}</title>
<g id="labels" fill="#0000ff" fill-rule="evenodd" font-family="sans-serif" text-anchor="middle">
{words}</g>
<g id="guides" fill="none" stroke="#0000ff" stroke-width="0.1">
{guides}</g>
<g id="cuts" fill="none" stroke="#ff0000" stroke-width="0.1">
{cuts}</g>
</svg>
"##
    ))
}
