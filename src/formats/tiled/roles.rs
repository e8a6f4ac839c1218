//! Which layers, objects and classes are walls, doors and so on. Tiled has no such notion, so names decide.
//!
//! What the options name comes first. A role that they give to nothing is guessed from common words.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::level::{Level, Sheet};
use super::model::Object;
use crate::error::{Error, Result};
use crate::formats::Role;
use crate::formats::text::{closest, quoted};
use crate::message::Hint;

/// The first role with a word of a name is that name's. A word may also end in `s`.
const WORDS: [(Role, &[&str]); 7] = [
    (Role::Camera, &["camera", "cam", "cctv"]),
    (Role::Door, &["door", "gate"]),
    (Role::Outside, &["exit", "goal", "outside"]),
    (Role::Person, &["player", "person", "people", "prisoner", "hero", "spawn", "start"]),
    (Role::Glass, &["window", "glass", "water", "fence", "furniture"]),
    (Role::Wall, &["wall", "collision", "collider", "solid", "obstacle", "blocking", "blocked", "blocker"]),
    (Role::Floor, &["floor", "ground"]),
];

/// A name with a word that starts like one of these is not what its other words say.
const DISCLAIMERS: [&str; 7] = ["non", "decor", "shadow", "light", "enem", "monster", "item"];

/// No more names than this are listed in a message.
const MOST_LISTED: usize = 30;

pub(super) struct Roles<'a> {
    given: FxHashMap<String, Role>,
    /// The guesses that were used.
    guessed: BTreeMap<Role, BTreeSet<&'a str>>,
    /// The names of what has no role, and so is not in anyone's way.
    passed_over: BTreeSet<&'a str>,
}

impl<'a> Roles<'a> {
    /// Refuses a `legend` that names what `level` does not have.
    pub(super) fn new(level: &Level, legend: &[(String, Role)]) -> Result<Self> {
        let names = names(level);
        for (name, _) in legend {
            if !names.iter().any(|known| known.to_lowercase() == name.to_lowercase()) {
                let error = Error::input(format!("no layer, object or class is named {}", quoted(name)));
                return Err(error.with_help(match closest(name, names.iter().copied().take(10_000)) {
                    Some(meant) => format!("did you mean {}?", quoted(meant)),
                    None => inventory(level),
                }));
            }
        }
        let given = legend.iter().map(|(name, role)| (name.to_lowercase(), *role)).collect();
        Ok(Self { given, guessed: BTreeMap::new(), passed_over: BTreeSet::new() })
    }

    /// The role of the tiles of `class` on `sheet`.
    pub(super) fn of_tile(&mut self, sheet: &'a Sheet, class: &'a str) -> Option<Role> {
        let labels = || [class].into_iter().chain(sheet.labels.iter().map(String::as_str));
        let role = self.first_given(labels()).or_else(|| self.first_guess(labels(), |_| true));
        self.noting_none(role, labels())
    }

