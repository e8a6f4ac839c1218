//! The separate drawings on one sheet: plans of several floors, and the sections, legends and tables beside them.
//!
//! A view is a cluster of rooms and walls. It is a plan if it has doors, or a title that says so. Two plans are floors
//! of one building if their titles say so, or if the outer wall of one can be slid onto the walls of the other.

use std::cmp::Reverse;

use floorsight_base::sort::SortOn;
use floorsight_geometry::near::{Near, along};
use floorsight_geometry::{Locator, Region, simplified};
use kurbo::{Line, Point, Rect, Vec2};

use super::{Care, Layout, Room, Wall};

/// In metres: rooms and walls that are nearer than this belong to one view.
const APART: f64 = 1.0;

/// A sheet with more views is a campus or a fault, and is left as it is.
const MOST_VIEWS: usize = 100;

/// So many doors show that the doors of a drawing are found, and that a view with none is no plan.
const FEWEST_DOORS: usize = 3;

/// In metres: spaces that are mostly narrower are the rows of a table.
const ROW: f64 = 2.0;

/// A floor with no title has this share of the area of the largest, and this share of its outline lies on the other's.
const LEAST_AREA: f64 = 0.25;
const LEAST_MATCH: f64 = 0.6;

/// In metres: how far the walls of two floors may be from each other where they match.
const MATCH: f64 = 0.15;

/// How many corners of two floors are tried against each other, and at how many points.
const CORNERS: usize = 20;
const SAMPLES: f64 = 150.0;

/// What a title says of its drawing.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::formats) enum Shows {
    /// With its number from the ground floor, if that is known.
    Floor(Option<i32>),
    NoPlan,
}

/// A label that may be the title of a view.
#[derive(Debug, Clone)]
pub(in crate::formats) struct Title {
    pub(in crate::formats) text: String,
    pub(in crate::formats) shows: Shows,
    pub(in crate::formats) at: Point,
    pub(in crate::formats) height: f64,
}

/// One floor of a building.
pub(super) struct Storey {
    pub(super) name: String,
    /// Counted from the ground floor.
    pub(super) level: isize,
    pub(super) layout: Layout,
    /// From where it is drawn to where it lies.
    pub(super) shift: Vec2,
}

struct View<'a> {
    /// All that its rooms and walls enclose.
    cover: Region,
    /// The same of its indoor rooms alone.
    outline: Region,
    doors: usize,
    title: Option<&'a Title>,
}

impl View<'_> {
    fn shows(&self) -> Option<Shows> {
        self.title.map(|title| title.shows)
    }

    fn level(&self) -> Option<i32> {
        if let Some(Shows::Floor(level)) = self.shows() { level } else { None }
    }
}

fn gap(rect: Rect, at: Point) -> f64 {
    (rect.x0 - at.x).max(at.x - rect.x1).max(0.0).hypot((rect.y0 - at.y).max(at.y - rect.y1).max(0.0))
}

fn nearest(views: &[View], at: Point) -> usize {
    let mut best = (f64::INFINITY, 0);
    for (id, view) in views.iter().enumerate() {
        if gap(view.cover.bounds(), at) < best.0 {
            best = [best, (view.cover.distance(at), id)].into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or(best);
        }
    }
    best.1
}

