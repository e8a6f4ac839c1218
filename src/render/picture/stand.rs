//! What a picture needs of a camera, and the badge that tells its model.

use super::badges::polygon;
use super::list::{Figure, Key};
use super::paint::{Colour, Paint};
use super::palette::{self, BLUE, MODELS, WHITE};
use super::scene::Scene;
use super::writing::Type;
use crate::analysis::AimedCamera;
use crate::plan::{Camera, CameraStatus, Cell, Direction, Plan};
use crate::render::fitting::numbers;

/// The corners, the turn in degrees and the size of each model's badge, so that models differ in grey print too.
const OUTLINES: [(u32, f64, f64); 5] = [(4, 45.0, 1.3), (4, 0.0, 1.45), (6, 30.0, 1.2), (5, 0.0, 1.25), (3, 0.0, 1.75)];

/// The least radius in pixels of a badge with a number in it.
pub(super) const NUMBERED_RADIUS: f64 = 7.5;

/// A camera of a plan or of an answer.
pub(in crate::render) struct Stand {
    pub(super) camera: Camera,
    pub(super) rays: Vec<Direction>,
    /// What its badge says.
    pub(in crate::render) number: usize,
    /// Whether it is to be bought.
    pub(in crate::render) added: bool,
    pub(super) moved_from: Option<Cell>,
    /// In a building, the x and y that it is moved from.
    pub(super) home: Option<[f64; 2]>,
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
            let (added, position) = (camera.status == CameraStatus::Proposed, camera.at);
            Self { camera: camera.clone(), rays, number: 0, added, moved_from: None, home: None, position, look: None }
        };
        told_apart(plan.cameras.iter().map(stand).collect())
    }

    /// The `cameras` of an answer.
    pub(in crate::render) fn aimed(plan: &Plan, cameras: &[AimedCamera]) -> Vec<Self> {
        let stand = |(place, camera): (usize, &AimedCamera)| {
            let AimedCamera { moved_from, moved_from_position: home, position, .. } = *camera;
            let (rays, added) = (camera.rays.clone(), camera.added || camera.status == CameraStatus::Proposed);
            Self { camera: camera.in_plan(plan, place), rays, number: 0, added, moved_from, home, position, look: None }
        };
        told_apart(cameras.iter().enumerate().map(stand).collect())
    }

    /// Blue for the plan's own, and for an added one the colour of its model.
    pub(in crate::render) fn colour(&self) -> Colour {
        if self.added { MODELS[self.look.unwrap_or(0) % MODELS.len()] } else { BLUE }
    }

    /// What a page says of it on request.
    pub(super) fn title(&self, plan: &Plan, place: &str, room: Option<&str>) -> String {
        let model = self.camera.model.map(|model| plan.models[model].name.as_str());
        let names: String =
            self.camera.name.as_deref().into_iter().chain(model).map(|name| format!(", {name}")).collect();
        let room = room.map(|room| format!(", in {room}")).unwrap_or_default();
        format!("Camera {}{names}{} at {place}{room}", self.number, if names.is_empty() { "" } else { "," })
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

impl Scene<'_> {
    /// Explains the badge of `stand`. One of the plan's own that has no model is called `own`.
    pub(super) fn camera_key(&mut self, stand: &Stand, own: &str) {
        let new = if self.plan.is_building() { "proposed" } else { "added" };
        let key = match stand.camera.model.and_then(|model| self.name(Some(&self.plan.models[model].name))) {
            Some(model) => format!("{model}, {}", if stand.added { new } else { "existing" }),
            None => {
                if stand.added {
                    format!("{new} camera")
                } else {
                    own.to_owned()
                }
            }
        };
        self.key(stand.badge(6.0, ""), &key);
    }
}

/// Explains the view of a camera that is picked on the report's floor.
pub(in crate::render) fn picked_keys() -> [Key; 2] {
    let key = |swatch, text: &str| Key { layer: "picked", swatch, text: text.to_owned() };
    let view = palette::PICKED.swatch();
    [key(view.clone(), "the view that is shown"), key(view + palette::ALONE.swatch(), "seen by it alone")]
}

/// Numbers the cameras, and their models. Those of today come first, so that they look the same in an answer.
fn told_apart(mut stands: Vec<Stand>) -> Vec<Stand> {
    let numbers = numbers(stands.iter().map(|stand| stand.camera.name.as_deref()));
    stands.iter_mut().zip(numbers).for_each(|(stand, number)| stand.number = number);
    let mut looks = rustc_hash::FxHashMap::default();
    for added in [false, true] {
        for stand in stands.iter_mut().filter(|stand| stand.added == added) {
            let next = looks.len();
            stand.look = stand.camera.model.map(|model| *looks.entry(model).or_insert(next));
        }
    }
    stands
}
