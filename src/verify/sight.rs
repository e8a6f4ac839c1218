//! The rules of sight, cell by cell: walk the segment to each cell in range and each private one, and take its bearing.

use std::collections::BTreeSet;

use crate::plan::{Camera, Cell, Direction, Kind, Must, Plan, Settings, Symbol};

const TOLERANCE: f64 = 1e-9;

/// The state of the doors.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Doors {
    Shut,
    Open,
}

fn blocks(plan: &Plan, doors: Doors, cell: Cell) -> bool {
    let symbol = plan.index(cell).map(|index| plan.symbol(index));
    symbol.is_some_and(|it| it.kind == Kind::Wall || it.kind == Kind::Door && doors == Doors::Shut && !it.clear)
}

/// Whether the segment between the centres of two cells is free, up to the last.
fn in_sight(plan: &Plan, doors: Doors, from: Cell, to: Cell) -> bool {
    let blocks = |row, col| blocks(plan, doors, Cell::new(row, col));
    let (rows, cols) = (i64::from((to.row - from.row).abs()), i64::from((to.col - from.col).abs()));
    let (down, right) = ((to.row - from.row).signum(), (to.col - from.col).signum());
    let mut at = from;
    while at != to {
        // Negative if the segment meets the next row before the next column, and zero at a corner.
        let order = (2 * i64::from((at.row - from.row).abs()) + 1) * cols
            - (2 * i64::from((at.col - from.col).abs()) + 1) * rows;
        if order == 0 && blocks(at.row + down, at.col) && blocks(at.row, at.col + right) {
            return false;
        }
        at = Cell::new(at.row + down * i32::from(order <= 0), at.col + right * i32::from(order >= 0));
        if at != to && blocks(at.row, at.col) {
            return false;
        }
    }
    true
}

/// The directions of the rays of `camera` at `heading`, clockwise from up. None for a cone.
pub(super) fn rays(camera: &Camera, heading: f64) -> Vec<Direction> {
    let quarters: &[usize] = match camera.ray_type.map(|rays| rays.number()) {
        None => &[],
        Some(1) => &[0],
        Some(2) => &[0, 2],
        Some(3) => &[0, 1],
        Some(4) => &[0, 1, 3],
        Some(_) => &[0, 1, 2, 3],
    };
    let mut rays: Vec<_> = quarters.iter().map(|turn| Direction::ALL[((heading / 90.0) as usize + turn) % 4]).collect();
    rays.sort_unstable();
    rays
}

