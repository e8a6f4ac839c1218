//! The items that a plan has already as the lowest layers, and all layers as the items of a building.

use floorsight_building::Rules;
use floorsight_geometry::{Point, Region};

use super::layers::{Layer, Opening, is_nothing, substantial};
use super::{Migration, Origin, opening};
use crate::formats::builder::building::{Ruler, THICKNESS};
use crate::formats::builder::{Checked, Part, PlanBuilder};
use crate::formats::text::quoted;
use crate::plan::{DoorEntry, Mounts, PersonEntry, SolidEntry, WindowEntry, ZoneEntry};

type Ring = Vec<[f64; 2]>;

impl Migration<'_> {
    /// Whether an item that names `floor` is on the first, which is the one that shapes are laid on.
    fn is_here(&self, floor: &Option<String>) -> bool {
        floor.is_none() || floor.as_ref() == self.builder.floors.first().map(|(name, _)| name)
    }

    pub(super) fn lay_items(&mut self) -> Checked<()> {
        let (builder, ruler) = (self.builder, Ruler(self.middle));
        Ruler::of(builder)?;
        for (kind, entries) in [("wall", &builder.walls), ("obstacle", &builder.obstacles)] {
            for (part, entry) in Part::items(kind, entries) {
                let (region, runs) = (ruler.solid(part, entry)?, entry.line.as_ref().map(|it| vec![self.points(it)]));
                let layer = own((entry.clone(), kind == "obstacle"), region);
                self.layers.solids.extend(self.is_here(&entry.floor).then_some(Layer { runs, ..layer }));
            }
        }
        let doors = Part::items("door", &builder.doors)
            .map(|(part, it)| (part, &it.floor, &it.line, Opening::Door(it.clone())));
        let windows = Part::items("window", &builder.windows);
        let windows = windows.map(|(part, it)| (part, &it.floor, &it.line, Opening::Window(it.clone())));
        for (part, floor, line, entry) in doors.chain(windows) {
            let layer = opening(entry, None, ruler.opening(part, line)?);
            self.layers.openings.extend(self.is_here(floor).then_some(layer));
        }
        for (part, entry) in Part::items("zone", &builder.zones) {
            let layer = own(entry.clone(), ruler.area(part, &entry.area, entry.holes.as_deref())?);
            self.layers.zones.extend(self.is_here(&entry.floor).then_some(layer));
        }
        self.layers.floor = Region::union_all(self.layers.zones.iter().map(|zone| &zone.region));
        Ok(())
    }

    /// `points` in the plan's coordinates, as exact as a region is.
    fn ring(&self, points: &[Point]) -> Ring {
        let rounded = |Point { x, y }| [x, y].map(|metres| (metres * 1e5).round() / 1e5 + 0.0);
        points.iter().map(|&point| rounded(point + self.middle)).collect()
    }

    /// The outline and the holes of each part of `region`.
    fn areas(&self, region: &Region) -> Vec<(Ring, Option<Vec<Ring>>)> {
        let area = |part: &Region| {
            let mut rings = part.rings().map(|ring| self.ring(&ring));
            (rings.next().unwrap_or_default(), Some(Vec::from_iter(rings)).filter(|holes| !holes.is_empty()))
        };
        substantial(region).iter().map(area).collect()
    }

    fn solids(&self, layer: &Layer<(SolidEntry, bool)>) -> Vec<SolidEntry> {
        let entry = || layer.entry.0.clone();
        let line = |run: &Vec<Point>| SolidEntry { line: Some(self.ring(run)), ..entry() };
        let area = |(area, holes)| SolidEntry { line: None, thickness: None, area: Some(area), holes, ..entry() };
        match &layer.runs {
            _ if layer.is_whole => vec![entry()],
            Some(runs) => runs.iter().map(line).collect(),
            None => self.areas(&layer.region).into_iter().map(area).collect(),
        }
    }

    /// A zone for each part of `layer` that has some ground.
    fn zones(&self, layer: &Layer<ZoneEntry>, solid: &Region) -> Vec<ZoneEntry> {
        let has_ground = |region: &Region| layer.shape.is_none() || !is_nothing(&region.difference(solid));
        if layer.is_whole {
            return Vec::from_iter(has_ground(&layer.region).then(|| layer.entry.clone()));
        }
        let parts = layer.region.parts().into_iter().filter(has_ground);
        let areas = parts.flat_map(|part| self.areas(&part));
        areas.map(|(area, holes)| ZoneEntry { area, holes, ..layer.entry.clone() }).collect()
    }

    /// Makes zones of the marks. Where a later mark contradicts a zone, the zone's own word becomes a mark too.
    fn settle_mounts(&mut self) {
        let (layers, mut own_marks) = (&mut self.layers, Vec::new());
        for zone in layers.zones.iter_mut().filter(|zone| zone.shape.is_some()) {
            let same = |mark: &Layer<bool>| mark.shape == zone.shape && mark.region == zone.region;
            zone.entry.mount =
                layers.marks.iter().position(same).map(|at| layers.marks.remove(at).entry).or(zone.entry.mount);
            let against =
                layers.marks.iter().filter(|it| zone.entry.mount == Some(!it.entry) && it.meets(&zone.region));
            let against = Region::union_all(against.map(|mark| &mark.region));
            if let Some(entry) = zone.entry.mount.take_if(|_| !against.is_empty()) {
                own_marks.push(Layer {
                    shape: zone.shape,
                    is_whole: false,
                    ..own(entry, zone.region.difference(&against))
                });
            }
        }
        for mut mark in layers.marks.drain(..).chain(own_marks) {
            mark.clip(&layers.floor);
            let area = mark.shape.and_then(|at| self.builder.shapes[at].area.clone()).unwrap_or_default();
            let entry = ZoneEntry { mount: Some(mark.entry), ..ZoneEntry::new(area) };
            layers.zones.push(Layer {
                entry,
                shape: mark.shape,
                region: mark.region,
                runs: None,
                is_whole: mark.is_whole,
            });
        }
        // With mounts all over the ceiling, a mark that allowed them added none. In a building it would forbid the rest.
        if self.builder.defaults.mounts == Some(Mounts::Ceiling) {
            let marked = layers.zones.iter_mut().filter(|zone| zone.shape.is_some());
            marked.for_each(|zone| _ = zone.entry.mount.take_if(|mount| *mount));
        }
    }

    pub(super) fn finish(mut self) -> PlanBuilder {
        self.layers.close_joints();
        self.settle_mounts();
        let (version, solid) = (Some(3), self.layers.solid(THICKNESS));
        let mut new = PlanBuilder { version, legend: Vec::new(), shapes: Vec::new(), ..self.builder.clone() };
        [&mut new.walls, &mut new.obstacles].into_iter().for_each(|all| all.retain(|it| !self.is_here(&it.floor)));
        new.doors.retain(|it| !self.is_here(&it.floor));
        new.windows.retain(|it| !self.is_here(&it.floor));
        new.zones.retain(|it| !self.is_here(&it.floor));
        let origins = &mut new.origins;
        for layer in &self.layers.solids {
            let (kind, list) = if layer.entry.1 { ("obstacle", &mut new.obstacles) } else { ("wall", &mut new.walls) };
            add(origins, kind, list, layer.shape, self.solids(layer));
        }
        for layer in &self.layers.openings {
            let runs = layer.runs.iter().flatten().filter(|run| run[0].distance(run[1]) >= 0.01);
            let lines = runs.map(|run| self.ring(run));
            match &layer.entry {
                Opening::Door(it) => {
                    add(
                        origins,
                        "door",
                        &mut new.doors,
                        layer.shape,
                        lines.map(|line| DoorEntry { line, ..it.clone() }),
                    );
                }
                Opening::Window(it) => {
                    let windows = lines.map(|line| WindowEntry { line, ..it.clone() });
                    add(origins, "window", &mut new.windows, layer.shape, windows);
                }
            }
        }
        for layer in &self.layers.zones {
            add(origins, "zone", &mut new.zones, layer.shape, self.zones(layer, &solid));
        }
        let ground = self.layers.floor.difference(&solid);
        for &(shape, at) in &self.layers.people {
            let at = if ground.contains(at) { Some(at) } else { ground.offset_mitred(-0.01).nearest_on_edge(at) };
            add(origins, "person", &mut new.people, Some(shape), at.map(|at| PersonEntry::at(self.ring(&[at])[0])));
        }
        self.keep_narrow_zones(&mut new, &solid);
        for (text, entry) in &self.builder.legend {
            if entry.must.is_some()
                && entry.kind == crate::Kind::Floor
                && new.zones.iter().all(|it| it.symbol.as_ref() != Some(text))
            {
                self.warnings
                    .push(format!("the symbol {} has a `must`, but no shape leaves it any floor", quoted(text)));
            }
        }
        new
    }

    /// Asks for the whole of each zone that must be seen, if one has no point that is as far from the walls as usual.
    fn keep_narrow_zones(&mut self, new: &mut PlanBuilder, solid: &Region) {
        let wanted =
            self.layers.zones.iter().filter(|zone| zone.shape.is_some() && zone.entry.demands().must_be_seen());
        let is_narrow = |part: &Region| {
            let near = solid.intersection(&Region::rect(part.bounds().inflate(1.0, 1.0)));
            !is_nothing(&part.difference(&near))
                && is_nothing(&part.difference(&near.offset(Rules::default().clearance)))
        };
        if new.defaults.clearance.is_none() && wanted.flat_map(|zone| zone.region.parts()).any(|part| is_narrow(&part))
        {
            new.defaults.clearance = Some(0.0);
        }
    }
}

/// The layer of an item that the plan has already.
fn own<Entry>(entry: Entry, region: Region) -> Layer<Entry> {
    Layer { entry, shape: None, region, runs: None, is_whole: true }
}

/// Puts `entries` in the `list` called `kind`, and notes the shape that they come from.
fn add<Entry>(
    origins: &mut Vec<Origin>,
    kind: &'static str,
    list: &mut Vec<Entry>,
    shape: Option<usize>,
    entries: impl IntoIterator<Item = Entry>,
) {
    for entry in entries {
        origins.extend(shape.map(|shape| Origin { item: (kind, list.len()), shape }));
        list.push(entry);
    }
}
