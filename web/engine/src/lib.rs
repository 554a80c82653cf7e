//! The engine's public library behind one function. `web/src/engine/protocol.ts` has the types of its JSON.
//!
//! Each request names its whole puzzle, so a worker can be ended at any moment and a new one can take its place.

mod describe;
mod export;
mod open;
mod play;
mod position;
mod problem;
mod search;
mod session;
mod sheet;
mod unbuilt;

use std::cell::RefCell;

use puzzle_engine::Error;
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::position::{At, Played};
use crate::session::{Original, Session, Source};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = engineHost)]
    fn progress(fraction: f64, solutions: &str, best: Option<String>);

    #[wasm_bindgen(js_namespace = engineHost)]
    fn panicked(message: &str);
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
enum Request {
    Catalog,
    Open { source: Source, name: String, problem: Option<String>, param: Option<String> },
    Merge { shards: Vec<(String, String)> },
    Params { source: Source },
    Describe { source: Source },
    Fits { source: Source, piece: String, pose: usize },
    View { source: Source, position: Played },
    Carry { source: Source, position: Played },
    Give { source: Source, position: Played },
    Link { source: Source, position: Played, from: At, to: At },
    Hint { source: Source, position: Played },
    Solve { source: Source, index: usize, distinct: bool },
    Count { source: Source, distinct: bool, each: Option<String>, year: u32, checkpoint: Option<String> },
    Generate { source: Source, seed: u32, level: Option<String>, size: Option<[usize; 2]> },
    Export { source: Source, what: export::Subject, format: String, position: Played },
}

thread_local! {
    static SESSION: RefCell<Session> = RefCell::default();
}

/// A trap that comes without this report is a failed allocation.
#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| panicked(&panic.to_string())));
}

/// Answers a request with JSON or, for an export, with the file. `file` is the contents of a file to open.
#[wasm_bindgen]
pub fn ask(request: &str, file: Vec<u8>) -> Result<Vec<u8>, String> {
    let request = serde_json::from_str(request).map_err(|error| Error::new(format!("bad request: {error}")));
    request
        .and_then(|request| SESSION.with_borrow_mut(|session| answer(session, request, file)))
        .map_err(|error| problem::of_error(&error).to_string())
}

fn answer(session: &mut Session, request: Request, file: Vec<u8>) -> Result<Vec<u8>, Error> {
    let answer: Value = match request {
        Request::Catalog => describe::catalog()?,
        Request::Open { source, name, problem, param } => {
            open::open(&source, Original { name, bytes: file, problem }, param.as_deref())?
        }
        Request::Merge { shards } => search::merge(shards)?,
        Request::Params { source } => source.file()?.params().map(|param| describe::param(param, None)).collect(),
        Request::Describe { source } => describe::describe(session, &source),
        Request::Fits { source, piece, pose } => play::fits(session.open(&source)?, &piece, pose),
        Request::View { source, position } => play::view(session.open(&source)?, &position)?,
        Request::Carry { source, position } => json!(position.carried_to(session.open(&source)?)),
        Request::Give { source, position } => position.as_givens(session.open(&source)?)?.into(),
        Request::Link { source, position, from, to } => play::link(session.open(&source)?, &position, from, to)?,
        Request::Hint { source, position } => play::hint(session.open(&source)?, &position)?,
        Request::Solve { source, index, distinct } => search::solve(session.open(&source)?, index, distinct)?,
        Request::Count { source, distinct, each, year, checkpoint } => {
            search::count(&source, distinct, each, year, checkpoint)?
        }
        Request::Generate { source, seed, level, size } => {
            search::generate(session.open(&source)?, seed, level.as_deref(), size)?
        }
        Request::Export { source, what, format, position } => {
            return export::export(session, &source, what, &format, &position);
        }
    };
    Ok(answer.to_string().into_bytes())
}
