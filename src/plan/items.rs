//! The items of a building as a plan file writes them, in metres, with x to the right and y up.

use serde::{Deserialize, Serialize};

use super::{Density, Drawing, Mounts, Must, lengths};

/// What a wall, an obstacle, a door or a window does to a view.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Sight {
    /// It blocks the view.
    Solid,
    /// No view through it counts, and it hides nothing.
    Glass,
    /// The view passes, as through a fence or an open doorway.
    Clear,
}

/// What a camera must be able to tell at a place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Task {
    /// Who a person is.
    Face,
    /// What a number plate says.
    Plate,
}

/// An item, which may name its floor after its own keys.
macro_rules! item {
    ($(#[$about:meta])* pub struct $name:ident { $($own:tt)* }) => {
        #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        $(#[$about])*
        #[serde(deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $name {
            /// Its name in results and pictures.
            pub name: Option<String>,
            /// The name of its floor. Default the first.
            pub floor: Option<String>,
            $($own)*
        }
    };
}

/// What a zone, a door or a symbol says about the way that it is seen.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Demands {
    pub(crate) must: Option<Must>,
    pub(crate) task: Option<Task>,
    pub(crate) views: Option<i64>,
    pub(crate) single: Option<bool>,
    pub(crate) models: Option<Vec<String>>,
    pub(crate) density: Option<Density>,
    pub(crate) facing: Option<f64>,
    pub(crate) max_side: Option<f64>,
    pub(crate) max_down: Option<f64>,
    pub(crate) target_height: Option<f64>,
}

impl Demands {
    pub(crate) fn is_private(&self) -> bool {
        matches!(self.must, Some(Must::Hide | Must::Mask))
    }

    pub(crate) fn must_be_seen(&self) -> bool {
        self.must == Some(Must::See) || self.task.is_some()
    }
}

/// What `[defaults]` says of the distances and angles that are kept, beside the settings of a camera.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Margins {
    pub(crate) standoff: Option<f64>,
    pub(crate) spacing: Option<f64>,
    pub(crate) clearance: Option<f64>,
    pub(crate) max_side: Option<f64>,
    pub(crate) max_down: Option<f64>,
}

