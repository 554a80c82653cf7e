//! Parts are laid out here on sheets to cut, or on a printer's beds. Lengths are in widths of a cell.
//!
//! Each part takes the rectangle around it. The largest go first, each into the tightest free rectangle, whose
//! remainder is cut in two: guillotine packing.

use itertools::Itertools;

use super::scale::{Scale, rounded};
use crate::base::sorting::OrderedByKey;
use crate::geometry::Point;
use crate::{Error, Note, Paper, Setting, Style, message};

/// Between parts, and around the edge. It also has room for the parts to grow a little with the kerf, or as they shrink.
const SPACING: f64 = 0.2;
/// Nearly every printer has a bed as large as this, in millimetres.
const USUAL_BED: [f64; 2] = [210.0, 210.0];
/// Between sheets that stand side by side in one file.
const BETWEEN_SHEETS: f64 = 1.0;

/// The top left and the bottom right of a part.
pub(super) type Footprint = [Point; 2];

/// Where one part goes.
#[derive(Clone, Copy, Default)]
pub(super) struct Berth {
    sheet: usize,
    /// Whether it is turned a quarter clockwise before it is shifted.
    pub is_turned: bool,
    shift: Point,
}

impl Berth {
    pub fn place(self, (x, y): Point) -> Point {
        let (x, y) = if self.is_turned { (-y, x) } else { (x, y) };
        (x + self.shift.0, y + self.shift.1)
    }
}

pub(super) struct Layout {
    pub scale: Scale,
    /// For each part. It is `None` if that is on a sheet that is not asked for.
    pub berths: Vec<Option<Berth>>,
    /// Of all that is in the file.
    pub size: Point,
    pub notes: Vec<Note>,
}

impl Layout {
    /// With `wants_a_bed`, parts whose size is free are made to fit the usual one, if they can be.
    pub fn new(parts: &[Footprint], scale: Scale, style: &Style, wants_a_bed: bool) -> Result<Self, Error> {
        let on = |[width, height]: [f64; 2], scale: Scale| {
            packed(parts, (width / scale.cell, height / scale.cell)).map(|berths| (scale, berths))
        };
        let on_one = |sheet: [f64; 2]| {
            let handy = scale.and_smaller().take_while(|scale| scale.is_handy());
            handy.filter_map(|scale| on(sheet, scale)).find(|(_, berths)| berths.iter().all(|berth| berth.sheet == 0))
        };
        let (sheet, (fitted, berths)) = match style.sheet.map(Paper::millimetres) {
            Some(sheet) => {
                let found = on_one(sheet).or_else(|| scale.and_smaller().find_map(|scale| on(sheet, scale)));
                (Some(sheet), found.ok_or_else(|| too_large(parts, sheet, scale))?)
            }
            None => match (wants_a_bed && scale.is_free()).then(|| on_one(USUAL_BED)).flatten() {
                Some(found) => (Some(USUAL_BED), found),
                None => (None, (scale, in_a_square(parts))),
            },
        };
        let mut layout = Self::of_berths(parts, berths, fitted, style)?;
        let [width, height] = sheet.unwrap_or([layout.size.0, layout.size.1].map(|side| (side * scale.cell).ceil()));
        let size = format!("{width} x {height}");
        if fitted.cell < scale.cell {
            let (cell, other) = (fitted.cell.to_string(), Setting::CellSize);
            layout.notes.insert(0, Note::new(message!("cells-shrunk", cell, size, other)));
        } else if wants_a_bed && sheet.is_none() && width.max(height) > USUAL_BED[0] {
            layout.notes.push(Note::new(message!("larger-than-a-bed", size, sheet = Setting::Sheet)));
        }
        Ok(layout)
    }

    fn of_berths(parts: &[Footprint], berths: Vec<Berth>, scale: Scale, style: &Style) -> Result<Self, Error> {
        let sheets = berths.iter().map(|berth| berth.sheet + 1).max().unwrap_or(1);
        if let Some(number) = style.part.filter(|number| !(1..=sheets).contains(number)) {
            return Err(
                Error::new(message!("no-such-sheet", number, sheets)).with_hint(message!("book-pages", total = sheets))
            );
        }
        let sheet = style.sheet.map(|sheet| sheet.millimetres().map(|side| side / scale.cell));
        let pitch = sheet.map_or(0.0, |[width, _]| width + BETWEEN_SHEETS);
        let in_file = |berth: Berth| match style.part {
            Some(number) => (berth.sheet + 1 == number).then_some(berth),
            None => Some(Berth { shift: (berth.shift.0 + pitch * berth.sheet as f64, berth.shift.1), ..berth }),
        };
        let berths = berths.into_iter().map(in_file).collect_vec();
        let shown = if style.part.is_some() { 1 } else { sheets };
        let size = match sheet {
            Some([_, height]) => (pitch * shown as f64 - BETWEEN_SHEETS, height),
            None => {
                let corners =
                    parts.iter().zip(berths.iter().flatten()).flat_map(|(part, berth)| part.map(|at| berth.place(at)));
                corners.fold((0.0, 0.0), |size: Point, (x, y)| (size.0.max(x + SPACING), size.1.max(y + SPACING)))
            }
        };
        let several =
            (shown > 1).then(|| Note::warning(message!("several-sheets", sheets, part = Setting::Part.with("N"))));
        Ok(Self { scale, berths, size, notes: several.into_iter().collect() })
    }
}

