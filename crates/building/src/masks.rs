//! The few rectangles of a picture that black out a private zone, and little else.

use std::f64::consts::FRAC_PI_2;

use floorsight_base::sort::SortOn;
use floorsight_geometry::Rect;

use crate::privacy::{Glimpse, STEP};
use crate::{Lens, direction};

/// Cameras commonly allow few masks.
const MOST_RECTANGLES: usize = 4;
/// A rectangle is split only if that frees this share of the picture.
const LEAST_GAIN: f64 = 0.02;

impl Lens {
    /// Parts of the picture that hold all `glimpses`, each as its left, top, right and bottom from 0 to 1.
    pub(crate) fn parts_of_picture(&self, glimpses: &[Glimpse]) -> Vec<[f64; 4]> {
        let mut all = Vec::from_iter(glimpses.iter().map(|&glimpse| self.around(glimpse)));
        all.sort_on(|one| one.center().x);
        let mut runs = vec![&all[..]];
        while runs.len() < MOST_RECTANGLES {
            let splits = runs.iter().enumerate().filter_map(|(place, run)| Some((place, best_split(run)?)));
            let Some((place, (_, at))) = splits.max_by(|one, other| one.1.0.total_cmp(&other.1.0)) else { break };
            let halves = runs[place].split_at(at);
            runs.splice(place..=place, [halves.0, halves.1]);
        }
        // Outwards to whole hundredths, with room for what lies between two bearings.
        let room = (100.0 * STEP / self.fov.min(self.vertical_fov.unwrap_or(180.0))).max(0.5);
        let rounded = |part: Rect| {
            let [left, top] = [part.x0, part.y0].map(|share| (share * 100.0 - room).floor());
            let [right, bottom] = [part.x1, part.y1].map(|share| (share * 100.0 + room).ceil());
            [left, top, right, bottom].map(|hundredths| hundredths.clamp(0.0, 100.0) / 100.0 + 0.0)
        };
        runs.into_iter().filter_map(|run| hulls(run.iter()).pop()).map(rounded).collect()
    }

    /// The rectangle around one glimpse, in shares of the picture.
    fn around(&self, Glimpse { bearing, depressions: [least, most], .. }: Glimpse) -> Rect {
        let level = Self { at: Default::default(), height: Some(0.0), ..*self };
        let (sin, cos) = self.tilt.to_radians().sin_cos();
        // Along a bearing the longitude only rises or only falls, and the latitude turns a right angle from `middle`.
        let middle = ((bearing - self.heading).to_radians().cos() * sin).atan2(cos);
        let turns = [middle - FRAC_PI_2, middle + FRAC_PI_2].map(|depression| depression.clamp(least, most));
        let shown = [least, most, turns[0], turns[1]]
            .map(|depression| level.angles((direction(bearing) * depression.cos()).to_point(), -depression.sin()));
        let dot = |[across, down]: [f64; 2]| {
            let (x, y) = (0.5 + across / self.fov, self.vertical_fov.map(|vertical| 0.5 + down / vertical));
            Rect::new(x, y.unwrap_or(0.0), x, y.unwrap_or(1.0))
        };
        let part = shown.into_iter().map(dot).fold(dot(shown[0]), |all, dot| all.union(dot));
        if (shown[0][0] - shown[1][0]).abs() > 180.0 { Rect { x0: 0.0, x1: 1.0, ..part } } else { part }
    }
}

/// The rectangles around the first one, the first two, and so on.
fn hulls<'a>(parts: impl Iterator<Item = &'a Rect>) -> Vec<Rect> {
    let grown = |hull: &mut Option<Rect>, part: &Rect| Some(*hull.insert(hull.map_or(*part, |hull| hull.union(*part))));
    parts.scan(None, grown).collect()
}

/// The most area that two rectangles around `run` free, and how many the first holds, if that is worth a mask.
fn best_split(run: &[Rect]) -> Option<(f64, usize)> {
    let (first, last) = (hulls(run.iter()), hulls(run.iter().rev()));
    let gain = |at: usize| first[run.len() - 1].area() - first[at - 1].area() - last[run.len() - at - 1].area();
    let splits = (1..run.len()).map(|at| (gain(at), at)).filter(|split| split.0 >= LEAST_GAIN);
    splits.max_by(|one, other| one.0.total_cmp(&other.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Head, Optics};

    #[test]
    fn a_slanted_strip_is_masked_in_steps_that_hold_all_of_it() {
        let optics = Optics { vertical_fov: Some([60.0; 2]), height: Some(3.0), ..Optics::default() };
        let lens = optics.lens(Default::default(), Head { heading: 0.0, tilt: 0.0, fov: 90.0 });
        let strip = (-400..=400).map(|step| f64::from(step) / 10.0).map(|bearing| Glimpse {
            zone: 0,
            bearing,
            depressions: [bearing / 2.0, bearing / 2.0 + 3.0].map(f64::to_radians),
        });
        let parts = lens.parts_of_picture(&Vec::from_iter(strip));
        let area: f64 = parts.iter().map(|[left, top, right, bottom]| (right - left) * (bottom - top)).sum();
        assert!(parts.len() == MOST_RECTANGLES && area < 0.25, "{parts:?}");
        for bearing in (-399..400).map(|step| f64::from(step) / 10.0 + 0.05) {
            let (x, y) = (0.5 + bearing / 90.0, 0.5 + bearing / 120.0);
            assert!(parts.iter().any(|part| (part[0]..=part[2]).contains(&x) && (part[1]..=part[3]).contains(&y)));
        }
    }
}
