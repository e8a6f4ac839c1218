//! The small module that unpacks the other two. They are in lzip, which is a third smaller than any format that every
//! browser unpacks by itself.

use std::io::Read;

use lzma_rust2::LzipReader;
use wasm_bindgen::prelude::*;

/// The bytes that are `packed`.
#[wasm_bindgen]
pub fn unpack(packed: &[u8]) -> Result<Vec<u8>, JsError> {
    let mut bytes = Vec::new();
    LzipReader::new(packed).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn main() {}
