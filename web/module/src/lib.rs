//! The editor in a browser's worker. It only passes text between the editor and `web/page/worker.js`.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex};

use floorsight::Control;
use floorsight::editor::{Editor, Handed, Host, was_a_reader_missed};
use serde_json::json;
use wasm_bindgen::prelude::*;

/// A module can address 4 GiB, and a laptop has other tabs.
const SEARCH_BYTES: u64 = 2 << 30;

/// The names of the two sets of files that the browser keeps.
const SAVED: &str = "saved";
const DRAFTS: &str = "drafts";

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    /// In JSON, the name of each file and the seconds since it was written.
    fn list(shelf: &str) -> String;
    fn read(shelf: &str, name: &str) -> Option<Vec<u8>>;
    fn write(shelf: &str, name: &str, bytes: Option<Vec<u8>>);
    fn handed(id: &str, document: &str);
    /// It may call [`reply`], to follow the search or to stop it.
    fn heartbeat();
    fn panicked(message: &str);
}

static EDITOR: LazyLock<Editor> = LazyLock::new(|| Editor::new(Arc::new(Browser), None));
static HANDED: LazyLock<Mutex<Handed>> = LazyLock::new(Mutex::default);

struct Browser;

fn files(shelf: &str) -> Vec<(String, u64)> {
    serde_json::from_str(&list(shelf)).expect("the worker lists its files in JSON")
}

impl Host for Browser {
    fn folder(&self) -> String {
        "this browser".into()
    }

    fn names(&self) -> Vec<String> {
        files(SAVED).into_iter().map(|(name, _)| name).collect()
    }

    fn read(&self, file: &Path) -> io::Result<Vec<u8>> {
        let missing = || io::Error::new(ErrorKind::NotFound, "it is not in this browser; drop it on the page");
        read(SAVED, &file.to_string_lossy()).ok_or_else(missing)
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        write(SAVED, name, Some(bytes.to_vec()));
        Ok(())
    }

    fn drafts(&self) -> Vec<(String, u64)> {
        files(DRAFTS)
    }

    fn read_draft(&self, key: &str) -> io::Result<Vec<u8>> {
        read(DRAFTS, key).ok_or(ErrorKind::NotFound.into())
    }

    fn write_draft(&self, key: &str, bytes: Option<&[u8]>) -> io::Result<()> {
        write(DRAFTS, key, bytes.map(<[u8]>::to_vec));
        Ok(())
    }

    fn control(&self) -> Control {
        Control::new().memory_limit(SEARCH_BYTES).on_heartbeat(heartbeat)
    }
}

/// A panic ends the module, and this tells the worker that it was no lack of memory.
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| panicked(&panic.to_string())));
}

/// The reply to a `request`, both in JSON. There is none if the request needs a reader that this module lacks.
#[wasm_bindgen]
pub fn reply(request: &str) -> Option<String> {
    let reply = EDITOR.reply(request.as_bytes()).unwrap_or_else(|refusal| json!({ "refused": refusal }));
    (!was_a_reader_missed()).then(|| reply.to_string())
}

/// Gives the worker each document that has changed.
#[wasm_bindgen]
pub fn hand_over() -> Result<(), JsError> {
    EDITOR.hand_over(&mut *HANDED.lock()?)?.iter().for_each(|(id, document)| handed(id, document));
    Ok(())
}

/// Opens a `document` that another module has handed over.
#[wasm_bindgen]
pub fn take_over(document: &[u8]) -> Result<(), JsError> {
    Ok(EDITOR.take_over(document, &mut *HANDED.lock()?)?)
}
