//! Finds the cheapest cameras that see what is asked of a building, and answers other questions about a building or a
//! grid. Each answer comes with a witness and a proven bound.
//!
//! [`read`] or [`read_file`] turns a map into a [`Plan`], and a [`PlanBuilder`] makes one of walls, doors and zones.
//! Each question is then one function:
//!
//! | function | question | answer |
//! |---|---|---|
//! | [`aim`] | Which way should these cameras face? | [`CameraAnswer`] |
//! | [`place`] | Where do I add cameras, and how many do I need? | [`CameraAnswer`] |
//! | [`escape`] | What are the fewest doors that let everyone out? | [`EscapeAnswer`] |
//! | [`sneak`] | Is there a way through that no camera sees? | [`SneakAnswer`] |
//! | [`guard`] | What are the fewest cameras that see every way in? | [`GuardAnswer`] |
//! | [`report`] | All of these that the plan supports, within one time limit | [`Report`] |
//!
//! A [`Question`] is any of these as a value. Asking it is what the command does: it also refuses a plan on which no
//! answer would mean anything, checks the answer, and gives a [`Solution`] that says whether a requirement fails.
//!
//! ```
//! use std::time::Duration;
//!
//! use floorsight::{Cell, Control, EscapeOptions, ReadOptions, Status};
//!
//! // Two people in a room with a door at each end: they can share one.
//! let text = "map = '''\n#########\n+.@...@.+\n#########\n'''";
//! let plan = floorsight::read(text.as_bytes(), &ReadOptions::new())?.plans.remove(0);
//! assert_eq!(plan.people(), [Cell::new(1, 2), Cell::new(1, 6)]);
//!
//! let control = Control::new().time_limit(Duration::from_secs(10));
//! let answer = floorsight::escape(&plan, &EscapeOptions::new(), &control)?;
//! assert_eq!((answer.status, answer.value, answer.doors[0].people), (Status::Optimal, 1, 2));
//! # Ok::<(), floorsight::Error>(())
//! ```
//!
//! A point of a building is an x and a y in metres, with y up. A [`Cell`] of a grid is a row and a column, from 0 at the
//! top left. Headings are degrees clockwise from up.
//!
//! All but `sneak` are NP-hard, and a new [`Control`] sets no time limit. A search that is stopped
//! returns its best answer and a proven bound, and its [`Status`] says so. A requirement that cannot be
//! met is a status too; an [`Error`] is for bad input and for limits on size.
//!
//! Answers implement `serde::Serialize`, and give the JSON of the `floorsight` command. The library never
//! prints or exits.
//!
//! | feature | adds |
//! |---|---|
//! | `render` | `picture`, as SVG or PNG, and the web page of a [`Report`] |
//! | `pdf`, `svg`, `images`, `xlsx` | The reader of that format. `images` also reads ROS maps |
//! | `readers` | All of these readers |
//! | `cli` | The command, and all of the above. It is on by default; turn it off with `default-features = false` |

#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, reason = "the whole build finds what is unused"))]

#[cfg(feature = "cli")]
extern crate self as floorsight;

mod analysis;
mod barrier;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "editor")]
mod contest;
mod control;
#[cfg(feature = "editor")]
#[doc(hidden)]
#[allow(missing_docs, reason = "it is public only to reach its host in `web/`")]
pub mod editor;
mod formats;
mod plan;
mod question;
#[cfg(feature = "render")]
mod render;
mod sight;
#[cfg(test)]
mod testing;
pub mod verify;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(feature = "cli")]
use floorsight_base::lp;
use floorsight_base::{error, lists, message, partition};
use floorsight_solvers::{cover, steiner};

pub use analysis::{AimOptions, PlaceOptions, aim, place};
pub use analysis::{AimedCamera, BlindArea, CameraAnswer, Coverage, CurvePoint, Share, Status, Zone};
pub use analysis::{BillLine, Blackout, Head, Mask, MaskPart, TaskView, UnseenDoor};
pub use analysis::{Cable, CameraFault, CameraRule, Change, ChangeKind, Changes, HubLoad, Wiring};
pub use analysis::{Entrance, Sighting, SneakAnswer, SneakOptions, SneakRoute, sneak};
pub use analysis::{EscapeAnswer, EscapeOptions, EscapeRoute, OpenedDoor, escape};
pub use analysis::{GuardAnswer, GuardOptions, Place, guard};
pub use analysis::{Landmark, MapPoint, Track, Walker};
pub use analysis::{LineKind, Quote, QuoteLine, Sums};
pub use analysis::{Report, ReportOptions};
#[cfg(feature = "cli")]
pub use cli::run_command;
pub use control::{Control, Progress};
pub use error::{Error, ErrorKind, Location, Result};
pub use formats::{CameraEntry, Defaults, LegendEntry, ModelEntry, PlanBuilder};
pub use formats::{Format, ReadOptions, Reading, Role, Scale, read, read_file};
pub use message::{Hint, Message};
pub use plan::{CameraStatus, DoorEntry, FloorEntry, HeadEntry, PersonEntry, PoleEntry, Sight, SolidEntry, Task};
pub use plan::{Cell, Density, Direction, Drawing, Kind, Mounts, Must, Plan, Shape};
pub use plan::{HubEntry, ItemEntry, Length, QuoteEntry, Units, WindowEntry, ZoneEntry};
pub use question::{Answer, Question, Solution, report};
#[cfg(feature = "render")]
pub use render::{Audience, PictureFormat, Rendering, Subject, picture};
