//! A plan as plain data, with the keys of the plan file. The JSON Schema is generated from these types and their comments.

use serde::{Deserialize, Serialize};

use super::{ModelEntry, Origin, pairs};
use crate::plan::{
    CameraStatus, DoorEntry, FloorEntry, HeadEntry, PersonEntry, PoleEntry, SolidEntry, WindowEntry, ZoneEntry,
};
use crate::plan::{Demands, Density, Drawing, Kind, Mounts, Must, Settings, Shape, Task, lengths};
use crate::plan::{HubEntry, ItemEntry, QuoteEntry, Units};

/// A plan as it is written: the items of a building in metres, or a map of symbols, with its cameras and models.
#[cfg_attr(
    not(test),
    doc = r##"
Its fields are the keys of the plan file. [`build`](Self::build) checks them and makes the plan, and
[`Plan::to_builder`](crate::Plan::to_builder) gives them back. With serde it has the same keys in any format.

```
use floorsight::{CameraEntry, PlanBuilder, SolidEntry, ZoneEntry};

let outline = [[0.0, 0.0], [6.0, 0.0], [6.0, 4.0], [0.0, 4.0], [0.0, 0.0]];
let mut builder = PlanBuilder::new();
builder.walls.push(SolidEntry::line(outline, 0.2));
builder.zones.push(ZoneEntry::named("Hall", outline));
builder.cameras.push(CameraEntry::at([1.5, 2.5]));
let plan = builder.build()?.plans.remove(0);
assert!(plan.is_building());
assert_eq!(plan.to_builder().walls, builder.walls);
# Ok::<(), floorsight::Error>(())
```"##
)]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a plan")]
#[non_exhaustive]
pub struct PlanBuilder {
    /// The version of the plan file format.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::formats) version: Option<i64>,
    /// Metres per cell. Default 1, and 0.25 for the grid view of a building.
    #[serde(default, deserialize_with = "lengths")]
    pub cell_size: Option<f64>,
    /// The x and y of the lower left corner in metres. Results then also give map coordinates.
    #[serde(default, deserialize_with = "lengths")]
    pub origin: Option<[f64; 2]>,
    /// In a building: the width and the height in metres of its grid view. By default that holds all items.
    #[serde(default, deserialize_with = "lengths")]
    pub size: Option<[f64; 2]>,
    /// A line per row and a symbol per cell: . floor, # wall, + door, = glass, @ a person, and a space for outside.
    pub map: Option<String>,
    /// The drawing that is shown under every picture.
    pub drawing: Option<Drawing>,
    /// Settings for every camera, and for those that `place` adds.
    pub defaults: Defaults,
    /// What prices are in, such as EUR. It is only shown.
    pub currency: Option<String>,
    /// The units that text and pictures are in. A number in the plan is metres whatever these are. Default m.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    pub units: Option<Units>,
    /// The heading and the rates of the quote.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quote: Option<QuoteEntry>,
    /// The free lines of the quote.
    #[serde(rename = "item", skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<ItemEntry>,
    /// Kinds of camera by name. `place` chooses among those that have a price.
    #[serde(rename = "model", with = "pairs")]
    #[cfg_attr(test, schemars(with = "std::collections::BTreeMap<String, ModelEntry>"))]
    pub models: Vec<(String, ModelEntry)>,
    /// Symbols that add to the built-in ones, or override them.
    #[serde(with = "pairs")]
    #[cfg_attr(test, schemars(with = "std::collections::BTreeMap<String, LegendEntry>"))]
    pub legend: Vec<(String, LegendEntry)>,
    /// Laid in this order, so a later shape wins. Without a map they become the items of a building.
    #[serde(rename = "shape")]
    pub shapes: Vec<Shape>,
    /// The storeys of a building by name. An item that names none is on the first.
    #[serde(rename = "floor", with = "pairs", skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, schemars(with = "std::collections::BTreeMap<String, FloorEntry>"))]
    pub floors: Vec<(String, FloorEntry)>,
    /// The walls of a building.
    #[serde(rename = "wall", skip_serializing_if = "Vec::is_empty")]
    pub walls: Vec<SolidEntry>,
    /// Its doors.
    #[serde(rename = "door", skip_serializing_if = "Vec::is_empty")]
    pub doors: Vec<DoorEntry>,
    /// Its windows.
    #[serde(rename = "window", skip_serializing_if = "Vec::is_empty")]
    pub windows: Vec<WindowEntry>,
    /// Its furniture, racks and cars.
    #[serde(rename = "obstacle", skip_serializing_if = "Vec::is_empty")]
    pub obstacles: Vec<SolidEntry>,
    /// Its rooms and yards, and the parts of them that ask for more.
    #[serde(rename = "zone", skip_serializing_if = "Vec::is_empty")]
    pub zones: Vec<ZoneEntry>,
    /// Its poles.
    #[serde(rename = "pole", skip_serializing_if = "Vec::is_empty")]
    pub poles: Vec<PoleEntry>,
    /// Its switches and recorders.
    #[serde(rename = "hub", skip_serializing_if = "Vec::is_empty")]
    pub hubs: Vec<HubEntry>,
    /// The people in it.
    #[serde(rename = "person", skip_serializing_if = "Vec::is_empty")]
    pub people: Vec<PersonEntry>,
    /// The cameras that are there, and those that are proposed.
    #[serde(rename = "camera")]
    pub cameras: Vec<CameraEntry>,
    /// The editor's findings that were marked as intended. No answer depends on them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub intended: Vec<String>,
    /// The items that were shapes when it was read.
    #[serde(skip)]
    pub(in crate::formats) origins: Vec<Origin>,
}

