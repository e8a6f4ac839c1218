//! A line of text, and the strip of the sheet that it covers.

use kurbo::{Affine, Point, Vec2};

/// The height of a capital, as a share of the size of its font.
pub(super) const CAPITAL: f64 = 0.72;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Label {
    pub(super) group: usize,
    /// From the input, so it may hold any character.
    pub(crate) text: String,
    /// Its centre.
    pub(crate) at: Point,
    /// The direction that it is read in, of length 1.
    pub(super) way: Vec2,
    pub(super) width: f64,
    /// Of a capital.
    pub(crate) height: f64,
}

/// About how long `text` is in a usual font, in heights of a capital.
pub(super) fn length_of(text: &str) -> f64 {
    let advance = |letter: char| match letter {
        'i' | 'j' | 'l' | 'I' | 'f' | 't' | 'r' | ' ' | '.' | ',' | ':' | '/' | '-' | '\'' | '(' | ')' => 0.4,
        '\u{300}'..='\u{36f}' => 0.0,
        '\u{2e80}'.. => 1.3,
        _ if letter.is_uppercase() => 0.9,
        _ => 0.75,
    };
    text.chars().map(advance).sum()
}

impl Label {
    /// Text that runs to the right, in the first group.
    pub(super) fn level(text: String, at: Point, width: f64, height: f64) -> Self {
        Self { group: 0, text, at, way: Vec2::new(1.0, 0.0), width, height }
    }

    pub(super) fn placed(self, place: Affine) -> Self {
        let ahead = (place.with_translation(Vec2::ZERO) * self.way.to_point()).to_vec2();
        let stretch = ahead.hypot().max(f64::MIN_POSITIVE);
        let (width, height) = (self.width * stretch, self.height * place.determinant().abs() / stretch);
        Self { at: place * self.at, way: ahead / stretch, width, height, ..self }
    }

    /// How far `point` lies ahead of its centre, and above.
    pub(super) fn offset(&self, point: Point) -> Vec2 {
        Vec2::new(self.way.dot(point - self.at), self.way.cross(point - self.at))
    }
}
