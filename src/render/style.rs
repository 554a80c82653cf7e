//! The choices that a caller has about output.

use std::fmt;

use crate::base::message::Joint;
use crate::{Error, Language, Message, Paper, ToMessage, Wording, message};

/// A form of output. `Display` gives its name, which is also its usual file extension.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// For a terminal.
    #[default]
    Text,
    /// JSON, with the keys that `docs/formats.md` lists.
    Json,
    /// TOML, with the same keys.
    Toml,
    /// A picture.
    Svg,
    /// Knuth's exact-cover text.
    Dlx,
    /// Graphviz's language for graphs.
    Dot,
    /// Solids for a 3-D printer. It is not text.
    Stl,
    /// Clauses for a SAT solver, in the DIMACS format.
    Cnf,
    /// A puzz.link address.
    Url,
    /// One JSON record on each line.
    Jsonl,
    /// Pages to print, from a [`Book`](crate::Book). It is not text.
    Pdf,
    /// The steps of one piece as Sokoban players write them: `l`, `u`, `r` and `d`, with capitals for pushes.
    Lurd,
    /// A link to the playground, from [`Puzzle::link`](crate::Puzzle::link).
    Link,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Text,
        Self::Json,
        Self::Toml,
        Self::Svg,
        Self::Dlx,
        Self::Dot,
        Self::Stl,
        Self::Cnf,
        Self::Url,
        Self::Jsonl,
        Self::Pdf,
        Self::Lurd,
        Self::Link,
    ];
    pub(crate) const WORDS: &[Self] = &[Self::Text, Self::Json, Self::Toml];
    pub(crate) const WORDS_OR_PICTURE: &[Self] = &[Self::Text, Self::Json, Self::Toml, Self::Svg];

    /// The format of this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| format.to_string().eq_ignore_ascii_case(name))
    }

    pub(crate) fn is_data(self) -> bool {
        matches!(self, Self::Json | Self::Toml)
    }

    /// Refuses this format for `what`, unless it is `allowed`.
    pub(crate) fn check(self, what: impl ToMessage, allowed: &[Self]) -> Result<(), Error> {
        if allowed.contains(&self) {
            return Ok(());
        }
        Err(Error::new(message!("no-such-format", what, format = self))
            .with_hint(message!("use-formats", formats = Message::list(allowed, Joint::Or))))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl ToMessage for Format {
    fn to_message(&self) -> Message {
        self.to_string().into()
    }
}

/// A drawing as part of a message, which is worded later. The drawing may have words of its own, such as captions.
pub(crate) fn in_every_language(draw: impl Fn(&Style) -> String) -> Message {
    let drawn = |language: Language| draw(&Style::default().language(language)).trim_end_matches('\n').to_owned();
    let others = Language::ALL.iter().filter(|&&language| language != Language::default());
    Message::translated(drawn(Language::default()), others.map(|&language| (language, drawn(language))))
}

/// How to write an answer. The default is English text without colour.
#[derive(Clone, Debug, Default)]
pub struct Style {
    pub(crate) format: Format,
    pub(crate) colour: bool,
    pub(crate) wording: Wording,
    pub(crate) steps: bool,
    pub(crate) page: Option<usize>,
    pub(crate) cell_size: Option<f64>,
    pub(crate) gap: Option<f64>,
    pub(crate) kerf: Option<f64>,
    pub(crate) thickness: Option<f64>,
    pub(crate) sheet: Option<Paper>,
    pub(crate) part: Option<usize>,
}

impl Style {
    /// This format, without colour or steps.
    pub fn new(format: Format) -> Self {
        Self { format, ..Self::default() }
    }

    /// Whether text has a terminal's colour codes.
    #[must_use]
    pub fn colour(mut self, colour: bool) -> Self {
        self.colour = colour;
        self
    }

    /// The language of all that is written, or a whole [`Wording`]. Keys and statuses in JSON and TOML never change.
    #[must_use]
    pub fn language(mut self, wording: impl Into<Wording>) -> Self {
        self.wording = wording.into();
        self
    }

    /// A message as this style words it.
    pub fn say(&self, message: &Message) -> String {
        message.in_language(self.wording)
    }

    /// Whether a solution is shown step by step.
    #[must_use]
    pub fn steps(mut self, steps: bool) -> Self {
        self.steps = steps;
        self
    }

    /// Of the pages of a [`Deck`](crate::Deck) in SVG, only this one, counting from 1.
    #[must_use]
    pub fn page(mut self, page: usize) -> Self {
        self.page = Some(page);
        self
    }

    /// How wide a cell is when pieces are [exported](crate::Puzzle::export) to be made. The default is 20, or less
    /// if the parts then fit on one sheet or bed.
    #[must_use]
    pub fn cell_size(mut self, millimetres: f64) -> Self {
        self.cell_size = Some(millimetres);
        self
    }

    /// The play between neighbours when pieces are exported to be made. The default is 0.2.
    #[must_use]
    pub fn gap(mut self, millimetres: f64) -> Self {
        self.gap = Some(millimetres);
        self
    }

    /// The width of a laser's cut, for which the lines to cut make up. The default is 0.
    #[must_use]
    pub fn kerf(mut self, millimetres: f64) -> Self {
        self.kerf = Some(millimetres);
        self
    }

    /// How thick the sheet to cut is, or the flat pieces to print. By default those are a quarter of a cell.
    #[must_use]
    pub fn thickness(mut self, millimetres: f64) -> Self {
        self.thickness = Some(millimetres);
        self
    }

    /// The size of the sheet to cut, or of the printer's bed. The parts take as many as they need, side by side.
    #[must_use]
    pub fn sheet(mut self, size: Paper) -> Self {
        self.sheet = Some(size);
        self
    }

    /// Of those sheets or beds, only this one, counting from 1.
    #[must_use]
    pub fn part(mut self, number: usize) -> Self {
        self.part = Some(number);
        self
    }
}
