//! What many cameras see in each of their poses, cast once and kept by sector.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::caster::Caster;
use super::dial::{Dial, multiple, step_count};
use crate::control::Control;
use crate::lists::Lists;
use crate::plan::{Camera, Cell, Plan};

/// About a millisecond of casting, in cells and sectors.
const BATCH_WORK: usize = 1 << 17;

/// A camera that has its dial.
#[derive(Debug, Clone, Copy)]
struct Station {
    cell: Cell,
    dial: u32,
    today: Option<u32>,
}

/// All that tells one dial from another. Numbers with fractions are held as their bits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum DialKey {
    Rays { number: u8, only_turn: Option<usize> },
    Cone { lens: [u64; 3], steps: u64, extra_heading: Option<u64> },
}

/// Cameras, numbered as they are added, and the floor cells in the sectors of those cast so far.
pub(crate) struct Views<'a> {
    plan: &'a Plan,
    dials: Vec<Dial>,
    dial_numbers: FxHashMap<DialKey, u32>,
    stations: Vec<Station>,
    /// Indices into the plan's grid.
    sectors: Lists,
    /// The first sector of each camera that is cast, and at the end the number of sectors.
    first_sector: Vec<usize>,
    /// The number of cameras that should make the next batch.
    batch: usize,
}

impl<'a> Views<'a> {
    pub(crate) fn new(plan: &'a Plan) -> Self {
        Self {
            plan,
            dials: Vec::new(),
            dial_numbers: FxHashMap::default(),
            stations: Vec::new(),
            sectors: Lists::default(),
            first_sector: vec![0],
            batch: usize::MAX,
        }
    }

    pub(crate) fn plan(&self) -> &'a Plan {
        self.plan
    }

    /// Adds `camera` with all its poses, or if `held` with only today's, or heading 0 for want of one.
    pub(crate) fn add(&mut self, camera: &Camera, held: bool) {
        let heading = camera.heading.unwrap_or(0.0);
        let (dial, today) = if let Some(ray_type) = camera.ray_type {
            let turn = (heading / 90.0) as usize % ray_type.turns();
            let key = DialKey::Rays { number: ray_type.number(), only_turn: held.then_some(turn) };
            let turns = if held { turn..turn + 1 } else { 0..ray_type.turns() };
            (self.dial(key, || Dial::rays(ray_type, turns.clone())), turn - turns.start)
        } else {
            let lens = self.plan.lens(camera);
            let steps = if held { 0 } else { step_count(lens) };
            let nearest = if lens.fov >= 360.0 { 0 } else { (heading / lens.step).round() as u64 };
            let on_step = nearest < steps && (lens.fov >= 360.0 || multiple(lens, nearest) == heading);
            let extra = (!on_step).then_some(heading);
            let bits = [lens.fov, lens.reach, lens.step].map(f64::to_bits);
            let key = DialKey::Cone { lens: bits, steps, extra_heading: extra.map(f64::to_bits) };
            let headings = || (0..steps).map(|step| multiple(lens, step)).chain(extra).collect::<Vec<_>>();
            (self.dial(key, || Dial::cone(lens, &headings())), if on_step { nearest } else { steps } as usize)
        };
        self.stations.push(Station { cell: camera.cell, dial, today: camera.heading.map(|_| today as u32) });
    }

    /// Adds a camera of `other`.
    pub(crate) fn add_like(&mut self, other: &Self, camera: usize) {
        self.stations.push(Station { dial: self.dials.len() as u32, ..other.stations[camera] });
        self.dials.push(other.dial_of(camera).clone());
    }

    fn dial(&mut self, key: DialKey, make: impl FnOnce() -> Dial) -> u32 {
        *self.dial_numbers.entry(key).or_insert_with(|| {
            self.dials.push(make());
            self.dials.len() as u32 - 1
        })
    }

    fn dial_of(&self, camera: usize) -> &Dial {
        &self.dials[self.stations[camera].dial as usize]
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
        0..self.dial_of(camera).poses.len() as u32
    }

    /// The pose at today's heading.
    pub(crate) fn today(&self, camera: usize) -> Option<u32> {
        self.stations[camera].today
    }

    pub(crate) fn heading(&self, camera: usize, pose: u32) -> f64 {
        self.dial_of(camera).poses[pose as usize].heading
    }

    /// The cells of every sector that is cast.
    pub(crate) fn sectors(&self) -> &Lists {
        &self.sectors
    }

    /// The sectors of a camera that is cast, each with the number of poses that see it.
    pub(crate) fn sectors_of(&self, camera: usize) -> impl Iterator<Item = (usize, u32)> {
        (self.first_sector[camera]..).zip(self.dial_of(camera).overlap.iter().copied())
    }

    /// The sectors that a pose of a camera that is cast sees.
    pub(crate) fn sectors_seen(&self, camera: usize, pose: u32) -> [Range<u32>; 3] {
        let first = self.first_sector[camera];
        let [one, other] = &self.dial_of(camera).poses[pose as usize].sectors;
        [&(0..1), one, other].map(|sectors| (first + sectors.start) as u32..(first + sectors.end) as u32)
    }

    /// The parts of `by_sector`, which has a list for each sector, that a pose sees. Nothing if it is not cast.
    pub(crate) fn parts<'l>(&self, by_sector: &'l Lists, camera: usize, pose: u32) -> [&'l [u32]; 3] {
        if camera >= self.cast_count() {
            return [&[]; 3];
        }
        self.sectors_seen(camera, pose).map(|sectors| by_sector.joined(sectors.start as usize..sectors.end as usize))
    }

    /// The floor cells that a pose sees, as indices into the plan's grid.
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
                caster.cast(self.plan, self.cell(camera), self.dial_of(camera), &mut sectors);
                count += 1;
            }
            (sectors, count)
        };
        for (sectors, count) in control.map(batches, true, cast_batch) {
            for camera in self.cast_count()..self.cast_count() + count {
                self.first_sector.push(self.first_sector[camera] + self.dial_of(camera).overlap.len());
            }
            self.batch = (count * BATCH_WORK / work(&sectors)).max(1);
            self.sectors.append(sectors);
            // This batch met much larger views than were expected, so the next does not join on to it.
            if count < size {
                break;
            }
        }
    }
}

fn work(sectors: &Lists) -> usize {
    sectors.len() + sectors.entries().len()
}
