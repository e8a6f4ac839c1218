//! Curves as lines of points, and the profiles that are extruded.

use std::f64::consts::TAU;

use super::frame::{Frame, Vec3, X, Y, vec3};
use super::shapes::Shapes;
use super::solid::Face;
use super::step::{Entity, Value};
use crate::error::Result;

/// In metres: how far a chord may lie from its arc.
const SAG: f64 = 0.01;

/// The fewest and the most chords of a whole circle.
const CHORDS: [f64; 2] = [12.0, 180.0];

impl<'a> Shapes<'a> {
    /// The part of an ellipse, which `frame` makes of the unit circle, from the angle `start` through `sweep`.
    fn arc(&self, frame: Frame, start: f64, sweep: f64) -> Vec<Vec3> {
        let chords = TAU * (frame.axes[0].length() * self.units.metres / (8.0 * SAG)).sqrt();
        let chords = if chords.is_nan() { CHORDS[0] } else { chords.clamp(CHORDS[0], CHORDS[1]) };
        let steps = ((chords * sweep.abs() / TAU).ceil() as usize).max(2);
        let angles = (0..=steps).map(|step| start + sweep * step as f64 / steps as f64);
        angles.map(|angle| frame * vec3(angle.cos(), angle.sin(), 0.0)).collect()
    }

    pub(super) fn ellipse(&self, frame: Frame, radii: [f64; 2]) -> Vec<Vec3> {
        self.arc(stretched(frame, radii), 0.0, TAU)
    }

    /// The arc from one point through another to a third.
    fn arc_through(&self, [from, middle, to]: [Vec3; 3]) -> Vec<Vec3> {
        let (a, b) = (middle - from, to - from);
        let normal = a.cross(b);
        if normal.length() <= 1e-6 * a.length() * b.length() {
            return vec![from, middle, to];
        }
        let centre = from + (b * a.dot(a) - a * b.dot(b)).cross(normal) * (-0.5 / normal.dot(normal));
        let (spoke, up) = (from - centre, normal * normal.length().recip());
        let frame = Frame { origin: centre, axes: [spoke, up.cross(spoke), up] };
        let end = frame.local(to);
        self.arc(frame, 0.0, end.y.atan2(end.x).rem_euclid(TAU))
    }

    /// The part of a circle or an ellipse between two `ends`, each a list of a point, a parameter or both.
    fn conic(&self, conic: Entity, ends: [End; 2], is_forward: bool) -> Result<Vec<Vec3>> {
        let [position, first, second] = conic.values();
        let (frame, first) = (Frame::of(position)?, first.number()?);
        let second = second.number_or(first)?;
        let [start, end] = ends.map(|end| match end {
            End::Point(point) => (frame.local(point).y * first).atan2(frame.local(point).x * second),
            End::Parameter(angle) => angle * self.units.radians,
        });
        let side = if is_forward { 1.0 } else { -1.0 };
        let sweep = Some(((end - start) * side).rem_euclid(TAU)).filter(|&sweep| sweep > 1e-9).unwrap_or(TAU);
        Ok(self.arc(stretched(frame, [first, second]), start, sweep * side))
    }

    /// The part of the curve `basis` between two `ends`. Of a curve that has ends of its own, it is all.
    pub(super) fn trimmed(&mut self, basis: Value<'a>, ends: [End; 2], is_forward: bool) -> Result<Vec<Vec3>> {
        let curve = basis.entity()?;
        match curve.kind {
            "CIRCLE" | "ELLIPSE" => self.conic(curve, ends, is_forward),
            "LINE" => {
                let [start, vector] = curve.values();
                let [way, length] = vector.entity()?.values();
                let (start, step) = (Vec3::of(start)?, Vec3::direction(way)?.unwrap_or(X) * length.number()?);
                Ok(Vec::from(ends.map(|end| match end {
                    End::Point(point) => point,
                    End::Parameter(along) => start + step * along,
                })))
            }
            _ => Ok(directed(self.curve(basis)?, is_forward)),
        }
    }

    pub(super) fn curve(&mut self, reference: Value<'a>) -> Result<Vec<Vec3>> {
        let points = self.within(reference, Self::points)?;
        self.spend(points.len())?;
        Ok(points)
    }

