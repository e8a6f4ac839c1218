//! One floor of a model as walls on their centre lines, openings, furniture and rooms.

use floorsight_geometry::{Region, hull};
use kurbo::{Affine, Line, Point};

use super::cut::{Cut, KNEE};
use super::levels::{HEADROOM, Level};
use super::model::{Class, Model, Thing};
use crate::formats::PlanBuilder;
use crate::formats::outline::{Care, Layout, Obstacle, Room, Traced, Wall, tidy_rings};
use crate::formats::vector::care;
use crate::plan::SolidEntry;

/// In metres: how far a wall may lie from the model's.
const TOLERANCE: f64 = 0.005;

/// In metres: a gap of twice this in the outer wall still leaves a building enclosed.
const GAP: f64 = 1.0;

/// In metres: the top of a slab that is the floor lies this near to the level.
const SCREED: f64 = 0.6;

/// In metres: a narrower gap in the slabs lies under a wall, and is no well.
const WELL: f64 = 0.6;

/// Furniture is in the way if it covers so many square metres and is so many metres high, by either pair.
const BULKY: [(f64, f64); 2] = [(0.5, 0.3), (0.1, 1.3)];

/// In metres: what starts higher hangs on a wall or from the ceiling.
const HANGING: f64 = 1.2;

/// What a space is called that nobody walks in.
const UNTRODDEN: &str = "roof roofspace roofvoid attic plenum crawlspace opentobelow dach dachboden spitzboden \
    luftraum dak vide toiture combles cubierta tetto telhado";

pub(super) struct Floor {
    /// Its walls, doors, windows and obstacles.
    pub(super) items: PlanBuilder,
    /// Each with the height of its ceiling, and whether it has a wall to carry a camera.
    pub(super) rooms: Vec<(Room, f64, bool)>,
    pub(super) furniture: Vec<Obstacle>,
}

impl Floor {
    pub(super) fn of(model: &Model, level: &Level) -> Self {
        let (cut, place) = (Cut::of(model, level), Affine::translate(model.origin));
        let low = Region::union_all(cut.low.values());
        // An opening in a low wall must not be plugged with a tall one.
        let is_low = |line: &&Line| low.contains(line.midpoint());
        let [(low_doors, doors), (low_windows, windows)] =
            [&cut.doors, &cut.windows].map(|lines| -> (Vec<Line>, Vec<Line>) { lines.iter().partition(is_low) });
        let (indoors, wells) = indoors(model, level, &cut, &low);
        let traced = Traced {
            solid: cut.tall.clone(),
            glass: cut.glass.clone(),
            doors,
            windows,
            indoors,
            outside: low.union(&wells),
            known: spaces(level),
            tolerance: TOLERANCE,
            ..Traced::default()
        };
        let mut layout = traced.layout();
        layout.doors.extend(low_doors);
        layout.windows.extend(low_windows);
        let stands = |thing: &&Thing| {
            thing.class == Class::Furniture && (-SCREED..HANGING).contains(&(thing.heights.start - level.z))
        };
        let furniture = Vec::from_iter(model.things.iter().filter(stands));
        let fixtures =
            Vec::from_iter(furniture.iter().filter(|thing| thing.is_fixture).map(|thing| thing.bounds.center()));
        for room in layout.rooms.iter_mut().filter(|room| room.care == Care::Watched) {
            let has_fixture = fixtures.iter().any(|&at| room.ground.bounds().contains(at) && room.ground.contains(at));
            room.care = care(room.name.as_deref(), room.ground.area(), has_fixture);
        }
        layout.spare_small_rooms();

        let rooms = std::mem::take(&mut layout.rooms);
        for thing in furniture {
            let height = thing.height.unwrap_or(((thing.heights.end - level.z) * 100.0).round() / 100.0);
            let areas = obstacle(thing, height, &rooms).into_iter().filter_map(|part| tidy_rings(&part, 0.02));
            let name = Some(thing.name.clone()).filter(|name| !name.is_empty());
            let piece =
                |rings: Vec<_>| Obstacle { rings: rings[..1].to_vec(), name: name.clone(), height: Some(height) };
            layout.obstacles.extend(areas.map(piece));
        }
        let mut items = layout.builder(place);
        let entries = |walls: Vec<Wall>| Layout { walls, ..Layout::default() }.builder(place).walls.into_iter();
        for (centimetres, solid) in &cut.low {
            let walls = Traced { solid: solid.clone(), tolerance: TOLERANCE, ..Traced::default() }.layout().walls;
            let (height, mount) = (centimetres.map(|it| f64::from(it) / 100.0), centimetres.is_none().then_some(false));
            items.walls.extend(entries(walls).map(|wall| SolidEntry { height, mount, ..wall }));
        }
        let rooms = rooms.into_iter().map(|room| {
            let ceiling =
                room.ground.inner_point().and_then(|at| cut.ceilings.near(at, 0.1)).unwrap_or(cut.usual_ceiling);
            let has_wall = !room.ground.offset_mitred(0.1).intersection(&cut.tall).is_empty();
            (room, ceiling.max(HEADROOM), has_wall)
        });
        Self { items, rooms: rooms.collect(), furniture: layout.obstacles }
    }
}

