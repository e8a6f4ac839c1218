//! A learner's solution of both contest problems, for `floorsight stress` to test: `solution PROBLEM FAULT`.
//!
//! It shares no code with floorsight. A fault that it does not know, such as `none`, leaves it right.

mod cctv;
mod jailbreak;

use std::io::Write;
use std::process::Command;
use std::time::Duration;

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let (problem, fault) = (arguments[1].as_str(), arguments[2].as_str());
    match fault {
        "silent" => return,
        "hang" => loop {
            std::thread::sleep(Duration::from_secs(1));
        },
        "flood" => while std::io::stdout().write_all(&[b'7'; 4096]).is_ok() {},
        "noisy-crash" => {
            eprintln!("{}\x1b[2Jlast words", "noise\n".repeat(100_000));
            std::process::exit(3);
        }
        "hold" => return hold(&arguments[3]),
        "leave-child" | "hang-with-child" => leave_child(&arguments[3]),
        _ => {}
    }
    if fault == "hang-with-child" {
        std::thread::sleep(Duration::from_secs(60));
    }
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    if problem == "cctv" { cctv::run(&mut words, fault) } else { jailbreak::run(&mut words, fault) }
}

/// Holds the lock on the file at `path` for a minute, so that a test can tell whether this process lives.
fn hold(path: &str) {
    let mut file = std::fs::File::create(path).unwrap();
    file.lock().unwrap();
    file.write_all(b"held").unwrap();
    std::thread::sleep(Duration::from_secs(60));
}

#[expect(clippy::zombie_processes, reason = "leaving the child behind is the fault")]
fn leave_child(path: &str) {
    _ = std::fs::remove_file(path);
    Command::new(std::env::current_exe().unwrap()).args(["", "hold", path]).spawn().unwrap();
    while std::fs::metadata(path).map_or(true, |file| file.len() == 0) {
        std::thread::sleep(Duration::from_millis(1));
    }
}

fn number<'a>(words: &mut impl Iterator<Item = &'a str>) -> usize {
    words.next().unwrap().parse().unwrap()
}
