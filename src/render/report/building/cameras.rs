//! What a fitter needs of a building's cameras: the schedule, the hubs and the masks.

use floorsight_building::{Building, Head};
use maud::{Markup, html};

use crate::analysis::{CameraAnswer, CameraRule};
use crate::plan::{CameraStatus, Plan};
use crate::render::fitting::{Fitting, mask_spans, spot};

use crate::render::report::moment::Moment;
use crate::render::report::table::Column::{Number, Plain, Words};
use crate::render::report::table::{Entry, note, section, table};
use crate::render::words::{self, decimal};

pub(in crate::render::report) fn schedule(
    plan: &Plan,
    building: &Building,
    moment: &Moment,
) -> Option<(String, Markup)> {
    let (answer, survey) = moment.answer.filter(|answer| !answer.cameras.is_empty()).zip(moment.survey())?;
    let is_all_new = answer.cameras.iter().all(|camera| camera.status == CameraStatus::Proposed);
    let rows = Fitting::all(plan.units, building, survey).zip(&answer.cameras).map(|(fitting, own)| {
        let (camera, place) = (fitting.camera, fitting.place);
        let by_head = |angle: &dyn Fn(&Head) -> Option<f64>| {
            Entry::lines(camera.heads.iter().filter_map(angle).map(|degrees| format!("{}°", decimal(degrees))))
        };
        let change = match own.turn {
            _ if is_all_new || moment.is_today => String::new(),
            _ if own.status == CameraStatus::Proposed => "new".to_owned(),
            _ if own.fixed => "fixed".to_owned(),
            Some(0.0) if own.moved_from.is_none() && !own.adjusted => "none".to_owned(),
            _ => words::change(plan, own),
        };
        let cable = answer.wiring.as_ref().and_then(|wiring| wiring.cable(place).map(|it| (&wiring.hubs[it.hub], it)));
        let fault = answer.faults.iter().find(|fault| fault.camera == place);
        let duties = Vec::from_iter(fitting.duties().into_iter().map(|(name, _)| name));
        [
            moment.badge(place),
            Entry::remarked(own.name.as_deref().unwrap_or_default(), own.model.as_deref().unwrap_or_default()),
            Entry::remarked(fitting.room(), &fitting.storey()),
            Entry::remarked(&fitting.support(), &plan.units.point(building.to_map(camera.at))),
            camera.optics.height.map(|metres| plan.units.length(metres)).unwrap_or_default().into(),
            by_head(&|head| Some(head.heading)),
            by_head(&|head| camera.optics.vertical_fov_at(head.fov).map(|_| head.tilt)),
            by_head(&|head| Some(head.fov)),
            Entry::remarked(
                &if duties.is_empty() { "Overview".to_owned() } else { duties.join(", ") },
                &format!("{:.0} {}²", plan.units.of_area(fitting.view.served.area()), plan.units.symbol()),
            ),
            fitting.masked_zones().join(", ").into(),
            cable.map(|(hub, it)| Entry::remarked(&plan.units.length(it.length), &hub.name)).unwrap_or_default(),
            fault.map_or_else(|| change.into(), |fault| Entry::alarm(broken(fault.rule))),
        ]
    });
    let columns = [
        Plain("No."),
        Words("Name and model"),
        Words("Room"),
        Words("Place"),
        Number("Height"),
        Number("Heading"),
        Number("Tilt"),
        Number("Zoom"),
        Words("Purpose"),
        Words("Masks"),
        Number("Cable"),
        Words("Note"),
    ];
    let content = html! { (table(columns, rows, answer.cameras.len())) (moment.downloads(plan)) };
    let remarks = [
        (!moment.is_today && answer.failure().is_some(), "These cameras do not meet the requirements."),
        (
            moment.is_today && plan.cameras.iter().any(|camera| camera.heading.is_none()),
            "Cameras without a heading are left out.",
        ),
        (true, "North is up on the plan, and headings are clockwise from it. Tilt is down from level."),
        (true, "Zoom is the width of the picture."),
        (
            survey.cameras.iter().any(|camera| camera.heads.len() > 1),
            "A camera with several heads has a line for each.",
        ),
    ];
    Some((Vec::from_iter(remarks.iter().filter(|remark| remark.0).map(|remark| remark.1)).join(" "), content))
}

