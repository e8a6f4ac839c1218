use fastrand::Rng;

use super::*;
use crate::formats::Format;
use crate::plan::RayType;
use crate::testing::trials;

/// `lines` with random indents, trailing spaces and blank lines, in a random encoding.
fn untidy(rng: &mut Rng, lines: &[String]) -> Vec<u8> {
    let mut padding = || rng.choice(["", "", " ", "\t", "\u{a0}", "\n", " \n\t"]).unwrap();
    let text: String = lines.iter().map(|line| format!("{}{line}{}\n", padding(), padding())).collect();
    rng.choice(encodings(&text)).unwrap()
}

#[test]
fn a_cctv_grid_reads_the_same_however_its_digits_are_set_apart() {
    trials(500, |rng| {
        let (rows, cols) = (rng.usize(1..5), rng.choice([1, 3, 8, 31, 32, 33, 65]).unwrap());
        let digits: Vec<u8> = (0..rows * cols).map(|_| rng.u8(..7)).collect();
        let separator = rng.choice([" ", "\t", ",", ";", "", "  ", ", ", "\u{a0}", "\",\""]).unwrap();
        let row = |row: &[u8]| row.iter().map(u8::to_string).collect::<Vec<_>>().join(separator);
        let header = rng.choice([format!("{rows} {cols}"), format!("{rows};{cols};;"), String::new()]).unwrap();
        let lines: Vec<String> = [header.clone()].into_iter().chain(digits.chunks(cols).map(row)).collect();
        let reading = read(&untidy(rng, &lines), &ReadOptions::new()).unwrap();
        assert_eq!(reading.warnings.len(), usize::from(header.is_empty()));
        let plan = &reading.plans[0];
        assert_eq!((plan.rows, plan.cols), (rows, cols));
        assert!(digits.iter().enumerate().all(|(at, &digit)| (plan.symbol(at).kind == Kind::Wall) == (digit == 6)));
        let cameras = digits.iter().enumerate().filter_map(|(at, &digit)| Some((plan.cell(at), RayType::new(digit)?)));
        assert!(plan.cameras.iter().map(|camera| (camera.cell, camera.ray_type.unwrap())).eq(cameras));
    });
}

#[test]
fn jailbreak_cases_read_the_same_however_they_are_padded() {
    let lines = ["2", "2\t3", "*#*", "$.$", "1 2", "##"].map(String::from);
    trials(100, |rng| {
        let reading = read(&untidy(rng, &lines), &ReadOptions::new()).unwrap();
        assert_eq!(reading.plans.iter().map(sketch).collect::<Vec<_>>(), [vec!["#+#", "@.@"], vec!["++"]]);
        assert_eq!(reading.plans[1].doors().len(), 2);
    });
}

#[test]
fn a_first_line_of_two_numbers_is_a_header_unless_told_otherwise() {
    assert_eq!(sketch(&plan("1 2\n0 6\n")), [".#"]);
    assert_eq!(sketch(&plan_with("1 2\n0 6\n", &ReadOptions::new().header(false))), ["..", ".#"]);
    assert!(refusal("0 1\n0 6\n", &ReadOptions::new()).help().unwrap().contains("--no-header"));
    assert_eq!(sketch(&plan("1 3\n*$#\n")), ["#@+"]);
}

#[test]
fn a_bare_grid_is_a_prison_only_with_a_prisoner_or_a_star() {
    for (text, format) in [("#$#\n", Format::Jailbreak), ("#*\n", Format::Jailbreak), ("#.#\n", Format::Text)] {
        assert_eq!(read(text.as_bytes(), &ReadOptions::new()).unwrap().format, format);
    }
    assert_eq!(
        read(b"#$#", &ReadOptions::new()).unwrap().warnings,
        ["the grid has no header; read 1 row and 3 columns"]
    );
}

#[test]
fn a_required_header_is_missed() {
    let cases = [("0 0 1\n", "line 1, column 1: expected a header"), ("1 1\n$\n", "header with the number of cases")];
    assert_refused(&ReadOptions::new().header(true), &cases);
}

#[test]
fn a_camera_is_added_to_the_chosen_case_alone() {
    let options = ReadOptions::new().case(2).camera(Cell::new(0, 0), None);
    assert_eq!(plan_with("2\n1 1\n*\n1 1\n.\n", &options).cameras.len(), 1);
    assert_refused(&options, &[("1\n1 1\n.\n", "there is no case 2: the input has 1")]);
}

#[test]
fn each_fault_is_named_with_its_line_and_column() {
    let cases: [(&[u8], &str); 24] = [
        (b"Floor 2\n0,1\n", "line 1, column 1: unknown symbol `Floor`"),
        (b" \n", "line 1, column 1: the input is empty"),
        (b"1 1\n0\0", "line 2, column 2: the input is binary"),
        (b"1 1\n\xb0\xa1", "line 2, column 1: the input is not UTF-8"),
        (b"\xff\xfe1\0 ", "line 1, column 2: the input is not UTF-8"),
        (b"2 3\n0 0 0\n0 0\n", "line 3, column 4: row 2 has 2 cells, but the header says 3"),
        (b"1 3\n0 0 0 6 6\n", "line 2, column 7: row 1 has 5 cells"),
        (b"010\n01\n", "line 2, column 3: row 2 has 2 cells, but the first row has 3"),
        (b"2 3\n0 0 0\n\n", "line 2, column 6: the grid has 1 row, but the header says 2"),
        (b"1 3\n0 0 0\n0 0 0\n", "line 3, column 1: the grid goes on after the 1 row"),
        (b"1 3\n0 7 0\n", "line 2, column 3: unknown symbol `7`"),
        (b"1 3\n0 10\n", "line 2, column 3: unknown symbol `10`"),
        (b"1 3\n0,,0,1\n", "line 2, column 3: row 1 has an empty cell"),
        (b"3 -3\n0\n", "line 1, column 3: the number of columns is `-3`"),
        (b"5001 5000\n0\n", "limit of 25 million cells"),
        (b"99999999999999999999999 1\n0\n", "past every limit"),
        (b"4294967296 4294967296\n0\n", "limit of 25 million cells"),
        (b"2\n1 2\n$$\n", "line 3, column 3: the input has 1 case, but announces 2"),
        (b"1\n1 2\n$$\n1 1\n.\n", "line 4, column 1: the input goes on after the 1 case"),
        (b"2\n2 2\n$$\n1 1\n.\n", "line 4, column 1: case 1: the grid has 1 row, but the header says 2"),
        (b"2\n1 2\n$$\n..\n1 1\n.\n", "line 4, column 1: case 1: the grid goes on"),
        (b"1\n1 3\n$x$\n", "line 3, column 2: case 1: unknown symbol `x`"),
        (b"1\n1 3\n$..$\n", "line 3, column 4: case 1: row 1 has 4 cells"),
        (b"1\n3 3\n", "line 2, column 4: case 1: the grid has 0 rows"),
    ];
    assert_refused(&ReadOptions::new(), &cases);
}
