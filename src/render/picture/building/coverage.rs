//! What the cameras serve and miss: bands of density, each camera's view, blind areas and rules that fail.

use std::cmp::Reverse;
use std::f64::consts::TAU;

use floorsight_base::sort::SortOn;
use floorsight_building::{Camera, Floor, Lens, Need, Survey, View};
use floorsight_geometry::Region;
use kurbo::{Point, Vec2};

use super::Storey;
use crate::render::picture::list::Figure;
use crate::render::picture::paint::Paint;
use crate::render::picture::palette::{self, AMBER, RED};
use crate::render::picture::scene::{Label, Level, Look, tag};
use crate::render::picture::{LETTERS, Stand, bands};

/// Beyond this many cameras on a floor, the outlines of their views are a haze.
const MOST_OUTLINED: usize = 150;
/// The sides of the polygon that stands for the circle at which a band ends.
const SIDES: u32 = 144;
/// A failure smaller than this many pixels across gets a ring, up to this many of them.
const SMALL: f64 = 12.0;
const MOST_RINGS: usize = 20;
/// In square metres: a smaller blind area gets no letter.
const LEAST_LETTERED: f64 = 0.05;

/// A blind area that has a letter.
pub(in crate::render) struct Lettered<'a> {
    pub(in crate::render) letter: &'static str,
    pub(in crate::render) level: usize,
    pub(in crate::render) region: &'a Region,
    pub(in crate::render) at: Point,
}

/// The heaviest blind areas of all floors.
pub(in crate::render) fn lettered(survey: &Survey) -> Vec<Lettered<'_>> {
    let floors = survey.floors.iter().enumerate();
    let mut areas = Vec::from_iter(floors.flat_map(|(level, floor)| floor.blind.iter().map(move |area| (level, area))));
    areas.retain(|(_, (region, _))| region.area() >= LEAST_LETTERED);
    areas.sort_on(|(_, (_, area))| Reverse(*area));
    let heaviest = areas.into_iter().zip(LETTERS);
    heaviest
        .filter_map(|((level, (region, _)), letter)| {
            Some(Lettered { letter, level, region, at: region.inner_point()? })
        })
        .collect()
}

