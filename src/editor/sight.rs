//! What the cameras see as they stand, on a grid or in a building, as the page shows it.

use serde::Serialize;

use super::building::Rings;
use super::design::Design;
use super::wording::{Mood, Said, area};
use crate::plan::{Camera, Must};
use crate::render::fitting::numbers;
use crate::render::words::percent;
use crate::{Plan, Units};

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Sight {
    /// One for each camera of the plan, also for those that are to be removed.
    cameras: Vec<Stand>,
    #[serde(flatten)]
    shading: Shading,
    coverage: Coverage,
    /// Each zone, and each door that must be seen.
    zones: Vec<Zone>,
    focus: Option<Focus>,
    design: Design,
    /// What a proposal is compared by, each under its label.
    facts: Vec<(&'static str, String)>,
}

/// What is seen, for colouring the floor.
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Shading {
    /// On a grid: pairs of a first cell and a count, for all cameras.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) seen: Option<Vec<usize>>,
    /// The same for the camera in focus.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) view: Option<Vec<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) views: Option<Views>,
}

/// In a building. They are painted in this order.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Views {
    pub(super) seen: Rings,
    pub(super) blind: Rings,
    pub(super) view: Rings,
    /// What must be seen and is not.
    pub(super) missed: Rings,
    /// What must be hidden and is not.
    pub(super) exposed: Rings,
}

#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Stand {
    pub(super) at: [f64; 2],
    pub(super) heads: Vec<Aim>,
    /// The narrowest and the widest angle of a zoom lens.
    pub(super) zoom: Option<[f64; 2]>,
    #[serde(skip)]
    pub(super) seen_area: f64,
    /// What the report calls it.
    number: usize,
    title: String,
    sees: String,
}

impl Stand {
    pub(super) fn new(at: [f64; 2], heads: Vec<Aim>, zoom: Option<[f64; 2]>, seen_area: f64) -> Self {
        Self { at, heads, zoom, seen_area, ..Self::default() }
    }
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Aim {
    pub(super) heading: f64,
    pub(super) fov: f64,
    /// None if its picture has no top and no bottom.
    pub(super) tilt: Option<f64>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Coverage {
    percent: f64,
    /// The square metres that count.
    area: f64,
    figure: String,
    words: String,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Zone {
    pub(super) name: String,
    /// On a grid.
    pub(super) symbol: Option<String>,
    /// In a building: its list and its place there, as "door/3".
    pub(super) item: Option<String>,
    is_demand: bool,
    #[serde(skip)]
    is_missed: bool,
    verdict: Said,
    /// How the camera of its task sees it, or why none does.
    pub(super) detail: Option<String>,
    /// Its size, and how much of it is seen.
    extent: String,
    /// The ground in front of a door.
    pub(super) patch: Rings,
}

impl Zone {
    /// One of which `share` percent of `square_metres` is seen. `demand` is what it asks for, and whether that holds.
    pub(super) fn new(
        name: String,
        demand: Option<(Must, bool)>,
        [share, square_metres]: [f64; 2],
        units: Units,
    ) -> Self {
        let verdict = match demand {
            None => Mood::Plain.says(percent(share)),
            Some((Must::Hide, true)) => Mood::Good.says("✓ private"),
            Some((Must::Mask, true)) => Mood::Good.says("✓ masked"),
            Some((Must::See, true)) => Mood::Good.says("✓ seen"),
            Some((Must::See, false)) if share > 0.0 && share < 100.0 => {
                Mood::Poor.says(format!("✗ {}", percent(share)))
            }
            Some((Must::See, false)) if share > 0.0 => Mood::Poor.says("✗ not as asked"),
            Some((Must::See, false)) => Mood::Poor.says("✗ unseen"),
            Some((_, false)) => Mood::Poor.says("✗ in view"),
        };
        Self {
            name,
            symbol: None,
            item: None,
            is_demand: demand.is_some(),
            is_missed: demand == Some((Must::See, false)),
            verdict,
            detail: None,
            extent: format!("{}, {} seen", area(units, square_metres), percent(share)),
            patch: Rings::new(),
        }
    }
}

/// More about the camera that is selected.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Focus {
    /// Its place in the plan.
    pub(super) camera: usize,
    /// The view through its lens, in SVG.
    pub(super) lens: Option<String>,
    pub(super) about: Vec<String>,
}

impl Focus {
    /// The sentence about a camera that sees so many square metres, and so many `alone`.
    pub(super) fn sees(units: Units, seen: f64, alone: f64) -> String {
        format!("It sees {}, and {} that no other does.", area(units, seen), area(units, alone))
    }
}

/// What a grid or a building has measured.
pub(super) struct Seen {
    /// One for each camera that is not to be removed.
    pub(super) stands: Vec<Stand>,
    pub(super) shading: Shading,
    /// The percentage that is seen, and the square metres that count.
    pub(super) share: [f64; 2],
    pub(super) zones: Vec<Zone>,
    pub(super) focus: Option<Focus>,
}

impl Seen {
    /// With the names and the prices of `plan`. `storey` is the floor that is shown.
    pub(super) fn in_words(self, plan: &Plan, survey: Option<&floorsight_building::Survey>, storey: usize) -> Sight {
        let Self { stands, shading, share: [share, counted], zones, focus } = self;
        let share = if counted > 0.0 { share } else { 0.0 };
        let titled = |camera: &Camera, number: usize, stand: Stand, sees: String| {
            let name = camera.name.clone().unwrap_or_else(|| format!("Camera {number}"));
            let model = camera.model.map(|model| format!(", {}", plan.models[model].name));
            Stand { number, title: name + &model.unwrap_or_default(), sees, ..stand }
        };
        let removed = || plan.removed.iter().map(|(_, camera)| camera);
        let numbers = numbers(plan.cameras.iter().chain(removed()).map(|camera| camera.name.as_deref()));
        let mut cameras =
            Vec::from_iter(plan.cameras.iter().zip(&numbers).zip(stands).map(|((camera, &number), stand)| {
                let sees =
                    if stand.heads.is_empty() { "not aimed".to_owned() } else { area(plan.units, stand.seen_area) };
                titled(camera, number, stand, sees)
            }));
        for ((place, camera), &number) in plan.removed.iter().zip(&numbers[plan.cameras.len()..]) {
            let stand = Stand::new(plan.point_of(camera), Vec::new(), None, 0.0);
            cameras.insert(*place, titled(camera, number, stand, "to be removed".to_owned()));
        }
        let unmet = Vec::from_iter(zones.iter().filter(|zone| zone.is_missed).map(|zone| &*zone.name));
        let (figure, words) = (percent(share), format!("of {} is seen", area(plan.units, counted)));
        let design = Design::of(plan, survey, storey, &figure, &unmet);
        let price = plan.has_prices().then(|| ("To pay", design.price.clone()));
        let facts = [("Cameras", plan.cameras.len().to_string())].into_iter().chain(price);
        let facts = facts.chain([("Floor seen", figure.clone())]).collect();
        let coverage = Coverage { percent: share, area: counted, figure, words };
        Sight { cameras, shading, coverage, zones, focus, design, facts }
    }
}
