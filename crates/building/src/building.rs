//! The floors of a building, and where they lie on the map.

use floorsight_geometry::{Point, Vec2};

use crate::{Floor, Items, Rules, Source};

/// The geometry of a plan, without its cameras and models.
#[derive(Debug, PartialEq)]
pub struct Building {
    /// The map coordinates of the point that all others are measured from. They are whole metres.
    pub origin: Vec2,
    /// Never empty.
    pub floors: Vec<Floor>,
}

/// A zone or a door whose keys cannot hold where it lies.
#[derive(Debug, Clone, PartialEq)]
pub struct Fault {
    pub floor: usize,
    pub item: Source,
    /// The key at fault.
    pub key: &'static str,
    pub message: String,
    pub help: String,
}

impl Building {
    /// Cuts the openings, and finds the ground and what is asked of it. `floors` are measured from `origin`.
    ///
    /// `extent` holds other points that views must reach, which are those of the cameras.
    pub fn new(origin: Vec2, floors: Vec<Items>, rules: Rules, extent: &[Point]) -> Result<Self, Fault> {
        let floor = |(floor, items)| Floor::new(items, rules, extent).map_err(|fault| Fault { floor, ..fault });
        Ok(Self { origin, floors: floors.into_iter().enumerate().map(floor).collect::<Result<_, _>>()? })
    }

    /// `point` in map coordinates, to the micrometre.
    pub fn to_map(&self, point: Point) -> [f64; 2] {
        let Point { x, y } = point + self.origin;
        [x, y].map(|metres| (metres * 1e6).round() / 1e6 + 0.0)
    }

    pub fn from_map(&self, [x, y]: [f64; 2]) -> Point {
        Point::new(x, y) - self.origin
    }

    /// The weighted area of all ground, in square metres.
    pub fn weight(&self) -> f64 {
        self.floors.iter().flat_map(|floor| &floor.pieces).map(|piece| piece.weight * piece.region.area()).sum()
    }
}
