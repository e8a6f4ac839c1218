//! The files that commands write: whole or not at all, and never over the input by accident.

use std::fs;

use tempfile::TempDir;

use crate::support::{Run, floorsight, run};

const PLAN: &str = "map = '....'  # the hall\n\n[[camera]]\nrow = 0\ncol = 0\nheading = 270\n";

/// A folder that holds `plan.toml`.
fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("plan.toml"), PLAN).unwrap();
    folder
}

fn aim(folder: &TempDir, arguments: &[&str]) -> Run {
    Run::of(floorsight(["aim"]).args(arguments).current_dir(folder), "")
}

fn text(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn price_list_is_blamed_for_its_own_faults_and_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let list = folder.path().join("prices.csv");
    let arguments = ["place", "--coverage", "100", "--models", list.to_str().unwrap()];
    fs::write(&list, "name;fov;price\ndome;400;1299\n").unwrap();
    run(&arguments, "#..#\n").exits(2).says("cell B2").says("prices.csv:2:6");
    fs::write(&list, "name;fov;price\ndome;90;1299,50 €\n").unwrap();
    run(&arguments, "#..#\n").exits(0).prints("1299.50 EUR");
    run(&[&arguments[..], &["--save", arguments[4]]].concat(), "#..#\n").exits(2).says("would destroy it");
}

#[test]
fn a_plan_may_be_saved_over_itself() {
    let folder = folder();
    aim(&folder, &["plan.toml", "--save", "plan.toml"]).exits(0);
    assert!(text(&folder, "plan.toml").contains("# the hall"));
    assert_eq!(aim(&folder, &["plan.toml", "--keep", "--json"]).exits(0).json()["value"], 0);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn no_other_output_replaces_the_input() {
    let folder = folder();
    fs::write(folder.path().join("grid.txt"), "1 2\n1 0\n").unwrap();
    aim(&folder, &["grid.txt", "--save", "./grid.txt"]).exits(2).says("is the input");
    aim(&folder, &["plan.toml", "--export-lp", "plan.toml"]).exits(2).says("is the input");
    let redirected = fs::File::open(folder.path().join("plan.toml")).unwrap();
    let mut command = floorsight(["aim", "--export-lp", "plan.toml"]);
    Run::of(command.current_dir(&folder).stdin(redirected), "").exits(2).says("is the input");
    assert_eq!([text(&folder, "grid.txt"), text(&folder, "plan.toml")], ["1 2\n1 0\n", PLAN]);
}

#[test]
fn a_picture_does_not_replace_the_image_of_a_ros_map() {
    let folder = folder();
    let image = folder.path().join("map.png");
    image::GrayImage::from_pixel(4, 4, [254].into()).save(&image).unwrap();
    let yaml =
        "image: map.png\nresolution: 0.5\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";
    fs::write(folder.path().join("map.yaml"), yaml).unwrap();
    let before = fs::read(&image).unwrap();
    for arguments in [["aim", "map.yaml", "-o", "map.png"], ["import", "map.yaml", "--preview", "map.png"]] {
        Run::of(floorsight(arguments).current_dir(&folder), "").exits(2).says("part of the input");
    }
    assert_eq!(fs::read(&image).unwrap(), before);
}

#[test]
fn not_even_force_replaces_a_file_that_the_input_names() {
    let folder = folder();
    fs::create_dir(folder.path().join("art")).unwrap();
    let level = "<map width='2' height='1' tilewidth='8' tileheight='8'><tileset firstgid='1' source='art/set.tsx'/>\
        <layer name='walls' width='2' height='1'><data encoding='csv'>0,1</data></layer>\
        <imagelayer><image source='sky.png'/></imagelayer>\
        <objectgroup><object template='thing.tx' x='4' y='4'/></objectgroup></map>";
    let files = [
        ("level.tmx", level),
        (
            "art/set.tsx",
            "<tileset><image source='tiles.png'/><tile id='1'><image source='../one.png'/></tile></tileset>",
        ),
        ("thing.tx", "<template><object name='camera'><point/></object></template>"),
        ("art/tiles.png", "tiles"),
        ("one.png", "one"),
        ("sky.png", "sky"),
        ("drawn.toml", "version = 2\nmap = '..'\n[drawing]\nfile = 'art/../floor.dxf'\nbounds = [0, 0, 2, 1]"),
        ("floor.dxf", "lines"),
        ("prices.csv", "name,price,fov,pixels\ndome,100,90,1920\n"),
    ];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    fs::hard_link(folder.path().join("floor.dxf"), folder.path().join("link.toml")).unwrap();
    let of_level = ["art/set.tsx", "thing.tx", "art/tiles.png", "one.png", "./sky.png"].map(|name| ("level.tmx", name));
    let of_plan = ["floor.dxf", "link.toml", "prices.csv"].map(|name| ("drawn.toml", name));
    for (map, name) in of_level.into_iter().chain(of_plan) {
        for flag in ["--save", "--export-lp", "-o"] {
            aim(&folder, &[map, "--models", "prices.csv", "--force", flag, name]).exits(2).says("part of the input");
        }
    }
    files.iter().for_each(|(name, before)| assert_eq!(text(&folder, name), *before));
}

#[test]
fn another_plan_is_replaced_only_by_force() {
    let (folder, other) = (folder(), "map = '.'  # mine\n");
    fs::write(folder.path().join("other.toml"), other).unwrap();
    aim(&folder, &["plan.toml", "--save", "other.toml"]).exits(2).says("give --force");
    aim(&folder, &["plan.toml", "--export-lp", "other.toml"]).exits(2).says("is a plan");
    assert_eq!(text(&folder, "other.toml"), other);
    aim(&folder, &["plan.toml", "--save", "other.toml", "--force"]).exits(0);
    assert!(text(&folder, "other.toml").contains("# the hall"));
    fs::write(folder.path().join("empty"), "").unwrap();
    aim(&folder, &["plan.toml", "--save", "empty"]).exits(0);
}

#[test]
fn a_picture_replaces_an_earlier_picture_but_no_drawing() {
    let folder = folder();
    image::GrayImage::new(4, 4).save(folder.path().join("plan.png")).unwrap();
    fs::write(folder.path().join("plan.svg"), "<svg xmlns='http://www.w3.org/2000/svg'/>").unwrap();
    for name in ["plan.png", "plan.svg"] {
        let before = fs::read(folder.path().join(name)).unwrap();
        aim(&folder, &["plan.toml", "-o", name]).exits(2).says("is a drawing");
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), before);
        aim(&folder, &["plan.toml", "-o", name, "--force", "--export-lp", "model.lp"]).exits(0);
        aim(&folder, &["plan.toml", "-o", name, "--export-lp", "model.lp"]).exits(0);
    }
    assert!(image::open(folder.path().join("plan.png")).unwrap().width() > 4);
}

