//! A design as a DXF of release 12, which every CAD program reads, to lay over the architect's drawing.

use std::fmt::Write;

use floorsight_building::{Building, direction};
use kurbo::{Affine, Point, Vec2};

use super::fitting::numbers;
use super::text::inert;
use super::{Rendering, signature};
use crate::analysis::CameraAnswer;
use crate::error::{Error, Result};
use crate::formats::Reading;
use crate::plan::{CameraStatus, Plan};

/// Each layer of a floor, with the number of its colour.
const LAYERS: [(&str, u8); 5] = [("CAMERAS", 1), ("NAMES", 7), ("VIEWS", 4), ("CABLES", 30), ("HUBS", 6)];
const CAMERAS: usize = 0;
const NAMES: usize = 1;
const VIEWS: usize = 2;
const CABLES: usize = 3;
const HUBS: usize = 4;

/// The value of `$INSUNITS` for a unit of so many metres.
const UNITS: [(u8, f64); 6] = [(1, 0.0254), (2, 0.3048), (4, 0.001), (5, 0.01), (6, 1.0), (14, 0.1)];

/// In metres: the radius of a camera, the length of the wedge of a head, and the height of a letter.
const RADIUS: f64 = 0.12;
const WEDGE: f64 = 0.5;
const LETTERS: f64 = 0.2;

impl CameraAnswer {
    /// The cameras, names, views, cables and hubs of this answer to `plan` as a DXF, each on a layer of its own for each
    /// floor. Where a floor's drawing is a CAD file, it has the coordinates and the units of that file. Otherwise it has
    /// the plan's.
    ///
    /// # Errors
    ///
    /// If the plan is a grid, or if its drawing is there but cannot be read.
    pub fn dxf(&self, reading: &Reading, plan: &Plan) -> Result<Rendering> {
        let Some((building, survey)) = plan.building().zip(self.coverage.survey.as_deref()) else {
            return Err(Error::input("only the cameras of a building are written as DXF, and this plan is a grid"));
        };
        let (floors, unit, warnings) = floors(reading, plan, building)?;
        let mut file = File { text: String::new(), floors };
        file.tables(unit);
        file.groups([(0, "SECTION"), (2, "ENTITIES")]);
        let numbers = numbers(self.cameras.iter().map(|camera| camera.name.as_deref()));
        for (place, (camera, own)) in survey.cameras.iter().zip(&self.cameras).enumerate() {
            let (level, at) = (camera.floor, camera.at);
            file.start("CIRCLE", level, CAMERAS, at);
            file.groups([(40, file.size(level, RADIUS))]);
            for head in &camera.heads {
                let rim = (-4..=4).map(|step| at + direction(head.heading + head.fov * f64::from(step) / 8.0) * WEDGE);
                file.line(level, CAMERAS, [at].into_iter().chain(rim), true);
            }
            survey.views[place].served.rings().for_each(|ring| file.line(level, VIEWS, ring, true));
            let name = own.name.clone().unwrap_or_else(|| numbers[place].to_string());
            let existing = (own.status == CameraStatus::Existing).then(|| "existing".to_owned());
            let about = own.model.clone().into_iter().chain(own.height.map(|it| plan.units.length(it))).chain(existing);
            let ahead = at + direction(own.heading) * (WEDGE + 2.0 * LETTERS);
            file.words(level, ahead, &name, LETTERS);
            file.words(level, ahead - Vec2::new(0.0, 1.2 * LETTERS), &Vec::from_iter(about).join(", "), 0.6 * LETTERS);
        }
        for cable in self.wiring.iter().flat_map(|wiring| &wiring.cables) {
            file.line(survey.cameras[cable.camera].floor, CABLES, cable.line.map(|at| building.from_map(at)), false);
        }
        for hub in self.wiring.iter().flat_map(|wiring| &wiring.hubs) {
            let at = building.from_map(hub.position);
            file.line(hub.level, HUBS, [45.0, 135.0, 225.0, 315.0].map(|way| at + direction(way) * 2.0 * RADIUS), true);
            file.words(hub.level, at + Vec2::new(0.0, 2.0 * LETTERS), &hub.name, LETTERS);
        }
        file.groups([(0, "ENDSEC"), (0, "EOF")]);
        Ok(Rendering { bytes: file.text.into_bytes(), warnings })
    }
}

/// What the names of a floor's layers end in, and the way from its points to those of the file.
type Placing = (String, Affine);

