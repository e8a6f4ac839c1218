//! Checks the cameras. On a grid each gets a floor cell of its own.

use rustc_hash::{FxHashMap, FxHashSet};

use super::building::floor_of;
use super::{BUILDING, CameraEntry, Checked, Detail, Part, models};
use crate::error::Error;
use crate::formats::numbers::Bounds;
use crate::formats::text::{counted, quoted};
use crate::plan::{Camera, CameraStatus, Cell, HeadEntry, Kind, Must, Plan, RayType, Settings, normal_heading};

/// The most cells that are tried in finding floor for cameras that are not on it.
const MAX_SEARCH: usize = 100_000_000;

/// A camera, and its place among the entries.
type Listed = (usize, Camera);

fn part(at: usize) -> Part {
    Part::Item("camera", at)
}

pub(super) fn place(plan: &mut Plan, entries: &[CameraEntry], warnings: &mut Vec<String>) -> Checked<()> {
    let models = Vec::from_iter(plan.models.iter().map(|model| model.name.as_str()));
    let cameras = entries.iter().enumerate().map(|(at, entry)| Ok((at, camera(plan, &models, part(at), entry)?)));
    let cameras = cameras.collect::<Checked<Vec<Listed>>>()?;
    let (removed, mut cameras): (Vec<_>, Vec<_>) =
        cameras.into_iter().partition(|(_, it)| it.status == CameraStatus::Remove);
    if plan.is_building() {
        stand_in_building(plan, &mut cameras, warnings)?;
    } else {
        settle_on_cells(plan, &mut cameras, warnings)?;
    }
    let mut names = FxHashSet::default();
    for (at, camera) in &cameras {
        let this = || called_at(plan, camera);
        if camera.fixed && camera.heading.is_none() {
            return Err(part(*at).refuse("fixed", format!("{} is fixed but has no heading", this())));
        }
        let symbol = plan.index(camera.cell).filter(|_| !plan.is_building()).map(|index| plan.symbol(index));
        if let Some(zone) = symbol.filter(|symbol| symbol.must == Some(Must::Mask)) {
            let message =
                format!("{} stands in {}, which must be masked and may hold no camera", this(), quoted(zone.title()));
            return Err(part(*at).refuse("", message));
        }
        if camera.fixed && camera.movable {
            return Err(part(*at).refuse("movable", format!("{} is both fixed and movable", this())));
        }
        let Settings { fov, range, step, .. } = camera.settings;
        if camera.ray_type.is_some() && fov.or(range).or(step).is_some() {
            warnings.push(format!("{} has a type, so it ignores fov, range and step", this()));
        }
        if camera.name.as_ref().is_some_and(|name| !names.insert(name)) {
            warnings.push(format!("{} shares its name with another", this()));
        }
    }
    (plan.cameras, plan.removed) = (cameras.into_iter().map(|(_, camera)| camera).collect(), removed);
    plan.make_room_for_cameras().map_err(|error| Part::Top.blame("camera", error))
}

fn stand_in_building(plan: &Plan, cameras: &mut [Listed], warnings: &mut Vec<String>) -> Checked<()> {
    let Some(site) = &plan.site else { return Ok(()) };
    for (at, camera) in cameras {
        plan.require_stand(camera, &called(camera)).map_err(|(key, error)| part(*at).blame(key, error))?;
        let stand = plan.building_camera(camera).at;
        camera.cell = plan.cell_for(site, camera.floor, stand);
        if stand != site.building.from_map(plan.point_of(camera)) {
            let ([x, y], this) = (site.building.to_map(stand), called_at(plan, camera));
            warnings.push(format!("{this} is inside something solid, so it stands at [{x}, {y}]"));
        }
    }
    Ok(())
}

fn settle_on_cells(plan: &Plan, cameras: &mut [Listed], warnings: &mut Vec<String>) -> Checked<()> {
    let mut holders = FxHashMap::default();
    for &(at, ref camera) in cameras.iter().filter(|(_, camera)| camera.at.is_none()) {
        plan.require_floor(camera.cell, &called(camera)).map_err(|error| part(at).blame("row", error))?;
        if let Some(rival) = holders.insert(camera.cell, at) {
            let error = Error::input(format!("there is already a camera at {}", camera.cell));
            return Err(part(at).blame_in("row", Detail::Rival(rival), error));
        }
    }
    // Those that can stay are settled first, so that none is pushed off its cell by one that had to move.
    for (at, camera) in cameras.iter().filter(|(_, camera)| plan.kind(camera.cell) == Kind::Floor) {
        holders.entry(camera.cell).or_insert(*at);
    }
    let mut steps = 0;
    for &mut (at, ref mut camera) in cameras {
        if let Some(point @ [x, y]) = camera.at.filter(|_| holders.get(&camera.cell) != Some(&at)) {
            let cause =
                if holders.contains_key(&camera.cell) { "shares a cell with another" } else { "is not on floor" };
            let fault = format!("{} at [{x}, {y}] {cause}", called(camera));
            let is_free = |cell| plan.kind(cell) == Kind::Floor && !holders.contains_key(&cell);
            let found = nearest(plan, point, camera.cell, is_free, &mut steps);
            camera.cell = found.ok_or_else(|| part(at).refuse("at", format!("{fault}, and no free floor is near")))?;
            holders.insert(camera.cell, at);
            let [x, y] = plan.centre(camera.cell);
            warnings.push(format!("{fault}, so it takes the nearest free floor cell, {} at [{x}, {y}]", camera.cell));
        }
        camera.at = camera.at.filter(|&point| point != plan.centre(camera.cell));
    }
    Ok(())
}

