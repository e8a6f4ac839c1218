//! Sets of items as runs of their numbers.
//!
//! A view is a patch of floor, so it has about as many runs as rows. With the running sums of some values at hand,
//! their sum over a view costs two reads a run, and adding to all its items costs two writes.

use std::ops::{Index, Range};

use crate::lists::Lists;

/// The items from the first number up to, but not including, the second.
pub(super) type ItemRun = [u32; 2];

/// A list of sets. The runs of each rise, and do not touch.
#[derive(Debug, Clone, Default)]
pub(super) struct Runs(Lists);

impl Runs {
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// The number of runs in all sets.
    pub(super) fn size(&self) -> usize {
        self.0.entries().len() / 2
    }

    pub(super) fn push(&mut self, runs: &[ItemRun]) {
        self.0.push(runs.as_flattened().iter().copied());
    }

    pub(super) fn append(&mut self, other: Self) {
        self.0.append(other.0);
    }

    /// The runs of `sets`, one set after the other.
    pub(super) fn joined(&self, sets: Range<usize>) -> &[ItemRun] {
        self.0.joined(sets).as_chunks().0
    }
}

impl Index<usize> for Runs {
    type Output = [ItemRun];

    #[inline]
    fn index(&self, set: usize) -> &[ItemRun] {
        self.0[set].as_chunks().0
    }
}

pub(super) fn range(&[start, end]: &ItemRun) -> Range<usize> {
    start as usize..end as usize
}

/// Joins runs that do not overlap, given in any order. Each end flips a bit, so ends that meet cancel.
pub(super) struct Joiner {
    ends: Vec<u64>,
    /// A bit for each word of `ends` that may hold something.
    words: Vec<u64>,
    joined: Vec<u32>,
}

impl Joiner {
    pub(super) fn new(items: usize) -> Self {
        Self { ends: vec![0; items / 64 + 1], words: vec![0; items / 4096 + 1], joined: Vec::new() }
    }

    pub(super) fn join(&mut self, runs: impl Iterator<Item = ItemRun>) -> &[ItemRun] {
        let (mut first, mut last) = (usize::MAX, 0);
        runs.flatten().for_each(|end| {
            let word = end as usize / 64;
            self.ends[word] ^= 1 << (end % 64);
            self.words[word / 64] |= 1 << (word % 64);
            (first, last) = (first.min(word / 64), last.max(word / 64));
        });
        self.joined.clear();
        for block in first..=last {
            for word in take_ones(&mut self.words[block]).map(|bit| 64 * block + bit) {
                self.joined.extend(take_ones(&mut self.ends[word]).map(|bit| (64 * word + bit) as u32));
            }
        }
        self.joined.as_chunks().0
    }
}

/// The places of the set bits of `word`, which is left empty.
fn take_ones(word: &mut u64) -> impl Iterator<Item = usize> + use<> {
    let mut rest = std::mem::take(word);
    (0..rest.count_ones()).map(move |_| {
        let place = rest.trailing_zeros() as usize;
        rest &= rest - 1;
        place
    })
}

/// The running sums of a value for each item.
#[derive(Default)]
pub(super) struct Sums(Vec<u64>);

impl Sums {
    pub(super) fn of(values: impl ExactSizeIterator<Item = u64>) -> Self {
        let mut sums = Self::default();
        sums.fill(values);
        sums
    }

    #[inline(always)]
    pub(super) fn fill(&mut self, values: impl ExactSizeIterator<Item = u64>) {
        // A power of two lets a mask stand in for the checks of the index.
        self.0.resize((values.len() + 1).next_power_of_two(), 0);
        let mut sum = 0u64;
        for (slot, value) in self.0[1..].iter_mut().zip(values) {
            sum = sum.wrapping_add(value);
            *slot = sum;
        }
    }

    /// The sum over `runs`. Exact if it is below 2^64.
    #[inline(always)]
    pub(super) fn over(&self, runs: &[ItemRun]) -> u64 {
        let Some(mask) = self.0.len().checked_sub(1) else { return 0 };
        let at = |item: u32| self.0[item as usize & mask];
        runs.iter().fold(0u64, |sum, &[start, end]| sum.wrapping_add(at(end).wrapping_sub(at(start))))
    }
}

/// Amounts that are added to all the items of some sets, kept as the change from each item to the next.
#[derive(Default)]
pub(super) struct Spread {
    /// All zero between uses.
    changes: Vec<i32>,
}

impl Spread {
    /// The amounts count in steps of one in this many.
    const GRAIN: f32 = 16_384.0;

    /// Sets each of `totals` to about the sum of the amounts of the `sets` that hold its item.
    #[inline(always)]
    pub(super) fn total<'a>(&mut self, sets: impl Iterator<Item = (&'a [ItemRun], f32)>, totals: &mut [f32]) {
        self.changes.resize((totals.len() + 1).next_power_of_two(), 0);
        let changes = &mut self.changes[..];
        let Some(mask) = changes.len().checked_sub(1) else { return };
        for (runs, amount) in sets {
            let amount = (amount * Self::GRAIN + 0.5) as i32;
            for &[start, end] in runs {
                changes[start as usize & mask] = changes[start as usize & mask].wrapping_add(amount);
                changes[end as usize & mask] = changes[end as usize & mask].wrapping_sub(amount);
            }
        }
        let mut sum = 0i32;
        for change in &mut changes[..totals.len()] {
            sum = sum.wrapping_add(*change);
            *change = sum;
        }
        totals.iter_mut().zip(&*changes).for_each(|(total, &sum)| *total = sum as f32 * (1.0 / Self::GRAIN));
        changes[..=totals.len()].fill(0);
    }
}
