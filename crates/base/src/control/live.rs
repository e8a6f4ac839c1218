//! Shows a caller the best answer of a search that is still running.
//!
//! The search only leaves its best choice in a slot. A thread of its own makes an answer of the latest one, and then
//! rests, so that neither describing nor a slow listener holds the search up. A browser has no threads to give, so
//! there the search does this itself, on its heartbeat.

use std::any::Any;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::Control;
use crate::Instant;
use crate::lock;

/// The least rest between two answers, and how many times as long as the last one took.
const LEAST_REST: Duration = Duration::from_millis(100);
const REST_FACTOR: u32 = 8;

/// It takes any type, since the types of answers are defined further on.
pub(super) type AnswerListener = Arc<dyn Fn(&dyn Any) + Send + Sync>;

type Choice = Vec<Option<u32>>;

scoped_tls_hkt::scoped_thread_local!(static mut SHOW: for<'a> &'a mut (dyn FnMut() + 'a));

/// Shows the latest choice of a search that has no thread for that, if one runs on this thread.
pub(super) fn on_heartbeat() {
    if SHOW.is_set() {
        SHOW.with(|show| show());
    }
}

/// The rest after showing an answer, which was begun at `started`.
fn rest_after(started: Instant) -> Duration {
    LEAST_REST.max(REST_FACTOR * started.elapsed())
}

#[derive(Default)]
pub(super) struct Feed {
    slot: Mutex<Slot>,
    changed: Condvar,
}

#[derive(Default)]
struct Slot {
    choice: Option<Choice>,
    bound: u64,
    is_new: bool,
    is_over: bool,
}

impl Slot {
    /// The choice and the bound, if either is new.
    fn take(&mut self) -> Option<(Choice, u64)> {
        std::mem::take(&mut self.is_new).then(|| self.choice.clone())?.map(|choice| (choice, self.bound))
    }
}

impl Feed {
    fn slot(&self) -> MutexGuard<'_, Slot> {
        lock(&self.slot)
    }

    fn change(&self, change: impl FnOnce(&mut Slot)) {
        let mut slot = self.slot();
        change(&mut slot);
        slot.is_new = slot.choice.is_some();
        self.changed.notify_one();
    }

    pub(super) fn raise_bound(&self, bound: u64) {
        if bound > self.slot().bound {
            self.change(|slot| slot.bound = bound.max(slot.bound));
        }
    }

    /// Calls `show` on the first choice, and then on the latest one after each rest, until the search is over.
    fn follow(&self, mut show: impl FnMut(&Choice, u64)) {
        loop {
            let waited = self.changed.wait_while(self.slot(), |slot| !slot.is_new && !slot.is_over);
            let Some((choice, bound)) = waited.unwrap_or_else(PoisonError::into_inner).take() else { return };
            let started = Instant::now();
            show(&choice, bound);
            let rested = self.changed.wait_timeout_while(self.slot(), rest_after(started), |slot| !slot.is_over);
            if rested.unwrap_or_else(PoisonError::into_inner).0.is_over {
                return;
            }
        }
    }

    /// The same with no thread: runs `search`, and calls `show` on its heartbeats.
    fn follow_during<T>(&self, mut show: impl FnMut(&Choice, u64), search: impl FnOnce() -> T) -> T {
        let mut due = Instant::now();
        let mut show_if_due = || {
            let started = Instant::now();
            let Some((choice, bound)) = (started >= due).then(|| self.slot().take()).flatten() else { return };
            show(&choice, bound);
            due = Instant::now() + rest_after(started);
        };
        SHOW.set(&mut show_if_due, search)
    }
}

/// Ends a feed however its search ends, a panic too.
struct Ending<'a>(&'a Feed);

impl Drop for Ending<'_> {
    fn drop(&mut self) {
        self.0.slot().is_over = true;
        self.0.changed.notify_one();
    }
}

impl<Layout> Control<Layout> {
    /// Calls `listener` with the best layout and bound so far, as they improve while `aim` or `place` searches.
    ///
    /// The calls come from a thread of their own, at most ten a second, and end before the search returns. Each
    /// layout meets the requirements, but is not yet tidied, and has no `before` and no `curve`.
    #[must_use]
    pub fn on_layout(mut self, listener: impl Fn(&Layout) + Send + Sync + 'static) -> Self
    where
        Layout: 'static,
    {
        self.answer_listener = Some(Arc::new(move |answer| answer.downcast_ref().into_iter().for_each(&listener)));
        self
    }

    /// Tells of the best choice so far: for each camera of the model its pose. `choice` runs only if someone listens.
    #[doc(hidden)]
    pub fn report_choice(&self, choice: impl FnOnce() -> Choice) {
        if let Some(feed) = &self.feed {
            let choice = choice();
            feed.change(|slot| slot.choice = Some(choice));
        }
    }

    /// Runs `search`, and meanwhile shows the caller what `describe` makes of its choices and its bound.
    #[doc(hidden)]
    pub fn showing<Answer: 'static, T>(
        &self,
        mut describe: impl FnMut(&Choice, u64) -> Option<Answer> + Send,
        search: impl FnOnce(&Self) -> T,
    ) -> T {
        let Some(listener) = &self.answer_listener else { return search(self) };
        let feed = Arc::new(Feed::default());
        let show = move |choice: &Choice, bound| describe(choice, bound).iter().for_each(|answer| listener(answer));
        let control = Self { feed: Some(feed.clone()), answer_listener: None, ..self.clone() };
        if cfg!(target_family = "wasm") {
            let control = if control.heartbeat.is_some() { control } else { control.on_heartbeat(|| ()) };
            return feed.follow_during(show, || search(&control));
        }
        thread::scope(|scope| {
            let _ending = Ending(&feed);
            // Without a thread nothing is shown, and the search goes on.
            _ = thread::Builder::new().spawn_scoped(scope, || feed.follow(show));
            search(&control)
        })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn the_listener_gets_each_choice_and_bound_that_lasts_and_nothing_from_a_silent_step() {
        let (sender, shown) = mpsc::channel();
        let control = Control::new().on_layout(move |answer: &(Choice, u64)| sender.send(answer.clone()).unwrap());
        control.showing(
            |choice, bound| Some((choice.clone(), bound)),
            |control| {
                control.report(None, 1);
                control.report_choice(|| vec![Some(4)]);
                assert_eq!(shown.recv().unwrap(), (vec![Some(4)], 1));
                control.silent().report_choice(|| unreachable!());
                control.report(Some(9), 3);
                assert_eq!(shown.recv().unwrap(), (vec![Some(4)], 3));
            },
        );
        assert!(shown.try_recv().is_err());
    }

    #[test]
    fn with_no_thread_a_heartbeat_shows_the_latest_choice_once() {
        let (feed, mut shown) = (Arc::new(Feed::default()), Vec::new());
        let control = Control::<()> { feed: Some(feed.clone()), ..Control::new() };
        let search = || {
            on_heartbeat();
            control.report_choice(|| vec![Some(3)]);
            control.report_choice(|| vec![Some(4)]);
            control.report(None, 2);
            on_heartbeat();
            on_heartbeat();
        };
        feed.follow_during(|choice, bound| shown.push((choice.clone(), bound)), search);
        assert_eq!(shown, [(vec![Some(4)], 2)]);
    }
}
