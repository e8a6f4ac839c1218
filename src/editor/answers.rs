//! A search and its answer in the page's words, and what the answer shows on the floor.

use serde::Serialize;

use super::building::Rings;
use super::refusal::{labelled, worded};
use super::wording::{Figures, MOST_ROWS, Mood, Said};
use crate::analysis::{AimedCamera, CameraAnswer, EscapeAnswer, GuardAnswer, Sighting, SneakAnswer, SneakRoute};
use crate::analysis::{Target, Track};
use crate::plan::money;
use crate::render::words::{bill_rows, blackout, count, percent, price};
use crate::{Answer, Cell, Plan, Progress, Question, Solution, Status};

type Line = Vec<[f64; 2]>;

/// How a search stands.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Standings {
    best: String,
    /// The sentence about what no answer can beat.
    bound: String,
    /// How near the two are.
    percent: f64,
}

/// What the value of a search stands for.
pub(super) enum Measure {
    Doors,
    Cameras,
    /// Hundredths of a currency.
    Money(Option<String>),
    /// What is blind of so much weight.
    Blind(f64),
}

impl Measure {
    pub(super) fn of(question: &Question, plan: &Plan) -> Self {
        let weight = || match plan.building() {
            Some(building) => 100.0 * building.weight(),
            None => (0..plan.grid.len()).map(|index| plan.symbol(index).weight as f64).sum(),
        };
        match question {
            Question::Escape(_) => Self::Doors,
            Question::Place(options) if !matches!(options.target, Target::Coverage(_)) => Self::Blind(weight()),
            Question::Place(_) | Question::Guard(_) if plan.has_prices() => Self::Money(plan.currency.clone()),
            Question::Place(_) | Question::Guard(_) => Self::Cameras,
            _ => Self::Blind(weight()),
        }
    }

    /// `None` until there is a first answer.
    pub(super) fn standings(&self, Progress { value, lower_bound, .. }: Progress) -> Option<Standings> {
        let words = |value: u64| match self {
            Self::Doors => format!("door cost {value}"),
            Self::Cameras => count(value, "camera"),
            Self::Money(currency) => price(money(value), currency.as_deref()),
            Self::Blind(weight) => format!("{} seen", percent(100.0 - 100.0 * value as f64 / weight.max(1.0))),
        };
        let limit = match self {
            Self::Doors => "No answer is below",
            Self::Cameras | Self::Money(_) => "No layout can do with less than",
            Self::Blind(_) => "None can do better than",
        };
        Some(Standings {
            best: words(value?),
            bound: format!("The best so far. {limit} {}.", words(lower_bound)),
            percent: 100.0 * lower_bound as f64 / value?.max(1) as f64,
        })
    }
}

/// An answer.
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Told {
    badge: Option<Said>,
    finding: String,
    proof: String,
    tables: Vec<Figures>,
    notes: Vec<Said>,
    marks: Marks,
}

/// What an answer shows on the floor, in metres.
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Marks {
    /// Those to open.
    doors: Vec<Line>,
    routes: Vec<Route>,
    /// For each camera, the walk that opens if it fails.
    if_fails: Vec<Line>,
    at_fault: Rings,
}

#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Route {
    line: Line,
    is_bad: bool,
    sightings: Vec<Stretch>,
}

/// A part of a route that a camera sees.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Stretch {
    line: Line,
    camera: String,
}

