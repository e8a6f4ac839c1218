//! The report's tables: cameras, the curve, zones, blind areas, doors and routes.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::table::Column::{Number, Plain, Words};
use super::table::{Entry, section, table};
use super::{csv, guard};
use crate::analysis::{
    CameraAnswer, Coverage, CurvePoint, EscapeAnswer, Report, SneakAnswer, SneakRoute, Status, Zone,
};
use crate::plan::{Cell, Direction, Must, Plan};
use crate::render::picture::{LETTERS, PLOT_HEIGHT, is_shown_zone, plot};
use crate::render::words::{self, decimal, position, whole};

/// The cameras that see a route are listed up to this many.
const MOST_SIGHTINGS: usize = 5;

pub(super) fn sections(plan: &Plan, report: &Report) -> String {
    let mut html = String::new();
    if let Some(answer) = report.positioned().as_deref() {
        html += &cameras(plan, answer);
        html.extend(report.guard.iter().map(|answer| guard::failures(plan, answer)));
        html += &curve(&answer.curve);
        html += &zones(plan, &answer.coverage, report.before());
        html += &blind_areas(plan, &answer.coverage);
    }
    html.extend(report.escape.iter().map(|answer| doors(plan, answer)));
    html.extend(report.sneak.iter().map(|answer| routes(plan, answer, report.sneak_before.as_ref())));
    html.extend(report.sneak.iter().map(|answer| guard::entrances(plan, answer, report.sneak_before.as_ref())));
    html
}

fn square_metres(plan: &Plan, cells: u64) -> Entry {
    format!("{:.1$}", cells as f64 * plan.cell_size.powi(2), if plan.cell_size.fract() == 0.0 { 0 } else { 2 }).into()
}

fn cameras(plan: &Plan, answer: &CameraAnswer) -> String {
    if answer.cameras.is_empty() {
        return String::new();
    }
    let rows = answer.cameras.iter().enumerate().map(|(place, camera)| {
        let rays: Vec<String> = camera.rays.iter().map(Direction::to_string).collect();
        let change = match camera.turn {
            _ if plan.cameras.get(place).is_some_and(|own| own.fixed) => "fixed".to_owned(),
            Some(0.0) => "none".to_owned(),
            _ => words::change(camera),
        };
        [
            Entry::camera(place + 1, camera.added),
            camera.name.as_deref().unwrap_or_default().into(),
            words::room_name(plan, camera.cell()).into(),
            camera.cell().to_string().into(),
            words::coordinates(camera.position).into(),
            format!("{}°", decimal(camera.heading)).into(),
            rays.join(", ").into(),
            change.into(),
            square_metres(plan, camera.seen_cells),
            square_metres(plan, camera.alone_cells),
        ]
    });
    let columns = [
        Plain("No."),
        Words("Name"),
        Words("Room"),
        Plain("Row, column"),
        Plain("x, y (m)"),
        Number("Heading"),
        Plain("Rays"),
        Plain("Turn"),
        Number("Sees (m²)"),
        Number("Alone (m²)"),
    ];
    let download = format!(
        "<a class=\"download\" download=\"cameras.csv\" href=\"data:text/csv;charset=utf-8;base64,{}\">Download as CSV</a>\n",
        BASE64_STANDARD.encode(csv::cameras(answer))
    );
    let miss =
        if answer.value.is_none() { "This is the nearest miss; it does not meet the requirements. " } else { "" };
    let remark = format!("{miss}Headings are clockwise from up. \"Alone\" is the floor that no other camera sees.");
    section("cameras", "Cameras", &remark, &(table(columns, rows, answer.cameras.len(), true) + &download))
}

fn curve(curve: &[CurvePoint]) -> String {
    if curve.is_empty() {
        return String::new();
    }
    let svg = |class: &str, width: f64| {
        let attributes = r#"role="img" aria-label="The share seen for each number of added cameras""#;
        format!(
            "<svg class=\"plot {class}\" viewBox=\"0 0 {width} {PLOT_HEIGHT}\" {attributes}>{}</svg>\n",
            plot(curve, width)
        )
    };
    let rows = (0..curve.len()).map(|place| words::curve_row(curve, place).map(Entry::from));
    let columns = [Number("Cameras added"), Number("Seen"), Number("Gain"), Number("At most"), Plain("Status")];
    let proven = curve.iter().all(|point| point.status != Status::Feasible);
    let remark = if proven { "" } else { " \"At most\" is a proven bound where the search stopped early." };
    let remark = format!("The best that each number of added cameras can see.{remark}");
    let content = svg("wide", 880.0) + &svg("narrow", 400.0) + &table(columns, rows, curve.len(), false);
    section("curve", "What one more camera brings", &remark, &content)
}

