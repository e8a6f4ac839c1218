//! Tiled's XML files: maps, tilesets and templates.

use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};
use serde::de::IgnoredAny;

use super::data::{Chunk, Data};
use super::lenient::Property;
use super::model::{Grid, Layer, Map, Object, Point, Template, Tile, Tileset};
use crate::error::{Error, Result};
use crate::formats::numbers::cell_count;
use crate::formats::text::quoted;

/// Groups nest no deeper than this.
const MAX_DEPTH: usize = 64;

/// What one of Tiled's files holds.
pub(super) trait FromXml: Sized {
    /// The name of the outermost element.
    const ROOT: &str;

    fn from_xml(node: Node) -> Result<Self>;
}

pub(super) fn parse<T: FromXml>(text: &str) -> Result<T> {
    // Old maps name a document type. Entities, which can blow a small file up, are never Tiled's.
    let options = ParsingOptions { allow_dtd: !text.contains("<!ENTITY"), ..ParsingOptions::default() };
    let document = Document::parse_with_options(text.trim_start(), options).map_err(|failure| {
        let (cause, at) = (failure.to_string(), failure.pos());
        let error = Error::input(format!("the XML is not valid: {}", cause.replace(&format!(" at {at}"), "")));
        if !cause.contains(&at.to_string()) {
            return error.at(text, text.trim_end().len()..text.len(), "");
        }
        let skipped = text[..text.len() - text.trim_start().len()].matches('\n').count();
        error.at_line(text, at.row as usize + skipped, at.col as usize, 1)
    })?;
    let root = document.root_element();
    if root.has_tag_name(T::ROOT) {
        return T::from_xml(root);
    }
    Err(refuse(root, format!("expected a Tiled {}, but found {}", T::ROOT, quoted(root.tag_name().name()))))
}

impl FromXml for Map {
    const ROOT: &str = "map";

    fn from_xml(node: Node) -> Result<Self> {
        let map = Self {
            orientation: value(node, "orientation")?,
            width: or_default(node, "width")?,
            height: or_default(node, "height")?,
            tilewidth: or_default(node, "tilewidth")?,
            tileheight: or_default(node, "tileheight")?,
            skewx: or_default(node, "skewx")?,
            skewy: or_default(node, "skewy")?,
            infinite: matches!(node.attribute("infinite"), Some("1" | "true")),
            tilesets: children(node, "tileset").map(Tileset::from_xml).collect::<Result<_>>()?,
            layers: Vec::new(),
        };
        if !map.infinite {
            cell_count(map.height as usize, map.width as usize).map_err(|error| point(error, node))?;
        }
        Ok(Self { layers: layers(node, 0)?, ..map })
    }
}

impl FromXml for Tileset {
    const ROOT: &str = "tileset";

    fn from_xml(node: Node) -> Result<Self> {
        Ok(Self {
            firstgid: or_default(node, "firstgid")?,
            source: value(node, "source")?,
            image: image(node),
            tilewidth: or_default(node, "tilewidth")?,
            tileheight: or_default(node, "tileheight")?,
            tileoffset: Point { x: of_child(node, "tileoffset", "x")?, y: of_child(node, "tileoffset", "y")? },
            objectalignment: or_default(node, "objectalignment")?,
            tilerendersize: or_default(node, "tilerendersize")?,
            fillmode: or_default(node, "fillmode")?,
            grid: Grid {
                orientation: of_child(node, "grid", "orientation")?,
                width: of_child(node, "grid", "width")?,
                height: of_child(node, "grid", "height")?,
            },
            tiles: children(node, "tile").map(tile).collect::<Result<_>>()?,
            tileproperties: Vec::new(),
        })
    }
}

fn image(node: Node) -> Option<String> {
    children(node, "image").find_map(|image| image.attribute("source")).map(str::to_owned)
}

fn tile(node: Node) -> Result<Tile> {
    Ok(Tile {
        id: or_default(node, "id")?,
        kind: or_default(node, "type")?,
        class: or_default(node, "class")?,
        image: image(node),
        imagewidth: of_child(node, "image", "width")?,
        imageheight: of_child(node, "image", "height")?,
        width: or_default(node, "width")?,
        height: or_default(node, "height")?,
        properties: properties(node),
        objectgroup: children(node, "objectgroup").next().map(|group| layer(group, 0)).transpose()?.map(Box::new),
    })
}

impl FromXml for Template {
    const ROOT: &str = "template";

    fn from_xml(node: Node) -> Result<Self> {
        let found = children(node, "object").next().ok_or_else(|| refuse(node, "the template has no object"))?;
        Ok(Self {
            tileset: children(node, "tileset").next().map(Tileset::from_xml).transpose()?,
            object: object(found)?,
        })
    }
}

fn layers(parent: Node, depth: usize) -> Result<Vec<Layer>> {
    if depth > MAX_DEPTH {
        return Err(point(Error::limit(format!("groups pass the limit of {MAX_DEPTH} levels")), parent));
    }
    let nodes = parent
        .children()
        .filter(|node| ["layer", "objectgroup", "imagelayer", "group"].contains(&node.tag_name().name()));
    nodes.map(|node| layer(node, depth)).collect()
}

