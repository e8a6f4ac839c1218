//! All that a search may choose from: mounts, the cameras that go on them, and their settings.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use floorsight_base::error::{Error, Result};
use floorsight_base::sort::SortOn;
use rustc_hash::FxHashMap;

use super::beam::Beam;
use super::{Freedom, Job};
use crate::{Camera, Exposure, Hanging, Head, Lens, Model, Mount, Need, Optics, Setting, direction};

pub(super) const MOST_HEADS: usize = 8;
const LEAST_STEP: f64 = 0.01;

/// How one head is set, by places in the lists of its [`Kind`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Aim {
    pub setting: u16,
    pub heading: u16,
}

/// One camera of a layout. The aims beyond its number of heads are 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Pose {
    pub mount: u32,
    pub product: u32,
    pub aims: [Aim; MOST_HEADS],
}

/// A model that may be added, or a camera of the plan that is not fixed.
pub(super) struct Product {
    pub cost: u64,
    /// Its place among the plan's models.
    pub model: Option<usize>,
    pub own: Option<Own>,
    /// What it is on the free mounts of each way of hanging.
    kinds: Vec<Option<Kind>>,
}

/// A camera of the plan.
pub(super) struct Own {
    /// Its place in the job.
    pub camera: usize,
    /// The mount where it stands today.
    pub home: u32,
    pub moves: bool,
    kind: Kind,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Heading {
    pub degrees: f64,
    pub way: [f32; 2],
}

/// A product at one height.
pub(super) struct Kind {
    /// Counted from 0 over all kinds.
    pub number: usize,
    pub optics: Optics,
    /// Rising.
    pub headings: Arc<[Heading]>,
    pub settings: Vec<Setting>,
    /// For each setting, one for each of the catalogue's needs.
    beams: Vec<Beam>,
    /// For each need, how far any setting meets it.
    pub reach: Vec<f64>,
}

impl Kind {
    pub fn beams(&self, setting: u16) -> &[Beam] {
        &self.beams[usize::from(setting) * self.reach.len()..][..self.reach.len()]
    }

    /// The place of the heading that is nearest to `degrees`.
    pub fn heading_near(&self, degrees: f64) -> u16 {
        let (count, degrees) = (self.headings.len(), degrees.rem_euclid(360.0));
        let after = self.headings.partition_point(|heading| heading.degrees < degrees);
        let off = |place: usize| crate::turn(degrees, self.headings[place].degrees).abs();
        let [before, after] = [(after + count - 1) % count, after % count];
        (if off(before) < off(after) { before } else { after }) as u16
    }

    /// The place of the setting that is nearest to the zoom `fov`, with the top of its picture `top` degrees down.
    pub fn setting_near(&self, fov: f64, top: f64) -> u16 {
        let off = |place: u16| {
            let (own, its) = (self.settings[usize::from(place)].fov, self.top(place));
            200.0 * (own - fov).abs() / (own + fov) + (its - top).abs()
        };
        (0..self.settings.len() as u16).min_by(|&one, &other| off(one).total_cmp(&off(other))).unwrap_or(0)
    }

    /// The degrees from level down to the top of the picture.
    pub fn top(&self, setting: u16) -> f64 {
        let Setting { fov, tilt } = self.settings[usize::from(setting)];
        self.optics.vertical_fov_at(fov).map_or(0.0, |vertical| tilt - vertical / 2.0)
    }

    pub fn head(&self, aim: Aim) -> Head {
        self.settings[usize::from(aim.setting)].facing(self.headings[usize::from(aim.heading)].degrees)
    }

    /// The aim of `head`, which is in the lists.
    pub fn aim_of(&self, head: Head) -> Aim {
        let setting = self.settings.iter().position(|setting| setting.facing(head.heading) == head);
        Aim { setting: setting.unwrap_or(0) as u16, heading: self.heading_near(head.heading) }
    }
}

pub(super) struct Catalogue<'a> {
    pub job: &'a Job<'a>,
    /// The free mounts, and then the homes of the plan's cameras.
    pub mounts: Vec<Mount>,
    pub free_mounts: usize,
    /// The models from the cheapest up, and then the plan's cameras.
    pub products: Vec<Product>,
    pub models: usize,
    /// All that differ in more than the heading of their `facing`.
    pub needs: Vec<Need>,
    pub kind_count: usize,
    /// The way of hanging of each free mount.
    hangings: Vec<u32>,
    exposures: Vec<OnceLock<Exposure>>,
}

