//! What the page draws after each edit: the cells or the building, and what the cameras see as they stand.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::building::{Interest, Outline, Storey};
use super::description::Description;
use super::grid::{self, Floor};
use super::refusal::{Refusal, Result, worded};
use super::sight::Sight;
use super::surveying::Surveyor;
use super::{lock, stamp};
use crate::analysis::Standing;
use crate::{Plan, Reading};

const MOST_FLOORS: usize = 4;

/// The warnings about one plan are cut here.
const MOST_WARNINGS: usize = 20;

#[derive(Deserialize)]
pub(super) struct Look {
    /// All of the plan but its cameras, unless that is the `known` floor.
    floor: Option<Description>,
    /// The key of the floor that the page shows.
    known: Option<String>,
    /// A plan of nothing but cameras.
    cameras: Description,
    /// The camera whose own view is wanted.
    focus: Option<usize>,
    /// The head of it that is looked through.
    #[serde(default)]
    head: usize,
    /// Whether the next look follows at once.
    #[serde(default)]
    is_dragging: bool,
    /// The name of the floor that is shown, in a building that has several.
    #[serde(default)]
    storey: String,
}

/// The floor is left out if the page has it, and the sight if the floor is at fault.
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Looked {
    floor: Option<Floor>,
    building: Option<Outline>,
    sight: Option<Sight>,
    warnings: Vec<String>,
    fault: Option<Refusal>,
    /// Whether the floor must be sent again.
    is_forgotten: bool,
}

/// What is kept so that a moving camera costs only its own sight.
#[derive(Default)]
pub(super) struct Floors {
    /// The floors that were painted last, by their keys.
    painted: Mutex<VecDeque<(String, Arc<Reading>)>>,
    /// The views of the last look at a grid, with the key of their floor.
    views: Mutex<Option<(String, Standing)>>,
    pub(super) surveyor: Mutex<Option<Surveyor>>,
}

impl Floors {
    fn get(&self, key: &str) -> Option<Arc<Reading>> {
        lock(&self.painted).iter().find(|(own, _)| own == key).map(|(_, reading)| reading.clone())
    }

    fn paint(&self, floor: Description, storey: &str) -> Result<(String, Arc<Reading>)> {
        let painted = (stamp(&(&floor.0, storey)), Arc::new(floor.build()?));
        let mut floors = lock(&self.painted);
        floors.truncate(MOST_FLOORS - 1);
        floors.push_front(painted.clone());
        Ok(painted)
    }

    /// What the cameras of `plan` see on the floor called `key`.
    fn sight(&self, key: &str, plan: &Plan, storey: &str, interest: Interest) -> Result<Sight> {
        if let Some(storey) = plan.building().map(|building| Storey::of(building, storey)) {
            let dragged = interest.camera.filter(|_| interest.is_dragging);
            let survey = Surveyor::survey(&mut lock(&self.surveyor), key, plan, dragged)?;
            return Ok(storey.seen(plan, &survey, interest).in_words(plan, Some(&survey), storey.place));
        }
        let kept = lock(&self.views).take().filter(|(own, _)| own == key);
        let (key, mut standing) = kept.unwrap_or_else(|| (key.to_owned(), Standing::default()));
        standing.follow(plan)?;
        let seen = grid::seen(plan, &standing, interest.camera);
        *lock(&self.views) = Some((key, standing));
        Ok(seen.in_words(plan, None, 0))
    }
}

impl Look {
    /// A plan with a wrong value is no refusal: the page goes on showing it, with the fault at its field.
    pub(super) fn reply(self, floors: &Floors) -> Result<Looked> {
        let Self { floor, known, cameras, focus, head, is_dragging, storey } = self;
        let kept = || known.clone().and_then(|key| floors.get(&key).map(|reading| Ok((key, reading))));
        let (key, reading) = match floor.map(|floor| floors.paint(floor, &storey)).or_else(kept) {
            Some(Ok(painted)) => painted,
            Some(Err(fault)) => return Ok(Looked { fault: Some(fault), ..Looked::default() }),
            None => return Ok(Looked { is_forgotten: true, ..Looked::default() }),
        };
        let (bare, mut warnings) = (&reading.plans[0], reading.warnings.clone());
        let mut reply = Looked::default();
        match bare.building().map(|building| Storey::of(building, &storey)) {
            _ if known.as_ref() == Some(&key) => {}
            Some(storey) => reply.building = Some(storey.outline(&key, &bare.to_builder())),
            None => reply.floor = Some(Floor::of(bare, &key)),
        }
        let sight = |plan: &Plan| {
            let camera = (0..plan.cameras.len()).find(|&camera| Some(plan.place_in_file(camera)) == focus);
            floors.sight(&key, plan, &storey, Interest { camera, head, is_dragging })
        };
        match cameras.builder()?.cameras_on(bare.clone()) {
            Ok((mut plan, more)) => {
                warnings.extend(more.into_iter().filter(|warning| !reading.warnings.contains(warning)));
                let found = sight(&plan).or_else(|fault| {
                    // The cameras are still shown, so that the one at fault can be corrected.
                    reply.fault = Some(fault);
                    plan.cameras.iter_mut().for_each(|camera| (camera.heading, camera.heads) = (None, Vec::new()));
                    sight(&plan)
                });
                reply.sight = found.ok();
            }
            Err(fault) => reply.fault = Some(fault.into()),
        }
        reply.warnings = warnings.iter().take(MOST_WARNINGS).map(worded).collect();
        Ok(reply)
    }
}
