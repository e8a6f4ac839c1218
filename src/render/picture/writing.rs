//! One line of text: its look, its width, and where a long one breaks.

use serde::Serialize;

use super::list::{Figure, Shape};
use super::paint::Colour;

/// A way to write one line of text.
#[derive(Debug, Clone, Copy, Serialize)]
pub(super) struct Type {
    pub(super) size: f64,
    pub(super) colour: Colour,
    pub(super) bold: bool,
    pub(super) anchor: &'static str,
    /// A white rim keeps it legible over lines.
    pub(super) halo: bool,
}

impl Type {
    pub(super) const fn new(size: f64, colour: Colour) -> Self {
        Self { size, colour, bold: false, anchor: "start", halo: false }
    }

    pub(super) const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub(super) const fn centred(self) -> Self {
        Self { anchor: "middle", ..self }
    }

    pub(super) const fn flush_right(self) -> Self {
        Self { anchor: "end", ..self }
    }

    pub(super) fn width(self, text: &str) -> f64 {
        super::lettering::width(text, self.size) * if self.bold { 1.08 } else { 1.0 }
    }

    /// `text` with the middle of its height at `y`.
    pub(super) fn write(self, x: f64, y: f64, text: &str) -> Figure {
        Shape::Text { text: text.to_owned(), at: [x, y + self.size * 0.36], writing: self }.into()
    }

    /// `text` in lines of at most `room` pixels, broken at spaces where it has any.
    pub(super) fn wrap(self, text: &str, room: f64) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ').filter(|word| !word.is_empty()) {
            match lines.last_mut() {
                Some(line) if self.width(&format!("{line} {word}")) <= room => *line += &format!(" {word}"),
                _ => lines.extend(self.split_word(word, room)),
            }
        }
        lines
    }

    fn split_word(self, word: &str, room: f64) -> Vec<String> {
        let mut parts: Vec<String> = Vec::new();
        for character in word.chars() {
            match parts.last_mut() {
                Some(part) if self.width(&format!("{part}{character}")) <= room => part.push(character),
                _ => parts.push(character.into()),
            }
        }
        parts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapped_text_keeps_its_letters_and_its_room() {
        let (writing, text) =
            (Type::new(13.0, super::super::palette::INK), format!("no camera sees {} at all", "금고".repeat(40)));
        let lines = writing.wrap(&text, 200.0);
        assert!(lines.iter().all(|line| writing.width(line) <= 200.0));
        assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
    }
}
