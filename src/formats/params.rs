//! Params from a TOML file.

use indexmap::IndexMap;
use itertools::Itertools;
use toml::{Spanned, Value};

use super::data;
use crate::base::text::{Source, fold};
use crate::language::{Environment, ParsedFile};
use crate::{Error, Input, Message, ParamType, Params, Setting, message, syntax};

fn how_to_write() -> Message {
    message!("how-to-write-params")
}

type Table = IndexMap<Spanned<String>, Spanned<Value>>;

pub(crate) fn read(file: &ParsedFile, environment: &Environment, input: &Input) -> Result<Params, Error> {
    let (table, source) = table(input)?;
    let mut params = Params::new();
    for (key, value) in table {
        let (name, span) = (key.get_ref(), source.span(value.span()));
        let (_, param_type) = file.param(name).map_err(|error| error.at(&source.span(key.span())))?;
        let Some(text) = as_text(value.get_ref(), param_type) else {
            return Err(Error::new(message!("not-a-value", param_type = param_type.to_string()))
                .with_hint(how_to_write())
                .at(&span));
        };
        if param_type == ParamType::Picture {
            let picture = picture(environment, input, name, &text);
            params = picture.and_then(|picture| params.set_from(name, &picture)).map_err(|error| error.at(&span))?;
        } else {
            params.set_at(name, text, span);
        }
    }
    Ok(params)
}

/// A file of params from a stranger can name any path, and errors and drawings quote a picture. So a file that does
/// not look like a picture is refused without a word of it.
fn picture(environment: &Environment, params: &Input, name: &str, value: &str) -> Result<Input, Error> {
    let label = format!("the param {name}");
    let picture = environment.picture(params.name(), &label, value)?;
    if picture.name() == label || picture.text().is_ok_and(syntax::looks_like_picture) {
        return Ok(picture);
    }
    let hint = message!("not-like-picture-hint", param = Setting::Param.with(name));
    Err(Error::new(message!("not-like-picture", file = picture.name())).with_hint(hint))
}

/// Folding could change a value, so it is only for a file that an input method or a word processor has spoilt.
fn table(input: &Input) -> Result<(Table, Source), Error> {
    let read = |source: Source| data::read_toml::<Table>(&source, how_to_write()).map(|table| (table, source));
    let straighten = |text: &str| fold(text).replace(['“', '”'], "\"").replace(['‘', '’'], "'");
    let text = input.text()?;
    read(input.source()?).or_else(|error| read(Source::folded_by(input.name(), text, straighten)).map_err(|_| error))
}

/// The value as it would be on the command line.
pub(super) fn as_text(value: &Value, param_type: ParamType) -> Option<String> {
    let all =
        |items: &[Value], text: &dyn Fn(&Value) -> Option<String>| items.iter().map(text).collect::<Option<Vec<_>>>();
    let scalar = |value: &Value| as_text(value, ParamType::Int);
    Some(match (value, param_type) {
        (Value::String(text), _) => text.clone(),
        (Value::Integer(number), _) => number.to_string(),
        (Value::Boolean(truth), _) => truth.to_string(),
        (Value::Datetime(moment), _) => moment.date?.to_string(),
        (Value::Array(items), ParamType::List) => {
            let item = |item: &Value| item.as_str().map(syntax::quoted).or_else(|| as_text(item, ParamType::List));
            format!("[{}]", all(items, &item)?.join(", "))
        }
        (Value::Array(numbers), ParamType::Cell) => format!("({})", all(numbers, &scalar)?.join(",")),
        (Value::Array(cells), ParamType::Cells) if cells.iter().all(Value::is_integer) => {
            all(cells, &scalar)?.join(",")
        }
        (Value::Array(cells), ParamType::Cells) => all(cells, &|cell| as_text(cell, ParamType::Cell))?.join(" "),
        (Value::Array(rows), ParamType::Picture) => {
            let mark = |cell: &String| match cell.as_str() {
                "" | "." => ".".to_owned(),
                "#" => "#".to_owned(),
                label => syntax::quoted(label),
            };
            let row = |row: &Value| {
                row.as_array()
                    .map_or_else(|| scalar(row), |cells| Some(all(cells, &scalar)?.iter().map(mark).join(" ")))
            };
            syntax::picture_text(&all(rows, &row)?)
        }
        _ => return None,
    })
}
