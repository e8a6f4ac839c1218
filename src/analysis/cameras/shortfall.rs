//! Why no camera can serve a cell: the last test that any camera or mount in its sight gets to, and fails.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use crate::plan::{Camera, Cell, Plan, Settings, TOLERANCE, is_in_front};
use crate::sight::{Rule, Views, cells_under};

/// The tests of serving, in the order in which they are explained.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    #[default]
    Sight,
    Model,
    Front,
    Steep,
    Range,
    DeadZone,
    Density,
    /// All are passed, at some heading.
    Heading,
    /// The same, in a zone that one camera must serve alone.
    Whole,
}

/// How far the cameras and the mounts get with some cells.
#[derive(Debug, Default)]
pub(super) struct Shortfall {
    stage: Stage,
    /// The best density of those that get that far.
    pub(super) density: Option<f64>,
    /// Whether one would be sharp enough, but for its dead zone.
    has_one_too_near: bool,
}

impl Shortfall {
    /// For the best of `cells`, which have one symbol: a floor cell, or the cells of a door.
    pub(super) fn of(views: &Views, cells: &[Cell]) -> Self {
        let (plan, mut best) = (views.plan(), Self::default());
        for &cell in cells {
            let Some(symbol) = plan.index(cell).map(|index| plan.symbol(index)) else { continue };
            let in_sight = in_sight_of(plan, cell);
            for stand in (0..views.camera_count()).filter(|&stand| in_sight.contains(&views.cell(stand))) {
                let (from, mut last) = (views.cell(stand), None);
                let metres = plan.distance(from, cell);
                for pose in views.poses(stand).filter(|&pose| last.replace(views.make(stand, pose)) != last) {
                    let camera = views.specimen(stand, pose);
                    let (lens, [max_side, max_down]) = (plan.lens(camera).on(symbol), plan.face_angles(symbol));
                    let [near, far] = lens.distances(plan.density_of(symbol), symbol.facing.and(Some(max_down)));
                    let is_sharp = metres <= far;
                    let stage = match lens.framing(metres) {
                        _ if !symbol.admits(camera.model) => Stage::Model,
                        _ if symbol.facing.is_some_and(|facing| !is_in_front(from, cell, facing, max_side)) => {
                            Stage::Front
                        }
                        _ if metres < near => Stage::Steep,
                        _ if camera.ray_type.is_none() && metres / plan.cell_size > lens.reach + TOLERANCE => {
                            Stage::Range
                        }
                        Ordering::Equal if is_sharp && symbol.single && symbol.is_zone() => Stage::Whole,
                        Ordering::Equal if is_sharp => Stage::Heading,
                        Ordering::Equal => Stage::Density,
                        _ => Stage::DeadZone,
                    };
                    best.has_one_too_near |= stage == Stage::DeadZone && is_sharp;
                    if (stage, lens.density(metres)) > (best.stage, best.density) {
                        (best.stage, best.density) = (stage, lens.density(metres));
                    }
                }
            }
        }
        best
    }

    /// Orders shortfalls from the worst.
    pub(super) fn rank(&self) -> (u8, u64) {
        (self.stage as u8, self.density.map_or(0, f64::to_bits))
    }

    /// The cause in words. `who` is as in "camera or mount". If `is_shunned`, a pose that is not allowed serves it.
    pub(super) fn words(&self, who: &str, is_shunned: bool) -> String {
        match self.stage {
            Stage::Sight => format!("no {who} has a line of sight to it"),
            Stage::Model => format!("no {who} in sight is of a model that counts there"),
            Stage::Front => format!("no {who} is in front of it"),
            Stage::Steep => format!("every {who} in front of it looks down on faces too steeply"),
            Stage::Range => format!("it is too far, beyond the range of every {who} in sight"),
            Stage::DeadZone => format!("it lies in the dead zone of every {who} within range"),
            Stage::Density if self.has_one_too_near => {
                format!("it lies in the dead zone of each {who} that is near enough, and too far from the others")
            }
            Stage::Density => format!("it is too far from every {who}"),
            Stage::Heading | Stage::Whole if is_shunned => "every view of it takes in a private zone too".to_owned(),
            Stage::Whole => format!("no one {who} serves all of its zone, as `single` asks"),
            Stage::Heading => "no heading that a camera may take faces it".to_owned(),
        }
    }

    /// Whether a camera in its sight and its range looks at it at all, so that its density means something.
    pub(super) fn is_in_a_picture(&self) -> bool {
        self.stage >= Stage::Density
    }
}

/// The floor in sight of `cell`. Sight is symmetric, so a camera there sees the cell.
fn in_sight_of(plan: &Plan, cell: Cell) -> FxHashSet<Cell> {
    let settings = Settings { fov: Some(360.0), range: Some(f64::MAX), ..Settings::default() };
    cells_under(plan, &Camera { settings, ..Camera::new(cell) }, 0.0, Rule::Plain).into_iter().collect()
}
