//! The bill and the schedule as an xlsx workbook. Figures are numbers and names are text, so it opens alike in any locale.

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Workbook, Worksheet, XlsxError};

use super::fitting::{Fitting, numbers};
use super::text::inert;
use super::{Audience, Rendering, signature, words};
use crate::analysis::{CameraAnswer, Head, Quote};
use crate::error::{Error, Result};
use crate::plan::{CameraStatus, Plan};

/// The most characters of a cell.
const LONGEST: usize = 32_767;

enum Value {
    Text(String),
    Number(Option<f64>),
    Money(Option<f64>),
}

fn text(text: impl AsRef<str>) -> Value {
    Value::Text(text.as_ref().to_owned())
}

impl CameraAnswer {
    /// An xlsx workbook of this answer to `plan`, in the plan's units. Its sheet "Bill" has the quote, with costs only
    /// for the installer. Its sheet "Schedule" has a row for each head of each camera, and is not for the client.
    ///
    /// # Errors
    ///
    /// If it would have no sheet.
    pub fn workbook(&self, plan: &Plan, audience: Audience) -> Result<Rendering> {
        let quote = self.offer();
        if quote.is_none() && audience == Audience::Client {
            return Err(Error::input("there is no quote for the client: no camera with a price is proposed"));
        }
        let write = || -> std::result::Result<Vec<u8>, XlsxError> {
            let mut book = Workbook::new();
            // With no date of its own, the same design always gives the same file.
            book.set_properties(&DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?));
            if let Some(quote) = quote {
                let rows = bill(plan, quote, audience);
                self.fill(book.add_worksheet().set_name("Bill")?, rows, quote.lines.len())?;
            }
            if audience != Audience::Client {
                self.fill(book.add_worksheet().set_name("Schedule")?.set_landscape(), self.schedule(plan), usize::MAX)?;
            }
            book.save_to_buffer()
        };
        let bytes = write().map_err(|error| Error::limit(format!("the workbook cannot be written: {error}")))?;
        Ok(Rendering { bytes: signature::signed_zip(bytes), warnings: Vec::new() })
    }

    /// Writes `rows`, of which the headings and those after so many `plain` ones are bold.
    fn fill(&self, sheet: &mut Worksheet, rows: Vec<Vec<Value>>, plain: usize) -> std::result::Result<(), XlsxError> {
        let below = rows.len() as u32 + 1;
        for (row, values) in (0..).zip(rows) {
            let format = if row == 0 || row as usize > plain { Format::new().set_bold() } else { Format::new() };
            for (col, value) in (0..).zip(values) {
                match value {
                    Value::Text(text) if !text.is_empty() => sheet.write_string_with_format(
                        row,
                        col,
                        String::from_iter(inert(&text).chars().take(LONGEST)),
                        &format,
                    ),
                    Value::Number(Some(number)) => sheet.write_number_with_format(row, col, number, &format),
                    Value::Money(Some(money)) => {
                        sheet.write_number_with_format(row, col, money, &format.clone().set_num_format("#,##0.00"))
                    }
                    _ => continue,
                }?;
            }
        }
        sheet.autofit().set_freeze_panes(1, 0)?.set_print_fit_to_pages(1, 0);
        if self.failure().is_some() {
            let warning = "This design does not meet its requirements. The report says why.";
            sheet.write_string_with_format(below, 0, warning, &Format::new().set_bold().set_font_color(0xc22f10))?;
        }
        Ok(())
    }

    fn schedule(&self, plan: &Plan) -> Vec<Vec<Value>> {
        let headings = "No.|Name|Status|Model|Floor|Room|Place|x (m)|y (m)|Height (m)|Head|Heading (°)|Tilt (°)|Zoom (°)|\
                        Purpose|Masks|Hub|Cable (m)";
        let mut rows = vec![Vec::from_iter(headings.split('|').map(|heading| text(plan.units.label(heading))))];
        let design = plan.building().zip(self.coverage.survey.as_deref());
        let mut fittings = design.into_iter().flat_map(|(building, survey)| Fitting::all(plan.units, building, survey));
        let length =
            |metres: Option<f64>| Value::Number(metres.map(|it| (plan.units.of_metres(it) * 1e3).round() / 1e3));
        let numbers = numbers(self.cameras.iter().map(|camera| camera.name.as_deref()));
        for (place, camera) in self.cameras.iter().enumerate() {
            let (fitting, [x, y]) = (fittings.next(), camera.position.unwrap_or_else(|| plan.centre(camera.cell())));
            let cable =
                self.wiring.as_ref().and_then(|wiring| wiring.cable(place).map(|it| (&wiring.hubs[it.hub], it)));
            let fov = camera.fov.unwrap_or_else(|| plan.lens(&camera.in_plan(plan, place)).sensor.fov);
            let only = [Head { heading: camera.heading, tilt: camera.tilt, fov }];
            let masked = self.masks.iter().find(|mask| mask.camera == place).map(|mask| mask.zones.clone());
            for (at, head) in (if camera.head.is_empty() { &only[..] } else { &camera.head }).iter().enumerate() {
                rows.push(vec![
                    Value::Number(Some(numbers[place] as f64)),
                    text(camera.name.as_deref().unwrap_or_default()),
                    text(if camera.status == CameraStatus::Proposed { "proposed" } else { "existing" }),
                    text(camera.model.as_deref().unwrap_or_default()),
                    text(camera.floor.as_deref().unwrap_or_default()),
                    text(fitting.map_or_else(|| words::room(plan, camera.cell()).unwrap_or_default(), |it| it.room())),
                    text(fitting.map(|it| it.support()).unwrap_or_default()),
                    length(Some(x)),
                    length(Some(y)),
                    length(camera.height),
                    Value::Number(Some(at as f64 + 1.0)),
                    Value::Number(Some(head.heading)),
                    Value::Number(head.tilt),
                    Value::Number(Some(head.fov)),
                    text(fitting.map(|it| it.purposes()).unwrap_or_default().join("; ")),
                    text(fitting.map(|it| it.mask_parts(at)).or(masked.clone()).unwrap_or_default().join("; ")),
                    text(cable.map_or("", |(hub, _)| &hub.name)),
                    length(cable.filter(|_| at == 0).map(|(_, cable)| cable.length)),
                ]);
            }
        }
        rows
    }
}

