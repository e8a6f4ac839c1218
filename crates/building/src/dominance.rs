//! Model dominance.
//!
//! A model is left out if another is no dearer and, for each of its settings, has one whose picture holds that whole
//! picture and reaches as far. The other can then take its place in any layout, so some optimum does without it. A wider
//! picture may look into a private zone, so where any mount has one in sight, only lenses of one shape are compared. Of
//! a thousand models about a hundred are left, and the work grows with the product of the two numbers.

use floorsight_base::error::Result;
use floorsight_base::sort::SortOn;
use floorsight_geometry::Point;

use crate::{Building, Camera, Hanging, Lens, Model, Mount, Optics};

/// The slack of a comparison of sines, which is far less than that of the test of a point.
const ROUNDING: f64 = 1e-12;

impl Building {
    /// `models` without those that are dominated, the cheapest first.
    pub(crate) fn undominated(&self, models: &[Model]) -> Result<Vec<Model>> {
        if models.len() < 2 {
            return Ok(models.to_vec());
        }
        let (mounts, needs, target_height) = (self.mounts(models, [])?, self.needs(), self.target_height());
        let mut ways = Vec::new();
        mounts.iter().for_each(|mount| ways.extend((!ways.contains(&mount.hanging)).then_some(mount.hanging)));
        let is_exposed = |mount: &Mount| !self.floors[mount.floor].exposure(mount.at, mount.hanging.height).is_empty();
        let may_widen = std::cell::LazyCell::new(|| !mounts.iter().any(is_exposed));
        let lenses = |optics: Optics| {
            let settings = optics.settings(target_height).into_iter();
            Vec::from_iter(settings.map(|setting| optics.lens(Point::ZERO, setting.facing(0.0))))
        };
        let reaches = |optics: &Optics| {
            let lens = optics.lens(Point::ZERO, crate::Head { heading: 0.0, tilt: 0.0, fov: optics.fov[0] });
            Vec::from_iter(needs.iter().map(|need| lens.distances(need)[1]))
        };
        let on = |way: &Hanging, one: &Model, other: &Model| {
            let Some(its) = way.optics(other) else { return true };
            way.optics(one).is_some_and(|own| {
                let shape = |optics: &Optics| (optics.fov, optics.vertical_fov, optics.tilt);
                let is_same = shape(&own) == shape(&its);
                let stands_for = |own: &Lens, its: &Lens| {
                    needs.iter().all(|need| own.distances(need)[1] >= its.distances(need)[1])
                        && own.holds(its, own.drop(target_height) > 0.0)
                };
                let holds_each = || {
                    let owns = lenses(own);
                    let rivals = |place: usize| if is_same { &owns[place..=place] } else { &owns[..] };
                    let is_held = |(place, its)| rivals(place).iter().any(|own| stands_for(own, &its));
                    lenses(its).into_iter().enumerate().all(is_held)
                };
                // Heads that stand side by side would point elsewhere if they were wider.
                reaches(&own).iter().zip(reaches(&its)).all(|(&own, its)| own >= its)
                    && (is_same || own.heads == 1 && *may_widen)
                    && holds_each()
            })
        };
        let outdoes = |one: &Model, other: &Model| {
            let (own, its) = (&one.optics, &other.optics);
            let mut demands = self.floors.iter().flat_map(|floor| &floor.demands);
            one.cost <= other.cost
                && own.fov[1] >= its.fov[1]
                && (own.step, own.heads, own.height) == (its.step, its.heads, its.height)
                && demands.all(|demand| demand.admits(one.place) || !demand.admits(other.place))
                && ways.iter().all(|way| on(way, one, other))
        };
        let (mut all, mut kept) = (Vec::from_iter(models), Vec::<Model>::new());
        all.sort_on(|model| model.cost);
        for model in all {
            if !kept.iter().any(|rival| outdoes(rival, model)) {
                kept.retain(|rival| !outdoes(model, rival));
                kept.push(model.clone());
            }
        }
        if cfg!(debug_assertions) {
            self.audit_removals(models, &kept, &mounts);
        }
        Ok(kept)
    }

    /// The debug mode. Panics unless a model that is `kept` serves, on polygons, all that each of the others does in some
    /// pose.
    fn audit_removals(&self, models: &[Model], kept: &[Model], mounts: &[Mount]) {
        let (mut rng, target_height) = (fastrand::Rng::with_seed(0), self.target_height());
        for model in models.iter().filter(|model| !kept.contains(model)).take(40) {
            let Some(mount) = rng.choice(mounts) else { return };
            let (floor, heading) = (&self.floors[mount.floor], 360.0 * rng.f64());
            let cameras = |model: &Model| {
                let optics = mount.hanging.optics(model).into_iter();
                let sets =
                    optics.flat_map(|optics| optics.settings(target_height).into_iter().map(move |it| (optics, it)));
                let camera = |(optics, setting): (Optics, crate::Setting)| Camera {
                    floor: mount.floor,
                    at: mount.at,
                    model: None,
                    optics,
                    heads: vec![setting.facing(heading)],
                };
                Vec::from_iter(sets.map(camera))
            };
            let need = rng.choice(&floor.pieces).map_or(floor.rules.need, |piece| piece.need);
            let Some(served) = rng.choice(cameras(model)).map(|camera| floor.served(&camera, &need)) else { continue };
            let mut rivals = kept.iter().rev().filter(|rival| rival.cost <= model.cost).flat_map(cameras);
            let serves_all =
                |rival: Camera| served.difference(&floor.served(&rival, &need)).area() <= 1e-3 * served.perimeter();
            assert!(rivals.any(serves_all), "nothing stands for {model:?} on {mount:?}");
        }
    }
}

