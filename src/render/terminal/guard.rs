//! The answer of `guard`.

use super::cameras::{camera_table, doors_and_masks, floor_cells, zone_table};
use super::marks::Mark;
use super::quote::{caveats, price_tables};
use super::table::Column::{Left, Right};
use super::table::table;
use super::{Drawing, Screen, building, headline, paragraphs, verdict};
use crate::analysis::{Areas, GuardAnswer, Place, steps};
use crate::plan::Plan;
use crate::render::text::inert;
use crate::render::words::{self, whole};

/// The cameras that see every walk, the barrier that they form, and what opens if one fails.
pub fn guard(plan: &Plan, answer: &GuardAnswer, screen: Screen) -> String {
    let layout = &answer.layout;
    let mut summary = headline(&answer.finding());
    summary.extend(
        answer
            .other_changes()
            .into_iter()
            .chain(answer.walker_size(plan))
            .chain(answer.resilience())
            .map(|line| inert(&line).into_owned() + "\n"),
    );
    summary += &(verdict(layout.status, &answer.proof()) + &caveats(layout));
    let has_rules = layout.coverage.zones.iter().chain(&layout.coverage.doors).any(|zone| zone.must.is_some());
    if answer.walker.is_some() {
        return paragraphs([
            summary,
            price_tables(plan, layout),
            building::camera_table(plan, layout),
            building::guard_table(plan.units, answer),
            building::task_table(layout),
            if has_rules { building::zone_table(plan, layout) } else { String::new() },
            building::mask_table(layout),
        ]);
    }
    paragraphs([
        summary,
        Drawing::of_guard(plan, answer, screen).to_string(),
        price_tables(plan, layout),
        camera_table(plan, layout),
        failure_table(answer),
        if has_rules { zone_table(layout) } else { String::new() },
        if layout.masks.is_empty() { String::new() } else { doors_and_masks(plan, layout) },
    ])
}

fn failure_table(answer: &GuardAnswer) -> String {
    let walks = answer.if_fails.iter().enumerate().filter_map(|(camera, path)| Some((camera, path.as_ref()?)));
    let rows = walks.clone().map(|(camera, path)| {
        let name = words::camera_name(camera, &answer.layout.cameras[camera]);
        [name, path[0].to_string(), path[path.len() - 1].to_string(), whole(steps(path))]
    });
    table([Left("if this camera fails"), Left("a walk opens from"), Left("to"), Right("steps")], rows, walks.count())
}

impl<'a> Drawing<'a> {
    fn of_guard(plan: &'a Plan, answer: &GuardAnswer, screen: Screen) -> Self {
        let walks = answer.shown_obstacles(plan);
        Self::new(plan, screen, usize::from(!walks.is_empty()), |drawing| {
            for (cell, _) in floor_cells(plan) {
                let is_watched = plan.index(cell).is_some_and(|index| answer.barrier.contains(index));
                drawing.mark(cell, if is_watched { Mark::Watched } else { Mark::Unwatched });
            }
            drawing.mark_places(plan, &answer.from, Mark::Start);
            drawing.mark_places(plan, &answer.to, Mark::Goal);
            walks.iter().for_each(|path| drawing.trace_route(plan, path, |_| false));
            drawing.place_cameras(plan, &answer.layout.cameras);
            answer.layout.at_fault.iter().for_each(|&cell| drawing.mark(cell, Mark::AtFault));
        })
    }

    pub(super) fn mark_places(&mut self, plan: &Plan, places: &[Place], mark: Mark) {
        Areas::new(plan, places, "the place")
            .unwrap_or_default()
            .floor
            .into_iter()
            .for_each(|cell| self.mark(cell, mark));
    }
}
