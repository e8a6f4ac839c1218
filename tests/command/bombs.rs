//! Small inputs that would take far more memory to read. Under a cap, each must be refused and not abort the command.

use std::process::{Command, Stdio};

use crate::support::Run;

/// `import` with 256 MiB of address space, a quarter of what the limits are made for, so that the inputs can be small.
fn import_capped(flags: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut command = Command::new("sh");
    command.args(["-c", "ulimit -v 262144; exec \"$0\" import \"$@\"", env!("CARGO_BIN_EXE_floorsight")]).args(flags);
    Run::of(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()), input)
}

#[test]
fn dense_toml_is_refused_before_it_is_parsed() {
    for piece in ["{},", "[],", "1,", "=\n"] {
        let plan = format!("map = '.'\nx = [{}]", piece.repeat(4_000_000));
        import_capped(&[], plan).exits(2).says("limit on keys and values");
    }
}

#[test]
fn a_huge_property_of_a_level_is_passed_over() {
    let level = r#"{"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [{"name": "walls",
        "objects": [{"x": 1, "y": 1, "properties": [{"name": "p", "value": [ZEROS 0]}]}]}]}"#;
    import_capped(&[], level.replace("ZEROS", &"0,".repeat(10_000_000))).exits(0).prints("\n#\n");
}

#[test]
fn an_image_that_does_not_fit_is_refused_before_it_is_decoded() {
    let mut image = b"P6\n10000 10000\n255\n".to_vec();
    image.resize(14_000_000, 0);
    import_capped(&[], image).exits(2).says("does not fit in memory");
}

#[test]
fn millions_of_cameras_are_refused() {
    let grid = format!("{}\n", "1".repeat(2000)).repeat(2000);
    import_capped(&[], &grid).exits(2).says("do not fit in memory");
    import_capped(&["--legend", "1=camera"], &grid).exits(2).says("do not fit in memory");
}
