//! What a row says about a camera's picture: its pixels, its angles and its reach. Nothing here has a default.

use floorsight_base::sort::SortOn;

use super::cells::{Cell, Cells, METRES, Read};
use super::figures::{self, Angles, Span};
use super::headings::Key;
use super::picture::{self, Picture, WIDESCREEN};
use super::{number, pattern};

/// The pixels per metre at a datasheet's distance for detection.
const DETECTION: f64 = 25.0;
/// From this angle on a lens is a fisheye or a panorama, whose picture has a shape of its own.
const PANORAMIC: f64 = 170.0;

/// One lens of a row, with its camera.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Optics {
    pub(super) fov: Option<Span>,
    pub(super) vertical_fov: Option<Span>,
    pub(super) pixels: Option<f64>,
    pub(super) detect: Option<f64>,
    pub(super) range: Option<f64>,
    pub(super) heads: Option<u32>,
    /// Millimetres.
    pub(super) focal: Option<Span>,
    /// The angle is worked out from the focal length.
    pub(super) is_computed: bool,
}

/// The distance at which `pixels` over `fov` degrees detect. The picture of a fisheye is half a turn across.
pub(super) fn detect_by_pixels(pixels: f64, fov: f64) -> f64 {
    pixels / if fov == 360.0 { 180.0 } else { fov }.to_radians() / DETECTION
}

pub(super) fn tenths(value: f64) -> f64 {
    (value * 10.0 + 1e-6).floor() / 10.0
}

/// The optics of each lens that a row offers. With no angle, there is one that has the rest.
pub(super) fn of(cells: Cells) -> Read<Vec<Optics>> {
    let picture = picture(cells)?;
    let focals = focal_lengths(cells);
    let [across, mut down] = angles(cells)?;
    let is_computed = across.is_empty();
    let sensor = sensor_width(cells, picture);
    let count = if !is_computed { across.len() } else { sensor.map_or(1, |_| focals.len().max(1)) };
    if count > 1 && count != focals.len() {
        let cause = "has several angles, but does not say which lens or direction each is for";
        return Err(cells
            .first(Key::Fov)
            .map_or_else(|| cells.fault(format!("it {cause}")), |cell| cell.fault("field of view", cause)));
    }
    if down.len() != count {
        down.clear();
    }
    let common = Optics {
        range: range(cells)?,
        detect: detect(cells, count)?,
        heads: heads(cells, picture)?,
        ..Optics::default()
    };
    let lens = |at: usize| {
        let focal = focals.get(at).copied().filter(|_| focals.len() == count);
        let mut optics =
            Optics { fov: across.get(at).copied(), vertical_fov: down.get(at).copied(), focal, ..common.clone() };
        optics.pixels = picture.map(|picture| picture.across);
        // Under 2 mm a lens is a fisheye, which the formula does not fit.
        if let Some((focal, width)) = focal.filter(|focal| is_computed && focal.0 >= 2.0).zip(sensor) {
            optics.fov = Some(focal.map(|focal| tenths(2.0 * (width / 2.0 / focal).atan().to_degrees())));
            // A real lens is wider than this angle, so spreading the pixels over it would overstate their density.
            optics.detect = optics.detect.or(optics.pixels.map(|pixels| tenths(pixels * focal.0 / width / DETECTION)));
            optics.is_computed = true;
        }
        optics.completed(cells, picture)
    };
    (0..count).map(lens).collect()
}

