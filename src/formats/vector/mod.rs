//! Drawings made of paths: DXF, DWG, PDF and SVG.
//!
//! Each format becomes a [`Linework`]. Its groups of paths get their uses, it is scaled to metres, and it is traced into
//! a building. A page that is mostly a picture goes to the reader of images instead.

mod clip;
#[cfg(feature = "dwg")]
mod dwg;
mod dxf;
mod groups;
mod label;
mod linework;
mod looks;
mod names;
#[cfg(feature = "pdf")]
mod pdf;
mod pictures;
#[cfg(feature = "editor")]
pub(super) mod preview;
mod scale;
mod site;
#[cfg(feature = "svg")]
mod svg;
mod swings;
mod titles;
mod trace;
#[cfg(any(test, feature = "render"))]
pub(crate) mod underlay;

use kurbo::{Affine, Rect};

pub(super) use self::dxf::BINARY as BINARY_DXF;
use self::groups::{Choice, Uses};
use self::linework::Linework;
use self::names::Use;
pub(super) use self::names::{care, is_called, is_fixture, is_glass};
use super::numbers::Bounds;
use super::outline::Layout;
use super::text::{counted, decode, quoted};
use super::{Format, ReadOptions, Reading, raster};
use crate::error::{Error, Result};
use crate::message::Hint;
use crate::plan::{Drawing, to_micrometre};

/// A page is a scan if pictures cover this share of it, and its paths draw neither named walls nor doors. A smaller
/// share is enough if it has no more paths than the rules and boxes of a document.
const SCAN_SHARE: f64 = 0.25;
const FIGURE_SHARE: f64 = 0.03;
const FEW_PATHS: usize = 3;
const SCAN_PIXELS: f64 = 40e6;

/// The groups in which arcs may be doors.
const SWUNG: [Use; 4] = [Use::Door, Use::Opening, Use::Wall, Use::Unknown];

super::readers::heavy_readers! {
    "dwg", "a DWG": fn read_dwg(bytes: &[u8], storey: usize, shown: &[&str]) -> Result<(Linework, usize)> = dwg::read;
    "pdf", "a PDF": fn read_pdf(bytes: &[u8], page: usize, shown: &[&str]) -> Result<(Linework, usize)> = pdf::read;
    "svg", "an SVG": fn read_svg(text: &str) -> Result<Linework> = svg::read;
}

/// The sheet, and how many pages or storeys the file has. The layers that are in `shown` are read even if they are off.
fn open(bytes: &[u8], format: Format, page: usize, shown: &[&str]) -> Result<(Linework, usize)> {
    match format {
        Format::Pdf => read_pdf(bytes, page, shown),
        Format::Svg => Ok((read_svg(&decode(bytes)?)?, 1)),
        Format::Dwg => read_dwg(bytes, page, shown),
        _ => dxf::read(bytes, format, page, shown),
    }
}

pub(super) fn read(bytes: &[u8], format: Format, options: &ReadOptions) -> Result<Reading> {
    let (page, mut legend) = (options.page.unwrap_or(1), choices(options));
    let shown = Vec::from_iter(legend.iter().filter(|choice| choice.1 != Use::Nothing).map(|choice| choice.0));
    let (mut linework, pages) = open(bytes, format, page, &shown)?;
    let mut warnings = std::mem::take(&mut linework.warnings);
    let unread = warnings.clone();
    if linework.lost_pictures > 0 {
        let lost = counted(linework.lost_pictures, "image");
        warnings.push(format!("left out {lost}: linked to other files, or damaged"));
    }
    // `ink` is what the legend calls the pixels of an image.
    legend.retain(|choice| linework.pictures.is_empty() || !choice.0.eq_ignore_ascii_case("ink"));
    let mut uses = Uses::by_name(&linework);
    uses.check(&linework, &legend)?;
    // The scale and the guesses come from the whole drawing as it is, whatever the legend and the crop say.
    let is_site = site::is_shown(&linework, &uses);
    let door = scale::door_radius(&swings::find(uses.marks(&linework, &SWUNG)), &uses).filter(|_| !is_site);
    let scale = scale::choose(&linework, &uses, door, format, options);
    warnings.extend(scale.warning);
    let to_metres = Affine::scale(scale.metres);
    let frame = to_metres.transform_rect_bbox(linework.frame);
    Bounds::COORDINATE.check("the drawing's width", frame.width())?;
    let has_walls = uses.has(&linework, Use::Wall) || legend.iter().any(|choice| choice.1 == Use::Wall);
    let is_scan = !has_walls && door.is_none() && is_pictured(&linework);
    let mut reading = match is_scan.then(|| linework.pictured_page(SCAN_PIXELS)).flatten() {
        Some(image) => {
            let part = to_metres.transform_rect_bbox(linework.pictured_part());
            linework.transform(to_metres);
            read_scan(image, part, linework, &uses, options)?
        }
        None => {
            linework.transform(to_metres);
            if !is_site {
                uses.guess_walls(&linework, &swings::find(uses.marks(&linework, &SWUNG)));
            }
            uses.obey(&legend);
            let whole = frame.union(Rect::from_origin_size(frame.origin(), (1e-3, 1e-3)));
            let bounds = [whole.x0, whole.y0, whole.x1, whole.y1].map(to_micrometre);
            let drawing = options.path.as_ref().map(|path| Drawing::new(path, bounds));
            // What could not be read may be why there are no walls.
            let with_cause = |error| unread.iter().fold(error, |error: Error, cause| error.with_more_help(cause));
            read_paths(linework, &uses, is_site, drawing, options).map_err(with_cause)?
        }
    };
    for drawing in reading.plans[0].drawings_mut() {
        drawing.page = (format == Format::Pdf || pages > 1).then_some(page);
    }
    let [left, bottom, right, top] =
        [frame.x0, frame.y0, frame.x1, frame.y1].map(|edge| (edge * 10.0).round() / 10.0 + 0.0);
    reading.notes.insert(
        0,
        format!(
            "The whole drawing lies at {left},{bottom},{right},{top} m ({}, {}).",
            Hint::Crop.named(),
            Hint::Width.named()
        ),
    );
    if pages > 1 && format.is_cad() {
        let other = Hint::Page.named();
        warnings.push(format!("the walls lie at {pages} heights, and this is storey {page}; {other} reads another"));
    } else if pages > 1 {
        reading.notes.insert(0, format!("This is page {page} of {pages} ({}).", Hint::Page.named()));
    }
    reading.warn_first(warnings);
    Ok(Reading { format, scale: Some(scale.scale), ..reading })
}

