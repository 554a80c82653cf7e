//! Writes JSON and TOML, and reads them with errors at their place.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::base::text::Source;
use crate::{Error, Format, Message};

pub(crate) fn is_json(source: &Source) -> bool {
    let text = source.text().trim_start();
    text.starts_with('{') || text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['{', ']']))
}

/// `hint` says what the file should be.
pub(crate) fn read<T: DeserializeOwned>(source: &Source, hint: impl Into<Message>) -> Result<T, Error> {
    if !is_json(source) {
        return read_toml(source, hint);
    }
    serde_json::from_str(source.text()).map_err(|fault| {
        let line_start: usize =
            source.text().split_inclusive('\n').take(fault.line().saturating_sub(1)).map(str::len).sum();
        let message = fault.to_string();
        let message = message.rsplit_once(" at line ").map_or(&message[..], |(message, _)| message);
        error_at(source, line_start + fault.column().saturating_sub(1), message).with_hint(hint)
    })
}

pub(crate) fn read_toml<T: DeserializeOwned>(source: &Source, hint: impl Into<Message>) -> Result<T, Error> {
    toml::from_str(source.text())
        .map_err(|fault| error_at(source, fault.span().map_or(0, |span| span.start), fault.message()).with_hint(hint))
}

fn error_at(source: &Source, offset: usize, message: &str) -> Error {
    let offset =
        (0..=offset.min(source.text().len())).rfind(|&offset| source.text().is_char_boundary(offset)).unwrap_or(0);
    Error::new(message.trim()).at(&source.span(offset..offset))
}

/// A whole document, in TOML if that is the format and otherwise in JSON.
pub(crate) fn write(format: Format, data: &impl Serialize) -> Result<String, Error> {
    let encoded = match format {
        Format::Toml => toml::to_string(data).map_err(|error| error.to_string()),
        _ => serde_json::to_string(data).map(|json| json + "\n").map_err(|error| error.to_string()),
    };
    encoded.map(without_controls).map_err(Error::new)
}

/// TOML has no `null`, so it gets an empty string.
pub(crate) fn blank_nulls(value: &mut Value) {
    match value {
        Value::Null => *value = "".into(),
        Value::Array(items) => items.iter_mut().for_each(blank_nulls),
        Value::Object(keys) => keys.values_mut().for_each(blank_nulls),
        _ => {}
    }
}

/// A value on one line.
pub(crate) fn inline(format: Format, value: &impl Serialize) -> String {
    let mut text = String::new();
    if format == Format::Toml {
        let _ = value.serialize(toml::ser::ValueSerializer::new(&mut text));
    } else {
        text = serde_json::to_string(value).unwrap_or_default();
    }
    without_controls(text)
}

/// Closes the list that a document began with, and ends the document with these keys.
pub(crate) fn after_list<'a>(format: Format, pairs: impl Iterator<Item = (&'a str, &'a serde_json::Value)>) -> String {
    let pairs = pairs.map(|(key, value)| (key, inline(format, value)));
    if format == Format::Json {
        let pairs: String = pairs.map(|(key, value)| format!(", \"{key}\": {value}")).collect();
        format!("]{pairs}}}\n")
    } else {
        let pairs: String = pairs.map(|(key, value)| format!("{key} = {value}\n")).collect();
        format!("]\n{pairs}")
    }
}

/// JSON and TOML leave some characters unescaped that a terminal obeys. They can only be in strings.
fn without_controls(encoded: String) -> String {
    let is_control = |c: char| ('\u{7f}'..='\u{9f}').contains(&c);
    // Nearly all text is ASCII, and bytes are far quicker to look through than characters.
    if encoded.bytes().fold(0, u8::max) < 0x7f || !encoded.contains(is_control) {
        return encoded;
    }
    encoded.chars().map(|c| if is_control(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() }).collect()
}
