//! The straight sides of a ring of pixel edges.
//!
//! Each run of edges starts as a side. The two neighbours that one line fits best, by least squares, are joined, for as
//! long as that line stays near their edges. Sides that are nearly parallel or square to a longer one are then made
//! exactly so, which gives a wall two parallel faces.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::FRAC_PI_2;
use std::ops::Range;

use super::{Place, bearing, distance, moved};

/// A side of this many pixels gives its direction to shorter ones, up to this many directions.
const LEADING: f64 = 16.0;
const MOST_WAYS: usize = 24;

/// The corners of pixels on a walk around a piece or a hole, a pixel apart.
pub(super) struct Ring {
    corners: Vec<Place>,
    /// Running sums of x, y, x², xy and y² over the middles of the edges, from the first corner.
    sums: Vec<[f64; 5]>,
}

/// A stretch of a ring, and the line through it.
#[derive(Clone)]
pub(super) struct Side {
    /// The numbers may go on past the ring's end.
    pub(super) edges: Range<usize>,
    pub(super) through: Place,
    /// A unit vector.
    pub(super) way: Place,
}

impl Side {
    /// How far `place` lies along the line, and how far from it on the side that is not solid.
    pub(super) fn measure(&self, place: Place) -> [f64; 2] {
        let [x, y] = [place[0] - self.through[0], place[1] - self.through[1]];
        [x * self.way[0] + y * self.way[1], x * self.way[1] - y * self.way[0]]
    }

    /// The place that has these [measures](Self::measure).
    pub(super) fn place(&self, [along, out]: [f64; 2]) -> Place {
        let ([x, y], [cos, sin]) = (self.through, self.way);
        [x + along * cos + out * sin, y + along * sin - out * cos]
    }

    /// Where the two lines meet, unless they are parallel.
    pub(super) fn crossing(&self, other: &Self) -> Option<Place> {
        let sin = self.way[0] * other.way[1] - self.way[1] * other.way[0];
        (sin.abs() > 1e-6).then(|| self.place([-other.measure(self.through)[1] / sin, 0.0]))
    }
}

impl Ring {
    pub(super) fn new(corners: Vec<Place>) -> Self {
        let mut ring = Self { corners, sums: vec![[0.0; 5]] };
        for edge in 0..ring.len() {
            let [x, y] = [0, 1].map(|axis| ring.middle(edge)[axis] - ring.corners[0][axis]);
            let terms = [x, y, x * x, x * y, y * y];
            ring.sums.push(std::array::from_fn(|term| ring.sums[edge][term] + terms[term]));
        }
        ring
    }

    pub(super) fn len(&self) -> usize {
        self.corners.len()
    }

    /// Where an edge starts.
    pub(super) fn corner(&self, edge: usize) -> Place {
        self.corners[edge % self.len()]
    }

    pub(super) fn middle(&self, edge: usize) -> Place {
        [0, 1].map(|axis| self.corner(edge)[axis].midpoint(self.corner(edge + 1)[axis]))
    }

    fn step(&self, edge: usize) -> Place {
        [0, 1].map(|axis| self.corner(edge + 1)[axis] - self.corner(edge)[axis])
    }

    /// The centre of the solid pixel that an edge belongs to.
    pub(super) fn pixel(&self, edge: usize) -> Place {
        let ([x, y], [right, down]) = (self.middle(edge), self.step(edge));
        [x - down / 2.0, y + right / 2.0]
    }

    /// Those of `edges`, after the first, at which the ring turns.
    pub(super) fn turns(&self, edges: Range<usize>) -> impl Iterator<Item = usize> {
        edges.skip(1).filter(|&edge| self.step(edge) != self.step(edge - 1))
    }

