//! The cameras and the bill of an answer as files that a spreadsheet opens.

use super::text::inert;
use super::words;
use crate::analysis::CameraAnswer;
use crate::plan::{Direction, Plan, to_micrometre};

impl CameraAnswer {
    /// A row for each camera of this answer to `plan`, with its model, room, place in metres, height, heading and tilt.
    ///
    /// It opens with a byte order mark, which makes a spreadsheet read UTF-8. A name that a spreadsheet would take for
    /// a formula gets a `'` before it.
    pub fn schedule_csv(&self, plan: &Plan) -> String {
        let number = |value: Option<f64>| value.map_or_else(String::new, |value| value.to_string());
        let area = |cells: u64| to_micrometre(cells as f64 * plan.cell_size.powi(2)).to_string();
        let rows = self.cameras.iter().enumerate().map(|(place, camera)| {
            let [x, y] = camera.position.unwrap_or_else(|| plan.centre(camera.cell()));
            let home = camera.moved_from.map(|home| plan.centre(home));
            let mask = self.masks.binary_search_by_key(&place, |mask| mask.camera).ok();
            [
                (place + 1).to_string(),
                camera.name.as_deref().map_or_else(String::new, text),
                camera.row.to_string(),
                camera.col.to_string(),
                x.to_string(),
                y.to_string(),
                camera.heading.to_string(),
                camera.rays.iter().map(Direction::to_string).collect::<Vec<_>>().join(" "),
                number(camera.turn),
                camera.added.to_string(),
                camera.seen_cells.to_string(),
                camera.alone_cells.to_string(),
                area(camera.seen_cells),
                area(camera.alone_cells),
                plan.cameras.get(place).is_some_and(|own| own.fixed).to_string(),
                camera.model.as_deref().map_or_else(String::new, text),
                words::room(plan, camera.cell()).map_or_else(String::new, text),
                number(camera.height),
                number(camera.tilt),
                number(home.map(|[x, _]| x)),
                number(home.map(|[_, y]| y)),
                mask.map_or_else(String::new, |at| text(&self.masks[at].zones.join(", "))),
            ]
        });
        let header = "number,name,row,col,x,y,heading,rays,turn,added,seen_cells,alone_cells,seen_area,alone_area,\
                      fixed,model,room,height,tilt,moved_from_x,moved_from_y,mask";
        file(header, rows)
    }

    /// A row for each model that is added, in the form of [`Self::schedule_csv`]. Without prices, and for a nearest miss,
    /// it has no rows.
    pub fn bill_csv(&self) -> String {
        let currency = self.currency.as_deref().map_or_else(String::new, text);
        let rows = self.bill.iter().flatten().filter(|_| self.value.is_some()).map(|line| {
            let [price, total] = [line.price, line.total].map(|money| format!("{money:.2}"));
            [text(&line.model), line.count.to_string(), price, total, currency.clone()]
        });
        file("model,count,price,total,currency", rows)
    }
}

fn file<const WIDTH: usize>(header: &str, rows: impl Iterator<Item = [String; WIDTH]>) -> String {
    rows.fold(format!("\u{feff}{header}\r\n"), |file, row| file + &row.join(",") + "\r\n")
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
