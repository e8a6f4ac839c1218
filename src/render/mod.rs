//! Answers as people read them. Everything here returns strings or bytes.

mod audience;
mod csv;
mod dxf;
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
mod workbook;

pub use audience::Audience;
#[cfg(feature = "editor")]
pub(crate) use picture::lens_svg;
pub use picture::{PictureFormat, Rendering, Subject, picture};
