//! `use`: gathers the statements of several files into one list, and says what a name means in each file.

use indexmap::IndexMap;
use itertools::Itertools;

use super::build::repeated;
use super::{Environment, SHIPPED, choices, eval, shipped};
use crate::base::limits;
use crate::base::text::{Source, Span, suggestion};
use crate::syntax::{self, Argument, Mention, Name, Statement, StatementForm};
use crate::{Error, Note};

/// The main file, which is first, and those that it uses.
pub(super) struct Modules(Vec<Module>);

/// One file as one `use` brought it in. Each has a [`Source`] of its own, so any span says which it is in.
struct Module {
    source: Source,
    /// The module that first used it, and that statement.
    user: Option<(usize, Span)>,
    /// The arguments of that statement, in a form that is equal for equal ones.
    arguments: Vec<(String, String)>,
    /// The modules that it uses, directly or through others.
    reaches: Vec<usize>,
    /// The positions of the statements that define its values, and its functions.
    names: [IndexMap<String, usize>; 2],
    /// What was doubtful or left out, if it was converted from another format.
    notes: Vec<Note>,
}

impl Module {
    /// Whether it sees the built-in word, and not what its user has by this name. A shipped puzzle needs no user.
    fn keeps_built_in(&self, name: &str, is_call: bool) -> bool {
        let is_shipped = || SHIPPED.iter().any(|(_, text)| *text == self.source.text());
        eval::is_built_in(name, is_call) && (eval::hides_users_name(name, is_call) || is_shipped())
    }
}

impl Modules {
    pub fn load(name: &str, text: &str, environment: &Environment) -> Result<(Self, Vec<Statement>), Error> {
        let mut loading = Loading { environment, modules: Self(Vec::new()), statements: Vec::new(), used_bytes: 0 };
        let added = shipped::parse(name, text).and_then(|(source, own)| loading.add(source, own, None, Vec::new()));
        match added {
            Ok(_) => Ok((loading.modules, loading.statements)),
            Err(error) => Err(loading.modules.traced(error)),
        }
    }

    pub fn notes(&self) -> Vec<Note> {
        self.0.iter().flat_map(|module| &module.notes).cloned().collect()
    }

    pub fn main(&self) -> &Source {
        &self.0[0].source
    }

    pub fn is_single(&self) -> bool {
        self.0.len() == 1
    }

    /// Text from outside, such as a param's, belongs to the main file.
    fn module_of(&self, span: &Span) -> usize {
        self.0.iter().position(|module| module.source.is_same(&span.source)).unwrap_or(0)
    }

    /// The statements that a name could mean. A file sees its own names, then those of the files that it uses, then
    /// the built-in ones, and then what its user sees. There are several only if two used files both have the name.
    pub fn candidates(&self, name: &str, is_call: bool, from: &Span) -> Vec<usize> {
        let own = |module: usize| self.0[module].names[usize::from(is_call)].get(name).copied();
        let mut module = self.module_of(from);
        loop {
            if let Some(index) = own(module) {
                return vec![index];
            }
            let definers = self.0[module].reaches.iter().copied().filter(|&used| own(used).is_some()).collect_vec();
            let is_hidden = |used: &usize| definers.iter().any(|&other| self.0[other].reaches.contains(used));
            match self.0[module].user {
                Some((user, _)) if definers.is_empty() && !self.0[module].keeps_built_in(name, is_call) => {
                    module = user
                }
                _ => return definers.iter().filter(|used| !is_hidden(used)).filter_map(|&used| own(used)).collect(),
            }
        }
    }

    /// The name of a span's file without its folder and ending, and with a number if an earlier one has that too.
    pub fn short_name(&self, span: &Span) -> String {
        fn stem(module: &Module) -> &str {
            let name = module.source.name().rsplit(['/', '\\']).next().unwrap_or_default();
            name.strip_suffix(".puz").unwrap_or(name)
        }
        let module = self.module_of(span);
        let own = stem(&self.0[module]);
        match self.0[..module].iter().filter(|earlier| stem(earlier) == own).count() {
            0 => own.to_owned(),
            earlier => format!("{own}.{}", earlier + 1),
        }
    }

