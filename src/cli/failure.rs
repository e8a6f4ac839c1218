//! How a command ends, and how an error is shown: the cause, its place, and what to do.

use std::borrow::Cow;
use std::fmt::Write;
use std::io;

use crate::render::text::{inert, width};
use clap::error::{ContextKind, ContextValue};
use floorsight::Location;

use crate::cli::output::{self, ERROR, GUTTER};

/// The characters of a long line that are shown before the fault, and from the fault on.
const WINDOW: usize = 40;

pub type Result<T> = std::result::Result<T, Failure>;

/// How a command ends when its input is fine.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    /// Exit code 0.
    Answered,
    /// Exit code 1. It is the greater, so that `max` joins the outcomes of several cases.
    RequirementFails,
}

impl Outcome {
    pub fn failing_if(fails: bool) -> Self {
        if fails { Self::RequirementFails } else { Self::Answered }
    }
}

/// Bad input or usage: exit code 2. Its texts may hold anything; they are made inert when shown.
#[derive(Debug)]
pub struct Failure {
    message: String,
    file: Option<String>,
    location: Option<Box<Location>>,
    help: Option<String>,
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), file: None, location: None, help: None }
    }

    /// `action` is as in "read office.toml".
    pub fn io(action: &str, error: &io::Error) -> Self {
        let cause = error.to_string();
        let cause = cause.split_once(" (os error").map_or(cause.as_str(), |(words, _)| words);
        Self::new(format!("cannot {action}: {cause}"))
    }

    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Names the file that the failure lies in.
    pub fn in_file(mut self, name: &str) -> Self {
        self.file = Some(name.to_owned());
        self
    }

    pub fn message(&self) -> &str {
        &self.message
    }

    pub fn show(&self) {
        let mut text = format!("{ERROR}error{ERROR:#}: {}\n", inert(&self.message));
        let file = inert(self.file.as_deref().unwrap_or("input"));
        match &self.location {
            Some(at) => text += &snippet(&file, at),
            None if self.file.is_some() => _ = writeln!(text, " {GUTTER}-->{GUTTER:#} {file}"),
            None => {}
        }
        if let Some(help) = &self.help {
            _ = writeln!(text, "{GUTTER}help{GUTTER:#}: {}", inert(help));
        }
        output::tell(&text);
    }
}

impl From<floorsight::Error> for Failure {
    fn from(error: floorsight::Error) -> Self {
        Self {
            location: error.location().cloned().map(Box::new),
            help: error.help().map(str::to_owned),
            ..Self::new(error.message())
        }
    }
}

/// Shows what clap has to say, with the arguments that it quotes made inert, and exits.
pub fn refuse_usage(mut error: clap::Error) -> ! {
    for kind in [ContextKind::InvalidArg, ContextKind::InvalidValue, ContextKind::InvalidSubcommand] {
        if let Some(ContextValue::String(quoted)) = error.get(kind)
            && let Cow::Owned(safe) = inert(quoted)
        {
            error.insert(kind, ContextValue::String(safe));
            error.remove(ContextKind::Suggested);
        }
    }
    error.exit()
}

/// The line at fault, cut to a window, with carets under the fault.
fn snippet(file: &str, at: &Location) -> String {
    let part = |start: usize, count: usize| {
        let characters = at.text.chars().skip(start).take(count);
        inert(&characters.map(|character| if character == '\t' { ' ' } else { character }).collect::<String>())
            .into_owned()
    };
    let (fault, marked) = (at.column - 1, at.width.min(WINDOW));
    let first = fault.saturating_sub(WINDOW);
    let before = format!("{}{}", if first > 0 { "..." } else { "" }, part(first, fault - first));
    let cut = if at.text.chars().nth(fault + WINDOW).is_some() { "..." } else { "" };
    let carets = "^".repeat(width(&part(fault, marked)).max(1));
    let pointer =
        format!("{}{ERROR}{}{ERROR:#}", " ".repeat(width(&before)), [&carets, &*inert(&at.label)].join(" ").trim_end());
    let (line, column) = (at.line, at.column);
    let margin = " ".repeat(line.to_string().len());
    format!(
        "{margin}{GUTTER}-->{GUTTER:#} {file}:{line}:{column}\n\
         {margin} {GUTTER}|{GUTTER:#}\n\
         {GUTTER}{line} |{GUTTER:#} {before}{}{cut}\n\
         {margin} {GUTTER}|{GUTTER:#} {pointer}\n",
        part(fault, WINDOW)
    )
}
