//! Errors as the package's exceptions, with options worded as keyword arguments.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use floorsight::{ErrorKind, Hint, Location, Message};
use pyo3::prelude::*;

pub type Result<T> = std::result::Result<T, Failure>;

/// What becomes a `floorsight.Error`.
pub struct Failure {
    class: &'static str,
    message: String,
    help: Option<String>,
    file: Option<PathBuf>,
    location: Option<Box<Location>>,
}

impl Failure {
    pub fn input(message: impl Into<String>) -> Self {
        Self { class: "InputError", message: message.into(), help: None, file: None, location: None }
    }

    pub fn unread(file: &Path, cause: &std::io::Error) -> Self {
        Self { class: "FileError", ..Self::input(format!("cannot read {}: {cause}", file.display())).in_file(file) }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn in_file(self, file: &Path) -> Self {
        Self { file: Some(file.to_owned()), ..self }
    }

    fn exception(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        let place = self.location.map(|at| (at.line, at.column, at.text));
        py.import("floorsight._errors")?.getattr(self.class)?.call1((self.message, self.help, self.file, place))
    }
}

impl From<floorsight::Error> for Failure {
    fn from(error: floorsight::Error) -> Self {
        let class = match error.kind() {
            ErrorKind::Input => "InputError",
            ErrorKind::Limit => "LimitError",
            ErrorKind::Io => "FileError",
            _ => "InternalError",
        };
        let (help, location) = (error.help().map(worded), error.location().cloned().map(Box::new));
        Self { class, help, location, ..Self::input(error.message()) }
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        Python::attach(|py| failure.exception(py).map_or_else(|error| error, Self::from_value))
    }
}

/// Does `work` while other Python threads run. A panic becomes an exception that `except Exception` catches.
pub fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    // The work only reads what Python keeps, so nothing is left half changed.
    py.detach(|| catch_unwind(AssertUnwindSafe(work))).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        let failure = Failure::input(format!("internal error: {}", cause.unwrap_or("a panic")));
        let failure = failure.with_help("this is a bug in floorsight; please report it with the input");
        Err(Failure { class: "InternalError", ..failure })
    })
}

/// `message` with each option as a keyword argument, as in `cell_size=0.5`.
pub fn worded(message: &Message) -> String {
    message.worded(|hint, value| {
        let name = if hint == Hint::From { "from_" } else { hint.name() };
        let is_bare = |value: &str| value.parse::<f64>().is_ok() || value.bytes().all(|byte| byte.is_ascii_uppercase());
        match (value, value.and_then(|value| value.trim_matches('"').rsplit_once('=')).filter(|_| hint == Hint::Legend))
        {
            (None, _) => format!("`{name}`"),
            (_, Some((key, role))) => format!("{name}={{{key:?}: {role:?}}}"),
            (Some(value), _) if is_bare(value) => format!("{name}={value}"),
            (Some(value), _) if value.split(',').all(is_bare) => format!("{name}=({})", value.replace(',', ", ")),
            (Some(value), _) => format!("{name}={value:?}"),
        }
    })
}
