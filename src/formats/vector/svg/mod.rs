//! An SVG, in the units of its `viewBox` from its lower left corner.
//!
//! `usvg` resolves styles, units, transforms and references, but of an element's names it keeps only the id, and it
//! drops text that it has no font for. So each element first gets an id of its own, which leads back to its class or
//! label, and each text becomes a small path that shows where it lands.

mod text;

use std::fmt::Write;
use std::io::Cursor;
use std::ops::Range;

use floorsight_base::sort::SortOn;
use image::{ImageDecoder, ImageReader};
use kurbo::{Affine, BezPath, Point, Rect};
use roxmltree::{Document, Node, ParsingOptions};
use rustc_hash::{FxHashMap, FxHashSet};
use usvg::tiny_skia_path::PathSegment;

use self::text::Styles;
use super::clip::Clip;
use super::label::Label;
use super::linework::{Group, Ink, Linework, Picture, corners, grey};
use super::pictures::on_paper;
use crate::error::{Error, Result};

/// A pixel in metres.
const PIXEL: f64 = 0.0254 / 96.0;

const MAX_NODES: u32 = 1_000_000;

/// The most classes and labels around a path that are kept.
const MOST_NAMES: usize = 6;

const DRAWN: [&str; 11] = ["g", "a", "use", "path", "line", "rect", "circle", "ellipse", "polyline", "polygon", "text"];

/// What is known of an element by its id.
#[derive(Default)]
struct Element {
    name: Option<String>,
    /// The lines of a text, in its own coordinates.
    text: Option<Vec<Label>>,
    keeps_pen: bool,
}

struct Reader {
    elements: FxHashMap<String, Element>,
    /// The pixels in a unit.
    zoom: f64,
    linework: Linework,
}

pub(super) fn read(text: &str) -> Result<Linework> {
    let parse = |text| {
        Document::parse_with_options(
            text,
            ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..ParsingOptions::default() },
        )
    };
    let document = parse(text.trim_start()).map_err(|failure| match failure {
        roxmltree::Error::NodesLimitReached => too_large(),
        _ => {
            let skipped = text[..text.len() - text.trim_start().len()].matches('\n').count();
            let (line, column) = (skipped + failure.pos().row as usize, failure.pos().col as usize);
            Error::input(format!("the SVG is damaged: {failure}")).at_line(text, line, column, 1)
        }
    })?;
    let (marked, elements) = marked(&document);
    let mut resolvers = usvg::Resolvers::default();
    // A drawing must not be able to make its reader open other files.
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    let tree =
        usvg::Tree::from_str(&marked, &usvg::Options::default(), &resolvers).map_err(|failure| match failure {
            usvg::Error::ElementsLimitReached | usvg::Error::ParsingFailed(roxmltree::Error::NodesLimitReached) => {
                too_large()
            }
            _ => Error::input(format!("the SVG cannot be drawn: {failure}")),
        })?;
    let (width, height) = (f64::from(tree.size().width()), f64::from(tree.size().height()));
    let view = document.root_element().attribute("viewBox").unwrap_or_default().split([' ', ',', '\t', '\n']);
    let zoom = match Vec::from_iter(view.filter_map(|number| number.parse::<f64>().ok()))[..] {
        [_, _, across, down] if across.min(down) > 1e-6 && across.max(down) < 1e12 => {
            (width / across).min(height / down)
        }
        _ => 1.0,
    };
    let mut reader = Reader { elements, zoom, linework: Linework::page(width / zoom, height / zoom, PIXEL * zoom) };
    let is_linked = |node: &Node| {
        node.has_tag_name("image")
            && node.attributes().any(|it| it.name() == "href" && !it.value().starts_with("data:"))
    };
    reader.linework.lost_pictures = document.descendants().filter(is_linked).count();
    let (place, page) =
        (Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, height]).then_scale(zoom.recip()), reader.linework.frame);
    reader.group(tree.root(), place, &[], &Clip::new(page.inflate(zoom.recip(), zoom.recip())), true)?;
    reader.linework.hide_covered()?;
    Ok(reader.linework)
}

fn too_large() -> Error {
    Error::limit("the SVG passes the limit of a million elements, or nests them too deeply")
}

