//! Where each camera faces: a wedge as wide as its field of view, or an arrow for each ray.
//!
//! A wedge has a size in pixels, so on a large floor it is metres long. It is cut where sight ends and at private
//! floor, since a reader takes it for what the camera sees.

use std::fmt::Write;

use super::markup::{disc, mark, round, shape};
use super::scene::{Level, Scene};
use super::stand::Stand;
use crate::plan::{Cell, Direction, Must, Plan};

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
                let arrows: String = stand.rays.iter().map(|&ray| arrow(ray, radius, colour)).collect();
                self.add(Level::Headings, mark(at, "", &arrows));
                continue;
            }
            let (lens, length) = (self.plan.lens(&stand.camera), radius * 2.7);
            let most = (MOST_ENLARGED * length / self.frame.scale).min(lens.reach.max(0.5));
            let mut outline = format!("M{} {}", round(at.x), round(at.y));
            let rays = (lens.fov / RAY_STEP).ceil();
            for ray in 0..=rays as u32 {
                let (right, up) = (heading + lens.fov * (f64::from(ray) / rays - 0.5)).to_radians().sin_cos();
                let pixels = self.frame.scale * free_length(self.plan, stand.camera.cell, [right, -up], most);
                _ = write!(outline, " {:.1} {:.1}", at.x + right * pixels, at.y - up * pixels);
            }
            let clip = self.clip(&outline);
            self.add(
                Level::Headings,
                format!("<g {clip}>{}</g>", mark(at, "", &wedge(heading, lens.fov, length, colour))),
            );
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

fn wedge(heading: f64, fov: f64, length: f64, colour: &str) -> String {
    let fill = format!("{colour}55");
    if fov > 359.0 {
        return disc(length * 0.7, &fill, colour, 0.8);
    }
    let rim = |degrees: f64| {
        let (right, up) = degrees.to_radians().sin_cos();
        format!("{} {}", round(right * length), round(-up * length))
    };
    let (from, to, large) = (rim(heading - fov / 2.0), rim(heading + fov / 2.0), u8::from(fov > 180.0));
    shape(&format!("M0 0L{from}A{0} {0} 0 {large} 1 {to}z", round(length)), &fill, colour, 0.8)
}

fn arrow(ray: Direction, radius: f64, colour: &str) -> String {
    let [base, half, length] = [radius * 1.2, radius * 0.55, radius * 0.8].map(round);
    let head = shape(&format!("M-{half}-{base}l{half}-{length} {half} {length}z"), colour, "none", 0.0);
    format!(r#"<g transform="rotate({})">{head}</g>"#, 90 * ray as u32)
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
