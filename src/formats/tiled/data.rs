//! The tile ids of a layer: a list, or base64 that may be compressed. No more is unpacked than the layer's size calls for.

use std::borrow::Cow;
use std::fmt;
use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};

use crate::error::{Error, Result};
use crate::formats::text::{counted, quoted};
use crate::plan::MAX_CELLS;

/// The top four bits of an id flip and turn the tile.
pub(super) const ID_BITS: u32 = 0x0fff_ffff;

#[derive(Debug)]
pub(super) enum Data {
    Ids(Vec<u32>),
    Base64(String),
}

/// A rectangle of tiles, placed in tiles.
#[derive(Debug, serde::Deserialize)]
pub(super) struct Chunk {
    pub(super) x: i32,
    pub(super) y: i32,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) data: Data,
}

impl Chunk {
    /// One id for each tile, row by row, with the flips still on them.
    pub(super) fn ids(&self, compression: &str) -> Result<Cow<'_, [u32]>> {
        let expected = self.width as usize * self.height as usize;
        let ids = match &self.data {
            Data::Ids(ids) => Cow::Borrowed(&ids[..]),
            Data::Base64(text) => Cow::Owned(unpack(text, compression, expected)?),
        };
        let found = match ids.len() {
            found if found == expected => return Ok(ids),
            found if found > expected => "more tiles".to_owned(),
            found => counted(found, "tile"),
        };
        Err(Error::input(format!("the data holds {found}, but the size is {} by {}", self.width, self.height)))
    }
}

/// At most one id more than `expected`.
fn unpack(text: &str, compression: &str, expected: usize) -> Result<Vec<u32>> {
    let damaged = |cause: &dyn fmt::Display| Error::input(format!("the data is cut short or damaged: {cause}"));
    let digits: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let packed = STANDARD.decode(digits).map_err(|cause| damaged(&cause))?;
    let source: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(|cause| damaged(&cause))?),
        other => return Err(Error::input(format!("unknown compression {}", quoted(other)))),
    };
    let mut bytes = Vec::new();
    source.take(4 * (expected as u64 + 1)).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
    match bytes.as_chunks() {
        (ids, []) => Ok(ids.iter().map(|&id| u32::from_le_bytes(id)).collect()),
        _ => Err(damaged(&"it ends within a tile")),
    }
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(input: D) -> std::result::Result<Self, D::Error> {
        input.deserialize_any(DataVisitor)
    }
}

/// An untagged enum would first copy the list at 32 bytes an id.
struct DataVisitor;

impl<'de> Visitor<'de> for DataVisitor {
    type Value = Data;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a list of tile ids, or base64")
    }

    fn visit_str<E>(self, text: &str) -> std::result::Result<Data, E> {
        Ok(Data::Base64(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> std::result::Result<Data, A::Error> {
        let mut ids = Vec::new();
        while let Some(id) = list.next_element()? {
            if ids.len() == MAX_CELLS {
                return Err(de::Error::custom("a layer passes the limit of 25 million cells"));
            }
            ids.push(id);
        }
        ids.shrink_to_fit();
        Ok(Data::Ids(ids))
    }
}
