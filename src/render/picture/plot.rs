//! The plot of coverage against added cameras or money: where does more stop paying?

use kurbo::{Point, Rect};

use super::frame::round_numbers;
use super::list::{Figure, line_data, round};
use super::paint::Paint;
use super::palette::{BLUE, INK, MUTED, RULE, WHITE};
use super::writing::Type;
use crate::analysis::{CameraAnswer, CurvePoint, Status};
use crate::render::words;

pub(in crate::render) const PLOT_HEIGHT: f64 = 280.0;
const SMALL: Type = Type::new(12.0, MUTED);

/// The curve of `answer`, in `width` by [`PLOT_HEIGHT`] pixels.
pub(in crate::render) fn plot(answer: &CameraAnswer, width: f64) -> Figure {
    let (curve, spent) = (&answer.curve, |point: &CurvePoint| point.budget.unwrap_or(point.cameras as f64));
    let area = Rect::new(70.0, 44.0, width - 32.0, PLOT_HEIGHT - 46.0);
    let most = curve.last().map_or(1.0, |point| spent(point).max(1.0));
    let spacing = area.width() / most;
    let at =
        |spent: f64, percent: f64| Point { x: area.x0 + spent * spacing, y: area.y1 - percent / 100.0 * area.height() };
    let line = |percent: fn(&CurvePoint) -> Option<f64>| {
        line_data(curve.iter().filter_map(|point| Some(at(spent(point), percent(point)?))))
    };
    let title = match (curve.iter().any(|point| point.budget.is_some()), &answer.currency) {
        (false, _) => "cameras added".to_owned(),
        (true, None) => "budget".to_owned(),
        (true, Some(currency)) => format!("budget, {currency}"),
    };
    let mut content = axes(area, most, spacing, &title);
    if curve.iter().any(|point| point.percent != point.percent_bound) {
        let lines = line(|point| point.percent_bound) + &format!("M{} 12h24", area.x1 - 158.0);
        content.push(Figure::path(lines, Paint::line(MUTED, 1.5).dashed()));
        content.push(SMALL.write(area.x1 - 128.0, 12.0, "at most, where unproven"));
    }
    content.push(match line(|point| point.percent) {
        none if none.is_empty() => {
            SMALL.centred().write(area.center().x, at(0.0, 62.5).y, "No answer meets the requirements")
        }
        found => Figure::path(found, Paint::line(BLUE, 2.5)),
    });
    let (apart, mut free_from) = (area.width() / (curve.len().max(2) - 1) as f64, 0.0);
    for point in curve {
        let Some(percent) = point.percent else { continue };
        let (place, fill) = (at(spent(point), percent), if point.status == Status::Optimal { BLUE } else { WHITE });
        if apart >= 5.0 {
            content.push(Figure::disc((apart / 3.0).min(4.0), Paint::solid(fill).edge(BLUE, 1.5)).moved(place));
        }
        if place.x >= free_from {
            free_from = place.x + 44.0;
            let x = place.x + if spent(point) == 0.0 { 4.0 } else { 0.0 };
            let text = words::percent(percent);
            let writing = Type::new(11.0, INK).centred();
            let plate = Figure::plate(writing.width(&text) + 4.0, 13.0, Paint::solid(WHITE));
            content.push((plate + writing.write(0.0, 0.0, &text)).moved((x, place.y - 15.0)));
        }
    }
    Figure::from_iter(content)
}

/// The least round number of cameras or of money that is `room` pixels long.
fn stride(spacing: f64, room: f64) -> usize {
    round_numbers().find(|&points| points >= 1.0 && points * spacing >= room).map_or(1, |points| points as usize)
}

fn axes(area: Rect, most: f64, spacing: f64, title: &str) -> Vec<Figure> {
    let Rect { x0: left, x1: right, y1: bottom, .. } = area;
    let mut content = vec![Type::new(13.0, INK).bold().write(24.0, 12.0, "Share of the floor seen")];
    for quarter in 0..=4 {
        let y = round(bottom - f64::from(quarter) / 4.0 * area.height());
        let paint = Paint::line(if quarter == 0 { MUTED } else { RULE }, 1.0);
        content.push(Figure::path(format!("M{left} {y}H{right}"), paint));
        content.push(SMALL.flush_right().write(left - 16.0, y, &format!("{}%", 25 * quarter)));
    }
    let room = SMALL.width(&words::whole(most as u64)).max(10.0) + 20.0;
    for spent in (0..=most as u64).step_by(stride(spacing, room)) {
        let x = round(left + spent as f64 * spacing);
        content.push(Figure::path(format!("M{x} {bottom}v4"), Paint::line(MUTED, 1.0)));
        content.push(SMALL.centred().write(x, bottom + 14.0, &words::whole(spent)));
    }
    content.push(SMALL.centred().write(area.center().x, bottom + 34.0, title));
    content
}
