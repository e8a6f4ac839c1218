//! Good layouts of one part, for a range of costs.
//!
//! They are sought on sample points by Pareto local search: a layout of the frontier is changed and offered back. A
//! search fits its points, so the points are drawn anew and mostly more densely as it goes on, and only a layout that has
//! been measured on polygons counts. Where that shows a demand unmet, a point is added there.

mod annealing;
mod board;
mod elites;
mod estimate;
mod measure;
mod nearby;
mod neighbourhoods;
mod rebuilding;
mod samples;
mod serving;
#[cfg(test)]
mod tests;
mod thinning;
mod tidy;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use fastrand::Rng;
use floorsight_geometry::Point;
use rustc_hash::FxHashSet;

use self::annealing::{Annealer, Terms};
use self::board::Board;
use self::elites::Elites;
use self::measure::ExactMeasure;
use self::nearby::Nearby;
use self::rebuilding::Scope;
use self::samples::Samples;
use self::thinning::Thinning;
use super::catalogue::{Aim, Catalogue, Pose};
use super::frontier::{Curve, Frontier};
use super::part::Part;
use crate::Control;

/// The points in what one camera sees, at first and at most.
const DENSITIES: [f64; 2] = [400.0, 12_800.0];
/// From this many, a search that is stuck goes back to that many for a while.
const DETOUR: [f64; 2] = [3200.0, 800.0];
/// The work for each camera and each of those points after which they are doubled.
const WORK_BEFORE_DOUBLING: f64 = 2e4;

type Layout = Arc<[Pose]>;

pub(super) struct Layouts<'a> {
    board: Board<'a>,
    annealer: Annealer,
    exact_measure: ExactMeasure<'a>,
    /// Layouts that meet the demands on the sample points, with the blind weight of those.
    pub rough: Frontier<Layout>,
    /// Layouts that truly meet them, with their true blind weights.
    pub exact: Frontier<Layout>,
    elites: Elites,
    /// The layout that comes nearest to meeting them, with its penalty and blind weight together.
    nearest: (f64, Layout),
    measured: FxHashSet<Layout>,
    witnesses: Vec<Vec<Point>>,
    /// The area and the weight that one camera sees.
    view: [f64; 2],
    density: f64,
    /// While the points are sparse again: the density that was left, and the further rounds before going on from it.
    detour: Option<(f64, u32)>,
    /// The bytes that casts may be kept in.
    memory: u64,
    /// The budget that was last worked on most.
    budget: u64,
    /// The work on earlier boards.
    earlier: u64,
    /// The rounds since a layout was truly better.
    idle: u32,
    /// How much more the last layout that was measured left blind than its points said.
    pub overfit: f64,
}

impl<'a> Layouts<'a> {
    /// Begins with the plan's cameras alone. Also gives the products of those that cannot keep out of the hidden zones.
    pub fn new(catalogue: &'a Catalogue<'a>, part: &'a Part, seed: u64) -> (Self, Vec<u32>) {
        let ((area, favourites), mut rng) = (estimate::views(catalogue, part), Rng::with_seed(seed));
        let view = [area, area * part.layers.iter().map(|layer| layer.weight).reduce(f64::min).unwrap_or(1.0).max(1.0)];
        let witnesses = vec![Vec::new(); part.layers.len()];
        let mut board =
            Board::new(Samples::new(catalogue, part, (area / DENSITIES[0]).sqrt(), &witnesses, &mut rng), view[1]);
        let mut stuck = Vec::new();
        for &product in &part.own {
            let pose = discreet(&board, product);
            stuck.extend(pose.is_none().then_some(product));
            pose.or(catalogue.today(product)).into_iter().for_each(|pose| board.add(pose));
        }
        let annealer = Annealer {
            rng,
            favourites,
            hints: Vec::new(),
            nearby: Nearby::new(&board.samples),
            radius: (1.2 * area.sqrt()) as f32,
        };
        let (rough, exact, measured, exact_measure) =
            (Frontier::default(), Frontier::default(), FxHashSet::default(), ExactMeasure::new(catalogue, part));
        let (nearest, density) = ((f64::INFINITY, board.layout().into()), DENSITIES[0]);
        let mut layouts = Self {
            board,
            annealer,
            exact_measure,
            rough,
            exact,
            elites: Elites::default(),
            nearest,
            measured,
            witnesses,
            view,
            density,
            detour: None,
            memory: u64::MAX,
            budget: u64::MAX,
            earlier: 0,
            idle: 0,
            overfit: 0.0,
        };
        layouts.offer();
        layouts.measure(0);
        (layouts, stuck)
    }

    pub fn work(&self) -> u64 {
        self.earlier + self.board.work()
    }

    /// About the area and the weight that one camera sees.
    pub fn view(&self) -> [f64; 2] {
        self.view
    }

    pub fn weight(&self) -> f64 {
        self.board.samples.part.weight
    }

