//! A Tiled map made whole: groups flattened, and the tilesets and templates in other files read where they exist.

use std::path::Path;

use kurbo::{Affine, Vec2};
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;

use super::data::Chunk;
use super::lenient::Property;
use super::model::{Layer, Map, Object, Template, Tileset};
use super::screen::Screen;
use super::tilesets::{Sprite, Tilesets};
use super::tmx::{self, FromXml};
use super::{MAX_ELEMENTS, MAX_PROPERTIES};
use crate::error::{Error, Result};
use crate::formats::ReadOptions;
use crate::formats::numbers::cell_count;
use crate::formats::text::{decode, quoted};

/// The most tiles in all layers together.
const MAX_TILES: usize = 200_000_000;

/// Each layer keeps the names and the short properties of the groups around it, so their number and length have limits.
const MAX_LAYERS: usize = 5000;
const MAX_NAME: usize = 500;

/// The most tilesets and templates in other files.
const MAX_FILES: usize = 1000;

#[derive(Debug)]
pub(super) struct Level {
    /// The width and height in tiles, unless the map is infinite.
    pub(super) size: Option<[u32; 2]>,
    pub(super) screen: Screen,
    pub(super) sheets: Vec<FlatLayer>,
    pub(super) tilesets: Tilesets,
}

/// A layer of tiles or of objects.
#[derive(Debug)]
pub(super) struct FlatLayer {
    /// Its name and class, then those of the groups around it, from the inside out.
    pub(super) labels: Vec<String>,
    /// Its properties, then those of the groups around it.
    pub(super) properties: Vec<Property>,
    /// With those of its groups, in the pixels that place objects.
    pub(super) offset: Vec2,
    pub(super) layer: Layer,
}

impl FlatLayer {
    pub(super) fn blame(&self, error: Error) -> Error {
        error.within(&format!("layer {}", quoted(&self.layer.name)))
    }
}

/// Reads the files that a map names, each once.
struct Files<'a> {
    options: &'a ReadOptions,
    warnings: &'a mut Vec<String>,
    /// The place of each among the level's tilesets.
    tilesets: FxHashMap<String, usize>,
    templates: FxHashMap<String, Object>,
}

impl Level {
    pub(super) fn read(text: &str, options: &ReadOptions, warnings: &mut Vec<String>) -> Result<Self> {
        let map: Map = parse(text)?;
        check(&map)?;
        let mut level = Self {
            size: (!map.infinite).then_some([map.width, map.height]),
            screen: Screen::of(&map)?,
            sheets: Vec::new(),
            tilesets: Tilesets::new(),
        };
        let top = FlatLayer { labels: Vec::new(), properties: Vec::new(), offset: Vec2::ZERO, layer: Layer::default() };
        level.flatten(map.layers, &top)?;
        level.check_size()?;
        note_images(options, "", level.sheets.iter().map(|sheet| &sheet.layer.image));
        if map.tilesets.len() > MAX_FILES {
            return Err(Error::limit(format!("the map passes the limit of {MAX_FILES} tilesets")));
        }
        let mut files = Files { options, warnings, tilesets: FxHashMap::default(), templates: FxHashMap::default() };
        for tileset in map.tilesets {
            let (first, set) = files.tileset(tileset, "", &mut level.tilesets);
            level.tilesets.number(first, set);
        }
        level.complete_objects(&mut files)?;
        Ok(level)
    }

