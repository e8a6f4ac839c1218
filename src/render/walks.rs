//! The walks of `sneak` and `guard` as people are shown them, and the findings of `guard` in plain words.

use super::words::{self, count, whole};
use crate::analysis::{GuardAnswer, SneakAnswer, Status, Walker};
use crate::plan::{Cell, Plan, money};

/// A `path` of the top left cell of a walker `side` cells wide as that of its middle, within a cell of the grid.
pub(super) fn middle(plan: &Plan, side: usize, path: &[Cell]) -> Vec<Cell> {
    let moved = |place: i32, size: usize| (place + (side as i32 - 1) / 2).clamp(-1, size as i32);
    let mut path =
        Vec::from_iter(path.iter().map(|cell| Cell::new(moved(cell.row, plan.rows), moved(cell.col, plan.cols))));
    path.dedup();
    path
}

impl SneakAnswer {
    /// How wide the walker is, and on which floor, as one sentence.
    pub(super) fn walker_size(&self, plan: &Plan) -> Option<String> {
        self.walker.as_ref().map(Walker::size).or_else(|| walker(plan, self.body_cells))
    }

    /// The [`middle`] of each route that there is.
    pub(super) fn shown_paths(&self, plan: &Plan) -> Vec<Vec<Cell>> {
        self.routes.iter().filter_map(|route| Some(middle(plan, self.body_cells, route.path.as_ref()?))).collect()
    }

    /// Whether the walker is watched with its [`middle`] on `cell`.
    pub(super) fn is_watched(&self, plan: &Plan, cell: Cell) -> bool {
        let side = self.body_cells as i32;
        let span = |middle: i32| middle - (side - 1) / 2..=middle + side / 2;
        let under = span(cell.row).flat_map(|row| span(cell.col).map(move |col| Cell::new(row, col)));
        under.filter_map(|cell| plan.index(cell)).any(|index| self.watched.contains(index))
    }
}

impl Walker {
    fn size(&self) -> String {
        let floor = self.floor.as_ref().map(|name| format!(", on the floor \"{name}\"")).unwrap_or_default();
        format!("The walker is {} wide{floor}.", self.units.length(self.body))
    }
}

impl GuardAnswer {
    /// As [`SneakAnswer::walker_size`].
    pub(super) fn walker_size(&self, plan: &Plan) -> Option<String> {
        self.walker.as_ref().map(Walker::size).or_else(|| walker(plan, self.body_cells))
    }

    /// The [`middle`] of each walk that shows why there is no answer.
    pub(super) fn shown_obstacles(&self, plan: &Plan) -> Vec<Vec<Cell>> {
        self.walk.iter().chain(&self.conflict).map(|path| middle(plan, self.body_cells, path)).collect()
    }

    /// How many cameras are to be bought, with those that were kept.
    pub(super) fn added(&self) -> usize {
        words::proposed(&self.layout)
    }

    /// Which cameras see every walk, or that none do, as one sentence.
    pub(super) fn finding(&self) -> String {
        let (ends, often) = (self.ends(), ["", " twice over", " three times over"][self.depth - 1]);
        let who = match (self.layout.cameras.len(), self.added()) {
            _ if self.walled_off => return format!("Walls alone allow no walk {ends}."),
            _ if self.layout.status == Status::Infeasible => "No choice of cameras sees".to_owned(),
            _ if self.layout.value.is_none() => "No cameras were found that see".to_owned(),
            (1, 0) => "1 camera sees".to_owned(),
            (1, _) => "1 added camera sees".to_owned(),
            (all, 0) => format!("{} see", count(all, "camera")),
            (all, added) if all == added => format!("{} see", count(all, "added camera")),
            (all, added) => format!("{}, {added} of them added, see", count(all, "camera")),
        };
        format!("{who} every walk {ends}{often}.")
    }

    /// What is proven, or what fails, as one sentence.
    pub(super) fn proof(&self) -> String {
        let layout = &self.layout;
        let (Some(value), Some(bound)) = (layout.value, layout.lower_bound) else {
            return words::camera_proof(layout, words::CameraGoal::Aim);
        };
        let price = |hundredths: u64| words::price(money(hundredths), layout.currency.as_deref());
        let (cameras, proviso) = (count(self.added(), "camera"), words::proviso(layout));
        match (layout.price.is_some(), bound == value) {
            _ if self.added() == 0 => match self.turns() {
                Some(turns) => format!("Optimal: no camera needs adding, but {turns}."),
                None => "Optimal: no camera needs adding.".to_owned(),
            },
            (false, true) => format!("Optimal: {cameras} added; no fewer on these mounts will do{proviso}."),
            (true, true) => format!(
                "Optimal: {cameras} added for {}; nothing cheaper on these mounts will do{proviso}.",
                price(value)
            ),
            (_, false) if bound == 0 => {
                format!(
                    "Feasible: stopped early with {cameras} added{}, before it had a bound.",
                    words::for_price(layout)
                )
            }
            (false, false) => {
                format!("Feasible: stopped early with {cameras} added; it takes at least {}.", whole(bound))
            }
            (true, false) => format!(
                "Feasible: stopped early with {cameras} added for {}; it takes at least {}.",
                price(value),
                price(bound)
            ),
        }
    }

    /// The turns that go with added cameras, as one sentence. Without any, the [proof](Self::proof) has them.
    pub(super) fn other_changes(&self) -> Option<String> {
        self.turns().filter(|_| self.added() > 0 && self.layout.value.is_some()).map(|turns| format!("Also, {turns}."))
    }

    /// What must be done to the plan's own cameras for the barrier to close.
    fn turns(&self) -> Option<String> {
        let own = || self.layout.cameras.iter().filter(|camera| !camera.added);
        let steps = [
            (own().filter(|camera| camera.turn.is_some_and(|turn| turn != 0.0)).count(), "turned"),
            (own().filter(|camera| camera.turn.is_none()).count(), "aimed"),
        ];
        let steps = steps
            .iter()
            .filter(|step| step.0 > 0)
            .map(|&(many, verb)| format!("{} must be {verb}", count(many, "camera")));
        Some(Vec::from_iter(steps).join(", and ")).filter(|steps| !steps.is_empty())
    }

    /// How many cameras cannot be done without, as one sentence, if there are any.
    pub(super) fn resilience(&self) -> Option<String> {
        let vital = self.if_fails.iter().flatten().count();
        (!self.if_fails.is_empty()).then(|| match (vital, self.if_fails.len()) {
            (0, _) if self.depth == 3 => "Any two cameras may fail, and every walk is still seen.".to_owned(),
            (0, _) => "Any one camera may fail, and every walk is still seen.".to_owned(),
            (_, 1) => "If it fails, an unseen walk opens.".to_owned(),
            (vital, all) if vital == all => "If any one camera fails, an unseen walk opens.".to_owned(),
            (1, _) => "There is 1 camera whose failure opens an unseen walk.".to_owned(),
            (vital, _) => format!("There are {} whose failure opens an unseen walk.", count(vital, "camera")),
        })
    }
}

/// How wide the walker is, as one sentence, if that is more than a cell.
pub(super) fn walker(plan: &Plan, side: usize) -> Option<String> {
    (side > 1).then(|| format!("The walker is {} wide.", plan.units.length(side as f64 * plan.cell_size)))
}
