//! Which files a run may replace.
//!
//! Never one that it read or that its map names, but for a plan that is saved over itself. Only with `--force` one
//! that holds other work: whatever is in the way of a plan, and a plan or a drawing in the way of anything else.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use floorsight::Format;

use crate::cli::destination::Destination;
use crate::cli::failure::{Failure, Result};
use crate::cli::input::Input;
use crate::formats::preview::format_of;
use crate::render::signature;

/// Enough of a file to tell what it is.
const OPENING_BYTES: u64 = 64 << 10;
/// More than any workbook of ours, whose mark is at its end.
const WORKBOOK_BYTES: u64 = 32 << 20;

/// The files that a run is to write.
#[derive(Debug)]
pub struct Outputs {
    is_forced: bool,
    claimed: Vec<Destination>,
}

impl Outputs {
    pub fn new(is_forced: bool) -> Self {
        Self { is_forced, claimed: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.claimed.is_empty()
    }

    /// Checks the `path` given to `flag` for a picture, a page or a model, which can all be made again.
    pub fn claim(&mut self, flag: &str, path: &Path, input: &Input) -> Result<Destination> {
        let destination = self.apart(flag, path, input, false)?;
        if !self.is_forced {
            require_no_work(&destination)?;
        }
        Ok(destination)
    }

    /// Checks the `path` given to `flag` for a plan. It may be the input itself if `may_rewrite`.
    pub fn claim_plan(&mut self, flag: &str, path: &Path, input: &Input, may_rewrite: bool) -> Result<Destination> {
        let destination = self.apart(flag, path, input, may_rewrite)?;
        if destination.replaces() && !destination.holds(input) && !self.is_forced {
            let failure = Failure::new(format!("{} exists, and may hold edits", path.display()));
            return Err(failure.with_help("give --force to replace it"));
        }
        Ok(destination)
    }

    fn apart(&mut self, flag: &str, path: &Path, input: &Input, may_rewrite: bool) -> Result<Destination> {
        let destination = Destination::check(path)?;
        let destroys = |what| format!("{} is {what}, and writing there would destroy it", path.display());
        let objection = if destination.holds(input) && !may_rewrite {
            destroys("the input")
        } else if input.companions.iter().any(|file| destination.is(file)) {
            destroys("part of the input")
        } else if self.claimed.iter().any(|other| other.collides_with(&destination)) {
            format!("{} is named for two outputs", path.display())
        } else {
            self.claimed.push(destination.clone());
            return Ok(destination);
        };
        Err(Failure::new(objection).with_help(format!("give {flag} another name")))
    }
}

/// Refuses to replace a plan, or a drawing or a workbook that is none of our own.
pub fn require_no_work(destination: &Destination) -> Result<()> {
    let ends_in = |end: &str| destination.path().extension().is_some_and(|own| own.eq_ignore_ascii_case(end));
    let (mut opening, most) = (Vec::new(), if ends_in("xlsx") { WORKBOOK_BYTES } else { OPENING_BYTES });
    if destination.replaces() {
        let read = File::open(destination.path()).and_then(|file| file.take(most).read_to_end(&mut opening));
        read.map_err(|error| Failure::io(&format!("read {}", destination.path().display()), &error))?;
    }

    let what = match format_of(&opening, Path::new(""), false) {
        _ if opening.is_empty() || signature::is_in(&opening) => return Ok(()),
        _ if ends_in("xlsx") => "a workbook, and not as floorsight wrote it",
        _ if ends_in("dxf") => "a drawing, and not as floorsight wrote it",
        found if ends_in("toml") || found == Ok(Format::Plan) => "a plan",
        Ok(format) if format == Format::Image || format.is_vector() => "a drawing, and no picture of floorsight's",
        _ => return Ok(()),
    };
    let failure = Failure::new(format!("{} is {what}, so it is not replaced", destination.path().display()));
    Err(failure.with_help("choose another name, or delete that file first"))
}
