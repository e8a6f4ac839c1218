//! Saves a DXF as a DWG of some release. The DWG files of the tests are made so.
//!
//! `cargo run -p floorsight-dwg --example from_dxf -- examples/pharmacy.dxf AC1015 pharmacy-2000.dwg`

use acadrust::tables::Layer;
use acadrust::types::DxfVersion;
use acadrust::{DwgWriter, DxfReader};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [dxf, release, dwg] = &Vec::from_iter(std::env::args().skip(1))[..] else {
        return Err("give a DXF, a release such as AC1032, and the DWG to write".into());
    };
    let mut document = DxfReader::from_file(dxf)?.read()?;
    // A DXF need not list its layers, but a DWG must.
    for name in Vec::from_iter(document.entities().map(|entity| entity.common().layer.clone())) {
        if !document.layers.contains(&name) {
            let mut layer = Layer::new(name);
            layer.handle = document.allocate_handle();
            document.layers.add(layer)?;
        }
    }
    document.version = DxfVersion::parse(release).ok_or("there is no such release")?;
    Ok(std::fs::write(dwg, DwgWriter::write_to_vec(&document)?)?)
}
