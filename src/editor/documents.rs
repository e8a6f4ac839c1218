//! The files of each open document, which are all that its requests can read.
//!
//! A document that was opened from the folder may read its file and those that the file names. An uploaded one may
//! read only what was uploaded with it.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::drafts::{Draft, Drafts, Kept};
use super::refusal::{Refusal, Result};
use super::{Host, lock, stamp};

const EXAMPLES: [(&str, &[u8]); 6] = [
    ("pharmacy.dxf", include_bytes!("../../examples/pharmacy.dxf")),
    ("shop.toml", include_bytes!("../../examples/shop.toml")),
    ("office.toml", include_bytes!("../../examples/office.toml")),
    ("level.toml", include_bytes!("../../examples/level.toml")),
    ("cctv.txt", include_bytes!("../../examples/cctv.txt")),
    ("jailbreak.txt", include_bytes!("../../examples/jailbreak.txt")),
];

/// The endings of the files that are offered for opening. Of several that are uploaded together, the one whose ending
/// comes first is the map, and may name the others.
const ENDINGS: &str =
    "toml yaml yml tmx tmj json dxf dwg ifc ifczip pdf svg map txt in png jpg jpeg pgm bmp tif tiff webp";

/// The page's name for a document. It is fit to be part of a file's name.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Id(String);

impl TryFrom<String> for Id {
    type Error = &'static str;

    fn try_from(id: String) -> std::result::Result<Self, Self::Error> {
        let is_fit = (1..=64).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
        is_fit.then_some(Self(id)).ok_or("an id is up to 64 hexadecimal digits and hyphens")
    }
}

impl std::fmt::Display for Id {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.0)
    }
}

/// The content of a file, which JSON carries as Base64.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(super) struct Bytes(pub(super) Arc<[u8]>);

impl TryFrom<String> for Bytes {
    type Error = base64::DecodeError;

    fn try_from(text: String) -> std::result::Result<Self, Self::Error> {
        STANDARD.decode(text).map(|bytes| Self(bytes.into()))
    }
}

