//! What a floor asks at a point, read from its solids, zones and doors.

use floorsight_base::sort::SortOn;
use floorsight_building::{Asks, Door, Floor, Must, Need, Solid, Zone};
use floorsight_geometry::{Line, Point, Region, Vec2};

use super::edges::{Area, Edges};

/// A floor, ready for tests of points and segments.
pub(super) struct Scene<'a> {
    pub(super) floor: &'a Floor,
    origin: Vec2,
    pub(super) solids: Edges<&'a Solid>,
    /// All solids together.
    pub(super) solid: Area,
    /// One for each zone, and then one for the ground in front of each door that has a task.
    pub(super) layers: Vec<Layer>,
    /// The places of the layers, from the largest to the smallest.
    order: Vec<usize>,
}

pub(super) struct Layer {
    pub(super) area: Area,
    pub(super) asks: Asks,
    weight: Option<u64>,
}

/// What is asked at a point of the ground that is not private.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Asked {
    pub(super) need: Need,
    pub(super) weight: f64,
}

impl<'a> Scene<'a> {
    /// `origin` is that of the building on the map.
    pub(super) fn new(floor: &'a Floor, origin: Vec2) -> Self {
        let solids = floor.solids.iter().flat_map(|solid| solid.region.edges().map(move |edge| (edge, solid)));
        let zone = |zone: &Zone| Layer { area: Area::of(&zone.region), asks: zone.asks.clone(), weight: zone.weight };
        let doors = floor.doors.iter().filter(|door| door.asks.task.is_some());
        let layers = Vec::from_iter(floor.zones.iter().map(zone).chain(doors.flat_map(|door| thresholds(floor, door))));
        let mut order = Vec::from_iter(0..layers.len());
        // Of two of one size the more demanding wins.
        order.sort_on(|&place| {
            let Layer { area, asks, weight } = &layers[place];
            (-(area.size() * 1e6).round() as i64, *weight, asks.density.map(f64::to_bits))
        });
        Self { floor, origin, solids: solids.collect(), solid: Area::of(&floor.solid), layers, order }
    }

    /// `point` as a sentence gives it.
    pub(super) fn spot(&self, point: Point) -> String {
        let Point { x, y } = point + self.origin;
        format!("({x:.3}, {y:.3})")
    }

    /// `None` off the ground, and on private ground.
    pub(super) fn asked(&self, point: Point) -> Option<Asked> {
        let (mut asked, mut is_zoned) = (Asked { need: self.floor.rules.need, weight: 1.0 }, false);
        for layer in self.order.iter().map(|&place| &self.layers[place]).filter(|layer| layer.area.contains(point)) {
            if matches!(layer.asks.must, Some(Must::Hide | Must::Mask)) {
                return None;
            }
            let weight = layer.weight.map_or(asked.weight, |weight| weight as f64);
            (asked, is_zoned) = (Asked { need: layer.asks.over(asked.need), weight }, true);
        }
        (is_zoned && !self.solid.contains(point)).then_some(asked)
    }
}

/// The ground in front of `door` on each side that may count, with what the door asks there.
pub(super) fn thresholds(floor: &Floor, door: &Door) -> Vec<Layer> {
    let Line { p0: from, p1: to } = door.line;
    let counts = |zone: &&Zone| match &door.into {
        Some(into) => zone.title() == Some(into),
        None => door.asks.task.is_none() || !zone.outdoor,
    };
    let side = |way: Vec2| {
        let rooms = floor.zones.iter().filter(counts).map(|zone| &zone.region);
        let rooms = Region::union_all(rooms.filter(|room| room.contains(from.midpoint(to) + way / 2.0)));
        let patch = Region::polygon(&[from + way / 2.0, to + way / 2.0, to + way * 1.5, from + way * 1.5], &[]);
        let facing = door.asks.task.map(|_| way.x.atan2(way.y).to_degrees().rem_euclid(360.0)).or(door.asks.facing);
        let ground = Some(patch.intersection(&rooms)).filter(|ground| !ground.is_empty())?;
        Some(Layer { area: Area::of(&ground), asks: Asks { facing, ..door.asks.clone() }, weight: None })
    };
    let left = Vec2::new(from.y - to.y, to.x - from.x).normalize();
    [left, -left].into_iter().filter_map(side).collect()
}
