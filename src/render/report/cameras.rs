//! The report's tables for whoever buys and installs the cameras: the schedule, the masks and the curve.

use maud::{Markup, PreEscaped, html};

use super::moment::Moment;
use super::table::Column::{Number, Plain, Words};
use super::table::{Entry, section, square_metres, table};
use crate::analysis::{CameraAnswer, Status};
use crate::plan::{CameraModel, CameraStatus, Direction, Plan};
use crate::render::picture::{PLOT_HEIGHT, plot};
use crate::render::words::{self, decimal, whole};

/// As in "2688 px, 108° by 56°, up to 40 m, zooms to 30°".
pub(super) fn description(plan: &Plan, model: &CameraModel) -> String {
    let parts = [
        Some(words::settings(model.settings.or(plan.defaults), plan.units)),
        model.min_fov.map(|degrees| format!("zooms to {}°", decimal(degrees))),
        model.heads.filter(|&heads| heads > 1).map(|heads| words::count(heads, "head")),
        (model.outdoor == Some(true)).then(|| "outdoor".to_owned()),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(", ")
}

pub(super) fn schedule(plan: &Plan, moment: &Moment) -> Option<(String, Markup)> {
    let answer = moment.answer.filter(|answer| !answer.cameras.is_empty())?;
    let in_metres = plan.origin.is_some() || words::has_real_cameras(plan);
    let degrees = |degrees: f64| format!("{}°", decimal(degrees));
    let rows = answer.cameras.iter().enumerate().map(|(place, camera)| {
        let rays: Vec<String> = camera.rays.iter().map(Direction::to_string).collect();
        let change = match camera.turn {
            _ if camera.fixed => "fixed".to_owned(),
            _ if moment.is_today => String::new(),
            Some(0.0) if camera.moved_from.is_none() && camera.status == CameraStatus::Existing => "none".to_owned(),
            _ => words::change(plan, camera),
        };
        let position = in_metres.then(|| camera.position.unwrap_or_else(|| plan.centre(camera.cell())));
        [
            moment.badge(place),
            camera.name.as_deref().unwrap_or_default().into(),
            camera.model.as_deref().unwrap_or_default().into(),
            words::room_name(plan, camera.cell()).into(),
            if plan.is_shapes_alone() { Entry::default() } else { camera.cell().to_string().into() },
            plan.units.coordinates(position).into(),
            camera.height.map(|metres| plan.units.number(metres)).unwrap_or_default().into(),
            degrees(camera.heading).into(),
            camera.tilt.map(degrees).unwrap_or_default().into(),
            rays.join(", ").into(),
            change.into(),
            square_metres(plan, camera.seen_cells),
            square_metres(plan, camera.alone_cells),
        ]
    });
    let columns = [
        Plain("No."),
        Words("Name"),
        Words("Model"),
        Words("Room"),
        Plain("Row, column"),
        Plain(&plan.units.label("x, y (m)")),
        Number(&plan.units.label("Height (m)")),
        Number("Heading"),
        Number("Tilt"),
        Plain("Rays"),
        Words("Change"),
        Number(&plan.units.label("Sees (m²)")),
        Number(&plan.units.label("Alone (m²)")),
    ];
    let content = html! { (table(columns, rows, answer.cameras.len())) (moment.downloads(plan)) };
    let remarks = [
        (!moment.is_today && !answer.is_design(), "This is the nearest miss; it does not meet the requirements."),
        (
            !moment.is_today && answer.is_design() && answer.value.is_none(),
            "These cameras do not meet the requirements.",
        ),
        (
            moment.is_today && plan.cameras.iter().any(|camera| camera.heading.is_none()),
            "Cameras without a heading are left out.",
        ),
        (in_metres && plan.origin.is_none(), "x and y are from the lower left corner of the map."),
        (true, "Headings are clockwise from up."),
        (answer.cameras.iter().any(|camera| camera.tilt.is_some()), "Tilt is down from level."),
        (true, "\"Alone\" is the floor that no other camera sees."),
    ];
    Some((Vec::from_iter(remarks.iter().filter(|remark| remark.0).map(|remark| remark.1)).join(" "), content))
}

pub(super) fn masks(plan: &Plan, moment: &Moment) -> Option<(String, Markup)> {
    let answer = moment.answer.filter(|answer| !answer.masks.is_empty())?;
    let rows = answer.masks.iter().map(|mask| {
        let camera = &answer.cameras[mask.camera];
        [
            moment.badge(mask.camera),
            camera.name.as_deref().unwrap_or_default().into(),
            camera.model.as_deref().unwrap_or_default().into(),
            words::room_name(plan, camera.cell()).into(),
            mask.zones.join(", ").into(),
            square_metres(plan, mask.cells),
        ]
    });
    let columns = [
        Plain("No."),
        Words("Name"),
        Words("Model"),
        Words("Room"),
        Words("Would see into"),
        Number(&plan.units.label("Area (m²)")),
    ];
    let remark = "With the doors open these cameras see into a private zone. Black out that part of their picture.";
    Some((remark.to_owned(), table(columns, rows, answer.masks.len())))
}

pub(super) fn curve(answer: &CameraAnswer) -> Markup {
    let Some(first) = answer.curve.first() else { return Markup::default() };
    let (heading, step) = match first.budget {
        Some(_) => ("What more money buys", "sum"),
        None => ("What one more camera brings", "number of added cameras"),
    };
    let svg = |class: &str, width: f64| {
        let attributes = vec![
            ("class", format!("plot {class}")),
            ("viewBox", format!("0 0 {width} {PLOT_HEIGHT}")),
            ("role", "img".to_owned()),
            ("aria-label", format!("The share seen for each {step}")),
        ];
        PreEscaped(plot(answer, width).svg(class, attributes))
    };
    let rows = words::curve_rows(answer);
    let columns =
        [Number("Budget"), Number("Cameras added"), Number("Seen"), Number("Gain"), Number("At most"), Plain("Status")];
    let mut remark = format!("The best that each {step} can see.");
    if rows.len() < answer.curve.len() {
        remark += &format!(
            " The table leaves out {} that buy nothing more.",
            whole((answer.curve.len() - rows.len()) as u64)
        );
    }
    if answer.curve.iter().any(|point| point.status == Status::Feasible) {
        remark += " \"At most\" is a proven bound where the search stopped early.";
    }
    let rows_html = table(columns, rows.iter().map(|row| row.each_ref().map(Entry::from)), rows.len());
    section("curve", heading, &remark, html! { (svg("wide", 880.0)) (svg("narrow", 400.0)) (rows_html) })
}
