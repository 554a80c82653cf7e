//! Writes the count of each line as it is known. However the run ends, the output is whole and valid.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::formats::listing::Ending;
use crate::formats::{data, table};
use crate::{Count, Error, Format, Style, Wording, message};

pub(crate) struct CountWriter<'a> {
    format: Format,
    wording: Wording,
    output: &'a mut dyn Write,
    param: &'a str,
    is_empty: bool,
}

impl<'a> CountWriter<'a> {
    pub fn new(style: &Style, param: &'a str, output: &'a mut dyn Write) -> Self {
        Self { format: style.format, wording: style.wording, output, param, is_empty: true }
    }

    pub fn add(&mut self, line: u64, count: &Count) -> Result<(), Error> {
        let before = match (std::mem::take(&mut self.is_empty), self.format) {
            (true, _) => &self.opening(),
            (false, Format::Text) => "",
            (false, _) => ",",
        };
        match self.format {
            Format::Json => write!(self.output, "{before}\n  {{\"value\":\"{line}\",\"count\":\"{count}\"}}"),
            Format::Toml => write!(self.output, "{before}\n  {{ value = \"{line}\", count = \"{count}\" }}"),
            _ => writeln!(self.output, "{before}{line},{count}"),
        }
        .map_err(unwritable)
    }

    pub fn flush(&mut self) -> Result<(), Error> {
        self.output.flush().map_err(unwritable)
    }

    /// Only a count that came to its end has a total. With no rows, one that failed writes nothing. A limit comes with
    /// whether any line has reached it.
    pub fn finish(
        mut self,
        ending: &Ending,
        total: &Count,
        distinct: bool,
        limit: Option<(Count, bool)>,
    ) -> Result<(), Error> {
        let mut pairs: Vec<(&str, Value)> = match ending {
            _ if self.format == Format::Text => return self.flush(),
            Ending::Failed(_) if self.is_empty => return Ok(()),
            Ending::Failed(reason) => {
                vec![("status", json!("stopped")), ("reason", json!(reason.in_language(self.wording)))]
            }
            Ending::Stopped => vec![("status", json!("stopped"))],
            _ => vec![("status", json!("counted")), ("count", json!(total.to_string()))],
        };
        pairs.extend([("distinct", json!(distinct)), ("each", json!(self.param))]);
        if let Some((limit, is_reached)) = limit {
            pairs.extend([("limit", json!(limit.to_string())), ("at_least", json!(is_reached))]);
        }
        let last_line = if self.is_empty { &self.opening() } else { "\n" };
        let closing = data::after_list(self.format, pairs.iter().map(|(key, value)| (*key, value)));
        write!(self.output, "{last_line}{closing}").map_err(unwritable)?;
        self.flush()
    }

    fn opening(&self) -> String {
        match self.format {
            Format::Json => "{\"counts\": [".to_owned(),
            Format::Toml => "counts = [".to_owned(),
            _ => table::csv([[self.param.to_owned(), "count".to_owned()]]),
        }
    }
}

fn unwritable(error: io::Error) -> Error {
    Error::new(message!("cannot-write-counts", error = error.to_string()))
}
