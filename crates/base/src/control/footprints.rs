//! The bytes that each thing takes, from which the memory of a model is estimated. Each errs upwards.

/// A cell of the grid, in the classes, the items and the counts of watchers.
pub const CELL_BYTES: u64 = 16;

/// A pose, in the model and its dial.
pub const POSE_BYTES: u64 = 40;

/// An item of a pose, in branch and cut and its copies of a problem.
pub const LISTED_ENTRY_BYTES: u64 = 40;

/// An item, in the buffers of one thread of the Lagrangian search.
pub const THREAD_ITEM_BYTES: u64 = 200;

/// A pose, in the search for a barrier.
pub const BARRIER_POSE_BYTES: u64 = 160;

/// A cell of a sector, in the search for a barrier.
pub const BARRIER_ENTRY_BYTES: u64 = 8;

/// An item that must be seen and a pose that sees it, in the search for a barrier.
pub const NEED_BYTES: u64 = 32;

/// A term of an LP file, in the text, which grows by doubling, and in its list.
pub const TERM_BYTES: u64 = 48;

/// The text that one flow on one arc takes, with room for the text to grow.
pub const FLOW_BYTES: u64 = 300;

/// A run of floor cells, while rooms are found.
pub const RUN_BYTES: u64 = 30;

/// A person, a stop, or a node of the room graph with its share of the opened doors.
pub const ROUTE_ITEM_BYTES: u64 = 70;

/// A node of the room graph and the solver's copies of it, at the usual three or four neighbours.
pub const NODE_BYTES: u64 = 300;

/// A height or a charge of a dual ascent, with room for its list to grow.
pub const DUAL_ENTRY_BYTES: u64 = 40;

/// An entry of the door solver's relaxation, with its share of the slots and moats, and room for lists to grow.
pub const RELAXATION_ENTRY_BYTES: u64 = 100;
