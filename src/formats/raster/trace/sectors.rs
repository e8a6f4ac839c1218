//! Doors whose wall or threshold is drawn right through them. The swing then encloses a quarter of a disc, one side of
//! which carries on as a wall, while the other ends in the open.

use std::f64::consts::{FRAC_PI_4, PI};
use std::ops::RangeInclusive;

use floorsight_geometry::raster::{Flood, Mask, Place, along, moved};
use kurbo::Vec2;

use super::ink::Ink;
use crate::formats::raster::patch::Patch;

/// The radii of the paper within a swing, in metres. In pixels it has at least [`FEWEST_PIXELS`].
const RADII: RangeInclusive<f64> = 0.5..=1.5;
const FEWEST_PIXELS: f64 = 8.0;

/// How far the centroid of a quarter of a disc lies from its corner, in radii.
const CENTROID: f64 = 0.6;

/// So much of a swing lies in the quarter that fits it best. A square has less.
const FIT: f64 = 0.94;

/// In pixels: how wide the lines of a swing may be.
const PEN: f64 = 4.0;

/// In metres: how far the wall goes on past the latch at the least.
const JAMB: f64 = 0.3;

/// What is darker than this grey all the way behind a side is a solid wall, and no threshold.
const SOLID: u8 = 50;

/// The ends of each such door. The swings are erased from `ink`.
pub(super) fn doors(ink: &mut Ink) -> Vec<[Place; 2]> {
    let (mut doors, mut swept) = (Vec::new(), Vec::new());
    let mut flood = Flood::by_sides(ink.dark.width, ink.dark.height);
    for start in 0..ink.dark.solid.len() {
        let face = flood.part(start, |at| !ink.dark.solid[at]);
        let radius = (4.0 * face.len() as f64 / PI).sqrt();
        if radius < FEWEST_PIXELS || !RADII.contains(&(radius * ink.scale)) {
            continue;
        }
        let Some((hinge, middle)) = corner(&Patch::new(&face, ink.dark.width), radius) else { continue };
        let sides = [[-FRAC_PI_4, FRAC_PI_4], [FRAC_PI_4, -FRAC_PI_4]].map(|turns| turns.map(|turn| middle + turn));
        // A stretch that lies so many pixels behind one side, away from the other.
        let behind = |[side, other]: [f64; 2], depth: f64, [from, to]: [f64; 2]| {
            let start = moved(hinge, other, -depth);
            along(moved(start, side, from), moved(start, side, to))
        };
        let beyond = [radius + PEN, radius + PEN + ink.pixels(JAMB)];
        let goes_on = |sides| share(behind(sides, 1.5, beyond), |at| is_near(&ink.dark, at));
        let is_door = |&[shut, open]: &[f64; 2]| {
            let is_solid = |at: Place| ink.dark.index(at).is_some_and(|at| ink.greys[at] < SOLID);
            goes_on([shut, open]) > 0.7
                && goes_on([open, shut]) < 0.4
                && share(behind([shut, open], 3.0, [0.0, radius]), is_solid) < 0.8
        };
        if let Some([shut, open]) = sides.into_iter().find(is_door) {
            let start = moved(hinge, open, -1.5);
            doors.push([start, moved(start, shut, radius)]);
            swept.extend(ink.dark.disc(hinge, radius + PEN).filter(|&at| {
                let offset = Vec2::from(<(f64, f64)>::from(ink.dark.centre(at))) - Vec2::new(hinge[0], hinge[1]);
                Vec2::from_angle(open).dot(offset) > 1.5 && Vec2::from_angle(shut).dot(offset) > -PEN
            }));
        }
    }
    ink.erase(&swept);
    doors
}

/// The corner of `patch` and the bearing of its middle from there, if it is a quarter of a disc of `radius`.
fn corner(patch: &Patch, radius: f64) -> Option<(Place, f64)> {
    [patch.way.turn_90(), -patch.way.turn_90()].into_iter().find_map(|out| {
        let holds = |at: Vec2| {
            let spoke = at + out * CENTROID * radius;
            spoke.hypot() <= radius + 0.3 && out.dot(spoke) + 0.3 >= out.cross(spoke).abs()
        };
        let hinge = patch.middle - out * CENTROID * radius;
        (patch.mean(|at| f64::from(holds(at))) >= FIT).then_some(([hinge.x, hinge.y], out.atan2()))
    })
}

fn is_near(mask: &Mask, place: Place) -> bool {
    mask.disc(place, 1.5).any(|at| mask.solid[at])
}

fn share(places: impl ExactSizeIterator<Item = Place>, counts: impl Fn(Place) -> bool) -> f64 {
    let all = places.len() as f64;
    places.filter(|&at| counts(at)).count() as f64 / all
}
