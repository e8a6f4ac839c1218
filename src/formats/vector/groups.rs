//! Decides what each group of paths is: by `--legend`, else by its names, and if that gives no walls, by its looks.
//!
//! Walls look like long lines that have a parallel one a wall's thickness away, or that a pen draws that thick.
//! Hatching, tiles and stairs have such a line at the same distance on both sides, and do not count.

use std::collections::{BTreeMap, BTreeSet};

use kurbo::Line;
use rustc_hash::FxHashMap;

use super::linework::{Group, Ink, Linework, Mark, bounds};
use super::names::{Use, guess, is_called, is_outline, own_part};
use super::swings::Swing;
use crate::error::{Error, Result};
use crate::formats::near::{Facing, Near};
use crate::formats::text::{closest, quoted};
use crate::message::Hint;

/// No more names than this are listed in a message.
const MOST_LISTED: usize = 24;

/// In metres: how thick a wall may be, and the shortest line that speaks for one.
pub(super) const THICKNESS: std::ops::Range<f64> = 0.05..0.5;
const SHORTEST: f64 = 0.6;

/// A pen at least this many metres wide draws a whole wall.
pub(super) const BROAD_PEN: f64 = 0.08;

/// Paths that are lighter than this grey hide others, and draw nothing.
pub(super) const PAPER: u8 = 245;

/// A group is walls if this share of its length looks so, and that is this share of the most that any group has.
const OWN_SHARE: f64 = 0.4;
const SHARE_OF_BEST: f64 = 0.2;

/// In metres: how far a door's hinge is from its wall. So many doors speak for a wall.
const FRAME: f64 = 0.25;
const FEWEST_DOORS: usize = 3;

/// In metres.
const WIDEST_COLUMN: f64 = 2.0;

