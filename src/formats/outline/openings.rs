//! Moves each door and window onto the centre line of its wall, and plugs the gap that it stands in.

use floorsight_geometry::Region;
use floorsight_geometry::near::Near;
use kurbo::Line;

use super::Solid;
use super::runs::{JUNCTION, Run, first_met, way};

/// In metres: how thick an opening is that lies in no run, and how far one may stand off the face of its wall.
const THICKNESS: f64 = 0.1;
const STANDOFF: f64 = 0.15;

/// In metres: an opening takes a frame up to this wide, and a wider one up to a jamb's width is made up with wall.
const FRAME: f64 = 0.12;
const JAMB: f64 = 0.4;

/// The sine of the greatest angle between an opening and its wall.
const ASKEW: f64 = 0.15;

/// The most openings in a row that take their wall from their neighbours.
const LONGEST_ROW: usize = 12;

/// The `openings` in their walls, and the solid that closes them.
pub(super) fn seated(solid: &Solid, glass: &Region, openings: &[Line]) -> (Vec<Line>, Region) {
    let mut plugs = hosted(solid.runs(), openings);
    let caps = plugs.iter().flat_map(|plug| {
        let corners = plug.outline();
        [Line::new(corners[1], corners[2]), Line::new(corners[3], corners[0])]
    });
    let (caps, panes) = (Near::new(caps.collect(), 0.5), Near::new(glass.edges().collect(), 0.5));
    let (mut lines, mut links) = (Vec::new(), Vec::new());
    for (id, plug) in plugs.iter_mut().enumerate() {
        let (inset, width) = (FRAME.min(plug.line.length() / 4.0), plug.thickness / 3.0);
        let [first, last] = plug.ends().map(|(end, out)| {
            let start = end - out * inset;
            if solid.contains(start) {
                return (end, end);
            }
            let jamb = first_met(&solid.edges, start, out, width, inset + JAMB).map(|ahead| ahead - inset);
            let others = [&caps, &panes].map(|edges| first_met(edges, end + out * 1e-3, out, width, JAMB));
            let Some(gap) = others.into_iter().chain([jamb]).flatten().reduce(f64::min) else {
                let neighbours =
                    caps.within(end, JAMB).filter(|cap| cap / 2 != id).map(|cap| caps.lines[cap].midpoint());
                let feet =
                    [&solid.edges, &panes].into_iter().filter_map(|edges| edges.nearest(end, JAMB)).chain(neighbours);
                let foot = feet.min_by(|a, b| a.distance(end).total_cmp(&b.distance(end)));
                let out =
                    foot.and_then(|foot| Some((foot - end).normalize()).filter(|way| way.is_finite())).unwrap_or(out);
                let link = |foot| Line::new(end - out * THICKNESS / 2.0, foot + out * solid.tolerance);
                links.extend(foot.map(|foot| Run { line: link(foot), thickness: THICKNESS.min(plug.thickness) }));
                return (end, end);
            };
            // The plug goes a little into the jamb, so that no slit is left.
            (
                if jamb == Some(gap) && gap <= FRAME { end + out * gap } else { end },
                end + out * (gap + solid.tolerance / 2.0),
            )
        });
        lines.push(Line::new(first.0, last.0));
        plug.line = Line::new(first.1, last.1);
    }
    (lines, Region::of_rings(plugs.iter().chain(&links).map(|plug| plug.outline())))
}

/// Each of `openings` as a piece of the run that it carries on.
fn hosted(mut runs: Vec<Run>, openings: &[Line]) -> Vec<Run> {
    let mut plugs: Vec<Option<Run>> = vec![None; openings.len()];
    for _ in 0..LONGEST_ROW {
        let near = Near::new(runs.iter().map(|run| run.line).collect(), 1.0);
        let mut found = Vec::new();
        for (plug, &opening) in plugs.iter_mut().zip(openings).filter(|(plug, _)| plug.is_none()) {
            let hosts = near.around(opening, JUNCTION).into_iter().filter_map(|id| within(runs[id], opening));
            *plug = hosts.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, plug)| plug);
            found.extend(*plug);
        }
        runs = found;
    }
    plugs.iter().zip(openings).map(|(plug, &line)| plug.unwrap_or(Run { line, thickness: THICKNESS })).collect()
}

/// How badly `opening` fits `run`, and where it would lie in it, unless it is not in line with it.
fn within(run: Run, opening: Line) -> Option<(f64, Run)> {
    let (start, ahead) = (run.line.p0, way(run.line));
    let [a, b] = [opening.p0, opening.p1].map(|end| ahead.dot(end - start));
    let apart = (a.min(b) - run.line.length()).max(-a.max(b)).max(0.0);
    let aside = [opening.p0, opening.p1].map(|end| ahead.cross(end - start).abs() - run.thickness / 2.0);
    let (aside, is_parallel) = (aside[0].max(aside[1]), ahead.cross(way(opening)).abs() <= ASKEW);
    // A wall with two faces is likelier than a lone line beside it, and a long one than a stub.
    let misfit = 3.0 * aside.max(0.0) + apart - run.thickness.min(0.1) - run.line.length().min(1.0) / 10.0;
    let plug = Run { line: Line::new(start + ahead * a, start + ahead * b), ..run };
    (is_parallel && aside <= STANDOFF && apart <= 2.0 * JAMB).then_some((misfit, plug))
}
