//! A few numbers side by side. No operation branches, so the compiler turns each into vector instructions.

use std::array::from_fn;
use std::ops::{Add, Div, Mul, Sub};

pub(super) const LANES: usize = 8;

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Lanes(pub(super) [f32; LANES]);

impl Lanes {
    pub(super) const ZERO: Self = Self::all(0.0);

    pub(super) const fn all(value: f32) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    fn pairwise(self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        Self(from_fn(|lane| combine(self.0[lane], other.0[lane])))
    }

    #[inline(always)]
    pub(super) fn max(self, other: Self) -> Self {
        self.pairwise(other, |one, other| if one > other { one } else { other })
    }

    #[inline(always)]
    pub(super) fn min(self, other: Self) -> Self {
        self.pairwise(other, |one, other| if one < other { one } else { other })
    }

    /// 1 where it is at least `other`, and 0 elsewhere.
    #[inline(always)]
    pub(super) fn at_least(self, other: Self) -> Self {
        self.pairwise(other, |one, other| f32::from_bits(u32::from(one >= other).wrapping_neg() & 1f32.to_bits()))
    }
}

macro_rules! operators {
    ($($name:ident $method:ident),*) => {$(
        impl $name for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.pairwise(other, f32::$method)
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div);
