//! The module that takes the light one's place once a file needs a heavy reader.

fn main() {
    floorsight_web::report_panics();
    floorsight::editor::link_readers();
}
