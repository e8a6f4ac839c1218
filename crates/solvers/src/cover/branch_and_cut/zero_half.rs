//! Finding zero-half cuts by elimination modulo 2 (Caprara and Fischetti; Koster, Zymolka and Kutschka).
//!
//! The relaxation cheats on an odd cycle of items by choosing every pose on it by half. Half the
//! sum of some constraints cuts off that point when the right side is odd, and the slack of the
//! constraints and the values of the variables with an odd factor add up to less than 1. Only
//! fractional variables matter for that, so the system is small. This file only chooses the
//! constraints; `cut` derives the cut.

use std::cmp::Reverse;
use std::sync::Arc;

use fastrand::Rng;
use floorsight_base::sort::SortOn;
use rustc_hash::FxHashSet;

use super::Technique;
use super::cut::{Constraint, Cut, CutBuilder};
use super::relaxation::{Relaxation, Worker};
use super::simplex::{Side, ones};

/// Values this near to a whole number count as whole.
const WHOLE: f64 = 1e-4;
/// The least that a cut must be violated by.
const USEFUL: f64 = 0.02;

/// Rows of bits, all of one length.
struct BitRows {
    words: usize,
    bits: Vec<u64>,
}

impl BitRows {
    fn row(&self, row: usize) -> &[u64] {
        &self.bits[row * self.words..][..self.words]
    }
}

fn toggle(row: &mut [u64], bit: usize) {
    row[bit / 64] ^= 1 << (bit % 64);
}

fn add(row: &mut [u64], other: &[u64]) {
    row.iter_mut().zip(other).for_each(|(word, other)| *word ^= other);
}

/// The constraints modulo 2. Each row has a bit for each fractional variable, then one for the right side.
struct System {
    /// What an odd factor costs for each variable, dearest first.
    losses: Vec<f64>,
    rows: BitRows,
    /// The program's row for each, and its slack.
    sources: Vec<(usize, f64)>,
}

impl System {
    fn new(relaxation: &Relaxation, cameras: usize) -> Self {
        let (program, value) = (&*relaxation.program, &relaxation.simplex.value);
        // Each camera's sum takes out its largest pose, and `y <= 1` an item that is mostly blind.
        let mut replaced = Vec::new();
        let mut fractional = Vec::new();
        for camera in 0..cameras {
            let poses = program.members(camera);
            let largest =
                poses.clone().max_by(|&one, &other| value[one].total_cmp(&value[other])).unwrap_or(poses.start);
            replaced.push(largest);
            let others = poses.filter(|&pose| pose != largest && value[pose] > WHOLE);
            fractional.extend(others.map(|pose| (value[pose], [pose, largest])));
        }
        for (column, &blind) in value.iter().enumerate().take(program.columns).skip(program.spare + 1) {
            replaced.extend((blind > 0.5).then_some(column));
            let loss = blind.min((1.0 - blind).abs());
            fractional.extend((loss > WHOLE).then_some((loss, [column, program.spare])));
        }
        fractional.sort_on(|one| Reverse(one.0));

        let odd_rows = |column: usize| {
            program.terms(column).iter().filter(|&&(_, factor)| factor as i32 % 2 != 0).map(|&(row, _)| row as usize)
        };
        let words = (fractional.len() + 1).div_ceil(64);
        let losses = fractional.iter().map(|&(loss, _)| loss).collect();
        let mut system = Self { losses, rows: BitRows { words, bits: Vec::new() }, sources: Vec::new() };
        let mut start_of = vec![usize::MAX; program.variables()];
        for (bit, (_, columns)) in fractional.iter().enumerate() {
            for row in
                columns.iter().flat_map(|&column| odd_rows(column)).filter(|&row| value[row].abs() < 0.5 - USEFUL)
            {
                if start_of[row] == usize::MAX {
                    start_of[row] = system.rows.bits.len();
                    system.rows.bits.resize(start_of[row] + words, 0);
                    system.sources.push((row, value[row].abs()));
                    if program.least[row - program.columns] % 2.0 != 0.0 {
                        toggle(&mut system.rows.bits[start_of[row]..], fractional.len());
                    }
                }
                toggle(&mut system.rows.bits[start_of[row]..], bit);
            }
        }
        for row in replaced.into_iter().flat_map(odd_rows).filter(|&row| start_of[row] != usize::MAX) {
            toggle(&mut system.rows.bits[start_of[row]..], fractional.len());
        }
        system
    }
}

/// Gauss-Jordan elimination. After the system's bits, each row has a bit for each pivot row that it sums.
struct Elimination<'a> {
    system: &'a System,
    pivots: BitRows,
    /// The system's row that each pivot came from.
    origins: Vec<usize>,
    pivot_of: Vec<usize>,
    /// Sets of the system's rows whose half sum is violated, with twice the violation.
    found: Vec<(f64, Vec<usize>)>,
}

