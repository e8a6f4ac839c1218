//! The units of a model.

use super::step::{Entity, File, Value};
use crate::error::Result;

/// The most units that are defined by one another.
const MAX_DEPTH: usize = 8;

#[derive(Debug, Clone, Copy)]
pub(super) struct Units {
    /// What a length of 1 is.
    pub(super) metres: f64,
    /// What an angle of 1 is.
    pub(super) radians: f64,
    /// Whether the model says what its lengths are in.
    pub(super) is_declared: bool,
}

impl Units {
    pub(super) fn of(file: &File) -> Result<Self> {
        let mut units = Self { metres: 1.0, radians: 1.0, is_declared: false };
        let project = file.entities().find(|entity| entity.kind == "PROJECT");
        let Some(list) = project.and_then(|project| project.values::<9>()[8].given()) else { return Ok(units) };
        for unit in list.entity()?.values::<1>()[0].items().map(Value::entity) {
            let unit = unit?;
            match unit.values::<2>()[1].text {
                ".LENGTHUNIT." => (units.metres, units.is_declared) = (size(unit)?, true),
                ".PLANEANGLEUNIT." => units.radians = size(unit)?,
                _ => {}
            }
        }
        Ok(units)
    }
}

/// How many of the SI's own unit `unit` is.
fn size(mut unit: Entity) -> Result<f64> {
    let mut factor = 1.0;
    for _ in 0..MAX_DEPTH {
        let [_, _, prefix, measure] = unit.values();
        if unit.kind == "SIUNIT" {
            let prefixes = [("$", 1.0), (".DECI.", 0.1), (".CENTI.", 0.01), (".MILLI.", 0.001), (".KILO.", 1e3)];
            let known = prefixes.into_iter().find(|known| known.0 == prefix.text).map(|known| known.1 * factor);
            return known.filter(|size| (1e-6..=1e6).contains(size)).ok_or_else(|| unit.fault("is no likely unit"));
        }
        let [number, base] = measure.entity()?.values();
        (factor, unit) = (factor * number.number()?, base.entity()?);
    }
    Err(unit.fault("is a unit that is defined by itself"))
}
