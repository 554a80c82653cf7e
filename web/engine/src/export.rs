//! Files to download or print.

use puzzle_engine::{Answer, Error, Format, Style};
use serde::Deserialize;

use crate::position::Played;
use crate::search::options;
use crate::session::{Session, Source};
use crate::sheet::as_finished;
use crate::unbuilt::with_params_written;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Subject {
    /// The `.puz` file, with the params written in.
    File,
    Unsolved,
    Solution,
    /// What `engine export` writes.
    Export,
}

pub fn export(
    session: &mut Session,
    source: &Source,
    what: Subject,
    format: &str,
    position: &Played,
) -> Result<Vec<u8>, Error> {
    let (opened, style) = (session.open(source), Style::new(Format::named(format).unwrap_or_default()));
    Ok(match what {
        // A file with an error in it must be savable too.
        Subject::File => {
            let whole = opened.and_then(|opened| opened.puzzle.to_text());
            whole.unwrap_or_else(|_| with_params_written(source)).into_bytes()
        }
        Subject::Unsolved => opened?.puzzle.check()?.render(&style)?.into_bytes(),
        Subject::Solution => {
            let opened = opened?;
            let sheet = position.worksheet(opened)?;
            let solution = sheet.map_or_else(|| position.solution(opened), |sheet| Ok(as_finished(&sheet)))?;
            opened.puzzle.render(&solution, &style)?.into_bytes()
        }
        Subject::Export => opened?.puzzle.export(&style, &options())?.bytes().to_vec(),
    })
}
