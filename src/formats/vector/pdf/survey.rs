//! Measures a page before it is drawn. The interpreter unpacks streams of any size, follows forms without end, and
//! passes over damage in silence.

use std::io::{self, Read};

use flate2::bufread::ZlibDecoder;
use hayro_interpret::hayro_syntax::Filter;
use hayro_interpret::hayro_syntax::content::TypedIter;
use hayro_interpret::hayro_syntax::content::ops::TypedInstruction;
use hayro_interpret::hayro_syntax::object::{Array, Dict, Object, ObjectIdentifier, Stream};
use hayro_interpret::hayro_syntax::page::Page;
use memchr::memmem;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::{Error, Result};

/// The most bytes that the streams of one page, or the tables of a file, unpack to.
const MAX_UNPACKED: u64 = 512 << 20;

/// The most bytes of drawing commands, counting those of a form each time it is drawn.
const MAX_COMMANDS: u64 = 128 << 20;

/// What setting up a form is counted as, in bytes.
const FORM_COST: u64 = 200;

const MAX_DEPTH: usize = 32;

/// Keys that lead to what is never drawn.
const UNDRAWN: [&str; 6] = ["Parent", "P", "Metadata", "PieceInfo", "Pattern", "Shading"];

pub(super) fn damaged(cause: &str) -> Error {
    Error::input(format!("the PDF is damaged: {cause}")).with_help("export or download it again")
}

fn too_large() -> Error {
    Error::limit("the PDF passes the limit of 512 MiB unpacked, or 128 MiB of drawing commands on a page")
}

fn too_deep() -> Error {
    Error::limit(format!("the PDF's objects pass the limit of {MAX_DEPTH} within one another"))
}

/// Takes what `packed` unpacks to from `room`, and says whether it is whole.
fn unpacks(packed: &[u8], room: &mut u64) -> Result<bool> {
    let mut decoder = ZlibDecoder::new(packed).take(*room);
    let is_whole = io::copy(&mut decoder, &mut io::sink()).is_ok();
    *room = decoder.limit();
    if *room == 0 { Err(too_large()) } else { Ok(is_whole) }
}

/// Checks what is unpacked in opening a file: its tables of objects.
pub(super) fn file(bytes: &[u8]) -> Result<()> {
    let end = bytes.iter().rposition(|byte| byte.is_ascii_graphic()).unwrap_or(0);
    if memmem::find(&bytes[end.saturating_sub(4096)..], b"%%EOF").is_none() {
        return Err(damaged("it is cut short"));
    }
    let (mut room, mut done) = (MAX_UNPACKED, 0);
    for at in memmem::find_iter(bytes, b"stream") {
        let head = &bytes[at.saturating_sub(400).max(done)..at];
        if [&b"/ObjStm"[..], b"/XRef"].iter().any(|kind| memmem::find(head, kind).is_some()) {
            unpacks(bytes[at + 6..].trim_ascii_start(), &mut room)?;
        }
        done = at;
    }
    Ok(())
}

pub(super) fn page(page: &Page) -> Result<()> {
    let mut survey = Survey { room: MAX_UNPACKED, seen: FxHashSet::default(), costs: FxHashMap::default() };
    let contents = page.raw().get::<Array>("Contents").map(|list| list.iter::<Stream>().collect());
    let contents: Vec<Stream> = contents.or_else(|| Some(vec![page.raw().get("Contents")?])).unwrap_or_default();
    if contents.is_empty() && page.raw().get_ref("Contents").is_some() {
        return Err(damaged("the content of the page is missing"));
    }
    contents.iter().try_for_each(|stream| survey.stream(stream, true))?;
    let resources = page.resources();
    for fonts in [&resources.fonts, &resources.color_spaces] {
        survey.object(Object::Dict(fonts.clone()), 0)?;
    }
    survey.cost(page.page_stream().unwrap_or_default(), &resources.x_objects, 0).map(drop)
}

struct Survey {
    room: u64,
    seen: FxHashSet<ObjectIdentifier>,
    /// The bytes of commands that drawing each form takes, or `None` while it is being counted.
    costs: FxHashMap<ObjectIdentifier, Option<u64>>,
}

impl Survey {
    fn stream(&mut self, stream: &Stream, is_content: bool) -> Result<()> {
        let filters = stream.filters();
        if filters.iter().filter(|filter| matches!(filter, Filter::FlateDecode | Filter::LzwDecode)).count() > 1 {
            return Err(Error::limit("a stream of the PDF is packed twice over, so its size cannot be checked"));
        }
        let packed = stream.raw_data();
        if filters.first() == Some(&Filter::FlateDecode)
            && !unpacks(&packed, &mut self.room)?
            && is_content
            && !packed.is_empty()
        {
            return Err(damaged("the content of the page does not unpack"));
        }
        Ok(())
    }

    /// Checks every stream that `object` leads to.
    fn object(&mut self, object: Object, depth: usize) -> Result<()> {
        let dict = match object {
            _ if depth > MAX_DEPTH => return Err(too_deep()),
            Object::Array(items) => return items.iter::<Object>().try_for_each(|item| self.object(item, depth + 1)),
            Object::Stream(stream) if self.seen.insert(stream.obj_id()) => {
                self.stream(&stream, false)?;
                stream.dict().clone()
            }
            Object::Dict(dict) => dict,
            _ => return Ok(()),
        };
        for key in dict.keys().filter(|key| !UNDRAWN.contains(&key.as_str()) && key.as_str() != "Resources") {
            self.room = self.room.checked_sub(FORM_COST).filter(|&room| room > 0).ok_or_else(too_large)?;
            dict.get::<Object>(&key).into_iter().try_for_each(|value| self.object(value, depth + 1))?;
        }
        Ok(())
    }

    /// The bytes of `commands` and of the forms that they draw, which are among `forms`.
    fn cost(&mut self, commands: &[u8], forms: &Dict, depth: usize) -> Result<u64> {
        let (mut cost, mut steps) = (commands.len() as u64, TypedIter::new(commands));
        let draws_forms = !forms.is_empty();
        while let Some(step) = steps.next().filter(|_| draws_forms && cost <= MAX_COMMANDS) {
            let TypedInstruction::XObject(name) = step else { continue };
            cost += FORM_COST
                + match forms.get_ref(name.0).and_then(|id| self.costs.get(&id.into())) {
                    Some(&Some(known)) => known,
                    Some(None) => return Err(damaged("its forms are nested in a circle")),
                    None => forms.get::<Stream>(name.0).map_or(Ok(0), |form| self.form(&form, forms, depth))?,
                };
        }
        if cost > MAX_COMMANDS { Err(too_large()) } else { Ok(cost) }
    }

    fn form(&mut self, form: &Stream, outer: &Dict, depth: usize) -> Result<u64> {
        if depth > MAX_DEPTH {
            return Err(too_deep());
        }
        self.costs.insert(form.obj_id(), None);
        let mut cost = 0;
        if form.dict().contains_key("BBox") {
            self.stream(form, true)?;
            let resources = form.dict().get::<Dict>("Resources").unwrap_or_default();
            resources.get::<Object>("Font").into_iter().try_for_each(|fonts| self.object(fonts, 0))?;
            let commands = form.decoded().map_err(|_| damaged("a form does not unpack"))?;
            cost =
                self.cost(&commands, &resources.get::<Dict>("XObject").unwrap_or_else(|| outer.clone()), depth + 1)?;
        } else {
            self.object(Object::Stream(form.clone()), 0)?;
        }
        self.costs.insert(form.obj_id(), Some(cost));
        Ok(cost)
    }
}
