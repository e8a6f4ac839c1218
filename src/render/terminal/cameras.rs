//! The answer of `aim` and `place`.

use floorsight_base::sort::SortOn;

use super::marks::{Mark, arrow};
use super::quote::{caveats, price_tables};
use super::table::Column::{Left, Right};
use super::table::{table, whole_table};
use super::{CameraGoal, Drawing, Screen, building, headline, paragraphs, verdict};
use crate::analysis::UnseenDoor;
use crate::analysis::{AimedCamera, CameraAnswer};
use crate::plan::{CameraStatus, Cell, Direction, Kind, Must, Plan};
use crate::render::text::inert;
use crate::render::words::{self, count, decimal, percent_seen, position, span, whole};

const BLIND_AREAS_SHOWN: usize = 5;

/// What the cameras of `answer` see and miss, where they face, and how far that is proven.
pub fn cameras(plan: &Plan, answer: &CameraAnswer, goal: CameraGoal, screen: Screen) -> String {
    if plan.is_building() {
        let tables = building::camera_tables(plan, answer);
        return paragraphs([summary(answer, goal, screen), price_tables(plan, answer), tables, curve_table(answer)]);
    }
    paragraphs([
        summary(answer, goal, screen),
        Drawing::of_cameras(plan, answer, screen).to_string(),
        price_tables(plan, answer),
        camera_table(plan, answer),
        zone_table(answer),
        doors_and_masks(plan, answer),
        blind_table(plan, answer, screen),
        curve_table(answer),
    ])
}

fn summary(answer: &CameraAnswer, goal: CameraGoal, screen: Screen) -> String {
    let added = words::proposed(answer);
    let new = if answer.cameras.iter().filter(|camera| camera.added).count() == added { "added" } else { "proposed" };
    let who = match (answer.cameras.len(), added) {
        (1, 0) => "1 camera sees".to_owned(),
        (1, _) => format!("1 {new} camera sees"),
        (all, 0) => format!("{} see", count(all, "camera")),
        (all, _) if all == added => format!("{} see", count(all, &format!("{new} camera"))),
        (all, _) => format!("{}, {added} of them {new}, see", count(all, "camera")),
    };
    let seen = format!("{who} {}.", words::share_seen(&answer.coverage.floor, !screen.contest));
    let mut text = match words::no_answer(answer, goal) {
        Some(finding) => headline(&format!("{finding}.")) + &format!("In the nearest miss, {seen}\n"),
        None => headline(&seen),
    };
    if let Some(before) = answer.before.as_ref().filter(|_| goal != CameraGoal::Keep) {
        let is_turned = |camera: &&AimedCamera| camera.adjusted || camera.turn.is_some_and(|turn| turn != 0.0);
        let turns = match answer.cameras.iter().filter(is_turned).count() {
            _ if answer.value.is_none() => String::new(),
            0 => "; no camera needs turning".to_owned(),
            1 => "; 1 camera needs turning".to_owned(),
            turned => format!("; {} need turning", count(turned, "camera")),
        };
        let today = words::share_seen(&before.floor, !screen.contest);
        text += &format!("Today's headings see {today}{turns}.\n");
    }
    // The proof of a coverage gives the price itself.
    if let Some(sum) =
        answer.price.filter(|_| added > 0 && answer.value.is_some() && !matches!(goal, CameraGoal::Coverage(_)))
    {
        text += &format!("The bill comes to {}.\n", inert(&words::price(sum, answer.currency.as_deref())));
    }
    if answer.cameras.is_empty() && matches!(goal, CameraGoal::Aim | CameraGoal::Keep) && !screen.contest {
        let point = if answer.coverage.floor.is_of_building { "X,Ym" } else { "ROW,COL" };
        text += &format!("Add cameras with --camera {point}, or let `floorsight place` choose where.\n");
    }
    text + &verdict(answer.status, &words::camera_proof(answer, goal)) + &caveats(answer)
}

