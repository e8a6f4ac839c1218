//! What each object, and each kind of tile on a layer, puts on the floor.

use kurbo::{Affine, Rect, Vec2};

use super::lenient::Property;
use super::level::{FlatLayer, Level};
use super::model::Object;
use super::roles::Roles;
use super::screen::Screen;
use super::shape::Shape;
use super::tilesets::Sprite;
use crate::error::{Error, Result};
use crate::formats::Role;
use crate::formats::numbers::Bounds;
use crate::formats::text::quoted;
use crate::plan::{Camera, Cell, Settings, normal_heading};

/// The most corners in all the outlines of a level's objects.
const MAX_CORNERS: usize = 20_000_000;

/// An outline that has a role, in the pixels of the map.
pub(super) struct Thing {
    pub(super) role: Role,
    pub(super) shape: Shape,
    /// Its cell is not yet known.
    pub(super) camera: Option<Box<Camera>>,
}

/// What a tile puts on the floor, in pixels from the top left corner of its place on the grid.
pub(super) struct Stamp {
    pub(super) role: Option<Role>,
    pub(super) area: Rect,
    pub(super) camera: Option<Camera>,
    pub(super) collisions: Vec<Thing>,
}

impl Stamp {
    pub(super) fn new<'a>(
        sprite: Sprite<'a>,
        sheet: &'a FlatLayer,
        screen: &Screen,
        roles: &mut Roles<'a>,
    ) -> Result<Self> {
        let (role, shown, [width, height]) =
            (roles.of_tile(sheet, sprite), sprite.size_on_layer(screen), screen.pitch());
        // A picture stands on the bottom left corner of the box of its place.
        let top_left = Vec2::new(if screen.is_isometric { -screen.tile.x / 2.0 } else { 0.0 }, screen.tile.y - shown.y);
        let cover = sprite.cover(shown) + top_left;
        let area = match role {
            // An isometric picture is tall, and its offset only sets its foot on the grid.
            _ if screen.is_isometric => Rect::new(0.0, 0.0, width, height),
            Some(Role::Camera | Role::Person) => Rect::new(cover.x0, cover.y1 - height, cover.x0 + width, cover.y1),
            _ => Rect::new(cover.x0, cover.y0.min(cover.y1 - height), cover.x1.max(cover.x0 + width), cover.y1),
        };
        let camera = (role == Some(Role::Camera)).then(|| camera(&Object::default(), Some(sprite), screen));
        let placed = screen.unslant() * Affine::translate(top_left) * sprite.fit(shown);
        let collisions = collisions(sprite, role, placed, roles);
        if !is_sane(&collisions) || !area.is_finite() {
            return Err(Error::input("the offset or a collision shape of a tile is absurd"));
        }
        Ok(Self { role, area, camera: camera.transpose()?, collisions })
    }
}

/// The objects of `level` that have a role, and the collision shapes of the tiles among the others.
pub(super) fn of_objects<'a>(level: &'a Level, roles: &mut Roles<'a>) -> Result<Vec<Thing>> {
    let (screen, mut things, mut corners) = (&level.screen, Vec::new(), 0);
    for sheet in &level.sheets {
        for (object, role) in sheet.layer.objects.iter().zip(roles.of_objects(level, sheet)) {
            let (first, sprite, offset) = (things.len(), level.sprite(object), Affine::translate(sheet.offset));
            let shape = match sprite {
                None => Shape::of(object, screen).moved(offset),
                Some(sprite) => {
                    let shown = object.size().or(sprite.size()).unwrap_or(screen.tile);
                    let anchor = sprite.anchor(screen);
                    let top_left = Affine::translate((-anchor.x * shown.x, -anchor.y * shown.y));
                    let placed = offset * object.placement(screen) * screen.unslant() * top_left;
                    things.extend(collisions(sprite, role, placed * sprite.fit(shown), roles));
                    Shape::under(sprite.cover(shown), screen).moved(placed)
                }
            };
            if let Some(role) = role {
                let camera = (role == Role::Camera).then(|| camera(object, sprite, screen));
                let camera =
                    camera.transpose().map_err(|error| error.within(&format!("camera {}", quoted(&object.name))));
                things.push(Thing { role, shape, camera: camera?.map(Box::new) });
            }
            if !is_sane(&things[first..]) {
                let message = format!("the place, size or rotation of the object {} is absurd", quoted(&object.name));
                return Err(sheet.blame(Error::input(message)));
            }
            corners += things[first..].iter().map(|thing| thing.shape.points.len()).sum::<usize>();
            if corners > MAX_CORNERS {
                return Err(Error::limit("the objects together pass the limit of 20 million corners"));
            }
        }
    }
    Ok(things)
}

fn is_sane(things: &[Thing]) -> bool {
    things.iter().flat_map(|thing| thing.shape.points.as_flattened()).all(|pixel| pixel.abs() < 1e12)
}

/// The collision shapes of a `sprite` that is `placed` on the map, unless its `role` already fills its place.
fn collisions<'a>(sprite: Sprite<'a>, role: Option<Role>, placed: Affine, roles: &mut Roles<'a>) -> Vec<Thing> {
    if role.is_some_and(|role| role != Role::Floor) {
        return Vec::new();
    }
    let thing = |(object, shape): (&'a Object, Shape)| {
        Some(Thing { role: roles.of_collision(sprite, object)?, shape: shape.moved(placed), camera: None })
    };
    sprite.collisions().filter_map(thing).collect()
}

/// The camera that `object` stands for, but for its cell. Its own properties come before those of its `sprite`.
fn camera(object: &Object, sprite: Option<Sprite>, screen: &Screen) -> Result<Camera> {
    let (own, inherited) = (&object.properties[..], sprite.map_or(&[][..], Sprite::properties));
    let number = |lists: &[&[Property]], name, bounds: Bounds| {
        let found = lists.iter().find_map(|list| Property::find(list, name));
        found.map(|property| bounds.parse(name, &property.value)).transpose()
    };
    // A tile's heading is that of its picture, and turns with it.
    let change = object.turn() * sprite.map_or(Affine::IDENTITY, Sprite::flip);
    let turned = screen.turned(number(&[inherited], "heading", Bounds::HEADING)?.unwrap_or(0.0), change);
    let is_named = !object.name.is_empty() && !object.name.eq_ignore_ascii_case("camera");
    let all = [own, inherited];
    Ok(Camera {
        name: is_named.then(|| object.name.clone()),
        heading: Some(number(&[own], "heading", Bounds::HEADING)?.map_or(turned, normal_heading)),
        fixed: all.iter().find_map(|list| Property::find(list, "fixed")).is_some_and(Property::is_true),
        settings: Settings {
            fov: number(&all, "fov", Bounds::FOV)?,
            range: number(&all, "range", Bounds::RANGE)?,
            step: number(&all, "step", Bounds::STEP)?,
            ..Settings::default()
        },
        ..Camera::new(Cell::new(0, 0))
    })
}
