//! Which of the cells in sight count, by their symbol and their distance.
//!
//! Density only falls with distance, and the angle down to a cell only moves one way. So each test passes on one
//! interval of squared distances, whose ends are found once by bisection, and casting compares integers.

use std::cmp::Ordering;
use std::sync::Arc;

use floorsight_building::Picture;
use rustc_hash::FxHashMap;

use super::shadowcast::squared_reach;
use crate::lists::Lists;
use crate::plan::doors::Door;
use crate::plan::{Kind, Lens, Must, Plan, Symbol};

/// No two cells of a grid are this far apart, squared.
const BEYOND: i64 = 1 << 52;

/// What a cast looks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rule {
    /// The floor that is served, hidden floor that is in sight at any distance, and all cells of each required door that is seen.
    Serve,
    /// The same without the doors.
    ServeFloor,
    /// The door cells that are served.
    Doors,
    /// The floor on which a walker is seen: outside the dead zone, and at the plan's default density.
    Watch,
    /// All floor in sight, in range and in the flat wedge.
    Plain,
    /// The private floor that is in sight while the doors are open.
    Masks,
}

impl Rule {
    /// Whether the cells of `symbol` count as private: at any distance, and at any height.
    pub(super) fn guards(self, symbol: &Symbol) -> bool {
        match self {
            Self::Masks => symbol.is_private(),
            Self::Serve | Self::ServeFloor => symbol.must == Some(Must::Hide),
            Self::Doors | Self::Watch | Self::Plain => false,
        }
    }
}

/// What one symbol is to one lens.
#[derive(Debug, Clone, Copy)]
pub(super) struct Optic {
    pub(super) blocks: bool,
    /// Its cells count at `span` squared distances from `near` on.
    near: i64,
    span: u64,
}

impl Optic {
    pub(super) fn takes(self, squared_distance: i64) -> bool {
        ((squared_distance - self.near) as u64) < self.span
    }
}

/// The cells that count together: each door that must be seen, and each zone that one camera must serve alone.
#[derive(Debug, Default)]
pub(super) struct Targets {
    pub(super) cells: Lists,
    pub(super) of_cell: FxHashMap<u32, u32>,
}

impl Targets {
    /// `None` if there are none under `rule`.
    pub(super) fn new(plan: &Plan, rule: Rule) -> Option<Arc<Self>> {
        let mut targets = Self::default();
        let mut add = |cells: Vec<u32>| {
            targets.of_cell.extend(cells.iter().map(|&cell| (cell, targets.cells.len() as u32)));
            targets.cells.push(cells);
        };
        if rule == Rule::Serve && plan.legend.iter().any(|symbol| symbol.kind == Kind::Door && symbol.demand() > 0) {
            let cells = |door: Door| Vec::from_iter(door.cells.iter().filter_map(|&it| Some(plan.index(it)? as u32)));
            plan.doors()
                .into_iter()
                .map(cells)
                .filter(|it| plan.symbol(it[0] as usize).demand() > 0)
                .for_each(&mut add);
        }
        let is_single = |symbol: &Symbol| symbol.kind == Kind::Floor && symbol.single;
        if matches!(rule, Rule::Serve | Rule::ServeFloor) && plan.legend.iter().any(is_single) {
            let mut zones = vec![Vec::new(); plan.legend.len()];
            let cells = (0..).zip(&plan.grid).filter(|&(at, _)| is_single(plan.symbol(at as usize)));
            cells.for_each(|(at, &id)| zones[usize::from(id)].push(at));
            zones.into_iter().filter(|cells| !cells.is_empty()).for_each(add);
        }
        (!targets.of_cell.is_empty()).then(|| Arc::new(targets))
    }
}

/// What each symbol of the legend is to one lens.
#[derive(Debug)]
pub(super) struct Optics {
    pub(super) by_symbol: Vec<Optic>,
    /// No cell counts at a greater squared distance.
    pub(super) farthest: i64,
    /// Whether a symbol's `facing` is still to be tested.
    pub(super) minds_faces: bool,
    pub(super) rule: Rule,
    pub(super) targets: Option<Arc<Targets>>,
    /// A cone that is no flat wedge, with its picture. That is still to be tested, since its edges on the floor are curves.
    pub(super) tilted: Option<(Lens, Picture)>,
}

impl Optics {
    pub(super) fn new(plan: &Plan, lens: Lens, is_cone: bool, rule: Rule, targets: Option<Arc<Targets>>) -> Self {
        let metres = |square: i64| (square as f64).sqrt() * plan.cell_size;
        let reach = if is_cone { squared_reach(lens.reach) + 1 } else { BEYOND };
        let served = |lens: Lens, asked: Option<f64>, max_down: Option<f64>| {
            let framed = lens.tilt().filter(|_| !is_cone).map_or([0, BEYOND], |_| {
                [Ordering::Equal, Ordering::Greater].map(|end| first(|square| lens.framing(metres(square)) >= end))
            });
            let [near, far] = lens.distances(asked, max_down);
            let level = max_down.map_or(0, |_| first(|square| metres(square) >= near));
            let blurred = asked.map_or(BEYOND, |_| first(|square| metres(square) > far));
            [framed[0].max(level), framed[1].min(blurred).min(reach)]
        };
        let as_asked = |symbol: &Symbol| match symbol.admits(lens.model) {
            true => {
                served(lens.on(symbol), plan.density_of(symbol), symbol.facing.map(|_| plan.face_angles(symbol)[1]))
            }
            false => [0, 0],
        };
        let optic = |symbol: &Symbol| {
            let [near, end] = match (rule, symbol.kind) {
                _ if rule.guards(symbol) => [0, BEYOND],
                (Rule::Serve, Kind::Door) if symbol.demand() > 0 => as_asked(symbol),
                (Rule::Serve | Rule::ServeFloor, Kind::Floor) | (Rule::Doors, Kind::Door) => as_asked(symbol),
                (Rule::Watch, Kind::Floor) => served(lens, plan.default_density(), None),
                (Rule::Plain, Kind::Floor) => [0, reach],
                _ => [0, 0],
            };
            let blocks = if rule == Rule::Masks { symbol.kind == Kind::Wall } else { symbol.blocks_sight() };
            Optic { blocks, near, span: (end - near).max(0) as u64 }
        };
        let by_symbol: Vec<Optic> = plan.legend.iter().map(optic).collect();
        let ends = by_symbol.iter().filter(|optic| optic.span > 0).map(|optic| optic.near + optic.span as i64 - 1);
        let serves = matches!(rule, Rule::Serve | Rule::ServeFloor | Rule::Doors);
        let minds_faces = serves && plan.legend.iter().any(|symbol| symbol.facing.is_some());
        let tilted = lens.tilt().filter(|_| is_cone && rule != Rule::Plain).map(|_| (lens, lens.sensor.frame()));
        Self { farthest: ends.max().unwrap_or(0), by_symbol, minds_faces, rule, targets, tilted }
    }

    /// Whether each pose has cells of its own, which no wedge can hold.
    pub(super) fn is_by_pose(&self) -> bool {
        self.targets.is_some() || self.tilted.is_some()
    }
}

/// The least squared distance from which on `holds` is true, or [`BEYOND`].
fn first(holds: impl Fn(i64) -> bool) -> i64 {
    let (mut low, mut high) = (0, BEYOND);
    while low < high {
        let middle = low.midpoint(high);
        if holds(middle) { high = middle } else { low = middle + 1 }
    }
    low
}
