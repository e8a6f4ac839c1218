//! Links the command at a fixed address on Linux, as Go programs and Debian's Python are.
//!
//! The loader would otherwise patch about 100,000 pointers at each start, which takes as long as a small answer.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is_static = var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|features| features.contains("crt-static"));
    if var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu")) && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
