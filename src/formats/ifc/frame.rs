//! Points and frames in space, and the records that give them.

use std::ops::{Add, Mul, Sub};

use kurbo::Point;

use super::step::{Entity, Value};
use crate::error::Result;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Vec3 {
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) z: f64,
}

pub(super) const fn vec3(x: f64, y: f64, z: f64) -> Vec3 {
    Vec3 { x, y, z }
}

pub(super) const X: Vec3 = vec3(1.0, 0.0, 0.0);
pub(super) const Y: Vec3 = vec3(0.0, 1.0, 0.0);
pub(super) const Z: Vec3 = vec3(0.0, 0.0, 1.0);

impl Add for Vec3 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        vec3(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Vec3 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        vec3(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Mul<f64> for Vec3 {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        vec3(self.x * factor, self.y * factor, self.z * factor)
    }
}

impl Vec3 {
    pub(super) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    pub(super) fn cross(self, other: Self) -> Self {
        let Self { x, y, z } = other;
        vec3(self.y * z - self.z * y, self.z * x - self.x * z, self.x * y - self.y * x)
    }

    pub(super) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    fn unit(self) -> Option<Self> {
        (self.length() > 1e-9).then(|| self * self.length().recip())
    }

    /// Seen from above.
    pub(super) fn plan(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// A list of two or three numbers.
    pub(super) fn of_list(list: Value) -> Result<Self> {
        let mut numbers = list.items().map(Value::number);
        let mut next = || numbers.next().unwrap_or_else(|| Err(list.fault("a point needs two or three numbers")));
        Ok(vec3(next()?, next()?, numbers.next().unwrap_or(Ok(0.0))?))
    }

    /// The point or the direction that `reference` leads to.
    pub(super) fn of(reference: Value) -> Result<Self> {
        Self::of_list(reference.entity()?.values::<1>()[0])
    }

    /// The direction of length 1 that `reference` leads to, if it is set.
    pub(super) fn direction(reference: Value) -> Result<Option<Self>> {
        Ok(reference.given().map(Self::of).transpose()?.and_then(Self::unit))
    }

    /// The points of the list of points that `reference` leads to.
    pub(super) fn all_of(reference: Value) -> Result<Vec<Self>> {
        reference.entity()?.values::<1>()[0].items().map(Self::of_list).collect()
    }
}

/// An affine map.
#[derive(Debug, Clone, Copy)]
pub(super) struct Frame {
    pub(super) origin: Vec3,
    pub(super) axes: [Vec3; 3],
}

impl Mul<Vec3> for Frame {
    type Output = Vec3;

    #[allow(clippy::suspicious_arithmetic_impl, reason = "an affine map turns and then shifts")]
    fn mul(self, point: Vec3) -> Vec3 {
        self.origin + self.turn(point)
    }
}

impl Mul for Frame {
    type Output = Self;

    fn mul(self, inner: Self) -> Self {
        Self { origin: self * inner.origin, axes: inner.axes.map(|axis| self.turn(axis)) }
    }
}

impl Frame {
    pub(super) const WORLD: Self = Self { origin: vec3(0.0, 0.0, 0.0), axes: [X, Y, Z] };

    pub(super) fn scale(factor: f64) -> Self {
        Self { axes: [X, Y, Z].map(|axis| axis * factor), ..Self::WORLD }
    }

    pub(super) fn turn(self, way: Vec3) -> Vec3 {
        self.axes[0] * way.x + self.axes[1] * way.y + self.axes[2] * way.z
    }

    /// Where `point` lies in a frame whose axes are square and of length 1.
    pub(super) fn local(self, point: Vec3) -> Vec3 {
        let [x, y, z] = self.axes.map(|axis| axis.dot(point - self.origin));
        vec3(x, y, z)
    }

    /// The square frame with the axis `up`, whose first axis is nearest to `along`.
    fn square(origin: Vec3, up: Option<Vec3>, along: Option<Vec3>) -> Self {
        let z = up.unwrap_or(Z);
        let x = along.into_iter().chain([X, Y]).find_map(|way| (way - z * way.dot(z)).unit()).unwrap_or(X);
        Self { origin, axes: [x, z.cross(x), z] }
    }

    /// The placement in two or three dimensions that `reference` leads to, if it is set.
    pub(super) fn of(reference: Value) -> Result<Self> {
        let Some(placement) = reference.given().map(Value::entity).transpose()? else { return Ok(Self::WORLD) };
        let [origin, first, second] = placement.values();
        let (origin, first) = (Vec3::of(origin)?, Vec3::direction(first)?);
        match placement.kind {
            "AXIS2PLACEMENT2D" => Ok(Self::square(origin, None, first)),
            "AXIS2PLACEMENT3D" => Ok(Self::square(origin, first, Vec3::direction(second)?)),
            _ => Err(placement.fault("should be a placement")),
        }
    }

    /// A transformation operator, which may scale and mirror.
    pub(super) fn of_operator(operator: Entity) -> Result<Self> {
        let [first, second, origin, scale, third, scale_y, scale_z] = operator.values();
        let (up, scale_y) =
            if operator.kind.contains("3D") { (Vec3::direction(third)?, scale_y) } else { (None, third) };
        let Self { origin, axes: [x, y, z] } = Self::square(Vec3::of(origin)?, up, Vec3::direction(first)?);
        let side = Vec3::direction(second)?.map_or(1.0, |way| way.dot(y).signum());
        let scale = scale.number_or(1.0)?;
        Ok(Self { origin, axes: [x * scale, y * (side * scale_y.number_or(scale)?), z * scale_z.number_or(scale)?] })
    }
}
