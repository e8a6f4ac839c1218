//! Unsaved work, kept by the host under its document's id: the draft itself, and beside it the uploads.
//!
//! A draft is changed only by one who knows its revision, so no page erases what another has written. Every release
//! opens the drafts of all before it: a change to their form, or to the page's `Work`, needs a new version, a step in
//! [`Draft::parse`], and a frozen draft in `tests/data/drafts/`.

use std::collections::BTreeMap;
use std::io::ErrorKind;

use floorsight_base::sort::SortOn;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::documents::{Bytes, Document, Id};
use super::refusal::{Refusal, Result};
use super::{Host, stamp};

/// The first drafts state no version.
const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Draft {
    #[serde(default)]
    version: u64,
    pub(super) document: Document,
    /// The page's own.
    pub(super) work: Map<String, Value>,
}

impl Draft {
    /// Or else why not, as a clause.
    fn parse(bytes: &[u8]) -> std::result::Result<Self, String> {
        let damaged = |cause| format!("it is damaged ({cause})");
        let whole: Value = serde_json::from_slice(bytes).map_err(damaged)?;
        if whole["version"].as_u64().is_some_and(|version| version > VERSION) {
            return Err("a later release of floorsight wrote it".into());
        }
        serde_json::from_value(whole).map_err(damaged)
    }
}

/// What lies under an id.
pub(super) struct Kept {
    pub(super) id: Id,
    /// `None` if it cannot even be read.
    pub(super) revision: Option<String>,
    pub(super) draft: std::result::Result<Draft, String>,
}

pub(super) struct Drafts<'a>(pub(super) &'a dyn Host);

impl Drafts<'_> {
    /// Each with its age in seconds, the newest first.
    pub(super) fn all(&self) -> Vec<(Kept, u64)> {
        let mut keys = self.0.drafts();
        keys.sort_on(|&(_, seconds)| seconds);
        let kept = |key: &str| self.get(&Id::try_from(key.strip_suffix(".draft")?.to_owned()).ok()?);
        keys.into_iter().filter_map(|(key, seconds)| Some((kept(&key)?, seconds))).collect()
    }

    pub(super) fn get(&self, id: &Id) -> Option<Kept> {
        let (revision, draft) = match self.bytes(id) {
            Ok(bytes) => bytes.map(|bytes| (Some(stamp(&bytes[..])), Draft::parse(&bytes)))?,
            Err(refusal) => (None, Err(refusal.message)),
        };
        Some(Kept { id: id.clone(), revision, draft })
    }

    pub(super) fn bytes(&self, id: &Id) -> Result<Option<Vec<u8>>> {
        match self.0.read_draft(&format!("{id}.draft")) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
            read => read.map(Some).map_err(|cause| Refusal::io("read the draft", &cause)),
        }
    }

    /// Without them the plan still opens, and asks for its drawing.
    pub(super) fn uploads(&self, id: &Id) -> BTreeMap<String, Bytes> {
        serde_json::from_slice(&self.0.read_draft(&format!("{id}.uploads")).unwrap_or_default()).unwrap_or_default()
    }

    /// Gives the new revision.
    pub(super) fn write(&self, id: &Id, document: &Document, work: Map<String, Value>) -> Result<String> {
        if !document.are_uploads_kept {
            self.put(id, "uploads", Some(&json!(document.uploads).to_string()))?;
        }
        let text = json!(Draft { version: VERSION, document: document.clone(), work }).to_string();
        self.put(id, "draft", Some(&text))?;
        Ok(stamp(text.as_bytes()))
    }

    pub(super) fn remove(&self, id: &Id) -> Result<()> {
        ["draft", "uploads"].into_iter().try_for_each(|ending| self.put(id, ending, None))
    }

    fn put(&self, id: &Id, ending: &str, text: Option<&str>) -> Result<()> {
        let written = self.0.write_draft(&format!("{id}.{ending}"), text.map(str::as_bytes));
        written.map_err(|cause| Refusal::io("keep a draft of the unsaved work", &cause))
    }
}
