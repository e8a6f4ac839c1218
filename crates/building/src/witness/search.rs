//! The rounds of one part: cover the rows that are known, hold the cover to the geometry, and add the rows that it fails.
//!
//! Local search finds the covers, each cheaper than the best layout so far. The exact solver is asked now and then for a
//! bound, and whenever local search finds none. Its bound counts only once the table holds all the candidates, but for the
//! rigs that are too dear to be in a cheaper layout.

use fastrand::Rng;
use floorsight_base::control::reserves::AFTERMATH_TIME;
use floorsight_base::sort::SortOn;
use rustc_hash::FxHashSet;

use super::candidates::{Candidates, Pose};
use super::count::Count;
use super::cover::Columns;
use super::judge::Judge;
use super::parts::Part;
use super::row::{Row, Standing};
use super::table::Table;
use super::{shortlist, tidy, weighting};
use crate::Control;

/// The rounds for which covers are made as cheap as can be, before they only have to beat the best layout. Each layout
/// that is found adds as many again.
const PATIENCE: usize = 4;
/// The steps of local search in a round.
const STEPS: usize = 1500;
/// The polls that the exact solver gets at first. They double whenever it runs out.
const FIRST_WORK: u64 = 400;
/// A table of more cells than this is only filled for a bound, and then cut down to those that had a column.
const LARGE: u64 = if cfg!(test) { 24 } else { 4000 };

pub(super) struct Search<'a> {
    candidates: &'a Candidates<'a>,
    table: Table<'a>,
    judge: Judge<'a>,
    /// Made when it is first needed.
    count: Option<Count<'a>>,
    /// The cameras of the job that are in the part.
    owners: Vec<u32>,
    /// The cover that was judged last.
    pub latest: Vec<Pose>,
    /// The cheapest layout that is an answer. Idle cameras of the job are among its poses.
    pub best: Option<Vec<Pose>>,
    /// `None` once it is proven that there is no answer.
    pub bound: Option<u64>,
    /// Then, rows that cannot all be met.
    pub conflict: Vec<Row>,
    is_whole: bool,
    /// Whether more rounds would change nothing.
    is_spent: bool,
    pinned: FxHashSet<u32>,
    /// All rounds, those since the last layout was found, and the one at which the next bound is due.
    rounds: usize,
    barren: usize,
    next_bound: usize,
    patience: usize,
    work: u64,
    /// The bytes that the table may take.
    room: u64,
    rng: Rng,
}

impl<'a> Search<'a> {
    pub fn new(candidates: &'a Candidates<'a>, part: &'a Part<'a>, room: u64, control: &Control) -> Self {
        let mut table = Table::new(candidates, &part.sites);
        let mut search = Self {
            is_whole: shortlist::admit(candidates, part, &mut table),
            candidates,
            table,
            judge: Judge::new(candidates, part),
            count: None,
            owners: part.sites.iter().copied().filter(|&site| candidates.site(site).spot.is_none()).collect(),
            latest: Vec::new(),
            best: None,
            bound: Some(0),
            conflict: Vec::new(),
            is_spent: false,
            pinned: FxHashSet::default(),
            rounds: 0,
            barren: 0,
            next_bound: 0,
            patience: PATIENCE,
            work: FIRST_WORK,
            room,
            rng: Rng::with_seed(0),
        };
        search.try_out(&[], control);
        search
    }

    pub fn value(&self) -> Option<u64> {
        self.best.as_ref().map(|best| self.candidates.cost(best))
    }

    pub fn is_open(&self) -> bool {
        !self.is_spent && self.bound.is_some_and(|bound| self.value().is_none_or(|value| bound < value))
    }

    /// With `is_late`, only a first layout is sought, however dear.
    pub fn round(&mut self, is_late: bool, control: &Control) {
        let Some(columns) = self.columns(control) else { return };
        if !self.has_enough_poses(&columns, control) {
            return;
        }
        (self.rounds, self.barren) = (self.rounds + 1, self.barren + 1);
        let (demands, bound) = (self.table.demands(), self.bound.unwrap_or(0));
        let most = self.value().map_or(u64::MAX, |value| value - 1);
        let enough = match self.barren {
            _ if is_late || self.barren > self.patience => most,
            1 => bound,
            _ => self.candidates.cost(&self.latest).min(most),
        };
        let (start, aim) = (Vec::from_iter(0..self.latest.len()), weighting::Aim { most, enough, steps: STEPS });
        let mut cover = weighting::search(&columns, &demands, &start, aim, &mut self.rng, control);
        if cover.is_none() || self.best.is_some() && self.rounds >= self.next_bound {
            self.next_bound = 2 * self.rounds + 8;
            let is_early = self.count.is_none() && cover.is_some();
            if self.is_whole {
                let may_narrow = cover.is_some() && self.table.size().0 > LARGE;
                cover = self.prove(&columns, cover, control);
                may_narrow.then(|| self.table.narrow_to(&columns));
                self.is_whole = !may_narrow;
            } else if self.recount(control) && !is_early {
                match self.widen() {
                    true => self.next_bound = 0,
                    false => cover = self.prove(&columns, cover, control),
                }
            }
        }
        if let Some(cover) = cover.filter(|_| self.is_open()) {
            self.try_out(&Vec::from_iter(cover.iter().map(|&column| columns.list[column].pose)), control);
        }
    }

