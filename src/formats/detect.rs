//! The formats, and how each is told from the content and the extension.

use std::fmt;
use std::path::Path;

use super::contest::{Lines, is_padding, numbers};
use crate::error::{Error, Result};

/// The first lines of a text that are searched for a telling key.
const OPENING_LINES: usize = 2000;

/// The first bytes that are searched for the sign of a DXF, a PDF or an SVG.
const OPENING_BYTES: usize = 8192;

/// A kind of input.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// The plan file, in TOML.
    Plan,
    /// BOJ 15683: a grid of digits.
    Cctv,
    /// BOJ 9376: cases of `.`, `*`, `#` and `$`.
    Jailbreak,
    /// A `.map` of the Moving AI benchmarks.
    #[cfg_attr(feature = "cli", value(name = "movingai"))]
    MovingAi,
    /// The YAML file of a ROS map.
    Ros,
    /// A drawing, as PNG, JPEG, PGM, BMP, TIFF or WebP.
    Image,
    /// A Tiled level, as TMX or JSON.
    Tiled,
    /// Any rows of symbols, with a legend.
    Text,
    /// A CAD drawing, as text or binary DXF.
    Dxf,
    /// A page of a PDF, drawn or scanned.
    Pdf,
    /// A drawing as SVG.
    Svg,
    /// A CAD drawing as DWG.
    Dwg,
    /// A building model, as IFC or ifcZIP.
    Ifc,
}

impl Format {
    /// Whether reading it takes thresholds or guesses, which can go wrong without an error.
    pub(crate) fn is_interpreted(self) -> bool {
        matches!(self, Self::Image | Self::Ros | Self::Tiled | Self::Ifc) || self.is_vector()
    }

    pub(crate) fn is_vector(self) -> bool {
        matches!(self, Self::Pdf | Self::Svg) || self.is_cad()
    }

    /// Whether it has a model space in place of a page.
    pub(crate) fn is_cad(self) -> bool {
        matches!(self, Self::Dxf | Self::Dwg)
    }

    /// Its name in a sentence, if that is an abbreviation.
    pub(super) fn capitals(self) -> String {
        self.to_string().to_uppercase()
    }

