//! Regions laid over each other, cut into triangles.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::string::clip::ClipRule;
use i_overlay::string::overlay::StringOverlay;
use kurbo::{Line, Point, Rect};

use crate::Region;
use crate::lattice::{STEPS, sides};
use crate::mesh::{Mesh, NONE, in_steps, next, turns_left};

/// The middle of a face with no room for a circle of this radius may have been rounded across the edge of a layer.
const SLIVER: f64 = 1e-4;

/// A rectangle cut into triangles, each of which lies wholly inside or outside each of some regions, its layers.
///
/// Triangle `t` has the sides `3t`, `3t + 1` and `3t + 2`, counter-clockwise. A *face* is a largest set of triangles
/// that no layer's edge parts. Crossings are rounded to 10 micrometres, so a face that lies wholly within that of
/// an edge may be given to either side of it.
#[derive(Clone, Debug)]
pub struct Mosaic {
    mesh: Mesh,
    face_of: Vec<u32>,
    /// For each face, its roomiest triangle and the layers that hold it.
    faces: Vec<(usize, Vec<usize>)>,
}

impl Mosaic {
    /// Cuts up `frame`. Costs O(n log n) for n edges and crossings, and a test of each face in each layer near it.
    pub fn new(frame: Rect, layers: &[&Region]) -> Self {
        let frame = Region::rect(frame);
        let mut overlay = StringOverlay::new(64);
        frame.lattice_rings().for_each(|ring| overlay.add_shape_contour(ring));
        let rings = layers.iter().copied().chain([&frame]).flat_map(Region::lattice_rings);
        rings.flat_map(|ring| sides(ring)).for_each(|(a, b)| overlay.add_string_line([a, b]));
        let paths = overlay.clip_string_lines(FillRule::NonZero, ClipRule { invert: false, boundary_included: true });
        let edges: Vec<_> = paths.iter().flat_map(|path| path.windows(2)).map(|ends| (ends[0], ends[1])).collect();
        let mesh = Mesh::new(&edges, frame.bounds());
        let mut mosaic = Self { face_of: vec![NONE; mesh.triangle_count()], mesh, faces: Vec::new() };
        for first in 0..mosaic.triangle_count() {
            if mosaic.face_of[first] == NONE {
                let triangles = mosaic.flood(first);
                let circles = triangles.iter().map(|&triangle| (triangle, mosaic.incircle(triangle)));
                let (roomiest, (middle, radius)) =
                    circles.max_by(|a, b| a.1.1.total_cmp(&b.1.1)).expect("it has `first`");
                let mut samples = vec![middle];
                if radius < SLIVER {
                    let sides = triangles.iter().flat_map(|triangle| 3 * triangle..3 * triangle + 3);
                    let along = |Line { p0, p1 }| [0.0, 0.31, 0.57].map(|share| p0.lerp(p1, share));
                    samples.extend(sides.flat_map(|side| along(mosaic.side(side))));
                }
                mosaic.faces.push((roomiest, (0..layers.len()).filter(|&at| holds(layers[at], &samples)).collect()));
            }
        }
        mosaic
    }

    /// Gives the next number to the face of `first`, and returns its triangles.
    fn flood(&mut self, first: usize) -> Vec<usize> {
        let (mut stack, mut triangles) = (vec![first], Vec::new());
        while let Some(triangle) = stack.pop() {
            if std::mem::replace(&mut self.face_of[triangle], self.faces.len() as u32) == NONE {
                triangles.push(triangle);
                let open = (3 * triangle..3 * triangle + 3).filter(|&side| !self.mesh.on_edge[side]);
                stack.extend(open.filter_map(|side| self.twin(side)).map(|twin| twin / 3));
            }
        }
        triangles
    }

    /// How many triangles there are.
    pub fn triangle_count(&self) -> usize {
        self.face_of.len()
    }

    /// How many faces there are.
    pub fn face_count(&self) -> usize {
        self.faces.len()
    }

