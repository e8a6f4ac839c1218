//! A DWG, by way of the DXF that it stands for.

use super::dxf;
use super::linework::Linework;
use crate::error::Result;
use crate::formats::Format;
use crate::formats::text::counted;

/// The storey `number`, from 1, and how many there are. The layers in `shown` are read even if they are off.
pub(super) fn read(bytes: &[u8], number: usize, shown: &[&str]) -> Result<(Linework, usize)> {
    let converted = floorsight_dwg::convert(bytes)?;
    let (mut linework, storeys) = dxf::read(converted.dxf.as_bytes(), Format::Dwg, number, shown)?;
    if converted.undecoded > 0 {
        let records = counted(converted.undecoded, "record");
        linework
            .warnings
            .push(format!("could not decode {records} of the DWG; if walls are missing, save it as a DXF"));
    }
    Ok((linework, storeys))
}