impl Storey<'_> {
    /// The cameras of this floor, each with its place in `survey` and its view.
    fn here<'s>(&self, survey: &'s Survey) -> Vec<(usize, &'s Camera, &'s View)> {
        let all = (0..).zip(&survey.cameras).zip(&survey.views).map(|((number, camera), view)| (number, camera, view));
        all.filter(|(_, camera, view)| camera.floor == self.level && !view.served.is_empty()).collect()
    }

    /// Paints the ground that is served: in bands of the density that its best camera gives, where that is known.
    pub(in crate::render) fn seen(&mut self, survey: &Survey) -> &mut Self {
        let (plan, seen) = (self.scene.plan, &survey.floors[self.level].seen);
        if survey.cameras.iter().flat_map(Camera::lenses).all(|lens| lens.sharpness == 0.0) {
            self.area(Level::Floor, seen, palette::SEEN, "seen");
            return self;
        }
        let needs = self.building.floors.iter().flat_map(|floor| &floor.pieces).map(|piece| piece.need.density);
        let floors = bands::band_floors(plan, needs.filter(|&density| density > 0.0));
        let levels = target_levels(self.floor);
        let cameras = self.here(survey).into_iter();
        let views = Vec::from_iter(cameras.flat_map(|(_, camera, view)| heads(self.floor, camera, view, &levels)));
        let sharp = |&density: &f64| {
            let parts = views.iter().map(|(lens, target_height, served)| {
                let reach = lens.distances(&Need { density, target_height: *target_height, ..Need::default() })[1];
                within(served, lens.at, reach)
            });
            Region::union_all(&Vec::from_iter(parts))
        };
        let regions = Vec::from_iter([seen.clone()].into_iter().chain(floors.iter().map(sharp)));
        // Each band lies over the blunter ones, so that no seam shows. One that is wholly covered is left out.
        let is_shown = |&reached: &usize| {
            regions[reached].area() - regions.get(reached + 1).map_or(0.0, Region::area) > 2e-3 * seen.area()
        };
        let shown = Vec::from_iter((0..regions.len()).filter(is_shown));
        for (place, &reached) in shown.iter().enumerate() {
            let region = if place == 0 { seen } else { &regions[reached] };
            self.fill(Level::Floor, region, bands::band(plan, &floors, reached).0);
        }
        for &reached in shown.iter().rev() {
            let (paint, key) = bands::band(plan, &floors, reached);
            self.scene.key(paint.swatch(), &key);
        }
        self
    }

    /// Outlines what each camera serves, unless they are many. Then the views are left out, or kept hidden `on_request`.
    /// On request, what each alone serves is there too.
    pub(in crate::render) fn views(&mut self, survey: &Survey, stands: &[Stand], on_request: bool) -> &mut Self {
        let here = self.here(survey);
        let is_shown = here.len() <= MOST_OUTLINED;
        let has_bands = survey.cameras.iter().flat_map(Camera::lenses).any(|lens| lens.sharpness > 0.0);
        let paint = if has_bands { palette::FOOTPRINT } else { palette::VIEW };
        for &(place, _, view) in here.iter().filter(|_| is_shown || on_request) {
            let figure = Figure::path(self.outline(&view.served), if is_shown { paint } else { Paint::NONE });
            self.scene.add(Level::Views, figure.class("view").of_camera(stands[place].number));
        }
        if is_shown && !here.is_empty() {
            self.scene.key(Figure::path("M-10 6L9 6Q9-3 2-8z", paint), "one camera's view");
        }
        for &(place, _, view) in here.iter().filter(|_| on_request) {
            let others = here.iter().filter(|other| other.0 != place).map(|other| &other.2.served);
            let others = Region::union_all(others.filter(|other| other.bounds().overlaps(view.served.bounds())));
            let alone = Figure::path(self.outline(&view.served.difference(&others)), palette::ALONE);
            self.scene.add(Level::Views, alone.class("alone").of_camera(stands[place].number));
        }
        self
    }

    /// Hatches the ground that counts and is not served.
    pub(in crate::render) fn blind(&mut self, survey: &Survey) -> &mut Self {
        if self.floor.pieces.iter().any(|piece| piece.weight == 0.0) {
            self.scene.key(palette::FLOOR.swatch(), "unseen, and does not count");
        }
        let asks_density = self.floor.pieces.iter().any(|piece| piece.need.density > 0.0);
        let data: String = survey.floors[self.level].blind.iter().map(|(region, _)| self.outline(region)).collect();
        if !data.is_empty() {
            self.scene.path(Level::Floor, data, palette::BLIND);
            self.scene
                .key(palette::BLIND.swatch(), if asks_density { "blind, or under the density asked" } else { "blind" });
        }
        self
    }

    /// Letters the largest blind areas, as the report's table does.
    pub(in crate::render) fn blind_letters(&mut self, survey: &Survey) -> &mut Self {
        for area in lettered(survey).into_iter().filter(|area| area.level == self.level).collect::<Vec<_>>() {
            let label = Label::new(self.pixel(area.at), 0.0, area.letter.to_owned(), AMBER);
            self.scene.label(Label { firm: true, ..label });
            self.scene.key(tag("A", AMBER, Look::Plate), "blind area in the table");
        }
        self
    }

    /// Crosses out what must be seen and is not, and what must stay private and is in a picture.
    pub(in crate::render) fn failures(&mut self, survey: &Survey) -> &mut Self {
        let floor = &survey.floors[self.level];
        let missed = floor.demands.iter().filter(|demand| !demand.holds).map(|demand| &demand.missed);
        let failing = floor
            .zones
            .iter()
            .zip(&self.floor.zones)
            .filter(|(own, zone)| zone.is_private() && own.holds == Some(false));
        // A glimpse can be too thin to have an area.
        let exposed = failing.map(|(own, zone)| if own.exposed.is_empty() { &zone.region } else { &own.exposed });
        let region = Region::union_all(missed.chain(exposed));
        self.area(Level::Routes, &region, palette::AT_FAULT.thinned(1.4), "requirement fails here");
        let (parts, metre) = (region.parts(), self.metre());
        for part in parts.iter().filter(|part| part.bounds().size().max_side() * metre < SMALL).take(MOST_RINGS) {
            self.scene.mark(self.pixel(part.bounds().center()), 9.0, Figure::disc(9.0, Paint::line(RED, 1.5)));
        }
        self
    }
}

/// Each height of the targets on `floor`, with their ground unless all have the same.
fn target_levels(floor: &Floor) -> Vec<(f64, Option<Region>)> {
    let mut heights = Vec::from_iter(floor.pieces.iter().map(|piece| piece.need.target_height));
    heights.sort_by(f64::total_cmp);
    heights.dedup();
    let ground = |height: f64| {
        Region::union_all(
            floor.pieces.iter().filter(|piece| piece.need.target_height == height).map(|piece| &piece.region),
        )
    };
    heights.iter().map(|&height| (height, (heights.len() > 1).then(|| ground(height)))).collect()
}

/// The parts of `view` in each of which one lens and one height of the target give the density.
fn heads(floor: &Floor, camera: &Camera, view: &View, levels: &[(f64, Option<Region>)]) -> Vec<(Lens, f64, Region)> {
    let is_even = camera.heads.iter().all(|head| head.fov == camera.heads[0].fov);
    let mut parts = Vec::new();
    for (&head, lens) in camera.heads.iter().zip(camera.lenses()).take(if is_even { 1 } else { usize::MAX }) {
        for &(target_height, ref ground) in levels {
            let single = || Camera { heads: vec![head], ..camera.clone() };
            let own = (!is_even).then(|| floor.served(&single(), &Need { target_height, ..Need::default() }));
            let served = ground.iter().chain(&own).fold(view.served.clone(), |all, part| all.intersection(part));
            parts.push((lens, target_height, served));
        }
    }
    parts
}

/// What of `region` lies within `reach` of `centre`.
fn within(region: &Region, centre: Point, reach: f64) -> Region {
    if region.edges().all(|edge| edge.p0.distance(centre) <= reach + 1e-3) {
        return region.clone();
    }
    let rim =
        (0..SIDES).map(|side| centre + Vec2::from_angle(TAU * f64::from(side) / f64::from(SIDES)) * reach.max(0.0));
    region.intersection(&Region::of_rings([rim.collect()]))
}
