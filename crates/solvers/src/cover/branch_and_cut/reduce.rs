//! Reducing a problem until little more goes, and parting it into its components.

use super::compact::{Compact, Source, compact};
use super::components::components;
use super::dominance::undominated;
use super::problem::Cost;
use super::{Run, Technique, audit};
use crate::control::Effort;

/// The layouts of `source` that use `live` poses, as a constant, the size of the rest, and its independent parts.
/// `layout` is among them, and is kept right for the cameras that drop out. `None` if stopped.
pub(super) fn reduce(
    source: &impl Source,
    live: impl Fn(usize) -> bool + Copy,
    layout: &mut [u32],
    run: &Run,
) -> Option<(Cost, usize, Vec<Compact>)> {
    let effort = &Effort::endless(run.control);
    let mut whole = compact(source, live, layout, effort)?;
    while run.techniques.allow(Technique::Dominance) {
        let live = undominated(&whole.problem, &mut whole.layout, effort);
        if cfg!(debug_assertions) {
            audit::dominance(&whole.problem, &whole.layout, &live);
        }
        let removed = live.iter().filter(|&&live| !live).count();
        if removed == 0 {
            break;
        }
        write_back(&whole.layout, &whole.origin, layout);
        let mut next = compact(&whole.problem, |pose| live[pose], &whole.layout, effort)?;
        next.origin.iter_mut().for_each(|origin| *origin = whole.origin[origin.1 as usize]);
        whole = Compact { constant: whole.constant + next.constant, ..next };
        // Further passes would cost more than the little that they remove.
        if 50 * removed < live.len() {
            break;
        }
    }
    let (constant, size) = (whole.constant, whole.problem.size().max(1));
    let separate = run.techniques.allow(Technique::Components) || whole.layout.is_empty();
    let parts = if separate { components(whole) } else { vec![whole] };
    if cfg!(debug_assertions) {
        audit::reduction(source, layout, constant, &parts);
    }
    Some((constant, size, parts))
}

pub(super) fn write_back(layout: &[u32], origin: &[(u32, u32)], source_layout: &mut [u32]) {
    for &(camera, pose) in layout.iter().map(|&pose| &origin[pose as usize]) {
        source_layout[camera as usize] = pose;
    }
}
