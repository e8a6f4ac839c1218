//! A site plan: ground in the open, with buildings that are seen from above.
//!
//! Its lines are kerbs, bays and contours, so none is taken for a wall by its looks. A building is the square-cornered
//! shape under a label that names one, or a shape on a layer of buildings or of walls.

use std::collections::BTreeMap;

use floorsight_geometry::{REACH, Region, hull};
use kurbo::{Affine, Point, Rect};

use super::groups::Uses;
use super::label::Label;
use super::linework::{Ink, Linework, Mark, bounds};
use super::looks::PAPER;
use super::names::Use;
use super::titles::{is_boundary, is_building, is_paving, is_roof, speak_of_site};
use super::trace::drawn;
use crate::error::{Error, Result};
use crate::formats::outline::{Found, Layout, squareness};
use crate::message::Hint;

/// In square metres: the smallest building, and the largest that only a label tells of.
const SMALLEST: f64 = 12.0;
const LARGEST: f64 = 50_000.0;

/// So much of the outline of a building that only a label tells of runs in two directions.
const SQUARE: f64 = 0.85;

/// In metres: the widest gap in an outline, and between the lines that hatch a roof.
const SLIP: f64 = 0.2;
const HATCH: f64 = 1.5;

/// In metres: how far the ground reaches past the buildings and the paving, if no line bounds it.
const MARGIN: f64 = 12.0;

/// No more labels are looked under, and a group with more points is a texture.
const MOST_LABELS: usize = 200;
const MOST_POINTS: usize = 50_000;

/// Whether `linework` shows a site, and not the inside of a building.
pub(super) fn is_shown(linework: &Linework, uses: &Uses) -> bool {
    let layers = linework.groups.iter().flat_map(|group| &group.names).map(String::as_str);
    // A wall and a door may show from under the roofs.
    let has_rooms = uses.marks(linework, &[Use::Wall]).count() > linework.marks.len() / 50
        && (uses.has(linework, Use::Door) || uses.has(linework, Use::Opening));
    !has_rooms && speak_of_site(linework.labels.iter().map(|label| label.text.as_str()).chain(layers))
}

/// The ground and the buildings of `linework`, which is in metres. A `crop` is the edge of the ground.
pub(super) fn trace(
    linework: &mut Linework,
    uses: &Uses,
    crop: Option<Rect>,
    warnings: &mut Vec<String>,
) -> Result<Found> {
    let sheet = crop.unwrap_or(linework.frame);
    if sheet.size().max_side() > REACH {
        let help = format!("check the scale, or keep a part with {}", Hint::Crop.named());
        return Err(Error::limit("the site passes the limit of 10 km").with_help(help));
    }
    let place = Affine::translate(sheet.center().to_vec2());
    linework.transform(place.inverse());
    let (linework, sheet) = (&*linework, Region::rect(place.inverse().transform_rect_bbox(sheet)));
    let groups = groups(linework);
    let named = |is_wanted: &dyn Fn(usize) -> bool| {
        let marks = groups.iter().filter(|(group, _)| is_wanted(**group)).map(|(_, marks)| inked(marks));
        Region::union_all(&Vec::from_iter(marks)).closed(SLIP).filled()
    };
    let is_called = |group: usize, test: fn(&str) -> bool| {
        !uses.is_given(group) && linework.groups[group].names.iter().any(|name| test(name))
    };
    let layered =
        named(&|group| uses.of[group] == Use::Wall || is_called(group, is_building) || is_called(group, is_roof));
    let labelled = labelled(&groups, uses, &linework.labels);
    // Lines that enclose nothing are fences and kerbs.
    let mut buildings = layered.union(&labelled).offset_mitred(-0.5).offset_mitred(0.5).intersection(&sheet).parts();
    buildings.retain(|building| building.area() >= SMALLEST);
    let buildings = Region::union_all(&buildings);
    let plot = named(&|group| is_called(group, is_boundary) || uses.of[group] == Use::Room && uses.is_given(group));
    let plot = plot.largest().filter(|plot| plot.area() > 1.2 * buildings.area().max(0.1 * plot.bounds().area()));
    let (ground, edge) = match plot {
        _ if crop.is_some() => (sheet, "the crop"),
        Some(plot) => (plot, "the boundary of the plot"),
        None => (around(&buildings, linework).unwrap_or(sheet), "a guess, around the buildings and the paving"),
    };
    warnings.push(format!(
        "the drawing is read as a site in the open, whose edge is {edge}; {} sets another",
        Hint::Crop.named()
    ));
    let doubt =
        format!("no building was found on the site; name their outlines with {}", Hint::Legend.set("NAME=wall"));
    let doubts = Vec::from_iter(buildings.is_empty().then_some(doubt));
    Ok(Found { doubts, ..Found::new(Layout::of_site(&ground, &buildings), place) })
}

