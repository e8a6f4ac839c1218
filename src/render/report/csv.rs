//! The table of cameras as a file that a spreadsheet opens.

use crate::analysis::CameraAnswer;
use crate::plan::Direction;
use crate::render::text::inert;

/// The byte order mark is what makes a spreadsheet read UTF-8. The names of the columns are the keys of the JSON.
const HEADER: &str = "\u{feff}number,name,row,col,x,y,heading,rays,turn,added,seen_cells,alone_cells\r\n";

pub(super) fn cameras(answer: &CameraAnswer) -> String {
    let number = |value: Option<f64>| value.map_or_else(String::new, |value| value.to_string());
    let rows = answer.cameras.iter().enumerate().map(|(place, camera)| {
        let fields = [
            (place + 1).to_string(),
            camera.name.as_deref().map_or_else(String::new, text),
            camera.row.to_string(),
            camera.col.to_string(),
            number(camera.position.map(|[x, _]| x)),
            number(camera.position.map(|[_, y]| y)),
            camera.heading.to_string(),
            camera.rays.iter().map(Direction::to_string).collect::<Vec<_>>().join(" "),
            number(camera.turn),
            camera.added.to_string(),
            camera.seen_cells.to_string(),
            camera.alone_cells.to_string(),
        ];
        fields.join(",") + "\r\n"
    });
    HEADER.to_owned() + &rows.collect::<String>()
}

/// A quoted field that cannot become a formula: an apostrophe goes before each sign that would start one. Where the
/// decimal mark is a comma, spreadsheets split at semicolons whatever the quotes say, so a field can start there too.
fn text(name: &str) -> String {
    let guarded = |part: &str| {
        let start = part.trim_start_matches(|character: char| character.is_whitespace() || character == '"');
        let guard = if start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) { "'" } else { "" };
        format!("{guard}{part}")
    };
    format!("\"{}\"", inert(name).split(';').map(guarded).collect::<Vec<_>>().join(";").replace('"', "\"\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_one_field_and_never_a_formula() {
        let cases = [
            ("로비, \"동쪽\"", r#""로비, ""동쪽""""#),
            ("=1+1", r#""'=1+1""#),
            (" @SUM(A1)", r#""' @SUM(A1)""#),
            ("-2", r#""'-2""#),
            ("a;+1", r#""a;'+1""#),
            ("\t=1\r\n=2", r#""\t=1\r\n=2""#),
            ("north-east", r#""north-east""#),
        ];
        cases.into_iter().for_each(|(name, field)| assert_eq!(text(name), field));
    }
}
