//! What the page draws after each edit: the cells, and what the cameras see as they stand.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use serde::Deserialize;
use serde_json::{Value, json};

use super::description::Description;
use super::findings::{findings, runs};
use super::refusal::{Refusal, Result, worded};
use super::{locked, stamp};
use crate::plan::Camera;
use crate::sight::seen_cells;
use crate::{AimOptions, Control, Plan, Reading, aim};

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
}

/// The floors that were painted last, by their keys, so that a moving camera costs only its sight.
#[derive(Default)]
pub(super) struct Floors(Mutex<VecDeque<(String, Arc<Reading>)>>);

impl Floors {
    fn get(&self, key: &str) -> Option<Arc<Reading>> {
        locked(&self.0).iter().find(|(own, _)| own == key).map(|(_, reading)| reading.clone())
    }

    fn paint(&self, floor: Description) -> Result<(String, Arc<Reading>)> {
        let painted = (stamp(&floor.0), Arc::new(floor.build()?));
        let mut floors = locked(&self.0);
        floors.truncate(MOST_FLOORS - 1);
        floors.push_front(painted.clone());
        Ok(painted)
    }
}

impl Look {
    /// A plan with a wrong value is no refusal: the page goes on showing it, with the fault at its field.
    pub(super) fn reply(self, floors: &Floors) -> Result<Value> {
        let kept = || self.known.clone().and_then(|key| floors.get(&key).map(|reading| Ok((key, reading))));
        let (key, reading) = match self.floor.map(|floor| floors.paint(floor)).or_else(kept) {
            Some(Ok(painted)) => painted,
            Some(Err(fault)) => return Ok(json!({ "fault": fault, "warnings": [] })),
            None => return Ok(json!({ "is_forgotten": true })),
        };
        let (bare, mut warnings, mut reply) = (&reading.plans[0], reading.warning_messages().to_vec(), json!({}));
        if self.known.as_ref() != Some(&key) {
            reply["floor"] = floor(bare, &key);
        }
        match self.cameras.builder()?.cameras_on(bare.clone()) {
            Ok((mut plan, more)) => {
                warnings.extend(more.into_iter().filter(|warning| !reading.warning_messages().contains(warning)));
                let mut cameras = std::mem::take(&mut plan.cameras);
                reply["sight"] = sight(&mut plan, &cameras, self.focus).or_else(|fault| {
                    // The cameras are still shown, so that the one at fault can be corrected.
                    reply["fault"] = json!(fault);
                    cameras.iter_mut().for_each(|camera| camera.heading = None);
                    sight(&mut plan, &cameras, None)
                })?;
            }
            Err(fault) => reply["fault"] = json!(Refusal::from(fault)),
        }
        reply["warnings"] = warnings.iter().take(MOST_WARNINGS).map(worded).collect();
        Ok(reply)
    }
}

fn floor(plan: &Plan, key: &str) -> Value {
    let meanings = plan.legend.iter().map(|symbol| {
        json!({
            "symbol": symbol.text, "kind": symbol.kind.word(), "weight": symbol.weight, "person": symbol.person,
            "zone": symbol.is_zone(), "name": symbol.name, "must": symbol.must,
        })
    });
    let cells = plan.grid.chunk_by(|one, other| one == other).flat_map(|run| [usize::from(run[0]), run.len()]);
    let (findings, more_findings) = findings(plan);
    json!({
        "key": key, "rows": plan.rows(), "cols": plan.cols(), "cell_size": plan.cell_size(),
        "origin": plan.origin.unwrap_or_default(), "legend": Value::from_iter(meanings), "cells": Value::from_iter(cells),
        "mounts": runs(plan.free_mounts().into_iter().filter_map(|cell| plan.index(cell))),
        "findings": findings, "more_findings": more_findings,
    })
}

/// What `cameras` see on `plan`, in place of its own. Those without a heading see nothing.
fn sight(plan: &mut Plan, cameras: &[Camera], focus: Option<usize>) -> Result<Value> {
    plan.cameras = cameras.iter().filter(|camera| camera.heading.is_some()).cloned().collect();
    let answer = aim(plan, &AimOptions::new().keep(true), &Control::new())?;
    let mut aimed = answer.cameras.iter();
    let stands = cameras.iter().map(|camera| {
        let aimed = camera.heading.and_then(|_| aimed.next());
        json!({
            "cell": camera.cell, "heading": camera.heading, "fov": plan.lens(camera).fov,
            "seen_cells": aimed.map_or(0, |own| own.seen_cells), "alone_cells": aimed.map_or(0, |own| own.alone_cells),
        })
    });
    let view = focus.and_then(|place| cameras.get(place)).and_then(|own| Some(seen_cells(plan, own, own.heading?)));
    let coverage = &answer.coverage;
    Ok(json!({
        "cameras": Value::from_iter(stands), "seen": runs(coverage.seen.ones()),
        "view": runs(view.into_iter().flatten().filter_map(|cell| plan.index(cell))),
        "floor": coverage.floor, "zones": coverage.zones,
        "missed_doors": Vec::from_iter(answer.unseen_doors.iter().filter(|door| door.must.is_some())),
    }))
}