fn layer(node: Node, depth: usize) -> Result<Layer> {
    let mut layer = Layer {
        name: or_default(node, "name")?,
        class: or_default(node, "class")?,
        x: or_default(node, "x")?,
        y: or_default(node, "y")?,
        offsetx: or_default(node, "offsetx")?,
        offsety: or_default(node, "offsety")?,
        width: or_default(node, "width")?,
        height: or_default(node, "height")?,
        image: image(node),
        objects: children(node, "object").map(object).collect::<Result<_>>()?,
        layers: layers(node, depth + 1)?,
        properties: properties(node),
        ..Layer::default()
    };
    if let Some(data) = children(node, "data").next() {
        let encoding = data.attribute("encoding");
        let chunk = |node| {
            let (x, y) = (or_default(node, "x")?, or_default(node, "y")?);
            let (width, height) = (or_default(node, "width")?, or_default(node, "height")?);
            Ok(Chunk { x, y, width, height, data: tiles(node, encoding)? })
        };
        layer.compression = or_default(data, "compression")?;
        layer.chunks = children(data, "chunk").map(chunk).collect::<Result<_>>()?;
        layer.data = layer.chunks.is_empty().then(|| tiles(data, encoding)).transpose()?;
    }
    Ok(layer)
}

fn tiles(node: Node, encoding: Option<&str>) -> Result<Data> {
    let text = node.text().unwrap_or_default().trim();
    match encoding {
        None => children(node, "tile").map(|tile| or_default(tile, "gid")).collect::<Result<_>>().map(Data::Ids),
        Some("base64") => Ok(Data::Base64(text.to_owned())),
        Some("csv") => {
            cell_count(1, memchr::memchr_iter(b',', text.as_bytes()).count()).map_err(|error| point(error, node))?;
            let id = |word: &str| {
                let word = word.trim_ascii();
                word.parse().map_err(|_| {
                    refuse(node, format!("{} is not a tile id", quoted(word))).on(
                        node.document().input_text(),
                        word,
                        "",
                    )
                })
            };
            text.split_terminator(',').map(id).collect::<Result<_>>().map(Data::Ids)
        }
        Some(other) => Err(refuse(node, format!("unknown encoding {}", quoted(other)))),
    }
}

fn object(node: Node) -> Result<Object> {
    Ok(Object {
        name: or_default(node, "name")?,
        kind: or_default(node, "type")?,
        class: or_default(node, "class")?,
        template: value(node, "template")?,
        x: or_default(node, "x")?,
        y: or_default(node, "y")?,
        width: or_default(node, "width")?,
        height: or_default(node, "height")?,
        rotation: value(node, "rotation")?,
        gid: or_default(node, "gid")?,
        tile: None,
        ellipse: children(node, "ellipse").next().is_some(),
        capsule: children(node, "capsule").next().is_some(),
        point: children(node, "point").next().is_some(),
        polygon: points(node, "polygon")?,
        polyline: points(node, "polyline")?,
        text: children(node, "text").next().map(|_| IgnoredAny),
        properties: properties(node),
    })
}

/// The custom properties of `node`, followed by the members of those that are a class.
fn properties<'a, 'input>(node: Node<'a, 'input>) -> Vec<Property> {
    let listed = |node: Node<'a, 'input>| children(node, "properties").flat_map(|list| children(list, "property"));
    let property = |node: Node| Property {
        name: node.attribute("name").unwrap_or_default().to_owned(),
        value: node.attribute("value").or(node.text()).unwrap_or_default().trim().to_owned(),
    };
    listed(node).chain(listed(node).flat_map(listed)).map(property).collect()
}

fn points(object: Node, shape: &str) -> Result<Vec<Point>> {
    let Some(node) = children(object, shape).next() else { return Ok(Vec::new()) };
    let pair = |word: &str| {
        let (x, y) = word.split_once(',')?;
        Some(Point { x: x.parse().ok()?, y: y.parse().ok()? })
    };
    let mut words = node.attribute("points").unwrap_or_default().split_whitespace();
    let points = words.by_ref().take(super::MAX_ELEMENTS).map(pair).collect::<Option<_>>();
    points
        .filter(|_| words.next().is_none())
        .ok_or_else(|| refuse(node, "the points are not pairs of numbers, or too many"))
}

fn children<'a, 'input>(node: Node<'a, 'input>, name: &'a str) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

fn value<T: FromStr>(node: Node, name: &str) -> Result<Option<T>> {
    let Some(attribute) = node.attribute_node(name) else { return Ok(None) };
    attribute.value().parse().map(Some).map_err(|_| {
        let error = Error::input(format!("{} is not a valid {name}", quoted(attribute.value())));
        error.at(node.document().input_text(), attribute.range(), "")
    })
}

fn or_default<T: FromStr + Default>(node: Node, name: &str) -> Result<T> {
    Ok(value(node, name)?.unwrap_or_default())
}

/// The attribute `name` of the first `child` of that kind.
fn of_child<T: FromStr + Default>(node: Node, child: &str, name: &str) -> Result<T> {
    children(node, child).next().map_or_else(|| Ok(T::default()), |child| or_default(child, name))
}

fn refuse(node: Node, message: impl Into<String>) -> Error {
    point(Error::input(message), node)
}

fn point(error: Error, node: Node) -> Error {
    error.at(node.document().input_text(), node.range(), "")
}
