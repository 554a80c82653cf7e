//! A label is put on a face here, in the style that its `show` asks for.

use super::{Disc, Face, Hand, Motif, Tone, clipped, write};
use crate::geometry::Cell;
use crate::model::Colour;
use crate::model::logic::LabelStyle;

/// Clockwise from the one that fills the top left corner.
pub(crate) const TRIANGLES: [&str; 4] = ["◤", "◥", "◢", "◣"];
/// Each arrow, how it is typed on any keyboard, and where it points.
const ARROWS: [(char, char, Cell); 4] = [
    ('↑', '^', Cell::new(-1, 0)),
    ('↓', 'v', Cell::new(1, 0)),
    ('←', '<', Cell::new(0, -1)),
    ('→', '>', Cell::new(0, 1)),
];

impl Face<'_> {
    /// `text` is not yet clipped, since it may be several labels.
    pub(super) fn label(&mut self, text: &str, style: LabelStyle, hand: Hand) {
        let whole = || clipped(text).into_owned().into();
        if let Some(motif) = motif(text, style) {
            self.motif = Some(Box::new((motif, hand)));
            return self.tone = self.tone.or((style == LabelStyle::Walls).then_some(Tone::Wall));
        }
        match style {
            _ if text.is_empty() => {}
            LabelStyle::Triangles | LabelStyle::Diagonals => {}
            LabelStyle::Corners => write(&mut self.corner, whole(), hand),
            LabelStyle::Dots => {
                let colour = if matches!(text, "b" | "●") { Colour::BLACK } else { Colour::WHITE };
                self.put_disc(Disc { is_small: true, ..Disc::new(colour, hand) });
            }
            LabelStyle::Circles(colour) => {
                let pearl = match (colour, text) {
                    (None, "w" | "○") => Some(Colour::WHITE),
                    (None, "b" | "●") => Some(Colour::BLACK),
                    _ => None,
                };
                self.put_disc(Disc::new(colour.or(pearl).unwrap_or(Colour::WHITE), hand));
                if pearl.is_none() && !matches!(text, "#" | "?" | "○" | "●") {
                    write(&mut self.middle, whole(), hand);
                }
            }
            _ if text == "#" => self.tone = Some(Tone::Wall),
            LabelStyle::Walls => {
                self.tone = Some(Tone::Wall);
                write(&mut self.middle, whole(), hand);
            }
            LabelStyle::Plain | LabelStyle::Several | LabelStyle::Compasses | LabelStyle::Pointers => {
                self.write_middle(whole(), hand);
            }
        }
    }
}

/// `None` for a label that this style does not take apart.
fn motif(text: &str, style: LabelStyle) -> Option<Motif> {
    const MOST_LABELS: usize = 9;
    let part = |text: &str| clipped(text.trim()).into_owned();
    match style {
        LabelStyle::Walls => text.split_once('\\').map(|(below, above)| Motif::Halves([below, above].map(part))),
        LabelStyle::Several => {
            let labels: Vec<String> = text.split(',').map(part).collect();
            (2..=MOST_LABELS).contains(&labels.len()).then_some(Motif::Several(labels))
        }
        LabelStyle::Compasses => {
            let quarter = |text: &str| if matches!(text, "?" | ".") { String::new() } else { part(text) };
            text.split(',').map(quarter).collect::<Vec<_>>().try_into().ok().map(Motif::Compass)
        }
        LabelStyle::Pointers => ARROWS.iter().find_map(|&(arrow, typed, step)| {
            let number = text.strip_suffix([arrow, typed]).or(text.strip_prefix(arrow))?;
            Some(Motif::Pointer { number: part(number), arrow, step })
        }),
        LabelStyle::Triangles => TRIANGLES.iter().position(|&triangle| triangle == text).map(Motif::Triangle),
        LabelStyle::Diagonals => match text {
            "/" | "╱" => Some(Motif::Diagonal { falls: false }),
            "\\" | "╲" => Some(Motif::Diagonal { falls: true }),
            _ => None,
        },
        LabelStyle::Plain | LabelStyle::Corners | LabelStyle::Circles(_) | LabelStyle::Dots => None,
    }
}
