//! A camera of a building as a fitter is told of it: what it hangs on, what it is for, and what to black out.
//!
//! North is up on the plan. Names come back as the user wrote them: make them safe where they are shown.

use floorsight_building::{
    Building, Camera, Floor, Mask, Sight, Solid, SolidKind, Source, Survey, TaskView, View, bearing,
};
use floorsight_geometry::{Line, Point, Rect, Region, Vec2};

use super::words::decimal;
use crate::analysis::bracket;
use crate::plan::Units;

const COMPASS: [&str; 8] = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

/// A step in a wall of less than this many metres is no corner.
const FLUSH: f64 = 0.025;
/// The end of a wall is looked for within this many metres.
const LONGEST_WALL: f64 = 100.0;

/// One camera of a survey.
#[derive(Clone, Copy)]
pub(crate) struct Fitting<'a> {
    units: Units,
    building: &'a Building,
    pub(crate) survey: &'a Survey,
    /// Its place among the survey's cameras.
    pub(crate) place: usize,
    pub(crate) camera: &'a Camera,
    pub(crate) view: &'a View,
    pub(crate) floor: &'a Floor,
}

impl<'a> Fitting<'a> {
    pub(crate) fn all(units: Units, building: &'a Building, survey: &'a Survey) -> impl Iterator<Item = Self> {
        let cameras = survey.cameras.iter().zip(&survey.views).enumerate();
        cameras.map(move |(place, (camera, view))| Self {
            units,
            building,
            survey,
            place,
            camera,
            view,
            floor: &building.floors[camera.floor],
        })
    }

    pub(crate) fn room(&self) -> &'a str {
        self.floor.room_at(self.camera.at).unwrap_or_default()
    }

    /// The name of its floor, if the building has several.
    pub(crate) fn storey(&self) -> String {
        floor_title(self.building, self.camera.floor).unwrap_or_default()
    }

    /// What it hangs on, as in "north wall, 1.2 m from its west end".
    pub(crate) fn support(&self) -> String {
        support(self.units, self.floor, self.camera.at, self.camera.optics.height.unwrap_or(0.0))
    }

    /// The name of each zone or door that must be seen and that it helps to see, with its figures if it is the camera of
    /// that task.
    pub(crate) fn duties(&self) -> Vec<(String, Option<TaskView>)> {
        let demands = self.floor.demands.iter().zip(&self.survey.floors[self.camera.floor].demands);
        let own = demands.filter(|(_, found)| found.cameras.contains(&self.place));
        let task = |task: Option<TaskView>| task.filter(|task| task.camera == self.place);
        own.map(|(demand, found)| {
            (title(self.units, self.building, self.camera.floor, demand.source), task(found.task))
        })
        .collect()
    }

    /// Each of its masks, with the name of the zone that it hides.
    pub(crate) fn masks(&self) -> impl Iterator<Item = (&'a Mask, String)> {
        self.view
            .masks
            .iter()
            .map(|mask| (mask, title(self.units, self.building, self.camera.floor, Source::Zone(mask.zone))))
    }

    /// Each part of the picture of `head` to black out, as in "WC: 0–12% from the left, 30–80% from the top".
    pub(crate) fn mask_parts(&self, head: usize) -> Vec<String> {
        let part = |(mask, zone): (&Mask, String)| {
            let [across, down] = mask_spans(mask);
            format!("{zone}: {across} from the left, {down} from the top")
        };
        self.masks().filter(|(mask, _)| mask.head == head).map(part).collect()
    }

    /// Its [duties](Self::duties), as in "Entrance: 4.1 m away, 12° to the side, 15° down, 312 px/m".
    pub(crate) fn purposes(&self) -> Vec<String> {
        let purpose = |(name, task): (String, Option<TaskView>)| {
            let Some(task) = task else { return name };
            let figures = task_figures(self.units, &task).into_iter().zip([" away", " to the side", " down", ""]);
            format!(
                "{name}: {}",
                Vec::from_iter(figures.filter_map(|(figure, words)| Some(figure? + words))).join(", ")
            )
        };
        self.duties().into_iter().map(purpose).collect()
    }

    /// The zones that its masks hide, each once.
    pub(crate) fn masked_zones(&self) -> Vec<String> {
        let mut zones = Vec::from_iter(self.masks().map(|(mask, name)| (mask.zone, name)));
        zones.sort();
        zones.dedup();
        zones.into_iter().map(|(_, name)| name).collect()
    }
}

/// The number that a name such as "C07" stands for.
pub(crate) fn number_in(name: &str) -> Option<usize> {
    let digits = name.strip_prefix('C').filter(|digits| digits.bytes().all(|digit| digit.is_ascii_digit()))?;
    digits.parse().ok().filter(|number| (1..100_000).contains(number))
}

