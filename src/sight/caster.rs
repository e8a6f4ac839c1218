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
    line: Vec<u32>,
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
                    sectors.push(
                        self.ray(plan, origin, stride, if poses > 0 { room as usize } else { 0 }).iter().copied(),
                    );
                }
            }
        }
    }

    /// The floor cells in sight among the next `length` from `origin`, `stride` apart.
    fn ray(&mut self, plan: &Plan, origin: usize, stride: i64, length: usize) -> &[u32] {
        self.line.resize(self.line.len().max(length), 0);
        let (mut index, mut count) = (origin, 0);
        for _ in 0..length {
            index = index.wrapping_add_signed(stride as isize);
            let kind = plan.symbol(index).kind;
            if kind.blocks_sight() {
                break;
            }
            self.line[count] = index as u32;
            count += usize::from(kind == Kind::Floor);
        }
        &self.line[..count]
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
