//! A level made in Tiled, as TMX or JSON. No tileset image is needed.
//!
//! The `tiled` crate reads no JSON, and placing tiles and objects on cells, which is most of this module, is left to
//! its callers.

mod canvas;
mod data;
mod lenient;
mod level;
mod model;
mod roles;
mod screen;
mod shape;
mod things;
mod tilesets;
mod tmx;

use std::collections::hash_map::Entry;
use std::ops::Range;

use rustc_hash::FxHashMap;

use self::canvas::Canvas;
use self::data::ID_BITS;
use self::level::{FlatLayer, Level};
use self::roles::Roles;
use self::things::{Stamp, Thing};
use super::numbers::Bounds;
use super::{Format, ReadOptions, Reading};
use crate::error::{Error, Result};
use crate::message::Hint;
use crate::plan::Plan;

/// The most elements, objects or points in a file.
const MAX_ELEMENTS: usize = 1_000_000;

/// The custom properties of one layer, tile or object that are looked at.
const MAX_PROPERTIES: usize = 200;

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Reading> {
    let mut warnings = Vec::new();
    let level = Level::read(text, options, &mut warnings)?;
    let mut roles = Roles::new(&level, &options.legend)?;
    let things = things::of_objects(&level, &mut roles)?;
    let extent = extent(&level, &things)?;
    let tile = level.screen.pitch()[0].min(level.screen.pitch()[1]);
    let scale = options.metres_per_pixel(extent[0].end - extent[0].start).unwrap_or(1.0 / tile);
    // To the nanometre, so that 49 pixels of 1/49 m make a metre.
    let tile_size = (tile * scale * 1e9).round() / 1e9;
    let cell_size = Bounds::LENGTH.check("the cell size", options.cell_size.unwrap_or(tile_size))?;
    let mut canvas = Canvas::new(extent, tile * (cell_size / tile_size))?;
    for sheet in &level.sheets {
        paint_tiles(&level, sheet, &mut roles, &mut canvas).map_err(|error| sheet.blame(error))?;
    }
    canvas.things(&things, [0.0; 2])?;
    warnings.extend(roles.report(&level)?);
    let plan = Plan { cell_size, ..canvas.finish(tile, &mut warnings).map_err(|error| roles.own_up(error))? };
    let mut notes =
        vec![format!("A tile of {tile} pixels is {tile_size} m ({}, {}).", Hint::Scale.named(), Hint::Width.named())];
    notes.extend(roles.note());
    Ok(Reading {
        notes,
        kindless: roles.kindless(),
        layers: roles.by_name(),
        ..Reading::new(Format::Tiled, vec![plan], warnings)
    })
}

/// The names that a legend may use, those of the layers first, up to `most`.
#[cfg(feature = "editor")]
pub(super) fn names(text: &str, options: &ReadOptions, most: usize) -> Result<Vec<String>> {
    let (level, mut seen) = (Level::read(text, options, &mut Vec::new())?, rustc_hash::FxHashSet::default());
    let all = roles::layer_names(&level).chain(roles::other_names(&level));
    Ok(all.filter(|name| !name.is_empty() && seen.insert(name.to_lowercase())).take(most).map(String::from).collect())
}

fn paint_tiles<'a>(level: &'a Level, sheet: &'a FlatLayer, roles: &mut Roles<'a>, canvas: &mut Canvas) -> Result<()> {
    let (mut stamps, mut known, mut last) = (Vec::new(), FxHashMap::default(), (0, 0));
    each_tile(level, sheet, |corner, id| {
        if id != last.0 {
            let place = match known.entry(level.tilesets.key(id)) {
                Entry::Occupied(entry) => *entry.get(),
                Entry::Vacant(entry) => {
                    stamps.push(Stamp::new(level.tilesets.sprite(*entry.key()), sheet, &level.screen, roles)?);
                    *entry.insert(stamps.len() - 1)
                }
            };
            last = (id, place);
        }
        canvas.tile(corner, level.screen.pitch(), &stamps[last.1])
    })
}

/// Calls `visit` with the top left pixel and the id of each tile that is set.
fn each_tile(level: &Level, sheet: &FlatLayer, mut visit: impl FnMut([f64; 2], u32) -> Result<()>) -> Result<()> {
    let [width, height] = level.screen.pitch();
    for chunk in &sheet.layer.chunks {
        let ids = chunk.ids(&sheet.layer.compression)?;
        for (row, ids) in (0_u32..).zip(ids.chunks(chunk.width.max(1) as usize)) {
            let y = (f64::from(chunk.y) + f64::from(row)) * height + sheet.offset.y;
            for (col, &id) in (0_u32..).zip(ids).filter(|&(_, id)| id & ID_BITS != 0) {
                visit([(f64::from(chunk.x) + f64::from(col)) * width + sheet.offset.x, y], id)?;
            }
        }
    }
    Ok(())
}

/// The pixels of the map along x and y. An infinite map is cut to the whole tiles that hold something.
fn extent(level: &Level, things: &[Thing]) -> Result<[Range<f64>; 2]> {
    let tile = level.screen.pitch();
    if let Some(size) = level.size {
        return Ok([0, 1].map(|axis| 0.0..f64::from(size[axis]) * tile[axis]));
    }
    let (mut least, mut most) = ([f64::INFINITY; 2], [f64::NEG_INFINITY; 2]);
    let mut include = |from: [f64; 2], size: [f64; 2]| {
        for axis in 0..2 {
            least[axis] = least[axis].min((from[axis] / tile[axis]).floor());
            most[axis] = most[axis].max(((from[axis] + size[axis]) / tile[axis]).ceil());
        }
    };
    things.iter().flat_map(|thing| &thing.shape.points).for_each(|&point| include(point, [0.0; 2]));
    for sheet in &level.sheets {
        each_tile(level, sheet, |corner, _| {
            include(corner, tile);
            Ok(())
        })
        .map_err(|error| sheet.blame(error))?;
    }
    if !least.iter().chain(&most).all(|tiles| tiles.is_finite()) {
        return Err(Error::input("the infinite map has no tiles"));
    }
    Ok([0, 1].map(|axis| least[axis] * tile[axis]..most[axis] * tile[axis]))
}