impl From<Bytes> for String {
    fn from(bytes: Bytes) -> Self {
        STANDARD.encode(bytes.0)
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Document {
    /// The file that it is read from: an upload, or else one in the folder.
    pub(super) source: String,
    /// The files on the disk that it may read.
    pub(super) allowed: BTreeSet<PathBuf>,
    /// The file in the folder that it was first opened from. Opening that again finds its draft.
    pub(super) first: Option<String>,
    #[serde(skip)]
    pub(super) uploads: BTreeMap<String, Bytes>,
    /// Whether the draft has all the uploads.
    #[serde(skip)]
    pub(super) are_uploads_kept: bool,
}

impl Document {
    pub(super) fn is_uploaded(&self) -> bool {
        self.uploads.contains_key(&self.source)
    }

    /// The upload that a map means by `file`. Uploads have no folders.
    pub(super) fn upload(&self, file: &Path) -> Option<&Bytes> {
        self.uploads.get(last_part(&file.to_string_lossy()))
    }

    pub(super) fn read(&self, host: &dyn Host, file: &Path) -> io::Result<Vec<u8>> {
        match self.upload(file) {
            Some(bytes) => Ok(bytes.0.to_vec()),
            None if self.allowed.contains(file) => host.read(file),
            None => {
                Err(io::Error::new(ErrorKind::NotFound, "it was not opened with the plan; drop both files in together"))
            }
        }
    }

    /// From now on it is the file called `name` in the folder.
    pub(super) fn move_to(&mut self, name: &str) {
        self.are_uploads_kept &= self.uploads.remove(name).is_none();
        self.allowed.insert(name.into());
        name.clone_into(&mut self.source);
    }
}

#[derive(Deserialize)]
pub(super) struct Keep {
    id: Id,
    /// `None` forgets the draft.
    work: Option<Map<String, Value>>,
    /// Of the draft that the page last read or wrote.
    revision: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Named {
    id: Id,
    name: String,
}

#[derive(Deserialize)]
pub(super) struct Upload {
    id: Id,
    files: BTreeMap<String, Bytes>,
}

/// One more file for an open document, such as a logo or the drawing of another floor.
#[derive(Deserialize)]
pub(super) struct Attach {
    id: Id,
    name: String,
    data: Bytes,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Attached {
    /// Its own, unless the document has another file of that name.
    name: String,
}

/// What there is to open.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Start {
    folder: String,
    files: Vec<String>,
    drafts: Vec<Listed>,
    opening: Option<String>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Draft"))]
struct Listed {
    id: String,
    name: Option<String>,
    /// Its age.
    seconds: u64,
    /// Why it cannot be opened.
    fault: Option<String>,
    revision: Option<String>,
}

/// An open document, with its unsaved work.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Resumed {
    id: String,
    source: String,
    work: Option<Map<String, Value>>,
    revision: Option<String>,
    /// The drafts that may be of its file and are left in the list.
    #[serde(skip_serializing_if = "Option::is_none")]
    others: Option<usize>,
}

#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Revised {
    revision: Option<String>,
    /// Whether another page has written the draft, which is then left as it is.
    is_taken: bool,
}

pub(super) struct Documents {
    pub(super) host: Arc<dyn Host>,
    pub(super) open: Mutex<BTreeMap<Id, Document>>,
}

impl Documents {
    pub(super) fn new(host: Arc<dyn Host>) -> Self {
        Self { host, open: Mutex::default() }
    }

    /// Runs `job` on a document. No other request reaches any document meanwhile.
    pub(super) fn with<T>(&self, id: &Id, job: impl FnOnce(&mut Document) -> Result<T>) -> Result<T> {
        job(lock(&self.open).get_mut(id).ok_or_else(closed)?)
    }

    pub(super) fn get(&self, id: &Id) -> Result<Document> {
        self.with(id, |document| Ok(document.clone()))
    }

    pub(super) fn start(&self, opening: Option<&str>) -> Start {
        let mut files = Vec::from_iter(self.host.names().into_iter().filter(|name| rank(name).is_some()));
        files.sort_by_key(|name| name.to_lowercase());
        let listed = |(Kept { id, revision, draft }, seconds)| {
            let name = draft.as_ref().ok().and_then(|draft| Some(draft.work.get("name")?.as_str()?.to_owned()));
            Listed { id: id.to_string(), name, seconds, fault: draft.err(), revision }
        };
        let drafts = self.drafts().all().into_iter().map(listed).collect();
        Start { folder: self.host.folder(), files, drafts, opening: opening.map(str::to_owned) }
    }

    pub(super) fn drafts(&self) -> Drafts<'_> {
        Drafts(&*self.host)
    }

    /// Opens a file of the folder, with its newest unsaved work unless the file has changed since.
    pub(super) fn open(&self, Named { id, name }: Named) -> Result<Resumed> {
        require_plain(&name)?;
        let is_of_file = |Draft { document, .. }: &Draft| {
            document.first.as_ref() == Some(&name)
                || document.source == name && document.allowed.contains(Path::new(&name))
        };
        let is_current = |Draft { document, work, .. }: &Draft| {
            let known = work.get("stamp").and_then(Value::as_str).filter(|_| document.source == name);
            known.is_none_or(|known| self.host.read(Path::new(&name)).is_ok_and(|now| stamp(&now[..]) == known))
        };
        let mut drafts = self.drafts().all();
        drafts.retain(|(kept, _)| kept.draft.as_ref().ok().is_none_or(is_of_file));
        let newest = drafts.iter().map(|(kept, _)| kept).find(|kept| kept.draft.as_ref().is_ok_and(is_current));
        if newest.is_none() {
            let mut document = Document { first: Some(name.clone()), ..Document::default() };
            document.move_to(&name);
            lock(&self.open).insert(id.clone(), document);
        }
        let others = Some(drafts.len() - usize::from(newest.is_some()));
        Ok(Resumed { others, ..self.resume(newest.map_or(&id, |kept| &kept.id))? })
    }

    pub(super) fn example(&self, Named { id, name }: Named) -> Result<Resumed> {
        let found = EXAMPLES.iter().find(|example| example.0 == name);
        let (_, bytes) = found.ok_or_else(|| Refusal::new(format!("there is no example {name}")))?;
        self.upload(Upload { id, files: BTreeMap::from([(name, Bytes(Arc::from(*bytes)))]) })
    }

    /// Makes a document of the files, or adds them to one that is open.
    pub(super) fn upload(&self, Upload { id, files }: Upload) -> Result<Resumed> {
        files.keys().try_for_each(|name| require_plain(name))?;
        let source = files.keys().min_by_key(|name| rank(name).unwrap_or(usize::MAX)).cloned();
        let source = source.ok_or_else(|| Refusal::new("the upload holds no file"))?;
        {
            let mut open = lock(&self.open);
            let document = open.entry(id.clone()).or_insert_with(|| Document { source, ..Document::default() });
            document.uploads.extend(files);
            document.are_uploads_kept = false;
        }
        self.resume(&id)
    }

    pub(super) fn attach(&self, Attach { id, name, data }: Attach) -> Result<Attached> {
        require_plain(&name)?;
        self.with(&id, |document| {
            let is_free = |name: &String| !document.read(&*self.host, Path::new(name)).is_ok_and(|own| own != *data.0);
            let name = numbered(&name).find(is_free).unwrap_or_default();
            document.uploads.insert(name.clone(), data);
            document.are_uploads_kept = false;
            Ok(Attached { name })
        })
    }

    /// A document that is open or has a draft.
    pub(super) fn resume(&self, id: &Id) -> Result<Resumed> {
        let (mut work, mut revision) = (None, None);
        if let Some(kept) = self.drafts().get(id) {
            let draft =
                kept.draft.map_err(|fault| Refusal::new(format!("the unsaved work cannot be opened: {fault}")))?;
            lock(&self.open).entry(id.clone()).or_insert_with(|| Document {
                uploads: self.drafts().uploads(id),
                are_uploads_kept: true,
                ..draft.document
            });
            (work, revision) = (Some(draft.work), kept.revision);
        }
        self.with(id, |open| {
            Ok(Resumed { id: id.to_string(), source: open.source.clone(), work, revision, others: None })
        })
    }

    /// Opens a `copy` of a document, with no draft.
    pub(super) fn fork(&self, id: &Id, copy: Id) -> Result<Value> {
        let document = Document { are_uploads_kept: false, ..self.get(id)? };
        lock(&self.open).entry(copy).or_insert(document);
        Ok(json!({}))
    }

    pub(super) fn keep(&self, Keep { id, work, revision }: Keep) -> Result<Revised> {
        let (mut open, drafts) = (lock(&self.open), self.drafts());
        let found = drafts.bytes(&id)?.map(|bytes| stamp(&bytes[..]));
        if found.is_some() && found != revision {
            return Ok(Revised { revision: None, is_taken: true });
        }
        let Some(work) = work else { return drafts.remove(&id).map(|()| Revised::default()) };
        let document = open.get_mut(&id).ok_or_else(closed)?;
        document.are_uploads_kept &= found.is_some();
        let revision = drafts.write(&id, document, work)?;
        document.are_uploads_kept = true;
        Ok(Revised { revision: Some(revision), is_taken: false })
    }
}

fn closed() -> Refusal {
    Refusal::new("that document is no longer open")
}

fn rank(name: &str) -> Option<usize> {
    let (_, ending) = name.rsplit_once('.')?;
    ENDINGS.split(' ').position(|known| known.eq_ignore_ascii_case(ending))
}

/// `name`, and then as in "shop-2.png" without end.
pub(super) fn numbered(name: &str) -> impl Iterator<Item = String> {
    let (stem, ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    [name.to_owned()].into_iter().chain((2..).map(move |number| format!("{stem}-{number}{ending}")))
}

/// The name of a file without its folders, as any system writes them.
pub(super) fn last_part(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// Refuses a `name` that leads out of the folder.
pub(super) fn require_plain(name: &str) -> Result<()> {
    if Path::new(name).file_name().is_some_and(|own| own == name) && last_part(name) == name {
        return Ok(());
    }
    Err(Refusal::new(format!("“{name}” is not the name of a file in the editor's folder"))
        .with_help("leave out any folders"))
}
