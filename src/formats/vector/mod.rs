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
mod names;
#[cfg(feature = "pdf")]
mod pdf;
mod pictures;
#[cfg(feature = "editor")]
pub(super) mod preview;
mod scale;
#[cfg(feature = "svg")]
mod svg;
mod swings;
mod trace;
#[cfg(any(test, feature = "render"))]
pub(crate) mod underlay;

use kurbo::{Affine, Rect};

pub(super) use self::dxf::BINARY as BINARY_DXF;
use self::groups::Uses;
use self::linework::Linework;
use self::names::Use;
pub(super) use self::names::{care, is_fixture, is_glass};
use super::numbers::Bounds;
use super::text::{counted, decode, quoted};
use super::{Format, ReadOptions, Reading, Role, raster};
use crate::error::{Error, Result};
use crate::message::Hint;
use crate::plan::{Drawing, to_micrometre};

/// A page is a scan if pictures cover this share of it, and its paths draw neither named walls nor doors.
const SCAN_SHARE: f64 = 0.25;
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
    let (page, named) =
        (options.page.unwrap_or(1), Vec::from_iter(options.legend.iter().map(|(name, _)| name.as_str())));
    let (mut linework, pages) = open(bytes, format, page, &named)?;
    let mut warnings = std::mem::take(&mut linework.warnings);
    let of_sheet = warnings.len();
    if linework.lost_pictures > 0 {
        warnings
            .push(format!("left out {}: linked to other files, or damaged", counted(linework.lost_pictures, "image")));
    }
    // `ink` is what the legend calls the pixels of an image.
    let is_for_paths = |(name, _): &&(String, Role)| linework.pictures.is_empty() || !name.eq_ignore_ascii_case("ink");
    let given = options.legend.iter().filter(is_for_paths).map(|(name, role)| (name.clone(), Use::from(*role)));
    let ignored = options.ignored.iter().map(|name| (name.clone(), Use::Nothing));
    let mut uses = Uses::by_name(&linework, &Vec::from_iter(given.chain(ignored)))?;
    let door = scale::door_radius(&swings::find(uses.marks(&linework, &SWUNG)), &uses);
    let is_scan = linework.pictured_share() >= SCAN_SHARE && !uses.has(&linework, Use::Wall) && door.is_none();
    let scale = scale::choose(&linework, &uses, door, format, options);
    warnings.extend(scale.warning);
    let to_metres = Affine::scale(scale.metres);
    let frame = to_metres.transform_rect_bbox(linework.frame);
    Bounds::COORDINATE.check("the drawing's width", frame.width())?;
    let scan = if is_scan { linework.pictured_page(SCAN_PIXELS) } else { None };
    let mut reading = match scan {
        Some(image) => read_scan(image, frame.width(), options)?,
        None => {
            linework.transform(to_metres);
            // What could not be read may be why there are no walls.
            let unread = warnings[..of_sheet].to_vec();
            let with_cause = |error| unread.iter().fold(error, |error: Error, cause| error.with_more_help(cause));
            let mut reading = read_paths(linework, &mut uses, options, &mut warnings).map_err(with_cause)?;
            let whole = frame.union(Rect::from_origin_size(frame.origin(), (1e-3, 1e-3)));
            let bounds = [whole.x0, whole.y0, whole.x1, whole.y1].map(to_micrometre);
            reading.plans[0].drawing = options.path.as_ref().map(|path| Drawing::new(path, bounds));
            reading
        }
    };
    reading.plans[0]
        .drawing
        .iter_mut()
        .for_each(|drawing| drawing.page = (format == Format::Pdf || pages > 1).then_some(page));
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
    warnings.append(&mut reading.warnings);
    Ok(Reading { format, warnings, scale: Some(scale.scale), ..reading })
}

/// A warning that names those of the `hidden` layers that may hold walls or doors.
fn missed_layers<'a>(hidden: impl Iterator<Item = &'a String>) -> Option<String> {
    let missed = hidden.filter(|layer| matches!(names::guess(layer), Use::Wall | Use::Door));
    let (layers, legend) = (groups::listed(missed.map(|layer| quoted(layer))), Hint::Legend.set("NAME=KIND"));
    (!layers.is_empty()).then(|| format!("left out layers that are off or frozen ({layers}); {legend} reads one"))
}

fn read_scan(image: image::GrayImage, width: f64, options: &ReadOptions) -> Result<Reading> {
    let scale = width / f64::from(image.width());
    let mut reading = raster::drawing::read_pixels(scale, image, options)?;
    reading
        .notes
        .insert(0, "The page is mostly a picture, so it is read as an image, and its paths are left out.".into());
    Ok(reading)
}

/// The building that `linework` draws, in metres.
fn read_paths(
    mut linework: Linework,
    uses: &mut Uses,
    options: &ReadOptions,
    warnings: &mut Vec<String>,
) -> Result<Reading> {
    let crop = options.crop.map(|[left, bottom, right, top]| Rect::new(left, bottom, right, top));
    if let Some(crop) = crop {
        let has_walls = uses.has(&linework, Use::Wall);
        linework.marks = std::mem::take(&mut linework.marks).into_iter().flat_map(|mark| mark.clipped(crop)).collect();
        linework.labels.retain(|label| crop.contains(label.at));
        if linework.marks.is_empty() || has_walls && !uses.has(&linework, Use::Wall) {
            let Rect { x0, y0, x1, y1 } = linework.frame.expand();
            return Err(Error::input("the crop holds no walls")
                .with_help(format!("the whole drawing lies within {x0},{y0},{x1},{y1} m")));
        }
    }
    if linework.marks.is_empty() {
        return Err(Error::input("the drawing has no lines"));
    }
    if uses.has(&linework, Use::Wall) {
        uses.by_outlines(&linework);
    } else {
        warnings.push(uses.by_looks(&linework)?);
    }
    warnings.extend(uses.by_doors(&linework, &swings::find(uses.marks(&linework, &SWUNG))));
    let builder = trace::trace(&mut linework, uses, &trace::Limits { crop, gap: options.gap }, warnings)?;
    Ok(Reading { notes: uses.notes(&linework), layers: uses.layers(&linework), ..builder.reading()? })
}
