//! Checks where cameras stand and what follows from that: the zones' rules, the doors, the masks and the bill.

use std::collections::{BTreeMap, BTreeSet};

use super::coverage::Watchers;
use super::sight::{Doors, reached};
use super::{require, require_equal};
use crate::analysis::{AimedCamera, CameraAnswer, CameraFault, CameraRule, Mask, UnseenDoor};
use crate::error::Result;
use crate::plan::{Camera, CameraStatus, Cell, Kind, Mounts, Must, Plan};

/// Checks that each added or moved camera is on a mount, and no two on one cell.
pub(super) fn check_mounts(plan: &Plan, cameras: &[AimedCamera]) -> Result<()> {
    let are_marked = plan.legend.iter().any(|symbol| symbol.mount) || plan.mount_marks.contains(&Some(true));
    let is_mount = |cell: Cell, index: usize| {
        let (symbol, by_shape) = (plan.symbol(index), plan.mount_marks.get(index).copied().flatten());
        let beside_wall = cell.neighbours().iter().any(|&near| plan.kind(near) == Kind::Wall);
        let by_default = plan.mounts == Mounts::Ceiling || beside_wall && !are_marked;
        symbol.must != Some(Must::Mask) && by_shape.unwrap_or(symbol.mount || by_default && !symbol.no_mount)
    };
    let mut taken = BTreeSet::new();
    for camera in cameras {
        let (cell, stays) = (camera.cell(), !camera.added && camera.moved_from.is_none());
        let may_stand = stays || plan.index(cell).is_some_and(|index| is_mount(cell, index));
        require(may_stand && taken.insert(cell), || format!("the camera at {cell} is not on a free mount"))?;
    }
    Ok(())
}

/// The cameras that serve any of `cells`.
fn viewers(watchers: &Watchers, cells: &[Cell]) -> usize {
    cells.iter().flat_map(|&cell| watchers.of(cell)).collect::<BTreeSet<_>>().len()
}

/// Whether every `must` holds.
pub(super) fn rules_hold(plan: &Plan, watchers: &Watchers) -> bool {
    let holds = |cells: &[Cell]| {
        plan.index(cells[0]).map(|index| plan.symbol(index)).is_none_or(|symbol| match symbol.must {
            Some(Must::See) => viewers(watchers, cells) >= symbol.views.into(),
            Some(Must::Hide) => viewers(watchers, cells) == 0,
            None | Some(Must::Mask) => true,
        })
    };
    let mut floor = (0..plan.grid.len()).filter(|&index| plan.symbol(index).kind == Kind::Floor);
    floor.all(|index| holds(&[plan.cell(index)])) && plan.doors().iter().all(|door| holds(&door.cells))
}

pub(super) fn check_doors(plan: &Plan, watchers: &Watchers, given: &[UnseenDoor]) -> Result<()> {
    let unseen = plan.doors().into_iter().filter(|door| viewers(watchers, &door.cells) == 0).filter_map(|door| {
        let symbol = plan.symbol(plan.index(door.cells[0])?);
        Some(UnseenDoor { name: symbol.name.clone(), must: symbol.must, cells: door.cells, ..UnseenDoor::default() })
    });
    require(given.iter().cloned().eq(unseen), || "the doors that are listed are not the unseen ones".to_owned())
}

pub(super) fn check_masks(plan: &Plan, cameras: &[Camera], given: &[Mask]) -> Result<()> {
    let hides = plan.legend.iter().any(|symbol| symbol.is_private());
    let masks = cameras.iter().enumerate().filter(|_| hides).filter_map(|(number, camera)| {
        let cells = reached(plan, Doors::Open, camera, camera.heading?).into_iter().filter_map(|cell| plan.index(cell));
        let hidden: Vec<usize> = cells.filter(|&index| plan.symbol(index).is_private()).collect();
        let zones: BTreeMap<u16, String> =
            hidden.iter().map(|&at| (plan.grid[at], plan.symbol(at).title().into())).collect();
        let (Cell { row, col }, cells) = (camera.cell, hidden.len() as u64);
        (cells > 0).then(|| Mask {
            camera: number,
            row,
            col,
            zones: zones.into_values().collect(),
            cells,
            parts: Vec::new(),
        })
    });
    require_equal("the masks", given, &masks.collect::<Vec<_>>())
}

/// Checks the bill. Returns the price of the proposed cameras in hundredths, or else their number, and whether they are
/// all for sale and, by the answer's own faults, where they may be.
pub(super) fn check_bill(plan: &Plan, answer: &CameraAnswer) -> Result<(u64, bool)> {
    let billed = Vec::from_iter(answer.cameras.iter().filter(|camera| camera.status == CameraStatus::Proposed));
    let broken = || answer.faults.iter().filter(|fault| fault.rule.rules_out());
    let is_new = |fault: &CameraFault| answer.cameras.get(fault.camera).is_none_or(|camera| camera.added);
    require(!broken().any(is_new), || "a camera that was added breaks a rule".to_owned())?;
    let are_placed = broken().all(|fault| fault.rule == CameraRule::OffSale);
    if plan.models.iter().all(|model| model.price.is_none()) {
        require(billed.iter().all(|camera| !camera.added || camera.model.is_none()), || {
            "a model without a price was added".to_owned()
        })?;
        require(answer.price.is_none() && answer.bill.is_none(), || "there is a bill, but no prices".to_owned())?;
        return Ok((billed.len() as u64, are_placed));
    }
    let (mut lines, mut sum) = (BTreeMap::new(), 0);
    for camera in &billed {
        let place =
            plan.models.iter().position(|model| Some(&model.name) == camera.model.as_ref() && model.price.is_some());
        require(place.is_some() || !camera.added, || {
            format!("the camera at {} is of no model that is for sale", camera.cell())
        })?;
        place.into_iter().for_each(|place| *lines.entry(place).or_insert(0u64) += 1);
    }
    let is_whole = lines.values().sum::<u64>() == billed.len() as u64;
    let lines = Vec::from_iter(lines.into_iter().map(|(place, count)| {
        let (name, price) = (&plan.models[place].name, u64::from(plan.models[place].price.unwrap_or(0)));
        sum += count * price;
        (name, count, price as f64 / 100.0, (count * price) as f64 / 100.0)
    }));
    let given =
        answer.bill.as_ref().map(|bill| bill.iter().map(|it| (&it.model, it.count, it.price, it.total)).collect());
    require_equal("the bill", given, is_whole.then_some(lines))?;
    require_equal(
        "the price",
        (answer.price, &answer.currency),
        (is_whole.then_some(sum as f64 / 100.0), &plan.currency),
    )?;
    Ok((sum, is_whole && are_placed))
}
