//! The itemised quote with its letterhead, and what has changed since an earlier one.

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{Markup, html};

use super::Page;
use super::cameras::description;
use super::table::Column::{Number, Plain, Words};
use super::table::{Entry, download, note, paragraph, section, table};
use crate::analysis::{LineKind, Quote, QuoteLine};
use crate::error::{Error, Result};
use crate::formats::Reading;
use crate::plan::{Plan, QuoteEntry};
use crate::render::Audience;
use crate::render::words::{self, percent};

/// The most bytes of a logo.
const LARGEST_LOGO: usize = 2 << 20;

/// The logo and the company, and a warning if the logo cannot be shown.
pub(super) fn letterhead(reading: &Reading, plan: &Plan) -> (Markup, Option<String>) {
    let QuoteEntry { company, logo, .. } = plan.terms.clone().unwrap_or_default();
    let image = logo.filter(|file| reading.has(file)).map(|file| {
        let unshown = |error: Error| format!("the quote goes without the logo {}: {}", file.display(), error.message());
        reading.load(&file).and_then(|bytes| image(&bytes)).map_err(unshown)
    });
    let (image, warning) = image.map_or((None, None), |image| (image.clone().ok(), image.err()));
    let head = html! {
        @if image.is_some() || company.is_some() {
            div.letterhead {
                @if let Some(source) = image { img alt="" src=(source); }
                @if let Some(company) = company { p { (paragraph(&company)) } }
            }
        }
    };
    (head, warning)
}

/// The source of an `img`, in which an SVG runs no script and loads nothing.
fn image(bytes: &[u8]) -> Result<String> {
    let opening = &bytes[..bytes.len().min(4096)];
    let kind = match bytes {
        _ if bytes.len() > LARGEST_LOGO => return Err(Error::limit("it is larger than the limit of 2 MiB")),
        [0x89, b'P', b'N', b'G', ..] => "png",
        [0xff, 0xd8, 0xff, ..] => "jpeg",
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "webp",
        _ if memchr::memmem::find(opening, b"<svg").is_some() && opening.trim_ascii_start().first() == Some(&b'<') => {
            "svg+xml"
        }
        _ => return Err(Error::input("it is no PNG, JPEG, WebP or SVG")),
    };
    Ok(format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(bytes)))
}

impl Page<'_> {
    /// The section with the lines and the sums. For a client it ends in the terms and the place to sign.
    pub(super) fn bill(&self, is_offer: bool) -> Markup {
        let (plan, Some(answer)) = (self.plan, self.report.cameras()) else { return Markup::default() };
        let Some(quote) = answer.offer() else { return Markup::default() };
        let terms = plan.terms.as_ref().and_then(|terms| terms.terms.as_deref()).filter(|_| is_offer);
        let content = html! {
            (self.lines(quote)) (note(&self.scope(quote)))
            @if let Some(terms) = terms { p.terms { (paragraph(terms)) } }
            @if is_offer && answer.failure().is_none() {
                div.signatures {
                    p { "Offered by: name, date and signature" }
                    p { "Accepted by: name, date and signature" }
                }
            }
            @if self.audience != Audience::Client && self.costs && quote.sums.is_some() {
                (download("bill.csv", "Download the bill of the cameras as CSV", answer.bill_csv()))
            }
            (self.moments[0].workbook)
        };
        let remark = match (answer.failure(), plan.tax() > 0.0) {
            (Some(_), _) => "This design does not meet its requirements, so this is not yet an offer.",
            (None, true) => "The prices of the lines are before tax.",
            (None, false) => "No tax is included.",
        };
        section("bill", if is_offer { "Quote" } else { "Bill" }, remark, content)
    }

    fn lines(&self, quote: &Quote) -> Markup {
        let (plan, has_costs) = (self.plan, self.audience.sees_margin(self.plan));
        let money = |sum: Option<f64>| sum.map(|sum| quote.in_column(sum)).unwrap_or_default();
        let line = |line: &QuoteLine| {
            let model = plan.models.iter().find(|model| line.kind == LineKind::Camera && model.name == line.name);
            let cost = line.cost.filter(|_| has_costs);
            [
                Entry::remarked(&line.title(), &model.map(|model| description(plan, model)).unwrap_or_default()),
                line.amount().into(),
                money(cost).into(),
                line.price.map_or_else(|| Entry::alarm("not for sale"), |price| money(Some(price)).into()),
                money(line.total).into(),
            ]
        };
        let sum = |name: Entry, sum: Entry| [name, Entry::default(), Entry::default(), Entry::default(), sum];
        let mut sums = Vec::from_iter(quote.sum_rows(plan).into_iter().map(|(name, own)| match name == "Total" {
            true => sum(Entry::bold(&name), Entry::bold(&money(Some(own)))),
            false => sum(name.into(), money(Some(own)).into()),
        }));
        match quote.sums {
            None => sums.push(sum(Entry::bold("Total"), Entry::alarm("not known"))),
            Some(own) if has_costs => {
                let share = percent(100.0 * (own.subtotal - own.cost) / own.subtotal.max(0.01));
                sums.push(sum("Cost".into(), money(Some(own.cost)).into()));
                sums.push(sum(format!("Margin, {share}").into(), money(Some(own.subtotal - own.cost)).into()));
            }
            Some(_) => {}
        }
        let columns = [Words("Item"), Number("Count"), Number("Cost of one"), Number("Each"), Number("Total")];
        table(columns, quote.lines.iter().map(line).chain(sums), 0)
    }

    /// Which sum is proven, and what the quote leaves out.
    fn scope(&self, quote: &Quote) -> String {
        let has = |kind| quote.lines.iter().any(|line| line.kind == kind);
        let cameras = if has(LineKind::Install) { "The cameras with their installation" } else { "The cameras" };
        let is_alone = quote.lines.iter().all(QuoteLine::is_of_cameras);
        let proof = self.report.cheapest().zip(quote.sums).map(|(proof, sums)| {
            let others = if is_alone { "" } else { " The other lines are outside that proof." };
            format!("{cameras}, at {}, are {proof}.{others}", quote.in_column(sums.cameras))
        });
        let wiring = self.report.cameras().and_then(|answer| answer.wiring.as_ref());
        let left_out = match (is_alone, has(LineKind::Install)) {
            (true, true) => Some("No cables and no recorder are included."),
            (true, false) => Some("No cables, recorder or labour are included."),
            _ if !has(LineKind::Cable) && wiring.is_some_and(|it| !it.cables.is_empty()) => {
                Some("Cable is included only where a line says so.")
            }
            _ => None,
        };
        let last = left_out.unwrap_or("Only what is listed is included.").to_owned();
        proof.map_or(last.clone(), |proof| format!("{proof} {last}"))
    }

    /// The section on what differs from the earlier revision, if there is one.
    pub(super) fn changes(&self) -> Markup {
        let Some(changes) = self.report.cameras().and_then(|answer| answer.changes.as_ref()) else {
            return Markup::default();
        };
        let rows = changes.cameras.iter().map(|it| [&it.name, it.change.word(), &it.message].map(Entry::from));
        let cameras = match changes.cameras.len() {
            0 => note("No camera has changed."),
            all => table([Words("Camera"), Plain("Change"), Words("How")], rows, all),
        };
        let price =
            words::change_in_price(self.plan, changes).unwrap_or_else(|| "Since the earlier design.".to_owned());
        section("changes", "What has changed", &price, cameras)
    }
}
