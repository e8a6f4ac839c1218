//! Builds the editor as a folder of static files: `cargo run -p floorsight-site`, into `target/site`.
//!
//! The page is that of `floorsight edit`, with `web/page/host.js` in place of the way to the server.

mod licences;

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use lzma_rust2::{LzipOptions, LzipWriter};
use serde_json::json;
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

/// The stack is as large as that of the command's main thread.
const FLAGS: [&str; 2] = ["-Ctarget-feature=+simd128", "-Clink-arg=-zstack-size=8388608"];

/// The page can reach no other place. Its workers are made from blobs, so they are bound by this too.
const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; \
    style-src 'self'; img-src 'self' data: blob:; connect-src 'self' blob:; form-action 'none'; base-uri 'none'";

/// The bytes of each file, by its path in the folder.
type Files = BTreeMap<String, Vec<u8>>;

fn main() -> Result<()> {
    ensure!(env::args_os().len() == 1, "this takes no arguments, and writes the folder `site` in cargo's `target`");
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").canonicalize()?;
    let target = env::current_exe()?.ancestors().nth(2).map(PathBuf::from).context("cargo must run this")?;
    compile(&root, &target)?;
    let mut files = site(&root, &target.join(TARGET).join("web"))?;
    files.insert("licences.txt".into(), licences::licences(&root)?.into());
    let folder = target.join("site");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    for (name, bytes) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
    }
    println!("The editor is in {}. Put that folder on any web host.", folder.display());
    Ok(())
}

fn cargo(root: &Path) -> Result<Command> {
    let mut cargo = Command::new(env::var_os("CARGO").context("cargo must run this")?);
    cargo.current_dir(root);
    Ok(cargo)
}

fn compile(root: &Path, target: &Path) -> Result<()> {
    let mut cargo = cargo(root)?;
    cargo.args(["build", "--locked", "--package=floorsight-web", "--profile=web", "--target", TARGET, "--target-dir"]);
    cargo.arg(target).env("CARGO_ENCODED_RUSTFLAGS", FLAGS.join("\x1f"));
    ensure!(cargo.status()?.success(), "the build failed; it needs `rustup target add {TARGET}`");
    Ok(())
}

fn site(root: &Path, modules: &Path) -> Result<Files> {
    let mut files = Files::new();
    gather(&root.join("src/editor/page"), "", &mut files)?;
    gather(&root.join("web/page"), "web/", &mut files)?;
    files.insert("core/host.js".into(), b"export * from \"../web/host.js\";\n".into());
    let mut take =
        |name: &str| Ok::<_, anyhow::Error>(String::from_utf8(files.remove(name).context(name.to_owned())?)?);
    let (page, worker, offline) = (take("index.html")?, take("web/worker.js")?, take("web/offline.js")?);
    let unpack = module(modules, "unpack", &take("web/unpack.js")?, None)?;
    let (head, rest) = page.split_once("<title>").context("the page has no title")?;
    let policy = format!("<meta http-equiv=\"content-security-policy\" content=\"{POLICY}\" />");
    files.insert("index.html".into(), format!("{head}{policy}\n    <title>{rest}").into());

    // The first screen waits for the light module, so that one is packed harder.
    let (light, full) = std::thread::scope(|scope| {
        let full = scope.spawn(|| module(modules, "full", &worker, Some(3)));
        (module(modules, "light", &worker, Some(6)), full.join().expect("packing a module does not panic"))
    });
    let (light, full) = (light?, full?);
    let names = |module: &Files| Vec::from_iter(module.keys().cloned());
    let paths = json!({ "unpack": names(&unpack), "light": names(&light), "full": names(&full) });
    files.insert("web/modules.json".into(), paths.to_string().into());
    files.extend(unpack.into_iter().chain(light));
    let listing = json!({ "version": stamp(&files), "first": names(&files), "later": names(&full) });
    // A service worker serves only its own folder, so this one lies at the top.
    files.insert("offline.js".into(), format!("const SITE = {listing};\n{offline}").into());
    files.extend(full);
    Ok(files)
}

/// Adds the files under `folder`, with `prefix` before their names.
fn gather(folder: &Path, prefix: &str, files: &mut Files) -> Result<()> {
    for entry in fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.path().is_dir() {
            gather(&entry.path(), &format!("{name}/"), files)?;
        } else if [".html", ".css", ".js", ".svg"].iter().any(|ending| name.ends_with(ending)) {
            files.insert(name, fs::read(entry.path())?);
        }
    }
    Ok(())
}

/// A module and then the script of its `worker`. They are named by their content, so that no cache can mix two builds.
///
/// With a `level` the module is packed, since a plain host compresses nothing.
fn module(folder: &Path, name: &str, worker: &str, level: Option<u32>) -> Result<Files> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(folder.join(format!("{name}.wasm"))).no_modules(true)?.remove_name_section(true);
    let mut output = bindgen.generate_output()?;
    let mut bytes = output.wasm_mut().emit_wasm();
    if let Some(level) = level {
        let mut packer = LzipWriter::new(Vec::new(), LzipOptions::with_preset(level));
        packer.write_all(&bytes)?;
        bytes = packer.finish()?;
    }
    let parts = [bytes, format!("{}\n{worker}", output.js()).into_bytes()];
    let names = ["bin", "js"].map(|ending| format!("web/{name}-{}.{ending}", stamp(&parts)));
    Ok(names.into_iter().zip(parts).collect())
}

fn stamp(content: &impl Hash) -> String {
    format!("{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(content))
}
