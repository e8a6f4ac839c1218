//! What a floor is built of: its ground, walls, doors, windows, obstacles and poles.

use floorsight_building::{Sight, Solid, SolidKind};
use floorsight_geometry::{Rect, Region};

use super::Storey;
use crate::render::picture::badges;
use crate::render::picture::paint::Paint;
use crate::render::picture::palette::{self, MUTED};
use crate::render::picture::scene::{Label, Level, Look};

/// A wall under this height is drawn as one that can be seen over.
const LOW: f64 = 1.6;
/// Beyond this many obstacles, their names would hide the floor.
const MOST_NAMED: usize = 40;
/// In metres: a wall that is thicker than the first is dark only in a rim of the second.
const THICK: f64 = 1.4;
const RIM: f64 = 0.25;

/// How each kind of solid is drawn and called, from the bottom up.
const LOOKS: [(Paint, &str); 8] = [
    (palette::OBSTACLE, "obstacle"),
    (palette::FENCE, "fence or rail"),
    (palette::LOW_WALL, "low wall"),
    (palette::WINDOW, "window or glass"),
    (palette::DOORWAY, "open doorway"),
    (palette::GLASS_DOOR, "glass door"),
    (palette::DOOR_LEAF, "door"),
    (palette::SOLID_WALL, "wall"),
];
const OBSTACLE: usize = 0;
const WALL: usize = LOOKS.len() - 1;

/// The place of `solid` among the [`LOOKS`].
fn look(solid: &Solid) -> usize {
    match (solid.kind, solid.sight) {
        (SolidKind::Door(_), Sight::Clear) => 4,
        (SolidKind::Door(_), Sight::Glass) => 5,
        (SolidKind::Door(_), Sight::Solid) => 6,
        (SolidKind::Window, _) | (_, Sight::Glass) => 3,
        (SolidKind::Obstacle, _) => OBSTACLE,
        (SolidKind::Wall, Sight::Clear) => 1,
        (SolidKind::Wall, Sight::Solid) if solid.height < LOW => 2,
        (SolidKind::Wall, Sight::Solid) => WALL,
    }
}

impl Storey<'_> {
    /// Paints the zones, indoors and out.
    pub(in crate::render) fn ground(&mut self) -> &mut Self {
        for (outdoor, paint) in [(true, palette::OUTDOORS), (false, palette::FLOOR)] {
            let zones = self.floor.zones.iter().filter(|zone| zone.outdoor == outdoor);
            self.fill(Level::Floor, &Region::union_all(zones.map(|zone| &zone.region)), paint);
        }
        self
    }

    /// Draws the solids. Walls lie over the drawing, and obstacles under it, since it shows what they are. In a preview
    /// the drawing shows through the walls too, so that a misread one stands out.
    pub(in crate::render) fn solids(&mut self, is_preview: bool) -> &mut Self {
        let is_traced = is_preview && self.scene.has_drawing;
        for (place, (paint, key)) in LOOKS.into_iter().enumerate() {
            let solids = self.floor.solids.iter().filter(|solid| look(solid) == place).map(|solid| &solid.region);
            if place == OBSTACLE {
                // Obstacles that touch keep their own outlines.
                solids.for_each(|region| self.area(Level::Building, region, paint, key));
                continue;
            }
            let region = Region::union_all(solids);
            match (is_traced, place) {
                (true, WALL) => self.area(Level::Solids, &region, palette::TRACED_WALL, key),
                (true, _) => self.area(Level::Building, &region, paint, key),
                (false, WALL) => {
                    self.area(Level::Solids, &region, paint, key);
                    let core = region.offset_mitred(-THICK / 2.0).offset_mitred(THICK / 2.0 - RIM);
                    self.fill(Level::Solids, &core.intersection(&region), palette::MASS);
                }
                (false, _) => self.area(Level::Solids, &region, paint, key),
            }
        }
        for pole in &self.floor.poles {
            self.scene.space.take(Rect::from_center_size(self.pixel(pole.at), (12.0, 12.0)));
            self.scene.add(Level::Headings, badges::pole().mark(self.pixel(pole.at)));
            self.scene.key(badges::pole(), "pole");
        }
        self
    }

    /// Writes its name and its height on each obstacle or block, as far as it has room for them.
    pub(in crate::render) fn solid_names(&mut self) -> &mut Self {
        let is_told = |solid: &&Solid| match solid.kind {
            SolidKind::Obstacle => solid.name.is_some() || solid.height.is_finite(),
            SolidKind::Wall => solid.name.is_some() && solid.region.area() > THICK / 2.0 * solid.region.perimeter(),
            _ => false,
        };
        let solids = Vec::from_iter(self.floor.solids.iter().filter(is_told));
        for solid in solids.iter().filter(|_| solids.len() <= MOST_NAMED) {
            let Some(at) = solid.region.inner_point() else { continue };
            let (name, height) =
                (self.scene.name(solid.name.as_deref()), Some(solid.height).filter(|it| it.is_finite()));
            let height = height.map(|metres| self.scene.plan.units.length(metres));
            let both = name.as_ref().zip(height.as_ref()).map(|(name, height)| format!("{name}, {height}"));
            let look = Look::Bare(if solid.kind == SolidKind::Wall { 12.0 } else { 9.0 });
            if let Some(text) =
                [both, height, name].into_iter().flatten().find(|text| self.fits(&solid.region, at, look.size(text)))
            {
                self.scene.label(Label { look, stays: true, ..Label::new(self.pixel(at), 0.0, text, MUTED) });
            }
        }
        self
    }
}
