//! What follows the `as` of a `show` statement is read here.

use super::colours::{Palette, colour};
use crate::Error;
use crate::base::text::suggestion;
use crate::language::eval::Evaluator;
use crate::model::Colour;
use crate::model::logic::{BorderStyle, LabelStyle, PathStyle, Side};
use crate::syntax::{Argument, Name};

#[derive(Clone)]
pub(super) enum Style {
    Labels(LabelStyle),
    Borders(BorderStyle),
    Paths(PathStyle),
    Outside(Side),
    Fill(Colour),
    /// With the colour of each label, unless the labels are colours.
    Fills(Option<Palette>),
    Arrowheads,
    Nothing,
}

const LIGHT_GREY: Colour = Colour([0xd3; 3]);

/// Each as it is with no argument.
const STYLES: [(&str, Style); 22] = [
    ("corners", Style::Labels(LabelStyle::Corners)),
    ("circles", Style::Labels(LabelStyle::Circles(None))),
    ("dots", Style::Labels(LabelStyle::Dots)),
    ("walls", Style::Labels(LabelStyle::Walls)),
    ("several", Style::Labels(LabelStyle::Several)),
    ("compasses", Style::Labels(LabelStyle::Compasses)),
    ("pointers", Style::Labels(LabelStyle::Pointers)),
    ("triangles", Style::Labels(LabelStyle::Triangles)),
    ("diagonals", Style::Labels(LabelStyle::Diagonals)),
    ("fill", Style::Fill(LIGHT_GREY)),
    ("fills", Style::Fills(None)),
    ("rooms", Style::Borders(BorderStyle::Rooms)),
    ("cages", Style::Borders(BorderStyle::Cages)),
    ("paths", Style::Paths(PathStyle::Paths)),
    ("thermometers", Style::Paths(PathStyle::Thermometers)),
    ("arrows", Style::Paths(PathStyle::Arrows)),
    ("arrowheads", Style::Arrowheads),
    ("top", Style::Outside(Side::Top)),
    ("bottom", Style::Outside(Side::Bottom)),
    ("left", Style::Outside(Side::Left)),
    ("right", Style::Outside(Side::Right)),
    ("nothing", Style::Nothing),
];

impl Evaluator<'_> {
    pub(super) fn style(&mut self, word: &Name, arguments: &[Argument]) -> Result<Style, Error> {
        let refusal = |message: String, hint: String| Error::new(message).with_hint(hint).at(&word.span);
        let Some((name, style)) = STYLES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(&word.text)) else {
            let hint = suggestion(&word.text, STYLES.map(|(name, _)| name));
            return Err(Error::new(format!("there is no style `{}`", word.text)).with_hint(hint).at(&word.span));
        };
        let divides_squares =
            matches!(style, Style::Labels(LabelStyle::Compasses | LabelStyle::Triangles | LabelStyle::Diagonals));
        if divides_squares && !self.work.board.lattice.has_four_sides() {
            return Err(refusal(format!("`{name}` needs square cells"), format!("leave out `as {name}`")));
        }
        if let (Style::Fills(_), [Argument { key: None, value }]) = (&style, arguments) {
            let entries = self.evaluate(value)?;
            return Ok(Style::Fills(Some(self.work.palette(&entries).map_err(|error| error.at(&value.span))?)));
        }
        let in_colour: fn(Colour) -> Style = match style {
            _ if arguments.is_empty() => return Ok(style),
            Style::Fill(_) => Style::Fill,
            Style::Labels(LabelStyle::Circles(_)) => |colour| Style::Labels(LabelStyle::Circles(Some(colour))),
            _ => return Err(refusal(format!("`{name}` takes no argument"), format!("write `as {name}`"))),
        };
        let [Argument { key: None, value }] = arguments else {
            return Err(refusal(format!("`{name}` takes one colour"), format!("write `as {name}(\"black\")`")));
        };
        colour(&self.evaluate(value)?).map(in_colour).map_err(|error| error.at(&value.span))
    }
}
