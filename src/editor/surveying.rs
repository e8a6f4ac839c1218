//! The survey of a building after each edit. Where a whole one would make a dragged camera lag, only that camera is
//! looked at again, against what the others leave blind.

use std::sync::Arc;
use std::time::Duration;

use floorsight_base::Instant;
use floorsight_building::{Building, Camera, Survey, View};
use floorsight_geometry::Region;

use super::refusal::Result;
use crate::analysis::building::survey;
use crate::{Control, Plan};

/// A drag does not wait for a survey that takes longer.
const QUICK: Duration = Duration::from_millis(12);

/// The last whole survey.
pub(super) struct Surveyor {
    /// That of its building.
    key: String,
    whole: Arc<Survey>,
    pub(super) took: Duration,
    rest: Option<Rest>,
}

/// What all cameras but one see.
struct Rest {
    camera: usize,
    /// The whole survey, whose totals and whose seen and blind ground leave that camera out.
    survey: Survey,
    /// What they miss on its floor, with the weight of a square metre.
    missed: Vec<(Region, f64)>,
}

impl Surveyor {
    /// What the cameras of `plan` see in the building called `key`. While one is `dragged`, it may be only its own view
    /// and the total that are up to date.
    pub(super) fn survey(
        last: &mut Option<Self>,
        key: &str,
        plan: &Plan,
        dragged: Option<usize>,
    ) -> Result<Arc<Survey>> {
        let cameras = plan.building_cameras();
        if let Some((last, building)) = last.as_mut().filter(|last| last.key == key).zip(plan.building()) {
            if last.whole.cameras == cameras {
                return Ok(last.whole.clone());
            }
            let is_alone = |&place: &usize| but(&last.whole.cameras, place).eq(but(&cameras, place));
            if let Some(place) = dragged.filter(is_alone).filter(|_| last.took > QUICK) {
                return Ok(Arc::new(last.follow(building, cameras, place)));
            }
        }
        let started = Instant::now();
        let whole = Arc::new(survey(plan, &Control::new())?);
        *last = Some(Self { key: key.to_owned(), whole: whole.clone(), took: started.elapsed(), rest: None });
        Ok(whole)
    }

    fn follow(&mut self, building: &Building, cameras: Vec<Camera>, place: usize) -> Survey {
        let known = self.rest.take().filter(|rest| rest.camera == place);
        let rest =
            self.rest.insert(known.unwrap_or_else(|| Rest::new(building, &self.whole, place, cameras[place].floor)));
        let (mut view, mut survey) =
            (View::new(&building.floors[cameras[place].floor], &cameras[place]), rest.survey.clone());
        for (missed, weight) in &rest.missed {
            let gained = missed.intersection(&view.served).area();
            view.alone_area += gained;
            survey.total.seen_weight += weight * gained;
        }
        // A camera that is being added is not in the whole survey.
        survey.views.splice(place..(place + 1).min(survey.views.len()), [view]);
        Survey { cameras, ..survey }
    }
}

fn but<T>(all: &[T], place: usize) -> impl Iterator<Item = &T> {
    all.iter().enumerate().filter(move |(own, _)| *own != place).map(|(_, one)| one)
}

impl Rest {
    fn new(building: &Building, whole: &Survey, camera: usize, level: usize) -> Self {
        let others = but(&whole.cameras, camera).zip(but(&whole.views, camera));
        let seen = Region::union_all(others.filter(|(other, _)| other.floor == level).map(|(_, view)| &view.served));
        let pieces = &building.floors[level].pieces;
        let missed = Vec::from_iter(pieces.iter().map(|piece| (piece.region.difference(&seen), piece.weight)));
        let mut survey = whole.clone();
        let floor = &mut survey.floors[level];
        let blind_weight: f64 = missed.iter().map(|(region, weight)| weight * region.area()).sum();
        survey.total.seen_weight += floor.total.weight - blind_weight - floor.total.seen_weight;
        (floor.seen, floor.blind) = (seen, missed.iter().filter(|(_, weight)| *weight > 0.0).cloned().collect());
        Self { camera, survey, missed }
    }
}
