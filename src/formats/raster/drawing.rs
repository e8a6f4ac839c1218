//! A drawing of a floor: dark lines on light paper.

use image::GrayImage;

use super::decode::decode;
use super::mask_of;
use super::resample::Lattice;
use super::review::describe_outside;
use super::trace::{Style, Tracing, trace};
use super::{Backdrop, DEFAULT_CELL_SIZE, Source, histogram, tidy};
use crate::error::{Error, Result};
use crate::formats::numbers::{cells_across, require_memory};
use crate::formats::text::{counted, quoted};
use crate::formats::{Format, ReadOptions, Reading, Role, Scale};
use crate::message::Hint;
use crate::plan::{Drawing, to_micrometre};

/// Metres.
const DEFAULT_GAP: f64 = 2.0;

/// By default, ink is darker than this percentage of the paper's grey.
const INK_PERCENT: usize = 70;

/// Pixels are pooled for tracing until they are this many metres wide, and no more than this many.
const FINEST: f64 = 0.015;
const MOST_TRACED: f64 = 6e6;

/// Wider pixels, in metres, cannot show the difference between a wall and a line.
const COARSEST: f64 = 0.1;

/// The memory that tracing takes for each pixel.
const BYTES_PER_PIXEL: u64 = 40;

pub(in crate::formats) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading> {
    let image = decode(bytes)?;
    let scale = options.metres_per_pixel(f64::from(image.width()));
    read_pixels(image, scale, options)
}

/// Reads `image`, which shows all of the input, at `scale` metres per pixel if that is known.
pub(in crate::formats) fn read_pixels(image: GrayImage, scale: Option<f64>, options: &ReadOptions) -> Result<Reading> {
    let (mut warnings, mut notes) = (Vec::new(), Vec::new());
    let cell_size = options.cell_size.unwrap_or(if scale.is_some() { DEFAULT_CELL_SIZE } else { 1.0 });
    if scale.is_none() {
        warnings.push(format!(
            "the drawing has no scale, so each pixel is a cell of {cell_size} m; give {} or {}",
            Hint::Scale.named(),
            Hint::Width.named()
        ));
    }
    let pixel = scale.unwrap_or(cell_size);
    let [wide, tall] = [image.width(), image.height()].map(|pixels| f64::from(pixels) * pixel);
    // The cells start at the top left corner, and the last row may reach below the image.
    let top = cells_across(tall / cell_size) as f64 * cell_size;
    let bounds = [0.0, top - tall, wide, top].map(to_micrometre);
    let part = Backdrop { image, bounds }.within(options.crop.unwrap_or(bounds)).ok_or_else(|| {
        let help = format!("the image runs from 0 to {wide:.1} m across, and from 0 to {top:.1} m up");
        Error::input("the crop holds none of the image").with_help(help)
    })?;
    let lattice = Lattice::new(part.image.dimensions(), pixel, cell_size)?;
    let origin =
        [part.bounds[0], part.bounds[3] - lattice.rows as f64 * cell_size].map(|metres| to_micrometre(metres) + 0.0);
    let backdrop = Some(part.shrunk());
    let gap = options.gap.unwrap_or(DEFAULT_GAP);
    let source = source(part.image, scale, lattice, gap, options, (&mut notes, &mut warnings))?;
    let (mut plan, _) = source.plan(1)?;
    plan.origin = (scale.is_some() || options.crop.is_some()).then_some(origin);
    if scale.is_some() {
        describe_outside(&plan, &source.solid_cells(), gap, &mut notes, &mut warnings);
    }
    plan.drawing = options.path.as_ref().filter(|_| scale.is_some()).map(|file| Drawing::new(file, bounds));
    let scale = Some(match scale.or(options.cell_size) {
        Some(metres) => Scale::of_pixels(metres, "as was given"),
        // It is a grid like any other, until models bring their metres to it.
        None => Scale::new("The image has no scale, so each pixel is a cell of 1 m.", options.models.is_none()),
    });
    Ok(Reading { backdrop, notes, scale, ..Reading::new(Format::Image, vec![plan], warnings) })
}

