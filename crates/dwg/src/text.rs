//! Writes a decoded drawing as DXF, without the sections and the values that say nothing of where its lines are.

use std::fmt::{Display, Write};

use acadrust::io::dxf::{DxfStreamWriter, DxfStreamWriterExt, SectionWriter};
use acadrust::objects::ObjectType;
use acadrust::types::{DxfVersion, Handle};
use acadrust::{CadDocument, DxfError};
use floorsight_base::error::{Error, Result};

use crate::too_large;

/// The most bytes of text.
const MAX_TEXT: usize = 1 << 30;

type Written = acadrust::Result<()>;

pub(crate) fn of(document: &CadDocument) -> Result<String> {
    let mut text = Text(String::new());
    match text.document(document) {
        Ok(()) => Ok(text.0),
        Err(_) if text.0.len() > MAX_TEXT => Err(too_large("1 GiB as a DXF")),
        Err(error) => {
            Err(Error::input(format!("the DWG holds something that cannot be read: {error}"))
                .with_help("save it as a DXF"))
        }
    }
}

struct Text(String);

impl Text {
    fn tag(&mut self, code: i32, value: &dyn Display) -> Written {
        let is_written = writeln!(self.0, "{code}\n{value}").is_ok() && self.0.len() <= MAX_TEXT;
        if is_written { Ok(()) } else { Err(DxfError::Custom(String::new())) }
    }

    fn document(&mut self, document: &CadDocument) -> Written {
        self.write_section_start("HEADER")?;
        // Only a release from 2007 on is in UTF-8.
        self.write_string(9, "$ACADVER")?;
        self.write_string(1, "AC1032")?;
        self.write_string(9, "$INSUNITS")?;
        self.write_i16(70, document.header.insertion_units)?;
        self.write_section_end()?;
        let mut sections = SectionWriter::new(self, 1 << 62, 1 << 63);
        sections.set_version(DxfVersion::AC1032);
        sections.write_tables(document)?;
        sections.write_blocks(document)?;
        sections.write_entities(document)?;
        self.write_section_start("OBJECTS")?;
        document.objects.values().try_for_each(|object| self.object(object))?;
        self.write_section_end()?;
        self.write_string(0, "EOF")
    }

    /// Writes the clip of a block, or a dictionary, which may lead to one.
    fn object(&mut self, object: &ObjectType) -> Written {
        let (kind, handle, owner) = match object {
            ObjectType::Dictionary(dictionary) => ("DICTIONARY", dictionary.handle, dictionary.owner),
            ObjectType::SpatialFilter(clip) => ("SPATIAL_FILTER", clip.handle, clip.owner),
            _ => return Ok(()),
        };
        self.write_string(0, kind)?;
        self.write_handle(5, handle)?;
        self.write_handle(330, owner)?;
        let ObjectType::SpatialFilter(clip) = object else { return Ok(()) };
        clip.boundary_points.iter().try_for_each(|&point| self.write_point2d(10, point))?;
        self.write_bool(71, clip.display_enabled)?;
        let matrices = [&clip.inverse_block_transform, &clip.clip_bound_transform];
        matrices.iter().flat_map(|matrix| matrix.m[..3].as_flattened()).try_for_each(|&it| self.write_double(40, it))
    }
}

impl DxfStreamWriter for Text {
    fn write_string(&mut self, code: i32, value: &str) -> Written {
        match code {
            100 | 102 => Ok(()),
            _ if value.contains('\n') => self.tag(code, &value.replace('\n', "\\P")),
            _ => self.tag(code, &value),
        }
    }

    fn write_xrecord_string(&mut self, code: i32, value: &str) -> Written {
        self.write_string(code, value)
    }

    fn write_byte(&mut self, code: i32, value: u8) -> Written {
        self.tag(code, &value)
    }

    fn write_i16(&mut self, code: i32, value: i16) -> Written {
        self.tag(code, &value)
    }

    fn write_i32(&mut self, code: i32, value: i32) -> Written {
        self.tag(code, &value)
    }

    fn write_i64(&mut self, code: i32, value: i64) -> Written {
        self.tag(code, &value)
    }

    /// What is no number is refused as too far away if a line needs it, and does no harm otherwise.
    fn write_double(&mut self, code: i32, value: f64) -> Written {
        self.tag(code, &format_args!("{:?}", if value.is_finite() { value } else { 1e100 }))
    }

    fn write_bool(&mut self, code: i32, value: bool) -> Written {
        self.tag(code, &u8::from(value))
    }

    fn write_handle(&mut self, code: i32, handle: Handle) -> Written {
        self.tag(code, &format_args!("{:X}", handle.value()))
    }

    fn write_binary(&mut self, _: i32, _: &[u8]) -> Written {
        Ok(())
    }

    fn flush(&mut self) -> Written {
        Ok(())
    }
}
