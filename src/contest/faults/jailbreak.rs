//! Three searches and the best meeting cell, with one fault built in.

use std::collections::VecDeque;

use crate::contest::grid::{DOOR, FLOOR, Grid, PRISONER, WALL};

/// The count of a cell that a search never reached, as most solutions write it.
const UNREACHED: i64 = -1;

/// Orders in which solutions try the neighbours, as places among up, right, down and left.
const ORDERS: [[usize; 4]; 4] = [[0, 2, 3, 1], [0, 1, 2, 3], [1, 3, 2, 0], [2, 1, 0, 3]];

/// A way to get `jailbreak` wrong.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::contest) enum Fault {
    SealedRoom {
        /// What an unreached cell holds.
        unreached: i64,
        /// Whether sealed doors are summed too, or only sealed floor.
        doors: bool,
    },
    DoorThrice {
        /// What is taken off on a door in place of 2. At 0 the floor beside the door usually wins.
        taken_off: i64,
    },
    PlainQueue([usize; 4]),
    SummedPaths,
    UnitedPaths {
        order: [usize; 4],
        /// Whether both paths come from one search from outside, or from a search each.
        from_outside: bool,
    },
}

impl Fault {
    pub(super) fn all() -> Vec<Self> {
        let sealed = [(UNREACHED, true), (UNREACHED, false), (0, true), (0, false)];
        let mut all = sealed.map(|(unreached, doors)| Self::SealedRoom { unreached, doors }).to_vec();
        all.extend([0, 1].map(|taken_off| Self::DoorThrice { taken_off }));
        all.extend(ORDERS.map(Self::PlainQueue));
        all.push(Self::SummedPaths);
        for from_outside in [false, true] {
            all.extend(ORDERS.map(|order| Self::UnitedPaths { order, from_outside }));
        }
        all
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::SealedRoom { .. } => "sealed-room",
            Self::DoorThrice { .. } => "door-thrice",
            Self::PlainQueue(_) => "plain-queue",
            Self::SummedPaths => "separate-paths",
            Self::UnitedPaths { .. } => "united-paths",
        }
    }

    pub(super) fn description(self) -> &'static str {
        match self {
            Self::SealedRoom { .. } => {
                "sums the counts of cells that no search reached, as in a sealed room. Leave such cells out."
            }
            Self::DoorThrice { .. } => {
                "counts a door at the meeting cell more than once. All three searches count it, so take 2 off."
            }
            Self::PlainQueue(_) => {
                "closes a cell on first arrival in a plain breadth-first search. The fewest steps are not the \
                 fewest doors: push floor to the front of a deque and doors to the back."
            }
            Self::SummedPaths => {
                "frees each prisoner by their own cheapest path. A door that both pass is opened only once."
            }
            Self::UnitedPaths { .. } => {
                "unites the two prisoners' own cheapest paths. The best shared route may be cheapest for neither: \
                 try every cell as their meeting place."
            }
        }
    }
}

/// The doors that a solution with `fault` reports.
pub(super) fn answer(case: &Grid, fault: Option<Fault>) -> i64 {
    let map = case.ringed(FLOOR);
    let order = match fault {
        Some(Fault::PlainQueue(order) | Fault::UnitedPaths { order, .. }) => order,
        _ => ORDERS[0],
    };
    let plain = matches!(fault, Some(Fault::PlainQueue(_)));
    let starts: Vec<usize> = std::iter::once(0).chain(map.find(PRISONER)).collect();
    let searches: Vec<Trails> = starts.iter().map(|&start| Trails::new(&map, start, order, plain)).collect();
    match fault {
        Some(Fault::SummedPaths) => searches.iter().map(|search| search.doors[0]).sum(),
        Some(Fault::UnitedPaths { from_outside, .. }) => {
            let path = |at: usize| if from_outside { searches[0].path(starts[at]) } else { searches[at].path(0) };
            let cells: Vec<usize> = (1..starts.len()).flat_map(path).collect();
            map.find(DOOR).filter(|door| cells.contains(door)).count() as i64
        }
        _ => (0..map.symbols.len()).filter_map(|at| meeting(&map, &searches, at, fault)).min().unwrap_or(0),
    }
}

/// What meeting at the cell `at` seems to cost, unless it is left out.
fn meeting(map: &Grid, searches: &[Trails], at: usize, fault: Option<Fault>) -> Option<i64> {
    let is_door = map.symbols[at] == DOOR;
    let sum = match fault {
        _ if map.symbols[at] == WALL => return None,
        _ if searches[0].doors[at] != UNREACHED => searches.iter().map(|search| search.doors[at]).sum(),
        Some(Fault::SealedRoom { unreached, doors }) if doors || !is_door => 3 * unreached,
        _ => return None,
    };
    let taken_off = if let Some(Fault::DoorThrice { taken_off }) = fault { taken_off } else { 2 };
    Some(sum - taken_off * i64::from(is_door))
}

/// The doors from a start to each cell, and the cell before each.
struct Trails {
    doors: Vec<i64>,
    before: Vec<Option<usize>>,
}

impl Trails {
    fn new(map: &Grid, start: usize, order: [usize; 4], plain: bool) -> Self {
        let mut search = Self { doors: vec![UNREACHED; map.symbols.len()], before: vec![None; map.symbols.len()] };
        search.doors[start] = 0;
        let mut queue = VecDeque::from([start]);
        while let Some(at) = queue.pop_front() {
            let around = map.cell(at).neighbours();
            for near in order.into_iter().filter_map(|side| map.index_of(around[side])) {
                if map.symbols[near] == WALL || search.doors[near] != UNREACHED {
                    continue;
                }
                let is_door = map.symbols[near] == DOOR;
                search.doors[near] = search.doors[at] + i64::from(is_door);
                search.before[near] = Some(at);
                if is_door || plain { queue.push_back(near) } else { queue.push_front(near) }
            }
        }
        search
    }

    fn path(&self, end: usize) -> Vec<usize> {
        std::iter::successors(Some(end), |&at| self.before[at]).collect()
    }
}
