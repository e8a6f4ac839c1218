//! Why ground is not served: the camera or mount that comes nearest, each limit that it fails, and by how much.
//!
//! Every camera of the job, and every model on every mount, is aimed straight at the target as far as it may be, and is
//! then held against each limit. This explains an answer and proves nothing.

use floorsight_base::sort::SortOn;
use floorsight_geometry::{Point, Region};

use crate::search::{Freedom, Job};
use crate::sight::Screens;
use crate::{Camera, Demand, DemandSurvey, Floor, Head, Lens, Model, Need, Optics, bearing, direction, turn};

/// A region is stood for by its farthest corners in this many directions.
const DIRECTIONS: u32 = 16;
/// How many viewers that fail no other limit are tried for one that keeps all private zones out of its picture.
const MOST_PRYING: usize = 24;
/// Degrees, metres or pixels per metre by which a limit may be passed through rounding.
const SLACK: f64 = 1e-6;

/// How far one camera is from serving a target.
#[derive(Debug, Clone, PartialEq)]
pub struct Shortfall {
    /// The point that fares worst, unless one camera must serve all of the target.
    pub at: Option<Point>,
    /// As it is, or as it would be aimed.
    pub camera: Camera,
    /// Its place among the job's cameras, unless it would be added.
    pub own: Option<usize>,
    /// Empty if it could serve the target.
    pub misses: Vec<Miss>,
}

/// A limit that fails, with the worst figure over the target.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Miss {
    /// The demand does not count its model.
    Model,
    /// With the place among the floor's solids of one that is in the way.
    Sight {
        solid: Option<usize>,
    },
    Side {
        degrees: f64,
    },
    /// It would look down little enough from `height` or lower, or from `distance` or further.
    Down {
        degrees: f64,
        height: f64,
        distance: f64,
    },
    Range {
        distance: f64,
    },
    /// It would be sharp enough `within` a distance, if any is near enough.
    Density {
        density: f64,
        within: Option<f64>,
    },
    /// The degrees by which the target lies beside the picture, and below it or if negative above it.
    Picture {
        beside: f64,
        below: f64,
        framing: Framing,
    },
    /// Aimed at the target, it looks into this zone.
    Private {
        zone: usize,
    },
}

/// What would bring a target into the picture.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Framing {
    Set(Head),
    /// It takes a lens with these two fields of view.
    Wider([f64; 2]),
}

/// A camera that might serve a target. One with no heads is still to be aimed.
struct Viewer {
    camera: Camera,
    own: Option<usize>,
}

/// What one camera is to serve.
struct Target<'a> {
    floor: &'a Floor,
    demand: Option<&'a Demand>,
    need: &'a Need,
    /// Never empty.
    points: Vec<Point>,
    /// The region that the points stand for, if it is more than a point.
    region: Option<&'a Region>,
}

