//! The layers of a PDF that the interpreter does not report: those that are off, and those of whole forms.

use std::borrow::Cow;

use hayro_interpret::hayro_syntax::Pdf;
use hayro_interpret::hayro_syntax::object::{self, Array, Dict, Stream};
use hayro_interpret::hayro_syntax::page::Page;
use rustc_hash::FxHashMap;

use crate::formats::text::decode_undeclared;

/// A file with no layers, in whose name the interpreter draws all of another's.
pub(super) const NO_LAYERS: &[u8] = b"%PDF-1.4\n1 0 obj\n<</Type/Catalog/Pages 2 0 R>>\nendobj\n\
    2 0 obj\n<</Type/Pages/Kids[3 0 R]/Count 1>>\nendobj\n3 0 obj\n<</Type/Page/Parent 2 0 R>>\nendobj\n\
    trailer\n<</Root 1 0 R>>\n%%EOF";

/// The text under `key`.
pub(super) fn text(dict: &Dict, key: &str) -> Option<String> {
    let string = dict.get::<object::String>(key)?;
    let bytes = &string.as_bytes()[..string.as_bytes().len().min(512)];
    Some(decode_undeclared(bytes).into_owned())
}

/// The names of the layers that are off when the file is opened.
pub(super) fn off(pdf: &Pdf) -> Vec<String> {
    let list = || {
        pdf.xref().get::<Dict>(pdf.xref().root_id())?.get::<Dict>("OCProperties")?.get::<Dict>("D")?.get::<Array>("OFF")
    };
    list().iter().flat_map(|list| list.iter::<Dict>()).filter_map(|layer| text(&layer, "Name")).take(10_000).collect()
}

/// The commands of `page`, in which each form that has a layer is marked with it as other content is.
pub(super) fn marked<'a>(page: &'a Page) -> Cow<'a, [u8]> {
    let (commands, forms) = (page.page_stream().unwrap_or_default(), &page.resources().x_objects);
    let layer = |name: object::Name| {
        let layer = text(&forms.get::<Stream>(&name)?.dict().get::<Dict>("OC")?, "Name")?;
        Some((name.as_str().as_bytes().to_vec(), String::from_iter(layer.bytes().map(|byte| format!("{byte:02x}")))))
    };
    let layers = FxHashMap::from_iter(forms.keys().filter_map(layer));
    if layers.is_empty() {
        return commands.into();
    }
    let mut pieces = commands.split(|&byte| byte == b'/');
    let mut marked = pieces.next().unwrap_or_default().to_vec();
    for piece in pieces {
        let (name, rest) = piece.split_at(piece.iter().position(u8::is_ascii_whitespace).unwrap_or(0));
        match layers.get(name).zip(rest.trim_ascii_start().strip_prefix(b"Do")) {
            Some((layer, rest)) => {
                marked.extend([format!("/OC<</Name<{layer}>>>BDC/").as_bytes(), name, b" Do EMC", rest].concat())
            }
            None => marked.extend([b"/", piece].concat()),
        }
    }
    marked.into()
}
