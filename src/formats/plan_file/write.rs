//! The one writer of plan files: it lays a description over the text that it came from, or makes a new text.

use toml_edit::{DocumentMut, Value};

use super::document::Document;
use super::overlay::{self, Change, Origins};
use super::upgrade::Remarks;
use super::{style, tree, version};
use crate::error::{Error, Result};
use crate::formats::builder::PlanBuilder;
use crate::plan::Plan;

/// A text that reads as `plan`: the `original` with all that can stay of it, or else a new, commented one.
pub(in crate::formats) fn write(plan: &Plan, original: Option<&str>) -> Result<String> {
    let new = Parted::of(plan.to_builder())?;
    let Some(original) = original else { return new.with_map(style::new_file(&new.versioned(Some(1))).to_string()) };
    let file = File::read(original)?;
    if plan.is_building()
        && let Some(upgraded) = file.upgraded()?
    {
        return write(plan, Some(&upgraded));
    }
    // Comparing with the plan that the text builds leaves alone all that its author has only said in another way.
    if let Some(old) = file.normal_form(plan) {
        let text = file.changed(&old, &new, None)?;
        if File::read(&text)?.normal_form(plan).is_some_and(|read| read.is_same(&new)) {
            return Ok(text);
        }
    }
    file.saying(&new, None)
}

impl PlanBuilder {
    /// The text of a plan file, changed to say this. An item keeps the comments of the one that it came from.
    #[cfg(feature = "editor")]
    pub(crate) fn laid_over(self, text: &str, origins: Origins) -> Result<String> {
        File::read(text)?.saying(&Parted::of(self)?, Some(origins))
    }
}

/// A description without its version, and with its map apart, since that may be too large for the TOML parser.
struct Parted {
    keys: Value,
    map: Option<String>,
}

impl Parted {
    fn of(mut builder: PlanBuilder) -> Result<Self> {
        builder.version = None;
        let map = builder.map.as_mut().map(|rows| std::mem::take(rows).replace("\r\n", "\n"));
        Ok(Self { keys: tree::of(&builder)?, map })
    }

    fn is_same(&self, other: &Self) -> bool {
        self.map == other.map && tree::is_same(Some(&self.keys), Some(&other.keys))
    }

    /// The keys, after the version that they need, unless a text that `states` this one already has them.
    fn versioned(&self, states: Option<i64>) -> Value {
        let least = version::least(&self.keys);
        self.with_version(if least > states.unwrap_or(1) { Some(least) } else { states })
    }

    fn with_version(&self, version: Option<i64>) -> Value {
        let keys = tree::entries(Some(&self.keys)).map(|(key, value)| (key, value.clone()));
        version.map(|version| ("version", version.into())).into_iter().chain(keys).collect()
    }

    fn with_map(&self, text: String) -> Result<String> {
        put_map(text, self.map.as_deref().map(style::map).as_deref())
    }
}

/// `text` with the `string` of a map in place of the empty one.
fn put_map(mut text: String, string: Option<&str>) -> Result<String> {
    let place = Document::split(&text)?.map.map(|(place, _)| place);
    place.zip(string).into_iter().for_each(|(place, string)| text.replace_range(place, string));
    Ok(text)
}

/// A plan file, and what it says.
struct File<'a> {
    document: Document<'a>,
    builder: PlanBuilder,
}

impl<'a> File<'a> {
    fn read(text: &'a str) -> Result<Self> {
        let document = Document::split(text)?;
        let mut builder = document.parse()?;
        document.map.iter().for_each(|(_, rows)| builder.map = Some(rows.to_string()));
        Ok(Self { document, builder })
    }

    /// The text with the items of a building in place of its shapes, if they become one.
    fn upgraded(&self) -> Result<Option<String>> {
        let mut building = self.builder.clone();
        if !building.has_loose_shapes() || building.migrate(&mut Vec::new()).is_err() || building.has_loose_shapes() {
            return Ok(None);
        }
        let mut bare = self.editable()?;
        let remarks = Remarks::take(&mut bare);
        let text = File::read(&bare.to_string())?.saying(&Parted::of(building.clone())?, None)?;
        let mut upgraded = text.parse().map_err(Error::bug)?;
        remarks.give(&mut upgraded, &self.builder, &building);
        Ok(Some(self.with_line_ends(upgraded.to_string())))
    }

    fn editable(&self) -> Result<DocumentMut> {
        self.document.rest.replace("\r\n", "\n").parse().map_err(Error::bug)
    }

    /// `text` with the line ends of this file.
    fn with_line_ends(&self, text: String) -> String {
        let is_windows = self.document.text.split_once('\n').is_some_and(|(first_line, _)| first_line.ends_with('\r'));
        if is_windows { text.replace('\n', "\r\n") } else { text }
    }

    /// What it says, as [`Plan::to_builder`] words it. Its cameras may be of models that only `plan` has.
    fn normal_form(&self, plan: &Plan) -> Option<Parted> {
        let (mut builder, own) = (self.builder.clone(), self.builder.models.len());
        let lent = plan.models.iter().filter(|model| self.builder.models.iter().all(|own| own.0 != model.name));
        builder.models.extend(lent.map(|model| (model.name.clone(), Default::default())));
        let mut normal = builder.assemble(builder.map.as_deref(), &mut Vec::new()).ok()?.to_builder();
        normal.models.truncate(own);
        Parted::of(normal).ok()
    }

    /// The text with exactly the keys of `new`.
    fn saying(&self, new: &Parted, origins: Option<Origins>) -> Result<String> {
        let text = self.changed(&Parted::of(self.builder.clone())?, new, origins)?;
        match File::read(&text).and_then(|file| Parted::of(file.builder)) {
            Ok(read) if read.is_same(new) => Ok(text),
            _ => Err(Error::bug("the saved text would not mean the plan")),
        }
    }

    /// The text, changed wherever `new` differs from `old`.
    fn changed(&self, old: &Parted, new: &Parted, origins: Option<Origins>) -> Result<String> {
        let (Document { text, map, .. }, mut edited) = (&self.document, self.editable()?);
        let states = self.builder.version;
        let [said, before] = [&Parted::of(self.builder.clone())?, old].map(|keys| keys.with_version(states));
        let change = Change { said: Some(&said), old: Some(&before), new: Some(&new.versioned(states)) };
        overlay::lay(&mut edited, change, origins);
        let string = match map {
            Some((place, _)) if old.map == new.map => Some(text[place.clone()].to_owned()),
            _ => new.map.as_deref().map(style::map).map(|text| self.with_line_ends(text)),
        };
        put_map(self.with_line_ends(edited.to_string()), string.as_deref())
    }
}
