//! People and their routes: the doors that they open, where they are watched, and the barrier that views form.

use floorsight_geometry::Region;
use kurbo::Point;

use super::Storey;
use crate::analysis::{EscapeAnswer, GuardAnswer, Place, SneakAnswer, Track, Walker};
use crate::render::picture::badges::{self, arrowhead, cross, person, target};
use crate::render::picture::paint::{Colour, Paint, Stroke};
use crate::render::picture::palette::{self, GREEN, INK, ORANGE, RED, WHITE};
use crate::render::picture::scene::{Label, Level, Look, tag};
use crate::render::words;

/// Beyond this many, the labels of doors or people would hide the floor.
const MOST_LABELS: usize = 60;

impl Storey<'_> {
    fn map_pixel(&self, point: [f64; 2]) -> Point {
        self.pixel(self.building.from_map(point))
    }

    /// Marks the people of the plan.
    pub(in crate::render) fn people(&mut self) -> &mut Self {
        self.people_at(self.floor.people.iter().map(|&at| self.building.to_map(at)).collect())
    }

    fn people_at(&mut self, points: Vec<[f64; 2]>) -> &mut Self {
        let radius = self.scene.mark_radius(2 * points.len()) * 0.9;
        for point in points {
            self.scene.mark(self.map_pixel(point), radius, person(radius));
            self.scene.key(person(8.0), "person");
        }
        self
    }

    /// Numbers the plan's people, as the report's table of routes does.
    pub(in crate::render) fn people_numbers(&mut self) -> &mut Self {
        let people = &self.floor.people;
        for (index, &at) in people.iter().enumerate().filter(|_| people.len() <= MOST_LABELS) {
            self.scene.label(Label { firm: true, ..Label::new(self.pixel(at), 8.0, words::person(index), INK) });
        }
        self
    }

    /// Crosses out the places with no way on, and calls each `word`. Those that hold a person are `filled`.
    fn stuck(&mut self, points: Vec<[f64; 2]>, word: &str, filled: bool) -> &mut Self {
        let radius = self.scene.mark_radius(points.len());
        for point in points {
            self.scene.mark(self.map_pixel(point), radius, cross(radius, filled));
            self.scene.key(cross(8.0, filled), word);
        }
        self
    }

    /// Who gets out, who is trapped, and the sealed rooms.
    pub(in crate::render) fn escapees(&mut self, answer: &EscapeAnswer) -> &mut Self {
        let starts = |free: bool| {
            let routes = answer.routes.iter().filter(|route| route.track.is_some() == free);
            Vec::from_iter(routes.filter_map(|route| Some(route.origin.as_ref()?.at)))
        };
        let empty = answer.sealed.iter().map(|room| room.at).collect();
        self.people_at(starts(true)).stuck(empty, "sealed room", false).stuck(starts(false), "trapped", true)
    }

    /// The doors to open, each with the number of people who pass it.
    pub(in crate::render) fn opened_doors(&mut self, answer: &EscapeAnswer) -> &mut Self {
        for door in &answer.doors {
            let Some([from, to]) = door.line.map(|ends| ends.map(|end| self.building.from_map(end))) else { continue };
            let region = Region::stroke(&[from, to], (7.0 / self.metre()).max(0.2));
            self.area(Level::Zones, &region, palette::OPENED_DOOR.thinned(1.4), "door to open");
            if answer.doors.len() <= MOST_LABELS {
                let name = self.scene.name(door.name.as_deref()).map(|name| name + " ").unwrap_or_default();
                let (at, way) = (self.pixel(from.midpoint(to)), to - from);
                let label = Label::new(at, way.length() * self.metre() / 2.0, format!("{name}×{}", door.people), GREEN);
                // Along the wall that the door is in, where no route runs.
                self.scene.label(Label { side: floorsight_building::bearing(way), ..label });
                self.scene.key(tag("×2", GREEN, Look::Plate), "people through the door");
            }
        }
        self
    }

    pub(in crate::render) fn ways_out(&mut self, answer: &EscapeAnswer) -> &mut Self {
        self.routes(
            answer.routes.iter().filter_map(|route| route.track.as_ref()).collect(),
            Vec::new(),
            GREEN,
            "way out",
        )
    }

    /// Paints the ground on which the walker is watched.
    pub(in crate::render) fn watched(&mut self, walker: &Walker) -> &mut Self {
        self.area(Level::Floor, &self.shown(&walker.watched), palette::WATCHED, "watched");
        self
    }

    /// The starts and the goal of the least-watched routes.
    pub(in crate::render) fn sneak_ends(&mut self, answer: &SneakAnswer, walker: &Walker) -> &mut Self {
        let starts = |reached: bool| {
            let routes = answer.routes.iter().filter(|route| route.track.is_some() == reached);
            let first = |track: &Track| track.line.first().copied();
            Vec::from_iter(
                routes.filter_map(|route| route.track.as_ref().and_then(first).or(Some(route.origin.as_ref()?.at))),
            )
        };
        self.places(walker, &answer.to).people_at(starts(true)).stuck(starts(false), "no route", true)
    }

    /// The least-watched routes, with the stretches that a camera sees.
    pub(in crate::render) fn sneak_routes(&mut self, answer: &SneakAnswer) -> &mut Self {
        let sightings = answer.routes.iter().flat_map(|route| &route.sightings);
        let watched = sightings.filter_map(|sighting| sighting.track.as_ref()).collect();
        self.routes(
            answer.routes.iter().filter_map(|route| route.track.as_ref()).collect(),
            watched,
            INK,
            "least-watched route",
        )
    }

    /// The views that stop the walker, the two places, and the walks that cannot be seen.
    pub(in crate::render) fn barrier(&mut self, answer: &GuardAnswer, walker: &Walker) -> &mut Self {
        let key = if answer.layout.value.is_some() { "barrier of views" } else { "watched" };
        self.area(Level::Floor, &self.shown(&walker.watched), palette::BARRIER.thinned(1.0), key);
        let key =
            if answer.unseen_tracks.len() == 1 { "walk that cannot be seen" } else { "walks that cannot all be seen" };
        self.routes(answer.unseen_tracks.iter().collect(), Vec::new(), RED, key);
        self.places(walker, &answer.to).people_at(points(&answer.from).collect())
    }

    fn places(&mut self, walker: &Walker, goals: &[Place]) -> &mut Self {
        self.area(Level::Grid, &walker.starts, palette::START, "start");
        self.area(Level::Grid, &walker.goals, palette::GOAL, "goal zone");
        for point in points(goals) {
            self.scene.mark(self.map_pixel(point), 7.0, target(7.0));
            self.scene.key(target(6.5), "goal");
        }
        self
    }

    /// Draws `tracks` as lines with an arrowhead, over a thick band along the `watched` stretches.
    fn routes(&mut self, tracks: Vec<&Track>, watched: Vec<&Track>, colour: Colour, key: &str) -> &mut Self {
        let data = |tracks: &[&Track]| -> String {
            // A stretch of no length still gets its round ends.
            let line = |track: &&Track| self.line(track.line.iter().map(|&point| self.building.from_map(point))) + "h0";
            tracks.iter().filter(|track| !track.line.is_empty()).map(line).collect()
        };
        let (lines, band, width) = (data(&tracks), data(&watched), if tracks.len() > MOST_LABELS { 1.4 } else { 2.2 });
        if lines.is_empty() {
            return self;
        }
        let pen = |colour, width| Paint::line(colour, width).stroke(Stroke::Round);
        self.scene.path(Level::Routes, lines.clone(), pen(WHITE.alpha(0xc0), 2.0 * width));
        self.scene.key(badges::arrow(colour), key);
        if !band.is_empty() {
            self.scene.path(Level::Routes, band, pen(ORANGE, 4.0 * width));
            self.scene.key(badges::stretch(ORANGE, colour), "watched stretch");
        }
        self.scene.path(Level::Routes, lines, pen(colour, width));
        for track in tracks {
            let [.., before, end] = track.line[..] else { continue };
            let heading = floorsight_building::bearing(Point::new(end[0], end[1]) - Point::new(before[0], before[1]));
            self.scene
                .add(Level::Headings, arrowhead(heading, 4.0 * width, colour, 1.5 * width).mark(self.map_pixel(end)));
        }
        self
    }
}

fn points(places: &[Place]) -> impl Iterator<Item = [f64; 2]> {
    places.iter().filter_map(|place| if let Place::Point(point) = place { Some((*point).into()) } else { None })
}
