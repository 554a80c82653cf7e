//! What a puzzle compiles to, and its likely mistakes.

use std::sync::OnceLock;

use serde::Serialize;

use super::Answer;
use crate::api::request::{Param, PuzzleData};
use crate::base::text::printable;
use crate::formats::data;
use crate::render::sheet;
use crate::tasks::check::Findings;
use crate::{Error, Format, Message, Note, Puzzle, Style, message};

/// The answer of [`Puzzle::check`]. As SVG it is the puzzle, unsolved.
#[derive(Clone, Debug)]
pub struct Summary {
    puzzle: Puzzle,
    findings: Findings,
    /// In English, once it is asked for.
    description: OnceLock<Vec<String>>,
}

#[derive(Serialize)]
struct SummaryData<'a> {
    status: &'static str,
    title: &'a str,
    family: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    items: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    options: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    symmetries: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unknowns: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<Vec<RuleData>>,
    description: Vec<String>,
    warnings: Vec<String>,
    params: Vec<Param>,
    puzzle: PuzzleData,
}

#[derive(Serialize)]
struct RuleData {
    rule: String,
    line: usize,
    instances: usize,
}

impl Summary {
    pub(in crate::api) fn new(puzzle: &Puzzle, mut findings: Findings) -> Self {
        findings.warnings.splice(..0, puzzle.notes().iter().filter(|note| note.is_warning()).cloned());
        Self { puzzle: puzzle.clone(), findings, description: OnceLock::new() }
    }

    /// The puzzle's family, such as `packing`, `linking`, `moves`, `logic` or `matrix`.
    pub fn family(&self) -> &str {
        self.puzzle.family().name()
    }

    /// What the puzzle was understood to be, a line for each part.
    pub fn description(&self) -> &[String] {
        self.description.get_or_init(|| self.description_in(&Style::default()))
    }

    /// Those lines, as messages that can be worded in any language.
    pub fn description_words(&self) -> &[Message] {
        &self.findings.description
    }

    fn description_in(&self, style: &Style) -> Vec<String> {
        self.description_words().iter().map(|line| style.say(line)).collect()
    }

    /// What is valid but probably not meant, and plain causes of there being no solution.
    pub fn warnings(&self) -> &[Note] {
        &self.findings.warnings
    }

    /// The number of rotations and reflections of the whole puzzle, staying put included, if its family has them.
    pub fn symmetries(&self) -> Option<usize> {
        self.findings.symmetries
    }

    fn text(&self, style: &Style) -> String {
        let drawing = self.puzzle.family().as_read(style);
        let description = self.description_in(style).into_iter().map(|line| format!("  {line}"));
        let gap = || (!drawing.is_empty()).then(String::new);
        let drawing = gap().into_iter().chain(drawing.lines().map(|line| format!("  {line}").trim_end().to_owned()));
        let warnings = gap()
            .filter(|_| !self.warnings().is_empty())
            .into_iter()
            .chain(self.warnings().iter().map(|warning| warning.in_language(style.wording).to_string()));
        let lines =
            [style.say(self.puzzle.heading_words())].into_iter().chain(description).chain(drawing).chain(warnings);
        lines.map(|line| format!("{}\n", printable(&line))).collect()
    }
}

impl Answer for Summary {
    fn render(&self, style: &Style) -> Result<String, Error> {
        style.format.check(message!("a-summary"), Format::WORDS_OR_PICTURE)?;
        match style.format {
            Format::Text => return Ok(self.text(style)),
            Format::Svg => {
                return Ok(sheet(&style.say(self.puzzle.heading_words()), &[self.puzzle.family().unsolved(style)?]));
            }
            _ => {}
        }
        let (items, options) = self.findings.matrix_size.unzip();
        let logic = self.findings.logic_size.as_ref();
        let summary = SummaryData {
            status: "checked",
            title: &style.say(self.puzzle.heading_words()),
            family: self.puzzle.family().name(),
            items,
            options,
            symmetries: self.symmetries(),
            unknowns: logic.map(|(variables, _)| *variables),
            rules: logic.map(|(_, rules)| {
                rules
                    .iter()
                    .map(|rule| RuleData {
                        rule: style.say(&rule.words),
                        line: rule.line,
                        instances: rule.instance_count,
                    })
                    .collect()
            }),
            description: self.description_in(style),
            warnings: self.warnings().iter().map(|warning| style.say(&warning.located())).collect(),
            params: self.puzzle.params().map(|param| Param::new(param, Some(&self.puzzle), style)).collect(),
            puzzle: PuzzleData::new(&self.puzzle, self, style)?,
        };
        let mut summary = serde_json::json!(summary);
        if style.format == Format::Toml {
            data::blank_nulls(&mut summary);
        }
        data::write(style.format, &summary)
    }
}
