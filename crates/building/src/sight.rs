//! What is in sight from a point: the visibility polygon among tall solids, less the shadows of low ones.

use std::sync::OnceLock;

use floorsight_geometry::{Line, Point, Rect, Region, Vec2, Visibility};

use crate::{Camera, Floor, Lens, Need, Sight, Solid, SolidKind, direction};

/// Which solids end a view.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Screens {
    /// All that are not clear, since no view through glass is counted on.
    Serving,
    /// The opaque ones.
    DoorsShut,
    DoorsOpen,
}

impl Screens {
    pub(crate) fn holds(self, solid: &Solid) -> bool {
        match self {
            Self::Serving => solid.sight != Sight::Clear,
            Self::DoorsShut => solid.sight == Sight::Solid,
            Self::DoorsOpen => solid.sight == Sight::Solid && !matches!(solid.kind, SolidKind::Door(_)),
        }
    }
}

/// The triangulations of a floor, each made when it is first used: one for each kind of screens and least height.
pub(crate) struct Blockers {
    /// Those of the solids, rising, and last infinity.
    heights: Vec<f64>,
    meshes: Vec<[OnceLock<Visibility>; 3]>,
}

impl std::fmt::Debug for Blockers {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Blockers").finish_non_exhaustive()
    }
}

impl Blockers {
    pub(crate) fn new(solids: &[Solid]) -> Self {
        let mut heights = Vec::from_iter(solids.iter().map(|solid| solid.height).chain([f64::INFINITY]));
        heights.sort_by(f64::total_cmp);
        heights.dedup();
        Self { meshes: heights.iter().map(|_| Default::default()).collect(), heights }
    }
}

impl Floor {
    /// The screens that are at least `height` high, together.
    pub(crate) fn tall(&self, screens: Screens, height: f64) -> Region {
        let tall = self.solids.iter().filter(|solid| screens.holds(solid) && solid.height >= height);
        Region::union_all(tall.map(|solid| &solid.region))
    }

    /// The spaces between which no view passes that stays at or under `height`.
    pub(crate) fn spaces(&self, height: f64) -> Vec<Region> {
        Region::rect(self.frame).difference(&self.tall(Screens::Serving, height)).parts()
    }

    /// The visibility polygon of `eye` among the screens that are at least `height` high. It is exact within `reach`.
    pub(crate) fn star(&self, screens: Screens, height: f64, eye: Point, reach: f64) -> Vec<Point> {
        let level = self.blockers.heights.partition_point(|&lower| lower < height);
        let mesh = &self.blockers.meshes[level][screens as usize];
        mesh.get_or_init(|| Visibility::new(&self.tall(screens, height), self.frame)).polygon(eye, reach)
    }

    /// The screens near `window` that are lower than `height`.
    pub(crate) fn low(&self, screens: Screens, height: f64, window: Rect) -> impl Iterator<Item = &Solid> {
        let is_low = move |solid: &&Solid| screens.holds(solid) && solid.height < height;
        self.solids.iter().filter(is_low).filter(move |solid| solid.region.bounds().overlaps(window))
    }

    /// Where a target is in sight of an `eye` that hangs at `height`. It is exact within `reach`.
    pub fn in_sight(&self, eye: Point, height: Option<f64>, target_height: f64, reach: f64) -> Region {
        self.in_sight_past(Screens::Serving, eye, height.unwrap_or(target_height), target_height, reach)
    }

    pub(crate) fn in_sight_past(&self, screens: Screens, eye: Point, height: f64, target: f64, reach: f64) -> Region {
        let top = height.max(target);
        let star = Region::polygon(&self.star(screens, top, eye, reach), &[]);
        let reach = reach.min(self.reach());
        let window = star.bounds().intersect(Rect::from_center_size(eye, (2.0 * reach, 2.0 * reach))).inflate(1.0, 1.0);
        let mut shadows = Vec::new();
        for solid in self.low(screens, top, window).filter(|solid| solid.height > height.min(target)) {
            // A ray is at the solid's height this many times as far out as the solid is.
            let scale = ((height - target) / (height - solid.height)).min(ENDLESS);
            let [near, far] = if height > target { [1.0, scale] } else { [scale, ENDLESS] };
            for edge in solid.region.edges() {
                let corners = [(edge.p0, near), (edge.p1, near), (edge.p1, far), (edge.p0, far)];
                shadows.push(clipped(corners.map(|(point, scale)| eye.lerp(point, scale)).to_vec(), window));
            }
        }
        shadows.retain(|shadow| shadow.len() > 2);
        if shadows.is_empty() { star } else { star.difference(&Region::of_rings(shadows)) }
    }

