//! Checks the models, and finds the one that a camera names.

use rustc_hash::FxHashSet;

use super::{Checked, ModelEntry, Part};
use crate::error::Error;
use crate::formats::numbers::Bounds;
use crate::formats::text::{closest, quoted};
use crate::plan::{CameraModel, Plan, Settings};

const MOST_MODELS: usize = 1000;

pub(in crate::formats) fn check(entries: &[(String, ModelEntry)]) -> Checked<Vec<CameraModel>> {
    if entries.len() > MOST_MODELS {
        let error = Error::limit(format!("the plan passes the limit of {MOST_MODELS} models"));
        return Err(Part::Model(MOST_MODELS).blame("", error));
    }
    let mut names = FxHashSet::default();
    let model = |(at, (name, entry)): (usize, &(String, ModelEntry))| {
        let part = Part::Model(at);
        if name.trim().is_empty() {
            return Err(part.refuse("", "a model needs a name"));
        }
        if !names.insert(name.clone()) {
            return Err(part.refuse("", "another model has the same name"));
        }
        let price = part.number("price", entry.price, Bounds::PRICE)?;
        if let Some(price) = price.filter(|price| (price * 100.0 - (price * 100.0).round()).abs() > 1e-5) {
            let error = Error::input(format!("price is {price}, but may have two decimals at most"));
            return Err(part.blame("price", error.with_help("write thousands with nothing between them, as in 1299")));
        }
        let price = price.map(|price| (price * 100.0).round() as u32);
        Ok(CameraModel { name: name.clone(), settings: part.settings(entry.settings())?, price })
    };
    entries.iter().enumerate().map(model).collect()
}

/// The place of the model called `name`, which `part` refers to.
pub(super) fn find(plan: &Plan, part: Part, name: &str) -> Checked<usize> {
    let names = || plan.models.iter().map(|model| model.name.as_str());
    names().position(|known| known == name).ok_or_else(|| {
        let help = match closest(name, names()) {
            Some(meant) => format!("did you mean {}?", quoted(meant)),
            None => format!("add a table [model.{}]", toml_edit::Key::new(name)),
        };
        part.blame("model", Error::input(format!("there is no model {}", quoted(name))).with_help(help))
    })
}

/// Warnings about settings that are unlikely to do what was meant. Each is given once, for the first that it fits.
pub(in crate::formats) fn doubts(plan: &Plan) -> impl Iterator<Item = String> {
    let first = |fits: fn(Settings) -> bool| {
        let model = plan.models.iter().find(|model| fits(model.settings.or(plan.defaults)));
        let camera = || plan.cameras.iter().find(|camera| fits(plan.settings(camera)));
        (model.map(|model| format!("model {}", quoted(&model.name))))
            .or_else(|| camera().map(|camera| format!("the camera at {}", camera.cell)))
            .or_else(|| (!plan.has_prices() && fits(plan.defaults)).then(|| "the default camera".to_owned()))
    };
    let fisheye = first(|it| it.fov == Some(360.0) && it.pixels.is_some() && it.detect.is_none());
    let floating = first(|it| it.vertical_fov.is_some() && it.height.is_none());
    let warnings = [
        (
            fisheye,
            "has `pixels` with fov = 360, which about halves a fisheye's reach; give the datasheet's `detect` distance",
        ),
        (floating, "has a `vertical_fov` but no `height`, so its dead zone is not counted"),
    ];
    warnings.into_iter().filter_map(|(who, what)| Some(format!("{} {what}", who?)))
}
