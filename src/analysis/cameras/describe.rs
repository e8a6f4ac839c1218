//! From poses to the cameras and the coverage of an answer.

use fixedbitset::FixedBitSet;

use super::areas::{as_runs, heaviest_areas, square_metres};
use super::tally::Tally;
use crate::analysis::{AimedCamera, Coverage, Share, Zone};
use crate::control::Control;
use crate::plan::{Camera, CameraStatus, Cell, Kind, Plan, Symbol, normal_heading};

/// `part` of `whole` in percent. All of nothing is 100.
pub(in crate::analysis) fn percent(part: u64, whole: u64) -> f64 {
    if part == whole { 100.0 } else { 100.0 * part as f64 / whole as f64 }
}

/// A `density` rounded down, so that one that falls short never reads as enough.
pub(in crate::analysis) fn in_tenths(density: f64) -> f64 {
    (density * 10.0 + 1e-6).floor() / 10.0
}

/// A bit for each of `values`.
pub(super) fn bits<T: Copy>(values: &[T], is_set: impl Fn(T) -> bool) -> FixedBitSet {
    let word = |chunk: &[T]| chunk.iter().rfold(0, |word, &value| word << 1 | usize::from(is_set(value)));
    FixedBitSet::with_capacity_and_blocks(values.len(), values.chunks(usize::BITS as usize).map(word))
}

/// The cells with weight that are not among `seen`.
pub(in crate::analysis) fn blind_cells(plan: &Plan, seen: &FixedBitSet) -> FixedBitSet {
    let has_weight: Vec<bool> = plan.legend.iter().map(|symbol| symbol.weight > 0).collect();
    let mut blind = bits(&plan.grid, |id| has_weight[usize::from(id)]);
    blind.difference_with(seen);
    blind
}

/// The cells of each symbol of the legend: how many are unseen and how many seen.
fn census(plan: &Plan, watchers: &[u32]) -> Vec<[u64; 2]> {
    // Neighbours count in different lanes, so that one addition need not wait for the last.
    let mut lanes = vec![[[0u32; 4]; 2]; plan.legend.len()];
    for (index, (&id, &watchers)) in plan.grid.iter().zip(watchers).enumerate() {
        lanes[usize::from(id)][usize::from(watchers > 0)][index % 4] += 1;
    }
    lanes.iter().map(|symbol| symbol.map(|lanes| u64::from(lanes.iter().sum::<u32>()))).collect()
}

fn share<'a>(plan: &Plan, symbols: impl IntoIterator<Item = (&'a Symbol, &'a [u64; 2])>) -> Share {
    let (mut cells, mut seen_cells, mut weight, mut seen_weight) = (0, 0, 0, 0);
    for (symbol, &[unseen, seen]) in symbols {
        cells += unseen + seen;
        seen_cells += seen;
        weight += (unseen + seen) * symbol.weight;
        seen_weight += seen * symbol.weight;
    }
    let percent = if weight > 0 { percent(seen_weight, weight) } else { percent(seen_cells, cells) };
    let (area, seen_area) = (square_metres(plan, cells), square_metres(plan, seen_cells));
    Share {
        cells,
        seen_cells,
        area,
        seen_area,
        weight,
        seen_weight,
        percent,
        partial: false,
        is_of_building: false,
        units: plan.units,
    }
}

/// What is seen, by the number of `watchers` on each cell. It is `partial` if some views are missing from them.
pub(super) fn coverage(plan: &Plan, watchers: &[u32], least: Vec<(f64, u32)>, partial: bool) -> Coverage {
    let census = census(plan, watchers);
    let symbols = || plan.legend.iter().zip(&census);
    let zone = |((symbol, counts), (least_density, least_views)): ((&Symbol, _), (f64, u32))| Zone {
        symbol: symbol.text.clone(),
        name: symbol.name.clone(),
        floor: None,
        must: symbol.must,
        task: symbol.task,
        verdict: None,
        share: Share { partial, ..share(plan, [(symbol, counts)]) },
        density: plan.density_of(symbol),
        least_density: least_density.is_finite().then(|| in_tenths(least_density)),
        views: (symbol.views > 1).then_some(symbol.views.into()),
        least_views: (symbol.views > 1).then_some(least_views),
        seen_by: None,
    };
    let zones = symbols().zip(least).filter(|&((symbol, counts), _)| symbol.is_zone() && *counts != [0, 0]);
    let mut seen = bits(watchers, |watchers| watchers > 0);
    if counts_doors(plan) {
        seen.intersect_with(&bits(&plan.grid, |id| plan.legend[usize::from(id)].kind == Kind::Floor));
    }
    let blind = blind_cells(plan, &seen);
    Coverage {
        floor: Share { partial, ..share(plan, symbols().filter(|(symbol, _)| symbol.weight > 0)) },
        zones: zones.map(zone).collect(),
        doors: Vec::new(),
        blind_areas: heaviest_areas(plan, &blind),
        blind_runs: as_runs(plan, &blind),
        seen,
        cols: plan.cols,
        survey: None,
    }
}

/// Whether there are doors among the cells that cameras see.
pub(super) fn counts_doors(plan: &Plan) -> bool {
    plan.legend.iter().any(|symbol| symbol.kind == Kind::Door && symbol.demand() > 0)
}

