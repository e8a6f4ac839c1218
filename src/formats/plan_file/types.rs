//! The plan file as it is written. The JSON Schema is generated from these types and their comments.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

/// A value with its place in the file.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(transparent)]
pub(super) struct Placed<T>(pub(super) Spanned<T>);

/// A floor on a grid, with its cameras, doors, zones and people.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a plan")]
pub(super) struct PlanFile {
    /// The version of the plan file format.
    pub(super) version: Option<Placed<i64>>,
    /// Metres per cell. Default 1.
    pub(super) cell_size: Option<Placed<f64>>,
    /// The x and y of the lower left corner in metres. Results then also give map coordinates.
    pub(super) origin: Option<Placed<Vec<Placed<f64>>>>,
    /// A line per row and a symbol per cell: . floor, # wall, + door, = glass, @ a person, and a space for outside.
    pub(super) map: Placed<String>,
    /// Settings for every camera, and for those that `place` adds.
    pub(super) defaults: Option<Defaults>,
    /// The cameras that are already there.
    pub(super) camera: Option<Vec<Placed<CameraEntry>>>,
    /// Symbols that add to the built-in ones, or override them.
    #[cfg_attr(test, schemars(with = "Option<BTreeMap<String, LegendEntry>>"))]
    pub(super) legend: Option<BTreeMap<Placed<String>, LegendEntry>>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table, written [defaults]")]
pub(super) struct Defaults {
    /// The field of view in degrees. Default 90.
    pub(super) fov: Option<Placed<f64>>,
    /// How far a camera sees, in metres. Default unlimited.
    pub(super) range: Option<Placed<f64>>,
    /// The degrees between the headings that are tried. Default 15.
    pub(super) step: Option<Placed<f64>>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a camera, written [[camera]]")]
pub(super) struct CameraEntry {
    /// Its name in results and pictures.
    pub(super) name: Option<String>,
    /// Its row, from 0 at the top.
    pub(super) row: Placed<i32>,
    /// Its column, from 0 at the left.
    pub(super) col: Placed<i32>,
    /// Today's aim, in degrees clockwise from up.
    pub(super) heading: Option<Placed<f64>>,
    /// Never turn it. It then needs a heading.
    pub(super) fixed: Option<Placed<bool>>,
    /// Casts the rays of this BOJ 15683 camera type in place of a cone.
    #[serde(rename = "type")]
    pub(super) ray_type: Option<Placed<i64>>,
    /// Its own field of view in degrees.
    pub(super) fov: Option<Placed<f64>>,
    /// Its own range in metres.
    pub(super) range: Option<Placed<f64>>,
    /// Its own degrees between the headings that are tried.
    pub(super) step: Option<Placed<f64>>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table such as { kind = \"wall\" }")]
pub(super) struct LegendEntry {
    /// What its cells are made of.
    pub(super) kind: KindName,
    /// Its name in results and pictures.
    pub(super) name: Option<String>,
    /// Floor: how much each cell counts. Default 1; 0 ignores the cells.
    pub(super) weight: Option<Placed<i64>>,
    /// Floor: every cell must be seen, or none may be.
    pub(super) must: Option<Placed<MustName>>,
    /// Floor: `place` may add a camera here. If no symbol says so, it may beside any wall.
    pub(super) mount: Option<Placed<bool>>,
    /// Floor: a person stands on each cell.
    pub(super) person: Option<Placed<bool>>,
    /// Door: the cost of opening it. Default 1.
    pub(super) cost: Option<Placed<i64>>,
    /// Door: each cell is its own door, even beside another.
    pub(super) separate: Option<Placed<bool>>,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(super) enum KindName {
    Floor,
    Wall,
    Door,
    Glass,
    Outside,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(super) enum MustName {
    See,
    Hide,
}
