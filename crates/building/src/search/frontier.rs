//! Curves of cost against blind weight, and the knapsack that joins those of the parts.
//!
//! Curves are joined in pairs, up a binary tree, by listing the sums that no other sum beats (Nemhauser and Ullmann,
//! 1969). On the way down each part learns the curve of all the others.

/// A joined curve with more points than this is thinned.
const MOST_POINTS: usize = 1024;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Entry<T> {
    pub cost: u64,
    pub blind: f64,
    pub item: T,
}

/// Entries of rising cost and falling blind weight.
#[derive(Debug, Clone)]
pub(super) struct Frontier<T>(pub Vec<Entry<T>>);

impl<T> Default for Frontier<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Frontier<T> {
    /// The place of the entry that leaves the least blind within `budget`.
    pub fn place_within(&self, budget: u64) -> Option<usize> {
        self.0.partition_point(|entry| entry.cost <= budget).checked_sub(1)
    }

    pub fn blind_within(&self, budget: u64) -> f64 {
        self.place_within(budget).map_or(f64::INFINITY, |place| self.0[place].blind)
    }

    /// The place of the cheapest entry that leaves at most `blind`.
    pub fn place_reaching(&self, blind: f64) -> Option<usize> {
        Some(self.0.partition_point(|entry| entry.blind > blind)).filter(|&place| place < self.0.len())
    }

    /// Adds an entry unless another is as good, drops those that it beats, and says whether it was added.
    pub fn offer(&mut self, cost: u64, blind: f64, item: impl FnOnce() -> T) -> bool {
        if blind >= self.blind_within(cost) {
            return false;
        }
        let first = self.0.partition_point(|entry| entry.cost < cost);
        let beaten = self.0[first..].partition_point(|entry| entry.blind >= blind);
        self.0.splice(first..first + beaten, [Entry { cost, blind, item: item() }]);
        true
    }

    pub fn curve(&self) -> Curve {
        Frontier(self.0.iter().map(|entry| Entry { cost: entry.cost, blind: entry.blind, item: [0; 2] }).collect())
    }
}

/// Each entry has the places of the two that it is the sum of.
pub(super) type Curve = Frontier<[u32; 2]>;

/// Which sums are worth keeping.
#[derive(Debug, Clone, Copy)]
pub(super) struct Limits {
    pub cost: u64,
    /// The sum that leaves the least blind is kept even if it leaves more than this.
    pub blind: f64,
    /// Whether the curves are lower bounds, which thinning may only lower, and not layouts that must stay real.
    pub are_bounds: bool,
}

impl Limits {
    /// Some of the sums give a staircase over buckets of cost, and only the few sums under that need be sorted.
    fn sum(self, one: &Curve, other: &Curve) -> Curve {
        let Some((own, its)) = one.0.last().zip(other.0.last()) else { return Curve::default() };
        let row = |first: usize| {
            let entry = &one.0[first];
            let end =
                self.cost.checked_sub(entry.cost).and_then(|left| other.place_within(left)).map_or(0, |at| at + 1);
            let start = other.place_reaching(self.blind - entry.blind).unwrap_or(end).min(end.saturating_sub(1));
            (start as u32..).zip(&other.0[start..end]).map(move |(second, its)| Entry {
                cost: entry.cost + its.cost,
                blind: entry.blind + its.blind,
                item: [first as u32, second],
            })
        };
        let lowest = one.0[0].cost + other.0[0].cost;
        let span = self.cost.min(own.cost + its.cost).saturating_sub(lowest);
        let shift = (span / (one.0.len() + other.0.len()) as u64).checked_ilog2().unwrap_or(0);
        let bucket = |cost: u64| ((cost - lowest) >> shift) as usize;
        // The least that a sum in an earlier bucket leaves blind.
        let mut stairs = vec![f64::INFINITY; (span >> shift) as usize + 2];
        (0..one.0.len()).step_by(4).flat_map(row).for_each(|sum| {
            let step = &mut stairs[bucket(sum.cost) + 1];
            *step = step.min(sum.blind);
        });
        (1..stairs.len()).for_each(|at| stairs[at] = stairs[at].min(stairs[at - 1]));
        let mut sums = Vec::new();
        (0..one.0.len()).for_each(|first| sums.extend(row(first).filter(|sum| sum.blind < stairs[bucket(sum.cost)])));
        sums.sort_by(|one, other| one.cost.cmp(&other.cost).then(one.blind.total_cmp(&other.blind)));
        sums.dedup_by(|sum, cheaper| sum.blind >= cheaper.blind);
        sums.drain(..sums.partition_point(|entry| entry.blind > self.blind).min(sums.len().saturating_sub(1)));
        Frontier(sums)
    }

