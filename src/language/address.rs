//! Evaluates a genre's `address` statement to plain data, which `formats/puzz_link` reads and writes addresses by.

use itertools::Itertools;

use super::clues::{BLANK, Labels};
use super::eval::Evaluator;
use super::{CheckedPuzzle, Environment, ParamType, Params, ParsedFile, SHIPPED};
use crate::base::text::{Span, suggestion};
use crate::model::Spanned;
use crate::syntax::{AddressDeclaration, Argument, ExprForm, Name, Site, Statement, StatementForm, StreamCall};
use crate::{Error, message};

/// One part of an address's body, such as `numbers(clues)`.
pub(crate) struct Stream {
    pub name: Name,
    /// Whether the name is text that stands in the address.
    pub is_text: bool,
    pub params: Vec<Holder>,
    /// The letter of a `flag`.
    pub letter: Option<String>,
    /// Characters of the address, each with the label that it stands for.
    pub codes: Vec<(String, String)>,
    /// The first of the characters that stand for runs of blanks, if it is not the usual one.
    pub blanks: Option<char>,
    /// What a label starts with, for each digit that comes before its arrow.
    pub before: Vec<String>,
    pub is_optional: bool,
}

/// A param that holds what a stream has.
pub(crate) struct Holder {
    pub name: String,
    pub value_type: ParamType,
    /// `None` unless it is a clue.
    pub site: Option<Site>,
    /// For clues in rooms, the param that has those.
    pub rooms: Option<String>,
    /// `None` if it has none, or if they depend on other clues.
    pub labels: Option<Labels>,
}

impl Holder {
    pub fn is_blank(&self, label: &str) -> bool {
        label == BLANK || self.labels.as_ref().is_some_and(|labels| labels.read(BLANK, 0).as_deref() == Some(label))
    }

    pub fn allows(&self, label: &str) -> bool {
        self.labels.as_ref().is_none_or(|labels| labels.read(label, 0).is_some_and(|tidy| tidy == label))
    }

    pub fn first_labels(&self, count: usize) -> Vec<String> {
        self.labels.as_ref().map(|labels| labels.first(count)).unwrap_or_default()
    }
}

/// A file that an address can name, and how a file of one line takes it in.
pub(crate) struct Genre {
    pub file: ParsedFile,
    /// What follows `use`.
    pub target: String,
}

impl Environment {
    /// The genres that have this name in addresses: the shipped ones, and then the caller's.
    pub fn genres_named(&self, name: &str) -> Result<Vec<Genre>, Error> {
        // Parsing every file would take longer than solving most puzzles.
        let quoted = format!("\"{}\"", name.to_lowercase());
        let declares = |text: &str| {
            text.split("\naddress ")
                .nth(1)
                .is_some_and(|rest| rest.split(':').next().is_some_and(|names| names.contains(&quoted)))
        };
        let shipped = SHIPPED.iter().filter(|(_, text)| text.contains(&quoted) && declares(text));
        let shipped = shipped.map(|&(own, text)| {
            Ok(Genre { file: ParsedFile::new(&format!("{own}.puz"), text, self)?, target: own.to_owned() })
        });
        let others = self.genres.iter().map(|input| {
            Ok(Genre {
                file: ParsedFile::new(input.name(), input.text()?, self)?,
                target: crate::syntax::quoted(input.name()),
            })
        });
        let has_name = |genre: &Genre| genre.file.address_names().iter().any(|known| known.eq_ignore_ascii_case(name));
        shipped.chain(others).filter_ok(has_name).collect()
    }

    /// The names of all the shipped genres in addresses.
    pub fn address_names(&self) -> Vec<String> {
        let files = SHIPPED.iter().filter_map(|(name, text)| ParsedFile::new(name, text, self).ok());
        files.flat_map(|file| file.address_names().to_vec()).collect()
    }
}

impl ParsedFile {
    /// A file may give a genre that it uses another address, so the last holds.
    fn address(&self) -> Option<(&AddressDeclaration, &Span)> {
        self.statements().iter().rev().find_map(|statement| match &statement.form {
            StatementForm::Address(address) => Some((address, &statement.span)),
            _ => None,
        })
    }

    /// There are none if it has no address. The one that is written comes first.
    pub fn address_names(&self) -> &[String] {
        self.address().map_or(&[], |(address, _)| &address.names)
    }

    /// The streams of its address, for a board of these rows and columns.
    pub fn streams(&self, [rows, columns]: [usize; 2]) -> Result<Vec<Stream>, Error> {
        let params = Params::new();
        let mut evaluator = Evaluator::new(self, &params);
        let calls = self.address().into_iter().flat_map(|(address, _)| &address.streams);
        calls.map(|call| stream(&mut evaluator, call, [rows, columns, 1])).collect()
    }
}