    /// The side that fits `edges` best, and the sum of their squared distances from it.
    pub(super) fn fit(&self, edges: Range<usize>) -> (Side, f64) {
        let until = |edge: usize, term: usize| {
            (edge / self.len()) as f64 * self.sums[self.len()][term] + self.sums[edge % self.len()][term]
        };
        let count = edges.len() as f64;
        let [x, y, xx, xy, yy] =
            std::array::from_fn(|term| (until(edges.end, term) - until(edges.start, term)) / count);
        let (xx, xy, yy) = (xx - x * x, xy - x * y, yy - y * y);
        let chord = [0, 1].map(|axis| self.corner(edges.end)[axis] - self.corner(edges.start)[axis]);
        let way = match distance([0.0; 2], chord) {
            length if length == count => chord.map(|part| part / length),
            _ => moved([0.0; 2], (2.0 * xy).atan2(xx - yy) / 2.0, 1.0),
        };
        let way = if way[0] * chord[0] + way[1] * chord[1] < 0.0 { way.map(|part| -part) } else { way };
        let error = count * (xx + yy - distance([0.0; 2], [xx - yy, 2.0 * xy])) / 2.0;
        (Side { edges, through: [self.corners[0][0] + x, self.corners[0][1] + y], way }, error)
    }

    /// Whether the edges of `side` stay within `slack` of its line, and never go back along it by more.
    fn follows(&self, side: &Side, slack: f64) -> bool {
        let mut farthest = f64::NEG_INFINITY;
        side.edges.clone().map(|edge| side.measure(self.middle(edge))).all(|[along, out]| {
            farthest = farthest.max(along);
            out.abs() <= slack && farthest - along < slack
        })
    }

    /// Few sides, but no fewer than four, that the ring follows within `slack`.
    pub(super) fn sides(&self, slack: f64) -> Vec<Side> {
        let mut starts: Vec<usize> = self.turns(0..self.len() + 1).collect();
        let count = starts.len();
        let mut lengths: Vec<usize> =
            (0..count).map(|at| (starts[(at + 1) % count] + self.len() - starts[at]) % self.len()).collect();
        starts.iter_mut().for_each(|start| *start %= self.len());
        let mut next: Vec<usize> = (0..count).map(|at| (at + 1) % count).collect();
        let mut previous: Vec<usize> = (0..count).map(|at| (at + count - 1) % count).collect();
        let fit = |at: usize, length: usize| self.fit(starts[at]..starts[at] + length);
        let offer = |at: usize, other: usize, lengths: &[usize]| {
            let both = lengths[at] + lengths[other];
            let loss = fit(at, both).1 - fit(at, lengths[at]).1 - fit(other, lengths[other]).1;
            Reverse(((loss * 1e4) as u64, both, at))
        };
        let mut offers: BinaryHeap<_> = (0..count).map(|at| offer(at, next[at], &lengths)).collect();
        let mut left = count;
        while let Some(Reverse((_, both, at))) = offers.pop().filter(|_| left > 4) {
            let other = next[at];
            if lengths[at] > 0 && lengths[at] + lengths[other] == both && self.follows(&fit(at, both).0, slack) {
                (lengths[at], lengths[other], left) = (both, 0, left - 1);
                (next[at], previous[next[other]]) = (next[other], at);
                offers.extend([offer(previous[at], at, &lengths), offer(at, next[at], &lengths)]);
            }
        }
        (0..count).filter(|&at| lengths[at] > 0).map(|at| fit(at, lengths[at]).0).collect()
    }
}

/// Turns each side parallel or square to a longer one, or to the rows, where it still follows its ring.
pub(super) fn align(rings: &mut [(Ring, Vec<Side>)], slack: f64) {
    let mut all = Vec::new();
    for (ring, sides) in rings {
        let span = |side: &Side| distance(ring.corner(side.edges.start), ring.corner(side.edges.end));
        all.extend(sides.iter_mut().map(|side| (span(side), &*ring, side)));
    }
    all.sort_by(|one, other| other.0.total_cmp(&one.0));
    let mut ways: Vec<f64> = Vec::new();
    for (length, ring, side) in all {
        let own = bearing([0.0; 2], side.way);
        let turned = |&way: &f64| {
            let near = way + ((own - way) / FRAC_PI_2).round() * FRAC_PI_2;
            let turned = Side { way: moved([0.0; 2], near, 1.0), ..side.clone() };
            ((near - own).abs() * length <= 1.6 * slack && ring.follows(&turned, slack)).then_some((way, turned))
        };
        let (way, turned) = ways.iter().chain(&[0.0]).find_map(turned).unwrap_or((own, side.clone()));
        *side = turned;
        if length >= LEADING && ways.len() < MOST_WAYS && !ways.contains(&way) {
            ways.push(way);
        }
    }
}
