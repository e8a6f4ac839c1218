//! What is seen and missed of a building: its tasks, its rooms and zones, and its blind areas.

use floorsight_building::{Amount, Building, Demand, DemandSurvey, Floor, Must, Source, Survey, Task};

use maud::Markup;

use crate::plan::Plan;
use crate::render::fitting::{floor_title, least_density, task_figures, title};
use crate::render::picture::lettered;
use crate::render::report::moment::Moment;
use crate::render::report::table::Column::{Number, Plain, Words};
use crate::render::report::table::{Entry, table};
use crate::render::words::{self, decimal, percent, whole};

/// The cameras that share a zone are named up to this many.
const MOST_NAMED: usize = 4;

/// Each zone and door that must be seen, with the camera that does it and its figures.
pub(in crate::render::report) fn tasks(plan: &Plan, building: &Building, moment: &Moment) -> Option<(String, Markup)> {
    let (answer, survey) = moment.answer.zip(moment.survey())?;
    let row = |level: usize, demand: &Demand, found: &DemandSurvey| {
        let cameras = found.task.filter(|_| demand.views == 1).map_or(found.cameras.clone(), |task| vec![task.camera]);
        let name = |&place: &usize| words::camera_name(moment.number(place) - 1, &answer.cameras[place]);
        let [distance, side, down, density] =
            found.task.map(|task| task_figures(plan.units, &task)).unwrap_or_default();
        let density = density.or(found.least_density.map(|least| least_density(plan.units, least)));
        let angle = |degrees: Option<String>, most: f64| {
            let limit = demand.need.facing.map(|_| format!("of {}°", decimal(most))).unwrap_or_default();
            degrees.map(|degrees| Entry::remarked(&degrees, &limit)).unwrap_or_default()
        };
        let asked = (demand.need.density > 0.0).then(|| words::density(plan, demand.need.density, ""));
        [
            Entry::remarked(
                &title(plan.units, building, level, demand.source),
                &floor_title(building, level).unwrap_or_default(),
            ),
            Entry::remarked(&purpose(&building.floors[level], demand), &asked.unwrap_or_default()),
            crate::message::some_of(cameras.iter().map(name), MOST_NAMED).into(),
            distance.unwrap_or_default().into(),
            angle(side, demand.need.max_side),
            angle(down, demand.need.max_down),
            density.unwrap_or_default().into(),
            outcome(found.holds),
        ]
    };
    let mut rows = Vec::new();
    for (level, (floor, found)) in building.floors.iter().zip(&survey.floors).enumerate() {
        rows.extend(floor.demands.iter().zip(&found.demands).map(|(demand, found)| row(level, demand, found)));
    }
    let columns = [
        Words("Where"),
        Words("Asked"),
        Words("Camera"),
        Number("Distance"),
        Number("To the side"),
        Number("Down"),
        Number("Density"),
        Plain("Rule"),
    ];
    let (remark, count) = ("Each figure is the worst over the whole zone. Distances are along the floor.", rows.len());
    (count > 0).then(|| (remark.to_owned(), table(columns, rows.into_iter(), count)))
}

pub(in crate::render::report) fn purpose(floor: &Floor, demand: &Demand) -> String {
    let task = match demand.source {
        Source::Zone(zone) => floor.zones[zone].asks.task,
        Source::Door(door) => floor.doors[door].asks.task,
    };
    let what = match (task, demand.need.facing) {
        (Some(Task::Face), _) => "Faces",
        (Some(Task::Plate), _) => "Number plates",
        (None, Some(_)) => "Seen from the front",
        (None, None) => "Seen in full",
    };
    match (demand.views, demand.single && task.is_none()) {
        (1, false) => what.to_owned(),
        (1, true) => format!("{what} by one camera"),
        (views, _) => format!("{what} by {views} cameras"),
    }
}

fn outcome(holds: bool) -> Entry {
    if holds { "holds".into() } else { Entry::alarm("fails") }
}

fn share(amount: Amount) -> String {
    // What is left of a square centimetre is an error of rounding.
    let seen = if amount.area - amount.seen_area < 1e-4 { amount.area } else { amount.seen_area };
    if amount.area > 0.0 { percent(100.0 * (seen / amount.area)) } else { String::new() }
}

