//! The `floorsight` command: arguments in, a result and an exit code out.
//!
//! It asks its questions through the public API, which it names as `floorsight::`. Only the terminal's text, the LP
//! files and the contest tools are its own.

mod asking;
mod clock;
mod commands;
mod destination;
mod failure;
mod input;
mod interrupt;
mod job;
mod limits;
mod output;
mod outputs;
mod picture;
mod progress;
mod reading;
mod replace;
mod server;
mod values;

use std::ffi::OsString;

use crate::cli::commands::Cli;
use crate::cli::failure::Outcome;

/// Runs the `floorsight` command with `arguments`, of which the first is the program's name, and returns its exit code.
///
/// It is for a program that only stands in for the command. Unlike the rest of this crate, it prints, takes over
/// Ctrl-C for good, and may end the process.
pub fn run_command(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    clock::start();
    let result = Cli::of(arguments).unwrap_or_else(|error| failure::refuse_usage(error)).run();
    if let Err(failure) = &result {
        output::tell(&failure.styled());
    }
    match result {
        _ if interrupt::happened() => interrupt::EXIT_CODE,
        Ok(Outcome::Answered) => 0,
        Ok(Outcome::RequirementFails) => 1,
        Err(_) => 2,
    }
}
