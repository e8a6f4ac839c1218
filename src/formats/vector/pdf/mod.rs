//! One page of a PDF, upright, in points from its lower left corner. Comments and mark-ups are left out, but for
//! those in which AutoCAD keeps the text that it draws as lines.

mod layers;
mod survey;

use floorsight_geometry::near::signed_area;
use hayro_interpret::font::{Glyph, GlyphRun};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::hayro_syntax::content::TypedIter;
use hayro_interpret::hayro_syntax::object::{self, Dict};
use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, FillRule, Image, ImageData, ImageDrawProps,
    InterpreterCache, InterpreterSettings, Paint, SoftMask, TransformExt, interpret,
};
use image::GrayImage;
use kurbo::{Affine, BezPath, Point, Rect};

use super::clip::Clip;
use super::label::{CAPITAL, Label};
use super::linework::{Group, Ink, Linework, Picture, bounds, corners, grey};
use super::names::is_called;
use crate::error::{Error, Result};
use crate::formats::text::counted;

/// A point in metres.
const POINT: f64 = 0.0254 / 72.0;

/// The height of a letter's square, in the units of its outline.
const EM: f64 = 1000.0;

/// What a pattern or a gradient is taken for.
const PATTERN: [u8; 3] = [200; 3];

/// The page `number`, from 1, and how many there are. The layers in `shown` are read even if they are off.
pub(super) fn read(bytes: &[u8], number: usize, shown: &[&str]) -> Result<(Linework, usize)> {
    survey::file(bytes)?;
    let pdf = Pdf::new(bytes.to_vec()).map_err(|failure| match failure {
        LoadPdfError::Decryption(_) => {
            Error::input("the PDF is encrypted").with_help("open it with its password, and save a copy that has none")
        }
        LoadPdfError::Invalid => survey::damaged("its pages cannot be found"),
    })?;
    let count = pdf.pages().len();
    let page = number.checked_sub(1).and_then(|index| pdf.pages().get(index));
    let page =
        page.ok_or_else(|| Error::input(format!("there is no page {number}: the PDF has {}", counted(count, "page"))))?;
    survey::page(page)?;
    let (width, height) = page.render_dimensions();
    let unit = page.raw().get::<f64>("UserUnit").filter(|&unit| unit > 0.0).unwrap_or(1.0) * POINT;
    let mut linework = Linework::page(width.into(), height.into(), unit);
    linework.measure = measure(page.raw());
    let (asked, off): (Vec<_>, Vec<_>) =
        layers::off(&pdf).into_iter().partition(|layer| shown.iter().any(|name| is_called(layer, name)));
    linework.warnings.extend(super::missed_layers(off.iter()));
    let all_on = if asked.is_empty() { None } else { Pdf::new(layers::NO_LAYERS.to_vec()).ok() };
    linework.revealed = asked;
    let (cache, place) = (InterpreterCache::new(), page.initial_transform(false).to_kurbo());
    let objects = all_on.as_ref().unwrap_or(&pdf).xref();
    let mut context = Context::new(place, linework.frame, &cache, objects, InterpreterSettings::default());
    let (clips, off) = (vec![Clip::new(linework.frame)], if all_on.is_some() { off } else { Vec::new() });
    let mut recorder = Recorder {
        clips,
        layers: Vec::new(),
        off,
        see_through: Vec::new(),
        text_end: Point::ZERO,
        outcome: Ok(()),
        linework,
    };
    interpret(TypedIter::new(&layers::marked(page)), page.resources(), &mut context, &mut recorder);
    for note in page.raw().get::<object::Array>("Annots").iter().flat_map(|notes| notes.iter::<Dict>()) {
        recorder.attempt(|recorder| recorder.note(&note, place));
    }
    recorder.attempt(|recorder| recorder.linework.hide_covered());
    recorder.outcome.map(|()| (recorder.linework, count))
}

/// The metres in a unit of the largest viewport of `page` that has a scale.
fn measure(page: &Dict) -> Option<f64> {
    let units =
        [("mm", 0.001), ("cm", 0.01), ("m", 1.0), ("in", 0.0254), ("\"", 0.0254), ("ft", 0.3048), ("'", 0.3048)];
    let scale = |viewport: Dict| {
        let format = viewport.get::<Dict>("Measure")?.get::<object::Array>("X")?.iter::<Dict>().next()?;
        let name = format.get::<object::String>("U")?;
        let (_, unit) = units.into_iter().find(|unit| unit.0.as_bytes() == name.as_bytes().trim_ascii())?;
        let [left, bottom, right, top] = viewport.get::<[f64; 4]>("BBox")?;
        Some((Rect::new(left, bottom, right, top).abs().area(), unit * format.get::<f64>("C")?))
    };
    let scales = page.get::<object::Array>("VP")?.iter::<Dict>().filter_map(scale);
    scales.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, metres)| metres)
}

