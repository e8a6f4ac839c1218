//! What stands on one floor, found by cutting the model at the heights of a knee, an eye and a camera.

use std::collections::BTreeMap;

use floorsight_base::sort::SortOn;
use floorsight_geometry::near::Near;
use floorsight_geometry::{Region, hull};
use kurbo::{Line, Point};
use rustc_hash::FxHashMap;

use super::levels::{HEADROOM, Level};
use super::median;
use super::model::{Class, Model, Thing};
use super::plane::Strip;
use crate::formats::outline::CAMERA_HEIGHT;

/// In metres above the floor. They are odd, so that no face lies just there.
pub(super) const KNEE: f64 = 0.4137;
const EYE: f64 = 1.5137;

/// In metres: a wall that ends this near to the ceiling, or to the cameras' height, carries them.
const SHORTFALL: f64 = 0.1437;

/// In metres: what hangs higher is the ceiling of another floor.
const HIGHEST_CEILING: f64 = 15.0;

/// In metres: gaps of twice this between walls are closed, as between the leaves of a cavity wall.
const CAVITY: f64 = 0.03;

/// In metres: a smaller column is taken as its hull, whatever its profile.
const COLUMN: f64 = 0.8;

/// In metres: how far a pane is carried on into its frame, and how thick it is drawn.
const MULLION: f64 = 0.08;
const PANE: f64 = 0.04;

/// In metres: the thickest wall that has a direction, and the narrowest opening.
const THICKEST: f64 = 1.0;
const NARROWEST: f64 = 0.2;

/// Steps in a metre that the heights of low walls are rounded to.
const HEIGHT_STEPS: f64 = 20.0;

/// What hangs over a floor.
pub(super) struct Ceilings<'a> {
    z: f64,
    /// The lowest first.
    things: Vec<&'a Thing>,
}

impl<'a> Ceilings<'a> {
    fn over(model: &'a Model, z: f64) -> Self {
        let is_overhead = |thing: &&Thing| {
            matches!(thing.class, Class::Slab | Class::Ceiling)
                && (HEADROOM..HIGHEST_CEILING).contains(&(thing.heights.start - z))
        };
        let mut things = Vec::from_iter(model.things.iter().filter(is_overhead));
        things.sort_on(|thing| thing.heights.start);
        Self { z, things }
    }

    /// The height of the lowest within `reach` of `point`.
    pub(super) fn near(&self, point: Point, reach: f64) -> Option<f64> {
        let is_near = |thing: &&&Thing| {
            thing.bounds.inflate(reach, reach).contains(point) && thing.shadow().distance(point) <= reach
        };
        self.things.iter().find(is_near).map(|thing| thing.heights.start - self.z)
    }
}

pub(super) struct Cut<'a> {
    pub(super) ceilings: Ceilings<'a>,
    /// The height of most rooms.
    pub(super) usual_ceiling: f64,
    /// The walls and the columns that reach the cameras.
    pub(super) tall: Region,
    /// The others, by their height in centimetres. Those with none run up to a sloping roof.
    pub(super) low: BTreeMap<Option<u32>, Region>,
    pub(super) glass: Region,
    pub(super) doors: Vec<Line>,
    pub(super) windows: Vec<Line>,
}