fn called(camera: &Camera) -> String {
    camera.name.as_ref().map_or("the camera".into(), |name| format!("camera {}", quoted(name)))
}

/// As in "the camera at (1, 2)", and in a building with its point.
pub(super) fn called_at(plan: &Plan, camera: &Camera) -> String {
    let [x, y] = plan.point_of(camera);
    let place = if plan.is_building() { format!("[{x}, {y}]") } else { camera.cell.to_string() };
    format!("{} at {place}", called(camera))
}

fn camera(plan: &Plan, models: &[&str], part: Part, entry: &CameraEntry) -> Checked<Camera> {
    let has_frame = plan.site.as_ref().is_none_or(|site| site.entries.size.and(site.entries.cell_size).is_some());
    let (cell, at) = match (entry.row, entry.col, entry.at) {
        (Some(_), _, None) | (_, Some(_), None) if !has_frame => {
            let error = Error::input("a building has no rows and columns to put a camera on");
            return Err(part.blame("row", error.with_help("give its place in metres, as in at = [1.2, 3.5]")));
        }
        (Some(row), Some(col), None) => {
            (Cell::new(row, col), plan.is_building().then(|| plan.centre(Cell::new(row, col))))
        }
        (None, None, Some(point)) => {
            part.numbers("at", ["the camera's x", "the camera's y"], point, Bounds::COORDINATE)?;
            (plan.cell_at(plan.in_cells(point)), Some(point))
        }
        (.., Some(_)) => return Err(part.refuse("at", "a camera has `at` or `row` and `col`, not both")),
        (None, None, None) if plan.is_shapes_alone() => return Err(part.refuse("", "missing key `at`")),
        (None, ..) => return Err(part.refuse("", "missing key `row`")),
        (_, None, _) => return Err(part.refuse("", "missing key `col`")),
    };
    part.require_uses([
        ("type", entry.ray_type.is_some(), (!plan.is_building(), "a grid, which is a plan with a `map`")),
        ("floor", entry.floor.is_some(), (plan.is_building(), BUILDING)),
        ("head", entry.head.is_some(), (plan.is_building(), BUILDING)),
        ("heading", entry.heading.is_some(), (entry.head.is_none(), "a camera without `head`: each head has its own")),
    ])?;
    let ray_type = part.count("type", entry.ray_type, 1..=5)?.and_then(|number| RayType::new(number as u8));
    let heading = part.number("heading", entry.heading, Bounds::HEADING)?;
    if ray_type.is_some() && heading.is_some_and(|heading| heading % 90.0 != 0.0) {
        return Err(part.refuse("heading", "the heading of a camera with a type must be a multiple of 90"));
    }
    let model = entry.model.as_ref().map(|name| models::find(models, part, "model", name)).transpose()?;
    let settings = part.settings(entry.settings())?;
    require_zoom(plan, model, settings.fov).map_err(|error| part.blame("fov", error))?;
    let heads = entry.head.as_ref().map(|heads| self::heads(plan, part, model, heads)).transpose()?.unwrap_or_default();
    Ok(Camera {
        name: entry.name.clone(),
        status: entry.status.unwrap_or_default(),
        floor: floor_of(plan, part, &entry.floor)?,
        cell,
        at,
        heading: heading.map(normal_heading).or(heads.first().map(|head| head.heading)),
        heads,
        fixed: entry.fixed == Some(true),
        movable: entry.movable == Some(true),
        model,
        ray_type,
        settings,
    })
}

/// Refuses a field of view that the zoom lens of `model` cannot be set to.
fn require_zoom(plan: &Plan, model: Option<usize>, fov: Option<f64>) -> Result<(), Error> {
    let Some((model, fov)) = model.map(|model| &plan.models[model]).zip(fov) else { return Ok(()) };
    match model.zoom().filter(|&[narrow, wide]| !(narrow..=wide).contains(&fov)) {
        Some([narrow, wide]) => {
            Err(Error::input(format!("fov is {fov}, but model {} zooms from {narrow} to {wide}", quoted(&model.name))))
        }
        None => Ok(()),
    }
}

fn heads(plan: &Plan, part: Part, model: Option<usize>, entries: &[HeadEntry]) -> Checked<Vec<HeadEntry>> {
    let most = model.map_or(models::MOST_HEADS, |model| plan.models[model].heads.map_or(1, usize::from));
    if !(1..=most).contains(&entries.len()) {
        let has = model.map_or("a camera may have".into(), |it| format!("model {} has", quoted(&plan.models[it].name)));
        return Err(part.refuse("head", format!("`head` lists {}, but {has} {most}", counted(entries.len(), "head"))));
    }
    let head = |(item, head): (usize, &HeadEntry)| {
        let numbers = [
            ("heading", Some(head.heading), Bounds::HEADING),
            ("tilt", head.tilt, Bounds::TILT),
            ("fov", head.fov, Bounds::FOV),
        ];
        let checked = numbers
            .into_iter()
            .try_for_each(|(key, it, bounds)| it.map_or(Ok(()), |it| bounds.check(key, it).map(drop)));
        checked
            .and(require_zoom(plan, model, head.fov))
            .map_err(|error| part.blame_in("head", Detail::Item(item), error))?;
        Ok(HeadEntry { heading: normal_heading(head.heading), ..*head })
    };
    entries.iter().enumerate().map(head).collect()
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
