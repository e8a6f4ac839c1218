//! A drawing of a floor: dark lines on light paper.

use floorsight_geometry::Affine;
use image::GrayImage;

use super::building::{self, View};
use super::decode::{Channel, Decoded, decode};
use super::openings::Walled;
use super::outside::{DEFAULT_GAP, outside, without_halls};
use super::review::describe_outside;
use super::trace::{Style, Tracing, trace};
use super::{Backdrop, aerial, bowls, histogram, markup, mask_of, regions, tidy};
use crate::error::{Error, Result};
use crate::formats::numbers::{Bounds, require_memory, resampled_cell_count};
use crate::formats::outline::{Found, Layout};
use crate::formats::scale::rounded;
use crate::formats::text::{counted, quoted};
use crate::formats::{Format, ReadOptions, Reading, Role, Scale};
use crate::message::Hint;
use crate::plan::{Drawing, Plan, Symbol};

/// By default, ink is darker than this percentage of the paper's grey.
const INK_PERCENT: usize = 70;

/// The faint line of a fixture is darker than this percentage of the paper's grey.
const FAINT_PERCENT: usize = 85;

/// The colours of a larger image are not read.
const MOST_COLOURED: usize = 25_000_000;

/// A building with so many rooms is likely to have a private one.
const SEVERAL_ROOMS: usize = 4;

/// Pixels are pooled for tracing until they are this many metres wide, and no more than this many.
const FINEST: f64 = 0.015;
const MOST_TRACED: f64 = 6e6;

/// Wider pixels, in metres, cannot show the difference between a wall and a line.
const COARSEST: f64 = 0.1;

/// The memory that tracing takes for each pixel.
const BYTES_PER_PIXEL: u64 = 40;

pub(in crate::formats) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading> {
    let decoded = decode(bytes, Channel::Lightness)?;
    let Some((across, scale)) = scale_of(&decoded, options)? else { return read_cells(decoded.image, options) };
    let width = across * f64::from(decoded.image.width());
    let is_coloured = decoded.has_colour && decoded.image.len() <= MOST_COLOURED;
    let image = decoded.squared()?;
    let dullness = is_coloured.then(|| decode(bytes, Channel::Dullness)?.squared()).transpose()?;
    let mut reading = read_pixels(width / f64::from(image.width()), (image, dullness), |_, _| (), options)?;
    if !scale.is_supported {
        let width = Hint::Width.set(rounded(width));
        reading.warn_first([format!("the image's resolution may not be true; if its size is right, give {width}")]);
    }
    Ok(Reading { scale: Some(scale), ..reading })
}

/// The metres that a pixel is wide, and what that rests on, unless the options give no scale.
fn scale_of(&Decoded { ref image, resolution, .. }: &Decoded, options: &ReadOptions) -> Result<Option<(f64, Scale)>> {
    let Some(ratio) = options.paper_scale else {
        let given = options.metres_per_pixel(f64::from(image.width()));
        return Ok(given.map(|metres| (metres, Scale::of_pixels(metres, "as was given"))));
    };
    let (width, dots) = resolution.width().zip(resolution.per_inch()).ok_or_else(|| {
        Error::input(format!("the image states no resolution, so a scale of 1:{ratio} gives it no size"))
            .with_help(format!("give its width in metres with {}", Hint::Width.named()))
    })?;
    let metres = Bounds::LENGTH.check("the width of a pixel", width * ratio)?;
    let doubt = if resolution.is_placeholder() { ", but programs write that when they know none" } else { "" };
    let cause = format!("from 1:{ratio} and the {} dots per inch that the image states{doubt}", rounded(dots));
    Ok(Some((metres, Scale { is_supported: doubt.is_empty(), ..Scale::of_pixels(metres, &cause) })))
}

/// Reads `image`, which shows all of the input at `scale` metres per pixel, as a building. Its `dullness` tells its
/// colours. `name_rooms` is given the layout, and the way from its frame to the sheet.
pub(in crate::formats) fn read_pixels(
    scale: f64,
    (image, dullness): (GrayImage, Option<GrayImage>),
    name_rooms: impl FnOnce(&mut Layout, Affine),
    options: &ReadOptions,
) -> Result<Reading> {
    let (mut warnings, mut notes) = (Vec::new(), Vec::new());
    // A crop does not change what is ink.
    let (threshold, paper) = (threshold(&image, options), paper(&histogram(&image)));
    let whole = Backdrop::new(image, scale, [0.0; 2]);
    let drawing = options.path.as_ref().map(|file| Drawing::new(file, whole.bounds));
    let part = cropped(whole, options)?;
    let (backdrop, [left, bottom, _, top]) = (part.shrunk(), part.bounds);
    let view = View::new(part.bounds, options)?.hung_from(top);
    let (gap, place) = (options.gap, Affine::translate((left, bottom)));
    let found = if options.threshold.is_none() && options.legend.is_empty() && aerial::is_shown(&part.image) {
        aerial::trace(&part.image, scale, place)
    } else {
        let pool = (FINEST / scale).max((part.image.len() as f64 / MOST_TRACED).sqrt()).ceil();
        let (mut image, is_fine) = (darkest(part.image, pool as u32), scale <= COARSEST);
        require_memory(image.len() as u64 * BYTES_PER_PIXEL, "tracing the drawing")?;
        if is_fine && options.legend.is_empty() {
            markup::erase_tints(&mut image, threshold, paper as u8, scale * pool);
            if let Some(dullness) = dullness {
                let dullness = darkest(cropped(Backdrop::new(dullness, scale, [0.0; 2]), options)?.image, pool as u32);
                markup::erase_signs(&mut image, &dullness, threshold, paper as u8, scale * pool);
            }
        }
        let scale = scale * pool;
        let walled = walls(&image, scale, is_fine, threshold, options, (&mut notes, &mut warnings));
        let to_metres = Affine::new([scale, 0.0, 0.0, -scale, 0.0, top - bottom]);
        let paper_around = without_halls(outside, &walled.solid, gap, scale);
        let traced = regions::of_drawing(&walled, paper_around.clone(), to_metres);
        let (masks, gap) = ([&walled.solid, &paper_around], gap.unwrap_or(DEFAULT_GAP));
        let doubts = describe_outside(&traced, masks, place * to_metres, gap, (&mut notes, &mut warnings));
        let mut layout = building::layout(&traced)?;
        name_rooms(&mut layout, place);
        if layout.rooms.len() >= SEVERAL_ROOMS && layout.rooms.iter().all(|room| room.name.is_none()) {
            warnings.push(
                "the words in an image are not read, so bedrooms and other private rooms may be watched; \
                 give each such zone `must = \"hide\"`"
                    .into(),
            );
        }
        bowls::hide_toilets(&mut layout, &bowls::find(&image, (paper * FAINT_PERCENT / 100) as u8, scale), to_metres);
        layout.spare_small_rooms();
        Found { doubts, ..Found::new(layout, place) }
    };
    let mut reading = found.reading(drawing, |builder| view.give_to(builder))?;
    reading.warn(warnings);
    // Each of several floors has the image in a place of its own.
    let backdrop = reading.plans[0].floors.is_empty().then_some(backdrop);
    Ok(Reading { format: Format::Image, backdrop, notes, ..reading })
}

