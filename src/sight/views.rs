//! What many cameras see in each of their poses, cast once and kept by sector.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::caster::Caster;
use super::dial::{Dial, multiple, step_count};
use super::optics::{Optics, Rule, Targets};
use super::rig::{Head, Rig};
use crate::control::Control;
use crate::lists::Lists;
use crate::plan::{Camera, Cell, Fleet, Must, Plan};

/// About a millisecond of casting, in cells and sectors.
const BATCH_WORK: usize = 1 << 17;

/// A cell that has its rig.
#[derive(Debug, Clone, Copy)]
struct Station {
    cell: Cell,
    rig: u32,
    today: Option<u32>,
}

/// All that tells one dial from another. Numbers with fractions are held as their bits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum DialKey {
    Rays { number: u8, only_turn: Option<usize> },
    Cone { lens: [u64; 2], steps: u64, extra_heading: Option<u64> },
}

/// The same for optics.
type OpticsKey = ([Option<u64>; 7], Option<usize>);

/// Cameras and mounts, numbered as they are added, and the cells in the sectors of those cast so far.
pub(crate) struct Views<'a> {
    plan: &'a Plan,
    fleet: Fleet,
    rule: Rule,
    targets: Option<Arc<Targets>>,
    dials: FxHashMap<DialKey, Arc<Dial>>,
    optics: FxHashMap<OpticsKey, Arc<Optics>>,
    rigs: Vec<Rig>,
    /// The rigs of one head that has no make, by the addresses of its dial and its optics.
    plain_rigs: FxHashMap<[usize; 2], u32>,
    stations: Vec<Station>,
    /// Indices into the plan's grid.
    sectors: Lists,
    /// The first sector of each camera that is cast, and at the end the number of sectors.
    first_sector: Vec<usize>,
    /// The number of cameras that should make the next batch.
    batch: usize,
}

impl<'a> Views<'a> {
    /// No cameras yet.
    pub(crate) fn new(plan: &'a Plan, rule: Rule) -> Self {
        Self {
            plan,
            fleet: Fleet::default(),
            rule,
            targets: Targets::new(plan, rule),
            dials: FxHashMap::default(),
            optics: FxHashMap::default(),
            rigs: Vec::new(),
            plain_rigs: FxHashMap::default(),
            stations: Vec::new(),
            sectors: Lists::default(),
            first_sector: vec![0],
            batch: usize::MAX,
        }
    }

    /// The plan's cameras, each with one pose if it is `held`, and then the mounts of `fleet`. None is cast yet.
    ///
    /// Cameras and poses are numbered alike under every `rule`.
    pub(crate) fn of(plan: &'a Plan, fleet: Fleet, rule: Rule, held: impl Fn(&Camera) -> bool) -> Self {
        let mut views = Self::new(plan, rule);
        let makes = fleet.makes.iter().enumerate().map(|(place, make)| views.head(&make.camera, false, Some(place)).0);
        let makes: Vec<Head> = makes.collect();
        for (place, camera) in plan.cameras.iter().enumerate() {
            let Some(make) = fleet.make_of(place) else {
                views.add(camera, held(camera));
                continue;
            };
            let (own, today) = views.head(camera, false, Some(make));
            let heads = [own].into_iter().chain(fleet.successors(place).map(|other| makes[other].clone()));
            views.stations.push(Station { cell: camera.cell, rig: views.rigs.len() as u32, today });
            views.rigs.push(Rig::new(heads.collect()));
        }
        let rig = views.rigs.len() as u32;
        views.stations.extend(fleet.mounts.iter().map(|&cell| Station { cell, rig, today: None }));
        views.rigs.push(Rig::new(makes));
        Self { fleet, ..views }
    }

    /// The views of one camera of `self`, not cast yet.
    pub(crate) fn only(&self, camera: usize) -> Self {
        let stations = vec![Station { rig: 0, ..self.stations[camera] }];
        Self { stations, rigs: vec![self.rig_of(camera).clone()], ..Self::new(self.plan, Rule::Plain) }
    }

