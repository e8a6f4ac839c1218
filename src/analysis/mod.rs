//! The four questions: a plan goes in, and an answer with its witness comes out.

mod camera_answer;
mod cameras;
mod escape;
mod escape_answer;
mod finer;
mod report;
mod sneak;
mod sneak_answer;
mod status;

pub use camera_answer::{
    AimedCamera, BillLine, BlindArea, CameraAnswer, Coverage, CurvePoint, Mask, Share, UnseenDoor, Zone,
};
pub use cameras::{AimOptions, PlaceOptions, aim, place};
pub(crate) use cameras::{Target, hundredths};
#[cfg(feature = "cli")]
pub use cameras::{aim_lp, place_lp};
#[cfg(feature = "cli")]
pub use escape::escape_lp;
pub use escape::{EscapeOptions, escape};
#[cfg(feature = "cli")]
pub(crate) use escape::{EscapeSummary, escape_by};
pub use escape_answer::{EscapeAnswer, EscapeRoute, OpenedDoor};
pub use finer::Finer;
pub use report::{Report, ReportOptions, report};
pub(crate) use sneak::Start;
pub use sneak::{SneakOptions, sneak};
pub use sneak_answer::{Sighting, SneakAnswer, SneakRoute};
pub use status::Status;
