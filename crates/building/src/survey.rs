//! What a set of cameras sees of a building, measured on its polygons.

use std::cmp::Reverse;

use floorsight_base::sort::SortOn;
use floorsight_geometry::{Point, Region};

use crate::ground::solid_parts;
use crate::privacy::{HEAD_HEIGHT, MARGIN};
use crate::sight::{Screens, footprint};
use crate::{Building, Camera, Control, Demand, Floor, Must, Need, bearing, turn};

/// All that is known of some cameras in a building.
#[derive(Debug, Clone, PartialEq)]
pub struct Survey {
    pub cameras: Vec<Camera>,
    /// One for each camera.
    pub views: Vec<View>,
    pub floors: Vec<FloorSurvey>,
    /// The ground of all floors that has weight.
    pub total: Amount,
}

/// How much of some ground is served, in square metres and in weighted square metres.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Amount {
    pub area: f64,
    pub seen_area: f64,
    pub weight: f64,
    pub seen_weight: f64,
}

impl Amount {
    fn add(&mut self, weight: f64, area: f64, seen_area: f64) {
        let seen_area = seen_area.min(area);
        (self.area, self.seen_area) = (self.area + area, self.seen_area + seen_area);
        (self.weight, self.seen_weight) = (self.weight + weight * area, self.seen_weight + weight * seen_area);
    }
}

/// What one camera sees.
#[derive(Debug, Clone, PartialEq)]
pub struct View {
    /// The ground that it serves, of any weight, but none that is private.
    pub served: Region,
    /// The square metres of that which no other camera serves.
    pub alone_area: f64,
    /// The zones of its floor that must be hidden, and that it looks into with the doors shut.
    pub breaches: Vec<usize>,
    pub masks: Vec<Mask>,
}

/// A part of a picture that shows a private zone, at least when the doors are open. A zone may take several.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Mask {
    pub head: usize,
    pub zone: usize,
    /// Its left, top, right and bottom, as shares of the picture's width and height from its top left corner.
    pub part: [f64; 4],
}

#[derive(Debug, Clone, PartialEq)]
pub struct FloorSurvey {
    /// The ground of any weight that is served.
    pub seen: Region,
    /// The ground with weight that is not served, in connected areas with their weights, heaviest first.
    pub blind: Vec<(Region, f64)>,
    /// The ground that has weight.
    pub total: Amount,
    /// One for each zone of the floor.
    pub zones: Vec<ZoneSurvey>,
    /// One for each demand of the floor.
    pub demands: Vec<DemandSurvey>,
    /// For each door, whether the middle of the ground in front of it is served on some side.
    pub doors_seen: Vec<bool>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct ZoneSurvey {
    /// All of its ground, whatever the weight. For a zone that must be hidden, what is seen is `exposed`.
    pub amount: Amount,
    /// Whether its `must` holds, if it has one.
    pub holds: Option<bool>,
    /// Where a zone that must be hidden is in a picture, at the height of feet, hands or heads.
    pub exposed: Region,
}

#[derive(Debug, Clone, PartialEq)]
pub struct DemandSurvey {
    pub holds: bool,
    /// The side that comes nearest to being seen.
    pub side: usize,
    /// What of that side has too few views. Where one camera must serve it all, what the best camera misses.
    pub missed: Region,
    /// The fewest cameras that a point gets, up to the number that is asked for.
    pub least_views: u8,
    /// If it holds and asks for a density: every point gets at least this from its best camera.
    pub least_density: Option<f64>,
    /// The cameras that serve any of it, and with `single` all of it.
    pub cameras: Vec<usize>,
    /// With `single`, how the sharpest of those cameras sees it.
    pub task: Option<TaskView>,
}

/// How one camera sees a zone. Each figure is the worst over the zone.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TaskView {
    pub camera: usize,
    /// Along the floor.
    pub distance: f64,
    /// The degrees between the zone's facing and the way to the camera, if it has a facing.
    pub side: Option<f64>,
    /// The degrees that the camera looks down.
    pub down: f64,
    pub density: f64,
}

