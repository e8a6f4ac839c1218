//! One floor of a building and the answers on it, from its true polygons. A floor unit is a millimetre.

mod cameras;
mod coverage;
mod structure;
mod subject;
mod walks;
mod wiring;
mod zones;

use std::fmt::Write;

use floorsight_building::{Building, Floor, SolidKind};
use floorsight_geometry::Region;
use kurbo::{Point, Rect};

pub(in crate::render) use self::coverage::lettered;
pub(in crate::render) use self::subject::ANSWER_INK;
use super::frame::Frame;
use super::lettering::Lettering;
use super::list::DisplayList;
use super::paint::Paint;
use super::scene::{Level, Scene};
use crate::formats::Reading;
use crate::message::joined;
use crate::plan::{Plan, Units};
use crate::render::fitting::floor_title;
use crate::render::words::{count, decimal, whole};

/// A small building is drawn with no more than this many pixels for a metre.
const LARGEST_METRE: f64 = 80.0;
/// The pixels around all that is drawn.
const BORDER: f64 = 16.0;

/// A floor being drawn.
pub(in crate::render) struct Storey<'a> {
    scene: Scene<'a>,
    building: &'a Building,
    /// Its place among the building's floors.
    pub(in crate::render) level: usize,
    pub(in crate::render) floor: &'a Floor,
}

impl<'a> Storey<'a> {
    /// The floors at `levels`, empty and at one scale, each of about `room`, a width and a height. Each also holds the
    /// `points` on it.
    pub(in crate::render) fn all(
        plan: &'a Plan,
        building: &'a Building,
        lettering: &'a Lettering,
        room: (f64, f64),
        levels: impl Iterator<Item = usize>,
        points: &[(usize, Point)],
    ) -> Vec<Self> {
        let window = |level: usize| {
            let hubs = plan.hubs().map(|(floor, hub)| (floor, building.from_map(hub.at)));
            let own = points.iter().copied().chain(hubs).filter(|(floor, _)| *floor == level);
            (level, own.fold(building.floors[level].bounds, |all, (_, point)| all.union_pt(point)))
        };
        let windows = Vec::from_iter(levels.map(window));
        let fit = |(_, window): &(usize, Rect)| {
            ((room.0 - 2.0 * BORDER) / window.width()).min((room.1 - 2.0 * BORDER) / window.height())
        };
        let metre = windows.iter().map(fit).fold(LARGEST_METRE, f64::min);
        let storey = |(level, window): (usize, Rect)| {
            let frame = Frame::of_building(window.inflate(BORDER / metre, BORDER / metre) + building.origin, metre);
            let mut scene = Scene::new(plan, lettering, frame);
            scene.add(
                Level::Axes,
                [frame.scale_bar(plan.units, "")].into_iter().chain(frame.rulers(plan.units)).collect(),
            );
            Self { scene, building, level, floor: &building.floors[level] }
        };
        windows.into_iter().map(storey).collect()
    }

    /// What it is called, if the building has other floors.
    pub(in crate::render) fn title(&self) -> Option<String> {
        floor_title(self.building, self.level)
    }

    /// Puts all that is drawn next in `layer`.
    pub(in crate::render) fn layer(&mut self, layer: &'static str) -> &mut Self {
        self.scene.layer(layer);
        self
    }

    /// Draws its drawing, if it has one, with so much of its ink. Returns a warning if that cannot be read.
    pub(in crate::render) fn underlay(&mut self, reading: &Reading, strength: f64) -> Option<String> {
        self.scene.underlay(reading, self.level, strength)
    }

    pub(in crate::render) fn finish(self) -> DisplayList {
        self.scene.finish()
    }

    fn units(&self, point: Point) -> Point {
        self.scene.frame.units(point + self.building.origin)
    }

    fn pixel(&self, point: Point) -> Point {
        self.scene.frame.to_pixels() * self.units(point)
    }

    /// What of `region` is in the picture.
    fn shown(&self, region: &Region) -> Region {
        region.intersection(&Region::rect(self.scene.frame.window() - self.building.origin))
    }

    /// The pixels of a metre.
    fn metre(&self) -> f64 {
        self.scene.frame.metre()
    }

    /// Path data in floor units for a line through `points`.
    fn line(&self, points: impl IntoIterator<Item = Point>) -> String {
        let mut points = Vec::from_iter(points.into_iter().map(|point| self.units(point).round()));
        points.dedup();
        let Some(start) = points.first() else { return String::new() };
        let mut data = format!("M{} {}", start.x, start.y);
        for (place, step) in points.windows(2).map(|ends| ends[1] - ends[0]).enumerate() {
            _ = write!(data, "{}{} {}", if place == 0 { 'l' } else { ' ' }, step.x, step.y);
        }
        data
    }

    fn outline(&self, region: &Region) -> String {
        region.rings().map(|ring| self.line(ring) + "z").collect()
    }

    fn fill(&mut self, level: Level, region: &Region, paint: Paint) {
        if !region.is_empty() {
            self.scene.path(level, self.outline(region), paint);
        }
    }

    /// Draws `region`, unless it is empty, and explains it in the legend by `key`.
    fn area(&mut self, level: Level, region: &Region, paint: Paint, key: &str) {
        self.fill(level, region, paint);
        if !region.is_empty() {
            self.scene.key(paint.swatch(), key);
        }
    }
}

/// The size of `building` as a headline, and what it is made of.
pub(super) fn caption(units: Units, building: &Building) -> (String, String) {
    let floors = &building.floors;
    let all = |own: fn(&Floor) -> usize| floors.iter().map(own).sum::<usize>();
    let windows = all(|floor| floor.solids.iter().filter(|solid| solid.kind == SolidKind::Window).count());
    let parts =
        [(all(|floor| floor.zones.len()), "zone"), (all(|floor| floor.doors.len()), "door"), (windows, "window")];
    (
        extent(units, building),
        joined(
            parts.into_iter().filter(|&(many, noun)| many > 0 || noun == "zone").map(|(many, noun)| count(many, noun)),
            3,
        ) + ".",
    )
}

/// As in "243 m² of floor, within 22.3 by 13.3 m".
pub(in crate::render) fn extent(units: Units, building: &Building) -> String {
    let (area, unit) = (units.of_area(building.floors.iter().map(|floor| floor.ground.area()).sum()), units.symbol());
    let area = if area < 10.0 { decimal(area) } else { whole(area.round() as u64) };
    match &building.floors[..] {
        [only] => {
            let [wide, deep] = [only.bounds.width(), only.bounds.height()].map(|metres| units.of_metres(metres));
            format!("{area} {unit}² of floor, within {wide:.1} by {deep:.1} {unit}")
        }
        floors => format!("{area} {unit}² on {}", count(floors.len(), "floor")),
    }
}
