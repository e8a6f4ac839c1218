//! The places of a walk, the floor on which a walker is watched, and the barrier that views form.

use fixedbitset::FixedBitSet;

use super::outline::Region;
use crate::analysis::{AimedCamera, Area, GuardAnswer, Place};
use crate::render::picture::badges::target;
use crate::render::picture::paint::Paint;
use crate::render::picture::palette::{self, RED};
use crate::render::picture::scene::{Level, Scene};
use crate::sight::{Rule, cells_under};

/// Beyond this many cameras, the outlines of their views are a haze.
const MOST_OUTLINED: usize = 150;

impl Scene<'_> {
    /// The views that stop the walker, the two places, and the walks that cannot be seen.
    pub(in crate::render) fn barrier(&mut self, answer: &GuardAnswer) -> &mut Self {
        let key = if answer.layout.value.is_some() { "barrier of views" } else { "watched" };
        self.watched(&answer.barrier, &answer.layout.cameras, palette::BARRIER, key);
        let walks = answer.shown_obstacles(self.plan);
        let key = if answer.walk.is_some() { "walk that cannot be seen" } else { "walks that cannot all be seen" };
        self.routes(&walks.iter().map(Vec::as_slice).collect::<Vec<_>>(), RED, None, key);
        self.starts(&answer.from).goals(&answer.to)
    }

    /// Paints `cells`, and outlines which of them each of `cameras` watches.
    pub(in crate::render::picture) fn watched(
        &mut self,
        cells: &FixedBitSet,
        cameras: &[AimedCamera],
        paint: Paint,
        key: &str,
    ) -> &mut Self {
        let plan = self.plan;
        self.area(Level::Floor, &cells.ones().map(|index| plan.cell(index)).collect(), paint, key);
        for (place, aimed) in cameras.iter().enumerate().filter(|_| cameras.len() <= MOST_OUTLINED) {
            let view = cells_under(plan, &aimed.in_plan(plan, place), aimed.heading, Rule::Watch).into_iter();
            let view: Region =
                view.filter(|&cell| plan.index(cell).is_some_and(|index| cells.contains(index))).collect();
            if !view.is_empty() {
                self.path(Level::Views, view.path(), palette::VIEW);
            }
        }
        self
    }

    pub(super) fn starts(&mut self, places: &[Place]) -> &mut Self {
        for region in self.floors(places) {
            self.area(Level::Zones, &region, palette::START, "start");
        }
        self
    }

    pub(super) fn goals(&mut self, places: &[Place]) -> &mut Self {
        let radius = self.mark_radius(places.len()) * 0.8;
        for place in places {
            if let Place::Cell(cell) = *place {
                self.mark(self.frame.centre(cell), radius, target(radius));
                self.key(target(6.5), "goal");
            } else if let Some(region) = self.floors(std::slice::from_ref(place)).pop() {
                self.area(Level::Zones, &region, palette::GOAL, "goal zone");
            }
        }
        self
    }

    /// The cells of each of `places` but the outside.
    fn floors(&self, places: &[Place]) -> Vec<Region> {
        let floor = |place: &Place| match place.area(self.plan, "the place") {
            Ok(Area::Cells(cells)) => Some(cells.into_iter().collect()),
            Ok(Area::Outside) | Err(_) => None,
        };
        places.iter().filter_map(floor).collect()
    }
}
