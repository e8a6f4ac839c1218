//! Which layers, objects and classes are walls, doors and so on. Tiled has no such notion, so names decide.
//!
//! What the options name comes first. A role that they give to nothing is guessed from common words. What is then
//! still floor, or nothing, is a wall if a property such as `collides` says so, and otherwise where its collision shapes lie.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::MAX_PROPERTIES;
use super::lenient::Property;
use super::level::{FlatLayer, Level};
use super::model::{Object, Tile};
use super::tilesets::Sprite;
use crate::error::{Error, Result};
use crate::formats::Role;
use crate::formats::text::{closest, quoted};
use crate::message::Hint;
use crate::plan::Kind;

/// The first role with a word of a name is that name's. A word may also end in `s`.
const WORDS: [(Role, &[&str]); 7] = [
    (Role::Camera, &["camera", "cam", "cctv"]),
    (Role::Door, &["door", "gate"]),
    (Role::Outside, &["exit", "goal", "outside"]),
    (Role::Person, &["player", "person", "people", "prisoner", "hero", "spawn", "start"]),
    (Role::Glass, &["window", "glass", "water", "fence", "furniture"]),
    (
        Role::Wall,
        &[
            "wall",
            "collision",
            "collide",
            "collider",
            "collidable",
            "solid",
            "obstacle",
            "blocking",
            "blocked",
            "blocker",
        ],
    ),
    (Role::Floor, &["floor", "ground"]),
];

/// A name with a word that starts like one of these is not what its other words say.
const DISCLAIMERS: [&str; 7] = ["non", "decor", "shadow", "light", "enem", "monster", "item"];

/// A name with one of these tells what is drawn over or under the player, or what bounds the player or the view.
const NOT_A_PERSON: &[&str] =
    &["above", "over", "under", "below", "beneath", "behind", "front", "collision", "collider", "blocker"];
const NOT_A_CAMERA: &[&str] = &["bound", "boundary", "limit", "viewport", "trigger"];

