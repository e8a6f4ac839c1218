//! Why requirements cannot be met: the cells and cameras at fault, in words.

use floorsight_base::sort::SortOn;

use super::areas::heaviest_areas;
use super::describe::{bits, percent};
use super::problem::CameraProblem;
use super::shortfall::Shortfall;
use super::tally::Tally;
use crate::plan::{Cell, Kind, Must, Plan, Symbol, Unit, money};
use crate::sight::Views;

/// How many cells, cameras or areas a sentence names before it only counts.
pub(in crate::analysis) const MOST_NAMED: usize = 6;
/// How many cells of a zone are looked at to find its worst.
const MOST_EXAMINED: usize = 16;

/// One or more causes of failure.
#[derive(Debug, Clone, Default)]
pub(in crate::analysis) struct Faults {
    sentences: Vec<String>,
    cells: Vec<Cell>,
    /// Whether some floor is out of the sight of every camera and mount.
    lacks_mounts: bool,
}

impl Faults {
    pub(in crate::analysis) fn is_empty(&self) -> bool {
        self.sentences.is_empty()
    }

    pub(in crate::analysis) fn add(&mut self, sentence: String, cells: impl IntoIterator<Item = Cell>) {
        self.sentences.push(sentence);
        self.cells.extend(cells);
    }

    /// Says how to add mounts, if the lack of them is a cause.
    pub(super) fn advise_on_mounts(&mut self) {
        let advice = "for more mounts, give a symbol or a shape of the plan `mount = true`, or set \
                      `mounts = \"ceiling\"` under [defaults]";
        self.sentences.extend(self.lacks_mounts.then(|| advice.to_owned()));
    }

    /// The reason of an answer, and its cells at fault row by row.
    pub(in crate::analysis) fn into_parts(mut self) -> (Option<String>, Vec<Cell>) {
        self.cells.sort_unstable();
        self.cells.dedup();
        ((!self.is_empty()).then(|| self.sentences.join("; ")), self.cells)
    }

    /// What the poses of `tally` break, as they are.
    pub(super) fn of_poses(tally: &Tally) -> Self {
        let (mut faults, plan) = (Self::default(), tally.views.plan());
        if plan.legend.iter().any(|symbol| symbol.must == Some(Must::Hide)) {
            faults.add_exposed(tally, 0..tally.poses().len(), "");
        }
        if tally.loss().required > 0 {
            let missed = required_cells(plan, |index| tally.watchers()[index] == 0);
            if !missed.is_empty() {
                faults.add(format!("no camera sees {}, which must be seen", name_cells(plan, &missed)), missed);
            }
            let short = required_cells(plan, |at| (1..plan.symbol(at).views.into()).contains(&tally.watchers()[at]));
            if !short.is_empty() {
                faults.add(format!("too few cameras see {}", name_cells(plan, &short)), short);
            }
        }
        faults
    }

    /// Adds the hidden cells that any of `cameras` sees. `ending` closes the sentence.
    pub(super) fn add_exposed(&mut self, tally: &Tally, cameras: impl IntoIterator<Item = usize>, ending: &str) {
        let plan = tally.views.plan();
        let (mut prying, mut cells) = (Vec::new(), Vec::new());
        for camera in cameras {
            let before = cells.len();
            let hidden = tally.seen(camera).filter(|&index| plan.symbol(index).must == Some(Must::Hide));
            cells.extend(hidden.map(|index| plan.cell(index)));
            prying.extend((cells.len() > before).then_some(camera));
        }
        cells.sort_unstable();
        cells.dedup();
        if !cells.is_empty() {
            let (who, what) = (name_cameras(tally.views, &prying), name_cells(plan, &cells));
            let verb = if prying.len() == 1 { "sees" } else { "see" };
            self.add(format!("{who} {verb} {what}, which must stay hidden{ending}"), cells);
        }
    }

    /// Adds that the plan's movable `camera` has nowhere to stand.
    pub(super) fn add_homeless(&mut self, views: &Views, camera: usize) {
        let who = name_camera(views.plan(), camera);
        self.add(
            format!("{who} sees a hidden cell at every heading, and too few mounts avoid that"),
            [views.cell(camera)],
        );
    }

