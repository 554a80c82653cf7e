//! Writes solutions as they are found. However the search ends, the output is whole and valid.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Map, Value};

use super::data;
use super::saved::SavedSolution;
use crate::base::limits;
use crate::base::text::printable;
use crate::render::{Document, Figure};
use crate::{Error, Format, Message, Setting, Style, Wording, message};

/// One solution, in the form that the format needs.
pub(crate) enum Shown {
    Text(String),
    Data(SavedSolution),
    /// Data that is already in the format, on one line.
    Encoded(String),
    Figure(Figure),
}

#[derive(Clone, Debug)]
pub(crate) enum Ending {
    Solved,
    /// With the reason.
    Unsolvable(Message),
    Stopped,
    /// Cut short by bad input, which this describes.
    Failed(Message),
}

pub(crate) struct SolutionWriter<'a> {
    format: Format,
    wording: Wording,
    heading: String,
    output: &'a mut dyn Write,
    /// SVG needs the size of the whole sheet first, so its figures wait here.
    figures: Vec<Figure>,
    figure_bytes: usize,
    pub written: u64,
    /// More keys for JSON and TOML.
    extra: Map<String, Value>,
}

impl<'a> SolutionWriter<'a> {
    pub fn new(style: &Style, heading: &Message, output: &'a mut dyn Write) -> Self {
        let (format, wording, heading) = (style.format, style.wording, printable(&style.say(heading)).into_owned());
        Self { format, wording, heading, output, figures: Vec::new(), figure_bytes: 0, written: 0, extra: Map::new() }
    }

    /// The whole output of `fill`, as text.
    pub fn collect(
        style: &Style,
        heading: &Message,
        fill: impl FnOnce(&mut SolutionWriter<'_>) -> Result<Ending, Error>,
    ) -> Result<String, Error> {
        let mut bytes = Vec::new();
        let mut writer = SolutionWriter::new(style, heading, &mut bytes);
        let ending = fill(&mut writer)?;
        writer.finish(&ending)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Nothing is written until there is a solution or an ending, so that an error leaves no half object.
    /// The status comes last, since it is not known until the end.
    fn opening(&self) -> &'static str {
        if self.format == Format::Json { "{\"solutions\": [" } else { "solutions = [" }
    }

    pub fn add(&mut self, caption: Option<&str>, shown: Shown) -> Result<(), Error> {
        let is_first = self.written == 0;
        match shown {
            Shown::Data(solution) => return self.add(caption, Shown::Encoded(data::inline(self.format, &solution))),
            Shown::Encoded(solution) => {
                let before = if is_first { self.opening() } else { "," };
                write!(self.output, "{before}\n  {solution}").map_err(unwritable)?;
            }
            Shown::Figure(figure) => {
                self.figure_bytes += figure.bytes();
                let within_limits =
                    limits::FIGURES.check(self.written + 1).and(limits::SVG_BYTES.check(self.figure_bytes));
                within_limits
                    .map_err(|error| error.with_hint(message!("too-many-figures-hint", limit = Setting::Limit)))?;
                self.figures.push(caption.into_iter().fold(figure, Figure::captioned));
            }
            Shown::Text(line) if self.format == Format::Lurd => write!(self.output, "{line}").map_err(unwritable)?,
            Shown::Text(text) => {
                let heading = if is_first { format!("{}\n", self.heading) } else { String::new() };
                let caption = caption.map(|caption| format!("\n{}\n", printable(caption))).unwrap_or_default();
                write!(self.output, "{heading}{caption}{text}").map_err(unwritable)?;
            }
        }
        self.written += 1;
        Ok(())
    }

    /// Call before a search that may take a while.
    pub fn flush(&mut self) -> Result<(), Error> {
        if self.written > 0 { self.output.flush().map_err(unwritable) } else { Ok(()) }
    }

    pub fn set(&mut self, key: &str, value: impl Serialize) {
        let mut value = serde_json::to_value(value).unwrap_or_default();
        if self.format == Format::Toml {
            data::blank_nulls(&mut value);
        }
        self.extra.insert(key.to_owned(), value);
    }

    /// With nothing to show, text and SVG stay empty.
    pub fn finish(mut self, ending: &Ending) -> Result<(), Error> {
        if matches!(ending, Ending::Failed(_)) && self.written == 0 {
            return Ok(());
        }
        if self.format.is_data() {
            let closing = self.closing(ending);
            self.output.write_all(closing.as_bytes()).map_err(unwritable)?;
        } else if !self.figures.is_empty() {
            write!(self.output, "{}", Document::sheet(&self.heading, &self.figures)).map_err(unwritable)?;
        }
        self.output.flush().map_err(unwritable)
    }

    fn closing(&mut self, ending: &Ending) -> String {
        let status = match ending {
            Ending::Solved => "solved",
            Ending::Unsolvable(_) => "unsolvable",
            Ending::Stopped | Ending::Failed(_) => "stopped",
        };
        self.extra.shift_insert(0, "status".to_owned(), status.into());
        if let Ending::Unsolvable(reason) | Ending::Failed(reason) = ending {
            self.set("reason", reason.in_language(self.wording));
        }
        let last_line = if self.written == 0 { self.opening() } else { "\n" };
        let pairs = self.extra.iter().map(|(key, value)| (key.as_str(), value));
        format!("{last_line}{}", data::after_list(self.format, pairs))
    }
}

fn unwritable(error: io::Error) -> Error {
    Error::new(message!("cannot-write-solutions", error = error.to_string()))
}
