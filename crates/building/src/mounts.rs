//! The places where a camera may be added.
//!
//! They are measured from corners and along each zone's longest edge, so they move and turn with the building.

use floorsight_base::error::{Error, Result};
use floorsight_base::sort::SortOn;
use floorsight_geometry::{Line, Locator, Point, Rect, Region, Vec2};
use rustc_hash::FxHashMap;

use crate::{Building, Camera, Floor, Model, Optics, Zone};

/// More mounts than this are refused.
const MOST_MOUNTS: f64 = 5e6;
/// A corner that is nearer than this to the line between its neighbours is an error of rounding.
const STRAIGHT: f64 = 1.5e-3;
/// A length that passes a multiple of the spacing by less than this, as a drawing's rounding does, gets no further mount.
const ROUNDING: f64 = 3e-3;
/// A camera that is this near to a mount takes it.
const TAKEN: f64 = 0.02;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Mount {
    pub floor: usize,
    /// Rounded to the millimetre.
    pub at: Point,
    pub hanging: Hanging,
    /// Mounts for different heights at one point have the same spot. Spots are counted from 0.
    pub spot: usize,
    /// How many more cameras the spot carries. It is 1 but for a pole.
    pub cameras: usize,
}

/// All that decides which models a mount takes, and how high they hang there.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hanging {
    pub height: Option<f64>,
    /// Whether a pole or a zone gives the height. If not, the mount is for the models of that height alone.
    pub is_stated: bool,
    pub ceiling: Option<f64>,
    pub outdoor: bool,
}

impl Hanging {
    /// The optics of a camera of `model` on such a mount, if it may go there.
    pub fn optics(&self, model: &Model) -> Option<Optics> {
        let fits = self.is_stated || under(self.ceiling, model.optics.height) == self.height;
        (fits && (model.optics.outdoor || !self.outdoor)).then_some(Optics { height: self.height, ..model.optics })
    }
}

fn under(ceiling: Option<f64>, height: Option<f64>) -> Option<f64> {
    height.map(|height| height.min(ceiling.unwrap_or(f64::INFINITY)))
}

impl Building {
    /// The mounts for `models` that the `standing` cameras leave free. Neighbours along a wall follow each other.
    pub fn mounts<'a>(&self, models: &[Model], standing: impl IntoIterator<Item = &'a Camera>) -> Result<Vec<Mount>> {
        let standing = Vec::from_iter(standing);
        let (mut mounts, mut spots) = (Vec::new(), FxHashMap::default());
        for (place, floor) in self.floors.iter().enumerate().filter(|_| !models.is_empty()) {
            floor.check_mount_count()?;
            for (at, hanging, carries) in floor.mounts(models) {
                let taken = standing.iter().filter(|camera| camera.floor == place && camera.at.distance(at) < TAKEN);
                let (cameras, next) = (carries.saturating_sub(taken.count()), spots.len());
                if cameras > 0 {
                    let spot = *spots.entry((place, at.x.to_bits(), at.y.to_bits())).or_insert(next);
                    mounts.push(Mount { floor: place, at, hanging, spot, cameras });
                }
            }
        }
        Ok(mounts)
    }
}

impl Floor {
    /// The zones over which mounts lie in a lattice, and whether walls have mounts too.
    fn lattice_zones(&self) -> (Vec<&Zone>, bool) {
        let has_walls = self.zones.iter().all(|zone| zone.mount != Some(true));
        let has_lattice = |zone: &&Zone| match has_walls {
            true => zone.ceiling_mounts.unwrap_or(self.rules.ceiling_mounts),
            false => zone.mount == Some(true),
        };
        (self.zones.iter().filter(has_lattice).collect(), has_walls)
    }

    fn check_mount_count(&self) -> Result<()> {
        let spacing = self.rules.spacing;
        let around = |zone: &&Zone| Frame::of(&zone.region).bounds.inflate(spacing, spacing).area();
        let count = self.lattice_zones().0.iter().map(around).sum::<f64>() / (spacing * spacing);
        if count + self.solid.perimeter() / spacing <= MOST_MOUNTS {
            return Ok(());
        }
        Err(Error::limit(format!("mounts that are {spacing} m apart would number more than {MOST_MOUNTS}"))
            .with_help("raise `spacing` under [defaults]"))
    }