/// An item that may ask something of the cameras.
macro_rules! demanding {
    ($(#[$about:meta])* pub struct $name:ident { $($own:tt)* }) => {
        item! {
            $(#[$about])*
            pub struct $name {
                $($own)*
                /// "see": it must be seen. For a zone also "hide": no camera may see it, or "mask": views into it are masked.
                #[cfg_attr(test, schemars(with = "Option<String>"))]
                pub must: Option<Must>,
                /// Stands for must = "see", single, 250 pixels per metre, and the angles for a face or a number plate.
                #[cfg_attr(test, schemars(with = "Option<String>"))]
                pub task: Option<Task>,
                /// With must = "see": how many different cameras, from 1 to 3. Default 1.
                pub views: Option<i64>,
                /// With must = "see": one camera alone must serve all of it.
                pub single: Option<bool>,
                /// With must = "see": only cameras of these models count.
                pub models: Option<Vec<String>>,
                /// The pixels per metre that count as seen, as a number or a name such as "identify".
                pub density: Option<Density>,
                /// The heading that people here look in. Only a camera in front of them counts.
                pub facing: Option<f64>,
                /// The degrees that a camera may be to the side of `facing`. Default 45.
                pub max_side: Option<f64>,
                /// The degrees that a camera may look down on a face. Default 30.
                pub max_down: Option<f64>,
                /// The metres from the floor up to what is looked at. Default 1.6.
                #[serde(default, deserialize_with = "lengths")]
                pub target_height: Option<f64>,
            }
        }

        impl $name {
            /// One that has `demands` and nothing else.
            pub(crate) fn asking(demands: Demands) -> Self {
                let Demands { must, task, views, single, models, density, facing, max_side, max_down, target_height } = demands;
                Self { must, task, views, single, models, density, facing, max_side, max_down, target_height, ..Self::default() }
            }

            pub(crate) fn demands(&self) -> Demands {
                let Self { must, task, views, single, facing, max_side, max_down, target_height, .. } = *self;
                let (models, density) = (self.models.clone(), self.density.clone());
                Demands { must, task, views, single, models, density, facing, max_side, max_down, target_height }
            }
        }
    };
}

item! {
    /// A wall or an obstacle. It has a `line` or an `area`.
    #[serde(expecting = "a table, written [[wall]] or [[obstacle]]")]
    pub struct SolidEntry {
        /// The points of its centre line. Its ends are flat and its corners mitred.
        #[serde(default, deserialize_with = "lengths")]
        pub line: Option<Vec<[f64; 2]>>,
        /// The thickness of a line in metres. Default 0.1.
        #[serde(default, deserialize_with = "lengths")]
        pub thickness: Option<f64>,
        /// The corners of its outline.
        #[serde(default, deserialize_with = "lengths")]
        pub area: Option<Vec<[f64; 2]>>,
        /// The corners of each hole in its area.
        #[serde(default, deserialize_with = "lengths")]
        pub holes: Option<Vec<Vec<[f64; 2]>>>,
        /// The metres from the floor to its top. By default it reaches the ceiling.
        #[serde(default, deserialize_with = "lengths")]
        pub height: Option<f64>,
        /// What it does to a view. Default solid.
        #[cfg_attr(test, schemars(with = "Option<String>"))]
        pub sight: Option<Sight>,
        /// Whether cameras may hang on it. By default they may on a solid wall, and not on an obstacle.
        pub mount: Option<bool>,
    }
}

impl SolidEntry {
    /// Along the centre line `points`, and `thickness` metres thick.
    pub fn line(points: impl Into<Vec<[f64; 2]>>, thickness: f64) -> Self {
        Self { line: Some(points.into()), thickness: Some(thickness), ..Self::default() }
    }

    /// All within `corners`.
    pub fn area(corners: impl Into<Vec<[f64; 2]>>) -> Self {
        Self { area: Some(corners.into()), ..Self::default() }
    }
}

demanding! {
    /// A door. It takes the place of the wall or the window that it lies in.
    #[serde(expecting = "a door, written [[door]]")]
    pub struct DoorEntry {
        /// Its two ends.
        #[serde(deserialize_with = "lengths")]
        pub line: Vec<[f64; 2]>,
        /// What it does to a view when it is shut. Default solid.
        #[cfg_attr(test, schemars(with = "Option<String>"))]
        pub sight: Option<Sight>,
        /// The cost of opening it. Default 1.
        pub cost: Option<i64>,
        /// In the grid view, each of its cells is a door of its own.
        pub separate: Option<bool>,
        /// The name of the zone on the side that must be seen.
        pub into: Option<String>,
    }
}

impl DoorEntry {
    /// A plain door between two points.
    pub fn new(from: [f64; 2], to: [f64; 2]) -> Self {
        Self { line: vec![from, to], ..Self::default() }
    }
}

item! {
    /// A window. It takes the place of the wall that it lies in.
    #[serde(expecting = "a window, written [[window]]")]
    pub struct WindowEntry {
        /// Its two ends.
        #[serde(deserialize_with = "lengths")]
        pub line: Vec<[f64; 2]>,
        /// What it does to a view. Default glass.
        #[cfg_attr(test, schemars(with = "Option<String>"))]
        pub sight: Option<Sight>,
    }
}

impl WindowEntry {
    /// A pane of glass between two points.
    pub fn new(from: [f64; 2], to: [f64; 2]) -> Self {
        Self { line: vec![from, to], ..Self::default() }
    }
}

demanding! {
    /// A room, a yard or a part of one. The zones together are the ground that counts.
    #[serde(expecting = "a zone, written [[zone]]")]
    pub struct ZoneEntry {
        /// The corners of its outline. Those of a room lie on the centre lines of its walls.
        #[serde(deserialize_with = "lengths")]
        pub area: Vec<[f64; 2]>,
        /// The corners of each hole in its area.
        #[serde(default, deserialize_with = "lengths")]
        pub holes: Option<Vec<Vec<[f64; 2]>>>,
        /// The character that stands for it in the grid view and in results.
        pub symbol: Option<String>,
        /// It lies in the open.
        pub outdoor: Option<bool>,
        /// How much each square metre counts. Default 1; 0 ignores it.
        pub weight: Option<i64>,
        /// With false, no camera is added in it. If any zone says true, cameras are added only over such zones.
        pub mount: Option<bool>,
        /// Where cameras may be added in it. Default that of the plan.
        #[cfg_attr(test, schemars(with = "Option<String>"))]
        pub mounts: Option<Mounts>,
        /// The metres from the floor up to the cameras that are added in it.
        #[serde(default, deserialize_with = "lengths")]
        pub height: Option<f64>,
        /// A person stands in it.
        pub person: Option<bool>,
    }
}

impl ZoneEntry {
    /// A zone within `corners`, with no name.
    pub fn new(corners: impl Into<Vec<[f64; 2]>>) -> Self {
        Self { area: corners.into(), ..Self::default() }
    }

    /// A zone called `name` within `corners`.
    pub fn named(name: impl Into<String>, corners: impl Into<Vec<[f64; 2]>>) -> Self {
        Self { name: Some(name.into()), ..Self::new(corners) }
    }
}

item! {
    /// A pole that cameras may be added on.
    #[serde(expecting = "a pole, written [[pole]]")]
    pub struct PoleEntry {
        /// Its x and y.
        #[serde(deserialize_with = "lengths")]
        pub at: [f64; 2],
        /// The metres from the ground up to its cameras. Default that of their zone or model.
        #[serde(default, deserialize_with = "lengths")]
        pub height: Option<f64>,
        /// How many cameras it carries. Default 4.
        pub cameras: Option<i64>,
    }
}

impl PoleEntry {
    /// A pole of `height` metres at `point`.
    pub fn new(point: [f64; 2], height: f64) -> Self {
        Self { at: point, height: Some(height), ..Self::default() }
    }
}

item! {
    /// A switch or a recorder. Each proposed camera gets a cable to the nearest.
    #[serde(expecting = "a hub, written [[hub]]")]
    pub struct HubEntry {
        /// Its x and y.
        #[serde(deserialize_with = "lengths")]
        pub at: [f64; 2],
        /// The metres from its floor up to it. Default 0.
        #[serde(default, deserialize_with = "lengths")]
        pub height: Option<f64>,
    }
}

impl HubEntry {
    /// A hub at `point`.
    pub fn at(point: [f64; 2]) -> Self {
        Self { at: point, ..Self::default() }
    }
}

item! {
    /// A person, for the questions about walks.
    #[serde(expecting = "a person, written [[person]]")]
    pub struct PersonEntry {
        /// Their x and y.
        #[serde(deserialize_with = "lengths")]
        pub at: [f64; 2],
    }
}

impl PersonEntry {
    /// A person at `point`.
    pub fn at(point: [f64; 2]) -> Self {
        Self { at: point, ..Self::default() }
    }
}

/// A storey of a building.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a floor, written [floor.NAME]")]
#[non_exhaustive]
pub struct FloorEntry {
    /// The metres from the ground up to this floor. Default 0.
    #[serde(default, deserialize_with = "lengths")]
    pub elevation: Option<f64>,
    /// The metres from this floor up to its ceiling. No camera is higher.
    #[serde(default, deserialize_with = "lengths")]
    pub ceiling: Option<f64>,
    /// The drawing that is shown under its pictures.
    pub drawing: Option<Drawing>,
}

/// One head of a multi-sensor camera.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a head such as { heading = 90, tilt = 20 }")]
#[non_exhaustive]
pub struct HeadEntry {
    /// Its aim, in degrees clockwise from up.
    pub heading: f64,
    /// The degrees that it looks down. Default that of the camera.
    pub tilt: Option<f64>,
    /// The field of view in degrees that it is set to. Default that of the camera.
    pub fov: Option<f64>,
}

impl HeadEntry {
    /// A head that faces `heading`.
    pub fn new(heading: f64) -> Self {
        Self { heading, ..Self::default() }
    }
}

/// The part that a camera has in a design.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum CameraStatus {
    /// It is there today.
    #[default]
    Existing,
    /// It is to be bought.
    Proposed,
    /// It is there today and is to be taken down, so it sees nothing.
    Remove,
}
