//! The five questions: a plan goes in, and an answer with its witness comes out.

pub(crate) mod building;
mod camera_answer;
mod cameras;
mod design;
mod escape;
mod escape_answer;
mod guard;
mod guard_answer;
mod report;
#[cfg(test)]
mod schema;
mod sneak;
mod sneak_answer;
mod status;
mod walker;

pub use camera_answer::{
    AimedCamera, BillLine, Blackout, BlindArea, CameraAnswer, Coverage, CurvePoint, Head, Mask, MaskPart,
};
pub use camera_answer::{Share, TaskView, UnseenDoor, Zone};
#[cfg(feature = "editor")]
pub(crate) use cameras::Standing;
pub use cameras::{AimOptions, PlaceOptions, aim, place};
pub(crate) use cameras::{Target, hundredths};
#[cfg(feature = "cli")]
pub use cameras::{aim_lp, place_lp};
#[cfg(feature = "render")]
pub(crate) use design::bracket;
#[cfg(feature = "editor")]
pub(crate) use design::camera_faults;
pub use design::{Cable, CameraFault, CameraRule, Change, ChangeKind, Changes, HubLoad, Wiring};
pub use design::{LineKind, Quote, QuoteLine, Sums};
pub(crate) use escape::EscapeSummary;
#[cfg(feature = "cli")]
pub use escape::escape_lp;
pub use escape::{EscapeOptions, escape};
pub use escape_answer::{EscapeAnswer, EscapeRoute, OpenedDoor};
#[cfg(feature = "cli")]
pub use guard::guard_lp;
pub use guard::{GuardOptions, guard};
pub use guard_answer::GuardAnswer;
pub use report::{Report, ReportOptions};
pub(crate) use sneak::Requirement;
pub use sneak::{SneakOptions, sneak};
pub use sneak_answer::{Entrance, Sighting, SneakAnswer, SneakRoute};
pub use status::Status;
#[cfg(feature = "render")]
pub(crate) use walker::{Area, steps};
pub(crate) use walker::{Areas, BodySize};
pub use walker::{Landmark, MapPoint, Place, Track, Walker};
