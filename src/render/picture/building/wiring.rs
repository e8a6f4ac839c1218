//! The hubs of a floor, and the cables that start on it.

use floorsight_building::Survey;
use kurbo::Rect;

use super::Storey;
use crate::analysis::Wiring;
use crate::render::picture::list::Figure;
use crate::render::picture::paint::Paint;
use crate::render::picture::palette::{INK, MUTED, RED, WHITE};
use crate::render::picture::scene::{Label, Level};

fn hub() -> Figure {
    Figure::rect(Rect::new(-7.0, -5.0, 7.0, 5.0), Paint::solid(INK).edge(WHITE, 1.0))
        + Figure::path("M-4.5 1h2M-1 1h2M2.5 1h2", Paint::line(WHITE, 2.0))
}

impl Storey<'_> {
    pub(in crate::render) fn hubs(&mut self) -> &mut Self {
        let (plan, level) = (self.scene.plan, self.level);
        for (_, own) in plan.hubs().filter(|(floor, _)| *floor == level) {
            let at = self.pixel(self.building.from_map(own.at));
            self.scene.mark(at, 7.0, hub());
            self.scene.key(hub(), "switch or recorder");
            if let Some(name) = self.scene.name(own.name.as_deref()) {
                self.scene.label(Label::new(at, 8.0, name, INK));
            }
        }
        self
    }

    /// A cable to another floor ends in a ring, above or below its hub.
    pub(in crate::render) fn cables(&mut self, wiring: Option<&Wiring>, survey: &Survey) -> &mut Self {
        let (Some(wiring), level) = (wiring, self.level) else { return self };
        for cable in wiring.cables.iter().filter(|cable| survey.cameras[cable.camera].floor == level) {
            let (colour, key) = if cable.is_too_long { (RED, "cable that is too long") } else { (MUTED, "cable") };
            let (paint, line) = (Paint::line(colour, 1.0).dashed(), cable.line.map(|at| self.building.from_map(at)));
            self.scene.path(Level::Routes, self.line(line), paint);
            self.scene.key(Figure::path("M-10 0h20", paint), key);
            if wiring.hubs[cable.hub].level != level {
                let riser = || Figure::disc(3.5, Paint::solid(WHITE).edge(MUTED, 1.5));
                self.scene.add(Level::Headings, riser().mark(self.pixel(line[2])));
                self.scene.key(riser(), "cable to another floor");
            }
        }
        self
    }
}
