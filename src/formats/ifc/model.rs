//! The things of a model that shape its floors, each with its solids in metres.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ops::Range;

use floorsight_geometry::Region;
use kurbo::{Point, Rect, Vec2};
use rustc_hash::FxHashMap;

use super::frame::{Frame, vec3};
use super::legend::{Legend, family};
use super::shapes::Shapes;
use super::solid::Solid;
use super::step::{Entity, File};
use super::units::Units;
use crate::error::{Error, Result};
use crate::formats::vector::{is_fixture, is_glass};

/// The most things whose shapes are read.
const MAX_THINGS: usize = 200_000;

/// In metres: what lies further from the middle of the model is a stray.
const REACH: f64 = 2500.0;

/// The most wholes within one another that a part takes its class from.
const MAX_DEPTH: usize = 8;

/// The types of a sanitary terminal that stand only in a private room.
const PRIVATE_TYPES: [&str; 6] = [".TOILETPAN.", ".WCSEAT.", ".URINAL.", ".BIDET.", ".BATH.", ".SHOWER."];

/// What a thing is to a floor.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Wall,
    Column,
    /// A curtain wall, a panel of one, or a wall that is called glass.
    Glazing,
    Door,
    Window,
    /// A hole in a wall or a slab, with no door or window in it.
    Void,
    Space,
    /// It may be a floor or a ceiling.
    Slab,
    /// It is only ever overhead, as a roof is.
    Ceiling,
    Furniture,
}

pub(super) struct Thing {
    pub(super) class: Class,
    /// That of a space, or the family of anything else.
    pub(super) name: String,
    /// The user has said what it is, and may have given its height.
    pub(super) is_chosen: bool,
    pub(super) height: Option<f64>,
    /// It is a space in the open.
    pub(super) is_external: bool,
    /// It is a toilet, a bath, a shower or a bed.
    pub(super) is_fixture: bool,
    /// The place among the things of the wall that a door, a window or a void lies in.
    pub(super) host: Option<usize>,
    pub(super) solids: Vec<Solid>,
    pub(super) heights: Range<f64>,
    pub(super) bounds: Rect,
    shadow: OnceCell<Region>,
}

impl Thing {
    pub(super) fn section(&self, z: f64) -> Region {
        let solids = if self.heights.contains(&z) { &self.solids[..] } else { &[] };
        Region::union_all(&Vec::from_iter(solids.iter().map(|solid| solid.section(z))))
    }

    pub(super) fn shadow(&self) -> &Region {
        self.shadow.get_or_init(|| Region::union_all(&Vec::from_iter(self.solids.iter().map(Solid::shadow))))
    }

    /// Its corners, seen from above.
    pub(super) fn points(&self) -> impl Iterator<Item = Point> {
        self.solids.iter().flat_map(Solid::points).map(|point| point.plan())
    }
}

/// A storey as the model gives it.
pub(super) struct Storey {
    pub(super) name: String,
    /// How high it lies among the things.
    pub(super) z: f64,
    /// How high it is said to lie.
    pub(super) elevation: Option<f64>,
}

/// Something that was not read.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Gap {
    /// A floor is wrong without it, unlike without a chair.
    pub(super) is_grave: bool,
    pub(super) what: String,
}

#[derive(Default)]
pub(super) struct Model {
    pub(super) things: Vec<Thing>,
    pub(super) storeys: Vec<Storey>,
    /// What was taken off each point to bring the building near the origin.
    pub(super) origin: Vec2,
    /// How many things there are of each kind that is not read.
    pub(super) ignored: BTreeMap<String, usize>,
    pub(super) gaps: BTreeMap<Gap, usize>,
}

/// What a model says of its things by records of their own.
#[derive(Default)]
struct Relations<'a> {
    /// By the id of a part.
    wholes: FxHashMap<u64, Entity<'a>>,
    /// By the id of an opening: what it is cut in, and how many things fill it.
    hosts: FxHashMap<u64, Entity<'a>>,
    fillings: FxHashMap<u64, usize>,
    /// By the id of a door or a window.
    openings: FxHashMap<u64, Entity<'a>>,
}

