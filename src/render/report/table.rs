//! A table of the page, in a section of its own.

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{Markup, html};

use crate::plan::Plan;
use crate::render::picture::Colour;
use crate::render::words::whole;

/// A longer table is cut, and says so.
const MOST_ROWS: usize = 500;
/// Words of up to this many bytes stay on one line.
const SHORT: usize = 14;

/// A column's heading, and what it holds.
#[derive(Debug, Clone, Copy)]
pub(super) enum Column<'a> {
    /// Short text that stays on one line.
    Plain(&'a str),
    /// Text that may wrap, such as names.
    Words(&'a str),
    Number(&'a str),
}

/// What one cell of a table holds.
#[derive(Debug, Default)]
pub(super) struct Entry {
    pub(super) html: Markup,
    /// The number of the camera that its row is about.
    camera: Option<usize>,
}

impl<Text: AsRef<str>> From<Text> for Entry {
    fn from(text: Text) -> Self {
        Self::markup(html! { (text.as_ref()) })
    }
}

impl Entry {
    fn markup(html: Markup) -> Self {
        Self { html, camera: None }
    }

    pub(super) fn bold(text: &str) -> Self {
        Self::markup(html! { b { (text) } })
    }

    /// `text` over a smaller `remark`, unless either is empty.
    pub(super) fn remarked(text: &str, remark: &str) -> Self {
        match (text.is_empty(), remark.is_empty()) {
            (false, false) => Self::markup(html! { (text) " " small { (remark) } }),
            _ => [text, remark].concat().into(),
        }
    }

    pub(super) fn lines(lines: impl Iterator<Item = String>) -> Self {
        Self::markup(paragraph(&Vec::from_iter(lines).join("\n")))
    }

    /// Text that tells of a failure.
    pub(super) fn alarm(text: &str) -> Self {
        Self::markup(html! { strong { (text) } })
    }

    /// A camera's badge, which shows its view on the floor.
    pub(super) fn camera(number: usize, colour: Colour) -> Self {
        let (style, label) = (format!("background:{colour}"), format!("Show camera {number}"));
        Self {
            html: html! { button type="button" style=(style) aria-label=(label) { (number) } },
            camera: Some(number),
        }
    }
}

/// The length of so many `cells`.
pub(super) fn metres(plan: &Plan, cells: u64) -> Entry {
    plan.units.number(cells as f64 * plan.cell_size).into()
}

/// The area of so many `cells`.
pub(super) fn square_metres(plan: &Plan, cells: u64) -> Entry {
    let cell = plan.units.of_area(plan.cell_size.powi(2));
    format!("{:.1$}", cells as f64 * cell, if cell.fract() == 0.0 { 0 } else { 2 }).into()
}

/// The first of `count` rows, or with a count of 0 all of them. A column with nothing in it is left out.
pub(super) fn table<const WIDTH: usize>(
    columns: [Column; WIDTH],
    rows: impl Iterator<Item = [Entry; WIDTH]>,
    count: usize,
) -> Markup {
    let rows: Vec<_> = rows.take(if count > 0 { MOST_ROWS } else { usize::MAX }).collect();
    lay_out(&columns, rows.as_flattened(), count)
}

/// The table of `entries`, which follow each other row by row.
fn lay_out(columns: &[Column], entries: &[Entry], count: usize) -> Markup {
    let rows = entries.chunks(columns.len());
    let used = Vec::from_iter((0..columns.len()).filter(|&at| rows.clone().any(|row| !row[at].html.0.is_empty())));
    let parts = |at: usize| match columns[at] {
        Column::Plain(heading) => (heading, None),
        Column::Words(heading) => (heading, Some("words")),
        Column::Number(heading) => (heading, Some("number")),
    };
    let class = |at: usize, entry: &Entry| parts(at).1.filter(|&class| class != "words" || entry.html.0.len() > SHORT);
    html! {
        div.scroll { table {
            thead { tr { @for &at in &used { th scope="col" class=[parts(at).1] { (parts(at).0) } } } }
            tbody {
                @for row in rows.clone() {
                    tr data-camera=[row[0].camera] {
                        @for &at in &used { td class=[class(at, &row[at])] { (row[at].html) } }
                    }
                }
            }
        } }
        @if count > rows.len() {
            (note(&format!("These are the first {} of {}.", rows.len(), whole(count as u64))))
        }
    }
}

/// Users' `text`, with its line ends.
pub(super) fn paragraph(text: &str) -> Markup {
    html! { @for (place, line) in text.trim().lines().enumerate() { @if place > 0 { br; } (line) } }
}

/// A link that saves `bytes` as the file `name`.
pub(super) fn download(name: &str, label: &str, bytes: impl AsRef<[u8]>) -> Markup {
    let kind = if name.ends_with(".csv") { "text/csv;charset=utf-8" } else { "application/octet-stream" };
    html! { a.download download=(name) href={ "data:" (kind) ";base64," (BASE64_STANDARD.encode(bytes)) } { (label) } }
}

pub(super) fn note(text: &str) -> Markup {
    html! { p.note { (text) } }
}

/// `content` under a `heading` and the `remark` that explains it.
pub(super) fn section(id: &str, heading: &str, remark: &str, content: Markup) -> Markup {
    html! { section id=(id) { h2 { (heading) } (note(remark)) (content) } }
}