/// The marks that show, by their groups.
fn groups(linework: &Linework) -> BTreeMap<usize, Vec<&Mark>> {
    let mut groups: BTreeMap<usize, Vec<&Mark>> = BTreeMap::new();
    for mark in linework.marks.iter().filter(|mark| !matches!(mark.ink, Ink::Fill { grey: PAPER.. })) {
        groups.entry(mark.group).or_default().push(mark);
    }
    groups.retain(|_, marks| marks.iter().map(|mark| mark.points().count()).sum::<usize>() <= MOST_POINTS);
    groups
}

fn inked(marks: &[&Mark]) -> Region {
    let region = |mark: &&Mark| match mark.ink {
        Ink::Fill { .. } => Region::even_odd(&mark.lines),
        Ink::Pen { .. } => drawn(&mark.lines[0], 0.0),
    };
    Region::union_all(&Vec::from_iter(marks.iter().map(region)))
}

/// The buildings that `labels` lie on. Each is a tint or a hatching if there is one, or else the smallest outline.
fn labelled(groups: &BTreeMap<usize, Vec<&Mark>>, uses: &Uses, labels: &[Label]) -> Region {
    let labels = Vec::from_iter(labels.iter().filter(|label| is_building(&label.text)).take(MOST_LABELS));
    let mut shapes: Vec<(bool, Region)> = Vec::new();
    for (_, marks) in groups.iter().filter(|(group, _)| !uses.is_given(**group)) {
        let extent = bounds(marks.iter().flat_map(|mark| mark.points())).unwrap_or_default();
        if !labels.iter().any(|label| extent.contains(label.at)) {
            continue;
        }
        // Each step leaves fewer corners, whose offsets would else cross over and over.
        let grown = |region: &Region, metres: f64| region.offset_mitred(metres).simplified(metres / 4.0);
        let labelled = |region: &Region| {
            let is_labelled = |part: &Region| labels.iter().any(|label| part.bounds().contains(label.at));
            region.parts().into_iter().filter(is_labelled)
        };
        let ink = grown(&inked(marks), SLIP / 2.0);
        for tint in labelled(&grown(&grown(&ink, SLIP), HATCH / 2.0 - 1.5 * SLIP)) {
            let tint = tint.offset_mitred(-1.5 * HATCH).offset_mitred(HATCH);
            shapes.extend(tint.filled().parts().into_iter().map(|shape| (false, shape)));
        }
        let faces = labelled(&ink.filled().difference(&ink));
        shapes.extend(faces.map(|face| (true, face.filled().offset_mitred(SLIP / 2.0))));
    }
    shapes.retain(|(_, shape)| (SMALLEST..LARGEST).contains(&shape.area()) && squareness(shape) >= SQUARE);
    shapes.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.area().total_cmp(&b.1.area())));
    let under = |label: &&Label| {
        // The box around a note is no building.
        let holds = |shape: &&Region| shape.area() > 6.0 * label.width * label.height && shape.contains(label.at);
        shapes.iter().map(|(_, shape)| shape).find(holds)
    };
    Region::union_all(labels.iter().filter_map(under)).closed(HATCH)
}

/// The ground around the `buildings` and the labels of paving that lie near them.
fn around(buildings: &Region, linework: &Linework) -> Option<Region> {
    let near = 0.75 * buildings.bounds().size().max_side() + 2.0 * MARGIN;
    let paved = linework.labels.iter().filter(|label| is_paving(&label.text)).map(|label| label.at);
    let paved = paved.take(MOST_LABELS).filter(|&at| buildings.distance(at) < near);
    let corners: Vec<Point> = buildings.rings().flatten().chain(paved).collect();
    (!buildings.is_empty()).then(|| Region::of_rings([hull(corners)]).offset_mitred(MARGIN))
}
