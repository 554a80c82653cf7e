//! A parsed file has its statements, with those of the files that it uses, but no values for its params yet. It says
//! what each name means and what reads it.

use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;

use super::clues::Declared;
use super::eval::{Evaluator, is_built_in};
use super::modules::Modules;
use super::{CheckedPuzzle, Environment, ParamType, Params, build, sample_cells};
use crate::base::text::{Source, Span, Translated, nearest, suggestion};
use crate::kinds::{Kind, Registry};
use crate::model::Spanned;
use crate::syntax::{
    Argument, Aspect, Expr, ExprForm, Mention, Name, ParamDeclaration, Statement, StatementForm, has_no_signs,
};
use crate::{Error, Message, ToMessage, message};

#[derive(Clone)]
pub(crate) struct ParsedFile(Arc<Parsed>);

struct Parsed {
    modules: Modules,
    /// With those of each used file in place of its `use`.
    statements: Vec<Statement>,
    clues: Declared,
    has_moves: bool,
    environment: Environment,
}

impl ParsedFile {
    /// `name` stands for the file in errors.
    pub fn new(name: &str, text: &str, environment: &Environment) -> Result<Self, Error> {
        let (modules, statements) = Modules::load(name, text, environment)?;
        let clues = Declared::among(&statements, &modules).map_err(|error| modules.traced(error))?;
        let has_moves = statements.iter().any(|statement| matches!(statement.form, StatementForm::Move(_)));
        Ok(Self(Arc::new(Parsed { modules, statements, clues, has_moves, environment: environment.clone() })))
    }

    /// Other text, under the same name and with the same kinds and files.
    pub fn with_text(&self, text: &str) -> Result<Self, Error> {
        Self::new(self.source().name(), text, &Environment { original: None, ..self.0.environment.clone() })
    }

    /// What the readers of other formats had to say about the files that it uses.
    pub fn notes_on_used_files(&self) -> Vec<crate::Note> {
        self.0.modules.notes()
    }

    /// See [`Environment::original`].
    pub fn original(&self) -> Option<Arc<crate::model::AssemblyProblem>> {
        self.0.environment.original.clone()
    }

    /// The puzzle that the file describes with these params.
    pub fn build(&self, params: &Params) -> Result<CheckedPuzzle, Error> {
        self.check_names(params)?;
        sample_cells::remark_on(self, params, build::puzzle(&mut Evaluator::new(self, params)))
    }

    pub fn check_names(&self, params: &Params) -> Result<(), Error> {
        params
            .inputs
            .iter()
            .try_for_each(|(name, input)| self.param(name).map(drop).map_err(|error| error.at(&input.span)))
    }

    pub fn source(&self) -> &Source {
        self.0.modules.main()
    }

    pub fn statements(&self) -> &[Statement] {
        &self.0.statements
    }

    pub(super) fn declared(&self) -> &Declared {
        &self.0.clues
    }

    pub(super) fn environment(&self) -> &Environment {
        &self.0.environment
    }

    pub fn registry(&self) -> &Registry {
        &self.0.environment.registry
    }

    pub fn title(&self) -> Option<&str> {
        self.translated_title().map(|title| &*title.default)
    }

    /// The title, or else the file's name.
    pub fn heading(&self) -> Message {
        self.translated_title().map_or_else(|| self.source().name().into(), |title| title.to_message())
    }

    /// The main file's, or else the first that a used file has.
    pub fn translated_title(&self) -> Option<&Translated> {
        let (own, used): (Vec<_>, Vec<_>) = self.titles().partition(|(statement, _)| self.is_own(statement));
        own.into_iter().chain(used).next().map(|(_, title)| title)
    }

    pub(super) fn titles(&self) -> impl Iterator<Item = (&Statement, &Translated)> {
        self.statements().iter().filter_map(|statement| match &statement.form {
            StatementForm::Title(title) => Some((statement, title)),
            _ => None,
        })
    }

    /// What its `about`, `names` or `group` statements say. A used file's rules hold too, but its names are its own.
    pub fn described(&self, wanted: Aspect) -> impl Iterator<Item = &Translated> {
        let has_title = self.titles().any(|(statement, _)| self.is_own(statement));
        let applies = move |statement: &&Statement| wanted != Aspect::Names || !has_title || self.is_own(statement);
        self.statements().iter().filter(applies).flat_map(move |statement| match &statement.form {
            StatementForm::Description(aspect, words) if *aspect == wanted => &words[..],
            _ => &[],
        })
    }

    pub(super) fn is_own(&self, statement: &Statement) -> bool {
        statement.span.source.is_same(self.source())
    }

    /// Those that can be set from outside. One name sets the params of all the used files that have it.
    pub fn params(&self) -> impl Iterator<Item = (&ParamDeclaration, ParamType)> {
        let params = self.statements().iter().filter_map(|statement| match &statement.form {
            StatementForm::Param(param) if self.is_seen_from_main(&param.name) => {
                Some((param, ParamType::named(&param.type_name).ok()?))
            }
            _ => None,
        });
        params.unique_by(|(param, _)| param.name.text.as_str())
    }

