//! Which headings of which rigs meet each row, for some of the candidates.
//!
//! The headings of a rig on a site that meet a row are a few runs. Of all its headings only those matter at which a run
//! ends after another has begun, since the rest meet fewer rows. So a rig has no more columns than it has runs.

use floorsight_base::sort::SortOn;
use rustc_hash::FxHashSet;

use super::candidates::{Candidates, Pose};
use super::cover::{Column, Columns};
use super::headings::Headings;
use super::row::{Probe, Row, Sighting};
use crate::Control;

/// Sites are handed to threads in groups of this many.
const GROUP: usize = 32;
/// How many sites join for a row that too few of the table's meet.
const RECRUITS: usize = 24;
/// The bit of an event that begins a run.
const BEGINS: u64 = 1 << 32;

/// A rig on a site.
struct Cell {
    rig: u32,
    /// The ends of its runs, rising: a heading, [`BEGINS`] or not, and a row.
    events: Vec<u64>,
    forbidden: Option<Headings>,
}

impl Cell {
    fn new(rig: u32) -> Self {
        Self { rig, events: Vec::new(), forbidden: None }
    }

    fn leave_out_forbidden(&mut self, candidates: &Candidates, site: u32, headings: &mut Headings) {
        if !headings.0.is_empty() {
            let forbidden = self.forbidden.get_or_insert_with(|| candidates.forbidden(site, self.rig));
            forbidden.0.iter().for_each(|&run| headings.remove(run));
        }
    }

    /// Each event's heading, whether it begins a run, and its row.
    fn events(&self) -> impl Iterator<Item = (u32, bool, usize)> {
        self.events.iter().map(|&event| ((event >> 33) as u32, event & BEGINS != 0, event as u32 as usize))
    }
}

struct SiteEntry {
    site: u32,
    cells: Vec<Cell>,
    /// How many rows the cells know.
    known: usize,
}

pub(super) struct Table<'a> {
    candidates: &'a Candidates<'a>,
    pub rows: Vec<Row>,
    /// Every site that may meet a row, rising.
    entries: Vec<SiteEntry>,
    pub heights: Vec<Option<f64>>,
}

impl<'a> Table<'a> {
    /// A table for `sites`, which rise, with no rigs on them yet.
    pub fn new(candidates: &'a Candidates<'a>, sites: &[u32]) -> Self {
        let mut heights = Vec::new();
        for height in sites.iter().map(|&site| candidates.site(site).height) {
            heights.extend((!heights.contains(&height)).then_some(height));
        }
        let entries = sites.iter().map(|&site| SiteEntry { site, cells: Vec::new(), known: 0 }).collect();
        Self { candidates, rows: Vec::new(), entries, heights }
    }

    fn entry(&mut self, site: u32) -> &mut SiteEntry {
        let place = self.entries.partition_point(|entry| entry.site < site);
        &mut self.entries[place]
    }

    pub fn sites(&self) -> impl Iterator<Item = u32> {
        self.entries.iter().map(|entry| entry.site)
    }

    /// Puts `rigs` on `site`, beside those that it has.
    pub fn admit(&mut self, site: u32, rigs: impl IntoIterator<Item = u32>) {
        let entry = self.entry(site);
        let present = FxHashSet::from_iter(entry.cells.iter().map(|cell| cell.rig));
        entry.cells.extend(rigs.into_iter().filter(|rig| !present.contains(rig)).map(Cell::new));
        entry.known = if entry.cells.len() > present.len() { 0 } else { entry.known };
    }

    /// Takes out the rigs that cost more than `most`.
    pub fn drop_dearer(&mut self, most: u64) {
        let is_cheap = |cell: &Cell| self.candidates.rigs[cell.rig as usize].cost <= most;
        self.entries.iter_mut().for_each(|entry| entry.cells.retain(is_cheap));
    }

    /// Takes out the rigs on mounts that have none of `columns`.
    pub fn narrow_to(&mut self, columns: &Columns) {
        let used = FxHashSet::from_iter(columns.list.iter().map(|column| (column.pose.site, column.pose.rig)));
        for SiteEntry { site, cells, .. } in
            self.entries.iter_mut().filter(|it| self.candidates.site(it.site).spot.is_some())
        {
            cells.retain(|cell| used.contains(&(*site, cell.rig)));
            cells.shrink_to_fit();
        }
    }

