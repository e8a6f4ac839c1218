//! The parts of a building that no camera sees across. They share nothing but the goal.

use floorsight_base::partition::Partition;
use floorsight_base::sort::SortOn;
use floorsight_geometry::{Locator, Point, Region};

use super::Freedom;
use super::catalogue::Catalogue;
use crate::ground::solid_parts;
use crate::survey::shortages;
use crate::{Camera, Demand, Floor, Need};

/// Some rooms, with what is left to see in them once the fixed cameras are counted.
#[derive(Default)]
pub(super) struct Part {
    pub floor: usize,
    /// The free mounts.
    pub mounts: Vec<u32>,
    /// The products that are cameras of the plan.
    pub own: Vec<u32>,
    /// Those with weight come first. The layers of one demand, and of one of its sides, follow each other.
    pub layers: Vec<Layer>,
    /// The places among the floor's demands of those that are not met yet.
    pub demands: Vec<usize>,
    /// That of the layers, in weighted square metres.
    pub weight: f64,
}

/// Ground of which the same is asked.
pub(super) struct Layer {
    pub region: Region,
    pub need: Need,
    /// The place of `need` in the catalogue.
    pub grade: usize,
    /// That of a square metre, which is 0 for a duty.
    pub weight: f64,
    pub duty: Option<Duty>,
    /// Whether it is nearly all that can be in sight from the mounts of its part.
    pub is_all: bool,
}

/// What a layer adds to a demand.
#[derive(Debug, Clone, Copy)]
pub(super) struct Duty {
    /// Its place among the part's demands.
    pub demand: usize,
    pub side: usize,
    /// How many more cameras must serve each point.
    pub views: u8,
    pub single: bool,
}

impl Part {
    pub fn floor<'a>(&self, catalogue: &Catalogue<'a>) -> &'a Floor {
        &catalogue.job.building.floors[self.floor]
    }

    /// Whether what `product` sees of `layer` counts.
    pub fn admits(&self, catalogue: &Catalogue, layer: &Layer, product: u32) -> bool {
        let model = catalogue.products[product as usize].model;
        layer.duty.is_none_or(|duty| self.floor(catalogue).demands[self.demands[duty.demand]].admits(model))
    }

    /// The products that may go somewhere in it.
    pub fn products(&self, catalogue: &Catalogue) -> impl Iterator<Item = u32> + Clone {
        (0..if self.mounts.is_empty() { 0 } else { catalogue.models as u32 }).chain(self.own.iter().copied())
    }

    /// The free mounts and the homes.
    pub fn all_mounts(&self, catalogue: &Catalogue) -> impl Iterator<Item = u32> {
        self.mounts.iter().copied().chain(self.own.iter().filter_map(|&own| Some(catalogue.own(own)?.home)))
    }

    /// For each layer, how far any product serves it.
    pub fn reaches(&self, catalogue: &Catalogue) -> Vec<f64> {
        let kinds = || self.products(catalogue).flat_map(|product| catalogue.kinds(product));
        self.layers.iter().map(|layer| kinds().map(|kind| kind.reach[layer.grade]).fold(0.0, f64::max)).collect()
    }
}

/// The fixed cameras of a floor, with their places in the job.
pub(super) fn fixed<'a>(catalogue: &Catalogue<'a>, floor: usize) -> Vec<(usize, &'a Camera)> {
    let all = catalogue.job.cameras.iter().enumerate();
    all.filter(|(_, own)| own.1 == Freedom::Fixed && own.0.floor == floor).map(|(place, own)| (place, &own.0)).collect()
}

/// The parts that have ground to see or cameras to turn.
pub(super) fn parts(catalogue: &Catalogue) -> Vec<Part> {
    let mut parts = Vec::from_iter((0..catalogue.job.building.floors.len()).flat_map(|floor| split(catalogue, floor)));
    parts.retain(|part| !part.layers.is_empty() || !part.own.is_empty());
    parts
}

/// For each side of `demand`, the ground that needs more cameras than `fixed`, with how many more.
fn lacks(floor: &Floor, demand: &Demand, fixed: &[(usize, &Camera)]) -> Vec<Vec<(Region, u8)>> {
    let admitted = fixed.iter().filter(|(_, camera)| demand.admits(camera.model));
    let views = Vec::from_iter(admitted.map(|(_, camera)| floor.served(camera, &demand.need)));
    let side = |region: &Region| {
        if demand.single {
            let wholes = views.chunks(1).filter(|view| shortages(region, view, 1)[0].is_empty()).count();
            let more = usize::from(demand.views).saturating_sub(wholes) as u8;
            return Vec::from_iter((more > 0).then(|| (region.clone(), more)));
        }
        let mut short =
            Vec::from_iter(shortages(region, &views, demand.views).into_iter().zip((1..=demand.views).rev()));
        short.dedup_by(|wider, narrower| wider.0.area() <= narrower.0.area());
        short.retain(|(region, _)| !region.is_empty());
        short
    };
    demand.sides.iter().map(side).collect()
}