/// Takes down what the interpreter draws.
struct Recorder {
    linework: Linework,
    /// Each clip within those before. The first is the page.
    clips: Vec<Clip>,
    /// For each open stretch of marked content, the layer that it is in.
    layers: Vec<Option<String>>,
    /// The layers that are left out although the interpreter draws them.
    off: Vec<String>,
    /// For each open transparency group, whether what is under it shows through.
    see_through: Vec<bool>,
    /// Where the last letter ended.
    text_end: Point,
    /// After a failure nothing more is kept.
    outcome: Result<()>,
}

/// On white paper.
fn colour(paint: &Paint) -> [u8; 3] {
    let Paint::Color(colour) = paint else { return PATTERN };
    let [red, green, blue, alpha] = colour.to_rgba().to_rgba8();
    [red, green, blue].map(|part| super::pictures::on_paper(part, alpha))
}

impl Recorder {
    fn attempt(&mut self, step: impl FnOnce(&mut Self) -> Result<()>) {
        if self.outcome.is_ok()
            && !self.layers.last().and_then(Option::as_ref).is_some_and(|own| self.off.contains(own))
        {
            self.outcome = step(self);
        }
    }

    fn clip(&self) -> &Clip {
        &self.clips[self.clips.len() - 1]
    }

    fn note(&mut self, note: &Dict, place: Affine) -> Result<()> {
        let text =
            layers::text(note, "Contents").filter(|_| layers::text(note, "T").is_some_and(|by| by.contains("SHX")));
        let Some((text, [left, bottom, right, top])) = text.zip(note.get::<[f64; 4]>("Rect")) else { return Ok(()) };
        let (extent, group) =
            (place.transform_rect_bbox(Rect::new(left, bottom, right, top)), self.group(String::new())?);
        let label = Label::level(text, extent.center(), extent.size().max_side(), extent.size().min_side());
        self.linework.write(Label { group, ..label })
    }

    fn group(&mut self, style: String) -> Result<usize> {
        self.linework.group(Group { names: Vec::from_iter(self.layers.last().cloned().flatten()), style })
    }

    fn path(&mut self, path: &BezPath, ink: Ink, colour: [u8; 3], is_opaque: bool) -> Result<()> {
        let group = self.group(ink.style(colour, 1e3 * self.linework.unit.unwrap_or(POINT)))?;
        let clip = &self.clips[self.clips.len() - 1];
        if is_opaque { self.linework.paint(group, ink, path, clip) } else { self.linework.draw(group, ink, path, clip) }
    }

    fn glyph(&mut self, glyph: &Glyph, place: Affine, ink: Option<Ink>) -> Result<()> {
        let (at, height) = (place * Point::ZERO, EM * place.determinant().abs().sqrt());
        let Glyph::Outline(outline) = glyph else { return Ok(()) };
        if !self.clip().holds(at) {
            return Ok(());
        }
        ink.into_iter().try_for_each(|ink| self.linework.letter(ink, &(place * outline.outline())))?;
        let end = place * Point::new(outline.advance_width().map_or(EM / 2.0, f64::from), 0.0);
        let gap = std::mem::replace(&mut self.text_end, end).distance(at) / height;
        if gap > 0.7 || self.linework.labels.is_empty() {
            let group = self.group(String::new())?;
            let start = Label::level(String::new(), Point::new(0.0, CAPITAL * EM / 2.0), 0.0, CAPITAL * EM);
            self.linework.labels.push(Label { group, ..start.placed(place) });
        }
        let Some(label) = self.linework.labels.last_mut() else { return Ok(()) };
        let longer = (label.offset(end).x - label.width / 2.0).max(0.0);
        (label.at, label.width) = (label.at + label.way * longer / 2.0, label.width + longer);
        label.text.extend((gap > 0.2 && !label.text.is_empty()).then_some(' '));
        match glyph.as_unicode() {
            Some(BfString::Char(letter)) => label.text.push(letter),
            Some(BfString::String(letters)) => label.text += &letters,
            None => label.text.push(char::REPLACEMENT_CHARACTER),
        }
        self.linework.spend(1)
    }

