//! The frame of every seeded test: trials that name their seed when they fail.
//!
//! `FLOORSIGHT_TRIALS` sets the number of trials of each test, and `FLOORSIGHT_SEED` the first seed.

use std::fmt::Debug;

use fastrand::Rng;

use crate::control::{Control, Techniques};

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|text| text.parse().unwrap_or_else(|_| panic!("{name} must be a whole number")))
}

/// Says how to repeat the trial that is running when a panic passes.
struct SeedNotice(u64);

impl Drop for SeedNotice {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("repeat with FLOORSIGHT_SEED={} FLOORSIGHT_TRIALS=1", self.0);
        }
    }
}

/// Runs `trial` on `count` seeds.
pub fn trials(count: u64, mut trial: impl FnMut(&mut Rng)) {
    let first = setting("FLOORSIGHT_SEED").unwrap_or(0);
    for seed in first..first + setting("FLOORSIGHT_TRIALS").unwrap_or(count) {
        let _notice = SeedNotice(seed);
        trial(&mut Rng::with_seed(seed));
    }
}

/// What a solver claims, once its witness has been checked and found to be worth `value`.
#[derive(Debug)]
pub struct Claim {
    /// The value of the witness, if there is one.
    pub value: Option<u64>,
    /// The proven bound, or `None` for a proof that there is no answer.
    pub bound: Option<u64>,
}

/// Holds a solver to the `optimum` of `model` (`None` if it has no answer): with all techniques,
/// with a random set of them, and stopped at a random point.
pub fn check_solver(
    rng: &mut Rng,
    model: &impl Debug,
    optimum: Option<u64>,
    solve: impl Fn(Techniques, &Control) -> Claim,
) {
    let some = Techniques::from_bits(rng.u64(..));
    let threads = if rng.u8(..4) == 0 { 2 } else { 1 };
    let control = <Control>::new().threads(threads);
    for techniques in [Techniques::ALL, some] {
        let claim = solve(techniques, &control);
        assert_eq!((claim.value, claim.bound), (optimum, optimum), "{techniques:?} on {model:?}");
    }
    let scale = rng.u32(..9);
    let polls = rng.u64(..1 << scale);
    let techniques = if rng.bool() { Techniques::ALL } else { some };
    let claim = solve(techniques, &control.work_limit(polls));
    let or_endless = |value: Option<u64>| value.unwrap_or(u64::MAX);
    let ordered = or_endless(claim.bound) <= or_endless(optimum) && or_endless(optimum) <= or_endless(claim.value);
    assert!(ordered, "{claim:?} against {optimum:?} after {polls} polls, {techniques:?} on {model:?}");
}
