//! Where each camera faces: a wedge as wide as its field of view, or an arrow for each ray.
//!
//! A wedge has a size in pixels, so on a large floor it is metres long. It is cut where sight ends and at private
//! floor, since a reader takes it for what the camera sees.

use crate::plan::{Cell, Must, Plan};
use crate::render::picture::badges::{arrowhead, towards, wedge};
use crate::render::picture::list::{Figure, line_data};
use crate::render::picture::scene::{Level, Scene};
use crate::render::picture::stand::Stand;

/// The most that the report enlarges a mark, on a small screen.
const MOST_ENLARGED: f64 = 1.8;
/// The degrees between the rays that find the walls.
const RAY_STEP: f64 = 3.0;

impl Scene<'_> {
    /// Shows where each camera faces.
    pub(in crate::render) fn headings(&mut self, stands: &[Stand]) -> &mut Self {
        let radius = self.mark_radius(stands.len());
        for stand in stands.iter().filter(|_| radius >= 2.0) {
            let Some(heading) = stand.camera.heading else { continue };
            let (at, colour) = (self.frame.centre(stand.camera.cell), stand.colour());
            if !stand.rays.is_empty() {
                let arrow = |&ray| arrowhead(f64::from(90 * ray as u32), radius * 0.9, colour, radius * 2.1);
                self.add(Level::Headings, Figure::from_iter(stand.rays.iter().map(arrow)).mark(at));
                continue;
            }
            let (lens, length) = (self.plan.lens(&stand.camera), radius * 2.7);
            let most = (MOST_ENLARGED * length / self.frame.scale).min(lens.reach.max(0.5));
            let rays = (lens.sensor.fov / RAY_STEP).ceil();
            let ends = (0..=rays as u32).map(|ray| {
                let way = towards(heading + lens.sensor.fov * (f64::from(ray) / rays - 0.5));
                at + way * self.frame.scale * free_length(self.plan, stand.camera.cell, [way.x, way.y], most)
            });
            let outline = line_data([at].into_iter().chain(ends)) + "z";
            self.add(Level::Headings, wedge(heading, lens.sensor.fov, length, colour).mark(at).clipped(outline));
        }
        self
    }
}

/// How many cells, up to `most`, a ray from the centre of `from` runs before it enters a cell that blocks sight or is
/// private. `direction` is right and down, of length 1.
fn free_length(plan: &Plan, from: Cell, direction: [f64; 2], most: f64) -> f64 {
    let across = direction.map(|part| part.abs().recip());
    let (mut cell, mut next) = ([from.col, from.row], across.map(|length| length / 2.0));
    loop {
        let axis = usize::from(next[1] < next[0]);
        cell[axis] += direction[axis].signum() as i32;
        let symbol = plan.index(Cell::new(cell[1], cell[0])).map(|index| plan.symbol(index));
        if next[axis] >= most || symbol.is_some_and(|symbol| symbol.blocks_sight() || symbol.must == Some(Must::Hide)) {
            return next[axis].min(most);
        }
        next[axis] += across[axis];
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::Symbol;
    use crate::testing::trials;

    #[test]
    fn a_ray_ends_where_small_steps_first_meet_a_wall() {
        trials(300, |rng| {
            let grid = (0..81).map(|at| if at != 40 && rng.f64() < 0.2 { Symbol::WALL } else { Symbol::FLOOR });
            let plan = Plan::new(9, 9, grid.collect(), Symbol::built_in());
            let (right, down) = (rng.f64() * std::f64::consts::TAU).sin_cos();
            let is_wall = |length: &f64| {
                let [row, col] = [down, right].map(|part| (4.5 + part * length).floor() as i32);
                plan.kind(Cell::new(row, col)) == crate::Kind::Wall
            };
            let length = free_length(&plan, Cell::new(4, 4), [right, down], 4.0);
            let mut steps = (0..4000).map(|step| f64::from(step) / 1000.0);
            assert!(steps.find(is_wall).is_none_or(|first| first >= length - 1e-9));
            assert!(length == 4.0 || is_wall(&(length + 1e-9)));
        });
    }
}