impl Optics {
    /// Checks the angles, and adds what follows from them and the `picture`.
    fn completed(mut self, cells: Cells, picture: Option<Picture>) -> Read<Self> {
        let Some(fov) = self.fov else { return Ok(self) };
        let is_panoramic = fov.1 >= PANORAMIC;
        let mut shape = picture.and_then(|picture| picture.shape);
        if let (Some(heads @ 2..), Some(picture)) = (self.heads, picture) {
            let is_of_each = picture.sensors.is_some();
            if is_panoramic && is_of_each {
                self.pixels = Some(picture.across * f64::from(heads));
                shape = shape.map(|shape| shape / f64::from(heads));
            } else if !is_panoramic && !is_of_each && picture.is_nominal {
                return Err(cells.fault("its resolution may be that of each sensor or of all; write it as in 4 x 5MP"));
            }
        }
        if is_panoramic {
            // The angle is that of all sensors together, which make one picture.
            self.heads = None;
            if let Some(picture) = picture.filter(|picture| picture.is_nominal && picture.sensors.is_none()) {
                let is_round = self.vertical_fov.map_or(fov.1 == 360.0, |vertical| vertical.1 >= PANORAMIC);
                if !is_round && self.vertical_fov.is_none() {
                    return Err(
                        cells.fault("it is a panorama with neither a vertical angle nor the size of its picture")
                    );
                }
                // A round picture fills the height of its sensor, which is taken as 4:3 from 12MP on.
                let height = if picture.across >= 4000.0 { 0.75 } else { WIDESCREEN };
                (self.pixels, shape) = (Some((picture.across * if is_round { height } else { 1.0 }).floor()), None);
            }
        }
        let by_shape = shape.map(|shape| fov.map(|degrees| tenths(degrees * shape).max(0.1)));
        self.vertical_fov = match (self.vertical_fov, fov.0 < fov.1) {
            // One vertical angle of a zoom is that of its wide end.
            (Some(Span(least, most)), true) if least == most => {
                Some(fov.map(|degrees| tenths(degrees * most / fov.1).max(0.1)))
            }
            (Some(Span(_, most)), false) => Some(Span(most, most)),
            (stated, _) => stated.or(by_shape),
        }
        .map(|span| span.map(|degrees| degrees.min(180.0)));
        if let Some(limit) = self.pixels.map(|pixels| detect_by_pixels(pixels, fov.1)) {
            self.detect = self.detect.map(|detect| if detect > 1.25 * limit { tenths(limit).max(0.1) } else { detect });
        }
        Ok(self)
    }
}

fn says_nothing(cell: &Cell) -> bool {
    cell.text.chars().all(|letter| !letter.is_numeric() || letter == '0')
}

fn picture(cells: Cells) -> Read<Option<Picture>> {
    let read = |cell: Cell| Picture::named(&cell.text).or_else(|| Picture::bare(&cell.text, &cell.column.heading.stem));
    let stated = cells.all(Key::Resolution).filter_map(read).min_by_key(|picture| picture.is_nominal);
    if let (None, Some(cell)) = (stated, cells.all(Key::Resolution).find(|cell| !says_nothing(cell))) {
        return Err(cell.fault("resolution", "is none such as 2688x1520, 4MP or 1080p"));
    }
    let described =
        || cells.all(Key::Sensor).chain(cells.all(Key::Description)).find_map(|cell| Picture::named(&cell.text));
    let lines =
        cells.first(Key::Lines).and_then(|cell| Picture::bare(&cell.text, "pixels")).filter(|lines| !lines.is_nominal);
    let sensors = [Key::Resolution, Key::Sensor, Key::Description].into_iter().flat_map(|key| cells.all(key));
    let is_of_each = sensors.filter_map(|cell| Picture::named(&cell.text)).find(|other| other.sensors.is_some());
    Ok(stated.or_else(described).map(|picture| match is_of_each {
        Some(each) if picture.is_nominal => each,
        _ => Picture { shape: picture.shape.or(lines.map(|lines| lines.across / picture.across)), ..picture },
    }))
}

/// The cells of `key`, with the two ends of a zoom as one where each has a column.
fn with_ends_joined<'a>(cells: Cells<'a>, key: Key) -> Vec<Cell<'a>> {
    let (mut ends, mut others): (Vec<_>, Vec<_>) =
        cells.all(key).filter(|cell| !says_nothing(cell)).partition(|cell| cell.column.heading.is_end);
    if let [one, other] = &mut ends[..] {
        one.text = format!("{}-{}", one.text, other.text);
    }
    others.extend(ends.into_iter().next());
    others.sort_on(|cell| cell.column.heading.rank);
    others
}

fn focal_lengths(cells: Cells) -> Vec<Span> {
    let stated = with_ends_joined(cells, Key::Focal).into_iter().map(|cell| figures::focal_lengths(&cell.text, true));
    // Among the words about a camera, several lengths may be the size of its housing.
    let described = [Key::Fov, Key::Description, Key::Name].into_iter().flat_map(|key| cells.all(key)).map(|cell| {
        let lengths = figures::focal_lengths(&cell.text, false);
        let is_lens = cell.column.heading.key == Key::Fov || matches!(lengths[..], [Span(..40.0, _)]);
        if is_lens { lengths } else { Vec::new() }
    });
    stated.chain(described).find(|lengths| !lengths.is_empty()).unwrap_or_default()
}

fn sensor_width(cells: Cells, picture: Option<Picture>) -> Option<f64> {
    let shape = picture.and_then(|picture| picture.shape).unwrap_or(0.75);
    let mut sources = [Key::Sensor, Key::Description].into_iter().flat_map(|key| cells.all(key));
    sources.find_map(|cell| picture::sensor_width(&cell.text, shape, cell.column.heading.key == Key::Sensor))
}

