//! A restart takes back all decisions and keeps what was learnt, so that an early bad guess does not hold the search
//! for ever. The search takes turns between two modes, which restart differently (Oh, 2015).
//!
//! In the *focused* mode it restarts whenever its recent clauses have more glue than usual (Audemard and Simon, 2012,
//! with the moving averages of Biere and Fröhlich, 2015), which suits proofs. In the *stable* mode it restarts rarely,
//! by the sequence of Luby, Sinclair and Zuckerman (1993), which suits finding a solution.

use super::tuning::{
    FIRST_TURN_CONFLICTS, RECENT_WINDOW, RESTART_MARGIN, SHORTEST_FOCUSED_RUN, SHORTEST_STABLE_RUN, USUAL_WINDOW,
};
use crate::solvers::luby::luby;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Mode {
    #[default]
    Focused,
    Stable,
}

#[derive(Clone, Default)]
pub(super) struct Restarts {
    pub mode: Mode,
    conflicts: u64,
    conflicts_since_restart: u64,
    recent_glue: f64,
    usual_glue: f64,
    stable_restarts: u64,
    /// A turn is a stretch in one mode. These are how many have ended, the work that the first one took, and when
    /// the present one ends.
    turns: u64,
    first_turn: u64,
    turn_ends: u64,
}

impl Restarts {
    pub fn note_conflict(&mut self, glue: u32) {
        self.conflicts += 1;
        self.conflicts_since_restart += 1;
        for (average, window) in [(&mut self.recent_glue, RECENT_WINDOW), (&mut self.usual_glue, USUAL_WINDOW)] {
            *average += (f64::from(glue) - *average) / window.min(self.conflicts) as f64;
        }
    }

    /// Whether to restart now. The mode may have changed if so.
    pub fn take_due(&mut self, work: u64) -> bool {
        let is_due = self.change_mode_if_due(work)
            || match self.mode {
                Mode::Focused => {
                    self.conflicts_since_restart >= SHORTEST_FOCUSED_RUN
                        && self.recent_glue > RESTART_MARGIN * self.usual_glue
                }
                Mode::Stable => self.conflicts_since_restart >= SHORTEST_STABLE_RUN * luby(self.stable_restarts + 1),
            };
        if is_due {
            self.conflicts_since_restart = 0;
            self.stable_restarts += u64::from(self.mode == Mode::Stable);
        }
        is_due
    }

    fn change_mode_if_due(&mut self, work: u64) -> bool {
        if self.turns == 0 && self.conflicts >= FIRST_TURN_CONFLICTS {
            self.first_turn = work;
        } else if self.turns == 0 || work < self.turn_ends {
            return false;
        }
        self.turns += 1;
        self.mode = if self.turns % 2 == 1 { Mode::Stable } else { Mode::Focused };
        self.turn_ends = work + self.first_turn * (self.turns / 2 + 1);
        self.stable_restarts = 0;
        true
    }
}