    /// Of every file, for suggestions.
    pub fn names(&self, of_functions: bool) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(move |module| module.names[usize::from(of_functions)].keys().map(String::as_str))
    }

    /// Adds the chain of `use` statements that leads to the file of an error.
    pub fn traced(&self, mut error: Error) -> Error {
        let innermost = error.spans().map(|span| self.module_of(span)).find(|&module| module > 0);
        let mut user = innermost.and_then(|module| self.0[module].user.as_ref());
        while let Some((module, statement)) = user {
            error = error.also_at(statement, "in the file that is used here");
            user = self.0[*module].user.as_ref();
        }
        error
    }
}

struct Loading<'a> {
    environment: &'a Environment,
    modules: Modules,
    statements: Vec<Statement>,
    used_bytes: usize,
}

impl Loading<'_> {
    fn add(
        &mut self,
        source: Source,
        own: Vec<Statement>,
        user: Option<(usize, Span)>,
        arguments: Vec<(String, String)>,
    ) -> Result<usize, Error> {
        let module = self.modules.0.len();
        self.modules.0.push(Module {
            source,
            user,
            arguments,
            reaches: Vec::new(),
            names: Default::default(),
            notes: Vec::new(),
        });
        for statement in own {
            match statement.form {
                StatementForm::Use { target, is_path, arguments } => {
                    let used = self.include(module, &target, is_path, arguments, &statement.span);
                    let used = used.map_err(|error| error.at(&target.span))?;
                    let reached =
                        [&self.modules.0[module].reaches[..], &[used], &self.modules.0[used].reaches].concat();
                    self.modules.0[module].reaches = reached.into_iter().unique().collect();
                }
                _ => self.define(module, statement)?,
            }
        }
        Ok(module)
    }

    fn define(&mut self, module: usize, statement: Statement) -> Result<(), Error> {
        if let Some(name) = statement.defines() {
            let is_function = matches!(statement.form, StatementForm::Function { .. });
            let names = &mut self.modules.0[module].names[usize::from(is_function)];
            if let Some(first) = names.insert(name.text.clone(), self.statements.len()) {
                return Err(repeated(&format!("the name `{}`", name.text), &name.span, &self.statements[first].span));
            }
            if name.text.chars().all(|c| c.is_ascii_digit()) || name.text.starts_with('-') {
                let error = Error::new(format!("`{}` cannot be a name", name.text));
                return Err(error.with_hint("start the name with a letter").at(&name.span));
            }
        }
        if let StatementForm::Param(param) = &statement.form {
            choices::check_declaration(param)?;
        }
        self.statements.push(statement);
        Ok(())
    }

    fn include(
        &mut self,
        user: usize,
        target: &Name,
        is_path: bool,
        arguments: Vec<Argument>,
        statement: &Span,
    ) -> Result<usize, Error> {
        let (name, text, notes) = self.fetch(user, target, is_path)?;
        self.used_bytes += text.len();
        limits::USED_BYTES.check(self.used_bytes)?;
        let traced = |error: Error| error.at(&target.span).also_at(statement, "in the file that is used here");
        let modules = &self.modules.0;
        // A file that is used again needs a source of its own.
        let is_repeat = modules.iter().any(|module| module.source.name() == name);
        let parse = if is_repeat { syntax::parse } else { shipped::parse };
        let (source, mut own) = parse(&name, &text).map_err(traced)?;
        let mut users = std::iter::successors(Some(user), |&module| modules[module].user.as_ref().map(|user| user.0));
        if users.clone().any(|module| modules[module].source.text() == source.text()) {
            let hint = "remove this `use`, and put what the files share in a third one";
            return Err(Error::new(format!("{name} uses itself")).with_hint(hint));
        }
        limits::NESTING.check(users.by_ref().count())?;

        let key = comparable(&arguments, user);
        let is_same =
            |module: &Module| module.source.text() == source.text() && plain(module.source.name()) == plain(&name);
        if let Some(earlier) = modules.iter().position(|module| is_same(module) && module.arguments == key) {
            return Ok(earlier);
        }
        limits::USED_FILES.check(modules.len())?;
        let for_deeper = set_defaults(&mut own, arguments)?;
        let module = self.add(source, own, Some((user, statement.clone())), key)?;
        self.modules.0[module].notes = notes;
        for_deeper.into_iter().try_for_each(|(key, argument)| self.set_deeper_default(module, &key, argument))?;
        Ok(module)
    }

    /// The file's name and text, and any notes on it.
    fn fetch(&self, user: usize, target: &Name, is_path: bool) -> Result<(String, String, Vec<Note>), Error> {
        if is_path {
            let from = self.modules.0[user].source.name();
            let (input, notes) = match self.environment.importer {
                Some(import) => import(self.environment, from, &target.text)?,
                None => (self.environment.file(from, &target.text)?, Vec::new()),
            };
            return Ok((input.name().to_owned(), input.text()?.to_owned(), notes));
        }
        let Some((name, text)) = shipped::find(&target.text) else {
            let hint = match crate::base::text::nearest(&target.text, SHIPPED.iter().map(|(name, _)| *name)) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("`list` shows them; for a file of your own, write `use \"{}.puz\"`", target.text),
            };
            return Err(Error::new(format!("there is no shipped puzzle `{}`", target.text)).with_hint(hint));
        };
        Ok((format!("{name}.puz"), text.to_owned(), Vec::new()))
    }

    /// The params of the files that a used file uses are its own too.
    fn set_deeper_default(&mut self, module: usize, key: &Name, argument: Argument) -> Result<(), Error> {
        let Module { source, reaches, names, .. } = &self.modules.0[module];
        let is_deeper = |index: &usize| reaches.contains(&self.modules.module_of(&self.statements[*index].span));
        let found = self.modules.candidates(&key.text, false, &source.whole()).into_iter().find(is_deeper);
        if let Some(StatementForm::Param(param)) = found.map(|index| &mut self.statements[index].form) {
            (param.default, param.is_given_by_use) = (Some(argument.value), true);
            return Ok(());
        }
        let all = names[0].iter().chain(reaches.iter().flat_map(|&used| &self.modules.0[used].names[0]));
        let params = all.filter(|(_, index)| matches!(self.statements[**index].form, StatementForm::Param(_)));
        let hint = suggestion(&key.text, params.map(|(name, _)| name.as_str()));
        Err(Error::new(format!("{} has no param `{}`", source.name(), key.text)).with_hint(hint).at(&key.span))
    }
}

