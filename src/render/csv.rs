//! The cameras and the bill of an answer as files that a spreadsheet opens.

use floorsight_building::{Building, Survey};

use super::fitting::{Fitting, numbers};
use super::text::inert;
use super::words;
use crate::analysis::CameraAnswer;
use crate::plan::{CameraStatus, Direction, Plan, to_micrometre};

impl CameraAnswer {
    /// A row for each camera of this answer to `plan`, with its model, room, place in metres, height, heading and tilt.
    /// In a building a camera has a row for each head, which also gives its zoom, its masks and its tasks.
    ///
    /// It opens with a byte order mark, which makes a spreadsheet read UTF-8. A name that a spreadsheet would take for
    /// a formula gets a `'` before it.
    pub fn schedule_csv(&self, plan: &Plan) -> String {
        if let Some((building, survey)) = plan.building().zip(self.coverage.survey.as_deref()) {
            return self.building_schedule(plan, building, survey);
        }
        let area = |cells: u64| to_micrometre(cells as f64 * plan.cell_size.powi(2)).to_string();
        let numbers = numbers(self.cameras.iter().map(|camera| camera.name.as_deref()));
        let rows = self.cameras.iter().enumerate().map(|(place, camera)| {
            let [x, y] = camera.position.unwrap_or_else(|| plan.centre(camera.cell()));
            let home = camera.moved_from.map(|home| plan.centre(home));
            let mask = self.masks.binary_search_by_key(&place, |mask| mask.camera).ok();
            [
                numbers[place].to_string(),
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
                camera.fixed.to_string(),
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

    fn building_schedule(&self, plan: &Plan, building: &Building, survey: &Survey) -> String {
        let numbers = &numbers(self.cameras.iter().map(|camera| camera.name.as_deref()));
        let optional = |name: Option<&str>| name.filter(|name| !name.is_empty()).map_or_else(String::new, text);
        let list = |parts: Vec<String>| optional(Some(&parts.join(" | ")));
        let rows = Fitting::all(plan.units, building, survey).zip(&self.cameras).flat_map(|(fitting, own)| {
            let (camera, [x, y]) = (fitting.camera, building.to_map(fitting.camera.at));
            let (support, duties) = (fitting.support(), fitting.purposes());
            let cable = self
                .wiring
                .as_ref()
                .and_then(|wiring| wiring.cable(fitting.place).map(|it| (&wiring.hubs[it.hub], it)));
            (0..camera.heads.len().max(1)).map(move |place| {
                let head = camera.heads.get(place);
                let masks = Vec::from_iter(fitting.masks().filter(|(mask, _)| mask.head == place));
                [
                    numbers[fitting.place].to_string(),
                    optional(own.name.as_deref()),
                    (if own.status == CameraStatus::Proposed { "proposed" } else { "existing" }).to_owned(),
                    optional(own.model.as_deref()),
                    optional(fitting.floor.name.as_deref()),
                    optional(Some(fitting.room())),
                    text(&support),
                    x.to_string(),
                    y.to_string(),
                    number(camera.optics.height),
                    (place + 1).to_string(),
                    number(head.map(|head| head.heading)),
                    number(head.and_then(|head| camera.optics.vertical_fov_at(head.fov).map(|_| head.tilt))),
                    number(head.map(|head| head.fov)),
                    optional(Some(&Vec::from_iter(masks.iter().map(|(_, zone)| zone.as_str())).join(", "))),
                    list(fitting.mask_parts(place)),
                    list(duties.clone()),
                    format!("{:.2}", fitting.view.served.area()),
                    format!("{:.2}", fitting.view.alone_area),
                    number(own.turn),
                    own.added.to_string(),
                    own.fixed.to_string(),
                    number(own.moved_from_position.map(|[x, _]| x)),
                    number(own.moved_from_position.map(|[_, y]| y)),
                    optional(cable.map(|(hub, _)| &*hub.name)),
                    number(cable.filter(|_| place == 0).map(|(_, cable)| cable.length)),
                ]
            })
        });
        let header = "number,name,status,model,floor,room,place,x,y,height,head,heading,tilt,fov,mask,mask_parts,tasks,\
                      seen_area,alone_area,turn,added,fixed,moved_from_x,moved_from_y,hub,cable";
        file(header, rows)
    }

    /// A row for each model that is proposed, with what it costs the installer, in the form of [`Self::schedule_csv`].
    /// Without a [`bill`](Self::bill), and for the nearest miss of a search, it has no rows.
    pub fn bill_csv(&self) -> String {
        let currency = self.currency.as_deref().map_or_else(String::new, text);
        let rows = self.bill.iter().flatten().filter(|_| self.offer().is_some()).map(|line| {
            let [price, total] = [line.price, line.total].map(|money| format!("{money:.2}"));
            [text(&line.model), line.count.to_string(), price, total, currency.clone()]
        });
        file("model,count,price,total,currency", rows)
    }
}

fn number(value: Option<f64>) -> String {
    value.map_or_else(String::new, |value| value.to_string())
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
