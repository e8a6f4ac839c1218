//! Polygons with holes, and their booleans.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{IntOverlayOptions, Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use kurbo::{Affine, Line, Point, Rect};

use crate::lattice::{Ring, double_area, metres, sides, snap, snap_all};

/// Regions whose bounds lie no deeper than this, on average, are united in one overlay.
const MOST_DEPTH: f64 = 3.0;

/// A part of the plane: polygons with holes, which neither cross nor overlap.
///
/// Outlines run counter-clockwise and holes clockwise, with y up, so the inside is on the left of every edge. Each
/// operation rounds its new corners to 10 micrometres, and a boolean of n edges with k crossings costs about
/// O((n + k) log n).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Region {
    pub(crate) parts: Vec<Part>,
    bounds: Rect,
}

/// A connected piece of a region.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Part {
    /// The outline, then the holes.
    pub rings: Vec<Ring>,
    pub bounds: Rect,
}

impl Part {
    fn new(rings: Vec<Ring>) -> Self {
        Self { bounds: ring_bounds(&rings[0]), rings }
    }

    pub fn edges(&self) -> impl Iterator<Item = Line> {
        self.rings.iter().flat_map(|ring| sides(ring)).map(|(from, to)| Line::new(metres(from), metres(to)))
    }

    /// The rings that decide what this part holds within `window`.
    fn rings_near(&self, window: Rect) -> impl Iterator<Item = &Ring> {
        let rings = if self.bounds.overlaps(window) { &self.rings[..] } else { &[] };
        rings.iter().filter(move |ring| ring_bounds(ring).overlaps(window))
    }
}

fn ring_bounds(ring: &Ring) -> Rect {
    let (mut low, mut high) = (ring[0], ring[0]);
    for node in ring {
        (low.x, low.y) = (low.x.min(node.x), low.y.min(node.y));
        (high.x, high.y) = (high.x.max(node.x), high.y.max(node.y));
    }
    Rect::from_points(metres(low), metres(high))
}

fn overlay<'a>(
    subject: impl IntoIterator<Item = &'a Ring>,
    clip: impl IntoIterator<Item = &'a Ring>,
    rule: OverlayRule,
    fill: FillRule,
) -> Region {
    let mut overlay = Overlay::new_custom(64, IntOverlayOptions::ogc(), Default::default());
    subject.into_iter().for_each(|ring| overlay.add_contour(ring, ShapeType::Subject));
    clip.into_iter().for_each(|ring| overlay.add_contour(ring, ShapeType::Clip));
    Region::of_parts(overlay.overlay(rule, fill).into_iter().map(Part::new).collect())
}

impl Region {
    pub(crate) fn of_parts(parts: Vec<Part>) -> Self {
        let bounds = parts.iter().map(|part| part.bounds).reduce(|all, one| all.union(one)).unwrap_or_default();
        Self { parts, bounds }
    }

