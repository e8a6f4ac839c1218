//! Checks the models, and finds the one that a camera names.

use rustc_hash::FxHashSet;

use super::{Checked, ModelEntry, Part};
use crate::error::Error;
use crate::formats::numbers::Bounds;
use crate::formats::text::{closest, quoted};
use crate::plan::{Camera, CameraModel, Fleet, Plan, Settings, lacks_height, money};

const MOST_MODELS: usize = 1000;
/// The most sensors of one camera.
pub(super) const MOST_HEADS: usize = 8;

pub(in crate::formats) fn check(entries: &[(String, ModelEntry)]) -> Checked<Vec<CameraModel>> {
    if entries.len() > MOST_MODELS {
        let error = Error::limit(format!("the plan passes the limit of {MOST_MODELS} models"));
        return Err(Part::Model(MOST_MODELS).blame("", error));
    }
    let mut names = FxHashSet::default();
    let checked = |(at, (name, entry)): (usize, &(String, ModelEntry))| {
        let part = Part::Model(at);
        if name.trim().is_empty() {
            return Err(part.refuse("", "a model needs a name"));
        }
        if !names.insert(name.clone()) {
            return Err(part.refuse("", "another model has the same name"));
        }
        model(part, name, entry)
    };
    entries.iter().enumerate().map(checked).collect()
}

fn model(part: Part, name: &str, entry: &ModelEntry) -> Checked<CameraModel> {
    let (price, install) = (hundredths(part, "price", entry.price)?, hundredths(part, "install", entry.install)?);
    let sum = price.map(|price| price + install.unwrap_or(0));
    if sum.is_some_and(|sum| money(sum) > Bounds::PRICE.most) {
        return Err(part.refuse("install", format!("price and install together pass {}", Bounds::PRICE.most)));
    }
    let model = CameraModel {
        name: name.to_owned(),
        settings: part.settings(entry.settings())?,
        price: sum.map(|sum| sum as u32),
        install: install.map(|install| install as u32),
        min_fov: part.setting("fov", entry.min_fov)?,
        min_vertical_fov: part.setting("vertical_fov", entry.min_vertical_fov)?,
        heads: part.count("heads", entry.heads, 1..=MOST_HEADS as u64)?.map(|heads| heads as u8),
        outdoor: entry.outdoor,
        watts: part.setting("watts", entry.watts)?,
        mbps: part.setting("mbps", entry.mbps)?,
        is_asked_for: false,
    };
    let ends = [("fov", entry.min_fov, entry.fov), ("vertical_fov", entry.min_vertical_fov, entry.vertical_fov)];
    if let Some((key, ..)) = ends.into_iter().find(|(_, least, most)| least > most) {
        return Err(part.refuse(key, format!("min_{key} needs a {key} that is at least as wide")));
    }
    let refusal = match (model.zoom(), entry.min_vertical_fov, entry.vertical_fov) {
        (Some(_), None, Some(_)) => "`fov` is a zoom, so `vertical_fov` needs both of its ends too",
        (None, Some(least), Some(most)) if least < most => "`vertical_fov` is a zoom, but `fov` is not",
        _ => return Ok(model),
    };
    Err(part
        .blame("vertical_fov", Error::input(refusal).with_help("write fov = [30, 108] with vertical_fov = [17, 58]")))
}

pub(super) fn hundredths(part: Part, key: &'static str, money: Option<f64>) -> Checked<Option<u64>> {
    let Some(money) = part.number(key, money, Bounds::PRICE)? else { return Ok(None) };
    if (money * 100.0 - (money * 100.0).round()).abs() > 1e-5 {
        let error = Error::input(format!("{key} is {money}, but may have two decimals at most"));
        return Err(part.blame(key, error.with_help("write thousands with nothing between them, as in 1299")));
    }
    Ok(Some((money * 100.0).round() as u64))
}

/// The place of the model called `name`, which `key` of `part` refers to.
pub(super) fn find(names: &[&str], part: Part, key: &'static str, name: &str) -> Checked<usize> {
    let names = || names.iter().copied();
    names().position(|known| known == name).ok_or_else(|| {
        let help = match closest(name, names()) {
            Some(meant) => format!("did you mean {}?", quoted(meant)),
            None => format!("add a table [model.{}]", toml_edit::Key::new(name)),
        };
        part.blame(key, Error::input(format!("there is no model {}", quoted(name))).with_help(help))
    })
}

/// Refuses a task on a grid, if a camera that is there or that `may_be_added` has no height.
pub(super) fn require_heights(plan: &Plan, may_be_added: bool) -> Result<(), Error> {
    let Some(symbol) = plan.legend.iter().find(|symbol| symbol.task.is_some()) else { return Ok(()) };
    let makes = Fleet::new(plan, may_be_added, false).makes;
    let lacks = |camera: &&Camera| plan.settings(camera).height.is_none();
    let new = makes.iter().map(|make| &make.camera).find(lacks).map(|camera| match camera.model {
        Some(model) => format!("model {}", quoted(&plan.models[model].name)),
        None => "a new camera".to_owned(),
    });
    let who = plan.cameras.iter().find(lacks).map(|camera| super::cameras::called_at(plan, camera)).or(new);
    who.map_or(Ok(()), |who| Err(lacks_height(&who, &format!("{} has a task", quoted(symbol.title())))))
}

/// Warnings about settings that are unlikely to do what was meant. Each is given once, for the first that it fits.
pub(in crate::formats) fn doubts(plan: &Plan) -> impl Iterator<Item = String> {
    let first = |fits: fn(Settings) -> bool| {
        let model = plan.models.iter().find(|model| fits(model.settings.or(plan.defaults)));
        let camera = || plan.cameras.iter().find(|camera| fits(plan.settings(camera)));
        (model.map(|model| format!("model {}", quoted(&model.name))))
            .or_else(|| camera().map(|camera| super::cameras::called_at(plan, camera)))
            .or_else(|| (!plan.has_prices() && fits(plan.defaults)).then(|| "the default camera".to_owned()))
    };
    let fisheye = first(|it| it.fov == Some(360.0) && it.pixels.is_some() && it.detect.is_none());
    let floating = first(|it| it.vertical_fov.is_some() && it.height.is_none());
    let states_target = |settings: Settings| settings.target_height.is_some() && plan.is_building();
    let aiming =
        plan.models.iter().find(|model| states_target(model.settings)).map(|it| format!("model {}", quoted(&it.name)));
    let camera = plan.cameras.iter().find(|camera| states_target(camera.settings));
    let many_headed = plan.models.iter().find(|model| model.heads > Some(1) && !plan.is_building());
    let warnings = [
        (
            many_headed.map(|model| format!("model {}", quoted(&model.name))),
            "has several heads, but only a building aims each: on a grid a camera sees with one",
        ),
        (
            aiming.or(camera.map(|camera| super::cameras::called_at(plan, camera))),
            "has a `target_height`, but in a building that of each zone counts, or else that of [defaults]",
        ),
        (
            fisheye,
            "has `pixels` with fov = 360, which about halves a fisheye's reach; give the datasheet's `detect` distance",
        ),
        (floating, "has a `vertical_fov` but no `height`, so its dead zone is not counted"),
    ];
    warnings.into_iter().filter_map(|(who, what)| Some(format!("{} {what}", who?)))
}
