//! Checks the answers of `sneak`, `guard` and `escape`: each route that they give, and each that they say is not there.

use std::collections::BTreeSet;

use floorsight_building::walks::End;
use floorsight_geometry::Point;

use super::answer::{Leeway, Outcome};
use super::course::Course;
use super::survey::require_close;
use super::{Premises, not_a_building};
use crate::analysis::building::walks::ends;
use crate::analysis::{BodySize, EscapeAnswer, EscapeOptions, GuardAnswer, GuardOptions, Place};
use crate::analysis::{SneakAnswer, SneakOptions, SneakRoute, Status, Track, Walker};
use crate::error::Result;
use crate::verify::{require, require_equal};

/// The most sets of failed cameras that are searched for one barrier.
const MOST_SEARCHES: usize = 200;

fn reaches(reached: &[bool], nodes: &[usize]) -> bool {
    nodes.iter().any(|&node| reached[node])
}

impl Premises<'_> {
    fn ends(&self, places: &[Place], walker: &Walker) -> Result<Vec<End>> {
        ends(self.plan, walker.floor.as_deref(), places)
    }

    /// The `given` walker, once it is found to have the `body` and to be on the `floor` that were asked for.
    fn walker<'b>(&self, given: &'b Option<Walker>, body: BodySize, floor: &Option<String>) -> Result<&'b Walker> {
        let walker = given.as_ref().ok_or_else(not_a_building)?;
        let asked = (body.metres().unwrap_or(0.5), self.plan.floor_called(floor.as_deref())?);
        require_equal("the walker's body and floor", (walker.body, walker.level), asked).map(|()| walker)
    }

    /// The points of `track`, once it is found to be a walk of its length to one of `goals`.
    fn walk(&self, course: &Course, track: &Track, goals: &[End]) -> Result<Vec<Point>> {
        let line = Vec::from_iter(track.line.iter().map(|&point| self.building.from_map(point)));
        let length = line.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        require_close("the length of a route", track.length, length, 0.01 + 0.002 * line.len() as f64)?;
        course.follow(&line, goals).map(|()| line)
    }

    pub(in crate::verify) fn check_sneak(&self, options: &SneakOptions, answer: &SneakAnswer) -> Result<()> {
        let (walker, cameras) = (
            self.walker(&answer.walker, options.body, &options.floor)?,
            self.check_cameras(Leeway::Unaimed, &answer.cameras, &answer.coverage)?,
        );
        let people = self.scenes[walker.level].floor.people.iter().map(|&at| self.building.to_map(at));
        let people = people.map(|[x, y]| Place::point(x, y)).filter(|_| options.from.is_empty());
        let from = &Vec::from_iter(options.from.iter().cloned().chain(people));
        let to = if options.to.is_empty() { &[Place::Outside] } else { &options.to[..] };
        let (starts, goals) = (self.ends(from, walker)?, self.ends(to, walker)?);
        require_equal("the number of routes", answer.routes.len(), starts.len())?;
        let free = End::ground(goals.iter().chain(starts.iter().filter(|_| starts.len() == 1)));
        let course = Course::watched(&self.scenes[walker.level], walker.body, (&cameras, walker.level), &free)?;
        let (at_goal, floods) = (course.nodes_at(&goals), [false, true].map(|_| std::cell::OnceCell::new()));
        let reached = |unseen: bool| floods[usize::from(unseen)].get_or_init(|| course.flood(&at_goal, |_| !unseen).0);
        for ((route, start), place) in answer.routes.iter().zip(&starts).zip(from) {
            let line = self.check_route(&course, route, start, &goals)?;
            // A better route than one that is seen would be unseen, and a better one than none would be any.
            let unseen = line.is_some();
            let at_start = match (start, line) {
                _ if route.watched == Some(0) => continue,
                (End::Point(_), Some(line)) => course.nodes_from(line[0], true),
                (End::Point(point), None) if course.fits_freely(*point) => course.nodes_from(*point, false),
                (End::Point(_), None) => continue,
                _ => course.nodes_at(std::slice::from_ref(start)),
            };
            let kind = if unseen { "an unseen" } else { "a" };
            require(!reaches(reached(unseen), &at_start), || format!("there is {kind} route from {place} after all"))?;
        }
        answer
            .entrances
            .iter()
            .try_for_each(|way| self.check_route(&course, &way.route, &End::Outside, &goals).map(drop))
    }

    /// Returns the points of `route`, if there is one.
    fn check_route(
        &self,
        course: &Course,
        route: &SneakRoute,
        start: &End,
        goals: &[End],
    ) -> Result<Option<Vec<Point>>> {
        require_equal("whether there is a route", route.watched.is_some(), route.track.is_some())?;
        let Some(track) = &route.track else { return Ok(None) };
        let line = self.walk(course, track, goals)?;
        let starts_right = match start {
            End::Point(point) => course.starts_near(&line, *point),
            _ => course.is_at(line.first(), std::slice::from_ref(start)),
        };
        require(starts_right, || "a route does not leave from its start".to_owned())?;
        let ([surely, maybe], given) =
            (course.watchers(&line), BTreeSet::from_iter(route.sightings.iter().map(|it| it.camera)));
        let fits = if route.watched == Some(0) { given.is_empty() } else { !maybe.is_empty() };
        require(fits && surely.is_subset(&given) && given.is_subset(&maybe), || {
            format!("a route is said to be seen by the cameras at {given:?}, but is by those at {surely:?}")
        })?;
        let [least, most] =
            course.doors(&line).map(|doors| doors.iter().map(|&it| course.scene.floor.doors[it].cost).sum::<u64>());
        // A door that is touched twice may be paid twice.
        let is_paid = route.door_cost.is_some_and(|cost| cost >= least && (most > 0 || cost == 0));
        require(is_paid, || format!("the doors of a route cost {least}, not {:?}", route.door_cost))
            .map(|()| Some(line))
    }

    pub(in crate::verify) fn check_guard(&self, options: &GuardOptions, answer: &GuardAnswer) -> Result<()> {
        let (layout, walker) = (&answer.layout, self.walker(&answer.walker, options.body, &options.floor)?);
        let Outcome { cameras, cost, holds } = self.check_layout(Leeway::Add { keep: options.keep }, layout)?;
        let (starts, goals) = (self.ends(&answer.from, walker)?, self.ends(&answer.to, walker)?);
        let free = End::ground(starts.iter().chain(&goals));
        let course = Course::watched(&self.scenes[walker.level], walker.body, (&cameras, walker.level), &free)?;
        let (at_start, at_goal) = (course.nodes_at(&starts), course.nodes_at(&goals));
        let walk = |track: &Track| {
            let line = self.walk(&course, track, &goals)?;
            require(course.is_at(line.first(), &starts), || "a walk does not leave from a start".to_owned())
                .map(|()| line)
        };
        let is_open = || reaches(&course.flood(&at_goal, |_| true).0, &at_start);
        require(!answer.walled_off || !is_open(), || "walls alone allow a walk after all".to_owned())?;
        answer.unseen_tracks.iter().try_for_each(|track| walk(track).map(drop))?;
        if layout.value.is_none() {
            return Ok(());
        }
        require_equal("the value", layout.value, (holds && !answer.walled_off).then_some(cost))?;
        require_equal("the number of cameras that may fail", answer.if_fails_tracks.len(), cameras.len())?;
        for (camera, track) in answer.if_fails_tracks.iter().enumerate() {
            let Some(line) = track.as_ref().map(walk).transpose()? else { continue };
            require(answer.depth == 1 && course.watchers(&line)[0].iter().all(|&other| other == camera), || {
                format!("the answer is wrong about what opens if camera {} fails", camera + 1)
            })?;
        }
        // A walk that more failures open passes a camera that stopped the search before, so only those are added.
        let (mut sets, mut next) = (vec![BTreeSet::new()], 0);
        while let Some(failed) = sets.get(next).filter(|_| next < MOST_SEARCHES).cloned() {
            let (reached, stoppers) = course.flood(&at_goal, |camera| failed.contains(&camera));
            require(!reaches(&reached, &at_start), || format!("a walk is seen by no cameras but those at {failed:?}"))?;
            let is_spare = |camera: usize| failed.is_empty() && answer.if_fails_tracks[camera].is_none();
            for camera in stoppers.into_iter().filter(|&camera| failed.len() + 1 < answer.depth || is_spare(camera)) {
                let more = &failed | &BTreeSet::from([camera]);
                sets.extend((!sets.contains(&more)).then_some(more));
            }
            next += 1;
        }
        Ok(())
    }

    pub(in crate::verify) fn check_escape(&self, options: &EscapeOptions, answer: &EscapeAnswer) -> Result<()> {
        let walker = self.walker(&answer.walker, options.body, &options.floor)?;
        let (scene, building) = (&self.scenes[walker.level], self.building);
        let (course, doors) = (Course::plain(scene, walker.body), &scene.floor.doors);
        let mut opened = Vec::new();
        for given in &answer.doors {
            let is_it = |&door: &usize| {
                let line = [doors[door].line.p0, doors[door].line.p1].map(|end| building.to_map(end));
                (given.line, given.cost) == (Some(line), doors[door].cost) && !opened.contains(&door)
            };
            let door = (0..doors.len()).find(is_it);
            require(door.is_some(), || format!("{:?} is no door of the plan, or is listed twice", given.line))?;
            opened.extend(door);
        }
        let (mut people, mut starts, mut shut_in) = (vec![[0; 2]; doors.len()], Vec::new(), Vec::new());
        for route in &answer.routes {
            require(route.origin.is_some(), || "a route is of nobody".to_owned())?;
            let start = building.from_map(route.origin.as_ref().map_or([0.0; 2], |origin| origin.at));
            starts.push(start);
            let Some(track) = &route.track else {
                shut_in.push(start);
                continue;
            };
            let line = self.walk(&course, track, &[End::Outside])?;
            require(course.starts_near(&line, start), || {
                format!("the route of {} starts elsewhere", scene.spot(start))
            })?;
            for (certainty, touched) in course.doors(&line).into_iter().enumerate() {
                touched.into_iter().for_each(|door| people[door][certainty] += 1);
            }
        }
        let is_listed = |person: &Point| starts.iter().any(|start| start.distance(*person) < 0.002);
        require(scene.floor.people.iter().all(is_listed), || "a person of the plan is missing".to_owned())?;
        for (door, [least, most]) in people.into_iter().enumerate() {
            let given = opened.iter().position(|&own| own == door).map_or(0, |at| answer.doors[at].people);
            require((least..=most).contains(&given) && (given > 0) == opened.contains(&door), || {
                format!("{least} people pass the door at {}, not {given}", scene.spot(doors[door].line.midpoint()))
            })?;
        }
        let trapped = !shut_in.is_empty() || answer.routes.is_empty() && !answer.sealed.is_empty();
        shut_in.extend(answer.sealed.iter().map(|room| building.from_map(room.at)));
        shut_in.retain(|&point| course.fits_freely(point));
        let reached =
            if shut_in.is_empty() { Vec::new() } else { course.flood(&course.nodes_at(&[End::Outside]), |_| true).0 };
        shut_in.into_iter().try_for_each(|point| {
            require(!reaches(&reached, &course.nodes_from(point, false)), || {
                format!("there is a way out from {}", scene.spot(point))
            })
        })?;
        require_equal("the value", answer.value, answer.doors.iter().map(|door| door.cost).sum())?;
        require(answer.lower_bound <= answer.value, || "the lower bound is above the value".to_owned())?;
        let status = if trapped { Status::Infeasible } else { Status::of(answer.value, answer.lower_bound)? };
        require_equal(
            "the status and whether it has a reason",
            (answer.status, answer.reason.is_some()),
            (status, trapped),
        )
    }
}
