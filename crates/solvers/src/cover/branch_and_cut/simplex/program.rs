//! The linear programs that the simplex solves.

use std::ops::Range;

use super::inverse::NOISE;

/// Minimise `cost · x` plus, for each row, its `cap` times the amount by which it falls short of
/// its right side. Columns are not negative, and those of a group add up to 1.
///
/// Columns and rows are numbered together as variables, the columns first. A column that belongs
/// to no sum has a group of its own, whose key is the empty and unbounded column `spare`.
pub(in crate::cover::branch_and_cut) struct Program {
    pub(in crate::cover::branch_and_cut) columns: usize,
    pub(in crate::cover::branch_and_cut) spare: usize,
    /// The cost of each column, then the cap of each row, which is infinite for a hard one.
    pub(in crate::cover::branch_and_cut) cost: Vec<f64>,
    /// The right side of each row.
    pub(in crate::cover::branch_and_cut) least: Vec<f64>,
    pub(in crate::cover::branch_and_cut) group_of: Vec<u32>,
    pub(in crate::cover::branch_and_cut) first_column: Vec<u32>,
    /// For each column its rows, then for each row its columns, with the factors.
    starts: Vec<u32>,
    entries: Vec<(u32, f32)>,
}

impl Program {
    /// A program with no rows yet, for groups that begin at `first_column` and end with its last entry.
    pub(in crate::cover::branch_and_cut) fn new(
        costs: Vec<f64>,
        first_column: Vec<u32>,
        spare: usize,
        entries: usize,
    ) -> Self {
        let sizes = first_column.windows(2).map(|ends| (ends[1] - ends[0]) as usize);
        let group_of = (0..).zip(sizes).flat_map(|(group, size)| std::iter::repeat_n(group, size)).collect();
        let (columns, starts) = (costs.len(), vec![0; costs.len() + 1]);
        let entries = Vec::with_capacity(2 * entries);
        Self { columns, spare, cost: costs, least: Vec::new(), group_of, first_column, starts, entries }
    }

    pub(in crate::cover::branch_and_cut) fn add_row(
        &mut self,
        terms: impl Iterator<Item = (u32, f32)>,
        least: f64,
        cap: f64,
    ) {
        terms.for_each(|term| self.entries.push(term));
        self.starts.push(self.entries.len() as u32);
        self.least.push(least);
        self.cost.push(cap);
    }

    /// Fills in the columns once all rows are added.
    pub(in crate::cover::branch_and_cut) fn finish(&mut self) {
        let count = self.entries.len();
        let mut next = vec![0; self.columns + 1];
        self.entries.iter().for_each(|&(column, _)| next[column as usize + 1] += 1);
        for column in 0..self.columns {
            next[column + 1] += next[column];
        }
        self.starts[..=self.columns].copy_from_slice(&next);
        self.starts[self.columns + 1..].iter_mut().for_each(|start| *start += count as u32);
        self.entries.extend_from_within(..);
        for row in self.columns..self.variables() {
            for at in self.starts[row] as usize..self.starts[row + 1] as usize {
                let (column, factor) = self.entries[at];
                self.entries[next[column as usize] as usize] = (row as u32, factor);
                next[column as usize] += 1;
            }
        }
    }

    pub(in crate::cover::branch_and_cut) fn variables(&self) -> usize {
        self.cost.len()
    }

    pub(in crate::cover::branch_and_cut) fn size(&self) -> usize {
        self.entries.len() / 2 + self.variables()
    }

    /// The rows of a column, or the columns of a row.
    pub(in crate::cover::branch_and_cut) fn terms(&self, variable: usize) -> &[(u32, f32)] {
        &self.entries[self.starts[variable] as usize..self.starts[variable + 1] as usize]
    }

    pub(in crate::cover::branch_and_cut) fn members(&self, group: usize) -> Range<usize> {
        self.first_column[group] as usize..self.first_column[group + 1] as usize
    }
}

/// A sum of multiples of rows, or of columns, that knows where it may not be zero.
#[derive(Default)]
pub(super) struct Sum {
    /// All zero between uses.
    pub(super) values: Vec<f64>,
    /// May name a variable twice.
    pub(super) touched: Vec<u32>,
}

impl Sum {
    pub(super) fn add(&mut self, variable: u32, amount: f64) {
        if self.values[variable as usize] == 0.0 {
            self.touched.push(variable);
        }
        self.values[variable as usize] += amount;
    }

    /// Adds the terms of each variable in `multiples`, which all lie in `targets`. Returns the work done.
    pub(super) fn spread(&mut self, program: &Program, multiples: &[(u32, f64)], targets: Range<usize>) -> usize {
        let work: usize = multiples.iter().map(|&(variable, _)| program.terms(variable as usize).len()).sum();
        let dense = 3 * work > targets.len();
        for &(variable, multiple) in multiples {
            let terms =
                program.terms(variable as usize).iter().map(|&(target, factor)| (target, multiple * f64::from(factor)));
            if dense {
                terms.for_each(|(target, amount)| self.values[target as usize] += amount);
            } else {
                terms.for_each(|(target, amount)| self.add(target, amount));
            }
        }
        if !dense {
            return 6 * work;
        }
        self.touched.retain(|&variable| !targets.contains(&(variable as usize)));
        let mut count = self.touched.len();
        self.touched.resize(count + targets.len(), 0);
        for (target, value) in (targets.start as u32..).zip(&mut self.values[targets.clone()]) {
            let counts = value.abs() > NOISE;
            *value = if counts { *value } else { 0.0 };
            self.touched[count] = target;
            count += usize::from(counts);
        }
        self.touched.truncate(count);
        work + targets.len() + 3 * count
    }

    /// Hands over each nonzero once, and leaves the sum empty.
    pub(super) fn drain(&mut self, mut visit: impl FnMut(usize, f64)) {
        for variable in self.touched.drain(..) {
            let value = std::mem::take(&mut self.values[variable as usize]);
            if value.abs() > NOISE {
                visit(variable as usize, value);
            }
        }
    }
}
