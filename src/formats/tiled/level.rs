//! A Tiled map made whole: groups flattened, and the tilesets and templates in other files read where they exist.

use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;

use super::MAX_ELEMENTS;
use super::data::ID_BITS;
use super::model::{Chunk, Layer, Map, Object, Template, Tileset};
use super::tmx::{self, FromXml};
use crate::error::{Error, ErrorKind, Result};
use crate::formats::ReadOptions;
use crate::formats::numbers::cell_count;
use crate::formats::text::{decode, quoted};

/// The most tiles in all layers together.
const MAX_TILES: usize = 200_000_000;

/// Each layer keeps the names of the groups around it, so both their number and their length have a limit.
const MAX_LAYERS: usize = 5000;
const MAX_NAME: usize = 500;

/// The most tilesets and templates in other files.
const MAX_FILES: usize = 1000;

#[derive(Debug)]
pub(super) struct Level {
    /// The width and height in tiles, unless the map is infinite.
    pub(super) size: Option<[u32; 2]>,
    /// The width and height of a tile, in the pixels that place objects.
    pub(super) tile: [f64; 2],
    pub(super) sheets: Vec<Sheet>,
    /// The class of each tile that has one, by its id.
    pub(super) classes: FxHashMap<u32, String>,
    /// Each tileset's first id, ascending, and the point of its tiles that places them as objects.
    anchors: Vec<(u32, Option<[f64; 2]>)>,
    is_isometric: bool,
}

/// A layer of tiles or of objects.
#[derive(Debug)]
pub(super) struct Sheet {
    /// Its name and class, then those of the groups around it, from the inside out.
    pub(super) labels: Vec<String>,
    /// With the offsets of its groups added.
    pub(super) layer: Layer,
}

impl Level {
    pub(super) fn read(text: &str, options: &ReadOptions, warnings: &mut Vec<String>) -> Result<Self> {
        let map: Map = parse(text)?;
        let is_isometric = check(&map)?;
        let mut level = Self {
            size: (!map.infinite).then_some([map.width, map.height]),
            // An isometric map is a square grid seen at a slant, and measures both axes in tile heights.
            tile: [if is_isometric { map.tileheight } else { map.tilewidth }, map.tileheight].map(f64::from),
            sheets: Vec::new(),
            classes: FxHashMap::default(),
            anchors: Vec::new(),
            is_isometric,
        };
        level.flatten(map.layers, &[], [0.0; 2])?;
        level.check_size()?;
        if map.tilesets.len() > MAX_FILES {
            return Err(Error::limit(format!("the map passes the limit of {MAX_FILES} tilesets")));
        }
        map.tilesets.into_iter().for_each(|tileset| level.add_tileset(tileset, options, warnings));
        level.anchors.sort_by_key(|&(first, _)| first);
        level.apply_templates(options, warnings)?;
        Ok(level)
    }

    fn flatten(&mut self, layers: Vec<Layer>, around: &[String], [x, y]: [f64; 2]) -> Result<()> {
        for mut layer in layers {
            if self.sheets.len() >= MAX_LAYERS || layer.name.len() + layer.class.len() > MAX_NAME {
                return Err(Error::limit(format!(
                    "the map passes the limit of {MAX_LAYERS} layers, or of {MAX_NAME} bytes in a layer's name"
                )));
            }
            let own = [&layer.name, &layer.class].into_iter().filter(|label| !label.is_empty());
            let labels: Vec<String> = own.chain(around).cloned().collect();
            (layer.offsetx, layer.offsety) = (layer.offsetx + x, layer.offsety + y);
            self.flatten(std::mem::take(&mut layer.layers), &labels, [layer.offsetx, layer.offsety])?;
            if let Some(data) = layer.data.take().filter(|_| self.size.is_some()) {
                layer.chunks.push(Chunk { x: 0, y: 0, width: layer.width, height: layer.height, data });
            }
            if self.is_isometric {
                // An offset is on the screen, and only lifts or lowers the layer.
                (layer.offsetx, layer.offsety) = (0.0, 0.0);
            }
            self.sheets.push(Sheet { labels, layer });
        }
        Ok(())
    }

    fn check_size(&self) -> Result<()> {
        let mut tiles = 0;
        for chunk in self.sheets.iter().flat_map(|sheet| &sheet.layer.chunks) {
            tiles += cell_count(chunk.height as usize, chunk.width as usize)?;
            if tiles > MAX_TILES {
                return Err(Error::limit("the layers together pass the limit of 200 million tiles"));
            }
        }
        Ok(())
    }

