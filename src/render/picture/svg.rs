//! From the display list to SVG. This is the one way that users' text gets into markup.

use std::borrow::Cow;

use kurbo::Affine;
use quick_xml::Writer;
use quick_xml::events::{BytesEnd, BytesStart, BytesText, Event};

use super::list::{DisplayList, Figure, Layer, Shape, round};
use super::paint::{Colour, Edge, Paint, Pattern, Stroke};
use super::writing::Type;
use crate::render::text::inert;

type Attributes = Vec<(&'static str, String)>;

/// With the characters that act on a reader's screen, or that XML forbids, spelt out.
pub(in crate::render) fn legible(text: &str) -> Cow<'_, str> {
    match inert(text) {
        text if text.contains(['\u{fffe}', '\u{ffff}']) => {
            text.replace('\u{fffe}', r"\u{fffe}").replace('\u{ffff}', r"\u{ffff}").into()
        }
        text => text,
    }
}

impl Figure {
    /// An `svg` element with these `attributes`. The ids in it begin with `id`, which must be unique on a page.
    pub(in crate::render) fn svg(&self, id: &str, attributes: Attributes) -> String {
        let mut svg = Svg { id, writer: Writer::new(Vec::new()), patterns: Vec::new(), clips: Vec::new() };
        svg.element("svg", attributes, |svg| {
            let mut figure = self;
            // The title of the whole is the document's.
            if let Shape::Titled { title, figure: content } = &self.shape {
                svg.text("title", Vec::new(), title);
                figure = content;
            }
            svg.element("g", fixed(&[("fill-rule", "evenodd")]), |svg| svg.figure(figure, 1.0));
            svg.definitions();
        });
        String::from_utf8(svg.writer.into_inner()).expect("only text was written")
    }
}

impl DisplayList {
    /// Takes out all of its layers, as one figure in pixels.
    pub(in crate::render) fn figure(&mut self) -> Figure {
        let group = |layer: Layer| Figure::from_iter(layer.figures).class(layer.name);
        let floor = Figure::from_iter(self.areas.drain(..).map(group)).transformed(self.to_pixels).class("areas");
        std::iter::once(floor).chain(self.marks.drain(..).map(group)).collect()
    }
}

struct Svg<'a> {
    id: &'a str,
    writer: Writer<Vec<u8>>,
    /// Each texture with its ground and the pixels of a unit where it is used.
    patterns: Vec<(&'static Pattern, Option<Colour>, f64)>,
    clips: Vec<String>,
}

