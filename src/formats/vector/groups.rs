//! Decides what each group of paths is: by its names, and if those give no walls, by its looks. `--legend` comes last,
//! so that what it says of one group changes no guess about another.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use floorsight_base::sort::SortOn;
use floorsight_geometry::near::Near;
use kurbo::Line;
use rustc_hash::FxHashMap;

use super::linework::{Group, Linework, Mark, bounds};
use super::looks::{self, SHORTEST};
use super::names::{Use, guess, is_called, is_furnishing, is_outline, likely_height, own_part};
use super::swings::Swing;
use crate::error::{Error, Result};
use crate::formats::text::{closest, quoted};
use crate::message::Hint;

/// No more names than this are listed in a message.
const MOST_LISTED: usize = 24;

/// In metres: how far a door's hinge is from its wall. So many doors speak for a wall.
const FRAME: f64 = 0.25;
const FEWEST_DOORS: usize = 3;

/// In metres.
const WIDEST_COLUMN: f64 = 2.0;

/// In metres: the height of an obstacle of which nothing tells one.
const USUAL_HEIGHT: f64 = 2.0;

/// What `--legend` says of a name: its use, and the height of an obstacle.
pub(super) type Choice<'a> = (&'a str, Use, Option<f64>);

/// What a group's use was told by.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Evidence {
    Name,
    Looks,
    Doors,
}

pub(super) struct Uses {
    /// For each group.
    pub(super) of: Vec<Use>,
    /// For each group, the name that decided, or else the one to list it under.
    pub(super) names: Vec<String>,
    /// For each group, the names by which `--legend` reaches it, the strongest first.
    handles: Vec<Vec<String>>,
    evidence: Vec<Evidence>,
    is_given: Vec<bool>,
    heights: Vec<Option<f64>>,
}

pub(super) fn listed(names: impl Iterator<Item = String>) -> String {
    crate::message::some_of(names, MOST_LISTED)
}

impl Group {
    fn handles(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str).chain(Some(self.style.as_str()).filter(|style| !style.is_empty()))
    }
}

impl Uses {
    pub(super) fn by_name(linework: &Linework) -> Self {
        let mut meanings: FxHashMap<&str, Use> = FxHashMap::default();
        for name in linework.groups.iter().flat_map(|group| &group.names) {
            meanings.entry(name).or_insert_with(|| guess(name));
        }
        let (mut of, mut names, mut handles) = (Vec::new(), Vec::new(), Vec::new());
        for group in &linework.groups {
            let told = group.names.iter().enumerate().map(|(at, name)| (at, meanings[name.as_str()]));
            let decider = match Vec::from_iter(told.filter(|told| told.1 != Use::Unknown))[..] {
                // A block says which furniture it is.
                [(layer, Use::Nothing), block @ (_, Use::Obstacle), ..] if is_furnishing(&group.names[layer]) => {
                    Some(block)
                }
                // A cupboard's class may hold one for its doors.
                [(_, Use::Door | Use::Glass), holder @ (_, Use::Nothing | Use::Obstacle), ..]
                    if !group.style.is_empty() =>
                {
                    Some(holder)
                }
                ref told => told.first().copied(),
            };
            let nearer = match decider {
                Some((at, Use::Obstacle)) => &group.names[at..=at],
                Some((at, _)) => &group.names[..=at],
                None => &group.names,
            };
            let revealed = group.names.iter().filter(|name| linework.revealed.iter().any(|it| is_called(name, it)));
            let name = decider.map_or(group.handles().next().unwrap_or_default(), |(at, _)| &group.names[at]);
            of.push(if revealed.clone().count() > 0 { Use::Nothing } else { decider.map_or(Use::Unknown, |it| it.1) });
            names.push(own_part(name).to_owned());
            let style = Some(&group.style).filter(|style| !style.is_empty());
            handles.push(style.into_iter().chain(nearer).chain(revealed).cloned().collect());
        }
        let count = of.len();
        let (evidence, is_given, heights) = (vec![Evidence::Name; count], vec![false; count], vec![None; count]);
        Self { of, names, handles, evidence, is_given, heights }
    }

