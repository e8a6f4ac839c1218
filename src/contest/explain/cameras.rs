//! Aiming cameras as it is taught: list each camera's directions, try every combination, and see why greed fails.

use std::cmp::Reverse;

use fixedbitset::FixedBitSet;

use super::panels::{self, Panel};
use super::{Board, step};
use crate::analysis::{CameraAnswer, Status};
use crate::control::Control;
use crate::plan::{Must, Plan};
use crate::render::terminal::table::{Column, whole_table};
use crate::render::terminal::{Screen, paragraphs, wrapped};
use crate::render::text::inert;
use crate::render::words::{camera_name, count, decimal, whole};
use crate::sight::{self, Views};

/// More cameras are not listed one by one, and more directions in all are not drawn.
const MOST_CAMERAS: usize = 12;
const MOST_PANELS: usize = 48;
/// The cells, over all directions of all cameras, that are counted. The time limit may be used up by now.
const MOST_WORK: usize = 3_000_000;

/// One direction of a camera.
#[derive(Debug)]
struct Turn {
    heading: f64,
    /// The cells that it sees and on which no camera stands, as rising indices into the grid.
    seen: Vec<usize>,
}

/// A plan with its answer, and what the lesson needs of them.
struct Lesson<'a> {
    plan: &'a Plan,
    answer: &'a CameraAnswer,
    screen: Screen,
    /// The directions of each camera, or of the first few if all would take too long.
    turns: Vec<Vec<Turn>>,
    /// How many directions each camera has.
    choices: Vec<usize>,
    /// The cells on which cameras stand: those are seen whatever happens.
    stands: FixedBitSet,
    is_weighted: bool,
}

/// How `answer`, which [`aim`](crate::aim) gave for `plan`, is found by hand.
pub fn cameras(plan: &Plan, answer: &CameraAnswer, screen: Screen) -> String {
    if plan.cameras.is_empty() {
        let text = "There is no camera, so there is nothing to choose and all the floor stays blind. A solution that \
                    counts only after turning a camera never gets there.";
        return step("How it is found", text, screen);
    }
    let lesson = Lesson::new(plan, answer, screen);
    paragraphs([lesson.directions(), lesson.combinations(), lesson.greed()])
}

/// The pictures of [`cameras`]: the best choice, the greedy one, and each direction of each camera.
pub fn camera_boards(plan: &Plan, answer: &CameraAnswer) -> Vec<Board> {
    let lesson = Lesson::new(plan, answer, Screen::new(None, true));
    let board = |title: String, text: String, seen: &FixedBitSet, headings| {
        let seen = Some(seen.ones().map(|index| plan.cell(index)).collect());
        Board { title, text, seen, headings: Some(headings), ..Board::default() }
    };
    let balance = |seen: &FixedBitSet| lesson.balance(answer.coverage.floor.weight - lesson.weigh(seen.ones()));
    let (best, headings) = (&answer.coverage.seen, answer.cameras.iter().map(|camera| Some(camera.heading)));
    let mut boards = vec![board("The best combination".into(), balance(best), best, headings.collect())];
    if plan.cameras.len() > 1 && lesson.turns.len() == plan.cameras.len() {
        let (chosen, seen) = lesson.greedy();
        let headings = chosen.iter().map(|turn| Some(turn.heading)).collect();
        boards.push(board("Greedy: one camera at a time".into(), balance(&seen), &seen, headings));
    }
    for (camera, turns) in lesson.turns.iter().enumerate().take(MOST_CAMERAS) {
        for turn in turns.iter().take(MOST_PANELS) {
            let mut seen = lesson.stands.clone();
            seen.extend(turn.seen.iter().copied());
            let title = format!("Camera {}: {}", lesson.name(camera), lesson.direction(camera, turn.heading));
            let text = format!("Alone, it sees {}.", lesson.amount(lesson.weigh(turn.seen.iter().copied())));
            let headings = (0..plan.cameras.len()).map(|other| (other == camera).then_some(turn.heading));
            boards.push(board(title, text, &seen, headings.collect()));
        }
    }
    boards
}

impl<'a> Lesson<'a> {
    fn new(plan: &'a Plan, answer: &'a CameraAnswer, screen: Screen) -> Self {
        let mut stands = FixedBitSet::with_capacity(plan.grid.len());
        stands.extend(plan.cameras.iter().filter_map(|camera| plan.index(camera.cell)));
        let mut views = Views::new(plan, crate::sight::Rule::ServeFloor);
        plan.cameras.iter().for_each(|camera| views.add(camera, camera.fixed));
        let choices = (0..plan.cameras.len()).map(|camera| views.poses(camera).len()).collect();
        let turns = survey(&mut views, &stands);
        let floor = &answer.coverage.floor;
        Self { plan, answer, screen, turns, choices, stands, is_weighted: floor.weight != floor.cells }
    }

    fn weigh(&self, cells: impl IntoIterator<Item = usize>) -> u64 {
        cells.into_iter().map(|index| self.plan.symbol(index).weight).sum()
    }

    /// As in "3 cells", or "a weight of 30".
    fn amount(&self, weight: u64) -> String {
        if self.is_weighted { format!("a weight of {}", whole(weight)) } else { count(weight, "cell") }
    }

