//! Checks the shapes of a plan.

use rustc_hash::FxHashMap;

use super::{Checked, Detail, Part, adding};
use crate::error::Error;
use crate::formats::numbers::Bounds;
use crate::formats::symbol_map::plain_spelling;
use crate::formats::text::quoted;
use crate::plan::{Kind, Shape, Symbol};

/// Where a shape lies, in metres.
#[derive(Clone, Copy)]
pub(super) enum Figure<'a> {
    Line { points: &'a [[f64; 2]], width: f64 },
    Area(&'a [[f64; 2]]),
    Room([f64; 2]),
}

/// For each shape, the place in `legend` of the symbol that it paints, and where it does.
pub(super) fn check<'a>(legend: &[Symbol], shapes: &'a [Shape]) -> Checked<Vec<(Option<u16>, Figure<'a>)>> {
    let ids: FxHashMap<String, u16> = legend.iter().map(|symbol| plain_spelling(&symbol.text)).zip(0..).collect();
    let checked = |(part, shape)| Ok((symbol_id(legend, part, shape, &ids)?, figure(part, shape)?));
    Part::items("shape", shapes).map(checked).collect()
}

/// The warning about the shape at `at`, whose room is not there.
pub(super) fn no_room(at: usize, [x, y]: [f64; 2]) -> String {
    format!("the room at [{x}, {y}] (shape {}) is not on floor, so it takes nothing", at + 1)
}

fn symbol_id(legend: &[Symbol], part: Part, shape: &Shape, ids: &FxHashMap<String, u16>) -> Checked<Option<u16>> {
    let Some(text) = &shape.symbol else {
        let error = || Error::input("the shape paints nothing").with_help("give it a `symbol`, or `mount = false`");
        return if shape.mount.is_some() { Ok(None) } else { Err(part.blame("", error())) };
    };
    let Some(&id) = ids.get(&plain_spelling(text)) else {
        let error = Error::input(format!("the symbol {} is not in the legend", quoted(text)));
        return Err(part.blame("symbol", error.with_help(adding(text))));
    };
    if shape.mount.is_some() && legend[usize::from(id)].kind != Kind::Floor {
        return Err(part.refuse("mount", "`mount` is only for a shape with a floor symbol, or with none"));
    }
    Ok(Some(id))
}

fn figure(part: Part, shape: &Shape) -> Checked<Figure<'_>> {
    let check = |key, points: &[[f64; 2]], fewest: usize| {
        if points.len() < fewest {
            return Err(part.refuse(key, format!("`{key}` needs at least {fewest} points, but has {}", points.len())));
        }
        points.iter().enumerate().try_for_each(|(item, &[x, y])| {
            let checked = Bounds::COORDINATE.check("x", x).and(Bounds::COORDINATE.check("y", y));
            checked.map(drop).map_err(|error| part.blame_in(key, Detail::Item(item), error))
        })
    };
    let width = part.number("width", shape.width, Bounds::WIDTH)?;
    match (&shape.line, &shape.area, shape.room) {
        (Some(points), None, None) => {
            check("line", points, 2).map(|()| Figure::Line { points, width: width.unwrap_or(0.0) })
        }
        (None, ..) if width.is_some() => Err(part.refuse("width", "`width` is only for a line")),
        (None, Some(area), None) => check("area", area, 3).map(|()| Figure::Area(area)),
        (None, None, Some(point)) => check("room", &[point], 1).map(|()| Figure::Room(point)),
        _ => Err(part.refuse("", "a shape needs exactly one of `line`, `area` and `room`")),
    }
}
