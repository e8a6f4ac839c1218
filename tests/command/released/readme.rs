//! The program in the README.

use floorsight::{AimOptions, Control, ReadOptions};

pub fn main() -> floorsight::Result<()> {
    let plan = floorsight::read_file("examples/office.toml", &ReadOptions::new())?.plans.remove(0);
    let answer = floorsight::aim(&plan, &AimOptions::new(), &Control::new())?;
    println!("{:?}: {:.1}% seen", answer.status, answer.coverage.floor.percent);
    Ok(())
}
