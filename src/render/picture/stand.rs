//! What a picture needs of a camera, and the badge that tells its model.

use super::badges::polygon;
use super::list::Figure;
use super::paint::{Colour, Paint};
use super::palette::{BLUE, MODELS, WHITE};
use super::writing::Type;
use crate::analysis::AimedCamera;
use crate::plan::{Camera, Cell, Direction, Plan};

/// The corners, the turn in degrees and the size of each model's badge, so that models differ in grey print too.
const OUTLINES: [(u32, f64, f64); 5] = [(4, 45.0, 1.3), (4, 0.0, 1.45), (6, 30.0, 1.2), (5, 0.0, 1.25), (3, 0.0, 1.75)];

/// A camera of a plan or of an answer.
pub(in crate::render) struct Stand {
    pub(super) camera: Camera,
    pub(super) rays: Vec<Direction>,
    pub(super) added: bool,
    pub(super) moved_from: Option<Cell>,
    pub(super) position: Option<[f64; 2]>,
    /// The place of its model among those in the picture.
    look: Option<usize>,
}

impl Stand {
    /// The plan's cameras at today's headings.
    pub(in crate::render) fn today(plan: &Plan) -> Vec<Self> {
        let stand = |camera: &Camera| {
            let turned = camera.ray_type.zip(camera.heading);
            let rays = turned.iter().flat_map(|(rays, heading)| rays.rays((heading / 90.0) as usize)).collect();
            Self { camera: camera.clone(), rays, added: false, moved_from: None, position: camera.at, look: None }
        };
        with_looks(plan.cameras.iter().map(stand).collect())
    }

    /// The `cameras` of an answer.
    pub(in crate::render) fn aimed(plan: &Plan, cameras: &[AimedCamera]) -> Vec<Self> {
        let stand = |(place, camera): (usize, &AimedCamera)| {
            let AimedCamera { added, moved_from, position, .. } = *camera;
            let rays = camera.rays.clone();
            Self { camera: camera.in_plan(plan, place), rays, added, moved_from, position, look: None }
        };
        with_looks(cameras.iter().enumerate().map(stand).collect())
    }

    /// Blue for the plan's own, and for an added one the colour of its model.
    pub(in crate::render) fn colour(&self) -> Colour {
        if self.added { MODELS[self.look.unwrap_or(0) % MODELS.len()] } else { BLUE }
    }

    /// Its mark about the origin, with a `number` of up to three digits in it.
    pub(super) fn badge(&self, radius: f64, number: &str) -> Figure {
        // Outlines tell models apart, so the plan's own camera of a model is told from an added one by being hollow.
        let (ground, ink) = if self.look.is_some() && !self.added { (WHITE, BLUE) } else { (self.colour(), WHITE) };
        let paint = Paint::solid(ground).edge(ink, (radius / 5.0).min(1.6));
        let body = match self.look.or(self.added.then_some(0)).map(|look| OUTLINES[look % OUTLINES.len()]) {
            None => Figure::disc(radius, paint),
            Some((corners, turn, size)) => polygon(corners, turn, size * radius, paint),
        };
        let Some(size) = number.len().checked_sub(1).map(|more| radius * [1.25, 1.1, 0.9][more]) else { return body };
        body + Type::new(size, ink).bold().centred().write(0.0, 0.0, number)
    }
}

/// Numbers the models in the order in which they first appear, so that today's cameras look the same in an answer.
fn with_looks(mut stands: Vec<Stand>) -> Vec<Stand> {
    let mut looks = rustc_hash::FxHashMap::default();
    for stand in &mut stands {
        let next = looks.len();
        stand.look = stand.camera.model.map(|model| *looks.entry(model).or_insert(next));
    }
    stands
}
