//! Users' text, made safe to show on a terminal.

use std::borrow::Cow;

/// `text` as one line that can only be read: each character that could move the cursor, start an
/// escape sequence or reorder the line is spelt out, as in `\n` or `\u{1b}`.
pub fn inert(text: &str) -> Cow<'_, str> {
    spelt_out(text, acts, |character| character.escape_default().to_string())
}

/// JSON that reads as `text` does, with what its writer lets through of such characters escaped.
#[cfg(feature = "cli")]
pub fn inert_json(text: &str) -> Cow<'_, str> {
    spelt_out(
        text,
        |character| character > '~' && acts(character),
        |character| format!("\\u{:04x}", u32::from(character)),
    )
}

fn spelt_out(text: &str, acts: impl Fn(char) -> bool + Copy, spell: fn(char) -> String) -> Cow<'_, str> {
    // No printable ASCII acts, and a fold tests many bytes at once.
    if text.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~')) || !text.contains(acts) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if acts(character) { safe += &spell(character) } else { safe.push(character) }
    }
    Cow::Owned(safe)
}

/// The columns that inert `text` takes on a terminal.
#[cfg(feature = "editor")]
pub fn width(text: &str) -> usize {
    unicode_width::UnicodeWidthStr::width(text)
}

/// Control characters, line and paragraph separators, and the marks that set the direction of writing.
pub fn acts(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;

    #[test]
    fn characters_that_act_on_a_terminal_are_spelt_out() {
        assert_eq!(inert("a\u{1b}[2J\r\n\u{9b}\u{202e}b"), r"a\u{1b}[2J\r\n\u{9b}\u{202e}b");
    }

    #[test]
    fn ordinary_names_are_kept_and_measured_in_columns() {
        assert_eq!(inert(r#"로비 "é" C:\maps"#), r#"로비 "é" C:\maps"#);
        assert_eq!(width("로비 1"), 6);
    }
}