fn without_heading(need: &Need) -> Need {
    Need { facing: need.facing.map(|_| 0.0), max_side: 0.0, ..*need }
}

/// The place of `item` in `known`, to which it is added if it is new.
fn place_in<T: PartialEq>(known: &mut Vec<T>, item: T) -> usize {
    known.iter().position(|other| *other == item).unwrap_or_else(|| {
        known.push(item);
        known.len() - 1
    })
}

impl<'a> Catalogue<'a> {
    /// Leaves out the models that cost more than `budget`.
    pub fn new(job: &'a Job<'a>, budget: u64) -> Result<Self> {
        let building = job.building;
        let mut all = job.models.iter().map(|model| &model.optics).chain(job.cameras.iter().map(|own| &own.0.optics));
        if all.any(|optics| optics.heads > MOST_HEADS || optics.step < LEAST_STEP) {
            let message = format!("a camera has more than {MOST_HEADS} heads, or a step of less than {LEAST_STEP}°");
            return Err(Error::limit(message));
        }
        let mut models = building.undominated(&job.models)?;
        models.retain(|model| model.cost <= budget);
        let moved = job.cameras.iter().filter(|own| own.1 == Freedom::Moved).map(|own| own.0.as_model());
        let movers = Vec::from_iter(models.iter().cloned().chain(moved));
        let mut mounts = building.mounts(&movers, job.cameras.iter().map(|own| &own.0))?;
        let (mut ways, mut needs) = (Vec::new(), Vec::new());
        let hangings = Vec::from_iter(mounts.iter().map(|mount| place_in(&mut ways, mount.hanging) as u32));
        for floor in &building.floors {
            let all = floor.pieces.iter().map(|piece| &piece.need).chain(floor.demands.iter().map(|each| &each.need));
            all.for_each(|need| _ = place_in(&mut needs, without_heading(need)));
        }
        let target_height = building.target_height();
        let mut kinds = Kinds { needs: &needs, target_height, count: 0, headings: FxHashMap::default() };
        let mut products = Vec::new();
        for model in &models {
            let kinds = kinds.on(&ways, model, &[]);
            products.push(Product { cost: model.cost, model: model.place, own: None, kinds });
        }
        let spots = mounts.iter().map(|mount| mount.spot + 1).max().unwrap_or(0);
        for (place, (camera, freedom)) in job.cameras.iter().enumerate().filter(|(_, own)| own.1 != Freedom::Fixed) {
            let (moves, kind) = (*freedom == Freedom::Moved, kinds.make(camera.optics, &camera.heads));
            let own = Some(Own { camera: place, home: mounts.len() as u32, moves, kind });
            let hanging = Hanging { height: camera.optics.height, is_stated: true, ceiling: None, outdoor: false };
            mounts.push(Mount { floor: camera.floor, at: camera.at, hanging, spot: spots + place, cameras: 1 });
            let kinds = if moves { kinds.on(&ways, &camera.as_model(), &camera.heads) } else { Vec::new() };
            products.push(Product { cost: 0, model: camera.model, own, kinds });
        }
        let (kind_count, exposures) = (kinds.count, mounts.iter().map(|_| OnceLock::new()).collect());
        let (free_mounts, models) = (hangings.len(), models.len());
        Ok(Self { job, mounts, free_mounts, products, models, needs, kind_count, hangings, exposures })
    }

    /// The place among the needs of one that some ground has.
    pub fn need(&self, need: &Need) -> usize {
        self.needs.iter().position(|known| *known == without_heading(need)).expect("every need is listed")
    }

    /// What `product` is on `mount`, if it may go there.
    pub fn kind(&self, mount: u32, product: u32) -> Option<&Kind> {
        let product = &self.products[product as usize];
        match self.hangings.get(mount as usize) {
            Some(&way) => product.kinds.get(way as usize)?.as_ref(),
            None => product.own.as_ref().filter(|own| own.home == mount).map(|own| &own.kind),
        }
    }

    pub fn kind_of(&self, pose: &Pose) -> &Kind {
        self.kind(pose.mount, pose.product).expect("a pose is on a mount that takes it")
    }

