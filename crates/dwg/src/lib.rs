//! A DWG as the text of a DXF, so that one reader draws both.
//!
//! acadrust decodes the file, once its checksums have been found right. This is a crate of its own so that acadrust's
//! generic code, which is most of its reader and its writer, is compiled once and with little optimisation.

mod checksums;
mod text;

use std::io::Cursor;

use acadrust::entities::{EntityType, ExtendedEntityData, UnknownEntity};
use acadrust::io::read::ReadStage;
use acadrust::{CadDocument, DwgReadOptions, DwgReader, DxfError};
use floorsight_base::error::{Error, Result};

/// The most bytes that a file may unpack to.
const MAX_UNPACKED: usize = 256 << 20;

const UNREADABLE: &str = "its sections cannot be read";

/// What a DWG holds.
#[derive(Debug)]
pub struct Converted {
    /// Its units, layers, blocks, clips and entities. An entity that has no lines to give keeps only its kind and layer.
    pub dxf: String,
    /// How many records are whole, but could not be decoded.
    pub undecoded: usize,
}

/// Reads a DWG of release 11 or later, in time linear in its size.
///
/// # Errors
///
/// If it is damaged, needs a password, unpacks to over 256 MiB or holds over 3 million records.
pub fn convert(bytes: &[u8]) -> Result<Converted> {
    std::panic::catch_unwind(|| decode(bytes)).unwrap_or_else(|_| Err(damaged(UNREADABLE)))
}

fn decode(bytes: &[u8]) -> Result<Converted> {
    checksums::verify(bytes, reader(bytes, DwgReadOptions::default()))?;
    // One record of a kind that acadrust misreads should not cost the whole drawing.
    let mut outcome = reader(bytes, DwgReadOptions::failsafe()).read_with_stats().map_err(refusal)?;
    let is_fatal = |stage| matches!(stage, ReadStage::FileHeader | ReadStage::Handles | ReadStage::Objects);
    if !outcome.stats.stream_completed || outcome.stats.diagnostics.iter().any(|fault| is_fatal(fault.stage)) {
        return Err(damaged(UNREADABLE));
    }
    simplify(&mut outcome.document);
    Ok(Converted { dxf: text::of(&outcome.document)?, undecoded: outcome.stats.skipped_source_records })
}

type Reader<'a> = DwgReader<Cursor<&'a [u8]>>;

fn reader(bytes: &[u8], options: DwgReadOptions) -> Reader<'_> {
    let options = options.with_max_decompressed_bytes(MAX_UNPACKED).with_deferred_solid_reference_point();
    DwgReader::from_stream_with_options(Cursor::new(bytes), options.without_roundtrip_data())
}

fn damaged(cause: &str) -> Error {
    Error::input(format!("the DWG is damaged or cut short: {cause}"))
        .with_help("ask for the file again, or open it with RECOVER in a CAD program and save it")
}

fn too_large(limit: &str) -> Error {
    Error::limit(format!("the DWG passes the limit of {limit}")).with_help("export only the floor that you need")
}

fn refusal(error: DxfError) -> Error {
    match error {
        DxfError::Decryption(_) => Error::input("the DWG needs a password").with_help("save it without one"),
        DxfError::UnsupportedVersion(_) => Error::input("the DWG is of a release that floorsight does not read")
            .with_help("save it in a format from release 11 to 2018, or as a DXF"),
        DxfError::InvalidFormat(cause) if cause.contains("max_decompressed_bytes") => too_large("256 MiB, unpacked"),
        DxfError::Io(_) => damaged("it points past its own end"),
        _ => damaged(UNREADABLE),
    }
}

/// Leaves only the kind and the layer of each entity that is no plain line or text. The writer would drop some of them,
/// fail on others, and call the rest proxies.
fn simplify(document: &mut CadDocument) {
    let classes = document.classes.clone();
    let class = |number: i32| classes.iter().find(|class| i32::from(class.class_number) == number);
    for entity in document.entities_mut() {
        let kind = match &*entity {
            EntityType::Unknown(unknown) => {
                class(unknown.dwg_type_code.into()).map_or(&unknown.dxf_name, |class| &class.dxf_name)
            }
            EntityType::Extended(extended) => match &extended.data {
                ExtendedEntityData::Proxy(data) => class(data.class_id).map(|class| class.dxf_name.as_str()),
                _ => None,
            }
            .unwrap_or(extended.class_name()),
            EntityType::Solid3D(_)
            | EntityType::Region(_)
            | EntityType::Body(_)
            | EntityType::Surface(_)
            | EntityType::Mesh(_)
            | EntityType::Table(_)
            | EntityType::Shape(_)
            | EntityType::Ole2Frame(_) => entity.as_entity().entity_type(),
            _ => continue,
        };
        let mut plain = UnknownEntity::new(kind);
        (plain.common, plain.raw_dxf_codes) = (entity.common().clone(), Some(Vec::new()));
        *entity = EntityType::Unknown(plain);
    }
}
