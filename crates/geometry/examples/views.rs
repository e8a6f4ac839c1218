//! Our side of `bench/visibility.py`: `views POLYGON QUERIES ROUNDS`.
//!
//! Prints the seconds to prepare, the seconds of a query in the quickest round, and the sum of the views' areas.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use floorsight_geometry::{Point, Region, Visibility};

/// The points on each line of a file, after its first `skipped` numbers.
fn lines(path: &str, skipped: usize) -> Result<Vec<Vec<Point>>, Box<dyn Error>> {
    let points = |line: &str| {
        let numbers: Vec<f64> = line.split_whitespace().skip(skipped).map(str::parse).collect::<Result<_, _>>()?;
        Ok(numbers.chunks_exact(2).map(|pair| Point::new(pair[0], pair[1])).collect())
    };
    std::fs::read_to_string(path)?.lines().map(points).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, polygon, queries, rounds] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: views POLYGON QUERIES ROUNDS".into());
    };
    let [_, outline, holes @ ..] = &lines(polygon, 1)?[..] else { return Err("the polygon has no outline".into()) };
    let eyes = lines(queries, 0)?.concat();
    let free = Region::polygon(outline, holes);
    let blockers = Region::rect(free.bounds()).difference(&free);

    let start = Instant::now();
    let visibility = Visibility::new(&blockers, free.bounds());
    let prepared = start.elapsed().as_secs_f64();

    let (mut view, mut quickest) = (Vec::new(), f64::INFINITY);
    for _ in 0..rounds.parse::<u32>()? {
        let start = Instant::now();
        for &eye in &eyes {
            visibility.polygon_into(eye, f64::INFINITY, black_box(&mut view));
        }
        quickest = quickest.min(start.elapsed().as_secs_f64());
    }
    let area = |&eye: &Point| {
        let view = visibility.polygon(eye, f64::INFINITY);
        view.iter().zip(view.iter().cycle().skip(1)).map(|(&a, &b)| (a - eye).cross(b - eye) / 2.0).sum::<f64>()
    };
    println!("{prepared} {} {}", quickest / eyes.len() as f64, eyes.iter().map(area).sum::<f64>());
    Ok(())
}
