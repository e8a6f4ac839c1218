//! The rooms of some floor, with the gaps between them closed.

use floorsight_geometry::{Point, Region};

use super::spans::ALONG;

/// Free floor, parted at every gap that is narrower than some width.
pub(super) struct Rooms {
    /// Each part in which a square of that width can move.
    wide: Vec<Region>,
    /// The rest, in parts: niches, gaps and tiny rooms.
    narrow: Vec<Region>,
}

impl Rooms {
    pub(super) fn new(free: &Region, gap: f64) -> Self {
        let half = gap / 2.0 * (1.0 - ALONG);
        let regrown = |core: &Region| {
            let parts = core.offset_mitred(half).intersection(free).parts();
            Region::union_all(parts.iter().filter(|part| !part.intersection(core).is_empty()))
        };
        let wide = Vec::from_iter(free.offset_mitred(-half).parts().iter().map(regrown));
        Self { narrow: free.difference(&Region::union_all(&wide)).parts(), wide }
    }

    /// The room that holds `point`, with its niches.
    pub(super) fn at(&self, point: Point) -> Option<Region> {
        let beside = |niche: &Region| {
            let grown = niche.offset_mitred(ALONG / 10.0);
            Vec::from_iter((0..self.wide.len()).filter(|&room| !self.wide[room].intersection(&grown).is_empty()))
        };
        let room = match self.wide.iter().position(|room| room.contains(point)) {
            Some(room) => room,
            None => {
                let niche = self.narrow.iter().find(|niche| niche.contains(point))?;
                let away = |&room: &usize| self.wide[room].distance(point);
                let Some(room) = beside(niche).into_iter().min_by(|one, other| away(one).total_cmp(&away(other)))
                else {
                    return Some(niche.clone());
                };
                room
            }
        };
        let around = self.wide[room].bounds().inflate(ALONG, ALONG);
        let niches = self.narrow.iter().filter(|niche| niche.bounds().overlaps(around) && beside(niche) == [room]);
        Some(Region::union_all(niches.chain([&self.wide[room]])))
    }
}
