//! A floor being drawn: pieces in stacking order, each in a layer that the report can switch.
//!
//! Areas are in cells, so that their outlines are short. Marks are in pixels, so that they stay
//! legible on a map of any size. Labels come last, and go where there is room or are left out.

use rustc_hash::{FxHashMap, FxHashSet};

use super::frame::Frame;
use super::lettering::Lettering;
use super::markup::{Type, mark, moved, plate};
use super::outline::Region;
use super::palette::{INK, Paint};
use super::space::{Point, Rectangle, Space};
use crate::plan::{Cell, Plan};

/// The pixels that a name may take on the floor.
const NAME_ROOM: f64 = 170.0;
const LABEL_HEIGHT: f64 = 17.0;
/// Beyond this many marks of one kind, they are thinned out to about this many pixels apart.
const MOST_MARKS: usize = 20_000;
const MARK_SPACING: f64 = 6.0;

/// What lies over what, from the bottom.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Floor,
    Views,
    Grid,
    Building,
    Drawing,
    Zones,
    Routes,
    /// From here on, in pixels.
    Headings,
    Marks,
    Labels,
}

/// One entry of the legend.
#[derive(Debug, Clone)]
pub(in crate::render) struct Key {
    /// The layer that it explains, or "" for what is always shown.
    pub(in crate::render) layer: &'static str,
    /// SVG about the origin, at most 24 by 20 pixels.
    pub(in crate::render) swatch: String,
    pub(in crate::render) text: String,
}

/// Words to put beside a place.
pub(super) struct Label {
    pub(super) at: Point,
    /// The radius of the mark at that place, or 0 if the label may cover it.
    pub(super) clearance: f64,
    /// The side to try first, in degrees.
    pub(super) side: f64,
    pub(super) text: String,
    pub(super) colour: &'static str,
    /// White on the colour, in place of the colour on white.
    pub(super) filled: bool,
    /// A table names it, so it is shown even where there is no room.
    pub(super) firm: bool,
    /// To list under the picture if there is no room.
    pub(super) footnote: Option<String>,
}

impl Label {
    pub(super) fn new(at: Point, clearance: f64, text: String, colour: &'static str) -> Self {
        Self { at, clearance, side: 90.0, text, colour, filled: false, firm: false, footnote: None }
    }
}

