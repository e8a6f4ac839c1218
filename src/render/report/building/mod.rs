//! The parts of the report that are a building's own. They speak of metres, rooms and the cameras' names.

pub(super) mod assumptions;
pub(super) mod cameras;
pub(super) mod coverage;
pub(super) mod findings;
pub(super) mod floors;
pub(super) mod lenses;