/// Finds what is solid in `image`, and says how.
fn source(
    image: GrayImage,
    scale: Option<f64>,
    lattice: Lattice,
    gap: f64,
    options: &ReadOptions,
    (notes, warnings): (&mut Vec<String>, &mut Vec<String>),
) -> Result<Source> {
    let threshold = options.threshold.unwrap_or_else(|| (paper(&histogram(&image)) * INK_PERCENT / 100).max(1) as u8);
    let is_all_wall = is_all_wall(options, warnings);
    if let Some(scale) = scale.filter(|_| !is_all_wall) {
        let pool = (FINEST / scale).max((image.len() as f64 / MOST_TRACED).sqrt()).ceil();
        if scale * pool <= COARSEST {
            let image = darkest(image, pool as u32);
            require_memory(image.len() as u64 * BYTES_PER_PIXEL, "tracing the drawing")?;
            let tracing = trace(&image, threshold, scale * pool, gap);
            notes.extend(describe(&tracing, threshold));
            return Ok(Source::traced(tracing, lattice.pooled(pool as u32), gap));
        } else if scale <= COARSEST {
            warnings.push(format!(
                "the drawing is too large to tell walls from furniture; read a part with {}",
                Hint::Crop.named()
            ));
        } else {
            notes.push(format!("Pixels over {COARSEST} m are too coarse to show furniture, doors or windows."));
        }
    }
    notes.push(format!("Pixels darker than grey {threshold} are walls ({}).", Hint::Threshold.named()));
    let mut mask = mask_of(&image, |grey| grey < threshold);
    drop(image);
    if let Some(erased @ 1..) = scale.map(|scale| tidy::erase_marks(&mut mask, scale, tidy::MARK)) {
        notes.push(format!("Left out {}, such as letters, dashes and specks.", counted(erased, "small mark")));
    }
    Ok(Source::ink(mask, lattice, gap, scale.is_some()))
}

/// Whether the legend says `ink=wall`, which is all that it can say of an image.
fn is_all_wall(options: &ReadOptions, warnings: &mut Vec<String>) -> bool {
    let is_known = |(name, role): &&(String, Role)| name.eq_ignore_ascii_case("ink") && *role == Role::Wall;
    let (known, others): (Vec<_>, Vec<_>) = options.legend.iter().partition(is_known);
    let ignored = |(name, _): &&(String, Role)| {
        format!("{} for {} has no effect: an image takes only ink=wall", Hint::Legend.named(), quoted(name))
    };
    warnings.extend(others.iter().map(ignored));
    !known.is_empty()
}

/// `image` with each square of `pool` pixels as the darkest of them, so that no hairline fades.
fn darkest(image: GrayImage, pool: u32) -> GrayImage {
    if pool == 1 {
        return image;
    }
    let (width, height) = (image.width().div_ceil(pool), image.height().div_ceil(pool));
    let mut pooled = GrayImage::from_pixel(width, height, [u8::MAX].into());
    let bands = image.chunks((image.width() as usize).saturating_mul(pool as usize));
    for (targets, band) in pooled.chunks_mut(width as usize).zip(bands) {
        for row in band.chunks(image.width() as usize) {
            for (target, greys) in targets.iter_mut().zip(row.chunks(pool as usize)) {
                *target = greys.iter().fold(*target, |least, &grey| least.min(grey));
            }
        }
    }
    pooled
}

fn describe(tracing: &Tracing, threshold: u8) -> [String; 2] {
    let style = match tracing.style {
        Style::Solid => "The walls are drawn solid. Thinner lines within a room were left out",
        Style::Outlined => "The walls are outlined or hatched. Other lines within a room were left out",
        Style::Lines => "The walls are single lines, so all that touches one is wall too. Loose marks were left out",
    };
    [
        format!("Ink is darker than grey {threshold} ({}).", Hint::Threshold.named()),
        format!("{style} ({} keeps all).", Hint::Legend.set("ink=wall")),
    ]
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
