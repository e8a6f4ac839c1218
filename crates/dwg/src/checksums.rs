//! Finds damage before any record is decoded.
//!
//! A damaged record decodes to wrong lines, or makes the decoder panic, which WebAssembly cannot catch. Every record
//! has a CRC that acadrust does not look at, and so has the map that finds the records.

use acadrust::io::dwg::crc::{CRC16_SEED, crc16};
use acadrust::io::dwg::dwg_stream_readers::handle_reader::read_handles;
use floorsight_base::error::Result;

use crate::{Reader, damaged, refusal, too_large};

/// The most entities, table entries and other objects.
const MAX_RECORDS: usize = 3_000_000;

/// The bytes of the mark that opens a section.
const SENTINEL: usize = 16;

pub(crate) fn verify(bytes: &[u8], mut reader: Reader) -> Result<()> {
    let release = bytes.get(..6).unwrap_or_default();
    // Before release 13 a file has no sections and no map.
    if release < &b"AC1012"[..] {
        return Ok(());
    }
    let header = reader.read_file_header().map_err(refusal)?;
    if header.security_type & 1 != 0 {
        reader.ensure_decryption_key(&header).map_err(refusal)?;
    }
    let mut section = |name| reader.get_section_buffer(name, &header).map_err(refusal);
    let (variables, classes) = (section("AcDb:Header")?, section("AcDb:Classes")?);
    let (map, records) = (section("AcDb:Handles")?, section("AcDb:AcDbObjects")?);
    if reader.notifications.iter().any(|note| note.message.contains("checksum mismatch")) {
        return Err(damaged("a page does not match its checksum"));
    }
    // Since 2010 these two are framed otherwise, and the checksums of their pages cover them.
    let is_recent = release >= &b"AC1024"[..];
    if !is_recent && [variables, classes].iter().any(|section| whole_section(section).is_none()) {
        return Err(damaged("its header does not match its checksum"));
    }
    whole_map(&map).ok_or_else(|| damaged("the map of its records does not match its checksum"))?;
    let places = read_handles(&map).map_err(refusal)?;
    if places.len() > MAX_RECORDS {
        return Err(too_large("3 million records"));
    }
    // Records do not overlap, so a map that covers more than there is cannot make this take long.
    let (mut places, mut left) = (Vec::from_iter(places), records.len());
    places.sort_unstable();
    for (handle, place) in places {
        let start = place.checked_sub(header.objects_base_offset).and_then(|start| usize::try_from(start).ok());
        let length = start.and_then(|start| whole_record(records.get(start..)?, is_recent));
        left = length
            .and_then(|length| left.checked_sub(length))
            .ok_or_else(|| damaged(&format!("the record with the handle {handle:X} does not match its checksum")))?;
    }
    Ok(())
}

/// `length`, if the two bytes after so many of `bytes` are their CRC in the byte `order`.
fn checked(bytes: &[u8], length: usize, order: fn([u8; 2]) -> u16) -> Option<usize> {
    let (covered, rest) = bytes.split_at_checked(length)?;
    (crc16(CRC16_SEED, covered) == order(*rest.first_chunk()?)).then_some(length)
}

/// A section is a sentinel, a size, so many bytes and a CRC.
fn whole_section(bytes: &[u8]) -> Option<usize> {
    let bytes = bytes.get(SENTINEL..)?;
    let size = usize::try_from(u32::from_le_bytes(*bytes.first_chunk()?)).ok()?;
    checked(bytes, size.checked_add(4)?, u16::from_le_bytes)
}

/// The map is in chunks that each count their own size and end in a CRC. The last one is empty.
fn whole_map(mut bytes: &[u8]) -> Option<()> {
    loop {
        match usize::from(u16::from_be_bytes(*bytes.first_chunk()?)) {
            ..=2 => return Some(()),
            size => bytes = &bytes[checked(bytes, size, u16::from_be_bytes)? + 2..],
        }
    }
}

/// A record opens with its size, 15 bits to a word. Since 2010 the size of its handles follows, 7 bits to a byte.
fn whole_record(bytes: &[u8], is_recent: bool) -> Option<usize> {
    let word = |at: usize| Some(usize::from(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?)));
    let (size, mut start) = match word(0)? {
        low @ ..0x8000 => (low, 2),
        low => (low & 0x7fff | word(2)? << 15, 4),
    };
    if is_recent {
        start += bytes[start..].iter().take(5).position(|byte| byte & 0x80 == 0)? + 1;
    }
    checked(bytes, start + size, u16::from_le_bytes)
}