impl Job<'_> {
    /// Why `demand` on `floor` is not met, where `found` says that it is not. If it asks for several views, it is about
    /// the last camera that it needs. `None` if there are not that many cameras and mounts.
    pub fn shortfall(&self, floor: usize, demand: &Demand, found: &DemandSurvey) -> Option<Shortfall> {
        let (viewers, floor) = (self.viewers(floor, Some(demand)), &self.building.floors[floor]);
        let target = |points, region| Target { floor, demand: Some(demand), need: &demand.need, points, region };
        let inside = found.missed.inner_point()?;
        if demand.single {
            let side = &demand.sides[found.side];
            return target(outermost(side).chain([inside]).collect(), Some(side)).nearest(&viewers);
        }
        // A point on the rim of what is missed is all but served, and its figures would say nothing.
        let core = found.missed.offset_mitred(-0.002);
        let each = outermost(&core).chain([inside]).map(|point| target(vec![point], None).nearest(&viewers));
        let each = each.collect::<Option<Vec<_>>>()?;
        each.into_iter().max_by(|one, other| one.severity(&demand.need).total_cmp(&other.severity(&demand.need)))
    }

    /// The same for one `point` of the ground.
    pub fn shortfall_at(&self, floor: usize, point: Point, need: &Need) -> Option<Shortfall> {
        let target =
            Target { floor: &self.building.floors[floor], demand: None, need, points: vec![point], region: None };
        target.nearest(&self.viewers(floor, None))
    }

    fn viewers(&self, floor: usize, demand: Option<&Demand>) -> Vec<Viewer> {
        let own = self.cameras.iter().enumerate().filter(|(_, (camera, _))| camera.floor == floor);
        let own = own.map(|(place, (camera, freedom))| {
            let heads = if *freedom == Freedom::Fixed { camera.heads.clone() } else { Vec::new() };
            Viewer { camera: Camera { heads, ..camera.clone() }, own: Some(place) }
        });
        let counts = |model: &Model| demand.is_none_or(|demand| demand.admits(model.place));
        let mut models: Vec<Model> = Vec::new();
        for model in self.models.iter().filter(|model| counts(model) || !self.models.iter().any(counts)) {
            if !models.iter().any(|known| outdoes(known, model)) {
                models.retain(|known| !outdoes(model, known));
                models.push(model.clone());
            }
        }
        let mounts = self.building.mounts(&models, self.cameras.iter().map(|(camera, _)| camera)).unwrap_or_default();
        let added = mounts.iter().filter(|mount| mount.floor == floor).flat_map(|mount| {
            models.iter().filter_map(move |model| {
                let optics = mount.hanging.optics(model)?;
                let camera = Camera { floor, at: mount.at, model: model.place, optics, heads: Vec::new() };
                Some(Viewer { camera, own: None })
            })
        });
        own.chain(added).collect()
    }
}

/// Whether `one` model can serve, wherever it may hang, any one target that `other` can.
fn outdoes(one: &Model, other: &Model) -> bool {
    let figures = |Model { optics, .. }: &Model| {
        let ([narrow, wide], outdoor) = (optics.fov, f64::from(u8::from(optics.outdoor)));
        let upright = optics.vertical_fov_at(wide).unwrap_or(180.0);
        [optics.sharpness(narrow), optics.sharpness(wide), wide, upright, optics.range, outdoor]
    };
    (one.optics.height, one.optics.tilt) == (other.optics.height, other.optics.tilt)
        && figures(one).into_iter().zip(figures(other)).all(|(one, other)| one >= other)
}

/// The corners of `region` that lie farthest out.
fn outermost(region: &Region) -> impl Iterator<Item = Point> + use<> {
    let farthest = |step: u32| {
        let way = direction(360.0 * (f64::from(step) + 0.37) / f64::from(DIRECTIONS));
        region.edges().map(|edge| edge.p0).max_by(|one, other| (*one - *other).dot(way).total_cmp(&0.0))
    };
    let mut corners = Vec::from_iter((0..DIRECTIONS).filter_map(farthest));
    corners.dedup();
    corners.into_iter()
}

impl Shortfall {
    /// Greater for more misses, and for wider ones.
    fn severity(&self, need: &Need) -> f64 {
        let severity = |miss: &Miss| match *miss {
            Miss::Model => 100.0,
            Miss::Sight { .. } => 50.0,
            Miss::Side { degrees } => degrees / need.max_side.max(1.0),
            Miss::Down { degrees, .. } => degrees / need.max_down.max(1.0),
            Miss::Range { distance } => 1.0 + (distance / self.camera.optics.range).ln(),
            Miss::Density { density, .. } => 1.0 + (need.density / density).ln().min(10.0),
            Miss::Picture { beside, below, .. } => 1.0 + (beside + below.abs()) / 45.0,
            Miss::Private { .. } => 0.5,
        };
        self.misses.iter().map(severity).sum()
    }
}

