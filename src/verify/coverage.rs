//! Recounts what cameras see: for each camera, each zone and each blind area.

use std::cmp::Reverse;

use floorsight_base::sort::SortOn;

use super::sight::{density, looking_at, rays, served, vertical, watched};
use super::{require, require_equal};
use crate::analysis::{AimedCamera, BlindArea, Coverage, Share, Zone};
use crate::error::Result;
use crate::plan::{Camera, Cell, Kind, Plan, Settings};

/// For each cell of the grid, the cameras that see it.
pub(super) struct Watchers<'a> {
    plan: &'a Plan,
    /// Each has a heading.
    pub(super) cameras: Vec<Camera>,
    by_cell: Vec<Vec<usize>>,
}

impl<'a> Watchers<'a> {
    /// What those of `cameras` that have a heading serve.
    pub(super) fn new(plan: &'a Plan, cameras: Vec<Camera>) -> Self {
        Self::by_rule(plan, cameras, served)
    }

    /// Where the same cameras see a walker.
    pub(super) fn watching(&self) -> Self {
        Self::by_rule(self.plan, self.cameras.clone(), watched)
    }

    fn by_rule(plan: &'a Plan, mut cameras: Vec<Camera>, rule: fn(&Plan, &Camera, f64) -> Vec<Cell>) -> Self {
        cameras.retain(|camera| camera.heading.is_some());
        let mut by_cell = vec![Vec::new(); plan.grid.len()];
        for (number, camera) in cameras.iter().enumerate() {
            let view = camera.heading.into_iter().flat_map(|heading| rule(plan, camera, heading));
            view.filter_map(|cell| plan.index(cell)).for_each(|index| by_cell[index].push(number));
        }
        Self { plan, cameras, by_cell }
    }

    /// Checks that `cameras` are the plan's and then added ones, each in a pose that it can take and counted truly.
    /// Those of the plan that are `held` may not turn. Where moved and added ones stand is not checked.
    pub(super) fn of_cameras(plan: &'a Plan, cameras: &[AimedCamera], held: impl Fn(&Camera) -> bool) -> Result<Self> {
        require(cameras.len() >= plan.cameras.len(), || "a camera of the plan is missing".to_owned())?;
        let mut standing = Vec::new();
        for (place, aimed) in cameras.iter().enumerate() {
            let model = plan.models.iter().position(|model| Some(&model.name) == aimed.model.as_ref());
            let stated = model.and_then(|model| plan.models[model].settings.tilt).or(plan.defaults.tilt);
            let settings = Settings { fov: aimed.fov, tilt: stated.or(aimed.tilt), ..Settings::default() };
            let added = Camera { model, settings, ..Camera::new(aimed.cell()) };
            let camera = plan.cameras.get(place).unwrap_or(&added);
            require_equal("whether a camera is added", aimed.added, place >= plan.cameras.len())?;
            check_pose(plan, camera, aimed, held(camera))?;
            standing.push(Camera { cell: aimed.cell(), heading: Some(aimed.heading), ..camera.clone() });
        }
        let (watchers, mut counts) = (Self::new(plan, standing), vec![(0, 0); cameras.len()]);
        for seeing in (0..plan.grid.len()).filter(|&index| watchers.sees(index)).map(|index| &watchers.by_cell[index]) {
            seeing.iter().for_each(|&at| counts[at] = (counts[at].0 + 1, counts[at].1 + u64::from(seeing.len() == 1)));
        }
        for (aimed, counts) in cameras.iter().zip(counts) {
            let what = format!("the cells that the camera at {} sees, and sees alone", aimed.cell());
            require_equal(&what, (aimed.seen_cells, aimed.alone_cells), counts)?;
        }
        Ok(watchers)
    }

    pub(super) fn of(&self, cell: Cell) -> &[usize] {
        self.plan.index(cell).map_or(&[], |index| &self.by_cell[index])
    }

    /// Whether the cell at `index` is floor that a camera sees.
    pub(super) fn sees(&self, index: usize) -> bool {
        !self.by_cell[index].is_empty() && self.plan.symbol(index).kind == Kind::Floor
    }