    fn points(&mut self, curve: Entity<'a>) -> Result<Vec<Vec3>> {
        let [first, second, third, fourth, fifth] = curve.values();
        let mut line = Vec::new();
        match curve.kind {
            "POLYLINE" | "POLYLOOP" => return first.items().map(Vec3::of).collect(),
            // A spline stays near the line through its control points.
            kind if kind.contains("BSPLINECURVE") => return second.items().map(Vec3::of).collect(),
            "CIRCLE" | "ELLIPSE" => return self.conic(curve, [End::Parameter(0.0); 2], true),
            "SURFACECURVE" => return self.curve(first),
            "TRIMMEDCURVE" => {
                let ends = [End::of(second, fifth)?, End::of(third, fifth)?];
                return self.trimmed(first, ends, fourth.text != ".F.");
            }
            "INDEXEDPOLYCURVE" if second.given().is_none() => return Vec3::all_of(first),
            "INDEXEDPOLYCURVE" => {
                let all = Vec3::all_of(first)?;
                for segment in second.items() {
                    let points = segment.items().map(|index| index.item_of(&all)).collect::<Result<Vec<_>>>()?;
                    let is_arc = segment.text.to_ascii_uppercase().starts_with("IFCARC");
                    line.extend(
                        points.first_chunk().filter(|_| is_arc).map_or(points.clone(), |&it| self.arc_through(it)),
                    );
                }
            }
            "COMPOSITECURVE" | "2DCOMPOSITECURVE" => {
                for segment in first.items() {
                    let [_, sense, parent] = segment.entity()?.values();
                    line.extend(directed(self.curve(parent)?, sense.text != ".F."));
                }
            }
            "EDGELOOP" => {
                for oriented in first.items() {
                    let [_, _, edge, orientation] = oriented.entity()?.values();
                    line.extend(directed(self.edge(edge.entity()?)?, orientation.text != ".F."));
                }
            }
            "VERTEXLOOP" => {}
            kind => self.unknown.push(kind),
        }
        Ok(line)
    }

    fn edge(&mut self, edge: Entity<'a>) -> Result<Vec<Vec3>> {
        let [from, to, curve, sense] = edge.values();
        let point = |vertex: Value| Vec3::of(vertex.entity()?.values::<1>()[0]);
        let ends = [point(from)?, point(to)?];
        match curve.given() {
            Some(curve) => self.trimmed(curve, ends.map(End::Point), sense.text != ".F."),
            None => Ok(ends.into()),
        }
    }

    /// The areas of a profile, in the plane where z is 0. A steel section is its bounding rectangle.
    pub(super) fn profile(&mut self, profile: Entity<'a>) -> Result<Vec<Face>> {
        let [_, _, first, second, third] = profile.values();
        let rectangle = |width: Value, depth: Value| {
            let frame = stretched(Frame::of(first)?, [width.number()? / 2.0, depth.number_or(width.number()?)? / 2.0]);
            Ok(vec![vec![Vec::from([X + Y, Y - X, (X + Y) * -1.0, X - Y].map(|corner| frame * corner))]])
        };
        let mut faces = Vec::new();
        match profile.kind.trim_end_matches("PROFILEDEF") {
            "RECTANGLE" | "ROUNDEDRECTANGLE" | "RECTANGLEHOLLOW" | "ISHAPE" | "ASYMMETRICISHAPE" => {
                return rectangle(second, third);
            }
            "LSHAPE" | "USHAPE" | "TSHAPE" | "CSHAPE" | "ZSHAPE" => {
                return rectangle(third.given().unwrap_or(second), second);
            }
            "CIRCLE" | "CIRCLEHOLLOW" => faces.push(vec![self.ellipse(Frame::of(first)?, [second.number()?; 2])]),
            "ELLIPSE" => faces.push(vec![self.ellipse(Frame::of(first)?, [second.number()?, third.number()?])]),
            "ARBITRARYCLOSED" | "ARBITRARYPROFILEDEFWITHVOIDS" => {
                faces.push(
                    [first].into_iter().chain(second.items()).map(|ring| self.curve(ring)).collect::<Result<_>>()?,
                );
            }
            "DERIVED" | "MIRRORED" => {
                let mirror = stretched(Frame::WORLD, [-1.0, 1.0]);
                let frame = second.given().map_or(Ok(mirror), |operator| Frame::of_operator(operator.entity()?))?;
                faces = self.within(first, Self::profile)?;
                faces.iter_mut().flatten().flatten().for_each(|point| *point = frame * *point);
            }
            "COMPOSITE" => {
                for part in first.items() {
                    faces.extend(self.within(part, Self::profile)?);
                    self.spend(CHORDS[1] as usize)?;
                }
            }
            _ => self.unknown.push(profile.kind),
        }
        Ok(faces)
    }
}

/// Where a curve is cut off.
#[derive(Clone, Copy)]
pub(super) enum End {
    Point(Vec3),
    Parameter(f64),
}

impl End {
    /// From a list of a point, a parameter or both, of which `master` says which counts.
    fn of(list: Value, master: Value) -> Result<Self> {
        let preferred = list.items().min_by_key(|item| item.id().is_some() == (master.text == ".PARAMETER."));
        let item = preferred.ok_or_else(|| list.fault("a trimmed curve needs its two ends"))?;
        if item.id().is_some() { Vec3::of(item).map(Self::Point) } else { item.number().map(Self::Parameter) }
    }
}

fn stretched(frame: Frame, [x, y]: [f64; 2]) -> Frame {
    Frame { axes: [frame.axes[0] * x, frame.axes[1] * y, frame.axes[2]], ..frame }
}

fn directed(mut line: Vec<Vec3>, is_forward: bool) -> Vec<Vec3> {
    if !is_forward {
        line.reverse();
    }
    line
}
