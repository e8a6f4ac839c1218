//! The shape of a thing as solids: extrusions, shells of faces, meshes, copies of these, and what is cut off them.

use rustc_hash::FxHashMap;

use super::frame::{Frame, Vec3, X, Y, Z};
use super::solid::{Face, Solid};
use super::step::{Entity, Value};
use super::units::Units;
use crate::error::{Error, ErrorKind, Result};

/// The most points of all shapes, counting those of a type each time it is placed.
const MAX_POINTS: usize = 20_000_000;

/// The most placements, curves or solids within one another, and the most cuts of one solid.
const MAX_DEPTH: usize = 48;
const MAX_CUTS: usize = 500;

/// A rough shape with more points keeps only its outermost ones.
const ROUGH_POINTS: usize = 600;

/// The names of a thing's representations that show what it fills, from the best.
const BODIES: [&str; 8] = ["body", "body-fallback", "reference", "facetation", "brep", "", "footprint", "box"];

/// Solids, and the kinds of record among them that are not read.
type Shape<'a> = (Vec<Solid>, Vec<&'a str>);

pub(super) struct Shapes<'a> {
    pub(super) units: Units,
    /// The kinds of record that were met in the last shape, and are not read.
    pub(super) unknown: Vec<&'a str>,
    /// Only the bulk of the last shape matters, as for a chair or a door.
    is_rough: bool,
    /// The shapes of types, by their id and whether they are rough.
    types: FxHashMap<(u64, bool), Shape<'a>>,
    depth: usize,
    points: usize,
}

impl<'a> Shapes<'a> {
    pub(super) fn new(units: Units) -> Self {
        Self { units, unknown: Vec::new(), is_rough: false, types: FxHashMap::default(), depth: 0, points: 0 }
    }

    pub(super) fn spend(&mut self, points: usize) -> Result<()> {
        self.points = self.points.saturating_add(points);
        if self.points > MAX_POINTS {
            let error = Error::limit("the shapes of the IFC pass the limit of 20 million points");
            return Err(error.with_help("export only the architecture, or only some storeys"));
        }
        Ok(())
    }