fn choices(options: &ReadOptions) -> Vec<Choice<'_>> {
    let roles = options.legend.iter().map(|(name, role)| (name.as_str(), Use::from(*role), None));
    let obstacles = options.obstacles.iter().map(|(name, height)| (name.as_str(), Use::Obstacle, *height));
    roles.chain(obstacles).chain(options.ignored.iter().map(|name| (name.as_str(), Use::Nothing, None))).collect()
}

/// Whether the plan on a page is likely to be in its pictures.
fn is_pictured(linework: &Linework) -> bool {
    let is_shape = |mark: &&linework::Mark| mark.segments().count() > 4 || mark.lines.len() > 1;
    let paths = linework.marks.iter().filter(is_shape).count() + linework.marks.len() / 20;
    linework.pictured_share() >= if paths <= FEW_PATHS { FIGURE_SHARE } else { SCAN_SHARE }
}

/// A warning that names those of the `hidden` layers that may hold walls or doors.
fn missed_layers<'a>(hidden: impl Iterator<Item = &'a String>) -> Option<String> {
    let missed = hidden.filter(|layer| matches!(names::guess(layer), Use::Wall | Use::Door));
    let (layers, legend) = (groups::listed(missed.map(|layer| quoted(layer))), Hint::Legend.set("NAME=KIND"));
    (!layers.is_empty()).then(|| format!("left out layers that are off or frozen ({layers}); {legend} reads one"))
}

/// The `image` of a `page` in metres, of which pictures cover a `part`. Text on the page names the rooms.
fn read_scan(
    image: image::GrayImage,
    part: Rect,
    mut page: Linework,
    uses: &Uses,
    options: &ReadOptions,
) -> Result<Reading> {
    let scale = page.frame.width() / f64::from(image.width());
    let name_rooms = |layout: &mut Layout, place: Affine| {
        page.transform(place.inverse());
        trace::name_by_labels(layout, &page, uses);
    };
    let options = &options.clone().crop(options.crop.unwrap_or([part.x0, part.y0, part.x1, part.y1]));
    let mut reading = raster::drawing::read_pixels(scale, (image, None), name_rooms, options)?;
    let note = "The plan on the page is a picture, so it is read as an image, and the paths are left out.";
    reading.notes.insert(0, note.into());
    Ok(reading)
}

/// The building or the site that `linework` draws, in metres.
fn read_paths(
    mut linework: Linework,
    uses: &Uses,
    is_site: bool,
    drawing: Option<Drawing>,
    options: &ReadOptions,
) -> Result<Reading> {
    if linework.marks.is_empty() {
        return Err(Error::input("the drawing has no lines"));
    } else if !is_site && !uses.has(&linework, Use::Wall) {
        return Err(uses.no_walls(&linework));
    }
    let (mut warnings, layers) = (uses.warnings(&linework), uses.layers(&linework));
    let crop = options.crop.map(|[left, bottom, right, top]| Rect::new(left, bottom, right, top));
    let found = if is_site {
        site::trace(&mut linework, uses, crop, &mut warnings)?
    } else {
        crop.iter().try_for_each(|&crop| keep(&mut linework, uses, crop))?;
        trace::trace(&mut linework, uses, &trace::Limits { crop, gap: options.gap }, &mut warnings)?
    };
    let mut reading = found.reading(drawing, |_| ())?;
    reading.warn_first(warnings);
    reading.notes.extend(uses.notes(&linework));
    Ok(Reading { layers, ..reading })
}

/// Leaves of `linework` only what is within `crop`.
fn keep(linework: &mut Linework, uses: &Uses, crop: Rect) -> Result<()> {
    linework.marks = std::mem::take(&mut linework.marks).into_iter().flat_map(|mark| mark.clipped(crop)).collect();
    linework.labels.retain(|label| crop.contains(label.at));
    if uses.has(linework, Use::Wall) {
        return Ok(());
    }
    let Rect { x0, y0, x1, y1 } = linework.frame.expand();
    Err(Error::input("the crop holds no walls")
        .with_help(format!("the whole drawing lies within {x0},{y0},{x1},{y1} m")))
}
