//! Solves one plan again and again, and prints the seconds that took and the sum of the values. `solves.py` is its twin.

use std::time::{Duration, Instant};

use floorsight::{AimOptions, Control, EscapeOptions, PlaceOptions, ReadOptions};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [job, path, count] = &arguments[..] else { return Err("usage: solves aim|place|escape FILE COUNT".into()) };
    let plan = floorsight::read_file(path, &ReadOptions::new())?.plans.remove(0);
    let (started, mut sum) = (Instant::now(), 0);
    for _ in 0..count.parse()? {
        let control = Control::new().time_limit(Duration::from_secs(30));
        sum += match job.as_str() {
            "aim" => floorsight::aim(&plan, &AimOptions::new(), &control)?.value.unwrap_or(0),
            "place" => floorsight::place(&plan, &PlaceOptions::cameras(1), &control)?.value.unwrap_or(0),
            _ => floorsight::escape(&plan, &EscapeOptions::new(), &control)?.value,
        };
    }
    println!("{} {sum}", started.elapsed().as_secs_f64());
    Ok(())
}
