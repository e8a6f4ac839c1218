//! A kind of camera as plain data. A file gives both ends of a zoom under one key, and Rust has a field for each.

use serde::de::{Deserializer, Error, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};

use crate::plan::lengths;

macro_rules! model {
    ($($(#[$about:meta])* $key:ident: $type:ty,)*) => {
        /// A kind of camera.
        #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "Keys"))]
        #[serde(from = "Keys", into = "Keys")]
        #[non_exhaustive]
        pub struct ModelEntry {
            /// The field of view in degrees, and the widest of a zoom lens. Default 90.
            pub fov: Option<f64>,
            /// The narrowest field of view of a zoom lens. A file writes `fov = [30, 108]`.
            pub min_fov: Option<f64>,
            /// The vertical field of view in degrees that goes with `fov`.
            pub vertical_fov: Option<f64>,
            /// The one that goes with `min_fov`. A file writes `vertical_fov = [17, 58]`.
            pub min_vertical_fov: Option<f64>,
            $($(#[$about])* pub $key: Option<$type>,)*
        }

        /// A kind of camera.
        #[derive(Serialize, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(deny_unknown_fields, expecting = "a model, written [model.NAME]")]
        struct Keys {
            /// The field of view in degrees, or both ends of a zoom, as in [30, 108]. Default 90.
            #[cfg_attr(test, schemars(with = "Option<f64>", extend("type" = ["number", "array"])))]
            fov: Option<Angle>,
            /// The vertical field of view in degrees, or both ends of a zoom.
            #[cfg_attr(test, schemars(with = "Option<f64>", extend("type" = ["number", "array"])))]
            vertical_fov: Option<Angle>,
            $($(#[$about])* $key: Option<$type>,)*
        }

        impl From<Keys> for ModelEntry {
            fn from(Keys { fov, vertical_fov, $($key),* }: Keys) -> Self {
                let [(min_fov, fov), (min_vertical_fov, vertical_fov)] = [fov, vertical_fov].map(Angle::ends);
                Self { fov, min_fov, vertical_fov, min_vertical_fov, $($key),* }
            }
        }

        impl From<ModelEntry> for Keys {
            fn from(ModelEntry { fov, min_fov, vertical_fov, min_vertical_fov, $($key),* }: ModelEntry) -> Self {
                Self { fov: Angle::of(min_fov, fov), vertical_fov: Angle::of(min_vertical_fov, vertical_fov), $($key),* }
            }
        }
    };
}

model! {
    /// How far the camera sees, in metres. Default unlimited.
    #[serde(default, deserialize_with = "lengths")]
    range: f64,
    /// The degrees between the headings that are tried. Default 15 on a grid, and 1 in a building.
    step: f64,
    /// The pixels across the picture.
    pixels: f64,
    /// The datasheet's distance in metres for 25 pixels per metre, at the widest angle. It wins over `pixels`.
    #[serde(default, deserialize_with = "lengths")]
    detect: f64,
    /// The metres from the floor up to the camera.
    #[serde(default, deserialize_with = "lengths")]
    height: f64,
    /// The metres from the floor up to what is looked at. Default 1.6.
    #[serde(default, deserialize_with = "lengths")]
    target_height: f64,
    /// The degrees that the camera looks down.
    tilt: f64,
    /// How many sensors it has, each with these optics and an aim of its own. Default 1.
    heads: i64,
    /// It is made for the open air. If any model says so, only such models go in an outdoor zone.
    outdoor: bool,
    /// What one costs, with two decimals at most. Without it, `place` adds none.
    price: f64,
    /// What it costs to put one up. The search adds it to the price.
    install: f64,
    /// The watts that one draws.
    watts: f64,
    /// The megabits a second that one sends.
    mbps: f64,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Angle {
    Fixed(f64),
    Zoom([f64; 2]),
}

impl Angle {
    fn of(least: Option<f64>, most: Option<f64>) -> Option<Self> {
        most.map(|most| least.map_or(Self::Fixed(most), |least| Self::Zoom([least, most])))
    }

    fn ends(angle: Option<Self>) -> (Option<f64>, Option<f64>) {
        match angle {
            None => (None, None),
            Some(Self::Fixed(degrees)) => (None, Some(degrees)),
            Some(Self::Zoom([one, other])) if one > other => (Some(other), Some(one)),
            Some(Self::Zoom([one, other])) => (Some(one), Some(other)),
        }
    }
}

impl<'de> Deserialize<'de> for Angle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;

        impl<'de> Visitor<'de> for Either {
            type Value = Angle;

            fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                out.write_str("a number, or the two ends of a zoom, as in [30, 108]")
            }

            fn visit_f64<E: Error>(self, number: f64) -> Result<Angle, E> {
                Ok(Angle::Fixed(number))
            }

            fn visit_i64<E: Error>(self, number: i64) -> Result<Angle, E> {
                self.visit_f64(number as f64)
            }

            fn visit_u64<E: Error>(self, number: u64) -> Result<Angle, E> {
                self.visit_f64(number as f64)
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Angle, A::Error> {
                let ends = std::iter::from_fn(|| list.next_element().transpose()).collect::<Result<Vec<f64>, _>>()?;
                let wrong = |ends: Vec<f64>| Error::custom(format!("a zoom has two ends, not {}", ends.len()));
                ends.try_into().map(Angle::Zoom).map_err(wrong)
            }
        }

        deserializer.deserialize_any(Either)
    }
}
