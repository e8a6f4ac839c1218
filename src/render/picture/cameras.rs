//! Cameras, where they face, and the floor that they see and miss.

use std::borrow::Cow;

use super::markup::{Type, disc, escape, mark, round, shape};
use super::outline::Region;
use super::palette::{self, AMBER, BLUE, GREEN, INK};
use super::scene::{Label, Level, Scene, tag};
use super::space::Rectangle;
use crate::analysis::{AimedCamera, Coverage};
use crate::plan::{Camera, Direction, Kind, Must, Plan};
use crate::render::words;
use crate::sight::seen_cells;

/// Beyond this many cameras, their views are a haze, and their labels would hide the floor.
const MOST_SHOWN: usize = 150;
/// The most cameras whose views the report can show on request.
const MOST_POINTED_AT: usize = 1000;
/// The least radius in pixels of a badge with a number in it.
const NUMBERED_RADIUS: f64 = 7.5;
/// The blind areas that get a letter.
pub(in crate::render) const LETTERS: [&str; 10] = ["A", "B", "C", "D", "E", "F", "G", "H", "I", "J"];

/// What a picture needs of a camera, from a plan or from an answer.
pub(in crate::render) struct Stand<'a> {
    /// The plan's own, or one with its defaults.
    camera: Cow<'a, Camera>,
    heading: Option<f64>,
    rays: Vec<Direction>,
    added: bool,
    position: Option<[f64; 2]>,
}

impl<'a> Stand<'a> {
    /// The plan's cameras at today's headings.
    pub(in crate::render) fn today(plan: &'a Plan) -> Vec<Self> {
        let stand = |camera: &'a Camera| {
            let turned = camera.ray_type.zip(camera.heading);
            let rays = turned.iter().flat_map(|(rays, heading)| rays.rays((heading / 90.0) as usize)).collect();
            Self { camera: Cow::Borrowed(camera), heading: camera.heading, rays, added: false, position: camera.at }
        };
        plan.cameras.iter().map(stand).collect()
    }

    /// The `cameras` of an answer.
    pub(in crate::render) fn aimed(plan: &'a Plan, cameras: &[AimedCamera]) -> Vec<Self> {
        let stand = |(place, camera): (usize, &AimedCamera)| Self {
            camera: plan.cameras.get(place).map_or_else(|| Cow::Owned(Camera::new(camera.cell())), Cow::Borrowed),
            heading: Some(camera.heading),
            rays: camera.rays.clone(),
            added: camera.added,
            position: camera.position,
        };
        cameras.iter().enumerate().map(stand).collect()
    }

    fn colour(&self) -> &'static str {
        if self.added { GREEN } else { BLUE }
    }
}