/// What the options and the messages call collision shapes that have no telling name.
const COLLISION_SHAPES: &str = "collision shapes";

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

    /// The role of the tiles like `sprite` on `sheet`.
    pub(super) fn of_tile(&mut self, sheet: &'a FlatLayer, sprite: Sprite<'a>) -> Option<Role> {
        let labels = || [sprite.class()].into_iter().chain(sheet.labels.iter().map(String::as_str));
        let role = self.first_given([sprite.class()]).or_else(|| {
            let named = self.first_given(labels()).or_else(|| self.first_guess(labels(), |_| true));
            self.or_flagged(named, &[sprite.properties(), &sheet.properties])
        });
        self.noting_none(role, labels())
    }

    /// The role of a collision `shape` of `sprite`. It has none if the options call either of them floor.
    pub(super) fn of_collision(&mut self, sprite: Sprite<'a>, shape: &'a Object) -> Option<Role> {
        let (own, blocks) = ([shape.name.as_str(), shape.class()], |role: Role| role.kind() != Kind::Floor);
        let given = self.first_given(own.into_iter().chain([sprite.class(), COLLISION_SHAPES]));
        let role = given.or_else(|| self.first_guess(own, blocks)).unwrap_or_else(|| self.wall_by(COLLISION_SHAPES));
        blocks(role).then_some(role)
    }

    /// `named`, unless that is floor or nothing and a property that is true says more. Of two with one name, the first counts.
    fn or_flagged(&mut self, named: Option<Role>, lists: &[&'a [Property]]) -> Option<Role> {
        if named.is_some_and(|role| role != Role::Floor) {
            return named;
        }
        let mut seen = FxHashSet::default();
        let counted = lists.iter().flat_map(|list| list.iter().take(MAX_PROPERTIES));
        let counted = counted.filter(|property| seen.insert(&property.name) && property.is_true());
        let flags: Vec<&'a str> = counted.map(|property| property.name.as_str()).collect();
        let given = self.first_given(flags.iter().copied());
        given.or_else(|| Some(self.wall_by(flags.into_iter().find(|flag| guess(flag) == Some(Role::Wall))?))).or(named)
    }

    fn wall_by(&mut self, label: &'a str) -> Role {
        self.guessed.entry(Role::Wall).or_default().insert(label);
        Role::Wall
    }

    /// The role of each object of `sheet`.
    pub(super) fn of_objects(&mut self, level: &'a Level, sheet: &'a FlatLayer) -> Vec<Option<Role>> {
        let classes = |object: &'a Object| [object.class(), level.sprite(object).map_or("", Sprite::class)];
        let own = |object: &'a Object| [object.name.as_str()].into_iter().chain(classes(object));
        let layer = || sheet.labels.iter().map(String::as_str);
        // A layer called "obstacles" that holds a "player" is a home for all sorts.
        let is_mixed = sheet.layer.objects.iter().flat_map(own).any(|label| guess(label).is_some());
        let of_object = |object: &'a Object| {
            let is_plain = own(object).all(str::is_empty);
            let named = self
                .first_given(own(object).chain(layer()))
                .or_else(|| self.first_guess(classes(object), |_| true))
                // Cameras, people and doors are named for where they are, as in "north wall".
                .or_else(|| self.first_guess(layer(), |role| matches!(role, Role::Camera | Role::Person | Role::Door)))
                .or_else(|| self.first_guess([object.name.as_str()], |_| true))
                .or_else(|| self.first_guess(layer(), |_| is_plain || !is_mixed));
            let inherited = level.sprite(object).map_or(&[][..], Sprite::properties);
            let lists = [&object.properties[..], inherited, &sheet.properties];
            let role = self.first_given(own(object)).or_else(|| self.or_flagged(named, &lists));
            self.noting_none(role, classes(object).into_iter().chain(own(object)).chain(layer()))
                .filter(|_| object.text.is_none())
        };
        sheet.layer.objects.iter().map(of_object).collect()
    }

    fn noting_none(&mut self, role: Option<Role>, mut labels: impl Iterator<Item = &'a str>) -> Option<Role> {
        self.passed_over.extend(labels.find(|label| role.is_none() && !label.is_empty()));
        role
    }

    /// The names of what was given no role.
    pub(super) fn kindless(&self) -> Vec<String> {
        self.passed_over.iter().map(|&name| name.to_owned()).collect()
    }

    /// A sentence on what was given no role, if anything.
    pub(super) fn note(&self) -> Option<String> {
        let names = listed(self.passed_over.iter().copied());
        (!self.passed_over.is_empty()).then(|| format!("These block nothing ({}): {names}.", Hint::Legend.named()))
    }

    fn first_given(&self, labels: impl IntoIterator<Item = &'a str>) -> Option<Role> {
        labels.into_iter().find_map(|label| self.given.get(&label.to_lowercase()).copied())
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
        Ok(self.guesses())
    }

    /// Adds to an `error` about a camera or a person the guesses that they came from.
    pub(super) fn own_up(&self, error: Error) -> Error {
        let Some(guesses) = self.guesses() else { return error };
        error.with_more_help(&guesses)
    }

    /// Each name that a role was guessed from, with that role.
    pub(super) fn by_name(&self) -> Vec<(String, &'static str)> {
        self.guessed.iter().flat_map(|(role, names)| names.iter().map(|&name| (name.to_owned(), role.word()))).collect()
    }

    fn guesses(&self) -> Option<String> {
        let guesses = self.guessed.iter().filter(|&(&role, _)| role != Role::Floor);
        let guesses: Vec<_> =
            guesses.map(|(role, names)| format!("{role}: {}", listed(names.iter().copied()))).collect();
        (!guesses.is_empty()).then(|| {
            format!("guessed from names ({}); {} says otherwise", guesses.join("; "), Hint::Legend.set("NAME=KIND"))
        })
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
    let is_denied = |role| match role {
        Role::Person => NOT_A_PERSON.iter().any(has) && !["spawn", "start"].iter().any(has),
        Role::Camera => NOT_A_CAMERA.iter().any(has),
        _ => false,
    };
    WORDS.iter().find(|&&(role, known)| known.iter().filter(counts).any(has) && !is_denied(role)).map(|&(role, _)| role)
}

pub(super) fn layer_names(level: &Level) -> impl Iterator<Item = &str> {
    level.sheets.iter().flat_map(|sheet| &sheet.labels).map(String::as_str)
}

pub(super) fn other_names(level: &Level) -> impl Iterator<Item = &str> {
    let tiles = || level.tilesets.tiles();
    let shapes = || tiles().flat_map(Tile::collisions);
    let objects = level.objects().chain(shapes()).flat_map(|object| [object.name.as_str(), object.class()]);
    let properties = level.objects().flat_map(|object| &object.properties);
    let properties = properties.chain(level.sheets.iter().flat_map(|sheet| &sheet.properties));
    let flags = properties.chain(tiles().flat_map(|tile| &tile.properties)).filter(|property| property.is_true());
    let of_tiles = tiles().map(Tile::class).chain(shapes().next().map(|_| COLLISION_SHAPES));
    objects.chain(of_tiles).chain(flags.map(|flag| flag.name.as_str())).filter(|name| !name.is_empty())
}

fn names(level: &Level) -> BTreeSet<&str> {
    layer_names(level).chain(other_names(level)).collect()
}

fn inventory(level: &Level) -> String {
    format!("layers: {}; objects and classes: {}", listed(layer_names(level)), listed(other_names(level)))
}

fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let names: BTreeSet<&str> = names.collect();
    if names.is_empty() {
        "none".to_owned()
    } else {
        crate::message::some_of(names.into_iter().map(quoted), MOST_LISTED)
    }
}
