//! A level made in Tiled, as TMX or JSON. No tileset image is needed.

mod canvas;
mod data;
mod lenient;
mod level;
mod model;
mod roles;
mod shape;
mod tmx;

use std::ops::Range;

use rustc_hash::FxHashMap;

use self::canvas::Canvas;
use self::data::ID_BITS;
use self::level::{Level, Sheet};
use self::model::Object;
use self::roles::Roles;
use self::shape::Shape;
use super::numbers::Bounds;
use super::text::quoted;
use super::{Format, ReadOptions, Reading, Role};
use crate::error::{Error, Result};
use crate::message::Hint;
use crate::plan::{Camera, Cell, Plan, Settings, normal_heading};

/// The most elements, objects or points in a file.
const MAX_ELEMENTS: usize = 1_000_000;

/// An object that has a role.
struct Thing<'a> {
    object: &'a Object,
    role: Role,
    shape: Shape,
}

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Reading> {
    let mut warnings = Vec::new();
    let level = Level::read(text, options, &mut warnings)?;
    let mut roles = Roles::new(&level, &options.legend)?;
    let things = things(&level, &mut roles)?;
    let extent = extent(&level, &things)?;
    let tile = level.tile[0].min(level.tile[1]);
    let scale = options.metres_per_pixel(extent[0].end - extent[0].start).unwrap_or(1.0 / tile);
    // To the nanometre, so that 49 pixels of 1/49 m make a metre.
    let tile_size = (tile * scale * 1e9).round() / 1e9;
    let cell_size = Bounds::LENGTH.check("the cell size", options.cell_size.unwrap_or(tile_size))?;
    let mut canvas = Canvas::new(extent, tile * (cell_size / tile_size))?;
    canvas.require_work_within_limit(things.iter().map(|thing| &thing.shape))?;
    for sheet in &level.sheets {
        let (mut known, mut last) = (FxHashMap::default(), (0, None));
        each_tile(&level, sheet, |corner, id| {
            if id != last.0 {
                let class = level.tile_class(id);
                last = (id, *known.entry(class).or_insert_with(|| roles.of_tile(sheet, class)));
            }
            canvas.tile(corner, level.tile, last.1)
        })?;
    }
    for Thing { object, role, shape } in &things {
        match role {
            Role::Camera => canvas.figure(shape, Some(camera(object)?))?,
            Role::Person => canvas.figure(shape, None)?,
            _ => canvas.shape(shape, *role),
        }
    }
    warnings.extend(roles.report(&level)?);
    let plan = Plan { cell_size, ..canvas.finish(tile, &mut warnings)? };
    let mut notes =
        vec![format!("A tile of {tile} pixels is {tile_size} m ({}, {}).", Hint::Scale.named(), Hint::Width.named())];
    notes.extend(roles.note());
    Ok(Reading { notes, ..Reading::new(Format::Tiled, vec![plan], warnings) })
}

fn things<'a>(level: &'a Level, roles: &mut Roles<'a>) -> Result<Vec<Thing<'a>>> {
    let mut things = Vec::new();
    for sheet in &level.sheets {
        for (object, role) in sheet.layer.objects.iter().zip(roles.of_objects(level, sheet)) {
            let Some(role) = role else { continue };
            let shape = Shape::of(level, sheet, object);
            if !shape.points.as_flattened().iter().all(|pixel| pixel.abs() < 1e12) {
                let message = format!("the place, size or rotation of the object {} is absurd", quoted(&object.name));
                return Err(in_layer(Error::input(message), sheet));
            }
            things.push(Thing { object, role, shape });
        }
    }
    Ok(things)
}

/// Calls `visit` with the top left pixel and the id of each tile that is set.
fn each_tile(level: &Level, sheet: &Sheet, mut visit: impl FnMut([f64; 2], u32) -> Result<()>) -> Result<()> {
    let layer = &sheet.layer;
    for chunk in &layer.chunks {
        let ids = chunk.ids(&layer.compression).map_err(|error| in_layer(error, sheet))?;
        for (row, ids) in (0_u32..).zip(ids.chunks(chunk.width.max(1) as usize)) {
            let y = (f64::from(chunk.y) + f64::from(row)) * level.tile[1] + layer.offsety;
            for (col, id) in (0_u32..).zip(ids).filter(|&(_, id)| id & ID_BITS != 0) {
                visit([(f64::from(chunk.x) + f64::from(col)) * level.tile[0] + layer.offsetx, y], id & ID_BITS)?;
            }
        }
    }
    Ok(())
}

fn in_layer(error: Error, sheet: &Sheet) -> Error {
    error.within(&format!("layer {}", quoted(&sheet.layer.name)))
}

/// The pixels of the map along x and y. An infinite map is cut to the whole tiles that hold something.
fn extent(level: &Level, things: &[Thing]) -> Result<[Range<f64>; 2]> {
    if let Some(size) = level.size {
        return Ok([0, 1].map(|axis| 0.0..f64::from(size[axis]) * level.tile[axis]));
    }
    let (mut least, mut most) = ([f64::INFINITY; 2], [f64::NEG_INFINITY; 2]);
    let mut include = |from: [f64; 2], size: [f64; 2]| {
        for axis in 0..2 {
            least[axis] = least[axis].min((from[axis] / level.tile[axis]).floor());
            most[axis] = most[axis].max(((from[axis] + size[axis]) / level.tile[axis]).ceil());
        }
    };
    things.iter().flat_map(|thing| &thing.shape.points).for_each(|&point| include(point, [0.0; 2]));
    for sheet in &level.sheets {
        each_tile(level, sheet, |corner, _| {
            include(corner, level.tile);
            Ok(())
        })?;
    }
    if !least.iter().chain(&most).all(|tiles| tiles.is_finite()) {
        return Err(Error::input("the infinite map has no tiles"));
    }
    Ok([0, 1].map(|axis| least[axis] * level.tile[axis]..most[axis] * level.tile[axis]))
}

/// The camera that `object` stands for, but for its cell. Custom properties give what its rotation cannot.
fn camera(object: &Object) -> Result<Camera> {
    let property = |name: &str| {
        let found = object.properties.iter().find(|property| property.name.eq_ignore_ascii_case(name))?;
        Some(found.value.0.as_str())
    };
    let number = |name, bounds: Bounds| {
        let parsed = property(name).map(|text| bounds.parse(name, text)).transpose();
        parsed.map_err(|error| error.within(&format!("camera {}", quoted(&object.name))))
    };
    let is_named = !object.name.is_empty() && !object.name.eq_ignore_ascii_case("camera");
    Ok(Camera {
        name: is_named.then(|| object.name.clone()),
        heading: Some(normal_heading(number("heading", Bounds::HEADING)?.or(object.rotation).unwrap_or(0.0))),
        fixed: property("fixed").is_some_and(|text| text == "true"),
        settings: Settings {
            fov: number("fov", Bounds::FOV)?,
            range: number("range", Bounds::RANGE)?,
            step: number("step", Bounds::STEP)?,
        },
        ..Camera::new(Cell::new(0, 0))
    })
}