/// The angles of their own columns, or else those beside the lens, or else those that the description calls so.
fn angles(cells: Cells) -> Read<Angles> {
    let named = pattern!(
        r"(?x) (\b([hvd]-?|(horizontal|vertical|diagonal)\ )?(fov|field\ of\ view)|(수평|수직|대각)?\ ?화각)[:\s]*(\(?[hvd]\)?[:\s]*)?[\d.,]+°?(\ ?[-~]\ ?[\d.,]+)?°(\ ?\(?(diagonal|[vd]\b))?
        | [\d.,]+°?(\ ?[-~]\ ?[\d.,]+)?°\ ?([hvd]-?|(horizontal|vertical|diagonal)\ )?(fov|field\ of\ view)"
    );
    let mut sources = with_ends_joined(cells, Key::Fov);
    sources.extend(with_ends_joined(cells, Key::VerticalFov));
    sources.extend(cells.all(Key::Focal).filter(|cell| cell.text.contains('°')));
    for cell in cells.all(Key::Description) {
        sources.extend(named.find_iter(&cell.text).map(|found| Cell { text: found.as_str().to_owned(), ..cell }));
    }
    let mut all = Angles::default();
    for cell in sources {
        let is_own = matches!(cell.column.heading.key, Key::Fov | Key::VerticalFov);
        if !is_own && !all[0].is_empty() && cell.column.heading.key == Key::Focal {
            continue;
        }
        let is_angle = |span: &Span| span.0 >= 0.1 && span.1 <= 360.0;
        let found =
            figures::angles(&cell.text, &cell.column.heading.text).filter(|found| found.iter().flatten().all(is_angle));
        let found = match found {
            None if is_own => return Err(cell.fault("field of view", "is no angle above 0 and up to 360 degrees")),
            found => found.unwrap_or_default(),
        };
        all.iter_mut().zip(found).filter(|(known, _)| known.is_empty()).for_each(|(known, found)| *known = found);
    }
    Ok(all)
}

/// The shortest reach of its lights. 0 is a camera without any.
fn range(cells: Cells) -> Read<Option<f64>> {
    let infrared = pattern!(
        r"\b(?:ir|infrared)(?: range| distance)?[: ]*(?:up to |bis )?(\d+ ?(?:m|ft))\b|\b(\d+ ?(?:m|ft)) (?:smart )?ir\b"
    );
    let described = || {
        cells.all(Key::Description).find_map(|cell| {
            let found = infrared.captures(&cell.text)?;
            Some(figures::amounts(found.get(1).or(found.get(2))?.as_str(), "", METRES, None)?.first()?.0)
        })
    };
    // Under "IR", a 1 only says that there is some.
    let is_distance = |(cell, _): &(Cell, _)| cell.text != "1" || cell.column.heading.stem == "range";
    let stated = cells.amount(Key::Range, "range", METRES)?.filter(is_distance).map(|(_, [least, _])| least);
    Ok(stated.or_else(described).filter(|&metres| metres > 0.0 && metres.is_finite()))
}

/// The distance for detection at the wide end. Among several `lenses`, it is not known whose it is.
fn detect(cells: Cells, lenses: usize) -> Read<Option<f64>> {
    let Some((cell, [least, _])) = cells.amount(Key::Detect, "distance for detection", METRES)? else {
        return Ok(None);
    };
    let is_dori = ["dori", "doridistance"].contains(&cell.column.heading.stem.as_str());
    let first = || Some(figures::amounts(&cell.text, &cell.column.heading.text, METRES, cell.column.mark)?.first()?.0);
    Ok(if is_dori { first() } else { Some(least) }.filter(|metres| lenses == 1 && (0.1..1e5).contains(metres)))
}

fn heads(cells: Cells, picture: Option<Picture>) -> Read<Option<u32>> {
    let counted = |cell: Cell| {
        let count = number::split(&cell.text)
            .and_then(|(digits, _)| digits.parse().ok())
            .filter(|count| (1..=8).contains(count));
        count
            .or_else(|| picture::sensors(&cell.text))
            .ok_or_else(|| cell.fault("number of sensors", "is not from 1 to 8"))
    };
    let stated = cells.all(Key::Heads).find(|cell| !says_nothing(cell)).map(counted).transpose()?;
    let by_sensor = || cells.all(Key::Sensor).find_map(|cell| picture::sensors(&cell.text));
    Ok(stated.or(picture.and_then(|picture| picture.sensors)).or_else(by_sensor))
}