impl Target<'_> {
    /// The viewer that comes nearest, after those that give all but the last of the views that are asked for.
    fn nearest(&self, viewers: &[Viewer]) -> Option<Shortfall> {
        let views = self.demand.map_or(1, |demand| usize::from(demand.views));
        // Sight is mutual, so what a point sees at a camera's height is where a camera sees it from.
        let mut sights: Vec<(Option<f64>, Vec<Region>)> = Vec::new();
        let mut hidden = |camera: &Camera| {
            let (height, target) = (camera.optics.height, self.need.target_height);
            let known = sights.iter().position(|(known, _)| *known == height).unwrap_or_else(|| {
                let from =
                    |&point: &Point| self.floor.in_sight(point, Some(target), height.unwrap_or(target), f64::INFINITY);
                sights.push((height, self.points.iter().map(from).collect()));
                sights.len() - 1
            });
            sights[known].1.iter().position(|sight| !sight.contains(camera.at)).map(|point| self.points[point])
        };
        let mut viewers = Vec::from_iter(viewers.iter().map(|viewer| (viewer, hidden(&viewer.camera))));
        if views == 1 && viewers.iter().any(|(viewer, hidden)| viewer.own.is_none() && hidden.is_none()) {
            viewers.retain(|(_, hidden)| hidden.is_none());
        }
        let tried = viewers.into_iter().map(|(viewer, hidden)| (self.shortfall(viewer, hidden.is_some()), hidden));
        let mut tried = Vec::from_iter(tried.map(|(shortfall, hidden)| {
            let distance = shortfall.camera.at.distance(self.points[0]);
            ((shortfall.severity(self.need), distance), shortfall, hidden)
        }));
        tried.sort_on(|one| one.0);
        let mut taken = rustc_hash::FxHashSet::default();
        tried.retain(|(_, it, _)| taken.insert((it.own, it.camera.at.x.to_bits(), it.camera.at.y.to_bits())));
        let able = tried.iter().take_while(|(_, shortfall, _)| shortfall.misses.is_empty()).count();
        let mut sample = tried[..able].iter().step_by(able.div_ceil(MOST_PRYING).max(1));
        let chosen = match views {
            1 => sample.find(|(_, shortfall, _)| self.pries(&shortfall.camera).is_none()).or(tried.first()),
            _ => tried.get(views - 1),
        };
        let (_, mut shortfall, hidden) = chosen?.clone();
        for miss in &mut shortfall.misses {
            if let (Miss::Sight { solid }, Some(point)) = (miss, hidden) {
                *solid = self.blocker(&shortfall.camera, point);
            }
        }
        if shortfall.misses.is_empty() {
            shortfall.misses.extend(self.pries(&shortfall.camera).map(|zone| Miss::Private { zone }));
        }
        Some(shortfall)
    }

    fn shortfall(&self, viewer: &Viewer, is_hidden: bool) -> Shortfall {
        let (mut camera, need) = (viewer.camera.clone(), self.need);
        if camera.heads.is_empty() {
            camera.heads.push(self.aim(camera.at, &camera.optics));
        }
        let worst = |figure: &dyn Fn(Point) -> f64| self.points.iter().map(|&point| figure(point)).fold(0.0, f64::max);
        let far = worst(&|point| camera.at.distance(point));
        let near = self.region.map_or(far, |region| region.distance(camera.at));
        let drop = camera.optics.height.map_or(0.0, |height| height - need.target_height);
        let mut misses = Vec::from_iter(self.demand.filter(|demand| !demand.admits(camera.model)).map(|_| Miss::Model));
        misses.extend(is_hidden.then_some(Miss::Sight { solid: None }));
        if let Some(facing) = need.facing {
            let degrees = crate::survey::widest_side(self.points.iter().copied(), camera.at, facing);
            misses.extend((degrees > need.max_side + SLACK).then_some(Miss::Side { degrees }));
            let (degrees, slope) = (drop.atan2(near).to_degrees(), need.max_down.to_radians().tan());
            let (height, distance) = (need.target_height + near * slope, drop / slope);
            misses.extend((degrees > need.max_down + SLACK).then_some(Miss::Down { degrees, height, distance }));
        }
        misses.extend((far > camera.optics.range + SLACK).then_some(Miss::Range { distance: far }));
        // Each point is left to the head that has it nearest to its picture, and of those to the sharpest.
        let (mut beside, mut below, mut density, mut sharpness) = (0.0_f64, 0.0_f64, f64::INFINITY, f64::INFINITY);
        for &point in &self.points {
            let rank = |lens: &Lens| (self.outside(lens, point).map(f64::abs).iter().sum::<f64>(), -lens.sharpness);
            let lenses = camera.lenses().map(|lens| (rank(&lens), lens));
            let best = lenses.reduce(|best, other| if other.0 < best.0 { other } else { best });
            let (_, lens) = best.expect("the camera has a head");
            let [across, down] = self.outside(&lens, point);
            (beside, below) = (beside.max(across), if down.abs() > below.abs() { down } else { below });
            (density, sharpness) =
                (density.min(lens.density(point, need.target_height)), sharpness.min(lens.sharpness));
        }
        if density < need.density - SLACK {
            let within = Some(((sharpness / need.density).powi(2) - drop * drop).sqrt()).filter(|it| it.is_finite());
            misses.push(Miss::Density { density, within });
        }
        if beside > 0.0 || below != 0.0 {
            misses.push(Miss::Picture { beside, below, framing: self.framing(&camera) });
        }
        Shortfall { at: self.region.is_none().then_some(self.points[0]), camera, own: viewer.own, misses }
    }

    /// The degrees by which `point` lies beside the picture of `lens`, and below it.
    fn outside(&self, lens: &Lens, point: Point) -> [f64; 2] {
        let [across, down] = lens.angles(point, self.need.target_height);
        let past = |angle: f64, fov: f64| Some(angle.abs() - fov / 2.0).filter(|&past| past > SLACK).unwrap_or(0.0);
        [past(across, lens.fov), past(down, lens.vertical_fov.unwrap_or(180.0)).copysign(down) + 0.0]
    }

    fn is_framed(&self, lens: &Lens) -> bool {
        self.points.iter().all(|&point| self.outside(lens, point) == [0.0; 2])
    }

    /// The setting in whole degrees that centres the target, at the narrowest zoom that holds it.
    fn aim(&self, at: Point, optics: &Optics) -> Head {
        let middle = |figure: &dyn Fn(Point) -> f64| {
            let figures = || self.points.iter().map(|&point| figure(point));
            figures().fold(f64::INFINITY, f64::min).midpoint(figures().fold(f64::NEG_INFINITY, f64::max))
        };
        let (ahead, drop) =
            (bearing(self.points[0] - at), optics.height.map_or(0.0, |it| it - self.need.target_height));
        let heading = (ahead + middle(&|point| turn(ahead, bearing(point - at)))).round().rem_euclid(360.0);
        let tilt = optics.tilt.unwrap_or_else(|| middle(&|point| drop.atan2(at.distance(point)).to_degrees()).round());
        let (head, [mut narrow, mut wide]) = (|fov| Head { heading, tilt: tilt + 0.0, fov }, optics.fov);
        if self.is_framed(&optics.lens(at, head(narrow))) {
            return head(narrow);
        }
        while wide - narrow >= 2.0 {
            let fov = narrow.midpoint(wide).round();
            *(if self.is_framed(&optics.lens(at, head(fov))) { &mut wide } else { &mut narrow }) = fov;
        }
        head(wide)
    }

    fn framing(&self, camera: &Camera) -> Framing {
        let head = self.aim(camera.at, &Optics { tilt: None, ..camera.optics });
        let lens = camera.optics.lens(camera.at, head);
        let angles = || self.points.iter().map(|&point| lens.angles(point, self.need.target_height));
        let extent = [0, 1].map(|axis| 2.0 * angles().map(|angles| angles[axis].abs()).fold(0.0, f64::max));
        if self.is_framed(&lens) { Framing::Set(head) } else { Framing::Wider(extent) }
    }

    /// A zone that must be hidden and that `camera` looks into.
    fn pries(&self, camera: &Camera) -> Option<usize> {
        let glimpses = self.floor.glimpses(Screens::DoorsShut, camera.at, camera.optics.height);
        camera.lenses().find_map(|lens| lens.shows(&glimpses).next()).map(|glimpse| glimpse.zone)
    }

    /// The place of the first solid on the way from `camera` to `point` that the line of sight does not pass over.
    fn blocker(&self, camera: &Camera, point: Point) -> Option<usize> {
        let (way, target) = (point - camera.at, self.need.target_height);
        let height = camera.optics.height.unwrap_or(target);
        let solids = self.floor.solids.iter().enumerate().filter(|(_, solid)| Screens::Serving.holds(solid));
        let crossings = solids.flat_map(|(place, solid)| {
            solid.region.edges().filter_map(move |edge| {
                let (side, start) = (edge.p1 - edge.p0, edge.p0 - camera.at);
                let [share, along] = [side, way].map(|vector| start.cross(vector) / way.cross(side));
                let crosses = (0.0..=1.0).contains(&share) && (0.0..=1.0).contains(&along);
                (crosses && height + share * (target - height) < solid.height).then_some((share, place))
            })
        });
        crossings.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, place)| place)
    }
}