/// For each zone that asks for them: the least density on a seen cell, and the fewest `watchers` on any. Each of the
/// `views` is a camera's settings, its cell, and the cells that it sees.
pub(super) fn least<'a>(
    plan: &Plan,
    watchers: &[u32],
    views: impl Iterator<Item = (&'a Camera, Cell, impl Iterator<Item = usize>)>,
) -> Vec<(f64, u32)> {
    let mut least = vec![(f64::INFINITY, u32::MAX); plan.legend.len()];
    let asks: Vec<bool> =
        plan.legend.iter().map(|symbol| symbol.is_zone() && plan.density_of(symbol).is_some()).collect();
    if !asks.contains(&true) && plan.legend.iter().all(|symbol| symbol.views == 1) {
        return least;
    }
    let mut best = vec![0f64; plan.grid.len()];
    for (camera, from, seen) in views {
        let lens = plan.lens(camera);
        for index in seen.filter(|&index| asks[usize::from(plan.grid[index])]) {
            let density = lens.on(plan.symbol(index)).density(plan.distance(from, plan.cell(index)));
            best[index] = best[index].max(density.unwrap_or(0.0));
        }
    }
    for ((&id, &views), density) in plan.grid.iter().zip(watchers).zip(best) {
        let least = &mut least[usize::from(id)];
        *least = (if density > 0.0 { least.0.min(density) } else { least.0 }, least.1.min(views));
    }
    least
}

impl Tally<'_> {
    /// [`Self::cameras`] and [`Self::coverage`], side by side if each takes a while.
    pub(super) fn describe(&self, control: &Control) -> (Vec<AimedCamera>, Coverage) {
        control.join(self.views.work().min(4 * self.watchers().len()) > 1 << 18, || self.cameras(), || self.coverage())
    }

    pub(super) fn coverage(&self) -> Coverage {
        let plan = self.views.plan();
        let posed = self.poses().iter().enumerate().filter_map(|(camera, pose)| Some((camera, (*pose)?)));
        let views =
            posed.map(|(camera, pose)| (self.views.specimen(camera, pose), self.views.cell(camera), self.seen(camera)));
        coverage(
            plan,
            self.watchers(),
            least(plan, self.watchers(), views),
            self.views.cast_count() < plan.cameras.len(),
        )
    }

    /// The cameras that have a pose: the plan's, and then the added ones.
    pub(super) fn cameras(&self) -> Vec<AimedCamera> {
        let (roles, counts_doors) = (self.roles(), counts_doors(self.views.plan()));
        let own = roles.own.into_iter().enumerate().filter_map(|(owner, stand)| Some((stand?, Some(owner))));
        let all = own.chain(roles.added.into_iter().map(|stand| (stand, None)));
        all.filter_map(|(stand, owner)| Some(self.camera(stand, self.poses()[stand]?, owner, counts_doors))).collect()
    }

    /// The camera at `stand`, which is the plan's camera at `owner` or else an added one.
    fn camera(&self, stand: usize, pose: u32, owner: Option<usize>, counts_doors: bool) -> AimedCamera {
        let (plan, cell) = (self.views.plan(), self.views.cell(stand));
        let own = owner.map(|owner| &plan.cameras[owner]);
        let camera = own.unwrap_or_else(|| self.views.specimen(stand, pose));
        let today = own.and_then(|own| own.heading);
        let unturned = today.filter(|_| self.views.today(stand) == Some(pose) && owner == Some(stand));
        let heading = unturned.unwrap_or_else(|| self.views.heading(stand, pose));
        let floor =
            self.views.seen(stand, pose).filter(|&index| !counts_doors || plan.symbol(index).kind == Kind::Floor);
        let (seen_cells, alone_cells) =
            floor.fold((0, 0), |(seen, alone), index| (seen + 1, alone + u64::from(self.watchers()[index] == 1)));
        let moved_from = own.map(|own| own.cell).filter(|&home| home != cell);
        let settings = plan.settings(camera);
        AimedCamera {
            name: own.and_then(|own| own.name.clone()),
            model: camera.model.map(|model| plan.models[model].name.clone()),
            status: own.map_or(CameraStatus::Proposed, |own| own.status),
            plan_index: owner,
            floor: None,
            room: None,
            row: cell.row,
            col: cell.col,
            position: plan.position(cell),
            heading,
            height: settings.height,
            tilt: settings.vertical_fov.and_then(|_| plan.lens(camera).tilt()),
            fov: plan.zooms(camera).then(|| plan.lens(camera).sensor.fov),
            head: Vec::new(),
            rays: camera.ray_type.map_or_else(Vec::new, |rays| rays.rays((heading / 90.0) as usize).collect()),
            turn: today.map(|today| turn(today, heading)),
            adjusted: false,
            added: own.is_none(),
            moved_from,
            moved_from_position: moved_from.and_then(|home| plan.position(home)),
            seen_cells,
            alone_cells,
            seen_area: square_metres(plan, seen_cells),
            alone_area: square_metres(plan, alone_cells),
            fixed: own.is_some_and(|own| own.fixed),
            saved: None,
        }
    }
}

/// The shorter way round from one heading to another, in (-180, 180] and without the noise of rounding.
pub(in crate::analysis) fn turn(from: f64, to: f64) -> f64 {
    let clockwise = normal_heading(to - from);
    let degrees = if clockwise > 180.0 + 1e-9 { clockwise - 360.0 } else { clockwise };
    (degrees * 1e9).round() / 1e9 + 0.0
}
