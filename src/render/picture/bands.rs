//! The pixel densities at which the colour of seen floor changes.

use super::paint::Paint;
use super::palette::BANDS;
use crate::plan::Plan;
use crate::render::words;

/// The least density of each band, rising: first those that are `asked`, then the standard's that lie apart.
pub(super) fn band_floors(plan: &Plan, asked: impl Iterator<Item = f64>) -> Vec<f64> {
    let above_default = |density: &f64| plan.default_density().is_none_or(|least| *density > least);
    let standard = [250.0, 125.0, 62.5, 25.0].into_iter().filter(above_default).map(|density| (density, 1.3));
    let mut floors: Vec<f64> = Vec::new();
    for (density, apart) in plan.default_density().into_iter().chain(asked).map(|own| (own, 1.0)).chain(standard) {
        if floors.len() + 1 < BANDS.len() && floors.iter().all(|floor| (floor / density).max(density / floor) > apart) {
            floors.push(density);
        }
    }
    floors.sort_by(f64::total_cmp);
    floors
}

/// The paint and the legend's words for floor that reaches so many of `floors`.
pub(super) fn band(plan: &Plan, floors: &[f64], reached: usize) -> (Paint, String) {
    let key = reached.checked_sub(1).map_or_else(|| "seen".to_owned(), |at| words::density(plan, floors[at], "+"));
    (BANDS[reached * (BANDS.len() - 1) / floors.len().max(1)], key)
}
