//! What the answers on a building rest on, and what they leave out.

use floorsight_building::{Building, Floor, Must};

use crate::analysis::Report;
use crate::plan::{Plan, Units};
use crate::render::report::assumptions::models;

/// Each term with its sentences.
pub(in crate::render::report) fn assumptions(
    plan: &Plan,
    building: &Building,
    report: &Report,
    costs: bool,
) -> Vec<(&'static str, String)> {
    let (rules, units, mut all) = (building.floors[0].rules, plan.units, Vec::new());
    let zones = || building.floors.iter().flat_map(|floor| &floor.zones);
    let mut add = |term, is_relevant: bool, text: &str| all.extend(is_relevant.then(|| (term, text.to_owned())));
    if let Some(answer) = report.cameras() {
        let is_used = |name: &str| answer.cameras.iter().any(|camera| camera.model.as_deref() == Some(name));
        models(plan, costs, is_used).into_iter().for_each(|(term, text)| add(term, true, &text));
        let shares = "They are of the true area of the zones, less walls and obstacles, each by its weight. Private zones do not count.";
        add("Shares", true, shares);
        let sight = format!(
            "The straight line from the camera to a target {} above the floor, or as high as its zone says, must pass over \
             all that it crosses. Doors are shut. No view through glass is counted on.",
            units.length(rules.need.target_height)
        );
        add("Sight", true, &sight);
        let mut lenses =
            answer.coverage.survey.iter().flat_map(|survey| &survey.cameras).flat_map(|camera| camera.lenses());
        let density = "A camera's pixels are spread evenly over its field of view, and measured at the slant distance to the target.";
        add("Density", lenses.any(|lens| lens.sharpness > 0.0), density);
        let tasks = format!(
            "All of such a zone is seen, but for the {} next to a wall or an obstacle.",
            units.length(rules.clearance)
        );
        add("Must be seen", building.floors.iter().any(|floor| !floor.demands.is_empty()), &tasks);
        let privacy = format!(
            "A private zone is kept out of every picture from the floor up to {}, at any distance and through glass too. \
             What shows when a door is open is masked.",
            units.length(2.0)
        );
        add("Privacy", zones().any(|zone| zone.asks.must == Some(Must::Hide)), &privacy);
        let has_masks =
            answer.coverage.survey.iter().flat_map(|survey| &survey.views).any(|view| !view.masks.is_empty());
        let masks =
            "A mask also blacks out whoever stands before or behind the zone. The search counts that ground as seen.";
        add("Masks", has_masks, masks);
        add(
            "Left out",
            true,
            "Light, compression, lens distortion, and whatever is not on the plan. Check each picture on site.",
        );
    }
    let is_placed = report.place.is_some() || report.guard.is_some();
    add("Mounts", is_placed, &mounts(units, &building.floors));
    let walker = report
        .sneak
        .as_ref()
        .and_then(|it| it.walker.as_ref())
        .or(report.escape.as_ref().and_then(|it| it.walker.as_ref()));
    if let Some(walker) = walker {
        let low = units.length(1.2);
        let over = report.sneak.as_ref().map(|_| {
    format!(" One who sneaks climbs over anything under {low}, and is seen when any of the disc is on watched ground.")
});
        let over = over.unwrap_or_default();
        add("Walking", true, &format!("A walker is a disc {} wide.{over}", units.length(walker.body)));
    }
    let priced = if plan.has_prices() { "these models and prices, " } else { "" };
    let choices = if is_placed {
        format!("{priced}these mounts, and the headings, tilts and zooms")
    } else {
        "and the headings".to_owned()
    };
    let proofs = format!("They hold for the true area of this plan, {choices} that floorsight tries.");
    add("Proofs", is_placed || report.aim.is_some() && !report.aiming.keep, &proofs);
    all
}

fn mounts(units: Units, floors: &[Floor]) -> String {
    let (rules, zones) = (floors[0].rules, || floors.iter().flat_map(|floor| &floor.zones));
    let walls = format!(
        "on walls, {} off them, at each corner and at most {} apart",
        units.length(rules.standoff),
        units.length(rules.spacing)
    );
    let places = match (zones().any(|zone| zone.mount == Some(true)), rules.ceiling_mounts) {
        (true, _) => "over the zones that the plan marks".to_owned(),
        (_, true) => format!("on ceilings, and {walls}"),
        _ if zones().any(|zone| zone.ceiling_mounts == Some(true)) => {
            format!("on the ceilings that the plan marks, and {walls}")
        }
        _ => walls,
    };
    let poles = if floors.iter().any(|floor| !floor.poles.is_empty()) { "on poles, and " } else { "" };
    format!("Cameras were tried {poles}{places}, but not in a zone that is private or that forbids them.")
}
