//! The report's floors: each a scene with every layer, the switches for them, and the legend.

use maud::{Markup, PreEscaped, html};

use super::building;
use crate::analysis::{Coverage, Place, Report, SneakAnswer};
use crate::formats::Reading;
use crate::plan::{Plan, Units};
use crate::render::Audience;
use crate::render::picture::{GRID_INK, Key, Lettering, Scene, Stand, Titled, leave_grid, picked_keys};

/// The width and the height in pixels that the floor may take. It fits on a laptop's screen and on A4.
pub(super) const ROOM: (f64, f64) = (820.0, 640.0);

const MOST_ROUTES_AT_FIRST: usize = 12;

/// Each layer that can be switched, with its label. `page.css` has a rule for each.
const SWITCHES: [(&str, &str); 10] = [
    ("drawing", "Drawing"),
    ("coverage", "Coverage"),
    ("dead", "Dead zones"),
    ("barrier", "Barrier"),
    ("blind", "Blind areas"),
    ("zones", "Zones"),
    ("cables", "Cables"),
    ("doors", "Doors to open"),
    ("exits", "Ways out"),
    ("routes", "Least-watched routes"),
];

/// The layers of what differs between today and the proposal.
pub(super) struct Layers {
    pub(super) cameras: &'static str,
    pub(super) coverage: &'static str,
    pub(super) views: &'static str,
    dead: &'static str,
    pub(super) blind: &'static str,
    pub(super) routes: &'static str,
}

pub(super) const TODAY: Layers = Layers {
    cameras: "today",
    coverage: "today coverage",
    views: "today views",
    dead: "today dead",
    blind: "today blind",
    routes: "today routes",
};
pub(super) const AFTER: Layers = Layers {
    cameras: "after",
    coverage: "after coverage",
    views: "after views",
    dead: "after dead",
    blind: "after blind",
    routes: "after routes",
};

/// The parts of the page.
pub(super) struct Floors {
    /// Each floor with its legend.
    pub(super) figures: Vec<Markup>,
    /// The switch between today and the proposal, if they differ.
    pub(super) when: Markup,
    pub(super) switches: Markup,
    /// That a drawing cannot be read.
    pub(super) warnings: Vec<String>,
}

impl Floors {
    pub(super) fn new(reading: &Reading, plan: &Plan, report: &Report, audience: Audience) -> Self {
        let (floors, warnings) = match plan.building() {
            Some(own) => building::floors::draw(reading, plan, own, report, audience),
            None => draw(reading, plan, report),
        };
        let switches = switches(report, &Vec::from_iter(floors.iter().flat_map(|(_, list)| &list.keys)));
        let has_cameras = report.cameras().is_some_and(|answer| !answer.cameras.is_empty());
        let figures = floors.into_iter().enumerate().map(|(level, floor)| figure(plan, level, floor, has_cameras));
        Self { figures: figures.collect(), when: when(report), switches, warnings }
    }
}

fn figure(plan: &Plan, level: usize, (title, mut list): Titled, has_cameras: bool) -> Markup {
    let name = title.as_deref().unwrap_or("The floor");
    let mut attributes = vec![
        ("class", "map".to_owned()),
        ("viewBox", format!("0 0 {} {}", list.width, list.height)),
        ("style", format!("max-width:{}px", (list.width * 1.15).round())),
        ("role", "group".to_owned()),
        ("aria-label", format!("{}. Plus and minus zoom, and the arrow keys pan.", name)),
        ("data-unit", list.unit.to_string()),
    ];
    let [left, top] = list.corner;
    attributes.extend((plan.is_building() || plan.origin.is_some()).then(|| ("data-corner", format!("{left} {top}"))));
    attributes.extend((plan.units == Units::Feet).then(|| ("data-feet", String::new())));
    attributes.extend((!plan.is_building()).then(|| ("data-grid", format!("{} {}", plan.rows, plan.cols))));
    let svg = list.figure().svg(&format!("floor-{level}"), attributes);
    list.keys.extend(picked_keys().into_iter().filter(|_| has_cameras));
    html! {
        figure {
            @if let Some(title) = title { h3 { (title) } }
            div.window { (PreEscaped(svg)) }
            div.tools hidden {
                output.readout {}
                button.show-all type="button" hidden { "All cameras" }
                button.zoom-out type="button" aria-label="Zoom out" { "−" }
                button.zoom-in type="button" aria-label="Zoom in" { "+" }
                button.zoom-reset type="button" { "Fit" }
            }
            figcaption { ul.legend {
                @for (place, key) in list.keys.iter().enumerate() {
                    (legend_entry(&format!("key-{level}-{place}"), key))
                }
            } }
        }
    }
}

