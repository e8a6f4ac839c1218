//! The options that change what is asked of a plan for one run: models off sale, and zones alone or private.

use std::sync::Arc;

use floorsight_building::{Floor, Source};
use floorsight_geometry::Region;

use super::text::{closest, quoted};
use super::{PlanBuilder, plain_spelling};
use crate::error::{Error, Result};
use crate::message::{joined, some_of};
use crate::plan::{Must, Plan, Stated, ZoneEntry};

/// In square metres: zones that share less only touch.
const TOUCH: f64 = 0.01;
const MOST_NAMED: usize = 12;

/// Names, in which `*` stands for any text.
#[derive(Debug, Clone, Default)]
pub(super) struct Overrides {
    pub(super) without: Vec<String>,
    pub(super) only: Vec<String>,
    pub(super) private: Vec<String>,
}

impl Overrides {
    pub(super) fn apply(&self, plan: &mut Plan, warnings: &mut Vec<String>) -> Result<()> {
        let changes_zones = !(self.only.is_empty() && self.private.is_empty());
        if self.without.is_empty() && !changes_zones {
            return Ok(());
        }
        let stated = Stated { site: plan.site.clone(), prices: plan.models.iter().map(|model| model.price).collect() };
        if changes_zones {
            *plan = self.with_zones(plan, warnings)?.reading()?.plans.remove(0);
        }
        require_matches(&self.without, "model", plan.models.iter().map(|model| &*model.name))?;
        let had_prices = plan.has_prices();
        let withdrawn = plan.models.iter_mut().filter(|model| is_named(&self.without, Some(&model.name)));
        withdrawn.for_each(|model| model.price = None);
        if had_prices && !plan.has_prices() {
            return Err(Error::input("no model is left for sale").with_help("take fewer models off sale"));
        }
        plan.stated = Some(Arc::new(stated));
        Ok(())
    }

    fn with_zones(&self, plan: &Plan, warnings: &mut Vec<String>) -> Result<PlanBuilder> {
        let Some(building) = plan.building() else {
            return Err(Error::input("only the zones of a building can be picked by name, and this plan is a grid")
                .with_help("give its symbols a `weight` or a `must` in the legend"));
        };
        let mut builder = plan.to_builder();
        let zones = || builder.zones.iter().filter_map(|zone| zone.name.as_deref());
        require_matches(&self.private, "zone", zones())?;
        require_matches(
            &self.only,
            "zone or door",
            zones().chain(builder.doors.iter().flat_map(|it| it.name.as_deref())),
        )?;
        for zone in builder.zones.iter_mut().filter(|zone| is_named(&self.private, zone.name.as_deref())) {
            let ZoneEntry { name, floor, area, holes, symbol, outdoor, person, .. } = std::mem::take(zone);
            let must = Some(Must::Hide);
            *zone = ZoneEntry { name, floor, area, holes, symbol, outdoor, person, must, ..ZoneEntry::default() };
        }
        let mut dropped = Vec::new();
        for (level, floor) in building.floors.iter().enumerate().filter(|_| !self.only.is_empty()) {
            let is_here = |name: &Option<String>| plan.floor_called(name.as_deref()).is_ok_and(|own| own == level);
            dropped.extend(self.narrow(floor, is_here, &mut builder).into_iter().map(|source| floor.called(source)));
        }
        if !dropped.is_empty() {
            let dropped = joined(dropped.iter(), MOST_NAMED);
            warnings.push(format!("only the named zones count, so nothing is asked of {dropped}"));
        }
        Ok(builder)
    }

