//! The units that people are shown. Plans and results hold metres whatever these are.

use serde::{Deserialize, Serialize};

/// The units in which text and pictures give lengths, areas and densities.
///
/// ```
/// use floorsight::Units;
///
/// assert_eq!([Units::Metres, Units::Feet].map(|units| units.length(2.8)), ["2.8 m", "9 ft 2 in"]);
/// assert_eq!(Units::Feet.density(250.0), "76.2 px/ft");
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Units {
    /// Metres, square metres and pixels per metre.
    #[default]
    #[serde(rename = "m")]
    Metres,
    /// Feet and inches, square feet and pixels per foot.
    #[serde(rename = "ft")]
    Feet,
}

impl Units {
    /// `m` or `ft`.
    pub fn symbol(self) -> &'static str {
        if self == Self::Feet { "ft" } else { "m" }
    }

    /// The metres in one.
    pub fn size(self) -> f64 {
        if self == Self::Feet { 0.3048 } else { 1.0 }
    }

    pub(crate) fn of_metres(self, metres: f64) -> f64 {
        metres / self.size()
    }

    pub(crate) fn of_area(self, square_metres: f64) -> f64 {
        square_metres / self.size().powi(2)
    }

    pub(crate) fn of_density(self, pixels_per_metre: f64) -> f64 {
        pixels_per_metre * self.size()
    }

    /// So many `metres` in words. Feet are given to the nearest inch.
    pub fn length(self, metres: f64) -> String {
        let inches = metres / 0.0254;
        match (self, (inches.round() / 12.0).floor(), inches.round() % 12.0) {
            (Self::Metres, ..) => format!("{} m", decimal(metres)),
            (_, feet, _) if feet < 1.0 && metres != 0.0 => format!("{} in", decimal((inches * 10.0).round() / 10.0)),
            (_, feet, 0.0) => format!("{feet} ft"),
            (_, feet, inches) => format!("{feet} ft {inches} in"),
        }
    }

    /// So many `square_metres` in words.
    pub fn area(self, square_metres: f64) -> String {
        format!("{} {}²", decimal(self.of_area(square_metres)), self.symbol())
    }

    /// So many `pixels_per_metre` in words.
    pub fn density(self, pixels_per_metre: f64) -> String {
        format!("{} px/{}", decimal(self.of_density(pixels_per_metre)), self.symbol())
    }

    /// A `point` of the map in words, as in "x 1.5 m, y 20 m".
    pub fn point(self, point: [f64; 2]) -> String {
        let ([x, y], unit) = (point.map(|metres| decimal(self.of_metres(metres))), self.symbol());
        format!("x {x} {unit}, y {y} {unit}")
    }
}

/// To two decimals at most, or two digits if that would show nothing.
pub(crate) fn decimal(number: f64) -> String {
    let places = if number == 0.0 { 2 } else { (1 - number.abs().log10().floor() as i32).clamp(2, 9) as usize };
    format!("{:.places$}", number + 0.0).trim_end_matches('0').trim_end_matches('.').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::Length;

    #[test]
    fn a_length_in_feet_reads_back_to_within_half_an_inch() {
        let shown = [0.0, 0.1, 0.3047, 3.6576, 3.65, 2.8].map(|metres| Units::Feet.length(metres));
        assert_eq!(shown, ["0 ft", "3.9 in", "1 ft", "12 ft", "12 ft", "9 ft 2 in"]);
        for metres in (0..3000).map(|step| f64::from(step) * 0.0137) {
            let read = Units::Feet.length(metres).parse::<Length>().unwrap().metres();
            assert!((read - metres).abs() <= 0.0127 + 1e-6, "{metres} reads as {read}");
        }
    }
}
