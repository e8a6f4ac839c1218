//! The keyword arguments of `escape`, `sneak` and `guard`, and the people who are added.

use floorsight::{Cell, EscapeOptions, GuardOptions, Length, Place, Plan, SneakOptions};
use serde::Deserialize;

use crate::failure::{Failure, Result};
use crate::json;

#[derive(Deserialize)]
struct Keywords {
    from_: Option<Places>,
    to: Option<Places>,
    person: Option<Places>,
    depth: Option<usize>,
    body: Option<Length>,
    floor: Option<String>,
    #[serde(default)]
    everyone: bool,
    #[serde(default)]
    keep: bool,
    #[serde(default)]
    require_seen: bool,
    #[serde(default)]
    require_unseen: bool,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "expected \"outside\", (row, col), \"X,Ym\", a zone's name or symbol, or a list of these"
)]
enum Places {
    Cell(i32, i32),
    Word(String),
    Many(Vec<Places>),
}

fn places(given: Option<Places>) -> Result<Vec<Place>> {
    Ok(match given {
        None => Vec::new(),
        Some(Places::Cell(row, col)) => vec![Place::Cell(Cell::new(row, col))],
        Some(Places::Word(word)) => vec![word.parse()?],
        Some(Places::Many(many)) if many.is_empty() => return Err(Failure::input("a list of places is empty")),
        Some(Places::Many(many)) => many.into_iter().map(Some).map(places).collect::<Result<Vec<_>>>()?.concat(),
    })
}

pub fn add_people(plan: &mut Plan, keywords: &str) -> Result<()> {
    let given: Keywords = json::parse(keywords)?;
    Ok(plan.add_people(given.floor.as_deref(), &places(given.person)?)?)
}

pub fn escape(keywords: &str) -> Result<EscapeOptions> {
    let given: Keywords = json::parse(keywords)?;
    let options = given.floor.into_iter().fold(EscapeOptions::new().everyone(given.everyone), EscapeOptions::floor);
    Ok(given.body.map(Length::metres).into_iter().fold(options, EscapeOptions::body))
}

pub fn sneak(keywords: &str) -> Result<SneakOptions> {
    let given: Keywords = json::parse(keywords)?;
    let options = places(given.from_)?.into_iter().fold(SneakOptions::new(), SneakOptions::from);
    let options = places(given.to)?.into_iter().fold(options, SneakOptions::to);
    let options = given.body.map(Length::metres).into_iter().fold(options, SneakOptions::body);
    let options = given.floor.into_iter().fold(options, SneakOptions::floor);
    match (given.require_seen, given.require_unseen) {
        (true, true) => Err(Failure::input("give `require_seen` or `require_unseen`, not both")),
        (true, false) => Ok(options.require_seen()),
        (false, true) => Ok(options.require_unseen()),
        (false, false) => Ok(options),
    }
}

pub fn guard(keywords: &str) -> Result<GuardOptions> {
    let given: Keywords = json::parse(keywords)?;
    let mut goals = places(given.to)?.into_iter();
    let first = goals.next().ok_or_else(|| Failure::input("guarding needs `to`, the place that the walks lead to"))?;
    let options = places(given.from_)?
        .into_iter()
        .fold(goals.fold(GuardOptions::new(first), GuardOptions::to), GuardOptions::from);
    let options = given.floor.into_iter().fold(options.keep(given.keep), GuardOptions::floor);
    let options = given.depth.into_iter().fold(options, GuardOptions::depth);
    Ok(given.body.map(Length::metres).into_iter().fold(options, GuardOptions::body))
}
