//! What a fitter needs of a building's cameras: the schedule, the view through each lens, and the masks.

use floorsight_building::{Building, Head};

use crate::plan::{CameraStatus, Plan};
use crate::render::fitting::{Fitting, mask_spans};
use crate::render::picture::{LensView, Lettering, VIEW_SIZE, escape, lens_views};
use crate::render::report::cameras::download;
use crate::render::report::moment::Moment;
use crate::render::report::table::Column::{Number, Plain, Words};
use crate::render::report::table::{Entry, section, table};
use crate::render::words::{self, decimal, whole};

/// Each view adds some kilobytes to the page.
const MOST_VIEWS: usize = 200;

pub(in crate::render::report) fn schedule(
    plan: &Plan,
    building: &Building,
    moment: &Moment,
) -> Option<(String, String)> {
    let (answer, survey) = moment.answer.filter(|answer| !answer.cameras.is_empty()).zip(moment.survey())?;
    let is_all_new = answer.cameras.iter().all(|camera| camera.status == CameraStatus::Proposed);
    let rows = Fitting::all(building, survey).zip(&answer.cameras).map(|(fitting, own)| {
        let (camera, place) = (fitting.camera, fitting.place);
        let by_head = |angle: &dyn Fn(&Head) -> Option<f64>| {
            Entry::lines(camera.heads.iter().filter_map(angle).map(|degrees| format!("{}°", decimal(degrees))))
        };
        let change = match own.turn {
            _ if is_all_new || moment.is_today => String::new(),
            _ if own.status == CameraStatus::Proposed => "new".to_owned(),
            _ if own.plan_index.is_some_and(|place| plan.cameras[place].fixed) => "fixed".to_owned(),
            Some(0.0) if own.moved_from.is_none() && !own.adjusted => "none".to_owned(),
            _ => words::change(plan, own),
        };
        let duties = Vec::from_iter(fitting.duties().into_iter().map(|(name, _)| name));
        [
            moment.badge(place),
            Entry::remarked(own.name.as_deref().unwrap_or_default(), own.model.as_deref().unwrap_or_default()),
            Entry::remarked(fitting.room(), &fitting.storey()),
            Entry::remarked(&fitting.support(), &words::in_metres(building.to_map(camera.at))),
            camera.optics.height.map(words::metres).unwrap_or_default().into(),
            by_head(&|head| Some(head.heading)),
            by_head(&|head| camera.optics.vertical_fov_at(head.fov).map(|_| head.tilt)),
            by_head(&|head| Some(head.fov)),
            Entry::remarked(
                &if duties.is_empty() { "Overview".to_owned() } else { duties.join(", ") },
                &format!("{:.0} m²", fitting.view.served.area()),
            ),
            fitting.masked_zones().join(", ").into(),
            change.into(),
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
        Words("Sees"),
        Words("Masks"),
        Words("Change"),
    ];
    let mut content = table(columns, rows, answer.cameras.len());
    if !moment.is_today {
        content += &download("cameras.csv", "Download the schedule as CSV", &answer.schedule_csv(plan));
    }
    let remarks = [
        (!moment.is_today && answer.value.is_none(), "These cameras do not meet the requirements."),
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

/// The view through each lens of the `proposal`.
pub(in crate::render::report) fn views(building: &Building, proposal: &Moment) -> String {
    let Some((answer, survey)) = proposal.answer.zip(proposal.survey()) else { return String::new() };
    let number = |place| proposal.number(place);
    let (views, count) = lens_views((building, survey), &answer.cameras, MOST_VIEWS, &Lettering::new(false));
    let mut remark =
        "A sketch of each picture, worked out from the plan. A figure or a car stands where one must be seen, \
                      and black parts are masks."
            .to_owned();
    if views.len() < count {
        remark += &format!(" These are {} of {}.", views.len(), whole(count as u64));
    }
    let card = |(place, LensView { camera, figure, title, lines }): (usize, LensView)| {
        let attributes = vec![
            ("viewBox", format!("0 0 {} {}", VIEW_SIZE.width, VIEW_SIZE.height)),
            ("role", "img".to_owned()),
            ("aria-label", format!("The view of camera {}", number(camera))),
        ];
        let (svg, [first, second]) =
            (figure.svg(&format!("lens-{place}"), attributes), lines.map(|line| escape(&line)));
        let (badge, title, number) = (proposal.badge(camera).html(), escape(&title), number(camera));
        format!("<li data-camera=\"{number}\">{svg}<p>{badge} <b>{title}</b></p><p>{first}<br>{second}</p></li>\n")
    };
    match views.into_iter().enumerate().map(card).collect::<String>() {
        cards if cards.is_empty() => cards,
        cards => section("lenses", "Through each lens", &remark, &format!("<ul class=\"cards\">\n{cards}</ul>\n")),
    }
}

pub(in crate::render::report) fn masks(building: &Building, moment: &Moment) -> Option<(String, String)> {
    let (answer, survey) = moment.answer.zip(moment.survey())?;
    let mut rows = Vec::new();
    for fitting in Fitting::all(building, survey) {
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
