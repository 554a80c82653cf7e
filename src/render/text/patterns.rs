//! Without colour, each colour of a scene is drawn as a pattern.

use itertools::Itertools;

use crate::model::Colour;
use crate::render::paint::Paint;
use crate::render::scene::{Face, OutsideLabel, Scene};

/// They go to the colours from the lightest on.
const PATTERNS: [&str; 16] = ["░", "▒", "▓", "#", "%", "+", "=", "~", "@", "&", "$", "*", ":", "^", "o", "!"];

pub(super) struct Patterns(Vec<(Paint, &'static str)>);

impl Patterns {
    /// There are none on a terminal that has colour.
    pub fn new(scene: &Scene<'_>, has_colour: bool) -> Self {
        if has_colour || scene.paints.is_empty() {
            return Self(Vec::new());
        }
        let visible = scene.paints.iter().copied().filter(|paint| paint.colour != Colour::WHITE).unique();
        let mut paints = visible.sorted_by(|a, b| b.colour.luminance().total_cmp(&a.colour.luminance())).collect_vec();
        // Walls and shading keep their own characters.
        let solids = usize::from(scene.has_walls()) + usize::from(scene.has_shading);
        let darkest = paints.pop_if(|paint| paint.is_dark).map(|paint| (paint, if solids == 0 { "█" } else { "▓" }));
        let is_taken = |pattern: &str| pattern == "▒" && solids == 2 || darkest.is_some_and(|(_, it)| it == pattern);
        let free = PATTERNS.into_iter().filter(|pattern| !is_taken(pattern));
        Self(paints.into_iter().zip(free.cycle()).chain(darkest).collect())
    }

    fn of(&self, paint: Option<Paint>) -> Option<&'static str> {
        self.0.iter().find(|(known, _)| Some(*known) == paint).map(|(_, pattern)| *pattern)
    }

    /// A piece's colour has none, since its name and its outline tell it apart.
    pub fn of_face(&self, face: &Face<'_>) -> Option<&'static str> {
        self.of(face.fill.filter(|_| face.is_painted))
    }

    /// The label, and after it the pattern of its colour.
    pub fn caption(&self, label: &OutsideLabel) -> String {
        format!("{}{}", label.text, self.of(label.paint).unwrap_or_default())
    }
}
