//! The notices of all crates that the command, the Python package and the page link, which must go with any copy.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// How the names of the files with a crate's notices begin.
const NOTICES: [&str; 5] = ["copying", "copyright", "licen", "notice", "ofl"];

/// The licences that let us ship a program under ours. The table in `docs/releases.md` has the same.
const ALLOWED: &str = "Apache-2.0 BSD-2-Clause BSD-3-Clause MIT MPL-2.0 Unicode-3.0 Zlib";

/// Whether each part of an `expression` such as `(MIT OR Apache-2.0) AND Zlib` offers an allowed licence.
fn is_allowed(expression: &str) -> bool {
    let offers = |part: &str| part.split([' ', '(', ')', '/']).any(|name| ALLOWED.split(' ').any(|one| one == name));
    expression.split(" AND ").all(offers)
}

/// Each crate with its licence, and then each distinct notice after the crates that carry it.
pub fn licences(root: &Path) -> Result<String> {
    let output = |words: &str| {
        let output = super::cargo(root)?.args(words.split(' ')).output()?;
        ensure!(output.status.success(), "cargo {words}: {}", String::from_utf8_lossy(&output.stderr));
        Ok(String::from_utf8(output.stdout)?)
    };
    let tree = output(
        "tree --locked --workspace --exclude floorsight-site --target all -e normal,no-proc-macro --prefix none",
    )?;
    let linked = BTreeSet::from_iter(tree.lines().map(|line| line.split(" (").next().unwrap_or(line)));
    let metadata: Value = serde_json::from_str(&output("metadata --locked --format-version 1")?)?;
    let mut list = format!(
        "floorsight\n\n{}\nIt links Rust's standard library (MIT OR Apache-2.0) and these crates, unchanged. Their source is at crates.io.\n\n",
        read(&root.join("LICENSE"))?
    );
    let mut carriers = BTreeMap::<String, Vec<String>>::new();
    for package in metadata["packages"].as_array().context("cargo lists no packages")? {
        let key = |key: &str| package[key].as_str().unwrap_or_default();
        let name = format!("{} v{}", key("name"), key("version"));
        if key("source").is_empty() || !linked.contains(&*name) {
            continue;
        }
        ensure!(
            is_allowed(key("license")),
            "{name} has a licence that is not in web/src/licences.rs: {}",
            key("license")
        );
        list += &format!("{name}: {}, {}\n", key("license"), key("repository"));
        let mut notices = BTreeSet::new();
        gather(&Path::new(key("manifest_path")).with_file_name(""), &mut notices)?;
        notices.into_iter().for_each(|notice| carriers.entry(notice).or_default().push(name.clone()));
    }
    let notices = carriers.iter().map(|(notice, names)| format!("\n{:=<80}\n{}\n\n{notice}", "", names.join(", ")));
    Ok(list + &String::from_iter(notices))
}

/// Fonts and tables often have notices of their own, in a folder of the crate.
fn gather(folder: &Path, notices: &mut BTreeSet<String>) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        if path.is_dir() {
            gather(&path, notices)?;
        } else if NOTICES.iter().any(|start| name.starts_with(start) || name.contains("_licen"))
            && !name.ends_with(".rs")
        {
            notices.insert(read(&path)?);
        }
    }
    Ok(())
}

fn read(path: &Path) -> Result<String> {
    Ok(format!("{}\n", String::from_utf8_lossy(&fs::read(path)?).replace("\r\n", "\n").trim_end()))
}