/// The views of `layout`, if it has several.
fn views<'a>(layout: &Layout, titles: &'a [Title]) -> Option<Vec<View<'a>>> {
    let outlines = |is_wanted: fn(Care) -> bool| {
        Region::of_rings(layout.rooms.iter().filter(|room| is_wanted(room.care)).map(|room| room.rings[0].clone()))
    };
    let rooms = outlines(|_| true);
    let clusters = |region: &Region| region.offset_mitred(APART / 2.0).filled().parts();
    (clusters(&rooms).len() > 1).then_some(())?;
    let walls = Vec::from_iter(layout.walls.iter().chain(&layout.glass).map(Wall::region));
    let mut covers = clusters(&Region::union_all(walls.iter().chain([&rooms])));
    covers.retain(|cover| !cover.intersection(&rooms).is_empty());
    (2..=MOST_VIEWS).contains(&covers.len()).then_some(())?;
    let indoors = outlines(|care| care != Care::Outdoors).offset_mitred(MATCH).offset_mitred(-MATCH).filled();
    let view = |cover: Region| View { outline: indoors.intersection(&cover), cover, doors: 0, title: None };
    let mut views = Vec::from_iter(covers.into_iter().map(view));
    for door in &layout.doors {
        let id = nearest(&views, door.midpoint());
        views[id].doors += 1;
    }
    // The title of a view is the largest that is nearer to it than to any other, and of those the nearest.
    for title in titles {
        let id = nearest(&views, title.at);
        let (bounds, view) = (views[id].cover.bounds(), &mut views[id]);
        let worth = |title: &Title| title.height * (1.0 - 0.2 * gap(bounds, title.at) / bounds.size().max_side());
        if gap(bounds, title.at) < bounds.size().max_side() && view.title.is_none_or(|own| worth(title) > worth(own)) {
            view.title = Some(title);
        }
    }
    Some(views)
}

impl Layout {
    /// Shares the items out among `count` layouts, by a point of each.
    fn split(self, count: usize, owner: impl Fn(Point) -> usize) -> Vec<Self> {
        let mut parts = vec![Self::default(); count];
        self.walls.into_iter().for_each(|it| parts[owner(it.points()[0])].walls.push(it));
        self.glass.into_iter().for_each(|it| parts[owner(it.points()[0])].glass.push(it));
        self.obstacles.into_iter().for_each(|it| parts[owner(it.rings[0][0])].obstacles.push(it));
        self.doors.into_iter().for_each(|it| parts[owner(it.p0)].doors.push(it));
        self.windows.into_iter().for_each(|it| parts[owner(it.p0)].windows.push(it));
        self.rooms.into_iter().for_each(|it| parts[owner(it.rings[0][0])].rooms.push(it));
        self.people.into_iter().for_each(|at| parts[owner(at)].people.push(at));
        self.cameras.into_iter().for_each(|at| parts[owner(at)].cameras.push(at));
        parts
    }
}

/// Takes out of `layout` the views that are no plans, and gives the title and the place of each.
pub(super) fn drop_others(layout: &mut Layout, titles: &[Title]) -> Vec<(Option<String>, Rect)> {
    drop_frame(layout);
    let Some(views) = views(layout, titles) else { return Vec::new() };
    // The marks of sections stand around a plan too, so a title does not outweigh many doors.
    let most_doors = views.iter().map(|view| view.doors).max().unwrap_or(0);
    let is_denied = |view: &View| view.shows() == Some(Shows::NoPlan) && 2 * view.doors <= most_doors;
    let worth = |view: &View| (!is_denied(view), view.doors, view.outline.area() as u64);
    let Some(main) = views.iter().max_by_key(|view| worth(view)) else { return Vec::new() };
    let is_table = |view: &View| {
        let rooms = Vec::from_iter(layout.rooms.iter().filter(|room| view.cover.contains(room.rings[0][0])));
        // How much more of a space is roomy than cramped.
        let ease = |room: &&Room| {
            2.0 * room.ground.offset_mitred(-ROW / 2.0).offset_mitred(ROW / 2.0).area() - room.ground.area()
        };
        view.doors <= most_doors / 5 && rooms.len() >= 3 && rooms.iter().map(ease).sum::<f64>() < 0.0
    };
    let is_plan = |view: &View| {
        let is_within = main.cover.bounds().contains_rect(view.cover.bounds());
        let is_bare = view.doors == 0 && most_doors >= FEWEST_DOORS && view.title.is_none();
        std::ptr::eq(view, main)
            || !is_denied(view) && !is_table(view) && (!is_bare || is_within || is_like(main, view).is_some())
    };
    let are_plans = Vec::from_iter(views.iter().map(is_plan));
    *layout = std::mem::take(layout).split(2, |at| usize::from(!are_plans[nearest(&views, at)])).swap_remove(0);
    let others = views.iter().zip(are_plans).filter(|(_, is_plan)| !is_plan);
    others.map(|(view, _)| (view.title.map(|title| title.text.clone()), view.cover.bounds())).collect()
}

