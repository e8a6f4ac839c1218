//! A map of cells as the page draws it, and what the cameras see there.

use fixedbitset::FixedBitSet;
use serde::Serialize;

use super::findings::{Finding, findings, runs};
use super::sight::{Aim, Focus, Seen, Shading, Stand, Zone};
use crate::analysis::Standing;
use crate::plan::{Camera, Must, Symbol};
use crate::{Kind, Plan};

/// All of a map that no camera changes.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Floor {
    key: String,
    rows: usize,
    cols: usize,
    cell_size: f64,
    origin: [f64; 2],
    legend: Vec<Meaning>,
    /// Pairs of a place in the legend and a count, row by row.
    cells: Vec<usize>,
    /// Pairs of a first cell and a count.
    mounts: Vec<usize>,
    findings: Vec<Finding>,
    more_findings: usize,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Meaning {
    symbol: String,
    kind: &'static str,
    weight: u64,
    person: bool,
    zone: bool,
    name: Option<String>,
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    must: Option<Must>,
}

impl Floor {
    pub(super) fn of(plan: &Plan, key: &str) -> Self {
        let meaning = |symbol: &Symbol| Meaning {
            symbol: symbol.text.clone(),
            kind: symbol.kind.word(),
            weight: symbol.weight,
            person: symbol.person,
            zone: symbol.is_zone(),
            name: symbol.name.clone(),
            must: symbol.must,
        };
        let cells = plan.grid.chunk_by(|one, other| one == other).flat_map(|run| [usize::from(run[0]), run.len()]);
        let (findings, more_findings) = findings(plan);
        Self {
            key: key.to_owned(),
            rows: plan.rows(),
            cols: plan.cols(),
            cell_size: plan.cell_size(),
            origin: plan.origin.unwrap_or_default(),
            legend: plan.legend.iter().map(meaning).collect(),
            cells: cells.collect(),
            mounts: runs(plan.free_mounts().into_iter().filter_map(|cell| plan.index(cell))),
            findings,
            more_findings,
        }
    }
}

/// What the cameras of `plan` see, with the view of the one in `focus`.
pub(super) fn seen(plan: &Plan, standing: &Standing, focus: Option<usize>) -> Seen {
    let area = |cells: usize| cells as f64 * plan.cell_size().powi(2);
    let stand = |(place, camera): (usize, &Camera)| {
        let aim = camera.heading.map(|heading| Aim { heading, fov: plan.lens(camera).sensor.fov, tilt: None });
        Stand::new(plan.centre(camera.cell), Vec::from_iter(aim), None, area(standing.seen(place).len()))
    };
    let view =
        FixedBitSet::from_iter(focus.iter().flat_map(|&place| standing.seen(place)).map(|&index| index as usize));
    let (coverage, missed) = (standing.coverage(plan), standing.missed_doors(plan));
    let row = |symbol: &str, name: &Option<String>, demand, share| {
        let mut row = Zone::new(name.clone().unwrap_or_else(|| symbol.to_owned()), demand, share, plan.units);
        row.symbol = Some(symbol.to_owned());
        row
    };
    let zones = coverage
        .zones
        .iter()
        .map(|zone| row(&zone.symbol, &zone.name, zone.must.zip(zone.holds()), [zone.share.percent, zone.share.area]));
    let doors = plan.legend.iter().filter(|symbol| symbol.kind == Kind::Door && symbol.must.is_some()).map(|symbol| {
        let is_own = |&cell: &crate::Cell| plan.index(cell).is_some_and(|index| plan.symbol(index).text == symbol.text);
        let is_seen = !missed.iter().flat_map(|door| &door.cells).any(is_own);
        row(&symbol.text, &symbol.name, Some((Must::See, is_seen)), [if is_seen { 100.0 } else { 0.0 }, 0.0])
    });
    Seen {
        stands: plan.cameras.iter().enumerate().map(stand).collect(),
        shading: Shading { seen: Some(runs(coverage.seen.ones())), view: Some(runs(view.ones())), views: None },
        share: [coverage.floor.percent, coverage.floor.area],
        zones: zones.chain(doors).collect(),
        focus: focus.map(|camera| {
            let about = Focus::sees(plan.units, area(standing.seen(camera).len()), area(standing.alone(camera)));
            Focus { camera: plan.place_in_file(camera), lens: None, about: vec![about] }
        }),
    }
}
