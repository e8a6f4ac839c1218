//! How well the floor is seen: bands of pixel density, and the dead zone under each camera.

use std::cmp::Ordering;

use super::outline::Region;
use crate::analysis::Coverage;
use crate::plan::{Cell, Plan, TOLERANCE};
use crate::render::picture::bands;
use crate::render::picture::palette::{self, BANDS};
use crate::render::picture::scene::{Level, Scene};
use crate::render::picture::stand::Stand;
use crate::sight::{Rule, cells_under, seen_cells};

/// Beyond this many cameras, casting each again would take longer than a picture should.
const MOST_CAMERAS: usize = 2000;

impl Scene<'_> {
    /// Paints the floor that is seen: in bands of the density that its best camera gives, where that is known.
    pub(in crate::render) fn seen(&mut self, coverage: &Coverage, stands: &[Stand]) -> &mut Self {
        let plan = self.plan;
        let region: Region = coverage.seen.ones().map(|index| plan.cell(index)).collect();
        if region.is_empty() {
            return self;
        }
        if !has_bands(plan, stands) {
            self.fill(Level::Floor, &region, palette::SEEN);
            self.key(palette::SEEN.swatch() + palette::VIEW.swatch(), "seen");
            return self;
        }
        let floors = band_floors(plan);
        let bands = bands(plan, stands, &floors);
        let regions =
            self.regions(floors.len() + 1, |index| coverage.seen.contains(index).then(|| bands[index].into()));
        // One colour under all, so that no seam shows between two bands.
        self.fill(Level::Floor, &region, BANDS[1]);
        for (reached, region) in regions.iter().enumerate().rev() {
            let (paint, key) = bands::band(plan, &floors, reached);
            self.area(Level::Floor, region, paint, &key);
        }
        self
    }

    /// Marks the floor that lies before a camera but under its picture.
    pub(in crate::render) fn dead_zones(&mut self, stands: &[Stand]) -> &mut Self {
        let stands = stands.iter().filter(|_| stands.len() <= MOST_CAMERAS);
        let cells = stands.flat_map(|stand| dead_zone(self.plan, stand)).collect();
        self.area(Level::Zones, &Region::of(cells), palette::DEAD_ZONE, "dead zone under a camera");
        self
    }
}

/// Whether the floor that `stands` see is painted in bands.
pub(super) fn has_bands(plan: &Plan, stands: &[Stand]) -> bool {
    stands.len() <= MOST_CAMERAS && stands.iter().any(|stand| plan.lens(&stand.camera).has_density())
}

fn band_floors(plan: &Plan) -> Vec<f64> {
    bands::band_floors(plan, plan.legend.iter().filter_map(|symbol| plan.density_of(symbol)))
}

/// For each cell, how many of `floors` the best camera that serves it reaches.
fn bands(plan: &Plan, stands: &[Stand], floors: &[f64]) -> Vec<u8> {
    let mut bands = vec![0; plan.grid.len()];
    for camera in stands.iter().map(|stand| &stand.camera) {
        let lens = plan.lens(camera);
        for cell in camera.heading.into_iter().flat_map(|heading| seen_cells(plan, camera, heading)) {
            let density = lens.density(plan.distance(camera.cell, cell)).unwrap_or(0.0);
            let band = floors.partition_point(|floor| density >= floor - TOLERANCE) as u8;
            plan.index(cell).into_iter().for_each(|index| bands[index] = band.max(bands[index]));
        }
    }
    bands
}

fn dead_zone(plan: &Plan, Stand { camera, .. }: &Stand) -> Vec<Cell> {
    let lens = plan.lens(camera);
    let Some(heading) = camera.heading.filter(|_| lens.framing(0.0) == Ordering::Less) else { return Vec::new() };
    let mut cells = cells_under(plan, camera, heading, Rule::Plain);
    cells.retain(|&cell| lens.framing(plan.distance(camera.cell, cell)) == Ordering::Less);
    cells
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ReadOptions, read};

    fn hall(more: &str) -> Plan {
        let camera = "[[camera]]\nrow = 0\ncol = 0\nheading = 90\ndetect = 20";
        let text = format!("version = 2\nmap = '..........'\n{camera}\n{more}");
        read(text.as_bytes(), &ReadOptions::new()).unwrap().plans.remove(0)
    }

    #[test]
    fn a_band_ends_at_the_distance_of_its_density() {
        // 500 px/m at 1 m.
        let plan = hall("");
        assert_eq!(bands(&plan, &Stand::today(&plan), &band_floors(&plan)), [4, 4, 4, 3, 3, 2, 2, 2, 2, 1]);
    }

    #[test]
    fn each_density_that_is_asked_has_a_band() {
        let plan = hall("[defaults]\ndensity = 'discern'\n[legend]\nV = { kind = 'floor', density = 300 }");
        assert_eq!(band_floors(&plan), [80.0, 125.0, 300.0]);
    }

    #[test]
    fn the_dead_zone_is_the_floor_under_the_picture() {
        let plan = hall("height = 4.1\nvertical_fov = 45");
        assert_eq!(dead_zone(&plan, &Stand::today(&plan)[0]), [0, 1, 2].map(|col| Cell::new(0, col)));
    }
}