pub(in crate::render) struct Scene<'a> {
    pub(super) plan: &'a Plan,
    pub(super) lettering: &'a Lettering,
    pub(super) frame: Frame,
    pub(super) space: Space,
    pub(super) has_drawing: bool,
    /// The classes that the next pieces get, such as "zones" or "today blind".
    layer: &'static str,
    pieces: Vec<(Level, &'static str, String)>,
    patterns: Vec<String>,
    clips: Vec<String>,
    labels: Vec<(&'static str, Label)>,
    keys: Vec<Key>,
}

/// A finished floor.
pub(in crate::render) struct Drawing {
    /// SVG elements that fill `width` by `height` pixels.
    pub(in crate::render) content: String,
    pub(in crate::render) width: f64,
    pub(in crate::render) height: f64,
    pub(in crate::render) keys: Vec<Key>,
    /// What had no room on the floor.
    pub(super) footnotes: Vec<String>,
}

impl<'a> Scene<'a> {
    /// An empty scene of about `room`, a width and a height, with a ring of outside if a route goes `beyond` the grid.
    pub(in crate::render) fn new(plan: &'a Plan, lettering: &'a Lettering, room: (f64, f64), beyond: bool) -> Self {
        let frame = Frame::new(plan, room, beyond);
        let space = Space::new(frame.label_room());
        let (pieces, patterns, clips, labels, keys) = Default::default();
        Self { plan, lettering, frame, space, has_drawing: false, layer: "", pieces, patterns, clips, labels, keys }
    }

    /// Puts all that is drawn next in `layer`.
    pub(in crate::render) fn layer(&mut self, layer: &'static str) -> &mut Self {
        self.layer = layer;
        self
    }

    pub(super) fn add(&mut self, level: Level, content: String) {
        match self.pieces.iter_mut().find(|piece| (piece.0, piece.1) == (level, self.layer)) {
            Some(piece) => piece.2 += &content,
            None => self.pieces.push((level, self.layer, content)),
        }
    }

    /// The attributes that give an outline in cells its `paint`.
    pub(super) fn attributes(&mut self, paint: Paint) -> String {
        let definition = paint.definition(self.frame.scale, "floor");
        if !self.patterns.contains(&definition) {
            self.patterns.push(definition);
        }
        paint.attributes(self.frame.scale, "floor")
    }

    /// The attribute that cuts a group to an `outline` in pixels.
    pub(super) fn clip(&mut self, outline: &str) -> String {
        let id = format!("clip-{}", self.clips.len());
        self.clips.push(format!(r#"<clipPath id="{id}"><path d="{outline}z"/></clipPath>"#));
        format!(r#"clip-path="url(#{id})""#)
    }

    /// Draws SVG path data in cells.
    pub(super) fn path(&mut self, level: Level, path: &str, paint: Paint) {
        let attributes = self.attributes(paint);
        self.add(level, format!(r#"<path d="{path}" {attributes}/>"#));
    }

    /// Draws `region`, unless it is empty, and explains it in the legend by `key`.
    pub(super) fn area(&mut self, level: Level, region: &Region, paint: Paint, key: &str) {
        if !region.is_empty() {
            self.fill(level, region, paint);
            self.key(paint.swatch(), key);
        }
    }

    /// Draws `content` of `radius` pixels on `cell`, and keeps labels off it.
    pub(super) fn mark(&mut self, cell: Cell, radius: f64, content: &str) -> Point {
        let at = self.frame.centre(cell);
        self.space.take(Rectangle::around(at, 2.0 * radius, 2.0 * radius));
        self.add(Level::Marks, mark(at, "", content));
        at
    }

    /// The radius in pixels for `count` marks: the size of a cell, but legible unless they would crowd the floor.
    pub(super) fn mark_radius(&self, count: usize) -> f64 {
        let Rectangle { left, top, right, bottom } = self.frame.grid;
        let spacing = ((right - left).max(40.0) * (bottom - top).max(40.0) / count.max(1) as f64).sqrt();
        let legible = (spacing / if count > 150 { 12.0 } else { 7.0 }).clamp(1.0, 9.0);
        (self.frame.scale * 0.4).clamp(legible, 13.0)
    }

    /// Of `cells`, the first in each square of a few pixels. More marks would only cover each other.
    pub(super) fn apart(&self, cells: &[Cell]) -> Vec<Cell> {
        if cells.len() <= MOST_MARKS {
            return cells.to_vec();
        }
        let side = (MARK_SPACING / self.frame.scale).ceil() as i32;
        let mut taken = FxHashSet::default();
        cells.iter().copied().filter(|cell| taken.insert((cell.row / side, cell.col / side))).collect()
    }

    /// Labels that are asked for first get the best places.
    pub(super) fn label(&mut self, label: Label) {
        self.labels.push((self.layer, label));
    }

    /// A user's `name` as the floor can show it.
    pub(super) fn name(&self, name: Option<&str>) -> Option<String> {
        self.lettering.name(name?, NAME_ROOM)
    }

    pub(super) fn key(&mut self, swatch: String, text: &str) {
        if !self.keys.iter().any(|key| key.text == text) {
            self.keys.push(Key { layer: self.layer, swatch, text: text.to_owned() });
        }
    }

    pub(in crate::render) fn finish(mut self) -> Drawing {
        let footnotes = self.place_labels();
        self.pieces.sort_by_key(|piece| piece.0);
        let group = |(_, layer, content): &(Level, &str, String)| match *layer {
            "" => format!("{content}\n"),
            _ => format!("<g class=\"{layer}\">{content}</g>\n"),
        };
        let (areas, marks) = self.pieces.split_at(self.pieces.partition_point(|piece| piece.0 < Level::Headings));
        let Frame { scale, grid, width, height, .. } = self.frame;
        let content = format!(
            "<defs>{}</defs>\n<g class=\"cells\" transform=\"translate({} {}) scale({})\" fill-rule=\"evenodd\">\n{}</g>\n{}{}\n{}\n",
            self.patterns.concat() + &self.clips.concat(),
            grid.left,
            grid.top,
            scale as f32,
            areas.iter().map(group).collect::<String>(),
            marks.iter().map(group).collect::<String>(),
            self.frame.scale_bar(self.plan) + &self.frame.rulers(self.plan),
            self.frame.ticks(self.plan),
        );
        Drawing { content, width, height, keys: self.keys, footnotes }
    }

    /// Returns the footnotes of the labels that found no room.
    fn place_labels(&mut self) -> Vec<String> {
        let mut footnotes = Vec::new();
        let mut labels = std::mem::take(&mut self.labels);
        labels.sort_by_key(|(_, label)| !label.firm);
        // Today and the proposal take turns, so their letters for one place share it.
        let mut settled: FxHashMap<_, Point> = FxHashMap::default();
        for (layer, label) in labels {
            let size = (label_type(label.colour, label.filled).width(&label.text) + 9.0, LABEL_HEIGHT);
            let mut place = |further: f64| self.space.place(label.at, label.clearance + further, label.side, size);
            let centre = if label.firm {
                let beside = || [0.0, 12.0, 24.0].into_iter().find_map(&mut place).unwrap_or(label.at);
                Some(*settled.entry([label.at.x, label.at.y, label.clearance].map(f64::to_bits)).or_insert_with(beside))
            } else {
                // A name in the middle of its zone makes way for a letter there.
                place(0.0).or_else(|| (label.clearance == 0.0).then(|| place(12.0)).flatten())
            };
            let Some(centre) = centre else {
                footnotes.extend(label.footnote);
                continue;
            };
            let offset = Point { x: centre.x - label.at.x, y: centre.y - label.at.y };
            let content = moved(offset, &tag(&label.text, label.colour, label.filled));
            self.layer(layer)
                .add(Level::Labels, mark(label.at, if label.firm { "label firm" } else { "label" }, &content));
        }
        footnotes
    }
}

fn label_type(colour: &'static str, filled: bool) -> Type {
    if filled { Type::new(11.0, "#fff").bold().centred() } else { Type::new(12.0, colour).centred() }
}

/// `text` on a plate about the origin.
pub(super) fn tag(text: &str, colour: &'static str, filled: bool) -> String {
    let writing = label_type(colour, filled);
    let (fill, edge) = match (filled, colour) {
        (true, _) => (colour, "#fff"),
        (false, INK) => ("#ffffffe6", "#1d273326"),
        (false, _) => ("#ffffffe6", colour),
    };
    plate(writing.width(text) + 8.0, LABEL_HEIGHT - 1.0, fill, edge) + &writing.write(0.0, 0.0, text)
}