    /// Leaves weight, demands and mounts on `floor` only to the named zones and doors, and to what lies in or before
    /// them. Returns what had to be seen, and no longer has.
    fn narrow(
        &self,
        floor: &Floor,
        is_here: impl Fn(&Option<String>) -> bool,
        builder: &mut PlanBuilder,
    ) -> Vec<Source> {
        let shared = |one: &Region, other: &Region| one.intersection(other).area();
        let named = floor.zones.iter().filter(|zone| is_named(&self.only, zone.name.as_deref()));
        let named = Vec::from_iter(named.map(|zone| &zone.region));
        let (mut wanted, mut dropped) = (Region::union_all(named.iter().copied()), Vec::new());
        let doors = builder.doors.iter_mut().filter(|door| is_here(&door.floor)).zip(&floor.doors).enumerate();
        for (place, (entry, door)) in doors.filter(|(_, (entry, _))| entry.demands().must_be_seen()) {
            let before = Region::union_all(floor.thresholds(door).iter().map(|(patch, _)| patch));
            if is_named(&self.only, door.name.as_deref()) {
                wanted = wanted.union(&before);
            } else if named.iter().all(|zone| shared(zone, &before) < TOUCH) {
                (entry.must, entry.task, entry.views, entry.single, entry.models, entry.into) = Default::default();
                dropped.push(Source::Door(place));
            }
        }
        let zones = builder.zones.iter_mut().filter(|zone| is_here(&zone.floor)).zip(&floor.zones).enumerate();
        for (place, (entry, zone)) in zones.filter(|(_, (entry, _))| !entry.demands().is_private()) {
            let area = zone.region.area();
            let holds_it = |other: &&Region| other.area() + TOUCH >= area && shared(other, &zone.region) > area / 2.0;
            if is_named(&self.only, zone.name.as_deref()) {
                entry.weight = entry.weight.filter(|&weight| weight > 0).or(Some(1));
                entry.mount.take_if(|mount| !*mount);
            } else if !named.iter().any(holds_it) {
                dropped.extend(entry.demands().must_be_seen().then_some(Source::Zone(place)));
                (entry.must, entry.task, entry.views, entry.single, entry.models) = Default::default();
                entry.weight = Some(0);
                entry.mount = entry.mount.or((shared(&wanted, &zone.region) < TOUCH).then_some(false));
            }
        }
        dropped
    }
}

fn is_named(patterns: &[String], name: Option<&str>) -> bool {
    name.is_some_and(|name| patterns.iter().any(|pattern| matches(pattern, name)))
}

/// Letter case does not matter.
fn matches(pattern: &str, name: &str) -> bool {
    let [pattern, name] = [pattern, name].map(|text| plain_spelling(text.trim()).to_lowercase());
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == name };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = name.strip_prefix(start).and_then(|name| name.strip_suffix(end));
    between.and_then(|text| middle.split('*').try_fold(text, |text, part| Some(text.split_once(part)?.1))).is_some()
}

/// Refuses a pattern that fits none of `names`, each of which is that of a `kind`.
fn require_matches<'a>(patterns: &[String], kind: &str, names: impl Iterator<Item = &'a str>) -> Result<()> {
    let names = std::collections::BTreeSet::from_iter(names);
    let Some(pattern) = patterns.iter().find(|pattern| !names.iter().any(|name| matches(pattern, name))) else {
        return Ok(());
    };
    let help = match closest(pattern, names.iter().copied()) {
        Some(meant) => format!("did you mean {}?", quoted(meant)),
        None if names.is_empty() => format!("no {kind} of the plan has a name"),
        None => format!("the plan has {}", some_of(names.iter().map(|name| quoted(name)), MOST_NAMED)),
    };
    Err(Error::input(format!("there is no {kind} {}", quoted(pattern))).with_help(help))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::trials;

    fn naive(pattern: &[u8], name: &[u8]) -> bool {
        match pattern {
            [] => name.is_empty(),
            [b'*', rest @ ..] => (0..=name.len()).any(|skipped| naive(rest, &name[skipped..])),
            [first, rest @ ..] => {
                name.first().is_some_and(|own| own.eq_ignore_ascii_case(first)) && naive(rest, &name[1..])
            }
        }
    }

    #[test]
    fn a_star_stands_for_any_text() {
        trials(2000, |rng| {
            let mut word = |letters: &[char]| String::from_iter((0..rng.usize(..6)).map(|_| letters[rng.usize(..3)]));
            let (pattern, name) = (word(&['a', 'B', '*']), word(&['a', 'A', 'b']));
            assert_eq!(matches(&pattern, &name), naive(pattern.as_bytes(), name.as_bytes()), "{pattern} {name}");
        });
    }
}