    fn name(&self, camera: usize) -> String {
        let own = &self.plan.cameras[camera];
        let kind = own.ray_type.map(|rays| format!(", type {}", rays.number())).unwrap_or_default();
        format!("{} at {}{kind}", camera_name(camera, &self.answer.cameras[camera]), own.cell)
    }

    fn direction(&self, camera: usize, heading: f64) -> String {
        let Some(ray_type) = self.plan.cameras[camera].ray_type else { return format!("{}°", decimal(heading)) };
        let rays = ray_type.rays((heading / 90.0) as usize).map(|ray| ray.to_string());
        rays.collect::<Vec<_>>().join("+")
    }

    fn directions(&self) -> String {
        const TITLE: &str = "Step 1. List what each camera sees in each of its directions";
        let cameras = self.plan.cameras.len();
        let drawn = cameras <= MOST_CAMERAS
            && self.turns.len() == cameras
            && self.choices.iter().sum::<usize>() <= MOST_PANELS
            && panels::fits(self.plan, self.screen);
        let rule = if self.plan.cameras.iter().all(|camera| camera.ray_type.is_some()) {
            "A ray runs until a wall or the edge, and passes other cameras."
        } else {
            "Walls and doors hide what is behind them, and other cameras do not."
        };
        let rule = format!("{rule} The cells on which cameras stand are never blind, so they are not counted.");
        if !drawn {
            let text = format!("{rule} This map is too large to draw once for each direction, so here is a summary.");
            return paragraphs([step(TITLE, &text, self.screen), self.direction_table()]);
        }
        let text = format!("{rule} Below, C is the camera, o a cell that it sees, and c another camera.");
        paragraphs(std::iter::once(step(TITLE, &text, self.screen)).chain((0..cameras).map(|at| self.drawn(at))))
    }

    fn drawn(&self, camera: usize) -> String {
        let caption = |turn: &Turn| {
            let sees = format!("sees {}", whole(self.weigh(turn.seen.iter().copied())));
            [self.direction(camera, turn.heading), sees]
        };
        let panels: Vec<Panel> =
            self.turns[camera].iter().map(|turn| Panel { caption: caption(turn), camera, seen: &turn.seen }).collect();
        let title = format!("Camera {}: {}", self.name(camera), count(panels.len(), "direction"));
        format!("{}\n{}", inert(&title), panels::side_by_side(self.plan, &panels, self.screen))
    }

    fn direction_table(&self) -> String {
        let row = |(camera, turns): (usize, &Vec<Turn>)| {
            let sights = turns.iter().map(|turn| (self.weigh(turn.seen.iter().copied()), turn.heading));
            let shown = |sight: Option<(u64, f64)>| {
                sight.map_or_else(String::new, |(seen, at)| {
                    format!("{} facing {}", whole(seen), self.direction(camera, at))
                })
            };
            let (least, most) =
                (sights.clone().min_by_key(|sight| sight.0), sights.min_by_key(|sight| Reverse(sight.0)));
            [self.name(camera), turns.len().to_string(), shown(least), shown(most)]
        };
        let columns = [
            Column::Left("camera"),
            Column::Right("directions"),
            Column::Left("sees least"),
            Column::Left("sees most"),
        ];
        let listed = self.turns.len().min(MOST_CAMERAS);
        whole_table(columns, self.turns.iter().enumerate().take(listed).map(row)) + &self.rest(listed)
    }

    fn rest(&self, listed: usize) -> String {
        match self.plan.cameras.len() - listed {
            0 => String::new(),
            more => format!("... and {}\n", count(more, "more camera")),
        }
    }

    fn combinations(&self) -> String {
        let has_musts = self.answer.coverage.zones.iter().any(|zone| zone.must.is_some());
        let text = format!(
            "Choose one direction for each camera, mark the cells that are seen, and count the rest. A cell that two \
             cameras see counts once. {}Plain enumeration tries {}. (floorsight gets there sooner: it drops each \
             direction that another beats for sure, and each branch that cannot beat the best so far.)",
            if has_musts { "A combination that breaks a `must` zone is thrown away. " } else { "" },
            product(&self.choices),
        );
        let opening = step("Step 2. Try every combination", &text, self.screen);
        let Some(blind) = self.answer.value else {
            let end = if self.answer.status == Status::Infeasible { "here" } else { "that was tried" };
            return opening + &wrapped(&format!("No combination {end} meets the `must` zones."), self.screen);
        };
        let seen = |camera: usize| {
            let cells = sight::seen_cells(self.plan, &self.plan.cameras[camera], self.answer.cameras[camera].heading);
            let seen = cells.into_iter().filter_map(|cell| self.plan.index(cell)).filter(|&at| !self.stands[at]);
            Turn { heading: self.answer.cameras[camera].heading, seen: seen.collect() }
        };
        let chosen: Vec<Turn> = (0..self.turns.len().min(MOST_CAMERAS)).map(seen).collect();
        let best = if self.answer.status == Status::Optimal { "The best" } else { "The best that was found in time" };
        paragraphs([opening, format!("{best}:\n{}{}", self.tally(chosen.iter()), self.balance(blind))])
    }

