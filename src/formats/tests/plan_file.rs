use super::*;
use crate::plan::{Camera, Must, RayType, Settings};

#[test]
fn the_saved_version_1_file_keeps_its_meaning() {
    let reading = read(VERSION_1.as_bytes(), &ReadOptions::new()).unwrap();
    assert_eq!(reading.warnings, [""; 0]);
    let plan = &reading.plans[0];
    assert_eq!(sketch(plan), ["####++####++#", "#......=....#", "#.@..#++#####", "#@...=..#..._", "#############"]);
    assert_eq!((plan.cell_size, plan.position(Cell::new(4, 0))), (0.5, Some([-3.25, 2.25])));
    assert_eq!(plan.defaults, Settings { fov: Some(100.0), range: Some(6.0), step: Some(30.0), ..Settings::default() });
    let at = |row, col| Camera::new(Cell::new(row, col));
    let cameras = [
        Camera { name: Some("lobby".into()), heading: Some(270.0), fixed: true, ..at(1, 2) },
        Camera {
            settings: Settings { fov: Some(45.5), range: Some(2.5), step: Some(5.0), ..Settings::default() },
            ..at(3, 4)
        },
        Camera { ray_type: RayType::new(3), heading: Some(180.0), ..at(1, 8) },
    ];
    assert_eq!(plan.cameras, cameras);
    let doors: Vec<_> = plan.doors().iter().map(|door| (door.cells.len(), door.cost)).collect();
    assert_eq!(doors, [(2, 1), (1, 0), (1, 0), (2, 5)]);
    assert_eq!(plan.free_mounts(), [Cell::new(1, 1)]);
    let zones = plan.legend.iter().filter(|symbol| symbol.is_zone());
    let zones: Vec<_> = zones.map(|zone| (zone.name.as_deref(), zone.weight, zone.must)).collect();
    let vault = (Some("vault"), 10, Some(Must::See));
    assert_eq!(zones, [vault, (None, 0, Some(Must::Hide)), (None, 1, None), (None, 0, None), (Some("금고"), 2, None)]);
}

#[test]
fn line_ends_and_encodings_change_nothing() {
    for bytes in encodings(VERSION_1) {
        assert_eq!(plan(bytes), plan(VERSION_1));
    }
}

#[test]
fn every_spelling_of_a_symbol_is_one_cell() {
    let (syllable, letters, family) = ("벽", "\u{1107}\u{1167}\u{11a8}", "👨\u{200d}👩\u{200d}👧");
    for key in [syllable, letters] {
        let map = format!("{syllable}{letters}.❤❤\u{fe0f}{family}");
        let legend =
            format!("'{key}'.kind = 'wall'\n'❤'.kind = 'door'\n'{family}' = {{ kind = 'floor', person = true }}");
        assert_eq!(sketch(&plan(format!("map = '{map}'\n[legend]\n{legend}"))), ["##.++@"]);
    }
}

#[test]
fn a_short_row_ends_in_outside_and_warns_only_if_that_opens_floor() {
    let open = read(b"map = '''\n####\n#.\n####\n\n'''", &ReadOptions::new()).unwrap();
    assert_eq!(sketch(&open.plans[0]), ["####", "#.__", "####"]);
    assert_eq!(open.warnings, ["row 1 of the map is short, which opens the floor at (1, 1) to the outside"]);
    assert_eq!(read(b"map = '''\n#####\n#.#\n###'''", &ReadOptions::new()).unwrap().warnings, [""; 0]);
    assert_eq!(sketch(&plan("map = '''\n#  #\n#\n'''\nlegend.' '.kind = 'floor'")), ["#..#", "#___"]);
}

#[test]
fn options_override_the_defaults_but_not_a_cameras_own_settings() {
    let plan = plan_with(VERSION_1, &ReadOptions::new().fov(10.0).cell_size(2.0));
    let lenses = [0, 1].map(|camera| plan.lens(&plan.cameras[camera])).map(|lens| (lens.sensor.fov, lens.reach));
    assert_eq!(lenses, [(10.0, 3.0), (45.5, 1.25)]);
    assert_refused(&ReadOptions::new().step(1e-9), &[(VERSION_1, "the step is 1e-9, but must be from 0.01")]);
}

