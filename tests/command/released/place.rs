//! Reads any map, adds the fewest cameras that see 95% of its floor, and draws them.
//!
//! `cargo run --release --example place -- examples/pharmacy.dxf cameras.png`

use std::error::Error;
use std::time::Duration;

use floorsight::{Control, PictureFormat, PlaceOptions, ReadOptions, Subject};

pub fn main(arguments: Vec<String>) -> Result<(), Box<dyn Error>> {
    let [map, output] = &arguments[..] else { return Err("give a map and the picture to write".into()) };
    let format = PictureFormat::of(output.as_ref()).ok_or("end the picture's name in .svg or .png")?;

    let reading = floorsight::read_file(map, &ReadOptions::new())?;
    reading.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    let (plan, options) = (&reading.plans[0], PlaceOptions::coverage(95.0));
    let answer = floorsight::place(plan, &options, &Control::new().time_limit(Duration::from_secs(1)))?;

    let subject = Subject::Place(&options, &answer);
    let (finding, proof) = subject.caption(plan);
    println!("{finding}. {proof}");
    for camera in &answer.cameras {
        println!("at {}, heading {}", camera.cell(), camera.heading);
    }
    std::fs::write(output, floorsight::picture(&reading, plan, subject, map, format)?.bytes)?;
    Ok(())
}
