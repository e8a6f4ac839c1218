//! What the user says of things, by their class, their name or their family.

use super::model::Class;
use super::step::Entity;
use crate::error::{Error, Result};
use crate::formats::text::quoted;
use crate::formats::vector::is_called;
use crate::formats::{ReadOptions, Role};

/// What a thing is taken for, if anything, and the height that it is given.
pub(super) type Meaning = (Option<Class>, Option<f64>);

/// Each name, with whether a thing has answered to it.
pub(super) struct Legend<'a>(Vec<(&'a str, Meaning, bool)>);

impl<'a> Legend<'a> {
    pub(super) fn of(options: &'a ReadOptions) -> Result<Self> {
        let mut entries = Vec::from_iter(options.ignored.iter().map(|name| (name.as_str(), (None, None), false)));
        entries
            .extend(options.obstacles.iter().map(|(name, height)| (&**name, (Some(Class::Furniture), *height), false)));
        for (name, role) in &options.legend {
            let class = match role {
                Role::Wall => Class::Wall,
                Role::Glass => Class::Glazing,
                Role::Door => Class::Door,
                Role::Floor => Class::Space,
                _ => {
                    let error = Error::input(format!("{} cannot be of that kind in an IFC", quoted(name)));
                    return Err(error.with_help("choose wall, glass, door, floor, obstacle, nothing or a height"));
                }
            };
            entries.push((name, (Some(class), None), false));
        }
        Ok(Self(entries))
    }

    /// What was said of `thing`. Its name counts before its family, and that before its class.
    pub(super) fn meaning(&mut self, thing: Entity) -> Option<Meaning> {
        if self.0.is_empty() {
            return None;
        }
        let class = format!("IFC{}", thing.kind);
        let general = class.trim_end_matches("STANDARDCASE").to_owned();
        let mut found = None;
        for own in [thing.values::<3>()[2].string(), family(thing), class, general] {
            for (_, meaning, is_used) in self.0.iter_mut().filter(|entry| is_called(&own, entry.0)) {
                (found, *is_used) = (found.or(Some(*meaning)), true);
            }
        }
        found
    }

    /// Refuses a name that no thing has.
    pub(super) fn require_used(&self) -> Result<()> {
        let Some((name, ..)) = self.0.iter().find(|entry| !entry.2) else { return Ok(()) };
        Err(Error::input(format!("nothing in the IFC is named {}", quoted(name)))
            .with_help("give a class such as IfcRailing, or a name that the summary of the import lists"))
    }
}

/// The name of `thing` up to the colon, after which Revit puts its type and its number.
pub(super) fn family(thing: Entity) -> String {
    thing.values::<3>()[2].string().split(':').next().unwrap_or_default().trim().to_owned()
}
