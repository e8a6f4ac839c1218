//! Doors and windows take the place of the wall that they lie in.

use floorsight_geometry::{Line, Region};

use crate::{Sight, Solid, SolidKind};

/// The thickness of an opening that lies in no wall.
const THICKNESS: f64 = 0.1;
/// The most wall that an opening cuts through.
const THICKEST: f64 = 1.2;
/// An opening reaches this far into what it cuts, so that rounding leaves no slit between them.
const OVERLAP: f64 = 3e-5;
/// In square metres: an opening that shares less with a wall only touches it.
const TOUCH: f64 = 1e-6;

/// Cuts `openings` out of all `solids` but obstacles, and adds them as solids of their own.
pub(crate) fn cut(solids: &mut Vec<Solid>, openings: impl Iterator<Item = (SolidKind, Option<String>, Line, Sight)>) {
    let mut cuts = vec![Vec::new(); solids.len()];
    let opening = |(kind, name, line, sight): (SolidKind, Option<String>, Line, Sight)| {
        let [own, across] = [THICKNESS, THICKEST].map(|thickness| Region::stroke(&[line.p0, line.p1], thickness));
        let (mut region, mut heights) = (own.clone(), Vec::new());
        for (solid, cuts) in solids.iter().zip(&mut cuts).filter(|(solid, _)| solid.kind != SolidKind::Obstacle) {
            let mut pieces = solid.region.intersection(&across).parts();
            pieces.retain(|piece| piece.intersection(&own).area() > TOUCH);
            if !pieces.is_empty() {
                let piece = Region::union_all(&pieces);
                region = region.union(&piece.offset_mitred(2.0 * OVERLAP));
                cuts.push(piece.offset_mitred(OVERLAP));
                heights.push(solid.height);
            }
        }
        let height = heights.into_iter().reduce(f64::max).unwrap_or(f64::INFINITY);
        Solid { kind, name, region, height, sight, mount: sight == Sight::Solid }
    };
    let openings: Vec<Solid> = openings.map(opening).collect();
    for (solid, cuts) in solids.iter_mut().zip(cuts) {
        solid.region = solid.region.difference(&Region::union_all(&cuts));
    }
    solids.extend(openings);
}
