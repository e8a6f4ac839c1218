//! Answers questions about a floor drawn on a grid, each with a witness and a proven bound.

mod analysis;
#[cfg(feature = "cli")]
mod contest;
mod control;
mod cover;
mod error;
mod formats;
mod lists;
#[cfg(feature = "cli")]
mod lp;
mod plan;
#[cfg(feature = "cli")]
mod render;
mod sight;
mod steiner;
#[cfg(test)]
mod testing;
pub mod verify;

pub use analysis::{AimOptions, PlaceOptions, aim, place};
pub use analysis::{AimedCamera, BlindArea, CameraAnswer, Coverage, CurvePoint, Share, Status, Zone};
pub use analysis::{EscapeAnswer, EscapeOptions, EscapeRoute, OpenedDoor, escape};
pub use analysis::{Sighting, SneakAnswer, SneakOptions, SneakRoute, sneak};
pub use control::{Control, Progress};
pub use error::{Error, ErrorKind, Location, Result};
pub use formats::{Format, ReadOptions, Reading, Role, read, read_file};
pub use plan::{Cell, Direction, Kind, Must, Plan};

/// What the `floorsight` command needs beyond the public API. It may change in any release.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod __private {
    pub use crate::analysis::{aim_lp, place_lp};
    /// The tools around the two contest problems.
    pub mod contest {
        pub use crate::contest::*;
    }
    pub use crate::formats::read_from;
    pub use crate::render::{import, picture, terminal, text};
}
