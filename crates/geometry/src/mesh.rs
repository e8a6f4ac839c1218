//! A constrained Delaunay triangulation, flattened into arrays, and point location in it.
//!
//! Coordinates here are in steps of the lattice, so corners are whole numbers. Triangle `t` has the sides `3t`,
//! `3t + 1` and `3t + 2`, counter-clockwise.

use std::collections::HashMap;

use kurbo::{Point, Rect, Vec2};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use crate::lattice::{Node, STEPS};

/// Stands for the side beyond one that has none.
pub(crate) const NONE: u32 = u32::MAX;

/// Whether `b` points to the left of `a`, exactly.
///
/// Rounding keeps the order of two products or makes them equal, and then their rounding errors decide.
#[inline(always)]
pub(crate) fn turns_left(a: Vec2, b: Vec2) -> bool {
    #[cold]
    fn by_errors(a: Vec2, b: Vec2, product: f64) -> bool {
        a.x.mul_add(b.y, -product) > a.y.mul_add(b.x, -product)
    }
    let (left, right) = (a.x * b.y, a.y * b.x);
    if left == right { by_errors(a, b, left) } else { left > right }
}

/// `point` in steps, rounded to a 2²¹st of a step, or 5 picometres, so that its way to any corner is exact.
pub(crate) fn in_steps(point: Point) -> Vec2 {
    const PARTS: f64 = (1 << 21) as f64;
    (point.to_vec2() * (STEPS * PARTS)).round() * (1.0 / PARTS)
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Mesh {
    /// Where each side starts.
    pub starts: Vec<Vec2>,
    /// The same side of the triangle beyond, or [`NONE`] on the convex hull.
    pub twins: Vec<u32>,
    /// Whether each side lies on one of the given edges.
    pub on_edge: Vec<bool>,
    /// A triangle near the middle of each square of a grid over `bounds`, row by row.
    seeds: Vec<u32>,
    bounds: Rect,
    columns: usize,
    squares_per_step: f64,
}

/// The side that follows `side` in its triangle.
pub(crate) fn next(side: usize) -> usize {
    if side % 3 == 2 { side - 2 } else { side + 1 }
}

impl Mesh {
    /// Triangulates around `edges`, none of which cross, and which lie within `bounds`, in metres.
    pub fn new(edges: &[(Node, Node)], bounds: Rect) -> Self {
        let position = |node: Node| Point2::new(f64::from(node.x), f64::from(node.y));
        let corners = edges.iter().flat_map(|&(from, to)| [from, to]).map(position).collect();
        let mut triangulation = ConstrainedDelaunayTriangulation::<Point2<f64>>::bulk_load(corners)
            .expect("whole numbers under 2³⁰ are valid coordinates");
        let handles: HashMap<_, _> = (triangulation.vertices())
            .map(|vertex| ((vertex.position().x as i32, vertex.position().y as i32), vertex.fix()))
            .collect();
        for (from, to) in edges {
            let added = triangulation.try_add_constraint(handles[&(from.x, from.y)], handles[&(to.x, to.y)]);
            debug_assert!(!added.is_empty(), "an edge crosses another");
        }
        let sides: Vec<_> = triangulation.inner_faces().flat_map(|face| face.adjacent_edges()).collect();
        let mut side_of = vec![NONE; triangulation.num_directed_edges()];
        for (side, edge) in sides.iter().enumerate() {
            side_of[edge.index()] = side as u32;
        }
        let mut mesh = Self {
            starts: sides.iter().map(|edge| Vec2::new(edge.from().position().x, edge.from().position().y)).collect(),
            twins: sides.iter().map(|edge| side_of[edge.rev().index()]).collect(),
            on_edge: sides.iter().map(|edge| edge.is_constraint_edge()).collect(),
            bounds: bounds.scale_from_origin(STEPS).inflate(1.0, 1.0),
            ..Self::default()
        };
        mesh.sow();
        mesh
    }

    pub fn triangle_count(&self) -> usize {
        self.starts.len() / 3
    }

    /// Whether each triangle is inside the edges, by a flood from the hull: each edge leads in or out.
    pub fn inside(&self) -> Vec<bool> {
        let mut inside = vec![None; self.triangle_count()];
        let mut entries = Vec::from_iter(self.twins.iter().position(|&twin| twin == NONE).map(|side| (side, false)));
        while let Some((entry, from_inside)) = entries.pop() {
            if inside[entry / 3].is_none() {
                let here = from_inside != self.on_edge[entry];
                inside[entry / 3] = Some(here);
                let twins = [next(entry), next(next(entry))].map(|side| self.twins[side]);
                entries.extend(twins.into_iter().filter(|&twin| twin != NONE).map(|twin| (twin as usize, here)));
            }
        }
        inside.into_iter().map(|inside| inside == Some(true)).collect()
    }

    /// Lays a grid of about one square a triangle, from which walks start.
    fn sow(&mut self) {
        if self.starts.is_empty() {
            return;
        }
        let count = self.triangle_count() as f64;
        self.squares_per_step = (count / self.bounds.area()).sqrt().min(count / self.bounds.size().max_side());
        let squares = |steps: f64| (steps * self.squares_per_step) as usize + 1;
        let (columns, rows) = (squares(self.bounds.width()), squares(self.bounds.height()));
        self.columns = columns;
        for square in 0..rows * columns {
            let middle = Vec2::new((square % columns) as f64 + 0.5, (square / columns) as f64 + 0.5);
            let middle = (self.bounds.origin().to_vec2() + middle / self.squares_per_step).round();
            let neighbour = square.checked_sub(if square % columns == 0 { columns } else { 1 });
            let (Ok(seed) | Err(seed)) = self.walk(neighbour.map_or(0, |square| self.seeds[square] as usize), middle);
            self.seeds.push(seed as u32);
        }
    }

    /// A triangle that has `point` inside it or on its rim.
    pub fn locate(&self, point: Vec2) -> Option<usize> {
        if !self.bounds.contains(point.to_point()) {
            return None;
        }
        let square = (point - self.bounds.origin().to_vec2()) * self.squares_per_step;
        let seed = self.seeds.get(square.y as usize * self.columns + square.x as usize)?;
        self.walk(*seed as usize, point).ok()
    }

    /// Walks to the triangle of `point`, or fails with the one where it leaves the hull.
    ///
    /// A fixed order of trying the sides can circle for ever in a constrained triangulation, and a random one cannot
    /// (Devillers, Pion and Teillaud, 2002).
    fn walk(&self, mut triangle: usize, point: Vec2) -> Result<usize, usize> {
        let mut random = 1_u32;
        loop {
            random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let first = 3 * triangle + (random >> 16) as usize % 3;
            let parts = |&side: &usize| turns_left(self.starts[next(side)] - point, self.starts[side] - point);
            match [first, next(first), next(next(first))].into_iter().find(parts).map(|side| self.twins[side]) {
                None => return Ok(triangle),
                Some(NONE) => return Err(triangle),
                Some(twin) => triangle = twin as usize / 3,
            }
        }
    }
}
