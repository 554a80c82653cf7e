//! What a puzzle needs away from the program, in print or in wood, that only its file can tell.

use std::collections::HashSet;

use itertools::Itertools;

use super::{Body, CheckedPuzzle, Packing, ParamType, ParamValue};
use crate::syntax::{Aspect, ParamDeclaration, Statement, StatementForm};
use crate::{Cell, Message, ToMessage, message};

impl CheckedPuzzle {
    /// The rules of its genre, a paragraph for each.
    pub fn printed_rules(&self) -> Vec<Message> {
        let about = self.file.described(Aspect::About).map(ToMessage::to_message);
        let about = about.reduce(|first, next| message!("two-sentences", first, next));
        let (used, all) = self.rules_in_use();
        // A file of variants has many rules, and each of its puzzles uses a few, which its `about` cannot know.
        let lists_rules = self.shared_grid().volume() > 0 && (about.is_none() || 2 * used.len() < all);
        let listed = used.into_iter().filter(|_| lists_rules).map(|rule| message!("listed-rule", rule));
        about.into_iter().chain(listed).collect()
    }

    /// With no grid to hold clues, as in a zebra puzzle, the rules are the clues.
    pub fn clue_sentences(&self) -> Vec<Message> {
        if self.shared_grid().volume() == 0 { self.rules_in_use().0 } else { Vec::new() }
    }

    /// The words of the rules that say something of this puzzle, and how many rules its file has.
    fn rules_in_use(&self) -> (Vec<Message>, usize) {
        let Body::Constraints(puzzle) = &self.body else { return (Vec::new(), 0) };
        let rules = &puzzle.logic.rules;
        let used = rules.iter().filter(|rule| rule.instance_count > 0).map(|rule| rule.words.clone());
        (used.unique().collect(), rules.len())
    }

    /// The params that change the rules and do not show in the picture, such as the stars in a row.
    pub fn printed_settings(&self) -> Vec<Message> {
        let drawn = self.read_directly(|form| matches!(form, StatementForm::Grid { .. } | StatementForm::Show { .. }));
        let of_pieces =
            self.read_directly(|form| matches!(form, StatementForm::Piece { .. } | StatementForm::Pieces { .. }));
        let setting = |(param, param_type): (&ParamDeclaration, ParamType)| {
            let name = param.name.text.as_str();
            let is_single =
                matches!(param_type, ParamType::Int | ParamType::Bool | ParamType::Choice | ParamType::Cell);
            if !is_single || drawn.contains(name) {
                return None;
            }
            let caption = param.caption.as_ref().map_or_else(|| name.into(), ToMessage::to_message);
            // In a logic puzzle 0 and -1 stand for "no limit" and "not given". A path can have 0 turns.
            let least = if matches!(self.body, Body::Linking(_)) { 0 } else { 1 };
            let value = match self.param_value(name).ok()? {
                ParamValue::Bool(true) => message!("setting-is-on"),
                ParamValue::Bool(false) if of_pieces.contains(name) => message!("setting-is-off"),
                ParamValue::Int(number) if number >= least => number.to_message(),
                ParamValue::Text(choice) if param.choices.first() != Some(&choice) => choice.into(),
                ParamValue::Cells(cells) => self.shared_grid().naming(&cells.first()?.to_message()),
                _ => return None,
            };
            Some(message!("printed-setting", caption, value))
        };
        self.file.params().filter_map(setting).collect()
    }

    /// The cells of its packing that stay open however it is played. A date moves the open cells of a calendar, and a
    /// cell with a label is meant to be seen, so neither is among them.
    pub fn fixed_holes(&self, packing: &Packing) -> Vec<Cell> {
        let statements = self.file.statements();
        let of_grid =
            self.file.names_read_by(statements.iter().filter(|one| matches!(one.form, StatementForm::Grid { .. })));
        let is_fixed = |statement: &Statement| {
            let read = self.file.names_read_by([statement]);
            self.file
                .params()
                .map(|(param, _)| param.name.text.as_str())
                .all(|name| !read.contains(name) || of_grid.contains(name))
        };
        let mut fixed = packing.clone();
        fixed.constraints.retain(|constraint| {
            statements.iter().any(|one| one.span.is_same_place(&constraint.span) && is_fixed(one))
        });
        fixed.cell_plan().opened.into_iter().filter(|&cell| packing.grid.label(cell).is_none()).collect()
    }

    /// The names that the `wanted` statements read, themselves or through a `let`.
    fn read_directly(&self, wanted: fn(&StatementForm) -> bool) -> HashSet<&str> {
        let statements = self.file.statements();
        let is_let = |one: &Statement| matches!(one.form, StatementForm::Let { .. } | StatementForm::Function { .. });
        let read = self.file.read_by(statements.iter().filter(|statement| wanted(&statement.form)), is_let);
        read.into_iter().filter_map(|index| statements[index].defines()).map(|name| name.text.as_str()).collect()
    }
}
