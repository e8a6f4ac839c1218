//! Saves a DXF as a DWG of some release. The DWG files of the tests are made so.
//!
//! `cargo run -p floorsight-dwg --example from_dxf -- examples/pharmacy.dxf AC1015 pharmacy-2000.dwg`

use acadrust::types::DxfVersion;
use acadrust::{DwgWriter, DxfReader};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [dxf, release, dwg] = &Vec::from_iter(std::env::args().skip(1))[..] else {
        return Err("give a DXF, a release such as AC1032, and the DWG to write".into());
    };
    let mut document = DxfReader::from_file(dxf)?.read()?;
    document.version = DxfVersion::parse(release).ok_or("there is no such release")?;
    Ok(std::fs::write(dwg, DwgWriter::write_to_vec(&document)?)?)
}