    fn thinned(self, curve: Curve) -> Curve {
        let ([first, .., last], true) = (&curve.0[..], curve.0.len() > MOST_POINTS) else { return curve };
        let width = (last.cost - first.cost) / MOST_POINTS as u64 + 1;
        // The cheapest entry stands alone, since it may be the only one within a budget.
        let bucket = |entry: &Entry<_>| (entry.cost - first.cost).div_ceil(width);
        let one_for = |alike: &[Entry<_>]| {
            let best = alike[alike.len() - 1];
            Entry { cost: if self.are_bounds { alike[0].cost } else { best.cost }, ..best }
        };
        Frontier(curve.0.chunk_by(|one, other| bucket(one) == bucket(other)).map(one_for).collect())
    }
}

/// The curve of some parts together.
pub(super) struct Joined {
    pub curve: Curve,
    limits: Limits,
    halves: Option<Box<[Joined; 2]>>,
    parts: usize,
}

impl Curve {
    /// That of no parts at all.
    pub fn nothing() -> Self {
        Self(vec![Entry { cost: 0, blind: 0.0, item: [0; 2] }])
    }
}

impl Joined {
    pub fn new(mut curves: Vec<Curve>, limits: Limits) -> Self {
        let parts = curves.len();
        if parts < 2 {
            return Self { curve: curves.pop().unwrap_or_else(Curve::nothing), limits, halves: None, parts };
        }
        let second = curves.split_off(parts / 2);
        let mut halves = [curves, second].map(|half| Self::new(half, limits));
        for half in halves.iter_mut().filter(|half| half.parts > 1 || limits.are_bounds) {
            half.curve = limits.thinned(std::mem::take(&mut half.curve));
        }
        Self { curve: limits.sum(&halves[0].curve, &halves[1].curve), limits, halves: Some(halves.into()), parts }
    }

    /// For each part, the place in its own curve of what it adds to the entry at `place`.
    pub fn shares(&self, place: usize) -> Vec<usize> {
        let Some(halves) = &self.halves else { return vec![place; self.parts] };
        halves.iter().zip(self.curve.0[place].item).flat_map(|(half, place)| half.shares(place as usize)).collect()
    }

    /// For each part, the curve of all the others.
    pub fn rests(&self) -> Vec<Curve> {
        self.rests_beside(Curve::nothing())
    }

    fn rests_beside(&self, outside: Curve) -> Vec<Curve> {
        let Some(halves) = &self.halves else { return vec![outside; self.parts] };
        let beside = |half: usize| self.limits.thinned(self.limits.sum(&outside, &halves[1 - half].curve));
        (0..2).flat_map(|half| halves[half].rests_beside(beside(half))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joining_agrees_with_trying_every_choice() {
        floorsight_base::testing::trials(200, |rng| {
            let mut curves = vec![Curve::default(); rng.usize(..5)];
            for curve in &mut curves {
                for _ in 0..rng.usize(1..12) {
                    let cost = rng.u64(..20);
                    curve.offer(cost, (60 - 2 * cost - rng.u64(..8)) as f64, || [0; 2]);
                }
            }
            let least = |budget: u64, skipped: usize| {
                let mut sums = vec![(0, 0.0)];
                for (_, curve) in curves.iter().enumerate().filter(|(part, _)| *part != skipped) {
                    let plus =
                        |&(cost, blind): &(u64, f64)| curve.0.iter().map(move |at| (cost + at.cost, blind + at.blind));
                    sums = sums.iter().flat_map(plus).collect();
                }
                sums.iter().filter(|sum| sum.0 <= budget).map(|sum| sum.1).fold(f64::INFINITY, f64::min)
            };
            let joined = Joined::new(curves.clone(), Limits { cost: 60, blind: f64::INFINITY, are_bounds: false });
            let budget = rng.u64(..=60);
            assert_eq!(joined.curve.blind_within(budget), least(budget, usize::MAX));
            for (part, rest) in joined.rests().iter().enumerate() {
                assert_eq!(rest.blind_within(budget), least(budget, part));
            }
            for (place, entry) in joined.curve.0.iter().enumerate() {
                let shares = curves.iter().zip(joined.shares(place)).map(|(curve, share)| curve.0[share]);
                let sum = shares.fold((0, 0.0), |sum, share| (sum.0 + share.cost, sum.1 + share.blind));
                assert_eq!(sum, (entry.cost, entry.blind));
            }
        });
    }
}
