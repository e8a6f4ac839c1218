//! Where each camera hangs, which way each of its heads faces, and what it is called.

use floorsight_building::{Camera, Must};
use floorsight_geometry::Region;
use kurbo::{Point, Rect, Vec2};

use super::Storey;
use crate::analysis::CameraFault;
use crate::render::fitting::number_in;
use crate::render::picture::badges::{self, towards, wedge};
use crate::render::picture::list::{Figure, line_data};
use crate::render::picture::paint::Paint;
use crate::render::picture::palette::{BLUE, INK, RED, WHITE};
use crate::render::picture::scene::{Label, Level};
use crate::render::picture::space::Space;
use crate::render::picture::stand::{NUMBERED_RADIUS, Stand};

/// Beyond this many cameras on a floor, their names would hide it.
const MOST_NAMED: usize = 40;
/// Beyond this many, they are dots.
const MOST_NUMBERED: usize = 400;
/// The greatest length of a wedge, in radii of a badge.
const WEDGE: f64 = 3.3;
/// The most that the report enlarges a mark, on a small screen.
const MOST_ENLARGED: f64 = 1.8;

impl Storey<'_> {
    fn badge_radius(&self, cameras: &[Camera]) -> f64 {
        match cameras.iter().filter(|camera| camera.floor == self.level).count() {
            ..=MOST_NAMED if self.metre() >= 14.0 => 8.5,
            ..=MOST_NUMBERED => NUMBERED_RADIUS,
            _ => 3.0,
        }
    }

    /// Draws a wedge for each head. It is cut at walls and at private floor, since a reader takes it for a view.
    pub(in crate::render) fn headings(&mut self, cameras: &[Camera], stands: &[Stand]) -> &mut Self {
        let (floor, radius) = (self.floor, self.badge_radius(cameras));
        // On a large floor a long wedge would fill its room.
        let length = (1.3 * self.metre()).clamp(2.2 * radius, WEDGE * radius);
        let hidden = floor.private.iter().filter(|(zone, _)| floor.zones[*zone].asks.must == Some(Must::Hide));
        let (hidden, reach) =
            (Region::union_all(hidden.map(|(_, ground)| ground)), MOST_ENLARGED * length / self.metre());
        for (camera, stand) in cameras.iter().zip(stands) {
            if camera.floor != self.level || camera.heads.is_empty() {
                continue;
            }
            let eye = camera.optics.height.unwrap_or(floor.rules.need.target_height);
            let near = Region::rect(Rect::from_center_size(camera.at, (2.0 * reach, 2.0 * reach)));
            let sight = floor.in_sight(camera.at, Some(eye), eye, reach).intersection(&near).difference(&hidden);
            let outline =
                sight.rings().map(|ring| line_data(ring.into_iter().map(|point| self.pixel(point))) + "z").collect();
            let wedges: Figure =
                camera.heads.iter().map(|head| wedge(head.heading, head.fov, length, stand.colour())).collect();
            self.scene.add(Level::Headings, wedges.mark(self.pixel(camera.at)).clipped(outline));
        }
        self
    }

    /// Marks each camera with its number and name, and where one is moved from.
    pub(in crate::render) fn cameras(&mut self, cameras: &[Camera], stands: &[Stand]) -> &mut Self {
        let (radius, level) = (self.badge_radius(cameras), self.level);
        let here = Vec::from_iter(cameras.iter().zip(stands).filter(|(camera, _)| camera.floor == level));
        // Today and the proposal take turns, so only badges of one call make way for each other.
        let mut crowd = Space::new(Rect::ZERO);
        for &(camera, stand) in &here {
            let is_shared = here.iter().filter(|(other, _)| other.at.distance(camera.at) < 0.05).count() > 1;
            let centre = self.camera(stand, camera, radius, is_shared, &mut crowd);
            self.scene.camera_key(stand, "camera");
            let name = stand.camera.name.as_deref().filter(|name| number_in(name) != Some(stand.number));
            if let Some(name) = self.scene.name(name).filter(|_| here.len() <= MOST_NAMED) {
                let side = camera.heads.first().map_or(90.0, |head| head.heading + 180.0);
                let footnote = Some(format!("camera {} is {name}", stand.number));
                self.scene.label(Label { side, footnote, ..Label::new(centre, radius + 1.0, name, INK) });
            }
            let Some(home) = stand.home.map(|home| self.building.from_map(home)) else { continue };
            self.scene.path(Level::Routes, self.line([home, camera.at]), Paint::line(BLUE, 1.6).dashed());
            self.scene.add(Level::Headings, badges::former(radius * 0.6).mark(self.pixel(home)));
            self.scene.key(badges::moving(), "moved from");
        }
        self
    }

    /// Rings each of `cameras` that has one of `faults`.
    pub(in crate::render) fn faults(&mut self, cameras: &[Camera], faults: &[CameraFault]) -> &mut Self {
        let (radius, level) = (self.badge_radius(cameras), self.level);
        let ring = |radius: f64| Figure::disc(radius, Paint::line(RED, 2.5));
        for camera in faults.iter().map(|fault| &cameras[fault.camera]).filter(|camera| camera.floor == level) {
            self.scene.add(Level::Marks, ring(radius + 6.0).mark(self.pixel(camera.at)));
            self.scene.key(ring(8.0), "camera that breaks a rule");
        }
        self
    }

    /// Crosses out the plan's cameras that are to be taken down.
    pub(in crate::render) fn removed_cameras(&mut self) -> &mut Self {
        let (plan, level) = (self.scene.plan, self.level);
        for camera in plan.removed.iter().map(|(_, camera)| plan.building_camera(camera)).filter(|it| it.floor == level)
        {
            self.scene.add(Level::Headings, badges::cross(6.5, false).mark(self.pixel(camera.at)));
            self.scene.key(badges::cross(6.5, false), "camera to take down");
        }
        self
    }

    /// Returns the middle of the badge. Where cameras crowd, as on a pole, it stands off on a short line.
    fn camera(&mut self, stand: &Stand, camera: &Camera, radius: f64, is_shared: bool, crowd: &mut Space) -> Point {
        let number = stand.number;
        let (at, heading) = (self.pixel(camera.at), camera.heads.first().map_or(0.0, |head| head.heading));
        let footprint = |step: Vec2| Rect::from_center_size(at + step, (2.0 * radius, 2.0 * radius));
        let turns = [0.0, 45.0, -45.0, 90.0, -90.0, 135.0, -135.0, 180.0];
        let around = (if is_shared { [WEDGE + 0.4, WEDGE + 2.5] } else { [2.2, 4.0] })
            .into_iter()
            .flat_map(|far| turns.map(|turn| towards(heading + turn) * far * radius));
        let mut steps = (!is_shared).then_some(Vec2::ZERO).into_iter().chain(around);
        let step = steps.find(|&step| crowd.is_free(footprint(step))).unwrap_or_default();
        crowd.take(footprint(step));
        self.scene.space.take(footprint(step));
        let digits = if radius >= NUMBERED_RADIUS && number < 1000 { number.to_string() } else { String::new() };
        let place = self.scene.plan.units.point(self.building.to_map(camera.at));
        let title = stand.title(self.scene.plan, &place, self.floor.room_at(camera.at));
        let mut content = stand.badge(radius, &digits).titled(title).of_camera(number);
        if step != Vec2::ZERO {
            let line = Figure::path(line_data([Point::ZERO, step.to_point()]), Paint::line(INK, 1.2));
            let spot = Figure::disc(2.5, Paint::solid(INK).edge(WHITE, 0.8));
            self.scene.add(Level::Headings, (line + spot).mark(at));
            content = Figure::from_iter([content]).moved(step.to_point());
        }
        self.scene.add(Level::Marks, content.mark(at));
        at + step
    }
}
