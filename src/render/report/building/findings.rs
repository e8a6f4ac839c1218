//! The findings on a building's rules, from the survey of its cameras.

use floorsight_building::{Building, Must, Source, Survey};

use crate::message::joined;
use crate::plan::Units;
use crate::render::fitting::title;
use crate::render::words::count;

/// Zones are named up to this many, and otherwise counted.
const MOST_NAMED: usize = 4;

/// Each zone and door that has a rule, as its quoted name, that rule and whether it holds.
fn rules(units: Units, building: &Building, survey: &Survey) -> Vec<(String, Must, bool)> {
    let mut rules = Vec::new();
    for (level, (floor, found)) in building.floors.iter().zip(&survey.floors).enumerate() {
        let name = |item| format!("\"{}\"", title(units, building, level, item));
        let demands = floor.demands.iter().zip(&found.demands);
        rules.extend(demands.map(|(demand, found)| (name(demand.source), Must::See, found.holds)));
        let private = floor.private.iter().map(|&(zone, _)| zone);
        rules.extend(private.filter_map(|zone| {
            Some((name(Source::Zone(zone)), floor.zones[zone].asks.must?, found.zones[zone].holds?))
        }));
    }
    rules
}

/// A sentence for each kind of rule that holds somewhere.
pub(in crate::render::report) fn held(units: Units, building: &Building, survey: &Survey) -> Vec<String> {
    let rules = rules(units, building, survey);
    let sentence = |(must, [one, many]): (Must, [&str; 2])| {
        let mut names = Vec::from_iter(rules.iter().filter(|rule| rule.1 == must && rule.2).map(|rule| &rule.0));
        let (all, mut met) = (names.len(), rustc_hash::FxHashSet::default());
        names.retain(|name| met.insert(*name));
        match names.len() {
            0 => None,
            1 => Some(format!("{} {one}.", names[0])),
            2..=MOST_NAMED => Some(format!("{} {many}.", joined(names.iter(), MOST_NAMED))),
            _ => Some(format!("{} {many}.", count(all, "place"))),
        }
    };
    let kinds = [
        (Must::See, ["is fully seen as asked", "are fully seen as asked"]),
        (
            Must::Hide,
            [
                "stays private: with the doors shut it is in no picture",
                "stay private: with the doors shut they are in no picture",
            ],
        ),
    ];
    kinds.into_iter().filter_map(sentence).collect()
}

/// That some cameras need masks, if any does.
pub(in crate::render::report) fn masks(survey: &Survey) -> Option<String> {
    match survey.views.iter().filter(|view| !view.masks.is_empty()).count() {
        0 => None,
        1 => Some("1 camera needs a privacy mask, which is part of this design.".to_owned()),
        many => Some(format!("{many} cameras need privacy masks, which are part of this design.")),
    }
}

/// A sentence for each rule that today's cameras break.
pub(in crate::render::report) fn broken_today(units: Units, building: &Building, today: &Survey) -> Vec<String> {
    let sentence = |(name, must, _)| match must {
        Must::See => format!("{name} must be seen, but today's cameras do not see all of it as asked."),
        Must::Hide | Must::Mask => format!("{name} must stay private, but one of today's cameras looks into it."),
    };
    rules(units, building, today).into_iter().filter(|rule| !rule.2).map(sentence).collect()
}