    /// All that `product` can be.
    pub fn kinds(&self, product: u32) -> impl Iterator<Item = &Kind> {
        let product = &self.products[product as usize];
        product.kinds.iter().flatten().chain(product.own.iter().map(|own| &own.kind))
    }

    pub fn cost(&self, pose: &Pose) -> u64 {
        self.products[pose.product as usize].cost
    }

    pub fn own(&self, product: u32) -> Option<&Own> {
        self.products[product as usize].own.as_ref()
    }

    pub fn exposure(&self, mount: u32) -> &Exposure {
        let Mount { floor, at, hanging, .. } = self.mounts[mount as usize];
        self.exposures[mount as usize].get_or_init(|| self.job.building.floors[floor].exposure(at, hanging.height))
    }

    pub fn lens(&self, mount: u32, kind: &Kind, aim: Aim) -> Lens {
        kind.optics.lens(self.mounts[mount as usize].at, kind.head(aim))
    }

    /// Whether a head that is so set looks into no zone that must be hidden.
    pub fn is_discreet(&self, mount: u32, kind: &Kind, aim: Aim) -> bool {
        let exposure = self.exposure(mount);
        exposure.is_empty() || exposure.allows(&self.lens(mount, kind, aim))
    }

    pub fn camera(&self, pose: &Pose) -> Camera {
        let (Mount { floor, at, .. }, kind) = (self.mounts[pose.mount as usize], self.kind_of(pose));
        let heads = pose.aims[..kind.optics.heads].iter().map(|&aim| kind.head(aim)).collect();
        Camera { floor, at, model: self.products[pose.product as usize].model, optics: kind.optics, heads }
    }

    /// The pose in which a camera of the plan stands today, with the first of its lists where it has no heading.
    pub fn today(&self, product: u32) -> Option<Pose> {
        let (own, mut aims) = (self.own(product)?, [Aim::default(); MOST_HEADS]);
        let heads = self.job.cameras[own.camera].0.heads.iter().take(own.kind.optics.heads);
        aims.iter_mut().zip(heads).for_each(|(aim, &head)| *aim = own.kind.aim_of(head));
        Some(Pose { mount: own.home, product, aims })
    }
}

/// Makes kinds, which share their lists of headings.
struct Kinds<'a> {
    needs: &'a [Need],
    target_height: f64,
    count: usize,
    headings: FxHashMap<(u64, bool), Arc<[Heading]>>,
}

impl Kinds<'_> {
    fn on(&mut self, ways: &[Hanging], model: &Model, today: &[Head]) -> Vec<Option<Kind>> {
        ways.iter().map(|way| Some(self.make(way.optics(model)?, today))).collect()
    }

    /// The lists also hold the settings of `today`.
    fn make(&mut self, optics: Optics, today: &[Head]) -> Kind {
        let list = || {
            let mut all = optics.headings();
            all.extend(today.iter().map(|head| head.heading.rem_euclid(360.0)));
            all.sort_by(f64::total_cmp);
            all.dedup();
            let heading =
                |degrees: f64| Heading { degrees, way: [direction(degrees).x as f32, direction(degrees).y as f32] };
            all.into_iter().map(heading).collect()
        };
        let headings = match today {
            [] => self.headings.entry((optics.step.to_bits(), optics.is_round())).or_insert_with(list).clone(),
            _ => list(),
        };
        let mut settings = optics.settings(self.target_height);
        settings.extend(today.iter().map(|head| Setting { fov: head.fov, tilt: head.tilt }));
        settings.sort_on(|setting| (Reverse(setting.fov), setting.tilt));
        settings.dedup();
        let lenses =
            Vec::from_iter(settings.iter().map(|setting| optics.lens(Default::default(), setting.facing(0.0))));
        let beams = lenses.iter().flat_map(|lens| self.needs.iter().map(|need| Beam::new(lens, need))).collect();
        let farthest = |need| lenses.iter().map(|lens| lens.distances(need)[1]).fold(0.0, f64::max);
        self.count += 1;
        Kind {
            number: self.count - 1,
            optics,
            headings,
            settings,
            beams,
            reach: self.needs.iter().map(farthest).collect(),
        }
    }
}