    /// Those of the latest cover, then those of the best layout, and then all that the rows need.
    fn columns(&mut self, control: &Control) -> Option<Columns> {
        self.table.update(control).then_some(())?;
        let spots = self.latest.iter().filter_map(|pose| self.candidates.site(pose.site).spot);
        let pinned = FxHashSet::from_iter(self.pinned.iter().copied().chain(spots.filter(|_| self.best.is_none())));
        let best = self.best.iter().flatten().filter(|pose| !self.latest.contains(pose));
        let known = Vec::from_iter(self.latest.iter().chain(best).copied());
        let mut columns = self.table.columns_of(&known, &pinned);
        let mut others = self.table.columns(&pinned, control)?;
        if cfg!(debug_assertions) {
            others.audit(&columns);
        }
        others.retain(|column| !known.contains(&column.pose));
        columns.append(&others);
        Some(columns)
    }

    /// Columns and demands whose optimum is a lower bound, unless there is no room for them or `control` stops it.
    pub fn model(&mut self, control: &Control) -> Option<(Columns, Vec<u8>)> {
        (self.is_whole || self.widen()).then_some(())?;
        let demand = |row: &Row| if row.standing == Standing::Guess { 0 } else { row.views };
        Some((self.columns(control)?, self.table.rows.iter().map(demand).collect()))
    }

    /// Drops the hints that no column meets, and says whether the round can go on. If another row is met by none, more rigs
    /// are found for it, or else the search is over.
    fn has_enough_poses(&mut self, columns: &Columns, control: &Control) -> bool {
        let mut met = vec![0; columns.words];
        (0..columns.list.len()).for_each(|it| met.iter_mut().zip(columns.bits(it)).for_each(|(all, own)| *all |= own));
        let rows = &self.table.rows;
        let unmet =
            Vec::from_iter((0..rows.len()).filter(|&row| rows[row].views > 0 && met[row / 64] >> (row % 64) & 1 == 0));
        let (hints, others): (Vec<usize>, Vec<usize>) =
            unmet.iter().partition(|&&it| rows[it].standing == Standing::Hint);
        hints.into_iter().for_each(|row| self.table.rows[row].views = 0);
        // With a layout at hand, such a row only shows that the table holds no cheaper one.
        if others.is_empty() || self.best.is_some() {
            return true;
        }
        let mut recruited = false;
        for &row in others.iter().take_while(|_| !self.is_whole && !control.should_stop()) {
            recruited |= self.table.recruit(row, control);
        }
        if !recruited && !control.should_stop() {
            self.is_spent = true;
            let mut rows = others.iter().map(|&row| &self.table.rows[row]);
            if let Some(row) = rows.find(|row| row.standing == Standing::Binding) {
                (self.bound, self.conflict) = (None, vec![row.clone()]);
            }
        }
        false
    }

    /// Raises the bound by the count of cameras, and says whether the search is still open.
    fn recount(&mut self, control: &Control) -> bool {
        let most = self.value().unwrap_or(u64::MAX);
        let count = self.count.get_or_insert_with(|| Count::new(self.candidates, &Vec::from_iter(self.table.sites())));
        count.raise(&self.table.rows, self.work, control);
        self.bound = self.bound.max(Some(count.bound().min(most)));
        self.is_open()
    }

    /// Puts all rigs that could be part of a cheaper layout on the table, if there is room for them.
    fn widen(&mut self) -> bool {
        let (candidates, others) = (self.candidates, self.count.as_ref().map_or(0, Count::others));
        let most = self.value().unwrap_or(u64::MAX).saturating_sub(others).max(1);
        let is_cheap = |&rig: &u32| candidates.rigs[rig as usize].cost < most;
        let rack = |site: u32| &candidates.rack(site)[..candidates.rack(site).partition_point(is_cheap)];
        let ((cells, bytes), sites) = (self.table.size(), Vec::from_iter(self.table.sites()));
        let wanted: u64 = sites.iter().map(|&site| rack(site).len() as u64).sum();
        self.is_whole = 3 * wanted * (bytes / cells.max(1)).max(128) <= self.room;
        sites.into_iter().filter(|_| self.is_whole).for_each(|site| self.table.admit(site, rack(site).iter().copied()));
        self.is_whole
    }

