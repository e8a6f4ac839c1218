//! Answers as people read them. Everything here returns strings or bytes.

pub mod import;
pub mod picture;
pub mod report;
pub mod terminal;
pub mod text;
pub(crate) mod words;
