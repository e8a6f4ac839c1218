//! A grid plan and the answers on it. A floor unit is a cell.

mod cameras;
mod density;
mod guard;
mod outline;
mod plan;
mod routes;
mod shading;
mod wedge;

pub(in crate::render) use self::plan::is_shown_zone;
pub(in crate::render) use self::routes::leave_grid;
use super::frame::Frame;
use super::lettering::Lettering;
use super::scene::{Level, Scene};
use crate::plan::Plan;

impl<'a> Scene<'a> {
    /// An empty grid of about `room`, a width and a height, with a ring of outside if a route goes `beyond` it.
    pub(in crate::render) fn of_grid(plan: &'a Plan, lettering: &'a Lettering, room: (f64, f64), beyond: bool) -> Self {
        let frame = Frame::of_grid(plan, room, beyond);
        let mut scene = Self::new(plan, lettering, frame);
        let bar = frame.scale_bar(plan.units, &format!("  ·  one cell is {}", plan.units.length(plan.cell_size)));
        scene.add(Level::Axes, [bar].into_iter().chain(frame.rulers(plan.units)).chain([frame.ticks(plan)]).collect());
        scene
    }
}
