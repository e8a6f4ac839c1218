//! Plain data to and from Python.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::failure::{Failure, Result};

/// A refusal opens with the way to the value at fault, as in `camera[2].fov`.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text)).map_err(|error| {
        // The place in the text would mean nothing to the caller, who never sees it.
        let (cause, path) = (error.inner(), error.path());
        let words = cause.to_string().replace(&format!(" at line {} column {}", cause.line(), cause.column()), "");
        // Python wrote the text, so its syntax is sound: a list went on past its end, or a value has no Rust form.
        let words =
            if cause.is_syntax() { "too many items, or a value that is out of range".to_owned() } else { words };
        Failure::input(if path.iter().len() == 0 { words } else { format!("{path}: {words}") })
    })
}

pub fn write(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|error| Failure::input(error.to_string()))
}
