//! The cameras of a building, with their tasks, zones, doors, masks and blind areas.

use floorsight_base::sort::SortOn;

use super::super::paragraphs;
use super::super::table::Column::{Left, Right};
use super::super::table::{table, whole_table};
use crate::analysis::{AimedCamera, CameraAnswer, Head, MaskPart, Zone};
use crate::plan::{Must, Plan, Task, Units};
use crate::render::words::{self, decimal, percent_seen};

const BLIND_AREAS_SHOWN: usize = 5;

/// Each camera with its settings. A further head has a row of its own.
pub(in crate::render::terminal) fn camera_table(plan: &Plan, answer: &CameraAnswer) -> String {
    let rows = answer.cameras.iter().enumerate().flat_map(|(index, camera)| {
        let cable = answer.wiring.as_ref().and_then(|wiring| wiring.cable(index));
        let AimedCamera { heading, tilt, fov, .. } = *camera;
        let first = [
            words::camera_name(index, camera),
            camera.model.clone().unwrap_or_default(),
            floor(plan, &camera.floor),
            camera.room.clone().unwrap_or_default(),
            plan.units.coordinates(camera.position),
            camera.height.map(|metres| plan.units.length(metres)).unwrap_or_default(),
            degrees(Some(heading)),
            degrees(tilt),
            degrees(fov),
            if camera.fixed { "fixed".to_owned() } else { words::change(plan, camera) },
            area(plan.units, camera.seen_area),
            area(plan.units, camera.alone_area),
            cable.map(|cable| plan.units.length(cable.length)).unwrap_or_default(),
        ];
        let further = camera.head.iter().enumerate().skip(1).map(|(place, &Head { heading, tilt, fov })| {
            let mut row: [String; 13] = Default::default();
            row[0] = format!("  head {}", place + 1);
            row[6..9].clone_from_slice(&[Some(heading), tilt, Some(fov)].map(degrees));
            row
        });
        [first].into_iter().chain(further)
    });
    let columns = [
        Left("camera"),
        Left("model"),
        Left("floor"),
        Left("room"),
        Left("x, y"),
        Right("height"),
        Right("heading"),
        Right("tilt"),
        Right("fov"),
        Left("change"),
        Right(&plan.units.label("m² seen")),
        Right("alone"),
        Right("cable"),
    ];
    table(columns, rows, answer.cameras.iter().map(|camera| camera.head.len().max(1)).sum())
}

/// For each zone or door that one camera must serve, that camera and its worst figures.
pub(in crate::render::terminal) fn task_table(answer: &CameraAnswer) -> String {
    let units = answer.coverage.floor.units;
    let tasks = Vec::from_iter(titled(answer).filter_map(|(title, zone)| Some((title, zone, zone.seen_by?))));
    let rows = tasks.iter().map(|(title, zone, view)| {
        [
            title.clone(),
            zone.task.map_or("", |task| if task == Task::Face { "face" } else { "plate" }).to_owned(),
            words::camera_name(view.camera, &answer.cameras[view.camera]),
            units.length(view.distance),
            degrees(view.side),
            degrees(Some(view.down)),
            if view.density > 0.0 { decimal(units.of_density(view.density).floor()) } else { String::new() },
            zone.density.map(|asked| decimal(units.of_density(asked))).unwrap_or_default(),
        ]
    });
    let columns = [
        Left("seen by one camera"),
        Left("task"),
        Left("camera"),
        Right("distance"),
        Right("to the side"),
        Right("down"),
        Right(&units.label("px/m")),
        Right("asked"),
    ];
    table(columns, rows, tasks.len())
}

/// The zones and the doors that must be seen. Those that fail come first, since only some are listed.
pub(in crate::render::terminal) fn zone_table(plan: &Plan, answer: &CameraAnswer) -> String {
    let coverage = &answer.coverage;
    let before = answer.before.as_ref().filter(|before| before.zones != coverage.zones);
    let before = Vec::from_iter(before.iter().flat_map(|before| before.zones.iter().chain(&before.doors)));
    let mut zones = Vec::from_iter(titled(answer).enumerate());
    zones.sort_on(|(_, (_, zone))| (zone.holds() != Some(false), zone.must.is_none()));
    let rows = zones.iter().map(|(index, (title, zone))| {
        let rule = zone.must.map(|must| match must {
            Must::See => "see",
            Must::Hide => "hide",
            Must::Mask => "mask",
        });
        let asked = zone.density.map(|asked| plan.units.of_density(asked));
        let outcome = if zone.holds() == Some(true) { "holds" } else { "FAILS" };
        // Views into such a zone are allowed, and are not measured.
        let seen = |zone: &Zone| if zone.must == Some(Must::Mask) { String::new() } else { percent_seen(&zone.share) };
        [
            title.clone(),
            floor(plan, &zone.floor),
            area(plan.units, zone.share.area),
            before.get(*index).map(|today| seen(today)).unwrap_or_default(),
            seen(zone),
            asked.map(decimal).unwrap_or_default(),
            zone.least_density
                .map(|density| decimal(plan.units.of_density(density).floor().max(asked.unwrap_or(0.0))))
                .unwrap_or_default(),
            zone.least_views.zip(zone.views).map(|(least, asked)| format!("{least} of {asked}")).unwrap_or_default(),
            rule.map(|rule| format!("{rule}: {outcome}")).unwrap_or_default(),
        ]
    });
    let columns = [
        Left("zone"),
        Left("floor"),
        Right(&plan.units.label("m²")),
        Right("today"),
        Right("seen"),
        Right(&plan.units.label("px/m asked")),
        Right("gets at least"),
        Right("views"),
        Left("must"),
    ];
    table(columns, rows, zones.len())
}

