//! Keeps a count's checkpoint file up to date.

use std::fs::{File, OpenOptions, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use same_file::Handle;

use super::destination::{Destination, resolved};
use super::output::{self, Output, note};
use super::{Failure, Outcome, input, stop};
use crate::{Counter, Error, Totals, message};

const BETWEEN_SAVES: Duration = Duration::from_secs(1);
const MOST_BETWEEN_SAVES: Duration = Duration::from_secs(5);
/// On a slow disk, saving less often keeps its cost near one part in this many.
const SAVING_SHARE: u32 = 50;
/// A run that was killed a moment ago holds its lock until the system has freed its memory.
const LOCK_PATIENCE: Duration = Duration::from_secs(2);
const BETWEEN_LOCK_TRIES: Duration = Duration::from_millis(20);

/// Runs the count from its checkpoint, or from the start. The inner result is how the run ended.
pub(super) fn run(counter: &mut Counter, path: &Path) -> Outcome<Result<Totals, Error>> {
    input::protect(path)?;
    let name = path.display().to_string();
    let real_path = resolved(path).map_err(|error| output::failure(&name, &error))?;
    let _lock = Lock::take(&name, &real_path)?;
    let destination = Destination::File(real_path);
    let save = |text: String| match Output::open(&name, &destination).and_then(|file| file.write_whole(text.as_bytes()))
    {
        Err(Failure::Error(error)) => Err(error),
        _ => Ok(()),
    };

    if path.exists() {
        counter.resume(&input::read(path)?)?;
        if counter.is_finished() {
            return Ok(counter.run());
        }
        note(message!("resuming", name));
    } else {
        save(counter.checkpoint()?)?;
    }
    let mut due = Instant::now() + BETWEEN_SAVES / 4;
    let outcome = counter.run_saving(|checkpoint| {
        let started = Instant::now();
        if started >= due {
            save(checkpoint()?)?;
            due = Instant::now() + (SAVING_SHARE * started.elapsed()).clamp(BETWEEN_SAVES, MOST_BETWEEN_SAVES);
        }
        Ok(())
    });
    if outcome.as_ref().err().is_none_or(Error::is_stopped) {
        save(counter.checkpoint()?)?;
    }
    Ok(outcome)
}

/// Keeps a second run away from a checkpoint. It is on a file of its own, because each save replaces the checkpoint.
/// The system releases it however the process ends.
struct Lock {
    path: PathBuf,
    _file: Handle,
}

impl Lock {
    /// `None` where there can be no lock: in a read-only folder, or on a file system without locks.
    fn take(name: &str, checkpoint: &Path) -> Result<Option<Self>, Error> {
        let file_name = checkpoint.file_name().unwrap_or_default().to_string_lossy();
        let path = checkpoint.with_file_name(format!(".{file_name}.lock"));
        let started = Instant::now();
        loop {
            let Ok(file) = OpenOptions::new().append(true).create(true).open(&path) else { return Ok(None) };
            match file.try_lock() {
                Ok(()) => {}
                Err(TryLockError::WouldBlock) if started.elapsed() < LOCK_PATIENCE => {
                    std::thread::sleep(BETWEEN_LOCK_TRIES);
                    continue;
                }
                Err(TryLockError::WouldBlock) => return Err(in_use(name)),
                Err(TryLockError::Error(_)) => return Ok(std::fs::remove_file(&path).ok().and(None)),
            }
            // The last holder may have removed the file between the opening and the locking.
            if let Some(file) = if_still_at(file, &path) {
                stop::note_unfinished(&path);
                return Ok(Some(Self { path, _file: file }));
            }
        }
    }
}

fn if_still_at(file: File, path: &Path) -> Option<Handle> {
    Handle::from_file(file).ok().filter(|file| Handle::from_path(path).is_ok_and(|current| current == *file))
}

fn in_use(name: &str) -> Error {
    Error::new(message!("checkpoint-in-use", name)).with_hint(message!("checkpoint-in-use-hint"))
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = std::fs::remove_file(&self.path);
    }
}
