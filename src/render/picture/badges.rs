//! The marks of cameras, people and places, about the origin.

use kurbo::{Affine, Point, Vec2};

use super::list::{Figure, line_data, round};
use super::paint::{Colour, Paint};
use super::palette::{BLUE, INK, PURPLE, RED, WHITE};

/// The way along `heading` in a picture, of length 1.
pub(super) fn towards(heading: f64) -> Vec2 {
    Vec2::from_angle((heading - 90.0).to_radians())
}

/// A regular polygon with a corner at `turn` degrees.
pub(super) fn polygon(corners: u32, turn: f64, radius: f64, paint: Paint) -> Figure {
    let corner = |at: u32| Point::ZERO + towards(turn + 360.0 * f64::from(at) / f64::from(corners)) * radius;
    Figure::path(line_data((0..corners).map(corner)) + "z", paint)
}

/// A field of view.
pub(super) fn wedge(heading: f64, fov: f64, length: f64, colour: Colour) -> Figure {
    let paint = Paint::solid(colour.alpha(0x55)).edge(colour, 0.8);
    if fov > 359.0 {
        return Figure::disc(length * 0.7, paint);
    }
    let [from, to] = [heading - fov / 2.0, heading + fov / 2.0].map(|degrees| {
        let Vec2 { x, y } = towards(degrees) * length;
        format!("{} {}", round(x), round(y))
    });
    Figure::path(format!("M0 0L{from}A{0} {0} 0 {1} 1 {to}z", round(length), u8::from(fov > 180.0)), paint)
}

/// An arrowhead of `size` pixels that points along `heading`, with its tip `reach` pixels from the origin.
pub(super) fn arrowhead(heading: f64, size: f64, colour: Colour, reach: f64) -> Figure {
    let [tip, half, length] = [-reach, size * 0.55, size].map(round);
    Figure::path(format!("M0 {tip}l{half} {length}H-{half}z"), Paint::solid(colour)).turned(heading)
}

/// A route in the legend.
pub(super) fn arrow(colour: Colour) -> Figure {
    Figure::path("M-11 0h14", Paint::line(colour, 2.5)) + arrowhead(90.0, 7.0, colour, 11.0)
}

/// A `band` of colour under a route in the legend.
pub(super) fn stretch(band: Colour, route: Colour) -> Figure {
    Figure::path("M-11 0h22", Paint::line(band, 10.0)) + Figure::path("M-11 0h22", Paint::line(route, 2.5))
}

pub(super) fn person(radius: f64) -> Figure {
    if radius < 6.0 {
        return Figure::disc(radius, Paint::solid(INK).edge(WHITE, radius / 4.0));
    }
    let figure = Figure::path("M0-6.6a2.9 2.9 0 1 0 .01 0zM-5 5.4a5 5 0 0 1 10 0q-5 2.6-10 0z", Paint::solid(WHITE));
    Figure::disc(radius, Paint::solid(INK).edge(WHITE, 1.2)) + figure.transformed(Affine::scale(radius / 10.0))
}

pub(super) fn cross(radius: f64, filled: bool) -> Figure {
    let arm = round(radius * 0.42);
    let lines = format!("M-{arm}-{arm}L{arm} {arm}M-{arm} {arm}L{arm}-{arm}");
    let (ground, ink) = if filled { (RED, WHITE) } else { (WHITE, RED) };
    Figure::disc(radius, Paint::solid(ground).edge(ink, radius / 7.0))
        + Figure::path(lines, Paint::line(ink, radius / 4.0))
}

pub(super) fn target(radius: f64) -> Figure {
    Figure::disc(radius, Paint::solid(WHITE).edge(INK, 1.8)) + Figure::disc(radius * 0.45, Paint::solid(INK))
}

pub(super) fn pole() -> Figure {
    Figure::disc(5.5, Paint::solid(WHITE).edge(INK, 1.5)) + Figure::disc(2.2, Paint::solid(INK))
}

/// The `heading` that people in a zone look in.
pub(super) fn facing(heading: f64) -> Figure {
    Figure::path("M0 6V-6M-4-2l4-4 4 4", Paint::line(PURPLE, 1.5)).turned(heading)
}

/// Where a moved camera stood.
pub(super) fn former(radius: f64) -> Figure {
    Figure::disc(radius, Paint::solid(WHITE).edge(BLUE, 1.8))
}

/// A move in the legend.
pub(super) fn moving() -> Figure {
    Figure::path("M-2 0h4m3 0h5", Paint::line(BLUE, 1.6)) + former(4.0).moved((-6.0, 0.0))
}
