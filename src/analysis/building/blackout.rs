//! What the masks take from a design. A mask blacks out whoever stands before or behind the private zone too, though by
//! the rules of sight they are seen.

use floorsight_building::{
    Building, Camera, Demand, DemandSurvey, Floor, Lens, Need, Survey, bearing, direction, turn,
};
use floorsight_geometry::{Point, Rect, Region, Vec2};

use super::coverage::{sources, square_metres, title};
use crate::analysis::Blackout;

/// The points on each side of a mask that are cast on the ground.
const POINTS: u32 = 96;
/// Fewer square metres are rounding.
const SPECK: f64 = 0.005;

/// `None` if the masks of `survey` black out nothing that it counts on.
pub(super) fn blackout(building: &Building, survey: &Survey) -> Option<Blackout> {
    let (mut area, mut weight, mut harmed) = (0.0, 0.0, Vec::new());
    for (level, (floor, found)) in building.floors.iter().zip(&survey.floors).enumerate() {
        let here = (0..survey.cameras.len()).filter(|&place| survey.cameras[place].floor == level);
        let (masked, plain): (Vec<_>, Vec<_>) = here.partition(|&place| !survey.views[place].masks.is_empty());
        if masked.is_empty() {
            continue;
        }
        let at_risk = Region::union_all(masked.iter().map(|&place| &survey.views[place].served))
            .difference(&Region::union_all(plain.iter().map(|&place| &survey.views[place].served)));
        for piece in floor.pieces.iter().filter(|piece| piece.weight > 0.0) {
            let ground = piece.region.intersection(&at_risk);
            let near = masked.iter().filter(|&&place| survey.views[place].served.bounds().overlaps(ground.bounds()));
            let clear = Vec::from_iter(near.map(|&place| unmasked(floor, survey, place, &piece.need)));
            let lost = ground.difference(&Region::union_all(&clear)).area();
            (area, weight) = (area + lost, weight + piece.weight * lost);
        }
        let failing = floor.demands.iter().zip(&found.demands).filter(|(demand, found)| {
            found.holds && found.cameras.iter().any(|it| masked.contains(it)) && !holds(floor, survey, demand, found)
        });
        harmed.extend(failing.map(|(demand, _)| (level, demand.source)));
    }
    let percent = 100.0 * (survey.total.seen_weight - weight).max(0.0) / survey.total.weight.max(f64::MIN_POSITIVE);
    let all = sources(building).into_iter().flatten().enumerate().filter(|(_, source)| harmed.contains(source));
    let (places, zones) = all.map(|(place, (level, source))| (place, title(&building.floors[level], source))).unzip();
    (area >= SPECK || !harmed.is_empty()).then(|| Blackout { area: square_metres(area), percent, zones, places })
}

/// Whether `demand` is met by what the masks leave of the views that were `found` to meet it.
fn holds(floor: &Floor, survey: &Survey, demand: &Demand, found: &DemandSurvey) -> bool {
    let (side, views) = (&demand.sides[found.side], usize::from(demand.views));
    let clear = found.cameras.iter().map(|&place| unmasked(floor, survey, place, &demand.need));
    if demand.single {
        return clear.filter(|view| side.difference(view).area() < SPECK).count() >= views;
    }
    // What no view holds, what at most one does, and so on.
    let short = clear.fold(vec![side.clone(); views], |short, view| {
        let below = [Region::default()].into_iter().chain(short.clone());
        short.iter().zip(below).map(|(own, below)| own.difference(&view).union(&below)).collect()
    });
    short.iter().all(|short| short.area() < SPECK)
}

/// Where the camera at `place` meets `need` in a part of a picture that has no mask.
fn unmasked(floor: &Floor, survey: &Survey, place: usize, need: &Need) -> Region {
    let camera = &survey.cameras[place];
    let heads = camera.heads.iter().zip(camera.lenses()).enumerate().map(|(head, (&setting, lens))| {
        let served = floor.served(&Camera { heads: vec![setting], ..camera.clone() }, need);
        let far = 1.1 * served.edges().map(|edge| edge.p0.distance(camera.at)).fold(0.0, f64::max);
        let masks = survey.views[place].masks.iter().filter(|mask| mask.head == head);
        masks.fold(served, |left, mask| left.difference(&shade(&lens, mask.part, need.target_height, far)))
    });
    Region::union_all(&Vec::from_iter(heads))
}