/// The spaces of a level, without those that only sum up others, as a flat does its rooms.
fn spaces(level: &Level) -> Vec<Room> {
    let room = |space: &&Thing| {
        let ground = Some(space.section(space.heights.start + KNEE)).filter(|ground| !ground.is_empty());
        let letters = space.name.split(' ').filter(|word| !word.contains(|letter: char| letter.is_ascii_digit()));
        let letters = letters.collect::<String>().to_lowercase().replace(|letter: char| !letter.is_alphabetic(), "");
        Room {
            ground: ground.unwrap_or_else(|| space.shadow().clone()),
            name: Some(space.name.clone()).filter(|name| !name.is_empty()),
            care: match () {
                () if UNTRODDEN.split_whitespace().any(|known| known == letters) => Care::Spared,
                () if space.is_external => Care::Outdoors,
                () => Care::Watched,
            },
            ..Room::default()
        }
    };
    let rooms = Vec::from_iter(level.spaces.iter().map(room));
    let areas = Vec::from_iter(rooms.iter().map(|room| room.ground.area()));
    let is_sum = |id: usize| {
        let whole = &rooms[id].ground;
        let smaller = (0..rooms.len()).filter(|&other| areas[other] < 0.9 * areas[id]);
        let inner = smaller.filter(|&other| whole.bounds().contains(rooms[other].ground.bounds().center()));
        let shared = Vec::from_iter(
            inner.map(|other| rooms[other].ground.intersection(whole).area()).filter(|&area| area > 0.5),
        );
        shared.len() > 1 && shared.iter().sum::<f64>() > 0.7 * areas[id]
    };
    (0..rooms.len()).filter(|&id| !is_sum(id)).map(|id| rooms[id].clone()).collect()
}

/// The floor that walls enclose, on which rooms are looked for where the model has no space, and the wells in it.
fn indoors(model: &Model, level: &Level, cut: &Cut, low: &Region) -> (Region, Region) {
    let openings = cut.doors.iter().chain(&cut.windows).map(|line| Region::stroke(&[line.p0, line.p1], 0.1));
    let built = Region::union_all(&Vec::from_iter(openings.chain([&cut.tall, low, &cut.glass].map(Region::clone))));
    let outlines = built.offset_mitred(GAP).polygons().into_iter().filter_map(|rings| rings.into_iter().next());
    let enclosed = Region::of_rings(outlines).offset_mitred(-GAP);
    let slabs = || model.things.iter().enumerate().filter(|(_, thing)| thing.class == Class::Slab);
    let floors = Vec::from_iter(slabs().filter(|(_, slab)| (slab.heights.end - level.z).abs() < SCREED));
    // A model may have no slabs, or none on the ground.
    if slabs().all(|(_, slab)| slab.heights.end > level.z + SCREED) {
        return (enclosed, Region::default());
    }
    let is_well = |thing: &&Thing| thing.class == Class::Void && floors.iter().any(|&(id, _)| thing.host == Some(id));
    let wells = Region::union_all(model.things.iter().filter(is_well).map(Thing::shadow));
    // With no storey below, what is under a roof is floor even where its slab is missing.
    let is_lowest = slabs().all(|(_, slab)| slab.heights.end > level.z - HEADROOM);
    let is_roof = |thing: &&Thing| {
        is_lowest && matches!(thing.class, Class::Slab | Class::Ceiling) && thing.heights.end > level.z + HEADROOM
    };
    let roofs = model.things.iter().filter(is_roof);
    let floor = Region::union_all(floors.iter().map(|&(_, slab)| slab).chain(roofs).map(Thing::shadow))
        .closed(0.4)
        .difference(&wells);
    (floor.intersection(&enclosed), enclosed.difference(&floor).offset_mitred(-WELL / 2.0).offset_mitred(WELL / 2.0))
}

/// The floor that a piece of furniture of some `height` takes up, unless it is slight or stands in no room.
fn obstacle(thing: &Thing, height: f64, rooms: &[Room]) -> Vec<Region> {
    let is_bulky = |area: f64| {
        thing.is_chosen && height > 0.0 || BULKY.iter().any(|&(least, lowest)| area >= least && height >= lowest)
    };
    let middle: Point = thing.bounds.center();
    let holds = |room: &&Room| room.ground.bounds().contains(middle) && room.ground.contains(middle);
    let Some(room) = rooms.iter().filter(|_| is_bulky(thing.bounds.area())).find(holds) else {
        return Vec::new();
    };
    let (shadow, outline) = (thing.shadow().closed(0.1), Region::of_rings([hull(thing.points())]));
    let mut parts = if shadow.area() > 0.85 * outline.area() { vec![outline] } else { shadow.parts() };
    // What fills a room is no furniture, but a volume that someone has kept free.
    parts.retain(|part| is_bulky(part.area()) && part.area() < 0.6 * room.ground.area());
    parts
}