    /// Which kind of drawing made of paths, or of building model, `bytes` are, if any.
    pub(crate) fn of_design(bytes: &[u8], path: Option<&Path>) -> Option<Self> {
        let opening = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(OPENING_BYTES)]).0;
        // An archive opens with the length of its first file's name, and soon with that name.
        let packed = || bytes.get(30..30 + usize::from(u16::from_le_bytes(*bytes.get(26..)?.first_chunk()?)));
        let extension = path.and_then(Path::extension).unwrap_or_default().to_ascii_lowercase();
        let is_packed = bytes.starts_with(b"PK\x03\x04")
            && (extension == "ifczip" || packed().is_some_and(|name| name.to_ascii_lowercase().ends_with(b".ifc")));
        let is_model = is_packed || opening.trim_start().starts_with("ISO-10303-21");
        Self::of_vector(bytes, path).or(is_model.then_some(Self::Ifc))
    }

    /// Which kind of drawing made of paths `bytes` are, if any.
    pub(super) fn of_vector(bytes: &[u8], path: Option<&Path>) -> Option<Self> {
        let opening = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(OPENING_BYTES)]).0;
        let opening = opening.trim_start();
        let lines: Vec<&str> =
            opening.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty()).take(200).collect();
        let first_tag = lines.chunks(2).find(|tag| tag[0] != "999");
        // The root is the first element, after any declarations and comments.
        let root = || {
            opening
                .split('<')
                .find(|tag| tag.starts_with(char::is_alphabetic))?
                .split([' ', '>', '\t', '\r', '\n'])
                .next()
        };
        let extension = path.and_then(Path::extension).unwrap_or_default().to_ascii_lowercase();
        if opening.starts_with("%PDF-") || extension == "pdf" && opening.contains("%PDF-") {
            Some(Self::Pdf)
        } else if matches!(bytes, [b'A', b'C', b'1', b'0', b'0'..=b'9', b'0'..=b'9', 0, ..]) {
            Some(Self::Dwg)
        } else if bytes.starts_with(super::vector::BINARY_DXF) || first_tag == Some(&["0", "SECTION"]) {
            Some(Self::Dxf)
        } else if opening.starts_with('<')
            && (extension == "svg" || root().is_some_and(|name| name == "svg" || name.ends_with(":svg")))
        {
            Some(Self::Svg)
        } else {
            None
        }
    }

    /// Whether `bytes` are an image that can be read. Refuses the kinds of file that only need converting.
    pub(super) fn is_image(bytes: &[u8]) -> Result<bool> {
        let opening = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(OPENING_BYTES)]).0;
        let (opens_with, holds) = (|start| opening.trim_start().starts_with(start), |words| opening.contains(words));
        let (kind, help) = match bytes {
            [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => return Ok(true),
            [b'P', b'1'..=b'7', b'\n' | b'\r' | b' ' | b'\t', ..] => return Ok(true),
            [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => ("a GIF", "save it as a PNG"),
            [b'B', b'M', _, _, _, _, 0, 0, ..] | [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => {
                return Ok(true);
            }
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => return Ok(true),
            [b'P', b'K', 3, 4, ..] => ("a ZIP archive or a workbook", "unpack it, or save the sheet as CSV"),
            [0, _, _, _, b'f', b't', b'y', b'p', b'a', b'v', b'i', ..] => ("an AVIF", "save it as a PNG"),
            [0, _, _, _, b'f', b't', b'y', b'p', b'h' | b'm', b'e' | b'i', b'i' | b'f', ..] => {
                ("a HEIC photo", "save it as a JPEG")
            }
            _ if opens_with("<") && ["ifcXML", "iso_10303_28"].into_iter().any(holds) => {
                ("an ifcXML", "export it as a plain IFC")
            }
            _ if opens_with("{") && ["LDtk Project JSON", "\"layerInstances\""].into_iter().any(holds) => (
                "an LDtk project",
                "turn on its export to Tiled in LDtk's project settings, and give a level's TMX file",
            ),
            _ => return Ok(false),
        };
        Err(Error::input(format!("the input is {kind}, which floorsight does not read")).with_help(help))
    }

    /// With `has_legend`, rows of symbols are a text map even if a contest could have them.
    pub(super) fn of_text(text: &str, path: Option<&Path>, has_legend: bool) -> Self {
        let extension = path.and_then(Path::extension).unwrap_or_default().to_ascii_lowercase();
        let by_extension = match extension.to_str() {
            Some("toml") => Some(Self::Plan),
            Some("yaml" | "yml") => Some(Self::Ros),
            Some("tmx" | "tmj" | "json") => Some(Self::Tiled),
            Some("dxf") => Some(Self::Dxf),
            Some("dwg") => Some(Self::Dwg),
            Some("ifc") => Some(Self::Ifc),
            Some("pdf") => Some(Self::Pdf),
            Some("svg") => Some(Self::Svg),
            Some("png" | "jpg" | "jpeg" | "pgm" | "bmp" | "tif" | "tiff" | "webp") => Some(Self::Image),
            _ => None,
        };
        let by_content = Self::of_contest(text).filter(|_| !has_legend).or_else(|| Self::of_keys(text));
        by_content.or(by_extension).unwrap_or_else(|| {
            // Digits under a title are refused as a grid, which points at the title.
            let last_line = text.trim_end().rsplit('\n').next().unwrap_or_default();
            match has_legend {
                false if is_bare_prison(text) => Self::Jailbreak,
                false if last_line.chars().all(|c| c.is_ascii_digit() || is_padding(c)) => Self::Cctv,
                _ => Self::Text,
            }
        })
    }

    /// Tells the contest formats apart, if the text opens with a number.
    fn of_contest(text: &str) -> Option<Self> {
        let mut lines = Lines::new(text);
        let is_numeric = |line: &&str| line.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_ascii_digit());
        let first = lines.next().filter(is_numeric)?;
        let counts_cases =
            numbers::<1>(first).is_some() && lines.peek().is_some_and(|line| numbers::<2>(line).is_some());
        let is_jailbreak = counts_cases || lines.take(2).any(|line| line.starts_with(['.', '*', '#', '$']));
        Some(if is_jailbreak { Self::Jailbreak } else { Self::Cctv })
    }

    fn of_keys(text: &str) -> Option<Self> {
        let text = text.trim_start();
        let is_json = text.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
        if is_json || ["<?xml", "<map", "<!DOCTYPE"].iter().any(|start| text.starts_with(start)) {
            return Some(Self::Tiled);
        }
        text.lines().take(OPENING_LINES).find_map(|line| {
            let line = line.trim_start();
            if ["[[wall]]", "[[zone]]", "[[shape]]"].iter().any(|table| line.starts_with(table)) {
                return Some(Self::Plan);
            }
            let (key, rest) = line.split_at(line.find(|c: char| !c.is_ascii_alphabetic() && c != '_')?);
            match (key, rest.trim_start().chars().next()?) {
                ("version" | "map" | "cell_size" | "size", '=') => Some(Self::Plan),
                ("image" | "resolution", ':') => Some(Self::Ros),
                ("type", 'o') | ("height", '0'..='9') => Some(Self::MovingAi),
                _ => None,
            }
        })
    }
}

/// Whether `text` has more of the symbols that only a jailbreak grid has than of those that it never has.
fn is_bare_prison(text: &str) -> bool {
    let foreign = text.matches(|c: char| !matches!(c, '.' | '#' | '*' | '$') && !is_padding(c));
    let own = memchr::memchr2_iter(b'$', b'*', text.as_bytes()).count();
    foreign.take(own).count() < own
}

impl fmt::Display for Format {
    /// Writes the name that `--format` takes.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(
            [
                "plan",
                "cctv",
                "jailbreak",
                "movingai",
                "ros",
                "image",
                "tiled",
                "text",
                "dxf",
                "pdf",
                "svg",
                "dwg",
                "ifc",
            ][*self as usize],
        )
    }
}
