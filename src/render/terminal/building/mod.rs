//! The tables of an answer about a building, which speak of metres, rooms and the names of cameras.

mod routes;

pub(super) use routes::{escape_tables, guard_table, sneak_tables};
