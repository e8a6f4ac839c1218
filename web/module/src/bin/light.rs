//! The module that the page starts with. It lacks the heavy readers.

fn main() {
    floorsight_web::report_panics();
}
