//! What the values of an unknown look like, for a front end that offers them to a player.

use crate::model::logic::{self, Label, LabelStyle, Logic, Places, Show, Sort};

/// The `show` that draws an unknown in the place of its default.
fn show_of<'a>(logic: &'a Logic, unknown: &logic::Unknown) -> Option<&'a Show> {
    let is_it = |index: usize| logic.unknowns[index].first == unknown.first;
    logic.shows.iter().find(|show| show.restyled_unknown().is_some_and(is_it))
}

/// The value that leaves a cell empty, if the others are text.
pub(super) fn blank(logic: &Logic, unknown: &logic::Unknown) -> Option<crate::Entry> {
    let (Sort::Text(labels), Places::Cells(_)) = (&unknown.sort, &unknown.places) else { return None };
    let hides_zero = matches!(
        show_of(logic, unknown),
        Some(Show::Fills { .. } | Show::Values { style: LabelStyle::Triangles | LabelStyle::Diagonals, .. })
    );
    let is_blank = |label: &Label| match label {
        Label::Number(number) => *number == 0 && hides_zero,
        Label::Text(text) => matches!(&**text, "" | "."),
    };
    labels.iter().position(is_blank).map(|value| unknown.entry(value as i64))
}

/// The colour of each value, if the unknown is shown as fills.
pub(super) fn colours(logic: &Logic, unknown: &logic::Unknown) -> Option<Vec<Option<String>>> {
    // The show's table of labels starts with the unknown's own.
    let (Sort::Text(labels), Some(Show::Fills { colours, .. })) = (&unknown.sort, show_of(logic, unknown)) else {
        return None;
    };
    Some(colours.iter().take(labels.len()).map(|colour| colour.map(|colour| colour.to_string())).collect())
}