impl<'a> Cut<'a> {
    pub(super) fn of(model: &'a Model, level: &Level) -> Self {
        let z = level.z;
        let is_met = |thing: &Thing| thing.heights.start < z + HEADROOM + 1.0 && thing.heights.end > z + KNEE;
        let things = Vec::from_iter(model.things.iter().enumerate().filter(|(_, thing)| is_met(thing)));
        let of = |class| things.iter().copied().filter(move |(_, thing)| thing.class == class);
        let ceilings = Ceilings::over(model, z);
        let stands = |thing: &&Thing| thing.heights.contains(&(z + EYE));
        let rooms = level.spaces.iter().copied().chain(of(Class::Wall).map(|(_, wall)| wall).filter(stands));
        let heights = rooms.map(|room| ceilings.near(room.bounds.center(), 0.3).unwrap_or(room.heights.end - z));
        let usual_ceiling = median(heights.filter(|&height| height >= HEADROOM)).unwrap_or(CAMERA_HEIGHT);
        let (tall, low, doors, windows) = Default::default();
        let mut cut = Self {
            ceilings,
            usual_ceiling,
            tall,
            low,
            glass: glass(of(Class::Glazing).map(|it| it.1), z),
            doors,
            windows,
        };

        let mut plans =
            FxHashMap::from_iter(of(Class::Wall).chain(of(Class::Column)).map(|(id, wall)| (id, plan(wall, z))));
        let strip = |thing: &Thing| {
            let host = thing.host.and_then(|host| plans.get(&host)).filter(|plan| !plan.is_empty());
            opening(thing, host).filter(|(strip, _)| strip.line.length() >= NARROWEST && strip.width <= 2.0 * THICKEST)
        };
        let at_eye = |class| of(class).map(|(_, thing)| thing).filter(stands);
        cut.doors = at_eye(Class::Door).filter_map(strip).map(|(strip, _)| strip.line).collect();
        // A window counts if a standing person shows in it. One in a roof lies in no wall, and is deep from above.
        let windows =
            of(Class::Window).map(|it| it.1).filter(|it| it.heights.start < z + HEADROOM && it.heights.end > z + 1.0);
        let windows =
            windows.filter_map(strip).filter(|(strip, is_through)| *is_through || strip.width < THICKEST / 2.0);
        cut.windows = windows.map(|(strip, _)| strip.line).collect();
        // A hatch is taken for a window, which neither hides a room nor is counted on.
        let (doorways, hatches): (Vec<_>, Vec<_>) = at_eye(Class::Void).partition(|void| void.heights.start < z + KNEE);
        let hatches = hatches.into_iter().filter_map(strip).filter(|&(_, is_through)| is_through);
        cut.windows.extend(hatches.map(|(strip, _)| strip.line));
        cut.drop_doubles();
        for void in doorways {
            if let Some(plan) = void.host.and_then(|host| plans.get_mut(&host)) {
                *plan = plan.difference(&void.section(z + EYE));
            }
        }
        let walls = of(Class::Wall).chain(of(Class::Column)).filter_map(|(id, wall)| Some((wall, plans.remove(&id)?)));
        cut.sort_walls(walls.collect(), z);
        cut
    }

    /// Keeps one opening where several lie over one another, as windows in tiers do.
    fn drop_doubles(&mut self) {
        let near = Near::new([&self.doors[..], &self.windows].concat(), 1.0);
        let mut is_first = near.lines.iter().enumerate().map(|(id, line)| {
            let holds = |other: Line| {
                [line.p0, line.p1].iter().all(|&end| floorsight_geometry::near::distance(end, other) < NARROWEST)
            };
            !near.around(*line, NARROWEST).into_iter().any(|other| other < id && holds(near.lines[other]))
        });
        [&mut self.doors, &mut self.windows]
            .into_iter()
            .for_each(|lines| lines.retain(|_| is_first.next() == Some(true)));
    }

    /// Parts the `walls`, each with its plan, into those that reach the cameras and those that do not.
    fn sort_walls(&mut self, walls: Vec<(&Thing, Region)>, z: f64) {
        let head = z + self.usual_ceiling.min(CAMERA_HEIGHT) - SHORTFALL;
        let tops = Vec::from_iter(walls.iter().map(|(wall, _)| filled(wall, wall.section(head))));
        // One wall may stand on another.
        let above = Region::union_all(&tops).offset_mitred(2.0 * CAVITY);
        let (mut tall, mut low) = (Vec::new(), BTreeMap::<_, Vec<Region>>::new());
        for ((wall, plan), top) in walls.into_iter().zip(tops).filter(|((_, plan), _)| !plan.is_empty()) {
            let is_whole = plan.difference(&top).area() < 0.01 * plan.area();
            let bare = if is_whole { Region::default() } else { plan.difference(&above) };
            if bare.offset_mitred(-0.01).is_empty() {
                tall.push(plan);
            } else if top.is_empty() && bare.area() > 0.5 * plan.area() {
                let (height, ceiling) = (height(wall, z, head), self.ceilings.near(wall.bounds.center(), 0.3));
                match ceiling.is_some_and(|ceiling| height >= ceiling - SHORTFALL) {
                    true => tall.push(plan),
                    false => low
                        .entry(Some(((height * HEIGHT_STEPS).round() * 100.0 / HEIGHT_STEPS) as u32))
                        .or_default()
                        .push(plan),
                }
            } else {
                low.entry(None).or_default().push(bare.offset_mitred(CAVITY).intersection(&plan));
                tall.push(plan.difference(&bare));
            }
        }
        self.tall = Region::union_all(&tall).closed(2.0 * CAVITY);
        self.low =
            low.into_iter().map(|(height, plans)| (height, Region::union_all(&plans).closed(2.0 * CAVITY))).collect();
    }
}

