//! What the page draws after each edit: the cells or the building, and what the cameras see as they stand.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use fixedbitset::FixedBitSet;
use serde::Deserialize;
use serde_json::{Value, json};

use super::building::Storey;
use super::description::Description;
use super::findings::{findings, runs};
use super::refusal::{Refusal, Result, worded};
use super::{locked, stamp};
use crate::analysis::Standing;
use crate::analysis::building::survey;
use crate::plan::{Camera, money};
use crate::{Cell, Control, Plan, Reading};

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
    /// The name of the floor that is shown, in a building that has several.
    #[serde(default)]
    storey: String,
}

/// What is kept so that a moving camera costs only its own sight.
#[derive(Default)]
pub(super) struct Floors {
    /// The floors that were painted last, by their keys.
    painted: Mutex<VecDeque<(String, Arc<Reading>)>>,
    /// The views of the last look, with the key of their floor.
    views: Mutex<Option<(String, Standing)>>,
}

impl Floors {
    fn get(&self, key: &str) -> Option<Arc<Reading>> {
        locked(&self.painted).iter().find(|(own, _)| own == key).map(|(_, reading)| reading.clone())
    }

    fn paint(&self, floor: Description, storey: &str) -> Result<(String, Arc<Reading>)> {
        let painted = (stamp(&(&floor.0, storey)), Arc::new(floor.build()?));
        let mut floors = locked(&self.painted);
        floors.truncate(MOST_FLOORS - 1);
        floors.push_front(painted.clone());
        Ok(painted)
    }

    /// What the cameras of `plan` see on the floor called `key`.
    fn sight(&self, key: &str, plan: &Plan, focus: Option<usize>) -> Result<Value> {
        let kept = locked(&self.views).take().filter(|(own, _)| own == key);
        let (key, mut standing) = kept.unwrap_or_else(|| (key.to_owned(), Standing::default()));
        standing.follow(plan)?;
        let sight = sight(plan, &standing, focus);
        *locked(&self.views) = Some((key, standing));
        Ok(sight)
    }
}

impl Look {
    /// A plan with a wrong value is no refusal: the page goes on showing it, with the fault at its field.
    pub(super) fn reply(self, floors: &Floors) -> Result<Value> {
        let kept = || self.known.clone().and_then(|key| floors.get(&key).map(|reading| Ok((key, reading))));
        let (key, reading) = match self.floor.map(|floor| floors.paint(floor, &self.storey)).or_else(kept) {
            Some(Ok(painted)) => painted,
            Some(Err(fault)) => return Ok(json!({ "fault": fault, "warnings": [] })),
            None => return Ok(json!({ "is_forgotten": true })),
        };
        let (bare, mut warnings, mut reply) = (&reading.plans[0], reading.warning_messages().to_vec(), json!({}));
        let storey = bare.building().map(|building| Storey::of(building, &self.storey));
        match storey {
            _ if self.known.as_ref() == Some(&key) => {}
            Some(storey) => reply["building"] = storey.outline(&key, &bare.to_builder()),
            None => reply["floor"] = floor(bare, &key),
        }
        let sight = |plan: &Plan, focus: Option<usize>| -> Result<Value> {
            let focus = (0..plan.cameras.len()).find(|&camera| Some(plan.place_in_file(camera)) == focus);
            let mut sight = match storey {
                Some(storey) => storey.sight(plan, &survey(plan, &Control::new())?, focus),
                None => floors.sight(&key, plan, focus)?,
            };
            let mut stands = sight["cameras"].as_array_mut().map(std::mem::take).unwrap_or_default();
            for (place, camera) in &plan.removed {
                stands.insert(
                    *place,
                    json!({ "at": plan.point_of(camera), "heads": [], "seen_area": 0, "alone_area": null }),
                );
            }
            (sight["cameras"], sight["price"]) = (stands.into(), price(plan).into());
            Ok(sight)
        };
        match self.cameras.builder()?.cameras_on(bare.clone()) {
            Ok((mut plan, more)) => {
                warnings.extend(more.into_iter().filter(|warning| !reading.warning_messages().contains(warning)));
                reply["sight"] = sight(&plan, self.focus).or_else(|fault| {
                    // The cameras are still shown, so that the one at fault can be corrected.
                    reply["fault"] = json!(fault);
                    plan.cameras.iter_mut().for_each(|camera| (camera.heading, camera.heads) = (None, Vec::new()));
                    sight(&plan, None)
                })?;
            }
            Err(fault) => reply["fault"] = json!(Refusal::from(fault)),
        }
        reply["warnings"] = warnings.iter().take(MOST_WARNINGS).map(worded).collect();
        Ok(reply)
    }
}

/// Of the proposed cameras, with their installation.
fn price(plan: &Plan) -> f64 {
    let models = plan.cameras.iter().filter(|camera| camera.is_proposed()).filter_map(|camera| camera.model);
    money(models.filter_map(|model| plan.models[model].price).map(u64::from).sum())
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

fn sight(plan: &Plan, standing: &Standing, focus: Option<usize>) -> Value {
    let stand = |(place, camera): (usize, &Camera)| {
        let area = |cells: usize| cells as f64 * plan.cell_size().powi(2);
        let heads = camera.heading.map(|heading| json!({ "heading": heading, "fov": plan.lens(camera).sensor.fov }));
        json!({
            "at": plan.centre(camera.cell), "heads": Value::from_iter(heads), "seen_area": area(standing.seen(place).len()),
            "alone_area": (focus == Some(place)).then(|| area(standing.alone(place))),
        })
    };
    let view =
        FixedBitSet::from_iter(focus.iter().flat_map(|&place| standing.seen(place)).map(|&index| index as usize));
    let coverage = standing.coverage(plan);
    let zones = coverage.zones.iter().map(|zone| {
        json!({
            "symbol": zone.symbol, "name": zone.name.as_ref().unwrap_or(&zone.symbol), "must": zone.must,
            "is_met": zone.holds(), "area": zone.share.area, "percent": zone.share.percent,
        })
    });
    let doors = standing.missed_doors(plan).into_iter().map(|door| {
        let Cell { row, col } = door.cells[0];
        let name = door.name.unwrap_or_else(|| format!("The door at row {row}, column {col}"));
        json!({ "name": name, "must": "see", "is_met": false, "area": 0, "percent": 0 })
    });
    json!({
        "cameras": Value::from_iter(plan.cameras.iter().enumerate().map(stand)), "seen": runs(coverage.seen.ones()),
        "view": runs(view.ones()), "floor": coverage.floor, "zones": Value::from_iter(zones.chain(doors)),
    })
}
