//! Trying every turn of every camera, with one fault built in. A legal case fits the bits of one word.

use std::cmp::Reverse;

use crate::contest::grid::{EMPTY, Grid, PILLAR};
use crate::plan::{Direction, RayType};

/// A way to get `cctv` wrong.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::contest) enum Fault {
    NoCamera,
    CamerasBlock,
    /// Rays in this direction, or for `None` both left and up, are walked from the edge.
    EdgeScan(Option<Direction>),
    Greedy {
        order: Order,
        /// Whether cells that earlier cameras see still count as a gain.
        recounts: bool,
        /// Whether the last of equal turns wins.
        last_tie: bool,
    },
    MissingTurn(RayType, usize),
}

/// The order in which a greedy solution takes the cameras.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::contest) enum Order {
    Reading,
    Backwards,
    HighestType,
    GreatestGain,
}

impl Fault {
    pub(super) fn all() -> Vec<Self> {
        let mut all = vec![Self::NoCamera, Self::CamerasBlock];
        all.extend([None, Some(Direction::Left), Some(Direction::Up)].map(Self::EdgeScan));
        for order in [Order::Reading, Order::Backwards, Order::HighestType, Order::GreatestGain] {
            all.extend([false, true].map(|last_tie| Self::Greedy { order, recounts: false, last_tie }));
        }
        all.extend([false, true].map(|last_tie| Self::Greedy { order: Order::Reading, recounts: true, last_tie }));
        for ray_type in (1..=4).filter_map(RayType::new) {
            all.extend((0..ray_type.turns()).map(|turn| Self::MissingTurn(ray_type, turn)));
        }
        all
    }

    pub(super) fn name(self) -> String {
        match self {
            Self::NoCamera => "no-camera".to_owned(),
            Self::CamerasBlock => "cameras-block".to_owned(),
            Self::EdgeScan(_) => "edge-scan".to_owned(),
            Self::Greedy { .. } => "greedy".to_owned(),
            Self::MissingTurn(ray_type, turn) => {
                format!("missing-turn-type-{}-{}", ray_type.number(), ray_names(ray_type, turn, "-"))
            }
        }
    }

    pub(super) fn description(self) -> String {
        match self {
            Self::NoCamera => "assumes at least one camera. With none, every 0 stays unseen.".to_owned(),
            Self::CamerasBlock => "stops a ray at another camera. Only a wall stops a ray.".to_owned(),
            Self::EdgeScan(_) => "walks a left or up ray from the edge of the grid towards the camera, so that a wall \
                                  hides the wrong side. Walk outwards from the camera."
                .to_owned(),
            Self::Greedy { .. } => "gives each camera its own best direction in turn. Views overlap, so try every \
                                    combination of directions."
                .to_owned(),
            Self::MissingTurn(ray_type, turn) => format!(
                "leaves out one rotation: type {} facing {}. Check your table of directions.",
                ray_type.number(),
                ray_names(ray_type, turn, " and ")
            ),
        }
    }
}

fn ray_names(ray_type: RayType, turn: usize, between: &str) -> String {
    ray_type.rays(turn).map(|ray| ray.to_string()).collect::<Vec<_>>().join(between)
}

/// A camera, and the empty cells that it sees at each turn.
type Views = (RayType, Vec<u64>);

/// The unseen cells that a solution with `fault` reports, or `None` if it could report anything.
pub(super) fn answer(case: &Grid, fault: Option<Fault>) -> Option<i64> {
    let views = |(camera, ray_type): (usize, RayType)| {
        let turns = (0..ray_type.turns()).filter(|&turn| fault != Some(Fault::MissingTurn(ray_type, turn)));
        let view = |turn| ray_type.rays(turn).fold(0, |seen, direction| seen | ray(case, camera, direction, fault));
        (ray_type, turns.map(view).collect())
    };
    let cameras: Vec<Views> = case.cameras().map(views).collect();
    let seen = match fault {
        Some(Fault::NoCamera) if cameras.is_empty() => return None,
        Some(Fault::Greedy { order, recounts, last_tie }) => greedy(cameras, order, recounts, last_tie),
        _ => most_seen(&cameras, 0),
    };
    Some(case.find(EMPTY).count() as i64 - i64::from(seen))
}

fn ray(case: &Grid, camera: usize, direction: Direction, fault: Option<Fault>) -> u64 {
    let cells = std::iter::successors(Some(case.cell(camera)), |cell| Some(cell.step(direction)));
    let mut line: Vec<usize> = cells.skip(1).map_while(|cell| case.index_of(cell)).collect();
    let from_edge = match fault {
        Some(Fault::EdgeScan(None)) => matches!(direction, Direction::Left | Direction::Up),
        _ => fault == Some(Fault::EdgeScan(Some(direction))),
    };
    if from_edge {
        line.reverse();
    }
    let passes = |symbol| symbol == EMPTY || symbol != PILLAR && fault != Some(Fault::CamerasBlock);
    let reached = line.into_iter().take_while(|&index| passes(case.symbols[index]));
    reached.fold(0, |seen, index| seen | u64::from(case.symbols[index] == EMPTY) << index)
}

fn most_seen(cameras: &[Views], seen: u64) -> u32 {
    match cameras.split_first() {
        Some(((_, views), rest)) => views.iter().fold(0, |most, view| most.max(most_seen(rest, seen | view))),
        None => seen.count_ones(),
    }
}

fn greedy(mut cameras: Vec<Views>, order: Order, recounts: bool, last_tie: bool) -> u32 {
    if last_tie {
        cameras.iter_mut().for_each(|(_, views)| views.reverse());
    }
    let mut seen = 0u64;
    while !cameras.is_empty() {
        let gain = |view: u64| if recounts { view } else { view & !seen }.count_ones();
        let best = |views: &[u64]| views.iter().copied().min_by_key(|&view| Reverse(gain(view))).unwrap_or(0);
        let urgency = |&camera: &usize| match order {
            Order::Reading => 0,
            Order::Backwards => camera as u32,
            Order::HighestType => u32::from(cameras[camera].0.number()),
            Order::GreatestGain => gain(best(&cameras[camera].1)),
        };
        let next = (0..cameras.len()).min_by_key(|camera| Reverse(urgency(camera))).unwrap_or(0);
        seen |= best(&cameras.remove(next).1);
    }
    seen.count_ones()
}
