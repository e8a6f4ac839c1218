//! A core as bits: a pose is a few masks of 64 items each, and its gain a few counts of bits.
//!
//! The items are put in an order that keeps a pose in few words, by sorting them on the poses in use that see them.
//! All items of a word weigh the same. One whose weight is rare takes a bit for each binary digit of that weight.

use multiversion::multiversion;
use rustc_hash::FxHashMap;

use super::core::Core;
use crate::lists::Lists;

/// A weight gets words of its own if this many items have it.
const COMMON: usize = 32;
/// The most neighbours that a pose may move to.
const NEIGHBOURS: usize = 128;
/// The weight that stands for a required item until the words are known.
const REQUIRED: u64 = u64::MAX;

/// Some items of one word.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub(super) word: u32,
    pub(super) mask: u64,
}

/// How many cameras see each item of a word, in binary, counted from 4 less its demand. It is open while below 4.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Word {
    digits: [u64; 6],
    pub(super) open: u64,
    pub(super) weight: i64,
}

impl Word {
    #[inline(always)]
    pub(super) fn gain(&self, mask: u64) -> i64 {
        i64::from((self.open & mask).count_ones()) * self.weight
    }

    /// Counts one more camera on the items of `mask`, or with `ADD` false one less.
    #[inline(always)]
    pub(super) fn count<const ADD: bool>(&mut self, mask: u64) {
        let mut carry = mask;
        for digit in &mut self.digits {
            let next = carry & if ADD { *digit } else { !*digit };
            (*digit, carry) = (*digit ^ carry, next);
        }
        self.open = !self.digits[2..].iter().fold(0, |any, digit| any | digit);
    }
}

pub(super) struct Tiles {
    /// The words while no camera sees anything. Those of required items come last, from `first_required` on.
    pub(super) empty: Vec<Word>,
    pub(super) first_required: usize,
    /// What a weight of 1 here is in fixed point.
    pub(super) unit: u64,
    tiles: Vec<Tile>,
    starts: Vec<u32>,
    /// For each word, the poses that have a tile in it, with their masks.
    by_word: Vec<Vec<(u32, u64)>>,
    /// The number of bits of each pose.
    bits: Vec<u32>,
    overlaps: Vec<u32>,
}

impl Tiles {
    /// `shares` are some poses that are likely to be used.
    pub(super) fn new(core: &Core, shares: &[(u32, f32)]) -> Self {
        let items = &core.items;
        let plain = || (0..items.len()).filter(|&item| !items.is_required(item)).map(|item| items.weights[item]);
        let shift = plain().fold(0, |all, weight| all | weight).trailing_zeros().min(63);
        let shift = shift.max(items.sizes.iter().sum::<u64>().max(1).ilog2().saturating_sub(32));
        let shift = if plain().next().is_some() { shift } else { items.sizes.first().map_or(0, |size| size.ilog2()) };
        let weight_of =
            |item: usize| if items.is_required(item) { REQUIRED } else { (items.weights[item] >> shift).max(1) };
        let mut counts: FxHashMap<u64, usize> = FxHashMap::default();
        (0..items.len()).for_each(|item| *counts.entry(weight_of(item)).or_default() += 1);

        let mut bits = Vec::with_capacity(items.len());
        for (item, key) in sort_keys(core, shares).into_iter().enumerate() {
            match weight_of(item) {
                weight if weight == REQUIRED || counts[&weight] >= COMMON => bits.push((weight, key, item as u32)),
                weight => bits.extend(
                    (0..=weight.ilog2()).map(|digit| (weight & 1 << digit, key, item as u32)).filter(|bit| bit.0 > 0),
                ),
            }
        }
        bits.sort_unstable();
        // Missing a required item is worse than going without several cameras.
        let heavy = 4 * (core.sizes.iter().fold(0.0, |most, &size| size.max(most)) as u64 >> shift) + 1;
        let (mut empty, mut places, mut first_required) = (Vec::new(), Vec::new(), 0);
        for word in bits.chunk_by(|one, other| one.0 == other.0).flat_map(|alike| alike.chunks(64)) {
            let mut digits = [0, 0, u64::MAX.unbounded_shl(word.len() as u32), 0, 0, 0];
            for (bit, &(_, _, item)) in word.iter().enumerate() {
                let start = 4 - u64::from(items.demands[item as usize]);
                (digits[0], digits[1]) = (digits[0] | (start & 1) << bit, digits[1] | (start >> 1) << bit);
                places.push((item, (64 * empty.len() + bit) as u32));
            }
            let weight = if word[0].0 == REQUIRED { heavy } else { word[0].0 } as i64;
            empty.push(Word { digits, open: !digits[2], weight });
            first_required += usize::from(word[0].0 != REQUIRED);
        }
        let places = Lists::grouped(items.len(), places.iter().copied());

        let (mut tiles, mut starts, mut by_word, mut bits) =
            (Vec::new(), vec![0], vec![Vec::new(); empty.len()], Vec::new());
        let (mut masks, mut touched) = (vec![0u64; empty.len()], Vec::new());
        for pose in 0..core.poses.len() as u32 {
            let mut count = 0;
            for &place in core.runs_of(pose).iter().flat_map(|run| places.joined(super::runs::range(run))) {
                let mask = &mut masks[place as usize / 64];
                touched.extend((*mask == 0).then_some(place / 64));
                (*mask, count) = (*mask | 1 << (place % 64), count + 1);
            }
            touched.iter().for_each(|&word| by_word[word as usize].push((pose, masks[word as usize])));
            tiles.extend(touched.drain(..).map(|word| Tile { word, mask: std::mem::take(&mut masks[word as usize]) }));
            starts.push(tiles.len() as u32);
            bits.push(count);
        }
        let overlaps = vec![0; core.poses.len()];
        Self { empty, first_required, unit: 1 << shift, tiles, starts, by_word, bits, overlaps }
    }

