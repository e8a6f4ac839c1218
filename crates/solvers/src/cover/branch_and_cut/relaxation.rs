//! The linear relaxation of one node: solve it, prove a bound from it, round it, and cut it.

use std::sync::Arc;

use floorsight_base::sort::SortOn;

use super::bound::Bound;
use super::cut::{Cut, Point};
use super::incumbent::Incumbent;
use super::local_search::polish;
use super::node::{Node, Standing};
use super::problem::{Cost, ListedProblem};
use super::simplex::{End, Program, Scratch, Side, Simplex};
use super::{Technique, audit};
use crate::control::{Effort, Techniques};

/// What one thread needs to work on one problem.
pub(super) struct Worker<'a> {
    pub(super) problem: &'a ListedProblem,
    pub(super) techniques: Techniques,
    pub(super) max_kernel: usize,
    pub(super) best: Incumbent,
    pub(super) effort: Effort<'a>,
    pub(super) scratch: Scratch,
}

impl Worker<'_> {
    /// The objective at which the simplex may stop. Values are whole, so just over one less will do.
    pub(super) fn float_cutoff(&self) -> f64 {
        self.best.cutoff() as f64 * (1.0 + 1e-12) - 0.9
    }

    /// The bound that `multipliers` prove for the `live` poses and the `cuts`. It raises `least`, the node's own.
    pub(super) fn bound(&self, live: &[bool], cuts: &[Arc<Cut>], multipliers: &[f64], least: &mut Cost) -> Bound {
        let bound = Bound::new(self.problem, live, cuts, multipliers);
        *least = bound.value().max(*least);
        if cfg!(debug_assertions) {
            audit::node(self, live, cuts, &bound, *least);
        }
        bound
    }

    /// The `live` poses that `bound`, which is below the cutoff, shows to be in no layout below it.
    pub(super) fn fixed_by_reduced_cost(&mut self, bound: &Bound, live: &[bool]) -> Vec<usize> {
        self.effort.spend(self.problem.size());
        let poses = (0..live.len()).filter(|&pose| live[pose] && self.techniques.allow(Technique::ReducedCosts));
        poses.filter(|&pose| bound.with_pose(pose) >= self.best.cutoff()).collect()
    }
}

/// What solving a relaxation has shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum NodeVerdict {
    /// The node holds no layout below the cutoff.
    Closed,
    Open,
    /// The effort ran out first.
    Paused,
}

/// A node with its linear program. Cloning shares the program.
#[derive(Clone)]
pub(super) struct Relaxation {
    pub(super) live: Vec<bool>,
    pub(super) bound: Cost,
    pub(super) cuts: Arc<Vec<Arc<Cut>>>,
    pub(super) program: Arc<Program>,
    /// The items whose blindness has a column.
    pub(super) counted: Arc<Vec<u32>>,
    pub(super) simplex: Simplex,
}

impl Relaxation {
    pub(super) fn new(node: Node, worker: &mut Worker) -> Self {
        let setup = node.setup(worker.problem);
        worker.effort.spend(4 * setup.program.size());
        let Worker { max_kernel, scratch, effort, .. } = worker;
        let simplex = Simplex::new(&setup.program, setup.basis, *max_kernel, scratch, effort);
        let (cuts, program, counted) = (Arc::new(node.cuts), Arc::new(setup.program), Arc::new(setup.counted));
        Self { live: node.live, bound: node.bound, cuts, program, counted, simplex }
    }