impl Told {
    pub(super) fn of(solution: &Solution, plan: &Plan) -> Self {
        let (finding, proof) = solution.subject().caption(plan);
        // The badge says the status.
        let bare = ["Optimal: ", "Feasible: ", "Infeasible: "].iter().find_map(|status| proof.strip_prefix(status));
        let proof = labelled(bare.unwrap_or(&proof));
        let mut told = Self { finding: labelled(&finding), proof, ..Self::default() };
        let status = match solution.answer() {
            Answer::Escape(_, answer) => Some(answer.status),
            _ => solution.cameras().map(|answer| answer.status),
        };
        told.badge = status.and_then(|status| match status {
            Status::Optimal if solution.fails() => None,
            Status::Optimal => Some(Mood::Good.says("Proven best")),
            Status::Feasible => Some(Mood::Plain.says("Best found")),
            Status::Infeasible => Some(Mood::Poor.says("Impossible")),
            _ => Some(Mood::Poor.says("None found")),
        });
        match solution.answer() {
            Answer::Escape(_, answer) => told.escape(answer, plan),
            Answer::Sneak(_, answer) => told.sneak(answer, plan),
            Answer::Guard(_, answer) => told.guard(answer, plan),
            _ => {}
        }
        solution.cameras().into_iter().for_each(|answer| told.layout(answer, plan));
        told.notes.extend(solution.warnings().iter().map(|warning| worded(warning).into()));
        told
    }

    fn layout(&mut self, answer: &CameraAnswer, plan: &Plan) {
        let square = |&cell: &Cell| {
            let ([x, y], half) = (plan.centre(cell), plan.cell_size() / 2.0);
            vec![[x - half, y - half], [x + half, y - half], [x + half, y + half], [x - half, y + half]]
        };
        self.marks.at_fault = answer.at_fault.iter().map(square).collect();
        if answer.value.is_none() {
            return;
        }
        if let Some((lines, [_, count, _, total])) = bill_rows(answer) {
            let lines = lines.into_iter().map(|[model, count, _, total]| [model, count, total]);
            let rows = lines.chain([["Total".to_owned(), count, total]]);
            self.tables.extend(Figures::new(["To buy", "Count", "Your cost"], rows));
        }
        self.notes.extend(answer.cable_failure().map(|failure| Mood::Poor.says(failure)));
        let masked = answer.masks.iter().take(MOST_ROWS);
        let masked = masked.map(|mask| format!("{} ({})", name(&answer.cameras, mask.camera), mask.zones.join(", ")));
        if !answer.masks.is_empty() {
            let (cameras, listed) = (count(answer.masks.len(), "camera"), Vec::from_iter(masked).join(", "));
            let words =
                format!("{cameras} must be masked, for a view into a private zone at least when doors are open");
            self.notes.push(format!("{words}: {listed}").into());
        }
        let moods = blackout(answer).into_iter().zip([Mood::Plain, Mood::Poor]);
        self.notes.extend(moods.filter_map(|(sentence, mood)| Some(mood.says(sentence?))));
    }

    fn escape(&mut self, answer: &EscapeAnswer, plan: &Plan) {
        let across = |cells: &[Cell]| cells[..1].iter().chain(cells).map(|&cell| plan.centre(cell)).collect();
        self.marks.doors = answer.doors.iter().map(|it| it.line.map_or_else(|| across(&it.cells), Vec::from)).collect();
        let line = |path: &Option<Vec<Cell>>, track| walked(plan, 1, path.as_deref().unwrap_or_default(), track);
        let routes = answer.routes.iter().map(|route| line(&route.path, route.track.as_ref()));
        self.marks.routes = routes.map(|line| Route { line, ..Route::default() }).collect();
        let rows = answer.routes.iter().map(|route| [length(plan, route.steps, route.track.as_ref()), Said::default()]);
        self.list("", Vec::from_iter(rows));
        if !answer.sealed_rooms.is_empty() {
            let rooms = count(answer.sealed_rooms.len(), "room");
            self.notes.push(format!("that leaves {rooms} with no way out, as listed under Floor").into());
        }
    }

