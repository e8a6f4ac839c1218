//! Setting up a basis: inverting its kernel, and computing its solution afresh.

use floorsight_base::sort::SortOn;

use super::inverse::Inverse;
use super::{Effort, NONE, Program, Scratch, Side, Simplex};

/// Where a simplex starts.
pub(in crate::cover::branch_and_cut) struct Basis {
    /// The tight rows have the side `Zero`.
    pub(in crate::cover::branch_and_cut) side: Vec<Side>,
    pub(in crate::cover::branch_and_cut) keys: Vec<u32>,
    pub(in crate::cover::branch_and_cut) basic: Vec<u32>,
    /// The loose rows and their multipliers.
    pub(in crate::cover::branch_and_cut) loose: Vec<(usize, f64)>,
}

impl Simplex {
    /// If the basis is singular or its kernel is empty, starts from an empty kernel and the best keys.
    pub(in crate::cover::branch_and_cut) fn new(
        program: &Program,
        Basis { side, keys, basic, loose }: Basis,
        max_kernel: usize,
        scratch: &mut Scratch,
        effort: &Effort,
    ) -> Self {
        let variables = program.variables();
        let mut simplex = Self {
            side,
            value: vec![0.0; variables],
            dual: vec![0.0; variables],
            basic_in_group: vec![0; keys.len()],
            keys,
            basic,
            tight: Vec::new(),
            place: vec![NONE; variables],
            inverse: Inverse::default(),
            max_kernel,
            norm: vec![1.0; variables],
            suspects: Vec::new(),
            is_suspect: vec![false; variables],
            next_suspect: 0,
            objective: 0.0,
        };
        for (row, multiplier) in loose {
            (simplex.side[row], simplex.dual[row]) = (Side::Loose, multiplier);
        }
        scratch.fit(program);
        simplex.refactor(program, scratch, effort);
        simplex
    }

    pub(super) fn refactor(&mut self, program: &Program, scratch: &mut Scratch, effort: &Effort) {
        if !self.invert(program, scratch, effort) {
            self.empty_kernel(0);
            let tight = self.side[program.columns..].iter_mut().filter(|side| **side == Side::Zero);
            tight.for_each(|side| *side = Side::Loose);
        }
        self.compute_duals(program, scratch);
        self.compute_values(program, scratch);
        effort.spend(program.size() + 8 * program.variables());
    }

    fn empty_kernel(&mut self, room: usize) {
        self.basic.clear();
        self.tight.clear();
        self.place.fill(NONE);
        self.basic_in_group.fill(0);
        self.inverse = Inverse::default();
        self.inverse = Inverse::with_room(room + room / 4 + 8);
    }

    /// Borders the inverse with one column at a time, and the tight row that suits it best.
    fn invert(&mut self, program: &Program, scratch: &mut Scratch, effort: &Effort) -> bool {
        let is_tight = |side: &[Side], row: u32| side[row as usize] == Side::Zero;
        let mut kernel_columns: Vec<(u32, Vec<(u32, f64)>)> = Vec::new();
        for &column in &self.basic {
            let key = self.keys[program.group_of[column as usize] as usize];
            for (column, sign) in [(column, 1.0), (key, -1.0)] {
                let terms = program.terms(column as usize).iter().filter(|&&(row, _)| is_tight(&self.side, row));
                terms.for_each(|&(row, factor)| scratch.sum.add(row, sign * f64::from(factor)));
            }
            let mut terms = Vec::new();
            scratch.sum.drain(|row, factor| terms.push((row as u32, factor)));
            kernel_columns.push((column, terms));
        }
        // Short columns first keeps the inverse sparse for longest.
        kernel_columns.sort_on(|(_, terms)| terms.len());
        self.empty_kernel(kernel_columns.len());
        for (column, terms) in &kernel_columns {
            scratch.terms.clear();
            let placed = terms.iter().map(|&(row, factor)| (self.place[row as usize], -factor));
            scratch.terms.extend(placed.filter(|&(place, _)| place != NONE));
            let mut work = self.inverse.combine_columns(&scratch.terms, &mut scratch.column);
            let moved = scratch.column.iter().map(|&(place, change)| (&kernel_columns[place as usize].1, change));
            for (terms, change) in moved.chain([(terms, 1.0)]) {
                terms.iter().for_each(|&(row, factor)| scratch.sum.add(row, change * factor));
                work += 2 * terms.len();
            }
            let mut best = (0, 0.0f64);
            scratch.sum.drain(|row, change| {
                if self.place[row] == NONE && change.abs() > best.1.abs() {
                    best = (row, change);
                }
            });
            if best.1.abs() < 1e-8 || effort.is_stopped() {
                return false;
            }
            work += self.express(program, best.0, scratch);
            work += self.exchange(program, best.0, *column as usize, best.1, scratch);
            effort.spend(work);
        }
        (program.columns..program.variables()).all(|row| self.side[row] != Side::Zero || self.place[row] != NONE)
    }