    pub(crate) fn plan(&self) -> &'a Plan {
        self.plan
    }

    pub(crate) fn fleet(&self) -> &Fleet {
        &self.fleet
    }

    /// Adds `camera` with all its poses, or if `held` with only today's, or heading 0 for want of one.
    pub(crate) fn add(&mut self, camera: &Camera, held: bool) {
        let (head, today) = self.head(camera, held, None);
        let key = [Arc::as_ptr(&head.dial).addr(), Arc::as_ptr(&head.optics).addr()];
        let rig = *self.plain_rigs.entry(key).or_insert_with(|| {
            self.rigs.push(Rig::new(vec![head]));
            self.rigs.len() as u32 - 1
        });
        self.stations.push(Station { cell: camera.cell, rig, today });
    }

    /// The head of `camera`, and its pose at today's heading.
    fn head(&mut self, camera: &Camera, held: bool, make: Option<usize>) -> (Head, Option<u32>) {
        let (heading, lens) = (camera.heading.unwrap_or(0.0), self.plan.lens(camera));
        let (dial, today) = if let Some(ray_type) = camera.ray_type {
            let turn = (heading / 90.0) as usize % ray_type.turns();
            let key = DialKey::Rays { number: ray_type.number(), only_turn: held.then_some(turn) };
            let turns = if held { turn..turn + 1 } else { 0..ray_type.turns() };
            (self.dial(key, || Dial::rays(ray_type, turns.clone())), turn - turns.start)
        } else {
            let steps = if held { 0 } else { step_count(lens) };
            let nearest = if lens.sees_all_round() { 0 } else { (heading / lens.step).round() as u64 };
            let on_step = nearest < steps && (lens.sees_all_round() || multiple(lens, nearest) == heading);
            let extra = (!on_step).then_some(heading);
            let bits = [lens.sensor.fov, lens.step].map(f64::to_bits);
            let key = DialKey::Cone { lens: bits, steps, extra_heading: extra.map(f64::to_bits) };
            let headings = || (0..steps).map(|step| multiple(lens, step)).chain(extra).collect::<Vec<_>>();
            (self.dial(key, || Dial::cone(lens, &headings())), if on_step { nearest } else { steps } as usize)
        };
        let (is_cone, sensor, tilt) = (camera.ray_type.is_none(), lens.sensor, lens.tilt());
        let (reach, fov) = (is_cone.then_some(lens.reach), tilt.and(Some(sensor.fov)));
        let key =
            [Some(sensor.sharpness), reach, fov, sensor.height, Some(lens.target_height), tilt, sensor.vertical_fov];
        let key = key.map(|figure| figure.map(f64::to_bits));
        let make_optics = || Arc::new(Optics::new(self.plan, lens, is_cone, self.rule, self.targets.clone()));
        let optics = self.optics.entry((key, lens.model)).or_insert_with(make_optics).clone();
        (Head { dial, optics, make }, camera.heading.map(|_| today as u32))
    }

    fn dial(&mut self, key: DialKey, make: impl FnOnce() -> Dial) -> Arc<Dial> {
        self.dials.entry(key).or_insert_with(|| Arc::new(make())).clone()
    }

    fn rig_of(&self, camera: usize) -> &Rig {
        &self.rigs[self.stations[camera].rig as usize]
    }

    /// The make that a pose is of, unless it is that of a camera of the plan which stays where it is.
    pub(crate) fn make(&self, camera: usize, pose: u32) -> Option<usize> {
        self.rig_of(camera).find(pose).0.make
    }

    /// A camera that has the settings of a pose, though perhaps another cell.
    pub(crate) fn specimen(&self, camera: usize, pose: u32) -> &Camera {
        self.make(camera, pose).map_or_else(|| &self.plan.cameras[camera], |make| &self.fleet.makes[make].camera)
    }

    /// Forgets the cameras that are not cast yet.
    pub(crate) fn forget_uncast(&mut self) {
        self.stations.truncate(self.cast_count());
    }

    pub(crate) fn camera_count(&self) -> usize {
        self.stations.len()
    }

    /// The number of cameras, from the first, whose cells are known.
    pub(crate) fn cast_count(&self) -> usize {
        self.first_sector.len() - 1
    }

    pub(crate) fn cell(&self, camera: usize) -> Cell {
        self.stations[camera].cell
    }

    pub(crate) fn poses(&self, camera: usize) -> Range<u32> {
        0..self.rig_of(camera).pose_count()
    }

    /// The pose at today's heading.
    pub(crate) fn today(&self, camera: usize) -> Option<u32> {
        self.stations[camera].today
    }

    pub(crate) fn heading(&self, camera: usize, pose: u32) -> f64 {
        let (head, pose, _) = self.rig_of(camera).find(pose);
        head.dial.poses[pose].heading
    }

    /// The cells of every sector that is cast.
    pub(crate) fn sectors(&self) -> &Lists {
        &self.sectors
    }

    /// The sectors of a camera that is cast, each with the number of poses that see it.
    pub(crate) fn sectors_of(&self, camera: usize) -> impl Iterator<Item = (usize, u32)> {
        (self.first_sector[camera]..).zip(self.rig_of(camera).overlap())
    }

    /// The sectors that a pose of a camera that is cast sees.
    pub(crate) fn sectors_seen(&self, camera: usize, pose: u32) -> [Range<u32>; 3] {
        self.rig_of(camera).sectors_seen(pose, self.first_sector[camera])
    }

    /// The parts of `by_sector`, which has a list for each sector, that a pose sees. Nothing if it is not cast.
    pub(crate) fn parts<'l>(&self, by_sector: &'l Lists, camera: usize, pose: u32) -> [&'l [u32]; 3] {
        if camera >= self.cast_count() {
            return [&[]; 3];
        }
        self.sectors_seen(camera, pose).map(|sectors| by_sector.joined(sectors.start as usize..sectors.end as usize))
    }

    /// The cells that a pose sees, as indices into the plan's grid.
    pub(crate) fn seen(&self, camera: usize, pose: u32) -> impl Iterator<Item = usize> {
        self.parts(&self.sectors, camera, pose).into_iter().flatten().map(|&index| index as usize)
    }

    /// A measure of the casting done so far, and of the memory it takes, in units of four bytes.
    pub(crate) fn work(&self) -> usize {
        work(&self.sectors)
    }

    /// The part of [`Self::work`] that went into the first `cameras`, which are cast.
    pub(crate) fn work_of(&self, cameras: usize) -> usize {
        self.first_sector[cameras] + self.sectors.joined(0..self.first_sector[cameras]).len()
    }

    /// Casts the next cameras: at least one, and some milliseconds' worth.
    pub(crate) fn cast_more(&mut self, control: &Control) {
        let (start, left) = (self.cast_count(), self.camera_count() - self.cast_count());
        let size = self.batch.min(left).max(1);
        let batches = if left / size >= 4 { (left / size).min(2 * control.thread_count()) } else { 1 };
        let cast_batch = |batch: usize| {
            let (mut caster, mut sectors, mut count) = (Caster::default(), Lists::default(), 0);
            let limit = if batches > 1 { 4 * BATCH_WORK } else { BATCH_WORK };
            while count < size && work(&sectors) < limit {
                let camera = start + batch * size + count;
                self.rig_of(camera)
                    .heads
                    .iter()
                    .for_each(|head| caster.cast(self.plan, self.cell(camera), head, &mut sectors));
                count += 1;
            }
            (sectors, count)
        };
        for (sectors, count) in control.map(batches, true, cast_batch) {
            for camera in self.cast_count()..self.cast_count() + count {
                self.first_sector.push(self.first_sector[camera] + self.rig_of(camera).sector_count());
            }
            self.batch = (count * BATCH_WORK / work(&sectors)).max(1);
            self.sectors.append(sectors);
            // This batch met much larger views than were expected, so the next does not join on to it.
            if count < size {
                break;
            }
        }
    }

    /// Casts all the cameras that are left, even if `control` has stopped the run.
    pub(crate) fn cast_rest(&mut self, control: &Control) {
        while self.cast_count() < self.camera_count() {
            self.cast_more(control);
        }
    }

    /// The cells of every sector that must stay hidden.
    pub(crate) fn hidden_sectors(&self) -> Lists {
        self.sectors.filter_map(|cell| (cell, self.plan.symbol(cell as usize).must == Some(Must::Hide)))
    }
}

fn work(sectors: &Lists) -> usize {
    sectors.len() + sectors.entries().len()
}
