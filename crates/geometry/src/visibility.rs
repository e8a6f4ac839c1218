//! Visibility polygons by triangular expansion (Bungiu, Hemmer, Hershberger, Huang and Kröller, 2014).
//!
//! A wedge of sight leaves the eye through each side of its triangle. In the next triangle, the far corner either
//! splits the wedge or sends it whole through one of the two other sides. A wedge ends on a wall, and the ends, taken
//! from right to left, are the polygon. A query costs one step for each triangle that each wedge enters.

use kurbo::{Line, Point, Rect, Vec2};

use crate::Region;
use crate::lattice::{STEPS, sides};
use crate::measure::foot;
use crate::mesh::{Mesh, NONE, in_steps, next, turns_left};

/// What can be seen from any point among fixed blockers.
#[derive(Clone, Debug)]
pub struct Visibility {
    mesh: Mesh,
    /// Whether each triangle is outside the blockers.
    free: Vec<bool>,
    /// What lies ahead of a wedge that enters a triangle by each side.
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    /// The corner that faces the side.
    apex: Vec2,
    /// The entries beyond the sides to the right and the left of the apex, or [`NONE`] for a wall.
    right: u32,
    left: u32,
}

/// The sight between two rays, as it reaches a side. All four vectors start at the eye.
#[derive(Clone, Copy)]
struct Wedge {
    entry: u32,
    right_end: Vec2,
    left_end: Vec2,
    right_ray: Vec2,
    left_ray: Vec2,
}

/// The entry that sight takes when it leaves a triangle by `side`.
fn beyond(mesh: &Mesh, free: &[bool], side: usize) -> u32 {
    let twin = mesh.twins[side];
    if twin != NONE && free[twin as usize / 3] { twin } else { NONE }
}

impl Visibility {
    /// Prepares for views among `blockers`, which the sides of `frame` end. Costs about O(n log n) for n corners.
    pub fn new(blockers: &Region, frame: Rect) -> Self {
        let space = Region::rect(frame).difference(blockers);
        let mesh = Mesh::new(&space.lattice_rings().flat_map(|ring| sides(ring)).collect::<Vec<_>>(), space.bounds());
        let free = mesh.inside();
        let entry = |side| {
            let (right, left) = (next(side), next(next(side)));
            Entry { apex: mesh.starts[left], right: beyond(&mesh, &free, right), left: beyond(&mesh, &free, left) }
        };
        Self { entries: (0..mesh.starts.len()).map(entry).collect(), mesh, free }
    }

    /// The star-shaped polygon that `eye` sees, counter-clockwise.
    ///
    /// It is exact within `reach` metres, which may be infinite. Farther out it may lack some of what is seen. It is
    /// empty if the eye is inside a blocker or outside the frame. An eye on an edge sees the free side, and is then a
    /// corner of the polygon. A line of sight with no width sees nothing.
    pub fn polygon(&self, eye: Point, reach: f64) -> Vec<Point> {
        let mut polygon = Vec::new();
        self.polygon_into(eye, reach, &mut polygon);
        polygon
    }

    /// Replaces the contents of `out` with the [`polygon`](Self::polygon).
    pub fn polygon_into(&self, eye: Point, reach: f64, out: &mut Vec<Point>) {
        out.clear();
        let eye = in_steps(eye);
        let Some(triangle) = self.mesh.locate(eye) else { return };
        let mut wedges = Vec::with_capacity(24);
        let around = [2, 1, 0].map(|side| self.wedge(3 * triangle + side, eye));
        if !around.iter().all(|wedge| turns_left(wedge.right_ray, wedge.left_ray)) {
            self.wedges_from_rim(triangle, eye, &mut wedges);
        } else if self.free[triangle] {
            wedges.extend(around);
        }
        if reach == f64::INFINITY {
            self.expand(eye, wedges, |_| false, out);
        } else {
            let limit = (reach * STEPS).powi(2);
            let out_of_reach = |&Wedge { right_end, left_end, .. }: &Wedge| {
                right_end.hypot2().min(left_end.hypot2()) > limit
                    && foot(Line::new(right_end.to_point(), left_end.to_point()), Point::ZERO).to_vec2().hypot2()
                        > limit
            };
            self.expand(eye, wedges, out_of_reach, out);
        }
    }