/// A table that has the settings of a camera after its own keys.
macro_rules! with_settings {
    ($(#[$about:meta])* pub struct $name:ident { $($own:tt)* }) => {
        #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        $(#[$about])*
        #[non_exhaustive]
        pub struct $name {
            $($own)*
            /// The field of view in degrees. Default 90.
            pub fov: Option<f64>,
            /// How far the camera sees, in metres. Default unlimited.
            #[serde(default, deserialize_with = "lengths")]
            pub range: Option<f64>,
            /// The degrees between the headings that are tried. Default 15 on a grid, and 1 in a building.
            pub step: Option<f64>,
            /// The pixels across the picture.
            pub pixels: Option<f64>,
            /// The datasheet's distance in metres for 25 pixels per metre. It wins over `pixels`.
            #[serde(default, deserialize_with = "lengths")]
            pub detect: Option<f64>,
            /// The metres from the floor up to the camera.
            #[serde(default, deserialize_with = "lengths")]
            pub height: Option<f64>,
            /// The metres from the floor up to what is looked at. Default 1.6.
            #[serde(default, deserialize_with = "lengths")]
            pub target_height: Option<f64>,
            /// The vertical field of view in degrees. With a height, it gives a dead zone.
            pub vertical_fov: Option<f64>,
            /// The degrees that the camera looks down. Default half of `vertical_fov`.
            pub tilt: Option<f64>,
        }

        from_and_to_settings!($name);
    };
}

/// Converts a table that has a field for each setting of a camera.
macro_rules! from_and_to_settings {
    ($name:ident) => {
        impl $name {
            pub(in crate::formats) fn settings(&self) -> Settings {
                let Self { fov, range, step, pixels, detect, height, target_height, vertical_fov, tilt, .. } = *self;
                Settings { fov, range, step, pixels, detect, height, target_height, vertical_fov, tilt }
            }

            /// One that has `settings` and nothing else.
            pub(in crate::formats) fn of(settings: Settings) -> Self {
                let Settings { fov, range, step, pixels, detect, height, target_height, vertical_fov, tilt } = settings;
                Self { fov, range, step, pixels, detect, height, target_height, vertical_fov, tilt, ..Self::default() }
            }
        }
    };
}

from_and_to_settings!(ModelEntry);

with_settings! {
    /// The settings of every camera that has none of its own or of its model.
    #[serde(deny_unknown_fields, expecting = "a table, written [defaults]")]
    pub struct Defaults {
        /// Where `place` may add cameras. Default walls.
        #[cfg_attr(test, schemars(with = "Option<String>"))]
        pub mounts: Option<Mounts>,
        /// The pixels per metre that are asked of all floor that names none, as a number or a name such as "observe".
        pub density: Option<Density>,
        /// In a building: the metres between a wall and a camera on it. Default 0.1.
        #[serde(default, deserialize_with = "lengths")]
        pub standoff: Option<f64>,
        /// In a building: the most metres between two mounts along a wall. Default 0.25.
        #[serde(default, deserialize_with = "lengths")]
        pub spacing: Option<f64>,
        /// In a building: what is nearer than this to anything solid is exempt from must = "see". Default 0.2.
        #[serde(default, deserialize_with = "lengths")]
        pub clearance: Option<f64>,
        /// The degrees that a camera may be to the side of `facing`. Default 45.
        pub max_side: Option<f64>,
        /// The degrees that a camera may look down on a face. Default 30.
        pub max_down: Option<f64>,
    }
}

with_settings! {
    /// A camera, at a point or on a cell.
    #[serde(deny_unknown_fields, expecting = "a camera, written [[camera]]")]
    pub struct CameraEntry {
        /// Its name in results and pictures.
        pub name: Option<String>,
        /// The name of its model, which gives the settings that it has not.
        pub model: Option<String>,
        /// Whether it is there today, is to be bought or is to be taken down. Default existing.
        #[cfg_attr(test, schemars(with = "Option<String>"))]
        pub status: Option<CameraStatus>,
        /// The name of its floor. Default the first.
        pub floor: Option<String>,
        /// Its row, from 0 at the top.
        pub row: Option<i32>,
        /// Its column, from 0 at the left.
        pub col: Option<i32>,
        /// Its x and y in metres, in place of a row and a column.
        #[serde(default, deserialize_with = "lengths")]
        pub at: Option<[f64; 2]>,
        /// Today's aim, in degrees clockwise from up.
        pub heading: Option<f64>,
        /// The aim of each head of a multi-sensor camera, in place of one heading.
        pub head: Option<Vec<HeadEntry>>,
        /// Never turn it. It then needs a heading.
        pub fixed: Option<bool>,
        /// `place` may move it to any free mount, for free.
        pub movable: Option<bool>,
        /// Casts the rays of this BOJ 15683 camera type in place of a cone.
        #[serde(rename = "type")]
        pub ray_type: Option<i64>,
    }
}

impl CameraEntry {
    /// A camera with the plan's defaults at `point`, in metres.
    pub fn at(point: [f64; 2]) -> Self {
        Self { at: Some(point), ..Self::default() }
    }
}

/// What a symbol stands for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table such as { kind = \"wall\" }")]
#[non_exhaustive]
pub struct LegendEntry {
    /// What its cells are made of.
    #[cfg_attr(test, schemars(with = "String"))]
    pub kind: Kind,
    /// Its name in results and pictures.
    pub name: Option<String>,
    /// Floor: how much each cell counts. Default 1; 0 ignores the cells.
    pub weight: Option<i64>,
    /// Floor: every cell must be seen, or none may be, or every view of it is masked. Door: it must be seen.
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    pub must: Option<Must>,
    /// With must = "see": how many different cameras, from 1 to 3. Default 1.
    pub views: Option<i64>,
    /// Floor or door: the pixels per metre that count as seen, as a number or a name such as "identify".
    pub density: Option<Density>,
    /// Floor or door: the heading that people here look in. Only a camera in front of them counts.
    pub facing: Option<f64>,
    /// Floor or door: stands for must = "see", single, 250 pixels per metre, and the angles for a face or a number plate.
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    pub task: Option<Task>,
    /// With must = "see": one camera alone must serve all of its floor.
    pub single: Option<bool>,
    /// With must = "see": only cameras of these models count.
    pub models: Option<Vec<String>>,
    /// The degrees that a camera may be to the side of `facing`. Default 45.
    pub max_side: Option<f64>,
    /// The degrees that a camera may look down on a face. Default 30.
    pub max_down: Option<f64>,
    /// Floor or door: the metres from the floor up to what is looked at.
    #[serde(default, deserialize_with = "lengths")]
    pub target_height: Option<f64>,
    /// Floor: whether `place` may add a camera here. If nothing says true, it may beside any wall.
    pub mount: Option<bool>,
    /// Floor: a person stands on each cell.
    pub person: Option<bool>,
    /// Door: the cost of opening it. Default 1.
    pub cost: Option<i64>,
    /// Door: each cell is its own door, even beside another.
    pub separate: Option<bool>,
    /// Door: it lets sight through.
    pub clear: Option<bool>,
}

impl LegendEntry {
    pub(super) fn demands(&self) -> Demands {
        let Self { must, task, views, single, facing, max_side, max_down, target_height, .. } = *self;
        let (models, density) = (self.models.clone(), self.density.clone());
        Demands { must, task, views, single, models, density, facing, max_side, max_down, target_height }
    }

    /// A symbol of `kind` with every default.
    pub fn new(kind: Kind) -> Self {
        Self {
            kind,
            name: None,
            weight: None,
            must: None,
            views: None,
            density: None,
            facing: None,
            task: None,
            single: None,
            models: None,
            max_side: None,
            max_down: None,
            target_height: None,
            mount: None,
            person: None,
            cost: None,
            separate: None,
            clear: None,
        }
    }
}
