//! The faults that people really make, as models that give the wrong answer that the fault would give.
//!
//! The generators keep the inputs that fool them, the shrinker rehearses on them, and the hints name
//! the one that fits a program's answers. Each fault has variants, since people break ties and order
//! their loops differently.

mod cctv;
mod jailbreak;

use super::Problem;
use super::grid::Grid;

/// One way to get a problem wrong.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Fault {
    Cctv(cctv::Fault),
    Jailbreak(jailbreak::Fault),
}

impl Fault {
    /// Every variant of every fault, those of one kind side by side.
    pub(super) fn all(problem: Problem) -> Vec<Self> {
        match problem {
            Problem::Cctv => cctv::Fault::all().into_iter().map(Self::Cctv).collect(),
            Problem::Jailbreak => jailbreak::Fault::all().into_iter().map(Self::Jailbreak).collect(),
        }
    }

    /// The faults of `problem` in groups that one input can fool together.
    pub(super) fn groups(problem: Problem) -> Vec<Vec<Self>> {
        Self::all(problem).chunk_by(|one, other| one.name() == other.name()).map(<[Self]>::to_vec).collect()
    }

    /// Whether only a case without cameras shows it.
    pub(super) fn needs_no_camera(self) -> bool {
        self == Self::Cctv(cctv::Fault::NoCamera)
    }

    /// A name for files. Variants share it, unless they need different inputs.
    pub(super) fn name(self) -> String {
        match self {
            Self::Cctv(fault) => fault.name(),
            Self::Jailbreak(fault) => fault.name().to_owned(),
        }
    }

    /// Completes "a solution that ...", and says what to do instead.
    pub(super) fn description(self) -> String {
        match self {
            Self::Cctv(fault) => fault.description(),
            Self::Jailbreak(fault) => fault.description().to_owned(),
        }
    }

    /// What a solution with this fault prints for a legal `case`, or `None` if that could be anything.
    pub(super) fn answer(self, case: &Grid) -> Option<i64> {
        match self {
            Self::Cctv(fault) => cctv::answer(case, Some(fault)),
            Self::Jailbreak(fault) => Some(jailbreak::answer(case, Some(fault))),
        }
    }
}

/// What the models answer for a legal `case` when they are given no fault.
pub(super) fn textbook_answer(problem: Problem, case: &Grid) -> Option<i64> {
    match problem {
        Problem::Cctv => cctv::answer(case, None),
        Problem::Jailbreak => Some(jailbreak::answer(case, None)),
    }
}
