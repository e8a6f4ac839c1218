//! Cameras, and the models that they are of.

use floorsight_geometry::Point;

use crate::Lens;

/// The pixels per metre at a datasheet's distance for detection.
const DETECTION: f64 = 25.0;

/// What a camera or a model can do, with the plan's defaults filled in.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Optics {
    /// The narrowest and the widest field of view. They are equal for a fixed lens.
    pub fov: [f64; 2],
    /// At those two ends.
    pub vertical_fov: Option<[f64; 2]>,
    pub pixels: Option<f64>,
    /// At the widest field of view. It wins over `pixels`.
    pub detect: Option<f64>,
    /// May be infinite.
    pub range: f64,
    /// Between the headings that are tried.
    pub step: f64,
    /// That of the camera, or of a model where its pole or zone gives none.
    pub height: Option<f64>,
    /// One that is stated, and so is kept.
    pub tilt: Option<f64>,
    pub heads: usize,
    /// Whether it may hang in an outdoor zone.
    pub outdoor: bool,
}

impl Default for Optics {
    fn default() -> Self {
        let (vertical_fov, pixels, detect, height, tilt) = Default::default();
        Self {
            fov: [90.0; 2],
            vertical_fov,
            pixels,
            detect,
            range: f64::INFINITY,
            step: 1.0,
            height,
            tilt,
            heads: 1,
            outdoor: true,
        }
    }
}

impl Optics {
    /// The vertical field of view at the zoom `fov`, if the picture has a top and a bottom.
    pub fn vertical_fov_at(&self, fov: f64) -> Option<f64> {
        let ([narrow, wide], [least, most]) = (self.fov, self.height.and(self.vertical_fov)?);
        Some(if wide > narrow {
            least + (most - least) * ((fov - narrow) / (wide - narrow)).clamp(0.0, 1.0)
        } else {
            most
        })
    }

    /// The pixels per metre one metre away at the zoom `fov`, or 0 if that is not known.
    pub fn sharpness(&self, fov: f64) -> f64 {
        let zoom = if self.fov[0] < self.fov[1] { self.fov[1] / fov } else { 1.0 };
        let by_pixels = self.pixels.map(|pixels| pixels / fov.to_radians());
        self.detect.map(|metres| DETECTION * metres * zoom).or(by_pixels).unwrap_or(0.0)
    }

    /// The tilt at the zoom `fov` where none is searched for: the top of the picture is level, or the picture is.
    pub fn usual_tilt(&self, fov: f64, target_height: f64) -> f64 {
        let is_above = self.height.is_some_and(|height| height > target_height);
        self.vertical_fov_at(fov)
            .map_or(0.0, |vertical| self.tilt.unwrap_or(if is_above { vertical / 2.0 } else { 0.0 }))
    }

    /// The lens of a camera `at` a point that is set to `head`.
    #[inline]
    pub fn lens(&self, at: Point, head: Head) -> Lens {
        let vertical_fov = self.vertical_fov_at(head.fov);
        Lens {
            at,
            height: self.height,
            heading: head.heading,
            tilt: vertical_fov.map_or(0.0, |_| head.tilt),
            fov: head.fov,
            vertical_fov,
            sharpness: self.sharpness(head.fov),
            range: self.range,
        }
    }
}

/// A kind of camera that may be added.
#[derive(Debug, Clone, PartialEq)]
pub struct Model {
    /// Its place among the plan's models, or `None` for the default camera.
    pub place: Option<usize>,
    pub optics: Optics,
    /// What one counts for in the search: its price with its installation in hundredths, or 1. A search needs it
    /// to be above 0.
    pub cost: u64,
}

/// How one sensor is set.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Head {
    pub heading: f64,
    pub tilt: f64,
    pub fov: f64,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Camera {
    pub floor: usize,
    pub at: Point,
    /// Its place among the plan's models.
    pub model: Option<usize>,
    /// With its own height.
    pub optics: Optics,
    /// Empty if it has no heading yet, and so sees nothing.
    pub heads: Vec<Head>,
}

impl Camera {
    /// What it is on another mount, which costs nothing.
    pub(crate) fn as_model(&self) -> Model {
        Model { place: self.model, optics: self.optics, cost: 0 }
    }

    pub fn lenses(&self) -> impl Iterator<Item = Lens> {
        self.heads.iter().map(|&head| self.optics.lens(self.at, head))
    }
}
