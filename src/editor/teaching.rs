//! A contest's answer, with the tables of `--explain` as data to draw.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::description::Description;
use super::refusal::Result;
use crate::contest::explain;
use crate::render::terminal::Screen;
use crate::{AimOptions, Control, EscapeOptions, Plan, Status, Subject, aim};

/// A lesson follows each edit, so it cannot wait long for a proof.
const TIME_LIMIT: Duration = Duration::from_secs(5);

#[derive(Deserialize)]
pub(super) struct Teach {
    plan: Description,
    problem: Exercise,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Exercise {
    Cctv,
    Jailbreak,
}

impl Teach {
    pub(super) fn reply(self) -> Result<Value> {
        let plan = &self.plan.build()?.plans[0];
        let (control, screen) = (Control::new().time_limit(TIME_LIMIT), Screen::new(Some(100), true));
        let (mut reply, text) = match self.problem {
            Exercise::Cctv => cameras(plan, &control, screen)?,
            Exercise::Jailbreak => doors(plan, &control, screen)?,
        };
        reply["text"] = anstream::adapter::strip_str(&text).to_string().into();
        Ok(reply)
    }
}

/// What the contest wants printed, if that is proven.
fn output(status: Status, value: Option<u64>) -> String {
    match (status, value) {
        (Status::Optimal, Some(value)) => value.to_string(),
        (Status::Infeasible, _) => "-1".to_owned(),
        _ => "not proven".to_owned(),
    }
}

fn cameras(plan: &Plan, control: &Control, screen: Screen) -> Result<(Value, String)> {
    let answer = aim(plan, &AimOptions::new(), control)?;
    let boards = explain::camera_boards(plan, &answer);
    let reply = json!({ "answer": output(answer.status, answer.value), "boards": boards, "doors": [], "routes": [] });
    Ok((reply, explain::cameras(plan, &answer, screen)))
}

fn doors(plan: &Plan, control: &Control, screen: Screen) -> Result<(Value, String)> {
    let answer = crate::escape(plan, &EscapeOptions::new(), control)?;
    let (finding, proof) = Subject::Escape(&answer).caption(plan);
    let first = json!({ "title": "The doors to open", "text": format!("{finding}. {proof}") });
    let tables = explain::door_boards(plan, &answer).into_iter().map(|board| json!(board));
    let reply = json!({
        "answer": output(answer.status, Some(answer.value)),
        "boards": Value::from_iter([first].into_iter().chain(tables)),
        "doors": Vec::from_iter(answer.doors.iter().flat_map(|door| &door.cells)),
        "routes": Vec::from_iter(answer.routes.iter().filter_map(|route| route.path.as_ref())),
    });
    Ok((reply, explain::escape(plan, &answer, screen)))
}