    pub(super) fn check_coverage(&self, coverage: &Coverage) -> Result<()> {
        let (plan, indices) = (self.plan, 0..self.plan.grid.len());
        for index in indices.clone() {
            let cell = plan.cell(index);
            require(coverage.sees(cell) == self.sees(index), || format!("the coverage is wrong about {cell}"))?;
        }
        self.check_share("the floor", &coverage.floor, indices.clone().filter(|&index| plan.symbol(index).weight > 0))?;
        let mut painted: Vec<u16> =
            plan.grid.iter().copied().filter(|&id| plan.legend[usize::from(id)].is_zone()).collect();
        painted.sort_unstable();
        painted.dedup();
        require_equal("the number of zones", coverage.zones.len(), painted.len())?;
        let mut by_symbol = vec![Vec::new(); plan.legend.len()];
        indices.clone().for_each(|index| by_symbol[usize::from(plan.grid[index])].push(index));
        for (zone, id) in coverage.zones.iter().zip(painted) {
            let symbol = &plan.legend[usize::from(id)];
            require_equal("a zone", (&zone.symbol, &zone.name, zone.must), (&symbol.text, &symbol.name, symbol.must))?;
            let cells = &by_symbol[usize::from(id)];
            self.check_share(&format!("the zone {}", zone.symbol), &zone.share, cells.iter().copied())?;
            self.check_demands(zone, cells)?;
        }
        let listed = coverage
            .blind_runs
            .iter()
            .flat_map(|&[row, first, last]| (first..=last).map(move |col| Cell::new(row, col)));
        let blind = indices.filter(|&index| self.is_blind(index)).map(|index| plan.cell(index));
        require(listed.eq(blind), || "the blind runs are not the blind cells".to_owned())?;
        self.check_blind_areas(&coverage.blind_areas)
    }

    /// Checks what `zone`, which has `cells`, is said to ask for and to get.
    fn check_demands(&self, zone: &Zone, cells: &[usize]) -> Result<()> {
        let (plan, symbol) = (self.plan, self.plan.symbol(cells[0]));
        let views = Some(u32::from(symbol.views)).filter(|&views| views > 1);
        let fewest = views.and(cells.iter().map(|&index| self.by_cell[index].len() as u32).min());
        require_equal(
            "a zone's demands",
            (zone.density, zone.views, zone.least_views),
            (plan.density_of(symbol), views, fewest),
        )?;
        let best = |&index: &usize| {
            let cameras = self.by_cell[index].iter().map(|&camera| &self.cameras[camera]);
            cameras
                .filter_map(|camera| {
                    density(plan, &looking_at(plan, camera, plan.symbol(index).target_height), plan.cell(index))
                })
                .reduce(f64::max)
        };
        let least =
            zone.density.and_then(|_| cells.iter().filter_map(best).reduce(f64::min)).filter(|least| least.is_finite());
        let agree = match (zone.least_density, least) {
            (Some(given), Some(least)) => (-1e-4..0.1001).contains(&(least - given)),
            (given, least) => given == least,
        };
        require(agree, || format!("the zone {} gets {least:?} px/m, not {:?}", zone.symbol, zone.least_density))
    }

    fn is_blind(&self, index: usize) -> bool {
        let symbol = self.plan.symbol(index);
        symbol.kind == Kind::Floor && symbol.weight > 0 && !self.sees(index)
    }

    fn check_share(&self, what: &str, share: &Share, cells: impl Iterator<Item = usize>) -> Result<()> {
        let mut counts = [0; 4];
        for index in cells {
            let (seen, weight) = (u64::from(self.sees(index)), self.plan.symbol(index).weight);
            counts = [counts[0] + 1, counts[1] + seen, counts[2] + weight, counts[3] + seen * weight];
        }
        require_equal(what, [share.cells, share.seen_cells, share.weight, share.seen_weight], counts)?;
        let [cells, seen_cells, weight, seen_weight] = counts.map(|count| count as f64);
        let seen = if weight > 0.0 {
            seen_weight / weight
        } else if cells > 0.0 {
            seen_cells / cells
        } else {
            1.0
        };
        let square = self.plan.cell_size.powi(2);
        let figures =
            [(share.percent, 100.0 * seen), (share.area, cells * square), (share.seen_area, seen_cells * square)];
        let close = figures.iter().all(|(given, exact)| (given - exact).abs() <= 1e-6 * exact.max(1.0));
        require(close, || format!("the percentage or the area of {what} does not match its cells"))
    }

