//! Everything about one floor on a self-contained page.
//!
//! `page.html` has the frame, with a `{{slot}}` for each part; `page.css` and `page.js` are copied into it. No data is
//! embedded for the script: it reads the markup, so users' text is only ever escaped text.

mod csv;
mod findings;
mod floor;
mod guard;
mod sections;
mod table;

use std::borrow::Cow;

use self::floor::Floor;
use super::picture::{Rendering, escape};
use super::words::{CameraGoal, count, decimal};
use crate::analysis::{CameraAnswer, Report};
use crate::formats::Reading;
use crate::plan::{Camera, Cell, Plan, Settings};

impl Report {
    /// One web page that needs no other file, under a `title` unless that is empty. `reading` and `plan` must be
    /// those that the report was made of.
    pub fn page(&self, reading: &Reading, plan: &Plan, title: &str) -> Rendering {
        let floor = Floor::new(reading, plan, self);
        let [wide, deep] = [plan.cols, plan.rows].map(|cells| decimal(cells as f64 * plan.cell_size));
        let held =
            [(plan.cameras.len(), "camera"), (plan.people.len(), "person")].into_iter().filter(|held| held.0 > 0);
        let held: String = held.map(|(many, noun)| format!(" · {}", count(many, noun))).collect();
        let definition = |(term, text): (&str, String)| format!("<dt>{term}</dt><dd>{}</dd>\n", escape(&text));
        let slots = [
            ("title", escape(if title.trim().is_empty() { "Untitled floor" } else { title })),
            ("size", format!("{wide} by {deep} m{held}")),
            ("findings", self.findings(plan)),
            ("switches", floor.switches),
            ("floor", floor.svg),
            ("legend", floor.legend),
            ("tables", sections::sections(plan, self)),
            ("assumptions", self.assumptions(plan).into_iter().map(definition).collect()),
            ("style", include_str!("page.css").to_owned()),
            ("script", include_str!("page.js").to_owned()),
        ];
        Rendering {
            bytes: fill(include_str!("page.html"), &slots).into_bytes(),
            warnings: Vec::from_iter(floor.warning),
        }
    }

    fn goal(&self) -> CameraGoal {
        self.placing.as_ref().map_or(CameraGoal::Aim, CameraGoal::of_place)
    }

    /// The proposal, with its cameras where the check on a finer grid has them.
    fn positioned(&self) -> Option<Cow<'_, CameraAnswer>> {
        let answer = self.cameras()?;
        Some(self.finer.as_ref().map_or(Cow::Borrowed(answer), |finer| Cow::Owned(finer.positioned(answer))))
    }

    fn assumptions(&self, plan: &Plan) -> Vec<(&'static str, String)> {
        let (rows, cols, size) = (count(plan.rows, "row"), count(plan.cols, "column"), decimal(plan.cell_size));
        let grid = format!("{size} m. The grid has {rows} and {cols}, counted from 0 at the top left.");
        let mut assumptions = vec![("Cell size", grid)];
        if self.cameras().is_some() {
            assumptions.extend(lenses(plan));
            let sight = "Flat: height and tilt are ignored. Walls and doors block it; glass and furniture do not. \
                         A cell is seen when its centre is.";
            assumptions.push(("Sight", sight.to_owned()));
            let shares = "Each floor cell counts by its weight. Zones that must stay private do not count.";
            assumptions.push(("Shares", shares.to_owned()));
        }
        if self.place.is_some() || self.guard.is_some() {
            let marked = plan.legend.iter().any(|symbol| symbol.mount);
            let mounts = if marked { "the mounts that the plan marks" } else { "any floor cell beside a wall" };
            assumptions.push(("Mounts", format!("A camera may be added on {mounts}.")));
        }
        if self.escape.is_some() || self.sneak.is_some() {
            let walker = self.sneak.as_ref().and_then(|answer| super::walks::walker(plan, answer.body_cells));
            let walking = "Along rows and columns, through doors but not through glass or furniture.";
            assumptions
                .push(("Walking", walking.to_owned() + &walker.map(|walker| format!(" {walker}")).unwrap_or_default()));
        }
        assumptions.push(("Proofs", "They hold for this grid, these mounts and these headings.".to_owned()));
        assumptions.push(("Made with", format!("floorsight {}", env!("CARGO_PKG_VERSION"))));
        assumptions
    }
}

/// The field of view, the range and the step, each with the cameras that have their own.
fn lenses(plan: &Plan) -> Vec<(&'static str, String)> {
    let lens = plan.lens(&Camera::new(Cell::new(0, 0)));
    let exceptions = |setting: fn(Settings) -> Option<f64>, unit: &str| {
        let own = plan.cameras.iter().zip(1..).filter_map(|(camera, number)| Some((number, setting(camera.settings)?)));
        match own.collect::<Vec<(usize, f64)>>() {
            many if many.len() > 8 => format!(" {} have their own.", count(many.len(), "camera")),
            few => few.iter().map(|(number, own)| format!(" Camera {number}: {}{unit}.", decimal(*own))).collect(),
        }
    };
    let range = plan.defaults.range.map_or_else(|| "Unlimited".to_owned(), |metres| format!("{} m", decimal(metres)));
    let mut lenses = vec![
        ("Field of view", format!("{}°.{}", decimal(lens.fov), exceptions(|own| own.fov, "°"))),
        ("Range", format!("{range}.{}", exceptions(|own| own.range, " m"))),
        ("Step", format!("Headings are tried every {}°.{}", decimal(lens.step), exceptions(|own| own.step, "°"))),
    ];
    if plan.cameras.iter().any(|camera| camera.ray_type.is_some()) {
        let rays = "A camera with rays sees along its row and column, at any range, and turns in steps of 90°.";
        lenses.push(("Rays", rays.to_owned()));
    }
    lenses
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