    /// No two points of the floor are further apart.
    pub(crate) fn reach(&self) -> f64 {
        self.frame.width().hypot(self.frame.height())
    }

    /// Where `camera` meets `need`, on the ground or off it.
    pub fn served(&self, camera: &Camera, need: &Need) -> Region {
        let reach = camera.lenses().map(|lens| lens.distances(need)[1]).fold(0.0, f64::max);
        let sight = self.facing_sight(camera.at, camera.optics.height, need, reach);
        let footprints = Vec::from_iter(camera.lenses().map(|lens| footprint(&lens, need, sight.bounds())));
        sight.intersection(&Region::union_all(&footprints))
    }

    /// The edges of [`Self::facing_sight`], in any order, and about how many booleans they took.
    pub(crate) fn sight_edges(&self, eye: Point, height: Option<f64>, need: &Need, reach: f64) -> (Vec<Line>, usize) {
        let heights = [height.unwrap_or(need.target_height), need.target_height];
        let (bottom, top) = (heights[0].min(heights[1]), heights[0].max(heights[1]));
        let star = self.star(Screens::Serving, top, eye, reach);
        let window = star.iter().fold(Rect::from_points(eye, eye), |all, &corner| all.union_pt(corner));
        if need.facing.is_none() && self.low(Screens::Serving, top, window).all(|solid| solid.height <= bottom) {
            return (star.iter().zip(star.iter().cycle().skip(1)).map(|(&from, &to)| Line::new(from, to)).collect(), 0);
        }
        (self.facing_sight(eye, height, need, reach).edges().collect(), 2)
    }

    /// Where a target is in sight of `eye` and, if it has a facing, is turned enough towards it.
    pub(crate) fn facing_sight(&self, eye: Point, height: Option<f64>, need: &Need, reach: f64) -> Region {
        let sight = self.in_sight(eye, height, need.target_height, reach);
        let Some(facing) = need.facing.filter(|_| need.max_side < 180.0) else { return sight };
        let (window, radius) = (sight.bounds(), 2.0 * self.reach());
        let rim = (-4..=4).map(|step| eye - direction(facing + need.max_side * f64::from(step) / 4.0) * radius);
        sight.intersection(&Region::polygon(&clipped(rim.chain([eye]).collect(), window), &[]))
    }
}

/// A factor that takes any point but the eye itself beyond the floor.
const ENDLESS: f64 = 1e7;

/// Where within `window` the picture of `lens` meets `need`, walls and the side of a face aside.
pub(crate) fn footprint(lens: &Lens, need: &Need, window: Rect) -> Region {
    placed(&lens.footprint(need, farthest(lens.at, window) + 0.01), lens.at, lens.heading, window)
}

/// The distance from `point` to the farthest corner of `window`.
pub(crate) fn farthest(point: Point, window: Rect) -> f64 {
    (point.x - window.x0)
        .abs()
        .max((point.x - window.x1).abs())
        .hypot((point.y - window.y0).abs().max((point.y - window.y1).abs()))
}

/// The `outlines` of a footprint, for a lens `at` a point with a `heading`, as far as they lie near `window`.
pub(crate) fn placed(outlines: &[Vec<Vec2>], at: Point, heading: f64, window: Rect) -> Region {
    let ahead = direction(heading);
    let turned = |step: &Vec2| at + ahead * step.y + Vec2::new(ahead.y, -ahead.x) * step.x;
    let rings =
        outlines.iter().map(|outline| clipped(outline.iter().map(turned).collect(), window.inflate(0.01, 0.01)));
    Region::of_rings(rings.filter(|ring| ring.len() > 2))
}

/// A ring that winds around the same points of `window` as `ring` does, and around none outside it.
pub(crate) fn clipped(mut ring: Vec<Point>, window: Rect) -> Vec<Point> {
    for (normal, limit) in
        [((1.0, 0.0), window.x1), ((-1.0, 0.0), -window.x0), ((0.0, 1.0), window.y1), ((0.0, -1.0), -window.y0)]
    {
        let beyond = |point: Point| point.to_vec2().dot(normal.into()) - limit;
        if ring.iter().all(|&point| beyond(point) <= 0.0) {
            continue;
        }
        let mut kept = Vec::with_capacity(ring.len());
        for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            let (start, end) = (beyond(from), beyond(to));
            kept.extend((start <= 0.0).then_some(from));
            kept.extend(((start <= 0.0) != (end <= 0.0)).then(|| from.lerp(to, start / (start - end))));
        }
        ring = kept;
    }
    ring
}