impl Lens {
    /// Whether its picture holds all of that of `other`, which has the same heading. With `is_above`, only directions
    /// below level count.
    fn holds(&self, other: &Self, is_above: bool) -> bool {
        let [vertical, its_vertical] = [self, other].map(|lens| lens.vertical_fov.unwrap_or(180.0).min(180.0));
        let (half, turn) = ((self.fov / 2.0).to_radians(), (self.tilt - other.tilt).to_radians());
        // The most that the right half of the other picture reaches along a direction, which is given in this frame.
        let most = |[forward, right, down]: [f64; 3]| {
            let [ahead, below] = [forward * turn.cos() - down * turn.sin(), forward * turn.sin() + down * turn.cos()];
            let level = peak([ahead, right], [0.0, (other.fov / 2.0).min(180.0).to_radians()]);
            peak([level, below], [-its_vertical / 2.0, its_vertical / 2.0].map(f64::to_radians))
        };
        let edge = (vertical / 2.0).to_radians().sin() + ROUNDING;
        (self.fov >= 360.0 || most([-half.sin(), half.cos(), 0.0]) <= ROUNDING)
            && most([0.0, 0.0, 1.0]) <= edge
            && (most([0.0, 0.0, -1.0]) <= edge || is_above && (0.0..=vertical / 2.0).contains(&self.tilt))
    }
}

/// The greatest `one * cos(angle) + other * sin(angle)` for an angle within `span`, which lies in [-π, π].
fn peak([one, other]: [f64; 2], span: [f64; 2]) -> f64 {
    let at = |angle: f64| one * angle.cos() + other * angle.sin();
    if (span[0]..=span[1]).contains(&other.atan2(one)) { one.hypot(other) } else { at(span[0]).max(at(span[1])) }
}

#[cfg(test)]
mod tests {
    use floorsight_base::testing::trials;
    use floorsight_geometry::{Rect, Region};

    use super::*;
    use crate::walks::tests::{between, built, random_items};
    use crate::{Asks, Head, Must, Rules, Zone};

    #[test]
    fn a_picture_holds_another_exactly_if_it_frames_all_of_its_points() {
        trials(2000, |rng| {
            let mut lens = |widest: f64| {
                let (fov, vertical) =
                    (between(rng, 20.0, widest).min(360.0), between(rng, 10.0, widest / 2.0).min(180.0));
                let optics = Optics { vertical_fov: Some([vertical; 2]), height: Some(0.0), ..Optics::default() };
                optics.lens(Point::ZERO, Head { heading: 0.0, tilt: between(rng, 0.0, 90.0), fov })
            };
            let (one, other) = (lens(400.0), lens(220.0));
            let steps = || (-20..=20).map(|step| f64::from(step) / 40.0);
            let directions =
                steps().flat_map(|across| steps().map(move |down| (across, down))).map(|(across, down)| {
                    let [longitude, latitude] =
                        [across * other.fov, down * other.vertical_fov.unwrap()].map(f64::to_radians);
                    let (forward, (sin, cos)) = (latitude.cos() * longitude.cos(), other.tilt.to_radians().sin_cos());
                    let at = Point::new(latitude.cos() * longitude.sin(), forward * cos - latitude.sin() * sin);
                    (at, -(forward * sin + latitude.sin() * cos))
                });
            let frames = |lens: Lens, highest: f64| {
                directions.clone().filter(|(_, height)| *height < highest).all(|(at, height)| lens.frames(at, height))
            };
            assert!(!one.holds(&other, false) || frames(one, 2.0), "{one:?} {other:?}");
            assert!(!one.holds(&other, true) || frames(one, 0.0), "{one:?} {other:?}");
            let is_clearly_held = one.fov < 180.0 && frames(one.widened(-3.0), 2.0);
            assert!(one.holds(&other, false) || !is_clearly_held, "{one:?} {other:?}");
        });
    }

    #[test]
    fn a_wider_lens_stands_for_a_dearer_one_unless_a_private_zone_is_in_sight() {
        let model = |(place, (fov, range)): (usize, (f64, f64))| {
            let (vertical_fov, height) = (Some([(0.55 * fov).round(); 2]), Some(2.8));
            let optics = Optics { fov: [fov; 2], vertical_fov, range, height, ..Optics::default() };
            Model { place: Some(place), optics, cost: 10 + place as u64 }
        };
        let lenses = [(110.0, 10.0), (80.0, 10.0), (110.0, 8.0), (80.0, 12.0), (120.0, 5.0)];
        let models = Vec::from_iter(lenses.into_iter().enumerate().map(model));
        let mut items = random_items(&mut fastrand::Rng::with_seed(0), 1);
        let kept = |items| {
            Vec::from_iter(built(items, Rules::default()).undominated(&models).unwrap().iter().flat_map(|it| it.place))
        };
        assert_eq!(kept(items.clone()), [0, 3, 4]);
        let region = Region::rect(Rect::from_center_size(items.zones[0].region.centroid(), (1.0, 1.0)));
        items.zones.push(Zone { region, asks: Asks { must: Some(Must::Hide), ..Asks::default() }, ..Zone::default() });
        assert_eq!(kept(items), [0, 1, 3, 4]);
    }
}
