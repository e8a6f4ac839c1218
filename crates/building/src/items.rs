//! What a floor is made of, as the plan gives it.

use floorsight_geometry::{Line, Point, Region};

/// The items of one floor, each kind in the plan's order.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Items {
    pub name: Option<String>,
    pub elevation: f64,
    /// No camera hangs higher.
    pub ceiling: Option<f64>,
    /// Walls and obstacles, before any opening is cut.
    pub solids: Vec<Solid>,
    pub windows: Vec<(Line, Sight)>,
    pub doors: Vec<Door>,
    pub zones: Vec<Zone>,
    pub poles: Vec<Pole>,
    pub people: Vec<Point>,
}

/// What a solid does to a view.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Sight {
    #[default]
    Solid,
    /// It is counted on neither to show nor to hide anything.
    Glass,
    Clear,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SolidKind {
    Wall,
    Obstacle,
    Window,
    /// Its place among the floor's doors.
    Door(usize),
}

/// Anything that takes up floor.
#[derive(Debug, Clone, PartialEq)]
pub struct Solid {
    pub kind: SolidKind,
    pub name: Option<String>,
    pub region: Region,
    /// Infinite if it reaches the ceiling.
    pub height: f64,
    pub sight: Sight,
    /// Whether a camera may hang on it.
    pub mount: bool,
}

impl Solid {
    /// A solid wall up to the ceiling.
    pub fn wall(region: Region) -> Self {
        Self { kind: SolidKind::Wall, name: None, region, height: f64::INFINITY, sight: Sight::Solid, mount: true }
    }

    pub fn obstacle(region: Region, height: f64) -> Self {
        Self { kind: SolidKind::Obstacle, height, mount: false, ..Self::wall(region) }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Door {
    pub name: Option<String>,
    pub line: Line,
    pub sight: Sight,
    pub cost: u64,
    /// What is asked of the ground in front of it.
    pub asks: Asks,
    /// The name of the zone on the side that counts.
    pub into: Option<String>,
}

impl Door {
    pub fn new(line: Line) -> Self {
        Self { name: None, line, sight: Sight::Solid, cost: 1, asks: Asks::default(), into: None }
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Zone {
    pub name: Option<String>,
    pub symbol: Option<String>,
    pub region: Region,
    pub outdoor: bool,
    pub weight: Option<u64>,
    pub asks: Asks,
    pub mount: Option<bool>,
    /// Whether cameras may hang anywhere over it, if it says.
    pub ceiling_mounts: Option<bool>,
    /// The height of the cameras that are added in it.
    pub height: Option<f64>,
}

impl Zone {
    pub fn is_private(&self) -> bool {
        matches!(self.asks.must, Some(Must::Hide | Must::Mask))
    }

    /// Its name, or else its symbol.
    pub fn title(&self) -> Option<&str> {
        self.name.as_deref().or(self.symbol.as_deref())
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pole {
    pub at: Point,
    pub height: Option<f64>,
    pub cameras: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Must {
    See,
    Hide,
    Mask,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Face,
    Plate,
}

/// What a zone or a door states of the way that it is seen. A floor fills in what a task stands for.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Asks {
    pub must: Option<Must>,
    pub task: Option<Task>,
    pub views: Option<u8>,
    pub single: Option<bool>,
    /// The places among the plan's models of those that count.
    pub models: Option<Vec<usize>>,
    /// Pixels per metre. 0 asks for none.
    pub density: Option<f64>,
    pub facing: Option<f64>,
    pub max_side: Option<f64>,
    pub max_down: Option<f64>,
    pub target_height: Option<f64>,
}

impl Asks {
    /// Adds the keys that its task stands for, but for those that it states.
    pub fn spell_out_task(&mut self) {
        let Some(task) = self.task else { return };
        self.must.get_or_insert(Must::See);
        self.single.get_or_insert(true);
        self.density.get_or_insert(250.0);
        self.max_side.get_or_insert(30.0);
        self.max_down.get_or_insert(if task == Task::Face { 20.0 } else { 30.0 });
        if task == Task::Plate {
            self.target_height.get_or_insert(0.5);
        }
    }

    /// `need` with each key that this states in place of its own.
    pub fn over(&self, need: Need) -> Need {
        Need {
            density: self.density.unwrap_or(need.density),
            facing: self.facing.or(need.facing),
            max_side: self.max_side.unwrap_or(need.max_side),
            max_down: self.max_down.unwrap_or(need.max_down),
            target_height: self.target_height.unwrap_or(need.target_height),
        }
    }
}

/// What it takes to serve a point.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Need {
    /// Pixels per metre. 0 asks for none.
    pub density: f64,
    /// The heading that people there look in. The two angles count only with it.
    pub facing: Option<f64>,
    pub max_side: f64,
    pub max_down: f64,
    pub target_height: f64,
}

impl Default for Need {
    fn default() -> Self {
        Self { density: 0.0, facing: None, max_side: 45.0, max_down: 30.0, target_height: 1.6 }
    }
}

/// What `[defaults]` says of the whole building.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rules {
    /// That of ground whose zones state nothing, and of watching a walker.
    pub need: Need,
    /// From a wall to its mounts.
    pub standoff: f64,
    /// The most between two mounts.
    pub spacing: f64,
    /// What is nearer than this to anything solid need not be seen.
    pub clearance: f64,
    pub ceiling_mounts: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { need: Need::default(), standoff: 0.1, spacing: 0.25, clearance: 0.2, ceiling_mounts: false }
    }
}
