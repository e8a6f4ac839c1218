//! What the seeded tests share: random plans, naive walks, and the frame of trials.

pub(crate) mod plans;
pub(crate) mod walks;

pub(crate) use floorsight_base::testing::{Claim, check_solver, trials};

/// Panics unless the project's file at `path` holds `text`. With `FLOORSIGHT_WRITE_SCHEMA` set, writes it first.
pub(crate) fn generated(path: &str, text: &str) {
    let file = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if std::env::var_os("FLOORSIGHT_WRITE_SCHEMA").is_some() {
        std::fs::write(&file, text).unwrap();
    }
    assert!(std::fs::read_to_string(file).unwrap() == text, "write {path} anew with FLOORSIGHT_WRITE_SCHEMA=1");
}
