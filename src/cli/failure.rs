//! How a command ends, and how an error is shown: the cause, its place, and what to do.

use std::borrow::Cow;
use std::io;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use clap::error::{ContextKind, ContextValue};
use floorsight::Location;

use crate::render::text::{acts, inert};

/// The columns that a long line is cut to.
const WIDTH: usize = 90;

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

    /// The text for standard error, with colours.
    pub fn styled(&self) -> String {
        let mut report = Group::with_title(Level::ERROR.primary_title(inert(&self.message)));
        let file = inert(self.file.as_deref().unwrap_or("input"));
        report = match &self.location {
            Some(at) => report.element(snippet(at).path(file)),
            None => report.elements(self.file.is_some().then(|| Origin::path(file))),
        };
        let help = self.help.iter().map(|help| Group::with_title(Level::HELP.primary_title(inert(help))));
        Renderer::styled().term_width(WIDTH).render(&Vec::from_iter([report].into_iter().chain(help))) + "\n"
    }
}

impl From<floorsight::Error> for Failure {
    fn from(error: floorsight::Error) -> Self {
        Self {
            location: error.location().cloned().map(Box::new),
            help: error.help().map(ToString::to_string),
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

/// The line at fault. Its column is counted in this text, so each character that could act is replaced by just one.
fn snippet(at: &Location) -> Snippet<'_, Annotation<'_>> {
    let mut characters = at.text.chars().map(|character| match character {
        '\t' => ' ',
        _ if acts(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    });
    let mut line: String = characters.by_ref().take(at.column - 1).collect();
    let start = line.len();
    line.extend(characters.by_ref().take(at.width.min(WIDTH / 2)));
    let carets = AnnotationKind::Primary.span(start..line.len());
    line.extend(characters.take(2 * WIDTH));
    let label = Some(inert(&at.label)).filter(|label| !label.is_empty());
    Snippet::source(line).line_start(at.line).annotation(label.into_iter().fold(carets, Annotation::label))
}
