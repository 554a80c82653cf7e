//! A name means the user's definition if there is one, then a piece, and then a built-in word. A call looks only among
//! functions. A name that means nothing gets the likeliest correction.

use std::sync::Arc;

use itertools::Itertools;

use super::board;
use super::evaluator::{Evaluator, Outcome};
use super::loops::bindings;
use super::words::{FUNCTIONS, Function, Signature};
use crate::base::text::{Span, nearest};
use crate::model::Piece;
use crate::model::value::Value;
use crate::syntax::{Argument, Drawing, Expr, ExprForm, Mention, Name, Statement, StatementForm, has_no_signs};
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

/// Whether a used file means the built-in word even if its user defines this name. Only the first release's words are
/// reserved so, since a new word must not change what a stored file means.
pub(in crate::language) fn hides_users_name(name: &str, is_call: bool) -> bool {
    const CALLS: &str = "all any count sum product min max distinct zip abs length reverse pairs runs is_number number \
        split box regions row column layer blocks windows neighbours neighbors around ray only connected size joined \
        loop polyforms copies";
    const WORDS: &str = "true false up down left right all border top_half bottom_half left_half right_half cells rows \
        columns layers diagonals main_diagonals height width links edges directions covered piece together";
    (if is_call { CALLS } else { WORDS }).split(' ').any(|word| word.eq_ignore_ascii_case(name))
}

