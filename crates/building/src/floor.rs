//! One floor: its solids with their openings cut, its zones, and its ground.

use floorsight_base::sort::SortOn;
use floorsight_geometry::{Point, Rect, Region};

use crate::sight::Blockers;
use crate::{
    Demand, Door, Fault, Items, Piece, Pole, Rules, Sight, Solid, SolidKind, Zone, direction, ground, openings,
};

/// The open space that is kept around all items, for those who walk outside.
const MARGIN: f64 = 10.0;

#[derive(Debug)]
pub struct Floor {
    pub name: Option<String>,
    pub elevation: f64,
    pub ceiling: Option<f64>,
    pub rules: Rules,
    /// The walls and obstacles in the plan's order, less their openings; then the windows; then the doors.
    pub solids: Vec<Solid>,
    pub doors: Vec<Door>,
    pub zones: Vec<Zone>,
    pub poles: Vec<Pole>,
    pub people: Vec<Point>,
    /// All solids together.
    pub solid: Region,
    /// The zones, less the solids.
    pub ground: Region,
    /// The ground that is not private, by what is asked of it. No two overlap.
    pub pieces: Vec<Piece>,
    /// What must be seen.
    pub demands: Vec<Demand>,
    /// The ground of each private zone, with the zone's place.
    pub private: Vec<(usize, Region)>,
    /// Around all items.
    pub bounds: Rect,
    /// Around all items and cameras, with a margin. No view passes it.
    pub frame: Rect,
    pub(crate) blockers: Blockers,
}

impl PartialEq for Floor {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, self.elevation, self.ceiling, self.rules)
            == (&other.name, other.elevation, other.ceiling, other.rules)
            && (&self.solids, &self.doors, &self.zones) == (&other.solids, &other.doors, &other.zones)
            && (&self.poles, &self.people) == (&other.poles, &other.people)
    }
}

impl Floor {
    pub(crate) fn new(items: Items, rules: Rules, extent: &[Point]) -> Result<Self, Fault> {
        let Items { name, elevation, ceiling, mut solids, windows, mut doors, mut zones, poles, people } = items;
        zones.iter_mut().for_each(|zone| zone.asks.spell_out_task());
        doors.iter_mut().for_each(|door| door.asks.spell_out_task());
        openings::cut(&mut solids, windows.into_iter().map(|(line, sight)| (SolidKind::Window, None, line, sight)));
        let door = |(place, door): (usize, &Door)| (SolidKind::Door(place), door.name.clone(), door.line, door.sight);
        openings::cut(&mut solids, doors.iter().enumerate().map(door));
        let solid = Region::union_all(solids.iter().map(|solid| &solid.region));
        let zoned = Region::union_all(zones.iter().map(|zone| &zone.region));
        let dot = |point: Point| Rect::from_points(point, point);
        let regions = [&solid, &zoned].into_iter().filter(|region| !region.is_empty()).map(Region::bounds);
        let points = poles.iter().map(|pole| pole.at).chain(people.iter().copied());
        let bounds = regions.chain(points.map(dot)).reduce(|all, one| all.union(one)).unwrap_or_default();
        let frame = extent.iter().fold(bounds, |all, &point| all.union_pt(point)).inflate(MARGIN, MARGIN);
        let (ground, blockers) = (zoned.difference(&solid), Blockers::new(&solids));
        let (pieces, demands, private) = Default::default();
        let mut floor = Self {
            name,
            elevation,
            ceiling,
            rules,
            solids,
            doors,
            zones,
            poles,
            people,
            solid,
            ground,
            pieces,
            demands,
            private,
            bounds,
            frame,
            blockers,
        };
        floor.private = ground::private(&floor);
        floor.demands = ground::demands(&floor)?;
        floor.pieces = ground::pieces(&floor)?;
        Ok(floor)
    }

    /// The places of the zones that hold `point`, smallest first.
    pub fn zones_at(&self, point: Point) -> Vec<usize> {
        let mut around = Vec::from_iter((0..self.zones.len()).filter(|&zone| self.zones[zone].region.contains(point)));
        around.sort_on(|&one| self.zones[one].region.area());
        around
    }

    /// The name of the room at `point`: that of the smallest named zone there that asks for no task, if there is one.
    pub fn room_at(&self, point: Point) -> Option<&str> {
        let zones = self.zones_at(point).into_iter().map(|zone| &self.zones[zone]).filter(|zone| zone.name.is_some());
        zones.min_by_key(|zone| zone.asks.must == Some(crate::Must::See))?.name.as_deref()
    }

    /// Where a camera that is given `at` a point stands.
    ///
    /// One that is inside something which it cannot see over moves out of it, to the nearest face that looks the way of
    /// its `heading`, or without one to the nearest face that has ground before it. `None` if it is buried.
    pub fn stand(&self, at: Point, height: Option<f64>, heading: Option<f64>) -> Option<Point> {
        const NUDGE: f64 = 0.01;
        let blocks = |solid: &&Solid| solid.sight != Sight::Clear && solid.height >= height.unwrap_or(0.0);
        let is_free = |point: Point| self.solids.iter().filter(blocks).all(|solid| !solid.region.contains(point));
        if is_free(at) {
            return Some(at);
        }
        let window = Region::rect(Rect::from_center_size(at, (4.0, 4.0)));
        let near = Vec::from_iter(self.solids.iter().filter(blocks).map(|solid| solid.region.intersection(&window)));
        // The way out stays inside the solid, so it crosses no room and no other wall.
        let holder =
            Region::union_all(&near).offset_mitred(NUDGE).parts().into_iter().find(|part| part.contains(at))?;
        let exits = holder.edges().filter_map(|edge| {
            let along = edge.p1 - edge.p0;
            let exit = edge.p0 + along * ((at - edge.p0).dot(along) / along.hypot2()).clamp(0.0, 1.0);
            let exit = Point::new((exit.x * 1e3).round() / 1e3, (exit.y * 1e3).round() / 1e3);
            let is_direct = (1..20).all(|step| holder.contains(at.lerp(exit, f64::from(step) / 21.0)));
            let faces_away = heading.is_some_and(|heading| (exit - at).normalize().dot(direction(heading)) < -1e-6);
            let rank = (faces_away, !self.ground.contains(exit), (exit.distance(at) * 1e4) as u64);
            (is_direct && is_free(exit)).then_some((rank, exit))
        });
        exits.min_by_key(|(rank, _)| *rank).map(|(_, exit)| exit)
    }
}
