//! The legend: what each symbol of a map stands for.

use super::{Density, Task};

/// What a cell is made of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// Walked on, seen through, and to be watched.
    Floor,
    /// Blocks walking and sight.
    Wall,
    /// Blocks sight unless it is clear, and costs once to open.
    Door,
    /// Blocks walking but not sight: a window, bars, a desk, water.
    Glass,
    /// The exit. Sight passes.
    Outside,
}

impl Kind {
    /// As the plan file writes it.
    #[cfg(feature = "editor")]
    pub(crate) fn word(self) -> &'static str {
        ["floor", "wall", "door", "glass", "outside"][self as usize]
    }
}

/// A hard requirement on a zone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Must {
    /// Some camera sees every cell of the zone.
    See,
    /// No camera sees any cell of the zone.
    Hide,
    /// No camera stands in the zone, and every view into it is masked.
    Mask,
}

/// The greatest weight or cost of one cell. With the limit on cells, every sum stays below 2^55.
pub(crate) const MAX_WEIGHT: u64 = 1_000_000_000;

/// One entry of the legend.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Symbol {
    /// How the map writes it: one character as a reader sees it.
    pub(crate) text: String,
    pub(crate) kind: Kind,
    pub(crate) name: Option<String>,
    /// 0 off the floor and where it is private.
    pub(crate) weight: u64,
    /// 0 but for a door.
    pub(crate) cost: u64,
    pub(crate) must: Option<Must>,
    /// The different cameras that `Must::See` asks for, from 1 to 3.
    pub(crate) views: u8,
    pub(crate) density: Option<Density>,
    /// The heading that people here look in, in [0, 360).
    pub(crate) facing: Option<f64>,
    /// The other keys already say what it stands for.
    pub(crate) task: Option<Task>,
    /// Its floor counts for a camera only if that one serves all of it.
    pub(crate) single: bool,
    /// The places among the plan's models of those that count, if not all do.
    pub(crate) models: Option<Vec<usize>>,
    pub(crate) max_side: Option<f64>,
    pub(crate) max_down: Option<f64>,
    pub(crate) target_height: Option<f64>,
    /// A door that lets sight through.
    pub(crate) clear: bool,
    pub(crate) mount: bool,
    /// No camera may be added on its cells.
    pub(crate) no_mount: bool,
    pub(crate) person: bool,
    /// Each cell of this door symbol is its own door.
    pub(crate) separate: bool,
    /// Listed in the plan's own legend. The cells of such a floor symbol are a zone.
    pub(crate) listed: bool,
}

impl Symbol {
    /// Places of the built-in symbols in [`Self::built_in`].
    pub(crate) const FLOOR: u16 = 0;
    pub(crate) const WALL: u16 = 1;
    pub(crate) const DOOR: u16 = 2;
    pub(crate) const GLASS: u16 = 3;
    pub(crate) const OUTSIDE: u16 = 4;
    pub(crate) const PERSON: u16 = 5;

    /// A symbol of `kind` with every default.
    pub(crate) fn new(text: impl Into<String>, kind: Kind) -> Self {
        Self {
            text: text.into(),
            kind,
            name: None,
            weight: u64::from(kind == Kind::Floor),
            cost: u64::from(kind == Kind::Door),
            must: None,
            views: 1,
            density: None,
            facing: None,
            task: None,
            single: false,
            models: None,
            max_side: None,
            max_down: None,
            target_height: None,
            clear: false,
            mount: false,
            no_mount: false,
            person: false,
            separate: false,
            listed: false,
        }
    }

    /// The legend that every plan starts from.
    pub(crate) fn built_in() -> Vec<Self> {
        vec![
            Self::new(".", Kind::Floor),
            Self::new("#", Kind::Wall),
            Self::new("+", Kind::Door),
            Self::new("=", Kind::Glass),
            Self::new(" ", Kind::Outside),
            Self { person: true, ..Self::new("@", Kind::Floor) },
        ]
    }

    /// Whether its cells are mounts, if it says.
    pub(crate) fn mount_mark(&self) -> Option<bool> {
        (self.mount || self.no_mount).then_some(self.mount)
    }

    /// Whether it must be hidden or masked.
    pub(crate) fn is_private(&self) -> bool {
        matches!(self.must, Some(Must::Hide | Must::Mask))
    }

    /// Whether a camera of `model` counts for it.
    pub(crate) fn admits(&self, model: Option<usize>) -> bool {
        self.models.as_ref().is_none_or(|models| model.is_some_and(|model| models.contains(&model)))
    }

    pub(crate) fn blocks_sight(&self) -> bool {
        self.kind == Kind::Wall || self.kind == Kind::Door && !self.clear
    }

    /// How many cameras must serve each of its cells, or each of its doors.
    pub(crate) fn demand(&self) -> u8 {
        if self.must == Some(Must::See) { self.views } else { 0 }
    }

    /// Its name, or else how the map writes it.
    pub(crate) fn title(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.text)
    }

    pub(crate) fn is_zone(&self) -> bool {
        self.listed && self.kind == Kind::Floor
    }
}
