//! The options of `aim` and `place`.

use std::borrow::Cow;

use crate::analysis::design::left_of;
use crate::error::{Error, Result};
use crate::message::Hint;
use crate::plan::{Fleet, Plan, Unit, money};

/// How [`aim`](crate::aim) treats the plan's cameras. By default, it turns all that are not fixed.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct AimOptions {
    pub(crate) keep: bool,
}

impl AimOptions {
    /// Turns every camera that is not fixed.
    pub fn new() -> Self {
        Self::default()
    }

    /// Treats every camera as fixed, and so only evaluates the plan. Each camera then needs a heading.
    #[must_use]
    pub fn keep(mut self, keep: bool) -> Self {
        self.keep = keep;
        self
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Target {
    Cameras(usize),
    /// In units of the currency.
    Budget(f64),
    Coverage(f64),
}

impl Target {
    /// What the cost of a layout is measured in.
    pub(in crate::analysis) fn unit(self) -> Unit {
        if matches!(self, Self::Cameras(_)) { Unit::Cameras } else { Unit::Money }
    }

    /// What may be put on the mounts of `plan`.
    pub(super) fn fleet(self, plan: &Plan) -> Fleet {
        Fleet::new(plan, self != Self::Cameras(0), true)
    }
}

/// The whole hundredths in a sum of `money`.
pub(crate) fn hundredths(money: f64) -> u64 {
    (money * 100.0 + 1e-5).min(1e18) as u64
}

/// What [`place`](crate::place) is to reach: the most with some cameras or some money, or some coverage at the
/// least cost.
#[derive(Debug, Clone, PartialEq)]
pub struct PlaceOptions {
    pub(crate) target: Target,
    pub(in crate::analysis) curve: bool,
    pub(crate) keep: bool,
}

impl PlaceOptions {
    /// Adds at most `count` cameras, leaving the least blind weight.
    pub fn cameras(count: usize) -> Self {
        Self { target: Target::Cameras(count), curve: false, keep: false }
    }

    /// Adds cameras that cost at most `money` in units of the currency, leaving the least blind weight. Some model of
    /// the plan must have a price.
    pub fn budget(money: f64) -> Self {
        Self { target: Target::Budget(money), curve: false, keep: false }
    }

    /// Adds the fewest cameras, or with prices the cheapest, that see `percent` of the floor's weight, from 0 to 100.
    ///
    /// The number counts as the decimal that it prints as: 99.9 is exactly 999 in 1000.
    pub fn coverage(percent: f64) -> Self {
        Self { target: Target::Coverage(percent), curve: false, keep: false }
    }

    /// With [`Self::cameras`], also solves for every smaller count. With [`Self::budget`], for smaller sums in
    /// steps of the lowest price, or of a multiple that makes about 40. The curve ends early where the mounts do.
    #[must_use]
    pub fn curve(mut self, curve: bool) -> Self {
        self.curve = curve;
        self
    }

    /// Keeps the plan's proposed cameras as they are, and adds to them. A budget and a price still cover them.
    #[must_use]
    pub fn keep(mut self, keep: bool) -> Self {
        self.keep = keep;
        self
    }

    /// The grid `plan` as the search finds it, what is left to ask, and what the proposed cameras that stay cost.
    pub(super) fn on_grid<'a>(&self, plan: &'a Plan) -> Result<(Cow<'a, Plan>, Self, u64)> {
        let plan = plan.for_adding(self.keep);
        let kept = plan.cost_of(&plan.cameras);
        let target = match self.target {
            Target::Budget(budget) if kept > 0 => Target::Budget(money(left_of(&plan, budget, kept)?)),
            target => target,
        };
        Ok((plan, Self { target, ..self.clone() }, kept))
    }

    pub(super) fn check(&self, plan: &Plan) -> Result<()> {
        match self.target {
            Target::Coverage(percent) if !(0.0..=100.0).contains(&percent) => {
                Err(Error::input(format!("the coverage must be from 0 to 100 percent, not {percent}")))
            }
            Target::Coverage(_) if self.curve => {
                Err(Error::input("a curve needs a number of cameras or a budget, not a coverage")
                    .with_help(format!("use {}", Hint::Cameras.set("N"))))
            }
            Target::Budget(money) if !(0.0..f64::INFINITY).contains(&money) => {
                Err(Error::input(format!("the budget must be a sum of 0 or more, not {money}")))
            }
            Target::Budget(_) if !plan.has_prices() => Err(Error::input("a budget needs a model with a price")
                .with_help(format!(
                    "add a table [model.NAME] with a `price` to the plan, or give {}",
                    Hint::Models.set("FILE.csv")
                ))),
            _ => Ok(()),
        }
    }
}

/// The most weight that can stay blind while `percent` of `total` is seen, in exact decimal arithmetic.
pub(super) fn most_blind(total: u64, percent: f64) -> u64 {
    let decimal = percent.abs().to_string();
    let (whole, fraction) = decimal.split_once('.').unwrap_or((&decimal, ""));
    // At most 17 digits are not leading zeros, so the product with a total below 2^55 fits.
    let digits = whole.bytes().chain(fraction.bytes()).fold(0, |number, digit| 10 * number + u128::from(digit - b'0'));
    let needed = (digits * u128::from(total)).div_ceil(10u128.saturating_pow(fraction.len() as u32 + 2));
    total - needed as u64
}