pub(super) struct Uses {
    /// For each group.
    pub(super) of: Vec<Use>,
    /// For each group, the name that decided, or else the one to list it under.
    pub(super) names: Vec<String>,
    /// Whether the walls were told by their looks.
    pub(super) by_looks: bool,
    is_given: Vec<bool>,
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
    /// Refuses a `legend` that names what `linework` does not have.
    pub(super) fn by_name(linework: &Linework, legend: &[(String, Use)]) -> Result<Self> {
        let mut meanings: FxHashMap<&str, (Option<usize>, Use)> = FxHashMap::default();
        for name in linework.groups.iter().flat_map(Group::handles) {
            meanings
                .entry(name)
                .or_insert_with(|| (legend.iter().position(|(word, _)| is_called(name, word)), guess(name)));
        }
        let mut uses = Self { of: Vec::new(), names: Vec::new(), by_looks: false, is_given: Vec::new() };
        for group in &linework.groups {
            let given = |name| Some((name, legend[meanings[name].0?].1, true));
            let told =
                |name| given(name).or(Some((name, meanings[name].1, false)).filter(|found| found.1 != Use::Unknown));
            let by_style = Some(group.style.as_str()).filter(|style| !style.is_empty()).and_then(given);
            let unknown = (group.handles().next().unwrap_or_default(), Use::Unknown, false);
            let (name, meant, is_given) =
                by_style.or_else(|| group.names.iter().find_map(|name| told(name))).unwrap_or(unknown);
            // A cupboard's class may hold one for its doors.
            let outer = group.names.iter().filter_map(|name| told(name)).nth(1).filter(|_| !group.style.is_empty());
            let holder =
                outer.filter(|outer| outer.1 == Use::Nothing && !is_given && matches!(meant, Use::Door | Use::Glass));
            let (name, meant, is_given) = holder.unwrap_or((name, meant, is_given));
            uses.of.push(meant);
            uses.names.push(own_part(name).to_owned());
            uses.is_given.push(is_given);
        }
        if let Some((word, _)) = legend.iter().find(|(word, _)| !meanings.keys().any(|name| is_called(name, word))) {
            let help = match closest(word, linework.groups.iter().flat_map(Group::handles).take(10_000)) {
                Some(meant) => format!("did you mean {}?", quoted(meant)),
                None => format!("the drawing has {}", uses.inventory(linework, |_| true)),
            };
            return Err(Error::input(format!("no layer or group of paths is named {}", quoted(word))).with_help(help));
        }
        Ok(uses)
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

    /// Takes for walls the unknown groups that look most like them, in a `linework` that is in metres.
    pub(super) fn by_looks(&mut self, linework: &Linework) -> Result<String> {
        let mut members: BTreeMap<usize, Vec<&Mark>> = BTreeMap::new();
        for mark in linework.marks.iter().filter(|mark| self.of[mark.group] == Use::Unknown) {
            let (Ink::Pen { grey, .. } | Ink::Fill { grey }) = mark.ink;
            if grey < PAPER {
                members.entry(mark.group).or_default().push(mark);
            }
        }
        let looks: Vec<Looks> = members.iter().map(|(&group, marks)| Looks::of(group, marks)).collect();
        let mut walls: Vec<&Looks> = looks.iter().filter(|looks| looks.like_wall >= OWN_SHARE * looks.length).collect();
        let best = walls.iter().map(|looks| looks.like_wall).fold(f64::MIN_POSITIVE, f64::max);
        walls.retain(|looks| looks.like_wall >= SHARE_OF_BEST * best);
        // What is cut is drawn heavier than what is only seen, so the finest pen is for furniture if there is another.
        let in_use = looks.iter().filter(|looks| looks.length >= 0.1 * best);
        let finest = in_use.filter_map(|looks| looks.pen).fold(f64::INFINITY, f64::min);
        if walls.iter().any(|looks| looks.pen.is_none_or(|pen| pen > 1.2 * finest)) && finest > 0.0 {
            walls.retain(|looks| looks.pen.is_none_or(|pen| pen > 1.2 * finest));
        }
        // Walls of single lines have no looks but their length, to which a heavier pen adds.
        let weight =
            |looks: &&Looks| (looks.length + 1e-3) * looks.pen.map_or(0.1, |pen| (pen + 1e-3) / (finest + 1e-3));
        let longest = looks.iter().max_by(|a, b| weight(a).total_cmp(&weight(b)));
        if walls.is_empty() || longest.is_some_and(|longest| best < 0.05 * longest.length) {
            walls = Vec::from_iter(longest);
        }
        if walls.is_empty() {
            let help = format!(
                "name them with {}; the drawing has {}",
                Hint::Legend.set("NAME=wall"),
                self.inventory(linework, |_| true)
            );
            return Err(Error::input("cannot tell which lines of the drawing are walls").with_help(help));
        }
        walls.iter().for_each(|looks| self.of[looks.group] = Use::Wall);
        // A layer that holds all sorts is listed by its pens.
        for (id, group) in linework.groups.iter().enumerate().filter(|(_, group)| !group.style.is_empty()) {
            if matches!(self.of[id], Use::Wall | Use::Unknown) {
                self.names[id].clone_from(&group.style);
            }
        }
        self.by_looks = true;
        let guessed = self.inventory(linework, |group| self.of[group] == Use::Wall);
        Ok(format!(
            "no name says which lines are walls, so they were guessed: {guessed}; {} says otherwise",
            Hint::Legend.set("NAME=wall")
        ))
    }

    /// Takes outlines for walls if the names have given only columns. `linework` is in metres.
    pub(super) fn by_outlines(&mut self, linework: &Linework) {
        let is_column = |mark: &Mark| bounds(mark.points()).is_none_or(|own| own.size().max_side() < WIDEST_COLUMN);
        if self.marks(linework, &[Use::Wall]).all(is_column) {
            let outlines =
                self.of.iter_mut().zip(&self.names).filter(|(own, name)| **own == Use::Unknown && is_outline(name));
            outlines.for_each(|(own, _)| *own = Use::Wall);
        }
    }

    /// Takes for walls the unknown group whose lines end at the hinges of the most doors that hang in no wall, if that
    /// is a good part of all the doors. `linework` is in metres.
    pub(super) fn by_doors(&mut self, linework: &Linework, swings: &[Swing]) -> Option<String> {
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
        if count < FEWEST_DOORS.max(doors.len() / 4) {
            return None;
        }
        self.of[group] = Use::Wall;
        let (name, legend) = (quoted(&self.names[group]), Hint::Legend.set("NAME=floor"));
        Some(format!("{name} is taken for walls, since doors hang in its lines; {legend} says otherwise"))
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
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        listed(counts.iter().map(|(name, count)| format!("{} ({count})", quoted(name))))
    }

    /// Whether `--legend` named the group.
    pub(super) fn is_given(&self, group: usize) -> bool {
        self.is_given[group]
    }

    /// The name of each group that has paths, and a word for its use.
    pub(super) fn layers(&self, linework: &Linework) -> Vec<(String, &'static str)> {
        let words = ["wall", "door", "glass", "opening", "floor", "outside", "person", "camera", "nothing"];
        let mut layers =
            Vec::from_iter(self.of.iter().map(|&one| (String::new(), words[one.min(Use::Nothing) as usize])));
        linework.marks.iter().for_each(|mark| layers[mark.group].0.clone_from(&self.names[mark.group]));
        layers
    }

    /// A sentence for each use.
    pub(super) fn notes(&self, linework: &Linework) -> Vec<String> {
        let shown = |group: usize| self.of[group].min(Use::Nothing);
        let uses: BTreeSet<Use> = linework.marks.iter().map(|mark| shown(mark.group)).collect();
        let lines =
            uses.into_iter().map(|one| format!("  {one}: {}.", self.inventory(linework, |group| shown(group) == one)));
        [format!("Groups of paths, with their counts ({}):", Hint::Legend.set("NAME=KIND"))]
            .into_iter()
            .chain(lines)
            .collect()
    }
}

/// How much of a group looks like walls.
struct Looks {
    group: usize,
    /// The widest pen, or `None` for fills.
    pen: Option<f64>,
    /// Of its lines that are long enough to count.
    length: f64,
    like_wall: f64,
}

impl Looks {
    fn of(group: usize, marks: &[&Mark]) -> Self {
        let width = |mark: &&Mark| if let Ink::Pen { width, .. } = mark.ink { Some(width) } else { None };
        let pen = marks.iter().filter_map(width).reduce(f64::max);
        let all = marks.iter().flat_map(|mark| mark.segments());
        let near = Near::new(all.filter(|line| line.length() >= SHORTEST).collect(), 1.0);
        let length = near.lines.iter().map(|line| line.length()).sum();
        let is_broad = marks.iter().all(|mark| width(mark).is_some_and(|width| width >= BROAD_PEN));
        let like_wall = if is_broad { length } else { near.lines.iter().map(|&line| faced_length(&near, line)).sum() };
        Self { group, pen, length, like_wall }
    }
}

/// The length of `line` along which it is one face of a wall.
pub(super) fn faced_length(near: &Near, line: Line) -> f64 {
    let facings = near.beside(line, THICKNESS);
    let gap = |side: f64| facings.iter().map(|facing| side * facing.offset).filter(|&gap| gap > 0.0).reduce(f64::min);
    match (gap(1.0), gap(-1.0)) {
        (Some(left), Some(right)) if (left - right).abs() < 0.15 * left => 0.0,
        _ => Facing::covered(facings),
    }
}