/// The floor and the door cells that `camera` has in sight at `heading`, however blurred, row by row.
pub(super) fn reached(plan: &Plan, doors: Doors, camera: &Camera, heading: f64) -> Vec<Cell> {
    let cast = if camera.ray_type.is_some() { along_rays } else { cone };
    let mut cells = cast(plan, doors, camera, heading);
    cells.retain(|&cell| matches!(plan.kind(cell), Kind::Floor | Kind::Door));
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// The pixels per metre that `camera` gives on `cell`, if it says.
pub(super) fn density(plan: &Plan, camera: &Camera, cell: Cell) -> Option<f64> {
    let (settings, [along, down]) = (plan.settings(camera), offsets(plan, camera, cell));
    let slant = along.hypot(down);
    let by_pixels = settings.pixels.map(|pixels| pixels / (slant * settings.fov.unwrap_or(90.0).to_radians()));
    settings.detect.map(|detect| 25.0 * detect / slant).or(by_pixels)
}

/// The metres along the floor and down from `camera` to what stands on `cell`.
fn offsets(plan: &Plan, camera: &Camera, cell: Cell) -> [f64; 2] {
    let settings = plan.settings(camera);
    let cells = f64::from(cell.row - camera.cell.row).hypot(f64::from(cell.col - camera.cell.col));
    [cells * plan.cell_size, settings.height.map_or(0.0, |height| height - settings.target_height.unwrap_or(1.6))]
}

/// The tilt and the vertical field of view, unless the picture is a flat wedge.
pub(super) fn vertical(settings: Settings) -> Option<[f64; 2]> {
    let (height, fov) = settings.height.zip(settings.vertical_fov)?;
    let is_above = height > settings.target_height.unwrap_or(1.6);
    Some([settings.tilt.unwrap_or(if is_above { fov / 2.0 } else { 0.0 }), fov])
}

/// Whether the cone of `camera` at `heading` holds the target on `cell` or, if it is `private`, anything up to 2 m there.
fn in_picture(plan: &Plan, camera: &Camera, heading: f64, cell: Cell, private: bool) -> bool {
    let (settings, [along, drop]) = (plan.settings(camera), offsets(plan, camera, cell));
    let bearing = f64::from(cell.col - camera.cell.col).atan2(f64::from(camera.cell.row - cell.row)).to_degrees();
    let (across, half) =
        (((bearing - heading + 180.0).rem_euclid(360.0) - 180.0).abs(), settings.fov.unwrap_or(90.0) / 2.0);
    let Some(([tilt, upright], height)) = vertical(settings).zip(settings.height) else {
        return along == 0.0 || across <= half + TOLERANCE;
    };
    let ((sin, cos), (right, ahead)) = (tilt.to_radians().sin_cos(), across.to_radians().sin_cos());
    let (right, ahead) = (along * right, along * ahead);
    let holds = |drop: f64| {
        let (forward, down) = (ahead * cos + drop * sin, drop * cos - ahead * sin);
        let level = right.hypot(forward);
        (level < 1e-13 || right.atan2(forward).to_degrees() <= half + TOLERANCE)
            && down.abs().atan2(level).to_degrees() <= upright / 2.0 + TOLERANCE
    };
    // An upright line that meets the picture does so at an end, at the picture's side, or on its middle row.
    let turning = [(right / half.to_radians().tan() - ahead * cos) / sin, ahead * sin / cos];
    let mut drops =
        turning.into_iter().filter(|drop| (height - 2.0..=height).contains(drop)).chain([height - 2.0, height]);
    if private { along == 0.0 || drops.any(holds) } else { holds(drop) }
}

/// Whether `cell` gets the density that is `asked`, and is outside the dead zone of a camera with rays.
fn is_clear(plan: &Plan, camera: &Camera, cell: Cell, asked: Option<f64>) -> bool {
    let [along, down] = offsets(plan, camera, cell);
    let is_framed = camera
        .ray_type
        .and(vertical(plan.settings(camera)))
        .is_none_or(|[tilt, fov]| (down.atan2(along).to_degrees() - tilt).abs() <= fov / 2.0 + TOLERANCE);
    is_framed && asked.is_none_or(|asked| density(plan, camera, cell).is_some_and(|given| given >= asked - TOLERANCE))
}

/// `camera` as it looks at a target of another `height`, with its tilt as it is.
pub(super) fn looking_at(plan: &Plan, camera: &Camera, height: Option<f64>) -> Camera {
    let tilt = vertical(plan.settings(camera)).map(|[tilt, _]| tilt);
    let settings = Settings { tilt, target_height: height.or(camera.settings.target_height), ..camera.settings };
    Camera { settings, ..camera.clone() }
}

/// Whether `camera`, which has `cell` in its picture, meets what the cell's `symbol` asks.
fn meets(plan: &Plan, camera: &Camera, cell: Cell, symbol: &Symbol) -> bool {
    let faces = symbol.facing.is_none_or(|facing| {
        let bearing = f64::from(camera.cell.col - cell.col).atan2(f64::from(cell.row - camera.cell.row));
        let [along, down] = offsets(plan, camera, cell);
        let max_down = symbol.max_down.or(plan.margins.max_down).unwrap_or(30.0);
        let max_side = symbol.max_side.or(plan.margins.max_side).unwrap_or(45.0);
        cell != camera.cell
            && down.atan2(along).to_degrees() <= max_down + TOLERANCE
            && (bearing - facing.to_radians()).cos().acos().to_degrees() <= max_side + TOLERANCE
    });
    let is_its_model = symbol.models.as_ref().is_none_or(|all| all.iter().any(|&model| camera.model == Some(model)));
    faces && is_its_model && is_clear(plan, camera, cell, plan.density_of(symbol))
}

/// The floor and the door cells that `camera` serves at `heading`, and the hidden ones that it sees at all, row by row.
pub(crate) fn served(plan: &Plan, camera: &Camera, heading: f64) -> Vec<Cell> {
    let heights = BTreeSet::from_iter(plan.legend.iter().map(|symbol| symbol.target_height.map(f64::to_bits)));
    let mut indices = Vec::new();
    for height in heights.into_iter().map(|bits| bits.map(f64::from_bits)) {
        let camera = &looking_at(plan, camera, height);
        let cells = reached(plan, Doors::Shut, camera, heading).into_iter();
        indices.extend(cells.filter_map(|cell| plan.index(cell)).filter(|&index| {
            let symbol = plan.symbol(index);
            symbol.target_height == height
                && (symbol.must == Some(Must::Hide) || meets(plan, camera, plan.cell(index), symbol))
        }));
    }
    for (id, _) in (0..).zip(&plan.legend).filter(|(_, symbol)| symbol.single && symbol.kind == Kind::Floor) {
        let served = indices.iter().filter(|&&index| plan.grid[index] == id).count();
        if served > 0 && served < plan.grid.iter().filter(|&&other| other == id).count() {
            indices.retain(|&index| plan.grid[index] != id);
        }
    }
    indices.sort_unstable();
    indices.into_iter().map(|index| plan.cell(index)).collect()
}

/// The floor among the cells that are [`served`].
#[cfg(test)]
pub(crate) fn view(plan: &Plan, camera: &Camera, heading: f64) -> Vec<Cell> {
    served(plan, camera, heading).into_iter().filter(|&cell| plan.kind(cell) == Kind::Floor).collect()
}

/// The floor cells on which `camera` sees a walker at `heading`, row by row.
pub(crate) fn watched(plan: &Plan, camera: &Camera, heading: f64) -> Vec<Cell> {
    let mut cells = reached(plan, Doors::Shut, camera, heading);
    let is_in_range = |cell| {
        camera.ray_type.is_some()
            || in_reach(camera.cell, cell, plan.lens(camera).reach) && in_picture(plan, camera, heading, cell, false)
    };
    cells.retain(|&cell| {
        plan.kind(cell) == Kind::Floor && is_in_range(cell) && is_clear(plan, camera, cell, plan.default_density())
    });
    cells
}

fn in_reach(from: Cell, cell: Cell, reach: f64) -> bool {
    let (up, right) = (f64::from(from.row - cell.row), f64::from(cell.col - from.col));
    (up * up + right * right).sqrt() <= reach + TOLERANCE
}

fn along_rays(plan: &Plan, doors: Doors, camera: &Camera, heading: f64) -> Vec<Cell> {
    let next =
        move |cell: Cell, ray| (plan.index(cell).is_some() && !blocks(plan, doors, cell)).then(|| cell.step(ray));
    let line = |ray: Direction| std::iter::successors(Some(camera.cell), move |&cell| next(cell, ray));
    rays(camera, heading).into_iter().flat_map(line).collect()
}

/// How many cells away anything can matter to `camera`. Its range is for what it serves: a private zone is seen from afar.
pub(super) fn farthest(plan: &Plan, camera: &Camera) -> f64 {
    if plan.legend.iter().any(Symbol::is_private) { f64::INFINITY } else { plan.lens(camera).reach }
}

fn cone(plan: &Plan, doors: Doors, camera: &Camera, heading: f64) -> Vec<Cell> {
    let (lens, from) = (plan.lens(camera), camera.cell);
    // With the doors open it is the masks that are looked for.
    let guards = |symbol: &Symbol| symbol.must == Some(Must::Hide) || doors == Doors::Open && symbol.is_private();
    let is_private = |cell| plan.index(cell).is_some_and(|index| guards(plan.symbol(index)));
    let around = |centre: i32, size: usize| {
        let reach = (farthest(plan, camera) + 1.0).min(size as f64) as i32;
        (centre - reach).max(0)..(centre + reach + 1).min(size as i32)
    };
    let sees = |cell: Cell| {
        (in_reach(from, cell, lens.reach) || is_private(cell))
            && matches!(plan.kind(cell), Kind::Floor | Kind::Door)
            && in_picture(plan, camera, heading, cell, is_private(cell))
            && in_sight(plan, doors, from, cell)
    };
    let square =
        around(from.row, plan.rows).flat_map(|row| around(from.col, plan.cols).map(move |col| Cell::new(row, col)));
    square.filter(|&cell| sees(cell)).collect()
}
