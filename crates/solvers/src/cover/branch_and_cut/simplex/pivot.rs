//! One step of the dual simplex: a violated variable is brought to 0 at the least rise in cost.

use super::{Effort, NONE, Program, Scratch, Side, Simplex};

/// Smaller pivots are not taken.
const PIVOT: f64 = 1e-7;
/// A reduced cost may go below 0 by this much, in return for a larger pivot (Harris's ratio test).
const SLACK: f64 = 1e-9;

/// Devex weights start afresh when one passes this.
const MAX_NORM: f64 = 300.0;

/// A variable that could enter.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    variable: usize,
    /// How fast it mends the violation. Negative for a tight row that would go below its right side.
    rate: f64,
    /// Its reduced cost.
    room: f64,
}

impl Simplex {
    pub(super) fn key_of(&self, program: &Program, column: usize) -> usize {
        self.keys[program.group_of[column] as usize] as usize
    }

    /// Returns false if rounding errors call for a fresh inverse.
    pub(super) fn step(
        &mut self,
        program: &Program,
        leaving: usize,
        cutoff: f64,
        scratch: &mut Scratch,
        effort: &Effort,
    ) -> bool {
        let is_row = leaving >= program.columns;
        if !is_row && self.key_of(program, leaving) == leaving {
            self.hand_over_key(program, leaving, scratch);
        }
        let violation = self.value[leaving].abs();
        let sign = -self.value[leaving].signum();
        effort.spend(self.express(program, leaving, scratch));

        // How the leaving variable changes with each column, before the keys are taken into account.
        scratch.terms.clear();
        scratch.terms.extend(scratch.row.iter().map(|&(place, rate)| (self.tight[place as usize], -sign * rate)));
        if is_row {
            scratch.terms.push((leaving as u32, sign));
        } else {
            scratch.sum.add(leaving as u32, sign);
        }
        effort.spend(scratch.sum.spread(program, &scratch.terms, 0..program.columns));

        let cap = if is_row { self.room(program, leaving, sign > 0.0).max(0.0) } else { f64::INFINITY };
        let entering = self.ratio_test(program, sign, cap, scratch);
        let length = match entering {
            Some(entering) => entering.room / entering.rate.abs(),
            None if cap.is_finite() => cap,
            // Nothing can mend the violation, so the objective rises without end.
            None => 2.0 * (cutoff - self.objective + 1.0) / violation,
        };
        if !is_row {
            // Only the rows' multipliers belong in a column's dual.
            scratch.sum.add(leaving as u32, -sign);
        }
        scratch.sum.drain(|column, rate| self.dual[column] -= length * rate);
        scratch.terms.iter().for_each(|&(row, rate)| self.dual[row as usize] += length * rate);
        self.objective += length * violation;

        let Some(entering) = entering else {
            if cap.is_finite() {
                self.release(program, leaving, if sign > 0.0 { Side::Below } else { Side::Above });
            }
            return true;
        };
        let (pivot, work) = self.move_values(program, leaving, entering.variable, scratch);
        effort.spend(work);
        if (pivot - sign * entering.rate).abs() > 1e-6 * pivot.abs() {
            return false;
        }
        if !is_row && self.key_of(program, leaving) == leaving {
            self.keys[program.group_of[leaving] as usize] = entering.variable as u32;
            return true;
        }
        if entering.variable >= program.columns {
            self.release(program, entering.variable, if entering.rate > 0.0 { Side::Above } else { Side::Below });
        } else {
            self.dual[entering.variable] = self.dual[self.key_of(program, entering.variable)];
        }
        effort.spend(self.exchange(program, leaving, entering.variable, pivot, scratch));
        self.watch(entering.variable);
        true
    }

    /// How far the multiplier of `row` can rise, or fall.
    fn room(&self, program: &Program, row: usize, rising: bool) -> f64 {
        if rising { program.cost[row] - self.dual[row] } else { self.dual[row] }
    }

