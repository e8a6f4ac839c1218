//! Models, densities and money in plain words.

use super::{decimal, percent, whole};
use crate::analysis::{CameraAnswer, CurvePoint, Status};
use crate::plan::{Density, Kind, NAMED_DENSITIES, Plan, Settings, Units};

/// Whether some floor or door of `plan` counts only at a density.
pub(crate) fn asks_density(plan: &Plan) -> bool {
    let Some(building) = plan.building() else {
        return plan.legend.iter().any(|symbol| plan.density_of(symbol).is_some());
    };
    building.floors.iter().any(|floor| {
        let needs = floor.pieces.iter().map(|piece| piece.need).chain(floor.demands.iter().map(|demand| demand.need));
        needs.map(|need| need.density).any(|density| density > 0.0)
    })
}

/// Whether `plan` says more of its cameras than a flat cone does.
pub(crate) fn has_real_cameras(plan: &Plan) -> bool {
    let is_real = |settings| Settings { fov: None, range: None, step: None, ..settings } != Settings::default();
    !plan.models.is_empty() || is_real(plan.defaults) || plan.cameras.iter().any(|camera| is_real(camera.settings))
}

/// Whether the reader of `plan` is told which doors stay unseen.
pub(crate) fn minds_doors(plan: &Plan) -> bool {
    plan.is_building()
        || has_real_cameras(plan)
        || plan.legend.iter().any(|symbol| symbol.kind == Kind::Door && symbol.must.is_some())
}

/// As in "250 px/m (identify)", with a `sign` after the number. A name that `plan` uses comes before the standard's.
pub(crate) fn density(plan: &Plan, pixels: f64, sign: &str) -> String {
    let written = plan.legend.iter().map(|symbol| &symbol.density).chain([&plan.density]).flatten();
    let own = written.filter(|density| density.pixels_per_metre() == Some(pixels)).find_map(|density| match density {
        Density::Name(name) => Some(name.trim().to_lowercase()),
        Density::Number(_) => None,
    });
    let name = own.or_else(|| NAMED_DENSITIES.iter().find(|known| known.1 == pixels).map(|known| known.0.to_owned()));
    let (name, unit) = (name.map(|name| format!(" ({name})")).unwrap_or_default(), plan.units.symbol());
    format!("{}{sign} px/{unit}{name}", decimal(plan.units.of_density(pixels)))
}

/// As in "2688 px, 103° by 55°, up to 30 m".
pub(crate) fn settings(settings: Settings, units: Units) -> String {
    let lens = settings.lens(1.0);
    let upright = settings.vertical_fov.map(|degrees| format!(" by {}°", decimal(degrees))).unwrap_or_default();
    let detect = settings.detect.map(|metres| format!("{} at {}", units.density(25.0), units.length(metres)));
    let parts = [
        detect.or(settings.pixels.map(|pixels| format!("{} px", decimal(pixels)))),
        Some(format!("{}°{upright}", decimal(lens.sensor.fov))),
        settings.range.map(|metres| format!("up to {}", units.length(metres))),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(", ")
}

/// As in "1299.90 EUR" and "200".
pub(crate) fn price(money: f64, currency: Option<&str>) -> String {
    price_in_column(money, currency, false)
}

pub(super) fn price_in_column(money: f64, currency: Option<&str>, with_cents: bool) -> String {
    let (hundredths, sign) = ((money.abs() * 100.0).round() as u64, if money < 0.0 { "-" } else { "" });
    let cents = if with_cents || hundredths % 100 > 0 { format!(".{:02}", hundredths % 100) } else { String::new() };
    format!("{sign}{}{cents} {}", whole(hundredths / 100), currency.unwrap_or_default()).trim_end().to_owned()
}

/// As in " for 1299.90 EUR", if `answer` buys cameras.
pub(crate) fn for_price(answer: &CameraAnswer) -> String {
    let sum = answer.price.filter(|_| super::proposed(answer) > 0);
    sum.map(|sum| format!(" for {}", price(sum, answer.currency.as_deref()))).unwrap_or_default()
}

/// The model, the count, the price of one and of all: for each line of the bill, and for its sum. `None` if it is empty.
pub(crate) fn bill_rows(answer: &CameraAnswer) -> Option<(Vec<[String; 4]>, [String; 4])> {
    let (lines, sum) = (answer.bill.as_ref().filter(|lines| !lines.is_empty())?, answer.price?);
    let with_cents = lines.iter().any(|line| line.price.fract() != 0.0);
    let price = |money| price_in_column(money, answer.currency.as_deref(), with_cents);
    let rows = lines.iter().map(|line| [line.model.clone(), whole(line.count), price(line.price), price(line.total)]);
    Some((
        rows.collect(),
        ["total".into(), whole(lines.iter().map(|line| line.count).sum()), String::new(), price(sum)],
    ))
}

/// For each point of the curve: its budget, the cameras added, the share seen, its gain on the row before, its bound
/// and its status. A sum of money that buys nothing more than the one before it has no row, unless it is the last.
pub(crate) fn curve_rows(answer: &CameraAnswer) -> Vec<[String; 6]> {
    let curve = &answer.curve;
    let adds = |&at: &usize| {
        let (point, is_end) = (&curve[at], at == 0 || at + 1 == curve.len());
        point.budget.is_none() || is_end || (point.value, point.status) != (curve[at - 1].value, curve[at - 1].status)
    };
    let with_cents = curve.iter().filter_map(|point| point.budget).any(|money| money.fract() != 0.0);
    let row = |at: usize| {
        let point: &CurvePoint = &curve[at];
        let earlier = at.checked_sub(1).and_then(|earlier| curve[earlier].percent);
        let gain = point.percent.zip(earlier).map(|(now, earlier)| format!("{:+.1}", now - earlier));
        let status = match point.status {
            Status::Optimal => "optimal",
            Status::Feasible => "feasible",
            Status::Infeasible => "infeasible",
            Status::Unknown => "unknown",
        };
        let budget = point.budget.map(|money| price_in_column(money, answer.currency.as_deref(), with_cents));
        let cameras =
            if budget.is_some() && point.value.is_none() { "-".to_owned() } else { point.cameras.to_string() };
        let [seen, at_most] = [point.percent, point.percent_bound].map(|share| share.map_or("-".to_owned(), percent));
        [budget.unwrap_or_default(), cameras, seen, gain.unwrap_or_default(), at_most, status.to_owned()]
    };
    (0..curve.len()).filter(adds).map(row).collect()
}
