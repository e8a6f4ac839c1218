//! Which job gets the next slice of work.
//!
//! No one method is best on all floors, and only running them shows which is. A bound from a search grows about evenly
//! with each doubling of its work, so each bounding job is judged by where some more doublings would take it, and gets
//! time to match. Annealing keeps its full time while it finds better layouts, and loses it when it finds none.

use super::core::Fixed;

/// For about this much work, all jobs get much the same.
const TRIAL: f64 = 4e8;
/// The least share, against 1 for the best job.
const LEAST_SHARE: f64 = 0.03;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Job {
    Annealing,
    CutSearch,
    GlobalTree,
    Regions,
}

impl Job {
    pub(super) const ALL: [Self; 4] = [Self::Annealing, Self::CutSearch, Self::GlobalTree, Self::Regions];
}

#[derive(Default)]
struct Account {
    spent: u64,
    /// Its work, each part divided by the share that it had then. The job with the least goes next.
    charged: f64,
    /// Its work at each time that it did better, and how well.
    steps: Vec<(u64, f64)>,
    running: usize,
    most_running: usize,
}

impl Account {
    /// How well it had done after some `work`.
    fn after(&self, work: u64) -> f64 {
        self.steps[..self.steps.partition_point(|step| step.0 <= work)].last().map_or(0.0, |step| step.1)
    }

    fn promise(&self) -> f64 {
        let now = self.after(self.spent);
        now + 2.5 * (now - self.after(self.spent / 4))
    }
}

#[derive(Default)]
pub(super) struct Schedule {
    accounts: [Account; 4],
    /// All work so far, with that of no job.
    pub(super) spent: u64,
}

impl Schedule {
    /// Lets `threads` threads work on `job` at a time. With 0 it is over.
    pub(super) fn allow(&mut self, job: Job, threads: usize) {
        let others = self.accounts.iter().filter(|account| account.most_running > 0).map(|account| account.charged);
        let (least, account) = (others.reduce(f64::min), &mut self.accounts[job as usize]);
        if std::mem::replace(&mut account.most_running, threads) == 0 {
            account.charged = least.unwrap_or(0.0);
        }
    }

    pub(super) fn allows_a_bounding_job(&self) -> bool {
        self.accounts[1..].iter().any(|account| account.most_running > 0)
    }

    /// The job for a thread that is about to do `work`, if any is free. It must be followed by [`Self::finish`].
    pub(super) fn start(&mut self, work: u64) -> Option<Job> {
        let account = |job: Job| &self.accounts[job as usize];
        let free = Job::ALL.into_iter().filter(|&job| account(job).running < account(job).most_running);
        let job = free.min_by(|&one, &other| account(one).charged.total_cmp(&account(other).charged))?;
        let charge = work as f64 / self.share(job);
        let account = &mut self.accounts[job as usize];
        (account.running, account.charged) = (account.running + 1, account.charged + charge);
        Some(job)
    }

    /// Books the work that was `done` against what was `planned`, and how far the job has come.
    pub(super) fn finish(&mut self, job: Job, planned: u64, done: u64, gain: Fixed) {
        let extra = done.saturating_sub(planned) as f64 / self.share(job);
        let account = &mut self.accounts[job as usize];
        (account.running, account.spent, account.charged) =
            (account.running - 1, account.spent + done, account.charged + extra);
        if gain as f64 > account.after(account.spent) {
            account.steps.push((account.spent, gain as f64));
        }
        self.spent += done;
    }

    fn share(&self, job: Job) -> f64 {
        let account = &self.accounts[job as usize];
        let merit = if job == Job::Annealing {
            // The longer that it took to find the best layout, the longer a better one may take.
            (3.0 * account.steps.last().map_or(0, |step| step.0) as f64 / (account.spent + 1) as f64).min(1.0).powi(2)
        } else {
            let bounding_jobs = self.accounts[1..].iter().filter(|account| account.most_running > 0);
            (account.promise() / bounding_jobs.map(Account::promise).fold(1e-9, f64::max)).min(1.0).powi(8)
        };
        // The cut search cannot take a second thread, so it keeps one of its own during the trial.
        merit
            .max(LEAST_SHARE)
            .max(if job == Job::CutSearch { 3.0 } else { 1.0 } * (TRIAL / (TRIAL + self.spent as f64)).powi(2))
    }
}
