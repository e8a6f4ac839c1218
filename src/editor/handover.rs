//! Open documents as text, for a host that runs several editors or must replace one that has crashed.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::documents::{Bytes, Document, Id};
use super::{Editor, lock};

/// What the host was last given of each document: its keys, and its uploads.
#[derive(Default)]
pub struct Handed(BTreeMap<Id, (String, BTreeMap<String, Bytes>)>);

impl Handed {
    /// Notes `document`, and says whether it differs from what was noted.
    fn note(&mut self, id: &Id, document: &Document) -> bool {
        let (keys, uploads) = (serde_json::json!(document).to_string(), &document.uploads);
        let is_same = self.0.get(id).is_some_and(|(old_keys, old)| {
            *old_keys == keys
                && old.keys().eq(uploads.keys())
                && old.values().zip(uploads.values()).all(|(old, new)| Arc::ptr_eq(&old.0, &new.0))
        });
        self.0.insert(id.clone(), (keys, uploads.clone()));
        !is_same
    }
}

impl Editor {
    /// The id and the text of each document that has changed since it was `handed` over or taken over.
    pub fn hand_over(&self, handed: &mut Handed) -> serde_json::Result<Vec<(String, String)>> {
        let open = lock(&self.documents.open);
        let changed = open.iter().filter(|(id, document)| handed.note(id, document));
        changed.map(|(id, own)| Ok((id.to_string(), serde_json::to_string(&(id, own, &own.uploads))?))).collect()
    }

    /// Opens a document from the `text` that an editor handed over.
    pub fn take_over(&self, text: &[u8], handed: &mut Handed) -> serde_json::Result<()> {
        let (id, document, uploads): (Id, Document, _) = serde_json::from_slice(text)?;
        let document = Document { uploads, ..document };
        handed.note(&id, &document);
        lock(&self.documents.open).insert(id, document);
        Ok(())
    }
}