impl Scene<'_> {
    /// Paints the floor that is seen.
    pub(in crate::render) fn seen(&mut self, coverage: &Coverage) -> &mut Self {
        let region: Region = coverage.seen.ones().map(|index| self.plan.cell(index)).collect();
        if !region.is_empty() {
            self.fill(Level::Floor, &region, palette::SEEN);
            self.key(palette::SEEN.swatch() + &palette::VIEW.swatch(), "seen");
        }
        self
    }

    /// Hatches the floor that counts and is not seen.
    pub(in crate::render) fn blind(&mut self, coverage: &Coverage) -> &mut Self {
        let plan = self.plan;
        let is_blind = |index| {
            let symbol = plan.symbol(index);
            symbol.kind == Kind::Floor && (symbol.weight > 0 || symbol.must == Some(Must::See))
        };
        let regions = self.regions(1, |index| (is_blind(index) && !coverage.seen.contains(index)).then_some(0));
        let key = if coverage.floor.partial { "blind, or not yet counted" } else { "blind" };
        self.area(Level::Floor, &regions[0], palette::BLIND, key);
        self
    }

    /// Letters the largest blind areas, as the report's table does.
    pub(in crate::render) fn blind_letters(&mut self, coverage: &Coverage) -> &mut Self {
        for (area, letter) in coverage.blind_areas.iter().zip(LETTERS).filter(|_| !coverage.floor.partial) {
            self.label(Label::new(self.frame.centre(area.at), 0.0, letter.to_owned(), AMBER));
            self.key(tag("A", AMBER, false), "blind area in the table");
        }
        self
    }

    /// Outlines what each camera sees, unless they are many. Then the views are left out, or kept hidden `on_request`.
    pub(in crate::render) fn views(&mut self, stands: &[Stand], on_request: bool) -> &mut Self {
        let shown = stands.len() <= MOST_SHOWN;
        if !shown && !on_request {
            return self;
        }
        let mut paths = String::new();
        for (place, stand) in stands.iter().enumerate().take(MOST_POINTED_AT) {
            let Some(heading) = stand.heading else { continue };
            let view = seen_cells(self.plan, &stand.camera, heading).into_iter().collect::<Region>();
            paths += &format!(r#"<path class="view" data-camera="{}" d="{}"/>"#, place + 1, view.path());
        }
        if shown && stands.len() > 1 && !paths.is_empty() {
            self.key(palette::SEEN.swatch() + &palette::VIEW.swatch().repeat(3), "seen by several");
        }
        let attributes = self.attributes(if shown { palette::VIEW } else { palette::UNSEEN_VIEW });
        self.add(Level::Views, format!("<g {attributes}>{paths}</g>"));
        self
    }

    /// Shows where each camera faces: a wedge as wide as its field of view, or an arrow for each ray.
    pub(in crate::render) fn headings(&mut self, stands: &[Stand]) -> &mut Self {
        let radius = self.mark_radius(stands.len());
        if radius < 2.0 {
            return self;
        }
        let draw = |stand: &Stand| {
            let content = match stand.heading? {
                _ if !stand.rays.is_empty() => {
                    stand.rays.iter().map(|&ray| arrow(ray, radius, stand.colour())).collect()
                }
                heading => wedge(heading, self.plan.lens(&stand.camera).fov, radius * 2.7, stand.colour()),
            };
            Some(mark(self.frame.centre(stand.camera.cell), "", &content))
        };
        self.add(Level::Headings, stands.iter().filter_map(draw).collect());
        self
    }

    /// Marks each camera with its number and name. Added ones are squares, and go in `added_layer`.
    pub(in crate::render) fn cameras(&mut self, stands: &[Stand], added_layer: &'static str) -> &mut Self {
        let radius = self.mark_radius(stands.len());
        // A number could be taken for a contest type.
        let typed = stands.iter().any(|stand| stand.camera.ray_type.is_some());
        let own = if typed { "camera, numbered in order" } else { "camera" };
        for (place, stand) in stands.iter().enumerate() {
            self.layer(if stand.added { added_layer } else { "" });
            self.camera(place + 1, stand, radius, stands.len());
            self.key(badge(stand, 6.5, ""), if stand.added { "added camera" } else { own });
        }
        self.layer("")
    }

    fn camera(&mut self, number: usize, stand: &Stand, usual_radius: f64, count: usize) {
        let (cell, name) = (stand.camera.cell, stand.camera.name.as_deref());
        let at = self.frame.centre(cell);
        let footprint = |radius: f64| Rectangle::around(at, 1.8 * radius, 1.8 * radius);
        let numbered = usual_radius >= NUMBERED_RADIUS && number < 1000 && self.space.is_free(footprint(usual_radius));
        let radius = if numbered { usual_radius } else { usual_radius.min(4.5) };
        let (pointed_at, number) = (number <= MOST_POINTED_AT, number.to_string());
        let mut content = badge(stand, radius, if numbered { &number } else { "" });
        if pointed_at {
            let name = name.map(|name| format!(", {name},")).unwrap_or_default();
            let room = words::room(self.plan, cell).map(|room| format!(", in {room}")).unwrap_or_default();
            let place = stand.position.map_or_else(|| words::place(self.plan, cell), words::in_metres);
            let title = format!("Camera {number}{name} at {place}{room}");
            content = format!(r#"<g data-camera="{number}"><title>{}</title>{content}</g>"#, escape(&title));
        }
        self.space.take(footprint(radius));
        self.add(Level::Marks, mark(at, "", &content));
        if count <= MOST_SHOWN {
            let name = self.name(name);
            let footnote = name.as_ref().map(|name| format!("camera {number} is {name}"));
            let words: Vec<String> = (!numbered).then_some(number).into_iter().chain(name).collect();
            if !words.is_empty() {
                let side = stand.heading.map_or(90.0, |heading| heading + 180.0);
                self.label(Label { side, footnote, ..Label::new(at, radius + 1.0, words.join(" "), INK) });
            }
        }
    }
}

fn badge(stand: &Stand, radius: f64, number: &str) -> String {
    let (half, rim) = (round(radius * 0.92), (radius / 6.0).min(1.5));
    let body = match stand.added {
        true => shape(&format!("M-{half}-{half}H{half}V{half}H-{half}z"), GREEN, "#fff", rim),
        false => disc(radius, BLUE, "#fff", rim),
    };
    match number.len() {
        0 => body,
        digits => {
            body + &Type::new(radius * [1.25, 1.1, 0.9][digits - 1], "#fff").bold().centred().write(0.0, 0.0, number)
        }
    }
}

fn wedge(heading: f64, fov: f64, length: f64, colour: &str) -> String {
    let fill = format!("{colour}55");
    if fov > 359.0 {
        return disc(length * 0.7, &fill, colour, 0.8);
    }
    let rim = |degrees: f64| {
        let (right, up) = degrees.to_radians().sin_cos();
        format!("{} {}", round(right * length), round(-up * length))
    };
    let (from, to, large) = (rim(heading - fov / 2.0), rim(heading + fov / 2.0), u8::from(fov > 180.0));
    shape(&format!("M0 0L{from}A{0} {0} 0 {large} 1 {to}z", round(length)), &fill, colour, 0.8)
}

fn arrow(ray: Direction, radius: f64, colour: &str) -> String {
    let [base, half, length] = [radius * 1.2, radius * 0.55, radius * 0.8].map(round);
    let head = shape(&format!("M-{half}-{base}l{half}-{length} {half} {length}z"), colour, "none", 0.0);
    format!(r#"<g transform="rotate({})">{head}</g>"#, 90 * ray as u32)
}