    /// Adds the required cells that too few allowed poses see, if there are any.
    pub(super) fn add_out_of_sight(&mut self, problem: &CameraProblem) {
        let (plan, viewers, who) = (problem.views.plan(), problem.viewers(), who(problem.views));
        let viewers = |index: usize| viewers[problem.items.of_cell(index)];
        let id_of = |cell: &Cell| plan.index(*cell).map_or(0, |index| usize::from(plan.grid[index]));
        let demanding: Vec<bool> =
            plan.legend.iter().map(|it| it.demand() > 0 && is_demanding(problem.views, it)).collect();
        let unseen = required_cells(plan, |index| viewers(index) == 0);
        self.lacks_mounts |= !unseen.is_empty();
        let (mut by_zone, plain): (Vec<Cell>, Vec<Cell>) = unseen.into_iter().partition(|cell| demanding[id_of(cell)]);
        if !plain.is_empty() {
            let in_a_sector = |&cell: &Cell| plan.index(cell).is_some_and(|index| problem.items.is_in_a_sector(index));
            let unless = if plain.iter().any(in_a_sector) { ", without also seeing a hidden cell" } else { "" };
            self.add(format!("no {who} can see {}, which must be seen{unless}", name_cells(plan, &plain)), plain);
        }
        by_zone.sort_on(id_of);
        for cells in by_zone.chunk_by(|one, other| id_of(one) == id_of(other)).take(MOST_NAMED) {
            self.add(format!("no {who} can see {} as asked: {}", name_cells(plan, cells), explain(problem, cells)), []);
        }
        self.cells.extend(by_zone);
        let short = required_cells(plan, |index| (1..plan.symbol(index).views).contains(&viewers(index)));
        if let Some(index) = short.first().and_then(|&cell| plan.index(cell)) {
            let (cells, asked, had) = (name_cells(plan, &short), plan.symbol(index).views, viewers(index));
            self.add(
                format!("too few places see {cells}: {} asks for {asked} views, and can get {had}", short[0]),
                short,
            );
        }
    }

    /// Adds that the required `items` cannot all be seen at once within `budget`.
    pub(super) fn add_conflict(&mut self, problem: &CameraProblem, items: &[u32], budget: u64) {
        let plan = problem.views.plan();
        let mut wanted = vec![false; problem.items.losses.len()];
        items.iter().for_each(|&item| wanted[item as usize] = true);
        let helps = |camera: usize, pose: u32| problem.seen(camera, pose).any(|item| wanted[item as usize]);
        let fleet = problem.views.fleet();
        let may_help = |camera: usize| problem.allowed[camera].iter().any(|&pose| helps(camera, pose));
        let (mounts, own): (Vec<_>, Vec<_>) = (0..problem.views.camera_count())
            .filter(|&camera| may_help(camera) || fleet.make_of(camera).is_some())
            .partition(|&camera| problem.is_mount(camera));
        let mut who = Vec::new();
        if !own.is_empty() {
            who.push(name_cameras(problem.views, &own));
        }
        let in_money = plan.has_prices() && problem.unit == Unit::Money;
        if in_money && budget < fleet.most_cost(Unit::Money) {
            who.push(
                format!("cameras for {} {}", money(budget), plan.currency.as_deref().unwrap_or(""))
                    .trim_end()
                    .to_owned(),
            );
        } else if !in_money && budget < mounts.len() as u64 {
            who.push(format!("{budget} added camera{}", if budget == 1 { "" } else { "s" }));
        } else if !mounts.is_empty() {
            who.push(name_cameras(problem.views, &mounts));
        }
        // One cell speaks for its item.
        let cells = required_cells(plan, |index| {
            let item = problem.items.of_cell(index);
            plan.symbol(index).demand() == problem.items.demands[item] && std::mem::take(&mut wanted[item])
        });
        let at_once = if cells.len() > 1 { " at once" } else { "" };
        let (who, what) = (who.join(" and "), name_cells(plan, &cells));
        self.add(format!("{who} cannot see {what}, which must be seen{at_once}"), cells);
    }

    /// Adds that `wanted` percent is out of reach: `tally` is the best found, and at least `bound` stays blind.
    pub(super) fn add_out_of_reach(&mut self, problem: &CameraProblem, tally: &Tally, wanted: f64, bound: u64) {
        let total = problem.total().weight;
        // What is reached is rounded down, so that asking for it works.
        let reached = (percent(total - tally.loss().weight, total) * 100.0).floor() / 100.0;
        let mut sentence = format!("{wanted}% coverage is out of reach: ");
        if bound < tally.loss().weight {
            let at_most = (percent(total - bound, total) * 100.0).ceil() / 100.0;
            sentence += &format!("{reached}% can be reached, and no more than {at_most}%");
        } else {
            sentence += &format!("the most that can be reached is {reached}%");
        }
        self.add(sentence, []);
        self.add_unseen_areas(problem);
    }

    fn add_unseen_areas(&mut self, problem: &CameraProblem) {
        let (plan, viewers) = (problem.views.plan(), problem.viewers());
        let has_weight: Vec<bool> = plan.legend.iter().map(|symbol| symbol.weight > 0).collect();
        let mut unseen = bits(&plan.grid, |id| has_weight[usize::from(id)]);
        (0..plan.grid.len()).for_each(|index| {
            unseen.set(index, unseen[index] && viewers[problem.items.of_cell(index)] == 0);
        });
        let areas = heaviest_areas(plan, &unseen);
        if !areas.is_empty() {
            self.lacks_mounts = true;
            let count = |cells: u64| format!("{cells} cell{}", if cells == 1 { "" } else { "s" });
            let named = &areas[..areas.len().min(MOST_NAMED)];
            let mut names: Vec<_> = named.iter().map(|area| format!("{} at {}", count(area.cells), area.at)).collect();
            let others = unseen.count_ones(..) as u64 - named.iter().map(|area| area.cells).sum::<u64>();
            names.extend((others > 0).then(|| format!("{} elsewhere", count(others))));
            self.add(format!("no camera or mount sees {}", join(names)), areas.iter().map(|area| area.at));
            if plan.index(areas[0].at).is_some_and(|index| is_demanding(problem.views, plan.symbol(index))) {
                self.add(explain(problem, &[areas[0].at]), []);
            }
        }
    }
}

