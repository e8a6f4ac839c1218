//! Answers over a drawing.

use std::fs;
use std::path::Path;

use crate::support::{Run, floorsight, repository};

const IMAGE: &str = "href=\"data:image/png;base64,";

const HALL: &str = r##"version = 2
cell_size = 1
size = [9, 7]
legend.H = { kind = "floor", name = "<hall>" }
shape = [
  { symbol = "H", area = [[0.1, 0.1], [8.9, 0.1], [8.9, 6.9], [0.1, 6.9]] },
  { symbol = "#", line = [[0.1, 0.1], [8.9, 0.1], [8.9, 6.9], [0.1, 6.9], [0.1, 0.1]] },
  { symbol = "+", line = [[3.2, 0.1], [3.8, 0.1]] },
]
"##;

fn run_in(folder: &Path, line: &str) -> Run {
    Run::of(floorsight(line.split(' ')).current_dir(folder), "")
}

#[test]
fn every_picture_of_an_imported_plan_shows_its_drawing_while_that_can_be_read() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, drawing) = (folder.path(), folder.path().join("floor.png"));
    fs::copy(repository().join("examples/clinic.png"), &drawing).unwrap();
    fs::create_dir(folder.join("plans")).unwrap();
    run_in(folder, "import floor.png --width 23 -o plans/a.toml").exits(0).prints("9 doors");
    let shows_drawing = |file| fs::read_to_string(folder.join(file)).unwrap().contains(IMAGE);
    for question in ["place --cameras 1", "aim", "escape --everyone", "sneak --from 20,10"] {
        run_in(folder, &format!("{question} plans/a.toml -o a.svg")).exits(0);
        assert!(shows_drawing("a.svg"), "{question}");
    }
    run_in(folder, "report plans/a.toml -o a.html").exits(0);
    assert!(shows_drawing("a.html"));
    fs::write(&drawing, b"\x89PNG\r\n\x1a\n").unwrap();
    run_in(folder, "aim plans/a.toml -o a.svg").exits(0).says("floor.png is left out: the image is cut short");
    run_in(folder, "report plans/a.toml -o a.html").exits(0).says("floor.png is left out");
    fs::remove_file(&drawing).unwrap();
    run_in(folder, "aim plans/a.toml -o a.svg").exits(0).says("is missing");
    assert!(!shows_drawing("a.svg") && !shows_drawing("a.html"));
}

#[test]
fn places_are_given_in_metres_and_rooms_by_name() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.toml"), HALL).unwrap();
    run_in(folder.path(), "aim a.toml --camera 1,1").exits(0).prints("<hall>  1.5, 5.5");
    run_in(folder.path(), "escape a.toml --person 1,1").exits(0).prints("3.5, 0.1      <hall>, outside");
    run_in(folder.path(), "report a.toml --camera 1,1 -o a.html").exits(0);
    let page = fs::read_to_string(folder.path().join("a.html")).unwrap();
    assert!(page.contains("Camera 1 at x 1.5 m, y 5.5 m, in &lt;hall&gt;") && !page.contains("<hall>"));
}
