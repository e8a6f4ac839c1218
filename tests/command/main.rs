//! Runs the `floorsight` command as its users do. A module per topic, in one binary, since linking is costly.
#![cfg(feature = "cli")]

mod docs;
mod explain;
mod generate;
mod help;
mod judge;
mod stress;
mod support;
