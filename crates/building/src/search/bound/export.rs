//! The model on shares of cells as an LP file. Its optimum is a lower bound for the true area.

use std::collections::BTreeMap;

use floorsight_base::error::{Error, Result};
use floorsight_base::lp::Lp;
use floorsight_base::message::Hint;

use super::cast::{Choice, Scene};
use super::cells::{Cells, Tile};
use super::polar::Polar;
use crate::Control;
use crate::search::catalogue::{Aim, Catalogue};
use crate::search::part::{Part, parts};
use crate::search::{Goal, Job};

/// The width of a cell in metres.
const CELL: f64 = 0.25;
/// The units of the rows in a weighted square decimetre.
const UNITS: i64 = 100;
/// About the bytes that a term takes, in the model and in the text.
const TERM_BYTES: u64 = 64;

const COMMENT: &str = "\
Cameras on shares of cells. Every share is rounded up, so the optimum is a lower bound.
x_M_P_S_H is 1 if product P on mount M has a head at setting S and heading H, and u_M_P if one with several heads is there.
b_C is the blind weight of cell C in weighted dm2, and s_D is 1 if demand D is seen on its second side.";

#[derive(Default)]
struct Rows {
    binaries: Vec<String>,
    /// For each cell, the units that are wanted and what it is for.
    cells: Vec<(i64, Role)>,
    /// For each cell, the units that binaries serve of it.
    terms: Vec<Vec<(i64, usize)>>,
    term_count: u64,
    /// The binaries that stand for whole cameras, each with its spot and its product.
    cameras: Vec<(usize, u32, u32)>,
    /// Each camera with several heads, their number, and their binaries.
    heads: Vec<(usize, usize, Vec<usize>)>,
}

#[derive(Clone, Copy)]
enum Role {
    Weight,
    Duty,
    /// With the binary that chooses the side, and whether this is the second.
    Side(usize, bool),
}

impl Rows {
    fn binary(&mut self, name: String) -> usize {
        self.binaries.push(name);
        self.binaries.len() - 1
    }

    fn add_cells(&mut self, part: &Part, cells: &Cells) {
        let mut sides = vec![None; part.demands.len()];
        for duty in part.layers.iter().filter_map(|layer| layer.duty).filter(|duty| duty.side == 1) {
            sides[duty.demand] = sides[duty.demand]
                .or_else(|| Some(self.binary(format!("s_{}_{}", part.floor, part.demands[duty.demand]))));
        }
        for (wanted, &layer) in cells.wanted.iter().zip(&cells.layers) {
            let side = |duty: crate::search::part::Duty| {
                sides[duty.demand].map_or(Role::Duty, |side| Role::Side(side, duty.side == 1))
            };
            let role = part.layers[layer as usize].duty.map_or(Role::Weight, side);
            self.cells.extend(wanted.map(|mass| (units(mass).floor() as i64, role)));
        }
        self.terms.resize(self.cells.len(), Vec::new());
    }

    fn add_part(&mut self, scene: Scene, control: &Control) -> Result<()> {
        let (Scene { catalogue, part, cells, polar }, first) = (scene, self.cells.len());
        self.add_cells(part, cells);
        let (reaches, mut scratch) = (part.reaches(catalogue), vec![Tile::default(); cells.mass.len()]);
        for mount in part.all_mounts(catalogue) {
            let cast = scene.cast(mount, &reaches);
            for (product, kind) in
                part.products(catalogue).filter_map(|product| Some((product, catalogue.kind(mount, product)?)))
            {
                let (classes, mut poses) = (polar.classes(kind), Vec::new());
                for (setting, class) in (0..kind.settings.len() as u16)
                    .flat_map(|setting| (0..polar.sectors as u16).map(move |class| (setting, class)))
                {
                    let mut headings = classes.headings[usize::from(class)].clone();
                    let Some(heading) =
                        headings.find(|&heading| catalogue.is_discreet(mount, kind, Aim { setting, heading }))
                    else {
                        continue;
                    };
                    let (tiles, masses) =
                        scene.column(&cast.layer_casts, Choice { mount, product, setting, class }, &mut scratch);
                    let served =
                        tiles.iter().zip(masses).flat_map(|(&tile, masses)| (first + 16 * tile as usize..).zip(masses));
                    let served = served.map(|(cell, mass)| (cell, (units(mass) * 1.0002 - 0.01).ceil() as i64));
                    let served = Vec::from_iter(served.filter(|&(cell, units)| units > 0 && self.cells[cell].0 > 0));
                    if !served.is_empty() || catalogue.own(product).is_some() {
                        poses.push(self.binary(format!("x_{mount}_{product}_{setting}_{heading}")));
                        self.term_count += served.len() as u64;
                        served.into_iter().for_each(|(cell, units)| {
                            self.terms[cell].push((units.min(self.cells[cell].0), poses[poses.len() - 1]))
                        });
                    }
                }
                if kind.optics.heads > 1 && !poses.is_empty() {
                    let camera = self.binary(format!("u_{mount}_{product}"));
                    self.heads.push((camera, kind.optics.heads, std::mem::replace(&mut poses, vec![camera])));
                }
                self.cameras.extend(poses.into_iter().map(|binary| (binary, mount, product)));
                control.check_memory(self.term_count * TERM_BYTES, &format!("give a larger {}", Hint::Step.named()))?;
                if control.should_stop() {
                    return Err(Error::limit("stopped before the model was built")
                        .with_help(format!("raise {}", Hint::TimeLimit.named())));
                }
            }
        }
        Ok(())
    }
}

