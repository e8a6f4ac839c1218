//! Among layouts of one price: those that turn none of the plan's cameras for nothing, and that see more.

use std::cmp::Reverse;

use floorsight_base::sort::SortOn;
use rustc_hash::FxHashSet;

use super::candidates::{Candidates, Pose};
use super::cover::ones;
use super::headings::Headings;
use super::judge::Judge;
use super::row::Probe;
use super::table::Table;
use crate::Control;

/// How many other poses of a camera are measured, and how many of the best are held to the geometry.
const MEASURED: usize = 48;
const JUDGED: usize = 5;
/// The metres within which rigs are compared before that.
const REACH: f64 = 10.0;

/// Turns the plan's cameras back to today's poses, as far as `layout` stays an answer.
pub(super) fn turn_back(candidates: &Candidates, judge: &mut Judge, layout: &mut [Pose], control: &Control) {
    for place in 0..layout.len() {
        let today = candidates.rig(layout[place]).owner.and_then(|owner| candidates.today[owner as usize]);
        if let Some(today) =
            today.filter(|&it| it != layout[place] && candidates.keeps_private(it) && !control.should_stop())
        {
            let turned = std::mem::replace(&mut layout[place], today);
            if !judge.faults(layout, control).is_empty() {
                layout[place] = turned;
            }
        }
    }
}

/// Gives each added camera a pose of the same price that sees more ground, as far as `layout` stays an answer.
pub(super) fn see_more(
    candidates: &Candidates,
    judge: &mut Judge,
    table: &mut Table,
    layout: &mut [Pose],
    control: &Control,
) {
    if !judge.part.pieces.is_empty() || !table.update(control) {
        return;
    }
    let seen = |pose: Pose| {
        let floor = candidates.floor(pose.site);
        floor.served(&candidates.camera(pose), &floor.rules.need).intersection(&floor.ground).area()
    };
    for place in 0..layout.len() {
        if candidates.rig(layout[place]).owner.is_some() || control.should_stop() {
            continue;
        }
        let least = seen(layout[place]);
        let mut others =
            Vec::from_iter(stand_ins(candidates, table, layout, place).into_iter().map(|it| (seen(it), it)));
        others.retain(|&(area, pose)| area > least && candidates.keeps_private(pose));
        others.sort_on(|other| other.0);
        for _ in (0..JUDGED).take_while(|_| !control.should_stop()) {
            let Some((_, pose)) = others.pop() else { break };
            let before = std::mem::replace(&mut layout[place], pose);
            let faults = judge.faults(layout, control);
            if faults.is_empty() {
                break;
            }
            layout[place] = before;
            for probe in faults.iter().map(|row| Probe::new(candidates, row, &table.heights)) {
                others.retain(|&(_, Pose { site, rig, turns })| {
                    let mut headings = Headings::default();
                    probe.sighting(site).iter().for_each(|sighting| probe.mark(sighting, site, rig, &mut headings));
                    headings.holds([turns, turns + 1])
                });
            }
        }
    }
}

/// Some poses that meet all the rows that need the one at `place`, with the rigs that see the most first.
fn stand_ins(candidates: &Candidates, table: &Table, layout: &[Pose], place: usize) -> Vec<Pose> {
    let (columns, own) = (table.columns_of(layout, &FxHashSet::default()), layout[place]);
    let meeting = columns.lists().transposed(table.rows.len());
    let is_needed = |&row: &usize| meeting[row].len() <= table.rows[row].views.into();
    let needed = FxHashSet::from_iter(ones(columns.bits(place).iter().copied()).filter(is_needed));
    let spot = |pose: &Pose| candidates.site(pose.site).spot;
    let is_free = |pose: &Pose| spot(pose) == spot(&own) || layout.iter().all(|other| spot(other) != spot(pose));
    let mut poses = table.meeting_all(&needed, candidates.rig(own).cost);
    poses.retain(is_free);
    fastrand::Rng::with_seed(0).shuffle(&mut poses);
    let need = candidates.place_of(&candidates.floor(own.site).rules.need);
    let area = |pose: &Pose| candidates.rig(*pose).apertures(need).iter().map(|head| head.area(REACH)).sum::<f64>();
    poses.truncate(64 * MEASURED);
    poses.sort_on(|pose| Reverse(area(pose)));
    // Each rig has a few, in case the widest cannot do it.
    poses
        .chunk_by(|one, other| one.rig == other.rig)
        .flat_map(|alike| alike.iter().take(MEASURED / 3))
        .take(MEASURED)
        .copied()
        .collect()
}