    pub fn param(&self, name: &str) -> Result<(&ParamDeclaration, ParamType), Error> {
        self.params().find(|(param, _)| param.name.text == name).ok_or_else(|| {
            let hint = suggestion(name, self.params().map(|(param, _)| param.name.text.as_str()));
            Error::new(message!("no-such-param", file = self.source().name(), name)).with_hint(hint)
        })
    }

    fn seen_from_main(&self, name: &str) -> impl Iterator<Item = &Statement> {
        self.0
            .modules
            .candidates(name, false, &self.source().whole())
            .into_iter()
            .map(|index| &self.statements()[index])
    }

    /// What a name means in the main file.
    pub(super) fn definition(&self, name: &str) -> Option<&Statement> {
        self.seen_from_main(name).next()
    }

    /// Whether no name of a file's user hides the one that is defined here.
    pub(super) fn is_seen_from_main(&self, defined: &Name) -> bool {
        self.seen_from_main(&defined.text).filter_map(Statement::defines).any(|seen| std::ptr::eq(seen, defined))
    }

    /// An unknown that shares its name with another file's is told apart by its file's name.
    pub(super) fn name_in_solutions(&self, defined: &Name) -> String {
        let is_clear = self.is_seen_from_main(defined) && self.seen_from_main(&defined.text).count() == 1;
        if is_clear {
            return defined.text.clone();
        }
        format!("{}.{}", self.0.modules.short_name(&defined.span), defined.text)
    }

    /// The position of the statement that a word or call means, if it means one.
    pub(super) fn resolve(&self, name: Mention<'_>) -> Result<Option<usize>, Error> {
        if name.span.is_nowhere() {
            return Ok(None);
        }
        match self.0.modules.candidates(name.text, name.is_call, name.span)[..] {
            [] => Ok(None),
            [index] => Ok(Some(index)),
            [first, second, ..] => Err(Error::new(format!("two of the used files have the name `{}`", name.text))
                .with_hint("rename one of them, or define the name in this file")
                .at(name.span)
                .also_at(&self.statements()[first].span, "here")
                .also_at(&self.statements()[second].span, "and here")),
        }
    }

    /// Whether a word such as `max-count` in this bare value is the name of a definition.
    pub(super) fn defines_signed_name(&self, bare: &Expr) -> bool {
        bare.mentions(|_| true)
            .into_iter()
            .any(|word| !has_no_signs(word.text) && !matches!(self.resolve(word), Ok(None)))
    }

    /// Adds the chain of `use` statements that leads to an error.
    pub(super) fn traced(&self, error: Error) -> Error {
        self.0.modules.traced(error)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.names_of(false)
    }

    pub(super) fn names_of(&self, functions: bool) -> impl Iterator<Item = &str> {
        self.0.modules.names(functions)
    }

    /// The parameters and loop variables of the statement that this place is in.
    pub(super) fn locals_near(&self, place: &Span) -> impl Iterator<Item = &str> {
        let is_around =
            |one: &&Statement| one.span.source.is_same(&place.source) && one.span.bytes.contains(&place.bytes.start);
        self.statements().iter().find(is_around).into_iter().flat_map(Statement::locals).map(|name| name.text.as_str())
    }

    /// Whether a statement is about unknowns and rules. A constraint is if its kind is a function, or is for logic puzzles.
    pub(super) fn is_logic(&self, statement: &Statement) -> bool {
        match &statement.form {
            _ if statement.is_for_new_puzzles() => false,
            StatementForm::Constraint { kind, .. } => self.is_function(kind) || self.logic_kind(statement).is_some(),
            StatementForm::Find(_) | StatementForm::Rule { .. } | StatementForm::Aid { .. } => true,
            StatementForm::Goal { .. } => self.kind_called(statement).is_none(),
            StatementForm::Objective { .. } => !self.has_moves(),
            form => matches!(form, StatementForm::Show { .. }),
        }
    }

    pub(super) fn has_moves(&self) -> bool {
        self.0.has_moves
    }

    pub(super) fn has_rewrites(&self) -> bool {
        let is_rewrite =
            |one: &Statement| matches!(&one.form, StatementForm::Move(movement) if movement.after.is_some());
        self.statements().iter().any(is_rewrite)
    }