    /// That of the best layout within the budget that was last worked on.
    pub fn camera_count(&self) -> usize {
        self.nearest_miss(self.budget).len()
    }

    /// About the best that is known for each cost: what was measured, and else a little worse than on the points.
    pub fn known(&self) -> Curve {
        let (mut curve, doubt) = (self.exact.curve(), self.overfit.max(0.02 * self.view[1]));
        self.rough.0.iter().for_each(|entry| _ = curve.offer(entry.cost, entry.blind + doubt, || [0; 2]));
        curve
    }

    /// From now on, new cameras often start from one of `hints`.
    pub fn heed(&mut self, mut hints: Vec<Pose>) {
        hints.retain(|pose| self.board.catalogue().own(pose.product).is_none());
        self.annealer.hints = hints;
    }

    /// How likely more work is to give a better layout, from 0 to 1.
    pub fn promise(&self) -> f64 {
        (0.8_f64.powi(self.idle as i32)).max(0.05)
    }

    /// The layout that sees the most within `budget`, or else comes nearest to meeting the demands.
    pub fn nearest_miss(&self, budget: u64) -> Layout {
        self.rough.place_within(budget).map_or(&self.nearest.1, |place| &self.rough.0[place].item).clone()
    }

    /// The places among the floor's demands of those that are proven impossible.
    pub fn hopeless(&self, control: &Control) -> Vec<usize> {
        let part = self.board.samples.part;
        let is_hopeless = |demand: usize, side: usize| {
            let is_its =
                |&layer: &usize| part.layers[layer].duty.is_some_and(|duty| (duty.demand, duty.side) == (demand, side));
            let mut layers = (0..part.layers.len()).filter(is_its).peekable();
            layers.peek().is_none() || layers.any(|layer| self.board.is_hopeless(layer, &|| control.should_stop()))
        };
        (0..part.demands.len())
            .filter(|&demand| (0..2).all(|side| is_hopeless(demand, side)))
            .map(|demand| part.demands[demand])
            .collect()
    }

    /// Offers what is on the board.
    fn offer(&mut self) {
        let (board, penalty) = (&self.board, self.board.penalty());
        if penalty == 0.0 {
            // Sums of weights drift, and no layout is better for that.
            let blind = (board.blind * 1e6).round().max(0.0) / 1e6;
            self.rough.offer(board.cost, blind, || board.layout().into());
        } else if self.rough.0.is_empty() && penalty + board.blind <= self.nearest.0 {
            self.nearest = (penalty + board.blind, board.layout().into());
        }
    }

    /// Adds cameras greedily until at most `blind` is left, or the `budget` is spent, or none helps.
    pub fn construct(&mut self, budget: u64, blind: f64, control: &Control) {
        self.fill(budget, blind, control);
        // Now it is known what a camera sees here. Where that is little, the points were too few.
        let (part, count) = (self.board.samples.part, self.board.cameras.len() as f64);
        if part.weight > 0.0 && count > 0.0 {
            let share = (1.3 * (part.weight - self.board.blind) / count / self.view[1]).clamp(0.02, 1.0);
            self.view = self.view.map(|figure| figure * share);
            self.density *= share;
            self.annealer.radius *= share.sqrt().sqrt() as f32;
        }
        if self.density < DENSITIES[0] / 2.0 && !control.should_stop() {
            self.density = DENSITIES[0];
            self.resample();
            self.fill(budget, blind, control);
        }
    }

    fn fill(&mut self, budget: u64, blind: f64, control: &Control) {
        let (terms, mut failures) = (Terms { budget, rate: 0.0, temperature: 0.0 }, 0);
        self.board.load(&self.nearest_miss(budget));
        let all = Vec::from_iter(0..self.board.cameras.len());
        self.annealer.anneal(&mut self.board, &all, terms, 100_000 * all.len() as u64, &|| control.should_stop());
        self.offer();
        while (self.board.blind > blind || self.board.penalty() > 0.0) && failures < 3 && !control.should_stop() {
            let tries = if self.board.catalogue().models > 1 { 6 } else { 3 };
            let (is_enough, penalty) = (self.board.blind <= blind, self.board.penalty());
            let mut is_added = self.annealer.add_camera(&mut self.board, Scope::ALL, terms, tries);
            if is_added && is_enough && self.board.penalty() >= penalty {
                self.board.lift(self.board.cameras.len() - 1);
                is_added = false;
            }
            failures = if is_added { 0 } else { failures + 1 };
            self.offer();
        }
    }

