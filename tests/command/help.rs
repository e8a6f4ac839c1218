//! `--help` and shell completions.

use crate::support::run;

/// The commands that `--help` lists.
pub fn commands() -> Vec<String> {
    let help = run(&["--help"], "").exits(0).stdout;
    let listed = help.lines().take_while(|&line| line != "Options:").filter_map(|line| line.strip_prefix("  "));
    listed.filter_map(|line| line.split(' ').next()).map(str::to_owned).collect()
}

#[test]
fn every_command_shows_an_example_in_its_help() {
    let commands = commands();
    assert!(commands.contains(&"completions".to_owned()));
    for command in commands {
        run(&[&command, "--help"], "").exits(0).prints("Example").prints(&format!("  floorsight {command} "));
    }
}

#[test]
fn completions_know_every_command() {
    let commands = commands();
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = run(&["completions", shell], "").exits(0);
        commands.iter().fold(script, |script, command| script.prints(command));
    }
}

#[test]
fn wrong_usage_exits_2() {
    run(&[], "").exits(2).says("Usage: floorsight");
    run(&["completion"], "").exits(2).says("completions");
}
