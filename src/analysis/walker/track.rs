//! What the answers about walks say of a building, in metres.

use floorsight_geometry::Region;
use serde::Serialize;

use crate::plan::Units;

/// The walker in a building, and the floor that it walks on.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Walker {
    /// The name of its floor, if that has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub floor: Option<String>,
    /// The diameter of its disc in metres.
    pub body: f64,
    /// The doors that it cannot pass.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub too_narrow: Vec<Landmark>,
    /// The place of its floor in the building.
    #[serde(skip)]
    pub(crate) level: usize,
    /// What people are told of it in.
    #[serde(skip)]
    pub(crate) units: Units,
    /// The ground on which it is watched. This and the next two are measured from the building's origin.
    #[serde(skip)]
    pub(crate) watched: Region,
    /// The ground of the zones that it starts from.
    #[serde(skip)]
    pub(crate) starts: Region,
    /// The ground of the zones that it goes to.
    #[serde(skip)]
    pub(crate) goals: Region,
}

/// The way that the middle of the walker takes through a building.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Track {
    /// Its start, each turn and its end, as x and y in metres.
    pub line: Vec<[f64; 2]>,
    /// In metres.
    pub length: f64,
}

/// Where a person, a room, a door or an opening lies in a building.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Landmark {
    /// Its x and y in metres.
    pub at: [f64; 2],
    /// The name of the door, or else of the room there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

impl Landmark {
    pub(crate) fn in_units(&self, units: Units) -> String {
        let name = self.name.as_ref().map(|name| format!("\"{name}\" at ")).unwrap_or_default();
        name + &super::MapPoint::new(self.at[0], self.at[1]).in_units(units)
    }
}

impl std::fmt::Display for Landmark {
    /// As in `"Store" at (3.5, 2) m`, or without a name `(3.5, 2) m`.
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.in_units(Units::Metres))
    }
}
