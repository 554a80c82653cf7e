//! The answers to a programming contest's input.

use serde_json::json;

use super::Answer;
use crate::base::text::Source;
use crate::formats::{contest, data};
use crate::{Contest, Error, Format, Input, SearchOptions, Style, message};

/// The answer of [`Contest::judge`].
#[derive(Clone, Debug)]
pub struct Rulings(String);

impl Contest {
    /// Answers each query of an input to this contest's problem.
    pub fn judge(self, input: &Input, options: &SearchOptions) -> Result<Rulings, Error> {
        contest::judge(&Source::folded(input.name(), input.text()?), self, options).map(Rulings)
    }
}

impl Rulings {
    /// Each query's answer, as the contest wants it written.
    pub fn answers(&self) -> impl Iterator<Item = &str> {
        self.0.lines()
    }
}

impl Answer for Rulings {
    fn render(&self, style: &Style) -> Result<String, Error> {
        style.format.check(message!("contest-answers"), Format::WORDS)?;
        match style.format {
            Format::Text => Ok(self.0.clone()),
            format => data::write(format, &json!({"status": "judged", "answers": self.answers().collect::<Vec<_>>()})),
        }
    }
}
