//! Checks the cameras and gives each a floor cell of its own.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{CameraEntry, Checked, Detail, Part, models};
use crate::error::Error;
use crate::formats::numbers::Bounds;
use crate::formats::text::quoted;
use crate::plan::{Camera, Cell, Kind, Plan, RayType, Settings, normal_heading};

/// The most cells that are tried in finding floor for cameras that are not on it.
const MAX_SEARCH: usize = 100_000_000;

pub(super) fn place(plan: &Plan, entries: &[CameraEntry], warnings: &mut Vec<String>) -> Checked<Vec<Camera>> {
    let cameras = entries.iter().enumerate().map(|(at, entry)| camera(plan, Part::Camera(at), entry));
    let mut cameras = cameras.collect::<Checked<Vec<_>>>()?;
    let mut holders = FxHashMap::default();
    for (at, camera) in cameras.iter().enumerate().filter(|(_, camera)| camera.at.is_none()) {
        plan.require_floor(camera.cell, &called(camera)).map_err(|error| Part::Camera(at).blame("row", error))?;
        if let Some(rival) = holders.insert(camera.cell, at) {
            let error = Error::input(format!("there is already a camera at {}", camera.cell));
            return Err(Part::Camera(at).blame_in("row", Detail::Rival(rival), error));
        }
    }
    // Those that can stay are settled first, so that none is pushed off its cell by one that had to move.
    for (at, camera) in cameras.iter().enumerate().filter(|(_, camera)| plan.kind(camera.cell) == Kind::Floor) {
        holders.entry(camera.cell).or_insert(at);
    }
    let (mut names, mut steps) = (FxHashSet::default(), 0);
    for (at, camera) in cameras.iter_mut().enumerate() {
        if let Some(point @ [x, y]) = camera.at.filter(|_| holders.get(&camera.cell) != Some(&at)) {
            let cause =
                if holders.contains_key(&camera.cell) { "shares a cell with another" } else { "is not on floor" };
            let fault = format!("{} at [{x}, {y}] {cause}", called(camera));
            let is_free = |cell| plan.kind(cell) == Kind::Floor && !holders.contains_key(&cell);
            let found = nearest(plan, point, camera.cell, is_free, &mut steps);
            camera.cell =
                found.ok_or_else(|| Part::Camera(at).refuse("at", format!("{fault}, and no free floor is near")))?;
            holders.insert(camera.cell, at);
            let [x, y] = plan.centre(camera.cell);
            warnings.push(format!("{fault}, so it takes the nearest free floor cell, {} at [{x}, {y}]", camera.cell));
        }
        camera.at = camera.at.filter(|&point| point != plan.centre(camera.cell));
        let this = || format!("{} at {}", called(camera), camera.cell);
        if camera.fixed && camera.heading.is_none() {
            return Err(Part::Camera(at).refuse("fixed", format!("{} is fixed but has no heading", this())));
        }
        if camera.fixed && camera.movable {
            return Err(Part::Camera(at).refuse("movable", format!("{} is both fixed and movable", this())));
        }
        let Settings { fov, range, step, .. } = camera.settings;
        if camera.ray_type.is_some() && fov.or(range).or(step).is_some() {
            warnings.push(format!("{} has a type, so it ignores fov, range and step", this()));
        }
        if entries[at].name.as_ref().is_some_and(|name| !names.insert(name)) {
            warnings.push(format!("{} shares its name with another", this()));
        }
    }
    Ok(cameras)
}

fn called(camera: &Camera) -> String {
    camera.name.as_ref().map_or("the camera".into(), |name| format!("camera {}", quoted(name)))
}

fn camera(plan: &Plan, part: Part, entry: &CameraEntry) -> Checked<Camera> {
    let cell = match (entry.row, entry.col, entry.at) {
        (Some(row), Some(col), None) => Cell::new(row, col),
        (None, None, Some(point)) => {
            part.numbers("at", ["the camera's x", "the camera's y"], point, Bounds::COORDINATE)?;
            plan.cell_at(plan.in_cells(point))
        }
        (.., Some(_)) => return Err(part.refuse("at", "a camera has `at` or `row` and `col`, not both")),
        (None, None, None) if plan.is_shapes_alone() => return Err(part.refuse("", "missing key `at`")),
        (None, ..) => return Err(part.refuse("", "missing key `row`")),
        (_, None, _) => return Err(part.refuse("", "missing key `col`")),
    };
    let ray_type = entry.ray_type.map(|number| {
        let valid = u8::try_from(number).ok().and_then(RayType::new);
        valid.ok_or_else(|| part.refuse("type", format!("type is {number}, but must be from 1 to 5")))
    });
    let heading = part.number("heading", entry.heading, Bounds::HEADING)?;
    if ray_type.is_some() && heading.is_some_and(|heading| heading % 90.0 != 0.0) {
        return Err(part.refuse("heading", "the heading of a camera with a type must be a multiple of 90"));
    }
    Ok(Camera {
        name: entry.name.clone(),
        cell,
        at: entry.at,
        heading: heading.map(normal_heading),
        fixed: entry.fixed == Some(true),
        movable: entry.movable == Some(true),
        model: entry.model.as_ref().map(|name| models::find(plan, part, name)).transpose()?,
        ray_type: ray_type.transpose()?,
        settings: part.settings(entry.settings())?,
    })
}

/// The free cell whose centre is nearest to `point`, searched in square rings around `start`, the cell nearest to it.
fn nearest(
    plan: &Plan,
    point: [f64; 2],
    start: Cell,
    is_free: impl Fn(Cell) -> bool,
    steps: &mut usize,
) -> Option<Cell> {
    let ([x, y], rows, cols) = (plan.in_cells(point), plan.rows as i32, plan.cols as i32);
    let distance = |cell: Cell| (f64::from(cell.col) + 0.5 - x).hypot(f64::from(rows - cell.row) - 0.5 - y);
    let mut best: Option<(f64, Cell)> = None;
    for ring in 0..=rows.max(cols) {
        if best.is_some_and(|(least, _)| least < f64::from(ring) - 1.0) {
            break;
        }
        for row in (start.row - ring).max(0)..=(start.row + ring).min(rows - 1) {
            let (left, right) = (start.col - ring, start.col + ring);
            let is_end = (row - start.row).abs() == ring;
            let along = if is_end {
                (left.max(0)..=right.min(cols - 1)).step_by(1)
            } else {
                (left..=right).step_by(2 * ring as usize)
            };
            for cell in along.map(|col| Cell::new(row, col)) {
                *steps += 1;
                if is_free(cell) && best.is_none_or(|best| (distance(cell), cell) < best) {
                    best = Some((distance(cell), cell));
                }
            }
        }
        if *steps > MAX_SEARCH {
            return None;
        }
    }
    best.map(|(_, cell)| cell)
}