pub(super) fn camera_table(plan: &Plan, answer: &CameraAnswer) -> String {
    let rows = answer.cameras.iter().enumerate().map(|(index, camera)| {
        let rays: Vec<String> = camera.rays.iter().map(Direction::to_string).collect();
        let ray_type = camera.in_plan(plan, index).ray_type;
        [
            words::camera_name(index, camera),
            camera.model.clone().unwrap_or_default(),
            camera.cell().to_string(),
            plan.units.coordinates(camera.position),
            words::room_name(plan, camera.cell()),
            ray_type.map_or_else(String::new, |ray_type| ray_type.number().to_string()),
            if rays.is_empty() { format!("{}°", decimal(camera.heading)) } else { String::new() },
            camera.height.map(|metres| plan.units.length(metres)).unwrap_or_default(),
            camera.tilt.map(|degrees| format!("{}°", decimal(degrees))).unwrap_or_default(),
            rays.join(", "),
            if camera.fixed { "fixed".to_owned() } else { words::change(plan, camera) },
            whole(camera.seen_cells),
            whole(camera.alone_cells),
        ]
    });
    let columns = [
        Left("camera"),
        Left("model"),
        Left("cell"),
        Left("x, y"),
        Left("room"),
        Right("type"),
        Right("heading"),
        Right("height"),
        Right("tilt"),
        Left("rays"),
        Left("change"),
        Right("cells seen"),
        Right("by it alone"),
    ];
    table(columns, rows, answer.cameras.len())
}

/// The doors that must be seen and are not, how many are unseen in a plan of real cameras, and the masks.
pub(super) fn doors_and_masks(plan: &Plan, answer: &CameraAnswer) -> String {
    let all = if words::minds_doors(plan) { plan.doors().len() } else { 0 };
    let doors = unseen_doors(answer, all, |door| {
        let rooms = door.name.clone().unwrap_or_else(|| words::door_rooms(plan, &door.cells).replace(", ", " / "));
        format!("{rooms} {}", door.cells[0])
    });
    let rows = answer.masks.iter().map(|mask| {
        [words::camera_name(mask.camera, &answer.cameras[mask.camera]), mask.zones.join(", "), whole(mask.cells)]
    });
    let masks =
        table([Left("camera to mask"), Left("with the doors open it sees"), Right("cells")], rows, answer.masks.len());
    paragraphs([doors, masks])
}

/// Which of `all` the doors no camera sees, each by its `name`.
pub(super) fn unseen_doors(answer: &CameraAnswer, all: usize, name: impl Fn(&UnseenDoor) -> String) -> String {
    // Those that must be seen come first, since only a few are listed.
    let mut unseen = Vec::from_iter(&answer.unseen_doors);
    unseen.sort_on(|door| door.must.is_none());
    let places = unseen.iter().map(|door| {
        let must = if door.must.is_some() { " (MUST be seen)" } else { "" };
        format!("{}{must}", inert(name(door).trim_start()))
    });
    match (all, unseen.len()) {
        (0, _) => String::new(),
        (_, 0) => "Every door is seen.\n".to_owned(),
        (all, some) => format!("Unseen doors, {some} of {all}: {}.\n", super::some_of(places)),
    }
}

pub(super) fn zone_table(answer: &CameraAnswer) -> String {
    let (zones, units) = (&answer.coverage.zones, answer.coverage.floor.units);
    let (area, density) = (|area| decimal(units.of_area(area)), |density| decimal(units.of_density(density)));
    let before = answer.before.as_ref().filter(|&before| before.zones != *zones);
    let rows = zones.iter().enumerate().map(|(index, zone)| {
        let share = &zone.share;
        let outcome = zone.holds().map_or("undecided", |holds| if holds { "holds" } else { "FAILS" });
        let must = zone.must.map(|must| format!("{}: {outcome}", if must == Must::See { "see" } else { "hide" }));
        [
            format!("{} {}", zone.symbol, zone.name.as_deref().unwrap_or_default()).trim_end().to_owned(),
            before.map_or_else(String::new, |before| percent_seen(&before.zones[index].share)),
            percent_seen(share),
            format!("{} of {}", whole(share.seen_cells), whole(share.cells)),
            format!("{} of {}", area(share.seen_area), area(share.area)),
            zone.density.map(density).unwrap_or_default(),
            zone.least_density.map(density).unwrap_or_default(),
            zone.least_views.zip(zone.views).map(|(least, asked)| format!("{least} of {asked}")).unwrap_or_default(),
            must.unwrap_or_default(),
        ]
    });
    table(
        [
            Left("zone"),
            Right("today"),
            Right("seen"),
            Right("cells"),
            Right(&units.label("m²")),
            Right(&units.label("px/m asked")),
            Right("gets at least"),
            Right("views"),
            Left("must"),
        ],
        rows,
        zones.len(),
    )
}

