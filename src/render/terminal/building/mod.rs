//! The tables of an answer about a building, which speak of metres, rooms and the names of cameras.

mod cameras;
mod routes;

pub(super) use cameras::{camera_table, camera_tables, mask_table, task_table, zone_table};
pub(super) use routes::{escape_tables, guard_table, sneak_tables};