fn split(catalogue: &Catalogue, place: usize) -> Vec<Part> {
    let (floor, fixed) = (&catalogue.job.building.floors[place], fixed(catalogue, place));
    let mounts = || (0..catalogue.mounts.len()).filter(|&mount| catalogue.mounts[mount].floor == place);
    let heights = mounts().filter_map(|mount| catalogue.mounts[mount].hanging.height);
    let top = heights.chain(catalogue.needs.iter().map(|need| need.target_height)).fold(0.0, f64::max);
    let spaces = floor.spaces(top);
    let locators = Vec::from_iter(spaces.iter().map(|space| (space.bounds().inflate(1e-3, 1e-3), Locator::new(space))));
    // A point in no space is inside a solid or on its face. Those have a space of their own, the last.
    let space_at = |point: Point| {
        let near = || locators.iter().enumerate().filter(|(_, (bounds, _))| bounds.contains(point));
        let found = near().find(|(_, (_, locator))| locator.contains(point));
        found.or_else(|| near().find(|(_, (_, locator))| locator.is_near(point, 1e-4))).map_or(spaces.len(), |at| at.0)
            as u32
    };
    let space_of = |region: &Region| region.inner_point().map_or(spaces.len() as u32, space_at);
    let mut partition = Partition::new(spaces.len() + 1);
    let own =
        (catalogue.models as u32..catalogue.products.len() as u32).filter_map(|own| Some((own, catalogue.own(own)?)));
    let own = Vec::from_iter(own.filter(|(_, own)| catalogue.mounts[own.home as usize].floor == place));
    if own.iter().any(|(_, own)| own.moves) {
        (0..=spaces.len() as u32).for_each(|space| _ = partition.join(0, space));
    }
    let mut open = Vec::new();
    for (number, demand) in floor.demands.iter().enumerate() {
        let sides = lacks(floor, demand, &fixed);
        if sides.iter().all(|side| !side.is_empty()) {
            let spaces =
                Vec::from_iter(sides.iter().flatten().flat_map(|lack| lack.0.parts()).map(|part| space_of(&part)));
            spaces.iter().for_each(|&space| _ = partition.join(spaces[0], space));
            open.push((spaces[0], number, sides));
        }
    }
    let mut areas = vec![0.0; spaces.len() + 1];
    (0..spaces.len()).for_each(|space| areas[partition.find(space as u32) as usize] += spaces[space].area());
    let mut parts = Vec::from_iter((0..=spaces.len()).map(|_| Part { floor: place, ..Part::default() }));
    for piece in floor.pieces.iter().filter(|piece| piece.weight > 0.0) {
        let seen = Vec::from_iter(fixed.iter().map(|(_, camera)| floor.served(camera, &piece.need)));
        let left = solid_parts(&piece.region.difference(&Region::union_all(&seen))).into_iter();
        let mut left = Vec::from_iter(left.map(|region| (partition.find(space_of(&region)), region)));
        left.sort_on(|(part, _)| *part);
        for alike in left.chunk_by(|one, other| one.0 == other.0) {
            let (part, region) = (&mut parts[alike[0].0 as usize], Region::union_all(alike.iter().map(|each| &each.1)));
            part.weight += piece.weight * region.area();
            let (need, weight, is_all) = (piece.need, piece.weight, region.area() > 0.998 * areas[alike[0].0 as usize]);
            part.layers.push(Layer { region, need, grade: catalogue.need(&need), weight, duty: None, is_all });
        }
    }
    for (space, number, sides) in open {
        let (part, Demand { need, single, .. }) = (&mut parts[partition.find(space) as usize], &floor.demands[number]);
        for (side, lacks) in sides.into_iter().enumerate() {
            for (region, views) in lacks {
                let duty = Some(Duty { demand: part.demands.len(), side, views, single: *single });
                part.layers.push(Layer {
                    region,
                    need: *need,
                    grade: catalogue.need(need),
                    weight: 0.0,
                    duty,
                    is_all: false,
                });
            }
        }
        part.demands.push(number);
    }
    let mut part_at = |mount: usize| partition.find(space_at(catalogue.mounts[mount].at)) as usize;
    mounts()
        .filter(|&mount| mount < catalogue.free_mounts)
        .for_each(|mount| parts[part_at(mount)].mounts.push(mount as u32));
    own.into_iter().for_each(|(product, own)| parts[part_at(own.home as usize)].own.push(product));
    parts
}
