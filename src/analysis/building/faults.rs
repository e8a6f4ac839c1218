//! Why the requirements of a building are not met, in metres, rooms and the names of cameras.

use floorsight_building::search::{Found, Freedom, Goal, Hindrance};
use floorsight_building::{Building, Source, Survey};
use floorsight_geometry::Point;

use super::Design;
use super::coverage::cell_of;
use crate::analysis::AimedCamera;
use crate::analysis::cameras::{Faults, MOST_NAMED, list};
use crate::analysis::design::{called, sum_in_words};
use crate::plan::Unit;

/// With at most two decimals.
pub(super) fn number(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}

/// As in ` on the floor "first"`, if there are several.
pub(in crate::analysis) fn on_floor(building: &Building, floor: usize) -> String {
    let name = building.floors[floor].name.as_ref().filter(|_| building.floors.len() > 1);
    name.map(|name| format!(" on the floor \"{name}\"")).unwrap_or_default()
}

impl Design<'_> {
    /// As in "x 1.5 m, y 20 m".
    pub(super) fn position(&self, point: Point) -> String {
        self.plan.units.point(self.job.building.to_map(point).map(number))
    }

    fn cost_in_words(&self, cost: u64) -> String {
        if self.unit == Unit::Money && self.plan.has_prices() {
            return sum_in_words(self.plan, cost);
        }
        format!("{cost} camera{}", if cost == 1 { "" } else { "s" })
    }

    /// Adds why the cameras that were `found` do not meet `goal`.
    pub(super) fn explain(&self, faults: &mut Faults, found: &Found, goal: Goal, survey: &Survey, all: &[AimedCamera]) {
        let is_known = !found.hindrances.is_empty();
        self.add_breaches(faults, found, survey, all);
        let missed = survey.floors.iter().enumerate().flat_map(|(floor, found)| {
            found.demands.iter().enumerate().filter(|(_, it)| !it.holds).map(move |(demand, _)| (floor, demand))
        });
        let is_cause =
            |&(floor, demand): &(usize, usize)| found.hindrances.contains(&Hindrance::Demand { floor, demand });
        let missed = Vec::from_iter(missed.filter(|it| !is_known || is_cause(it)));
        let was_stopped = found.bound.is_some();
        for &(floor, demand) in missed.iter().take(MOST_NAMED) {
            let inside = survey.floors[floor].demands[demand].missed.inner_point();
            let cell = inside.map(|point| cell_of(self.plan, self.job.building, point));
            self.unmet(survey, floor, demand, was_stopped).into_iter().for_each(|sentence| faults.add(sentence, cell));
        }
        if missed.len() > MOST_NAMED && !was_stopped {
            faults.add(format!("{} more zones or doors are not seen as asked", missed.len() - MOST_NAMED), []);
        }
        let mut at_most = None;
        for hindrance in &found.hindrances {
            match *hindrance {
                Hindrance::Budget { cost } => {
                    let cost = self.cost_in_words(cost + self.kept_cost());
                    faults.add(format!("what must be seen takes at least {cost}, which is more than is allowed"), []);
                }
                Hindrance::Reach { share } => at_most = Some(share),
                Hindrance::Demand { .. } | Hindrance::Intruder { .. } => {}
            }
        }
        match goal {
            Goal::Cheapest { share } if at_most.is_some() || survey.holds() && found.bound.is_none() => {
                self.add_out_of_reach(faults, survey, share, at_most);
            }
            _ if was_stopped => {
                faults.add("stopped before any answer that meets the requirements was found".to_owned(), []);
            }
            _ if faults.is_empty() => faults.add("the zones' rules cannot all hold at once".to_owned(), []),
            _ => {}
        }
    }

    fn add_breaches(&self, faults: &mut Faults, found: &Found, survey: &Survey, cameras: &[AimedCamera]) {
        let intruders = Vec::from_iter(survey.views.iter().enumerate().filter(|(_, view)| !view.breaches.is_empty()));
        for &(camera, view) in intruders.iter().take(MOST_NAMED) {
            let floor = &self.job.building.floors[survey.cameras[camera].floor];
            let zones = list(view.breaches.iter().map(|&zone| floor.called(Source::Zone(zone))));
            let is_free = self.job.cameras.get(camera).is_some_and(|(_, freedom)| *freedom != Freedom::Fixed);
            let is_hopeless = is_free && found.hindrances.contains(&Hindrance::Intruder { camera });
            let (who, how) = (
                called(self.plan, &cameras[camera].in_plan(self.plan, camera)),
                if is_hopeless { ", however it is set" } else { "" },
            );
            faults.add(format!("{who} looks into {zones}, which must stay private{how}"), [cameras[camera].cell()]);
        }
        if intruders.len() > MOST_NAMED {
            faults.add(format!("{} more cameras look into a private zone", intruders.len() - MOST_NAMED), []);
        }
    }

    /// Adds that the `wanted` share is out of reach: `survey` is of the best that was found.
    fn add_out_of_reach(&self, faults: &mut Faults, survey: &Survey, wanted: f64, at_most: Option<f64>) {
        let building = self.job.building;
        let mut sentence = format!("{}% coverage is out of reach", (wanted * 1e10).round() / 1e8);
        // What is reached is rounded down, so that asking for it works.
        let reached = (1e4 * survey.total.seen_weight / survey.total.weight).floor() / 100.0;
        let reached = survey.holds().then(|| format!("{reached}% can be reached"));
        let at_most = at_most.map(|share| (1e4 * share).ceil() / 100.0).filter(|&percent| percent < 100.0);
        let figures = Vec::from_iter(reached.into_iter().chain(at_most.map(|it| format!("no layout sees over {it}%"))));
        if !figures.is_empty() {
            sentence += &format!(": {}", figures.join(", and "));
        }
        faults.add(sentence, []);
        let areas = survey.floors.iter().enumerate().filter_map(|(floor, found)| Some((floor, found.blind.first()?)));
        let Some((floor, (area, _))) = areas.max_by(|one, other| one.1.1.total_cmp(&other.1.1)) else { return };
        let Some(inside) = area.inner_point() else { return };
        let room = building.floors[floor].room_at(inside).map(|room| format!(" in \"{room}\"")).unwrap_or_default();
        let sentence = format!(
            "the largest blind area has {} around {}{room}{}{}",
            self.plan.units.area(number(area.area()).max(0.01)),
            self.position(inside),
            on_floor(building, floor),
            self.why_blind(floor, inside).map(|why| format!(": {why}")).unwrap_or_default(),
        );
        faults.add(sentence, [cell_of(self.plan, building, inside)]);
    }
}
