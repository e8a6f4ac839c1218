//! Reducing a problem and solving its components side by side.

use super::compact::{Compact, Source, compact};
use super::components::components;
use super::dominance::undominated;
use super::part::Part;
use super::problem::Cost;
use super::{Run, Technique};
use crate::cover::effort::Effort;

/// Below this many entries, starting threads costs more than they save.
const WORTH_THREADS: usize = 4_000;

/// A source problem as a constant and independent parts.
pub(in crate::cover) struct Split {
    constant: Cost,
    /// The source's layout, right for the cameras that are in no part.
    layout: Vec<u32>,
    pieces: Vec<Piece>,
}

struct Piece {
    part: Part,
    /// The source's camera and pose for each pose of the part.
    origin: Vec<(u32, u32)>,
}

impl Split {
    /// Splits the layouts of `source` that use `live` poses, among which is `layout`. Those of
    /// `ceiling` or more are of no use, and the parts share `memory` bytes. `None` if stopped.
    pub(in crate::cover) fn new(
        source: &impl Source,
        live: impl Fn(usize) -> bool + Copy,
        mut layout: Vec<u32>,
        (ceiling, memory): (Cost, usize),
        run: &Run,
    ) -> Option<Self> {
        let effort = &mut Effort::endless(run.control);
        let mut whole = compact(source, live, &layout, effort)?;
        while run.techniques.allow(Technique::Dominance) {
            let live = undominated(&whole.problem, &mut whole.layout, effort);
            let removed = live.iter().filter(|&&live| !live).count();
            if removed == 0 {
                break;
            }
            write_back(&whole.layout, &whole.origin, &mut layout);
            let mut next = compact(&whole.problem, |pose| live[pose], &whole.layout, effort)?;
            next.origin.iter_mut().for_each(|origin| *origin = whole.origin[origin.1 as usize]);
            whole = Compact { constant: whole.constant + next.constant, ..next };
            // Further passes would cost more than the little that they remove.
            if 50 * removed < live.len() {
                break;
            }
        }
        let (constant, size) = (whole.constant, whole.problem.size().max(1));
        let separate = run.techniques.allow(Technique::Components) || whole.layout.is_empty();
        let parts = if separate { components(whole) } else { vec![whole] };
        let piece = |Compact { problem, origin, layout, .. }| {
            let memory = (memory as u128 * problem.size() as u128 / size as u128) as usize;
            Piece { part: Part::new(problem, layout, ceiling.saturating_sub(constant), memory), origin }
        };
        Some(Self { constant, layout, pieces: parts.into_iter().map(piece).collect() })
    }

    /// Gives each open part about `work` more.
    pub(in crate::cover) fn advance(&mut self, work: u64, run: &Run) {
        let mut open: Vec<&mut Part> =
            self.pieces.iter_mut().map(|piece| &mut piece.part).filter(|part| part.is_open()).collect();
        open.sort_by_key(|part| std::cmp::Reverse(part.size()));
        let total: usize = open.iter().map(|part| part.size()).sum();
        let run = Run { spare_threads: run.spare_threads && open.len() == 1, ..*run };
        run.control.for_each(&mut open, total > run.size(WORTH_THREADS, 0), |part| part.advance(work, &run));
    }

    /// Layouts of `ceiling` or more are of no use from now on.
    pub(in crate::cover) fn lower_ceiling(&mut self, ceiling: Cost) {
        self.pieces.iter_mut().for_each(|piece| piece.part.lower_ceiling(ceiling.saturating_sub(self.constant)));
    }

    /// The value of [`Self::layout`].
    pub(in crate::cover) fn value(&self) -> Cost {
        self.constant + self.pieces.iter().map(|piece| piece.part.best().value).sum::<Cost>()
    }

    /// No layout costs less. A finished split has this at its value, or at its ceiling or above.
    pub(in crate::cover) fn bound(&self) -> Cost {
        self.constant + self.pieces.iter().map(|piece| piece.part.bound()).sum::<Cost>()
    }

    /// The number of parts that are not proven.
    pub(in crate::cover) fn open_count(&self) -> usize {
        self.pieces.iter().filter(|piece| piece.part.is_open()).count()
    }

    /// For each of the source's `poses`, whether it is in [`Self::layout`] or in an open part. Some optimum has no other.
    pub(super) fn undecided(&self, poses: usize) -> Vec<bool> {
        let mut live = vec![false; poses];
        let open = self.pieces.iter().filter(|piece| piece.part.is_open());
        let poses = open.flat_map(|piece| &piece.origin).map(|&(_, pose)| pose).chain(self.layout());
        poses.for_each(|pose| live[pose as usize] = true);
        live
    }

    /// The best layout found, in the source's terms.
    pub(in crate::cover) fn layout(&self) -> Vec<u32> {
        let mut layout = self.layout.clone();
        self.pieces.iter().for_each(|piece| write_back(&piece.part.best().layout, &piece.origin, &mut layout));
        layout
    }
}

fn write_back(layout: &[u32], origin: &[(u32, u32)], source_layout: &mut [u32]) {
    for &(camera, pose) in layout.iter().map(|&pose| &origin[pose as usize]) {
        source_layout[camera as usize] = pose;
    }
}