impl Survey {
    /// Takes a few polygon booleans for each camera and each zone, on the threads of `control`, and is never cut short.
    pub fn new(building: &Building, cameras: Vec<Camera>, control: &Control) -> Self {
        let is_large = cameras.len() > 8;
        let mut views = control
            .map(cameras.len(), is_large, |place| View::new(&building.floors[cameras[place].floor], &cameras[place]));
        let alone = control.map(cameras.len(), is_large, |place| {
            let (camera, mut left) = (&cameras[place], views[place].served.clone());
            let is_near = |&other: &usize| {
                other != place
                    && cameras[other].floor == camera.floor
                    && views[other].served.bounds().overlaps(left.bounds())
            };
            let mut near = Vec::from_iter((0..cameras.len()).filter(is_near));
            near.sort_on(|&other| cameras[other].at.distance(camera.at));
            // The edges of many views cross far too often for one union, and the nearest views leave little.
            for few in near.chunks(3) {
                if !left.is_empty() {
                    left = left.difference(&Region::union_all(few.iter().map(|&other| &views[other].served)));
                }
            }
            left.area()
        });
        views.iter_mut().zip(alone).for_each(|(view, area)| view.alone_area = area);
        let floor = |(place, floor)| {
            let here = cameras.iter().zip(&views).enumerate().filter(|(_, (camera, _))| camera.floor == place);
            survey_floor(floor, &Vec::from_iter(here.map(|(place, (camera, view))| (place, camera, view))), control)
        };
        let floors: Vec<FloorSurvey> = building.floors.iter().enumerate().map(floor).collect();
        let sum = |figure: fn(Amount) -> f64| floors.iter().map(|floor| figure(floor.total)).sum();
        let total = Amount {
            area: sum(|amount| amount.area),
            seen_area: sum(|amount| amount.seen_area),
            weight: sum(|amount| amount.weight),
            seen_weight: sum(|amount| amount.seen_weight),
        };
        Self { cameras, views, floors, total }
    }

    /// Whether every `must` holds.
    pub fn holds(&self) -> bool {
        self.views.iter().all(|view| view.breaches.is_empty())
            && self.floors.iter().flat_map(|floor| &floor.demands).all(|demand| demand.holds)
    }
}

impl View {
    /// What `camera` sees of `floor`, with its `alone_area` left at 0.
    pub fn new(floor: &Floor, camera: &Camera) -> Self {
        let mut served: Vec<(Need, Region)> = Vec::new();
        let pieces = floor.pieces.iter().map(|piece| {
            let known = served.iter().position(|(need, _)| *need == piece.need).unwrap_or_else(|| {
                served.push((piece.need, floor.served(camera, &piece.need)));
                served.len() - 1
            });
            served[known].1.intersection(&piece.region)
        });
        let served = Region::union_all(&Vec::from_iter(pieces));
        let [shut, open] = [Screens::DoorsShut, Screens::DoorsOpen]
            .map(|screens| floor.glimpses(screens, camera.at, camera.optics.height));
        let (mut breaches, mut masks) = (Vec::new(), Vec::new());
        for (head, lens) in camera.lenses().enumerate() {
            breaches.extend(lens.widened(MARGIN).shows(&shut).map(|glimpse| glimpse.zone));
            for shown in Vec::from_iter(lens.widened(MARGIN).shows(&open)).chunk_by(|one, other| one.zone == other.zone)
            {
                masks.extend(lens.parts_of_picture(shown).into_iter().map(|part| Mask {
                    head,
                    zone: shown[0].zone,
                    part,
                }));
            }
        }
        breaches.sort_unstable();
        breaches.dedup();
        Self { served, alone_area: 0.0, breaches, masks }
    }
}