/// Each zone that is no task, and how much of it is seen. The proposal also shows the share that is seen `today`.
pub(in crate::render::report) fn zones(
    plan: &Plan,
    building: &Building,
    moment: &Moment,
    today: Option<&Survey>,
) -> Option<(String, Markup)> {
    let (survey, today) = (moment.survey()?, today.filter(|_| !moment.is_today));
    let all =
        building.floors.iter().enumerate().flat_map(|(level, floor)| (0..floor.zones.len()).map(move |at| (level, at)));
    let zone = |&(level, place): &(usize, usize)| &building.floors[level].zones[place];
    let shown = Vec::from_iter(all.filter(|at| zone(at).asks.must != Some(Must::See)));
    let is_weighted = shown.iter().any(|at| zone(at).weight.is_some_and(|weight| weight > 1));
    let rows = shown.iter().map(|at @ &(level, place)| {
        let (zone, found) = (zone(at), &survey.floors[level].zones[place]);
        let need = zone.asks.over(building.floors[level].rules.need);
        let asked = match zone.asks.must {
            Some(Must::Hide) => "stays private".to_owned(),
            Some(Must::Mask) => "masked in every picture".to_owned(),
            _ if zone.weight == Some(0) => "does not count".to_owned(),
            _ if need.density > 0.0 => words::density(plan, need.density, ""),
            _ => String::new(),
        };
        let seen = |survey: &Survey| match zone.asks.must {
            Some(Must::Mask) => Entry::default(),
            _ => share(survey.floors[level].zones[place].amount).into(),
        };
        [
            title(plan.units, building, level, Source::Zone(place)).into(),
            floor_title(building, level).unwrap_or_default().into(),
            format!("{:.1}", plan.units.of_area(found.amount.area)).into(),
            zone.weight.or(Some(1)).filter(|_| is_weighted && !zone.is_private()).map(whole).unwrap_or_default().into(),
            asked.into(),
            today.map(seen).unwrap_or_default(),
            seen(survey),
            found.holds.map(outcome).unwrap_or_default(),
        ]
    });
    let columns = [
        Words("Zone"),
        Words("Floor"),
        Number(&plan.units.label("Area (m²)")),
        Number("Weight"),
        Words("Asked"),
        Number("Seen today"),
        Number(if today.is_some() { "Seen as proposed" } else { "Seen" }),
        Plain("Rule"),
    ];
    let mut remark = "Areas are of the open floor, without walls and obstacles.".to_owned();
    remark.extend(words::asks_density(plan).then_some(" Floor counts as seen only at the density asked."));
    remark.extend(is_weighted.then_some(" Floor counts as many times as its weight."));
    (!shown.is_empty()).then(|| (remark, table(columns, rows, shown.len())))
}

pub(in crate::render::report) fn blind_areas(
    plan: &Plan,
    building: &Building,
    moment: &Moment,
) -> Option<(String, Markup)> {
    let areas = lettered(moment.survey()?);
    let rows = areas.iter().map(|area| {
        let size = area.region.bounds().size() / plan.units.size();
        let [x, y] =
            building.to_map(area.at).map(|metres| decimal((plan.units.of_metres(metres) * 10.0).round() / 10.0));
        [
            area.letter.to_owned(),
            floor_title(building, area.level).unwrap_or_default(),
            building.floors[area.level].room_at(area.at).unwrap_or_default().to_owned(),
            format!("{x}, {y}"),
            format!("{:.1} by {:.1}", size.width, size.height),
            format!("{:.1}", plan.units.of_area(area.region.area())),
        ]
        .map(Entry::from)
    });
    let columns = [
        Plain("Area"),
        Words("Floor"),
        Words("Room"),
        Plain(&plan.units.label("x, y (m)")),
        Plain(&plan.units.label("Extent (m)")),
        Number(&plan.units.label("Size (m²)")),
    ];
    let remark = "The largest that the cameras leave, lettered as on the floor.";
    (!areas.is_empty()).then(|| (remark.to_owned(), table(columns, rows, 0)))
}