    /// The name of the kind that a `constraint` or a `goal` is of, with its arguments.
    pub(super) fn kind_called<'a>(&self, statement: &'a Statement) -> Option<(&'a Name, &'a [Argument])> {
        let (name, arguments) = match &statement.form {
            StatementForm::Constraint { kind, arguments } => return Some((kind, arguments)),
            StatementForm::Goal { clauses, condition, .. } if clauses.is_empty() => match &condition.form {
                ExprForm::Call(name, arguments) => (&**name, &arguments[..]),
                _ => return None,
            },
            _ => return None,
        };
        // `count` and `distinct` are functions too. A function reads where pieces lie, and a kind is given known values.
        let reads_position = |argument: &Argument| {
            let is_of_position = |word: &Mention<'_>| ["covered", "piece", "together", "copies"].contains(&word.text);
            argument.value.mentions(|_| false).iter().any(is_of_position)
        };
        let is_kind = self.registry().find(name).is_ok() && !self.is_function(name);
        (is_kind && !(is_built_in(&name.text, true) && arguments.iter().any(reads_position)))
            .then_some((name, arguments))
    }

    fn is_function(&self, name: &Name) -> bool {
        !matches!(self.resolve(name.mention(true)), Ok(None))
    }

    /// The kind of a constraint, if that is written in Rust and for logic puzzles.
    pub(super) fn logic_kind(&self, statement: &Statement) -> Option<&Kind> {
        let StatementForm::Constraint { kind, .. } = &statement.form else { return None };
        self.registry().logic_kind(kind).filter(|_| !self.is_function(kind))
    }

    /// If it uses other files: all their statements as the text of one.
    pub(super) fn joined_text(&self) -> Option<String> {
        if self.0.modules.is_single() {
            return None;
        }
        let text_of = |statement: &Statement| match &statement.form {
            StatementForm::Title(_) => None,
            StatementForm::Param(
                param @ ParamDeclaration { name, caption, type_name, default: Some(default), help, .. },
            ) => {
                let caption = caption.iter().map(|caption| format!(" {}", crate::syntax::wording(caption))).join("");
                let blank = self.clue_of(param).filter(|_| self.drops_sample(param, |_| false));
                let value = blank.map_or(default.span.text(), |clue| super::clues::blank_text(clue.site));
                let help = help.iter().map(|help| format!("  {}", crate::syntax::wording(help))).join("");
                Some(format!("param {}{caption}: {} = {value}{help}", name.text, type_name.span.text()))
            }
            _ => Some(statement.span.text().to_owned()),
        };
        let title = self.translated_title().map(|title| format!("puzzle {}", crate::syntax::wording(title)));
        let statements = self.statements().iter().dedup_by(|a, b| a.span.is_same_place(&b.span));
        Some(title.into_iter().chain(statements.filter_map(text_of)).map(|line| line + "\n").collect())
    }

    /// The main file's names that nothing reads, each with `param`, `let` or `function`.
    pub fn unused_names(&self) -> Vec<(&Name, &'static str)> {
        let keyword = |statement: &Statement| match statement.form {
            StatementForm::Param(_) => Some("param"),
            StatementForm::Let { .. } => Some("let"),
            StatementForm::Function { .. } => Some("function"),
            _ => None,
        };
        let read = self.read_by(self.statements().iter().filter(|statement| keyword(statement).is_none()), |_| true);
        let unread =
            self.statements().iter().enumerate().filter(|(index, one)| !read.contains(index) && self.is_own(one));
        unread.filter_map(|(_, statement)| statement.defines().zip(keyword(statement))).collect()
    }

    /// Improves the hint of an error about `value`, if that is a word that nearly names a `param` or a `let`.
    pub fn with_name_hint(&self, value: &Spanned, error: Error) -> Error {
        let Some(word) = value.word().map(|word| &word.text) else { return error };
        match nearest(word, self.names()).filter(|name| *name != &**word) {
            Some(name) => error.with_hint(message!("did-you-mean", name)),
            None => error,
        }
    }

    /// The names of the definitions that these statements read, directly or through others.
    pub(super) fn names_read_by<'a>(&'a self, statements: impl IntoIterator<Item = &'a Statement>) -> HashSet<&'a str> {
        let read =
            self.read_by(statements, |_| true).into_iter().filter_map(|index| self.statements()[index].defines());
        read.map(|name| name.text.as_str()).collect()
    }

    /// The positions of the definitions that these statements read, directly or through those that are `followed`.
    pub(super) fn read_by<'a>(
        &'a self,
        statements: impl IntoIterator<Item = &'a Statement>,
        followed: impl Fn(&Statement) -> bool,
    ) -> HashSet<usize> {
        let mut read = HashSet::new();
        let mut pending: Vec<&Statement> = statements.into_iter().collect();
        while let Some(statement) = pending.pop() {
            let kind = if let StatementForm::Constraint { kind, .. } = &statement.form {
                Some(kind.mention(true))
            } else {
                None
            };
            let written =
                statement.exprs().into_iter().flat_map(|expr| expr.mentions(|word| self.defines_signed_name(word)));
            for name in written.chain(kind) {
                let meant = self.0.modules.candidates(name.text, name.is_call, name.span);
                let newly_read = meant.into_iter().filter(|&index| read.insert(index));
                pending.extend(newly_read.map(|index| &self.statements()[index]).filter(|one| followed(one)));
            }
        }
        read
    }
}