/// Takes out the paper within the frame of a sheet: a space that holds buildings, in a line that is thinner than
/// their walls and has no opening.
fn drop_frame(layout: &mut Layout) {
    let Some((paper, rooms)) = layout.rooms.split_first().filter(|(paper, _)| paper.rings.len() > 1) else { return };
    let (sheet, islands) = (Region::polygon(&paper.rings[0], &[]), Region::of_rings(paper.rings[1..].iter().cloned()));
    let (edge, within) = (Locator::new(&sheet), Locator::new(&islands));
    let is_at_edge = |at: Point| edge.nearest_within(at, 0.3).is_some() || !edge.contains(at);
    let thickness = |is_frame: bool| {
        let lines = layout.walls.iter().filter_map(|wall| match wall {
            Wall::Line(line, thickness)
                if line.iter().all(|&at| if is_frame { is_at_edge(at) } else { within.is_near(at, 0.3) }) =>
            {
                Some((line.windows(2).map(|ends| ends[0].distance(ends[1])).sum::<f64>(), *thickness))
            }
            _ => None,
        });
        let (length, area) = lines.fold((0.0, 0.0), |(length, area), own| (length + own.0, area + own.0 * own.1));
        area / length
    };
    let is_shut = !layout.doors.iter().chain(&layout.windows).any(|opening| is_at_edge(opening.midpoint()));
    let built: f64 =
        rooms.iter().filter(|room| within.is_near(room.rings[0][0], 0.3)).map(|room| room.ground.area()).sum();
    if is_shut
        && built > 0.08 * sheet.area()
        && thickness(true) < 0.6 * thickness(false)
        && paper.care != Care::Outdoors
    {
        layout.rooms.remove(0);
        layout.rooms.retain(|room| !room.rings[0].iter().any(|&at| is_at_edge(at)));
        layout.walls.retain(|wall| !wall.points().iter().any(|&at| is_at_edge(at)));
    }
}

/// The shift that lays `view` on `base`, if it is so like it in size and outline that it is another floor of it.
fn is_like(base: &View, view: &View) -> Option<Vec2> {
    let is_large = view.outline.area() >= LEAST_AREA * base.outline.area();
    is_large.then(|| aligned(&base.outline, &view.outline)).filter(|found| found.1 >= LEAST_MATCH).map(|found| found.0)
}

/// The shift that lays most of the edge of `outline` on that of `base`, and the share of the shorter that it lays there.
fn aligned(base: &Region, outline: &Region) -> (Vec2, f64) {
    let corners = |region: &Region| {
        let rings = region.rings().map(|ring| simplified(&[&ring[..], &ring[..1]].concat(), MATCH / 2.0));
        let mut sides =
            Vec::from_iter(rings.flat_map(|ring| (1..ring.len()).map(move |at| Line::new(ring[at - 1], ring[at]))));
        sides.sort_on(|side| Reverse(side.length()));
        Vec::from_iter(sides.iter().take(CORNERS / 2).flat_map(|side| [side.p0, side.p1]))
    };
    let (edges, step) = (Near::new(base.edges().collect(), 1.0), outline.perimeter() / SAMPLES);
    let samples = Vec::from_iter(outline.edges().flat_map(|edge| {
        let count = (edge.length() / step).ceil();
        along(edge, step).skip(1).map(move |at| (at, edge.length() / count))
    }));
    let samples = Vec::from_iter(samples.into_iter().filter(|sample| sample.1 > step / 10.0));
    let (mut best, mut tried) = ((base.bounds().center() - outline.bounds().center(), 0.0), Vec::<Vec2>::new());
    for shift in corners(base).into_iter().flat_map(|to| corners(outline).into_iter().map(move |from| to - from)) {
        // A floor lies over the other, and not beside it.
        let (own, other) = (outline.bounds() + shift, base.bounds());
        if own.intersect(other).area() < 0.7 * own.area().min(other.area())
            || tried.iter().any(|it| (*it - shift).hypot() < 0.01)
        {
            continue;
        }
        tried.push(shift);
        let miss =
            |at: Point| edges.nearest(at + shift, MATCH).map_or(1.0, |foot| 0.1 * foot.distance(at + shift) / MATCH);
        let met: f64 = samples.iter().map(|&(at, length)| length * (1.0 - miss(at))).sum();
        best = if met > best.1 { (shift, met) } else { best };
    }
    (best.0, best.1 / base.perimeter().min(outline.perimeter()))
}