fn survey_floor(floor: &Floor, cameras: &[(usize, &Camera, &View)], control: &Control) -> FloorSurvey {
    let seen = Region::union_all(cameras.iter().map(|(_, _, view)| &view.served));
    let unseen = Vec::from_iter(floor.pieces.iter().map(|piece| piece.region.difference(&seen)));
    let weighted = || floor.pieces.iter().zip(&unseen).filter(|(piece, _)| piece.weight > 0.0);
    let mut total = Amount::default();
    weighted()
        .for_each(|(piece, unseen)| total.add(piece.weight, piece.region.area(), piece.region.area() - unseen.area()));
    let weigh = |area: Region| {
        let weight: f64 = match floor.pieces.iter().filter(|piece| piece.weight > 0.0).collect::<Vec<_>>()[..] {
            [only] => only.weight * area.area(),
            _ => weighted().map(|(piece, unseen)| piece.weight * unseen.intersection(&area).area()).sum(),
        };
        (area, weight)
    };
    let mut blind =
        Vec::from_iter(solid_parts(&Region::union_all(weighted().map(|(_, unseen)| unseen))).into_iter().map(weigh));
    blind.sort_on(|one| Reverse(one.1));
    let plain = Vec::from_iter(cameras.iter().map(|&(place, camera, _)| (place, camera)));
    let demands = Vec::from_iter(floor.demands.iter().map(|demand| survey_demand(floor, demand, &plain)));
    let zones = control.map(floor.zones.len(), floor.zones.len() > 16, |place| {
        let (zone, mut amount) = (&floor.zones[place], Amount::default());
        let intruders = Vec::from_iter(cameras.iter().filter(|(_, _, view)| view.breaches.contains(&place)));
        let exposed = Vec::from_iter(intruders.iter().map(|(_, camera, _)| pictured(floor, camera)));
        let private = floor.private.iter().find(|(zone, _)| *zone == place).map(|(_, ground)| ground);
        let exposed = private.map_or_else(Region::default, |ground| Region::union_all(&exposed).intersection(ground));
        match private {
            Some(ground) => amount.add(0.0, ground.area(), exposed.area()),
            None => floor.pieces.iter().zip(&unseen).for_each(|(piece, unseen)| {
                let area = piece.region.intersection(&zone.region).area();
                amount.add(piece.weight, area, (area - unseen.intersection(&zone.region).area()).max(0.0));
            }),
        }
        let demand = floor.demands.iter().position(|demand| demand.source == crate::Source::Zone(place));
        let holds = zone.asks.must.map(|must| match must {
            Must::See => demand.is_some_and(|demand| demands[demand].holds),
            Must::Hide | Must::Mask => intruders.is_empty(),
        });
        ZoneSurvey { amount, holds, exposed }
    });
    let is_seen =
        |(place, door)| match floor.demands.iter().position(|demand| demand.source == crate::Source::Door(place)) {
            Some(demand) => demands[demand].holds,
            None => floor.thresholds(door).iter().any(|(patch, _)| seen.contains(patch.centroid())),
        };
    let doors_seen = floor.doors.iter().enumerate().map(is_seen).collect();
    FloorSurvey { seen, blind, total, zones, demands, doors_seen }
}

/// Where feet, hands or heads are in a picture of `camera` with the doors shut, however far and blurred.
fn pictured(floor: &Floor, camera: &Camera) -> Region {
    let at_height = |target_height: f64| {
        let (need, height) = (Need { target_height, ..Need::default() }, camera.optics.height.unwrap_or(target_height));
        let sight = floor.in_sight_past(Screens::DoorsShut, camera.at, height, target_height, f64::INFINITY);
        let lenses = camera.lenses().map(|lens| crate::Lens { range: f64::INFINITY, ..lens });
        Region::union_all(&Vec::from_iter(lenses.map(|lens| footprint(&lens, &need, sight.bounds()))))
            .intersection(&sight)
    };
    Region::union_all(&[0.0, HEAD_HEIGHT / 2.0, HEAD_HEIGHT].map(at_height))
}

/// What `region` holds that fewer than 1, 2 and so on up to `count` of `views` do, each without its slivers.
pub(crate) fn shortages(region: &Region, views: &[Region], count: u8) -> Vec<Region> {
    let mut short = vec![region.clone(); usize::from(count)];
    if count == 1 {
        short[0] = region.difference(&Region::union_all(views));
    }
    for view in views.iter().filter(|_| count > 1) {
        for level in (0..short.len()).rev() {
            let still = short[level].difference(view);
            short[level] = if level == 0 { still } else { still.union(&short[level - 1]) };
        }
    }
    short.iter().map(|short| Region::union_all(&solid_parts(short))).collect()
}

