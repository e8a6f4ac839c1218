//! A stable sort by numbers, which all callers share.
//!
//! The sorts of the standard library are compiled anew for each closure, which is slow to build. Here a caller compiles
//! only the loop that asks for its keys. Inner loops and keys that are text use the standard sorts.

use std::cmp::Reverse;

/// A key that is ordered as a row of 64-bit words.
pub trait Key {
    /// Adds as many words as any other key of its type.
    fn write(self, words: &mut Vec<u64>);
}

macro_rules! keys {
    ($($kind:ty),* => |$key:ident| $word:expr) => {$(
        impl Key for $kind {
            #[inline]
            fn write(self, words: &mut Vec<u64>) {
                let $key = self;
                words.push($word);
            }
        }
    )*};
}

const SIGN: u64 = 1 << 63;

keys!(bool, u8, u16, u32, u64, usize => |key| key as u64);
keys!(i64 => |key| key.cast_unsigned() ^ SIGN);
// The order of `total_cmp`.
keys!(f64 => |key| if key.is_sign_positive() { key.to_bits() | SIGN } else { !key.to_bits() });

impl Key for f32 {
    #[inline]
    fn write(self, words: &mut Vec<u64>) {
        f64::from(self).write(words);
    }
}

impl<K: Key> Key for Reverse<K> {
    fn write(self, words: &mut Vec<u64>) {
        let start = words.len();
        self.0.write(words);
        words[start..].iter_mut().for_each(|word| *word = !*word);
    }
}

impl<K: Key + Default> Key for Option<K> {
    fn write(self, words: &mut Vec<u64>) {
        (self.is_some(), self.unwrap_or_default()).write(words);
    }
}

impl<A: Key, B: Key> Key for (A, B) {
    fn write(self, words: &mut Vec<u64>) {
        self.0.write(words);
        self.1.write(words);
    }
}

impl<A: Key, B: Key, C: Key> Key for (A, B, C) {
    fn write(self, words: &mut Vec<u64>) {
        (self.0, (self.1, self.2)).write(words);
    }
}

pub trait SortOn<T> {
    /// Sorts by `key`, which is asked at most once for each item. Equal items keep their order.
    fn sort_on<K: Key>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> SortOn<T> for [T] {
    fn sort_on<K: Key>(&mut self, mut key: impl FnMut(&T) -> K) {
        if self.len() > 1 {
            let order = order(self.len(), &mut |at, words| key(&self[at]).write(words));
            arrange(order, &mut |one, other| self.swap(one, other));
        }
    }
}

/// The places of `count` items in the order of their keys: a stable sort for each word, from the last to the first.
fn order(count: usize, write_key: &mut dyn FnMut(usize, &mut Vec<u64>)) -> Vec<usize> {
    let mut words = Vec::with_capacity(count);
    (0..count).for_each(|at| write_key(at, &mut words));
    let width = words.len() / count;
    let mut order = Vec::from_iter((0..count).map(|at| (0, at)));
    for column in (0..width).rev() {
        order.iter_mut().for_each(|(word, at)| *word = words[*at * width + column]);
        order.sort_by_key(|&(word, _)| word);
    }
    order.into_iter().map(|(_, at)| at).collect()
}

/// Brings the item at `order[place]` to each place, one cycle after another.
fn arrange(mut order: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..order.len() {
        let mut place = start;
        while order[place] != start {
            let from = std::mem::replace(&mut order[place], place);
            swap(place, from);
            place = from;
        }
        order[place] = place;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::trials;

    #[test]
    fn gives_the_order_of_the_standard_stable_sort() {
        let odd = [f64::NEG_INFINITY, -1.5, -f64::MIN_POSITIVE, -0.0, 0.0, 1e-310, 2.0, f64::INFINITY, f64::NAN];
        trials(300, |rng| {
            let count = rng.usize(..60);
            let item = |place| {
                let maybe = rng.bool().then(|| rng.u8(..3));
                (place, odd[rng.usize(..odd.len())], rng.i64(-2..2) << rng.u32(61..63), maybe)
            };
            let mut ours = Vec::from_iter((0..count).map(item));
            let mut standard = ours.clone();
            let places = |items: &[(usize, _, _, _)]| Vec::from_iter(items.iter().map(|item| item.0));

            ours.sort_on(|item| item.1);
            standard.sort_by(|one, other| one.1.total_cmp(&other.1));
            assert_eq!(places(&ours), places(&standard));

            ours.sort_on(|item| (item.0 % 2 == 0, Reverse((item.3, item.2)), item.0 % 3));
            standard.sort_by_key(|item| (item.0 % 2 == 0, Reverse((item.3, item.2)), item.0 % 3));
            assert_eq!(places(&ours), places(&standard));
        });
    }
}