/// With the spacing.
fn size([least, most]: &Footprint) -> Point {
    (most.0 - least.0 + SPACING, most.1 - least.1 + SPACING)
}

/// On one sheet of any length, whose width makes it about square.
fn in_a_square(parts: &[Footprint]) -> Vec<Berth> {
    let area: f64 = parts.iter().map(size).map(|(width, height)| width * height).sum();
    let widest = parts.iter().map(|part| size(part).0).fold(1.15 * area.sqrt(), f64::max) + 2.0 * SPACING;
    packed(parts, (widest, f64::INFINITY)).expect("the sheet is as wide as the widest part")
}

/// `None` if some part is larger than a sheet.
fn packed(parts: &[Footprint], sheet: Point) -> Option<Vec<Berth>> {
    struct Free {
        sheet: usize,
        corner: Point,
        size: Point,
    }
    let sizes = parts.iter().map(size).collect_vec();
    let narrowest = sizes.iter().map(|size| size.0.min(size.1)).fold(f64::INFINITY, f64::min);
    // Parts are turned only to save sheets, since their labels are easier to check upright.
    let turns = if sheet.1.is_finite() { &[false, true][..] } else { &[false] };
    let turned = |(width, height): Point, is_turned: bool| if is_turned { (height, width) } else { (width, height) };
    let tightest = |free: &[Free], size: Point| {
        let spare = |(room, is_turned): (usize, bool)| {
            let (size, within) = (turned(size, is_turned), free[room].size);
            let spare = (within.0 - size.0).min(within.1 - size.1);
            (spare >= 0.0).then_some((
                (free[room].sheet, within.1.is_infinite(), (100.0 * spare) as u64),
                room,
                is_turned,
            ))
        };
        (0..free.len()).cartesian_product(turns.iter().copied()).filter_map(spare).min()
    };

    let (mut berths, mut free, mut sheets) = (vec![Berth::default(); parts.len()], Vec::new(), 0);
    let area = |index: usize| (100.0 * sizes[index].0 * sizes[index].1).round() as i64;
    for index in (0..parts.len()).ordered_by_key(|&index| -area(index)) {
        let (_, room, is_turned) = tightest(&free, sizes[index]).or_else(|| {
            free.push(Free { sheet: sheets, corner: (SPACING, SPACING), size: (sheet.0 - SPACING, sheet.1 - SPACING) });
            sheets += 1;
            tightest(&free, sizes[index])
        })?;
        let (Free { sheet, corner, size: within }, (width, height)) =
            (free.swap_remove(room), turned(sizes[index], is_turned));
        let [least, most] = parts[index];
        let start = if is_turned { (-most.1, least.0) } else { least };
        berths[index] = Berth { sheet, is_turned, shift: (corner.0 - start.0, corner.1 - start.1) };

        // The cut keeps the larger remainder whole.
        let (right, below) = (within.0 - width, within.1 - height);
        let (beside, under) = if right > below { (within.1, width) } else { (height, within.0) };
        let remainders = [
            Free { sheet, corner: (corner.0 + width, corner.1), size: (right, beside) },
            Free { sheet, corner: (corner.0, corner.1 + height), size: (under, below) },
        ];
        free.extend(remainders.into_iter().filter(|free| free.size.0.min(free.size.1) >= narrowest));
    }
    Some(berths)
}

fn too_large(parts: &[Footprint], [width, height]: [f64; 2], scale: Scale) -> Error {
    let largest_cell = |(across, down): Point| {
        let [across, down] = [across, down].map(|side| side + SPACING);
        (width / across).min(height / down).max((width / down).min(height / across))
    };
    let most = parts.iter().map(size).map(largest_cell).fold(f64::INFINITY, f64::min);
    let (size, cell) = (format!("{} x {}", rounded(width), rounded(height)), scale.cell.to_string());
    let error = Error::new(message!("part-larger-than-sheet", size, cell));
    match (10.0 * most - 0.01).floor() / 10.0 {
        most @ 1.0.. => {
            error.with_hint(message!("part-larger-than-sheet-hint", smaller = Setting::CellSize.with(most)))
        }
        _ => error.with_hint(message!("bad-paper-hint")),
    }
}
