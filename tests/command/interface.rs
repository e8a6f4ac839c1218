//! What users' scripts rely on: the flags and the JSON keys.
//!
//! A line that leaves one of these snapshots is a breaking change, and needs its upgrade step in the changelog.
//! `INSTA_UPDATE=always cargo test` records a change that is meant.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::docs::pages;
use crate::help::commands;
use crate::support::run;

/// Each argument and flag in the short help of `command`, with its default and its possible values.
fn flags(command: &str) -> Vec<String> {
    let help = run(&[command, "-h"], "").exits(0).stdout;
    let opens_entry = |line: &str| ["  -", "      -", "  [", "  <"].iter().any(|start| line.starts_with(start));
    let mut entries: Vec<String> = Vec::new();
    for line in help.lines().take_while(|line| !line.starts_with("Example")) {
        match entries.last_mut() {
            _ if opens_entry(line) => entries.push(format!("{}  ", line.trim())),
            Some(entry) if line.starts_with("   ") => *entry += line,
            _ => {}
        }
    }
    let described = entries.iter().filter_map(|entry| entry.split_once("  ")).map(|(flag, text)| {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let notes = ["[default: ", "[possible values: "].iter().filter_map(|note| text.find(note)).min();
        format!("{flag} {}", notes.map_or("", |start| &text[start..])).trim_end().to_owned()
    });
    described.collect()
}

/// Adds the path and the type of each value within `value`.
fn collect_keys(path: &str, value: &Value, keys: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Object(fields) => {
            return fields.iter().for_each(|(key, field)| collect_keys(&format!("{path}.{key}"), field, keys));
        }
        Value::Array(items) => return items.iter().for_each(|item| collect_keys(&format!("{path}[]"), item, keys)),
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::String(_) => "string",
        Value::Number(number) if number.is_f64() => "number",
        Value::Number(_) => "integer",
    };
    keys.insert(format!("{path}: {kind}"));
}

/// The keys of results that between them have every optional key, and every `null`.
fn json_keys() -> BTreeSet<String> {
    const PLAN: &str = "\
origin = [0.0, 0.0]
map = '''
########
D.@.V#@#
#....###
#....#.#
########
'''
camera = [{ name = 'cone', row = 1, col = 1, heading = 90 }, { row = 3, col = 1, type = 1 }]
legend.V = { kind = 'floor', name = 'vault', must = 'see' }
legend.D = { kind = 'door', name = 'gate' }
";
    let unseeable = PLAN.replace("#....#.#", "#....#V#");
    let two_ways = "map = '''\n#####\n+.Z.+\n#####\n'''\nlegend.Z = { kind = 'floor', mount = true }";
    let this_program = env!("CARGO_BIN_EXE_floorsight");
    let runs: [(&str, &[&str], &str); 11] = [
        ("aim and place", &["aim", "--json"], &unseeable),
        ("aim and place", &["place", "--json", "--cameras", "1", "--curve"], &unseeable),
        ("escape", &["escape", "--json", "--everyone"], PLAN),
        ("sneak", &["sneak", "--json"], PLAN),
        ("sneak", &["sneak", "--json", "--from", "outside", "--to", "1,4"], PLAN),
        ("sneak", &["sneak", "--json", "--from", "vault", "--to", "2,1", "--body", "2"], PLAN),
        ("guard", &["guard", "--json", "--to", "vault", "--from", "2,1"], PLAN),
        ("guard", &["guard", "--json", "--to", "1,1"], PLAN),
        ("guard", &["guard", "--json", "--to", "Z", "--fov", "60"], two_ways),
        ("stress", &["stress", "cctv", "--json", "--seed", "1", "--", this_program, "--version"], ""),
        ("stress", &["stress", "cctv", "--json", "--runs", "1", "--", this_program, "judge", "cctv"], ""),
    ];
    let mut keys = BTreeSet::new();
    // A report holds whole results of the other commands, whose keys are listed under those.
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("report.html");
    let report = run(&["report", "--json", "--cameras", "1", "-o", page.to_str().unwrap()], PLAN).json();
    keys.extend(report.as_object().unwrap().keys().map(|key| format!("report .{key}: result")));
    runs.iter().for_each(|(name, arguments, input)| {
        collect_keys(&format!("{name} "), &run(arguments, input).json(), &mut keys)
    });
    keys
}

#[test]
fn flags_are_kept() {
    let listed = commands().into_iter().map(|command| format!("{command}\n  {}\n", flags(&command).join("\n  ")));
    insta::assert_snapshot!(listed.collect::<String>());
}

#[test]
fn json_keys_are_kept() {
    insta::assert_snapshot!(json_keys().into_iter().collect::<Vec<_>>().join("\n"));
}

#[test]
fn every_flag_and_key_is_documented() {
    let docs: String = pages().iter().map(|page| fs::read_to_string(page).unwrap()).collect();
    let entries = commands().iter().flat_map(|command| flags(command)).collect::<Vec<_>>();
    let flags = entries.iter().filter_map(|entry| entry.split(' ').find(|word| word.starts_with("--")));
    let keys = json_keys();
    let keys = keys.iter().flat_map(|line| line.split('.').skip(1).filter_map(|part| part.split(['[', ':']).next()));
    let names = flags.map(|flag| flag.trim_end_matches('.').to_owned()).chain(keys.map(|key| format!("`{key}`")));
    let missing: BTreeSet<String> = names.filter(|name| !docs.contains(name)).collect();
    assert!(missing.is_empty(), "{missing:?}");
}
