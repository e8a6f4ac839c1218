//! What a map of pixels shows, as polygons in metres.

use floorsight_geometry::raster::{Flood, Mask, Place, along};
use floorsight_geometry::{Affine, Line, Rect, Region};

use super::openings::Walled;
use super::tidy;
use crate::formats::outline::Traced;

/// How far an outline may stray from the pixels: in metres, but within these pixels, and never past the last.
const DRAWN_SLACK: f64 = 0.04;
const SCANNED_SLACK: f64 = 0.1;
const SLACK_PIXELS: [f64; 2] = [1.1, 3.0];
const MOST_SLACK: f64 = 0.15;

/// Floor that is narrower than this many metres is a slit in a wall or, in a scan, a stray ray of the laser.
const DRAWN_SLIT: f64 = 0.15;
const SCANNED_SLIT: f64 = 0.3;

/// Metres that the outer wall of a scan is thick, since only its inner face was measured.
const RIM: f64 = 0.2;

/// Two such walls with less than this many metres between them are one.
const HOLLOW: f64 = 0.6;

/// What stands free in a scan and is under this many metres across is no wall to hang a camera on.
const THING: f64 = 1.0;

/// The slack in pixels, where `metres` are wanted.
fn slack(metres: f64, scale: f64) -> f64 {
    (metres / scale).clamp(SLACK_PIXELS[0], SLACK_PIXELS[1]).min(MOST_SLACK / scale)
}

/// The metres in a pixel.
pub(super) fn scale_of(to_metres: Affine) -> f64 {
    to_metres.determinant().abs().sqrt()
}

/// Where all the pixels of `mask` lie.
pub(super) fn extent(mask: &Mask, to_metres: Affine) -> Rect {
    to_metres.transform_rect_bbox(Rect::new(0.0, 0.0, mask.width as f64, mask.height as f64))
}

/// What lies around `region`, further than a room could reach.
fn beyond(region: &Region) -> Region {
    Region::rect(region.bounds().inflate(5.0, 5.0)).difference(region)
}

/// A drawing, and the paper around its building.
pub(super) fn of_drawing(Walled { solid, doors, windows }: &Walled, mut outside: Mask, to_metres: Affine) -> Traced {
    let scale = scale_of(to_metres);
    let mut floor = solid.like(|at| !solid.solid[at] && !outside.solid[at]);
    tidy::fill_slits(&mut floor, DRAWN_SLIT / scale);
    let mut ways_in = outside.clone();
    for place in doors.iter().flat_map(|&[from, to]| along(from, to)) {
        solid.disc(place, 0.3 / scale).for_each(|at| ways_in.solid[at] = true);
    }
    let ways_in = ways_in.grown(1.0);
    tidy::fill_pockets(&mut floor, scale, |at| ways_in.solid[at]);
    tidy::clear_margins(&mut outside, &floor, scale);
    let (walls, slack) = (solid.like(|at| !floor.solid[at] && !outside.solid[at]), slack(DRAWN_SLACK, scale));
    let lines = |openings: &[[Place; 2]]| {
        let kept = openings.iter().filter(|&&[from, to]| along(from, to).any(|place| walls.holds(place)));
        kept.map(|&[from, to]| to_metres * Line::new((from[0], from[1]), (to[0], to[1]))).collect()
    };
    Traced {
        solid: walls.region(slack, to_metres),
        indoors: outside.like(|at| !outside.solid[at]).region(slack, to_metres),
        outside: beyond(&Region::rect(extent(solid, to_metres))),
        doors: lines(doors),
        windows: lines(windows),
        roughness: slack * scale,
        tolerance: slack * scale,
        ..Traced::default()
    }
}

/// A scan of what is `solid`, of which the laser `hit` some, and what is `outside`. Also the specks left out.
pub(super) fn of_scan(mut solid: Mask, hit: &Mask, outside: &Mask, to_metres: Affine) -> (Traced, usize) {
    let scale = scale_of(to_metres);
    tidy::erase_unscanned(&mut solid, hit, scale);
    tidy::join_dashes(&mut solid, scale);
    let specks = tidy::erase_marks(&mut solid, scale, tidy::SPECK);
    let mut floor = solid.like(|at| !solid.solid[at] && !outside.solid[at]);
    tidy::fill_slits(&mut floor, SCANNED_SLIT / scale);
    tidy::fill_pockets(&mut floor, scale, |_| false);
    let mut walls = solid.like(|at| !floor.solid[at] && !outside.solid[at]);
    let mut things = walls.like(|_| false);
    let outer = Flood::by_corners(walls.width, walls.height).reach_from_edge(|at| !floor.solid[at]);
    for piece in Vec::from_iter(walls.pieces()) {
        if !outer[piece[0]] && walls.extent(&piece) * scale < THING {
            walls.set(&piece, false);
            things.set(&piece, true);
        }
    }
    let slack = slack(SCANNED_SLACK, scale);
    let image = extent(&walls, to_metres);
    let solid = walls.region(slack, to_metres);
    let mut free = Region::rect(image).difference(&solid);
    if outside.solid.contains(&true) {
        free = free.intersection(&outside.like(|at| !outside.solid[at]).region(slack, to_metres));
    }
    // Slivers are left where two outlines nearly agree.
    let rooms = free.parts().into_iter().filter(|part| part.area() > 0.2 * slack * scale * part.perimeter());
    let rims = Region::union_all(&Vec::from_iter(rooms)).offset_mitred(RIM + HOLLOW / 2.0);
    let indoors = rims.offset_mitred(-HOLLOW / 2.0).filled();
    let solid = solid.intersection(&indoors);
    let indoors = solid.union(&free.intersection(&indoors));
    let traced = Traced {
        outside: beyond(&indoors),
        indoors,
        solid,
        obstacles: things.region(slack, to_metres),
        roughness: slack * scale,
        tolerance: slack * scale,
        ..Traced::default()
    };
    (traced, specks)
}
