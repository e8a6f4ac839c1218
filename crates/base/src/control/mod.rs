//! What a caller passes in to bound a run: deadline, interrupt, threads, memory and progress.

mod effort;
pub mod footprints;
mod heartbeat;
mod incumbent;
mod live;
mod memory;
pub mod reserves;
mod techniques;
mod threads;

use std::fmt;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

pub use effort::Effort;
pub use incumbent::Incumbent;
pub use techniques::Techniques;

use self::heartbeat::Heartbeat;
use self::threads::spread;
use crate::{Instant, lock};

/// More threads than this only cost memory, and the system may refuse to start them.
pub const MOST_THREADS: usize = 256;

/// The state of a running search.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The value of the best answer so far, if there is one.
    pub value: Option<u64>,
    /// No answer has a smaller value.
    pub lower_bound: u64,
}

type Listener = Arc<dyn Fn(Progress) + Send + Sync>;

/// Limits on a run, and a way to stop and to watch it.
///
/// The default has no time limit, uses all cores and allows 4 GiB. A run that is stopped still
/// returns its best answer, with a proven bound.
///
/// `Layout` is the type of the answers that [`on_layout`](Self::on_layout) shows.
pub struct Control<Layout = ()> {
    deadline: Option<Instant>,
    interrupt: Option<Arc<AtomicBool>>,
    cancel: Option<Arc<AtomicBool>>,
    polls_left: Option<Arc<AtomicU64>>,
    /// Set from when a job panics until the jobs beside it have ended, which might else wait for it for ever.
    is_failing: Arc<AtomicBool>,
    threads: Option<usize>,
    memory_limit: Option<u64>,
    listener: Option<Listener>,
    answer_listener: Option<live::AnswerListener>,
    feed: Option<Arc<live::Feed>>,
    heartbeat: Option<Arc<Heartbeat>>,
    /// Started on first use, so that a tiny input never pays for threads.
    pool: Arc<OnceLock<Option<rayon::ThreadPool>>>,
    layout: PhantomData<fn(&Layout)>,
}

impl<Layout> Default for Control<Layout> {
    fn default() -> Self {
        Self {
            deadline: None,
            interrupt: None,
            cancel: None,
            polls_left: None,
            is_failing: Arc::default(),
            threads: None,
            memory_limit: None,
            listener: None,
            answer_listener: None,
            feed: None,
            heartbeat: None,
            pool: Arc::default(),
            layout: PhantomData,
        }
    }
}

impl<Layout> Clone for Control<Layout> {
    fn clone(&self) -> Self {
        self.retyped()
    }
}

impl<Layout> Control<Layout> {
    /// The same limits for a solver, which knows nothing of the caller's type of answer.
    #[doc(hidden)]
    pub fn retyped<Other>(&self) -> Control<Other> {
        Control {
            deadline: self.deadline,
            interrupt: self.interrupt.clone(),
            cancel: self.cancel.clone(),
            polls_left: self.polls_left.clone(),
            is_failing: self.is_failing.clone(),
            threads: self.threads,
            memory_limit: self.memory_limit,
            listener: self.listener.clone(),
            answer_listener: self.answer_listener.clone(),
            feed: self.feed.clone(),
            heartbeat: self.heartbeat.clone(),
            pool: self.pool.clone(),
            layout: PhantomData,
        }
    }

