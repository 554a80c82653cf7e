//! Shards of a count, their results, and adding those up. `docs/formats.md` describes version 1.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::tally::Sum;
use super::{Job, Tally};
use crate::base::limits;
use crate::base::message::Joint;
use crate::base::text::fold;
use crate::language::Fingerprint;
use crate::{Error, Message, Setting, ToMessage, message};

const STATUS: &str = "shard";
const VERSION: u32 = 1;

/// One of the parts into which a count is cut, so that several machines can share it. It is written `3/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub(crate) index: usize,
    pub(crate) count: usize,
}

const HOW_TO_WRITE: &str = "write I/N, with I from 1 to N, such as 3/8";

impl Shard {
    /// Part `index` of `count`, from 1.
    pub fn new(index: usize, count: usize) -> Result<Self, Error> {
        limits::SHARDS.check(count)?;
        if (1..=count).contains(&index) { Ok(Self { index, count }) } else { Err(Error::new(HOW_TO_WRITE)) }
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = fold(text);
        let number = |digits: &str| digits.trim().parse().ok();
        let numbers = text.split_once('/').and_then(|(index, count)| number(index).zip(number(count)));
        numbers.map_or_else(|| Err(Error::new(HOW_TO_WRITE)), |(index, count)| Self::new(index, count))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

/// It has no key `count`, so that nothing takes it for the total.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ShardResult {
    status: String,
    version: u32,
    pub title: String,
    pub shard: Shard,
    puzzle: String,
    split: String,
    pub distinct: bool,
    /// The param of a series.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub each: Option<String>,
    checksum: String,
    pub sums: Vec<Sum>,
}

impl ShardResult {
    pub fn new(job: &Job, title: &str, shard: Shard, tally: Tally) -> Result<Self, Error> {
        let mut result = Self {
            status: STATUS.to_owned(),
            version: VERSION,
            title: title.to_owned(),
            shard,
            puzzle: job.fingerprint()?,
            split: tally.split.unwrap_or_default(),
            distinct: job.is_distinct(),
            each: job.series().map(|series| series.param.name.clone()),
            checksum: String::new(),
            sums: tally.sums,
        };
        result.checksum = result.expected_checksum();
        Ok(result)
    }

    fn expected_checksum(&self) -> String {
        let mut checksum = Fingerprint::default();
        checksum.add(self.shard).add(&self.puzzle).add(&self.split).add(self.distinct);
        for sum in &self.sums {
            checksum.add(sum.case.as_deref().unwrap_or("")).add(&sum.sum).add(sum.divisor.unwrap_or(0));
        }
        checksum.finish()
    }

    /// Refuses what is not a finished shard of a version that this release reads, before its keys are looked for.
    pub fn check_header(name: &str, status: Option<&str>, version: Option<u64>) -> Result<(), Error> {
        match (status, version) {
            (Some(STATUS), Some(version)) if version > VERSION.into() => {
                Err(Error::new(message!("shard-too-new", name, version, known = VERSION))
                    .with_hint(message!("use-newer-release")))
            }
            (Some(STATUS), _) => Ok(()),
            _ => Err(Error::new(message!("not-a-shard", name)).with_hint(how_to_make_shards())),
        }
    }
}

pub(crate) fn how_to_make_shards() -> Message {
    message!("how-to-make-shards", shard = Setting::Shard.with("I/N"), format = Setting::Format.with("json"))
}

impl ToMessage for Shard {
    fn to_message(&self) -> Message {
        self.to_string().into()
    }
}

/// The sums of the whole count, in the place of the first result's.
pub(crate) fn merge(results: &[(String, ShardResult)]) -> Result<ShardResult, Error> {
    let rerun = message!("rerun-shards");
    let (first_name, first) = results.first().ok_or_else(|| Error::new(message!("nothing-to-merge")))?;
    let mut seen: BTreeMap<usize, &str> = BTreeMap::new();
    for (name, result) in results {
        let shard = result.shard;
        if result.checksum != result.expected_checksum() || Shard::new(shard.index, shard.count).is_err() {
            return Err(Error::new(message!("shard-damaged", shard = shard.index, name))
                .with_hint(message!("shard-damaged-hint")));
        }
        let differences = [
            (result.distinct != first.distinct, message!("shards-differ-in-distinct", distinct = Setting::Distinct)),
            (
                result.puzzle != first.puzzle || result.sums.len() != first.sums.len(),
                message!("shards-differ-in-puzzle"),
            ),
            (shard.count != first.shard.count, message!("shards-differ-in-number")),
            (result.split != first.split, message!("shards-differ-in-split")),
        ];
        if let Some((_, difference)) = differences.iter().find(|(differs, _)| *differs) {
            return Err(Error::new(message!(
                "shards-differ",
                shard,
                name,
                first = first.shard,
                first_name,
                difference
            ))
            .with_hint(rerun));
        }
        if let Some(earlier) = seen.insert(shard.index, name) {
            return Err(Error::new(message!("shard-repeated", shard = shard.index, earlier, name))
                .with_hint(message!("shard-repeated-hint")));
        }
    }
    let missing = (1..=first.shard.count).filter(|index| !seen.contains_key(index)).collect_vec();
    if let [lowest, more @ ..] = &missing[..] {
        let (shards, total) = (Message::some_of(&missing, 100, Joint::And), first.shard.count);
        let message = match more {
            [] => message!("shard-missing", shards, total),
            _ => message!("shards-missing", shards, total),
        };
        let (shard, format) = (Setting::Shard.with(format!("{lowest}/{total}")), Setting::Format.with("json"));
        return Err(Error::new(message).with_hint(message!("shard-missing-hint", shard, format)));
    }
    let mut total = first.clone();
    for (case, sum) in total.sums.iter_mut().enumerate() {
        sum.sum = results.iter().map(|(_, result)| &result.sums[case].sum).sum();
        sum.divisor = results.iter().find_map(|(_, result)| result.sums[case].divisor);
        if &sum.sum % sum.divisor.unwrap_or(1).max(1) != BigUint::ZERO {
            return Err(Error::new(message!("shards-do-not-add-up")).with_hint(rerun));
        }
    }
    Ok(total)
}