    /// Puts the multiplier of `row` at one of its ends.
    fn release(&mut self, program: &Program, row: usize, side: Side) {
        self.side[row] = side;
        self.dual[row] = if side == Side::Below { program.cost[row] } else { 0.0 };
    }

    /// Makes another basic column of its group the key in place of `key`, if there is one.
    fn hand_over_key(&mut self, program: &Program, key: usize, scratch: &mut Scratch) {
        let group = program.group_of[key] as usize;
        let places = program.members(group).map(|column| self.place[column]).filter(|&place| place != NONE);
        scratch.terms.clear();
        scratch.terms.extend(places.map(|place| (place, -1.0)));
        let Some(&(place, _)) = scratch.terms.first() else { return };
        self.inverse.combine_rows(&scratch.terms, &mut scratch.row_dense, &mut scratch.row);
        self.inverse.set_row(place as usize, &scratch.row_dense);
        let heir = std::mem::replace(&mut self.basic[place as usize], key as u32);
        (self.keys[group], self.place[heir as usize], self.place[key]) = (heir, NONE, place);
    }

    /// Fills `scratch.row` with how `variable` changes with each tight row.
    pub(super) fn express(&mut self, program: &Program, variable: usize, scratch: &mut Scratch) -> usize {
        let own = [(variable as u32, 1.0)];
        let terms = if variable < program.columns { &own } else { program.terms(variable) };
        for &(column, factor) in terms {
            let group = program.group_of[column as usize] as usize;
            if self.place[column as usize] != NONE {
                scratch.kernel_sum.add(self.place[column as usize], f64::from(factor));
            } else if (self.keys[group] == column) & (self.basic_in_group[group] > 0) {
                let places = program.members(group).map(|member| self.place[member]).filter(|&place| place != NONE);
                places.for_each(|place| scratch.kernel_sum.add(place, -f64::from(factor)));
            }
        }
        scratch.terms.clear();
        scratch.kernel_sum.drain(|place, factor| scratch.terms.push((place as u32, factor)));
        3 * terms.len() + self.inverse.combine_rows(&scratch.terms, &mut scratch.row_dense, &mut scratch.row)
    }

    /// The variable whose reduced cost runs out first, unless the leaving row reaches its `cap` before.
    fn ratio_test(&self, program: &Program, sign: f64, cap: f64, scratch: &mut Scratch) -> Option<Candidate> {
        let mut limit = cap;
        scratch.candidates.clear();
        let mut offer = |variable: usize, rate: f64, room: f64| {
            if room <= limit * rate.abs() {
                let room = room.max(0.0);
                limit = limit.min((room + SLACK) / rate.abs());
                scratch.candidates.push(Candidate { variable, rate, room });
            }
        };
        for &(place, rate) in scratch.row.iter().filter(|(_, rate)| rate.abs() > PIVOT) {
            let (row, rate) = (self.tight[place as usize] as usize, sign * rate);
            let room = self.room(program, row, rate < 0.0);
            if room.is_finite() {
                offer(row, rate, room);
            }
        }
        let rates = &scratch.sum.values;
        for column in scratch.sum.touched.iter().map(|&column| column as usize) {
            let key = self.key_of(program, column);
            let columns = match column == key {
                true => program.members(program.group_of[key] as usize),
                false if rates[key] == 0.0 => column..column + 1,
                false => continue,
            };
            for column in columns {
                let rate = rates[column] - rates[key];
                if (rate > PIVOT) & (self.side[column] == Side::Above) & (self.place[column] == NONE) {
                    offer(column, rate, self.dual[column] - self.dual[key]);
                }
            }
        }
        let within = scratch.candidates.iter().filter(|candidate| candidate.room <= limit * candidate.rate.abs());
        within.max_by(|one, other| one.rate.abs().total_cmp(&other.rate.abs())).copied().filter(|_| limit < cap)
    }

