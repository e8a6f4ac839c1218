//! Runs the `floorsight` command as its users do. A module per topic, in one binary, since linking is costly.
#![cfg(feature = "cli")]

#[cfg(any(target_os = "linux", clippy))]
mod bombs;
mod building_pictures;
mod design;
mod docs;
mod doctored;
mod drawings;
mod errors;
mod explain;
mod files;
mod generate;
mod guard;
mod help;
mod import;
mod interface;
mod judge;
mod optics;
mod pictures;
mod proofs;
mod questions;
mod quote;
mod random;
mod release;
mod released;
mod report;
mod sites;
mod stopping;
mod stress;
mod support;
mod terminal;
mod true_floor;
mod walks;
