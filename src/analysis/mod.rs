//! The four questions: a plan goes in, and an answer with its witness comes out.

mod camera_answer;
mod escape;
mod escape_answer;
mod sneak_answer;
mod status;

pub use camera_answer::{AimedCamera, BlindArea, CameraAnswer, Coverage, CurvePoint, Share, Zone};
pub use escape::{EscapeOptions, escape};
pub(crate) use escape::{EscapeSummary, escape_with_summary};
pub use escape_answer::{EscapeAnswer, EscapeRoute, OpenedDoor};
pub use sneak_answer::{Sighting, SneakAnswer, SneakRoute};
pub use status::Status;
