//! From what is solid on a floor to the items of a building: walls on their centre lines, doors and windows in them,
//! and the outline of each room. Drawings of paths and of pixels both end here.
//!
//! Each opening is first plugged with the wall that it interrupts, so that a wall runs through its doors. Two parallel
//! faces make a run, runs that meet make a polyline, and what no run explains stays an area.

mod entries;
mod found;
mod openings;
mod rooms;
mod runs;
mod shapes;
mod solid;
#[cfg(test)]
mod tests;
mod views;
mod walls;

use floorsight_geometry::near::signed_area;
use floorsight_geometry::{Region, simplified};
use kurbo::{Line, Point};

pub(super) use self::entries::{CAMERA_HEIGHT, point};
pub(super) use self::found::Found;
pub(super) use self::shapes::squareness;
pub(super) use self::solid::Solid;
pub(super) use self::views::{Shows, Title};

/// In square metres: a smaller room with no name is taken for a closet or a shaft.
const SMALL_ROOM: f64 = 4.0;

/// In metres: how far the outlines on a site may lie from those that were found.
const SITE_SLACK: f64 = 0.1;

/// What a tracer found, in metres near the origin.
#[derive(Debug, Clone, Default)]
pub(super) struct Traced {
    /// The walls. They may have gaps at the openings, or run through them.
    pub(super) solid: Region,
    /// Glass that is no straight window.
    pub(super) glass: Region,
    /// What stands on the floor and carries no camera.
    pub(super) obstacles: Region,
    /// Each from jamb to jamb, anywhere in the thickness of its wall or just beside it.
    pub(super) doors: Vec<Line>,
    pub(super) windows: Vec<Line>,
    /// The floor. It may reach under the walls, or stop short of them by `roughness`.
    pub(super) indoors: Region,
    pub(super) roughness: f64,
    /// What is no room, whatever `indoors` says.
    pub(super) outside: Region,
    /// Rooms whose ground is known, and that only lack their outlines. Others are looked for beside them.
    pub(super) known: Vec<Room>,
    /// How far a wall may lie from `solid`.
    pub(super) tolerance: f64,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Wall {
    /// A centre line and a thickness. A closed line ends on its first point.
    Line(Vec<Point>, f64),
    /// An outline, and then its holes.
    Area(Vec<Vec<Point>>),
}

/// What stands on the floor and carries no camera.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Obstacle {
    /// An outline, and then its holes.
    pub(super) rings: Vec<Vec<Point>>,
    pub(super) name: Option<String>,
    /// Without one it reaches the ceiling.
    pub(super) height: Option<f64>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Room {
    /// An outline on the centre lines of its walls, and then its holes.
    pub(super) rings: Vec<Vec<Point>>,
    /// Its floor, between the faces of its walls.
    pub(super) ground: Region,
    /// How many openings with no door lead to other rooms.
    pub(super) doorways: usize,
    /// A room without one gets a number.
    pub(super) name: Option<String>,
    pub(super) care: Care,
}

/// What a room asks of the cameras.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Care {
    #[default]
    Watched,
    /// No camera may see into it.
    Private,
    /// No camera stands in it, and each view into it is masked.
    Masked,
    /// It is watched, and lies in the open.
    Outdoors,
    /// It needs no camera and gets none, as a closet or a shaft.
    Spared,
}

/// The items of one floor.
#[derive(Debug, Clone, Default)]
pub(super) struct Layout {
    pub(super) walls: Vec<Wall>,
    pub(super) glass: Vec<Wall>,
    pub(super) obstacles: Vec<Obstacle>,
    pub(super) doors: Vec<Line>,
    pub(super) windows: Vec<Line>,
    /// The largest first.
    pub(super) rooms: Vec<Room>,
    pub(super) people: Vec<Point>,
    pub(super) cameras: Vec<Point>,
}

