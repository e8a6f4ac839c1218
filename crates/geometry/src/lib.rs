//! Plane geometry in metres: [`Region`]s with their booleans and offsets, and [`Visibility`] among them.
//!
//! ```
//! use floorsight_geometry::{Point, Rect, Region, Visibility};
//!
//! let room = Rect::new(0.0, 0.0, 4.0, 4.0);
//! let pillar = Region::rect(Rect::new(2.0, 1.0, 3.0, 3.0));
//! let view = Visibility::new(&pillar, room).polygon(Point::new(1.0, 2.0), f64::INFINITY);
//! assert!((Region::polygon(&view, &[]).area() - 9.0).abs() < 1e-9);
//! ```

mod lattice;
mod locator;
mod measure;
mod mesh;
mod mosaic;
pub mod near;
mod offset;
pub mod raster;
mod region;
mod shapes;
mod visibility;

pub use kurbo::{Affine, Line, Point, Rect, Vec2};
pub use lattice::REACH;
pub use locator::Locator;
pub use mosaic::Mosaic;
pub use region::Region;
pub use shapes::{hull, simplified};
pub use visibility::Visibility;
