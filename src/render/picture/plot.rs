//! The plot of coverage against added cameras: where does one more camera stop paying?

use super::frame::round_numbers;
use super::markup::{Type, disc, moved, plate, round, shape};
use super::palette::{BLUE, INK, MUTED, RULE};
use super::space::{Point, Rectangle};
use crate::analysis::{CurvePoint, Status};
use crate::render::words;

pub(in crate::render) const PLOT_HEIGHT: f64 = 280.0;
const SMALL: Type = Type::new(12.0, MUTED);

/// SVG elements that fill `width` by [`PLOT_HEIGHT`] pixels.
pub(in crate::render) fn plot(curve: &[CurvePoint], width: f64) -> String {
    let area = Rectangle { left: 70.0, top: 44.0, right: width - 32.0, bottom: PLOT_HEIGHT - 46.0 };
    let most = curve.last().map_or(1, |point| point.cameras.max(1));
    let spacing = (area.right - area.left) / most as f64;
    let at = |cameras: usize, percent: f64| Point {
        x: area.left + cameras as f64 * spacing,
        y: area.bottom - percent / 100.0 * (area.bottom - area.top),
    };
    let line = |percent: fn(&CurvePoint) -> Option<f64>| {
        let points = curve.iter().filter_map(|point| Some(at(point.cameras, percent(point)?)));
        points.map(|Point { x, y }| format!("{},{} ", round(x), round(y))).collect::<String>()
    };
    let mut content = axes(area, most, spacing);
    if curve.iter().any(|point| point.percent != point.percent_bound) {
        let dashes = format!(r#"fill="none" stroke="{MUTED}" stroke-width="1.5" stroke-dasharray="5 4""#);
        content += &format!(r#"<polyline points="{}" {dashes}/>"#, line(|point| point.percent_bound));
        content += &format!(r#"<path d="M{} 12h24" {dashes}/>"#, area.right - 158.0);
        content += &SMALL.write(area.right - 128.0, 12.0, "at most, where unproven");
    }
    let found = line(|point| point.percent);
    if found.is_empty() {
        let x = (area.left + area.right) / 2.0;
        return content + &SMALL.centred().write(x, at(0, 62.5).y, "No answer meets the requirements");
    }
    content += &format!(r#"<polyline points="{found}" fill="none" stroke="{BLUE}" stroke-width="2.5"/>"#);
    let every = stride(spacing, 44.0);
    for point in curve {
        let Some(percent) = point.percent else { continue };
        let (place, fill) = (at(point.cameras, percent), if point.status == Status::Optimal { BLUE } else { "#fff" });
        if spacing >= 5.0 {
            content += &moved(place, &disc((spacing / 3.0).min(4.0), fill, BLUE, 1.5));
        }
        if point.cameras % every == 0 {
            let x = place.x + if point.cameras == 0 { 4.0 } else { 0.0 };
            let text = words::percent(percent);
            let writing = Type::new(11.0, INK).centred();
            let label = plate(writing.width(&text) + 4.0, 13.0, "#fff", "none") + &writing.write(0.0, 0.0, &text);
            content += &moved(Point { x, y: place.y - 15.0 }, &label);
        }
    }
    content
}

/// The least round number of points that lie `room` pixels apart.
fn stride(spacing: f64, room: f64) -> usize {
    round_numbers().find(|&points| points >= 1.0 && points * spacing >= room).map_or(1, |points| points as usize)
}

fn axes(area: Rectangle, most: usize, spacing: f64) -> String {
    let Rectangle { left, top, right, bottom } = area;
    let mut content = Type::new(13.0, INK).bold().write(24.0, 12.0, "Share of the floor seen");
    for quarter in 0..=4 {
        let y = round(bottom - f64::from(quarter) / 4.0 * (bottom - top));
        content += &shape(&format!("M{left} {y}H{right}"), "none", if quarter == 0 { MUTED } else { RULE }, 1.0);
        content += &SMALL.flush_right().write(left - 16.0, y, &format!("{}%", 25 * quarter));
    }
    for cameras in (0..=most).step_by(stride(spacing, 30.0)) {
        let x = round(left + cameras as f64 * spacing);
        content += &shape(&format!("M{x} {bottom}v4"), "none", MUTED, 1.0);
        content += &SMALL.centred().write(x, bottom + 14.0, &cameras.to_string());
    }
    content + &SMALL.centred().write((left + right) / 2.0, bottom + 34.0, "cameras added")
}