    /// What `read` makes of the record that `reference` leads to.
    pub(super) fn within<T>(
        &mut self,
        reference: Value<'a>,
        read: fn(&mut Self, Entity<'a>) -> Result<T>,
    ) -> Result<T> {
        if self.depth == MAX_DEPTH {
            return Err(
                reference.fault(&format!("its records lie over {MAX_DEPTH} within one another, or in a circle"))
            );
        }
        let entity = reference.entity()?;
        self.depth += 1;
        let made = read(self, entity);
        self.depth -= 1;
        made
    }

    /// From a thing's own coordinates to the world's, in metres. `None` if it is placed in a way that is not read.
    pub(super) fn place(&mut self, thing: Entity<'a>) -> Result<Option<Frame>> {
        let (mut frame, [.., mut next]) = (Frame::WORLD, thing.values::<6>());
        for _ in 0..MAX_DEPTH {
            let Some(placement) = next.given().map(Value::entity).transpose()? else {
                return Ok(Some(Frame::scale(self.units.metres) * frame));
            };
            if placement.kind != "LOCALPLACEMENT" {
                self.unknown.push(placement.kind);
                return Ok(None);
            }
            let [outer, own] = placement.values();
            (frame, next) = (Frame::of(own)? * frame, outer);
        }
        Err(thing.fault(&format!("has over {MAX_DEPTH} placements within one another, or in a circle")))
    }

    /// The solids of `thing` in the world. A rough one that is damaged has none, and is noted as unknown.
    pub(super) fn of(&mut self, thing: Entity<'a>, is_rough: bool) -> Result<Vec<Solid>> {
        (self.is_rough, self.unknown) = (is_rough, Vec::new());
        match self.placed(thing) {
            Err(error) if is_rough && error.kind() == ErrorKind::Input => {
                self.unknown.push("");
                Ok(Vec::new())
            }
            solids => solids,
        }
    }

    fn placed(&mut self, thing: Entity<'a>) -> Result<Vec<Solid>> {
        let mut best = None;
        for shape in thing.values::<7>()[6].entity()?.values::<3>()[2].items() {
            let name = shape.entity()?.values::<2>()[1].string().to_lowercase();
            let rank = BODIES.iter().position(|&known| known == name);
            best = best.into_iter().chain(rank.map(|rank| (rank, shape))).min_by_key(|&(rank, _)| rank);
        }
        let (Some((_, shape)), Some(frame)) = (best, self.place(thing)?) else { return Ok(Vec::new()) };
        let mut solids = self.within(shape, Self::representation)?;
        solids.iter_mut().for_each(|solid| solid.transform(frame));
        if !solids.iter().flat_map(Solid::points).all(|point| point.length() < 1e9) {
            // Programs do write such shapes, in models that are otherwise sound.
            self.unknown.push("");
            solids.clear();
        }
        Ok(solids)
    }

    fn representation(&mut self, shape: Entity<'a>) -> Result<Vec<Solid>> {
        let ([_, name, _, items], mut solids) = (shape.values(), Vec::new());
        let read = if name.string().eq_ignore_ascii_case("footprint") { Self::footprint } else { Self::item };
        for item in items.items() {
            solids.extend(self.within(item, read)?);
        }
        let is_large = |solids: &[Solid]| solids.iter().flat_map(Solid::points).nth(ROUGH_POINTS).is_some();
        if self.is_rough && is_large(&solids) {
            solids = solids.chunks(1).map(Solid::bulk).collect();
        }
        Ok(if self.is_rough && is_large(&solids) { vec![Solid::bulk(&solids)] } else { solids })
    }

    /// What the closed curves of `item` enclose, with no height.
    fn footprint(&mut self, item: Entity<'a>) -> Result<Vec<Solid>> {
        let rings = match item.kind {
            "GEOMETRICCURVESET" | "GEOMETRICSET" => {
                item.values::<1>()[0].items().map(|curve| self.curve(curve)).collect::<Result<_>>()?
            }
            "POLYLINE" => vec![item.values::<1>()[0].items().map(Vec3::of).collect::<Result<_>>()?],
            _ => return self.item(item),
        };
        Ok(vec![Solid { is_curved: true, ..Solid::of(vec![rings]) }])
    }

    fn item(&mut self, item: Entity<'a>) -> Result<Vec<Solid>> {
        let [first, second, third, fourth, fifth] = item.values();
        let block = |frame: Frame, [x, y, z]: [Value; 3]| -> Result<_> {
            let (x, y) = (X * x.number()?, Y * y.number()?);
            Ok(vec![Solid::prism(vec![vec![Vec3::default(), x, x + y, y]], Z * z.number()?, frame)])
        };
        let solids = match item.kind {
            "EXTRUDEDAREASOLID" | "EXTRUDEDAREASOLIDTAPERED" => {
                let (frame, way) = (Frame::of(second)?, Vec3::direction(third)?.unwrap_or(Z) * fourth.number()?);
                self.within(first, Self::profile)?.into_iter().map(|face| Solid::prism(face, way, frame)).collect()
            }
            "FACETEDBREP" | "FACETEDBREPWITHVOIDS" | "ADVANCEDBREP" | "ADVANCEDBREPWITHVOIDS" => {
                vec![self.shell(first)?]
            }
            "FACEBASEDSURFACEMODEL" | "SHELLBASEDSURFACEMODEL" => {
                let shells = first.items().map(|shell| self.shell(shell)).collect::<Result<Vec<_>>>()?;
                // Fewer than four faces enclose nothing, unless together with others.
                let (mut shells, loose): (Vec<_>, Vec<_>) = shells.into_iter().partition(|shell| shell.faces.len() > 3);
                shells.push(Solid::of(loose.into_iter().flat_map(|shell| shell.faces).collect()));
                shells
            }
            "TRIANGULATEDFACESET" | "TRIANGULATEDIRREGULARNETWORK" => {
                let points = indexed(first, fifth)?;
                let triangles = fourth.items().map(|corners| Ok(vec![ring(corners, &points)?]));
                vec![Solid::of(triangles.collect::<Result<_>>()?)]
            }
            "POLYGONALFACESET" => {
                let points = indexed(first, fourth)?;
                let face = |face: Value| -> Result<Face> {
                    let [outline, holes] = face.entity()?.values();
                    [outline].into_iter().chain(holes.items()).map(|corners| ring(corners, &points)).collect()
                };
                vec![Solid::of(third.items().map(face).collect::<Result<_>>()?)]
            }
            "BLOCK" => block(Frame::of(first)?, [second, third, fourth])?,
            "BOUNDINGBOX" => block(Frame { origin: Vec3::of(first)?, ..Frame::WORLD }, [second, third, fourth])?,
            "RIGHTCIRCULARCYLINDER" | "RIGHTCIRCULARCONE" => {
                let base = self.ellipse(Frame::WORLD, [third.number()?; 2]);
                vec![Solid::prism(vec![base], Z * second.number()?, Frame::of(first)?)]
            }
            "MAPPEDITEM" => self.copy(first, Frame::of_operator(second.entity()?)?)?,
            "CSGSOLID" => return self.within(first, Self::item),
            "BOOLEANRESULT" | "BOOLEANCLIPPINGRESULT" => return self.boolean(item),
            // Lines fill nothing, and tubes are only the legs and the handles of furniture.
            "GEOMETRICCURVESET" | "GEOMETRICSET" | "POLYLINE" | "INDEXEDPOLYCURVE" | "TRIMMEDCURVE" => Vec::new(),
            "SWEPTDISKSOLID" if self.is_rough => Vec::new(),
            kind => {
                self.unknown.push(kind);
                Vec::new()
            }
        };
        self.spend(solids.iter().map(Solid::size).sum())?;
        Ok(solids)
    }

    fn shell(&mut self, shell: Value<'a>) -> Result<Solid> {
        let mut solid = Solid::of(Vec::new());
        for face in shell.entity()?.values::<1>()[0].items() {
            let ([bounds, surface], mut rings) = (face.entity()?.values(), Vec::new());
            for bound in bounds.items() {
                rings.push(self.curve(bound.entity()?.values::<1>()[0])?);
            }
            solid.is_curved |= surface.given().map(Value::entity).transpose()?.is_some_and(|it| it.kind != "PLANE");
            solid.faces.push(rings);
        }
        Ok(solid)
    }

    /// The shape of a type, as `target` puts it.
    fn copy(&mut self, source: Value<'a>, target: Frame) -> Result<Vec<Solid>> {
        let source = source.entity()?;
        let ([origin, shape], key) = (source.values(), (source.id, self.is_rough));
        if !self.types.contains_key(&key) {
            let known = self.unknown.len();
            let solids = self.within(shape, Self::representation)?;
            let mut unknown = self.unknown.split_off(known);
            unknown.sort_unstable();
            unknown.dedup();
            self.types.insert(key, (solids, unknown));
        }
        let ((mut solids, unknown), frame) = (self.types[&key].clone(), target * Frame::of(origin)?);
        self.unknown.extend(unknown);
        solids.iter_mut().for_each(|solid| solid.transform(frame));
        Ok(solids)
    }

    /// A wall under a roof is a long chain of these, each with the next as its first operand.
    fn boolean(&mut self, mut result: Entity<'a>) -> Result<Vec<Solid>> {
        let mut steps = Vec::new();
        let mut solids = loop {
            let [operator, first, second] = result.values();
            steps.push((operator.text, second));
            if steps.len() > MAX_CUTS {
                return Err(result.fault(&format!("is cut over {MAX_CUTS} times, or in a circle")));
            }
            result = first.entity()?;
            if !result.kind.starts_with("BOOLEAN") {
                break self.within(first, Self::item)?;
            }
        };
        for (operator, operand) in steps.into_iter().rev() {
            match operator {
                ".UNION." => solids.extend(self.within(operand, Self::item)?),
                _ if self.is_rough => {}
                ".DIFFERENCE." => self.cut(&mut solids, operand)?,
                _ => self.intersect(&mut solids, operand)?,
            }
        }
        Ok(solids)
    }

    fn cut(&mut self, solids: &mut [Solid], operand: Value<'a>) -> Result<()> {
        let entity = operand.entity()?;
        let cuts = match entity.kind {
            "HALFSPACESOLID" | "BOXEDHALFSPACE" | "POLYGONALBOUNDEDHALFSPACE" => vec![self.half_space(entity, solids)?],
            _ => self.within(operand, Self::item)?.into_iter().map(|solid| vec![solid]).collect(),
        };
        for solid in solids {
            self.spend(cuts.iter().flatten().map(Solid::size).sum())?;
            solid.cuts.extend(cuts.iter().cloned());
        }
        Ok(())
    }

    /// What a solid has in common with another is itself, less what is left of it when that is cut off.
    fn intersect(&mut self, solids: &mut [Solid], operand: Value<'a>) -> Result<()> {
        self.spend(solids.iter().map(Solid::size).sum())?;
        let mut rests = Vec::from_iter(solids.iter().map(|solid| Solid { cuts: Vec::new(), ..solid.clone() }));
        self.cut(&mut rests, operand)?;
        solids.iter_mut().zip(rests).for_each(|(solid, rest)| solid.cuts.push(vec![rest]));
        Ok(())
    }

    /// Prisms whose common part is as much of a half space as could meet `solids`.
    fn half_space(&mut self, half: Entity<'a>, solids: &[Solid]) -> Result<Vec<Solid>> {
        let [surface, agrees, position, boundary] = half.values();
        let reach = |frame: Frame| {
            let points = solids.iter().flat_map(Solid::points);
            2.0 * points.map(|point| (point - frame.origin).length()).fold(0.0, f64::max)
        };
        let mut plane = Frame::of(surface.entity()?.values::<1>()[0])?;
        let near = plane.local(solids.iter().flat_map(Solid::points).next().unwrap_or_default());
        plane.origin = plane * Vec3 { z: 0.0, ..near };
        let square = [X + Y, Y - X, (X + Y) * -1.0, X - Y].map(|corner| corner * reach(plane));
        // Where the two agree, the plane's normal points away from the half space.
        let depth = reach(plane) * if agrees.text == ".F." { 1.0 } else { -1.0 };
        let mut prisms = vec![Solid::prism(vec![square.into()], Z * depth, plane)];
        if half.kind == "POLYGONALBOUNDEDHALFSPACE" {
            let frame = Frame::of(position)?;
            let below = Frame { origin: frame * (Z * -reach(frame)), ..frame };
            prisms.push(Solid::prism(vec![self.curve(boundary)?], Z * (2.0 * reach(frame)), below));
        }
        Ok(prisms)
    }
}

/// The points of a mesh, in the `order` that its faces count them by, if it has one.
fn indexed(list: Value, order: Value) -> Result<Vec<Vec3>> {
    let points = Vec3::all_of(list)?;
    // Before the first addendum to IFC4, a list of lists in this place chose the normals.
    if order.items().next().is_some_and(|first| !first.text.starts_with('(')) {
        ring(order, &points)
    } else {
        Ok(points)
    }
}

fn ring(indices: Value, points: &[Vec3]) -> Result<Vec<Vec3>> {
    indices.items().map(|index| index.item_of(points)).collect()
}
