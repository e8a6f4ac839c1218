use super::*;
use crate::testing::trials;

/// `text` saved with the first camera turned to 45 and one added at (0, 3).
fn saved(text: &str, options: &ReadOptions) -> String {
    let reading = read(text.as_bytes(), options).unwrap();
    let mut plan = reading.plans[0].clone();
    plan.cameras[0].heading = Some(45.0);
    plan.add_camera(Cell::new(0, 3), Some(22.5)).unwrap();
    reading.plan_file(&plan).unwrap()
}

#[test]
fn saving_changes_only_what_the_answer_changed() {
    let head = "# Ours\nmap = '''\n.... \n'''  # flat\n\n[[camera]]  # first\nrow = 0\ncol = 0\n";
    let second = "\n[[camera]]\nrow = 0\ncol = 1\nheading = -90.0\n";
    let tail = "\n# Zones\n[legend]\nV = {kind='floor'}\n# End\n";
    let before = format!("{head}heading  =  10  # old\n{second}{tail}");
    let after = format!("{head}heading  =  45  # old\n{second}\n[[camera]]\nrow = 0\ncol = 3\nheading = 22.5\n{tail}");
    for line_end in ["\n", "\r\n"] {
        assert_eq!(saved(&before.replace('\n', line_end), &ReadOptions::new()), after.replace('\n', line_end));
    }
}

#[test]
fn cameras_in_a_list_stay_in_a_list() {
    let before = "map = '....'\ncamera = [\n  { row = 0, col = 0 },  # west\n]\n";
    let entries = "  { row = 0, col = 0, heading = 45 },  # west\n  { row = 0, col = 3, heading = 22.5 },\n";
    assert_eq!(saved(before, &ReadOptions::new()), format!("map = '....'\ncamera = [\n{entries}]\n"));
}

#[test]
fn overrides_and_added_cameras_are_saved_beside_the_comments() {
    let options = ReadOptions::new().fov(30.0).range(2.5).cell_size(0.25).camera(Cell::new(0, 1), None);
    for rest in ["", "[defaults]\nfov = 60\nstep = 5\n", "defaults.step = 5\n", "defaults = { fov = 1 }\ncamera = []\n"]
    {
        let text = saved(&format!("map = '....'  # kept\n{rest}"), &options);
        let plan = plan(&text);
        assert!(text.contains("# kept"), "{text}");
        assert_eq!((plan.cell_size, plan.defaults.fov, plan.defaults.range), (0.25, Some(30.0), Some(2.5)));
        assert_eq!(plan.cameras.iter().map(|camera| camera.heading).collect::<Vec<_>>(), [Some(45.0), Some(22.5)]);
    }
}

#[test]
fn a_written_plan_reads_back_the_same() {
    assert_eq!(plan(write(&plan(VERSION_1))), plan(VERSION_1));
    let legend = "[legend]\n\"'\".kind = 'wall'\n'\"'.kind = 'door'\n'\\'.kind = 'glass'\n'@'.kind = 'wall'";
    trials(200, |rng| {
        let row = |_| {
            format!(
                ".{}\\n",
                (0..6).map(|_| rng.choice(["'", "'", "\\\"", "\\\\", " ", "@"]).unwrap()).collect::<String>()
            )
        };
        let mut original = plan(format!("map = \"{}\"\n{legend}", (0..3).map(row).collect::<String>()));
        original.add_camera(Cell::new(0, 0), Some(rng.f64() * 360.0)).unwrap();
        original.cameras[0].name = Some((0..5).map(|_| rng.char('\0'..'\u{100}')).collect());
        original.origin = Some([rng.f64() * 1e-7, -rng.f64() * 1e9]);
        assert_eq!(plan(write(&original)), original);
    });
}

