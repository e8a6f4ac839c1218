//! The plot of coverage against added cameras or money: where does more stop paying?

use super::frame::round_numbers;
use super::markup::{Type, disc, moved, plate, round, shape};
use super::palette::{BLUE, INK, MUTED, RULE};
use super::space::{Point, Rectangle};
use crate::analysis::{CameraAnswer, CurvePoint, Status};
use crate::render::words;

pub(in crate::render) const PLOT_HEIGHT: f64 = 280.0;
const SMALL: Type = Type::new(12.0, MUTED);

/// The curve of `answer`, as SVG elements that fill `width` by [`PLOT_HEIGHT`] pixels.
pub(in crate::render) fn plot(answer: &CameraAnswer, width: f64) -> String {
    let (curve, spent) = (&answer.curve, |point: &CurvePoint| point.budget.unwrap_or(point.cameras as f64));
    let area = Rectangle { left: 70.0, top: 44.0, right: width - 32.0, bottom: PLOT_HEIGHT - 46.0 };
    let most = curve.last().map_or(1.0, |point| spent(point).max(1.0));
    let spacing = (area.right - area.left) / most;
    let at = |spent: f64, percent: f64| Point {
        x: area.left + spent * spacing,
        y: area.bottom - percent / 100.0 * (area.bottom - area.top),
    };
    let line = |percent: fn(&CurvePoint) -> Option<f64>| {
        let points = curve.iter().filter_map(|point| Some(at(spent(point), percent(point)?)));
        points.map(|Point { x, y }| format!("{},{} ", round(x), round(y))).collect::<String>()
    };
    let title = match (curve.iter().any(|point| point.budget.is_some()), &answer.currency) {
        (false, _) => "cameras added".to_owned(),
        (true, None) => "budget".to_owned(),
        (true, Some(currency)) => format!("budget, {currency}"),
    };
    let mut content = axes(area, most, spacing, &title);
    if curve.iter().any(|point| point.percent != point.percent_bound) {
        let dashes = format!(r#"fill="none" stroke="{MUTED}" stroke-width="1.5" stroke-dasharray="5 4""#);
        content += &format!(r#"<polyline points="{}" {dashes}/>"#, line(|point| point.percent_bound));
        content += &format!(r#"<path d="M{} 12h24" {dashes}/>"#, area.right - 158.0);
        content += &SMALL.write(area.right - 128.0, 12.0, "at most, where unproven");
    }
    let found = line(|point| point.percent);
    if found.is_empty() {
        let x = (area.left + area.right) / 2.0;
        return content + &SMALL.centred().write(x, at(0.0, 62.5).y, "No answer meets the requirements");
    }
    content += &format!(r#"<polyline points="{found}" fill="none" stroke="{BLUE}" stroke-width="2.5"/>"#);
    let (apart, mut free_from) = ((area.right - area.left) / (curve.len().max(2) - 1) as f64, 0.0);
    for point in curve {
        let Some(percent) = point.percent else { continue };
        let (place, fill) = (at(spent(point), percent), if point.status == Status::Optimal { BLUE } else { "#fff" });
        if apart >= 5.0 {
            content += &moved(place, &disc((apart / 3.0).min(4.0), fill, BLUE, 1.5));
        }
        if place.x >= free_from {
            free_from = place.x + 44.0;
            let x = place.x + if spent(point) == 0.0 { 4.0 } else { 0.0 };
            let text = words::percent(percent);
            let writing = Type::new(11.0, INK).centred();
            let label = plate(writing.width(&text) + 4.0, 13.0, "#fff", "none") + &writing.write(0.0, 0.0, &text);
            content += &moved(Point { x, y: place.y - 15.0 }, &label);
        }
    }
    content
}

/// The least round number of cameras or of money that is `room` pixels long.
fn stride(spacing: f64, room: f64) -> usize {
    round_numbers().find(|&points| points >= 1.0 && points * spacing >= room).map_or(1, |points| points as usize)
}

fn axes(area: Rectangle, most: f64, spacing: f64, title: &str) -> String {
    let Rectangle { left, top, right, bottom } = area;
    let mut content = Type::new(13.0, INK).bold().write(24.0, 12.0, "Share of the floor seen");
    for quarter in 0..=4 {
        let y = round(bottom - f64::from(quarter) / 4.0 * (bottom - top));
        content += &shape(&format!("M{left} {y}H{right}"), "none", if quarter == 0 { MUTED } else { RULE }, 1.0);
        content += &SMALL.flush_right().write(left - 16.0, y, &format!("{}%", 25 * quarter));
    }
    let room = SMALL.width(&words::whole(most as u64)).max(10.0) + 20.0;
    for spent in (0..=most as u64).step_by(stride(spacing, room)) {
        let x = round(left + spent as f64 * spacing);
        content += &shape(&format!("M{x} {bottom}v4"), "none", MUTED, 1.0);
        content += &SMALL.centred().write(x, bottom + 14.0, &words::whole(spent));
    }
    content + &SMALL.centred().write((left + right) / 2.0, bottom + 34.0, title)
}
