//! The short lists of headings, zooms and tilts that a search tries.

use crate::{Building, Head, Need, Optics};

/// The greatest ratio of the fields of view of two zooms that follow each other.
const ZOOM_RATIO: f64 = 1.25;
/// The degrees below level at which the top of a picture is tried.
const TOP_EDGES: [f64; 9] = [0.0, 4.0, 8.0, 12.0, 16.0, 20.0, 25.0, 32.0, 45.0];
/// A camera that hangs less than this above its targets is also tried level.
const LOW: f64 = 0.5;

/// A zoom and a tilt.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Setting {
    pub fov: f64,
    pub tilt: f64,
}

impl Setting {
    pub fn facing(self, heading: f64) -> Head {
        Head { heading, tilt: self.tilt, fov: self.fov }
    }
}

impl Optics {
    /// Whether it sees the same however it is turned.
    pub fn is_round(&self) -> bool {
        self.fov[0] >= 360.0 && self.vertical_fov_at(360.0).is_none_or(|vertical| vertical >= 180.0)
    }

    /// The multiples of its step, or only 0 if it is round.
    pub fn headings(&self) -> Vec<f64> {
        let count = if self.is_round() { 1 } else { (360.0 / self.step - 1e-9).ceil() as usize };
        (0..count).map(|steps| (steps as f64 * self.step * 1e6).round() / 1e6).collect()
    }

    /// The fields of view from the widest to the narrowest, with whole degrees between them.
    pub fn zooms(&self) -> Vec<f64> {
        let [narrow, wide] = self.fov;
        let steps = ((wide / narrow).ln() / ZOOM_RATIO.ln() - 1e-9).ceil().max(0.0);
        let between = (1..steps as usize).map(|step| (wide * (narrow / wide).powf(step as f64 / steps)).round());
        let between = between.filter(|fov| (narrow..wide).contains(fov));
        let mut zooms = Vec::from_iter([wide].into_iter().chain(between).chain([narrow]));
        zooms.dedup();
        zooms
    }

    /// The tilts at the zoom `fov`, rising, for targets that are at most `target_height` high.
    pub fn tilts(&self, fov: f64, target_height: f64) -> Vec<f64> {
        let (Some(vertical), None) = (self.vertical_fov_at(fov), self.tilt) else {
            return vec![self.usual_tilt(fov, target_height)];
        };
        if self.is_round() {
            return vec![90.0];
        }
        let is_low = self.height.is_some_and(|height| height < target_height + LOW);
        let level = [0.0, vertical / 4.0].into_iter().filter(|_| is_low);
        let tilts = level.chain(TOP_EDGES.map(|below| vertical / 2.0 + below)).chain([90.0]);
        let mut tilts = Vec::from_iter(tilts.map(|tilt| tilt.floor().min(90.0)));
        tilts.dedup();
        tilts
    }

    /// Each zoom with each of its tilts.
    pub fn settings(&self, target_height: f64) -> Vec<Setting> {
        let at = |fov: f64| self.tilts(fov, target_height).into_iter().map(move |tilt| Setting { fov, tilt });
        self.zooms().into_iter().flat_map(at).collect()
    }
}

impl Building {
    /// What is asked of any ground, and of walks.
    pub(crate) fn needs(&self) -> Vec<Need> {
        let mut needs = Vec::new();
        for floor in &self.floors {
            let all = floor.pieces.iter().map(|piece| piece.need).chain(floor.demands.iter().map(|each| each.need));
            all.chain([floor.rules.need]).for_each(|need| needs.extend((!needs.contains(&need)).then_some(need)));
        }
        needs
    }

    /// The height of the highest target, for [`Optics::settings`].
    pub fn target_height(&self) -> f64 {
        self.needs().iter().map(|need| need.target_height).fold(0.0, f64::max)
    }
}