impl<'a> Relations<'a> {
    fn of(file: &'a File<'a>) -> Result<Self> {
        let mut relations = Self::default();
        for relation in
            file.entities().filter(|it| matches!(it.kind, "RELAGGREGATES" | "RELVOIDSELEMENT" | "RELFILLSELEMENT"))
        {
            let [.., relating, related] = relation.values::<6>();
            let Some(relating) = relating.given().map(|value| value.entity()).transpose()? else { continue };
            match relation.kind {
                "RELAGGREGATES" => {
                    relations.wholes.extend(related.items().filter_map(|part| Some((part.id()?, relating))))
                }
                "RELVOIDSELEMENT" => relations.hosts.extend(related.id().map(|opening| (opening, relating))),
                _ => {
                    relations.openings.extend(related.id().map(|filling| (filling, relating)));
                    *relations.fillings.entry(relating.id).or_default() += 1;
                }
            }
        }
        Ok(relations)
    }

    fn class(&self, mut entity: Entity<'a>) -> Option<Class> {
        let (own, mut wholes) = (entity, 0..MAX_DEPTH);
        // A layer of a wall or a panel of a curtain wall is what its whole is.
        while matches!(entity.kind, "BUILDINGELEMENTPART" | "PLATE" | "PLATESTANDARDCASE") {
            entity = *wholes.next().and(self.wholes.get(&entity.id))?;
        }
        let [_, _, name, _, family, .., kind, second_kind] = entity.values::<10>();
        Some(match entity.kind.trim_end_matches("STANDARDCASE").trim_end_matches("ELEMENTEDCASE") {
            "WALL" if is_glass(&name.string()) || is_glass(&family.string()) => Class::Glazing,
            "WALL" | "CHIMNEY" => Class::Wall,
            "COLUMN" => Class::Column,
            "CURTAINWALL" => Class::Glazing,
            "DOOR" => Class::Door,
            "WINDOW" => Class::Window,
            "OPENINGELEMENT" | "OPENING" if !self.fillings.contains_key(&own.id) => Class::Void,
            "SPACE" if second_kind.text != ".GFA." => Class::Space,
            "SLAB" if kind.text != ".ROOF." => Class::Slab,
            "SLAB" | "ROOF" => Class::Ceiling,
            "COVERING" if kind.text == ".CEILING." => Class::Ceiling,
            "FURNISHINGELEMENT"
            | "FURNITURE"
            | "SYSTEMFURNITUREELEMENT"
            | "BUILDINGELEMENTPROXY"
            | "ELECTRICAPPLIANCE" => Class::Furniture,
            "SANITARYTERMINAL" | "FLOWTERMINAL" if stands_in_private(entity) => Class::Furniture,
            _ => return None,
        })
    }
}

fn stands_in_private(entity: Entity) -> bool {
    let [_, _, name, _, family, .., kind] = entity.values::<9>();
    PRIVATE_TYPES.contains(&kind.text) || [name, family].iter().any(|name| is_fixture(&name.string()))
}

/// A space's long name, and then its number.
fn name_of(space: Entity) -> String {
    let [_, _, number, .., long] = space.values::<8>().map(|value| value.string());
    if long.split(' ').any(|word| word == number) || long == number {
        long
    } else if number.ends_with(&format!(" {long}")) {
        number
    } else {
        format!("{long} {number}").trim().to_owned()
    }
}

