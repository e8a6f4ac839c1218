//! Refuses a question whose cameras do not say enough to answer it.

use super::faults::{list, name_camera};
use crate::error::{Error, Result};
use crate::plan::{Camera, Fleet, Plan, Settings};

/// The most pairs of a symbol and a camera or a model with optics of its own.
const MOST_OPTICS: usize = 10_000_000;

pub(super) fn check(plan: &Plan, fleet: &Fleet) -> Result<()> {
    let has_optics = |camera: &&Camera| Settings { step: None, ..camera.settings } != Settings::default();
    let is_asked = plan.legend.iter().map(|symbol| plan.density_of(symbol).is_some()).collect::<Vec<_>>();
    if (plan.cameras.iter().filter(has_optics).count() + plan.models.len()) * plan.legend.len() > MOST_OPTICS {
        return Err(Error::limit(
            "the symbols times the cameras with settings of their own pass the limit of 10 million",
        ));
    }
    if !is_asked.contains(&true) {
        return Ok(());
    }
    let is_vague = |camera: &Camera| !plan.lens(camera).has_density();
    let own =
        (0..plan.cameras.len()).filter(|&place| is_vague(&plan.cameras[place])).map(|place| name_camera(plan, place));
    let for_sale = fleet.makes.iter().filter(|make| make.price.is_some() && is_vague(&make.camera));
    let for_sale = for_sale.map(|make| match make.camera.model {
        Some(model) => format!("model \"{}\"", plan.models[model].name),
        None => "the default camera, which is added while no model has a price,".to_owned(),
    });
    let vague: Vec<String> = own.chain(for_sale).collect();
    if vague.is_empty() || !plan.grid.iter().any(|&id| is_asked[usize::from(id)]) {
        return Ok(());
    }
    Err(too_vague(vague))
}

/// The error for a density that is asked of these `vague` cameras and models.
pub(in crate::analysis) fn too_vague(vague: Vec<String>) -> Error {
    let verb = if vague.len() == 1 { "has" } else { "have" };
    Error::input(format!("a density is asked, but {} {verb} neither `pixels` nor `detect`", list(vague.into_iter())))
        .with_help("give `pixels`, the width of the picture, on the camera, on its model or under [defaults]")
}
