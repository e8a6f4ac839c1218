//! The price of a design: its bill, its quote, its hubs, and what has changed.

use super::table::Column::{Left, Right};
use super::table::{table, whole_table};
use super::{paragraphs, verdict};
use crate::analysis::{CameraAnswer, Changes, Quote, Status, Wiring};
use crate::plan::Plan;
use crate::render::text::inert;
use crate::render::words::{self, decimal};

/// The lines on what no search minds: cables that are too long, and what the masks black out.
pub(super) fn caveats(answer: &CameraAnswer) -> String {
    let cables = answer.cable_failure().map(|failure| verdict(Status::Infeasible, &format!("Fails: {failure}.")));
    let masks = words::blackout(answer).into_iter().flatten().map(|sentence| format!("{}\n", inert(&sentence)));
    cables.into_iter().chain(masks).collect()
}

pub(super) fn price_tables(plan: &Plan, answer: &CameraAnswer) -> String {
    let quote = answer.offer();
    let bill = words::bill_rows(answer).filter(|_| quote.is_some()).map(|(lines, sum)| {
        whole_table([Left("bill"), Right("count"), Right("each"), Right("total")], lines.into_iter().chain([sum]))
    });
    let parts = [
        answer.changes.as_ref().map(|own| changes(plan, own)),
        bill,
        quote.filter(|quote| quote.has_extras(plan)).map(|quote| quote_table(plan, quote)),
        answer.wiring.as_ref().filter(|_| answer.value.is_some() || quote.is_some()).map(|own| hubs(plan, own)),
    ];
    paragraphs(parts.into_iter().flatten())
}

fn quote_table(plan: &Plan, quote: &Quote) -> String {
    let money = |sum: Option<f64>| sum.map_or("not for sale".to_owned(), |sum| quote.in_column(sum));
    let lines = quote.lines.iter().map(|line| [line.title(), line.amount(), money(line.price), money(line.total)]);
    let sums = quote.sum_rows(plan).into_iter();
    let sums = sums.map(|(name, sum)| [name.to_lowercase(), String::new(), String::new(), money(Some(sum))]);
    whole_table([Left("quote"), Right("count"), Right("each"), Right("total")], lines.chain(sums))
}

fn hubs(plan: &Plan, wiring: &Wiring) -> String {
    let rows = wiring.hubs.iter().map(|hub| {
        let watts = format!("{}{}", if hub.unrated > 0 { "at least " } else { "" }, decimal(hub.watts));
        let floor = plan.floor_name(hub.level).unwrap_or_default();
        [hub.name.clone(), floor, hub.channels.to_string(), if hub.watts > 0.0 { watts } else { String::new() }]
    });
    let hubs = table([Left("hub"), Left("floor"), Right("channels"), Right("watts")], rows, wiring.hubs.len());
    hubs + &words::recording(wiring).map(|sentence| sentence + "\n").unwrap_or_default()
}

fn changes(plan: &Plan, changes: &Changes) -> String {
    let rows = changes.cameras.iter().map(|it| [it.name.clone(), it.change.word().to_owned(), it.message.clone()]);
    let cameras = match changes.cameras.len() {
        0 => "No camera has changed.\n".to_owned(),
        all => table([Left("changed"), Left("what"), Left("how")], rows, all),
    };
    cameras + &words::change_in_price(plan, changes).map(|line| format!("{}\n", inert(&line))).unwrap_or_default()
}