/// Makes arguments the defaults of a file's params, and gives back those that it has no param for.
fn set_defaults(own: &mut [Statement], arguments: Vec<Argument>) -> Result<Vec<(Name, Argument)>, Error> {
    let (mut seen, mut others) = (IndexMap::new(), Vec::new());
    for argument in arguments {
        let Some(key) = argument.key.clone() else {
            let error = Error::new("the arguments of `use` need names");
            return Err(error.with_hint("write `use NAME(PARAM = VALUE)`").at(&argument.value.span));
        };
        if let Some(first) = seen.insert(key.text.clone(), key.span.clone()) {
            return Err(
                repeated(&format!("the argument `{}`", key.text), &key.span, &first).with_hint("remove one of them")
            );
        }
        limits::LOCALS.check(seen.len()).map_err(|error| error.at(&key.span))?;
        let param = own.iter_mut().find_map(|statement| match &mut statement.form {
            StatementForm::Param(param) if param.name.text == key.text => Some(param),
            _ => None,
        });
        match param {
            Some(param) => (param.default, param.is_given_by_use) = (Some(argument.value), true),
            None => others.push((key, argument)),
        }
    }
    Ok(others)
}

/// Arguments by name, without the spaces outside pictures and strings. A name may mean something else in another file.
fn comparable(arguments: &[Argument], user: usize) -> Vec<(String, String)> {
    let entry = |argument: &Argument| {
        let text = argument.value.span.text();
        let mut value = if text.contains(['{', '"']) { text.to_owned() } else { text.split_whitespace().collect() };
        let is_own = |name: &Mention<'_>| !eval::hides_users_name(name.text, name.is_call);
        if argument.value.mentions(|_| false).iter().any(is_own) {
            value += &format!(" in file {user}");
        }
        (argument.key.as_ref().map_or_else(String::new, |key| key.text.clone()), value)
    };
    arguments.iter().map(entry).sorted().collect()
}

/// A path's parts, without its detours through `.` and `..`.
fn plain(path: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']).filter(|&part| part != ".") {
        match parts.last() {
            Some(&last) if part == ".." && last != ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts
}
