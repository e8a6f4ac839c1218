//! The plan file: a map of symbols in TOML, with its legend and cameras.

mod document;
mod rewrite;
#[cfg(test)]
mod schema;
mod types;
mod write;

use rustc_hash::{FxHashMap, FxHashSet};

use self::document::Document;
pub(super) use self::rewrite::rewrite;
use self::types::{CameraEntry, KindName, LegendEntry, MustName, Placed, PlanFile};
pub(super) use self::write::write;
use super::numbers::Bounds;
use super::symbol_map::{self, Refusal};
use super::text::{quoted, span_in};
use super::{Format, Reading};
use crate::error::{Error, Result};
use crate::plan::{Camera, Cell, Kind, MAX_WEIGHT, Must, Plan, RayType, Settings, Symbol, normal_heading};

/// The newest version of the format.
const VERSION: i64 = 1;

pub(super) fn read(text: &str) -> Result<Reading> {
    let document = Document::split(text)?;
    let mut reader = Reader { document: &document, warnings: Vec::new() };
    let plan = reader.plan(&document.parse()?)?;
    Ok(Reading::new(Format::Plan, vec![plan], reader.warnings))
}

/// Refuses a `text` that [`read`] would refuse for its size, so that no such file is written.
pub(super) fn check_size(text: &str) -> Result<()> {
    Document::split(text).map(drop)
}

impl<T: Copy> Placed<T> {
    fn value(&self) -> T {
        *self.0.get_ref()
    }
}

/// Checks each value of a parsed file, and points at the one that is wrong.
struct Reader<'a> {
    document: &'a Document<'a>,
    warnings: Vec<String>,
}

