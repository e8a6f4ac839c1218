//! How Tiled shows a map's square grid. Objects are placed on the grid, but turns, offsets and sprites are on the screen.

use kurbo::{Affine, Point, Vec2};

use super::model::{Map, Object};
use crate::error::{Error, Result};
use crate::formats::text::quoted;
use crate::plan::normal_heading;

#[derive(Debug, Clone, Copy)]
pub(super) struct Screen {
    /// From the pixels that place objects to those of the screen.
    pub(super) view: Affine,
    /// The width and height of the box that a tile is shown in.
    pub(super) tile: Vec2,
    pub(super) is_isometric: bool,
}

impl Object {
    /// From pixels that count from its own place, to those of its layer.
    pub(super) fn placement(&self, screen: &Screen) -> Affine {
        Affine::translate((self.x, self.y)) * screen.on_grid(self.turn())
    }
}

impl Screen {
    pub(super) const PLAIN: Self = Self { view: Affine::IDENTITY, tile: Vec2::ZERO, is_isometric: false };

    pub(super) fn of(map: &Map) -> Result<Self> {
        let tile = Vec2::new(map.tilewidth.into(), map.tileheight.into());
        match map.orientation.as_deref() {
            None | Some("orthogonal") => Ok(Self { tile, ..Self::PLAIN }),
            Some("isometric") => Ok(Self::isometric(tile)),
            Some("oblique") => match Affine::skew(map.skewx / tile.y, map.skewy / tile.x) {
                view if view.determinant().is_normal() => Ok(Self { view, tile, is_isometric: false }),
                _ => Err(Error::input("the skew of the map leaves its tiles no area")),
            },
            Some(other) => Err(Error::input(format!("a {} map is not a square grid", quoted(other)))
                .with_help("only orthogonal, isometric and oblique maps can be read")),
        }
    }

    /// A grid of diamonds, whose axes are both measured in tile heights.
    pub(super) fn isometric(tile: Vec2) -> Self {
        let across = tile.x / tile.y / 2.0;
        Self { view: Affine::new([across, 0.5, -across, 0.5, 0.0, 0.0]), tile, is_isometric: true }
    }

    /// The width and height of a tile in the pixels that place objects.
    pub(super) fn pitch(&self) -> [f64; 2] {
        [if self.is_isometric { self.tile.y } else { self.tile.x }, self.tile.y]
    }

    /// What a `change` on the screen does on the grid.
    pub(super) fn on_grid(&self, change: Affine) -> Affine {
        self.view.inverse() * change * self.view
    }

    /// From the pixels of a sprite to the grid. Only an isometric sprite is drawn at the slant of its map.
    pub(super) fn unslant(&self) -> Affine {
        if self.is_isometric { self.view.inverse() } else { Affine::IDENTITY }
    }

    /// Where something with a `heading` on the grid faces once it is turned or mirrored by `change` on the screen.
    pub(super) fn turned(&self, heading: f64, change: Affine) -> f64 {
        let (right, up) = heading.to_radians().sin_cos();
        let way = self.on_grid(change) * Point::new(right, -up);
        normal_heading((way.x.atan2(-way.y).to_degrees() * 1e9).round() / 1e9)
    }
}