    /// Each mount's point, how cameras hang there, and how many.
    fn mounts(&self, models: &[Model]) -> Vec<(Point, Hanging, usize)> {
        let distinct = |mut heights: Vec<Option<f64>>| {
            heights.sort_on(|height| height.unwrap_or(-1.0));
            heights.dedup();
            heights
        };
        let own = distinct(models.iter().map(|model| under(self.ceiling, model.optics.height)).collect());
        let stated = self.zones.iter().map(|zone| under(self.ceiling, zone.height)).filter(Option::is_some);
        let (zones, mut mounts) = (Zones::new(self), Vec::new());
        for pole in &self.poles {
            let around = zones.around(pole.at);
            let stated = pole.height.or_else(|| around.iter().find_map(|zone| zone.height));
            let outdoor = around.iter().any(|zone| zone.outdoor);
            // A pole out of doors stands under no ceiling.
            let ceiling = self.ceiling.filter(|_| !outdoor || pole.height.is_none());
            let heights = if stated.is_some() { vec![under(ceiling, stated)] } else { own.clone() };
            let hang = |height| Hanging { height, is_stated: stated.is_some(), ceiling, outdoor };
            let heights = heights.into_iter().filter(|_| !around.iter().any(|zone| zone.is_private()));
            mounts.extend(heights.map(|height| (pole.at, hang(height), pole.cameras)));
        }
        for height in distinct(own.iter().copied().chain(stated).collect()) {
            for at in self.points_at(height.unwrap_or(0.0)) {
                let around = zones.around(at);
                let stated = under(self.ceiling, around.iter().find_map(|zone| zone.height));
                let is_barred = |zone: &&Zone| zone.is_private() || zone.mount == Some(false);
                let is_on_pole = self.poles.iter().any(|pole| pole.at.distance(at) < TAKEN);
                let is_for_height = stated.map_or(own.contains(&height), |_| stated == height);
                if is_for_height && !around.is_empty() && !around.iter().any(is_barred) && !is_on_pole {
                    let outdoor = around.iter().any(|zone| zone.outdoor);
                    let hanging = Hanging { height, is_stated: stated.is_some(), ceiling: self.ceiling, outdoor };
                    mounts.push((at, hanging, 1));
                }
            }
        }
        mounts
    }

    /// The points along walls and in lattices at which a camera is clear of all that is `height` high.
    fn points_at(&self, height: f64) -> Vec<Point> {
        let (standoff, spacing) = (self.rules.standoff.max(0.002), self.rules.spacing);
        let tall = || self.solids.iter().filter(|solid| solid.height >= height);
        let (lattices, has_walls) = self.lattice_zones();
        let mut points = Vec::new();
        if has_walls {
            let walls = Region::union_all(tall().filter(|solid| solid.mount).map(|solid| &solid.region));
            let locator = Locator::new(&walls);
            // The mitre of a sharp corner is far from the wall.
            let drawn_in = |at: Point| match locator.nearest_within(at, 6.0 * standoff) {
                Some(foot) if foot.distance(at) > 1.42 * standoff => foot + (at - foot).normalize() * 1.41 * standoff,
                _ => at,
            };
            for ring in walls.offset_mitred(standoff).rings().map(|ring| corners(ring, STRAIGHT.min(standoff / 10.0))) {
                for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                    let steps = ((from.distance(to) - ROUNDING) / spacing).ceil().max(1.0);
                    points.extend((0..steps as usize).map(|step| drawn_in(from.lerp(to, step as f64 / steps))));
                }
            }
        }
        lattices.into_iter().for_each(|zone| points.extend(lattice(&zone.region, spacing)));
        let solid = Locator::new(&Region::union_all(tall().map(|solid| &solid.region)));
        let least = (standoff - 0.005).max(standoff / 2.0);
        let rounded = |at: Point| Point::new((at.x * 1e3).round() / 1e3 + 0.0, (at.y * 1e3).round() / 1e3 + 0.0);
        let mut known = rustc_hash::FxHashSet::default();
        let clear = points.into_iter().map(rounded).filter(|&at| !solid.is_near(at, least));
        clear.filter(|at| known.insert((at.x.to_bits(), at.y.to_bits()))).collect()
    }
}