    /// Draws new points, and goes on from the layouts that are known.
    fn resample(&mut self) {
        let (catalogue, part, spacing) =
            (self.board.catalogue(), self.board.samples.part, (self.view[0] / self.density).sqrt());
        self.earlier += self.board.work();
        self.board =
            Board::new(Samples::new(catalogue, part, spacing, &self.witnesses, &mut self.annealer.rng), self.view[1]);
        self.nearest.0 = f64::INFINITY;
        let known = std::mem::take(&mut self.rough).0.into_iter().chain(self.exact.0.clone()).map(|entry| entry.item);
        for layout in known.chain([self.nearest.1.clone()]) {
            self.board.load(&layout);
            if self.board.penalty() > 0.0 {
                let all = Vec::from_iter(0..layout.len());
                let terms = Terms { budget: self.board.cost, rate: 0.0, temperature: 0.0 };
                self.annealer.anneal(&mut self.board, &all, terms, 60_000 * all.len() as u64, &|| false);
            }
            self.offer();
        }
    }

    /// Doubles the density or, if layouts have stopped improving at a high one, goes back to a low one for some rounds.
    /// A step there takes a fraction of the work, and is enough to tell one arrangement from another. Says whether new
    /// points are to be drawn.
    fn next_density(&mut self) -> bool {
        let (before, doubled) = (self.density, |density: f64| (2.0 * density).clamp(DENSITIES[0], DENSITIES[1]));
        (self.density, self.detour) = match self.detour {
            Some((dense, 0)) => (doubled(dense), None),
            Some((dense, rounds)) => (before, Some((dense, rounds - 1))),
            None if before >= DETOUR[0] && self.idle >= 2 => (DETOUR[1], Some((before, 1))),
            None => (doubled(before), None),
        };
        self.density != before || self.detour.is_some()
    }

    /// Makes the next round one on dense points.
    pub fn concentrate(&mut self) {
        (self.idle, self.detour) = (0, self.detour.map(|(dense, _)| (dense, 0)));
    }

    /// Looks for better layouts for about `work`, each within one of the `budgets`, of which the first count most.
    pub fn improve(&mut self, budgets: &[u64], work: u64, memory: u64, control: &Control) {
        let (count, casting) = (self.camera_count().max(1) as f64, self.board.samples.cast_work.load(Relaxed));
        let is_due = self.board.work() > (4 * casting).max((WORK_BEFORE_DOUBLING * count * self.density) as u64);
        if work > 0 && is_due && self.next_density() {
            self.resample();
        }
        self.idle += 1;
        self.memory = memory;
        self.explore(budgets, work, control);
        if let Some(&budget) = budgets.first() {
            self.budget = budget;
            self.thin_out(work / 6, control);
        }
    }

    /// Offers the best layout without its least useful camera, and so on, for about `work`.
    fn thin_out(&mut self, work: u64, control: &Control) {
        self.board.load(&self.nearest_miss(self.budget));
        let (end, mut thinning) = (self.work() + work, Thinning::new(&self.board));
        while self.work() < end
            && self.board.penalty() == 0.0
            && !control.should_stop()
            && thinning.drop_least(&mut self.board).is_some()
        {
            self.offer();
        }
    }

    /// Measures the best layout within `budget` on polygons, unless that has been done.
    pub fn measure(&mut self, budget: u64) {
        /// The times that a layout is mended for the points that it missed.
        const MOST_MENDS: usize = 4;
        for _ in 0..MOST_MENDS {
            let Some(place) = self.rough.place_within(budget) else { return };
            let (cost, layout) = (self.rough.0[place].cost, self.rough.0[place].item.clone());
            if self.measured.contains(&layout) {
                return;
            }
            self.board.spend(100_000 * layout.len());
            let Some(misses) = self.exact_measure.misses(&layout) else {
                self.measured.insert(layout.clone());
                let blind = self.exact_measure.blind(&layout);
                self.overfit = (blind - self.rough.0[place].blind).max(0.0);
                if blind < self.exact.blind_within(cost) - 1e-3 * self.view[1] {
                    self.idle = 0;
                }
                self.exact.offer(cost, blind, || layout);
                return;
            };
            misses.into_iter().for_each(|(layer, point)| self.witnesses[layer].push(point));
            self.nearest.1 = layout;
            self.resample();
        }
    }
}

/// Today's pose of a camera of the plan, or else any other, that looks into no zone that must be hidden.
fn discreet(board: &Board, product: u32) -> Option<Pose> {
    let (catalogue, today) = (board.catalogue(), board.catalogue().today(product)?);
    let mounts = [today.mount].into_iter().chain(board.samples.part.mounts.iter().copied());
    let on = |mount: u32| {
        let kind = catalogue.kind(mount, product).filter(|_| board.has_room(mount))?;
        let headings = move |setting| (0..kind.headings.len() as u16).map(move |heading| Aim { setting, heading });
        let aim = (0..kind.settings.len() as u16)
            .rev()
            .flat_map(headings)
            .find(|&aim| catalogue.is_discreet(mount, kind, aim))?;
        Some(Pose {
            mount,
            product,
            aims: std::array::from_fn(|head| if head < kind.optics.heads { aim } else { Aim::default() }),
        })
    };
    Some(today).filter(|today| board.is_discreet(today)).or_else(|| mounts.into_iter().find_map(on))
}