#[test]
fn contest_maps_keep_their_doors_and_cameras_as_plan_files() {
    for text in ["2 3\n1 0 6\n5 4 0\n", "1\n2 3\n*##\n$.$\n"] {
        let (original, copy) = (plan(text), plan(write(&plan(text))));
        assert_eq!(
            (sketch(&copy), copy.doors(), &copy.cameras),
            (sketch(&original), original.doors(), &original.cameras)
        );
    }
}

#[test]
fn added_people_are_drawn_and_keep_the_weight_of_their_cell() {
    let reading = read(VERSION_1.as_bytes(), &ReadOptions::new()).unwrap();
    let mut crowded = reading.plans[0].clone();
    [Cell::new(1, 3), Cell::new(3, 6)].into_iter().for_each(|cell| crowded.add_person(cell).unwrap());
    let copy = plan(reading.plan_file(&crowded).unwrap());
    assert_eq!(copy.people, crowded.people);
    assert!((0..copy.grid.len()).all(|at| copy.symbol(at).weight == crowded.symbol(at).weight));
}

#[test]
fn a_plan_too_crowded_to_read_again_is_not_written() {
    let written = |rows: usize| {
        let grid = format!("{}\n", "1".repeat(1000)).repeat(rows);
        let reading = crate::read(grid.as_bytes(), &ReadOptions::new()).unwrap();
        reading.plan_file(&reading.plans[0]).map(drop).map_err(|error| error.kind())
    };
    assert_eq!((written(160), written(240)), (Ok(()), Err(crate::ErrorKind::Limit)));
}

#[test]
fn models_from_a_list_leave_every_line_of_the_plan() {
    let text =
        "map = '....'\n[model.Old]\nfov=87  # measured\n# Survey: no power\n[[camera]]\nmodel='Old'\nrow=0\ncol=0\n";
    let options = ReadOptions::new().models(b"name,fov,price\nAround,360,9\nZoom,30,5").unwrap();
    let saved = saved(text, &options);
    assert!(text.lines().all(|line| saved.lines().any(|kept| kept == line)), "{saved}");
    assert_eq!(plan(saved).models.len(), 3);
}

#[test]
fn every_comment_outlasts_any_change() {
    let blocks = "# 1\norigin = [ # 2\n 0, 0]  # 3\nmap = '.....'\n# 4\n\n# 5\n[[camera]]  # 6\nrow = 0\ncol = 0\n# 7\n\
                  heading = 5  # 8\n[[camera]]\nrow = 0\ncol = 1  # 9\n";
    let list = "# 1\nmap = '.....'  # 2\ncamera = [  # 3\n  # 4\n  { row = 0, col = 0, heading = 5 },  # 5\n  # 6\n  \
                { row = 0, col = 1 }  # 7\n]\n# 8\norigin = [0, 0]  # 9\n";
    trials(200, |rng| {
        let reading = read(rng.choice([blocks, list]).unwrap().as_bytes(), &ReadOptions::new()).unwrap();
        let mut changed = reading.plans[0].clone();
        for col in 2..5 {
            match rng.u8(0..6) {
                0 => changed.cameras.retain(|_| rng.bool()),
                1 => changed.cameras.iter_mut().for_each(|camera| camera.heading = rng.bool().then_some(9.0)),
                2 => changed.origin = rng.bool().then_some([1.0, 2.5]),
                3 => changed.cameras.reverse(),
                4 => changed.add_person(Cell::new(0, col)).unwrap(),
                _ => changed.add_camera(Cell::new(0, col), None).unwrap(),
            }
        }
        let text = reading.plan_file(&changed).unwrap();
        assert!((1..=9).all(|note| text.matches(&format!("# {note}\n")).count() == 1), "{text}");
        assert_eq!(plan(&text).to_builder(), changed.to_builder());
    });
}

#[test]
fn version_1_keeps_cameras_off_a_symbol_that_is_no_mount() {
    let plan = plan("version = 1\nmap = '#x.#'\nlegend.x = { kind = 'floor', mount = false }");
    assert_eq!(plan.free_mounts(), [Cell::new(0, 2)]);
}
