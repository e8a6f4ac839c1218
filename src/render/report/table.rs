//! A table of the page, in a section of its own.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::plan::Plan;
use crate::render::picture::{Colour, escape};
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

/// What one cell of a table holds, as HTML. Text can only get in escaped.
#[derive(Debug, Default)]
pub(super) struct Entry {
    html: String,
    /// The number of the camera that its row is about.
    camera: Option<usize>,
}

impl<Text: AsRef<str>> From<Text> for Entry {
    fn from(text: Text) -> Self {
        Self::markup(escape(text.as_ref()))
    }
}

impl Entry {
    fn markup(html: String) -> Self {
        Self { html, camera: None }
    }

    pub(super) fn bold(text: &str) -> Self {
        Self::markup(format!("<b>{}</b>", escape(text)))
    }

    /// `text` over a smaller `remark`, unless either is empty.
    pub(super) fn remarked(text: &str, remark: &str) -> Self {
        match (text.is_empty(), remark.is_empty()) {
            (false, false) => Self::markup(format!("{} <small>{}</small>", escape(text), escape(remark))),
            _ => [text, remark].concat().into(),
        }
    }

    pub(super) fn lines(lines: impl Iterator<Item = String>) -> Self {
        Self::markup(Vec::from_iter(lines.map(|line| escape(&line))).join("<br>"))
    }

    pub(super) fn html(self) -> String {
        self.html
    }

    /// Text that tells of a failure.
    pub(super) fn alarm(text: &str) -> Self {
        Self::markup(format!("<strong>{}</strong>", escape(text)))
    }

    /// A camera's badge, which shows its view on the floor.
    pub(super) fn camera(number: usize, colour: Colour) -> Self {
        let attributes = format!(r#"type="button" style="background:{colour}" aria-label="Show camera {number}""#);
        Self { html: format!("<button {attributes}>{number}</button>"), camera: Some(number) }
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
) -> String {
    let rows: Vec<_> = rows.take(if count > 0 { MOST_ROWS } else { usize::MAX }).collect();
    let used: Vec<usize> = (0..WIDTH).filter(|&column| rows.iter().any(|row| !row[column].html.is_empty())).collect();
    let parts = columns.map(|column| match column {
        Column::Plain(heading) => (heading, ""),
        Column::Words(heading) => (heading, r#" class="words""#),
        Column::Number(heading) => (heading, r#" class="number""#),
    });
    let head: String =
        used.iter().map(|&at| format!(r#"<th scope="col"{}>{}</th>"#, parts[at].1, parts[at].0)).collect();
    let mut html = format!("<div class=\"scroll\"><table>\n<thead><tr>{head}</tr></thead>\n<tbody>\n");
    for row in &rows {
        let camera = row[0].camera.map(|number| format!(r#" data-camera="{number}""#)).unwrap_or_default();
        let class = |at: usize| match columns[at] {
            Column::Words(_) if row[at].html.len() <= SHORT => "",
            _ => parts[at].1,
        };
        let cells: String = used.iter().map(|&at| format!("<td{}>{}</td>", class(at), row[at].html)).collect();
        html += &format!("<tr{camera}>{cells}</tr>\n");
    }
    html += "</tbody></table></div>\n";
    if count > rows.len() {
        html += &note(&format!("These are the first {} of {}.", rows.len(), whole(count as u64)));
    }
    html
}

/// Users' `text` as HTML, with its line ends.
pub(super) fn paragraph(text: &str) -> String {
    Vec::from_iter(text.trim().lines().map(escape)).join("<br>")
}

/// A link that saves `bytes` as the file `name`.
pub(super) fn download(name: &str, label: &str, bytes: impl AsRef<[u8]>) -> String {
    let kind = if name.ends_with(".csv") { "text/csv;charset=utf-8" } else { "application/octet-stream" };
    let data = BASE64_STANDARD.encode(bytes);
    format!("<a class=\"download\" download=\"{name}\" href=\"data:{kind};base64,{data}\">{label}</a>\n")
}

pub(super) fn note(text: &str) -> String {
    format!("<p class=\"note\">{}</p>\n", escape(text))
}

/// `content`, which is HTML, under a `heading` and the `remark` that explains it.
pub(super) fn section(id: &str, heading: &str, remark: &str, content: &str) -> String {
    format!("<section id=\"{id}\">\n<h2>{heading}</h2>\n{}{content}</section>\n", note(remark))
}