    /// Moves `entering` until `leaving` is 0. Returns how `leaving` changes with it, and the work done.
    fn move_values(
        &mut self,
        program: &Program,
        leaving: usize,
        entering: usize,
        scratch: &mut Scratch,
    ) -> (f64, usize) {
        if entering >= program.columns {
            scratch.kernel_sum.add(self.place[entering], 1.0);
        } else {
            for (column, sign) in [(entering, 1.0), (self.key_of(program, entering), -1.0)] {
                scratch.sum.add(column as u32, sign);
                for &(row, factor) in program.terms(column).iter().filter(|&&(row, _)| self.place[row as usize] != NONE)
                {
                    scratch.kernel_sum.add(self.place[row as usize], -sign * f64::from(factor));
                }
            }
        }
        scratch.terms.clear();
        scratch.kernel_sum.drain(|place, factor| scratch.terms.push((place as u32, factor)));
        let mut work = self.inverse.combine_columns(&scratch.terms, &mut scratch.column);
        for &(place, change) in &scratch.column {
            let column = self.basic[place as usize];
            scratch.sum.add(column, change);
            scratch.sum.add(self.key_of(program, column as usize) as u32, -change);
        }
        scratch.terms.clear();
        scratch.sum.drain(|column, change| scratch.terms.push((column as u32, change)));
        scratch.terms.iter().for_each(|&(column, change)| scratch.sum.add(column, change));
        work += scratch.sum.spread(program, &scratch.terms, program.columns..program.variables());

        let pivot = scratch.sum.values[leaving];
        let distance = if pivot == 0.0 { 0.0 } else { -self.value[leaving] / pivot };
        let norm = (f64::from(self.norm[leaving]) / (pivot * pivot)).min(1e12);
        scratch.sum.drain(|variable, change| {
            self.value[variable] += distance * change;
            self.norm[variable] = self.norm[variable].max((norm * change * change) as f32);
            self.watch(variable);
        });
        self.norm[entering] = norm.max(1.0) as f32;
        if norm > MAX_NORM {
            self.norm.fill(1.0);
        }
        self.value[leaving] = 0.0;
        (pivot, work)
    }

    /// Updates the kernel, given `scratch.row` for `leaving` and `scratch.column` for `entering`.
    pub(super) fn exchange(
        &mut self,
        program: &Program,
        leaving: usize,
        entering: usize,
        pivot: f64,
        scratch: &mut Scratch,
    ) -> usize {
        let work = self.inverse.add_outer(&scratch.column, -1.0 / pivot, &scratch.row_dense, &scratch.row);
        if entering < program.columns {
            self.inverse.push_row(&scratch.row, -1.0 / pivot);
            scratch.column.push((self.basic.len() as u32, 1.0));
            self.place[entering] = self.basic.len() as u32;
            self.basic.push(entering as u32);
            self.basic_in_group[program.group_of[entering] as usize] += 1;
        }
        if leaving >= program.columns {
            self.inverse.push_column(&scratch.column, 1.0 / pivot);
            self.place[leaving] = self.tight.len() as u32;
            self.tight.push(leaving as u32);
            self.side[leaving] = Side::Zero;
        } else {
            self.inverse.swap_remove_row(swap_remove(&mut self.basic, &mut self.place, leaving));
            self.basic_in_group[program.group_of[leaving] as usize] -= 1;
        }
        if entering >= program.columns {
            self.inverse.swap_remove_column(swap_remove(&mut self.tight, &mut self.place, entering));
        }
        work + 4 * (scratch.row.len() + scratch.column.len())
    }
}

/// Takes `variable` out of `list` as `Vec::swap_remove` does, and returns where it stood.
fn swap_remove(list: &mut Vec<u32>, place: &mut [u32], variable: usize) -> usize {
    let at = place[variable];
    place[list[list.len() - 1] as usize] = at;
    place[variable] = NONE;
    list.swap_remove(at as usize);
    at as usize
}
