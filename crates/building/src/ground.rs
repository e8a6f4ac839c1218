//! What is asked of the ground: its weighted pieces, what must be seen, and what is private.

use floorsight_base::sort::SortOn;
use floorsight_geometry::{Region, Vec2};

use crate::{Asks, Door, Fault, Floor, Must, Need, bearing};

/// What is thinner than this is an error of rounding, and no ground.
pub(crate) const SLIVER: f64 = 1e-4;
/// How far from a door the ground in front of it begins and ends.
const THRESHOLD: [f64; 2] = [0.5, 1.5];

/// Ground of which the same is asked.
#[derive(Debug, Clone)]
pub struct Piece {
    pub region: Region,
    pub need: Need,
    /// That of a square metre. It may be 0.
    pub weight: f64,
}

/// A zone or a door, by its place on its floor.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source {
    Zone(usize),
    Door(usize),
}

/// Ground that must be seen.
#[derive(Debug, Clone)]
pub struct Demand {
    pub source: Source,
    /// Every point of one of these must be served. There are two only for a door that may be seen from either side.
    pub sides: Vec<Region>,
    pub need: Need,
    /// By how many cameras.
    pub views: u8,
    /// Whether each of them must serve it all.
    pub single: bool,
    /// The models that count, if not all do.
    pub models: Option<Vec<usize>>,
}

impl Demand {
    pub fn admits(&self, model: Option<usize>) -> bool {
        self.models.as_ref().is_none_or(|models| model.is_some_and(|model| models.contains(&model)))
    }
}

impl Floor {
    /// The ground in front of `door` on each side that may count, with the heading of those who come in there.
    pub fn thresholds(&self, door: &Door) -> Vec<(Region, f64)> {
        let (from, to) = (door.line.p0, door.line.p1);
        let normal = Vec2::new(from.y - to.y, to.x - from.x).normalize();
        let counts = |zone: &&crate::Zone| match &door.into {
            Some(into) => zone.title() == Some(into),
            None => door.asks.task.is_none() || !zone.outdoor,
        };
        let side = |way: Vec2| {
            let [near, far] = THRESHOLD.map(|metres| way * metres);
            let rooms = self.zones.iter().filter(counts).map(|zone| &zone.region);
            let rooms = Region::union_all(rooms.filter(|room| room.contains(from.midpoint(to) + near)));
            let patch = Region::polygon(&[from + near, to + near, to + far, from + far], &[]).intersection(&rooms);
            (!patch.is_empty()).then(|| (patch, bearing(way)))
        };
        [normal, -normal].into_iter().filter(|way| way.is_finite()).filter_map(side).collect()
    }

    /// What the zone or the door is called in a sentence, as in `the zone "Till"`.
    pub fn called(&self, source: Source) -> String {
        let (kind, name, place) = match source {
            Source::Zone(place) => ("zone", self.zones[place].title(), place),
            Source::Door(place) => ("door", self.doors[place].name.as_deref(), place),
        };
        name.map_or_else(|| format!("{kind} {}", place + 1), |name| format!("the {kind} \"{name}\""))
    }

    pub fn asks(&self, source: Source) -> &Asks {
        match source {
            Source::Zone(place) => &self.zones[place].asks,
            Source::Door(place) => &self.doors[place].asks,
        }
    }
}

/// `region` without its slivers.
pub(crate) fn solid_parts(region: &Region) -> Vec<Region> {
    let mut parts = region.parts();
    parts.retain(|part| 2.0 * part.area() > SLIVER * part.perimeter() || !part.offset_mitred(-SLIVER).is_empty());
    parts
}

pub(crate) fn private(floor: &Floor) -> Vec<(usize, Region)> {
    let zones = floor.zones.iter().enumerate().filter(|(_, zone)| zone.is_private());
    zones.map(|(place, zone)| (place, zone.region.difference(&floor.solid).offset_mitred(-SLIVER))).collect()
}

fn fault(item: Source, key: &'static str, message: String, help: &str) -> Fault {
    Fault { floor: 0, item, key, message, help: help.to_owned() }
}