/// The floors that `layout` shows, from the lowest. The ground floor stays where it is drawn. Never empty.
pub(super) fn storeys(mut layout: Layout, titles: &[Title]) -> Vec<Storey> {
    let whole = |layout| vec![Storey { name: String::new(), level: 0, layout, shift: Vec2::ZERO }];
    let Some(mut views) = views(&layout, titles) else { return whole(layout) };
    views.sort_on(|view| Reverse(view.outline.area()));
    let mut floors: Vec<(View, Vec2)> = Vec::new();
    for mut view in views.into_iter().filter(|view| !view.outline.is_empty()) {
        view.title = view.title.filter(|title| title.shows != Shows::NoPlan);
        let Some((base, _)) = floors.first() else {
            floors.push((view, Vec2::ZERO));
            continue;
        };
        let is_new = |title: &Title| floors.iter().all(|(other, _)| other.title.is_none_or(|it| it.text != title.text));
        let shift = match view.title.filter(|_| base.title.is_some()) {
            Some(title) => is_new(title).then(|| aligned(&base.outline, &view.outline).0),
            None => is_like(base, &view),
        };
        floors.extend(shift.map(|shift| (view, shift)));
    }
    if floors.len() < 2 {
        return whole(layout);
    }
    put_in_order(&mut floors);
    let ground = floors.iter().position(|(view, _)| view.level().is_none_or(|level| level >= 0)).unwrap_or(0);
    let ground = floors.iter().position(|(view, _)| view.level() == Some(0)).unwrap_or(ground);
    let (views, shifts): (Vec<_>, Vec<_>) = floors.into_iter().unzip();
    // A name is then of one room in the whole building.
    layout.names().into_iter().zip(&mut layout.rooms).for_each(|(name, room)| room.name = Some(name));
    let layouts = layout.split(views.len(), |at| nearest(&views, at));
    let mut storeys: Vec<Storey> = Vec::new();
    for (id, (layout, view)) in layouts.into_iter().zip(&views).enumerate() {
        let mut name = view.title.map_or_else(|| format!("Floor {}", id + 1), |title| title.text.clone());
        while storeys.iter().any(|other| other.name == name) {
            name += "+";
        }
        storeys.push(Storey { name, level: id as isize - ground as isize, layout, shift: shifts[id] - shifts[ground] });
    }
    storeys
}

/// Sorts the `floors` that have numbers. The others stay as they are read, or backwards if the numbers fall that way.
fn put_in_order(floors: &mut [(View, Vec2)]) {
    let row = floors.iter().map(|(view, _)| view.cover.bounds().height()).fold(0.0, f64::max);
    let top = floors.iter().map(|(view, _)| view.cover.bounds().center().y).fold(f64::MIN, f64::max);
    floors.sort_on(|(view, _)| {
        let middle = view.cover.bounds().center();
        (((top - middle.y) / row + 0.25) as i64, middle.x as i64)
    });
    let levels = Vec::from_iter(floors.iter().filter_map(|(view, _)| view.level()));
    if levels.first() > levels.last() {
        floors.reverse();
    }
    let numbered = Vec::from_iter((0..floors.len()).filter(|&at| floors[at].0.level().is_some()));
    for (nth, &at) in numbered.iter().enumerate() {
        let lowest = numbered[nth..].iter().copied().min_by_key(|&other| floors[other].0.level());
        floors.swap(at, lowest.unwrap_or(at));
    }
}