fn stream(evaluator: &mut Evaluator<'_>, call: &StreamCall, size: [usize; 3]) -> Result<Stream, Error> {
    const OPTIONS: [&str; 4] = ["codes", "blanks", "before", "optional"];
    let mut stream = Stream {
        name: call.name.clone(),
        is_text: call.is_text,
        params: Vec::new(),
        letter: None,
        codes: Vec::new(),
        blanks: None,
        before: Vec::new(),
        is_optional: false,
    };
    let entries =
        |list: &Spanned| list.list().ok_or_else(|| list.mismatch(message!("a-list"), message!("example-list")));
    let labels = |list: &Spanned| {
        entries(list)?.iter().map(|label| Ok(label.label()?.into_owned())).collect::<Result<Vec<_>, Error>>()
    };
    for argument in &call.arguments {
        let Some(key) = &argument.key else {
            match &argument.value.form {
                ExprForm::Text(letter) => stream.letter = Some(letter.to_string()),
                _ => stream.params.push(holder(evaluator, argument, size)?),
            }
            continue;
        };
        let value = evaluator.argument(&argument.value)?;
        match key.text.as_str() {
            "codes" => {
                for pair in entries(&value)? {
                    let code = labels(&pair)?
                        .into_iter()
                        .collect_tuple()
                        .filter(|(code, _): &(String, _)| code.chars().count() == 1);
                    stream
                        .codes
                        .push(code.ok_or_else(|| pair.mismatch("a character and its label", "`[\".\", \"#\"]`"))?);
                }
            }
            "blanks" => {
                let first = value
                    .label()?
                    .chars()
                    .exactly_one()
                    .ok()
                    .filter(|first| first.is_ascii_digit() || first.is_ascii_lowercase());
                stream.blanks = Some(first.ok_or_else(|| value.mismatch("a digit or a small letter", "`\"k\"`"))?);
            }
            "before" => stream.before = labels(&value)?,
            "optional" => stream.is_optional = value.boolean()?,
            other => {
                return Err(Error::new(format!("a stream has no option `{other}`"))
                    .with_hint(suggestion(other, OPTIONS))
                    .at(&key.span));
            }
        }
    }
    Ok(stream)
}

fn holder(evaluator: &mut Evaluator<'_>, argument: &Argument, size: [usize; 3]) -> Result<Holder, Error> {
    let (file, span) = (evaluator.file, &argument.value.span);
    let (param, value_type) = file.param(span.text()).map_err(|error| error.at(span))?;
    let clue = file.clue_of(param);
    Ok(Holder {
        name: param.name.text.clone(),
        value_type,
        site: clue.map(|clue| clue.site),
        rooms: clue.and_then(|clue| Some(clue.rooms.as_ref()?.text.clone())),
        labels: clue.filter(|clue| clue.site.has_labels()).and_then(|clue| evaluator.labels_on(clue, size).ok()),
    })
}

impl CheckedPuzzle {
    /// Refuses a puzzle that says more than its genre's address can: a rule of its own, or a param outside `streams`.
    pub fn check_fits_address(&self, streams: &[Stream]) -> Result<(), Error> {
        let Some((_, address)) = self.file.address() else { return Ok(()) };
        let genre = self.genre(address)?;
        let (own, usual) = (rules_of(&self.file, address), rules_of(&genre, &genre.source().whole()));
        let differs = |statement: &&Statement, others: &[&Statement]| {
            !others
                .iter()
                .any(|other| statement.span.text().split_whitespace().eq(other.span.text().split_whitespace()))
        };
        if let Some(statement) =
            own.iter().find(|it| differs(it, &usual)).or_else(|| usual.iter().find(|it| differs(it, &own)))
        {
            return Err(Error::new(message!("address-lacks-rule"))
                .with_hint(message!("share-the-file"))
                .at(&statement.span));
        }
        let (mut evaluator, equipment) = self.evaluator();
        let defaults = Params::new();
        let mut plain = Evaluator::new(&genre, &defaults);
        let is_written =
            |name: &str| streams.iter().flat_map(|stream| &stream.params).any(|holder| holder.name == name);
        for (param, _) in genre.params().filter(|(param, _)| !is_written(&param.name.text)) {
            let name = &self.file.param(&param.name.text)?.0.name;
            let value = evaluator.value_of(name)?;
            let is_usual = match genre.clue_of(param) {
                Some(clue) => self.is_blank(&name.text, clue.site)?,
                None => {
                    let literal = |value: &Spanned| super::rewrite::literal(value, &equipment);
                    literal(&value)? == literal(&plain.value_of(&param.name)?)?
                }
            };
            if !is_usual {
                let error = Error::new(message!("address-lacks-param", param = name.text));
                return Err(error.with_hint(message!("share-the-file")).at(value.span()));
            }
        }
        Ok(())
    }

    /// The file that says what the address means. An edited copy of a shipped genre does not change that.
    fn genre(&self, address: &Span) -> Result<ParsedFile, Error> {
        let environment = self.file.environment();
        let declaring = ParsedFile::new(address.source.name(), address.source.as_written(), environment)?;
        let shipped = Environment::default().genres_named(&declaring.address_names()[0])?;
        let has_params =
            |genre: &ParsedFile| genre.params().all(|(param, _)| declaring.param(&param.name.text).is_ok());
        Ok(shipped.into_iter().map(|genre| genre.file).find(has_params).unwrap_or(declaring))
    }

    fn is_blank(&self, name: &str, site: Site) -> Result<bool, Error> {
        use super::ParamValue::{List, Picture};
        let ((param, _), (mut evaluator, _)) = (self.file.param(name)?, self.evaluator());
        let blank = self.file.clue_of(param).map(|clue| evaluator.labels_of(clue)).transpose()?;
        let blank = blank.and_then(|labels| labels.read(BLANK, 0));
        Ok(match self.param_value(name)? {
            Picture(picture) => picture.cells().next().is_none(),
            List(entries) => entries.iter().all(|entry| site.has_labels() && entry.as_label() == blank),
            _ => false,
        })
    }
}

/// The statements that decide the solutions. Another file's `let` cannot change what the genre's own rules mean.
fn rules_of<'a>(file: &'a ParsedFile, genre: &Span) -> Vec<&'a Statement> {
    use StatementForm::*;
    let decides = |statement: &&Statement| match statement.form {
        Rule { .. } | Constraint { .. } | Find(_) | Piece { .. } | Pieces { .. } | Objective { .. } | Grid { .. } => {
            true
        }
        Move(_) | Goal { .. } => true,
        Let { .. } | Function { .. } => statement.span.source.is_same(&genre.source),
        _ => false,
    };
    file.statements().iter().filter(decides).collect()
}