/// How each side of `demand` is served by `cameras`, with `need` in place of its own.
pub(crate) fn judge(floor: &Floor, demand: &Demand, need: &Need, cameras: &[(usize, &Camera)]) -> Vec<DemandSurvey> {
    let bounds = Region::union_all(&demand.sides).bounds();
    let may_reach = |camera: &Camera| {
        let nearest = Point::new(camera.at.x.clamp(bounds.x0, bounds.x1), camera.at.y.clamp(bounds.y0, bounds.y1));
        demand.admits(camera.model)
            && camera.lenses().any(|lens| lens.distances(need)[1] >= camera.at.distance(nearest))
    };
    let near = cameras.iter().filter(|(_, camera)| may_reach(camera));
    let served = Vec::from_iter(near.map(|&(place, camera)| (place, floor.served(camera, need))));
    let side = |(side, region): (usize, &Region)| {
        let views = served.iter().map(|(place, view)| (*place, view.intersection(region)));
        let (mut cameras, views): (Vec<usize>, Vec<Region>) =
            views.filter(|(_, view)| !solid_parts(view).is_empty()).unzip();
        let (least_views, missed);
        if demand.single {
            let mut misses = Vec::from_iter(views.chunks(1).map(|view| shortages(region, view, 1).remove(0)));
            let mut is_whole = misses.iter().map(Region::is_empty);
            cameras.retain(|_| is_whole.next() == Some(true));
            misses.sort_on(|miss| miss.area());
            least_views = cameras.len().min(demand.views.into()) as u8;
            missed = misses.get(usize::from(demand.views) - 1).unwrap_or(region).clone();
        } else {
            let mut short = shortages(region, &views, demand.views);
            least_views = short.iter().take_while(|short| short.is_empty()).count() as u8;
            missed = short.pop().unwrap_or_default();
        }
        DemandSurvey { holds: missed.is_empty(), side, missed, least_views, least_density: None, cameras, task: None }
    };
    demand.sides.iter().enumerate().map(side).collect()
}

fn survey_demand(floor: &Floor, demand: &Demand, cameras: &[(usize, &Camera)]) -> DemandSurvey {
    let sides = judge(floor, demand, &demand.need, cameras).into_iter();
    let mut best =
        sides.min_by(|one, other| one.missed.area().total_cmp(&other.missed.area())).expect("a demand has a side");
    let helping = Vec::from_iter(cameras.iter().copied().filter(|(place, _)| best.cameras.contains(place)));
    if demand.single {
        let views =
            helping.iter().map(|&(place, camera)| task_view(place, camera, &demand.sides[best.side], &demand.need));
        best.task = views.max_by(|one, other| one.density.total_cmp(&other.density));
        best.least_density = best.task.map(|task| task.density).filter(|_| best.holds && demand.need.density > 0.0);
    } else if best.holds && demand.need.density > 0.0 {
        let once = Demand { views: 1, sides: vec![demand.sides[best.side].clone()], ..demand.clone() };
        let holds = |density: f64| judge(floor, &once, &Need { density, ..demand.need }, &helping)[0].holds;
        let [mut low, mut high] = [demand.need.density, 32.0 * demand.need.density];
        for _ in 0..9 {
            let middle = (low * high).sqrt();
            *(if holds(middle) { &mut low } else { &mut high }) = middle;
        }
        best.least_density = Some(low);
    }
    best
}

/// How `camera` would see `region`, if it were all in its picture and in sight.
pub(crate) fn task_view(place: usize, camera: &Camera, region: &Region, need: &Need) -> TaskView {
    let corners = || region.edges().map(|edge| edge.p0);
    let drop = camera.optics.height.map_or(0.0, |height| height - need.target_height);
    let side = |facing: f64| widest_side(corners(), camera.at, facing);
    // With several heads, the bluntest that has any of the region in its picture.
    let centre = region.centroid();
    let is_used =
        |lens: &crate::Lens| camera.heads.len() == 1 || corners().chain([centre]).any(|at| lens.serves(at, need));
    let sharpness = camera.lenses().filter(is_used).map(|lens| lens.sharpness).reduce(f64::min).unwrap_or(0.0);
    let distance = corners().map(|corner| camera.at.distance(corner)).fold(0.0, f64::max);
    TaskView {
        camera: place,
        distance,
        side: need.facing.map(side),
        down: drop.atan2(if drop > 0.0 { region.distance(camera.at) } else { distance }).to_degrees(),
        density: sharpness / distance.hypot(drop),
    }
}

/// The most degrees between `facing` and the way to `eye`, over ground with these `corners`.
pub(crate) fn widest_side(corners: impl Iterator<Item = Point>, eye: Point, facing: f64) -> f64 {
    let turns = corners.map(|corner| turn(facing, bearing(eye - corner)));
    let [least, most] = turns.fold([180.0_f64, -180.0], |[least, most], own| [least.min(own), most.max(own)]);
    // The eye may be right behind some point between the corners.
    if most - least > 180.0 { 180.0 } else { most.max(-least) }
}