    /// Refuses a `legend` that names what `linework` does not have.
    pub(super) fn check(&self, linework: &Linework, legend: &[Choice]) -> Result<()> {
        let names = BTreeSet::from_iter(linework.groups.iter().flat_map(Group::handles));
        let Some((word, ..)) = legend.iter().find(|(word, ..)| !names.iter().any(|name| is_called(name, word))) else {
            return Ok(());
        };
        let help = match closest(word, names.into_iter().take(10_000)) {
            Some(meant) => format!("did you mean {}?", quoted(meant)),
            None => format!("the drawing has {}", self.inventory(linework, |_| true)),
        };
        Err(Error::input(format!("no layer or group of paths is named {}", quoted(word))).with_help(help))
    }

    /// Gives the groups that `legend` names their uses, and leaves the others as they are.
    pub(super) fn obey(&mut self, legend: &[Choice]) {
        for (group, handles) in self.handles.iter().enumerate() {
            let choice = |name: &String| legend.iter().find(|(word, ..)| is_called(name, word));
            if let Some((name, &(_, meant, height))) = handles.iter().find_map(|name| Some((name, choice(name)?))) {
                (self.of[group], self.heights[group], self.is_given[group]) = (meant, height, true);
                own_part(name).clone_into(&mut self.names[group]);
            }
        }
    }

