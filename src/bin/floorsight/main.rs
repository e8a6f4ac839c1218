//! The `floorsight` command.

fn main() {}
