//! What has changed between two revisions of a design.

use floorsight_building::Head;
use serde::Serialize;

use super::called;
use crate::plan::{Camera, Plan, decimal, money};

/// A camera that is within this many metres of where it was has stayed.
const SAME_PLACE: f64 = 0.005;

/// How a design differs from an earlier one. A sum is left out unless both have it, in the same currency.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Changes {
    /// In the order of the cameras, with the removed ones last. One camera may have several changes.
    pub cameras: Vec<Change>,
    /// What the proposed cameras of the earlier design cost, at its own prices.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub price_before: Option<f64>,
    /// What those of this design cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub price: Option<f64>,
    /// The total of the earlier quote.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total_before: Option<f64>,
    /// The total of this quote.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total: Option<f64>,
}

/// One change to one camera.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Change {
    /// The camera's name, or else where it is.
    pub name: String,
    /// What was done.
    pub change: ChangeKind,
    /// How, as in "by 1.2 m". It may hold users' text.
    pub message: String,
}

/// What was done to a camera.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ChangeKind {
    /// The earlier design has none of its name or in its place.
    Added,
    /// It is of another model, or is now to be bought.
    Replaced,
    /// It hangs in another place, or at another height.
    Moved,
    /// It has another heading, tilt or zoom.
    Turned,
    /// It was proposed, and is now there.
    Installed,
    /// It is gone, or is to be taken down.
    Removed,
}

/// A camera with its plan.
#[derive(Clone, Copy)]
struct Own<'a>(&'a Plan, &'a Camera);

impl Plan {
    /// How its cameras and its price differ from those of an `earlier` revision. A camera is known again by its name,
    /// and one without a name by its place.
    pub fn changes_from(&self, earlier: &Self) -> Changes {
        let [new, mut old] = [self, earlier].map(|plan| Vec::from_iter(plan.cameras.iter().map(|it| Own(plan, it))));
        let mut origins = vec![None; new.len()];
        let rules: [fn(Own, Own) -> bool; 4] = [
            |old, new| old.1.name == new.1.name && old.distance(new).is_some_and(|metres| metres <= SAME_PLACE),
            |old, new| old.1.name.is_some() && old.1.name == new.1.name,
            |old, new| old.1.name.is_none() && old.distance(new).is_some_and(|metres| metres <= SAME_PLACE),
            |old, new| (&old.1.name, old.1.status, old.model()) == (&new.1.name, new.1.status, new.model()),
        ];
        for is_same in rules {
            for (origin, &camera) in origins.iter_mut().zip(&new).filter(|(origin, _)| origin.is_none()) {
                *origin = old.iter().position(|&old| is_same(old, camera)).map(|place| old.remove(place));
            }
        }
        let changed = new.iter().zip(origins).flat_map(|(&camera, origin)| match origin {
            Some(old) => camera.since(old),
            None => vec![camera.change(ChangeKind::Added, camera.summary())],
        });
        let cameras = changed.chain(old.iter().map(|old| old.change(ChangeKind::Removed, old.summary()))).collect();
        let sums = |plan: &Plan| match plan.quote() {
            Some(quote) => Some([money(plan.cost_of(&plan.cameras)), quote.sums?.total]),
            None => (!plan.has_proposal()).then_some([0.0; 2]),
        };
        let is_comparable = self.has_prices() && (self.currency == earlier.currency || !earlier.has_prices());
        let both = sums(earlier).zip(sums(self)).filter(|_| is_comparable);
        let [(price_before, price), (total_before, total)] = [0, 1].map(|at| both.map(|(a, b)| (a[at], b[at])).unzip());
        Changes { cameras, price_before, price, total_before, total }
    }
}

impl<'a> Own<'a> {
    fn model(self) -> Option<&'a str> {
        self.1.model.map(|model| &*self.0.models[model].name)
    }

    fn floor(self) -> Option<&'a str> {
        self.0.floors.get(self.1.floor).map(|(name, _)| &**name)
    }

    /// The metres to `other`, if that is on the same floor.
    fn distance(self, other: Self) -> Option<f64> {
        let [[x, y], [other_x, other_y]] = [self, other].map(|Own(plan, camera)| plan.point_of(camera));
        let is_level = self.floor().zip(other.floor()).map_or(self.1.floor == other.1.floor, |(own, its)| own == its);
        is_level.then(|| (x - other_x).hypot(y - other_y))
    }

    /// As in "Store, Upstairs".
    fn room(self) -> Option<String> {
        let Self(plan, camera) = self;
        let room = plan.building()?.floors[camera.floor].room_at(plan.building_camera(camera).at).map(str::to_owned);
        room.into_iter().chain(plan.floor_name(camera.floor)).reduce(|room, floor| format!("{room}, {floor}"))
    }

    fn summary(self) -> String {
        let room = self.room().map(|room| format!(" in {room}")).unwrap_or_default();
        format!("{}{room}", self.model().unwrap_or("a camera"))
    }

    fn change(self, change: ChangeKind, message: String) -> Change {
        Change { name: self.1.name.clone().unwrap_or_else(|| called(self.0, self.1)), change, message }
    }

    fn since(self, old: Self) -> Vec<Change> {
        let (units, [was, is]) = (self.0.units, [old, self].map(|Own(plan, camera)| plan.building_camera(camera)));
        let listed =
            |parts: Vec<Option<String>>| parts.into_iter().flatten().reduce(|all, one| format!("{all}, {one}"));
        let [from, to] = [old, self].map(|camera| camera.model().unwrap_or("a camera"));
        let is_renewed = self.1.is_proposed() && !old.1.is_proposed();
        let replaced = (from != to || is_renewed).then(|| format!("{from} by {to}"));
        let heights = was.optics.height.zip(is.optics.height).filter(|(was, is)| (was - is).abs() > SAME_PLACE);
        let moved = listed(vec![
            old.distance(self)
                .filter(|&metres| metres > SAME_PLACE)
                .map(|metres| format!("by {}", units.length(metres))),
            self.room()
                .filter(|room| Some(room) != old.room().as_ref())
                .map(|room| format!("to {room}"))
                .filter(|_| old.distance(self).is_none_or(|metres| metres > SAME_PLACE)),
            heights.map(|(was, is)| format!("height {} to {}", units.length(was), units.length(is))),
        ]);
        let angle = |name: &str, of: fn(&Head) -> f64| {
            let degrees = |heads: &[Head]| Vec::from_iter(heads.iter().map(|head| decimal(of(head)) + "°")).join("/");
            let [was, is] = [&was.heads, &is.heads].map(|heads| degrees(heads));
            (was != is).then(|| if was.is_empty() { format!("{name} {is}") } else { format!("{name} {was} to {is}") })
        };
        let angles = [angle("heading", |it| it.heading), angle("tilt", |it| it.tilt), angle("zoom", |it| it.fov)];
        // Another model has another picture, and a camera that was never aimed had none.
        let count = if is.heads.is_empty() {
            0
        } else if from != to || was.heads.is_empty() {
            1
        } else {
            3
        };
        let installed = (old.1.is_proposed() && !self.1.is_proposed()).then(|| self.summary());
        let all = [
            (ChangeKind::Replaced, replaced),
            (ChangeKind::Moved, moved),
            (ChangeKind::Turned, listed(angles[..count].to_vec())),
            (ChangeKind::Installed, installed),
        ];
        all.into_iter().filter_map(|(kind, message)| Some(self.change(kind, message?))).collect()
    }
}