fn units(mass: f32) -> f64 {
    f64::from(mass) * 100.0 * UNITS as f64
}

/// The model of `goal` for `job`. It minimises the cost, or the blind weight in weighted square decimetres.
pub fn export(job: &Job, goal: Goal, control: &Control) -> Result<String> {
    let catalogue = Catalogue::new(job, u64::MAX)?;
    let (levels, mut rows) = (Polar::levels(&catalogue), Rows::default());
    for part in &parts(&catalogue) {
        let cells = Cells::new(part, CELL, 25.0);
        rows.add_part(Scene { catalogue: &catalogue, part, cells: &cells, polar: &levels[levels.len() - 1] }, control)?;
    }
    let name = |binary: usize| rows.binaries[binary].clone();
    let has_weight = |&cell: &usize| matches!(rows.cells[cell], (1.., Role::Weight));
    let blind = || (0..rows.cells.len()).filter(has_weight).map(|cell| (1, format!("b_{cell}")));
    let costs = rows
        .cameras
        .iter()
        .map(|&(binary, _, product)| (catalogue.products[product as usize].cost as i64, name(binary)));
    let costs = costs.filter(|term| term.0 > 0);
    let mut lp = match goal {
        Goal::Cheapest { .. } => Lp::minimize(COMMENT, 0, costs.clone()),
        Goal::LeastBlind { .. } => Lp::minimize(COMMENT, 0, blind()),
    };
    match goal {
        Goal::Cheapest { share } => {
            lp.at_most("coverage", blind(), ((1.0 - share) * job.building.weight() * 100.0).ceil() as i64)
        }
        Goal::LeastBlind { budget } => lp.at_most("budget", costs, budget.min(i64::MAX as u64) as i64),
    }
    for (cell, (&(wanted, role), terms)) in
        rows.cells.iter().zip(&rows.terms).enumerate().filter(|(_, (cell, _))| cell.0 > 0)
    {
        let (other, least) = match role {
            Role::Weight => (Some((UNITS, format!("b_{cell}"))), wanted),
            Role::Duty => (None, wanted),
            Role::Side(side, is_second) => {
                (Some((if is_second { -wanted } else { wanted }, name(side))), if is_second { 0 } else { wanted })
            }
        };
        lp.at_least(
            format!("cell_{cell}"),
            terms.iter().map(|&(units, binary)| (units, name(binary))).chain(other),
            least,
        );
    }
    for (camera, count, heads) in &rows.heads {
        lp.at_most(
            format!("heads_{camera}"),
            heads.iter().map(|&head| (1, name(head))).chain([(-(*count as i64), name(*camera))]),
            0,
        );
    }
    let mut spots = BTreeMap::<_, Vec<_>>::new();
    for &(binary, mount, _) in &rows.cameras {
        let mount = &catalogue.mounts[mount as usize];
        spots.entry((mount.spot, mount.cameras)).or_default().push((1, name(binary)));
    }
    spots.into_iter().for_each(|((spot, room), terms)| lp.at_most(format!("mount_{spot}"), terms, room as i64));
    for own in catalogue.models as u32..catalogue.products.len() as u32 {
        lp.equal(
            format!("camera_{own}"),
            rows.cameras.iter().filter(|camera| camera.2 == own).map(|camera| (1, name(camera.0))),
            1,
        );
    }
    Ok(lp.finish(&rows.binaries))
}
