//! Connected parts of a grid of cells or pixels.

pub(crate) use floorsight_geometry::raster::{Flood, around};
