//! The choices of pieces that solve a puzzle or a series.

use std::sync::Arc;

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::totals::convention;
use super::{Answer, Status};
use crate::base::text::plural;
use crate::formats::{data, table};
use crate::tasks::design::{Standing, Standings};
use crate::{Count, Error, Format, Message, Note, Stats, Style, syntax};

/// The answer of [`Puzzle::design`](crate::Puzzle::design) and [`Series::design`](crate::Series::design).
/// As text it is CSV.
#[derive(Clone, Debug)]
pub struct Designs {
    designs: Vec<Design>,
    /// The param of a series.
    each: Option<String>,
    distinct: bool,
    cases: usize,
    /// The numbers of choices that were tried, that solve some case, and that solve every case.
    tried: u64,
    solving_some: usize,
    solving_all: usize,
    stats: Stats,
}

/// One choice of pieces, and how well it does.
#[derive(Clone, Debug)]
pub struct Design {
    pieces: Vec<(Arc<str>, usize)>,
    standing: Standing,
}

impl Design {
    /// The name of each piece that it uses, with its number of copies, in the order of the file.
    pub fn pieces(&self) -> impl Iterator<Item = (&str, usize)> {
        self.pieces.iter().map(|(name, copies)| (&**name, *copies))
    }

    /// How many cases it solves. A single puzzle is one case.
    pub fn solved(&self) -> usize {
        self.standing.solved
    }

    /// The fewest solutions of any case, which is 0 unless it solves them all.
    pub fn least(&self) -> Count {
        Count(self.standing.least.clone())
    }

    /// Its solutions in all the cases together.
    pub fn total(&self) -> Count {
        Count(self.standing.total.clone())
    }

    fn row(&self) -> [String; 4] {
        let word = |(name, copies): (&str, usize)| match copies {
            1 => syntax::word(name),
            _ => format!("{}*{copies}", syntax::word(name)),
        };
        [
            self.pieces().map(word).join(" "),
            self.solved().to_string(),
            self.least().to_string(),
            self.total().to_string(),
        ]
    }

    fn data(&self) -> Value {
        let pieces: Map<String, Value> = self.pieces().map(|(name, copies)| (name.to_owned(), copies.into())).collect();
        let (least, total) = (self.least().to_string(), self.total().to_string());
        json!({"pieces": pieces, "solved": self.solved(), "least": least, "total": total})
    }
}

impl Designs {
    pub(in crate::api) fn new(mut standings: Standings, each: Option<&str>, distinct: bool) -> Self {
        let (cases, choices, stats) = (standings.cases, standings.choices, std::mem::take(&mut standings.stats));
        let designs = standings.ranked().map(|(pieces, standing)| Design { pieces, standing }).collect_vec();
        Self {
            each: each.map(str::to_owned),
            distinct,
            cases,
            tried: choices.max(designs.len() as u64),
            solving_some: designs.len(),
            solving_all: designs.iter().filter(|design| design.solved() == cases).count(),
            stats,
            designs,
        }
    }

    /// The choices that solve something: by the cases solved, then the least, then the total, the highest first.
    pub fn designs(&self) -> &[Design] {
        &self.designs
    }

    /// Keeps only this many of the best.
    #[must_use]
    pub fn limit(mut self, most: usize) -> Self {
        self.designs.truncate(most);
        self
    }

    /// What the search did.
    pub fn stats(&self) -> Stats {
        self.stats.clone()
    }
}

impl Answer for Designs {
    fn render(&self, style: &Style) -> Result<String, Error> {
        style.format.check("a list of designs", Format::WORDS)?;
        if style.format == Format::Text {
            let header = ["pieces", "solved", "least", "total"].map(str::to_owned);
            return Ok(table::csv([header].into_iter().chain(self.designs.iter().map(Design::row))));
        }
        let status = if self.solving_some > 0 { "solved" } else { "unsolvable" };
        let mut data = json!({"status": status, "distinct": self.distinct, "choices": self.tried, "cases": self.cases});
        if let Some(name) = &self.each {
            data["each"] = name.as_str().into();
        }
        data["designs"] = self.designs.iter().map(Design::data).collect();
        data::write(style.format, &data)
    }

    fn status(&self) -> Status {
        if self.solving_some > 0 { Status::Done } else { Status::Refuted }
    }

    fn notes(&self) -> Vec<Note> {
        const ONE_CHOICE: &str =
            "there is only one choice of pieces; for more, give some a range such as `count = 0..1`";
        convention(self.distinct, None).into_iter().chain((self.tried == 1).then(|| Note::new(ONE_CHOICE))).collect()
    }

    fn remark_words(&self) -> Vec<Message> {
        let tried = plural(self.tried, "choice");
        vec![
            match &self.each {
                _ if self.tried == 0 => "no solution: no choice of pieces has the right area".to_owned(),
                None => format!("with a solution: {} of {tried}", self.solving_some),
                Some(name) => format!(
                    "solving every `{name}`: {} of {tried}; solving only some: {}",
                    self.solving_all,
                    self.solving_some - self.solving_all
                ),
            }
            .into(),
        ]
    }
}
