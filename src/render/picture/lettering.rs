//! Fonts: how wide a text is, and whether a PNG can show it.
//!
//! Noto Sans is built in. The system's fonts are loaded only for a character that it lacks.

use std::cell::RefCell;
use std::sync::{Arc, LazyLock};

use resvg::usvg::fontdb::{Database, ID, Source, Style};
use rustc_hash::FxHashMap;
use skrifa::prelude::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};
use unicode_width::UnicodeWidthChar;

use crate::render::text::inert;

/// For a reader without the first, the others are no wider.
pub(super) const FAMILIES: &str = "'Noto Sans', 'Segoe UI', Helvetica, Arial, sans-serif";

/// In characters.
const LONGEST_SENTENCE: usize = 600;

static REGULAR: LazyLock<FontRef> =
    LazyLock::new(|| FontRef::new(notosans::REGULAR_TTF).expect("the built-in font is sound"));

/// The width in pixels of `text` at a font `size`. A character that the built-in font lacks gets a generous guess.
pub(super) fn width(text: &str, size: f64) -> f64 {
    let (characters, metrics) = (REGULAR.charmap(), REGULAR.glyph_metrics(Size::new(100.0), LocationRef::default()));
    let advance = |character: char| match characters.map(character).and_then(|glyph| metrics.advance_width(glyph)) {
        Some(advance) => f64::from(advance) / 100.0,
        None => [0.0, 0.75, 1.1][character.width().unwrap_or(1).min(2)],
    };
    text.chars().map(advance).sum::<f64>() * size
}

/// Decides which of the user's names a picture can show.
pub(in crate::render) struct Lettering {
    /// Whether we draw the letters ourselves. Otherwise the reader's program finds the fonts.
    raster: bool,
    system: RefCell<Option<Database>>,
    /// The system's font for each character that was looked for there.
    found: RefCell<FxHashMap<char, Option<ID>>>,
    left_out: RefCell<Vec<String>>,
}

impl Lettering {
    pub(in crate::render) fn new(raster: bool) -> Self {
        Self { raster, system: RefCell::default(), found: RefCell::default(), left_out: RefCell::default() }
    }

    /// `name` on one line and cut to `room` pixels at 12 pixels high, or `None` if it is blank or no font has it.
    pub(super) fn name(&self, name: &str, room: f64) -> Option<String> {
        let whole = inert(name.trim());
        let mut used = 0.0;
        let fits = |character: &char| {
            used += width(character.encode_utf8(&mut [0; 4]), 12.0).max(0.5);
            used <= room
        };
        let mut shown: String = whole.chars().take_while(fits).collect();
        if shown.len() < whole.len() {
            shown.push('…');
        }
        if self.raster && !shown.chars().all(|character| self.can_draw(character)) {
            self.left_out.borrow_mut().push(shown);
            return None;
        }
        (!shown.is_empty()).then_some(shown)
    }

    /// A `sentence` that may quote the user's names, on one line and not endless. What no font has becomes "?".
    pub(super) fn sentence(&self, sentence: &str) -> String {
        let whole = inert(sentence);
        let drawn = |character| if !self.raster || self.can_draw(character) { character } else { '?' };
        let shown: String = whole.chars().take(LONGEST_SENTENCE).map(drawn).collect();
        if whole.chars().count() > LONGEST_SENTENCE { shown + "…" } else { shown }
    }

    fn can_draw(&self, character: char) -> bool {
        REGULAR.charmap().map(character).is_some()
            || character.width() == Some(0)
            || self.found.borrow_mut().entry(character).or_insert_with(|| self.system_font(character)).is_some()
    }

    /// The system's font with `character` that looks most like the built-in one.
    fn system_font(&self, character: char) -> Option<ID> {
        let mut system = self.system.borrow_mut();
        let fonts = system.get_or_insert_with(|| {
            let mut fonts = Database::new();
            fonts.load_system_fonts();
            fonts
        });
        let mut faces: Vec<_> = fonts.faces().collect();
        faces.sort_by_key(|face| {
            let name = &face.post_script_name;
            (face.style != Style::Normal, face.weight.0.abs_diff(400), !name.contains("Sans"), face.monospaced, name)
        });
        let has = |data: &[u8], index| FontRef::from_index(data, index).ok()?.charmap().map(character);
        faces.iter().map(|face| face.id).find(|&id| fonts.with_face_data(id, has).flatten().is_some())
    }

    /// The built-in fonts, then those of the system that a name needs.
    pub(super) fn fonts(&self) -> Database {
        let mut fonts = Database::new();
        for data in [notosans::REGULAR_TTF, notosans::BOLD_TTF] {
            fonts.load_font_source(Source::Binary(Arc::new(data)));
        }
        let found = self.found.borrow();
        for face in self.system.borrow().iter().flat_map(Database::faces) {
            if found.values().any(|&id| id == Some(face.id)) {
                fonts.push_face_info(face.clone());
            }
        }
        fonts
    }

    /// Says which names were left out, if any was.
    pub(super) fn warning(&self) -> Option<String> {
        let left_out = self.left_out.borrow();
        (!left_out.is_empty()).then(|| {
            let names = crate::message::some_of(left_out.iter().map(|name| format!("\"{name}\"")), 1);
            format!(
                "no font on this system has the letters of {names}, so the picture leaves such names out \
                 and shows those cameras by number; install a font for them, or write an .svg"
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn latin_name_needs_no_system_font() {
        let lettering = Lettering::new(true);
        assert_eq!(lettering.name("Entrée Süd", 200.0).as_deref(), Some("Entrée Süd"));
        assert!(lettering.system.borrow().is_none() && lettering.warning().is_none());
    }

    #[test]
    fn name_without_a_font_is_left_out_of_a_png_with_a_warning() {
        let lettering = Lettering { system: RefCell::new(Some(Database::new())), ..Lettering::new(true) };
        assert_eq!(lettering.name("로비", 200.0), None);
        assert_eq!(lettering.sentence("no camera sees 로비"), "no camera sees ??");
        assert!(lettering.warning().unwrap().contains("로비"));
        assert_eq!(Lettering::new(false).name("로비", 200.0).as_deref(), Some("로비"));
    }

    #[test]
    fn long_name_is_cut_to_its_room() {
        let shown = Lettering::new(false).name(&"W".repeat(500), 100.0).unwrap();
        assert!(shown.ends_with('…') && (90.0..115.0).contains(&width(&shown, 12.0)));
    }
}
