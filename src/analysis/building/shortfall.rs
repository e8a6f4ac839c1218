//! A shortfall in words: which limit fails, by how much, and what would meet it.

use floorsight_building::{Framing, Miss, Need, Shortfall, SolidKind, Source, Survey};
use floorsight_geometry::Point;

use super::Design;
use super::faults::{number, on_floor};
use crate::analysis::design::called;
use crate::message::joined;

impl Design<'_> {
    /// Why the cameras of `survey` do not meet the demand at `place` on `floor`, as one sentence. If the search
    /// `was_stopped`, that is told only of a demand that fails a limit.
    pub(super) fn unmet(&self, survey: &Survey, floor: usize, place: usize, was_stopped: bool) -> Option<String> {
        let (building, found) = (self.job.building, &survey.floors[floor].demands[place]);
        let demand = &building.floors[floor].demands[place];
        let what = format!("{}{}", building.floors[floor].called(demand.source), on_floor(building, floor));
        let (area, missed) = (demand.sides[found.side].area(), found.missed.area());
        let how = match demand.views {
            1 if demand.single => "is not seen as asked by one camera".to_owned(),
            1 if number(missed) >= number(area) => "is not seen as asked".to_owned(),
            1 => {
                let (units, area) = (self.plan.units, self.plan.units.area(number(area)));
                format!("is not seen as asked on {} of its {area}", number(units.of_area(missed)).max(0.01))
            }
            views => format!("asks for {views} cameras, and gets {}", found.least_views),
        };
        Some(match self.job.shortfall(floor, demand, found) {
            Some(shortfall) if was_stopped && shortfall.misses.is_empty() => return None,
            Some(shortfall) => format!("{what} {how}: {}", self.in_words(&shortfall, &demand.need)),
            None if self.job.models.is_empty() => format!("{what} {how}: its floor has too few cameras"),
            None => format!("{what} {how}: there are too few mounts, which a pole or mounts = \"ceiling\" would add"),
        })
    }

    /// Why no camera can serve `point`, if none can.
    pub(super) fn why_blind(&self, floor: usize, point: Point) -> Option<String> {
        let piece = self.job.building.floors[floor].pieces.iter().find(|piece| piece.region.contains(point))?;
        let shortfall = self.job.shortfall_at(floor, point, &piece.need).filter(|it| !it.misses.is_empty())?;
        Some(self.in_words(&Shortfall { at: None, ..shortfall }, &piece.need))
    }

    fn in_words(&self, shortfall: &Shortfall, need: &Need) -> String {
        let (plan, camera) = (self.plan, &shortfall.camera);
        let who = match (shortfall.own, camera.model) {
            (Some(index), _) => called(plan, &plan.cameras[self.places[index]]),
            (None, Some(model)) => format!("a \"{}\" at {}", plan.models[model].name, self.position(camera.at)),
            (None, None) => format!("a camera at {}", self.position(camera.at)),
        };
        let at = shortfall.at.map(|point| format!("at {}, ", self.position(point))).unwrap_or_default();
        if shortfall.misses.is_empty() {
            return format!("{at}{who} could serve it, but no layout was found that also meets all else that is asked");
        }
        let (faults, cures): (Vec<_>, Vec<_>) =
            shortfall.misses.iter().map(|miss| self.miss(shortfall, miss, need)).unzip();
        let faults = joined(faults.iter(), usize::MAX);
        format!("{at}{who} comes nearest, but {faults} (it would take {})", cures.join(", and "))
    }

    /// What fails, and what would mend it. Figures are rounded so that those of the cure suffice.
    fn miss(&self, shortfall: &Shortfall, miss: &Miss, need: &Need) -> (String, String) {
        let (floor, optics) = (&self.job.building.floors[shortfall.camera.floor], &shortfall.camera.optics);
        let (up, down) = (|value: f64| (value * 10.0).ceil() / 10.0, |value: f64| (value * 10.0).floor() / 10.0 + 0.0);
        let (units, unit) = (self.plan.units, self.plan.units.symbol());
        let at_least = |metres: f64| format!("{} {unit}", up(units.of_metres(metres)));
        match *miss {
            Miss::Model => ("is of none of its `models`".to_owned(), "a camera of one of them".to_owned()),
            Miss::Sight { solid } => {
                let blocker = solid.map(|solid| &floor.solids[solid]).map_or("something".to_owned(), |solid| {
                    let kind = match solid.kind {
                        SolidKind::Wall => "wall",
                        SolidKind::Obstacle => "obstacle",
                        SolidKind::Window => "window",
                        SolidKind::Door(_) => "door",
                    };
                    let article = if solid.kind == SolidKind::Obstacle { "an" } else { "a" };
                    solid.name.as_ref().map_or(format!("{article} {kind}"), |name| format!("the {kind} \"{name}\""))
                });
                let is_glass = solid.is_some_and(|it| floor.solids[it].sight == floorsight_building::Sight::Glass);
                let glass = if is_glass { ", since no view through glass counts" } else { "" };
                let place = match shortfall.own {
                    Some(_) => "a camera with a clear view",
                    None => "a mount with a clear view, such as a pole or mounts = \"ceiling\"",
                };
                (format!("has {blocker} in its way{glass}"), place.to_owned())
            }
            Miss::Side { degrees } => (
                format!("is {}° to the side where {}° are allowed", up(degrees), need.max_side),
                format!("a place further in front of it or max_side = {}", degrees.ceil()),
            ),
            Miss::Down { degrees, height, distance } => (
                format!("looks down {}° where {}° are allowed", up(degrees), need.max_down),
                format!(
                    "a height of at most {} {unit}, a place {} or more from it or max_down = {}",
                    (units.of_metres(height) * 100.0).floor() / 100.0,
                    at_least(distance),
                    degrees.ceil()
                ),
            ),
            Miss::Range { distance } => (
                format!("is {} away with a range of {}", at_least(distance), units.length(optics.range)),
                format!("a range of {}", at_least(distance)),
            ),
            Miss::Density { density, within } => {
                let factor = need.density / density;
                let sharper = match (optics.detect, optics.pixels) {
                    (Some(metres), _) => format!("a `detect` of {}", at_least(metres * factor)),
                    (None, pixels) => format!("{} pixels across", (pixels.unwrap_or(0.0) * factor).ceil()),
                };
                let nearer = within.map(|metres| down(units.of_metres(metres))).filter(|&length| length > 0.0);
                let nearer = nearer.map(|length| format!("a place within {length} {unit}"));
                let cures = [Some(sharper), nearer].into_iter().flatten().collect::<Vec<_>>().join(", ");
                (
                    format!(
                        "gives {} px/{unit} where {} are asked",
                        down(units.of_density(density)),
                        number(units.of_density(need.density))
                    ),
                    format!("{cures} or density = {}", down(density)),
                )
            }
            Miss::Picture { beside, below, framing } => {
                let way = if below > 0.0 { "below" } else { "above" };
                let sides = [(beside, "beside"), (below.abs(), way)].into_iter().filter(|(degrees, _)| *degrees > 0.0);
                let sides = joined(sides.map(|(degrees, way)| format!("{}° {way}", up(degrees))), 2);
                let cure = match framing {
                    Framing::Set(head) => {
                        let tilt = optics.vertical_fov_at(head.fov).map(|_| format!("tilt = {}", head.tilt));
                        let zoom = (optics.fov[0] < optics.fov[1]).then(|| format!("fov = {}", head.fov));
                        joined([format!("heading = {}", head.heading)].into_iter().chain(tilt).chain(zoom), 3)
                    }
                    Framing::Wider([across, _]) if optics.vertical_fov_at(optics.fov[1]).is_none() => {
                        format!("a picture {}° wide", across.ceil())
                    }
                    Framing::Wider([across, upright]) => {
                        format!("a picture of {}° by {}°", across.ceil(), upright.ceil())
                    }
                };
                (format!("has it {sides} its picture"), cure)
            }
            Miss::Private { zone } => (
                format!("would also look into {}", floor.called(Source::Zone(zone))),
                "must = \"mask\" on that zone or a mount that faces away from it".to_owned(),
            ),
        }
    }
}