/// The zones of a floor, smallest first, ready for many points.
struct Zones<'a>(Vec<(&'a Zone, Rect, Locator)>);

impl<'a> Zones<'a> {
    /// A point that is this near to a zone lies in it.
    const SLACK: f64 = 5e-7;

    fn new(floor: &'a Floor) -> Self {
        let mut zones = Vec::from_iter(&floor.zones);
        zones.sort_on(|zone| zone.region.area());
        let ready = |zone: &'a Zone| (zone, zone.region.bounds().inflate(1e-3, 1e-3), Locator::new(&zone.region));
        Self(zones.into_iter().map(ready).collect())
    }

    fn around(&self, point: Point) -> Vec<&'a Zone> {
        let near = self.0.iter().filter(|(_, bounds, _)| bounds.contains(point));
        near.filter(|(_, _, locator)| locator.is_near(point, Self::SLACK)).map(|(zone, ..)| *zone).collect()
    }
}

/// The corners of `ring` that stand out by more than `straight`.
fn corners(mut ring: Vec<Point>, straight: f64) -> Vec<Point> {
    // The point that is farthest from another is a corner.
    let first = ring[0];
    let distance = |place: &usize| ring[*place].distance_squared(first);
    let farthest = (0..ring.len()).max_by(|one, other| distance(one).total_cmp(&distance(other)));
    ring.rotate_left(farthest.unwrap_or(0));
    let mut kept = vec![ring[0]];
    for (&at, &next) in ring[1..].iter().zip(ring.iter().cycle().skip(2)) {
        let last = kept[kept.len() - 1];
        let (way, step) = (next - last, at - last);
        let nearest = way * (step.dot(way) / way.hypot2().max(1e-18)).clamp(0.0, 1.0);
        kept.extend(((step - nearest).length() > straight).then_some(at));
    }
    kept
}

/// The rectangle around a region whose first axis runs along its longest edge.
pub(crate) struct Frame {
    along: Vec2,
    pub(crate) bounds: Rect,
}

impl Frame {
    pub(crate) fn of(region: &Region) -> Self {
        // Of edges that differ only by rounding, the first is taken.
        let longer = |best: Line, edge: Line| if edge.length() > best.length() + ROUNDING { edge } else { best };
        let along = region.edges().reduce(longer).map_or(Vec2::new(1.0, 0.0), |edge| (edge.p1 - edge.p0).normalize());
        let turned = |edge: Line| Point::new(edge.p0.to_vec2().dot(along), along.cross(edge.p0.to_vec2()));
        let dots = region.edges().map(turned).map(|point| Rect::from_points(point, point));
        Self { along, bounds: dots.reduce(|all, dot| all.union(dot)).unwrap_or_default() }
    }

    /// Where a point of the frame lies on the floor.
    pub(crate) fn on_floor(&self, x: f64, y: f64) -> Point {
        (self.along * x + Vec2::new(-self.along.y, self.along.x) * y).to_point()
    }
}

/// The points of `region` on a square lattice that is centred in its frame, or else one point inside it.
fn lattice(region: &Region, spacing: f64) -> Vec<Point> {
    let (frame, locator) = (Frame::of(region), Locator::new(region));
    let stops = |middle: f64, extent: f64| {
        let count = ((extent - ROUNDING) / spacing).ceil().max(1.0);
        (0..count as usize).map(move |step| middle + (step as f64 - (count - 1.0) / 2.0) * spacing)
    };
    let (centre, frame) = (frame.bounds.center(), &frame);
    let row = |y: f64| stops(centre.x, frame.bounds.width()).map(move |x| frame.on_floor(x, y));
    let is_inside = |&at: &Point| locator.contains(at) && locator.nearest_within(at, 1e-3).is_none();
    let points = Vec::from_iter(stops(centre.y, frame.bounds.height()).flat_map(row).filter(is_inside));
    if points.is_empty() { Vec::from_iter(region.inner_point()) } else { points }
}
