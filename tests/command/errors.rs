//! How bad input and bad flags are refused.

use std::fs::File;

use crate::support::{Run, floorsight, run};

#[test]
fn an_error_points_at_its_place() {
    let refusal = run(&["aim"], "2 3\n0 1 0\n0\t7 0\n").exits(2);
    assert_eq!(refusal.stdout, "");
    refusal.says("error: ").says(" --> <stdin>:3:3\n  |\n3 | 0 7 0\n  |   ^");
}

#[test]
fn a_long_line_is_cut_to_a_window_around_the_fault() {
    let row = "0 ".repeat(5000);
    let refusal = run(&["aim"], format!("1 10001\n{row}7 {row}\n")).exits(2).says(":2:10001\n");
    let lines: Vec<&str> = refusal.stderr.lines().collect();
    assert!(lines[3].starts_with("2 | ...0 0") && lines[3].ends_with("...") && lines[3].len() < 100, "{lines:?}");
    assert_eq!(lines[4].find('^'), lines[3].find('7'));
}

#[test]
fn carets_line_up_after_wide_characters() {
    let plan = "map = '.'\ncamera = [{ name = '로비', row = 'x', col = 0 }]\n";
    run(&["aim"], plan).exits(2).says(&format!("\n  | {}^^^", " ".repeat("camera = [{ name = '....', row = ".len())));
}

#[test]
fn users_text_cannot_act_on_the_terminal() {
    let named = "map = '..'\n[[camera]]\nname = \"a\\u001b]0;x\\u0007\\nb\"\nrow = 0\ncol = 0\n";
    let runs = [
        (&["aim"][..], named),
        (&["aim", "--keep"], named),
        (&["sneak", "--from", "0,1"], named),
        (&["aim", "a\u{1b}]0;x\u{7}\nb"], ""),
        (&["aim", "first", "--a\u{1b}]0;x\u{7}\nb"], ""),
    ];
    for (arguments, input) in runs {
        let run = Run::of(floorsight(arguments).env("CLICOLOR_FORCE", "1"), input);
        let shown = run.stdout + &run.stderr;
        assert!(shown.contains(r"]0;x\u{7}\nb") && !shown.contains("\u{1b}]") && !shown.contains('\u{7}'), "{shown}");
    }
}

#[test]
fn a_missing_file_is_named() {
    run(&["aim", "no such.toml"], "").exits(2).says("error: cannot read no such.toml: ");
    run(&["aim", "examples"], "").exits(2).says("error: cannot read examples: ");
}

#[test]
fn input_above_the_limit_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((256 << 20) + 1).unwrap();
    run(&["aim", file.path().to_str().unwrap()], "").exits(2).says("256 MiB");
    Run::of(floorsight(["aim"]).stdin(File::open(file.path()).unwrap()), "").exits(2).says("256 MiB");
}

#[test]
fn a_bad_value_names_its_flag() {
    let flags = [
        ("--time-limit", "0"),
        ("--time-limit", "-1"),
        ("--time-limit", "nan"),
        ("--threads", "0"),
        ("--memory-limit", "lots"),
        ("--fov", "361"),
        ("--range", "-3"),
        ("--cell-size", "0,5"),
        ("--camera", "1"),
        ("--coverage", "101"),
        ("--cameras", "-1"),
    ];
    for (flag, value) in flags {
        run(&["place", flag, value], "").exits(2).says(&format!("invalid value '{value}' for '{flag} "));
    }
}

#[test]
fn a_model_above_the_memory_limit_is_refused() {
    run(&["place", "examples/office.toml", "--cameras", "2", "--memory-limit", "1KiB"], "")
        .exits(2)
        .says("--memory-limit");
}