    /// Rules out `pose`, which looks into a private zone, and those beside it that do too.
    pub fn forbid(&mut self, pose: Pose) {
        let (candidates, entry) = (self.candidates, self.entry(pose.site));
        let intrudes = |&turns: &u32| !candidates.keeps_private(Pose { turns, ..pose });
        let from = (0..pose.turns).rev().take_while(intrudes).last().unwrap_or(pose.turns);
        let to = (pose.turns + 1..candidates.rig(pose).dial.count).take_while(intrudes).last().unwrap_or(pose.turns);
        for cell in entry.cells.iter_mut().filter(|cell| cell.rig == pose.rig) {
            cell.forbidden.get_or_insert_with(|| candidates.forbidden(pose.site, pose.rig)).insert([from, to + 1]);
        }
        entry.known = 0;
    }

    /// The cells, and the bytes that they hold.
    pub fn size(&self) -> (u64, u64) {
        let cells = self.entries.iter().flat_map(|entry| &entry.cells);
        (cells.clone().count() as u64, cells.map(|cell| (size_of::<Cell>() + 8 * cell.events.capacity()) as u64).sum())
    }

    /// Tells every cell of the rows that it does not know yet, and says whether that ended before `control` stopped it.
    pub fn update(&mut self, control: &Control) -> bool {
        let candidates = self.candidates;
        let probes = Vec::from_iter(self.rows.iter().map(|row| Probe::new(candidates, row, &self.heights)));
        let is_behind = |entry: &&mut SiteEntry| !entry.cells.is_empty() && entry.known < probes.len();
        let mut behind = Vec::from_iter(self.entries.iter_mut().filter(is_behind));
        let mut groups = Vec::from_iter(behind.chunks_mut(GROUP));
        control.for_each(&mut groups, true, |group| {
            let mut headings = Headings::default();
            for entry in group.iter_mut().take_while(|_| !control.should_stop()) {
                let (site, known) = (entry.site, std::mem::replace(&mut entry.known, probes.len()));
                let sighting = |row: usize| Some((row, probes[row].sighting(site)?));
                let sightings: Vec<(usize, Sighting)> = (known..probes.len()).filter_map(sighting).collect();
                for cell in entry.cells.iter_mut().filter(|_| !sightings.is_empty()) {
                    cell.events.truncate(if known == 0 { 0 } else { usize::MAX });
                    for (row, sighting) in &sightings {
                        probes[*row].mark(sighting, site, cell.rig, &mut headings);
                        cell.leave_out_forbidden(candidates, site, &mut headings);
                        let events = |&[from, to]: &[u32; 2]| [u64::from(from) << 33 | BEGINS, u64::from(to) << 33];
                        cell.events.extend(headings.0.iter().flat_map(events).map(|event| event | *row as u64));
                    }
                    cell.events.sort();
                }
            }
        });
        behind.iter().all(|entry| entry.known == probes.len())
    }

    /// Puts on a few sites the cheapest rig of all the candidates that meets `row` and is not there yet. Says whether there
    /// was any.
    pub fn recruit(&mut self, row: usize, control: &Control) -> bool {
        let (candidates, probe) = (self.candidates, Probe::new(self.candidates, &self.rows[row], &self.heights));
        let cheapest = |place: usize| {
            let (SiteEntry { site, cells, .. }, mut headings) = (&self.entries[place], Headings::default());
            let sighting = probe.sighting(*site)?;
            let meets = |&rig: &u32| {
                probe.mark(&sighting, *site, rig, &mut headings);
                Cell::new(rig).leave_out_forbidden(candidates, *site, &mut headings);
                !headings.0.is_empty() && cells.iter().all(|cell| cell.rig != rig)
            };
            candidates
                .rack(*site)
                .iter()
                .copied()
                .find(meets)
                .map(|rig| (candidates.rigs[rig as usize].cost, *site, rig))
        };
        let mut found = Vec::from_iter(control.map(self.entries.len(), true, cheapest).into_iter().flatten());
        fastrand::Rng::with_seed(row as u64).shuffle(&mut found);
        found.sort_on(|&(cost, ..)| cost);
        found.iter().take(RECRUITS).for_each(|&(_, site, rig)| self.admit(site, [rig]));
        !found.is_empty()
    }

