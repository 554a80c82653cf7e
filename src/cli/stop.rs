//! Ctrl-C and `--timeout`.
//!
//! A search asks whether to stop, and then winds up its output. Waiting for input and building a huge puzzle do not
//! ask, and a write to a full pipe cannot, so a watcher ends the process if the stop is not heeded in time.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, Once};
use std::thread;
use std::time::Duration;

use super::{Exit, language};
use crate::message;

const TO_NOTICE: Duration = Duration::from_millis(500);
const TO_WIND_UP: Duration = Duration::from_secs(5);
/// A write that takes this long, once the time is up, has a reader that has stalled.
const TO_WRITE: Duration = Duration::from_secs(1);
const TO_SAY_WHY: Duration = Duration::from_millis(200);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static WINDING_UP: AtomicBool = AtomicBool::new(false);
/// Counts the starts and the ends of reads and writes that can block, so it is odd during one.
static BLOCKING_EVENTS: AtomicU64 = AtomicU64::new(0);
static UNFINISHED_FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// From now on, Ctrl-C stops the search instead of the process.
pub(super) fn catch_interrupts() {
    static HANDLER: Once = Once::new();
    let interrupt = || {
        INTERRUPTED.store(true, Ordering::Relaxed);
        exit_unless_heeded();
        thread::sleep(TO_WIND_UP);
        exit();
    };
    HANDLER.call_once(|| keeping_nohup(|| _ = ctrlc::set_handler(interrupt)));
}

/// `nohup` protects a run by ignoring the hang-up signal, and installing the handlers must not undo that.
#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe interface tells whether a signal is ignored")]
fn keeping_nohup(install_handlers: impl FnOnce()) {
    // SAFETY: ignoring a signal installs no code.
    let ignore_hang_up = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let was_ignored = ignore_hang_up() == libc::SIG_IGN;
    install_handlers();
    if was_ignored {
        ignore_hang_up();
    }
}

#[cfg(not(unix))]
fn keeping_nohup(install_handlers: impl FnOnce()) {
    install_handlers();
}

pub(super) fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

pub(super) fn watch(timeout: Duration) {
    let _ = thread::Builder::new().spawn(move || {
        thread::sleep(timeout);
        exit_unless_heeded();
        exit_when_output_stalls();
    });
}

/// There is now output that deserves to be finished.
pub(super) fn wind_up() {
    WINDING_UP.store(true, Ordering::Relaxed);
}

/// Lets the watcher see a read or a write that may block.
pub(super) fn while_blocking<T>(transfer: impl FnOnce() -> T) -> T {
    BLOCKING_EVENTS.fetch_add(1, Ordering::Relaxed);
    let result = transfer();
    BLOCKING_EVENTS.fetch_add(1, Ordering::Relaxed);
    result
}

/// The file is removed if the watcher ends the process.
pub(super) fn note_unfinished(path: &Path) {
    if let Ok(mut paths) = UNFINISHED_FILES.lock() {
        paths.retain(|path| path.exists());
        paths.push(path.to_owned());
    }
}

fn exit_unless_heeded() {
    thread::sleep(TO_NOTICE);
    if !WINDING_UP.load(Ordering::Relaxed) {
        exit();
    }
}

fn exit_when_output_stalls() -> ! {
    loop {
        let before = BLOCKING_EVENTS.load(Ordering::Relaxed);
        thread::sleep(TO_WRITE);
        if before % 2 == 1 && BLOCKING_EVENTS.load(Ordering::Relaxed) == before {
            exit();
        }
    }
}

fn exit() -> ! {
    UNFINISHED_FILES.lock().iter().flat_map(|paths| paths.iter()).for_each(|path| _ = std::fs::remove_file(path));
    // Standard error may be the very pipe that has stalled.
    let (said, heard) = std::sync::mpsc::channel();
    let _ = thread::Builder::new().spawn(move || {
        said.send(writeln!(std::io::stderr(), "{}", message!("stopped-unknown").in_language(language::for_people())))
    });
    let _ = heard.recv_timeout(TO_SAY_WHY);
    std::process::exit(Exit::Stopped as i32)
}
