//! The `floorsight` command.

fn main() -> std::process::ExitCode {
    floorsight::run_command(std::env::args_os()).into()
}
