//! The files of each open document, which are all that its requests can read, and its draft.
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
use serde_json::{Value, json};

use super::refusal::{Refusal, Result};
use super::{Host, locked};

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
const ENDINGS: &str = "toml yaml yml tmx tmj json dxf pdf svg map txt in png jpg jpeg pgm bmp tif tiff webp";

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
    first: Option<String>,
    #[serde(skip)]
    pub(super) uploads: BTreeMap<String, Bytes>,
    /// Whether the draft has all the uploads.
    #[serde(skip)]
    are_uploads_kept: bool,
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

/// What is kept of a document that has unsaved work, apart from its uploads.
#[derive(Serialize, Deserialize)]
struct Draft {
    document: Document,
    work: Value,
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

pub(super) struct Documents {
    pub(super) host: Arc<dyn Host>,
    open: Mutex<BTreeMap<Id, Document>>,
}

impl Documents {
    pub(super) fn new(host: Arc<dyn Host>) -> Self {
        Self { host, open: Mutex::default() }
    }

    /// Runs `job` on a document. No other request reaches any document meanwhile.
    pub(super) fn with<T>(&self, id: &Id, job: impl FnOnce(&mut Document) -> Result<T>) -> Result<T> {
        job(locked(&self.open).get_mut(id).ok_or_else(|| Refusal::new("that document is no longer open"))?)
    }

    pub(super) fn get(&self, id: &Id) -> Result<Document> {
        self.with(id, |document| Ok(document.clone()))
    }

    /// What there is to open.
    pub(super) fn start(&self, opening: Option<&str>) -> Value {
        let mut files = Vec::from_iter(self.host.names().into_iter().filter(|name| rank(name).is_some()));
        files.sort_by_key(|name| name.to_lowercase());
        let listed = |(id, seconds, draft): (Id, u64, Draft)| json!({ "id": id, "name": draft.work["name"], "seconds": seconds });
        let drafts = Vec::from_iter(self.drafts().map(listed));
        json!({ "folder": self.host.folder(), "files": files, "drafts": drafts, "opening": opening })
    }

    /// The newest first.
    fn drafts(&self) -> impl Iterator<Item = (Id, u64, Draft)> {
        let mut keys = self.host.drafts();
        keys.sort_by_key(|&(_, seconds)| seconds);
        keys.into_iter().filter_map(|(key, seconds)| {
            let id = Id::try_from(key.strip_suffix(".draft")?.to_owned()).ok()?;
            self.draft(&id).map(|draft| (id, seconds, draft))
        })
    }

    fn draft(&self, id: &Id) -> Option<Draft> {
        serde_json::from_slice(&self.host.read_draft(&format!("{}.draft", id.0)).ok()?).ok()
    }

    /// Opens a file of the folder, with its unsaved work if it has any.
    pub(super) fn open(&self, Named { id, name }: Named) -> Result<Value> {
        require_plain(&name)?;
        let is_of_file = |Draft { document, .. }: &Draft| {
            document.first.as_ref() == Some(&name)
                || document.source == name && document.allowed.contains(Path::new(&name))
        };
        if let Some((id, ..)) = self.drafts().find(|(.., draft)| is_of_file(draft)) {
            return self.resume(&id);
        }
        let mut document = Document { first: Some(name.clone()), ..Document::default() };
        document.move_to(&name);
        locked(&self.open).insert(id.clone(), document);
        self.resume(&id)
    }

    pub(super) fn example(&self, Named { id, name }: Named) -> Result<Value> {
        let found = EXAMPLES.iter().find(|example| example.0 == name);
        let (_, bytes) = found.ok_or_else(|| Refusal::new(format!("there is no example {name}")))?;
        self.upload(Upload { id, files: BTreeMap::from([(name, Bytes(Arc::from(*bytes)))]) })
    }

    /// Makes a document of the files, or adds them to one that is open.
    pub(super) fn upload(&self, Upload { id, files }: Upload) -> Result<Value> {
        files.keys().try_for_each(|name| require_plain(name))?;
        let source = files.keys().min_by_key(|name| rank(name).unwrap_or(usize::MAX)).cloned();
        let source = source.ok_or_else(|| Refusal::new("the upload holds no file"))?;
        {
            let mut open = locked(&self.open);
            let document = open.entry(id.clone()).or_insert_with(|| Document { source, ..Document::default() });
            document.uploads.extend(files);
            document.are_uploads_kept = false;
        }
        self.resume(&id)
    }

    /// A document that is open or has a draft, with its unsaved work.
    pub(super) fn resume(&self, id: &Id) -> Result<Value> {
        let (document, work) = self.draft(id).map(|draft| (draft.document, draft.work)).unzip();
        if let Some(document) = document {
            locked(&self.open).entry(id.clone()).or_insert_with(|| {
                let kept = self.host.read_draft(&format!("{}.uploads", id.0)).unwrap_or_default();
                Document {
                    uploads: serde_json::from_slice(&kept).unwrap_or_default(),
                    are_uploads_kept: true,
                    ..document
                }
            });
        }
        self.with(id, |document| Ok(json!({ "id": id, "source": document.source, "work": work })))
    }

    /// Keeps the page's unsaved `work` as it is, or forgets the draft if that is null.
    pub(super) fn keep(&self, id: &Id, work: Value) -> Result<Value> {
        let write = |ending: &str, content: Option<Value>| {
            let content = content.map(|content| content.to_string());
            let written = self.host.write_draft(&format!("{}.{ending}", id.0), content.as_deref().map(str::as_bytes));
            written.map_err(|cause| Refusal::io("keep a draft of the unsaved work", &cause))
        };
        self.with(id, |document| {
            let is_wanted = !work.is_null();
            if is_wanted && !document.are_uploads_kept {
                write("uploads", Some(json!(document.uploads)))?;
            }
            document.are_uploads_kept = is_wanted;
            write("draft", is_wanted.then(|| json!(Draft { document: document.clone(), work })))?;
            if !is_wanted {
                write("uploads", None)?;
            }
            Ok(json!({}))
        })
    }
}

fn rank(name: &str) -> Option<usize> {
    let (_, ending) = name.rsplit_once('.')?;
    ENDINGS.split(' ').position(|known| known.eq_ignore_ascii_case(ending))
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