/// The text with an id on every element that has a name, and a path for each text, and what the ids stand for.
fn marked(document: &Document) -> (String, FxHashMap<String, Element>) {
    let source = document.input_text();
    let (mut edits, mut elements, mut taken) =
        (Vec::<(Range<usize>, String)>::new(), FxHashMap::default(), FxHashSet::default());
    let styles = Styles::of(document);
    for node in document.descendants().filter(|node| DRAWN.contains(&node.tag_name().name())) {
        let element = Element {
            name: name(node),
            text: node.has_tag_name("text").then(|| styles.lines(node)),
            keeps_pen: styles.keeps_pen(node),
        };
        let own = node.attribute_node("id");
        let id = own
            .map(|id| id.value())
            .filter(|&id| taken.insert(id))
            .map_or_else(|| format!("floorsight-{}", node.id().get()), str::to_owned);
        let start = node.range().start;
        match own {
            _ if element.text.is_some() => edits.push((node.range(), stand_in(node, &id))),
            Some(own) if own.value() != id => edits.push((own.range_value(), id.clone())),
            None if element.name.is_some() || element.keeps_pen => {
                let after_tag = start
                    + source[start..].find(|letter: char| letter.is_whitespace() || "/>".contains(letter)).unwrap_or(0);
                edits.push((after_tag..after_tag, format!(" id='{id}'")));
            }
            _ => {}
        }
        elements.insert(id, element);
    }
    edits.sort_on(|(range, _)| range.start);
    edits.dedup_by_key(|(range, _)| range.start);
    let (mut text, mut done) = (String::new(), 0);
    for (range, new) in edits {
        if range.start >= done {
            text.extend([&source[done..range.start], &new]);
            done = range.end;
        }
    }
    (text + &source[done..], elements)
}

/// The label that an editor gave it, its class, or an id that somebody chose.
fn name(node: Node) -> Option<String> {
    let label = node.attributes().find(|attribute| matches!(attribute.name(), "label" | "data-name" | "data-layer"));
    let is_made_up = |name: &str| {
        let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit() || "-_".contains(letter));
        stem.len() < 4
            || DRAWN.contains(&stem)
            || stem.chars().all(|letter| letter.is_ascii_hexdigit() || letter == '-')
    };
    let href =
        node.attributes().find(|attribute| attribute.name() == "href").map(|href| href.value().trim_start_matches('#'));
    let chosen = [node.attribute("class"), node.attribute("id"), href]
        .into_iter()
        .flatten()
        .map(str::trim)
        .find(|name| !is_made_up(name));
    label.map(|label| label.value()).or(chosen).map(|name| name.chars().take(200).collect())
}

/// A path that is placed as `text` is, and is hidden if that is.
fn stand_in(text: Node, id: &str) -> String {
    let kept = text.attributes().filter(|it| {
        it.namespace().is_none() && ["class", "style", "transform", "display", "visibility"].contains(&it.name())
    });
    let mut path = format!(
        "<path id='{}' fill='black' d='M0 0h1v1z'",
        id.replace('&', "&amp;").replace('\'', "&apos;").replace('<', "&lt;")
    );
    kept.for_each(|attribute| _ = write!(path, " {}", &text.document().input_text()[attribute.range()]));
    path + "/>"
}

fn affine(transform: usvg::Transform) -> Affine {
    let usvg::Transform { sx, ky, kx, sy, tx, ty } = transform;
    Affine::new([sx, ky, kx, sy, tx, ty].map(f64::from))
}

fn curves(path: &usvg::Path) -> BezPath {
    let point = |at: usvg::tiny_skia_path::Point| Point::new(at.x.into(), at.y.into());
    let mut curves = BezPath::new();
    for segment in path.data().segments() {
        match segment {
            PathSegment::MoveTo(to) => curves.move_to(point(to)),
            PathSegment::LineTo(to) => curves.line_to(point(to)),
            PathSegment::QuadTo(control, to) => curves.quad_to(point(control), point(to)),
            PathSegment::CubicTo(first, second, to) => curves.curve_to(point(first), point(second), point(to)),
            PathSegment::Close => curves.close_path(),
        }
    }
    curves
}

fn colour(paint: &usvg::Paint, opacity: usvg::Opacity) -> [u8; 3] {
    let parts = if let usvg::Paint::Color(own) = paint { [own.red, own.green, own.blue] } else { [200; 3] };
    parts.map(|part| on_paper(part, opacity.to_u8()))
}

impl Reader {
    fn names(&self, id: &str, outer: &[String]) -> Vec<String> {
        let own = self.elements.get(id).and_then(|element| element.name.as_ref());
        own.into_iter().chain(outer).take(MOST_NAMES).cloned().collect()
    }

