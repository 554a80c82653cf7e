//! The choices of pieces that solve a puzzle or a series.

use std::sync::Arc;

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::totals::convention;
use super::{Answer, Status};
use crate::formats::{data, table};
use crate::tasks::design::{Standing, Standings};
use crate::{Count, Error, Format, Message, Note, Setting, Stats, Style, message, syntax};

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
    is_sample: bool,
    is_stopped: bool,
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
        let (is_sample, is_stopped) = (standings.is_sample, standings.is_stopped);
        let designs = standings.ranked().map(|(pieces, standing)| Design { pieces, standing }).collect_vec();
        Self {
            each: each.map(str::to_owned),
            distinct,
            cases,
            tried: choices.max(designs.len() as u64),
            solving_some: designs.len(),
            solving_all: designs.iter().filter(|design| design.solved() == cases).count(),
            is_sample,
            is_stopped,
            stats,
            designs,
        }
    }

    /// The choices that solve something: by the cases solved, then the least, then the total, the highest first.
    pub fn designs(&self) -> &[Design] {
        &self.designs
    }

    /// Whether every choice was judged. If there were too many, these are the best that a search came upon.
    pub fn is_complete(&self) -> bool {
        !self.is_sample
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
        style.format.check(message!("a-list-of-designs"), Format::WORDS)?;
        if style.format == Format::Text {
            let header = ["pieces", "solved", "least", "total"].map(str::to_owned);
            return Ok(table::csv([header].into_iter().chain(self.designs.iter().map(Design::row))));
        }
        let status = match self.status() {
            Status::Done => "solved",
            Status::Refuted => "unsolvable",
            Status::Stopped => "stopped",
        };
        let mut data = json!({"status": status, "distinct": self.distinct, "choices": self.tried, "cases": self.cases});
        data["complete"] = self.is_complete().into();
        if let Some(name) = &self.each {
            data["each"] = name.as_str().into();
        }
        data["designs"] = self.designs.iter().map(Design::data).collect();
        data::write(style.format, &data)
    }

    fn status(&self) -> Status {
        match self.solving_some {
            _ if self.is_stopped => Status::Stopped,
            0 => Status::Refuted,
            _ => Status::Done,
        }
    }

    fn notes(&self) -> Vec<Note> {
        let one_choice = || Note::new(message!("one-choice"));
        let sampled = || Note::new(message!("choices-sampled", tries = Setting::Tries, seed = Setting::Seed));
        let scope = if self.is_sample { (self.tried > 0).then(sampled) } else { (self.tried == 1).then(one_choice) };
        convention(self.distinct, None).into_iter().chain(scope).collect()
    }

    fn remark_words(&self) -> Vec<Message> {
        let (tried, all, some) = (self.tried, self.solving_all, self.solving_some);
        vec![match &self.each {
            _ if tried == 0 && self.is_sample => super::no_solution(message!("no-choice-solves")),
            _ if tried == 0 => super::no_solution(message!("no-choice-fits")),
            None => message!("choices-solved", some, tried),
            Some(name) => message!("choices-solving-all", name, all, tried, some = some - all),
        }]
    }
}