    fn compute_duals(&mut self, program: &Program, scratch: &mut Scratch) {
        self.dual[..program.columns].copy_from_slice(&program.cost[..program.columns]);
        for row in program.columns..program.variables() {
            match (self.side[row], self.dual[row]) {
                (Side::Below, _) => Self::set_multiplier(&mut self.dual, program, row, program.cost[row]),
                (Side::Loose, multiplier) => Self::set_multiplier(&mut self.dual, program, row, multiplier),
                _ => self.dual[row] = 0.0,
            }
        }
        scratch.terms.clear();
        let reduced = |&column: &u32| self.dual[column as usize] - self.dual[self.key_of(program, column as usize)];
        scratch.terms.extend((0..).zip(self.basic.iter().map(reduced)));
        self.inverse.combine_rows(&scratch.terms, &mut scratch.row_dense, &mut scratch.row);
        for &(place, multiplier) in &scratch.row {
            Self::set_multiplier(&mut self.dual, program, self.tight[place as usize] as usize, multiplier);
        }
        if self.basic.is_empty() {
            for (group, key) in self.keys.iter_mut().enumerate().filter(|(_, key)| **key as usize != program.spare) {
                let live = program.members(group).filter(|&column| self.side[column] == Side::Above);
                *key = live
                    .min_by(|&one, &other| self.dual[one].total_cmp(&self.dual[other]))
                    .map_or(*key, |best| best as u32);
            }
        }
        let rows: f64 = self.dual[program.columns..].iter().zip(&program.least).map(|(dual, least)| dual * least).sum();
        self.objective = rows + self.keys.iter().map(|&key| self.dual[key as usize]).sum::<f64>();
    }

    fn set_multiplier(dual: &mut [f64], program: &Program, row: usize, multiplier: f64) {
        dual[row] = multiplier;
        program.terms(row).iter().for_each(|&(column, factor)| dual[column as usize] -= multiplier * f64::from(factor));
    }

    fn compute_values(&mut self, program: &Program, scratch: &mut Scratch) {
        self.value[..program.columns].fill(0.0);
        self.value[program.columns..].iter_mut().zip(&program.least).for_each(|(value, least)| *value = -least);
        let add = |value: &mut [f64], column: usize, amount: f64| {
            value[column] += amount;
            program.terms(column).iter().for_each(|&(row, factor)| value[row as usize] += amount * f64::from(factor));
        };
        self.keys.iter().for_each(|&key| add(&mut self.value, key as usize, 1.0));
        scratch.terms.clear();
        let missing = (0..).zip(&self.tight).map(|(place, &row)| (place, -self.value[row as usize]));
        scratch.terms.extend(missing.filter(|&(_, amount)| amount != 0.0));
        self.inverse.combine_columns(&scratch.terms, &mut scratch.column);
        for &(place, amount) in &scratch.column {
            let column = self.basic[place as usize] as usize;
            let key = self.key_of(program, column);
            add(&mut self.value, column, amount);
            add(&mut self.value, key, -amount);
        }
        self.tight.iter().for_each(|&row| self.value[row as usize] = 0.0);
        (0..program.variables()).for_each(|variable| self.watch(variable));
    }
}
