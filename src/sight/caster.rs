//! Finds the cells that count around one camera and sorts them into its sectors.

use super::dial::Dial;
use super::optics::{Optics, Targets};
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
            if poses == 0 {
                cells.clear();
            } else if optics.minds_faces {
                let facing = |index: u32| plan.symbol(index as usize).facing;
                cells.retain(|&at| facing(at).is_none_or(|facing| is_in_front(from, plan.cell(at as usize), facing)));
            }
        }
        let own = optics.targets.as_ref().map(|targets| part_doors(plan, dial, targets, by_sector));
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
        for number in (0..8).filter(|&number| dial.faces(wedges, number)) {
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

/// Takes the door cells and the camera's own out of `by_sector`, and gives each pose its own cell and its whole doors.
fn part_doors(plan: &Plan, dial: &Dial, targets: &Targets, by_sector: &mut [Vec<u32>]) -> Lists {
    let mut found = Vec::new();
    for (sector, cells) in by_sector.iter_mut().enumerate() {
        let doors = cells.extract_if(.., |cell| plan.symbol(*cell as usize).kind == Kind::Door);
        found.extend(doors.map(|cell| (targets.of_cell[&cell], sector)));
    }
    found.sort_unstable();
    found.dedup();
    let (own, mut by_pose) = (by_sector[0].pop(), Lists::default());
    for pose in &dial.poses {
        let is_seen = |&(_, sector): &(u32, usize)| pose.sectors.iter().any(|run| run.contains(&sector));
        let doors = found.chunk_by(|one, other| one.0 == other.0).filter(|parts| parts.iter().any(is_seen));
        by_pose.push(own.into_iter().chain(doors.flat_map(|parts| targets.cells[parts[0].0 as usize].iter().copied())));
    }
    by_pose
}
