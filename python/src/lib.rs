//! `floorsight._core`: the library's public API for the Python package beside it.
//!
//! Descriptions, options and answers cross as JSON, so a new key of the plan file or of a result needs no code here.
//! Names, defaults and documentation are Python's.

mod answer;
mod failure;
mod json;
mod limits;
mod plan;
mod questions;
mod reading;
mod walks;

/// The native half of floorsight. It may change in any release.
#[pyo3::pymodule]
mod _core {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::answer::Answer;
    #[pymodule_export]
    use crate::plan::Plan;
    #[pymodule_export]
    use crate::questions::Question;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command, and returns its exit code.
    #[pyfunction]
    fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| floorsight::run_command(arguments))
    }
}
