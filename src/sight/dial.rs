//! The headings of a camera, and the sectors that they cut its surroundings into.
//!
//! No edge of any pose runs through a sector, so a pose sees whole sectors. Sector 0 is the camera's own cell. For
//! a contest type, sectors 1 to 4 are the rays clockwise from up; for a cone, the wedges clockwise from up.

use std::ops::Range;

use super::shadowcast::slope_angle;
use crate::plan::{Lens, RayType, TOLERANCE};

/// One heading and the sectors that it sees, besides the camera's own cell.
#[derive(Debug, Clone)]
pub(super) struct Pose {
    pub(super) heading: f64,
    /// The sine and the cosine of the heading.
    pub(super) way: (f64, f64),
    pub(super) sectors: [Range<usize>; 2],
}

impl Pose {
    fn new(heading: f64, sectors: [Range<usize>; 2]) -> Self {
        Self { heading, way: heading.to_radians().sin_cos(), sectors }
    }

    /// Whether its flat wedge holds `sector`.
    pub(super) fn sees(&self, sector: usize) -> bool {
        sector == 0 || self.sectors.iter().any(|run| run.contains(&sector))
    }
}

/// The poses that cameras with the same settings share.
#[derive(Debug, Clone)]
pub(super) struct Dial {
    pub(super) poses: Vec<Pose>,
    /// For each sector, the number of poses that see it.
    pub(super) overlap: Vec<u32>,
    /// `None` for a contest type.
    pub(super) wedges: Option<Wedges>,
}

/// Finds the sector of a cone that holds a slope angle.
#[derive(Debug, Clone)]
pub(super) struct Wedges {
    /// The angle at which each sector ends, rising from minus infinity for sector 0 to infinity.
    ends: Vec<f64>,
    /// The sector at each multiple of `1 / scale`.
    starts: Vec<u32>,
    scale: f64,
}

impl Wedges {
    fn new(mut ends: Vec<f64>) -> Self {
        ends.extend([f64::NEG_INFINITY, f64::INFINITY]);
        ends.sort_unstable_by(f64::total_cmp);
        let per_octant = ends.len().next_power_of_two();
        let scale = per_octant as f64;
        let mut sector = 0;
        let start = |slot: usize| {
            sector += ends[sector..].iter().take_while(|&&end| end <= slot as f64 / scale).count();
            sector as u32
        };
        let starts = (0..=8 * per_octant).map(start).collect();
        Self { ends, starts, scale }
    }

    pub(super) fn sector(&self, angle: f64) -> usize {
        let mut sector = self.starts[(angle * self.scale) as u32 as usize] as usize;
        while self.ends[sector] <= angle {
            sector += 1;
        }
        sector
    }
}

impl Dial {
    /// A contest type at each of the quarter `turns`.
    pub(super) fn rays(ray_type: RayType, turns: Range<usize>) -> Self {
        let pose = |turn: usize| {
            let mut sectors = [0..0, 0..0];
            for sector in ray_type.rays(turn).map(|ray| 1 + ray as usize) {
                let part = usize::from(!sectors[0].is_empty() && sectors[0].end < sector);
                let start = if sectors[part].is_empty() { sector } else { sectors[part].start };
                sectors[part] = start..sector + 1;
            }
            Pose::new(90.0 * turn as f64, sectors)
        };
        Self::new(turns.map(pose).collect(), 5, None)
    }

    /// A cone at each of `headings`.
    pub(super) fn cone(lens: Lens, headings: &[f64]) -> Self {
        let half = lens.sensor.fov / 2.0 + TOLERANCE;
        let edges_of = |heading: f64| (half < 180.0).then(|| [heading - half, heading + half].map(slope_angle));
        let edges: Vec<_> = headings.iter().copied().map(edges_of).collect();
        let wedges = Wedges::new(edges.iter().flatten().flatten().copied().collect());
        let count = wedges.ends.len();
        let pose = |(&heading, edges): (&f64, &Option<[f64; 2]>)| {
            let sectors = match edges.map(|edges| edges.map(|angle| wedges.sector(angle))) {
                Some([first, end]) if first < end => [first..end, 0..0],
                Some([first, end]) => [first..count, 1..end],
                None => [1..count, 0..0],
            };
            Pose::new(heading, sectors)
        };
        Self::new(headings.iter().zip(&edges).map(pose).collect(), count, Some(wedges))
    }

    fn new(poses: Vec<Pose>, sectors: usize, wedges: Option<Wedges>) -> Self {
        let mut changes = vec![0; sectors + 1];
        for range in poses.iter().flat_map(|pose| pose.sectors.iter().chain([&(0..1)])) {
            changes[range.start] += 1;
            changes[range.end] -= 1;
        }
        let running = changes[..sectors].iter().scan(0i64, |sum, change| {
            *sum += change;
            Some(*sum as u32)
        });
        Self { poses, overlap: running.collect(), wedges }
    }

    /// Whether any pose of this cone looks into `octant`.
    pub(super) fn faces(&self, wedges: &Wedges, octant: usize) -> bool {
        let [first, last] = [octant, octant + 1].map(|angle| wedges.sector(angle as f64));
        self.overlap[first..=last].iter().any(|&poses| poses > 0)
    }
}

/// The number of multiples of the step below 360 that give a cone different views.
pub(super) fn step_count(lens: Lens) -> u64 {
    if lens.sees_all_round() {
        return 1;
    }
    let count = (360.0 / lens.step).ceil() as u64;
    count - u64::from(multiple(lens, count - 1) >= 360.0)
}

/// The heading after `steps` steps, rounded far below the tolerance so that three steps of 0.1 print as 0.3.
pub(super) fn multiple(lens: Lens, steps: u64) -> f64 {
    (steps as f64 * lens.step * 1e12).round() / 1e12
}
