//! A session of the request layer, which one Python thread uses at a time.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use puzzle_engine::request::{self, Reply, Request};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use serde_json::{Value, json};

use crate::kinds::{self, Declaration};
use crate::watch::Watch;
use crate::{failure, wording};

#[pyclass(frozen, module = "puzzle_engine._native")]
pub struct Session {
    /// It is away while it works, and does not come back from a search that was left behind.
    session: Mutex<Option<request::Session>>,
    watch: Arc<Watch>,
}

#[pymethods]
impl Session {
    #[new]
    fn new(kinds: Vec<Declaration>) -> PyResult<Self> {
        let watch = Arc::new(Watch::default());
        let session = request::Session::new(watch.options()).registry(&kinds::registry(kinds, &watch)?);
        Ok(Self { session: Mutex::new(Some(session)), watch })
    }

    /// Whether a request was stopped, after which it answers no other.
    #[getter]
    fn is_stopped(&self) -> bool {
        self.watch.is_stopped()
    }

    /// The reply in JSON, or an export's bytes. `None` if the time ran out before there was anything to give.
    fn ask<'py>(
        &self,
        py: Python<'py>,
        request: &str,
        language: &str,
        threads: usize,
        timeout: Option<f64>,
        listener: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let wording = wording(language)?;
        let request: Request =
            serde_json::from_str(request).map_err(|error| PyValueError::new_err(error.to_string()))?;
        let mut session = self.swap(None).ok_or_else(|| PyRuntimeError::new_err("the session is in use"))?;
        session.set_options(self.watch.options().threads(threads));

        // Starting a thread takes longer than solving a sudoku does.
        let at_once = {
            let (session, request) = (&mut session, &request);
            py.detach(move || session.answer_at_once(request, wording).map(Encoded::new))
        };
        let answered = match at_once {
            Some(reply) => Some((Ok(reply), session)),
            None => {
                let timeout = timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds.max(0.0)).ok());
                let task = move || (session.try_answer(request, wording).map(Encoded::new), session);
                self.watch.run(py, timeout, listener.as_ref(), task)?
            }
        };
        let (true, Some((reply, session))) = (self.watch.is_sound()?, answered) else { return Ok(None) };
        self.swap(Some(session));
        match reply {
            Ok(Encoded::Json(json)) => Ok(Some(PyString::new(py, &json).into_any())),
            Ok(Encoded::File(bytes)) => Ok(Some(PyBytes::new(py, &bytes).into_any())),
            Err(error) if error.is_stopped() => Ok(None),
            Err(error) => Err(failure(&error, wording)),
        }
    }
}

impl Session {
    fn swap(&self, session: Option<request::Session>) -> Option<request::Session> {
        std::mem::replace(&mut self.session.lock().unwrap_or_else(PoisonError::into_inner), session)
    }
}

enum Encoded {
    Json(String),
    File(Vec<u8>),
}

impl Encoded {
    fn new(reply: Reply) -> Self {
        match reply {
            Reply::Export(bytes) => Self::File(bytes),
            // Making Python's lists of a solution takes half as long as finding it, so each stays text until it is read.
            Reply::Batch(batch) if !batch.solutions.is_empty() => {
                let text = |found: Option<_>| serde_json::to_string(&found?).ok();
                let solutions: Value = batch.solutions.into_iter().map(text).collect();
                let answer = Value::from_iter([("solutions", solutions), ("notes", json!(batch.notes))]);
                Self::Json(Value::from_iter([("answer", answer)]).to_string())
            }
            reply => Self::Json(serde_json::to_string(&reply).unwrap_or_default()),
        }
    }
}
