//! Ctrl-C and `--timeout`.
//!
//! A search asks whether to stop, and then winds up its output. Building a huge puzzle does not ask, and a write to a
//! full pipe cannot, so a watcher ends the process if the stop is not heeded in time.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, Once};
use std::time::Duration;

use super::Exit;
use super::output::say;

const TO_NOTICE: Duration = Duration::from_millis(500);
const TO_WIND_UP: Duration = Duration::from_secs(5);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static WINDING_UP: AtomicBool = AtomicBool::new(false);
static UNFINISHED_FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// From now on, Ctrl-C stops the search instead of the process.
pub(super) fn catch_interrupts() {
    static HANDLER: Once = Once::new();
    let interrupt = || {
        INTERRUPTED.store(true, Ordering::Relaxed);
        exit_unless_heeded();
        std::thread::sleep(TO_WIND_UP);
        exit();
    };
    HANDLER.call_once(|| _ = ctrlc::set_handler(interrupt));
}

pub(super) fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

pub(super) fn watch(timeout: Duration) {
    let _ = std::thread::Builder::new().spawn(move || {
        std::thread::sleep(timeout);
        exit_unless_heeded();
    });
}

/// There is now output that deserves to be finished.
pub(super) fn wind_up() {
    WINDING_UP.store(true, Ordering::Relaxed);
}

/// The file is removed if the watcher ends the process.
pub(super) fn note_unfinished(path: &Path) {
    if let Ok(mut paths) = UNFINISHED_FILES.lock() {
        paths.retain(|path| path.exists());
        paths.push(path.to_owned());
    }
}

fn exit_unless_heeded() {
    std::thread::sleep(TO_NOTICE);
    if !WINDING_UP.load(Ordering::Relaxed) {
        exit();
    }
}

fn exit() -> ! {
    UNFINISHED_FILES.lock().iter().flat_map(|paths| paths.iter()).for_each(|path| _ = std::fs::remove_file(path));
    say("stopped: the answer is not known");
    std::process::exit(Exit::Stopped as i32)
}