/// A different number for each camera with these `names`. "C07" is 7, so it keeps its number when others come and go.
/// Another has its place from 1, or else the next free number.
pub(crate) fn numbers<'a>(names: impl Iterator<Item = Option<&'a str>>) -> Vec<usize> {
    let mut taken = rustc_hash::FxHashSet::default();
    let own = Vec::from_iter(names.map(|name| name.and_then(number_in).filter(|&number| taken.insert(number))));
    let mut next = 0;
    let number = |(place, own): (usize, Option<usize>)| {
        own.unwrap_or_else(|| {
            next = (next.max(place) + 1..).find(|number| !taken.contains(number)).unwrap_or_default();
            next
        })
    };
    own.into_iter().enumerate().map(number).collect()
}

/// The name or else the number of the floor at `level`, if the building has several.
pub(crate) fn floor_title(building: &Building, level: usize) -> Option<String> {
    let name = || building.floors[level].name.clone().unwrap_or_else(|| format!("Floor {}", level + 1));
    (building.floors.len() > 1).then(name)
}

/// The name of a zone or a door of the floor at `level`, or else where it is.
pub(crate) fn title(units: Units, building: &Building, level: usize, item: Source) -> String {
    let floor = &building.floors[level];
    let (name, kind, at) = match item {
        Source::Zone(zone) => (floor.zones[zone].title(), "zone", floor.zones[zone].region.centroid()),
        Source::Door(door) => (floor.doors[door].name.as_deref(), "door", floor.doors[door].line.midpoint()),
    };
    name.map_or_else(|| format!("the {kind} at {}", units.point(building.to_map(at))), str::to_owned)
}

/// A point of the map on the floor at `level`, as in "Store, x 1.5 m, y 20 m".
pub(crate) fn spot(units: Units, building: &Building, level: usize, point: [f64; 2]) -> String {
    let room = building.floors[level].room_at(building.from_map(point));
    room.map(|room| format!("{room}, ")).unwrap_or_default() + &units.point(point)
}

/// The part of a picture that `mask` covers: across from its left edge, and down from its top, as in "12–30%".
pub(crate) fn mask_spans(mask: &Mask) -> [String; 2] {
    [0, 1].map(|axis| format!("{:.0}–{:.0}%", 100.0 * mask.part[axis], 100.0 * mask.part[axis + 2]))
}

/// The distance, the angles to the side and down, and the density of `task`, each with its unit.
pub(crate) fn task_figures(units: Units, task: &TaskView) -> [Option<String>; 4] {
    let angle = |degrees: f64| decimal((degrees * 10.0).round() / 10.0) + "°";
    let density = (task.density > 0.0).then(|| least_density(units, task.density));
    [Some(units.length(task.distance)), task.side.map(angle), Some(angle(task.down)), density]
}

/// A `density` that is reached, rounded down to a whole number.
pub(crate) fn least_density(units: Units, density: f64) -> String {
    units.density((units.of_density(density) + 1e-6).floor() / units.size())
}

fn compass(way: Vec2) -> &'static str {
    COMPASS[(bearing(way) / 45.0).round() as usize % 8]
}

fn support(units: Units, floor: &Floor, at: Point, height: f64) -> String {
    let reach = bracket(floor);
    if floor.poles.iter().any(|pole| pole.at.distance(at) <= reach) {
        return "pole".to_owned();
    }
    let is_outdoors = floor.zones_at(at).first().is_none_or(|&zone| floor.zones[zone].outdoor);
    let is_tall =
        |solid: &&Solid| solid.height >= height && (solid.sight != Sight::Clear || solid.kind != SolidKind::Wall);
    let around = Rect::from_center_size(at, (2.0 * LONGEST_WALL, 2.0 * LONGEST_WALL));
    let tall =
        Vec::from_iter(floor.solids.iter().filter(is_tall).filter(|solid| solid.region.bounds().overlaps(around)));
    let near = tall.iter().filter(|solid| solid.region.bounds().inflate(2.0 * reach, 2.0 * reach).contains(at));
    let near = near.map(|solid| (solid.region.distance(at), solid)).filter(|(distance, _)| *distance <= 1.5 * reach);
    let Some((_, solid)) = near.min_by(|one, other| one.0.total_cmp(&other.0)) else {
        return (if is_outdoors { "on a support of its own" } else { "ceiling" }).to_owned();
    };
    let Some((face, is_outer)) = nearest_face(&Region::union_all(tall.iter().map(|solid| &solid.region)), at) else {
        return "wall".to_owned();
    };
    let along = (face.p1 - face.p0).normalize();
    let (outwards, gaps) = (-along.turn_90(), [(at - face.p0).dot(along), (face.p1 - at).dot(along)]);
    let end = usize::from(gaps[1] < gaps[0]);
    let towards_end = if end == 1 { along } else { -along };
    let name = solid.name.as_ref().filter(|_| !matches!(solid.kind, SolidKind::Door(_)));
    let of = name.map(|name| format!(" of {name}")).unwrap_or_default();
    match (gaps[end] <= reach, is_outer[end]) {
        (true, true) => format!("outer {} corner{of}", compass(towards_end + outwards)),
        (true, false) => format!("{} corner", compass(towards_end - outwards)),
        _ => {
            let wall = match is_outdoors || name.is_some() || solid.kind == SolidKind::Obstacle {
                true => format!("{} face{}", compass(outwards), if name.is_some() { &of } else { " of the wall" }),
                false => format!("{} wall", compass(-outwards)),
            };
            let over = match solid.kind {
                SolidKind::Door(_) => ", over the door",
                SolidKind::Window => ", over the window",
                _ => "",
            };
            format!("{wall}{over}, {} from its {} end", units.length(gaps[end]), compass(towards_end))
        }
    }
}

