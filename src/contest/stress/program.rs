//! Runs the user's program on one input, whatever the program does.
//!
//! It gets its own process group, or job object, which is ended after every run. Its input is a file,
//! as on a judge, so it need not read it. Its output is read as it comes and kept only up to a limit.

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use floorsight_base::lock;
use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::control::Control;
use crate::error::{Error, ErrorKind, Result};

/// More output than this is a flood. The longest right output has a few hundred bytes.
const MAX_OUTPUT: usize = 1 << 20;
/// The bytes kept from the end of standard error.
const TAIL: usize = 4 << 10;
/// The longest time between two looks at the program and at Ctrl-C.
const LONGEST_NAP: Duration = Duration::from_millis(5);
/// How long the streams may stay open after the group has been ended. Only a process that left the group holds them.
const GRACE: Duration = Duration::from_millis(200);

/// How a run ended.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Ending {
    Finished,
    /// With the exit code or the signal in words.
    Crashed(String),
    TimedOut,
    Flooded,
    /// By Ctrl-C, which says nothing about the program.
    Interrupted,
}

/// What one run did.
#[derive(Debug, Clone)]
pub(super) struct Run {
    pub(super) ending: Ending,
    pub(super) output: String,
    /// The end of standard error.
    pub(super) errors: String,
    pub(super) time: Duration,
}

/// Runs `command`, a program and its arguments, on `input`.
pub(super) fn run(command: &[OsString], input: &str, timeout: Duration, control: &Control) -> Result<Run> {
    let stdin = file_holding(input).map_err(|error| failure("write the input to a temporary file", &error))?;
    let started = Instant::now();
    let mut group = Group::start(command, stdin.into()).map_err(|error| cannot_start(command, &error))?;
    let watched = Streams::read(group.0.as_mut()).and_then(|streams| {
        let ending = group.wait(&streams, started + timeout, control)?;
        Ok((streams, ending))
    });
    let time = started.elapsed();
    drop(group);
    let (streams, ending) = watched.map_err(|error| failure("watch the program", &error))?;
    while streams.closings.recv_timeout(GRACE).is_ok() {}
    let ending = if streams.flooded() && ending != Ending::Interrupted { Ending::Flooded } else { ending };
    let [output, errors] = [&streams.output, &streams.errors].map(|kept| String::from_utf8_lossy(&lock(kept)).into());
    Ok(Run { ending, output, errors, time })
}

fn file_holding(text: &str) -> io::Result<std::fs::File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(text.as_bytes())?;
    file.rewind()?;
    Ok(file)
}

fn failure(action: &str, error: &io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot {action}: {error}"))
}

fn cannot_start(command: &[OsString], error: &io::Error) -> Error {
    let name = command[0].to_string_lossy();
    let help = if name.contains(' ') && !std::path::Path::new(&command[0]).exists() {
        "no shell is used, so give the program and each argument separately, as in `-- python3 solution.py`".to_owned()
    } else if error.kind() == io::ErrorKind::NotFound && std::path::Path::new(&command[0]).is_file() {
        format!("write .{}{name} for a program in this folder, or put its interpreter first", std::path::MAIN_SEPARATOR)
    } else {
        "name a compiled program, or an interpreter and a file, as in `-- python3 solution.py`".to_owned()
    };
    failure(&format!("start {name}"), error).with_help(help)
}

/// The program and all that it started. Dropping it ends them.
struct Group(Box<dyn ChildWrapper>);

impl Group {
    fn start(command: &[OsString], stdin: Stdio) -> io::Result<Self> {
        let mut plain = Command::new(&command[0]);
        plain.args(&command[1..]).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut wrapped = CommandWrap::from(plain);
        #[cfg(unix)]
        wrapped.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        wrapped.wrap(process_wrap::std::JobObject);
        wrapped.spawn().map(Self)
    }

    fn wait(&mut self, streams: &Streams, deadline: Instant, control: &Control) -> io::Result<Ending> {
        let mut nap = LONGEST_NAP;
        loop {
            let status = self.0.inner_mut().try_wait()?;
            match status {
                // On Windows Ctrl-C reaches the program too, and its death is then no crash.
                _ if control.should_stop() => return Ok(Ending::Interrupted),
                Some(status) if status.success() => return Ok(Ending::Finished),
                Some(status) => return Ok(Ending::Crashed(status.to_string().replacen(':', "", 1))),
                None if streams.flooded() => return Ok(Ending::Flooded),
                None if Instant::now() >= deadline => return Ok(Ending::TimedOut),
                None => {}
            }
            match streams.closings.recv_timeout(nap) {
                // A stream closes just before its program ends.
                Ok(()) => nap = Duration::from_micros(20),
                Err(RecvTimeoutError::Disconnected) => thread::sleep(nap),
                Err(RecvTimeoutError::Timeout) => {}
            }
            nap = LONGEST_NAP.min(2 * nap);
        }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // These fail only if nothing is left to end. The second is for a program that left its group.
        _ = self.0.start_kill();
        _ = self.0.inner_mut().start_kill();
        _ = self.0.inner_mut().wait();
    }
}

type Kept = Arc<Mutex<Vec<u8>>>;

/// What the program has written so far.
struct Streams {
    output: Kept,
    errors: Kept,
    /// Gets a message as each stream ends.
    closings: Receiver<()>,
}

impl Streams {
    fn read(child: &mut dyn ChildWrapper) -> io::Result<Self> {
        let (closed, closings) = mpsc::channel();
        let output = keep(child.stdout().take().map(|stream| stream.take(MAX_OUTPUT as u64 + 1)), usize::MAX, &closed)?;
        let errors = keep(child.stderr().take(), TAIL, &closed)?;
        Ok(Self { output, errors, closings })
    }

    fn flooded(&self) -> bool {
        lock(&self.output).len() > MAX_OUTPUT
    }
}

/// Reads `stream` on a thread of its own, and keeps its `last` bytes.
fn keep(stream: Option<impl Read + Send + 'static>, last: usize, closed: &Sender<()>) -> io::Result<Kept> {
    let mut stream = stream.ok_or_else(|| io::Error::other("its output is not piped"))?;
    let kept = Kept::default();
    let (shared, closed) = (Arc::clone(&kept), closed.clone());
    thread::Builder::new().spawn(move || {
        let mut buffer = [0; 1 << 14];
        loop {
            match stream.read(&mut buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Ok(0) | Err(_) => break,
                Ok(count) => {
                    let mut bytes = lock(&shared);
                    bytes.extend_from_slice(&buffer[..count]);
                    let excess = bytes.len().saturating_sub(last);
                    bytes.drain(..excess);
                }
            }
        }
        // The run may be over, and nobody listening.
        _ = closed.send(());
    })?;
    Ok(kept)
}
