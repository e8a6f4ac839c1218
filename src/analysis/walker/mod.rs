//! The walker of `sneak` and `guard`: the places that it goes between, its body, and the doors on its way.

mod narrow;
mod place;
mod track;

pub(super) use narrow::{groups, narrow_doors};
pub(super) use place::zones_called;
pub(crate) use place::{Area, Areas};
pub use place::{MapPoint, Place};
pub use track::{Landmark, Track, Walker};

use crate::error::{Error, Result};
use crate::message::{Hint, Message, joined};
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

    /// The metres that were asked for, or else the `usual` ones.
    pub(super) fn checked(self, usual: f64) -> Result<f64> {
        match self.metres().unwrap_or(usual) {
            metres if (0.0..f64::INFINITY).contains(&metres) => Ok(metres),
            metres => Err(Error::input(format!("the body must be a number of metres from 0, not {metres}"))),
        }
    }

    pub(super) fn on(self, plan: &Plan) -> Result<Body> {
        let has_shapes = plan.sketch.as_ref().is_some_and(|sketch| !sketch.shapes.is_empty());
        let metres = self.checked(if has_shapes { USUAL_METRES } else { 0.0 })?;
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

/// The steps of a `path` of turns.
pub(crate) fn steps(path: &[Cell]) -> u64 {
    path.windows(2).map(|leg| u64::from(leg[0].row.abs_diff(leg[1].row) + leg[0].col.abs_diff(leg[1].col))).sum()
}

/// The warning that the body cannot pass `doors`, if there are any. In a building the `walker` names them.
pub(super) fn narrow_warning(doors: &[Cell], body_cells: usize, walker: Option<&Walker>) -> Option<Message> {
    let noun = match doors {
        [] => return None,
        [_] => "door",
        _ => "doors",
    };
    let (width, doors) = match walker {
        Some(walker) => {
            let door = |door: &Landmark| {
                format!("{}{}", if door.name.is_some() { "" } else { "at " }, door.in_units(walker.units))
            };
            (walker.units.length(walker.body), joined(walker.too_narrow.iter().map(door), MOST_NAMED))
        }
        None => (format!("{body_cells} cells"), format!("at {}", joined(doors.iter(), MOST_NAMED))),
    };
    let help = format!("if people can, give a smaller {}", Hint::Body.named());
    Some(Message::new(&format!("a walker {width} wide cannot pass the {noun} {doors}; {help}")))
}

/// The warning that walls alone stop the walker between `ends`, as in "from the outside to (3, 4)".
pub(super) fn walled_off_warning(ends: &str, may_shrink: bool) -> Message {
    let body = if may_shrink { format!(", or give a smaller {}", Hint::Body.named()) } else { String::new() };
    Message::new(&format!(
        "walls alone allow no walk {ends}, so this says nothing about cameras; look for a door that the plan lacks{body}"
    ))
}