    /// Asks the exact solver, which starts from `cover`, and returns the cover that is to be tried.
    fn prove(&mut self, columns: &Columns, cover: Option<Vec<usize>>, control: &Control) -> Option<Vec<usize>> {
        let place = |pose: &Pose| columns.list.iter().position(|column| column.pose == *pose);
        let best = Vec::from_iter(self.best.iter().flatten().filter_map(place));
        let (demands, start) = (self.table.demands(), cover.as_deref().unwrap_or(&best));
        let (found, bound) = columns.solve(&demands, start, &control.clone().work_limit(self.work));
        let cost = |cover: &Vec<usize>| cover.iter().map(|&column| columns.list[column].cost).sum::<u64>();
        debug_assert!(cover.iter().all(|cover| bound.is_some_and(|bound| bound <= cost(cover))), "a cover was pruned");
        let most = self.value().unwrap_or(u64::MAX);
        let is_sure = self.is_whole && self.table.rows.iter().all(|row| row.standing != Standing::Guess);
        // A layout with a rig that is not on the table costs at least as much as the best, which may leave a speck blind
        // that holds a witness.
        let least = bound.unwrap_or(u64::MAX).min(most);
        match (is_sure, least) {
            (true, u64::MAX) => (self.bound, self.conflict) = (None, self.fewest_at_odds(columns, control)),
            (true, least) => self.bound = self.bound.max(Some(least)),
            (false, least) => self.is_spent = least == most,
        }
        if found.as_ref().map(cost) != bound && cover.is_none() {
            self.work *= 2;
        }
        let Some(found) = found.filter(|found| cost(found) < most && cover.is_none()) else { return cover };
        let clashes =
            |&one: &usize| found.iter().any(|&other| one != other && columns.list[one].excludes(&columns.list[other]));
        let shared =
            Vec::from_iter(found.iter().copied().filter(clashes).filter_map(|column| columns.list[column].spot));
        self.is_spent |= !shared.is_empty() && shared.iter().all(|spot| self.pinned.contains(spot));
        self.pinned.extend(&shared);
        shared.is_empty().then_some(found)
    }

    /// Rows that cannot all be met, with as few that stand for no demand as a short time allows.
    fn fewest_at_odds(&self, columns: &Columns, control: &Control) -> Vec<Row> {
        let (mut demands, control) = (self.table.demands(), &control.at_most(AFTERMATH_TIME));
        let mut order = Vec::from_iter(0..demands.len());
        order.sort_on(|&row| (self.table.rows[row].demand.is_some(), !row));
        for row in order.into_iter().take_while(|_| !control.should_stop()) {
            let views = std::mem::take(&mut demands[row]);
            if columns.solve(&demands, &[], &control.clone().work_limit(FIRST_WORK)).1.is_some() {
                demands[row] = views;
            }
        }
        self.table.rows.iter().zip(demands).filter(|(_, views)| *views > 0).map(|(row, _)| row.clone()).collect()
    }

    fn try_out(&mut self, cover: &[Pose], control: &Control) {
        let (lawful, intruders): (Vec<Pose>, Vec<Pose>) =
            cover.iter().partition(|&&it| self.candidates.keeps_private(it));
        self.latest = lawful;
        if !intruders.is_empty() {
            return intruders.into_iter().for_each(|pose| self.table.forbid(pose));
        }
        let layout = self.candidates.with_the_idle(cover, self.owners.iter().copied());
        let faults = self.judge.faults(&layout, control);
        if faults.is_empty() {
            self.table.drop_dearer(self.candidates.cost(&layout));
            (self.best, self.barren, self.patience) = (Some(layout), 0, self.patience + PATIENCE);
        }
        self.table.rows.extend(faults);
        self.is_spent |= self.table.size().1 > self.room;
    }

    /// Of the layouts at the price of the best, prefers one that turns fewer cameras and sees more.
    pub fn tidy(&mut self, control: &Control) {
        if let Some(best) = &mut self.best {
            tidy::turn_back(self.candidates, &mut self.judge, best, control);
            tidy::see_more(self.candidates, &mut self.judge, &mut self.table, best, control);
        }
    }
}
