//! The parts of a Tiled map that say where things are. JSON is read straight into these types; `tmx` fills them from XML.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::data::Data;
use super::lenient::{Scalar, list_or_nothing};

#[derive(Debug, Default, Deserialize)]
#[serde(default, expecting = "a Tiled map")]
pub(super) struct Map {
    pub(super) orientation: Option<String>,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) tilewidth: u32,
    pub(super) tileheight: u32,
    pub(super) infinite: bool,
    pub(super) tilesets: Vec<Tileset>,
    pub(super) layers: Vec<Layer>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub(super) firstgid: u32,
    /// The file that holds the rest.
    pub(super) source: Option<String>,
    pub(super) objectalignment: Option<String>,
    #[serde(deserialize_with = "list_or_nothing")]
    pub(super) tiles: Vec<Tile>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub(super) id: u32,
    #[serde(rename = "type")]
    pub(super) kind: String,
    /// What Tiled 1.9 writes in place of `type`.
    pub(super) class: String,
}

/// A layer of tiles or of objects, or a group of layers.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    pub(super) name: String,
    pub(super) class: String,
    pub(super) offsetx: f64,
    pub(super) offsety: f64,
    pub(super) compression: String,
    pub(super) width: u32,
    pub(super) height: u32,
    /// The tiles of a finite map. They are moved into `chunks` once the map is read.
    pub(super) data: Option<Data>,
    pub(super) chunks: Vec<Chunk>,
    pub(super) objects: Vec<Object>,
    pub(super) layers: Vec<Layer>,
}

/// A rectangle of tiles, placed in tiles.
#[derive(Debug, Deserialize)]
pub(super) struct Chunk {
    pub(super) x: i32,
    pub(super) y: i32,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) data: Data,
}

/// A shape or a free tile, placed in pixels. What it leaves out comes from its template.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub(super) name: String,
    #[serde(rename = "type")]
    pub(super) kind: String,
    /// What Tiled 1.9 writes in place of `type`.
    pub(super) class: String,
    pub(super) template: Option<String>,
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: Option<f64>,
    pub(super) height: Option<f64>,
    /// Degrees clockwise about `x` and `y`.
    pub(super) rotation: Option<f64>,
    pub(super) gid: Option<u32>,
    pub(super) ellipse: bool,
    pub(super) polygon: Vec<Point>,
    pub(super) polyline: Vec<Point>,
    pub(super) text: Option<IgnoredAny>,
    #[serde(deserialize_with = "list_or_nothing")]
    pub(super) properties: Vec<Property>,
}

#[derive(Debug, Clone, Copy, Deserialize)]
pub(super) struct Point {
    pub(super) x: f64,
    pub(super) y: f64,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Property {
    pub(super) name: String,
    pub(super) value: Scalar,
}

#[derive(Debug, Deserialize)]
pub(super) struct Template {
    pub(super) object: Object,
}

impl Tile {
    pub(super) fn class(&self) -> &str {
        if self.kind.is_empty() { &self.class } else { &self.kind }
    }
}

impl Object {
    pub(super) fn class(&self) -> &str {
        if self.kind.is_empty() { &self.class } else { &self.kind }
    }

    /// Takes from `template` what this object does not say itself. Its tile is of the template's own tileset.
    pub(super) fn inherit(&mut self, template: &Self) {
        if self.name.is_empty() {
            self.name.clone_from(&template.name);
        }
        if self.class().is_empty() {
            self.kind = template.class().to_owned();
        }
        if self.polygon.is_empty() && self.polyline.is_empty() {
            (self.polygon, self.polyline) = (template.polygon.clone(), template.polyline.clone());
        }
        (self.width, self.height) = (self.width.or(template.width), self.height.or(template.height));
        (self.rotation, self.gid) = (self.rotation.or(template.rotation), self.gid.or(template.gid.and(Some(0))));
        self.ellipse |= template.ellipse;
        self.properties.extend(template.properties.iter().cloned());
    }
}
