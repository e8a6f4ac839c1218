//! Guesses at what each product sees in a part, from its widest wedge alone.

use std::cmp::Reverse;

use floorsight_base::sort::SortOn;

use crate::search::catalogue::{Catalogue, Kind};
use crate::search::part::Part;

/// The area of the widest wedges of `kind` on the largest layer, and no more than it would see of a square from a corner.
fn wedge(kind: &Kind, grade: usize, area: f64) -> f64 {
    let (far, degrees) = (f64::from(kind.beams(0)[grade].far).max(0.0), kind.optics.fov[1] * kind.optics.heads as f64);
    (far * far * degrees.min(360.0).to_radians() / 2.0).min(area * (degrees / 100.0).min(1.0))
}

/// About the area that a camera sees in `part`, and the models from those that see most for their price down.
pub(super) fn views(catalogue: &Catalogue, part: &Part) -> (f64, Vec<u32>) {
    let area: f64 = part.layers.iter().map(|layer| layer.region.area()).sum();
    let largest = part.layers.iter().max_by(|one, other| one.region.area().total_cmp(&other.region.area()));
    let view = |product: u32| {
        let wedges =
            largest.into_iter().flat_map(|layer| catalogue.kinds(product).map(|kind| wedge(kind, layer.grade, area)));
        (wedges.fold(0.0, f64::max), product)
    };
    let mut views = Vec::from_iter(part.products(catalogue).map(view));
    let merit = |&(view, product): &(f64, u32)| view / catalogue.products[product as usize].cost.max(1) as f64;
    views.sort_on(|view| Reverse(merit(view)));
    let usual = views.get(views.len() / 8).map(|view| view.0).filter(|&view| view > 0.0).unwrap_or(area).max(1e-4);
    (usual, views.into_iter().map(|view| view.1).filter(|&product| catalogue.own(product).is_none()).collect())
}
