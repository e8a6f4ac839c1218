//! The model space of a DXF file, with its blocks put in place. Layers that are off or frozen are left out.

mod curves;
mod tags;
mod text;

use std::collections::{BTreeMap, BTreeSet};

use kurbo::{Affine, Vec2};
use rustc_hash::FxHashMap;

pub(in crate::formats) use self::tags::BINARY;
use self::tags::Record;
use self::text::plain;
use super::label::Label;
use super::names::{Use, guess};
use super::sheet::{Group, Ink, Sheet, bounds};
use crate::error::{Error, Result};
use crate::formats::text::{counted, quoted};
use crate::message::Hint;

/// The most blocks within one another.
const MAX_DEPTH: usize = 64;

/// The most values that are gone through, counting those of a block each time it is placed.
const MAX_PLACED: usize = 40_000_000;

/// Entities that may hold walls and that are not read.
const UNREAD: [&str; 7] = ["3DSOLID", "ACAD_PROXY_ENTITY", "BODY", "MESH", "POLYLINE", "REGION", "IMAGE"];

struct Block<'a> {
    head: Record<'a>,
    entities: &'a [Record<'a>],
}

/// Where the entities of a block go.
#[derive(Clone, Default)]
struct Placing {
    place: Affine,
    /// The layer of the entities that are on layer 0.
    layer: Option<String>,
    /// The nearest block whose name says what it is.
    symbol: Option<String>,
    /// Part of a dimension, whatever its layer says.
    is_note: bool,
}

struct Reader<'a> {
    text: &'a str,
    blocks: FxHashMap<String, Block<'a>>,
    /// The layers that are off or frozen, and which are frozen.
    hidden: FxHashMap<String, bool>,
    /// The hidden layers that hold something, and whose names speak of walls or doors.
    missed: BTreeSet<String>,
    unread: BTreeMap<String, usize>,
    /// The blocks that are being placed.
    open: Vec<String>,
    placed: usize,
    sheet: Sheet,
}

/// The layers in `shown` are read even if they are off.
pub(super) fn read(bytes: &[u8], shown: &[&str]) -> Result<Sheet> {
    let text = tags::text(bytes)?;
    let tags = tags::tags(&text)?;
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
        text: &text,
        blocks: blocks
            .map(|block| (block[0].text(2).to_lowercase(), Block { head: block[0], entities: &block[1..] }))
            .collect(),
        hidden,
        missed: BTreeSet::new(),
        unread: BTreeMap::new(),
        open: Vec::new(),
        placed: 0,
        sheet: Sheet::default(),
    };
    reader.entities(section("ENTITIES"), &Placing::default())?;
    let Reader { mut sheet, missed, unread, .. } = reader;
    if !missed.is_empty() {
        let layers = super::groups::listed(missed.iter().map(|layer| quoted(layer)));
        sheet.warnings.push(format!(
            "left out layers that are off or frozen ({layers}); {} reads one",
            Hint::Legend.set("NAME=KIND")
        ));
    }
    let unread =
        super::groups::listed(unread.iter().map(|(what, &count)| format!("{what} ({})", counted(count, "time"))));
    let help = "export the plan as plain 2D lines in model space, with its references bound";
    // The frame is the same whatever the legend, so that a saved plan finds its drawing where it was.
    let is_asked = Vec::from_iter(
        sheet.groups.iter().map(|group| group.names.iter().any(|name| asked.contains_key(&name.to_lowercase()))),
    );
    let frame = |with_asked: bool| {
        let marks = sheet.marks.iter().filter(|mark| with_asked || !is_asked[mark.group]);
        bounds(marks.flat_map(|mark| mark.points())).filter(|frame| frame.area() > 0.0)
    };
    let frame = frame(false).or_else(|| frame(true));
    sheet.frame = frame.ok_or_else(|| {
        let others = if unread.is_empty() { String::new() } else { format!(", only {unread}") };
        Error::input(format!("the model space of the DXF has no lines that span an area{others}")).with_help(help)
    })?;
    sheet
        .warnings
        .extend((!unread.is_empty()).then(|| format!("could not read {unread}; if walls are missing, {help}")));
    let units = section("HEADER").first().and_then(|header| header.parts(9).find(|part| part.kind() == "$INSUNITS"));
    sheet.unit = units.and_then(|units| metres_in(units.number(70) as i64));
    Ok(sheet)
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
                "the DXF passes the limit of 40 million values, once its blocks are put in place",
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
            if !self.missed.contains(&layer) && matches!(guess(&layer), Use::Wall | Use::Door) {
                self.missed.insert(layer);
            }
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
        let (group, scale) = (Group { names, style: String::new() }, placing.place.determinant().abs().sqrt());
        if let Some((path, mut ink)) = curves::path(entity, vertices) {
            if let Ink::Pen { width, .. } = &mut ink {
                *width *= scale;
            }
            let group = self.sheet.group(group)?;
            self.sheet.draw(group, ink, &(placing.place * path), None)?;
        } else if let Some(labels) = text::labels(entity) {
            let group = self.sheet.group(group)?;
            labels
                .into_iter()
                .try_for_each(|label| self.sheet.write(Label { group, ..label.placed(placing.place) }))?;
        } else if UNREAD.contains(&kind) || kind.starts_with("AEC_") {
            *self.unread.entry(quoted(kind)).or_default() += 1;
        }
        Ok(())
    }

    fn insert(&mut self, entity: Record<'a>, mut placing: Placing) -> Result<()> {
        let (name, key) = (plain(entity.text(2)), entity.text(2).to_lowercase());
        let is_dimension = entity.kind() == "DIMENSION";
        let is_reference = |block: &&Block| block.head.has_flag(70, 4) && block.entities.len() <= 1;
        let Some(&Block { head, entities }) = self.blocks.get(&key).filter(|block| !is_reference(block)) else {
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
        if matches!(guess(&name), Use::Door | Use::Glass | Use::Camera) {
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