/// The ground in front of the door at `place`, and what the door asks of it.
fn in_front(floor: &Floor, place: usize) -> Result<(Vec<Region>, Asks), Fault> {
    let (door, item) = (&floor.doors[place], Source::Door(place));
    let (sides, headings): (Vec<Region>, Vec<f64>) = floor.thresholds(door).into_iter().unzip();
    let (called, key) = (floor.called(item), if door.asks.task.is_some() { "task" } else { "must" });
    match (&door.into, &headings[..]) {
        (Some(into), []) => {
            let message = format!("{called} does not lead into a zone called \"{into}\"");
            Err(fault(item, "into", message, "name a zone that lies half a metre from the door"))
        }
        (None, []) => Err(fault(item, key, format!("{called} has no room beside it"), "draw a zone that reaches it")),
        (_, [_, _]) if door.asks.task.is_some() => {
            let message = format!("{called} is indoors on both sides, so it is not known which way people come in");
            Err(fault(item, key, message, "name the zone that is inside with `into`"))
        }
        _ if door.asks.task.is_some() => Ok((sides, Asks { facing: Some(headings[0]), ..door.asks.clone() })),
        _ => Ok((sides, door.asks.clone())),
    }
}

pub(crate) fn demands(floor: &Floor) -> Result<Vec<Demand>, Fault> {
    let sources = (0..floor.zones.len()).map(Source::Zone).chain((0..floor.doors.len()).map(Source::Door));
    let clearance = floor.rules.clearance;
    let demand = |source: Source| {
        let (mut sides, asks) = match source {
            Source::Zone(place) => (vec![floor.zones[place].region.clone()], floor.zones[place].asks.clone()),
            Source::Door(place) => in_front(floor, place)?,
        };
        if asks.task.is_some() && asks.facing.is_none() {
            let message = format!("{} has a task but no `facing`", floor.called(source));
            return Err(fault(source, "task", message, "give the heading in which people or vehicles there face"));
        }
        for side in &mut sides {
            let window = Region::rect(side.bounds().inflate(2.0 * clearance + 0.01, 2.0 * clearance + 0.01));
            let clear = side.difference(&floor.solid.intersection(&window).offset(clearance));
            *side = Region::union_all(&solid_parts(&clear));
        }
        sides.retain(|side| !side.is_empty());
        if sides.is_empty() {
            let message = format!("{} has no point that is {clearance} m from anything solid", floor.called(source));
            return Err(fault(source, "must", message, "draw it larger, or lower `clearance` under [defaults]"));
        }
        let (views, single) = (asks.views.unwrap_or(1), asks.single == Some(true));
        Ok(Demand { source, sides, need: asks.over(floor.rules.need), views, single, models: asks.models })
    };
    sources.filter(|&source| floor.asks(source).must == Some(Must::See)).map(demand).collect()
}

/// Lays the zones from the largest to the smallest, so that the smallest that states a key wins.
pub(crate) fn pieces(floor: &Floor) -> Result<Vec<Piece>, Fault> {
    let keys = |asks: &Asks| Asks { must: None, task: None, views: None, single: None, models: None, ..asks.clone() };
    let zones = floor.zones.iter().filter(|zone| !zone.is_private());
    let mut layers = Vec::from_iter(zones.map(|zone| (zone.region.clone(), zone.weight, keys(&zone.asks))));
    for place in (0..floor.doors.len()).filter(|&place| floor.doors[place].asks.task.is_some()) {
        let (sides, asks) = in_front(floor, place)?;
        layers.extend(sides.into_iter().map(|side| (side, None, keys(&asks))));
    }
    layers.retain(|(_, weight, asks)| weight.is_some() || *asks != Asks::default());
    // Of two zones of one size the more demanding wins, whichever comes first in the plan.
    layers.sort_on(|(region, weight, asks)| {
        (-(region.area() * 1e6).round() as i64, *weight, asks.density.map(f64::to_bits))
    });
    let private = Region::union_all(floor.zones.iter().filter(|zone| zone.is_private()).map(|zone| &zone.region));
    let mut pieces = vec![Piece { region: floor.ground.difference(&private), need: floor.rules.need, weight: 1.0 }];
    for alike in layers.chunk_by(|one, other| (one.1, &one.2) == (other.1, &other.2)) {
        let (region, (_, weight, asks)) = (Region::union_all(alike.iter().map(|layer| &layer.0)), &alike[0]);
        let mut changed = Vec::new();
        for piece in &mut pieces {
            let (need, weight) = (asks.over(piece.need), weight.map_or(piece.weight, |weight| weight as f64));
            let inside = piece.region.intersection(&region);
            if (need, weight) != (piece.need, piece.weight) && !inside.is_empty() {
                piece.region = piece.region.difference(&region);
                changed.push(Piece { region: inside, need, weight });
            }
        }
        for piece in changed {
            match pieces.iter_mut().find(|known| (known.need, known.weight) == (piece.need, piece.weight)) {
                Some(known) => known.region = known.region.union(&piece.region),
                None => pieces.push(piece),
            }
        }
    }
    pieces.iter_mut().for_each(|piece| piece.region = Region::union_all(&solid_parts(&piece.region)));
    pieces.retain(|piece| !piece.region.is_empty());
    Ok(pieces)
}
