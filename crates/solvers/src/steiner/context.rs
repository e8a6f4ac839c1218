//! What every technique is handed: the switches, its effort and its memory.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::control::{Control, Effort, Techniques};

/// What tests can switch off. Branching alone still solves every problem.
#[derive(Clone, Copy)]
pub(super) enum Technique {
    Bottleneck,
    NearestVertex,
    ReducedCosts,
    Relaxation,
    LocalSearch,
    Recombination,
    Windows,
    SubsetDp,
    Separators,
    FutureCosts,
    /// Without it, the two jobs of a round run side by side however small the graph is.
    SparingThreads,
}

impl From<Technique> for u8 {
    fn from(technique: Technique) -> Self {
        technique as Self
    }
}

/// The surroundings of one job of the search.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub(super) control: &'a Control,
    techniques: Techniques,
    /// The bytes that the job may take.
    pub(super) memory: u64,
    effort: &'a Effort<'a>,
    /// Set when another job has made this one needless.
    cancelled: Option<&'a AtomicBool>,
}

impl<'a> Context<'a> {
    pub(super) fn new(effort: &'a Effort<'a>, techniques: Techniques, memory: u64) -> Self {
        Self { control: effort.control, techniques, memory, effort, cancelled: None }
    }

    pub(super) fn allows(&self, technique: Technique) -> bool {
        self.techniques.allow(technique)
    }

    /// Once true it stays true.
    pub(super) fn stopped(&self) -> bool {
        self.cancelled.is_some_and(|flag| flag.load(Relaxed)) || self.effort.is_over()
    }

    pub(super) fn spend(&self, work: usize) {
        self.effort.spend(work);
    }

    pub(super) fn work(&self) -> u64 {
        self.effort.spent()
    }

    /// Runs a `job` that may do `work` and take one of this many `shares` of the memory.
    pub(super) fn within<T>(&self, work: u64, shares: usize, job: impl FnOnce(&Context) -> T) -> T {
        self.run(work, shares, self.cancelled, job)
    }

    /// Runs a `job` that also stops once `flag` is set. Inside another such job, it heeds the outer flag instead.
    pub(super) fn until<T>(&self, flag: &AtomicBool, job: impl FnOnce(&Context) -> T) -> T {
        self.run(u64::MAX, 1, self.cancelled.or(Some(flag)), job)
    }

    /// Runs two jobs with half the memory each: side by side if `threaded` and there are threads, else in order.
    pub(super) fn both<A: Send, B: Send>(
        &self,
        threaded: bool,
        first: impl FnOnce(&Context) -> A + Send,
        second: impl FnOnce(&Context) -> B + Send,
    ) -> (A, B) {
        self.control.join(threaded, || self.within(u64::MAX, 2, first), || self.within(u64::MAX, 2, second))
    }

    fn run<T>(&self, work: u64, shares: usize, cancelled: Option<&AtomicBool>, job: impl FnOnce(&Context) -> T) -> T {
        let memory = self.memory / shares as u64;
        self.effort.part(work, |effort| job(&Context { memory, effort, cancelled, ..*self }))
    }
}
