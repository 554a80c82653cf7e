//! The measurements of things to make.

use crate::geometry::Lattice;
use crate::{Error, Format, Setting, Style, message};

const USUAL_CELL_SIZE: f64 = 20.0;
const USUAL_GAP: f64 = 0.2;
/// How thick the printed pieces of a flat puzzle usually are, in widths of a cell.
const USUAL_THICKNESS: f64 = 0.25;
/// A cell size that nobody chose goes no lower for the sake of saving sheets, since fingers must pick the pieces up.
const LEAST_HANDY_CELL_SIZE: f64 = 12.0;

/// In millimetres.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    pub cell: f64,
    pub gap: f64,
    /// The width of the laser's cut.
    pub kerf: f64,
    thickness: Option<f64>,
    /// Whether nothing has decided the size of a cell, so that it may shrink to fit a sheet.
    is_free: bool,
}

impl Scale {
    pub fn new(style: &Style, lattice: Lattice) -> Result<Self, Error> {
        let (gap, kerf, thickness) = (style.gap.unwrap_or(USUAL_GAP), style.kerf.unwrap_or(0.0), style.thickness);
        if let Some(thickness) = thickness.filter(|thickness| !(0.1..=1000.0).contains(thickness)) {
            let error = Error::new(message!("bad-thickness", thickness = thickness.to_string()));
            return Err(error.with_hint(message!("bad-thickness-hint")));
        }
        if style.format == Format::Stl && style.kerf.is_some() {
            return Err(
                Error::new(message!("kerf-in-solids", kerf = Setting::Kerf)).with_hint(message!("leave-it-out"))
            );
        }
        if thickness.is_some() && (lattice.is_heap() || lattice.has_layers() && style.format == Format::Stl) {
            let error = Error::new(message!("thickness-of-solids", thickness = Setting::Thickness));
            return Err(error.with_hint(message!("leave-it-out")));
        }
        // A cube is glued up from plates, so it can only be a whole number of them high.
        let plate = thickness.filter(|_| lattice.has_layers());
        let stacked = |plate: f64, cell: f64| ((cell - gap) / plate).round().max(1.0) * plate + gap;
        let usual = plate.map_or(USUAL_CELL_SIZE, |plate| stacked(plate, USUAL_CELL_SIZE));
        let is_free = style.cell_size.is_none() && plate.is_none();
        let scale = Self { cell: style.cell_size.unwrap_or(usual), gap, kerf, thickness, is_free };
        scale.check()?;
        match plate.map(|plate| (plate, stacked(plate, scale.cell))) {
            Some((plate, cell)) if (cell - scale.cell).abs() > gap + 1e-6 => {
                let (thickness, nearest) = (plate.to_string(), rounded(cell).to_string());
                let error = Error::new(message!("plates-make-no-cube", thickness, cell = scale.cell.to_string()));
                Err(error.with_hint(message!("plates-make-no-cube-hint", nearest)))
            }
            _ => Ok(scale),
        }
    }

    fn check(self) -> Result<(), Error> {
        let cell = self.cell.to_string();
        if !(1.0..=1000.0).contains(&self.cell) {
            return Err(Error::new(message!("cell-size", cell)).with_hint(message!("cell-size-hint")));
        }
        // Any more, and the sides of a single triangle or hexagon would shrink to little.
        if !(0.0..=self.cell / 4.0).contains(&self.gap) {
            let hint = message!("gap-size-hint", most = (self.cell / 4.0).to_string());
            return Err(Error::new(message!("gap-size", gap = self.gap.to_string(), cell)).with_hint(hint));
        }
        if !(0.0..=self.cell / 10.0).contains(&self.kerf) {
            let hint = message!("kerf-size-hint", most = (self.cell / 10.0).to_string());
            return Err(Error::new(message!("kerf-size", kerf = self.kerf.to_string(), cell)).with_hint(hint));
        }
        Ok(())
    }

    /// This scale, and then those that it may shrink to, by half a millimetre at a time.
    pub fn and_smaller(self) -> impl Iterator<Item = Self> {
        let smaller = |scale: &Self| Some(Self { cell: scale.cell - 0.5, ..*scale });
        std::iter::successors(Some(self), move |scale| {
            smaller(scale).filter(|scale| self.is_free && scale.check().is_ok())
        })
    }

    pub fn is_free(self) -> bool {
        self.is_free
    }

    pub fn is_handy(self) -> bool {
        self.cell >= LEAST_HANDY_CELL_SIZE
    }

    /// How far each finished surface stands back, in widths of a cell.
    pub fn play(self) -> f64 {
        self.gap / self.cell / 2.0
    }

    /// How far outside a surface the middle of the beam runs, in widths of a cell.
    pub fn half_kerf(self) -> f64 {
        self.kerf / self.cell / 2.0
    }

    /// Of a flat piece, in widths of a cell.
    pub fn thickness(self) -> f64 {
        self.thickness.map_or(USUAL_THICKNESS, |thickness| thickness / self.cell)
    }

    /// How many plates make up this height, which is in widths of a cell. With no thickness given, it is one.
    pub fn plates_in(self, height: f64) -> usize {
        self.thickness.map_or(1, |thickness| (height * (self.cell - self.gap) / thickness).round().max(1.0) as usize)
    }

    pub fn has_thickness(self) -> bool {
        self.thickness.is_some()
    }
}

pub(super) fn rounded(millimetres: f64) -> f64 {
    (millimetres * 1000.0).round() / 1000.0
}
