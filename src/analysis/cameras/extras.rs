//! What follows from the cameras of an answer alone: the bill, the privacy masks and the doors that stay unseen.

use fixedbitset::FixedBitSet;

use crate::analysis::{AimedCamera, BillLine, Mask, UnseenDoor};
use crate::control::Control;
use crate::plan::doors::Door;
use crate::plan::{Camera, CameraStatus, Kind, Plan, Symbol, money};
use crate::sight::{Rule, cast};

/// The price of the proposed `cameras` and its lines, if the plan has prices.
pub(crate) fn bill(plan: &Plan, cameras: &[AimedCamera]) -> Option<(f64, Vec<BillLine>)> {
    let (mut sum, mut lines) = (0, Vec::new());
    let proposed = || cameras.iter().filter(|camera| camera.added || camera.status == CameraStatus::Proposed);
    for (model, price) in plan.models.iter().filter_map(|model| Some((model, u64::from(model.price?)))) {
        let (install, model) = (model.install.map(|part| money(part.into())), &model.name);
        let count = proposed().filter(|camera| camera.model.as_ref() == Some(model)).count() as u64;
        sum += count * price;
        let line =
            || BillLine { model: model.clone(), count, price: money(price), install, total: money(count * price) };
        lines.extend((count > 0).then(line));
    }
    plan.has_prices().then(|| (money(sum), lines))
}

pub(super) fn masks_and_doors(plan: &Plan, aimed: &[AimedCamera], control: &Control) -> (Vec<Mask>, Vec<UnseenDoor>) {
    let hides = plan.legend.iter().any(Symbol::is_private);
    let doors = if plan.legend.iter().any(|symbol| symbol.kind == Kind::Door) { plan.doors() } else { Vec::new() };
    if doors.is_empty() && !hides {
        return Default::default();
    }
    let cameras: Vec<Camera> = aimed.iter().enumerate().map(|(place, aimed)| aimed.in_plan(plan, place)).collect();
    let mut served = FixedBitSet::with_capacity(plan.grid.len());
    let views = cast(plan, if doors.is_empty() { &[] } else { &cameras }, Rule::Doors, control);
    served.extend(views.sectors().entries().iter().map(|&index| index as usize));
    let unseen = unseen_doors(plan, doors, |index| served[index]);
    (if hides { masks(plan, &cameras, control) } else { Vec::new() }, unseen)
}

/// Those of `doors` that have no cell whose index `is_served`.
pub(super) fn unseen_doors(plan: &Plan, doors: Vec<Door>, is_served: impl Fn(usize) -> bool) -> Vec<UnseenDoor> {
    let unseen = doors.into_iter().filter_map(|door| {
        let mut indices = door.cells.iter().filter_map(|&cell| plan.index(cell)).peekable();
        let symbol = plan.symbol(*indices.peek()?);
        let is_unseen = !indices.any(&is_served);
        is_unseen.then(|| UnseenDoor {
            name: symbol.name.clone(),
            cells: door.cells,
            must: symbol.must,
            ..UnseenDoor::default()
        })
    });
    unseen.collect()
}

fn masks(plan: &Plan, cameras: &[Camera], control: &Control) -> Vec<Mask> {
    let views = cast(plan, cameras, Rule::Masks, control);
    let mask = |(camera, Camera { cell, .. }): (usize, &Camera)| {
        let mut symbols: Vec<u16> = views.seen(camera, 0).map(|index| plan.grid[index]).collect();
        let cells = symbols.len() as u64;
        symbols.sort_unstable();
        symbols.dedup();
        let zones = symbols.iter().map(|&id| plan.legend[usize::from(id)].title().to_owned()).collect();
        (cells > 0).then_some(Mask { camera, row: cell.row, col: cell.col, zones, cells, parts: Vec::new() })
    };
    cameras.iter().enumerate().filter_map(mask).collect()
}
