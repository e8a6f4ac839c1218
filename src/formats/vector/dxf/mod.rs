//! The model space of a DXF file, with its blocks put in place. Layers that are off or frozen are left out.

mod curves;
mod links;
mod storeys;
mod tags;
mod text;

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use kurbo::{Affine, Point, Vec2};
use rustc_hash::FxHashMap;

use self::storeys::Heights;
pub(in crate::formats) use self::tags::BINARY;
use self::tags::Record;
use self::text::plain;
use super::clip::Clip;
use super::label::Label;
use super::linework::{Group, Linework, bounds};
use super::names::is_telling;
use crate::error::{Error, Result};
use crate::formats::Format;
use crate::formats::text::{counted, quoted};

/// The most blocks within one another.
const MAX_DEPTH: usize = 64;

/// The most values that are gone through, counting those of a block each time it is placed.
const MAX_PLACED: usize = 40_000_000;

/// Records that draw nothing of a building. Any other that is not read is named.
const HARMLESS: &str = "SECTION ENDBLK SEQEND POINT ATTDEF VIEWPORT WIPEOUT RAY XLINE TOLERANCE ARC_DIMENSION \
    LARGE_RADIAL_DIMENSION ACAD_TABLE LIGHT SUN";

struct Block<'a> {
    head: Record<'a>,
    entities: &'a [Record<'a>],
    /// Whether its name says what it is, once it has been placed.
    is_telling: OnceCell<bool>,
}

/// Where the entities of a block go.
#[derive(Clone, Default)]
struct Placing {
    place: Affine,
    /// How high its origin lies.
    z: f64,
    clip: Clip,
    /// The layer of the entities that are on layer 0.
    layer: Option<String>,
    /// The nearest block whose name says what it is.
    symbol: Option<String>,
    /// Part of a dimension, whatever its layer says.
    is_note: bool,
}

struct Reader<'a> {
    /// What errors point into. Nobody has the text that a DWG became.
    text: &'a str,
    blocks: FxHashMap<String, Block<'a>>,
    /// The layers that are off or frozen, and which are frozen.
    hidden: FxHashMap<String, bool>,
    /// The name that each copy of a dynamic block stands for.
    originals: FxHashMap<String, &'a str>,
    /// The ring that a block is clipped to, by the handle of its reference's dictionary.
    clips: FxHashMap<&'a str, Vec<Point>>,
    /// The heights that are read, and those at which walls were met.
    storey: Range<f64>,
    heights: Heights,
    /// The hidden layers that hold something.
    missed: BTreeSet<String>,
    unread: BTreeMap<String, usize>,
    /// The blocks that are being placed.
    open: Vec<String>,
    placed: usize,
    linework: Linework,
}