    fn image(&mut self, image: &Image, place: Affine) -> Result<()> {
        self.linework.admit_pixels(image.width(), image.height())?;
        let mut decoded = None;
        match image {
            Image::Stencil(stencil) => stencil.with_stencil(
                |mask, paint| {
                    let ink = grey(colour(paint));
                    let greys = mask.data.iter().map(|&alpha| super::pictures::on_paper(ink, alpha)).collect();
                    decoded = GrayImage::from_raw(mask.width, mask.height, greys);
                },
                None,
            ),
            Image::Raster(raster) => raster.with_rgba(
                |pixels, alpha| {
                    let (width, height) = (pixels.width(), pixels.height());
                    let mut greys = match pixels {
                        ImageData::Luma(luma) => luma.data,
                        ImageData::Rgb(rgb) => rgb.data.as_chunks().0.iter().map(|&pixel| grey(pixel)).collect(),
                    };
                    let alpha =
                        alpha.filter(|alpha| (alpha.width, alpha.height) == (width, height)).map(|alpha| alpha.data);
                    greys
                        .iter_mut()
                        .zip(alpha.into_iter().flatten())
                        .for_each(|(own, alpha)| *own = super::pictures::on_paper(*own, alpha));
                    decoded = GrayImage::from_raw(width, height, greys);
                },
                None,
            ),
        }
        match decoded {
            Some(pixels) => {
                self.linework.pictures.push(Picture::new(pixels, [image.width(), image.height()].map(f64::from), place))
            }
            None => self.linework.lost_pictures += 1,
        }
        Ok(())
    }
}

impl<'a> Device<'a> for Recorder {
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        let (path, colour, scale) =
            (props.transform * path, colour(&props.paint), props.transform.determinant().abs().sqrt());
        if let DrawMode::Fill(_) | DrawMode::FillAndStroke(..) = mode {
            let is_opaque = matches!(&props.paint, Paint::Color(own) if own.to_rgba().to_rgba8()[3] == u8::MAX)
                && props.soft_mask.is_none()
                && props.blend_mode == BlendMode::Normal
                && !self.see_through.contains(&true);
            self.attempt(|recorder| recorder.path(&path, Ink::fill(colour), colour, is_opaque));
        }
        if let DrawMode::Stroke(pen) | DrawMode::FillAndStroke(_, pen) = mode {
            self.attempt(|recorder| {
                recorder.path(&path, Ink::pen(f64::from(pen.line_width) * scale, colour), colour, false)
            });
        }
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        let ink = (!matches!(mode, DrawMode::Invisible)).then(|| Ink::fill(colour(&props.paint)));
        for glyph in run.glyphs() {
            self.attempt(|recorder| recorder.glyph(glyph, props.transform * glyph.transform(), ink));
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        self.attempt(|recorder| recorder.image(&image, props.transform));
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        let mut inner = self.clip().clone();
        self.attempt(|recorder| {
            let mut rings = recorder.linework.rings(&clip.path)?;
            // Rings that all run one way add up under this rule, so only the box around them is sure.
            let is_left = |ring: &Vec<Point>| signed_area(ring) > 0.0;
            let extents = Vec::from_iter(rings.iter().take(1000).filter_map(|ring| bounds(ring.iter().copied())));
            let overlap = (0..extents.len())
                .any(|at| extents[..at].iter().any(|other| other.intersect(extents[at]).area() > 0.0));
            if clip.fill == FillRule::NonZero && overlap && rings.iter().all(|ring| is_left(ring) == is_left(&rings[0]))
            {
                rings = vec![corners(bounds(rings.into_iter().flatten()).unwrap_or_default())];
            }
            inner = inner.within(&rings);
            Ok(())
        });
        self.clips.push(inner);
    }

    fn pop_clip(&mut self) {
        self.clips.truncate(1.max(self.clips.len() - 1));
    }

    fn begin_marked_content(&mut self, tag: &[u8], properties: Option<&Dict<'_>>) {
        let decoded = properties.filter(|_| tag == b"OC").and_then(|layer| layers::text(layer, "Name"));
        self.layers.push(decoded.or_else(|| self.layers.last().cloned().flatten()));
    }

    fn end_marked_content(&mut self) {
        self.layers.pop();
    }

    fn push_transparency_group(
        &mut self,
        opacity: f32,
        mask: Option<SoftMask<'a>>,
        blend: BlendMode,
        _: bool,
        _: bool,
    ) {
        self.see_through.push(opacity < 1.0 || mask.is_some() || blend != BlendMode::Normal);
    }

    fn pop_transparency_group(&mut self) {
        self.see_through.pop();
    }
}
