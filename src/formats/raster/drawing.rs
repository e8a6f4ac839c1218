//! A drawing of a floor: dark lines on light paper.

use super::decode::decode;
use super::outside::mark_outside;
use super::resample::{Lattice, resample};
use super::{Backdrop, DEFAULT_CELL_SIZE, Mask, histogram, tidy};
use crate::error::Result;
use crate::formats::text::counted;
use crate::formats::{Format, ReadOptions, Reading};
use crate::plan::{Plan, Symbol};

/// Metres.
const DEFAULT_GAP: f64 = 2.0;

/// Ink that stands alone and is under this many metres is a letter, a dash or a speck.
const MARK: f64 = 0.48;

/// By default, a wall is darker than this percentage of the paper's grey.
const INK_PERCENT: usize = 70;

pub(in crate::formats) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading> {
    let image = decode(bytes, on_white_paper)?;
    let mut warnings = Vec::new();
    let scale = options.metres_per_pixel(f64::from(image.width()));
    let cell_size = options.cell_size.unwrap_or(if scale.is_some() { DEFAULT_CELL_SIZE } else { 1.0 });
    if scale.is_none() {
        warnings.push(format!(
            "the drawing has no scale, so each pixel is a cell of {cell_size} m; give --scale or --width"
        ));
    }
    let lattice = Lattice::new(image.dimensions(), scale.unwrap_or(cell_size), cell_size)?;
    let backdrop = Backdrop::new(&image, &lattice);
    let threshold = options.threshold.unwrap_or_else(|| (paper(&histogram(&image)) * INK_PERCENT / 100).max(1) as u8);
    let mut notes = vec![format!("Pixels darker than grey {threshold} are walls (--threshold).")];
    let mut mask = Mask::of(image, |grey| grey < threshold);
    if let Some(erased @ 1..) = scale.map(|scale| tidy::erase_marks(&mut mask, scale, MARK)) {
        notes.push(format!("Left out {}, such as letters, dashes and specks.", counted(erased, "small mark")));
    }
    let mut grid = resample(&mask, &lattice);
    mark_outside(&mask, &lattice, options.gap.unwrap_or(DEFAULT_GAP), &mut grid);
    if scale.is_some() {
        tidy::fill_pockets(&lattice, &mut grid);
        tidy::clear_margins(&lattice, &mut grid);
    }
    let plan = Plan { cell_size, ..Plan::new(lattice.rows, lattice.cols, grid, Symbol::built_in()) };
    Ok(Reading { backdrop: Some(backdrop), notes, ..Reading::new(Format::Image, vec![plan], warnings) })
}

/// How light a pixel looks. What is transparent is paper, whatever colour it hides.
fn on_white_paper([red, green, blue, alpha]: [u8; 4]) -> u8 {
    let grey = (77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8;
    (255 - (255 - grey) * u32::from(alpha) / 255) as u8
}

/// The paper's grey: the darkest of the lightest tenth of the pixels, and no darker than mid-grey.
fn paper(counts: &[usize; 256]) -> usize {
    let (all, mut lighter) = (counts.iter().sum::<usize>(), 0);
    let is_reached = |&grey: &usize| {
        lighter += counts[grey];
        lighter * 10 >= all
    };
    (128..256).rev().find(is_reached).unwrap_or(128)
}
