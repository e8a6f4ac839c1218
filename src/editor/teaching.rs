//! A contest's answer, with the tables of `--explain` as data to draw.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::description::Description;
use super::refusal::Result;
use crate::contest::explain::{self, Board};
use crate::render::terminal::Screen;
use crate::{AimOptions, Cell, Control, EscapeOptions, Plan, Status, Subject, aim};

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

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Lesson {
    /// What the contest wants printed.
    answer: String,
    boards: Vec<Board>,
    /// The whole explanation.
    text: String,
    doors: Vec<Cell>,
    routes: Vec<Vec<Cell>>,
}

impl Teach {
    pub(super) fn reply(self) -> Result<Lesson> {
        let plan = &self.plan.build()?.plans[0];
        let (control, screen) = (Control::new().time_limit(TIME_LIMIT), Screen::new(Some(100), true));
        let lesson = match self.problem {
            Exercise::Cctv => cameras(plan, &control, screen)?,
            Exercise::Jailbreak => doors(plan, &control, screen)?,
        };
        Ok(Lesson { text: anstream::adapter::strip_str(&lesson.text).to_string(), ..lesson })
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

fn cameras(plan: &Plan, control: &Control, screen: Screen) -> Result<Lesson> {
    let answer = aim(plan, &AimOptions::new(), control)?;
    let (boards, text) = (explain::camera_boards(plan, &answer), explain::cameras(plan, &answer, screen));
    Ok(Lesson { answer: output(answer.status, answer.value), boards, text, doors: Vec::new(), routes: Vec::new() })
}

fn doors(plan: &Plan, control: &Control, screen: Screen) -> Result<Lesson> {
    let answer = crate::escape(plan, &EscapeOptions::new(), control)?;
    let (finding, proof) = Subject::Escape(&answer).caption(plan);
    let first = Board::plain("The doors to open", format!("{finding}. {proof}"));
    Ok(Lesson {
        answer: output(answer.status, Some(answer.value)),
        boards: [first].into_iter().chain(explain::door_boards(plan, &answer)).collect(),
        text: explain::escape(plan, &answer, screen),
        doors: answer.doors.iter().flat_map(|door| door.cells.clone()).collect(),
        routes: answer.routes.iter().filter_map(|route| route.path.clone()).collect(),
    })
}
