//! Finds the floor cells around one camera and sorts them into its sectors.

use super::dial::{Dial, Wedges};
use super::shadowcast::{Beam, Octant, room_and_stride};
use crate::lists::Lists;
use crate::plan::{Cell, Direction, Kind, Plan};

/// Scratch space that one camera after another reuses.
#[derive(Default)]
pub(super) struct Caster {
    beams: Vec<Beam>,
    by_sector: Vec<Vec<u32>>,
}

impl Caster {
    /// Adds a list to `sectors` for each sector of `dial`. One that no pose sees stays empty.
    pub(super) fn cast(&mut self, plan: &Plan, from: Cell, dial: &Dial, sectors: &mut Lists) {
        let origin = from.row as usize * plan.cols + from.col as usize;
        sectors.push([origin as u32]);
        match &dial.wedges {
            Some(wedges) => self.cast_cone(plan, from, dial, wedges, sectors),
            None => {
                for (direction, &poses) in Direction::ALL.into_iter().zip(&dial.overlap[1..]) {
                    let (room, stride) = room_and_stride(plan, from, direction);
                    let steps = if poses > 0 { 1..room + 1 } else { 0..0 };
                    let line = steps.map(|step| (origin as i64 + step * stride) as usize);
                    let open = line.take_while(|&index| !plan.symbol(index).kind.blocks_sight());
                    sectors.push(open.filter(|&index| plan.symbol(index).kind == Kind::Floor).map(|at| at as u32));
                }
            }
        }
    }

    fn cast_cone(&mut self, plan: &Plan, from: Cell, dial: &Dial, wedges: &Wedges, sectors: &mut Lists) {
        self.by_sector.resize_with(self.by_sector.len().max(dial.overlap.len()), Vec::new);
        for number in (0..8).filter(|&number| dial.faces(wedges, number)) {
            let octant = Octant::new(plan, from, number, wedges.squared_reach);
            octant.scan(&mut self.beams, |index, angle| self.by_sector[wedges.sector(angle)].push(index));
        }
        for (cells, &poses) in self.by_sector.iter_mut().zip(&dial.overlap).skip(1) {
            sectors.push(cells[..if poses > 0 { cells.len() } else { 0 }].iter().copied());
            cells.clear();
        }
    }
}