    /// The points that `rings` wind around more often counter-clockwise than clockwise.
    pub(crate) fn wound_by<'a>(rings: impl IntoIterator<Item = &'a Ring>) -> Self {
        overlay(rings, [], OverlayRule::Subject, FillRule::Positive)
    }

    /// A polygon whose rings run either way, and may repeat their first point.
    ///
    /// A ring that crosses itself holds every point that it winds around, and one with no area holds nothing. A hole
    /// that lies wholly outside the outline is a polygon of its own. GEOS's repair by structure does the same.
    pub fn polygon(outline: &[Point], holes: &[Vec<Point>]) -> Self {
        let filled = |ring: &[Point]| overlay([&snap_all(ring)], [], OverlayRule::Subject, FillRule::NonZero);
        let outline = filled(outline);
        if holes.is_empty() || outline.is_empty() {
            return outline;
        }
        let (holes, islands): (Vec<_>, Vec<_>) = holes.iter().map(|hole| filled(hole)).partition(|hole| {
            hole.edges().any(|edge| outline.contains(edge.p0)) || !hole.intersection(&outline).is_empty()
        });
        outline.difference(&Self::union_all(&holes)).union(&Self::union_all(&islands))
    }

    /// The union of rings that run either way, none of which crosses itself.
    pub fn of_rings(rings: impl IntoIterator<Item = Vec<Point>>) -> Self {
        let mut rings: Vec<Ring> = rings.into_iter().map(|ring| snap_all(&ring)).collect();
        rings.iter_mut().filter(|ring| double_area(ring) < 0).for_each(|ring| ring.reverse());
        Self::wound_by(&rings)
    }

    /// What `rings` enclose an odd number of times, as a drawing fills a path.
    pub fn even_odd(rings: &[Vec<Point>]) -> Self {
        let rings: Vec<Ring> = rings.iter().map(|ring| snap_all(ring)).collect();
        overlay(&rings, [], OverlayRule::Subject, FillRule::EvenOdd)
    }

    /// A rectangle along the axes.
    pub fn rect(rect: Rect) -> Self {
        let Rect { x0, y0, x1, y1 } = rect;
        Self::of_rings([[(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from).to_vec()])
    }

    /// What any of `regions` holds.
    pub fn union_all<'a>(regions: impl IntoIterator<Item = &'a Region>) -> Self {
        Self::united(&mut Vec::from_iter(regions.into_iter().filter(|region| !region.is_empty())))
    }

    /// The edges of regions that lie many deep cross far more often than their union has corners. Such regions are
    /// therefore halved by their places, and each half is united first.
    fn united(regions: &mut [&Region]) -> Self {
        let bounds = || regions.iter().map(|region| region.bounds);
        let Some(all) = bounds().reduce(|all, one| all.union(one)) else { return Self::default() };
        if let [only] = regions {
            return only.clone();
        }
        if bounds().map(|one| one.area()).sum::<f64>() <= MOST_DEPTH * all.area() {
            return Self::wound_by(regions.iter().flat_map(|region| region.lattice_rings()));
        }
        let place = |region: &Region| {
            if all.width() > all.height() { region.bounds.center().x } else { region.bounds.center().y }
        };
        regions.sort_by(|one, other| place(one).total_cmp(&place(other)));
        let (low, high) = regions.split_at_mut(regions.len() / 2);
        Self::united(low).union(&Self::united(high))
    }

    /// What either holds.
    pub fn union(&self, other: &Region) -> Self {
        if self.bounds.overlaps(other.bounds) {
            Self::union_all([self, other])
        } else {
            Self::of_parts([&self.parts[..], &other.parts[..]].concat())
        }
    }

    /// What both hold.
    pub fn intersection(&self, other: &Region) -> Self {
        if self.is_empty() || other.is_empty() || !self.bounds.overlaps(other.bounds) {
            return Self::default();
        }
        let window = self.bounds.intersect(other.bounds);
        overlay(self.rings_near(window), other.rings_near(window), OverlayRule::Intersect, FillRule::Positive)
    }

    /// What this holds and `other` does not.
    pub fn difference(&self, other: &Region) -> Self {
        let cutters: Vec<&Ring> = other.rings_near(self.bounds).collect();
        if self.is_empty() || cutters.is_empty() {
            return self.clone();
        }
        overlay(self.lattice_rings(), cutters, OverlayRule::Difference, FillRule::Positive)
    }

    /// The image of the region under `map`, which may mirror it.
    pub fn transformed(&self, map: Affine) -> Self {
        let image = |ring: &Ring| ring.iter().map(|&node| snap(map * metres(node))).collect();
        let mut rings: Vec<Ring> = self.lattice_rings().map(image).collect();
        if map.determinant() < 0.0 {
            rings.iter_mut().for_each(|ring| ring.reverse());
        }
        Self::wound_by(&rings)
    }

    /// Whether it holds nothing.
    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    /// The smallest rectangle around it, or [`Rect::ZERO`] if it is empty.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Its connected pieces. Pieces that meet only at points are separate.
    pub fn parts(&self) -> Vec<Region> {
        self.parts.iter().map(|part| Self::of_parts(vec![part.clone()])).collect()
    }

    /// Each part's outline and then its holes. No ring repeats its first point.
    pub fn rings(&self) -> impl Iterator<Item = Vec<Point>> {
        self.lattice_rings().map(|ring| ring.iter().copied().map(metres).collect())
    }

    /// The [`rings`](Self::rings), part by part.
    pub fn polygons(&self) -> Vec<Vec<Vec<Point>>> {
        let mut rings = self.rings();
        self.parts.iter().map(|part| rings.by_ref().take(part.rings.len()).collect()).collect()
    }

    /// The sides of all rings, each with the inside on its left.
    pub fn edges(&self) -> impl Iterator<Item = Line> {
        self.parts.iter().flat_map(Part::edges)
    }

    pub(crate) fn lattice_rings(&self) -> impl Iterator<Item = &Ring> {
        self.parts.iter().flat_map(|part| &part.rings)
    }

    fn rings_near(&self, window: Rect) -> impl Iterator<Item = &Ring> {
        self.parts.iter().flat_map(move |part| part.rings_near(window))
    }
}
