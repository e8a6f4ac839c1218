//! Cameras, and the floor that they see and miss.

use fixedbitset::FixedBitSet;
use kurbo::Rect;

use super::density::has_bands;
use super::outline::Region;
use crate::analysis::{CameraAnswer, Coverage};
use crate::plan::{Cell, Kind, Must};
use crate::render::picture::list::Figure;
use crate::render::picture::paint::Paint;
use crate::render::picture::palette::{self, AMBER, BLUE, INK};
use crate::render::picture::scene::{Label, Level, Look, Scene, tag};
use crate::render::picture::stand::{NUMBERED_RADIUS, Stand};
use crate::render::picture::{LETTERS, badges};
use crate::render::words;
use crate::sight::seen_cells;

/// Beyond this many cameras, their views are a haze, and their labels would hide the floor.
const MOST_SHOWN: usize = 150;
/// The most cameras whose views the report can show on request.
const MOST_POINTED_AT: usize = 1000;

impl Scene<'_> {
    /// Hatches the floor that counts and is not seen.
    pub(in crate::render) fn blind(&mut self, coverage: &Coverage) -> &mut Self {
        let plan = self.plan;
        let is_blind = |index| {
            let symbol = plan.symbol(index);
            symbol.kind == Kind::Floor && (symbol.weight > 0 || symbol.must == Some(Must::See))
        };
        let regions = self.regions(1, |index| (is_blind(index) && !coverage.seen.contains(index)).then_some(0));
        let key = match coverage.floor.partial {
            true => "blind, or not yet counted",
            false if words::asks_density(plan) => "blind, or under the density asked",
            false => "blind",
        };
        self.area(Level::Floor, &regions[0], palette::BLIND, key);
        self
    }

    /// Letters the largest blind areas, as the report's table does.
    pub(in crate::render) fn blind_letters(&mut self, coverage: &Coverage) -> &mut Self {
        for (area, letter) in coverage.blind_areas.iter().zip(LETTERS).filter(|_| !coverage.floor.partial) {
            self.label(Label { firm: true, ..Label::new(self.frame.centre(area.at), 0.0, letter.to_owned(), AMBER) });
            self.key(tag("A", AMBER, Look::Plate), "blind area in the table");
        }
        self
    }

    /// Outlines the doors that no camera of `answer` sees, in a plan where that matters.
    pub(in crate::render) fn unseen_doors(&mut self, answer: &CameraAnswer) -> &mut Self {
        let doors = answer.unseen_doors.iter().filter(|_| words::minds_doors(self.plan));
        let region = Region::of(doors.flat_map(|door| door.cells.iter().copied()).collect());
        self.area(Level::Zones, &region, palette::UNSEEN_DOOR.thinned(self.frame.scale.max(1.0)), "unseen door");
        self
    }

    /// Outlines what each camera sees, unless they are many. Then the views are left out, or kept hidden `on_request`.
    /// On request, what each alone sees is there too.
    pub(in crate::render) fn views(&mut self, stands: &[Stand], on_request: bool) -> &mut Self {
        let (plan, shown) = (self.plan, stands.len() <= MOST_SHOWN && !has_bands(self.plan, stands));
        if !shown && !on_request {
            return self;
        }
        let [mut once, mut twice] = [(); 2].map(|()| FixedBitSet::with_capacity(plan.grid.len()));
        let mut views = Vec::new();
        for (number, Stand { camera, .. }) in (1..=MOST_POINTED_AT).zip(stands) {
            let Some(cells) = camera.heading.map(|heading| seen_cells(plan, camera, heading)) else { continue };
            twice.extend(cells.iter().filter_map(|&cell| plan.index(cell)).filter(|&index| once.put(index)));
            views.push((number, Region::from_iter(cells)));
        }
        if shown && stands.len() > 1 && !views.is_empty() {
            let several = [palette::SEEN, palette::VIEW, palette::VIEW, palette::VIEW];
            self.key(several.into_iter().map(Paint::swatch).collect(), "seen by several");
        }
        for (number, view) in &views {
            let paint = if shown { palette::VIEW } else { Paint::NONE };
            self.add(Level::Views, Figure::path(view.path(), paint).class("view").of_camera(*number));
        }
        if on_request && stands.len() <= MOST_POINTED_AT {
            for (number, view) in &views {
                let cells = view.runs().flat_map(|(row, cols)| cols.map(move |col| Cell::new(row, col)));
                let alone: Region = cells.filter(|&cell| plan.index(cell).is_some_and(|at| !twice[at])).collect();
                self.add(Level::Views, Figure::path(alone.path(), palette::ALONE).class("alone").of_camera(*number));
            }
        }
        self
    }

    /// Marks each camera with its number and name. What an answer adds or moves goes in the first of `layers`, and
    /// where a moved camera is today in the second, if there is one.
    pub(in crate::render) fn cameras(&mut self, stands: &[Stand], layers: &[&'static str]) -> &mut Self {
        let radius = self.mark_radius(stands.len());
        // A number could be taken for a contest type.
        let typed = stands.iter().any(|stand| stand.camera.ray_type.is_some());
        let own = if typed { "camera, numbered in order" } else { "camera" };
        for (place, stand) in stands.iter().enumerate() {
            let is_new = stand.added || stand.moved_from.is_some();
            self.layer(layers.first().copied().filter(|_| is_new).unwrap_or_default());
            self.camera(place + 1, stand, stand.camera.cell, radius, stands.len());
            self.camera_key(stand, own);
            let Some(home) = stand.moved_from else { continue };
            self.moving(home, stand.camera.cell, radius);
            if let Some(today) = layers.get(1) {
                self.layer(today).camera(place + 1, stand, home, radius, usize::MAX);
            }
        }
        self.layer("")
    }

    /// A ring where a camera stood, and a dashed line from there to where it goes.
    fn moving(&mut self, from: Cell, to: Cell, radius: f64) {
        let line = format!("M{}.5 {}.5L{}.5 {}.5", from.col, from.row, to.col, to.row);
        self.path(Level::Routes, &line, Paint::line(BLUE, 1.6).dashed());
        self.add(Level::Headings, badges::former(radius * 0.6).mark(self.frame.centre(from)));
        self.key(badges::moving(), "moved from");
    }

    fn camera(&mut self, number: usize, stand: &Stand, cell: Cell, usual_radius: f64, count: usize) {
        let (at, name) = (self.frame.centre(cell), stand.camera.name.as_deref());
        let footprint = |radius: f64| Rect::from_center_size(at, (1.8 * radius, 1.8 * radius));
        let numbered = usual_radius >= NUMBERED_RADIUS && number < 1000 && self.space.is_free(footprint(usual_radius));
        let radius = if numbered { usual_radius } else { usual_radius.min(4.5) };
        let digits = number.to_string();
        let mut content = stand.badge(radius, if numbered { &digits } else { "" });
        if number <= MOST_POINTED_AT {
            let position = stand.position.filter(|_| cell == stand.camera.cell);
            let place = position.map_or_else(|| words::place(self.plan, cell), |at| self.plan.units.point(at));
            let title = stand.title(self.plan, &place, words::room(self.plan, cell));
            content = content.titled(title).of_camera(number);
        }
        self.space.take(footprint(radius));
        self.add(Level::Marks, content.mark(at));
        if count <= MOST_SHOWN {
            let name = self.name(name.filter(|name| crate::render::fitting::number_in(name) != Some(number)));
            let footnote = name.as_ref().map(|name| format!("camera {number} is {name}"));
            let words: Vec<String> = (!numbered).then_some(digits).into_iter().chain(name).collect();
            if !words.is_empty() {
                let side = stand.camera.heading.map_or(90.0, |heading| heading + 180.0);
                self.label(Label { side, footnote, ..Label::new(at, radius + 1.0, words.join(" "), INK) });
            }
        }
    }
}
