//! Finds the cells that count around one camera and sorts them into its sectors.

use floorsight_building::HEAD_HEIGHT;

use super::dial::{Dial, Pose};
use super::optics::{Optics, Rule};
use super::rig::Head;
use super::shadowcast::{Beam, Octant, room_and_stride};
use crate::lists::Lists;
use crate::plan::{Cell, Direction, Kind, Plan, is_in_front};

/// Scratch space that one camera after another reuses.
#[derive(Default)]
pub(super) struct Caster {
    beams: Vec<Beam>,
    by_sector: Vec<Vec<u32>>,
    line: Vec<u32>,
}

impl Caster {
    /// Adds a list to `sectors` for each sector of `head`. One that no pose sees stays empty.
    pub(super) fn cast(&mut self, plan: &Plan, from: Cell, head: &Head, sectors: &mut Lists) {
        let (dial, optics) = (&*head.dial, &*head.optics);
        self.gather(plan, from, dial, optics);
        let by_sector = &mut self.by_sector[..dial.overlap.len()];
        for (cells, &poses) in by_sector.iter_mut().zip(&dial.overlap) {
            if poses == 0 && optics.tilted.is_none() {
                cells.clear();
            } else if optics.minds_faces {
                cells.retain(|&at| {
                    let (symbol, cell) = (plan.symbol(at as usize), plan.cell(at as usize));
                    symbol.facing.is_none_or(|facing| is_in_front(from, cell, facing, plan.face_angles(symbol)[0]))
                });
            }
        }
        let own = optics.is_by_pose().then(|| part_by_pose(plan, from, head, by_sector));
        by_sector.iter_mut().for_each(|cells| sectors.push(cells.drain(..)));
        own.into_iter().for_each(|own| sectors.append(own));
    }

    fn gather(&mut self, plan: &Plan, from: Cell, dial: &Dial, optics: &Optics) {
        self.by_sector.resize_with(self.by_sector.len().max(dial.overlap.len()), Vec::new);
        let origin = from.row as usize * plan.cols + from.col as usize;
        self.by_sector[0].extend(optics.by_symbol[usize::from(plan.grid[origin])].takes(0).then_some(origin as u32));
        let Some(wedges) = &dial.wedges else {
            for (sector, direction) in (1..).zip(Direction::ALL).filter(|&(sector, _)| dial.overlap[sector] > 0) {
                let count = self.ray(plan, optics, origin, room_and_stride(plan, from, direction));
                self.by_sector[sector].extend_from_slice(&self.line[..count]);
            }
            return;
        };
        for number in (0..8).filter(|&number| optics.tilted.is_some() || dial.faces(wedges, number)) {
            let octant = Octant::new(plan, &optics.by_symbol, from, number, optics.farthest);
            octant.scan(&mut self.beams, |index, angle| self.by_sector[wedges.sector(angle)].push(index));
        }
    }

    /// Puts into `line` the cells that count among the next `length` from `origin`, and returns their number.
    fn ray(&mut self, plan: &Plan, optics: &Optics, origin: usize, (length, stride): (i64, i64)) -> usize {
        self.line.resize(self.line.len().max(length as usize), 0);
        let (mut index, mut count) = (origin, 0);
        for distance in 1..=length {
            index = index.wrapping_add_signed(stride as isize);
            let optic = optics.by_symbol[usize::from(plan.grid[index])];
            self.line[count] = index as u32;
            count += usize::from(optic.takes(distance * distance));
            if optic.blocks {
                break;
            }
        }
        count
    }
}

/// Gives each pose the camera's own cell, its whole targets, and the cells on which a tilted picture and the flat wedge
/// differ for any pose. They are taken out of `by_sector`.
fn part_by_pose(plan: &Plan, from: Cell, head: &Head, by_sector: &mut [Vec<u32>]) -> Lists {
    let (poses, optics) = (&head.dial.poses, &*head.optics);
    let (mut cells, mut targets_met) = (vec![Vec::new(); poses.len()], vec![Vec::new(); poses.len()]);
    let mut seeing = vec![false; poses.len()];
    for (sector, listed) in by_sector.iter_mut().enumerate().filter(|(_, listed)| !listed.is_empty()) {
        let in_wedge = Vec::from_iter(poses.iter().map(|pose| pose.sees(sector)));
        listed.retain(|&index| {
            let symbol = plan.symbol(index as usize);
            let target = optics
                .targets
                .as_ref()
                .filter(|_| symbol.kind == Kind::Door || symbol.single)
                .map(|it| it.of_cell[&index]);
            let is_private = optics.rule.guards(symbol);
            match optics.tilted.as_ref().filter(|_| !(is_private && sector == 0)) {
                Some((lens, picture)) => {
                    let cell = plan.cell(index as usize);
                    let [east, north] =
                        [cell.col - from.col, from.row - cell.row].map(|it| f64::from(it) * plan.cell_size);
                    let own_height = symbol.target_height.filter(|_| optics.rule != Rule::Watch);
                    let heights =
                        if is_private { [HEAD_HEIGHT, 0.0] } else { [own_height.unwrap_or(lens.target_height); 2] };
                    let drops = heights.map(|height| lens.sensor.drop(height));
                    for (sees, &Pose { way: (sin, cos), .. }) in seeing.iter_mut().zip(poses) {
                        *sees = picture.holds(east * cos - north * sin, east * sin + north * cos, drops);
                    }
                }
                None if target.is_none() && sector > 0 => return true,
                None => seeing.copy_from_slice(&in_wedge),
            }
            if target.is_none() && sector > 0 && seeing == in_wedge {
                return seeing.contains(&true);
            }
            let (lists, entry) = target.map_or((&mut cells, index), |target| (&mut targets_met, target));
            lists.iter_mut().zip(&seeing).filter(|(_, sees)| **sees).for_each(|(list, _)| list.push(entry));
            false
        });
    }
    let mut by_pose = Lists::default();
    for (mut cells, mut met) in cells.into_iter().zip(targets_met) {
        met.sort_unstable();
        for (targets, hits) in optics.targets.iter().cycle().zip(met.chunk_by(|one, other| one == other)) {
            let whole = &targets.cells[hits[0] as usize];
            let counts = hits.len() == whole.len() || plan.symbol(whole[0] as usize).kind == Kind::Door;
            cells.extend(if counts { whole } else { &[] });
        }
        by_pose.push(cells);
    }
    by_pose
}
