//! A table of the page, in a section of its own.

use crate::render::picture::escape;
use crate::render::words::whole;

/// A longer table is cut, and says so.
const MOST_ROWS: usize = 500;

/// A column's heading, and what it holds.
#[derive(Debug, Clone, Copy)]
pub(super) enum Column {
    /// Short text that stays on one line.
    Plain(&'static str),
    /// Text that may wrap, such as names.
    Words(&'static str),
    Number(&'static str),
}

/// What one cell of a table holds, as HTML. Text can only get in escaped.
#[derive(Debug, Default)]
pub(super) struct Entry(String);

impl<Text: AsRef<str>> From<Text> for Entry {
    fn from(text: Text) -> Self {
        Self(escape(text.as_ref()))
    }
}

impl Entry {
    /// Text that tells of a failure.
    pub(super) fn alarm(text: &str) -> Self {
        Self(format!("<strong>{}</strong>", escape(text)))
    }

    /// A camera's badge, which shows its view on the floor.
    pub(super) fn camera(number: usize, added: bool) -> Self {
        let class = if added { r#" class="added""# } else { "" };
        Self(format!(r#"<button type="button"{class} aria-label="Show camera {number}">{number}</button>"#))
    }
}

/// The first of `count` rows. A column with nothing in it is left out. If they are `of_cameras`, rows point at them.
pub(super) fn table<const WIDTH: usize>(
    columns: [Column; WIDTH],
    rows: impl Iterator<Item = [Entry; WIDTH]>,
    count: usize,
    of_cameras: bool,
) -> String {
    let rows: Vec<_> = rows.take(MOST_ROWS).collect();
    let used: Vec<usize> = (0..WIDTH).filter(|&column| rows.iter().any(|row| !row[column].0.is_empty())).collect();
    let parts = columns.map(|column| match column {
        Column::Plain(heading) => (heading, ""),
        Column::Words(heading) => (heading, r#" class="words""#),
        Column::Number(heading) => (heading, r#" class="number""#),
    });
    let head: String =
        used.iter().map(|&at| format!(r#"<th scope="col"{}>{}</th>"#, parts[at].1, parts[at].0)).collect();
    let mut html = format!("<div class=\"scroll\"><table>\n<thead><tr>{head}</tr></thead>\n<tbody>\n");
    for (place, row) in rows.iter().enumerate() {
        let camera = if of_cameras { format!(r#" data-camera="{}""#, place + 1) } else { String::new() };
        let cells: String = used.iter().map(|&at| format!("<td{}>{}</td>", parts[at].1, row[at].0)).collect();
        html += &format!("<tr{camera}>{cells}</tr>\n");
    }
    html += "</tbody></table></div>\n";
    if count > rows.len() {
        html += &note(&format!("These are the first {} of {}.", rows.len(), whole(count as u64)));
    }
    html
}

fn note(text: &str) -> String {
    format!("<p class=\"note\">{}</p>\n", escape(text))
}

/// `content`, which is HTML, under a `heading` and the `remark` that explains it.
pub(super) fn section(id: &str, heading: &str, remark: &str, content: &str) -> String {
    format!("<section id=\"{id}\">\n<h2>{heading}</h2>\n{}{content}</section>\n", note(remark))
}
