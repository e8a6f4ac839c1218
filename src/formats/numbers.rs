//! The bounds on each kind of number, the same in a file and in an option.

use super::text::{counted, quoted};
use crate::error::{Error, Result};
use crate::message::Hint;
use crate::plan::MAX_CELLS;

/// What a number may be.
#[derive(Debug, Clone, Copy)]
pub(super) struct Bounds {
    pub(super) least: f64,
    pub(super) most: f64,
    /// Ends the sentence "it must be".
    wording: &'static str,
}

impl Bounds {
    pub(super) const FOV: Self = Self::new(f64::MIN_POSITIVE, 360.0, "above 0 and at most 360 degrees");
    pub(super) const STEP: Self = Self::new(0.01, 360.0, "from 0.01 to 360 degrees");
    pub(super) const RANGE: Self = Self::new(f64::MIN_POSITIVE, f64::MAX, "a finite number of metres above 0");
    pub(super) const LENGTH: Self = Self::new(1e-6, 1e6, "from 0.000001 to 1000000 metres");
    pub(super) const WIDTH: Self = Self::new(0.0, 1e6, "from 0 to 1000000 metres");
    pub(super) const RATIO: Self = Self::new(1e-3, 1e6, "from 0.001 to 1000000");
    pub(super) const GAP: Self = Self::new(0.0, f64::MAX, "a finite number of metres, 0 or more");
    pub(super) const SHARE: Self = Self::new(0.0, 1.0, "from 0 to 1");
    pub(super) const HEADING: Self = Self::new(f64::MIN, f64::MAX, "a finite number of degrees");
    pub(super) const PIXELS: Self = Self::new(1.0, 1e6, "from 1 to 1000000");
    pub(super) const VERTICAL_FOV: Self = Self::new(f64::MIN_POSITIVE, 180.0, "above 0 and at most 180 degrees");
    pub(super) const TILT: Self = Self::new(-90.0, 90.0, "from -90 to 90 degrees");
    pub(super) const DENSITY: Self = Self::new(0.0, 1e6, "from 0 to 1000000 pixels per metre");
    pub(super) const PRICE: Self = Self::new(0.0, 4e7, "from 0 to 40000000");
    pub(super) const COORDINATE: Self = Self::new(-1e12, 1e12, "a number of metres within 1e12 of 0");
    pub(super) const PLACE: Self = Self::new(-1e9, 1e9, "a number of metres within 1000000000 of 0");
    pub(super) const THICKNESS: Self = Self::new(0.001, 1000.0, "from 0.001 to 1000 metres");
    pub(super) const SPACING: Self = Self::new(0.01, 1000.0, "from 0.01 to 1000 metres");
    pub(super) const STANDOFF: Self = Self::new(0.001, 10.0, "from 0.001 to 10 metres");
    pub(super) const CLEARANCE: Self = Self::new(0.0, 10.0, "from 0 to 10 metres");
    pub(super) const SIDE: Self = Self::new(f64::MIN_POSITIVE, 180.0, "above 0 and at most 180 degrees");
    pub(super) const DOWN: Self = Self::new(f64::MIN_POSITIVE, 90.0, "above 0 and at most 90 degrees");
    const MARGIN: Self = Self::new(0.0, 95.0, "from 0 to 95 percent of the selling price");
    const PERCENT: Self = Self::new(0.0, 100.0, "from 0 to 100 percent");
    pub(super) const AMOUNT: Self = Self::new(0.0, 1e6, "from 0 to 1000000");

    const fn new(least: f64, most: f64, wording: &'static str) -> Self {
        Self { least, most, wording }
    }

    /// Those of the setting called `key`.
    pub(super) fn of_setting(key: &str) -> Option<Self> {
        Some(match key {
            "fov" => Self::FOV,
            "range" => Self::RANGE,
            "step" => Self::STEP,
            "pixels" => Self::PIXELS,
            "detect" => Self::LENGTH,
            "height" | "target_height" => Self::WIDTH,
            "vertical_fov" => Self::VERTICAL_FOV,
            "tilt" => Self::TILT,
            "standoff" => Self::STANDOFF,
            "spacing" => Self::SPACING,
            "clearance" => Self::CLEARANCE,
            "max_side" => Self::SIDE,
            "max_down" => Self::DOWN,
            "watts" | "mbps" | "days" | "count" => Self::AMOUNT,
            "cable_price" => Self::PRICE,
            "margin" => Self::MARGIN,
            "tax" => Self::PERCENT,
            _ => return None,
        })
    }

    /// The value of `word`, or an error about the number called `name`.
    pub(super) fn parse(self, name: &str, word: &str) -> Result<f64> {
        let error = || Error::input(format!("{name} is {}, but must be {}", quoted(word), self.wording));
        match word.trim().parse() {
            Ok(value) => self.check(name, value),
            Err(_) if word.contains(',') => Err(error().with_help("write decimals with a point, as in 0.5")),
            Err(_) => Err(error()),
        }
    }

    /// `value`, or an error about the number called `name`.
    pub(super) fn check(self, name: &str, value: f64) -> Result<f64> {
        if (self.least..=self.most).contains(&value) {
            return Ok(value);
        }
        let shown = format!("{value:?}");
        Err(Error::input(format!("{name} is {}, but must be {}", shown.trim_end_matches(".0"), self.wording)))
    }
}

/// The number of cells in a grid, within the limit.
pub(super) fn cell_count(rows: usize, cols: usize) -> Result<usize> {
    rows.checked_mul(cols).filter(|&cells| cells <= MAX_CELLS).ok_or_else(|| {
        Error::limit(format!(
            "a map of {} and {} passes the limit of 25 million cells",
            counted(rows, "row"),
            counted(cols, "column")
        ))
    })
}

/// As [`cell_count`], for a grid whose size the user chooses.
pub(super) fn resampled_cell_count(rows: usize, cols: usize) -> Result<usize> {
    cell_count(rows, cols)
        .map_err(|error| error.with_help(format!("give a larger {}, or check the scale", Hint::CellSize.named())))
}

/// The whole cells that cover a length of `cells`, forgiving what rounding adds to it.
pub(super) fn cells_across(cells: f64) -> usize {
    ((cells - 1e-6).ceil() as usize).max(1)
}

/// Refuses `what` if the system will not give `bytes`. A parser or a decoder would abort the process instead.
pub(super) fn require_memory(bytes: u64, what: &str) -> Result<()> {
    let mut trial = Vec::<u8>::new();
    let fits = usize::try_from(bytes).is_ok_and(|bytes| trial.try_reserve_exact(bytes).is_ok());
    // An allocation that nothing uses could be optimised away.
    std::hint::black_box(&trial);
    if fits { Ok(()) } else { Err(Error::limit(format!("{what} does not fit in memory"))) }
}
