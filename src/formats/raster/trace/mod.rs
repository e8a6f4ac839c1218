//! Reading a drawing as a person does: walls, doors and windows, without the furniture, lettering and dimensions.

mod arcs;
mod bands;
mod borders;
mod ink;
mod rooms;
mod sectors;
mod signs;
mod swings;
mod walls;

use floorsight_geometry::raster::{Mask, Place, along};
use image::GrayImage;

use self::ink::Ink;
use self::rooms::{Rooms, Weight};
use super::outside::{paper_around, without_halls};
use super::tidy::MARK;

/// Metres that a band runs straight for, to be a piece of wall, and to be surely one.
const BAND: f64 = 0.8;
const LONG_BAND: f64 = 2.5;

/// What is within this many metres of a thing is next to it.
const REACH: f64 = 0.3;

/// Metres that a wall reaches to each side of a border.
const HALF_WALL: f64 = 0.12;

/// How a drawing shows its walls.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Style {
    Solid,
    /// As two lines, with or without hatching between them.
    Outlined,
    /// With the same pen as all else.
    Lines,
}

/// What a drawing shows, on its own pixels.
#[derive(Debug, Clone)]
pub(super) struct Tracing {
    pub(super) style: Style,
    pub(super) walls: Mask,
    pub(super) glass: Mask,
    /// The ends of each door.
    pub(super) doors: Vec<[Place; 2]>,
}

/// Traces `image`, which has `scale` metres per pixel. Ink is darker than `threshold`, and the outside does not pass
/// an opening under `gap` metres.
pub(super) fn trace(image: &GrayImage, threshold: u8, scale: f64, gap: Option<f64>) -> Tracing {
    let mut ink = Ink::new(image, threshold, scale);
    let mut doors = swings::doors(&arcs::find(image, threshold, &ink), &mut ink);
    doors.extend(sectors::doors(&mut ink));
    let empty = ink.dark.like(|_| false);
    let mut shut = empty.clone();
    for point in doors.iter().flat_map(|&[from, to]| along(from, to)) {
        empty.disc(point, 2.0).for_each(|at| shut.solid[at] = true);
    }
    let all_ink = ink.dark.clone();
    ink.erase_loose(&shut);
    let weights = weigh(&ink, &shut);
    let drawn = empty.like(|at| weights[at] > Weight::Paper);
    let outside = without_halls(paper_around, &drawn, gap, scale);
    let mut rooms = Rooms::new(&weights, &drawn, &outside, scale);
    let style = style(&rooms, &weights);
    let mut tracing = Tracing { style, walls: ink.dark.clone(), glass: empty, doors };
    if style == Style::Lines {
        restore_lines(&all_ink, &outside, scale, &mut tracing.walls);
    } else {
        rooms.merge(&weights);
        walls::trace(&ink, &weights, &rooms, &outside, &mut tracing);
    }
    tracing
}

/// Where walls are single lines, a loose line may be a wall: one that is plain, or that the `outside` has come up to.
fn restore_lines(all_ink: &Mask, outside: &Mask, scale: f64, walls: &mut Mask) {
    let (loose, outdoors) = (all_ink.like(|at| all_ink.solid[at] && !walls.solid[at]), outside.grown(MARK / scale));
    for piece in loose.pieces() {
        let extent = loose.extent(&piece);
        let is_plain = piece.len() as f64 <= 3.0 * extent;
        walls.set(&piece, extent * scale >= MARK && (is_plain || piece.iter().any(|&at| outdoors.solid[at])));
    }
}

fn weigh(ink: &Ink, doors: &Mask) -> Vec<Weight> {
    let runs = ink.bodies.run_lengths();
    let [band, long_band] = [BAND, LONG_BAND].map(|metres| ink.pixels(metres) as u16);
    let weight = |at: usize| match runs[at] {
        _ if doors.solid[at] => Weight::Door,
        0 if ink.dark.solid[at] => Weight::Line,
        0 if ink.marks.solid[at] => Weight::Faint,
        0 => Weight::Paper,
        _ if ink.solid.solid[at] => Weight::Solid,
        run if run >= long_band => Weight::LongBand,
        run if run >= band => Weight::Band,
        _ => Weight::Clutter,
    };
    (0..runs.len()).map(weight).collect()
}

/// Judges by the dark ink that lies between rooms.
fn style(rooms: &Rooms, weights: &[Weight]) -> Style {
    let count = |least: Weight| {
        rooms.borders.iter().filter(|border| (least..Weight::Door).contains(&weights[border.at])).count()
    };
    let (dark, bands, solid) = (count(Weight::Line), count(Weight::Band), count(Weight::Solid));
    if 4 * bands <= dark {
        Style::Lines
    } else if 10 * solid >= 6 * bands {
        Style::Solid
    } else {
        Style::Outlined
    }
}