    /// The role of each object of `sheet`.
    pub(super) fn of_objects(&mut self, level: &'a Level, sheet: &'a Sheet) -> Vec<Option<Role>> {
        let classes = |object: &'a Object| [object.class(), level.tile_class(object.gid.unwrap_or(0))];
        let own = |object: &'a Object| [object.name.as_str()].into_iter().chain(classes(object));
        let layer = || sheet.labels.iter().map(String::as_str);
        // A layer called "obstacles" that holds a "player" is a home for all sorts.
        let is_mixed = sheet.layer.objects.iter().flat_map(own).any(|label| guess(label).is_some());
        let of_object = |object: &'a Object| {
            let is_plain = own(object).all(str::is_empty);
            let role = self
                .first_given(own(object).chain(layer()))
                .or_else(|| self.first_guess(classes(object), |_| true))
                // Cameras, people and doors are named for where they are, as in "north wall".
                .or_else(|| self.first_guess(layer(), |role| matches!(role, Role::Camera | Role::Person | Role::Door)))
                .or_else(|| self.first_guess([object.name.as_str()], |_| true))
                .or_else(|| self.first_guess(layer(), |_| is_plain || !is_mixed));
            self.noting_none(role, own(object).chain(layer())).filter(|_| object.text.is_none())
        };
        sheet.layer.objects.iter().map(of_object).collect()
    }

    fn noting_none(&mut self, role: Option<Role>, mut labels: impl Iterator<Item = &'a str>) -> Option<Role> {
        self.passed_over.extend(labels.find(|label| role.is_none() && !label.is_empty()));
        role
    }

    /// A sentence on what was given no role, if anything.
    pub(super) fn note(&self) -> Option<String> {
        let names = listed(self.passed_over.iter().copied());
        (!self.passed_over.is_empty()).then(|| format!("These block nothing ({}): {names}.", Hint::Legend.named()))
    }

    fn first_given(&self, mut labels: impl Iterator<Item = &'a str>) -> Option<Role> {
        labels.find_map(|label| self.given.get(&label.to_lowercase()).copied())
    }

    fn first_guess(&mut self, labels: impl IntoIterator<Item = &'a str>, fits: impl Fn(Role) -> bool) -> Option<Role> {
        let is_open = |role| role == Role::Floor || !self.given.values().any(|&given| given == role);
        let usable = |label| Some((label, guess(label).filter(|&role| fits(role) && is_open(role))?));
        let (label, role) = labels.into_iter().find_map(usable)?;
        self.guessed.entry(role).or_default().insert(label);
        Some(role)
    }

    /// What was guessed, or an error with the names to choose from if that leaves no walls and nothing was given.
    pub(super) fn report(&self, level: &Level) -> Result<Option<String>> {
        if self.given.is_empty() && !self.guessed.contains_key(&Role::Wall) {
            let help = format!("name them with {}; {}", Hint::Legend.set("NAME=wall"), inventory(level));
            return Err(Error::input("cannot tell from their names which layers or objects are walls").with_help(help));
        }
        let guesses = self.guessed.iter().filter(|&(&role, _)| role != Role::Floor);
        let guesses: Vec<_> =
            guesses.map(|(role, names)| format!("{role}: {}", listed(names.iter().copied()))).collect();
        Ok((!guesses.is_empty()).then(|| {
            format!("guessed from names ({}); {} says otherwise", guesses.join("; "), Hint::Legend.set("NAME=KIND"))
        }))
    }
}

fn guess(label: &str) -> Option<Role> {
    let mut spaced = String::new();
    for (before, letter) in " ".chars().chain(label.chars()).zip(label.chars()).take(200) {
        spaced.extend((before.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.push(letter.to_ascii_lowercase());
    }
    let words = || spaced.split(|letter: char| !letter.is_alphabetic());
    if words().any(|word| word == "no" || DISCLAIMERS.iter().any(|start| word.starts_with(start))) {
        return None;
    }
    let has = |known: &&str| words().any(|word| matches!(word.strip_prefix(known), Some("" | "s")));
    // Furniture is in the way only if its name says that too.
    let counts = |known: &&&str| **known != "furniture" || ["blocking", "collision", "solid"].iter().any(has);
    WORDS.iter().find(|(_, known)| known.iter().filter(counts).any(has)).map(|&(role, _)| role)
}

fn layer_names(level: &Level) -> impl Iterator<Item = &str> {
    level.sheets.iter().flat_map(|sheet| &sheet.labels).map(String::as_str)
}

fn other_names(level: &Level) -> impl Iterator<Item = &str> {
    let objects = level.objects().flat_map(|(_, object)| [object.name.as_str(), object.class()]);
    objects.chain(level.classes.values().map(String::as_str)).filter(|name| !name.is_empty())
}

fn names(level: &Level) -> BTreeSet<&str> {
    layer_names(level).chain(other_names(level)).collect()
}

fn inventory(level: &Level) -> String {
    format!("layers: {}; objects and classes: {}", listed(layer_names(level)), listed(other_names(level)))
}

fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let names: BTreeSet<&str> = names.collect();
    let shown = names.iter().take(MOST_LISTED).map(|name| quoted(name)).collect::<Vec<_>>().join(", ");
    match names.len() {
        0 => "none".to_owned(),
        1..=MOST_LISTED => shown,
        count => format!("{shown} and {} more", count - MOST_LISTED),
    }
}