    fn group(
        &mut self,
        group: &usvg::Group,
        outer: Affine,
        names: &[String],
        clip: &Clip,
        is_opaque: bool,
    ) -> Result<()> {
        let (place, names) = (outer * affine(group.transform()), self.names(group.id(), names));
        let is_opaque = is_opaque
            && group.opacity().get() == 1.0
            && group.mask().is_none()
            && group.blend_mode() == usvg::BlendMode::Normal;
        let mut clip = clip.clone();
        if let Some(own) = group.clip_path() {
            let place = place * affine(own.transform());
            let rings = match own.root().children() {
                [usvg::Node::Path(path)] => self.linework.rings(&(place * curves(path)))?,
                _ => {
                    let edges = own
                        .root()
                        .bounding_box()
                        .map(|it| [it.left(), it.top(), it.right(), it.bottom()].map(f64::from));
                    let [left, top, right, bottom] = edges.unwrap_or_default();
                    vec![corners(place.transform_rect_bbox(Rect::new(left, top, right, bottom)))]
                }
            };
            clip = clip.within(&rings);
        }
        for child in group.children().iter().filter(|_| group.opacity().get() > 0.0) {
            match child {
                usvg::Node::Group(inner) => self.group(inner, place, &names, &clip, is_opaque)?,
                usvg::Node::Path(path) if path.is_visible() => self.path(path, place, &names, &clip, is_opaque)?,
                usvg::Node::Image(image) if image.is_visible() => self.image(image, place)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn path(&mut self, path: &usvg::Path, place: Affine, outer: &[String], clip: &Clip, is_opaque: bool) -> Result<()> {
        let names = self.names(path.id(), outer);
        if let Some(lines) = self.elements.get(path.id()).and_then(|element| element.text.clone()) {
            let group = self.linework.group(Group { names, style: String::new() })?;
            return lines.into_iter().try_for_each(|line| self.linework.write(Label { group, ..line.placed(place) }));
        }
        let curves = place * curves(path);
        let is_kept = self.elements.get(path.id()).is_some_and(|element| element.keeps_pen);
        let scale = if is_kept { self.zoom.recip() } else { place.determinant().abs().sqrt() };
        let is_opaque = is_opaque && path.fill().is_some_and(|fill| fill.opacity().get() == 1.0);
        let fill =
            path.fill().map(|fill| colour(fill.paint(), fill.opacity())).map(|colour| (Ink::fill(colour), colour));
        let pen = path.stroke().map(|pen| (f64::from(pen.width().get()) * scale, colour(pen.paint(), pen.opacity())));
        for (ink, colour) in fill.into_iter().chain(pen.map(|(width, colour)| (Ink::pen(width, colour), colour))) {
            let group = self
                .linework
                .group(Group { names: names.clone(), style: ink.style(colour, 1e3 * PIXEL * self.zoom) })?;
            if is_opaque {
                self.linework.paint(group, ink, &curves, clip)
            } else {
                self.linework.draw(group, ink, &curves, clip)
            }?;
        }
        Ok(())
    }

    fn image(&mut self, image: &usvg::Image, place: Affine) -> Result<()> {
        let (usvg::ImageKind::PNG(bytes) | usvg::ImageKind::JPEG(bytes) | usvg::ImageKind::WEBP(bytes)) = image.kind()
        else {
            self.linework.lost_pictures += 1;
            return Ok(());
        };
        let decoder = ImageReader::new(Cursor::new(&bytes[..]))
            .with_guessed_format()
            .ok()
            .and_then(|reader| reader.into_decoder().ok());
        let (width, height) = decoder.as_ref().map_or((0, 0), ImageDecoder::dimensions);
        self.linework.admit_pixels(width, height)?;
        match decoder
            .and_then(|decoder| image::DynamicImage::from_decoder(decoder).ok())
            .map(|pixels| pixels.into_rgba8())
        {
            Some(pixels) => {
                let greys = image::GrayImage::from_fn(width, height, |x, y| {
                    let [red, green, blue, alpha] = pixels[(x, y)].0;
                    [on_paper(grey([red, green, blue]), alpha)].into()
                });
                self.linework.pictures.push(Picture::new(
                    greys,
                    [image.size().width(), image.size().height()].map(f64::from),
                    place,
                ));
            }
            None => self.linework.lost_pictures += 1,
        }
        Ok(())
    }
}
