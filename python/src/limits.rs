//! The limits of a search, and its way back into Python for signals and callbacks.
//!
//! The search runs on the caller's thread, so a quick one pays for no other. Python is entered only at the search's
//! heartbeat, on that same thread, which is where signals are handled and where callers expect their callbacks.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use floorsight::{CameraAnswer, Control, Progress};
use pyo3::prelude::*;

use crate::failure::{Failure, Result};

#[derive(Clone, Copy)]
pub struct Limits {
    time: Option<Duration>,
    threads: usize,
    memory: Option<u64>,
}

impl Limits {
    pub fn new(seconds: Option<f64>, threads: Option<i64>, bytes: Option<i64>) -> Result<Self> {
        if let Some(seconds) = seconds.filter(|seconds| seconds.is_nan() || *seconds <= 0.0) {
            let failure = Failure::input(format!("time_limit is {seconds}, but must be above 0"));
            return Err(failure.with_help("None is no limit"));
        }
        // A time that no clock can hold is as good as none.
        let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let memory = count("memory_limit", bytes, 1)?.map(|bytes| bytes as u64);
        Ok(Self { time, threads: count("threads", threads, 1)?.unwrap_or(0), memory })
    }

    /// These limits, with the time counted from now.
    pub fn control(self) -> Control {
        let control = self.memory.into_iter().fold(Control::new().threads(self.threads), Control::memory_limit);
        self.time.into_iter().fold(control, Control::time_limit)
    }
}

/// The `number` that was given for the keyword `name`, which must be at least `least`.
pub fn count(name: &str, number: Option<i64>, least: i64) -> Result<Option<usize>> {
    match number {
        Some(number) if number < least => {
            Err(Failure::input(format!("{name} is {number}, but must be {least} or more")))
        }
        _ => Ok(number.map(|number| usize::try_from(number).unwrap_or(usize::MAX))),
    }
}

type Callback<T> = Box<dyn Fn(Python<'_>, T) -> PyResult<()> + Send + Sync>;

/// A callback, and the latest news that it has not heard yet.
pub struct Mailbox<T> {
    callback: Callback<T>,
    news: Mutex<Option<T>>,
}

impl<T> Mailbox<T> {
    pub fn new(callback: impl Fn(Python<'_>, T) -> PyResult<()> + Send + Sync + 'static) -> Arc<Self> {
        Arc::new(Self { callback: Box::new(callback), news: Mutex::new(None) })
    }

    fn deliver(&self, py: Python<'_>) -> PyResult<()> {
        let news = lock(&self.news).take();
        news.map_or(Ok(()), |news| (self.callback)(py, news))
    }
}

/// What Python wants of a running search.
pub struct Watch {
    progress: Option<Arc<Mailbox<Progress>>>,
    layouts: Option<Arc<Mailbox<CameraAnswer>>>,
    /// What a signal's handler or a callback raised.
    raised: Mutex<Option<PyErr>>,
    /// Set once the search is known to have neither callbacks nor signals, and so need not wait for the GIL.
    is_idle: AtomicBool,
}

impl Watch {
    pub fn new(progress: Option<Arc<Mailbox<Progress>>>, layouts: Option<Arc<Mailbox<CameraAnswer>>>) -> Arc<Self> {
        Arc::new(Self { progress, layouts, raised: Mutex::new(None), is_idle: AtomicBool::new(false) })
    }

    /// `control`, which now stops once something is raised.
    pub fn over(self: &Arc<Self>, mut control: Control) -> Control {
        if let Some(mailbox) = self.progress.clone() {
            control = control.on_progress(move |progress| *lock(&mailbox.news) = Some(progress));
        }
        if let Some(mailbox) = self.layouts.clone() {
            control = control.on_layout(move |layout| *lock(&mailbox.news) = Some(layout.clone()));
        }
        let (watch, stop) = (self.clone(), Arc::new(AtomicBool::new(false)));
        control.interrupt(stop.clone()).on_heartbeat(move || {
            if stop.load(Relaxed) || watch.is_idle.load(Relaxed) {
                return;
            }
            // An interpreter that is shutting down has no use for the answer.
            if Python::try_attach(|py| watch.attend(py)) != Some(true) {
                stop.store(true, Relaxed);
            }
        })
    }

    /// Gives the callbacks their last news, and returns what was raised.
    pub fn finish(&self, py: Python<'_>) -> Option<PyErr> {
        let raised = lock(&self.raised).take();
        raised.or_else(|| self.deliver(py).err())
    }

    /// One heartbeat. Returns whether to go on.
    fn attend(&self, py: Python<'_>) -> bool {
        let has_callbacks = self.progress.is_some() || self.layouts.is_some();
        let is_needed = self.deliver(py).and_then(|()| if has_callbacks { Ok(true) } else { handles_signals(py) });
        self.is_idle.store(matches!(is_needed, Ok(false)), Relaxed);
        is_needed.map_err(|raised| *lock(&self.raised) = Some(raised)).is_ok()
    }

    /// Handles signals and calls the callbacks.
    fn deliver(&self, py: Python<'_>) -> PyResult<()> {
        py.check_signals()?;
        self.progress.iter().try_for_each(|mailbox| mailbox.deliver(py))?;
        self.layouts.iter().try_for_each(|mailbox| mailbox.deliver(py))
    }
}

/// Only the main thread does.
fn handles_signals(py: Python<'_>) -> PyResult<bool> {
    let threading = py.import("threading")?;
    Ok(threading.call_method0("current_thread")?.is(&threading.call_method0("main_thread")?))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