fn broken(rule: CameraRule) -> &'static str {
    match rule {
        CameraRule::OffSale => "not for sale",
        CameraRule::NoMount => "on no mount",
        CameraRule::Weather => "not for outdoors",
        CameraRule::InPrivateZone => "in a private zone",
        CameraRule::SeesPrivateZone => "sees a private zone",
        CameraRule::LongCable => "cable too long",
    }
}

/// What each hub must carry, and what the recordings take.
pub(in crate::render::report) fn hubs(plan: &Plan, answer: &CameraAnswer) -> Markup {
    let Some(wiring) = &answer.wiring else { return Markup::default() };
    let rows = wiring.hubs.iter().enumerate().map(|(place, hub)| {
        let spot =
            plan.building().map(|building| spot(plan.units, building, hub.level, hub.position)).unwrap_or_default();
        let metres: f64 = wiring.cables.iter().filter(|cable| cable.hub == place).map(|cable| cable.length).sum();
        let unrated = if hub.unrated > 0 { format!("and {} not known", hub.unrated) } else { String::new() };
        [
            hub.name.as_str().into(),
            Entry::remarked(&spot, &plan.floor_name(hub.level).unwrap_or_default()),
            hub.channels.to_string().into(),
            if hub.watts > 0.0 {
                Entry::remarked(&format!("{} W", decimal(hub.watts)), &unrated)
            } else {
                Entry::default()
            },
            plan.units.length(metres + 0.0).into(),
        ]
    });
    let columns = [Words("Hub"), Words("Place"), Number("Channels"), Number("Power"), Number("New cable")];
    let (remark, content) = match wiring.hubs.len() {
        0 => ("The plan has no hub, so no cable is measured.", Markup::default()),
        all => (
            "Each camera goes to the nearest hub, the existing ones too. A new cable runs along the building's axes, up \
         and down included, with 10% added, and is rounded up.",
            table(columns, rows, all),
        ),
    };
    let storage = words::recording(wiring).map(|sentence| html! { p { (sentence) } });
    let storage = storage.unwrap_or_else(|| note("No model gives its bit rate, so the storage is not known."));
    section("hubs", "Hubs and storage", remark, html! { (content) (storage) })
}

pub(in crate::render::report) fn masks(plan: &Plan, building: &Building, moment: &Moment) -> Option<(String, Markup)> {
    let (answer, survey) = moment.answer.zip(moment.survey())?;
    let mut rows = Vec::new();
    for fitting in Fitting::all(plan.units, building, survey) {
        rows.extend(fitting.masks().map(|(mask, zone)| {
            let [across, down] = mask_spans(mask);
            let is_breach = fitting.view.breaches.contains(&mask.zone);
            [
                moment.badge(fitting.place),
                answer.cameras[fitting.place].name.as_deref().unwrap_or_default().into(),
                if fitting.camera.heads.len() > 1 { (mask.head + 1).to_string() } else { String::new() }.into(),
                Entry::remarked(fitting.room(), &fitting.storey()),
                zone.into(),
                across.into(),
                down.into(),
                if is_breach { Entry::alarm("fails: it looks in with the doors shut") } else { Entry::default() },
            ]
        }));
    }
    let columns = [
        Plain("No."),
        Words("Name"),
        Number("Head"),
        Words("Room"),
        Words("Hides"),
        Number("From the left"),
        Number("From the top"),
        Words("Rule"),
    ];
    let remark =
        "Black out these parts of the pictures. Each would show a private zone, at least while a door is open.";
    let count = rows.len();
    (count > 0).then(|| (remark.to_owned(), table(columns, rows.into_iter(), count)))
}