impl Model {
    pub(super) fn read<'a>(file: &'a File<'a>, units: Units, mut legend: Legend) -> Result<Self> {
        let (mut model, mut shapes, relations) = (Self::default(), Shapes::new(units), Relations::of(file)?);
        let mut read = Vec::new();
        for entity in file.entities().filter(|entity| entity.is_rooted() && !entity.kind.starts_with("REL")) {
            if entity.kind == "BUILDINGSTOREY" {
                let [_, _, name, .., long, _, elevation] = entity.values::<10>();
                let elevation = elevation.given().map(|it| it.number()).transpose()?.map(|it| it * units.metres);
                let name = Some(name.string()).filter(|name| !name.is_empty()).unwrap_or_else(|| long.string());
                model.storeys.push(Storey {
                    name,
                    z: shapes.place(entity)?.map_or(0.0, |frame| frame.origin.z),
                    elevation,
                });
            }
            let shape = Some(entity.values::<7>()[6]).filter(|shape| shape.id().is_some()).map(|shape| shape.entity());
            let is_shown = shape.transpose()?.is_some_and(|it| it.kind == "PRODUCTDEFINITIONSHAPE")
                && !entity.kind.starts_with("OPENING");
            let guess = relations.class(entity);
            let is_thing = is_shown || guess.is_some_and(|class| class != Class::Void);
            let meaning = is_thing.then(|| legend.meaning(entity)).flatten();
            let Some(class) = meaning.map_or(guess, |meaning| meaning.0) else {
                if is_shown {
                    *model.ignored.entry(format!("IFC{}", entity.kind)).or_default() += 1;
                }
                continue;
            };
            // An opening gives the width between the jambs, where a door has its trim and may stand open.
            let has_shape = |entity: &Entity| entity.values::<7>()[6].given().is_some();
            let opening = relations.openings.get(&entity.id).copied();
            let own_opening = opening.filter(|opening| relations.fillings[&opening.id] == 1 || !has_shape(&entity));
            let mut solids = Vec::new();
            let is_rough = matches!(class, Class::Door | Class::Window | Class::Furniture | Class::Ceiling);
            for source in own_opening.into_iter().chain([entity]).filter(has_shape) {
                if solids.is_empty() {
                    solids = shapes.of(source, is_rough)?;
                    solids.retain(|solid| solid.points().next().is_some());
                }
            }
            model.note_gaps(entity, class, std::mem::take(&mut shapes.unknown));
            if class == Class::Space && !has_shape(&entity) {
                *model.gaps.entry(Gap { is_grave: false, what: "a space that has no shape".into() }).or_default() += 1;
            }
            if read.len() == MAX_THINGS {
                let error = Error::limit("the IFC passes the limit of 200,000 walls, doors, spaces and other things");
                return Err(error.with_help("export only some storeys"));
            }
            let host = relations.hosts.get(&opening.unwrap_or(entity).id).map(|host| host.id);
            let thing = Thing {
                class,
                name: if class == Class::Space { name_of(entity) } else { family(entity) },
                is_chosen: meaning.is_some(),
                height: meaning.and_then(|meaning| meaning.1),
                is_external: class == Class::Space && entity.values::<10>()[9].text == ".EXTERNAL.",
                is_fixture: class == Class::Furniture && stands_in_private(entity),
                host: None,
                solids,
                heights: Range::default(),
                bounds: Rect::ZERO,
                shadow: OnceCell::new(),
            };
            read.extend((!thing.solids.is_empty()).then_some((entity.id, host, thing)));
        }
        legend.require_used()?;
        model.settle(read);
        Ok(model)
    }

    fn note_gaps(&mut self, entity: Entity, class: Class, mut unknown: Vec<&str>) {
        unknown.sort_unstable();
        unknown.dedup();
        for kind in unknown {
            let part = if kind.is_empty() { "a damaged shape".to_owned() } else { format!("IFC{kind}") };
            let is_grave = matches!(class, Class::Wall | Class::Door | Class::Window | Class::Space);
            *self.gaps.entry(Gap { is_grave, what: format!("{part} in IFC{}", entity.kind) }).or_default() += 1;
        }
    }

    /// Brings the things that were `read` near the origin, and measures them. Each has its id and that of its host.
    fn settle(&mut self, mut read: Vec<(u64, Option<u64>, Thing)>) {
        let corners = Vec::from_iter(read.iter().filter_map(|(.., thing)| thing.points().next()));
        let middle = |axis: fn(&Point) -> f64| super::median(corners.iter().map(axis)).unwrap_or(0.0).round();
        self.origin = Vec2::new(middle(|at| at.x), middle(|at| at.y));
        let (count, shift) = (read.len(), Frame { origin: vec3(-self.origin.x, -self.origin.y, 0.0), ..Frame::WORLD });
        read.iter_mut().flat_map(|(.., thing)| &mut thing.solids).for_each(|solid| solid.transform(shift));
        read.retain(|(.., thing)| thing.points().all(|at| at.x.abs().max(at.y.abs()) < REACH));
        let strays = Gap { is_grave: false, what: "a thing over 2.5 km from the rest".into() };
        self.gaps.extend((read.len() < count).then_some((strays, count - read.len())));
        let places = FxHashMap::from_iter(read.iter().enumerate().map(|(place, (id, ..))| (*id, place)));
        for (_, host, thing) in read {
            let heights = thing.solids.iter().map(Solid::heights).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
            let bounds = thing.points().map(|at| Rect::from_points(at, at)).reduce(|all, one| all.union(one));
            let host = host.and_then(|id| places.get(&id).copied());
            self.things.push(Thing {
                host,
                heights: heights.unwrap_or_default(),
                bounds: bounds.unwrap_or_default(),
                ..thing
            });
        }
    }
}
