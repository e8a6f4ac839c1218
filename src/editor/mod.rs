//! The editor's side of its page: requests and replies as plain data, with nothing of HTTP or of the disk.
//!
//! The page holds the plan, as the plan file in JSON, and sends it with each request. So a request that fails can
//! harm nothing, and this side keeps only the files of each document, the searches, and the last floors that it
//! painted. The requests are private to the page in `page/`, and change with it.

mod asking;
mod building;
mod description;
mod documents;
mod drafts;
mod exporting;
mod findings;
mod handover;
mod importing;
mod looking;
pub mod page;
mod refusal;
mod saving;
mod spaces;
mod teaching;
#[cfg(test)]
mod tests;

use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Deserialize;
use serde_json::{Value, json};

use self::asking::Jobs;
use self::documents::Documents;
pub use self::handover::Handed;
use self::looking::Floors;
pub use self::refusal::Refusal;
use self::refusal::Result;
use crate::Control;
pub use crate::formats::readers::{link_readers, was_a_reader_missed};

/// Where the editor's files are: one folder of the user's, and a place for drafts that outlasts the program.
pub trait Host: Send + Sync {
    /// What to call the folder.
    fn folder(&self) -> String;
    /// The names of the files in it.
    fn names(&self) -> Vec<String>;
    /// A file, named from the folder.
    fn read(&self, file: &Path) -> io::Result<Vec<u8>>;
    /// Replaces the file called `name` whole, or not at all.
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()>;
    /// The key of each draft, and the seconds since it was written.
    fn drafts(&self) -> Vec<(String, u64)>;
    fn read_draft(&self, key: &str) -> io::Result<Vec<u8>>;
    /// With no `bytes`, removes the draft if there is one.
    fn write_draft(&self, key: &str, bytes: Option<&[u8]>) -> io::Result<()>;
    /// The limits on a search, but for its time.
    fn control(&self) -> Control {
        Control::new()
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    Ping {},
    Start {},
    Open(documents::Named),
    Example(documents::Named),
    Upload(documents::Upload),
    Resume { id: documents::Id },
    Fork { id: documents::Id, copy: documents::Id },
    Keep(documents::Keep),
    RawDraft { id: documents::Id },
    Import(importing::Import),
    Drawing(importing::Sheet),
    Prices(importing::Prices),
    Look(looking::Look),
    Room(spaces::Room),
    Upgrade { plan: description::Description },
    Teach(teaching::Teach),
    Ask(asking::Ask),
    Progress { job: String, layout: u64 },
    Stop { job: String },
    Save(saving::Save),
    Export(exporting::Export),
}

/// Answers the requests of any number of pages, from any number of threads.
pub struct Editor {
    documents: Documents,
    floors: Floors,
    jobs: Jobs,
    /// The file of the folder that a new page opens.
    opening: Option<String>,
}

impl Editor {
    pub fn new(host: Arc<dyn Host>, opening: Option<String>) -> Self {
        Self { documents: Documents::new(host), floors: Floors::default(), jobs: Jobs::default(), opening }
    }

    /// The reply to a `request`, both in JSON. A question returns when its search ends.
    pub fn reply(&self, request: &[u8]) -> std::result::Result<Value, Refusal> {
        let Self { documents, floors, jobs, opening } = self;
        match serde_json::from_slice(request).map_err(|cause| Refusal::new(format!("malformed request: {cause}")))? {
            Request::Ping {} => Ok(json!({})),
            Request::Start {} => Ok(documents.start(opening.as_deref())),
            Request::Open(file) => documents.open(file),
            Request::Example(example) => documents.example(example),
            Request::Upload(upload) => documents.upload(upload),
            Request::Resume { id } => documents.resume(&id),
            Request::Fork { id, copy } => documents.fork(&id, copy),
            Request::Keep(keep) => documents.keep(keep),
            Request::RawDraft { id } => {
                Ok(json!({ "data": documents::Bytes(documents.drafts().bytes(&id)?.unwrap_or_default().into()) }))
            }
            Request::Import(import) => import.reply(documents),
            Request::Drawing(sheet) => sheet.reply(documents),
            Request::Prices(prices) => prices.reply(),
            Request::Look(look) => look.reply(floors),
            Request::Room(room) => room.reply(),
            Request::Upgrade { plan } => Ok(saving::rewritten(plan, Clone::clone)?.0.into()),
            Request::Teach(teach) => teach.reply(),
            Request::Ask(ask) => ask.reply(jobs, documents.host.control()),
            Request::Progress { job, layout } => Ok(jobs.progress(&job, layout)),
            Request::Stop { job } => Ok(jobs.stop(&job)),
            Request::Save(save) => save.reply(documents),
            Request::Export(export) => export.reply(documents, jobs),
        }
    }
}

/// A request that panicked leaves nothing half changed behind a lock.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A short name for some content, which changes when that does.
fn stamp(content: &(impl std::hash::Hash + ?Sized)) -> String {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    format!("{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(content))
}

fn to_json(reply: &impl serde::Serialize) -> Result<Value> {
    serde_json::to_value(reply).map_err(|cause| crate::Error::bug(cause).into())
}
