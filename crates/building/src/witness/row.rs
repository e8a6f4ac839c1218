//! A row: something that every answer serves, and the poses that do.

use std::sync::OnceLock;

use floorsight_geometry::{Locator, Point, Rect, Region};

use super::candidates::{Candidates, Pose};
use super::headings::{Headings, Outline, Polar};

#[derive(Debug, Clone)]
pub(super) enum Target {
    /// A pose meets the row if it serves every point of one of these lists.
    Points(Vec<Vec<Point>>),
    /// It meets the row if it serves any of the ground that a walker `sweeps` on its way along the `line`.
    Walk { line: Vec<Point>, sweeps: Region },
}

/// What a row shows if no pose meets it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    /// That there is no answer.
    Binding,
    /// Nothing: it was only likely to help.
    Hint,
    /// Nothing, and with it no bound holds: it stands for one of two ways to meet a demand.
    Guess,
}

#[derive(Debug, Clone)]
pub(super) struct Row {
    pub floor: usize,
    pub target: Target,
    /// Its place among the needs of the candidates.
    pub need: usize,
    /// How many cameras must meet it.
    pub views: u8,
    /// The demand of the floor that it is a witness of, whose `models` alone count.
    pub demand: Option<usize>,
    pub standing: Standing,
    /// Poses that the true geometry has shown not to meet it, whatever rounding makes of them.
    pub spared: Vec<Pose>,
}

/// A row made ready for many sites.
pub(super) struct Probe<'a> {
    pub row: &'a Row,
    candidates: &'a Candidates<'a>,
    heights: &'a [Option<f64>],
    /// For each point, and each of the `heights`, where a camera has it in sight.
    stands: Vec<OnceLock<(Rect, Locator)>>,
}

/// What of a row is in sight of one site.
pub(super) enum Sighting {
    Points(Vec<Vec<Polar>>),
    Ground(Outline),
}

impl<'a> Probe<'a> {
    /// `heights` has that of every site that it will be asked about.
    pub fn new(candidates: &'a Candidates<'a>, row: &'a Row, heights: &'a [Option<f64>]) -> Self {
        let points = if let Target::Points(lists) = &row.target { lists.iter().map(Vec::len).sum() } else { 0 };
        Self { row, candidates, heights, stands: (0..points * heights.len()).map(|_| OnceLock::new()).collect() }
    }

    pub fn sighting(&self, place: u32) -> Option<Sighting> {
        let (site, need) = (self.candidates.site(place), &self.candidates.needs[self.row.need]);
        let lists = match &self.row.target {
            _ if site.floor != self.row.floor => return None,
            Target::Points(lists) => lists,
            Target::Walk { sweeps, .. } => {
                let seen = self.candidates.sight(place).intersection(sweeps);
                return (!seen.is_empty()).then(|| Sighting::Ground(Outline::new(site.at, seen)));
            }
        };
        let level = self.heights.iter().position(|&height| height == site.height)?;
        let sees = |(number, &point): (usize, &Point)| {
            // Sight is the same both ways, so one view from the point serves for all sites of one height.
            let (bounds, stands) = self.stands[number * self.heights.len() + level].get_or_init(|| {
                let (floor, height) = (self.candidates.floor(place), site.height.unwrap_or(need.target_height));
                let stands = floor.in_sight(point, Some(need.target_height), height, f64::INFINITY);
                (stands.bounds(), Locator::new(&stands))
            });
            bounds.contains(site.at) && stands.contains(site.at) && need.faces(site.at - point)
        };
        let (mut first, mut seen) = (0, Vec::new());
        for list in lists {
            if (first..).zip(list).all(sees) {
                seen.push(list.iter().map(|&point| Polar::new(point - site.at)).collect());
            }
            first += list.len();
        }
        (!seen.is_empty()).then_some(Sighting::Points(seen))
    }

    /// Leaves in `headings` those at which `rig` on the `site` of `sighting` meets the row, privacy aside.
    pub fn mark(&self, sighting: &Sighting, site: u32, rig: u32, headings: &mut Headings) {
        let (row, own) = (self.row, &self.candidates.rigs[rig as usize]);
        headings.0.clear();
        if !own.is_ideal
            && row.demand.is_some_and(|demand| !self.candidates.floor(site).demands[demand].admits(own.model()))
        {
            return;
        }
        let (apertures, dial) = (own.apertures(row.need), own.dial);
        let mark = |point: Polar, all: &mut Headings| apertures.iter().for_each(|it| it.mark_point(dial, point, all));
        match sighting {
            Sighting::Ground(outline) => apertures.iter().for_each(|it| it.mark_region(dial, outline, headings)),
            Sighting::Points(lists) if lists.len() == 1 && lists[0].len() == 1 => mark(lists[0][0], headings),
            Sighting::Points(lists) => {
                for list in lists {
                    let mut common = Headings(vec![[0, dial.count]]);
                    for &point in list {
                        let mut serving = Headings::default();
                        mark(point, &mut serving);
                        serving.gaps(dial).for_each(|gap| common.remove(gap));
                        if common.0.is_empty() {
                            break;
                        }
                    }
                    common.0.into_iter().for_each(|run| headings.insert(run));
                }
            }
        }
        let spared = row.spared[row.spared.partition_point(|pose| pose.site < site)..].iter();
        let spared = spared.take_while(|pose| pose.site == site).filter(|pose| pose.rig == rig);
        spared.for_each(|pose| headings.remove([pose.turns, pose.turns + 1]));
    }
}
