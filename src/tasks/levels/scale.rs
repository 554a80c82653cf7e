//! What each level means on one layout, in the scores of its ordinary deals.

use crate::Level;
use crate::tasks::tuning::{EASY_AIMS, HARD_AIMS, NEAR_AN_AIM, ORDINARY_DEALS, TILES_IN_ALL_ORDINARY_DEALS};

/// Scores with a sixth, a third, a half, two thirds and five sixths of the ordinary deals below them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale([f64; 5]);

impl Scale {
    pub fn samples_for(tiles: usize) -> u64 {
        (TILES_IN_ALL_ORDINARY_DEALS / tiles.max(1)).clamp(6, ORDINARY_DEALS) as u64
    }

    pub fn new(mut scores: Vec<f64>) -> Self {
        scores.sort_by(f64::total_cmp);
        Self([1, 2, 3, 4, 5].map(|sixths| scores[(scores.len() * sixths - 1) / 6]))
    }

    /// There are gaps between the levels, so that a player can feel each step.
    pub fn level(&self, score: f64) -> Option<Level> {
        let [lowest, low, _, high, highest] = self.0;
        match score {
            _ if (low..=high).contains(&score) => Some(Level::Medium),
            _ if score <= lowest => Some(Level::Easy),
            _ if score >= highest => Some(Level::Hard),
            _ => None,
        }
    }

    /// `rise` goes up to 1 over the boards of a level.
    pub fn aim(&self, level: Level, rise: f64) -> f64 {
        let [lowest, low, median, high, highest] = self.0;
        let between = |[first, last]: [f64; 2]| first + (last - first) * rise;
        match level {
            Level::Easy => between(EASY_AIMS) * lowest.min(median),
            Level::Medium => between([low, high]).midpoint(median),
            Level::Hard => between(HARD_AIMS) * highest,
        }
    }

    pub fn is_near(score: f64, aim: f64) -> bool {
        (score / aim - 1.0).abs() <= NEAR_AN_AIM
    }
}