/// How each floor is placed, the metres in the unit that the file declares, and what could not be found.
fn floors(reading: &Reading, plan: &Plan, building: &Building) -> Result<(Vec<Placing>, Option<f64>, Vec<String>)> {
    let (mut found, mut warnings) = (Vec::new(), Vec::new());
    for level in 0..building.floors.len() {
        let drawing = plan.drawing_of(level);
        let missing = drawing.filter(|drawing| !reading.has(&drawing.file));
        warnings.extend(missing.map(|it| format!("the DXF may not lie over {}, which is missing", it.file.display())));
        found.push(drawing.filter(|_| missing.is_none()).map(|it| reading.coordinates(it)).transpose()?.flatten());
    }
    // A floor that has no CAD file is laid as the first that has one.
    let own = (Affine::scale(1.0 / plan.units.size()), Some(plan.units.size()));
    let first = found.iter().flatten().next().copied().unwrap_or(own);
    let sheet = |(level, (floor, found)): (usize, (&floorsight_building::Floor, Option<(Affine, _)>))| {
        let name = floor.name.iter().flat_map(|name| name.chars()).filter(char::is_ascii_alphanumeric).take(14);
        let ending = format!("-{}-{}", level + 1, String::from_iter(name).to_uppercase());
        let ending = if building.floors.len() > 1 { ending.trim_end_matches('-') } else { "" };
        (ending.to_owned(), found.unwrap_or(first).0 * Affine::translate(building.origin))
    };
    Ok((building.floors.iter().zip(found).enumerate().map(sheet).collect(), first.1, warnings))
}

struct File {
    text: String,
    floors: Vec<Placing>,
}

impl File {
    fn groups<Value: std::fmt::Display>(&mut self, groups: impl IntoIterator<Item = (u16, Value)>) {
        groups.into_iter().for_each(|(code, value)| _ = write!(self.text, "{code:>3}\r\n{value}\r\n"));
    }

    fn layer(&self, level: usize, layer: usize) -> String {
        format!("CCTV-{}{}", LAYERS[layer].0, self.floors[level].0)
    }

    /// So many `metres` in the units of the floor at `level`.
    fn size(&self, level: usize, metres: f64) -> f64 {
        rounded(metres * self.floors[level].1.determinant().abs().sqrt())
    }

    fn tables(&mut self, unit: Option<f64>) {
        let unit = UNITS.iter().find(|known| Some(known.1) == unit).map_or(0, |known| known.0).to_string();
        self.groups([(999, signature::WORDS), (0, "SECTION"), (2, "HEADER"), (9, "$ACADVER"), (1, "AC1009")]);
        self.groups([(9, "$INSUNITS"), (70, &unit), (0, "ENDSEC"), (0, "SECTION"), (2, "TABLES")]);
        self.groups([
            (0, "TABLE"),
            (2, "LTYPE"),
            (70, "1"),
            (0, "LTYPE"),
            (2, "CONTINUOUS"),
            (70, "0"),
            (3, "Solid line"),
        ]);
        self.groups([(72, "65"), (73, "0"), (40, "0.0"), (0, "ENDTAB"), (0, "TABLE"), (2, "LAYER")]);
        self.groups([(70, self.floors.len() * LAYERS.len())]);
        for (level, layer) in (0..self.floors.len()).flat_map(|level| (0..LAYERS.len()).map(move |it| (level, it))) {
            let (name, colour) = (self.layer(level, layer), LAYERS[layer].1.to_string());
            self.groups([(0, "LAYER"), (2, &name), (70, "0"), (62, &colour), (6, "CONTINUOUS")]);
        }
        self.groups([(0, "ENDTAB"), (0, "ENDSEC")]);
    }

    fn point(&mut self, code: u16, level: usize, at: Point) {
        let Point { x, y } = self.floors[level].1 * at;
        self.groups([(code, rounded(x)), (code + 10, rounded(y)), (code + 20, 0.0)]);
    }

    fn start(&mut self, kind: &str, level: usize, layer: usize, at: Point) {
        self.groups([(0, kind), (8, &self.layer(level, layer))]);
        self.point(10, level, at);
    }

    fn line(&mut self, level: usize, layer: usize, points: impl IntoIterator<Item = Point>, is_closed: bool) {
        let name = self.layer(level, layer);
        self.groups([(0, "POLYLINE"), (8, &name), (66, "1"), (10, "0"), (20, "0"), (30, "0")]);
        self.groups([(70, u8::from(is_closed))]);
        points.into_iter().for_each(|at| self.start("VERTEX", level, layer, at));
        self.groups([(0, "SEQEND"), (8, &name)]);
    }

    /// Writes `text` with its middle `at` a point.
    fn words(&mut self, level: usize, at: Point, text: &str, height: f64) {
        self.start("TEXT", level, NAMES, at);
        self.groups([(40, self.size(level, height))]);
        self.groups([(1, &*plain(text)), (72, "4")]);
        self.point(11, level, at);
    }
}

fn rounded(number: f64) -> f64 {
    (number * 1e6).round() / 1e6 + 0.0
}

/// `text` in ASCII and within the length of a value, with nothing in it that CAD takes for a code.
fn plain(text: &str) -> String {
    let spelt = |letter: char| match letter {
        ' '..='~' if !"%^\\".contains(letter) => letter.to_string(),
        '\u{10000}'.. => "?".to_owned(),
        _ => format!("\\U+{:04X}", u32::from(letter)),
    };
    let fits = |length: &mut usize, letter: String| {
        *length += letter.len();
        (*length <= 250).then_some(letter)
    };
    inert(text).chars().map(spelt).scan(0, fits).collect()
}
