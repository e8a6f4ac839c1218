//! Which requirement an answer fails. A check that shows nothing fails too.

use super::Answer;
use crate::analysis::{Requirement, SneakAnswer, SneakRoute};
use crate::formats::Reading;
use crate::message::some_of;
use crate::plan::{Camera, Plan};

impl Answer {
    pub(super) fn failure(&self, reading: &Reading, plan: &Plan) -> Option<String> {
        match self {
            Self::Aim(_, answer) | Self::Place(_, answer) => answer.failure(),
            Self::Guard(_, answer) => answer.layout.failure(),
            Self::Escape(_, answer) => {
                answer.reason.clone().or_else(|| answer.routes.is_empty().then(|| "the plan has no people".to_owned()))
            }
            Self::Sneak(options, answer) => of_routes(options.requirement, answer, reading, plan),
            Self::Report(_, report) => report.failure(),
        }
    }
}

fn of_routes(asked: Option<Requirement>, answer: &SneakAnswer, reading: &Reading, plan: &Plan) -> Option<String> {
    let from = |words: &str, fails: fn(&SneakRoute) -> bool| {
        let mut failing =
            answer.routes.iter().filter(|route| fails(route)).map(|route| route.from().in_units(plan.units)).peekable();
        failing.peek().is_some().then(|| format!("{words} from {}", some_of(failing, 1)))
    };
    let empty = || shows_nothing(reading, plan, answer).map(|cause| format!("the check shows nothing, since {cause}"));
    match asked {
        None => answer.failure(),
        Some(Requirement::Seen) => from("there is an unseen route", |route| route.watched == Some(0))
            .or_else(|| from("the check shows nothing, since there is no way at all", |route| route.path.is_none()))
            .or_else(empty),
        Some(Requirement::Unseen) => {
            empty().or_else(|| from("there is no unseen route", |route| route.watched != Some(0)))
        }
    }
}

/// Why routes past the cameras of `plan` say nothing about the cameras that are really there.
fn shows_nothing(reading: &Reading, plan: &Plan, answer: &SneakAnswer) -> Option<String> {
    if plan.cameras.is_empty() {
        let others = (!reading.kindless.is_empty())
            .then(|| format!(", and these classes and layers got no kind: {}", some_of(reading.kindless.iter(), 20)));
        return Some(format!("the map has no cameras{}", others.unwrap_or_default()));
    }
    let level = answer.walker.as_ref().map_or(0, |walker| walker.level);
    let cameras = Vec::from_iter(plan.cameras.iter().filter(|camera| camera.floor == level));
    if cameras.is_empty() {
        return Some("the walker's floor has no cameras".to_owned());
    }
    let looks_one_way =
        |camera: &Camera| camera.ray_type.map_or(!plan.lens(camera).sees_all_round(), |rays| rays.turns() > 1);
    match cameras.into_iter().filter(|camera| camera.heading.is_none() && looks_one_way(camera)).count() {
        0 => None,
        1 => Some("1 camera has no heading".to_owned()),
        many => Some(format!("{many} cameras have no heading")),
    }
}