/// The storey `number`, from 1, and how many there are. The layers in `shown` are read even if they are off.
pub(super) fn read(bytes: &[u8], format: Format, number: usize, shown: &[&str]) -> Result<(Linework, usize)> {
    let text = tags::text(bytes)?;
    let (tags, name) = (tags::tags(&text)?, format.capitals());
    let records = Record::all(&tags);
    let section = |name: &str| {
        let is_head = |record: &Record| record.kind() == "SECTION" && record.text(2) == name;
        let rest = &records[records.iter().position(is_head).unwrap_or(records.len())..];
        rest.split(|record| record.kind() == "ENDSEC").next().unwrap_or_default()
    };
    let blocks =
        section("BLOCKS").chunk_by(|_, next| next.kind() != "BLOCK").filter(|block| block[0].kind() == "BLOCK");
    let is_hidden = |entry: &&Record| entry.kind() == "LAYER" && (entry.number(62) < 0.0 || entry.has_flag(70, 1));
    let hidden = section("TABLES")
        .iter()
        .filter(is_hidden)
        .map(|layer| (plain(layer.text(2)).to_lowercase(), layer.has_flag(70, 1)));
    let (asked, hidden): (FxHashMap<_, _>, _) =
        hidden.partition(|(layer, _)| shown.iter().any(|name| super::names::is_called(layer, name)));
    let mut reader = Reader {
        text: if format == Format::Dxf { &text } else { "" },
        blocks: blocks
            .map(|block| {
                (
                    block[0].text(2).to_lowercase(),
                    Block { head: block[0], entities: &block[1..], is_telling: OnceCell::new() },
                )
            })
            .collect(),
        hidden,
        originals: links::originals(section("TABLES")),
        clips: links::clips(section("OBJECTS")),
        storey: f64::NEG_INFINITY..f64::INFINITY,
        heights: Heights::default(),
        missed: BTreeSet::new(),
        unread: BTreeMap::new(),
        open: Vec::new(),
        placed: 0,
        linework: Linework::default(),
    };
    reader.entities(section("ENTITIES"), &Placing::default())?;
    let units = section("HEADER").first().and_then(|header| header.parts(9).find(|part| part.kind() == "$INSUNITS"));
    let unit = units.and_then(|units| metres_in(units.number(70) as i64));
    let storeys = reader.heights.storeys(unit);
    let Some(storey) = number.checked_sub(1).and_then(|index| storeys.get(index)) else {
        return Err(Error::input(format!(
            "there is no storey {number}: the {name} has {}",
            counted(storeys.len(), "storey")
        )));
    };
    if storeys.len() > 1 {
        reader = Reader {
            storey: storey.clone(),
            unread: BTreeMap::new(),
            placed: 0,
            linework: Linework::default(),
            ..reader
        };
        reader.entities(section("ENTITIES"), &Placing::default())?;
    }
    let Reader { mut linework, missed, unread, .. } = reader;
    linework.warnings.extend(super::missed_layers(missed.iter()));
    let unread =
        super::groups::listed(unread.iter().map(|(what, &count)| format!("{what} ({})", counted(count, "time"))));
    let help = "export the plan as plain 2D lines in model space, with its references bound";
    // The frame is the same whatever the legend, so that a saved plan finds its drawing where it was.
    let is_asked = Vec::from_iter(
        linework.groups.iter().map(|group| group.names.iter().any(|name| asked.contains_key(&name.to_lowercase()))),
    );
    let frame = |with_asked: bool| {
        let marks = linework.marks.iter().filter(|mark| with_asked || !is_asked[mark.group]);
        bounds(marks.flat_map(|mark| mark.points())).filter(|frame| frame.area() > 0.0)
    };
    let frame = frame(false).or_else(|| frame(true));
    linework.frame = frame.ok_or_else(|| {
        let others = if unread.is_empty() { String::new() } else { format!(", only {unread}") };
        Error::input(format!("the model space of the {name} has no lines that span an area{others}")).with_help(help)
    })?;
    linework
        .warnings
        .extend((!unread.is_empty()).then(|| format!("could not read {unread}; if walls are missing, {help}")));
    (linework.unit, linework.revealed) = (unit, asked.into_keys().collect());
    Ok((linework, storeys.len()))
}

/// The unit that a value of `$INSUNITS` stands for, if buildings are drawn in it.
fn metres_in(code: i64) -> Option<f64> {
    let units =
        [(1, 0.0254), (2, 0.3048), (4, 0.001), (5, 0.01), (6, 1.0), (10, 0.9144), (14, 0.1), (21, 1200.0 / 3937.0)];
    units.iter().find(|unit| unit.0 == code).map(|unit| unit.1)
}

