//! `floorsight judge`.

use crate::support::run;

const SHARED_DOOR: &str = "3 4\n****\n*$$*\n*#**\n";
const TRAPPED: &str = "3 4\n****\n*$*$\n****\n";

#[test]
fn the_output_is_exactly_the_contests() {
    let cameras = run(&["judge", "cctv"], "3 2\n0 1\n6 1\n0 0\n").exits(0);
    let doors = run(&["judge", "jailbreak", "-"], format!("2\n{SHARED_DOOR}2 2\n$$\n**\n")).exits(0);
    assert_eq!([cameras.stdout, cameras.stderr, doors.stdout, doors.stderr], ["1\n", "", "1\n0\n", ""]);
}

#[test]
fn a_trapped_prisoner_gives_minus_one_and_the_next_case_goes_on() {
    let judged = run(&["judge", "jailbreak"], format!("3\n{SHARED_DOOR}{TRAPPED}{SHARED_DOOR}")).exits(1);
    assert_eq!(judged.says("case 2: the prisoner at (1, 1) has no way out").stdout, "1\n-1\n1\n");
}

#[test]
fn any_number_of_prisoners_is_taken() {
    let input = "3\n1 1\n*\n3 3\n***\n*$#\n***\n3 7\n*******\n*$#$#$#\n*******\n";
    assert_eq!(run(&["judge", "jailbreak"], input).exits(0).stdout, "0\n1\n3\n");
}

#[test]
fn untidy_text_gives_the_same_answer() {
    let untidy = "\u{feff}1\r\n\r\n 3\t4 \r\n  ****\u{a0}\r\n*$$*\r\n\r\n*#**";
    let wide: Vec<u8> = untidy.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [untidy.as_bytes(), &wide] {
        assert_eq!(run(&["judge", "jailbreak"], input).exits(0).stdout, "1\n");
    }
}

#[test]
fn a_fault_in_a_later_case_prints_no_answer_and_the_error_of_escape() {
    let input = format!("2\n{SHARED_DOOR}2 2\n$$\n*x\n");
    let judged = run(&["judge", "jailbreak"], &input).exits(2).says(":8:2");
    assert_eq!((judged.stdout, judged.stderr), (String::new(), run(&["escape"], &input).stderr));
}

#[test]
fn the_header_is_needed() {
    run(&["judge", "jailbreak"], SHARED_DOOR).exits(2).says("header");
    run(&["judge", "cctv"], "0 1 0\n").exits(2).says("header");
}

#[test]
fn strict_names_the_limit_that_is_broken_and_its_place() {
    let broken = [
        ("cctv", format!("9 1\n{}", "0\n".repeat(9)), "1 <= N <= 8", ":1:1"),
        ("cctv", format!("1 9\n{}", "0 ".repeat(9)), "1 <= M <= 8", ":1:3"),
        ("cctv", format!("3 3\n{}", "5 5 5\n".repeat(3)), "9 cameras", ":4:5"),
        ("jailbreak", format!("101\n{}", SHARED_DOOR.repeat(101)), "1 <= T <= 100", ":1:1"),
        ("jailbreak", "1\n1 2\n$$\n".to_owned(), "2 <= h <= 100", ":2:1"),
        ("jailbreak", format!("1\n2 101\n{0}$\n{0}$\n", ".".repeat(100)), "2 <= w <= 100", ":2:3"),
        ("jailbreak", "1\n2 2\n$$\n.$\n".to_owned(), "3 prisoners", ":4:2"),
        ("jailbreak", "1\n2 2\n$.\n..\n".to_owned(), "1 prisoner,", ":3:1"),
        ("jailbreak", format!("2\n{SHARED_DOOR}{TRAPPED}"), "case 2: the prisoner at (1, 1) has no way out", ":8:2"),
    ];
    for (problem, input, limit, place) in broken {
        assert_ne!(run(&["judge", problem], &input).code, Some(2), "{input}");
        assert_eq!(run(&["judge", problem, "--strict"], &input).exits(2).says(limit).says(place).stdout, "");
    }
}

#[test]
fn strict_refuses_a_layout_that_contestants_could_not_read() {
    for (problem, input, cause) in [
        ("cctv", "2 2\n0 1\n00\n", "a space between two cells"),
        ("cctv", "\u{feff}1 2\n1 0\n", "byte order mark"),
        ("cctv", "1 2\r1 0\r", "CR alone"),
        ("cctv", "1 2\n1\t0\n", "no tabs"),
        ("cctv", "1 2\n1\u{a0}0\n", "special characters"),
        ("jailbreak", "1\n\n2 2\n$$\n..\n", "no blank lines"),
        ("jailbreak", "1\n2 2\n $$\n..\n", "no spaces"),
        ("jailbreak", "1\n2 2\n$$ \n..\n", "no spaces"),
        ("cctv", "2 2\n0,1\n0,0\n", "no commas"),
        ("jailbreak", "1\n2 2\n$$;\n..;\n", "no commas"),
    ] {
        run(&["judge", problem], input).exits(0);
        run(&["judge", problem, "--strict"], input).exits(2).says(cause);
    }
}
