//! A request runs on a thread of its own, while the thread that asked watches for Ctrl-C and the clock.
//!
//! Python handles signals only on its main thread, and only while it holds the GIL. So that thread wakes a few times a
//! second to do so, and the searches never wait for the GIL.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use puzzle_engine::{Progress, SearchOptions};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

const TICK: Duration = Duration::from_millis(50);
/// Building a huge puzzle does not ask whether to stop. After this long it is left to end by itself.
const TO_NOTICE: Duration = Duration::from_millis(300);
/// As much as the command has, for deeply nested rules.
const STACK_BYTES: usize = 8 << 20;

/// What the searches of one session share with the thread that waits for them.
#[derive(Default)]
pub struct Watch {
    is_stopped: AtomicBool,
    /// Whether a constraint kind has left a check out, which makes any answer worthless.
    is_unsound: AtomicBool,
    progress: Mutex<Option<Progress>>,
    /// The first exception of a constraint kind.
    exception: Mutex<Option<PyErr>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watch {
    pub fn options(self: &Arc<Self>) -> SearchOptions {
        let (for_stop, for_progress) = (self.clone(), self.clone());
        SearchOptions::new()
            .stop_when(move || for_stop.is_stopped())
            .on_progress(move |progress| *locked(&for_progress.progress) = Some(progress.clone()))
    }

    /// A stop is for good, since a search that was left behind may still be asking.
    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::Relaxed)
    }

    fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }

    /// After a stop, a search may go on for thousands of solutions before it notices. Their checks are left out.
    pub fn skips_check(&self) -> bool {
        let is_stopped = self.is_stopped();
        self.is_unsound.fetch_or(is_stopped, Ordering::Relaxed);
        is_stopped
    }

    pub fn fail(&self, exception: PyErr) {
        locked(&self.exception).get_or_insert(exception);
        self.stop();
    }

    /// Whether an answer can be trusted. The error is a constraint kind's exception.
    pub fn is_sound(&self) -> PyResult<bool> {
        locked(&self.exception).take().map_or(Ok(!self.is_unsound.load(Ordering::Relaxed)), Err)
    }

    /// `None` if the time ran out and the task did not notice.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        timeout: Option<Duration>,
        listener: Option<&Bound<'_, PyAny>>,
        task: impl FnOnce() -> T + Send + 'static,
    ) -> PyResult<Option<T>> {
        let (started, (sender, mut receiver)) = (Instant::now(), sync_channel(1));
        locked(&self.progress).take();
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || _ = sender.send(task()))?;
        loop {
            let left = timeout.map_or(TICK, |timeout| timeout.saturating_sub(started.elapsed()));
            if left.is_zero() {
                self.stop();
            }
            let (is_last, receiver) = (self.is_stopped(), &mut receiver);
            match py.detach(move || receiver.recv_timeout(if is_last { TO_NOTICE } else { left.min(TICK) })) {
                Ok(result) => return Ok(Some(result)),
                Err(RecvTimeoutError::Disconnected) => return Err(PyRuntimeError::new_err("the engine panicked")),
                Err(RecvTimeoutError::Timeout) if is_last => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {
                    py.check_signals().and_then(|()| self.report(listener)).inspect_err(|_| self.stop())?;
                }
            }
        }
    }

    fn report(&self, listener: Option<&Bound<'_, PyAny>>) -> PyResult<()> {
        let latest = locked(&self.progress).take();
        let Some((listener, progress)) = listener.zip(latest) else { return Ok(()) };
        listener.call1((progress.fraction, progress.solutions.to_string(), progress.best)).map(drop)
    }
}
