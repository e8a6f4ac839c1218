//! All that a search may choose from: sites, the rigs that go on each, and their headings.

use std::sync::OnceLock;

use floorsight_base::error::Result;
use floorsight_base::sort::SortOn;
use floorsight_geometry::{Point, Region};
use rustc_hash::FxHashMap;

use super::headings::{Aperture, Dial, Headings};
use crate::mounts::Hanging;
use crate::privacy::{Glimpse, MARGIN};
use crate::search::{Freedom, Job};
use crate::settings::Setting;
use crate::{Building, Camera, Exposure, Floor, Head, Model, Need, Optics};

/// A pole counts for no more cameras than this.
const MOST_ON_A_SPOT: usize = 64;
/// The degrees between the glimpses of a private zone that rule headings out ahead of the exact test.
const GLIMPSE_SPACING: f64 = 1.0;
/// How many mounts are kept in mind for a camera that cannot stay where it is.
const MOST_REFUGES: usize = 64;

/// A rig on a site, turned to a heading of its dial.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Pose {
    pub site: u32,
    pub rig: u32,
    pub turns: u32,
}

/// A camera with its zoom and tilt, at heading 0 and as yet nowhere.
pub(super) struct Rig {
    camera: Camera,
    pub cost: u64,
    /// Its place among the job's cameras, if it is one of them.
    pub owner: Option<u32>,
    pub dial: Dial,
    /// Whether it stands for all that may be added on a site: it sees all round as far as any, and keeps no rule.
    pub is_ideal: bool,
    /// Those of its heads, need by need.
    apertures: Vec<Aperture>,
}

impl Rig {
    pub fn model(&self) -> Option<usize> {
        self.camera.model
    }

    /// One for each head. `need` is a place among the needs of the candidates.
    pub fn apertures(&self, need: usize) -> &[Aperture] {
        &self.apertures[need * self.camera.heads.len()..][..self.camera.heads.len()]
    }
}

/// A place for one camera: a mount, or where a camera of the plan stands.
pub(super) struct Site {
    pub floor: usize,
    pub at: Point,
    pub height: Option<f64>,
    /// That of a mount. Sites with the same spot take one camera between them.
    pub spot: Option<u32>,
    rack: usize,
    exposure: OnceLock<Exposure>,
    sight: OnceLock<Region>,
}

pub(super) struct Candidates<'a> {
    pub building: &'a Building,
    pub sites: Vec<Site>,
    pub rigs: Vec<Rig>,
    /// The lists of rigs that sites take, each by rising cost.
    racks: Vec<Vec<u32>>,
    /// For each rack of mounts, an ideal rig that costs 1.
    ideals: FxHashMap<usize, u32>,
    pub needs: Vec<Need>,
    /// For each camera of the job, its pose of today, if it has a heading.
    pub today: Vec<Option<Pose>>,
    /// For each, the poses that it may take while it is not needed, best first. It has none if it must intrude.
    pub rests: Vec<Vec<Pose>>,
}

/// The ways to set `count` heads that are tried: evenly all round, and side by side with a tenth of each picture shared.
fn arrangements(count: usize, setting: Setting) -> Vec<Vec<Head>> {
    let (even, close) = (360.0 / count as f64, (0.9 * setting.fov).floor());
    let spread = |apart: f64| (0..count).map(|head| setting.facing((head as f64 * apart).round())).collect();
    [even].into_iter().chain((count > 1 && close < even).then_some(close)).map(spread).collect()
}

impl<'a> Candidates<'a> {
    pub fn new(job: &Job<'a>) -> Result<Self> {
        let (building, mut needs) = (job.building, Vec::new());
        for floor in &building.floors {
            let asked = floor.pieces.iter().map(|piece| piece.need).chain(floor.demands.iter().map(|it| it.need));
            for need in asked.chain([floor.rules.need]) {
                needs.extend((!needs.contains(&need)).then_some(need));
            }
        }
        let (sites, rigs, racks, ideals, today, rests) = Default::default();
        let mut candidates = Self { building, sites, rigs, racks, ideals, needs, today, rests };
        for (owner, (camera, freedom)) in (0..).zip(&job.cameras) {
            let mut rack = Vec::new();
            if !camera.heads.is_empty() || *freedom == Freedom::Fixed {
                rack.push(candidates.add_rig(camera.clone(), 0, Some(owner), Dial::STILL));
            }
            candidates.today.push(rack.first().map(|&rig| Pose { site: owner, rig, turns: 0 }));
            if *freedom != Freedom::Fixed {
                rack.extend(candidates.add_rigs(camera.optics, camera.model, 0, Some(owner)));
            }
            candidates.racks.push(rack);
            candidates.add_site(camera.floor, camera.at, camera.optics.height, None, owner as usize);
        }
        candidates.add_mounts(job)?;
        candidates.rests = (0..job.cameras.len()).map(|owner| candidates.rests_of(owner)).collect();
        Ok(candidates)
    }

