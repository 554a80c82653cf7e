//! The progress bar of a count.

use std::io::IsTerminal;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::{Progress, SearchOptions};

const DELAY: Duration = Duration::from_secs(1);
const TICKS: f64 = 1000.0;

/// Shown only on a terminal, and only after a second. Dropping it clears it.
#[derive(Default)]
pub(super) struct Bar(Arc<OnceLock<ProgressBar>>);

impl Bar {
    pub fn follow(&self, options: SearchOptions) -> SearchOptions {
        if !std::io::stderr().is_terminal() {
            return options;
        }
        // A resumed count starts part of the way along, and its pace is measured from there.
        let (bar, first) = (self.0.clone(), OnceLock::new());
        options.on_progress(move |progress: &Progress| {
            let (started, start) = *first.get_or_init(|| (Instant::now(), progress.fraction));
            if started.elapsed() < DELAY {
                return;
            }
            let style = || {
                ProgressStyle::with_template("{bar:30} {percent:>3}% {wide_msg}")
                    .unwrap_or_else(|_| ProgressStyle::default_bar())
            };
            let bar = bar.get_or_init(|| ProgressBar::new(TICKS as u64).with_style(style()));
            let left = Duration::try_from_secs_f64(
                started.elapsed().as_secs_f64() * (1.0 - progress.fraction) / (progress.fraction - start),
            );
            let left =
                left.map_or("time left unknown".to_owned(), |left| format!("about {} left", HumanDuration(left)));
            bar.set_position((progress.fraction * TICKS) as u64);
            bar.set_message(format!("{} solutions so far, {left}", progress.solutions));
        })
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.0.get().inspect(|bar| bar.finish_and_clear());
    }
}