/// What a wall or a column takes of the floor at the height `z`.
fn plan(wall: &Thing, z: f64) -> Region {
    filled(wall, wall.section(z + KNEE).union(&wall.section(z + EYE)))
}

/// The `section` of `wall`, without the hollows of a column's profile.
fn filled(wall: &Thing, section: Region) -> Region {
    let is_small = wall.class == Class::Column && section.bounds().size().max_side() < COLUMN;
    if is_small { Region::of_rings([hull(section.rings().flatten())]) } else { section }
}

/// How far above the floor at `z` a wall ends that does not reach `head`. Its cuts may leave it lower than its solids.
fn height(wall: &Thing, z: f64, head: f64) -> f64 {
    let mut range = (z + KNEE).max(wall.heights.start)..head.min(wall.heights.end);
    while range.end - range.start > 0.01 {
        let middle = range.start.midpoint(range.end);
        range = if wall.section(middle).is_empty() { range.start..middle } else { middle..range.end };
    }
    range.end - z
}

/// Where a door, a window or a void lies in the plan of its `host`, and whether it goes through that.
fn opening(thing: &Thing, host: Option<&Region>) -> Option<(Strip, bool)> {
    let outline = hull(thing.points());
    let own = Strip::around(outline.iter().copied())?;
    // An opening is often far deeper than its wall, and even deeper than it is wide.
    let hosted = host.and_then(|plan| {
        let outline = Region::of_rings([outline]);
        let stretch = |reach: f64| {
            let near = hull(plan.intersection(&outline.offset_mitred(reach)).rings().flatten());
            let is_straight = |wall: &Strip| wall.width <= THICKEST && wall.line.length() > 1.5 * wall.width;
            Some((Strip::around(near.iter().copied()).filter(is_straight)?, near))
        };
        // The longer stretch of a wall may take in a corner, and the shorter one of a thick wall shows no direction.
        let stretches = [THICKEST, NARROWEST].into_iter().filter_map(stretch);
        let (wall, near) = stretches.min_by(|a, b| a.0.width.total_cmp(&b.0.width))?;
        let within = outline.intersection(&Region::of_rings([near]));
        let strip = Strip::along(wall.way(), &Vec::from_iter(within.rings().flatten()))?;
        Some((strip, strip.width > 0.9 * wall.width))
    });
    hosted.or(Some((own, false)))
}

/// The panes at the height of an eye, each carried on through its frame to the next.
fn glass<'a>(glazing: impl Iterator<Item = &'a Thing>, z: f64) -> Region {
    // The second cut misses a transom that the first may meet.
    let sections = glazing.map(|thing| thing.section(z + EYE).union(&thing.section(z + EYE + 0.2)));
    let pane = |part: Region| match Strip::around(part.rings().flatten()) {
        Some(strip) if strip.line.length() < NARROWEST => Region::default(),
        Some(strip) if strip.width < NARROWEST => {
            Region::stroke(&[strip.line.p0 - strip.way() * MULLION, strip.line.p1 + strip.way() * MULLION], PANE)
        }
        _ => part,
    };
    Region::union_all(&Vec::from_iter(sections.flat_map(|section| section.parts()).map(pane))).closed(2.0 * MULLION)
}
