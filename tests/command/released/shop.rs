//! Builds a shop from shapes, finds the cheapest cameras that identify whoever is at its till, and writes the report.
//!
//! `cargo run --example shop -- shop.html`

use std::error::Error;

use floorsight::{
    Control, Density, Kind, LegendEntry, ModelEntry, Must, PlaceOptions, PlanBuilder, ReportOptions, Shape,
};

fn model(name: &str, pixels: f64, fov: f64, price: f64) -> (String, ModelEntry) {
    let mut model = ModelEntry::default();
    (model.pixels, model.fov, model.price) = (Some(pixels), Some(fov), Some(price));
    (name.to_owned(), model)
}

pub fn main(arguments: Vec<String>) -> Result<(), Box<dyn Error>> {
    let page = arguments.into_iter().next().ok_or("give the page to write")?;

    let mut till = LegendEntry::new(Kind::Floor);
    (till.name, till.must, till.density) = (Some("till".into()), Some(Must::See), Some(Density::Number(250.0)));
    let outline = [[0.0, 0.0], [12.0, 0.0], [12.0, 8.0], [0.0, 8.0], [0.0, 0.0]];
    let mut shop = PlanBuilder::new();
    (shop.size, shop.cell_size, shop.currency) = (Some([12.0, 8.0]), Some(0.5), Some("EUR".into()));
    shop.legend = vec![("T".into(), till)];
    shop.models = vec![model("dome", 1920.0, 100.0, 120.0), model("bullet", 2688.0, 60.0, 180.0)];
    shop.shapes = vec![
        Shape::area(".", outline),
        Shape::area("T", [[5.0, 1.0], [7.0, 1.0], [7.0, 3.0], [5.0, 3.0]]),
        Shape::line("#", outline),
        Shape::line("#", [[8.0, 8.0], [8.0, 4.0]]),
        Shape::line("+", [[2.0, 0.0], [3.5, 0.0]]),
    ];

    let reading = shop.build()?;
    let (plan, options) = (&reading.plans[0], ReportOptions::new().place(PlaceOptions::coverage(95.0)));
    let report = floorsight::report(&reading, plan, &options, &Control::new())?;
    report.summary(plan).iter().for_each(|line| println!("{}", line.in_words()));
    std::fs::write(page, report.page(&reading, plan, "The shop").bytes)?;
    Ok(())
}
