//! What the answers rest on, and what they leave out.

use super::building;
use super::cameras::description;
use crate::analysis::Report;
use crate::formats::Reading;
use crate::plan::{Camera, Cell, Mounts, Plan, Settings, Units};
use crate::render::walks::walker;
use crate::render::words::{self, count, decimal};

/// More models or cameras than this are counted, not listed.
const MOST_LISTED: usize = 8;

impl Report {
    /// Each term with its sentences. They tell what the models cost only with `costs`.
    pub(super) fn assumptions(&self, reading: &Reading, plan: &Plan, costs: bool) -> Vec<(&'static str, String)> {
        let units = if plan.units == Units::Feet { "feet" } else { "metres" };
        let written = plan.is_building().then(|| format!("Lengths are in {units}, as the plan gives them."));
        let scale = reading.scale.as_ref().map(|scale| scale.sentence.in_words()).or(written);
        let own = match plan.building() {
            Some(own) => building::assumptions::assumptions(plan, own, self, costs),
            None => self.grid_assumptions(plan, costs),
        };
        let maker = ("Made with", format!("floorsight {}", env!("CARGO_PKG_VERSION")));
        scale.map(|scale| ("Scale", scale)).into_iter().chain(own).chain([maker]).collect()
    }

    fn grid_assumptions(&self, plan: &Plan, costs: bool) -> Vec<(&'static str, String)> {
        let (rows, cols, size) =
            (count(plan.rows, "row"), count(plan.cols, "column"), plan.units.length(plan.cell_size));
        let grid = format!("{size}. The grid has {rows} and {cols}, counted from 0 at the top left.");
        let mut assumptions = vec![("Cell size", grid)];
        if self.cameras().is_some() {
            assumptions.extend(models(plan, costs, |_| true).into_iter().chain(lenses(plan)).chain(sight(plan)));
            let shares = "Each floor cell counts by its weight. Zones that must stay private do not count.";
            assumptions.push(("Shares", shares.to_owned()));
        }
        if self.place.is_some() || self.guard.is_some() {
            let mounts = match plan.mounts {
                Mounts::Ceiling => "the ceiling over any floor cell",
                Mounts::Walls if plan.marks_mounts() => "the mounts that the plan marks",
                Mounts::Walls => "any floor cell beside a wall",
            };
            assumptions
                .push(("Mounts", format!("A camera may be added on {mounts}, unless the plan forbids it there.")));
        }
        if self.escape.is_some() || self.sneak.is_some() {
            let walker = self.sneak.as_ref().and_then(|answer| walker(plan, answer.body_cells));
            let walking = "Along rows and columns, through doors but not through glass or furniture.".to_owned();
            assumptions.push(("Walking", walking + &walker.map(|walker| format!(" {walker}")).unwrap_or_default()));
        }
        let priced = if plan.has_prices() { "these models and prices, " } else { "" };
        assumptions.push(("Proofs", format!("They hold for this grid, {priced}these mounts and these headings.")));
        assumptions
    }
}

/// The first models that `is_shown` names, and the number of the others.
pub(super) fn models(plan: &Plan, costs: bool, is_shown: impl Fn(&str) -> bool) -> Option<(&'static str, String)> {
    let listed = plan.models.iter().filter(|model| is_shown(&model.name)).take(MOST_LISTED).map(|model| {
        let price = model.price.map(|price| words::price(crate::plan::money(price.into()), plan.currency.as_deref()));
        let about = description(plan, model);
        match price {
            Some(_) if !costs => format!("{}: {about}.", model.name),
            price => format!("{}: {about}; {}.", model.name, price.as_deref().unwrap_or("not for sale")),
        }
    });
    let mut all: Vec<String> = listed.collect();
    let more = plan.models.len() - all.len();
    all.extend((more > 0 && !all.is_empty()).then(|| format!("The list has {more} more.")));
    (!all.is_empty()).then(|| ("Models", all.join("\n")))
}

/// The field of view, the range and the step, each with the cameras that have their own.
fn lenses(plan: &Plan) -> Vec<(&'static str, String)> {
    let lens = plan.lens(&Camera::new(Cell::new(0, 0)));
    let exceptions = |setting: fn(Settings) -> Option<f64>, words: &dyn Fn(f64) -> String| {
        let own = plan.cameras.iter().zip(1..).filter_map(|(camera, number)| Some((number, setting(camera.settings)?)));
        match own.collect::<Vec<(usize, f64)>>() {
            many if many.len() > MOST_LISTED => format!(" {} have their own.", count(many.len(), "camera")),
            few => few.iter().map(|(number, own)| format!(" Camera {number}: {}.", words(*own))).collect(),
        }
    };
    let degrees = |degrees: f64| format!("{}°", decimal(degrees));
    let needs_default = !plan.has_prices() || plan.cameras.iter().any(|camera| camera.model.is_none());
    let range = plan.defaults.range.map_or_else(|| "Unlimited".to_owned(), |metres| plan.units.length(metres));
    let usual = |text: String| match (plan.models.is_empty(), needs_default) {
        (true, _) => format!("{text}."),
        (false, true) => format!("{text} for a camera of no model."),
        (false, false) => String::new(),
    };
    let steps = if plan.models.iter().any(|model| model.settings.step.is_some()) { ", or as a model says" } else { "" };
    let mut lenses = vec![
        ("Field of view", usual(format!("{}°", decimal(lens.sensor.fov))) + &exceptions(|own| own.fov, &degrees)),
        ("Range", usual(range) + &exceptions(|own| own.range, &|metres| plan.units.length(metres))),
        (
            "Step",
            format!("Headings are tried every {}°{steps}.{}", decimal(lens.step), exceptions(|own| own.step, &degrees)),
        ),
    ];
    lenses.retain(|(_, text)| !text.is_empty());
    if plan.cameras.iter().any(|camera| camera.ray_type.is_some()) {
        let rays = "A camera with rays sees along its row and column, at any range, and turns in steps of 90°.";
        lenses.push(("Rays", rays.to_owned()));
    }
    lenses
}

fn sight(plan: &Plan) -> Vec<(&'static str, String)> {
    let doors = if plan.legend.iter().any(|symbol| symbol.clear) { "doors that are not clear" } else { "doors" };
    let blocking =
        format!("Walls and {doors} block it; glass and furniture do not. A cell is seen when its centre is.");
    if !words::has_real_cameras(plan) {
        return vec![("Sight", format!("Flat: height and tilt are ignored. {blocking}"))];
    }
    let target = plan.units.length(plan.defaults.target_height.unwrap_or(crate::plan::TARGET_HEIGHT));
    let density = format!(
        "A camera's pixels are spread evenly over its field of view, and measured on a target {target} above the \
         floor. With a height and a vertical field of view, it misses what is under its picture."
    );
    let left_out = "Light, compression, lens distortion, and furniture that hides a person. Check the picture on site.";
    vec![("Sight", blocking), ("Density", density), ("Left out", left_out.to_owned())]
}