    /// The node as it stands, without the cuts that have slack.
    pub(super) fn to_node(&self, problem: &ListedProblem) -> Node {
        let (item_sides, other_sides) = self.simplex.side[self.program.columns..].split_at(problem.weights.len());
        let standing = |side: &Side| match side {
            Side::Zero => Standing::Tight,
            Side::Below => Standing::Blind,
            Side::Above | Side::Loose | Side::Any => Standing::Seen,
        };
        let mut items: Vec<Standing> = item_sides.iter().map(standing).collect();
        let (basic_poses, blind): (Vec<u32>, _) =
            self.simplex.basic.iter().partition(|&&at| (at as usize) < self.program.spare);
        for column in blind {
            let item = &mut items[self.counted[column as usize - self.program.spare - 1] as usize];
            *item = if *item == Standing::Tight { Standing::Blind } else { Standing::Overpaid };
        }
        let kept_cuts = self.cuts.iter().zip(&other_sides[1..]).filter(|&(_, &side)| side != Side::Above);
        let cuts = kept_cuts.map(|(cut, _)| cut.clone()).collect();
        let rows = self.program.columns..self.program.variables();
        let kept_rows =
            rows.filter(|&row| row <= self.program.columns + items.len() || self.simplex.side[row] != Side::Above);
        let tight = kept_rows.clone().skip(items.len()).map(|row| self.simplex.side[row] == Side::Zero).collect();
        let loose = (0..).zip(kept_rows).filter(|&(_, row)| self.simplex.side[row] == Side::Loose);
        let loose = loose.map(|(number, row)| (number, self.simplex.dual[row])).collect();
        let keys = self.simplex.keys[..problem.camera_count()].to_vec();
        Node { live: self.live.clone(), bound: self.bound, cuts, keys, basic_poses, items, tight, loose }
    }

    pub(super) fn forbid(&mut self, pose: usize) {
        self.live[pose] = false;
        self.simplex.forbid(pose);
    }

    pub(super) fn run_simplex(&mut self, steps: usize, worker: &mut Worker) -> End {
        self.simplex.solve(&self.program, worker.float_cutoff(), steps, &mut worker.scratch, &worker.effort)
    }

    /// Proves what the present multipliers show, and rules out the poses whose reduced costs are too high.
    pub(super) fn prove(&mut self, worker: &mut Worker) -> NodeVerdict {
        let bound = worker.bound(&self.live, &self.cuts, &self.simplex.dual[self.program.columns..], &mut self.bound);
        if self.bound >= worker.best.cutoff() {
            return NodeVerdict::Closed;
        }
        worker.fixed_by_reduced_cost(&bound, &self.live).into_iter().for_each(|pose| self.forbid(pose));
        NodeVerdict::Open
    }

    /// Solves the relaxation, rounds its solution to a layout, and proves its bound.
    pub(super) fn settle(&mut self, worker: &mut Worker) -> NodeVerdict {
        let steps = if worker.techniques.allow(Technique::Simplex) { 50 * self.program.variables() } else { 0 };
        let end = self.run_simplex(steps, worker);
        let paused = end == End::Paused && worker.effort.is_over();
        if !paused && end != End::Cutoff && worker.techniques.allow(Technique::Rounding) {
            let layout = polish(worker.problem, &self.rounded(worker.problem), &worker.effort);
            worker.best.offer(worker.problem, layout);
        }
        match self.prove(worker) {
            NodeVerdict::Open if paused => NodeVerdict::Paused,
            verdict => verdict,
        }
    }

    /// Each camera's largest share, for as many optional cameras as the budget allows.
    fn rounded(&self, problem: &ListedProblem) -> Vec<u32> {
        let share = |pose: usize| self.simplex.value[pose];
        let largest = |camera: usize| {
            let poses = problem.poses_of(camera).filter(|&pose| problem.idle_pose(camera) != Some(pose));
            poses.max_by(|&one, &other| share(one).total_cmp(&share(other))).expect("a camera has two poses or more")
                as u32
        };
        let mut layout: Vec<u32> = (0..problem.camera_count()).map(largest).collect();
        let mut idle: Vec<usize> = (0..problem.camera_count()).filter_map(|camera| problem.idle_pose(camera)).collect();
        idle.sort_on(|&one| share(one));
        let used = idle.partition_point(|&pose| share(pose) < 0.6).min(problem.budget);
        idle[used..].iter().for_each(|&pose| layout[problem.camera_of[pose] as usize] = pose as u32);
        layout
    }

    pub(super) fn point(&self, problem: &ListedProblem) -> Point {
        let (columns, rows) = self.simplex.value.split_at(self.program.columns);
        let mut items: Vec<f64> = rows[..problem.weights.len()].iter().map(|&surplus| (-surplus).max(0.0)).collect();
        self.counted
            .iter()
            .zip(&columns[self.program.spare + 1..])
            .for_each(|(&item, &blind)| items[item as usize] = blind);
        Point { poses: columns[..self.program.spare].to_vec(), items }
    }
}
