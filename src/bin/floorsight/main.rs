//! The `floorsight` command: arguments in, a result and an exit code out.

mod camera_job;
mod commands;
mod destination;
mod failure;
mod input;
mod interrupt;
mod job;
mod limits;
mod output;
mod picture;
mod progress;
mod reading;
mod values;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Cli;
use crate::failure::Outcome;

fn main() -> ExitCode {
    limits::start_clock();
    let result = Cli::try_parse().unwrap_or_else(|error| failure::refuse_usage(error)).run();
    if let Err(failure) = &result {
        failure.show();
    }
    ExitCode::from(match result {
        _ if interrupt::happened() => interrupt::EXIT_CODE,
        Ok(Outcome::Answered) => 0,
        Ok(Outcome::RequirementFails) => 1,
        Err(_) => 2,
    })
}