/// As in "no camera or mount".
fn who(views: &Views) -> &'static str {
    if views.camera_count() > views.plan().cameras.len() { "camera or mount" } else { "camera" }
}

/// Whether more than a line of sight and a range decide about the cells of `symbol`.
fn is_demanding(views: &Views, symbol: &Symbol) -> bool {
    let plan = views.plan();
    let mut cameras = plan.cameras.iter().chain(views.fleet().makes.iter().map(|make| &make.camera));
    plan.density_of(symbol).or(symbol.facing).is_some()
        || symbol.single
        || symbol.models.is_some()
        || cameras.any(|camera| plan.lens(camera).tilt().is_some())
}

/// Why the worst of `cells`, which have one symbol and which no allowed pose serves, is not served.
fn explain(problem: &CameraProblem, cells: &[Cell]) -> String {
    let (views, plan) = (problem.views, problem.views.plan());
    let doors = if plan.kind(cells[0]) == Kind::Door { plan.doors() } else { Vec::new() };
    let examine = |&cell: &Cell| {
        let door = doors.iter().find(|door| door.cells.contains(&cell));
        let spread =
            |cells: &[Cell]| Vec::from_iter(cells.iter().copied().step_by(cells.len().div_ceil(4 * MOST_EXAMINED)));
        Some((cell, plan.index(cell)?, Shortfall::of(views, &door.map_or(vec![cell], |door| spread(&door.cells)))))
    };
    let sample = cells.iter().step_by(cells.len().div_ceil(if doors.is_empty() { MOST_EXAMINED } else { 1 }));
    let Some((cell, index, worst)) = sample.filter_map(examine).min_by_key(|(.., shortfall)| shortfall.rank()) else {
        return String::new();
    };
    let mut words = format!("at {cell}, {}", worst.words(who(views), problem.items.is_in_a_sector(index)));
    if let Some(asked) = plan.density_of(plan.symbol(index)) {
        let best = worst.density.filter(|_| worst.is_in_a_picture()).unwrap_or(0.0).min(1e6);
        let (units, asked) = (plan.units, crate::plan::decimal(plan.units.of_density(asked)));
        let (best, unit) = (super::describe::in_tenths(units.of_density(best)), units.symbol());
        words += &format!(" (the best density there is {best} px/{unit}, and {asked} is asked)");
    }
    words
}

/// The cells that must be seen and that `chosen` picks by their index, row by row.
fn required_cells(plan: &Plan, mut chosen: impl FnMut(usize) -> bool) -> Vec<Cell> {
    let required = (0..plan.grid.len()).filter(|&index| plan.symbol(index).must == Some(Must::See));
    required.filter(|&index| chosen(index)).map(|index| plan.cell(index)).collect()
}

/// "a, b and c".
fn join(names: Vec<String>) -> String {
    crate::message::joined(names.iter(), usize::MAX)
}

/// The first few of `names`, and the number of the others.
pub(in crate::analysis) fn list(names: impl ExactSizeIterator<Item = String>) -> String {
    crate::message::joined(names, MOST_NAMED)
}

/// As in `(1, 2) and (1, 3) in "vault"`.
fn name_cells(plan: &Plan, cells: &[Cell]) -> String {
    let mut symbols: Vec<u16> = cells.iter().filter_map(|&cell| plan.index(cell)).map(|at| plan.grid[at]).collect();
    symbols.sort_unstable();
    symbols.dedup();
    let zones = symbols.iter().map(|&id| &plan.legend[usize::from(id)]);
    let zones = zones.map(|zone| format!("\"{}\"", zone.title()));
    format!("{} in {}", list(cells.iter().map(Cell::to_string)), list(zones))
}

/// As in `camera "lobby" at (3, 1)`, for the plan's camera at `place`.
pub(super) fn name_camera(plan: &Plan, place: usize) -> String {
    let camera = &plan.cameras[place];
    match &camera.name {
        Some(name) => format!("camera \"{name}\" at {}", camera.cell),
        None => format!("the camera at {}", camera.cell),
    }
}

fn name_cameras(views: &Views, cameras: &[usize]) -> String {
    let plan = views.plan();
    list(cameras.iter().map(|&camera| match plan.cameras.get(camera) {
        Some(_) => name_camera(plan, camera),
        None => format!("a camera on the mount at {}", views.cell(camera)),
    }))
}