fn zones(plan: &Plan, coverage: &Coverage, before: Option<&Coverage>) -> String {
    let symbols = plan.legend.iter().filter(|symbol| is_shown_zone(symbol));
    let weights: rustc_hash::FxHashMap<&str, u64> = symbols.map(|symbol| (&*symbol.text, symbol.weight)).collect();
    let shown: Vec<_> =
        coverage.zones.iter().enumerate().filter(|(_, zone)| weights.contains_key(&*zone.symbol)).collect();
    if shown.is_empty() {
        return String::new();
    }
    let entry = |zone: &Zone| match (zone.holds(), words::percent_seen(&zone.share)) {
        (Some(false), share) => Entry::alarm(&format!("fails: {share}")),
        (None, share) if zone.must.is_some() => format!("undecided: {share}").into(),
        (_, share) => share.into(),
    };
    let rows = shown.iter().map(|&(place, zone)| {
        [
            zone.name.as_ref().unwrap_or(&zone.symbol).into(),
            zone.must.map_or("", |must| if must == Must::See { "be seen" } else { "stay private" }).into(),
            whole(weights[&*zone.symbol]).into(),
            square_metres(plan, zone.share.cells),
            before.map_or_else(Entry::default, |before| entry(&before.zones[place])),
            entry(zone),
        ]
    });
    let seen = Number(if before.is_some() { "Seen as proposed" } else { "Seen" });
    let columns = [Words("Zone"), Plain("Must"), Number("Weight"), Number("Area (m²)"), Number("Seen today"), seen];
    let remark = "A cell of a zone counts as many times as its weight.";
    section("zones", "Zones", remark, &table(columns, rows, shown.len(), false))
}

fn blind_areas(plan: &Plan, coverage: &Coverage) -> String {
    if coverage.blind_areas.is_empty() || coverage.floor.partial {
        return String::new();
    }
    let weighted = words::is_weighted(&coverage.floor);
    let rows = coverage.blind_areas.iter().zip(LETTERS).map(|(area, letter)| {
        let [first, last] = area.bounds;
        [
            letter.into(),
            words::room_name(plan, area.at).into(),
            area.at.to_string().into(),
            position(plan, area.at).into(),
            words::span(first.row, last.row).into(),
            words::span(first.col, last.col).into(),
            square_metres(plan, area.cells),
            if weighted { whole(area.weight).into() } else { Entry::default() },
        ]
    });
    let columns = [
        Plain("Area"),
        Words("Room"),
        Plain("Around"),
        Plain("x, y (m)"),
        Plain("Rows"),
        Plain("Columns"),
        Number("Size (m²)"),
        Number("Weight"),
    ];
    let remark = "The largest that the cameras above leave, lettered as on the floor.";
    section("blind", "Blind areas", remark, &table(columns, rows, 0, false))
}

fn doors(plan: &Plan, answer: &EscapeAnswer) -> String {
    if answer.doors.is_empty() {
        return String::new();
    }
    let rows = answer.doors.iter().map(|door| {
        let name = door.name.clone().unwrap_or_default();
        let people = whole(door.people as u64);
        [
            words::door_place(door),
            position(plan, door.cells[0]),
            name,
            words::door_rooms(plan, door),
            whole(door.cost),
            people,
        ]
        .map(Entry::from)
    });
    let columns =
        [Plain("Row, column"), Plain("x, y (m)"), Words("Name"), Words("Rooms"), Number("Cost"), Number("People")];
    let remark = "With these open, everyone who has a way out can take it.";
    section("doors", "Doors to open", remark, &table(columns, rows, answer.doors.len(), false))
}

fn routes(plan: &Plan, answer: &SneakAnswer, before: Option<&SneakAnswer>) -> String {
    let watched =
        |route: &SneakRoute| route.watched.map_or_else(|| Entry::alarm("no route"), |cells| whole(cells).into());
    let end = |cell: Cell| match words::room(plan, cell) {
        Some(room) => format!("{room}, {}", words::place(plan, cell)),
        None => words::place(plan, cell),
    };
    let rows = answer.routes.iter().enumerate().map(|(place, route)| {
        [
            route.start.map_or_else(|| "outside".to_owned(), end).into(),
            route.path.as_ref().and_then(|path| path.last().copied()).map(end).unwrap_or_default().into(),
            route.steps.map(|steps| decimal(steps as f64 * plan.cell_size)).unwrap_or_default().into(),
            route.door_cost.map(whole).unwrap_or_default().into(),
            before.map_or_else(Entry::default, |before| watched(&before.routes[place])),
            watched(route),
            sightings(answer, route).into(),
        ]
    });
    let columns = [
        Plain("From"),
        Plain("To"),
        Number("Length (m)"),
        Number("Door cost"),
        Number("Watched today"),
        Number(if before.is_some() { "Watched as proposed" } else { "Watched" }),
        Words("Seen by camera"),
    ];
    let remark = "From each start, the route with the fewest watched cells. Where it has 0, no camera sees it.";
    section("routes", "Least-watched routes", remark, &table(columns, rows, answer.routes.len(), false))
}

fn sightings(answer: &SneakAnswer, route: &SneakRoute) -> String {
    let mut met = rustc_hash::FxHashSet::default();
    let cameras: Vec<usize> = route.sightings.iter().map(|seen| seen.camera).filter(|&one| met.insert(one)).collect();
    let listed = cameras.iter().take(MOST_SIGHTINGS).map(|&camera| words::camera_name(camera, &answer.cameras[camera]));
    let more = cameras.len().saturating_sub(MOST_SIGHTINGS);
    listed.chain((more > 0).then(|| format!("{more} more"))).collect::<Vec<_>>().join(", ")
}
