//! A building model in IFC2X3, IFC4 or IFC4X3. Each storey that people walk on becomes a floor.
//!
//! The records are indexed, the things that matter get their solids, and each floor is cut out of those. From there on
//! it is outlined as a drawing is. Level sections need no mesh and no booleans in space, which is why no geometry
//! kernel is built for this.

mod curves;
mod cut;
mod floor;
mod frame;
mod legend;
mod levels;
mod model;
mod plane;
mod shapes;
mod solid;
mod step;
#[cfg(test)]
mod tests;
mod units;

use std::borrow::Cow;
use std::io::{Cursor, Read};

use kurbo::Affine;

use self::floor::Floor;
use self::legend::Legend;
use self::levels::Level;
use self::model::Model;
use self::units::Units;
use super::outline::{CAMERA_HEIGHT, Care, Layout};
use super::scale::rounded;
use super::text::{counted, quoted};
use super::{Format, PlanBuilder, ReadOptions, Reading, Scale, files};
use crate::error::{Error, Result};
use crate::message::{Hint, some_of};
use crate::plan::{FloorEntry, Mounts};

/// The most kinds or storeys that one sentence lists.
const MOST_LISTED: usize = 24;

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading> {
    let bytes = unpacked(bytes)?;
    // The standard asks for ASCII, but programs also write names as they are.
    let encoding = if str::from_utf8(&bytes).is_ok() { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    let text = encoding.decode(&bytes).0;
    let file = step::File::parse(&text)?;
    let units = Units::of(&file)?;
    let metres = options.scale.unwrap_or(units.metres);
    let model = Model::read(&file, Units { metres, ..units }, Legend::of(options)?)?;
    let gaps = |is_grave: bool| {
        let gaps = model.gaps.iter().filter(|(gap, _)| gap.is_grave == is_grave);
        let listed =
            some_of(gaps.map(|(gap, &count)| format!("{} ({})", gap.what, counted(count, "time"))), MOST_LISTED);
        (!listed.is_empty()).then(|| format!("could not read {listed}"))
    };
    let grave = gaps(true).map(|gap| format!("{gap}; export the model as a Reference View, which has plain shapes"));
    let floors = floors(&model, options.page);
    let floors = floors.map_err(|error| grave.iter().fold(error, |error, cause| error.with_more_help(cause)))?;
    let is_floor = |name: &str| floors.iter().any(|(level, _)| level.name == name);
    let unused = model.storeys.iter().filter(|storey| options.page.is_none() && !is_floor(&storey.name));
    let unused = some_of(unused.map(|storey| quoted(&storey.name)), MOST_LISTED);
    let ignored = some_of(model.ignored.iter().map(|(kind, count)| format!("{kind} ({count})")), MOST_LISTED);

    let (builder, whole) = building(floors, Affine::translate(model.origin));
    let mut reading = builder.reading()?;
    reading.warn_first(gaps(false).into_iter().chain(whole.warnings()));
    grave.into_iter().for_each(|gap| reading.doubt(gap));
    reading.notes.extend(whole.heights());
    reading.notes.extend((!unused.is_empty()).then(|| format!("These storeys have no rooms of their own: {unused}.")));
    reading.notes.extend((!ignored.is_empty()).then(|| format!("These block nothing: {ignored}.")));
    let source = match (options.scale, units.is_declared) {
        (Some(_), _) => "as was given",
        (None, true) => "as the IFC declares",
        (None, false) => "but nothing supports that",
    };
    let is_supported = units.is_declared || options.scale.is_some();
    let scale = Scale::new(&format!("A unit is {} m, {source}.", rounded(metres)), is_supported);
    let doubt = format!(
        "the IFC declares no unit of length, so it is taken as metres; if it is not, give {}",
        Hint::Scale.named()
    );
    reading.warn((!is_supported).then_some(doubt));
    Ok(Reading { format: Format::Ifc, scale: Some(scale), ..reading })
}

/// The model in an ifcZIP, or else `bytes` themselves.
fn unpacked(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    if !bytes.starts_with(b"PK\x03\x04") {
        return Ok(bytes.into());
    }
    let damaged = || Error::input("the ifcZIP is damaged, needs a password or holds no IFC").with_help("unpack it");
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| damaged())?;
    let is_model = |name: Cow<str>| name.to_ascii_lowercase().ends_with(".ifc");
    let place = archive.file_names().position(|name| name.is_ok_and(is_model)).ok_or_else(damaged)?;
    let (entry, mut model) = (archive.by_index(place).map_err(|_| damaged())?, Vec::new());
    let size = entry.size();
    files::require_input_size(size)?;
    entry.take(size + 1).read_to_end(&mut model).map_err(|_| damaged())?;
    Ok(model.into())
}

