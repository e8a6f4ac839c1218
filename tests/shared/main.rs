//! Tests that need Python or read `../shared`, which is not part of the repository. Each is `#[ignore]`d;
//! run them with `cargo test --test shared -- --ignored`.
#![cfg(feature = "cli")]

mod building_reference;
mod cases;
mod images;
mod maps;
mod models;
mod proposals;
mod python;
mod real;
mod reference;
#[path = "../command/sites.rs"]
mod sites;
#[allow(dead_code, reason = "each test binary uses its own part of the helpers")]
#[path = "../command/support.rs"]
mod support;
mod vector;
mod walks;

use std::path::PathBuf;

/// `relative` within `../shared`, which must exist.
fn shared(relative: &str) -> PathBuf {
    let path = support::repository().join("../shared").join(relative);
    assert!(path.exists(), "{} is missing", path.display());
    path
}