    /// The wedge from `eye` through the whole of `side`.
    fn wedge(&self, side: usize, eye: Vec2) -> Wedge {
        let (right, left) = (self.mesh.starts[side] - eye, self.mesh.starts[next(side)] - eye);
        Wedge {
            entry: beyond(&self.mesh, &self.free, side),
            right_end: right,
            left_end: left,
            right_ray: right,
            left_ray: left,
        }
    }

    /// The first wedges, clockwise, of an eye on a side or a corner of `triangle`: those of all triangles that meet
    /// there. Each gap that a blocker leaves between them is a wedge that ends at the eye itself.
    #[cold]
    fn wedges_from_rim(&self, triangle: usize, eye: Vec2, wedges: &mut Vec<Wedge>) {
        let (mut triangles, mut open) = (vec![triangle], Vec::new());
        let mut done = 0;
        while let Some(&triangle) = triangles.get(done) {
            done += 1;
            for side in 3 * triangle..3 * triangle + 3 {
                let (wedge, twin) = (self.wedge(side, eye), self.mesh.twins[side]);
                if turns_left(wedge.right_ray, wedge.left_ray) {
                    open.extend(self.free[triangle].then_some(wedge));
                } else if twin != NONE && !triangles.contains(&(twin as usize / 3)) {
                    triangles.push(twin as usize / 3);
                }
            }
        }
        let bearing = |wedge: &Wedge| (wedge.right_ray.normalize() + wedge.left_ray.normalize()).atan2();
        open.sort_by(|a, b| bearing(b).total_cmp(&bearing(a)));
        for (wedge, following) in sides(&open) {
            wedges.push(wedge);
            if wedge.right_ray != following.left_ray {
                let zero = Vec2::ZERO;
                wedges.push(Wedge { entry: NONE, right_end: zero, left_end: zero, right_ray: zero, left_ray: zero });
            }
        }
    }

    /// Follows the `wedges`, from the last to the first, to walls or until they `stop`.
    #[inline(always)]
    fn expand(&self, eye: Vec2, mut wedges: Vec<Wedge>, stop: impl Fn(&Wedge) -> bool, out: &mut Vec<Point>) {
        let mut last = Vec2::splat(f64::NAN);
        while let Some(mut wedge) = wedges.pop() {
            while let Some(entry) = self.entries.get(wedge.entry as usize).filter(|_| !stop(&wedge)) {
                let apex = entry.apex - eye;
                if !turns_left(wedge.right_ray, apex) {
                    (wedge.entry, wedge.right_end) = (entry.left, apex);
                    continue;
                }
                if turns_left(apex, wedge.left_ray) {
                    wedges.push(Wedge { entry: entry.left, right_end: apex, right_ray: apex, ..wedge });
                    wedge.left_ray = apex;
                }
                (wedge.entry, wedge.left_end) = (entry.right, apex);
            }
            for corner in [wedge.hit(wedge.right_ray), wedge.hit(wedge.left_ray)] {
                if corner != last {
                    out.push(Point::new((eye.x + corner.x) / STEPS, (eye.y + corner.y) / STEPS));
                    last = corner;
                }
            }
        }
        if out.first() == out.last() {
            out.pop();
        }
    }
}

impl Wedge {
    /// Where `ray` meets the side. However flat their angle, the point is on the side.
    #[inline(always)]
    fn hit(&self, ray: Vec2) -> Vec2 {
        let (to_right, to_left) = (self.right_end.cross(ray), ray.cross(self.left_end));
        if to_right <= 0.0 {
            self.right_end
        } else if to_left <= 0.0 {
            self.left_end
        } else {
            self.right_end.lerp(self.left_end, to_right / (to_right + to_left))
        }
    }
}