fn bill(plan: &Plan, quote: &Quote, audience: Audience) -> Vec<Vec<Value>> {
    let money =
        |heading: &str| text(quote.currency.as_ref().map_or(heading.to_owned(), |it| format!("{heading} ({it})")));
    let mut rows = vec![vec![text("Item"), text("Count"), text("Unit"), money("Each"), money("Total")]];
    rows.extend(quote.lines.iter().map(|line| {
        let unit = text(line.unit.map_or("", |unit| unit.symbol()));
        let each = line.price.map_or_else(|| text("not for sale"), |price| Value::Money(Some(price)));
        vec![text(line.title()), Value::Number(Some(line.count)), unit, each, Value::Money(line.total)]
    }));
    let mut sums = quote.sum_rows(plan);
    if audience.sees_margin(plan) {
        rows[0].push(money("Cost of one"));
        rows[1..].iter_mut().zip(&quote.lines).for_each(|(row, line)| row.push(Value::Money(line.cost)));
        let margin = quote
            .sums
            .iter()
            .flat_map(|it| [("Cost", it.cost), ("Margin", ((it.subtotal - it.cost) * 100.0).round() / 100.0)]);
        sums.extend(margin.map(|(name, sum)| (name.to_owned(), sum)));
    }
    rows.extend(
        sums.into_iter().map(|(name, sum)| vec![text(name), text(""), text(""), text(""), Value::Money(Some(sum))]),
    );
    rows
}
