//! Shapes in metres, from which a grid is made, and the drawing that lies under them.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::lengths;

/// A line, an area or a room in metres, with x to the right and y up. It has exactly one of the three.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a shape, written [[shape]]")]
#[non_exhaustive]
pub struct Shape {
    /// The symbol of the legend that it paints.
    pub symbol: Option<String>,
    /// Whether `place` may add a camera on its cells.
    pub mount: Option<bool>,
    /// The points of a line. It takes every cell that it passes through.
    #[serde(default, deserialize_with = "lengths")]
    pub line: Option<Vec<[f64; 2]>>,
    /// The width of the line. It also takes the cells whose centres are within half of this.
    #[serde(default, deserialize_with = "lengths")]
    pub width: Option<f64>,
    /// The corners of an area. It takes the cells whose centres it holds.
    #[serde(default, deserialize_with = "lengths")]
    pub area: Option<Vec<[f64; 2]>>,
    /// A point in a room. It takes the floor that can be walked to from there without passing a door.
    #[serde(default, deserialize_with = "lengths")]
    pub room: Option<[f64; 2]>,
    /// Takes only cells that are floor, and leaves walls and doors as they are.
    pub floor_only: Option<bool>,
}

impl Shape {
    /// Paints `symbol` along `points`.
    pub fn line(symbol: impl Into<String>, points: impl Into<Vec<[f64; 2]>>) -> Self {
        Self { symbol: Some(symbol.into()), line: Some(points.into()), ..Self::default() }
    }

    /// Paints `symbol` within `corners`.
    pub fn area(symbol: impl Into<String>, corners: impl Into<Vec<[f64; 2]>>) -> Self {
        Self { symbol: Some(symbol.into()), area: Some(corners.into()), ..Self::default() }
    }

    /// Paints `symbol` on the floor of the room that holds `point`.
    pub fn room(symbol: impl Into<String>, point: [f64; 2]) -> Self {
        Self { symbol: Some(symbol.into()), room: Some(point), ..Self::default() }
    }
}

/// The drawing that is shown under a plan.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table, written [drawing]")]
#[non_exhaustive]
pub struct Drawing {
    /// An image, a DXF, a PDF or an SVG. A plan file gives it relative to itself.
    pub file: PathBuf,
    /// The page of a PDF, from 1. Default 1.
    pub page: Option<usize>,
    /// Where the edges of the whole image or page lie, in metres: left, bottom, right and top.
    #[serde(deserialize_with = "lengths")]
    pub bounds: [f64; 4],
    /// The degrees that it is then turned by, anticlockwise about its lower left corner. Default 0.
    pub turn: Option<f64>,
    /// The part that was read: left, bottom, right and top. This and the keys below only tell the editor how to read it again.
    pub crop: Option<[f64; 4]>,
    /// What its layers and pens were said to be.
    pub legend: Option<BTreeMap<String, String>>,
    /// The widest opening that counted as closed, in metres.
    pub gap: Option<f64>,
    /// The grey below which its pixels were ink.
    pub threshold: Option<u8>,
}

impl Drawing {
    /// The first page of `file`, stretched over `bounds`.
    pub fn new(file: impl Into<PathBuf>, bounds: [f64; 4]) -> Self {
        Self { file: file.into(), page: None, bounds, turn: None, crop: None, legend: None, gap: None, threshold: None }
    }
}

/// What a plan's grid was painted from, so that it can be saved as it was given and painted again.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Sketch {
    pub(crate) size: Option<[f64; 2]>,
    /// The rows that the shapes were painted over, if there is no size.
    pub(crate) map: Option<String>,
    pub(crate) shapes: Vec<Shape>,
    /// How many symbols of the legend were given. The rest only keep touching doors apart.
    pub(crate) symbols: usize,
}