    /// What each of the first cameras sees at its turn, and adds to those before it.
    fn tally<'t>(&self, chosen: impl Iterator<Item = &'t Turn>) -> String {
        let mut seen = self.stands.clone();
        let row = |(camera, turn): (usize, &Turn)| {
            let new = self.weigh(turn.seen.iter().copied().filter(|&index| !seen.put(index)));
            let all = self.weigh(turn.seen.iter().copied());
            [self.name(camera), self.direction(camera, turn.heading), whole(all), whole(new)]
        };
        let rows: Vec<[String; 4]> = chosen.take(MOST_CAMERAS).enumerate().map(row).collect();
        let columns = [Column::Left("camera"), Column::Left("faces"), Column::Right("sees"), Column::Right("new")];
        let rest = self.rest(rows.len());
        whole_table(columns, rows.into_iter()) + &rest
    }

    /// The weight of the floor on which no camera stands.
    fn open_floor(&self) -> u64 {
        self.answer.coverage.floor.weight - self.weigh(self.stands.ones())
    }

    fn balance(&self, blind: u64) -> String {
        let (all, seen) = (self.open_floor(), whole(self.open_floor() - blind));
        format!(
            "Of {} they see {seen}, which leaves {} - {seen} = {} blind.\n",
            self.amount(all),
            whole(all),
            whole(blind)
        )
    }

    /// The direction that adds most for each camera in turn, and what they see together.
    fn greedy(&self) -> (Vec<&Turn>, FixedBitSet) {
        let mut seen = self.stands.clone();
        let mut chosen = Vec::new();
        for turns in &self.turns {
            let gain = |turn: &&Turn| Reverse(self.weigh(turn.seen.iter().copied().filter(|&index| !seen[index])));
            chosen.extend(turns.iter().min_by_key(gain).inspect(|turn| seen.extend(turn.seen.iter().copied())));
        }
        (chosen, seen)
    }

    fn greed(&self) -> String {
        const TITLE: &str = "Why not aim one camera at a time?";
        const IDEA: &str = "A greedy solution takes the cameras in turn, and gives each the direction that adds most.";
        let Some(best) = self.answer.value.filter(|_| self.plan.cameras.len() > 1) else { return String::new() };
        if self.turns.len() < self.plan.cameras.len() {
            return step(TITLE, &format!("{IDEA} It can be wrong; this map is too large to try it here."), self.screen);
        }
        let (chosen, seen) = self.greedy();
        let blind = self.answer.coverage.floor.weight - self.weigh(seen.ones());
        let breaks = |index: usize| self.plan.symbol(index).must.is_some_and(|must| seen[index] != (must == Must::See));
        let outcome = match blind.cmp(&best) {
            _ if (0..self.plan.grid.len()).any(breaks) => "Here that breaks a `must` zone:".to_owned(),
            std::cmp::Ordering::Greater => format!(
                "Here that misses {} more, because an early camera takes what a later one could have seen:",
                self.amount(blind - best)
            ),
            _ if self.answer.status != Status::Optimal => {
                "Here that does no worse than the search did in its time, but it proves nothing:".to_owned()
            }
            _ => {
                let text = "Here that happens to do as well, but it need not: an early camera can take cells that a \
                            later one could have seen, and leave out some that no other can.";
                return step(TITLE, &format!("{IDEA} {text}"), self.screen);
            }
        };
        step(TITLE, &format!("{IDEA} {outcome}"), self.screen) + &self.tally(chosen.into_iter()) + &self.balance(blind)
    }
}

/// The turns of the cameras in `views`, as far as `MOST_WORK` goes.
fn survey(views: &mut Views, stands: &FixedBitSet) -> Vec<Vec<Turn>> {
    let (mut all, mut work) = (Vec::new(), 0);
    for camera in 0..views.camera_count() {
        if camera == views.cast_count() {
            views.cast_more(&Control::new().threads(1));
        }
        let mut turns = Vec::new();
        for pose in views.poses(camera) {
            let mut seen: Vec<usize> = views.seen(camera, pose).filter(|&index| !stands[index]).collect();
            work += seen.len() + size_of::<Turn>();
            if work > MOST_WORK {
                return all;
            }
            seen.sort_unstable();
            turns.push(Turn { heading: views.heading(camera, pose), seen });
        }
        all.push(turns);
    }
    all
}

/// The product of `factors`, written out if that is short, as in "4 x 2 = 8 combinations".
pub(super) fn product(factors: &[usize]) -> String {
    let exact = factors.iter().try_fold(1u64, |product, &factor| product.checked_mul(factor as u64));
    let total = exact.map_or_else(
        || {
            let digits: f64 = factors.iter().map(|&factor| (factor as f64).log10()).sum();
            format!("about 10^{digits:.0} combinations")
        },
        |total| count(total, "combination"),
    );
    if !(2..=MOST_CAMERAS).contains(&factors.len()) {
        return total;
    }
    format!("{} = {total}", factors.iter().map(usize::to_string).collect::<Vec<_>>().join(" x "))
}