    fn add_tileset(&mut self, mut tileset: Tileset, options: &ReadOptions, warnings: &mut Vec<String>) {
        let first = tileset.firstgid;
        match tileset.source.as_deref().map(|source| (source, parse_beside(options, source))) {
            Some((_, Ok(external))) => tileset = external,
            // Most maps need nothing from their tilesets, and travel without them.
            Some((source, Err(error))) if error.kind() != ErrorKind::Io => {
                warnings.push(format!("the tileset {} is left out: {}", quoted(source), error.message()));
            }
            _ => {}
        }
        let classed = tileset.tiles.iter().filter(|tile| !tile.class().is_empty());
        self.classes.extend(classed.map(|tile| (first.saturating_add(tile.id), tile.class().to_owned())));
        let anchor = tileset.objectalignment.filter(|name| name != "unspecified").map(|name| {
            let share = |low, high| {
                if name.contains(low) {
                    0.0
                } else if name.contains(high) {
                    1.0
                } else {
                    0.5
                }
            };
            [share("left", "right"), share("top", "bottom")]
        });
        self.anchors.push((first, anchor));
    }

    fn apply_templates(&mut self, options: &ReadOptions, warnings: &mut Vec<String>) -> Result<()> {
        let mut templates: FxHashMap<String, Object> = FxHashMap::default();
        let mut copied = 0;
        for object in self.sheets.iter_mut().flat_map(|sheet| &mut sheet.layer.objects) {
            let Some(source) = object.template.take() else { continue };
            let template = templates.entry(source).or_insert_with_key(|source| {
                parse_beside(options, source).map(|Template { object }| object).unwrap_or_else(|error| {
                    warnings.push(format!("objects lack what their template would give: {}", error.message()));
                    Object::default()
                })
            });
            object.inherit(template);
            copied += template.polygon.len() + template.polyline.len() + template.properties.len();
            if templates.len() > MAX_FILES || copied > MAX_ELEMENTS {
                return Err(Error::limit("the templates pass the limit of 1000 files or a million points"));
            }
        }
        Ok(())
    }

    pub(super) fn objects(&self) -> impl Iterator<Item = (&Sheet, &Object)> {
        self.sheets.iter().flat_map(|sheet| sheet.layer.objects.iter().map(move |object| (sheet, object)))
    }

    pub(super) fn tile_class(&self, id: u32) -> &str {
        self.classes.get(&(id & ID_BITS)).map_or("", String::as_str)
    }

    /// The point of `object` that its `x` and `y` place, as shares of its width and height from the top left.
    pub(super) fn anchor(&self, object: &Object) -> [f64; 2] {
        let Some(id) = object.gid else { return [0.0; 2] };
        let tileset = self.anchors.partition_point(|&(first, _)| first <= id & ID_BITS).checked_sub(1);
        tileset.and_then(|at| self.anchors[at].1).unwrap_or([if self.is_isometric { 1.0 } else { 0.0 }, 1.0])
    }
}

/// Whether the map is isometric, if it is one that can be read.
fn check(map: &Map) -> Result<bool> {
    if map.tilewidth == 0 || map.tileheight == 0 || !map.infinite && (map.width == 0 || map.height == 0) {
        return Err(Error::input("not a Tiled map: it needs a width, height, tilewidth and tileheight above 0"));
    }
    if !map.infinite {
        cell_count(map.height as usize, map.width as usize)?;
    }
    match map.orientation.as_deref() {
        None | Some("orthogonal") => Ok(false),
        Some("isometric") => Ok(true),
        Some(other) => Err(Error::input(format!("a {} map is not a square grid", quoted(other)))
            .with_help("only orthogonal and isometric maps can be read")),
    }
}

fn parse_beside<T: FromXml + DeserializeOwned>(options: &ReadOptions, name: &str) -> Result<T> {
    parse(&decode(&options.load(name)?)?)
}

fn parse<T: FromXml + DeserializeOwned>(text: &str) -> Result<T> {
    // Both parsers take a few hundred bytes for each element, however short its text.
    let count = |byte| memchr::memchr_iter(byte, text.as_bytes()).count();
    if count(b'<') + count(b'{') + count(b'[') + count(b'=') / 8 > MAX_ELEMENTS {
        return Err(Error::limit("the file passes the limit of a million elements"));
    }
    if text.trim_start().starts_with('<') {
        return tmx::parse(text);
    }
    serde_json::from_str(text).map_err(|failure| {
        let cause = failure.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(cause.as_str(), |(cause, _)| cause);
        let cause = if failure.is_eof() { "it is cut short" } else { cause };
        let line: usize = text.split_inclusive('\n').take(failure.line().saturating_sub(1)).map(str::len).sum();
        let at = line + failure.column().saturating_sub(1);
        Error::input(format!("the JSON is not a valid Tiled {}: {cause}", T::ROOT)).at(text, at..at, "")
    })
}
