//! Sectors and rings around a mount, and the sectors and rings that each setting of a lens may touch.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use floorsight_base::sort::SortOn;
use floorsight_geometry::Vec2;
use rustc_hash::FxHashSet;

use crate::direction;
use crate::search::catalogue::{Aim, Catalogue, Kind};

/// The sectors around a mount and the ratio of two rings that follow each other, from coarse to fine.
pub(super) const LEVELS: [(usize, f64); 3] = [(180, 1.14), (360, 1.08), (720, 1.04)];
/// The most distances at which some lens stops serving that get a ring of their own.
const MOST_LIMITS: usize = 64;
/// A picture that reaches fewer degrees than this into a sector is taken to miss it. The margin of the bound covers that.
const GRAZE: f64 = 2e-3;
/// The classes of headings that are priced together.
pub(super) const LANES: usize = 32;

/// One level of detail. Sector 0 begins at the bearing 180°.
pub(in crate::search) struct Polar {
    pub(super) sectors: usize,
    /// The direction in which each sector begins, and last the first again.
    pub(super) rays: Vec<Vec2>,
    /// Rising from 0. A ring holds all that is within its radius and in no ring before, and may hold a little more.
    pub(super) radii: Vec<f64>,
    /// For each kind.
    classes: Vec<OnceLock<Classes>>,
    /// The work of making stencils that no part has been charged with yet.
    pub(super) debt: AtomicU64,
}

/// The headings of a kind by the sector that they lie in, counted from the bearing 0.
pub(super) struct Classes {
    pub headings: Vec<Range<u16>>,
    /// A bit for each class that has a heading.
    pub lanes: Vec<u32>,
    /// The least and the most degrees from the start of a sector to a heading in it.
    offsets: [f64; 2],
    /// For each setting and need.
    stencils: Vec<OnceLock<Stencil>>,
}

/// A corner of a stencil: its ring, and its sector for class 0.
pub(super) type Corner = [u16; 2];

/// Sectors and rings that hold all of a footprint, for every heading of a class.
pub(super) struct Stencil {
    /// For each sector, two spans of rings, each after the first and up to the second number.
    pub rings: Vec<[[u16; 2]; 2]>,
    /// The last ring that it touches.
    pub outermost: usize,
    /// The running sums to add and to take away.
    pub corners: [Vec<Corner>; 2],
    /// The same for a shape with few corners around it.
    pub envelope: [Vec<Corner>; 2],
}

/// The radius that holds all that a lens serves up to `far`, where nothing is farther off than `reach`.
fn end(far: f32, reach: f64) -> f64 {
    (f64::from(far) * (1.0 + 1e-6)).min(reach)
}

/// The distances at which a zoom stops serving. If there are too many, those of the zooms that see most for their price.
fn limits(catalogue: &Catalogue, reach: f64) -> Vec<f64> {
    let mut all = Vec::new();
    for (number, product) in catalogue.products.iter().enumerate() {
        for (kind, grade) in
            catalogue.kinds(number as u32).flat_map(|kind| (0..kind.reach.len()).map(move |grade| (kind, grade)))
        {
            let settings = Vec::from_iter((0..).zip(&kind.settings));
            for zoom in settings.chunk_by(|one, other| one.1.fov == other.1.fov) {
                let far =
                    zoom.iter().map(|&(setting, _)| end(kind.beams(setting)[grade].far, reach)).fold(0.0, f64::max);
                let area = far * far * zoom[0].1.fov * kind.optics.heads as f64;
                all.extend((far > 0.0).then_some((area / product.cost.max(1) as f64, far)));
            }
        }
    }
    all.sort_on(|one| Reverse(one.0));
    let mut known = FxHashSet::default();
    all.into_iter().map(|(_, far)| far).filter(|far| known.insert(far.to_bits())).take(MOST_LIMITS).collect()
}

impl Polar {
    /// All levels of detail.
    pub fn levels(catalogue: &Catalogue) -> Vec<Self> {
        let reach = catalogue.job.building.floors.iter().map(crate::Floor::reach).fold(1.0, f64::max);
        let kinds = || (0..catalogue.products.len() as u32).flat_map(|product| catalogue.kinds(product));
        let beams = || kinds().flat_map(|kind| (0..kind.settings.len() as u16).flat_map(|setting| kind.beams(setting)));
        let (limits, last) = (limits(catalogue, reach), beams().map(|beam| end(beam.far, reach)).fold(0.1, f64::max));
        let is_curved = kinds().any(|kind| kind.optics.vertical_fov_at(kind.optics.fov[1]).is_some())
            || beams().any(|beam| beam.near > 0.0);
        let level = |(sectors, ratio): (usize, f64)| {
            let steps = std::iter::successors(Some(0.0), |radius: &f64| Some(radius + (ratio - 1.0) * radius.max(0.8)));
            let steps = steps
                .take_while(|&radius| radius == 0.0 || radius < last && (is_curved || limits.len() == MOST_LIMITS));
            let mut radii = Vec::from_iter(steps.chain(limits.iter().copied()).chain([last]));
            radii.sort_by(f64::total_cmp);
            radii.dedup();
            let rays = (0..=sectors)
                .map(|sector| direction(180.0 + 360.0 * (sector % sectors) as f64 / sectors as f64))
                .collect();
            Self {
                sectors,
                rays,
                radii,
                debt: AtomicU64::new(0),
                classes: (0..catalogue.kind_count).map(|_| OnceLock::new()).collect(),
            }
        };
        LEVELS.map(level).into()
    }

    fn width(&self) -> f64 {
        360.0 / self.sectors as f64
    }

