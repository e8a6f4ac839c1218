//! A floor being drawn: figures in stacking order, each in a layer that the report can switch.
//!
//! Areas are in floor units, so that their outlines are short. Marks are in pixels, so that they stay
//! legible on a map of any size. Labels come last, and go where there is room or are left out.

use floorsight_base::sort::SortOn;
use kurbo::{Point, Rect, Size};
use rustc_hash::FxHashMap;

use super::frame::Frame;
use super::lettering::Lettering;
use super::list::{DisplayList, Figure, Key, Layer};
use super::paint::{Colour, Paint};
use super::palette::{INK, WHITE};
use super::space::Space;
use super::writing::Type;
use crate::plan::Plan;

/// The pixels that a name may take on the floor.
const NAME_ROOM: f64 = 170.0;
const LABEL_HEIGHT: f64 = 17.0;
/// From one line of a label to the next, in sizes of its letters.
const LEADING: f64 = 1.2;

/// What lies over what, from the bottom.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Floor,
    Views,
    Grid,
    Building,
    Drawing,
    Solids,
    Zones,
    Routes,
    /// From here on, in pixels.
    Headings,
    Marks,
    Labels,
    Axes,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Look {
    /// In its colour on a white plate.
    Plate,
    /// White on a plate of its colour.
    Filled,
    /// Letters of this size on the floor itself, on one line or several.
    Bare(f64),
}

impl Look {
    fn writing(self, colour: Colour) -> Type {
        match self {
            Self::Plate => Type::new(12.0, colour).centred(),
            Self::Filled => Type::new(11.0, WHITE).bold().centred(),
            Self::Bare(size) => Type { halo: true, ..Type::new(size, colour).centred() },
        }
    }

    /// The pixels that `text` takes.
    pub(super) fn size(self, text: &str) -> Size {
        let width = text.lines().map(|line| self.writing(INK).width(line)).fold(0.0, f64::max);
        match self {
            Self::Bare(size) => Size::new(width + 3.0, LEADING * size * text.lines().count() as f64),
            _ => Size::new(width + 9.0, LABEL_HEIGHT),
        }
    }
}

/// Words to put beside a place.
pub(super) struct Label {
    pub(super) at: Point,
    /// The radius of the mark at that place, or 0 if the label may cover it.
    pub(super) clearance: f64,
    /// The side to try first, in degrees.
    pub(super) side: f64,
    pub(super) text: String,
    pub(super) colour: Colour,
    pub(super) look: Look,
    /// It means nothing anywhere but at its place.
    pub(super) stays: bool,
    /// A table names it, so it is shown even where there is no room.
    pub(super) firm: bool,
    /// To list under the picture if there is no room.
    pub(super) footnote: Option<String>,
}