impl Reader<'_> {
    fn plan(&mut self, file: &PlanFile) -> Result<Plan> {
        if let Some(version) = file.version.as_ref().filter(|version| version.value() < 1) {
            return Err(self.refuse(version, format!("there is no version {}; the first is 1", version.value())));
        }
        let mut legend = Symbol::built_in();
        let mut entries: Vec<_> = file.legend.iter().flatten().collect();
        entries.sort_by_key(|(key, _)| key.0.span().start);
        for (key, entry) in entries {
            let symbol = self.symbol(key.0.get_ref(), entry)?;
            symbol_map::define(&mut legend, symbol).map_err(|error| self.point(error, key))?;
        }
        let mut plan = self.map(&file.map, legend)?;
        plan.cell_size = self.number("cell_size", &file.cell_size, Bounds::LENGTH)?.unwrap_or(1.0);
        plan.origin = file.origin.as_ref().map(|origin| self.origin(origin)).transpose()?;
        if let Some(defaults) = &file.defaults {
            plan.defaults = self.settings([&defaults.fov, &defaults.range, &defaults.step])?;
        }
        plan.cameras = self.cameras(&plan, file.camera.as_deref().unwrap_or_default())?;
        Ok(plan)
    }

    fn map(&mut self, map: &Placed<String>, legend: Vec<Symbol>) -> Result<Plan> {
        let document = self.document;
        let rows = document.map.as_ref().map_or(map.0.get_ref().as_str(), |(_, rows)| rows);
        symbol_map::parse(rows, legend, &mut self.warnings).map_err(|Refusal { error, symbol }| {
            let Some(symbol) = symbol else { return self.point(error, map) };
            let error = error.with_help(if symbol.starts_with(char::is_whitespace) {
                "write outside with plain spaces".to_owned()
            } else {
                format!("add a line such as {} = {{ kind = \"floor\" }} under [legend]", toml_edit::Key::new(symbol))
            });
            // Escapes in the string leave no slice of the text to point at.
            match span_in(document.text, symbol) {
                Some(span) => error.at(document.text, span, "not in the legend"),
                None => self.point(error, map),
            }
        })
    }

    fn origin(&self, origin: &Placed<Vec<Placed<f64>>>) -> Result<[f64; 2]> {
        let [x, y] = &origin.0.get_ref()[..] else {
            let error = self.refuse(origin, format!("origin must be two numbers, not {}", origin.0.get_ref().len()));
            return Err(error.with_help("write x and y with decimal points, as in [-3.5, 2.0]"));
        };
        let check = |name, number: &Placed<f64>| {
            Bounds::COORDINATE.check(name, number.value()).map_err(|error| self.point(error, number))
        };
        Ok([check("the origin's x", x)?, check("the origin's y", y)?])
    }

    fn symbol(&self, text: &str, entry: &LegendEntry) -> Result<Symbol> {
        let kind = match entry.kind {
            KindName::Floor => Kind::Floor,
            KindName::Wall => Kind::Wall,
            KindName::Door => Kind::Door,
            KindName::Glass => Kind::Glass,
            KindName::Outside => Kind::Outside,
        };
        let plain = Symbol::new(text, kind);
        let (floor, door) = (("floor", kind == Kind::Floor), ("door", kind == Kind::Door));
        let flag = |key, value, kind| Ok(self.only_for(kind, key, value)?.is_some_and(Placed::value));
        let amount =
            |key, value, kind| self.only_for(kind, key, value)?.map(|value| self.amount(key, value)).transpose();
        let must = self.only_for(floor, "must", &entry.must)?.map(|must| match must.value() {
            MustName::See => Must::See,
            MustName::Hide => Must::Hide,
        });
        let weight = amount("weight", &entry.weight, floor)?.unwrap_or(plain.weight);
        Ok(Symbol {
            name: entry.name.clone(),
            weight: if must == Some(Must::Hide) { 0 } else { weight },
            cost: amount("cost", &entry.cost, door)?.unwrap_or(plain.cost),
            must,
            mount: flag("mount", &entry.mount, floor)?,
            person: flag("person", &entry.person, floor)?,
            separate: flag("separate", &entry.separate, door)?,
            listed: true,
            ..plain
        })
    }

    /// Refuses a `key` on a symbol that is not of the one kind that takes it.
    fn only_for<'v, T>(
        &self,
        (kind, is_kind): (&str, bool),
        key: &str,
        value: &'v Option<Placed<T>>,
    ) -> Result<Option<&'v Placed<T>>> {
        match value {
            Some(value) if !is_kind => Err(self.refuse(value, format!("`{key}` is only for kind = \"{kind}\""))),
            _ => Ok(value.as_ref()),
        }
    }

    fn amount(&self, key: &str, amount: &Placed<i64>) -> Result<u64> {
        let value = amount.value();
        let valid = u64::try_from(value).ok().filter(|&value| value <= MAX_WEIGHT);
        valid.ok_or_else(|| self.refuse(amount, format!("{key} is {value}, but must be from 0 to {MAX_WEIGHT}")))
    }

    fn cameras(&mut self, plan: &Plan, entries: &[Placed<CameraEntry>]) -> Result<Vec<Camera>> {
        let (mut cells, mut names) = (FxHashMap::default(), FxHashSet::default());
        let mut cameras = Vec::with_capacity(entries.len());
        for entry in entries.iter().map(|entry| entry.0.get_ref()) {
            let camera = self.camera(entry)?;
            let what = entry.name.as_ref().map_or("the camera".into(), |name| format!("camera {}", quoted(name)));
            plan.require_floor(camera.cell, &what).map_err(|error| self.point(error, &entry.row))?;
            if let Some(first) = cells.insert(camera.cell, &entry.row) {
                let line = self.refuse(first, "").location().map_or(0, |at| at.line);
                let error = self.refuse(&entry.row, format!("there is already a camera at {}", camera.cell));
                return Err(error.with_help(format!("a cell holds one camera, and the other is on line {line}")));
            }
            if let Some(fixed) = entry.fixed.as_ref().filter(|_| camera.fixed && camera.heading.is_none()) {
                return Err(self.refuse(fixed, format!("{what} at {} is fixed but has no heading", camera.cell)));
            }
            if camera.ray_type.is_some() && camera.settings != Settings::default() {
                self.warnings.push(format!("{what} at {} has a type, so it ignores fov, range and step", camera.cell));
            }
            if entry.name.as_ref().is_some_and(|name| !names.insert(name)) {
                self.warnings.push(format!("{what} at {} shares its name with another", camera.cell));
            }
            cameras.push(camera);
        }
        Ok(cameras)
    }

    fn camera(&self, entry: &CameraEntry) -> Result<Camera> {
        let ray_type = entry.ray_type.as_ref().map(|number| {
            let valid = u8::try_from(number.value()).ok().and_then(RayType::new);
            valid.ok_or_else(|| self.refuse(number, format!("type is {}, but must be from 1 to 5", number.value())))
        });
        let heading = self.number("heading", &entry.heading, Bounds::HEADING)?;
        if let Some(heading) =
            entry.heading.as_ref().filter(|heading| ray_type.is_some() && heading.value() % 90.0 != 0.0)
        {
            return Err(self.refuse(heading, "the heading of a camera with a type must be a multiple of 90"));
        }
        Ok(Camera {
            name: entry.name.clone(),
            cell: Cell::new(entry.row.value(), entry.col.value()),
            heading: heading.map(normal_heading),
            fixed: entry.fixed.as_ref().is_some_and(Placed::value),
            ray_type: ray_type.transpose()?,
            settings: self.settings([&entry.fov, &entry.range, &entry.step])?,
        })
    }

    fn settings(&self, [fov, range, step]: [&Option<Placed<f64>>; 3]) -> Result<Settings> {
        Ok(Settings {
            fov: self.number("fov", fov, Bounds::FOV)?,
            range: self.number("range", range, Bounds::RANGE)?,
            step: self.number("step", step, Bounds::STEP)?,
        })
    }

    fn number(&self, key: &str, number: &Option<Placed<f64>>, bounds: Bounds) -> Result<Option<f64>> {
        let check = |number: &Placed<f64>| bounds.check(key, number.value()).map_err(|error| self.point(error, number));
        number.as_ref().map(check).transpose()
    }

    fn refuse<T>(&self, value: &Placed<T>, message: impl Into<String>) -> Error {
        self.point(Error::input(message), value)
    }

    fn point<T>(&self, error: Error, value: &Placed<T>) -> Error {
        self.document.at(error, value.0.span(), "")
    }
}
