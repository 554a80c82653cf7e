//! Files to save or to print.

use serde::{Deserialize, Serialize};

use super::position::Position;
use super::source::{Built, Source};
use super::unbuilt::with_params_written;
use crate::{Answer, Error, Format, SearchOptions, Style};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Subject {
    /// The `.puz` file, with the params written in.
    File,
    Unsolved,
    /// The position, as a solution.
    Solution,
    /// The hint from the position.
    Hint,
    /// The puzzle for another program, or its pieces to make.
    Export,
}

pub(super) fn file(
    built: Result<&mut Built, Error>,
    source: &Source,
    what: Subject,
    format: &str,
    position: &Position,
    style: &Style,
    options: &SearchOptions,
) -> Result<Vec<u8>, Error> {
    let style = Style::new(Format::named(format).unwrap_or_default()).language(style.wording);
    Ok(match what {
        // A file with an error in it must be savable too.
        Subject::File => {
            built.and_then(|built| built.puzzle.to_text()).unwrap_or_else(|_| with_params_written(source)).into()
        }
        Subject::Unsolved => built?.puzzle.check()?.render(&style)?.into(),
        Subject::Solution => built.and_then(|built| built.puzzle.render(&built.as_finished(position)?, &style))?.into(),
        Subject::Hint => {
            built.and_then(|built| built.puzzle.hint(&built.played(position)?, options))?.render(&style)?.into()
        }
        Subject::Export => built?.puzzle.export(&style, options)?.bytes().to_vec(),
    })
}