#[test]
fn each_fault_is_pointed_at() {
    let camera = "[[camera]]\nrow = 0\ncol = 1\n";
    let cases = [
        ("cellsize = 1".to_owned(), "line 5, column 1: unknown key `cellsize`; did you mean `cell_size`?"),
        ("[defaults]\nfvo = 1".into(), "line 6, column 1: unknown key `fvo`; did you mean `fov`?"),
        ("[[cameras]]".into(), "did you mean `camera`?"),
        (format!("{camera}column = 1"), "did you mean `col`?"),
        (format!("{camera}zoom = 1"), "the keys here are name, model, status"),
        ("[defaults]\ncell_size = 1".into(), "move `cell_size` above the first [table]"),
        ("legend.x.kind = 'Walls'".into(), "unknown value `Walls`; did you mean `wall`?"),
        ("cell_size = 0,5".into(), "line 5, column 13: a number has a decimal comma; write 0.5"),
        (format!("{camera}heading = -22,5 # left"), "write -22.5"),
        ("defaults = { range = 12,5, fov = 90 }".into(), "write 12.5"),
        ("origin = [3,5, 2,0]".into(), "origin must be two numbers, not 4"),
        ("origin = [1, nan]".into(), "line 5, column 14: the origin's y is NaN"),
        ("cell_size = '0.5'".into(), "line 5, column 13: found string \"0.5\", expected a number"),
        ("cell_size = 0".into(), "line 5, column 13: cell_size is 0, but must be"),
        ("defaults.range = inf".into(), "range is inf, but must be a finite number"),
        ("defaults.fov = 361".into(), "fov is 361, but must be above 0 and at most 360"),
        ("defaults.fov = -1".into(), "fov is -1"),
        (format!("{camera}step = 0.0000001"), "line 8, column 8: step is 1e-7, but must be from 0.01"),
        (
            format!("{camera}{camera}"),
            "line 9, column 7: there is already a camera at (0, 1); a cell holds one camera, and the other is on line 6",
        ),
        (format!("{camera}name = 'a'\nfixed = true"), "camera `a` at (0, 1) is fixed but has no heading"),
        (format!("{camera}type = 6"), "type is 6, but must be from 1 to 5"),
        (format!("{camera}type = 1\nheading = 45"), "line 9, column 11: the heading of a camera with a type"),
        ("[[camera]]\nrow = 0\ncol = 0".into(), "is on a wall; the nearest floor cell is (0, 1)"),
        ("[[camera]]\nrow = -1\ncol = 0".into(), "is off the map"),
        ("[[camera]]\nrow = 0.5\ncol = 0".into(), "line 6, column 7: found the number `0.5`, expected a row"),
        ("[[camera]]\nrow = 0".into(), "line 5, column 1: missing key `col`"),
        ("[camera]\nrow = 0".into(), "double brackets, as in [[camera]]"),
        ("legend.x = { kind = 'floor', weight = -1 }".into(), "weight is -1, but must be from 0"),
        ("legend.x = { kind = 'wall', mount = true }".into(), "`mount` is only for kind = \"floor\""),
        ("legend.xy.kind = 'wall'".into(), "line 5, column 8: `xy` is not one visible character"),
        ("[legend]\n~ = { kind = 'wall' }".into(), "needs quotes"),
        ("[legend]\n금 = { kind = 'wall' }".into(), "needs quotes"),
        ("cell_size =\u{a0}1".into(), "the special space `U+00A0`"),
        ("version = 0".into(), "there is no version 0"),
        (
            "floors = 2\nversion = 4".into(),
            "line 6, column 11: the plan is version 4, but this floorsight reads up to version 3; upgrade",
        ),
    ];
    assert_refused(
        &ReadOptions::new(),
        &cases.map(|(rest, words)| (format!("map = '''\n#..\n###\n'''\n{rest}\n"), words)),
    );
    let maps = [
        (
            "map = '''\n#.x\r\nyx\t'''",
            "line 2, column 3: unknown symbols in the map: `x` (2 cells), `y` (1 cell), `U+0009` (1 cell)",
        ),
        ("map = \"..\\n.x\"", "line 1, column 7: unknown symbol in the map: `x`"),
        ("map = '''\n#..\n", "line 1, column 7: the map's string is never closed"),
        ("map = ''", "the map has no cells"),
        ("version = 1", "missing key `map`"),
    ];
    assert_refused(&ReadOptions::new(), &maps);
}

#[test]
fn short_rows_cannot_smuggle_in_a_huge_grid() {
    let text = format!("map = '''\n{}{}.'''", ".".repeat(6000), "\n".repeat(6000));
    assert_refused(&ReadOptions::new(), &[(text, "limit of 25 million cells")]);
}
