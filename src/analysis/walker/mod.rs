//! The walker of `sneak` and `guard`: the places that it goes between, its body, and the doors on its way.

mod narrow;
mod place;
mod track;

pub(super) use narrow::{groups, narrow_doors};
pub(crate) use place::{Area, Areas};
pub use place::{MapPoint, Place};
pub use track::{Landmark, Track, Walker};

use crate::error::{Error, Result};
use crate::message::{Hint, Message};
use crate::plan::{Body, Cell, Plan};

/// The side of the body in a plan with shapes, unless another is given.
const USUAL_METRES: f64 = 0.5;
/// The most cells on a side of the body. Some steps take time with its area.
const MOST_CELLS: usize = 100;
/// How many narrow doors a warning names before it only counts.
const MOST_NAMED: usize = 12;

/// The side of the walker that was asked for, as the bits of its metres, so that options can be `Eq`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct BodySize(Option<u64>);

impl BodySize {
    pub(super) fn of(metres: f64) -> Self {
        Self(Some(metres.to_bits()))
    }

    pub(crate) fn metres(self) -> Option<f64> {
        self.0.map(f64::from_bits)
    }

    pub(super) fn on(self, plan: &Plan) -> Result<Body> {
        let has_shapes = plan.sketch.as_ref().is_some_and(|sketch| !sketch.shapes.is_empty());
        let metres = self.metres().unwrap_or(if has_shapes { USUAL_METRES } else { 0.0 });
        if !(0.0..f64::INFINITY).contains(&metres) {
            return Err(Error::input(format!("the body must be a number of metres from 0, not {metres}")));
        }
        let side = ((metres / plan.cell_size + 1e-9) as usize).max(1);
        let help = format!("give a smaller {}, in metres", Hint::Body.named());
        if side > plan.rows.min(plan.cols) {
            return Err(Error::input(format!("a body of {metres} m is wider than the plan")).with_help(help));
        }
        if side > MOST_CELLS {
            let message = format!("a body of {metres} m is {side} cells wide, above the limit of {MOST_CELLS}");
            return Err(Error::limit(message).with_help(format!("{help}, or a coarser {}", Hint::CellSize.named())));
        }
        Ok(Body::new(plan, side))
    }
}

/// The warning that the body cannot pass `doors`, if there are any.
pub(super) fn narrow_warning(doors: &[Cell], body_cells: usize) -> Option<Message> {
    let doors = match doors {
        [] => return None,
        [door] => format!("door at {door}"),
        _ => format!("doors at {}", crate::message::joined(doors.iter(), MOST_NAMED)),
    };
    Some(Message::new(&format!(
        "a walker {body_cells} cells wide cannot pass the {doors}; if people can, give a smaller {}",
        Hint::Body.named()
    )))
}

/// The warning that walls alone stop the walker between `ends`, as in "from the outside to (3, 4)".
pub(super) fn walled_off_warning(ends: &str, body_cells: usize) -> Message {
    let body = if body_cells > 1 { format!(", or give a smaller {}", Hint::Body.named()) } else { String::new() };
    Message::new(&format!(
        "walls alone allow no walk {ends}, so this says nothing about cameras; look for a door that the plan lacks{body}"
    ))
}
