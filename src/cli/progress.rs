//! The progress bar of a count or a deck, the best value so far of an objective, and the bound on a number of moves.

use std::io::IsTerminal;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::output::Line;
use crate::{Count, Message, Progress, SearchOptions, message};

const DELAY: Duration = Duration::from_secs(1);
const TICKS: f64 = 1000.0;

/// Shown only on a terminal, and only after a second. Dropping it clears it.
#[derive(Default)]
pub(super) struct Bar(Arc<OnceLock<ProgressBar>>);

impl Bar {
    pub fn follow(&self, options: SearchOptions) -> SearchOptions {
        self.follow_counting(|count| message!("solutions-so-far", count), options)
    }

    pub fn follow_counting(&self, so_far: fn(&Count) -> Message, options: SearchOptions) -> SearchOptions {
        if !std::io::stderr().is_terminal() {
            return options;
        }
        // A resumed count starts part of the way along, and its pace is measured from there.
        let (bar, first) = (self.0.clone(), OnceLock::new());
        let best = BestSoFar { started: Instant::now(), line: Mutex::default() };
        options.on_progress(move |progress: &Progress| {
            if let Some(value) = progress.best {
                return best.show((progress.fraction < 1.0).then_some(value));
            }
            let (started, start) = *first.get_or_init(|| (Instant::now(), progress.fraction));
            if started.elapsed() < DELAY {
                return;
            }
            if let Some(moves) = progress.at_least {
                let searched = message!("moves-progress", moves, positions = progress.solutions);
                return bar.get_or_init(ProgressBar::new_spinner).set_message(searched.worded());
            }
            let style = || {
                ProgressStyle::with_template("{bar:30} {percent:>3}% {wide_msg}")
                    .unwrap_or_else(|_| ProgressStyle::default_bar())
            };
            let bar = bar.get_or_init(|| ProgressBar::new(TICKS as u64).with_style(style()));
            let left = Duration::try_from_secs_f64(
                started.elapsed().as_secs_f64() * (1.0 - progress.fraction) / (progress.fraction - start),
            );
            let left = left.map_or(message!("time-left-unknown"), |left| message!("time-left", time = duration(left)));
            bar.set_position((progress.fraction * TICKS) as u64);
            bar.set_message(message!("progress", done = so_far(&progress.solutions), left).worded());
        })
    }
}

/// In the largest unit of which there are at least two.
fn duration(time: Duration) -> Message {
    const UNITS: [(&str, u64); 4] = [("year", 31_557_600), ("day", 86_400), ("hour", 3600), ("minute", 60)];
    let (unit, length) = UNITS.into_iter().find(|(_, length)| time.as_secs() >= 2 * length).unwrap_or(("second", 1));
    message!("duration", unit, amount = time.as_secs() / length)
}

struct BestSoFar {
    started: Instant,
    line: Mutex<Option<ProgressBar>>,
}

impl BestSoFar {
    /// `None` clears the line, to make way for the answer.
    fn show(&self, value: Option<i64>) {
        let mut line = self.line.lock().unwrap_or_else(PoisonError::into_inner);
        match value {
            None => line.take().iter().for_each(ProgressBar::finish_and_clear),
            Some(value) if self.started.elapsed() >= DELAY => {
                let message = message!("best-so-far", value);
                line.get_or_insert_with(ProgressBar::new_spinner).set_message(message.worded());
            }
            Some(_) => {}
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.0.get().inspect(|bar| bar.finish_and_clear());
    }
}
