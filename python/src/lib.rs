//! The engine's request layer for Python. Requests and replies cross as JSON, and `puzzle_engine/` gives them their types.

mod files;
mod kinds;
mod session;
mod watch;

use std::ffi::OsString;
use std::io::Write;

use puzzle_engine::kinds::Registry;
use puzzle_engine::request::Problem;
use puzzle_engine::{Error, Language, Setting, Wording};
use pyo3::exceptions::{PyException, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(puzzle_engine._native, Failure, PyException, "A problem in JSON, and its report.");

fn failure(error: &Error, wording: Wording) -> PyErr {
    let problem = serde_json::to_string(&Problem::of_error(error, wording)).unwrap_or_default();
    Failure::new_err((problem, error.in_language(wording).to_string()))
}

fn wording(language: &str) -> PyResult<Wording> {
    let unknown = || {
        let codes: Vec<_> = Language::ALL.iter().map(|language| language.code()).collect();
        PyValueError::new_err(format!("language must be one of {codes:?}, not {language:?}"))
    };
    Ok(Wording::from(Language::named(language).ok_or_else(unknown)?).naming_settings(keyword))
}

/// Messages name a setting as the keyword argument that it is here.
fn keyword(setting: Setting, value: Option<&str>) -> String {
    let name = serde_json::json!(setting).as_str().unwrap_or_default().replace('-', "_");
    match value {
        Some(param) if setting == Setting::Param => format!("`{}`", param.replacen(' ', "=", 1)),
        Some(value) => format!("`{name}={value:?}`"),
        None => format!("`{name}`"),
    }
}

/// Runs the `engine` command, and returns its exit code.
#[pyfunction]
fn main(py: Python<'_>, words: Vec<OsString>) -> u8 {
    let code = py.detach(|| puzzle_engine::cli::main_with(&Registry::new(), words));
    // A Rust program does this as it ends, but Python does not know of Rust's buffer.
    let _ = std::io::stdout().flush();
    code
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("CORES", std::thread::available_parallelism().map_or(1, usize::from))?;
    module.add("Failure", module.py().get_type::<Failure>())?;
    module.add_class::<session::Session>()?;
    module.add_function(wrap_pyfunction!(files::is_address, module)?)?;
    module.add_function(wrap_pyfunction!(files::read_source, module)?)?;
    module.add_function(wrap_pyfunction!(files::read_text, module)?)?;
    module.add_function(wrap_pyfunction!(main, module)?)
}