/// Where a target within `far` metres appears in that `part` of the picture of `lens`, walls aside.
fn shade(lens: &Lens, [left, top, right, bottom]: [f64; 4], target_height: f64, far: f64) -> Region {
    let along = |from: Point, to: Point| (0..=POINTS).map(move |at| from.lerp(to, f64::from(at) / f64::from(POINTS)));
    let corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)].map(Point::from);
    let Some(vertical_fov) = lens.vertical_fov else {
        let rim =
            along(corners[0], corners[1]).map(|at| lens.at + direction(lens.heading + (at.x - 0.5) * lens.fov) * far);
        return Region::polygon(&Vec::from_iter(rim.chain([lens.at])), &[]);
    };
    // A target at the height of the lens is taken as just under it.
    let drop = Some(lens.drop(target_height)).filter(|drop| drop.abs() > 1e-3).unwrap_or(1e-3);
    let (ahead, (sin, cos)) = (direction(lens.heading), lens.tilt.to_radians().sin_cos());
    let cast = |share: Point| {
        let [(aside, forward), (down, level)] =
            [(share.x - 0.5) * lens.fov, (share.y - 0.5) * vertical_fov].map(|angle| angle.to_radians().sin_cos());
        let way = ahead * (level * forward * cos - down * sin) + Vec2::new(ahead.y, -ahead.x) * level * aside;
        let (scale, most) = (drop / (level * forward * sin + down * cos), far / way.length().max(1e-12));
        (lens.at + way * if scale > 0.0 { scale.min(most) } else { most }, scale > 0.0)
    };
    let casts = Vec::from_iter(corners.windows(2).flat_map(|side| along(side[0], side[1])).map(cast));
    // Rays that miss the targets swing round fast where they point straight away, and a chord would cut the ground.
    let ring = Vec::from_iter(casts.windows(2).flat_map(|pair| {
        let ([from, to], misses) = ([0, 1].map(|end| bearing(pair[end].0 - lens.at)), !pair[0].1 && !pair[1].1);
        let arc = (1..8).map(move |step| lens.at + direction(from + turn(from, to) * f64::from(step) / 8.0) * far);
        [pair[0].0].into_iter().chain(arc.filter(move |_| misses))
    }));
    // A part that looks straight away from the targets has them outside its outline.
    let [across, down] = lens.angles(lens.at, target_height + 2.0 * drop);
    let away = Point::new(0.5 + across / lens.fov, 0.5 + down / vertical_fov);
    match (casts.iter().any(|cast| cast.1), Rect::new(left, top, right, bottom).contains(away)) {
        (false, _) => Region::default(),
        (true, false) => Region::polygon(&ring, &[]),
        (true, true) => Region::rect(Rect::from_center_size(lens.at, (2.0 * far, 2.0 * far)))
            .difference(&Region::polygon(&ring, &[])),
    }
}

#[cfg(test)]
mod tests {
    use floorsight_building::{Head, Optics};

    use super::*;
    use crate::testing::trials;

    #[test]
    fn a_shade_holds_the_targets_that_appear_in_its_part_of_the_picture() {
        let mut shaded = 0;
        trials(60, |rng| {
            let (fov, vertical) = (40.0 + 320.0 * rng.f64(), 30.0 + 90.0 * rng.f64());
            let (height, vertical_fov) = (Some(1.0 + 3.0 * rng.f64()), (rng.u8(..4) > 0).then_some([vertical; 2]));
            let head = Head { heading: 360.0 * rng.f64(), tilt: 90.0 * rng.f64(), fov };
            let lens = Optics { fov: [fov; 2], vertical_fov, height, ..Optics::default() }.lens(Point::ZERO, head);
            let part = [0.0, 0.0, 0.5, 0.5].map(|least| least + 0.5 * rng.f64());
            let shade = shade(&lens, part, 1.6, 11.0);
            for point in (0..300).map(|_| (direction(360.0 * rng.f64()) * 10.0 * rng.f64()).to_point()) {
                let [across, down] = lens.angles(point, 1.6);
                let (x, y) = (0.5 + across / fov, lens.vertical_fov.map_or(0.5, |vertical| 0.5 + down / vertical));
                let depth = [x - part[0], part[2] - x, y - part[1], part[3] - y].into_iter().fold(1.0, f64::min);
                assert!(
                    depth.abs() < 0.02 || shade.contains(point) == (depth > 0.0),
                    "{point:?} in {part:?} of {lens:?}"
                );
                shaded += usize::from(depth > 0.02);
            }
        });
        assert!(shaded > 300);
    }
}
