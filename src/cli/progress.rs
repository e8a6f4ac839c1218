//! A line on standard error that shows how far some work has come. Only a terminal gets it.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use floorsight::{Control, Progress};
use floorsight_base::lock;

use crate::cli::{clock, interrupt, output};

/// Work that ends sooner shows no line.
const FIRST_DELAY: Duration = Duration::from_millis(300);
const INTERVAL: Duration = Duration::from_millis(100);

/// Runs `work`, and meanwhile keeps the ASCII text of `describe` on one line, which is then erased.
pub fn with_line<T>(describe: impl Fn() -> String + Send, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let (working, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        // Without a thread there is no line, and the work goes on.
        _ = thread::Builder::new().spawn_scoped(scope, move || {
            let (mut wait, mut shown) = (FIRST_DELAY, 0);
            while finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                shown = replace_line(&describe(), shown);
                wait = INTERVAL;
            }
            if shown > 0 {
                // Two more columns, for the ^C that a terminal echoes.
                replace_line("", shown + 2);
            }
        });
        let _working = working;
        work()
    })
}

/// Writes `text` over the `shown` characters of the line, and returns how many it now has.
fn replace_line(text: &str, shown: usize) -> usize {
    let room = terminal_size::terminal_size_of(io::stderr()).map_or(80, |(width, _)| usize::from(width.0)) - 1;
    let padded = shown.min(room);
    output::tell(&format!("\r{text:padded$.room$}\r"));
    text.len().max(shown)
}

/// Runs `search` under a line with its value, which `quantity` names, its bound and the time.
pub fn watch_search<T>(quantity: &str, control: Control, search: impl FnOnce(&Control) -> T) -> T {
    let latest = Arc::new(Mutex::new(None));
    let reported = Arc::clone(&latest);
    let control = control.on_progress(move |step| *lock(&reported) = Some(step));
    with_line(|| describe(quantity, *lock(&latest)), || search(&control))
}

fn describe(quantity: &str, progress: Option<Progress>) -> String {
    let state = match progress {
        Some(Progress { value: Some(value), lower_bound, .. }) => format!("{quantity} {value}, bound {lower_bound}"),
        Some(_) => "looking for a first answer".to_owned(),
        None => "preparing".to_owned(),
    };
    let hint = if interrupt::happened() { "stopping; Ctrl-C again quits" } else { "Ctrl-C takes the best so far" };
    format!("{:.1} s: {state} ({hint})", clock::elapsed().as_secs_f64())
}
