//! Results go to standard output; warnings, notes and errors go to standard error.
//!
//! Text may carry colours. They are dropped off a terminal and under `NO_COLOR`.

use std::io::{self, BufWriter, ErrorKind, Write};

use crate::render::text::{inert, inert_json};
use anstyle::{AnsiColor, Style};
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::cli::failure::{Failure, Result};

const WARNING: Style = AnsiColor::Yellow.on_default().bold();

/// Writes `bytes` to standard output as they are, at once. Gather a whole result first.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    write_whole(io::stdout().lock(), bytes.as_ref())
}

/// Like [`print`], for text with colours in which users' text is already inert.
pub fn print_styled(text: &str) -> Result<()> {
    // The stream writes what lies between two colours on its own, which is slow for a large drawing.
    if anstream::AutoStream::choice(&io::stdout()) == anstream::ColorChoice::Never {
        return print(anstream::adapter::strip_str(text).to_string());
    }
    write_whole(anstream::stdout().lock(), text.as_bytes())
}

/// Prints `value` as one line of JSON, in which users' text is inert. It may be far too long to gather first.
pub fn print_json(value: &impl Serialize) -> Result<()> {
    let mut stream = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match value.serialize(&mut Serializer::with_formatter(&mut stream, Inert)).map_err(io::Error::from) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Failure::io("write to standard output", &error)),
        _ => write_whole(stream, b"\n"),
    }
}

struct Inert;

impl Formatter for Inert {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, stream: &mut W, text: &str) -> io::Result<()> {
        stream.write_all(inert_json(text).as_bytes())
    }
}

/// A reader that has left is no error: the files are still written, and the exit code still tells the outcome.
fn write_whole(mut stream: impl Write, bytes: &[u8]) -> Result<()> {
    match stream.write_all(bytes).and_then(|()| stream.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Failure::io("write to standard output", &error)),
        _ => Ok(()),
    }
}

/// The columns of the terminal that shows standard output. Off a terminal, `COLUMNS` if it is set.
pub fn terminal_width() -> Option<usize> {
    let measured = terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| usize::from(width.0));
    measured.or_else(|| std::env::var("COLUMNS").ok()?.parse().ok()).filter(|&columns| columns > 0)
}

/// Says on standard error that something may be wrong. `message` may hold users' text.
pub fn warn(message: &str) {
    tell(&format!("{WARNING}warning{WARNING:#}: {}\n", inert(message)));
}

/// Says a line on standard error. `message` may hold users' text.
pub fn note(message: &str) {
    tell(&format!("{}\n", inert(message)));
}

/// Writes `text` to standard error. Users' text in it must be inert.
pub fn tell(text: &str) {
    // If standard error is gone, there is nowhere left to say so.
    _ = anstream::stderr().lock().write_all(text.as_bytes());
}