    fn flatten(&mut self, layers: Vec<Layer>, group: &FlatLayer) -> Result<()> {
        for mut layer in layers {
            if self.sheets.len() >= MAX_LAYERS || layer.name.len() + layer.class.len() > MAX_NAME {
                return Err(Error::limit(format!(
                    "the map passes the limit of {MAX_LAYERS} layers, or of {MAX_NAME} bytes in a layer's name"
                )));
            }
            let own = [&layer.name, &layer.class].into_iter().filter(|label| !label.is_empty());
            let labels = own.chain(&group.labels).cloned().collect();
            let is_flag = |property: &&Property| property.name.len() + property.value.len() <= MAX_NAME;
            let properties = layer.properties.iter().chain(&group.properties).filter(is_flag).take(MAX_PROPERTIES);
            let properties = properties.cloned().collect();
            let mut offset =
                group.offset + self.screen.on_grid(Affine::translate((layer.offsetx, layer.offsety))).translation();
            if let Some(data) = layer.data.take().filter(|_| self.size.is_some()) {
                let [width, height] = self.screen.pitch();
                offset += Vec2::new(layer.x * width, layer.y * height);
                layer.chunks.push(Chunk { x: 0, y: 0, width: layer.width, height: layer.height, data });
            }
            let inner = std::mem::take(&mut layer.layers);
            let sheet = FlatLayer { labels, properties, offset, layer };
            if !offset.is_finite() {
                return Err(sheet.blame(Error::input("the offset is absurd")));
            }
            self.flatten(inner, &sheet)?;
            self.sheets.push(sheet);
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

    /// Gives each object its tile, and what its template has.
    fn complete_objects(&mut self, files: &mut Files) -> Result<()> {
        let mut copied = 0;
        for object in self.sheets.iter_mut().flat_map(|sheet| &mut sheet.layer.objects) {
            object.tile = (object.gid != 0).then(|| self.tilesets.key(object.gid));
            let Some(source) = object.template.take() else { continue };
            let template = files.template(source, &mut self.tilesets);
            object.inherit(template);
            copied += template.polygon.len() + template.polyline.len() + template.properties.len();
            if files.templates.len() > MAX_FILES || copied > MAX_ELEMENTS {
                return Err(Error::limit("the templates pass the limit of 1000 files or a million points"));
            }
        }
        Ok(())
    }

    pub(super) fn objects(&self) -> impl Iterator<Item = &Object> {
        self.sheets.iter().flat_map(|sheet| &sheet.layer.objects)
    }

    pub(super) fn sprite(&self, object: &Object) -> Option<Sprite<'_>> {
        object.tile.map(|key| self.tilesets.sprite(key))
    }
}

impl Files<'_> {
    /// Adds a `tileset` of the file that the map calls `owner` to `all`, and gives its first id and its place there.
    fn tileset(&mut self, tileset: Tileset, owner: &str, all: &mut Tilesets) -> (u32, usize) {
        let mut add = |tileset: Tileset, owner: &str| {
            note_images(self.options, owner, tileset.tiles.iter().map(|tile| &tile.image).chain([&tileset.image]));
            all.add(tileset.gathered())
        };
        let Some(source) = &tileset.source else { return (tileset.firstgid, add(tileset, owner)) };
        let set = self.tilesets.entry(seen_from_map(owner, source)).or_insert_with_key(|name| {
            let found = parse_beside(self.options, name).unwrap_or_else(|error| {
                self.warnings.push(format!(
                    "the classes, properties and collision shapes of the tiles of {} are unknown: {}",
                    quoted(name),
                    error.message()
                ));
                Tileset::default()
            });
            add(found, name)
        });
        (tileset.firstgid, *set)
    }

    fn template(&mut self, source: String, all: &mut Tilesets) -> &Object {
        if !self.templates.contains_key(&source) {
            let Template { tileset, mut object } = parse_beside(self.options, &source).unwrap_or_else(|error| {
                self.warnings.push(format!("objects lack what their template would give: {}", error.message()));
                Template { tileset: None, object: Object::default() }
            });
            let set = tileset.map(|tileset| self.tileset(tileset, &source, all)).unwrap_or_default();
            object.tile = (object.gid != 0).then(|| all.key_in(set, object.gid));
            self.templates.insert(source.clone(), object);
        }
        &self.templates[&source]
    }
}

/// Notes the `images` that the file `owner` names, though none is read.
fn note_images<'a>(options: &ReadOptions, owner: &str, images: impl Iterator<Item = &'a Option<String>>) {
    images.flatten().for_each(|image| options.files.note(&options.beside(seen_from_map(owner, image))));
}

/// The map's name for the file that its file `owner` calls `name`. Tiled writes paths with `/` on every system.
fn seen_from_map(owner: &str, name: &str) -> String {
    if Path::new(name).has_root() {
        return name.to_owned();
    }
    let mut parts: Vec<&str> = owner.split('/').collect();
    parts.pop();
    for part in name.split('/') {
        match parts.last() {
            Some(&folder) if part == ".." && !["..", ".", ""].contains(&folder) => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

fn check(map: &Map) -> Result<()> {
    if map.tilewidth == 0 || map.tileheight == 0 || !map.infinite && (map.width == 0 || map.height == 0) {
        return Err(Error::input("not a Tiled map: it needs a width, height, tilewidth and tileheight above 0"));
    }
    if !map.infinite {
        cell_count(map.height as usize, map.width as usize)?;
    }
    Ok(())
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
        // The crate gives its cause only with the place behind it.
        let (words, place) = (failure.to_string(), format!(" at line {} column {}", failure.line(), failure.column()));
        let cause = words.trim_end_matches(&place);
        let cause = if failure.is_eof() { "it is cut short" } else { cause };
        let line: usize = text.split_inclusive('\n').take(failure.line().saturating_sub(1)).map(str::len).sum();
        let at = line + failure.column().saturating_sub(1);
        Error::input(format!("the JSON is not a valid Tiled {}: {cause}", T::ROOT)).at(text, at..at, "")
    })
}