    /// No time limit, all cores, 4 GiB.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops once `limit` has passed, counted from this call.
    #[must_use]
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.deadline = Instant::now().checked_add(limit);
        self
    }

    /// Stops once `flag` is set, from any thread.
    #[must_use]
    pub fn interrupt(mut self, flag: Arc<AtomicBool>) -> Self {
        self.interrupt = Some(flag);
        self
    }

    /// Uses at most `threads` threads, or all cores for 0. With 1, a run gives the same witness every time, unless the
    /// time limit cuts one of its steps short.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = (threads > 0).then_some(threads);
        self.pool = Arc::default();
        self
    }

    /// Refuses a model estimated above `bytes`, and keeps the search within them.
    #[must_use]
    pub fn memory_limit(mut self, bytes: u64) -> Self {
        self.memory_limit = Some(bytes);
        self
    }

    /// Calls `listener`, from any thread, when the value or the bound improves.
    #[must_use]
    pub fn on_progress(mut self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.listener = Some(Arc::new(listener));
        self
    }

    /// Also stops at the `polls`th call of [`Self::should_stop`]. On one thread that is a fixed
    /// amount of work, the same on every machine.
    #[doc(hidden)]
    pub fn work_limit(mut self, polls: u64) -> Self {
        self.polls_left = Some(Arc::new(AtomicU64::new(polls)));
        self
    }

    /// The same limits for one of several steps: it may take `share` of the time that is left.
    #[doc(hidden)]
    pub fn share_of_time(&self, share: f64) -> Self {
        let now = Instant::now();
        let deadline = self.deadline.map(|end| now + end.saturating_duration_since(now).mul_f64(share));
        Self { deadline, ..self.clone() }
    }

    /// The same limits for a step that must leave `reserve` for the work after it.
    #[doc(hidden)]
    pub fn leaving(&self, reserve: Duration) -> Self {
        Self { deadline: self.deadline.map(|end| end.checked_sub(reserve).unwrap_or(end)), ..self.clone() }
    }

    /// The same limits for a step that may also take no longer than `limit`.
    #[doc(hidden)]
    pub fn at_most(&self, limit: Duration) -> Self {
        Self { deadline: self.deadline.into_iter().chain([Instant::now() + limit]).min(), ..self.clone() }
    }

    /// For a step that finishes an answer: it may run for `grace` after the deadline, or from now if stopped already.
    #[doc(hidden)]
    pub fn overtime(&self, grace: Duration) -> Self {
        let unlimited = Self { polls_left: None, ..self.clone() };
        if unlimited.should_stop() {
            return Self { interrupt: None, ..unlimited }.time_limit(grace);
        }
        Self { deadline: self.deadline.and_then(|end| end.checked_add(grace)), ..unlimited }
    }

    /// The same limits for a side job, and a flag that ends that job alone.
    #[doc(hidden)]
    pub fn cancellable(&self) -> (Self, Arc<AtomicBool>) {
        let flag = Arc::new(AtomicBool::new(false));
        (Self { cancel: Some(flag.clone()), ..self.clone() }, flag)
    }

    /// The same limits for a step whose values are not those of the caller's question.
    #[doc(hidden)]
    pub fn silent(&self) -> Self {
        Self { listener: None, answer_listener: None, feed: None, ..self.clone() }
    }

    /// Whether to stop now. Once true it stays true. Reads the clock, so call it every ten
    /// microseconds to every few milliseconds of work.
    #[doc(hidden)]
    pub fn should_stop(&self) -> bool {
        let now = (self.deadline.is_some() || self.heartbeat.is_some()).then(Instant::now);
        self.heartbeat.iter().zip(now).for_each(|(heartbeat, now)| heartbeat.beat(now));
        let out_of_work = |left: &Arc<AtomicU64>| left.fetch_update(Relaxed, Relaxed, |n| n.checked_sub(1)).is_err();
        self.polls_left.as_ref().is_some_and(out_of_work)
            || self.interrupt.iter().chain(&self.cancel).chain([&self.is_failing]).any(|flag| flag.load(Relaxed))
            || self.deadline.is_some_and(|end| now >= Some(end))
    }

    /// Whether the run will be stopped, sooner or later, without the caller's doing.
    #[doc(hidden)]
    pub fn has_a_limit(&self) -> bool {
        self.deadline.is_some() || self.polls_left.is_some()
    }

    #[doc(hidden)]
    pub fn report(&self, value: Option<u64>, lower_bound: u64) {
        self.feed.iter().for_each(|feed| feed.raise_bound(lower_bound));
        if let Some(listener) = &self.listener {
            listener(Progress { value, lower_bound });
        }
    }

    /// The number of threads to use. Asks the system, so keep it off the path of a tiny input.
    #[doc(hidden)]
    pub fn thread_count(&self) -> usize {
        static CORES: OnceLock<usize> = OnceLock::new();
        let cores = || *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from));
        self.threads.map_or_else(cores, |asked| asked.min(MOST_THREADS))
    }

    /// `(0..count).map(job)`, in order, on all threads if `worth_threads`. A job may call `map` again.
    #[doc(hidden)]
    pub fn map<T: Send>(&self, count: usize, worth_threads: bool, job: impl Fn(usize) -> T + Sync + Send) -> Vec<T> {
        let Some(pool) = self.pool(worth_threads && count > 1) else { return (0..count).map(job).collect() };
        let results = Vec::from_iter((0..count).map(|_| Mutex::new(None)));
        spread(pool, self.heartbeat.as_deref(), &self.is_failing, count, &|place| {
            *lock(&results[place]) = Some(job(place))
        });
        results.iter().filter_map(|result| lock(result).take()).collect()
    }

    /// Runs `first` and `second`: side by side if `worth_threads`, or else in that order.
    #[doc(hidden)]
    pub fn join<A: Send, B: Send>(
        &self,
        worth_threads: bool,
        first: impl FnOnce() -> A + Send,
        second: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        let Some(pool) = self.pool(worth_threads) else { return (first(), second()) };
        let (first, second) = (Mutex::new((Some(first), None)), Mutex::new((Some(second), None)));
        fn run<T>((job, result): &mut (Option<impl FnOnce() -> T>, Option<T>)) {
            *result = job.take().map(|job| job());
        }
        let job = |place| if place == 0 { run(&mut lock(&first)) } else { run(&mut lock(&second)) };
        spread(pool, self.heartbeat.as_deref(), &self.is_failing, 2, &job);
        lock(&first).1.take().zip(lock(&second).1.take()).expect("both jobs have run")
    }

    fn pool(&self, wanted: bool) -> Option<&rayon::ThreadPool> {
        let start = || rayon::ThreadPoolBuilder::new().num_threads(self.thread_count()).build().ok();
        (wanted && self.thread_count() > 1).then(|| self.pool.get_or_init(start).as_ref())?
    }

    /// Runs `job` on each of `items`, on all threads if `worth_threads`. Items are started in order.
    #[doc(hidden)]
    pub fn for_each<T: Send>(&self, items: &mut [T], worth_threads: bool, job: impl Fn(&mut T) + Sync + Send) {
        let threads = if worth_threads && items.len() > 1 { self.thread_count().min(items.len()) } else { 1 };
        let queue = Mutex::new(items.iter_mut());
        let next = || lock(&queue).next();
        self.map(threads, true, |_| std::iter::from_fn(next).for_each(&job));
    }
}

impl<Layout> fmt::Debug for Control<Layout> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Control")
            .field("deadline", &self.deadline)
            .field("threads", &self.threads)
            .field("memory_limit", &self.memory_limit)
            .finish_non_exhaustive()
    }
}
