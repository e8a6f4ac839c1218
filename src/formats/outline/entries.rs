//! A layout as the entries of a plan.

use floorsight_geometry::Region;
use kurbo::{Affine, Line, Point, Vec2};

use super::{Care, Layout, Obstacle, Room, Wall, is_sliver};
use crate::formats::text::quoted;
use crate::formats::{CameraEntry, PlanBuilder};
use crate::message::{Hint, some_of};
use crate::plan::{DoorEntry, Must, PersonEntry, Sight, SolidEntry, WindowEntry, ZoneEntry, to_micrometre};

/// In metres: how high cameras hang in a building whose drawing does not say.
pub(in crate::formats) const CAMERA_HEIGHT: f64 = 2.8;

/// No more rooms than this are listed in a warning.
const MOST_LISTED: usize = 24;

fn to_millimetre(metres: f64) -> f64 {
    (metres * 1e3).round() / 1e3 + 0.0
}

/// To the millimetre.
pub(in crate::formats) fn point(at: Point) -> [f64; 2] {
    [at.x, at.y].map(to_millimetre)
}

/// A `ring` to the millimetre. Where that makes it cross itself, the largest of its loops.
fn rounded(ring: impl Iterator<Item = Point>) -> Vec<[f64; 2]> {
    let corners = Vec::from_iter(ring.map(point));
    let first = Vec2::new(corners[0][0], corners[0][1]);
    let ring = Vec::from_iter(corners.iter().map(|&[x, y]| Point::new(x, y) - first));
    let wound = ring.windows(2).map(|ends| ends[0].to_vec2().cross(ends[1].to_vec2())).sum::<f64>().abs() / 2.0;
    let crossed =
        Some(Region::polygon(&ring, &[])).filter(|region| (region.area() - wound).abs() > 1e-5 * region.perimeter());
    let whole = crossed.and_then(|region| region.largest()?.rings().next());
    whole.map_or(corners, |ring| {
        ring.into_iter().map(|at| [at.x + first.x, at.y + first.y].map(to_micrometre)).collect()
    })
}

impl Layout {
    /// The building as `place` puts it, which only turns and moves it.
    pub(in crate::formats) fn builder(&self, place: Affine) -> PlanBuilder {
        let points = |line: &Vec<Point>| Vec::from_iter(line.iter().map(|&at| point(place * at)));
        let outline = |ring: &Vec<Point>| rounded(ring.iter().map(|&at| place * at));
        let holes = |rings: &[Vec<Point>]| {
            let kept =
                Vec::from_iter(rings[1..].iter().filter(|ring| !is_sliver(&Region::polygon(ring, &[]))).map(outline));
            (!kept.is_empty()).then_some(kept)
        };
        let solid = |wall: &Wall| match wall {
            Wall::Line(line, thickness) => SolidEntry::line(points(line), to_millimetre(*thickness)),
            Wall::Area(rings) => SolidEntry { holes: holes(rings), ..SolidEntry::area(outline(&rings[0])) },
        };
        let ends = |line: &Line| Some((point(place * line.p0), point(place * line.p1))).filter(|(from, to)| from != to);
        let zone = |(room, name): (&Room, String)| {
            let must = match room.care {
                Care::Private => Some(Must::Hide),
                Care::Masked => Some(Must::Mask),
                _ => None,
            };
            let outdoor = (room.care == Care::Outdoors).then_some(true);
            let (weight, mount) = (room.care == Care::Spared).then_some((0, false)).unzip();
            ZoneEntry {
                holes: holes(&room.rings),
                must,
                outdoor,
                weight,
                mount,
                ..ZoneEntry::named(name, outline(&room.rings[0]))
            }
        };
        let glass = self.glass.iter().map(|wall| SolidEntry { sight: Some(Sight::Glass), ..solid(wall) });
        let mut builder = PlanBuilder::new();
        (builder.version, builder.defaults.height) = (Some(3), Some(CAMERA_HEIGHT));
        builder.walls = self.walls.iter().map(solid).chain(glass).collect();
        let obstacle = |Obstacle { rings, name, height }: &Obstacle| SolidEntry {
            name: name.clone(),
            height: *height,
            holes: holes(rings),
            ..SolidEntry::area(outline(&rings[0]))
        };
        builder.obstacles = self.obstacles.iter().map(obstacle).collect();
        builder.people = points(&self.people).into_iter().map(PersonEntry::at).collect();
        builder.cameras = points(&self.cameras).into_iter().map(CameraEntry::at).collect();
        builder.doors = self.doors.iter().filter_map(ends).map(|(from, to)| DoorEntry::new(from, to)).collect();
        builder.windows = self.windows.iter().filter_map(ends).map(|(from, to)| WindowEntry::new(from, to)).collect();
        builder.zones = self.rooms.iter().zip(self.names()).map(zone).collect();
        builder
    }

    /// A different name for each room.
    pub(super) fn names(&self) -> Vec<String> {
        let mut counts = rustc_hash::FxHashMap::<Option<&str>, [usize; 2]>::default();
        self.rooms.iter().for_each(|room| counts.entry(room.name.as_deref()).or_default()[0] += 1);
        let mut names = Vec::new();
        for name in self.rooms.iter().map(|room| room.name.as_deref()) {
            names.push(loop {
                let [count, number] = counts.entry(name).or_default();
                *number += 1;
                let numbered = match name {
                    Some(name) if *count == 1 => break name.to_owned(),
                    Some(name) => format!("{name} ({number})"),
                    None => format!("Room {number}"),
                };
                if !counts.contains_key(&Some(numbered.as_str())) {
                    break numbered;
                }
            });
        }
        names
    }

    /// Names the rooms that are not watched.
    pub(in crate::formats) fn warnings(&self) -> Vec<String> {
        let (names, mut warnings) = (self.names(), Vec::new());
        for (care, what, key) in [
            (Care::Private, "no camera may see into the rooms that look private", "`must`"),
            (Care::Masked, "private rooms whose walls were not found are masked around their labels", "`area`"),
            (
                Care::Spared,
                "closets, shafts and small rooms with no name get no camera and do not count",
                "`weight` and `mount`",
            ),
        ] {
            let rooms = self.rooms.iter().zip(&names).filter(|(room, _)| room.care == care);
            let listed = some_of(rooms.map(|(_, name)| quoted(name)), MOST_LISTED);
            warnings.extend((!listed.is_empty()).then(|| format!("{what} ({listed}); a zone's {key} can change that")));
        }
        warnings
    }

    /// A sentence on the heights of the furniture.
    pub(in crate::formats) fn heights(&self) -> Option<String> {
        let named =
            self.obstacles.iter().filter_map(|it| Some(format!("{} {} m", quoted(it.name.as_ref()?), it.height?)));
        let listed = some_of(std::collections::BTreeSet::from_iter(named).into_iter(), MOST_LISTED);
        (!listed.is_empty()).then(|| format!("Heights of furniture: {listed} ({}).", Hint::Legend.set("NAME=1.4m")))
    }
}
