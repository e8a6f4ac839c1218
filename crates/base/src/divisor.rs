//! The unit that some costs are all multiples of, to which a bound may be rounded up.

/// The greatest common divisor of `costs`, or 1 if they are all 0.
pub fn common_unit(costs: impl IntoIterator<Item = u64>) -> u64 {
    let divisor = |mut unit: u64, mut cost: u64| {
        while cost != 0 && unit != 1 && unit != cost {
            (unit, cost) = (cost, unit % cost);
        }
        unit
    };
    costs.into_iter().fold(0, divisor).max(1)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_unit_is_the_greatest_that_divides_every_cost() {
        crate::testing::trials(300, |rng| {
            let costs: Vec<u64> = (0..rng.usize(..4)).map(|_| 6 * rng.u64(..9)).collect();
            let most = costs.iter().copied().max().unwrap_or(0);
            let plain = (1..=most).rfind(|unit| costs.iter().all(|cost| cost % unit == 0));
            assert_eq!(super::common_unit(costs), plain.unwrap_or(1));
        });
    }
}
