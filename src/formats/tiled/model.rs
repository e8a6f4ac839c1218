//! The parts of a Tiled map that say where things are. JSON is read straight into these types; `tmx` fills them from XML.

use floorsight_base::sort::SortOn;
use kurbo::{Affine, Vec2};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::data::{Chunk, Data};
use super::lenient::{Keyed, Property, TileProperties, list_or_table, properties};

#[derive(Debug, Default, Deserialize)]
#[serde(default, expecting = "a Tiled map")]
pub(super) struct Map {
    pub(super) orientation: Option<String>,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) tilewidth: u32,
    pub(super) tileheight: u32,
    /// The pixels by which an oblique map shifts each row, and each column.
    pub(super) skewx: f64,
    pub(super) skewy: f64,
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
    pub(super) image: Option<String>,
    pub(super) tilewidth: u32,
    pub(super) tileheight: u32,
    pub(super) tileoffset: Point,
    pub(super) objectalignment: String,
    pub(super) tilerendersize: String,
    pub(super) fillmode: String,
    pub(super) grid: Grid,
    #[serde(deserialize_with = "list_or_table")]
    pub(super) tiles: Vec<Tile>,
    /// They are moved into `tiles` once the tileset is read.
    #[serde(deserialize_with = "list_or_table")]
    pub(super) tileproperties: Vec<TileProperties>,
}

/// The grid on which a tileset's collision shapes are drawn.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Grid {
    pub(super) orientation: String,
    pub(super) width: u32,
    pub(super) height: u32,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub(super) id: u32,
    #[serde(rename = "type")]
    pub(super) kind: String,
    /// What Tiled 1.9 writes in place of `type`.
    pub(super) class: String,
    pub(super) image: Option<String>,
    /// In a collection of images, the size of its image, and of the part of it that is shown.
    pub(super) imagewidth: u32,
    pub(super) imageheight: u32,
    pub(super) width: u32,
    pub(super) height: u32,
    #[serde(deserialize_with = "properties")]
    pub(super) properties: Vec<Property>,
    pub(super) objectgroup: Option<Box<Layer>>,
}

/// A layer of tiles or of objects, or a group of layers.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    pub(super) name: String,
    pub(super) class: String,
    /// In tiles. Only old files have them.
    pub(super) x: f64,
    pub(super) y: f64,
    /// In pixels on the screen.
    pub(super) offsetx: f64,
    pub(super) offsety: f64,
    pub(super) image: Option<String>,
    pub(super) compression: String,
    pub(super) width: u32,
    pub(super) height: u32,
    /// The tiles of a finite map. They are moved into `chunks` once the map is read.
    pub(super) data: Option<Data>,
    pub(super) chunks: Vec<Chunk>,
    pub(super) objects: Vec<Object>,
    pub(super) layers: Vec<Layer>,
    #[serde(deserialize_with = "properties")]
    pub(super) properties: Vec<Property>,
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
    pub(super) width: f64,
    pub(super) height: f64,
    /// Degrees clockwise about `x` and `y`.
    pub(super) rotation: Option<f64>,
    pub(super) gid: u32,
    /// What `gid` stands for, once the tilesets are read.
    #[serde(skip)]
    pub(super) tile: Option<Key>,
    pub(super) ellipse: bool,
    pub(super) capsule: bool,
    pub(super) point: bool,
    pub(super) polygon: Vec<Point>,
    pub(super) polyline: Vec<Point>,
    pub(super) text: Option<IgnoredAny>,
    #[serde(deserialize_with = "properties")]
    pub(super) properties: Vec<Property>,
}

#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub(super) struct Point {
    pub(super) x: f64,
    pub(super) y: f64,
}

#[derive(Debug, Deserialize)]
pub(super) struct Template {
    /// The one that the object's `gid` is of.
    pub(super) tileset: Option<Tileset>,
    pub(super) object: Object,
}

/// Tiles with equal keys are alike in all but their picture.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub(super) set: usize,
    pub(super) tile: Option<usize>,
    pub(super) flips: u32,
}

impl Keyed<'_> for Tile {
    type Value = Self;

    fn keyed(key: String, tile: Self) -> Option<Self> {
        Some(Self { id: key.parse().ok()?, ..tile })
    }
}

impl Tileset {
    /// With the properties of each tile on that tile.
    pub(super) fn gathered(mut self) -> Self {
        self.tiles.sort_on(|tile| tile.id);
        let described = self.tiles.len();
        for TileProperties { id, properties } in std::mem::take(&mut self.tileproperties) {
            match self.tiles[..described].binary_search_by_key(&id, |tile| tile.id) {
                Ok(at) => self.tiles[at].properties = properties,
                Err(_) => self.tiles.push(Tile { id, properties, ..Tile::default() }),
            }
        }
        self
    }
}

impl Tile {
    pub(super) fn class(&self) -> &str {
        if self.kind.is_empty() { &self.class } else { &self.kind }
    }

    /// Its collision shapes. A point only marks a place.
    pub(super) fn collisions(&self) -> impl Iterator<Item = &Object> {
        let has_extent = |object: &&Object| {
            object.width != 0.0 || object.height != 0.0 || !object.polygon.is_empty() || !object.polyline.is_empty()
        };
        self.objectgroup.iter().flat_map(|group| &group.objects).filter(has_extent)
    }
}

impl Object {
    pub(super) fn class(&self) -> &str {
        if self.kind.is_empty() { &self.class } else { &self.kind }
    }

    /// Its width and height, unless it leaves them to its template or its tile.
    pub(super) fn size(&self) -> Option<Vec2> {
        (self.width != 0.0 && self.height != 0.0).then_some(Vec2::new(self.width, self.height))
    }

    /// Its rotation on the screen.
    pub(super) fn turn(&self) -> Affine {
        Affine::rotate(self.rotation.unwrap_or(0.0).to_radians())
    }

    /// Takes from `template` what this object does not say itself.
    pub(super) fn inherit(&mut self, template: &Self) {
        if self.name.is_empty() {
            self.name.clone_from(&template.name);
        }
        if self.class().is_empty() {
            self.kind = template.class().to_owned();
        }
        if !(self.ellipse || self.capsule || self.point) && self.polygon.is_empty() && self.polyline.is_empty() {
            (self.polygon, self.polyline) = (template.polygon.clone(), template.polyline.clone());
            (self.ellipse, self.capsule, self.point) = (template.ellipse, template.capsule, template.point);
        }
        let or = |own: f64, inherited| if own == 0.0 { inherited } else { own };
        (self.width, self.height) = (or(self.width, template.width), or(self.height, template.height));
        (self.rotation, self.tile) = (self.rotation.or(template.rotation), self.tile.or(template.tile));
        self.text = self.text.or(template.text);
        self.properties.extend(template.properties.iter().cloned());
    }
}