    pub(super) fn marks<'a>(
        &'a self,
        linework: &'a Linework,
        wanted: &'a [Use],
    ) -> impl Iterator<Item = &'a Mark> + Clone {
        linework.marks.iter().filter(|mark| wanted.contains(&self.of[mark.group]))
    }

    pub(super) fn has(&self, linework: &Linework, wanted: Use) -> bool {
        self.marks(linework, &[wanted]).next().is_some()
    }

    /// Finds the walls that no name tells of, in `linework` that is in metres and has the `swings` of its doors.
    pub(super) fn guess_walls(&mut self, linework: &Linework, swings: &[Swing]) {
        if self.has(linework, Use::Wall) {
            self.by_outlines(linework);
        } else {
            self.by_looks(linework);
        }
        if let Some(group) = self.holder_of_doors(linework, swings) {
            (self.of[group], self.evidence[group]) = (Use::Wall, Evidence::Doors);
        }
    }

    fn by_looks(&mut self, linework: &Linework) {
        for group in looks::likeliest_walls(self.marks(linework, &[Use::Unknown])) {
            (self.of[group], self.evidence[group]) = (Use::Wall, Evidence::Looks);
        }
        // A layer that holds all sorts is listed by its pens.
        for (id, group) in linework.groups.iter().enumerate().filter(|(_, group)| !group.style.is_empty()) {
            if matches!(self.of[id], Use::Wall | Use::Unknown) {
                self.names[id].clone_from(&group.style);
            }
        }
    }

    /// Whether the walls were told by their looks.
    pub(super) fn is_by_looks(&self) -> bool {
        self.evidence.contains(&Evidence::Looks)
    }

    /// The refusal of a drawing in which nothing is a wall.
    pub(super) fn no_walls(&self, linework: &Linework) -> Error {
        let (legend, all) = (Hint::Legend.set("NAME=wall"), self.inventory(linework, |_| true));
        Error::input("cannot tell which lines of the drawing are walls")
            .with_help(format!("name them with {legend}; the drawing has {all}"))
    }

    /// A warning for each kind of guess that the legend has not settled.
    pub(super) fn warnings(&self, linework: &Linework) -> Vec<String> {
        let guessed = |by| {
            let names = self.inventory(linework, |group| self.evidence[group] == by && !self.is_given[group]);
            (!names.is_empty()).then_some(names)
        };
        let [more, less] = ["NAME=wall", "NAME=nothing"].map(|choice| Hint::Legend.set(choice));
        let by_looks = guessed(Evidence::Looks).map(|names| {
            format!("no name says which lines are walls, so they were guessed: {names}; {more} adds one, and {less} takes one away")
        });
        let by_doors = guessed(Evidence::Doors)
            .map(|name| format!("{name} is taken for walls, since doors hang in its lines; {less} says otherwise"));
        by_looks.into_iter().chain(by_doors).collect()
    }

    /// The height of a group of obstacles in metres.
    pub(super) fn height(&self, group: usize) -> f64 {
        self.heights[group].or_else(|| likely_height(&self.names[group])).unwrap_or(USUAL_HEIGHT)
    }

    /// Takes outlines for walls if the names have given only columns. `linework` is in metres.
    fn by_outlines(&mut self, linework: &Linework) {
        let is_column = |mark: &Mark| bounds(mark.points()).is_none_or(|own| own.size().max_side() < WIDEST_COLUMN);
        if self.marks(linework, &[Use::Wall]).all(is_column) {
            let outlines =
                self.of.iter_mut().zip(&self.names).filter(|(own, name)| **own == Use::Unknown && is_outline(name));
            outlines.for_each(|(own, _)| *own = Use::Wall);
        }
    }

    /// The unknown group whose lines end at the hinges of the most doors that hang in no wall, if that
    /// is a good part of all the doors. `linework` is in metres.
    fn holder_of_doors(&self, linework: &Linework, swings: &[Swing]) -> Option<usize> {
        let is_door = |swing: &&Swing| swing.leaves.contains(&true) && (0.4..1.6).contains(&swing.radius());
        let doors = Vec::from_iter(swings.iter().filter(is_door));
        let hinges = Near::new(doors.iter().map(|door| Line::new(door.hinge, door.hinge)).collect(), 0.5);
        let walls = Near::new(self.marks(linework, &[Use::Wall, Use::Glass]).flat_map(Mark::segments).collect(), 0.5);
        let is_loose = Vec::from_iter(doors.iter().map(|door| walls.nearest(door.hinge, FRAME).is_none()));
        is_loose.contains(&true).then_some(())?;
        let mut held: BTreeMap<usize, BTreeSet<usize>> = BTreeMap::new();
        for mark in self.marks(linework, &[Use::Unknown]) {
            for end in mark.segments().filter(|line| line.length() >= SHORTEST).flat_map(|line| [line.p0, line.p1]) {
                let near = hinges.within(end, FRAME).filter(|&id| is_loose[id] && doors[id].group != mark.group);
                held.entry(mark.group).or_default().extend(near);
            }
        }
        let (group, count) = held.into_iter().map(|(group, doors)| (group, doors.len())).max_by_key(|own| own.1)?;
        (count >= FEWEST_DOORS.max(doors.len() / 4)).then_some(group)
    }

    /// The names of the `wanted` groups with their counts of paths, the largest first.
    fn inventory(&self, linework: &Linework, wanted: impl Fn(usize) -> bool) -> String {
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        linework
            .marks
            .iter()
            .filter(|mark| wanted(mark.group))
            .for_each(|mark| *counts.entry(&self.names[mark.group]).or_default() += 1);
        let mut counts = Vec::from_iter(counts);
        counts.sort_on(|&(_, count)| Reverse(count));
        listed(counts.iter().map(|(name, count)| format!("{} ({count})", quoted(name))))
    }

    /// Whether `--legend` named the group.
    pub(super) fn is_given(&self, group: usize) -> bool {
        self.is_given[group]
    }

    /// The name of each group that has paths, and a word for its use.
    pub(super) fn layers(&self, linework: &Linework) -> Vec<(String, &'static str)> {
        let mut layers = Vec::from_iter(self.of.iter().map(|one| (String::new(), one.words().0)));
        linework.marks.iter().for_each(|mark| layers[mark.group].0.clone_from(&self.names[mark.group]));
        layers
    }

    /// A sentence for each use.
    pub(super) fn notes(&self, linework: &Linework) -> Vec<String> {
        let shown = |group: usize| self.of[group].min(Use::Nothing);
        let uses: BTreeSet<Use> = linework.marks.iter().map(|mark| shown(mark.group)).collect();
        let lines = uses
            .into_iter()
            .map(|one| format!("  {}: {}.", one.words().1, self.inventory(linework, |group| shown(group) == one)));
        [format!("Groups of paths, with their counts ({}):", Hint::Legend.set("NAME=KIND"))]
            .into_iter()
            .chain(lines)
            .collect()
    }
}