/// The floors from the lowest, or only the one of some `number`.
fn floors(model: &Model, number: Option<usize>) -> Result<Vec<(Level<'_>, Floor)>> {
    let floors = levels::of(model)?.into_iter().map(|level| (Floor::of(model, &level), level));
    let (used, empty): (Vec<_>, Vec<_>) = floors
        .map(|(floor, level)| (level, floor))
        .partition(|(_, floor)| floor.rooms.iter().any(|(room, ..)| room.care != Care::Spared));
    // Walls that enclose nothing are still shown, so that the user sees why.
    let mut floors = if used.is_empty() { empty } else { used };
    floors.retain(|(_, floor)| !floor.rooms.is_empty() || !floor.items.walls.is_empty());
    match number {
        _ if floors.is_empty() => {
            Err(Error::input("the IFC has no walls or spaces that stand on a floor").with_help(format!(
                "ask for the architect's model, or say what its walls are, as in {}",
                Hint::Legend.set("IfcBuildingElementProxy=wall")
            )))
        }
        Some(number) if !(1..=floors.len()).contains(&number) => {
            Err(Error::input(format!("there is no floor {number}: the IFC has {}", counted(floors.len(), "floor"))))
        }
        Some(number) => Ok(vec![floors.swap_remove(number - 1)]),
        None => Ok(floors),
    }
}

/// The plan of `floors`, and their rooms and furniture together. The rooms have different names throughout.
fn building(floors: Vec<(Level, Floor)>, place: Affine) -> (PlanBuilder, Layout) {
    let rooms = floors.iter().flat_map(|(_, floor)| &floor.rooms).map(|(room, ..)| room.clone());
    let mut whole = Layout { rooms: rooms.collect(), ..Layout::default() };
    let (mut builder, centimetres) = (whole.builder(place), |metres: f64| (metres * 100.0).round() / 100.0 + 0.0);
    let mut zones = std::mem::take(&mut builder.zones).into_iter();
    for (level, Floor { mut items, rooms, furniture }) in floors {
        whole.obstacles.extend(furniture);
        let ceiling = rooms.iter().map(|&(_, ceiling, _)| centimetres(ceiling)).reduce(f64::max);
        for ((room, own, has_wall), mut zone) in rooms.into_iter().zip(&mut zones) {
            if room.care == Care::Watched {
                zone.height = Some(centimetres(own)).filter(|&own| own < CAMERA_HEIGHT && Some(own) < ceiling);
                zone.mounts = (!has_wall).then_some(Mounts::Ceiling);
            }
            items.zones.push(zone);
        }
        let name = if level.name.is_empty() { "Floor" } else { &level.name };
        // The buildings of one model may each have a storey of the same name.
        let mut names =
            [name.to_owned()].into_iter().chain((2..=builder.floors.len() + 1).map(|at| format!("{name} ({at})")));
        let name = names.find(|name| builder.floors.iter().all(|floor| floor.0 != *name)).unwrap_or_default();
        builder.add_floor(
            &name,
            FloorEntry { elevation: Some(centimetres(level.elevation)), ceiling, drawing: None },
            items,
        );
    }
    (builder, whole)
}

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values = Vec::from_iter(values);
    let middle = values.len().checked_sub(1)? / 2;
    Some(*values.select_nth_unstable_by(middle, f64::total_cmp).1)
}