    fn sneak(&mut self, answer: &SneakAnswer, plan: &Plan) {
        let entrances = Vec::from_iter(answer.entrances.iter().map(|entrance| &entrance.route));
        let routes = if entrances.is_empty() { answer.routes.iter().collect() } else { entrances };
        let route = |route: &&SneakRoute| {
            let path = route.path.as_deref().unwrap_or_default();
            let stretch = |it: &Sighting| Stretch {
                line: walked(plan, answer.body_cells, &part_of(path, it), it.track.as_ref()),
                camera: name(&answer.cameras, it.camera),
            };
            let line = walked(plan, answer.body_cells, path, route.track.as_ref());
            Route { line, is_bad: route.watched > Some(0), sightings: route.sightings.iter().map(stretch).collect() }
        };
        self.marks.routes = routes.iter().map(route).collect();
        let rows = routes.iter().map(|route| {
            let cameras = std::collections::BTreeSet::from_iter(route.sightings.iter().map(|it| it.camera));
            let cameras = Vec::from_iter(cameras.into_iter().map(|camera| name(&answer.cameras, camera))).join(", ");
            let seen = match route.watched {
                None => Said::default(),
                Some(0) => Mood::Plain.says("never"),
                Some(cells) => {
                    let metres = route.watched_length.unwrap_or(cells as f64 * plan.cell_size());
                    Mood::Poor.says(format!("{} by {cameras}", plan.units.length(metres)))
                }
            };
            [length(plan, route.steps, route.track.as_ref()), seen]
        });
        self.list("Seen", Vec::from_iter(rows));
    }

    fn guard(&mut self, answer: &GuardAnswer, plan: &Plan) {
        let on_grid = |path: &Vec<Cell>| walked(plan, answer.body_cells, path, None);
        let (unseen, if_fails): (Vec<Line>, _) = match plan.is_building() {
            true => (
                answer.unseen_tracks.iter().map(|track| track.line.clone()).collect(),
                answer.if_fails_tracks.iter().map(|track| walked(plan, 1, &[], track.as_ref())).collect(),
            ),
            false => (
                answer.walk.iter().chain(&answer.conflict).map(on_grid).collect(),
                answer.if_fails.iter().map(|walk| walk.as_ref().map(on_grid).unwrap_or_default()).collect(),
            ),
        };
        self.marks.routes = unseen.into_iter().map(|line| Route { line, is_bad: true, ..Route::default() }).collect();
        self.marks.if_fails = if_fails;
    }

    /// The table of routes, each with its length and something under the heading `last`.
    fn list(&mut self, last: &str, rows: Vec<[Said; 2]>) {
        let more = rows.len().checked_sub(MOST_ROWS).filter(|&more| more > 0);
        self.notes.extend(more.map(|more| format!("{more} more routes are on the floor").into()));
        let numbered = rows.into_iter().take(MOST_ROWS).zip(1..);
        let rows = numbered.map(|([length, other], number)| [format!("Route\u{a0}{number}").into(), length, other]);
        self.tables.extend(Figures::new(["", "Length", last], rows));
    }
}

fn name(cameras: &[AimedCamera], place: usize) -> String {
    cameras[place].name.clone().unwrap_or_else(|| format!("camera {}", place + 1))
}

fn length(plan: &Plan, steps: Option<u64>, track: Option<&Track>) -> Said {
    let metres = track.map(|track| track.length).or(steps.map(|steps| steps as f64 * plan.cell_size()));
    metres.map_or_else(|| Mood::Poor.says("no way"), |metres| plan.units.length(metres).into())
}

/// The `track`, or else the line that the middle of a walker of `body` cells takes along `path`.
fn walked(plan: &Plan, body: usize, path: &[Cell], track: Option<&Track>) -> Line {
    let shift = (body.max(1) - 1) as f64 * plan.cell_size() / 2.0;
    let middle = |&cell: &Cell| [plan.centre(cell)[0] + shift, plan.centre(cell)[1] - shift];
    track.map_or_else(|| path.iter().map(middle).collect(), |track| track.line.clone())
}

/// The ends of `sighting`, and the turns of `path` between them.
fn part_of(path: &[Cell], &Sighting { from, to, .. }: &Sighting) -> Vec<Cell> {
    let is_between = |end: i32, at: i32, other: i32| end.min(other) <= at && at <= end.max(other);
    let leg = |cell: Cell| {
        let holds =
            |leg: &[Cell]| is_between(leg[0].row, cell.row, leg[1].row) && is_between(leg[0].col, cell.col, leg[1].col);
        path.windows(2).position(holds)
    };
    let turns = leg(from).zip(leg(to)).and_then(|(first, last)| path.get(first + 1..=last)).unwrap_or_default();
    [&[from], turns, &[to]].concat()
}