impl Traced {
    pub(super) fn layout(&self) -> Layout {
        let drawn = Solid::new(self.solid.clone(), self.tolerance);
        let (mut doors, plugs) = openings::seated(&drawn, &self.glass, &[&self.doors[..], &self.windows].concat());
        let windows = doors.split_off(self.doors.len());
        let solid = Solid::new(self.solid.union(&plugs), self.tolerance);
        let glass = Solid::new(self.glass.difference(&solid.region), self.tolerance);
        let ((walls, mut runs), (screens, panes)) = (walls::of(&solid), walls::of(&glass));
        runs.extend(panes);
        let built = Solid::new(solid.region.union(&self.glass), self.tolerance);
        let corners = walls.iter().chain(&screens).flat_map(|wall| match wall {
            Wall::Line(points, _) => &points[..],
            Wall::Area(_) => &[],
        });
        let rooms = rooms::of(self, &built, runs, corners.copied());
        let obstacles = self.obstacles.parts().into_iter().filter_map(|part| tidy_rings(&part, 0.0));
        let obstacles = obstacles.map(|rings| Obstacle { rings, ..Obstacle::default() }).collect();
        Layout { walls, glass: screens, obstacles, doors, windows, rooms, ..Layout::default() }
    }
}

impl Layout {
    /// Open `ground`, on which the `buildings` are solid.
    pub(super) fn of_site(ground: &Region, buildings: &Region) -> Self {
        let outline = |part: Region| tidy_rings(&part, SITE_SLACK);
        let site = ground.parts().into_iter().filter_map(outline).map(|rings| Room {
            ground: Region::polygon(&rings[0], &rings[1..]).difference(buildings),
            rings,
            name: Some("Site".into()),
            care: Care::Outdoors,
            doorways: 0,
        });
        let walls = buildings.parts().into_iter().filter_map(outline).map(Wall::Area).collect();
        Self { walls, rooms: site.collect(), ..Self::default() }
    }

    /// Spares the small rooms that have no name and that no way leads through.
    pub(super) fn spare_small_rooms(&mut self) {
        for room in self
            .rooms
            .iter_mut()
            .skip(1)
            .filter(|room| room.name.is_none() && room.care == Care::Watched && room.ground.area() < SMALL_ROOM)
        {
            let region = room.region();
            if self.doors.iter().filter(|door| region.distance(door.midpoint()) < 0.1).count() + room.doorways < 2 {
                room.care = Care::Spared;
            }
        }
    }
}

impl Wall {
    fn region(&self) -> Region {
        match self {
            Self::Line(points, thickness) => Region::stroke(points, *thickness),
            Self::Area(rings) => Region::polygon(&rings[0], &rings[1..]),
        }
    }

    /// Its centre line or its outline.
    fn points(&self) -> &[Point] {
        match self {
            Self::Line(points, _) => points,
            Self::Area(rings) => &rings[0],
        }
    }
}

impl Room {
    pub(super) fn region(&self) -> Region {
        Region::polygon(&self.rings[0], &self.rings[1..])
    }
}

/// Whether rounding `region` to the millimetre could leave it no area.
fn is_sliver(region: &Region) -> bool {
    region.area() <= 1e-3 * region.perimeter()
}

/// Each of some `rings` [`simplified`], of which the first is an outline. `None` if that has no area left.
fn simplified_rings(rings: &[Vec<Point>], slack: f64) -> Option<Vec<Vec<Point>>> {
    let simple = |ring: &Vec<Point>| {
        // The point that is furthest from another is a true corner.
        let start = (0..ring.len()).max_by(|&a, &b| ring[a].distance(ring[0]).total_cmp(&ring[b].distance(ring[0])))?;
        let mut kept = simplified(&[&ring[start..], &ring[..=start]].concat(), slack);
        kept.pop();
        let lowest = (0..kept.len()).min_by(|&a, &b| (kept[a].x + kept[a].y).total_cmp(&(kept[b].x + kept[b].y)))?;
        kept.rotate_left(lowest);
        (kept.len() > 2).then_some(kept)
    };
    Some([simple(rings.first()?)?].into_iter().chain(rings[1..].iter().filter_map(simple)).collect())
}

/// The outline and the holes of a connected `region`, simplified unless that makes them cross. `None` for a sliver.
pub(super) fn tidy_rings(region: &Region, slack: f64) -> Option<Vec<Vec<Point>>> {
    let rings = Vec::from_iter(region.rings());
    let simple = simplified_rings(&rings, slack).filter(|_| !is_sliver(region))?;
    let crossed = Region::even_odd(&simple).area() - simple.iter().map(|ring| signed_area(ring)).sum::<f64>();
    Some(if crossed < 1e-3 { simple } else { rings })
}
