//! The engine's request layer behind one function that a web worker can call.
//!
//! Each request names its whole puzzle, so a worker can be ended at any moment and a new one can take its place.

use std::cell::RefCell;

use puzzle_engine::request::{Problem, Reply, Request, Session};
use puzzle_engine::{Error, Language, SearchOptions};
use wasm_bindgen::prelude::wasm_bindgen;

/// A phone gives a page far less than a desk does, and with less memory a count is only slower.
const COUNT_MEMORY: usize = 384 << 20;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = engineHost)]
    fn progress(fraction: f64, solutions: &str, best: Option<String>);

    #[wasm_bindgen(js_namespace = engineHost)]
    fn panicked(message: &str);
}

thread_local! {
    static SESSION: RefCell<Session> = RefCell::new(Session::new(options()));
}

fn options() -> SearchOptions {
    SearchOptions::new().memory(COUNT_MEMORY).on_progress(|news| {
        progress(news.fraction, &news.solutions.to_string(), news.best.map(|best| best.to_string()));
    })
}

/// A trap that comes without this report is a failed allocation.
#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| panicked(&panic.to_string())));
}

/// Answers a request with a reply in JSON, or fails with a problem in JSON.
///
/// Files are too large to spell in JSON. So `contents` has the bytes of one to open, and an export is given as it is.
#[wasm_bindgen]
pub fn ask(request: &str, language: &str, contents: Vec<u8>) -> Result<Vec<u8>, String> {
    let language = Language::named(language).unwrap_or_default();
    let as_json = |problem: &Problem| serde_json::to_string(problem).unwrap_or_default();
    let unreadable = |error| as_json(&Problem::of_error(&Error::new(format!("bad request: {error}")), language.into()));
    let mut request: Request = serde_json::from_str(request).map_err(unreadable)?;
    if let Request::Open { file, .. } = &mut request {
        file.bytes = contents;
    }
    match SESSION.with_borrow_mut(|session| session.answer(request, language)).map_err(|problem| as_json(&problem))? {
        Reply::Export(file) => Ok(file),
        reply => Ok(serde_json::to_vec(&reply).unwrap_or_default()),
    }
}
