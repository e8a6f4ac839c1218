//! Each floor of a building with every layer of the report.

use floorsight_building::Building;

use crate::analysis::{Place, Report, SneakAnswer};
use crate::formats::Reading;
use crate::plan::Plan;
use crate::render::Audience;
use crate::render::picture::{ANSWER_INK, Lettering, Stand, Storey, Subject, Titled};
use crate::render::report::floor::{AFTER, ROOM, TODAY};

/// The floors, and a warning for each drawing that cannot be read.
pub(in crate::render::report) fn draw(
    reading: &Reading,
    plan: &Plan,
    building: &Building,
    report: &Report,
    audience: Audience,
) -> (Vec<Titled>, Vec<String>) {
    let sneaks = report.sneak.iter().chain(&report.sneak_before).map(Subject::Sneak);
    let walks = sneaks.chain(report.escape.iter().map(Subject::Escape)).chain(report.guard.iter().map(Subject::Guard));
    let mut points = Vec::from_iter(walks.flat_map(|subject| subject.route_points(building)));
    let surveys = report.cameras().map(|answer| &answer.coverage).into_iter().chain(report.before());
    let cameras = surveys.flat_map(|coverage| &coverage.survey).flat_map(|survey| &survey.cameras);
    points.extend(cameras.map(|camera| (camera.floor, camera.at)));
    let (lettering, mut warnings) = (Lettering::new(false), Vec::new());
    let finished = |mut storey: Storey| {
        warnings.extend(storey.layer("drawing").underlay(reading, ANSWER_INK));
        storey.layer("").ground();
        draw_cameras(&mut storey, plan, report, audience);
        draw_walks(&mut storey, report);
        storey.layer("zones").zones().names(false).layer("").solids(false).solid_names();
        (storey.title(), storey.finish())
    };
    let storeys = Storey::all(plan, building, &lettering, ROOM, 0..building.floors.len(), &points);
    (storeys.into_iter().map(finished).collect(), warnings)
}

fn draw_cameras(storey: &mut Storey, plan: &Plan, report: &Report, audience: Audience) {
    let today = report.before().and(report.today.as_ref());
    for (answer, layers) in [(report.cameras(), AFTER), (today, TODAY)] {
        let Some((answer, survey)) = answer.and_then(|it| Some((it, it.coverage.survey.as_deref()?))) else { continue };
        let stands = Stand::aimed(plan, &answer.cameras);
        storey
            .layer(layers.cameras)
            .headings(&survey.cameras, &stands)
            .cameras(&survey.cameras, &stands)
            .faults(&survey.cameras, &answer.faults)
            .failures(survey);
        storey.layer(layers.coverage).seen(survey).layer(layers.views).views(survey, &stands, true);
        storey.layer(layers.blind).blind(survey);
        if audience != Audience::Client {
            storey.blind_letters(survey).layer("after cables").cables(answer.wiring.as_ref(), survey);
        }
    }
    storey.layer(AFTER.cameras).removed_cameras().layer("").hubs();
}

fn draw_walks(storey: &mut Storey, report: &Report) {
    let level = storey.level;
    let here = |subject| Subject::walks(subject).map(|(walker, _)| walker).filter(|walker| walker.level == level);
    if let Some((answer, walker)) = report.guard.as_ref().and_then(|it| Some((it, here(Subject::Guard(it))?))) {
        storey.layer("after barrier").barrier(answer, walker);
    }
    let escape = report.escape.as_ref().filter(|answer| here(Subject::Escape(answer)).is_some());
    if let Some(answer) = escape {
        storey.layer("").escapees(answer).layer("doors").opened_doors(answer).layer("exits").ways_out(answer);
    }
    let has_own_ends = |answer: &SneakAnswer| {
        escape.is_none() || answer.to != [Place::Outside] || answer.routes.iter().any(|route| route.zone.is_some())
    };
    for (answer, layers) in [(&report.sneak, AFTER), (&report.sneak_before, TODAY)] {
        let Some((answer, walker)) = answer.as_ref().and_then(|it| Some((it, here(Subject::Sneak(it))?))) else {
            continue;
        };
        storey.layer(layers.routes).sneak_routes(answer);
        if has_own_ends(answer) && report.guard.is_none() {
            storey.sneak_ends(answer, walker);
        }
    }
    if report.sneak.is_some() && escape.is_some() {
        storey.layer("").people_numbers();
    }
}
