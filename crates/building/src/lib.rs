//! Buildings in exact geometry: what cameras see in them, and the search for the best cameras. Programs use the crate
//! `floorsight`; this one changes with it.
//!
//! Lengths are in metres, with x to the right and y up, from the [`Building::origin`]. Angles are in degrees: a heading
//! or a bearing clockwise from up, and a tilt down from level. Every value that is passed in has been checked.

#![allow(missing_docs, reason = "the items are public only to reach the other crates")]

mod building;
mod camera;
mod dominance;
mod floor;
mod ground;
mod items;
mod masks;
mod mounts;
mod openings;
mod optics;
mod privacy;
pub mod search;
mod settings;
mod shortfall;
mod sight;
mod survey;
pub mod walks;
pub mod witness;

pub use building::{Building, Fault};
pub use camera::{Camera, Head, Model, Optics};
pub use floor::Floor;
pub use ground::{Demand, Piece, Source};
pub use items::{Asks, Door, Items, Must, Need, Pole, Rules, Sight, Solid, SolidKind, Task, Zone};
pub use mounts::{Hanging, Mount};
pub use optics::{Lens, Picture, bearing, direction, turn};
pub use privacy::{Exposure, HEAD_HEIGHT};
pub use settings::Setting;
pub use shortfall::{Framing, Miss, Shortfall};
pub use survey::{Amount, DemandSurvey, FloorSurvey, Mask, Survey, TaskView, View, ZoneSurvey};

/// The limits on a search, which shows its layouts through a callback of its own.
pub type Control = floorsight_base::control::Control;
