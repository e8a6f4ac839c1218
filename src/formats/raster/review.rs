//! Whether the outside of a drawing looks right. It may have leaked in through a wide opening, or have been kept out
//! by the frame of the sheet.

use floorsight_geometry::raster::Mask;
use floorsight_geometry::{Affine, Rect, Region};

use super::outside::{COARSE, outside, pooled};
use super::regions::{extent, scale_of};
use crate::formats::outline::Traced;
use crate::message::Hint;

/// The gaps in metres that are tried in looking for a leak.
const WIDER_GAPS: [f64; 3] = [3.0, 5.0, 8.0];

/// Says how much of the sheet the outside has `taken`, through openings of `walls` from `gap` metres, and warns if that looks
/// wrong. What looks so wrong that it is a doubt is returned. `to_map` gives a pixel its place in the plan.
pub(super) fn describe_outside(
    traced: &Traced,
    [walls, taken]: [&Mask; 2],
    to_map: Affine,
    gap: f64,
    (notes, warnings): (&mut Vec<String>, &mut Vec<String>),
) -> Vec<String> {
    let sheet = extent(walls, to_map);
    let (floor, outside) = (traced.indoors.area() - traced.solid.area(), sheet.area() - traced.indoors.area());
    let [floor, outside] = [floor, outside].map(|area| area.max(0.0));
    let leak = Leak::of(walls, taken, scale_of(to_map), gap);
    let between = if leak.area < 0.5 { "none".to_owned() } else { format!("{:.0} m²", leak.area) };
    notes.push(format!("The outside took {outside:.0} m², {between} of it between walls ({}).", Hint::Gap.named()));
    let mut doubts = Vec::new();
    if leak.is_likely(floor) {
        if leak.area > floor { &mut doubts } else { warnings }.push(format!(
            "the outside may have leaked in: it took {between} between walls, and left {floor:.0} m² of floor; \
             if those are rooms, try {}",
            Hint::Gap.set(leak.gap)
        ));
    }
    doubts.extend(within_frame(&traced.solid, sheet).map(|bounds| {
        let Rect { x0, y0, x1, y1 } = (bounds + sheet.origin().to_vec2()).inflate(0.5, 0.5).expand();
        let crop = Hint::Crop.set([x0, y0, x1, y1].map(|edge| (edge + 0.0).to_string()).join(","));
        format!("the line around the sheet was taken for a wall; if it is a frame, try {crop}")
    }));
    doubts
}

/// The bounds of a building that stands free within a line around nearly all of the `sheet`, if one does.
fn within_frame(walls: &Region, sheet: Rect) -> Option<Rect> {
    let mut pieces = walls.parts();
    let is_around = |piece: &Region| {
        piece.bounds().width() > 0.85 * sheet.width() && piece.bounds().height() > 0.85 * sheet.height()
    };
    let frame = pieces.swap_remove(pieces.iter().position(is_around)?);
    let longest = pieces.iter().max_by(|one, other| one.perimeter().total_cmp(&other.perimeter()))?;
    (2.0 * longest.perimeter() > frame.perimeter()).then(|| longest.bounds())
}

/// The outside that would be floor if wider openings counted as closed.
struct Leak {
    /// Square metres.
    area: f64,
    /// A gap in metres that keeps the outside from most of it.
    gap: f64,
}

impl Leak {
    /// The leak among `walls` of `scale` metres per pixel, whose outside has `taken` what a `gap` let it.
    fn of(walls: &Mask, taken: &Mask, scale: f64, gap: f64) -> Self {
        let pool = (COARSE / scale).ceil();
        let ([taken, coarse], scale) = ([taken, walls].map(|mask| pooled(mask, pool as usize, 0)), scale * pool);
        let with = |&gap: &f64| {
            let still = outside(&coarse, gap / scale);
            let won = taken.pixels().filter(|&at| !still.solid[at] && !coarse.solid[at]);
            Self { area: won.count() as f64 * scale * scale, gap }
        };
        let leaks: Vec<Self> = WIDER_GAPS.iter().filter(|&&wider| wider > gap).map(with).collect();
        let most = leaks.iter().map(|leak| leak.area).fold(0.0, f64::max);
        leaks.into_iter().find(|leak| leak.area >= 0.8 * most).unwrap_or(Self { area: 0.0, gap })
    }

    /// Whether it is more than the yards and recesses of a building with this much `floor` would explain.
    fn is_likely(&self, floor: f64) -> bool {
        self.area > (0.15 * floor).max(4.0)
    }
}