fn draw(reading: &Reading, plan: &Plan, report: &Report) -> (Vec<Titled>, Vec<String>) {
    let ways_out = report.escape.iter().flat_map(|answer| &answer.routes).map(|route| &route.path);
    let sneaks = report.sneak.iter().chain(&report.sneak_before).flat_map(|answer| &answer.routes);
    let lettering = Lettering::new(false);
    let mut scene =
        Scene::of_grid(plan, &lettering, ROOM, leave_grid(plan, ways_out.chain(sneaks.map(|route| &route.path))));
    let warning = scene.layer("drawing").underlay(reading, 0, GRID_INK);
    scene.layer("").building();
    if let Some(answer) = report.cameras() {
        let stands = Stand::aimed(plan, &answer.cameras);
        scene.cameras(&stands, &[AFTER.cameras, TODAY.cameras][..1 + usize::from(report.before().is_some())]);
        cameras(&mut scene, &AFTER, &stands, &answer.coverage);
        scene.layer(AFTER.cameras).unseen_doors(answer).at_fault(&answer.at_fault);
        report
            .today
            .iter()
            .filter(|_| report.before().is_some())
            .for_each(|today| _ = scene.layer(TODAY.cameras).unseen_doors(today));
        let existing = Vec::from_iter(Stand::today(plan).into_iter().filter(|stand| !stand.added));
        report.before().into_iter().for_each(|today| cameras(&mut scene, &TODAY, &existing, today));
    }
    report.guard.iter().for_each(|answer| _ = scene.layer("after barrier").barrier(answer));
    if let Some(answer) = &report.escape {
        scene.layer("").escapees(answer).layer("doors").opened_doors(answer).layer("exits").ways_out(answer);
    }
    let has_own_ends = |answer: &&SneakAnswer| {
        answer.to != [Place::Outside]
            || !answer.routes.iter().map(|route| route.start).eq(plan.people.iter().copied().map(Some))
    };
    for (answer, layers) in [(&report.sneak, AFTER), (&report.sneak_before, TODAY)] {
        answer.iter().filter(has_own_ends).for_each(|answer| _ = scene.layer(layers.routes).sneak_ends(answer));
        answer.iter().for_each(|answer| _ = scene.layer(layers.routes).sneak_routes(answer));
    }
    if report.sneak.is_some() && report.escape.is_some() {
        scene.layer("").people_numbers();
    }
    scene.layer("zones").zones();
    (vec![(None, scene.finish())], Vec::from_iter(warning))
}

fn cameras(scene: &mut Scene, layers: &Layers, stands: &[Stand], coverage: &Coverage) {
    scene.layer(layers.coverage).seen(coverage, stands).layer(layers.views).views(stands, true);
    scene.layer(layers.blind).blind(coverage).blind_letters(coverage);
    scene.layer(layers.dead).dead_zones(stands).layer(layers.cameras).headings(stands);
}

/// The layer that switches `key`, whether today or as proposed.
fn layer_of(key: &Key) -> &'static str {
    key.layer.rsplit(' ').next().unwrap_or_default()
}

fn switch(kind: &str, group: Option<&str>, layer: &str, label: &str, on: bool) -> Markup {
    html! { label { input type=(kind) name=[group] id={ "show-" (layer) } checked[on]; (label) } }
}

fn when(report: &Report) -> Markup {
    html! {
        @if report.before().is_some() {
            form.switches.when autocomplete="off" { fieldset aria-label="Cameras" {
                (switch("radio", Some("when"), "today", "Today", false))
                (switch("radio", Some("when"), "after", "As proposed", true))
            } }
        }
    }
}

fn switches(report: &Report, keys: &[&Key]) -> Markup {
    let present = SWITCHES.iter().filter(|(layer, _)| keys.iter().any(|key| layer_of(key) == *layer));
    // Two sets of routes at once are hard to read, and many routes hide the coverage.
    let on = |layer: &str| match layer {
        "exits" => report.sneak.is_none() && report.cameras().is_none(),
        "routes" => report.sneak.as_ref().is_some_and(|answer| answer.routes.len() <= MOST_ROUTES_AT_FIRST),
        "coverage" | "blind" => report.guard.is_none(),
        _ => true,
    };
    html! {
        fieldset aria-label="Layers" {
            @for (layer, label) in present { (switch("checkbox", None, layer, label, on(layer))) }
        }
    }
}

fn legend_entry(id: &str, key: &Key) -> Markup {
    let attributes = [("width", "24"), ("height", "20"), ("viewBox", "-12 -10 24 20"), ("aria-hidden", "true")];
    let swatch = key.swatch.svg(id, attributes.map(|(name, value)| (name, value.into())).into());
    html! { li class=(layer_of(key)) { (PreEscaped(swatch)) (key.text) } }
}
