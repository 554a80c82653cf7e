//! The state of a count, in the form in which it is saved.

use std::collections::HashMap;
use std::sync::Arc;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::compile::Problem;
use crate::solvers::cover::{Decision, SearchNode, Unit};
use crate::{Error, message};

#[derive(Clone, Debug)]
pub(crate) struct Tally {
    /// By case.
    pub sums: Vec<Sum>,
    pub remaining: Vec<SavedUnit>,
    /// The fingerprint of the whole list of units, if this is one shard of it.
    pub split: Option<String>,
    /// For a resumed count, the units that it started with. They are not saved, since they can be dealt again.
    at_start: Arc<[SavedUnit]>,
}

impl Tally {
    pub fn new(sums: Vec<Sum>, remaining: Vec<SavedUnit>, split: Option<String>) -> Self {
        Self { sums, remaining, split, at_start: Arc::default() }
    }

    /// Says how this count started, unless another release cut it into shards in another way.
    pub fn resumed_from(self, start: Self) -> Self {
        if start.split == self.split { Self { at_start: start.remaining.into(), ..self } } else { self }
    }

    /// If an earlier run cut the first `length` units out of larger ones: all that their case started with.
    pub fn before_cutting(&self, length: usize) -> Option<Vec<SavedUnit>> {
        let case = self.remaining[0].case;
        // Cases are in order, and a series may have very many.
        let first = self.at_start.partition_point(|unit| unit.case < case);
        let whole: Vec<_> =
            self.at_start[first..].iter().take_while(|unit| unit.case == case && !unit.symmetric).collect();
        let is_whole =
            |unit: &SavedUnit| whole.iter().any(|own| (&own.placed, &own.excluded) == (&unit.placed, &unit.excluded));
        let was_cut = !whole.is_empty() && !self.remaining[..length].iter().all(is_whole);
        was_cut.then(|| whole.into_iter().cloned().collect())
    }
}

/// A case's answer is `sum / divisor`. For a distinct count these are Burnside's sum and the order of the group.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sum {
    /// Absent unless the count is of a series.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub case: Option<String>,
    #[serde(with = "digits")]
    pub sum: BigUint,
    /// Absent until it is known, and in a raw count.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub divisor: Option<u64>,
}

impl Sum {
    pub fn value(&self) -> BigUint {
        &self.sum / self.divisor.unwrap_or(1).max(1)
    }
}

/// A unit of work: the solutions that have all the `placed` and none of the `excluded`, each worth `weight`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedUnit {
    /// The position of its case. Absent if one search serves every case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub case: Option<usize>,
    /// Instead of solutions, it counts the pairs of a solution and a symmetry, not the identity, that fixes it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub symmetric: bool,
    pub weight: u64,
    /// A guess at its part of the whole, in billionths, for the progress bar.
    pub share: u64,
    pub placed: Vec<String>,
    pub excluded: Vec<String>,
    /// The same unit in this run's own numbers.
    #[serde(skip)]
    pub unit: Option<Unit>,
}

const WHOLE: f64 = 1e9;

impl SavedUnit {
    pub fn whole(case: Option<usize>, share: f64) -> Self {
        Self {
            case,
            symmetric: false,
            weight: 1,
            share: (share * WHOLE) as u64,
            placed: Vec::new(),
            excluded: Vec::new(),
            unit: None,
        }
    }

    pub fn spelled(case: Option<usize>, unit: &Unit, problem: &Problem) -> Self {
        let matrix = problem.engine.matrix();
        let is_implied = |&option: &u32| unit.taken().any(|taken| matrix.conflict(taken, option).is_some());
        let spell = |option| problem.spell(option);
        let (placed, excluded) = (
            unit.taken().map(spell).collect(),
            unit.skipped().filter(|option| !is_implied(option)).map(spell).collect(),
        );
        Self { weight: unit.weight, placed, excluded, unit: Some(unit.clone()), ..Self::whole(case, unit.share) }
    }

    pub fn fraction(&self) -> f64 {
        self.share as f64 / WHOLE
    }

    /// The units that these tasks spell out. One that contradicts itself has no solutions, and is left out.
    pub fn units(tasks: &[Self], problem: &Problem) -> Result<Vec<Unit>, Error> {
        let matrix = problem.engine.matrix();
        let options = std::cell::LazyCell::new(|| {
            (0..matrix.option_count() as u32).map(|option| (problem.spell(option), option)).collect::<HashMap<_, _>>()
        });
        let option = |text: &String| {
            let unknown = || Error::new(message!("foreign-placement", text)).with_hint(message!("new-checkpoint"));
            options.get(text).copied().ok_or_else(unknown)
        };
        let mut units = Vec::new();
        for task in tasks {
            if let Some(unit) = &task.unit {
                units.push(unit.clone());
                continue;
            }
            let skips = task.excluded.iter().map(|text| option(text).map(Decision::Skip));
            let mut unit = Unit::new(
                skips
                    .chain(task.placed.iter().map(|text| option(text).map(Decision::Take)))
                    .collect::<Result<Vec<_>, _>>()?,
            );
            (unit.weight, unit.share) = (task.weight, task.fraction());
            units.extend((unit.is_root() || SearchNode::at(matrix, &unit).is_some()).then_some(unit));
        }
        Ok(units)
    }
}

/// A count is written as a string, because JSON's and TOML's numbers are too small.
mod digits {
    use num_bigint::BigUint;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(number: &BigUint, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(number)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BigUint, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