/// Reads an `image` that has no scale as a grid, with a cell for each pixel.
fn read_cells(image: GrayImage, options: &ReadOptions) -> Result<Reading> {
    let cell_size = options.cell_size.unwrap_or(1.0);
    let mut warnings = vec![format!(
        "the drawing has no scale, so each pixel is a cell of {cell_size} m; give {} or {}",
        Hint::Scale.named(),
        Hint::Width.named()
    )];
    is_all_wall(options, &mut warnings);
    let part = cropped(Backdrop::new(image, cell_size, [0.0; 2]), options)?;
    let (rows, cols) = (part.image.height() as usize, part.image.width() as usize);
    resampled_cell_count(rows, cols)?;
    let threshold = threshold(&part.image, options);
    let ink = mask_of(&part.image, |grey| grey < threshold);
    let paper = outside(&ink, options.gap.unwrap_or(DEFAULT_GAP) / cell_size);
    let symbol = |pixel| match pixel {
        (true, _) => Symbol::WALL,
        (false, true) => Symbol::OUTSIDE,
        (false, false) => Symbol::FLOOR,
    };
    let grid = ink.solid.into_iter().zip(paper.solid).map(symbol).collect();
    let origin = options.crop.map(|_| [part.bounds[0], part.bounds[1]]);
    let plan = Plan { cell_size, origin, ..Plan::new(rows, cols, grid, Symbol::built_in()) };
    let scale = Some(match options.cell_size {
        Some(metres) => Scale::of_pixels(metres, "as was given"),
        // It is a grid like any other, until models bring their metres to it.
        None => Scale::new("The image has no scale, so each pixel is a cell of 1 m.", options.models.is_none()),
    });
    let (backdrop, notes) = (Some(part.shrunk()), vec![all_wall_note(threshold)]);
    Ok(Reading { backdrop, notes, scale, ..Reading::new(Format::Image, vec![plan], warnings) })
}

fn cropped(whole: Backdrop, options: &ReadOptions) -> Result<Backdrop> {
    let bounds @ [.., wide, tall] = whole.bounds;
    whole.within(options.crop.unwrap_or(bounds)).ok_or_else(|| {
        let help = format!("the image runs from 0 to {wide:.1} m across, and from 0 to {tall:.1} m up");
        Error::input("the crop holds none of the image").with_help(help)
    })
}

fn threshold(image: &GrayImage, options: &ReadOptions) -> u8 {
    options.threshold.unwrap_or_else(|| (paper(&histogram(image)) * INK_PERCENT / 100).max(1) as u8)
}

fn all_wall_note(threshold: u8) -> String {
    format!("Pixels darker than grey {threshold} are walls ({}).", Hint::Threshold.named())
}

/// The walls of `image`, which has `scale` metres per pixel and `was_fine` before it was pooled. Says how they were found.
fn walls(
    image: &GrayImage,
    scale: f64,
    was_fine: bool,
    threshold: u8,
    options: &ReadOptions,
    (notes, warnings): (&mut Vec<String>, &mut Vec<String>),
) -> Walled {
    if !is_all_wall(options, warnings) {
        if scale <= COARSEST {
            let tracing = trace(image, threshold, scale, options.gap);
            notes.extend(describe(&tracing, threshold));
            return Walled::new(&tracing, scale);
        } else if was_fine {
            let crop = Hint::Crop.named();
            warnings.push(format!("the drawing is too large to tell walls from furniture; read a part with {crop}"));
        } else {
            notes.push(format!("Pixels over {COARSEST} m are too coarse to show furniture, doors or windows."));
        }
    }
    notes.push(all_wall_note(threshold));
    let mut mask = mask_of(image, |grey| grey < threshold);
    if let erased @ 1.. = tidy::erase_marks(&mut mask, scale, tidy::MARK) {
        notes.push(format!("Left out {}, such as letters, dashes and specks.", counted(erased, "small mark")));
    }
    Walled::plain(mask)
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
