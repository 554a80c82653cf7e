//! How hard a whole puzzle is.
//!
//! A survey solves it in rounds. Each round takes every step that is open by the techniques which have been needed so
//! far, and reaches for a harder one only when there is none. The rating is the difficulty of the hardest, and a little
//! more for each round in which few steps were open, since a person then has to search for long.

use itertools::Itertools;

use super::deduction::Deduction;
use super::reasoner::{Reasoner, Want};
use super::tuning::{HALF_SCARCITY, MOST_FOR_SCARCITY, difficulty};
use crate::Level;
use crate::base::search::Stopped;

/// Both are in tenths, on the scale of [`difficulty`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rating {
    hardest: u32,
    for_scarcity: u32,
}

impl Rating {
    pub(super) fn of(hardest: u32) -> Self {
        Self { hardest, for_scarcity: 0 }
    }

    pub fn level(self) -> Level {
        match self.hardest + self.for_scarcity {
            ..difficulty::MEDIUM => Level::Easy,
            difficulty::MEDIUM..difficulty::HARD => Level::Medium,
            _ => Level::Hard,
        }
    }

    /// By how many tenths it falls short of a level.
    pub fn distance_below(self, level: Level) -> u32 {
        let least = match level {
            Level::Easy => 0,
            Level::Medium => difficulty::MEDIUM,
            Level::Hard => difficulty::HARD,
        };
        least.saturating_sub(self.hardest + self.for_scarcity)
    }

    /// Whether its level is higher than that of its hardest technique.
    pub fn is_raised(self) -> bool {
        self.level() > Self::of(self.hardest).level()
    }

    /// As people are shown it, such as 2.6.
    pub fn number(self) -> f64 {
        f64::from(self.hardest + self.for_scarcity) / 10.0
    }
}

impl Reasoner {
    /// Fills in all that it can while the rating stays within a level, with no chain that branches. `None` if some
    /// slots stay open.
    pub fn survey(&mut self, level: Level) -> Result<Option<Rating>, Stopped> {
        let most = match level {
            Level::Easy => difficulty::MEDIUM - 1,
            Level::Medium => difficulty::HARD - 1,
            Level::Hard => difficulty::NESTED_CHAIN - 1,
        };
        let (all, mut scarcity, mut rating) = (self.open_slots().count(), 0.0, Rating::of(0));
        while let open @ 1.. = self.open_slots().count() {
            let found = self.deductions(Want { enough: rating.hardest, most, is_to_tell: false })?;
            let Some(easiest) = found.first() else { return Ok(None) };
            rating.hardest = rating.hardest.max(easiest.difficulty);
            // A lone step is the harder to find, the more of the board is still open.
            if easiest.difficulty >= difficulty::LAST_PLACE_IN_LINE || easiest.is_single() {
                let steps = found.iter().map(|deduction| deduction.findings[0].lit).unique().count();
                scarcity += open as f64 / all as f64 / steps as f64;
            }
            rating.for_scarcity = (MOST_FOR_SCARCITY * scarcity / (scarcity + HALF_SCARCITY)) as u32;
            if rating.level() > level {
                return Ok(None);
            }
            self.learn(found.iter().flat_map(Deduction::lits));
        }
        Ok(Some(rating))
    }
}