    /// The face that `triangle` is in.
    pub fn face(&self, triangle: usize) -> usize {
        self.face_of[triangle] as usize
    }

    /// The layers that hold `face`, in rising order.
    pub fn layers(&self, face: usize) -> &[usize] {
        &self.faces[face].1
    }

    /// The triangle of `face` with the largest circle in it.
    pub fn roomiest(&self, face: usize) -> usize {
        self.faces[face].0
    }

    /// The centre and the radius of the largest circle in `triangle`.
    pub fn incircle(&self, triangle: usize) -> (Point, f64) {
        let [ab, bc, ca] = [0, 1, 2].map(|side| self.side(3 * triangle + side));
        let (along, across) = (ab.p1 - ab.p0, ca.p0 - ab.p0);
        let perimeter = ab.length() + bc.length() + ca.length();
        (ab.p0 + (along * ca.length() + across * ab.length()) / perimeter, along.cross(across) / perimeter)
    }

    /// Where `side` lies. Its triangle is on its left.
    pub fn side(&self, side: usize) -> Line {
        let [from, to] = [side, next(side)].map(|side| self.mesh.starts[side]).map(|at| (at.x / STEPS, at.y / STEPS));
        Line::new(from, to)
    }

    /// The side of the same triangle that starts where `side` ends.
    pub fn next(side: usize) -> usize {
        next(side)
    }

    /// The same side of the triangle beyond, unless it lies on the frame.
    pub fn twin(&self, side: usize) -> Option<usize> {
        Some(self.mesh.twins[side]).filter(|&twin| twin != NONE).map(|twin| twin as usize)
    }

    /// A triangle that has `point` inside it or on its rim, unless it is outside the frame.
    pub fn locate(&self, point: Point) -> Option<usize> {
        self.mesh.locate(in_steps(point))
    }

    /// The triangles that `line` passes, in order, each with the share of the line that lies before its far side. The
    /// last share is 1, unless the line starts outside the frame or leaves it.
    pub fn trace(&self, line: Line) -> impl Iterator<Item = (usize, f64)> {
        let (start, along) = (in_steps(line.p0), in_steps(line.p1) - in_steps(line.p0));
        let corner = move |side: usize| self.mesh.starts[side] - start;
        let exit = move |triangle: usize| {
            let is_left = |side: usize| turns_left(along, corner(side));
            (3 * triangle..3 * triangle + 3).find(|&side| !is_left(side) && is_left(next(side)))
        };
        // Corners on the line count as right of it, so a line along a side is in the triangle to its left.
        let nudge = (line.p1 - line.p0).normalize().turn_90() * 1e-9;
        let mut ahead = [line.p0, line.p0 + nudge].into_iter().filter_map(|point| self.locate(point));
        let mut ahead = ahead.find(|&triangle| along.hypot2() == 0.0 || exit(triangle).is_some());
        std::iter::from_fn(move || {
            let triangle = ahead.take()?;
            let Some(side) = exit(triangle) else { return Some((triangle, 1.0)) };
            let (from, to) = (corner(side), corner(next(side)));
            let share = (from.cross(to - from) / along.cross(to - from)).clamp(0.0, 1.0);
            ahead = self.twin(side).filter(|_| share < 1.0).map(|twin| twin / 3);
            Some((triangle, share))
        })
    }
}

/// Whether `layer` holds the face that has these `samples`. Where they disagree, the farthest from its edge decides.
fn holds(layer: &Region, samples: &[Point]) -> bool {
    let first = layer.contains(samples[0]);
    if samples[1..].iter().all(|&sample| layer.contains(sample) == first) {
        return first;
    }
    let depths = samples.iter().filter_map(|&sample| Some((layer.nearest_on_edge(sample)?.distance(sample), sample)));
    depths.max_by(|a, b| a.0.total_cmp(&b.0)).is_some_and(|(_, sample)| layer.contains(sample))
}