fn unseen_doors(plan: &Plan, answer: &CameraAnswer) -> String {
    let all: usize = plan.building().iter().flat_map(|building| &building.floors).map(|floor| floor.doors.len()).sum();
    crate::render::terminal::cameras::unseen_doors(answer, all, |door| {
        let middle = door.line.map(|[from, to]| [0, 1].map(|axis| from[axis].midpoint(to[axis])));
        door.name.clone().unwrap_or_else(|| format!("{} ({})", door.rooms.join(" / "), plan.units.coordinates(middle)))
    })
}

/// The parts of pictures to black out, in percent from the top left corner.
pub(in crate::render::terminal) fn mask_table(answer: &CameraAnswer) -> String {
    let parts = Vec::from_iter(answer.masks.iter().flat_map(|mask| mask.parts.iter().map(|part| (mask.camera, part))));
    let rows = parts.iter().map(|&(index, MaskPart { head, zone, part: [left, top, right, bottom] })| {
        let (camera, span) = (&answer.cameras[index], |from, to| format!("{:.0}-{:.0}%", from * 100.0, to * 100.0));
        let head = if camera.head.is_empty() { String::new() } else { (head + 1).to_string() };
        [words::camera_name(index, camera), head, zone.clone(), span(left, right), span(top, bottom)]
    });
    let columns =
        [Left("camera to mask"), Right("head"), Left("to hide"), Right("from the left"), Right("from the top")];
    table(columns, rows, parts.len())
}

fn blind_table(plan: &Plan, answer: &CameraAnswer) -> String {
    let weighted = words::is_weighted(&answer.coverage.floor);
    let areas = answer.coverage.blind_areas.iter().enumerate();
    // A sliver is named only where nothing larger is blind.
    let areas = areas.filter(|(place, blind)| *place == 0 || blind.area >= 0.005).map(|(_, blind)| blind);
    let rows = areas.take(BLIND_AREAS_SHOWN).map(|blind| {
        [
            format!("around {}", plan.units.coordinates(blind.position)),
            floor(plan, &blind.floor),
            blind.room.clone().unwrap_or_default(),
            decimal(plan.units.of_area(blind.area)),
            if weighted { decimal(plan.units.of_area(blind.weight as f64 / 100.0)) } else { String::new() },
        ]
    });
    whole_table(
        [Left("largest blind areas"), Left("floor"), Left("room"), Right(&plan.units.label("m²")), Right("weighted")],
        rows,
    )
}

/// All the tables of an answer of `aim` or `place`, but for the bill and the curve.
pub(in crate::render::terminal) fn camera_tables(plan: &Plan, answer: &CameraAnswer) -> String {
    paragraphs([
        camera_table(plan, answer),
        task_table(answer),
        zone_table(plan, answer),
        unseen_doors(plan, answer),
        mask_table(answer),
        blind_table(plan, answer),
    ])
}

/// Each zone and then each door that must be seen, with what it is called.
fn titled(answer: &CameraAnswer) -> impl Iterator<Item = (String, &Zone)> {
    let zones = answer.coverage.zones.iter().enumerate().map(|(place, zone)| (format!("zone {}", place + 1), zone));
    let doors = answer.coverage.doors.iter().map(|door| ("a door".to_owned(), door));
    zones.chain(doors).map(|(plain, zone)| (zone.name.clone().unwrap_or(plain), zone))
}

/// The `name` of a floor, if there are several.
fn floor(plan: &Plan, name: &Option<String>) -> String {
    name.clone().filter(|_| plan.building().is_some_and(|building| building.floors.len() > 1)).unwrap_or_default()
}

fn degrees(angle: Option<f64>) -> String {
    angle.map(|angle| format!("{}°", decimal(angle))).unwrap_or_default()
}

/// To a tenth, but for a small area.
fn area(units: Units, square_metres: f64) -> String {
    let area = units.of_area(square_metres);
    if area < 0.95 { format!("{area:.2}") } else { format!("{area:.1}") }
}
