//! A tally as a TOML file. `docs/formats.md` describes version 1.

use serde::{Deserialize, Serialize};

use super::tally::{SavedUnit, Sum};
use super::{Job, Shard, Tally};
use crate::base::text::Source;
use crate::language::Fingerprint;
use crate::{Error, Message, Setting, message};

const FORMAT: &str = "puzzle-engine checkpoint";
const VERSION: u32 = 1;
/// The last line holds the hash of everything before it, so that a cut or altered file is never believed.
const CHECKSUM_LINE: &str = "# checksum: ";

/// What a checkpoint file must be of.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    format: String,
    version: u32,
    /// Only for people to read.
    title: String,
    puzzle: String,
    distinct: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shard: Option<Shard>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    split: Option<String>,
    finished: bool,
    sums: Vec<Sum>,
    #[serde(default)]
    units: Vec<SavedUnit>,
}

fn checksum(body: &str) -> String {
    Fingerprint::default().add(body).finish()
}

impl Checkpoint {
    pub fn new(job: &Job, title: &str, shard: Option<Shard>) -> Result<Self, Error> {
        job.refuse_if_indivisible(&Setting::Checkpoint)?;
        job.refuse_if_learning(&Setting::Checkpoint)?;
        let (format, title, puzzle) = (FORMAT.to_owned(), title.to_owned(), job.fingerprint()?);
        Ok(Self {
            format,
            version: VERSION,
            title,
            puzzle,
            distinct: job.is_distinct(),
            shard,
            split: None,
            finished: false,
            sums: Vec::new(),
            units: Vec::new(),
        })
    }

    pub fn write(&self, tally: Tally) -> Result<String, Error> {
        let file = Self {
            split: tally.split,
            finished: tally.remaining.is_empty(),
            sums: tally.sums,
            units: tally.remaining,
            ..self.clone()
        };
        let body = toml::to_string(&file)
            .map_err(|error| Error::new(message!("cannot-write-checkpoint", error = error.to_string())))?;
        Ok(format!("{body}\n{CHECKSUM_LINE}{}\n", checksum(&body)))
    }

    pub fn read(&self, name: &str, text: &str, cases: usize) -> Result<Tally, Error> {
        #[derive(Deserialize)]
        struct Header {
            format: String,
            version: u32,
        }
        let refuse =
            |fault: Message| Error::new(fault).with_hint(message!("checkpoint-left", checkpoint = Setting::Checkpoint));
        // Line ends may have changed on the way between machines, but nothing else may.
        let text = text.replace("\r\n", "\n");
        let source = Source::new(name, &text);
        match toml::from_str::<Header>(source.text()) {
            Ok(header) if header.format != FORMAT => return Err(refuse(message!("not-a-checkpoint", name))),
            Ok(header) if header.version > VERSION => {
                return Err(refuse(message!("checkpoint-too-new", name, found = header.version, version = VERSION))
                    .with_hint(message!("use-newer-release")));
            }
            _ => {}
        }
        let body =
            text.trim_end().rsplit_once(&format!("\n{CHECKSUM_LINE}")).filter(|(body, sum)| checksum(body) == *sum);
        let saved = body
            .and_then(|(body, _)| toml::from_str::<Self>(body).ok())
            .ok_or_else(|| refuse(message!("checkpoint-damaged", name)))?;
        let shard = |shard: Option<Shard>| {
            shard.map_or(message!("the-whole-count"), |shard| message!("the-shard", shard = shard.to_string()))
        };
        if saved.distinct != self.distinct {
            Err(refuse(message!(
                "checkpoint-of-other-count",
                name,
                is_distinct = saved.distinct,
                distinct = Setting::Distinct
            )))
        } else if saved.puzzle != self.puzzle || saved.sums.len() != cases {
            Err(refuse(message!("checkpoint-of-other-puzzle", name, title = saved.title)))
        } else if saved.shard != self.shard {
            Err(refuse(message!(
                "checkpoint-of-other-shard",
                name,
                saved = shard(saved.shard),
                wanted = shard(self.shard)
            )))
        } else {
            Ok(Tally::new(saved.sums, saved.units, saved.split))
        }
    }
}