/// What to write for a word that other languages have.
fn foreign_word_hint(name: Mention<'_>) -> Option<&'static str> {
    Some(match (name.text.to_lowercase().replace('_', "").as_str(), name.is_call) {
        ("alldifferent" | "alldiff" | "different" | "unique", true) => "write `distinct(LIST)`",
        ("range", true) => "write `A..B`, which has both its ends",
        ("enumerate", true) => "write `zip(0..length(LIST) - 1, LIST)`",
        ("forall" | "exists", true) => "write `all(CONDITION for x in LIST)`, or `any(...)`",
        ("move" | "tile", false) => "only a `rule` of a linking puzzle can read this",
        ("moves", true) => "only a file with a `move` statement has moves to count",
        ("mod", true) => "write `A % B`",
        ("bool" | "boolean", false) => "an unknown is true or false if its `find` has no `:` and no values",
        ("int" | "integer", false) => "give the numbers that it may be, as in `1..9`",
        _ => return None,
    })
}

impl Evaluator<'_> {
    /// A word, a string or a picture, which is the same each time.
    pub(super) fn constant(&mut self, expr: &Expr) -> Outcome {
        match self.memory.constants.get(&std::ptr::from_ref(expr)) {
            Some(value) => Ok(value.clone()),
            None => self.deeper(|this| this.new_constant(expr)).map_err(|error| error.at(&expr.span)),
        }
    }

    fn new_constant(&mut self, expr: &Expr) -> Outcome {
        let reads_of_move = self.reads_of_move;
        let value = match &expr.form {
            ExprForm::Text(text) => Value::read_written(text)?,
            ExprForm::Picture(drawing) => self.picture(drawing).map_err(|error| match expr.span.text() {
                text if text.contains(',') && !text.contains(['\n', '/']) => {
                    error.with_hint("braces hold a picture: a list goes in square brackets, as in `[1, 2]`")
                }
                _ => error,
            })?,
            _ => self.named(expr.as_word().expect("any other constant is a word"))?,
        };
        // The nodes that a kind has built do not last, so their addresses may be used again.
        if !expr.span.is_nowhere() && self.reads_of_move == reads_of_move {
            self.memory.constants.insert(expr, value.clone());
        }
        Ok(value)
    }

    pub(super) fn picture(&mut self, drawing: &Arc<Drawing>) -> Outcome {
        let board = &self.work.board;
        if let Some(&(_, site)) = self.tidy_drawings.iter().find(|(tidy, _)| Arc::ptr_eq(tidy, drawing)) {
            let picture = Arc::new(drawing.read(board.lattice)?);
            return self.work.picture_on(site.spacing(), picture, Some(drawing.clone()));
        }
        let Some(equipment) = board.equipment.clone() else {
            let picture = drawing.read(board.lattice)?;
            return self.work.picture(Arc::new(picture), Some(drawing.clone()));
        };
        let picture = drawing.read_over(&equipment.grid)?;
        picture.doubt.iter().for_each(|doubt| equipment.warn(picture.span(), doubt.clone()));
        if let Some(cell) = picture.cells().find(|&cell| equipment.grid.index(cell).is_none()) {
            equipment.warn(&picture.span_at(cell), message!("picture-sticks-out", cell));
        }
        self.work.picture(Arc::new(picture), Some(drawing.clone()))
    }

    pub(super) fn named(&mut self, name: Mention<'_>) -> Outcome {
        if let Some(index) = self.file.resolve(name)? {
            // Names and calls take more stack than operators do, so they count twice towards the depth.
            return self.deeper(|this| this.definition(index, name.span));
        }
        if let Some(level) = self.sketched_level.as_ref().filter(|_| name.text == "level") {
            return Ok(Value::text(level));
        }
        if self.is_about_moves(name) {
            return self.move_word(name);
        }
        if self.is_piece(name.text) && !name.span.is_nowhere() {
            return Ok(Value::read(name.text));
        }
        let word = board::word_named(name.text).ok_or_else(|| self.undeclared(name))?;
        self.work.word(word).map(|value| self.settled(value))
    }

    pub(super) fn is_piece(&self, name: &str) -> bool {
        self.work.board.equipment.as_ref().is_some_and(|equipment| equipment.piece(name).is_some())
    }

    pub(super) fn is_defined(&self, name: Mention<'_>) -> bool {
        !matches!(self.file.resolve(name), Ok(None))
    }

    /// Whether a signed word is a name such as `max-count`, or a piece such as `A-1`, and so is not arithmetic.
    pub(super) fn is_one_word(&self, word: &Expr) -> bool {
        (self.has_signed_names && self.file.defines_signed_name(word)) || self.is_piece(word.span.text())
    }

    /// Whether every word in it is a definition or a built-in word.
    pub(super) fn has_only_names(&self, expr: &Expr) -> bool {
        expr.mentions(|_| false).into_iter().all(|name| self.is_defined(name) || is_built_in(name.text, name.is_call))
    }

    /// Whether it is a bare word that can only be a label.
    pub(super) fn is_label(&self, expr: &Expr) -> bool {
        match &expr.form {
            ExprForm::Word(_) => !self.has_only_names(expr),
            ExprForm::Signed { word, arithmetic } => {
                word.as_word().is_some() && !self.is_one_word(word) && !self.has_only_names(arithmetic)
            }
            _ => false,
        }
    }

    fn callee(&mut self, name: &Name) -> Result<Callee, Error> {
        let mention = name.mention(true);
        if let Some(&callee) = self.memory.callees.get(&std::ptr::from_ref(name)) {
            return Ok(callee);
        }
        let callee = match self.file.resolve(mention)? {
            Some(index) => Callee::Defined(index),
            None => Callee::BuiltIn(Function::named(&name.text).ok_or_else(|| self.undeclared(mention))?),
        };
        if !name.span.is_nowhere() {
            self.memory.callees.insert(name, callee);
        }
        Ok(callee)
    }

    pub(super) fn call(&mut self, name: &Name, arguments: &[Argument], span: &Span) -> Outcome {
        let callee = self.callee(name)?;
        let values = self.evaluate_all(arguments.iter().map(|argument| &*argument.value))?;
        match callee {
            Callee::BuiltIn(function) => function.call(&mut self.work, arguments, values),
            Callee::Defined(index) => {
                const STEPS_FOR_A_CALL: usize = 16;
                self.work.spend(STEPS_FOR_A_CALL)?;
                self.deeper(|this| this.apply(index, arguments, values, span))
            }
        }
    }

    fn apply(&mut self, index: usize, arguments: &[Argument], mut values: Vec<Value>, span: &Span) -> Outcome {
        let StatementForm::Function { name, parameters, body } = &self.file.statements()[index].form else {
            unreachable!("calls look only among functions")
        };
        if values.len() != parameters.len() || arguments.iter().any(|argument| argument.key.is_some()) {
            let names = parameters.iter().map(|parameter| parameter.text.as_str()).collect_vec();
            let signature = Signature { name: &name.text, parameters: &names, required: names.len() };
            values = signature
                .matched(arguments, values, |parameter, key| parameter == key)?
                .into_iter()
                .flatten()
                .collect();
        }
        let result = self.within_definition(index, span, &values, |this| this.evaluate(body))?;
        result.map_err(|error| {
            let label = match values.is_empty() {
                true => message!("in-this-call"),
                false => message!("in-this-call-with", bindings = bindings(parameters, &values)),
            };
            error.within_step(span, label)
        })
    }

    /// A name that nothing declares is an error even where no loop or branch reaches it with today's params.
    pub(super) fn check_names(&self, statements: &[&Statement]) -> Result<(), Error> {
        let file = self.file;
        let is_param = |statement: &Statement| matches!(statement.form, StatementForm::Param(_));
        let read = file.read_by(statements.iter().copied(), |statement| !is_param(statement));
        let read = read.into_iter().sorted().map(|index| &file.statements()[index]).filter(|one| !is_param(one));
        let exprs = statements.iter().copied().chain(read).flat_map(|statement| match &statement.form {
            // Labels have words of their own, and have been evaluated already.
            StatementForm::Clue(clue) => clue.derivation.iter().map(|derivation| &derivation.value).collect(),
            _ => statement.exprs(),
        });
        let written = exprs.flat_map(|expr| expr.mentions(|word| self.is_one_word(word)));
        for name in written {
            let is_declared = file.resolve(name)?.is_some()
                || is_built_in(name.text, name.is_call)
                || self.is_about_moves(name)
                || (!name.is_call && (self.is_piece(name.text) || name.text.eq_ignore_ascii_case("any")));
            if !is_declared {
                return Err(self.undeclared(name));
            }
        }
        Ok(())
    }

    fn undeclared(&self, name: Mention<'_>) -> Error {
        let (file, text) = (self.file, name.text);
        let other_use = Mention { is_call: !name.is_call, ..name };
        let has_other_use =
            file.resolve(other_use).is_ok_and(|found| found.is_some()) || is_built_in(text, !name.is_call);
        let equipment = self.work.board.equipment.as_ref();
        let mut known = file.names_of(name.is_call).collect_vec();
        if name.is_call {
            known.extend(FUNCTIONS.iter().map(|function| function.name));
        } else {
            known.extend(file.locals_near(name.span));
            known.extend(equipment.into_iter().flat_map(|equipment| equipment.pieces.iter().map(Piece::name)));
            known.extend(board::words().map(|word| -> &str { word }));
        }
        let hint = match (foreign_word_hint(name), nearest(text, known.into_iter().filter(|&one| one != text))) {
            _ if has_other_use && name.is_call => format!("`{text}` is a value: to look into it, write `{text}[...]`"),
            _ if has_other_use => format!("`{text}` is a function: write `{text}(...)`"),
            _ if text.bytes().all(|byte| byte.is_ascii_digit()) => format!("the limit for a number is {}", i64::MAX),
            (Some(foreign), _) => foreign.to_owned(),
            (_, Some(near)) => format!("did you mean `{near}`?"),
            _ if name.span.is_nowhere() => "a kind can use only the built-in words".to_owned(),
            _ if name.is_call => format!("define it with `let {text}(x) = ...`"),
            _ if !has_no_signs(text) => format!("for text, write \"{text}\" with the quotes"),
            _ => format!("declare it with `find`, `let` or `param`; for text, write \"{text}\" with the quotes"),
        };
        let message =
            if name.is_call { format!("there is no function `{text}`") } else { format!("nothing is named `{text}`") };
        Error::new(message).with_hint(hint).at(name.span)
    }
}