    fn add_mounts(&mut self, job: &Job) -> Result<()> {
        let movers = (0..).zip(&job.cameras).filter(|(_, (_, freedom))| *freedom == Freedom::Moved);
        let movers = movers.map(|(owner, (camera, _))| (Some(owner), camera.as_model()));
        let for_sale = self.building.undominated(&job.models)?.into_iter().map(|model| (None, model));
        let (owners, models): (Vec<Option<u32>>, Vec<Model>) = movers.chain(for_sale).unzip();
        let (first_rack, mut hangings) = (self.racks.len(), Vec::<Hanging>::new());
        for mount in self.building.mounts(&models, job.cameras.iter().map(|(camera, _)| camera))? {
            let known = hangings.iter().position(|&hanging| hanging == mount.hanging).unwrap_or(hangings.len());
            if known == hangings.len() {
                let mut rack = Vec::new();
                for (model, &owner) in models.iter().zip(&owners) {
                    let optics = mount.hanging.optics(model).into_iter();
                    rack.extend(optics.flat_map(|optics| self.add_rigs(optics, model.place, model.cost, owner)));
                }
                rack.sort_on(|&rig| self.rigs[rig as usize].cost);
                let ideal = self.add_ideal(&rack, mount.hanging.height);
                self.ideals.insert(self.racks.len(), ideal);
                self.racks.push(rack);
                hangings.push(mount.hanging);
            }
            for place in 0..mount.cameras.min(MOST_ON_A_SPOT) {
                let spot = (mount.spot * MOST_ON_A_SPOT + place) as u32;
                self.add_site(mount.floor, mount.at, mount.hanging.height, Some(spot), first_rack + known);
            }
        }
        Ok(())
    }

    fn add_site(&mut self, floor: usize, at: Point, height: Option<f64>, spot: Option<u32>, rack: usize) {
        self.sites.push(Site { floor, at, height, spot, rack, exposure: OnceLock::new(), sight: OnceLock::new() });
    }

    fn add_rigs(&mut self, optics: Optics, model: Option<usize>, cost: u64, owner: Option<u32>) -> Vec<u32> {
        let dial = if optics.is_round() {
            Dial::STILL
        } else {
            Dial { step: optics.step, count: optics.headings().len() as u32 }
        };
        let settings = optics.settings(self.building.target_height()).into_iter();
        let camera = |heads| Camera { floor: 0, at: Point::ZERO, model, optics, heads };
        let cameras = settings.flat_map(|setting| arrangements(optics.heads, setting)).map(camera);
        cameras.map(|camera| self.add_rig(camera, cost, owner, dial)).collect()
    }

    fn add_rig(&mut self, camera: Camera, cost: u64, owner: Option<u32>, dial: Dial) -> u32 {
        let of_need = |need| camera.lenses().map(move |lens| Aperture::new(&lens, need));
        let apertures = self.needs.iter().flat_map(of_need).collect();
        self.rigs.push(Rig { camera, cost, owner, dial, is_ideal: false, apertures });
        self.rigs.len() as u32 - 1
    }

    fn add_ideal(&mut self, rack: &[u32], height: Option<f64>) -> u32 {
        let lenses = || rack.iter().flat_map(|&rig| self.rigs[rig as usize].camera.lenses());
        let range = lenses().map(|lens| lens.range).fold(0.0, f64::max);
        let pixels = Some(lenses().map(|lens| lens.sharpness).fold(0.0, f64::max) * std::f64::consts::TAU);
        let (optics, head) = (
            Optics { fov: [360.0; 2], pixels, range, height, ..Optics::default() },
            Head { heading: 0.0, tilt: 0.0, fov: 360.0 },
        );
        let rig = self.add_rig(
            Camera { floor: 0, at: Point::ZERO, model: None, optics, heads: vec![head] },
            1,
            None,
            Dial::STILL,
        );
        self.rigs[rig as usize].is_ideal = true;
        rig
    }

    /// The ideal rig of `site`, if it is a mount.
    pub fn ideal(&self, site: u32) -> Option<u32> {
        self.ideals.get(&self.site(site).rack).copied()
    }

