use super::*;
use crate::formats::{Format, Role};

pub(super) const MOVING_AI: &str = "type octile\nheight 2\nwidth 4\nmap\n.GSW\n@OT.\n";

#[test]
fn moving_ai_terrain_has_its_own_letters() {
    for bytes in encodings(MOVING_AI) {
        assert_eq!(sketch(&plan(bytes)), ["...=", "###."]);
    }
}

#[test]
fn a_faulty_moving_ai_map_is_pointed_at() {
    let cases = [
        (MOVING_AI.replace("G", "?"), "line 5, column 2: unknown terrain `?`"),
        (MOVING_AI.replace("height 2", "height 3"), "the grid has 2 rows, but the header says 3"),
        (MOVING_AI.replace("width 4", "width 2"), "line 5, column 3: row 1 has 4 cells"),
        (MOVING_AI.replace("width 4", "width x"), "line 3, column 7: the number of columns is `x`"),
        (MOVING_AI.replace("width 4\n", ""), "line 3, column 1: expected the lines"),
        (MOVING_AI.replace("4", "99999999"), "limit of 25 million cells"),
    ];
    assert_refused(&ReadOptions::new(), &cases);
}

#[test]
fn a_legend_gives_any_symbol_a_meaning_even_a_contests() {
    let options = ReadOptions::new().legend("1", Role::Wall).legend("$", Role::Camera).legend("@", Role::Glass);
    for bytes in encodings("111\n$@.\n") {
        let plan = plan_with(bytes, &options);
        assert_eq!(sketch(&plan), ["###", ".=."]);
        assert_eq!(plan.cameras[0].cell, Cell::new(1, 0));
    }
}

#[test]
fn blank_lines_around_a_text_map_are_not_rows() {
    assert_eq!(sketch(&plan("\n  \n ##\n#. \n \t \n")), ["_##", "#._"]);
}

#[test]
fn unknown_symbols_are_listed_with_their_counts() {
    let error = refusal("#~~\n#T~\n", &ReadOptions::new());
    let expected = "line 1, column 2: unknown symbols in the map: `~` (3 cells), `T` (1 cell); \
                    say what each stands for, as in --legend \"~=wall\"";
    assert_eq!(error.to_string(), expected);
}

#[test]
fn an_option_that_the_format_cannot_use_is_reported() {
    let reading = read(MOVING_AI.as_bytes(), &ReadOptions::new().gap(1.0)).unwrap();
    assert_eq!(reading.format, Format::MovingAi);
    assert_eq!(reading.warnings, ["--gap has no effect on the movingai format"]);
}

#[test]
fn separators_between_all_symbols_are_not_cells_unless_the_legend_says_so() {
    let options = ReadOptions::new().legend("1", Role::Wall).legend("0", Role::Floor);
    for separator in [" ", ",", ";", "\t"] {
        let reading = read("1 1 1\r\n1 0 0 \r\n".replace(' ', separator).as_bytes(), &options).unwrap();
        assert_eq!(sketch(&reading.plans[0]), ["###", "#.."]);
        assert!(reading.warnings[0].contains("between the symbols are not cells"));
    }
    assert_refused(&options, &[("1,1\n1,7\n", "line 2, column 3: unknown symbol in the map: `7`")]);
    assert_eq!(sketch(&plan_with("1,1", &options.legend(",", Role::Glass))), ["#=#"]);
    assert_eq!(sketch(&plan("# #\n###\n")), ["#_#", "###"]);
}

#[test]
fn a_game_map_that_is_taken_for_a_prison_points_to_the_legend() {
    assert_refused(&ReadOptions::new(), &[("#####\n#$@$#\n", "name its symbols with --legend")]);
}

#[test]
fn one_dollar_sign_does_not_make_a_jailbreak_grid() {
    assert_refused(&ReadOptions::new(), &[("####\n#$k#\n#T+#\n", "`$` (1 cell), `k`")]);
}
