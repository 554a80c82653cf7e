//! What a face says, as one line of text.

use std::borrow::Cow;

use super::canvas::width;
use crate::model::Colour;
use crate::render::paint::Paint;
use crate::render::scene::{Disc, Face, Motif, Scene, TRIANGLES};

/// Only squares have room for a corner on the line above them.
pub(super) fn contents<'a>(scene: &Scene<'_>, face: &'a Face<'_>, has_bulb: bool) -> Cow<'a, str> {
    let middle = if let Some(writing) = &face.middle { &*writing.text } else { "" };
    let middle = match face.motif.as_deref() {
        None => Cow::Borrowed(middle),
        Some((motif, _)) => (motif_text(motif) + middle).into(),
    };
    let middle = match face.disc {
        Some(disc) if middle.is_empty() => stone(disc).into(),
        Some(disc) if disc.is_small || Paint::of(disc.colour).is_dark => format!("{}{middle}", stone(disc)).into(),
        Some(_) => format!("({middle})").into(),
        None if has_bulb => format!("({middle:1})").into(),
        None if face.is_gap && face.tone.is_none() => format!("×{middle}").into(),
        None if middle.is_empty() && !face.candidates.is_empty() => pencilled(&face.candidates).into(),
        None if face.is_ringed => format!("({middle})").into(),
        None => middle,
    };
    match &face.corner {
        Some(corner) if !scene.has_square_cells() => format!("{}:{middle}", corner.text).into(),
        _ => middle,
    }
}

/// `{127}`, or `{1,12}` if some value is longer than one character. `{12,}` is one value, and `{12}` is two.
fn pencilled(candidates: &[String]) -> String {
    let are_short = candidates.iter().all(|value| value.chars().count() == 1);
    match candidates {
        [only] if !are_short => format!("{{{only},}}"),
        _ => format!("{{{}}}", candidates.join(if are_short { "" } else { "," })),
    }
}

/// Between cells there is no room for a circle round a label.
pub(super) fn at_point<'a>(face: &'a Face<'_>) -> &'a str {
    match (&face.middle, face.disc) {
        (Some(writing), _) => &writing.text,
        (None, Some(disc)) => stone(disc),
        (None, None) if face.is_ruled_out => "×",
        (None, None) => "",
    }
}

fn stone(disc: Disc) -> &'static str {
    match disc.colour {
        Colour::WHITE => "○",
        colour if Paint::of(colour).is_dark => "●",
        _ => "◍",
    }
}

/// A compass has its other two numbers on the lines above and below.
fn motif_text(motif: &Motif) -> String {
    // With both sides as wide, what divides them is in the middle.
    let divided = |left: &str, divider: char, right: &str, filler: &str| {
        let padding = |half: &str| filler.repeat(width(left).max(width(right)) - width(half));
        format!("{}{left}{divider}{right}{}", padding(left), padding(right))
    };
    match motif {
        Motif::Halves([below, above]) => divided(below, '\\', above, "█"),
        Motif::Compass([_, _, left, right]) => divided(left, '╳', right, " "),
        Motif::Several(labels) => labels.join(","),
        Motif::Pointer { number, arrow, .. } => format!("{number}{arrow}"),
        Motif::Triangle(corner @ (0 | 3)) => format!("█{} ", TRIANGLES[*corner]),
        Motif::Triangle(corner) => format!(" {}█", TRIANGLES[*corner]),
        Motif::Diagonal { falls: true } => "╲".to_owned(),
        Motif::Diagonal { falls: false } => "╱".to_owned(),
    }
}
