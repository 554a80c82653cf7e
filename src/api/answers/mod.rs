//! What the tasks give back: data that can also write itself out.

mod audit;
mod challenge;
mod deck;
mod designs;
mod estimate;
mod export;
mod hint;
mod inventory;
mod overview;
mod rulings;
mod summary;
mod totals;
mod verification;

pub use audit::Audit;
pub use challenge::Challenge;
pub(crate) use challenge::{Dealing, Key};
pub use deck::Deck;
pub use designs::{Design, Designs};
pub use estimate::{Estimate, Guess};
pub use export::Export;
pub use hint::{Advice, Hint, OpenMove};
pub use inventory::Inventory;
pub(super) use overview::Overview;
pub use rulings::Rulings;
pub use summary::Summary;
pub use totals::Totals;
pub(super) use totals::{convention, limit_note};
pub use verification::Verification;
pub(super) use verification::{coordinates, saved_answers};

use crate::formats::listing::Ending;
use crate::{Error, Message, Note, Style, ToMessage, Wording, message};

/// The result of a task, which a front end can show without knowing what it is.
pub trait Answer: sealed::Sealed {
    /// The answer as a whole document. It is empty if the style has nothing to show, as when there is no solution
    /// to draw, and an error if the answer has no such format.
    fn render(&self, style: &Style) -> Result<String, Error>;

    /// Whether the answer is a yes or a no.
    fn status(&self) -> Status {
        Status::Done
    }

    /// What the user should know before reading it.
    fn notes(&self) -> Vec<Note> {
        Vec::new()
    }

    /// What to say after it, such as a summary or why there is no solution. A reason with a picture has several lines.
    fn remark_words(&self) -> Vec<Message> {
        Vec::new()
    }

    /// The lines of those remarks in English, safe for a terminal.
    fn remarks(&self) -> Vec<String> {
        self.remarks_in(Wording::default())
    }

    /// The same lines in another language, as in `remarks_in(Language::Chinese.into())`.
    fn remarks_in(&self, wording: Wording) -> Vec<String> {
        self.remark_words().iter().flat_map(|remark| remark.printable_lines(wording)).collect()
    }
}

mod sealed {
    /// Keeps [`Answer`](super::Answer) free to grow.
    pub trait Sealed {}

    impl Sealed for super::Audit {}
    impl Sealed for super::Challenge {}
    impl Sealed for super::Deck {}
    impl Sealed for super::Designs {}
    impl Sealed for super::Estimate {}
    impl Sealed for super::Hint {}
    impl Sealed for super::Inventory {}
    impl Sealed for super::Rulings {}
    impl Sealed for super::Summary {}
    impl Sealed for super::Totals {}
    impl Sealed for super::Verification {}
}

/// How a task ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// It has what was asked for.
    Done,
    /// It is proved that there is no solution, or that a given one is wrong.
    Refuted,
    /// It was stopped before its end.
    Stopped,
}

/// The remark that says why there is no solution.
pub(super) fn no_solution(reason: impl ToMessage) -> Message {
    message!("no-solution", reason)
}

impl From<&Ending> for Status {
    fn from(ending: &Ending) -> Self {
        match ending {
            Ending::Solved => Self::Done,
            Ending::Unsolvable(_) => Self::Refuted,
            Ending::Stopped | Ending::Failed(_) => Self::Stopped,
        }
    }
}
