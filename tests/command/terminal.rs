//! The summaries and drawings. The plans here have one best answer, so that no solver's choice shows.

use crate::support::{Run, floorsight, run};

const SHOP: &str = "\
cell_size = 0.5
origin = [10.0, -2.0]
map = '''
####==####
#....TT#.#
+.@..TT+.#
#m.....#.#
##########
'''
camera = [{ name = '계산대', row = 2, col = 4, heading = 0, step = 90 }]

[legend]
T = { kind = 'floor', name = 'till', weight = 3, must = 'see' }
m = { kind = 'floor', mount = true }
";

#[test]
fn aim_shows_before_and_after_with_zones_and_coordinates() {
    insta::assert_snapshot!(run(&["aim"], SHOP).exits(0).stdout);
}

#[test]
fn a_failing_zone_is_marked() {
    insta::assert_snapshot!(run(&["aim", "--keep"], SHOP).exits(1).stdout);
}

#[test]
fn place_tells_added_cameras_apart_and_tabulates_the_curve() {
    insta::assert_snapshot!(
        run(&["place", "--cameras", "1", "--curve", "--step", "45"], SHOP.replace("step = 90", "fixed = true"))
            .exits(0)
            .stdout
    );
}

#[test]
fn contest_cameras_show_their_rays() {
    insta::assert_snapshot!(run(&["aim"], "3 5\n0 0 6 0 0\n0 2 0 0 0\n0 0 0 6 1\n").exits(0).stdout);
}

#[test]
fn escape_marks_routes_and_the_trapped_in_the_contests_symbols() {
    insta::assert_snapshot!(run(&["escape"], "1\n4 7\n*******\n*$#.*$*\n*#*#***\n***#***\n").exits(1).stdout);
}

#[test]
fn sneak_marks_the_watched_stretch() {
    insta::assert_snapshot!(run(&["sneak", "--from", "1,4", "--to", "1,1"], SHOP).exits(0).stdout);
}

#[test]
fn colour_is_for_terminals_and_changes_no_text() {
    let with =
        |settings: &[&str]| Run::of(floorsight(["aim"]).envs(settings.iter().map(|name| (name, "1"))), SHOP).stdout;
    let (plain, coloured) = (with(&[]), with(&["CLICOLOR_FORCE"]));
    assert!(!plain.contains('\u{1b}') && coloured.contains('\u{1b}'));
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), plain);
    assert_eq!(with(&["CLICOLOR_FORCE", "NO_COLOR"]), plain);
}

#[test]
fn a_drawing_narrows_and_then_gives_way_to_a_hint() {
    let row = format!("1 60\n5{}\n", " 0".repeat(59));
    let within = |columns: &str| Run::of(floorsight(["aim"]).env("COLUMNS", columns), &row).exits(0);
    within("122").prints("\n0 5 - - ");
    within("62").prints(&format!("\n0 5{}\n", "-".repeat(59)));
    assert!(!within("61").prints("it needs 62 columns and has 61. Use -o").stdout.contains("--"));
}

#[test]
fn a_long_table_is_cut_with_a_note() {
    run(&["aim"], format!("1 25\n{}\n", "5 ".repeat(25))).exits(0).prints("\n20  ").prints("\n... and 5 more; --json");
}
