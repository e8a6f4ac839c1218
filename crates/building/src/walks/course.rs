//! A floor as the middle of a disc finds it.

use floorsight_geometry::{Point, Rect, Region};

use crate::ground::SLIVER;
use crate::{Camera, Floor, Solid, SolidKind};

/// The diameter of the walker, unless another is given.
pub const USUAL_BODY: f64 = 0.5;
/// A wider walker would not fit between the items and the frame of a floor.
pub const WIDEST_BODY: f64 = 8.0;

/// One who climbs crosses whatever is lower than this.
const CLIMBED: f64 = 1.2;
/// The radius that a thinner walker is given, so that the margins below stay small beside it.
const LEAST_RADIUS: f64 = 0.002_5;
/// A gap that is exactly as wide as the walker stays open by twice this.
const PLAY: f64 = 1e-4;
/// More than the chords of an offset cut off.
pub(super) const CHORDS: f64 = 6e-4;
/// The outside begins this much before the walker is clear of the building, so that its edge runs within the grown
/// walls and doors and not along theirs.
const OVERLAP: f64 = 0.002;

/// Where a walk starts or ends.
#[derive(Debug, Clone, PartialEq)]
pub enum End {
    /// Clear of all zones and solids, and not enclosed by them.
    Outside,
    /// Touching this ground.
    Ground(Region),
    Point(Point),
}

impl End {
    /// The ground of all `ends` together.
    pub fn ground<'a>(ends: impl IntoIterator<Item = &'a Self>) -> Region {
        Region::union_all(ends.into_iter().filter_map(|end| if let Self::Ground(it) = end { Some(it) } else { None }))
    }
}

/// A floor and a walker.
pub struct Course<'a> {
    pub floor: &'a Floor,
    pub radius: f64,
    /// What the walker cannot cross, doors aside.
    pub(super) barriers: Region,
    /// Where its middle cannot be.
    pub(super) barred: Region,
    /// Where its middle is when it touches each door.
    pub(super) doors: Vec<Region>,
    pub(super) outside: Region,
    /// The ground, and what is climbed.
    footing: Region,
}

impl<'a> Course<'a> {
    /// For a disc whose diameter is `body`, up to [`WIDEST_BODY`].
    pub fn new(floor: &'a Floor, body: f64, climbs: bool) -> Self {
        let radius = (body / 2.0).max(LEAST_RADIUS);
        let is_low = |solid: &Solid| climbs && solid.height < CLIMBED;
        let together = |which: &dyn Fn(&Solid) -> bool| {
            Region::union_all(floor.solids.iter().filter(|solid| which(solid)).map(|solid| &solid.region))
        };
        let barriers = together(&|solid| !is_low(solid) && !matches!(solid.kind, SolidKind::Door(_)));
        let door = |door| together(&|solid| solid.kind == SolidKind::Door(door)).offset(radius - PLAY);
        let built = Region::union_all(floor.zones.iter().map(|zone| &zone.region).chain([&floor.solid]));
        let unbuilt = Region::rect(floor.frame).difference(&built.offset(radius - OVERLAP)).parts();
        let outside = unbuilt.into_iter().max_by(|one, other| one.bounds().area().total_cmp(&other.bounds().area()));
        Self {
            floor,
            radius,
            barred: barriers.offset(radius - PLAY),
            doors: (0..floor.doors.len()).map(door).collect(),
            outside: outside.unwrap_or_default(),
            footing: floor.ground.union(&together(&is_low).difference(&barriers)),
            barriers,
        }
    }

    /// Where a walker between `ends` can be watched. Their own ground does not count: it must be seen on the way.
    pub(super) fn watchable<'b>(&self, ends: impl IntoIterator<Item = &'b End>) -> Region {
        self.footing.difference(&End::ground(ends))
    }

    /// Where `camera` would see a walker, on the ground or off it.
    pub fn served(&self, camera: &Camera) -> Region {
        self.floor.served(camera, &self.floor.rules.need)
    }

    /// What is `served` of the `watchable` ground, less the slivers that rounding leaves.
    pub(super) fn watched(served: &Region, watchable: &Region) -> Region {
        served.intersection(watchable).offset_mitred(-SLIVER)
    }

    /// Where the middle of the walker is when any of it is on `watched` ground.
    pub(super) fn exposure(&self, watched: &Region) -> Region {
        watched.offset(self.radius)
    }

    /// Where the middle of the walker is when it is at one of `ends`.
    pub(super) fn reach<'b>(&self, ends: impl IntoIterator<Item = &'b End>) -> Region {
        let reach = |end: &End| match end {
            End::Outside => self.outside.clone(),
            End::Ground(ground) => ground.offset_mitred(-SLIVER).offset(self.radius + SLIVER + CHORDS),
            End::Point(point) => {
                Region::rect(Rect::from_center_size(*point, (PLAY, PLAY))).offset(self.radius + CHORDS)
            }
        };
        Region::union_all(&Vec::from_iter(ends.into_iter().map(reach)))
    }

    /// The doors whose line the middle of the walker cannot come onto.
    pub fn narrow_doors(&self) -> Vec<usize> {
        let is_narrow = |&door: &usize| {
            let line = self.floor.doors[door].line;
            self.barred.contains(line.midpoint())
                && Region::stroke(&[line.p0, line.p1], CHORDS).difference(&self.barred).is_empty()
        };
        (0..self.floor.doors.len()).filter(is_narrow).collect()
    }
}
