//! A scene is drawn here as text for a terminal.
//!
//! Listings draw millions of solutions, so the work is split. A [`Layout`] depends only on the grid and the size of a
//! cell, and is kept. For each scene it picks the borders that show, and the rest is written on that canvas.

mod canvas;
mod compact;
mod faces;
mod layout;
pub(crate) mod links;
mod numbers;
mod patterns;
mod print;
mod tray;

use layout::{Layout, Size};

use super::Style;
use super::scene::{Backdrop, Scene};
use crate::geometry::Grid;
use crate::message;

/// Draws the scenes of one grid, and keeps what they have in common.
pub(super) struct Typesetter {
    layouts: Layouts,
    parts: tray::Parts,
    footnote: Option<String>,
}

/// One layout for each size of cell that has been needed.
struct Layouts {
    style: Style,
    known: Vec<(Size, Layout)>,
}

impl Layouts {
    fn get(&mut self, grid: &Grid, size: Size) -> &Layout {
        let position = self.known.iter().position(|(known, _)| *known == size).unwrap_or_else(|| {
            self.known.push((size, Layout::new(grid, size, &self.style)));
            self.known.len() - 1
        });
        &self.known[position].1
    }
}

impl Typesetter {
    pub fn new(style: &Style) -> Self {
        let layouts = Layouts { style: style.clone(), known: Vec::new() };
        Self { layouts, parts: tray::Parts::default(), footnote: None }
    }

    /// It ends with one line end.
    pub fn draw(&mut self, scene: &Scene<'_>) -> String {
        let mut text = match &scene.tray {
            _ if scene.grid.volume() == 0 => String::new(),
            Some(tray) => tray::draw(scene, tray, &mut self.layouts, &mut self.parts).finish(),
            None if compact::suits(scene) => compact::draw(scene, self.layouts.style.colour).finish(),
            None => print::draw(scene, &mut self.layouts).finish(),
        };
        text.extend(scene.notes.iter().map(|note| self.layouts.style.say(&scene.grid.naming(note)) + "\n"));
        text += &scene.table.text();
        if text.is_empty() { "\n".to_owned() } else { text }
    }

    /// The line that goes under the drawings of pieces in layers, and otherwise nothing.
    pub fn footnote(&mut self, backdrop: &Backdrop<'_>) -> &str {
        if backdrop.grid.layers() == 1 || !backdrop.has_tray() {
            return "";
        }
        self.footnote.get_or_insert_with(|| self.layouts.style.say(&message!("which-way-up")) + "\n")
    }
}

/// A grid in outline with its labels, without colour.
pub(super) fn outline(grid: &Grid, style: &Style) -> String {
    let (backdrop, mut typesetter) = (Backdrop::of_shape(&[], grid), Typesetter::new(&style.clone().colour(false)));
    typesetter.draw(&Scene::of_shape(&backdrop, &[])) + typesetter.footnote(&backdrop)
}