impl<'a> Reader<'a> {
    fn entities(&mut self, records: &'a [Record<'a>], placing: &Placing) -> Result<()> {
        for entity in records.chunk_by(|_, next| matches!(next.kind(), "VERTEX" | "ATTRIB")) {
            let (record, vertices) = (entity[0], &entity[1..]);
            let done = self
                .spend(entity.iter().map(|record| record.0.len()).sum())
                .and_then(|()| self.entity(record, vertices, placing));
            done.map_err(
                |error| if error.location().is_some() { error } else { error.on(self.text, record.kind(), "") },
            )?;
        }
        Ok(())
    }

    fn spend(&mut self, values: usize) -> Result<()> {
        self.placed = self.placed.saturating_add(values).saturating_add(10);
        if self.placed > MAX_PLACED {
            return Err(Error::limit(
                "the drawing passes the limit of 40 million values, once its blocks are put in place",
            ));
        }
        Ok(())
    }

    /// `vertices` are those of a polyline, or the attributes of a block.
    fn entity(&mut self, entity: Record<'a>, vertices: &[Record<'a>], placing: &Placing) -> Result<()> {
        // In paper space, or invisible.
        if entity.has_flag(67, 1) && self.open.is_empty() || entity.has_flag(60, 1) {
            return Ok(());
        }
        let is_inherited = matches!(entity.text(8), "" | "0");
        let layer =
            if is_inherited { placing.layer.clone().unwrap_or_else(|| "0".into()) } else { plain(entity.text(8)) };
        // A block on a layer that is only off still shows what it has on other layers.
        if self.hidden.get(&layer.to_lowercase()).is_some_and(|&is_frozen| is_frozen || entity.kind() != "INSERT") {
            self.missed.insert(layer);
            return Ok(());
        }
        let kind = entity.kind();
        if matches!(kind, "INSERT" | "DIMENSION") {
            let placing = Placing { layer: Some(layer), ..placing.clone() };
            vertices.iter().try_for_each(|&attribute| self.entity(attribute, &[], &placing))?;
            return self.insert(entity, placing);
        }
        let mut names: Vec<String> = [Some(layer), placing.symbol.clone()].into_iter().flatten().collect();
        if is_inherited {
            names.reverse();
        }
        if placing.is_note || kind == "LEADER" {
            names = vec!["dimensions".into()];
        }
        let (group, z) = (Group { names, style: String::new() }, placing.z + storeys::height(entity));
        if !self.storey.contains(&z) {
            return Ok(());
        }
        if let Some(paths) = curves::paths(entity, vertices, placing.place) {
            let group = self.linework.group(group)?;
            self.heights.note(&self.linework.groups[group], group, entity, z);
            paths.iter().try_for_each(|(path, ink)| self.linework.draw(group, *ink, path, &placing.clip))?;
        } else if let Some(labels) = text::labels(entity) {
            let group = self.linework.group(group)?;
            let labels = labels.into_iter().map(|label| Label { group, ..label.placed(placing.place) });
            labels.filter(|label| placing.clip.holds(label.at)).try_for_each(|label| self.linework.write(label))?;
        } else if !HARMLESS.split_whitespace().any(|known| known == kind) {
            *self.unread.entry(quoted(kind)).or_default() += 1;
        }
        Ok(())
    }

    fn insert(&mut self, entity: Record<'a>, mut placing: Placing) -> Result<()> {
        let key = entity.text(2).to_lowercase();
        let name = plain(self.originals.get(&key).unwrap_or(&entity.text(2)));
        let is_dimension = entity.kind() == "DIMENSION";
        let is_reference = |block: &&Block| block.head.has_flag(70, 4) && block.entities.len() <= 1;
        let Some(block @ &Block { head, entities, .. }) = self.blocks.get(&key).filter(|block| !is_reference(block))
        else {
            if !is_dimension {
                *self.unread.entry(format!("the missing block {}", quoted(&name))).or_default() += 1;
            }
            return Ok(());
        };
        if self.open.contains(&key) {
            return Err(Error::input(format!(
                "the block {} holds itself: blocks are nested in a circle",
                quoted(&name)
            )));
        }
        if self.open.len() == MAX_DEPTH {
            return Err(Error::limit(format!("the blocks pass the limit of {MAX_DEPTH} within one another")));
        }
        if *block.is_telling.get_or_init(|| is_telling(&name)) {
            placing.symbol = Some(name);
        }
        self.open.push(key);
        if is_dimension {
            self.entities(entities, &Placing { is_note: true, ..placing })?;
        } else {
            let turned = placing.place
                * curves::plane(entity)
                * Affine::rotate(entity.number(50).to_radians()).then_translate(entity.point(10).to_vec2());
            let scaled = Affine::scale_non_uniform(entity.number_or(41, 1.0), entity.number_or(42, 1.0))
                * Affine::translate(-head.point(10).to_vec2());
            let [cols, rows] = [70, 71].map(|code| (entity.number(code) as usize).max(1));
            self.spend(cols.saturating_mul(rows).saturating_mul(10))?;
            placing.z += entity.number(30) * entity.number_or(230, 1.0).signum();
            if let Some(ring) = self.clips.get(entity.text(360)).filter(|_| cols * rows == 1) {
                self.linework.spend(ring.len())?;
                placing.clip = placing.clip.within(&[ring.iter().map(|&at| turned * scaled * at).collect()]);
            }
            for copy in 0..cols * rows {
                let shift =
                    Vec2::new((copy % cols) as f64 * entity.number(44), (copy / cols) as f64 * entity.number(45));
                placing.place = turned * Affine::translate(shift) * scaled;
                self.entities(entities, &placing)?;
            }
        }
        self.open.pop();
        Ok(())
    }
}
