//! What a symbol of a text map, or a name in a Tiled level, stands for.

use std::fmt;

use crate::plan::Kind;

/// The meaning that [`ReadOptions::legend`](crate::ReadOptions::legend) gives to a symbol or a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Role {
    /// Plain floor.
    Floor,
    /// Blocks walking and sight.
    Wall,
    /// Blocks sight, and costs once to open.
    Door,
    /// Blocks walking but not sight.
    Glass,
    /// An exit.
    #[cfg_attr(feature = "cli", value(alias = "exit"))]
    Outside,
    /// Floor with a person on it.
    Person,
    /// Floor with a camera on it.
    Camera,
}

impl Role {
    pub(super) fn word(self) -> &'static str {
        ["floor", "wall", "door", "glass", "outside", "person", "camera"][self as usize]
    }

    /// The role that `--legend` calls `word`.
    pub(super) fn of_word(word: &str) -> Option<Self> {
        let all = [Self::Floor, Self::Wall, Self::Door, Self::Glass, Self::Outside, Self::Person, Self::Camera];
        all.into_iter().find(|role| role.word() == word || *role == Self::Outside && word == "exit")
    }

    pub(super) fn kind(self) -> Kind {
        match self {
            Self::Floor | Self::Person | Self::Camera => Kind::Floor,
            Self::Wall => Kind::Wall,
            Self::Door => Kind::Door,
            Self::Glass => Kind::Glass,
            Self::Outside => Kind::Outside,
        }
    }
}

impl fmt::Display for Role {
    /// Writes the word that `--legend` takes.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.word())
    }
}