impl Elimination<'_> {
    fn run(system: &System, order: &[usize], worker: &mut Worker) -> Vec<(f64, Vec<usize>)> {
        let (variables, words) = (system.losses.len(), system.rows.words);
        let pivots = BitRows { words: 2 * words, bits: Vec::new() };
        let mut this = Elimination {
            system,
            pivots,
            origins: Vec::new(),
            pivot_of: vec![usize::MAX; variables + 1],
            found: Vec::new(),
        };
        let mut sum = vec![0; 2 * words];
        for &row in order {
            sum[..words].copy_from_slice(system.rows.row(row));
            sum[words..].fill(0);
            for pivot in ones(system.rows.row(row)).map(|bit| this.pivot_of[bit]).filter(|&pivot| pivot != usize::MAX) {
                add(&mut sum, this.pivots.row(pivot));
                worker.effort.spend(8 + words);
            }
            this.inspect(&sum, Some(row));
            let first = ones(&sum[..words]).next();
            if let Some(bit) = first.filter(|&bit| bit < variables) {
                toggle(&mut sum[words..], this.origins.len());
                for other in
                    this.pivots.bits.chunks_mut(2 * words).filter(|other| other[bit / 64] >> (bit % 64) & 1 == 1)
                {
                    add(other, &sum);
                }
                worker.effort.spend(2 * this.origins.len());
                this.pivot_of[bit] = this.origins.len();
                this.origins.push(row);
                this.pivots.bits.extend(&sum);
            }
            if worker.effort.is_stopped() {
                break;
            }
        }
        for pivot in 0..this.origins.len() {
            sum.copy_from_slice(this.pivots.row(pivot));
            this.inspect(&sum, None);
        }
        this.found
    }

    /// Keeps the rows of `sum`, which also holds `row`, if they make a cut.
    fn inspect(&mut self, sum: &[u64], row: Option<usize>) {
        let (odd, summed) = sum.split_at(self.system.rows.words);
        let variables = self.system.losses.len();
        if odd[variables / 64] >> (variables % 64) & 1 == 0 {
            return;
        }
        let rows = || ones(summed).map(|pivot| self.origins[pivot]).chain(row);
        let losses = ones(odd).filter_map(|bit| self.system.losses.get(bit).copied());
        let mut losses = losses.chain(rows().map(|row| self.system.sources[row].1));
        if let Some(left) = losses.try_fold(1.0, |left, loss| Some(left - loss).filter(|&left| left > 2.0 * USEFUL)) {
            self.found.push((left, rows().collect()));
        }
    }
}

impl Relaxation {
    /// Adds cuts that the present solution breaks, and returns whether there were any.
    pub(super) fn add_cuts(&mut self, worker: &mut Worker) -> bool {
        if !worker.techniques.allow(Technique::Cuts) {
            return false;
        }
        let cuts = separate(self, worker);
        if cuts.is_empty() {
            return false;
        }
        let mut node = self.to_node(worker.problem);
        node.cuts.extend(cuts.into_iter().map(Arc::new));
        node.tight.resize(1 + node.cuts.len(), false);
        *self = Self::new(node, worker);
        true
    }
}

/// Cuts that the solution of `relaxation` breaks, the most promising first.
fn separate(relaxation: &Relaxation, worker: &mut Worker) -> Vec<Cut> {
    let (problem, program) = (worker.problem, &*relaxation.program);
    let system = System::new(relaxation, problem.camera_count());
    let constraint = |row: usize| match (system.sources[row].0 - program.columns).checked_sub(problem.weights.len()) {
        None => Constraint::Item(system.sources[row].0 - program.columns),
        Some(0) => Constraint::Budget,
        Some(after) => Constraint::Cut(after - 1),
    };
    // What breaking a row costs: a cut through a light item is soon bought off.
    let weight = |row: usize| match constraint(row) {
        Constraint::Item(item) => problem.weights[item] as f64,
        Constraint::Budget | Constraint::Cut(_) => 2.0,
    };
    let mut rng = Rng::with_seed(worker.effort.spent());
    let mut found = Vec::new();
    // The rows that come first become pivots, and so are in most cuts. Two orders find more than one.
    for shortness in [1, 2] {
        let rank = |row: usize, rng: &mut Rng| {
            let (source, slack) = system.sources[row];
            let size = ones(system.rows.row(row)).count() as f64;
            let tight = relaxation.simplex.side[source] == Side::Zero;
            let merit = weight(row) * if tight && shortness == 1 { 4.0 } else { 1.0 } / size.powi(shortness);
            ((slack / WHOLE) as u32, (1.0 / (merit * (1.0 + rng.f64())) as f32).to_bits(), row)
        };
        let mut ranked: Vec<_> = (0..system.sources.len()).map(|row| rank(row, &mut rng)).collect();
        ranked.sort_unstable();
        let mut distinct = FxHashSet::default();
        let order: Vec<usize> =
            ranked.iter().map(|rank| rank.2).filter(|&row| distinct.insert(system.rows.row(row))).collect();
        worker.effort.spend(60 * ranked.len());
        found.extend(Elimination::run(&system, &order, worker));
    }
    let promise = |violation: f64, rows: &[usize]| violation * violation / rows.len() as f64;
    found.iter_mut().for_each(|(score, rows)| *score = promise(*score, rows));
    found.sort_on(|one| Reverse(one.0));

    let point = relaxation.point(problem);
    let mut builder = CutBuilder::new(problem, &relaxation.live, &relaxation.cuts);
    let mut uses = vec![0; system.sources.len()];
    let mut cuts: Vec<Cut> = Vec::new();
    let mut distinct = FxHashSet::default();
    for (_, mut rows) in found {
        if cuts.len() >= 10 + system.losses.len() {
            break;
        }
        rows.sort_unstable();
        if rows.iter().map(|&row| uses[row]).sum::<usize>() > rows.len() || !distinct.insert(rows.clone()) {
            continue;
        }
        let cut = builder.halve(rows.iter().map(|&row| constraint(row)), &point);
        worker.effort.spend(rows.iter().map(|&row| 8 * program.terms(system.sources[row].0).len()).sum());
        if let Some(cut) = cut.filter(|cut| cut.violation(&point) > USEFUL) {
            rows.iter().for_each(|&row| uses[row] += 1);
            cuts.push(cut);
        }
    }
    cuts
}