    pub fn demands(&self) -> Vec<u8> {
        self.rows.iter().map(|row| row.views).collect()
    }

    fn column(&self, pose: Pose, play: f32, pinned: &FxHashSet<u32>) -> Column {
        let (rig, spot) = (self.candidates.rig(pose), self.candidates.site(pose.site).spot);
        let is_pinned = spot.is_some_and(|spot| pinned.contains(&spot));
        Column { pose, cost: rig.cost, owner: rig.owner, spot, is_pinned, play }
    }

    /// The columns of `poses`, each of which is in the table.
    pub fn columns_of(&self, poses: &[Pose], pinned: &FxHashSet<u32>) -> Columns {
        let mut columns = Columns::new(self.rows.len());
        for &pose in poses {
            let entry = &self.entries[self.entries.partition_point(|entry| entry.site < pose.site)];
            let events = entry.cells.iter().filter(|cell| cell.rig == pose.rig).flat_map(Cell::events);
            let mut bits = vec![0; columns.words];
            events.take_while(|event| event.0 <= pose.turns).for_each(|(.., row)| bits[row / 64] ^= 1 << (row % 64));
            columns.push(self.column(pose, 0.0, pinned), &bits);
        }
        columns
    }

    /// For each run of headings at which a rig of this `cost` meets all of `rows`, the pose in its middle.
    pub fn meeting_all(&self, rows: &FxHashSet<usize>, cost: u64) -> Vec<Pose> {
        let mut poses = Vec::new();
        for SiteEntry { site, cells, .. } in &self.entries {
            for cell in cells.iter().filter(|cell| self.candidates.rigs[cell.rig as usize].cost == cost) {
                let (mut met, mut from) = (0, 0);
                for (heading, begins, _) in cell.events().filter(|(.., row)| rows.contains(row)) {
                    let middle = || Pose { site: *site, rig: cell.rig, turns: u32::midpoint(from, heading - 1) };
                    poses.extend((!begins && met == rows.len()).then(middle));
                    (met, from) = (if begins { met + 1 } else { met - 1 }, heading);
                }
            }
        }
        poses
    }

    /// The columns that a model of the whole table needs, unless `control` stops it.
    pub fn columns(&self, pinned: &FxHashSet<u32>, control: &Control) -> Option<Columns> {
        let enough = self.rows.iter().map(|row| usize::from(row.views)).max().unwrap_or(1);
        let entries = Vec::from_iter(self.entries.iter().filter(|entry| !entry.cells.is_empty()));
        let of_group = |group: usize| {
            let mut columns = Columns::new(self.rows.len());
            for entry in entries[group * GROUP..].iter().take(GROUP) {
                columns.append(&(!control.should_stop()).then(|| self.columns_on(entry, pinned))?);
            }
            Some(columns.undominated(enough))
        };
        let mut all = Columns::new(self.rows.len());
        for group in control.map(entries.len().div_ceil(GROUP), true, of_group) {
            all.append(&group?);
        }
        Some(all.undominated(enough))
    }

    fn columns_on(&self, entry: &SiteEntry, pinned: &FxHashSet<u32>) -> Columns {
        let mut columns = Columns::new(self.rows.len());
        let mut bits = vec![0; columns.words];
        for cell in &entry.cells {
            let (mut begun, step) = (None, self.candidates.rigs[cell.rig as usize].dial.step);
            for (heading, begins, row) in cell.events() {
                if let (Some(from), false) = (std::mem::replace(&mut begun, begins.then_some(heading)), begins) {
                    let pose = Pose { site: entry.site, rig: cell.rig, turns: u32::midpoint(from, heading - 1) };
                    columns.push(self.column(pose, (f64::from(heading - from) * step) as f32, pinned), &bits);
                }
                bits[row / 64] ^= 1 << (row % 64);
            }
        }
        if entry.cells.len() > 1 { columns.undominated(usize::MAX) } else { columns }
    }
}
