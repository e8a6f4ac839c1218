//! Builds a shop of walls and zones, finds the cheapest cameras that identify whoever is at its till, and writes the report.
//!
//! `cargo run --example shop -- shop.html`

use std::error::Error;

use floorsight::{Control, Density, DoorEntry, ModelEntry, Must, PlaceOptions, PlanBuilder, ReportOptions};
use floorsight::{SolidEntry, ZoneEntry};

fn model(name: &str, pixels: f64, fov: f64, price: f64) -> (String, ModelEntry) {
    let mut model = ModelEntry::default();
    (model.pixels, model.fov, model.price) = (Some(pixels), Some(fov), Some(price));
    (name.to_owned(), model)
}

fn main() -> Result<(), Box<dyn Error>> {
    let page = std::env::args().nth(1).ok_or("give the page to write")?;

    let mut till = ZoneEntry::named("till", [[5.0, 1.0], [7.0, 1.0], [7.0, 3.0], [5.0, 3.0]]);
    (till.must, till.density) = (Some(Must::See), Some(Density::Number(250.0)));
    let outline = [[0.0, 0.0], [12.0, 0.0], [12.0, 8.0], [0.0, 8.0], [0.0, 0.0]];
    let mut shop = PlanBuilder::new();
    shop.currency = Some("EUR".into());
    shop.models = vec![model("dome", 1920.0, 100.0, 120.0), model("bullet", 2688.0, 60.0, 180.0)];
    shop.walls = vec![SolidEntry::line(outline, 0.3), SolidEntry::line([[8.0, 8.0], [8.0, 4.0]], 0.1)];
    shop.doors = vec![DoorEntry::new([2.0, 0.0], [3.5, 0.0])];
    shop.zones = vec![ZoneEntry::named("sales floor", outline), till];

    let reading = shop.build()?;
    let (plan, options) = (&reading.plans[0], ReportOptions::new().place(PlaceOptions::coverage(95.0)));
    let report = floorsight::report(&reading, plan, &options, &Control::new())?;
    report.summary(plan).iter().for_each(|line| println!("{}", line.in_words()));
    std::fs::write(page, report.page(&reading, plan, "The shop").bytes)?;
    Ok(())
}
