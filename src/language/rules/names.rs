//! What a name or a call means: the user's definition, a piece, or a built-in word.

use std::sync::Arc;

use itertools::Itertools;

use super::board;
use super::evaluator::{Evaluator, Outcome};
use super::loops::bindings;
use super::value::Value;
use super::words::{FUNCTIONS, Function, Signature};
use crate::base::text::{Span, nearest};
use crate::model::Piece;
use crate::syntax::{Drawing, Formula, FormulaForm, Input, Mention, Name, Statement, StatementForm, spacing_hint};
use crate::{Error, message};

#[derive(Clone, Copy)]
pub(super) enum Callee {
    BuiltIn(&'static Function),
    /// The position of its statement.
    Defined(usize),
}

/// Whether the language itself gives this name, or this call, a meaning.
pub(in crate::language) fn is_built_in(name: &str, is_call: bool) -> bool {
    if is_call { Function::named(name).is_some() } else { board::word_named(name).is_some() }
}

/// What to write for a word that other languages have.
fn foreign_word_hint(name: Mention<'_>) -> Option<&'static str> {
    Some(match (name.text().to_lowercase().replace('_', "").as_str(), name.is_call) {
        ("alldifferent" | "alldiff" | "different" | "unique", true) => "write `distinct(LIST)`",
        ("range", true) => "write `A..B`, which has both its ends",
        ("enumerate", true) => "write `zip(0..length(LIST) - 1, LIST)`",
        ("forall" | "exists", true) => "write `all(CONDITION for x in LIST)`, or `any(...)`",
        ("mod", true) => "write `A % B`",
        ("bool" | "boolean", false) => "an unknown is true or false if its `find` has no `:` and no values",
        ("int" | "integer", false) => "give the numbers that it may be, as in `1..9`",
        _ => return None,
    })
}

impl Evaluator<'_, '_> {
    /// A name, a string or a picture, which is the same each time.
    pub(super) fn written(&mut self, formula: &Formula) -> Outcome {
        let address = formula.span.text().as_ptr();
        if let Some(value) = self.memory().written.get(&address) {
            return Ok(value.clone());
        }
        let value = match &formula.form {
            FormulaForm::Text(text) => Value::read_written(text)?,
            FormulaForm::Picture(drawing) => self.picture(drawing).map_err(|error| match formula.span.text() {
                text if text.contains(',') && !text.contains(['\n', '/']) => {
                    error.with_hint("braces hold a picture: a list goes in square brackets, as in `[1, 2]`")
                }
                _ => error,
            })?,
            _ => self.named(Mention::of(&formula.span, false))?,
        };
        self.memory().written.insert(address, value.clone());
        Ok(value)
    }

    pub(super) fn picture(&mut self, drawing: &Arc<Drawing>) -> Outcome {
        let board = &self.work().board;
        let Some(setting) = board.setting.clone() else {
            let picture = drawing.read(board.lattice)?;
            return self.work().picture(Arc::new(picture), Some(drawing.clone()));
        };
        let picture = drawing.read_over(&setting.grid)?;
        picture.doubt.iter().for_each(|doubt| setting.warn(picture.span(), doubt.clone()));
        if let Some(cell) = picture.cells().find(|&cell| setting.grid.index(cell).is_none()) {
            setting.warn(&picture.span_at(cell), message!("picture-sticks-out", cell));
        }
        self.work().picture(Arc::new(picture), Some(drawing.clone()))
    }

    fn named(&mut self, name: Mention<'_>) -> Outcome {
        if let Some(index) = self.scope.file.resolve(name)? {
            // Names and calls take more stack than operators do, so they count twice towards the depth.
            return self.deeper(|this| this.definition(index, name.span));
        }
        if self.is_piece(name.text()) {
            return Ok(Value::read(name.text()));
        }
        match (board::word_named(name.text()), name.negated_name()) {
            (Some(word), _) => self.work().word(word),
            (_, Some(inner)) => self.named(Mention::of(&inner, false)).and_then(|value| self.work().negative(&value)),
            _ => Err(self.undeclared(name)),
        }
    }

    pub(super) fn is_piece(&self, name: &str) -> bool {
        self.scope.memory.work.board.setting.as_ref().is_some_and(|setting| setting.piece(name).is_some())
    }

    /// The value of a `param`, `let`, `find` or `helper`.
    pub(super) fn definition(&mut self, index: usize, used_at: &Span) -> Outcome {
        if let Some(value) = self.memory().definitions.get(&index) {
            return Ok(value.clone());
        }
        let statement = &self.scope.file.statements()[index];
        let name = statement.defines().expect("only definitions have names");
        let outer_clues = self.work().clues.recent.len();
        let value = match &statement.form {
            StatementForm::Param(param) => self.param(index, param, used_at),
            form => {
                self.scope.begin(index, used_at)?;
                let value = self.in_frame(&[], |this| match form {
                    StatementForm::Let { value, .. } => this.evaluate(&Formula::of_value(value)),
                    StatementForm::Find(find) => this.unknown(find, used_at),
                    _ => unreachable!("a function is looked up only by a call"),
                });
                self.scope.end();
                let is_own_line = used_at.is_same_place(&name.span);
                value.map_err(|error| match error.at(&name.span) {
                    error if is_own_line || !matches!(form, StatementForm::Let { .. }) => error,
                    error => error.within_step(used_at, format!("`{}` is needed here", name.text)),
                })
            }
        }?;
        let log = &mut self.work().clues;
        log.keep(outer_clues);
        log.recent.truncate(outer_clues);
        if let Value::Map(map) = &value {
            log.name_picture(map, &name.text);
        }
        self.memory().definitions.insert(index, value.clone());
        Ok(value)
    }

    fn callee(&mut self, name: &Name) -> Result<Callee, Error> {
        let mention = Mention::of(&name.span, true);
        if let Some(&callee) = self.memory().callees.get(&mention.text().as_ptr()) {
            return Ok(callee);
        }
        let callee = match self.scope.file.resolve(mention)? {
            Some(index) => Callee::Defined(index),
            None => Callee::BuiltIn(Function::named(&name.text).ok_or_else(|| self.undeclared(mention))?),
        };
        self.memory().callees.insert(mention.text().as_ptr(), callee);
        Ok(callee)
    }

    pub(super) fn call(&mut self, name: &Name, inputs: &[Input], span: &Span) -> Outcome {
        let callee = self.callee(name)?;
        let values = self.evaluate_all(inputs.iter().map(|input| &input.value))?;
        match callee {
            Callee::BuiltIn(function) => function.call(self.work(), inputs, values),
            Callee::Defined(index) => {
                const STEPS_FOR_A_CALL: usize = 16;
                self.work().spend(STEPS_FOR_A_CALL)?;
                self.deeper(|this| this.apply(index, inputs, values, span))
            }
        }
    }

    fn apply(&mut self, index: usize, inputs: &[Input], mut values: Vec<Value>, span: &Span) -> Outcome {
        let StatementForm::Function { name, parameters, body } = &self.scope.file.statements()[index].form else {
            unreachable!("calls look only among functions")
        };
        if values.len() != parameters.len() || inputs.iter().any(|input| input.key.is_some()) {
            let names = parameters.iter().map(|parameter| parameter.text.as_str()).collect_vec();
            let signature = Signature { name: &name.text, parameters: &names, required: names.len() };
            values =
                signature.matched(inputs, values, |parameter, key| parameter == key)?.into_iter().flatten().collect();
        }
        self.scope.begin(index, span)?;
        let result = self.in_frame(&values, |this| this.evaluate(body));
        self.scope.end();
        result.map_err(|error| {
            let with =
                if values.is_empty() { String::new() } else { format!(", with {}", bindings(parameters, &values)) };
            error.within_step(span, format!("in this call{with}"))
        })
    }

    /// A name that nothing declares is an error even where no loop or branch reaches it with today's params.
    pub(super) fn check_names(&self, statements: &[&Statement]) -> Result<(), Error> {
        let file = self.scope.file;
        let is_param = |statement: &Statement| matches!(statement.form, StatementForm::Param(_));
        let read = file.read_by(statements.iter().copied(), |statement| !is_param(statement));
        let read = read.into_iter().sorted().map(|index| &file.statements()[index]).filter(|one| !is_param(one));
        for name in statements.iter().copied().chain(read).flat_map(Statement::mentions) {
            let negated = name.negated_name().filter(|_| !self.is_piece(name.text()));
            let name = negated.as_ref().map_or(name, |inner| Mention::of(inner, false));
            let is_declared = file.resolve(name)?.is_some()
                || is_built_in(name.text(), name.is_call)
                || (!name.is_call && self.is_piece(name.text()));
            if !is_declared {
                return Err(self.undeclared(name));
            }
        }
        Ok(())
    }

    fn undeclared(&self, name: Mention<'_>) -> Error {
        let (file, text) = (self.scope.file, name.text());
        let other_use = Mention { is_call: !name.is_call, ..name };
        let has_other_use =
            file.resolve(other_use).is_ok_and(|found| found.is_some()) || is_built_in(text, !name.is_call);
        let setting = self.scope.memory.work.board.setting.as_ref();
        let mut known = file.names_of(name.is_call).collect_vec();
        if name.is_call {
            known.extend(FUNCTIONS.iter().map(|function| function.name));
        } else {
            known.extend(file.locals_near(name.span));
            known.extend(setting.into_iter().flat_map(|setting| setting.pieces.iter().map(Piece::name)));
            known.extend(board::words().map(|word| -> &str { word }));
        }
        let foreign = foreign_word_hint(name);
        let hint =
            spacing_hint(text).unwrap_or_else(|| match nearest(text, known.into_iter().filter(|&one| one != text)) {
                _ if has_other_use && name.is_call => {
                    format!("`{text}` is a value: to look into it, write `{text}[...]`")
                }
                _ if has_other_use => format!("`{text}` is a function: write `{text}(...)`"),
                _ if foreign.is_some() => foreign.unwrap_or_default().to_owned(),
                Some(near) => format!("did you mean `{near}`?"),
                None if name.is_call => format!("define it with `let {text}(x) = ...`"),
                None => format!("declare it with `find`, `let` or `param`; for text, write \"{text}\" with the quotes"),
            });
        let message =
            if name.is_call { format!("there is no function `{text}`") } else { format!("nothing is named `{text}`") };
        Error::new(message).with_hint(hint).at(name.span)
    }
}
