//! The explicit inverse of the kernel of a basis.
//!
//! It is stored dense, which suits open halls, with a bit for each entry that may not be zero,
//! which lets the large and nearly diagonal kernels of walled floors cost only what they hold.

/// Entries below this are rounding noise.
pub(super) const NOISE: f64 = 1e-11;

/// Positions and their values.
pub(super) type Terms = Vec<(u32, f64)>;

/// A matrix that grows and shrinks by a row or a column at a time. All entries beyond its size are 0.
#[derive(Clone, Default)]
pub(super) struct Inverse {
    rows: usize,
    cols: usize,
    /// The room for rows, and for columns. A multiple of 8.
    stride: usize,
    entries: Vec<f64>,
    /// For each column, a bit for each row that may hold something.
    masks: Vec<u64>,
    scratch: Vec<u64>,
}

impl Inverse {
    pub(super) fn with_room(size: usize) -> Self {
        // An odd number of cache lines a row keeps a column from falling into a few cache sets.
        let stride = (size.div_ceil(8) | 1) * 8;
        let words = stride.div_ceil(64);
        let (entries, masks) = (vec![0.0; stride * stride], vec![0; stride * words]);
        Self { rows: 0, cols: 0, stride, entries, masks, scratch: vec![0; words] }
    }

    fn words(&self) -> usize {
        self.scratch.len()
    }

    fn set(&mut self, row: usize, col: usize, value: f64) {
        self.entries[row * self.stride + col] = value;
        let word = col * self.words() + row / 64;
        self.masks[word] = self.masks[word] & !(1 << (row % 64)) | u64::from(value != 0.0) << (row % 64);
    }

    /// The sum of the rows in `terms`, each times its value: whole in `dense`, and its nonzeros in `sparse`.
    pub(super) fn combine_rows(&self, terms: &[(u32, f64)], dense: &mut Vec<f64>, sparse: &mut Terms) -> usize {
        dense.clear();
        dense.resize(self.cols, 0.0);
        sparse.clear();
        if terms.is_empty() {
            return 0;
        }
        for &(row, factor) in terms {
            add_multiple(dense, &self.entries[row as usize * self.stride..], factor);
        }
        for (start, chunk) in (0..).step_by(8).zip(dense.chunks_mut(8)) {
            if chunk.iter().fold(0, |bits, value| bits | value.to_bits()) == 0 {
                continue;
            }
            for (col, value) in (start..).zip(chunk) {
                if value.abs() > NOISE {
                    sparse.push((col, *value));
                } else {
                    *value = 0.0;
                }
            }
        }
        (terms.len() + 2) * self.cols / 4
    }

    /// The nonzeros of the sum of the columns in `terms`, each times its value.
    pub(super) fn combine_columns(&mut self, terms: &[(u32, f64)], out: &mut Terms) -> usize {
        let words = self.words();
        self.scratch.fill(0);
        for &(col, _) in terms {
            self.scratch.iter_mut().zip(&self.masks[col as usize * words..]).for_each(|(all, mask)| *all |= mask);
        }
        out.clear();
        let mut work = words * terms.len();
        for row in ones(&self.scratch) {
            let entries = &self.entries[row * self.stride..][..self.stride];
            let sum: f64 = terms.iter().map(|&(col, factor)| entries[col as usize] * factor).sum();
            if sum.abs() > NOISE {
                out.push((row as u32, sum));
            }
            work += 4 + terms.len();
        }
        work
    }

    /// Adds `scale` times the product of `column` and a row, given both `dense` and `sparse`.
    pub(super) fn add_outer(
        &mut self,
        column: &[(u32, f64)],
        scale: f64,
        dense: &[f64],
        sparse: &[(u32, f64)],
    ) -> usize {
        if 8 * sparse.len() < self.cols {
            for &(row, left) in column {
                for &(col, right) in sparse {
                    let sum = self.entries[row as usize * self.stride + col as usize] + scale * left * right;
                    self.set(row as usize, col as usize, if sum.abs() > NOISE { sum } else { 0.0 });
                }
            }
            return 3 * column.len() * sparse.len();
        }
        self.scratch.fill(0);
        for &(row, left) in column {
            self.scratch[row as usize / 64] |= 1 << (row % 64);
            add_multiple(&mut self.entries[row as usize * self.stride..][..self.cols], dense, scale * left);
        }
        let words = self.words();
        for &(col, _) in sparse {
            self.masks[col as usize * words..].iter_mut().zip(&self.scratch).for_each(|(mask, new)| *mask |= new);
        }
        column.len() * self.cols / 3
    }

    fn make_room(&mut self) {
        if self.rows.max(self.cols) < self.stride {
            return;
        }
        let mut larger = Self { rows: self.rows, cols: self.cols, ..Self::with_room(self.stride * 3 / 2) };
        for col in 0..self.cols {
            for row in ones(&self.masks[col * self.words()..][..self.words()]) {
                larger.set(row, col, self.entries[row * self.stride + col]);
            }
        }
        *self = larger;
    }

    pub(super) fn push_row(&mut self, terms: &[(u32, f64)], scale: f64) {
        self.make_room();
        terms.iter().for_each(|&(col, value)| self.set(self.rows, col as usize, scale * value));
        self.rows += 1;
    }

    pub(super) fn push_column(&mut self, terms: &[(u32, f64)], scale: f64) {
        self.make_room();
        terms.iter().for_each(|&(row, value)| self.set(row as usize, self.cols, scale * value));
        self.cols += 1;
    }

    pub(super) fn set_row(&mut self, row: usize, values: &[f64]) {
        for (col, &value) in values.iter().enumerate() {
            if value != self.entries[row * self.stride + col] {
                self.set(row, col, value);
            }
        }
    }

    /// Moves the last row into the place of `row`.
    pub(super) fn swap_remove_row(&mut self, row: usize) {
        self.rows -= 1;
        for col in 0..self.cols {
            let last = self.entries[self.rows * self.stride + col];
            if last != 0.0 || self.entries[row * self.stride + col] != 0.0 {
                self.set(row, col, last);
                self.set(self.rows, col, 0.0);
            }
        }
    }

    /// Moves the last column into the place of `col`.
    pub(super) fn swap_remove_column(&mut self, col: usize) {
        self.cols -= 1;
        let words = self.words();
        for row in ones(&self.masks[col * words..][..words]) {
            self.entries[row * self.stride + col] = 0.0;
        }
        if col < self.cols {
            for row in ones(&self.masks[self.cols * words..][..words]) {
                self.entries.swap(row * self.stride + col, row * self.stride + self.cols);
            }
            self.masks.copy_within(self.cols * words..(self.cols + 1) * words, col * words);
        }
        self.masks[self.cols * words..][..words].fill(0);
    }
}

fn add_multiple(target: &mut [f64], source: &[f64], factor: f64) {
    target.iter_mut().zip(source).for_each(|(sum, value)| *sum += factor * value);
}

/// The positions of the set bits.
pub(in crate::cover::branch_and_cut) fn ones(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(at, &word)| {
        let rests = std::iter::successors(Some(word), |&rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| 64 * at + rest.trailing_zeros() as usize)
    })
}