    pub(super) fn class_of(&self, heading: f64) -> usize {
        ((heading / self.width()) as usize).min(self.sectors - 1)
    }

    /// The first ring that holds all within `radius`.
    pub(super) fn ring_around(&self, radius: f64) -> usize {
        self.radii.partition_point(|&own| own < radius).min(self.radii.len() - 1)
    }

    /// The last ring that holds nothing beyond `radius`.
    fn ring_within(&self, radius: f64) -> usize {
        let overshoot = 1.0 + 1.1 * self.width().to_radians();
        self.radii.partition_point(|&own| own * overshoot <= radius).saturating_sub(1)
    }

    pub(super) fn classes(&self, kind: &Kind) -> &Classes {
        self.classes[kind.number].get_or_init(|| {
            let (mut headings, mut offsets) = (vec![0..0; self.sectors], [f64::INFINITY, 0.0]);
            let mut lanes = vec![0; self.sectors.div_ceil(LANES)];
            for (place, heading) in kind.headings.iter().enumerate() {
                let class = self.class_of(heading.degrees);
                let (own, offset) = (&mut headings[class], heading.degrees - class as f64 * self.width());
                *own = if own.end == 0 { place as u16 } else { own.start }..place as u16 + 1;
                offsets = [offsets[0].min(offset), offsets[1].max(offset)];
                lanes[class / LANES] |= 1 << (class % LANES);
            }
            let stencils = (0..kind.settings.len() * kind.reach.len()).map(|_| OnceLock::new()).collect();
            Classes { headings, lanes, offsets, stencils }
        })
    }

    pub(super) fn stencil(&self, catalogue: &Catalogue, kind: &Kind, setting: u16, grade: usize) -> &Stencil {
        let classes = self.classes(kind);
        classes.stencils[usize::from(setting) * kind.reach.len() + grade].get_or_init(|| {
            let lens = kind.optics.lens(Default::default(), kind.head(Aim { setting, heading: 0 }));
            let profile = lens.profile(&catalogue.needs[grade], self.radii[self.radii.len() - 1]);
            self.debt.fetch_add(800 * profile.len() as u64 + 100 * self.sectors as u64, Relaxed);
            let mut hulls = vec![[[f64::INFINITY, 0.0]; 2]; self.sectors];
            for (pair, side) in profile.windows(2).flat_map(|pair| [(pair, -1.0), (pair, 1.0)]) {
                let [one, other] = [pair[0].0, pair[1].0].map(|across| 180.0 + side * across);
                let (from, to) =
                    (one.min(other) + classes.offsets[0] + GRAZE, one.max(other) + classes.offsets[1] - GRAZE);
                for sector in (from / self.width()).floor() as usize..(to / self.width()).ceil() as usize {
                    for (span, &[near, far]) in pair.iter().flat_map(|sample| sample.2.iter().enumerate()) {
                        let hull = &mut hulls[sector % self.sectors][span];
                        *hull = if near < far { [hull[0].min(near), hull[1].max(far)] } else { *hull };
                    }
                }
            }
            Stencil::new(hulls.into_iter().map(|spans| self.rings(spans)).collect())
        })
    }

    /// Two spans of rings that share none, around two spans of distance.
    fn rings(&self, spans: [[f64; 2]; 2]) -> [[u16; 2]; 2] {
        let around =
            |[near, far]: [f64; 2]| if near < far { [self.ring_within(near), self.ring_around(far)] } else { [0; 2] };
        let [one, other] = spans.map(around).map(|span| span.map(|ring| ring as u16));
        let do_meet = one[0].max(other[0]) < one[1].min(other[1]);
        if do_meet { [[one[0].min(other[0]), one[1].max(other[1])], [0; 2]] } else { [one, other] }
    }
}

impl Stencil {
    fn new(rings: Vec<[[u16; 2]; 2]>) -> Self {
        let outermost = |spans: &[[u16; 2]; 2]| spans[0][1].max(spans[1][1]);
        let most = rings.iter().map(outermost).max().unwrap_or(0);
        let is_long = |spans: &[[u16; 2]; 2]| 2 * outermost(spans) > most;
        let long =
            rings.iter().position(is_long).unwrap_or(0)..rings.iter().rposition(is_long).map_or(0, |last| last + 1);
        let beside = rings[..long.start].iter().chain(&rings[long.end..]).map(outermost).max().unwrap_or(0);
        let nearest =
            rings[long.clone()].iter().flatten().filter(|span| span[1] > 0).map(|span| span[0]).min().unwrap_or(0);
        let envelope =
            (0..rings.len()).map(|sector| [if long.contains(&sector) { [nearest, most] } else { [0, beside] }, [0; 2]]);
        Self { envelope: corners(&Vec::from_iter(envelope)), corners: corners(&rings), outermost: most.into(), rings }
    }
}

/// The running sums that add up to what lies within `rings`: two wherever a limit changes from one sector to the next.
fn corners(rings: &[[[u16; 2]; 2]]) -> [Vec<Corner>; 2] {
    let mut corners = [Vec::new(), Vec::new()];
    for (span, end) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        let limit = |sector: usize| rings.get(sector).map_or(0, |spans| spans[span][end]);
        for sector in (0..=rings.len()).filter(|&sector| limit(sector.wrapping_sub(1)) != limit(sector)) {
            for (sign, ring) in [(1 - end, limit(sector.wrapping_sub(1))), (end, limit(sector))] {
                corners[sign].extend((ring > 0).then_some([ring, sector as u16]));
            }
        }
    }
    corners
}
