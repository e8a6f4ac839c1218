//! What the lengths of a drawing or a map rest on.

use crate::message::Message;

/// The scale that a drawing, an image or a ROS map was read at.
///
/// ```
/// let reading = floorsight::read_file("examples/pharmacy.dxf", &floorsight::ReadOptions::new())?;
/// let scale = reading.scale.expect("a drawing has a scale");
/// assert!(scale.is_supported && scale.sentence.to_string().contains("as the DXF declares"));
/// # Ok::<(), floorsight::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scale {
    /// One whole sentence: what the scale is, and what it rests on.
    pub sentence: Message,
    /// False if it is a mere guess. The plan can then be looked at, but no length in it can be trusted.
    pub is_supported: bool,
}

impl Scale {
    pub(super) fn new(sentence: &str, is_supported: bool) -> Self {
        Self { sentence: Message::new(sentence), is_supported }
    }

    /// The scale of an image that has `metres` in a pixel, `because` of something.
    pub(super) fn of_pixels(metres: f64, because: &str) -> Self {
        Self::new(&format!("A pixel is {} m, {because}.", rounded(metres)), true)
    }
}

/// To three digits.
pub(super) fn rounded(number: f64) -> f64 {
    format!("{number:.2e}").parse().unwrap_or(number)
}