/// The straight face of `solid` that is nearest to `at`, with the solid on its left, and whether each of its ends is an outer
/// corner.
fn nearest_face(solid: &Region, at: Point) -> Option<(Line, [bool; 2])> {
    let rings = Vec::from_iter(solid.rings());
    let edges = rings.iter().flat_map(|ring| (0..ring.len()).map(move |place| (ring, place)));
    let edges = edges.map(|(ring, place)| (ring, place, ring[(place + 1) % ring.len()] - ring[place]));
    let distance = |&(ring, place, step): &(&Vec<Point>, usize, Vec2)| {
        at.distance(ring[place] + step * ((at - ring[place]).dot(step) / step.hypot2()).clamp(0.0, 1.0))
    };
    let edges = edges.filter(|(_, _, step)| step.length() > FLUSH);
    let (ring, place, step) = edges.min_by(|one, other| distance(one).total_cmp(&distance(other)))?;
    let depth = |corner: Point| step.normalize().cross(corner - ring[place]);
    // Walks round the ring, backwards or forwards, until it leaves the line of the edge.
    let end = |stride: usize| {
        let corner = |steps: usize| ring[(place + steps * stride) % ring.len()];
        let steps = (1..ring.len()).find(|&steps| depth(corner(steps)).abs() > FLUSH)?;
        Some((corner(steps - 1), depth(corner(steps)) > 0.0))
    };
    let ((from, first), (to, second)) = (end(ring.len() - 1)?, end(1)?);
    Some((Line::new(from, to), [first, second]))
}

#[cfg(test)]
mod tests {
    use floorsight_building::{Door, Items, Pole, Rules, Zone};
    use kurbo::Affine;

    use super::*;

    /// A room of 10 by 6 m inside, with a door and a column, in a yard with a pole.
    fn site(map: Affine) -> Building {
        let rect = |x0, y0, x1, y1| Region::rect(Rect::new(x0, y0, x1, y1)).transformed(map);
        let shell = rect(-0.12, -0.12, 10.2, 6.2).difference(&rect(0.0, 0.0, 10.0, 6.0));
        let items = Items {
            solids: vec![
                Solid::wall(shell),
                Solid { name: Some("Column".into()), ..Solid::wall(rect(4.0, 2.0, 5.0, 3.0)) },
            ],
            doors: vec![Door::new(map * Line::new((2.0, -0.06), (3.0, -0.06)))],
            zones: vec![
                Zone { region: rect(0.0, 0.0, 10.0, 6.0), ..Zone::default() },
                Zone { region: rect(-9.0, -9.0, 19.0, 19.0), outdoor: true, ..Zone::default() },
            ],
            poles: vec![Pole { at: map * Point::new(15.0, 15.0), height: None, cameras: 4 }],
            ..Items::default()
        };
        Building::new(Vec2::ZERO, vec![items], Rules::default(), &[]).unwrap()
    }

    #[test]
    fn a_fitter_is_told_the_wall_and_the_way_from_its_nearer_end() {
        let building = site(Affine::IDENTITY);
        let cases = [
            ((1.2, 5.9), "north wall, 1.2 m from its west end"),
            ((9.9, 1.5), "east wall, 1.5 m from its south end"),
            ((2.5, 0.1), "south wall, over the door, 2.5 m from its west end"),
            ((4.0, 0.1), "south wall, 4 m from its west end"),
            ((9.9, 5.9), "north-east corner"),
            ((0.1, 0.1), "south-west corner"),
            ((5.1, 3.1), "outer north-east corner of Column"),
            ((4.4, 1.9), "south face of Column, 0.4 m from its west end"),
            ((8.0, 6.3), "north face of the wall, 2.2 m from its east end"),
            ((7.0, 3.0), "ceiling"),
            ((15.0, 15.0), "pole"),
            ((15.0, 2.0), "on a support of its own"),
        ];
        cases
            .into_iter()
            .for_each(|(at, words)| assert_eq!(support(Units::Metres, &building.floors[0], at.into(), 2.8), words));
    }

    #[test]
    fn a_camera_keeps_the_number_in_its_name() {
        let names = [None, Some("Till"), Some("C07"), Some("C02"), Some("C2"), Some("C+9")];
        assert_eq!(numbers(names.into_iter()), [1, 3, 7, 2, 5, 6]);
    }

    #[test]
    fn a_turned_wall_keeps_its_length_past_a_door() {
        let map = Affine::rotate(-40_f64.to_radians());
        let words = support(Units::Metres, &site(map).floors[0], map * Point::new(4.0, 0.1), 2.8);
        assert_eq!(words, "south-west wall, 4 m from its north-west end");
    }
}
