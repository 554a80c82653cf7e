//! Declared clues. A `clue` statement says where a param's clues sit and which labels they may have, so that the
//! param is read as it was meant, or refused.
//!
//! | file | job |
//! | --- | --- |
//! | `labels` | Which text is a legal label, and how rules get it spelt. |
//! | `keys` | The keypad that spells those labels. |
//! | `picture`, `list` | A param's value as it was typed, to the tidy one that rules read. |
//! | `possible` | The clues that follow from a solution. |
//! | `alphabet` | Drawing a puzzle in the alphabet that its clues were typed in. |
//!
//! `eval/declared.rs` evaluates the declarations, and applies them to the params.

mod alphabet;
mod keys;
mod labels;
pub(super) mod list;
pub(super) mod picture;
mod possible;

pub(super) use self::alphabet::Alphabet;
pub use self::keys::{Key, KeyRole};
pub(crate) use self::labels::Labels;
pub(crate) use self::possible::Offer;
pub use self::possible::PossibleClue;
use super::modules::Modules;
use super::{ParamType, ParsedFile};
use crate::Error;
use crate::base::text::suggestion;
use crate::syntax::{ClueDeclaration, Name, ParamDeclaration, Site, Statement, StatementForm};

/// In a picture and in a list of clues, no clue.
pub(crate) const BLANK: &str = ".";

/// A param of this site with no clues, as a file writes it.
pub(crate) fn blank_text(site: Site) -> &'static str {
    if site.is_drawn() { "{ . }" } else { "[]" }
}

/// The positions of each param that is a clue, and of the statement that says so.
pub(super) struct Declared(Vec<(usize, usize)>);

impl Declared {
    /// A file may declare the param of one that it uses anew, to allow other labels. The later statement holds.
    pub fn among(statements: &[Statement], modules: &Modules) -> Result<Self, Error> {
        let mut declared: Vec<(usize, usize)> = Vec::new();
        let param_of = |name: &Name, wanted: ParamType| {
            let as_param = |index: usize| match &statements[index].form {
                StatementForm::Param(param) => Some((index, param)),
                _ => None,
            };
            let Some((index, param)) = modules.candidates(&name.text, false, &name.span).into_iter().find_map(as_param)
            else {
                let params = (0..statements.len()).filter_map(as_param).map(|(_, param)| &*param.name.text);
                let error = Error::new(format!("there is no param `{}` to hold these clues", name.text));
                return Err(error.with_hint(suggestion(&name.text, params)).at(&name.span));
            };
            if ParamType::named(&param.type_name)? != wanted {
                let error = Error::new(format!("these clues need a param of type `{wanted}`"));
                let hint = format!("write `param {}: {wanted}`", name.text);
                return Err(error.with_hint(hint).at(&name.span).also_at(&param.type_name.span, "it has this type"));
            }
            Ok(index)
        };
        for (position, statement) in statements.iter().enumerate() {
            let StatementForm::Clue(clue) = &statement.form else { continue };
            let param = param_of(&clue.param, if clue.site.is_drawn() { ParamType::Picture } else { ParamType::List })?;
            clue.rooms.iter().try_for_each(|rooms| param_of(rooms, ParamType::Picture).map(drop))?;
            declared.retain(|&(earlier, _)| earlier != param);
            declared.push((param, position));
        }
        Ok(Self(declared))
    }
}

impl ParsedFile {
    /// Each param that is a clue, with its declaration.
    pub fn clues(&self) -> impl Iterator<Item = (&ParamDeclaration, &ClueDeclaration)> {
        self.declared().0.iter().map(|&(param, clue)| {
            match (&self.statements()[param].form, &self.statements()[clue].form) {
                (StatementForm::Param(param), StatementForm::Clue(clue)) => (param, clue),
                _ => unreachable!("these are the positions of such statements"),
            }
        })
    }

    pub fn clue_of(&self, param: &ParamDeclaration) -> Option<&ClueDeclaration> {
        self.clues().find(|(declared, _)| std::ptr::eq(*declared, param)).map(|(_, clue)| clue)
    }

    /// The clue that a constraint such as `given(clues)` takes its pieces from.
    pub(super) fn clue_given_by(&self, statement: &Statement) -> Option<&ParamDeclaration> {
        let StatementForm::Constraint { kind, arguments } = &statement.form else { return None };
        let ([argument], true) = (&arguments[..], self.registry().find(kind).ok()?.is_plain_givens) else {
            return None;
        };
        self.clues().map(|(param, _)| param).find(|param| param.name.text == argument.value.span.text())
    }

    /// Whether this clue's default is the sample's, while another clue of its file has been given by `use` or `is_set`
    /// from outside. The two would then be of different puzzles.
    pub(super) fn drops_sample(&self, param: &ParamDeclaration, is_set: impl Fn(&ParamDeclaration) -> bool) -> bool {
        let is_given = |param: &ParamDeclaration| param.is_given_by_use || is_set(param);
        let is_beside = |other: &ParamDeclaration| other.name.span.source.is_same(&param.name.span.source);
        !is_given(param) && self.clues().any(|(other, _)| is_beside(other) && is_given(other))
    }
}
