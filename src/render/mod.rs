//! Answers as people read them. Everything here returns strings or bytes.

mod csv;
pub(crate) mod fitting;
pub(crate) mod import;
mod picture;
mod report;
pub(crate) mod signature;
mod solution;
#[cfg(feature = "editor")]
pub(crate) mod terminal;
pub(crate) mod text;
mod walks;
pub(crate) mod words;

pub use picture::{PictureFormat, Rendering, Subject, picture};
