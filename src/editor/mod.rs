//! The editor's side of its page: requests and replies as plain data, with nothing of HTTP or of the disk.
//!
//! The page holds the plan, as the plan file in JSON, and sends it with each request. So a request that fails can
//! harm nothing, and this side keeps only the files of each document, the searches, and the last floors that it
//! painted. The requests are private to the page in `page/`, and change with it. The page's types are generated from
//! the replies by `tests/types.rs`.

mod answers;
mod asking;
mod building;
mod description;
mod design;
mod documents;
mod drafts;
mod exporting;
mod findings;
mod grid;
mod handover;
mod importing;
mod looking;
pub mod page;
mod refusal;
mod saving;
mod sight;
mod spaces;
mod surveying;
mod teaching;
#[cfg(test)]
mod tests;
mod wording;

use std::io;
use std::path::Path;
use std::sync::Arc;

use floorsight_base::lock;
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
    Attach(documents::Attach),
    Resume { id: documents::Id },
    Fork { id: documents::Id, copy: documents::Id },
    Keep(documents::Keep),
    RawDraft { id: documents::Id },
    Import(importing::Import),
    Drawing(importing::Page),
    Prices(importing::Prices),
    Look(looking::Look),
    Room(spaces::Room),
    Yard(spaces::Yard),
    Grounds(spaces::Grounds),
    Compare(design::Compare),
    Upgrade { plan: description::Description },
    Teach(teaching::Teach),
    Ask(asking::Ask),
    Retell(asking::Retell),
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
            Request::Start {} => to_json(documents.start(opening.as_deref())),
            Request::Open(file) => to_json(documents.open(file)?),
            Request::Example(example) => to_json(documents.example(example)?),
            Request::Upload(upload) => to_json(documents.upload(upload)?),
            Request::Attach(file) => to_json(documents.attach(file)?),
            Request::Resume { id } => to_json(documents.resume(&id)?),
            Request::Fork { id, copy } => documents.fork(&id, copy),
            Request::Keep(keep) => to_json(documents.keep(keep)?),
            Request::RawDraft { id } => {
                to_json(exporting::Exported::of(documents.drafts().bytes(&id)?.unwrap_or_default(), &[]))
            }
            Request::Import(import) => to_json(import.reply(documents)?),
            Request::Drawing(sheet) => to_json(sheet.reply(documents)?),
            Request::Prices(prices) => to_json(prices.reply()?),
            Request::Look(look) => to_json(look.reply(floors)?),
            Request::Room(room) => to_json(room.reply()?),
            Request::Yard(yard) => to_json(yard.reply()?),
            Request::Grounds(grounds) => to_json(grounds.reply()?),
            Request::Compare(compare) => to_json(compare.reply()?),
            Request::Upgrade { plan } => to_json(saving::rewritten(plan, Clone::clone)?),
            Request::Teach(teach) => to_json(teach.reply()?),
            Request::Ask(ask) => to_json(ask.reply(jobs, documents.host.control())?),
            Request::Retell(retell) => to_json(retell.reply(jobs)?),
            Request::Progress { job, layout } => to_json(jobs.progress(&job, layout)),
            Request::Stop { job } => Ok(jobs.stop(&job)),
            Request::Save(save) => to_json(save.reply(documents)?),
            Request::Export(export) => to_json(export.reply(documents, jobs)?),
        }
    }
}

/// A short name for some content, which changes when that does.
fn stamp(content: &(impl std::hash::Hash + ?Sized)) -> String {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    format!("{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(content))
}

fn to_json(reply: impl serde::Serialize) -> Result<Value> {
    serde_json::to_value(reply).map_err(|cause| crate::Error::bug(cause).into())
}
