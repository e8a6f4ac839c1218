//! What a cell of a drawing can show. Every symbol is ASCII, so that it takes one column in any font.

use anstyle::{AnsiColor, Style};

use crate::plan::{Direction, Kind};

/// The meaning of a drawn cell. The legend lists them in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    Outside,
    Wall,
    Glass,
    Door,
    OpenedDoor,
    Floor,
    Seen,
    Ray,
    Blind,
    Ignored,
    Unwatched,
    Watched,
    Camera,
    TypedCamera,
    AddedCamera,
    Person,
    Route,
    Spotted,
    Exit,
    Start,
    Goal,
    SealedRoom,
    Trapped,
    AtFault,
}

/// How a [`Mark`] is shown.
#[derive(Debug, Clone, Copy)]
pub(super) struct Look {
    /// As the legend shows it. A cell is drawn with the first character, unless it is given another.
    pub(super) symbols: &'static str,
    pub(super) meaning: &'static str,
    pub(super) style: Style,
}

impl Mark {
    pub(super) fn of(kind: Kind) -> Self {
        match kind {
            Kind::Floor => Self::Floor,
            Kind::Wall => Self::Wall,
            Kind::Door => Self::Door,
            Kind::Glass => Self::Glass,
            Kind::Outside => Self::Outside,
        }
    }

    /// With `jailbreak`, walls, doors and people have the symbols of that contest problem.
    pub(super) fn look(self, jailbreak: bool) -> Look {
        let (plain, dim) = (Style::new(), Style::new().dimmed());
        let [red, green, yellow, cyan, magenta] =
            [AnsiColor::Red, AnsiColor::Green, AnsiColor::Yellow, AnsiColor::Cyan, AnsiColor::Magenta]
                .map(AnsiColor::on_default);
        let (symbols, meaning, style) = match self {
            Self::Wall if jailbreak => ("*", "wall", dim),
            Self::Door if jailbreak => ("#", "shut door", plain),
            Self::Person if jailbreak => ("$", "prisoner", magenta.bold()),
            Self::Outside => (" ", "", plain),
            Self::Wall => ("#", "wall", dim),
            Self::Glass => ("=", "glass", cyan),
            Self::Door => ("+", "door", plain),
            Self::OpenedDoor => ("/", "door to open", yellow.bold()),
            Self::Floor => (".", "floor", dim),
            Self::Seen => (".", "seen", green),
            Self::Ray => ("- |", "seen along a ray", green),
            Self::Blind => ("x", "blind", red),
            Self::Ignored => ("_", "need not be seen", dim),
            Self::Unwatched => (".", "unwatched", dim),
            Self::Watched => (":", "watched", yellow),
            Self::Camera => ("C", "camera", cyan.bold()),
            Self::TypedCamera => ("1-5", "camera of that type", cyan.bold()),
            Self::AddedCamera => ("A", "added camera", magenta.bold()),
            Self::Person => ("@", "person", magenta.bold()),
            Self::Route => ("^ > v <", "route", green.bold()),
            Self::Spotted => ("!", "seen on the route", red.bold()),
            Self::Exit => ("E", "way out", green.bold()),
            Self::Start => ("S", "start", green),
            Self::Goal => ("G", "goal", magenta.bold()),
            Self::SealedRoom => ("?", "sealed room", yellow),
            Self::Trapped => ("X", "trapped", red.bold()),
            Self::AtFault => ("!", "requirement fails", red.bold()),
        };
        Look { symbols, meaning, style }
    }
}

pub(super) fn arrow(direction: Direction) -> char {
    ['^', '>', 'v', '<'][direction as usize]
}