impl Svg<'_> {
    fn write(&mut self, event: Event) {
        self.writer.write_event(event).expect("memory can be written");
    }

    fn element(&mut self, name: &str, attributes: Attributes, content: impl FnOnce(&mut Self)) {
        self.write(Event::Start(start(name, &attributes)));
        content(self);
        self.write(Event::End(BytesEnd::new(name)));
    }

    fn empty(&mut self, name: &str, attributes: Attributes) {
        self.write(Event::Empty(start(name, &attributes)));
    }

    fn text(&mut self, name: &str, attributes: Attributes, text: &str) {
        self.element(name, attributes, |svg| svg.write(Event::Text(BytesText::new(&legible(text)))));
    }

    /// Writes `figure` where a unit is `scale` pixels long.
    fn figure(&mut self, figure: &Figure, scale: f64) {
        let scale = scale * figure.transform.map_or(1.0, |map| Affine::new(map).determinant().abs().sqrt());
        let mut own = Attributes::from_iter(figure.transform.map(|map| ("transform", transform(map))));
        let is_mark = matches!(figure.shape, Shape::Mark { .. });
        own.extend((!figure.class.is_empty() && !is_mark).then(|| ("class", figure.class.to_owned())));
        own.extend(figure.camera.map(|number| ("data-camera", number.to_string())));
        match &figure.shape {
            Shape::Path { d, paint } => {
                own.extend([("d", d.clone())].into_iter().chain(self.paint(*paint, scale)));
                self.empty("path", own);
            }
            Shape::Text { text, at, writing } => {
                own.extend([("x", at[0]), ("y", at[1])].map(|(name, value)| (name, round(value).to_string())));
                self.text("text", [own, lettered(*writing)].concat(), text);
            }
            Shape::Image { png, place, sharp } => {
                let sizes = ["x", "y", "width", "height"].into_iter().zip(place);
                own.extend(sizes.map(|(name, value)| (name, (*value as f32).to_string())));
                let blocks = [("image-rendering", "optimizeSpeed"), ("style", "image-rendering:pixelated")];
                own.extend(fixed(&blocks).into_iter().filter(|_| *sharp));
                own.extend([("preserveAspectRatio", "none".into()), ("href", format!("data:image/png;base64,{png}"))]);
                self.empty("image", own);
            }
            Shape::Group { figures } if own.is_empty() => figures.iter().for_each(|one| self.figure(one, scale)),
            Shape::Group { figures } => {
                self.element("g", own, |svg| figures.iter().for_each(|one| svg.figure(one, scale)));
            }
            Shape::Mark { figure: content } => {
                // A page scales the inner group, and so would replace a transform of its own.
                let class = vec![("class", format!("mark {}", figure.class).trim_end().to_owned())];
                self.element("g", own, |svg| svg.element("g", class, |svg| svg.figure(content, scale)));
            }
            Shape::Titled { title, figure } => self.element("g", own, |svg| {
                svg.text("title", Vec::new(), title);
                svg.figure(figure, scale);
            }),
            Shape::Clipped { d, figure } => {
                own.push(("clip-path", format!("url(#{}-clip-{})", self.id, self.clips.len())));
                self.clips.push(d.clone());
                self.element("g", own, |svg| svg.figure(figure, scale));
            }
            Shape::Faded { opacity, darken, figure } => {
                own.push(("opacity", opacity.to_string()));
                own.extend(darken.then(|| ("style", "mix-blend-mode:multiply".to_owned())));
                self.element("g", own, |svg| svg.figure(figure, scale));
            }
        }
    }

    fn paint(&mut self, Paint { fill, pattern, edge }: Paint, scale: f64) -> Attributes {
        let mut attributes = match pattern.map(|pattern| (pattern, fill, scale)) {
            None => colour(["fill", "fill-opacity"], fill),
            Some(used) => {
                let place = self.patterns.iter().position(|known| *known == used).unwrap_or_else(|| {
                    self.patterns.push(used);
                    self.patterns.len() - 1
                });
                vec![("fill", format!("url(#{}-pattern-{place})", self.id))]
            }
        };
        let Some(Edge { colour: ink, width, style }) = edge else { return attributes };
        let units = |pixels: f64| ((round(pixels) / scale) as f32).to_string();
        attributes.extend(colour(["stroke", "stroke-opacity"], Some(ink)));
        attributes.push(match style {
            // The report's script rescales the attribute, and leaves the style as it is.
            Stroke::True => ("style", format!("stroke-width:{width}")),
            _ => ("stroke-width", units(width)),
        });
        attributes.extend(match style {
            Stroke::Plain => Vec::new(),
            Stroke::Dashed => vec![("stroke-dasharray", units(4.0))],
            Stroke::Round => fixed(&[("stroke-linecap", "round"), ("stroke-linejoin", "round")]),
            Stroke::Square => fixed(&[("stroke-linecap", "square"), ("stroke-linejoin", "round")]),
            Stroke::True => fixed(&[("stroke-linejoin", "round")]),
        });
        attributes
    }

    /// They lie outside every layer, since a browser does not use those of a hidden one.
    fn definitions(&mut self) {
        let (patterns, clips) = (std::mem::take(&mut self.patterns), std::mem::take(&mut self.clips));
        for (place, (pattern, ground, scale)) in patterns.into_iter().enumerate() {
            let mut tile = fixed(&[("width", "8"), ("height", "8"), ("patternUnits", "userSpaceOnUse")]);
            tile.push(("id", format!("{}-pattern-{place}", self.id)));
            tile.push(("patternTransform", format!("scale({})", (1.0 / scale) as f32)));
            let ground = Figure::path("M0 0h8v8H0z", Paint { fill: ground, ..Paint::NONE });
            let lines = Figure::path(pattern.lines, Paint::line(pattern.colour, pattern.width));
            self.element("pattern", tile, |svg| svg.figure(&(ground + lines), 1.0));
        }
        for (place, d) in clips.into_iter().enumerate() {
            let id = vec![("id", format!("{}-clip-{place}", self.id))];
            self.element("clipPath", id, |svg| svg.empty("path", vec![("d", d), ("clip-rule", "evenodd".into())]));
        }
    }
}

fn start<'a>(name: &'a str, attributes: &Attributes) -> BytesStart<'a> {
    BytesStart::new(name).with_attributes(attributes.iter().map(|(name, value)| (*name, value.as_str())))
}

fn fixed(attributes: &[(&'static str, &str)]) -> Attributes {
    attributes.iter().map(|&(name, value)| (name, value.to_owned())).collect()
}

fn transform(map: [f64; 6]) -> String {
    match map.map(|value| if value.abs() < 1e-12 { 0.0 } else { value as f32 }) {
        [1.0, 0.0, 0.0, 1.0, x, y] => format!("translate({x} {y})"),
        [a, b, c, d, x, y] => format!("matrix({a} {b} {c} {d} {x} {y})"),
    }
}

/// Office programs do not read `#rrggbbaa`, so the opacity has an attribute of its own.
fn colour([name, opacity]: [&'static str; 2], colour: Option<Colour>) -> Attributes {
    let Some(colour @ Colour([.., alpha])) = colour else { return fixed(&[(name, "none")]) };
    let opacity = (alpha < 0xff).then(|| (opacity, round(f64::from(alpha) / 255.0).to_string()));
    [(name, colour.alpha(0xff).to_string())].into_iter().chain(opacity).collect()
}

fn lettered(Type { size, colour: ink, bold, anchor, halo }: Type) -> Attributes {
    let mut attributes = colour(["fill", "fill-opacity"], Some(ink));
    attributes.extend([("font-size", round(size).to_string()), ("text-anchor", anchor.to_owned())]);
    attributes.extend(bold.then(|| ("font-weight", "700".to_owned())));
    if halo {
        attributes.extend(fixed(&[("stroke", "#fff"), ("stroke-opacity", "0.8"), ("stroke-width", "3")]));
        attributes.extend(fixed(&[("stroke-linejoin", "round"), ("paint-order", "stroke")]));
    }
    attributes
}