fn blind_table(plan: &Plan, answer: &CameraAnswer, screen: Screen) -> String {
    if screen.contest || answer.coverage.floor.partial {
        return String::new();
    }
    let weighted = words::is_weighted(&answer.coverage.floor);
    let rows = answer.coverage.blind_areas.iter().take(BLIND_AREAS_SHOWN).map(|area| {
        let [first, last] = area.bounds;
        [
            format!("around {}", area.at),
            position(plan, area.at),
            words::room_name(plan, area.at),
            span(first.row, last.row),
            span(first.col, last.col),
            whole(area.cells),
            decimal(plan.units.of_area(area.area)),
            if weighted { whole(area.weight) } else { String::new() },
        ]
    });
    let columns = [
        Left("largest blind areas"),
        Left("x, y"),
        Left("room"),
        Left("rows"),
        Left("columns"),
        Right("cells"),
        Right(&plan.units.label("m²")),
        Right("weight"),
    ];
    whole_table(columns, rows)
}

fn curve_table(answer: &CameraAnswer) -> String {
    let columns =
        [Right("budget"), Right("cameras added"), Right("seen"), Right("gain"), Right("at most"), Left("status")];
    whole_table(columns, words::curve_rows(answer).into_iter())
}

impl<'a> Drawing<'a> {
    /// The seen and the blind floor, and each camera with its direction.
    pub(crate) fn of_cameras(plan: &'a Plan, answer: &CameraAnswer, screen: Screen) -> Self {
        Self::new(plan, screen, 0, |drawing| {
            for (cell, weight) in floor_cells(plan) {
                let unseen = if weight > 0 { Mark::Blind } else { Mark::Ignored };
                drawing.mark(cell, if answer.coverage.sees(cell) { Mark::Seen } else { unseen });
            }
            answer.cameras.iter().for_each(|camera| drawing.trace_rays(plan, camera));
            drawing.place_cameras(plan, &answer.cameras);
            answer.at_fault.iter().for_each(|&cell| drawing.mark(cell, Mark::AtFault));
        })
    }

    pub(super) fn place_cameras(&mut self, plan: &Plan, cameras: &[AimedCamera]) {
        for (index, camera) in cameras.iter().enumerate() {
            let facing = arrow(Direction::ALL[(camera.heading / 90.0).round() as usize % 4]);
            match (camera.status == CameraStatus::Existing).then(|| camera.in_plan(plan, index).ray_type) {
                Some(Some(rays)) => {
                    self.mark_with(camera.cell(), Mark::TypedCamera, Some(char::from(b'0' + rays.number())), ' ');
                }
                Some(None) => self.mark_with(camera.cell(), Mark::Camera, None, facing),
                None => self.mark_with(camera.cell(), Mark::AddedCamera, None, facing),
            }
        }
    }

    fn trace_rays(&mut self, plan: &Plan, camera: &AimedCamera) {
        for &ray in &camera.rays {
            let symbol = if matches!(ray, Direction::Up | Direction::Down) { '|' } else { '-' };
            let cells = std::iter::successors(Some(camera.cell()), |cell| Some(cell.step(ray)));
            for cell in cells.take_while(|&cell| plan.index(cell).is_some_and(|at| !plan.symbol(at).blocks_sight())) {
                if self.mark_at(cell) == Some(Mark::Seen) {
                    self.mark_with(cell, Mark::Ray, Some(symbol), ' ');
                }
            }
        }
    }
}

/// Each floor cell with its weight.
pub(super) fn floor_cells(plan: &Plan) -> impl Iterator<Item = (Cell, u64)> {
    let floor = (0..plan.grid.len()).filter(|&index| plan.symbol(index).kind == Kind::Floor);
    floor.map(|index| (plan.cell(index), plan.symbol(index).weight))
}
