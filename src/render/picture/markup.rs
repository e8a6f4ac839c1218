//! The few SVG elements that every picture is made of, and the one way that users' text gets into markup.

use super::space::Point;
use crate::render::text::inert;

/// `text` as character data or a quoted attribute of XML or HTML. Characters that XML forbids are spelt out.
pub(in crate::render) fn escape(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in inert(text).chars() {
        match character {
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '&' => safe += "&amp;",
            '"' => safe += "&quot;",
            '\'' => safe += "&#39;",
            '\u{fffe}' | '\u{ffff}' => safe.extend(character.escape_default()),
            _ => safe.push(character),
        }
    }
    safe
}

/// To a hundredth of a pixel, which prints short.
pub(super) fn round(pixels: f64) -> f64 {
    (pixels * 100.0).round() / 100.0 + 0.0
}

/// `content` with its origin moved to `at`.
pub(super) fn moved(at: Point, content: &str) -> String {
    format!(r#"<g transform="translate({} {})">{content}</g>"#, round(at.x), round(at.y))
}

/// `content` with its origin at `at`, as a mark: it keeps its size when the report's floor is zoomed.
pub(super) fn mark(at: Point, class: &str, content: &str) -> String {
    moved(at, &format!(r#"<g class="{}">{content}</g>"#, format!("mark {class}").trim_end()))
}

/// The attributes for a `fill`, and for a `stroke` of `width` unless that is "none".
pub(super) fn colours(fill: &str, stroke: &str, width: f64) -> String {
    // Office programs do not read #rrggbbaa.
    let colour = |name: &str, value: &str| match value.get(7..).map(|alpha| u8::from_str_radix(alpha, 16)) {
        Some(Ok(alpha)) if value.starts_with('#') => {
            format!(r#"{name}="{}" {name}-opacity="{}""#, &value[..7], round(f64::from(alpha) / 255.0))
        }
        _ => format!(r#"{name}="{value}""#),
    };
    match stroke {
        "none" => colour("fill", fill),
        _ => format!(r#"{} {} stroke-width="{}""#, colour("fill", fill), colour("stroke", stroke), width as f32),
    }
}

pub(super) fn shape(path: &str, fill: &str, stroke: &str, width: f64) -> String {
    format!(r#"<path d="{path}" {}/>"#, colours(fill, stroke, round(width)))
}

/// A disc about the origin.
pub(super) fn disc(radius: f64, fill: &str, stroke: &str, width: f64) -> String {
    format!(r#"<circle r="{}" {}/>"#, round(radius), colours(fill, stroke, round(width)))
}

/// A rounded rectangle about the origin.
pub(super) fn plate(width: f64, height: f64, fill: &str, stroke: &str) -> String {
    let [x, y, width, height] = [-width / 2.0, -height / 2.0, width, height].map(round);
    format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="3" {}/>"#, colours(fill, stroke, 1.0))
}

/// A way to write one line of text.
#[derive(Debug, Clone, Copy)]
pub(super) struct Type {
    size: f64,
    colour: &'static str,
    bold: bool,
    anchor: &'static str,
}

impl Type {
    pub(super) const fn new(size: f64, colour: &'static str) -> Self {
        Self { size, colour, bold: false, anchor: "start" }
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
    pub(super) fn write(self, x: f64, y: f64, text: &str) -> String {
        let Self { size, colour, bold, anchor } = self;
        let [x, y, size] = [x, y + size * 0.36, size].map(round);
        let weight = if bold { r#" font-weight="700""# } else { "" };
        let style = format!(r#"font-size="{size}" fill="{colour}" text-anchor="{anchor}"{weight}"#);
        format!(r#"<text x="{x}" y="{y}" {style}>{}</text>"#, escape(text))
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
        let (writing, text) = (Type::new(13.0, "#000"), format!("no camera sees {} at all", "금고".repeat(40)));
        let lines = writing.wrap(&text, 200.0);
        assert!(lines.iter().all(|line| writing.width(line) <= 200.0));
        assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
    }
}