#[cfg(test)]
mod tests {
    use floorsight_base::testing::trials;
    use floorsight_geometry::{Rect, Vec2};

    use super::*;
    use crate::{Asks, Building, Control, Items, Must, Rules, Solid, Survey, Zone};

    /// A hall with a pillar, and a square that asks this.
    fn hall(asks: &Asks) -> Building {
        let zone = |rect, asks| Zone { region: Region::rect(rect), asks, ..Zone::default() };
        let zones = vec![
            zone(Rect::new(0.0, 0.0, 20.0, 20.0), Asks::default()),
            zone(Rect::new(9.0, 9.0, 11.0, 10.0), asks.clone()),
        ];
        let solids = vec![Solid::obstacle(Region::rect(Rect::new(6.0, 12.0, 9.0, 13.0)), 2.5)];
        Building::new(Vec2::ZERO, vec![Items { zones, solids, ..Items::default() }], Rules::default(), &[]).unwrap()
    }

    #[test]
    fn a_failed_demand_has_a_miss_and_the_cures_of_all_misses_meet_it() {
        let mut cured = 0;
        trials(150, |rng| {
            let (density, facing) = (Some(50.0 + 300.0 * rng.f64()), Some(360.0 * rng.f64()));
            let mut asks = Asks { must: Some(Must::See), single: Some(true), density, facing, ..Asks::default() };
            let (fov, height) = (20.0 + 90.0 * rng.f64(), Some(1.0 + 5.0 * rng.f64()));
            let (vertical_fov, range) = (Some([0.6 * fov; 2]), 3.0 + 15.0 * rng.f64());
            let optics =
                Optics { fov: [fov; 2], vertical_fov, pixels: Some(1920.0), range, height, ..Optics::default() };
            let at = Point::new(10.0, 9.5) + direction(360.0 * rng.f64()) * (4.8 + 4.0 * rng.f64());
            let heads = vec![Head {
                heading: bearing(Point::new(10.0, 9.5) - at) + 90.0 * rng.f64(),
                tilt: 40.0 * rng.f64(),
                fov,
            }];
            let mut camera = Camera { floor: 0, at, model: None, optics, heads };
            let judge = |asks: &Asks, camera: &Camera| {
                let building = hall(asks);
                let found = Survey::new(&building, vec![camera.clone()], &Control::new()).floors[0].demands[0].clone();
                let job =
                    Job { building: &building, cameras: vec![(camera.clone(), Freedom::Fixed)], models: Vec::new() };
                (!found.holds).then(|| job.shortfall(0, &building.floors[0].demands[0], &found).unwrap().misses)
            };
            let Some(misses) = judge(&asks, &camera) else { return };
            assert!(!misses.is_empty());
            for miss in misses {
                match miss {
                    Miss::Side { degrees } => asks.max_side = Some(degrees + 0.1),
                    Miss::Down { degrees, .. } => asks.max_down = Some(degrees + 0.1),
                    Miss::Range { distance } => camera.optics.range = distance + 0.01,
                    Miss::Density { density, .. } => asks.density = Some(density - 0.1),
                    Miss::Picture { framing: Framing::Set(head), .. } => camera.heads = vec![head],
                    Miss::Sight { solid } => return assert_eq!(solid, Some(0)),
                    Miss::Picture { framing: Framing::Wider([across, upright]), .. } => {
                        return assert!(across > fov || upright > 0.6 * fov);
                    }
                    Miss::Model | Miss::Private { .. } => panic!("{miss:?}"),
                }
            }
            assert_eq!(judge(&asks, &camera), None);
            cured += 1;
        });
        assert!(cured > 50);
    }
}