#[test]
fn bad_output_paths_are_refused_before_the_search() {
    let folder = folder();
    let refusals = [
        (&["-o", "missing/a.svg"][..], "its folder does not exist"),
        (&["--save", "."], "it is a folder"),
        (&["--save", "-"], "name a file"),
        (&["--save", "new/"], "it names a folder"),
        (&["-o", "a.pdf"], ".svg or .png"),
        (&["-o", "a.svg", "--save", "./a.svg"], "named for two outputs"),
    ];
    for (flags, cause) in refusals {
        assert_eq!(aim(&folder, &[&["plan.toml"], flags].concat()).exits(2).says(cause).stdout, "");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_plan_is_not_saved_without_an_answer() {
    let folder = folder();
    let plan = "map = '.#V'\nlegend.V = { kind = 'floor', must = 'see' }\n";
    fs::write(folder.path().join("vault.toml"), plan).unwrap();
    aim(&folder, &["vault.toml", "--force", "--save", "plan.toml", "-o", "a.svg"])
        .exits(1)
        .says("plan.toml is not written");
    assert_eq!(text(&folder, "plan.toml"), PLAN);
    assert!(text(&folder, "a.svg").contains("<svg"));
}

#[test]
fn a_closed_pipe_ends_quietly_and_the_files_are_still_written() {
    let folder = folder();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = floorsight(["aim", "plan.toml", "--save", "new.toml"]);
    assert_eq!(Run::of(command.current_dir(&folder).stdout(writer), "").exits(0).stderr, "");
    assert!(text(&folder, "new.toml").contains("# the hall"));
}

#[test]
fn a_run_removes_what_killed_runs_have_left_and_nothing_else() {
    let folder = folder();
    let path = |name: &str| folder.path().join(format!(".floorsight-{name}"));
    for name in ["killed", "living", "my-own", "settings"] {
        fs::write(path(name), "half").unwrap();
    }
    let living = fs::File::open(path("living")).unwrap();
    living.lock().unwrap();
    fs::File::create(path("young0")).unwrap();
    fs::File::create(path("stale0")).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    aim(&folder, &["plan.toml", "--save", "new.toml"]).exits(0);
    assert!(["living", "my-own", "settings", "young0"].iter().all(|name| path(name).exists()));
    assert!(!path("killed").exists() && !path("stale0").exists());
}

#[test]
#[cfg(windows)]
fn a_file_that_is_held_as_excel_holds_it_is_refused_before_the_search() {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_SHARE_READ: u32 = 1;
    let folder = folder();
    let mut options = fs::File::options();
    options.write(true).create_new(true).share_mode(FILE_SHARE_READ);
    let _held = options.open(folder.path().join("held.lp")).unwrap();
    let run = aim(&folder, &["plan.toml", "--export-lp", "held.lp"]).exits(2).says("open in another program");
    assert_eq!(run.stdout, "");
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::{Command, Stdio};

    use super::*;

    #[test]
    fn saving_follows_links_and_keeps_permissions() {
        let folder = folder();
        let (plan, link) = (folder.path().join("plan.toml"), folder.path().join("link.toml"));
        fs::set_permissions(&plan, fs::Permissions::from_mode(0o640)).unwrap();
        symlink("plan.toml", &link).unwrap();
        aim(&folder, &["link.toml", "--save", "link.toml"]).exits(0);
        assert!(link.is_symlink() && text(&folder, "plan.toml") != PLAN);
        assert_eq!(plan.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }

    #[test]
    fn a_file_that_the_shell_has_opened_is_added_to_and_never_replaced() {
        let scripts = ["/dev/stdout >> log", "log >> log", "/dev/stderr 2>> log", "/dev/fd/3 3>> log"];
        for script in scripts {
            let folder = folder();
            let mut command = Command::new("sh");
            command.args(["-c", &format!("echo earlier > log; exec \"$0\" aim plan.toml --export-lp {script}")]);
            command.arg(env!("CARGO_BIN_EXE_floorsight")).current_dir(&folder);
            let run = Run::of(command.stdout(Stdio::piped()).stderr(Stdio::piped()), "").exits(0);
            let log = text(&folder, "log");
            assert!(log.starts_with("earlier\n") && log.contains("Minimize"), "{script}: {log}");
            assert!((log + &run.stdout).contains("Optimal"), "{script}");
        }
    }

    #[test]
    fn a_new_file_has_the_permissions_that_the_umask_gives() {
        let folder = folder();
        aim(&folder, &["plan.toml", "--save", "new.toml"]).exits(0);
        let mode = |name| folder.path().join(name).metadata().unwrap().permissions().mode();
        assert_eq!(mode("new.toml"), mode("plan.toml"));
    }

    #[test]
    #[cfg_attr(not(target_os = "linux"), ignore = "only Linux has files with no name")]
    fn a_kill_in_the_middle_of_a_write_leaves_no_file_behind() {
        use std::os::unix::process::ExitStatusExt;

        const SIGXFSZ: i32 = 25;
        let folder = folder();
        let mut command = Command::new("sh");
        // The system kills a process that writes past this size.
        command.args(["-c", "ulimit -c 0; ulimit -f 1; exec \"$0\" aim plan.toml -o plan.svg"]);
        let ended = command.arg(env!("CARGO_BIN_EXE_floorsight")).current_dir(&folder).output().unwrap();
        assert_eq!(ended.status.signal(), Some(SIGXFSZ));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[test]
    fn a_write_that_fails_leaves_the_old_file_whole() {
        let folder = folder();
        let mut command = Command::new("sh");
        command.args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$0\" aim plan.toml --save plan.toml"]);
        command.arg(env!("CARGO_BIN_EXE_floorsight")).current_dir(&folder);
        Run::of(command.stdout(Stdio::piped()).stderr(Stdio::piped()), "").exits(2).says("cannot write plan.toml");
        assert_eq!(text(&folder, "plan.toml"), PLAN);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