    fn check_blind_areas(&self, given: &[BlindArea]) -> Result<()> {
        let plan = self.plan;
        let mut left: Vec<bool> = (0..plan.grid.len()).map(|index| self.is_blind(index)).collect();
        let mut areas = Vec::new();
        for first in 0..left.len() {
            let (mut stack, mut cells, mut weight) = (vec![plan.cell(first)], Vec::new(), 0);
            while let Some(cell) = stack.pop() {
                if let Some(index) = plan.index(cell).filter(|&index| std::mem::take(&mut left[index])) {
                    weight += plan.symbol(index).weight;
                    cells.push(cell);
                    stack.extend(cell.neighbours());
                }
            }
            areas.extend((weight > 0).then_some((weight, cells)));
        }
        areas.sort_on(|&(weight, _)| Reverse(weight));
        require_equal("the number of blind areas", given.len(), areas.len().min(20))?;
        for (area, (weight, cells)) in given.iter().zip(areas) {
            let corner = |pick: fn(i32, i32) -> i32| {
                cells.iter().fold(cells[0], |far, cell| Cell::new(pick(far.row, cell.row), pick(far.col, cell.col)))
            };
            let recomputed = (weight, cells.len() as u64, [corner(i32::min), corner(i32::max)]);
            require_equal("a blind area", (area.weight, area.cells, area.bounds), recomputed)?;
            require(cells.contains(&area.at), || format!("{} is not in its blind area", area.at))?;
        }
        Ok(())
    }
}

fn check_pose(plan: &Plan, camera: &Camera, aimed: &AimedCamera, held: bool) -> Result<()> {
    let (cell, heading) = (aimed.cell(), aimed.heading);
    let model = camera.model.map(|model| &plan.models[model].name);
    let name = camera.name.as_ref().or(aimed.name.as_ref().filter(|_| aimed.added || camera.is_proposed()));
    require_equal("a camera's name and model", (aimed.name.as_ref(), aimed.model.as_ref()), (name, model))?;
    require_equal("where a camera was moved from", aimed.moved_from, (cell != camera.cell).then_some(camera.cell))?;
    require(cell == camera.cell || camera.movable && !held, || format!("the camera at {} may not move", camera.cell))?;
    let settings = plan.settings(camera);
    let zoom = camera.model.and_then(|model| plan.models[model].zoom());
    let can_zoom = |fov: &f64| zoom.is_some_and(|[narrow, wide]| (narrow..=wide).contains(fov));
    require_equal("a camera's zoom", aimed.fov, settings.fov.filter(can_zoom))?;
    let tilt = vertical(settings).map(|[tilt, _]| tilt);
    require_equal("a camera's height and tilt", (aimed.height, aimed.tilt), (settings.height, tilt))?;
    require(plan.kind(cell) == Kind::Floor, || format!("the camera at {cell} is not on the floor"))?;
    let step = if camera.ray_type.is_some() { 90.0 } else { plan.lens(camera).step };
    let on_step = (0.0..360.0).contains(&heading) && (heading - (heading / step).round() * step).abs() < 1e-9;
    let possible = camera.heading == Some(heading) || (on_step && !held);
    require(possible, || format!("the camera at {cell} cannot face {heading}"))?;
    require_equal("a camera's rays", &aimed.rays, &rays(camera, heading))?;
    let turned_truly = match (camera.heading, aimed.turn) {
        (Some(today), Some(turn)) => {
            turn > -180.0 && turn <= 180.0 && ((today + turn - heading + 180.0).rem_euclid(360.0) - 180.0).abs() < 1e-6
        }
        (today, turn) => today.is_none() && turn.is_none(),
    };
    require(turned_truly, || format!("the turn of the camera at {cell} does not lead to its heading"))
}