    #[inline(always)]
    pub(super) fn of(&self, pose: u32) -> &[Tile] {
        &self.tiles[self.starts[pose as usize] as usize..self.starts[pose as usize + 1] as usize]
    }

    /// The work of making them.
    pub(super) fn size(&self) -> usize {
        2 * self.bits.iter().map(|&bits| bits as usize).sum::<usize>() + 64 * 60 * self.empty.len()
    }

    /// The poses that may take the place of `pose`, the most alike first, and the work of finding them.
    pub(super) fn neighbours(&mut self, core: &Core, pose: u32) -> (Vec<u32>, usize) {
        let (mut found, mut work) = overlapping(self, pose);
        let own = core.pose(pose);
        let first = core.poses[..pose as usize].partition_point(|other| other.camera < own.camera) as u32;
        let turns = (first..core.poses.len() as u32).take_while(|&other| core.pose(other).camera == own.camera);
        found.extend(turns.filter(|&other| self.overlaps[other as usize] == 0));
        let mut rank = |other: u32| {
            let both = std::mem::take(&mut self.overlaps[other as usize]);
            let similarity = both as f32 / (self.bits[pose as usize] + self.bits[other as usize] - both).max(1) as f32;
            u64::from(!similarity.to_bits()) << 32 | u64::from(other)
        };
        let may_replace =
            |other: u32| core.pose(other).camera == own.camera || own.optional && core.pose(other).optional;
        let mut ranked: Vec<u64> =
            found.into_iter().map(&mut rank).filter(|&rank| rank as u32 != pose && may_replace(rank as u32)).collect();
        work += 15 * ranked.len();
        if ranked.len() > NEIGHBOURS {
            ranked.select_nth_unstable(NEIGHBOURS);
            ranked.truncate(NEIGHBOURS);
        }
        ranked.sort_unstable();
        (ranked.into_iter().map(|rank| rank as u32).collect(), work)
    }
}

/// The poses that share a bit with `pose`, with the number of those bits in `overlaps`, and the work done.
#[multiversion(targets("x86_64+avx2+bmi2+fma+popcnt"))]
fn overlapping(tiles: &mut Tiles, pose: u32) -> (Vec<u32>, usize) {
    let own = &tiles.tiles[tiles.starts[pose as usize] as usize..tiles.starts[pose as usize + 1] as usize];
    let work: usize = own.iter().map(|tile| tiles.by_word[tile.word as usize].len()).sum();
    let (mut found, mut count) = (vec![0; work.min(tiles.overlaps.len()) + 1], 0);
    for tile in own {
        for &(other, mask) in &tiles.by_word[tile.word as usize] {
            let (both, sum) = ((tile.mask & mask).count_ones(), &mut tiles.overlaps[other as usize]);
            found[count] = other;
            count += usize::from((both > 0) & (*sum == 0));
            *sum += both;
        }
    }
    found.truncate(count);
    (found, 2 * work)
}

/// For each item, the ranks of the first six poses that see it, when those with the greatest shares come first.
fn sort_keys(core: &Core, shares: &[(u32, f32)]) -> Vec<u128> {
    let mut shares = shares.to_vec();
    shares.sort_unstable_by(|one, other| other.1.total_cmp(&one.1));
    let (mut keys, mut shifts) = (vec![0u128; core.items.len()], vec![126u8; core.items.len()]);
    for (rank, &(pose, _)) in (1..1 << 21).zip(&shares) {
        for item in core.items_of(pose) {
            if shifts[item] > 0 {
                shifts[item] -= 21;
                keys[item] |= rank << shifts[item];
            }
        }
    }
    keys
}
