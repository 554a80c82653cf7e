//! How a command that gives no answer ends.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::{Value, json};

use super::{Exit, language, output};
use crate::request::Problem;
use crate::{Error, Format, message};

/// Whether a program is waiting for JSON on standard output and has had none.
static OWES_JSON: AtomicBool = AtomicBool::new(false);

/// Once an answer has begun it closes itself, and a second object after it would make the output unreadable.
pub(super) fn answer_in_json(is_owed: bool) {
    OWES_JSON.store(is_owed, Ordering::Relaxed);
}

pub(super) enum Failure {
    Error(Error),
    Usage(clap::Error),
    /// The reader of standard output has seen enough, as `head` does.
    ClosedPipe,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl Failure {
    /// Tells people on standard error, and programs on standard output. The file of `-o` keeps what it had.
    pub fn report(self) -> Exit {
        let wording = language::for_output(Format::Json);
        let bad_input = |error: &Error| json!({"status": "error", "error": Problem::of_error(error, wording)});
        match self {
            Self::ClosedPipe => Exit::Done,
            Self::Usage(error) => {
                let _ = error.print();
                if !error.use_stderr() {
                    return Exit::Done;
                }
                ending(Exit::BadInput, &bad_input(&Error::new(summary(&error))))
            }
            Self::Error(error) if error.is_stopped() => {
                output::say(error.stop_remark().cloned().unwrap_or_else(|| message!("stopped-unknown")));
                ending(Exit::Stopped, &json!({"status": "stopped"}))
            }
            Self::Error(error) if error.is_unsolvable() => {
                output::say(message!("no-solution", reason = error.words()));
                ending(Exit::NoSolution, &json!({"status": "unsolvable", "reason": error.words().in_language(wording)}))
            }
            Self::Error(error) => {
                output::report(&error);
                ending(Exit::BadInput, &bad_input(&error))
            }
        }
    }
}

fn ending(exit: Exit, data: &Value) -> Exit {
    if OWES_JSON.load(Ordering::Relaxed) {
        // If this cannot be written, the exit code still tells.
        let _ = writeln!(io::stdout(), "{data}");
    }
    exit
}

/// The first paragraph of the parser's complaint. The rest is the usage of the command.
fn summary(error: &clap::Error) -> String {
    let text = error.to_string();
    let paragraph = text.split("\n\n").next().unwrap_or_default();
    paragraph.trim_start_matches("error: ").to_owned()
}
