//! Everything about one plan on a self-contained page.
//!
//! `page.html` has the frame, with a `{{slot}}` for each part; `page.css` and `page.js` are copied into it. No data is
//! embedded for the script: it reads the markup, so users' text is only ever escaped text.

mod assumptions;
mod building;
mod cameras;
mod coverage;
mod findings;
mod floor;
mod guard;
mod moment;
mod routes;
mod sections;
mod table;

use self::floor::Floors;
use super::picture::{Rendering, escape, extent};
use super::words::{CameraGoal, count, decimal};
use crate::analysis::Report;
use crate::formats::Reading;
use crate::plan::{CameraStatus, Plan};

impl Report {
    /// One web page that needs no other file, under a `title` unless that is empty. `reading` and `plan` must be
    /// those that the report was made of.
    pub fn page(&self, reading: &Reading, plan: &Plan, title: &str) -> Rendering {
        let floors = Floors::new(reading, plan, self);
        let [wide, deep] = [plan.cols, plan.rows].map(|cells| decimal(cells as f64 * plan.cell_size));
        let size = plan.building().map_or_else(|| format!("{wide} by {deep} m"), extent);
        let counted = self.cameras().and_then(|answer| answer.coverage.survey.as_ref()).map(|survey| survey.total.area);
        let ground: f64 = plan.building().iter().flat_map(|it| &it.floors).map(|floor| floor.ground.area()).sum();
        let counted = counted.filter(|area| *area < ground - 1.0).map(|area| format!(" · {area:.0} m² to be seen"));
        let existing = plan.cameras.iter().filter(|camera| camera.status == CameraStatus::Existing).count();
        let is_proposal = self.place.is_some() || self.guard.is_some() || existing < plan.cameras.len();
        let own = if is_proposal { "existing camera" } else { "camera" };
        let held = [(existing, own), (plan.people.len(), "person")].into_iter().filter(|held| held.0 > 0);
        let held: String = held.map(|(many, noun)| format!(" · {}", count(many, noun))).collect();
        let definition = |(term, text): (&str, String)| {
            format!("<dt>{term}</dt><dd>{}</dd>\n", Vec::from_iter(text.lines().map(escape)).join("<br>"))
        };
        let has_price =
            self.cameras().is_some_and(|answer| answer.price.is_some() && answer.value.is_some()) && is_proposal;
        let moments = r#"<span class="after">, as proposed</span><span class="today">, today</span>"#;
        let slots =
            [
                ("title", escape(if title.trim().is_empty() { "Untitled floor" } else { title })),
                (
                    "kind",
                    if has_price
                        || is_proposal && plan.is_building() && self.cameras().is_some_and(|it| it.value.is_some())
                    {
                        "Camera proposal"
                    } else {
                        "Floor report"
                    }
                    .to_owned(),
                ),
                ("size", size + &counted.unwrap_or_default() + &held),
                ("findings", self.findings(reading, plan)),
                ("moments", self.before().map_or("", |_| moments).to_owned()),
                (
                    "floors",
                    if plan.building().is_some_and(|it| it.floors.len() > 1) { "The floors" } else { "The floor" }
                        .to_owned(),
                ),
                ("when", floors.when),
                ("switches", floors.switches),
                ("figures", floors.figures),
                ("tables", sections::sections(plan, self)),
                ("assumptions", self.assumptions(reading, plan).into_iter().map(definition).collect()),
                ("style", include_str!("page.css").to_owned()),
                ("script", include_str!("page.js").to_owned()),
            ];
        Rendering { bytes: fill(include_str!("page.html"), &slots).into_bytes(), warnings: floors.warnings }
    }

    fn goal(&self) -> CameraGoal {
        self.placing.as_ref().map_or(CameraGoal::of_aim(&self.aiming), CameraGoal::of_place)
    }
}

/// `frame` with each `{{name}}` replaced. What is filled in is not searched again.
fn fill(frame: &str, slots: &[(&str, String)]) -> String {
    let mut parts = frame.split("{{");
    let mut page = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (name, rest) = part.split_once("}}").expect("each slot of the frame is closed");
        page += &slots.iter().find(|slot| slot.0 == name).expect("each slot of the frame is filled").1;
        page += rest;
    }
    page
}