    /// Today's pose, or else one that sees much from where it stands, or else some on other mounts.
    fn rests_of(&self, owner: usize) -> Vec<Pose> {
        const TRIED: u32 = 12;
        let first_at = |site: u32| {
            let own =
                self.rack(site).iter().copied().filter(|&rig| self.rigs[rig as usize].owner == Some(owner as u32));
            let poses = |rig: u32| {
                let free = Vec::from_iter(self.forbidden(site, rig).gaps(self.rigs[rig as usize].dial));
                free.into_iter().flat_map(move |[from, to]| (from..to).map(move |turns| Pose { site, rig, turns }))
            };
            own.flat_map(poses).find(|&pose| self.keeps_private(pose))
        };
        let Some(first) = first_at(owner as u32) else {
            let mounts = (self.today.len()..self.sites.len()).filter_map(|site| first_at(site as u32));
            return mounts.take(MOST_REFUGES).collect();
        };
        if Some(first) == self.today[owner] {
            return vec![first];
        }
        let (floor, count) = (self.floor(first.site), self.rig(first).dial.count);
        let turned = (0..TRIED).map(|step| Pose { turns: (first.turns + step * count / TRIED) % count, ..first });
        let seen =
            |&pose: &Pose| floor.served(&self.camera(pose), &floor.rules.need).intersection(&floor.ground).area();
        Vec::from_iter(turned.filter(|&pose| self.keeps_private(pose)).max_by_key(|pose| seen(pose).to_bits()))
    }

    pub fn site(&self, site: u32) -> &Site {
        &self.sites[site as usize]
    }

    pub fn floor(&self, site: u32) -> &'a Floor {
        &self.building.floors[self.site(site).floor]
    }

    pub fn rack(&self, site: u32) -> &[u32] {
        &self.racks[self.site(site).rack]
    }

    pub fn rig(&self, pose: Pose) -> &Rig {
        &self.rigs[pose.rig as usize]
    }

    pub fn place_of(&self, need: &Need) -> usize {
        self.needs.iter().position(|known| known == need).expect("every need of the building is listed")
    }

    pub fn cost(&self, poses: &[Pose]) -> u64 {
        poses.iter().map(|&pose| self.rig(pose).cost).sum()
    }

    pub fn camera(&self, pose: Pose) -> Camera {
        let (site, rig) = (self.site(pose.site), self.rig(pose));
        let turned = |&head: &Head| match f64::from(pose.turns) * rig.dial.step {
            _ if rig.dial == Dial::STILL => head,
            turn => Head { heading: ((head.heading + turn).rem_euclid(360.0) * 1e6).round() / 1e6, ..head },
        };
        Camera { floor: site.floor, at: site.at, heads: rig.camera.heads.iter().map(turned).collect(), ..rig.camera }
    }

    /// `poses` and one at rest for each of the `owners` that has none among them.
    pub fn with_the_idle(&self, poses: &[Pose], owners: impl IntoIterator<Item = u32>) -> Vec<Pose> {
        let mut all = poses.to_vec();
        for owner in owners.into_iter().filter(|&owner| poses.iter().all(|&it| self.rig(it).owner != Some(owner))) {
            let is_free = |rest: &&Pose| {
                let spot = self.site(rest.site).spot;
                spot.is_none() || all.iter().all(|pose| self.site(pose.site).spot != spot)
            };
            let rests = &self.rests[owner as usize];
            all.extend(rests.iter().find(is_free).or(rests.first()).copied());
        }
        all
    }

    /// Where a walker is in sight of `site`.
    pub fn sight(&self, site: u32) -> &Region {
        let (floor, site) = (self.floor(site), self.site(site));
        site.sight.get_or_init(|| floor.facing_sight(site.at, site.height, &floor.rules.need, f64::INFINITY))
    }

    fn exposure(&self, site: u32) -> &Exposure {
        let (floor, site) = (self.floor(site), self.site(site));
        site.exposure.get_or_init(|| floor.exposure(site.at, site.height))
    }

    pub fn keeps_private(&self, pose: Pose) -> bool {
        let exposure = self.exposure(pose.site);
        exposure.is_empty() || self.camera(pose).lenses().all(|lens| exposure.allows(&lens))
    }

    /// Nearly all of the headings at which `rig` on `site` looks into a zone that must be hidden, and no others.
    pub fn forbidden(&self, site: u32, rig: u32) -> Headings {
        let (glimpses, rig, mut headings) = (&self.exposure(site).0, &self.rigs[rig as usize], Headings::default());
        let is_alike = |one: &Glimpse, other: &Glimpse| {
            (one.bearing / GLIMPSE_SPACING) as u32 == (other.bearing / GLIMPSE_SPACING) as u32
        };
        for lens in rig.camera.lenses().filter(|_| !glimpses.is_empty() && !rig.is_ideal) {
            let aperture = Aperture::new(&lens.widened(MARGIN), &Need::default());
            for glimpse in glimpses.chunk_by(is_alike).flat_map(|alike| [alike[0], alike[alike.len() - 1]]) {
                let ([least, most], half) = (glimpse.depressions, lens.vertical_fov.unwrap_or(0.0) / 2.0);
                let within = [0.0, half].map(|below| (lens.tilt + below).to_radians().clamp(least, most));
                for depression in [least, most].into_iter().chain(within) {
                    aperture.mark_direction(rig.dial, glimpse.bearing, depression, &mut headings);
                }
            }
        }
        headings
    }
}