impl Label {
    pub(super) fn new(at: Point, clearance: f64, text: String, colour: Colour) -> Self {
        Self { at, clearance, side: 90.0, text, colour, look: Look::Plate, stays: false, firm: false, footnote: None }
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
    layers: Vec<(Level, Layer)>,
    labels: Vec<(&'static str, Label)>,
    keys: Vec<Key>,
}

impl<'a> Scene<'a> {
    pub(super) fn new(plan: &'a Plan, lettering: &'a Lettering, frame: Frame) -> Self {
        let (space, (layers, labels, keys)) = (Space::new(frame.label_room()), Default::default());
        Self { plan, lettering, frame, space, has_drawing: false, layer: "", layers, labels, keys }
    }

    /// Puts all that is drawn next in `layer`.
    pub(in crate::render) fn layer(&mut self, layer: &'static str) -> &mut Self {
        self.layer = layer;
        self
    }

    pub(super) fn add(&mut self, level: Level, figure: Figure) {
        match self.layers.iter_mut().find(|(own, layer)| (*own, layer.name) == (level, self.layer)) {
            Some((_, layer)) => layer.figures.push(figure),
            None => self.layers.push((level, Layer { name: self.layer, figures: vec![figure] })),
        }
    }

    /// Draws SVG path data in floor units.
    pub(super) fn path(&mut self, level: Level, path: impl Into<String>, paint: Paint) {
        self.add(level, Figure::path(path, paint));
    }

    /// Draws `content` of `radius` pixels `at` a pixel, and keeps labels off it.
    pub(super) fn mark(&mut self, at: Point, radius: f64, content: Figure) {
        self.space.take(Rect::from_center_size(at, (2.0 * radius, 2.0 * radius)));
        self.add(Level::Marks, content.mark(at));
    }

    /// The radius in pixels for `count` marks: the size of a cell, but legible unless they would crowd the floor.
    pub(super) fn mark_radius(&self, count: usize) -> f64 {
        let floor = self.frame.floor;
        let spacing = (floor.width().max(40.0) * floor.height().max(40.0) / count.max(1) as f64).sqrt();
        let legible = (spacing / if count > 150 { 12.0 } else { 7.0 }).clamp(1.0, 9.0);
        (self.frame.scale * 0.4).clamp(legible, 13.0)
    }

    /// Labels that are asked for first get the best places.
    pub(super) fn label(&mut self, label: Label) {
        self.labels.push((self.layer, label));
    }

    /// A user's `name` as the floor can show it.
    pub(super) fn name(&self, name: Option<&str>) -> Option<String> {
        self.lettering.name(name?, NAME_ROOM)
    }

    pub(super) fn key(&mut self, swatch: Figure, text: &str) {
        match self.keys.iter_mut().find(|key| key.text == text) {
            // What is there today and as proposed is always explained.
            Some(key) if [key.layer, self.layer] == ["after", "today"] => key.layer = "",
            Some(_) => {}
            None => self.keys.push(Key { layer: self.layer, swatch, text: text.to_owned() }),
        }
    }

    pub(in crate::render) fn finish(mut self) -> DisplayList {
        let footnotes = self.place_labels();
        self.layers.sort_on(|(level, _)| *level as u8);
        let count = self.layers.partition_point(|(level, _)| *level < Level::Headings);
        let mut areas = Vec::from_iter(self.layers.into_iter().map(|(_, layer)| layer));
        let (marks, to_pixels) = (areas.split_off(count), self.frame.to_pixels());
        let Frame { width, height, corner, unit, .. } = self.frame;
        DisplayList {
            width,
            height,
            corner: [corner.x, corner.y],
            unit,
            to_pixels,
            areas,
            marks,
            keys: self.keys,
            footnotes,
        }
    }

    /// Returns the footnotes of the labels that found no room.
    fn place_labels(&mut self) -> Vec<String> {
        let mut footnotes = Vec::new();
        let mut labels = std::mem::take(&mut self.labels);
        labels.sort_on(|(_, label)| !label.firm);
        // Today and the proposal take turns, so their letters for one place share it.
        let mut settled: FxHashMap<_, Point> = FxHashMap::default();
        for (layer, label) in labels {
            let size: (f64, f64) = label.look.size(&label.text).into();
            if label.stays && !self.space.is_free(Rect::from_center_size(label.at, (size.0 + 1.0, size.1 + 1.0))) {
                continue;
            }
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
            let content = tag(&label.text, label.colour, label.look).moved((centre - label.at).to_point());
            let class = if label.firm { "label firm" } else { "label" };
            self.layer(layer).add(Level::Labels, content.mark(label.at).class(class));
        }
        footnotes
    }
}

/// `text` about the origin.
pub(super) fn tag(text: &str, colour: Colour, look: Look) -> Figure {
    let (writing, size) = (look.writing(colour), look.size(text));
    let (fill, edge) = match (look, colour) {
        (Look::Bare(letters), _) => {
            let line =
                |(row, line)| writing.write(0.0, (row as f64 + 0.5) * LEADING * letters - size.height / 2.0, line);
            return text.lines().enumerate().map(line).collect();
        }
        (Look::Filled, _) => (colour, WHITE),
        (Look::Plate, INK) => (WHITE.alpha(0xe6), INK.alpha(0x26)),
        (Look::Plate, _) => (WHITE.alpha(0xe6), colour),
    };
    Figure::plate(size.width - 1.0, size.height - 1.0, Paint::solid(fill).edge(edge, 1.0))
        + writing.write(0.0, 0.0, text)
}
