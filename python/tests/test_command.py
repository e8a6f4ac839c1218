"""Python gives what the command gives, and the package installs that command."""

import dataclasses
import signal
import subprocess
import sys
import typing
from pathlib import Path

import pytest

import floorsight

pytestmark = pytest.mark.filterwarnings("ignore::floorsight.PlanWarning")

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
# The others are programs, a price list, and images that a map names.
MAPS = sorted(
    path.name
    for path in EXAMPLES.iterdir()
    if path.suffix not in (".rs", ".csv") and path.name not in ("museum-tiles.png", "workshop.pgm")
)
QUESTIONS = [
    ("aim", {}, []),
    ("place", {"cameras": 1, "step": 90}, ["--cameras", "1", "--step", "90"]),
    ("escape", {"everyone": True}, ["--everyone"]),
    ("sneak", {}, []),
]


def plain(value):
    """`value` as its JSON would be, but for the keys that are empty. Every key must be a declared one."""
    if dataclasses.is_dataclass(value):
        declared = typing.get_type_hints(getattr(value, "_keys", type(value)))
        keys = {name.rstrip("_"): getattr(value, name) for name in declared}
        return plain(keys | ({"failure": value.failure} if isinstance(value, floorsight.Answer) else {}))
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items() if not (item is None or item is False or item == [])}
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value


def check(answer, printed):
    assert answer.to_dict() == printed
    assert plain(answer) == plain(printed)


@pytest.mark.parametrize(("job", "keywords", "flags"), QUESTIONS, ids=[job for job, *_ in QUESTIONS])
@pytest.mark.parametrize("name", MAPS)
def test_every_example_gives_the_commands_result(command, name, job, keywords, flags):
    path, scale = f"examples/{name}", {"scale": 0.025} if name.endswith(".png") else {}
    if (name, job) == ("cctv.txt", "place"):
        # The command adds cameras to such a file only once it is imported.
        floorsight.read(path).save(path := "imported.toml")
    printed = command(job, path, *flags, *(f"--scale={metres}" for metres in scale.values()))
    plan = floorsight.read(path, **scale)
    if printed is None:
        with pytest.raises(floorsight.InputError):
            getattr(floorsight, job)(plan, **keywords)
    else:
        check(getattr(floorsight, job)(plan, threads=1, **keywords), printed)


SHOP = """\
version = 2
currency = "EUR"
origin = [0, 0]
map = '''
####+#####
#........#
#.TT..##+#
#.....#WW#
##########
'''
defaults = { height = 2.5, step = 90 }
model.dome = { pixels = 1920, fov = 100, vertical_fov = 90, price = 120.5 }
model.wide = { pixels = 1280, fov = 180, price = 80 }
camera = [{ name = "old", row = 3, col = 1, heading = 180, model = "wide", movable = true }]
legend.T = { kind = "floor", name = "till", must = "see", density = "identify" }
legend.W = { kind = "floor", name = "washroom", must = "hide" }
"""


@pytest.mark.parametrize(
    ("job", "keywords", "flags"),
    [
        ("place", {"coverage": 90}, "--coverage 90"),
        ("place", {"budget": 250, "curve": True}, "--budget 250 --curve"),
        ("place", {"budget": 1}, "--budget 1"),
        ("place", {"coverage": 90, "models": "more.csv"}, "--coverage 90 --models more.csv"),
        ("aim", {"keep": True}, "--keep"),
        ("escape", {"person": [(3, 7), (1, 1)]}, "--person 3,7 --person 1,1"),
        ("sneak", {"from_": "outside", "to": (3, 2)}, "--from outside --to 3,2"),
        ("sneak", {"from_": [(1, 1), "washroom"], "to": "till"}, "--from 1,1 --from washroom --to till"),
        ("guard", {"to": "till"}, "--to till"),
        ("guard", {"from_": "W", "to": ["outside", (3, 1)], "depth": 2}, "--from W --to outside --to 3,1 --depth 2"),
        ("guard", {"to": (1, 4), "from_": (1, 5)}, "--to 1,4 --from 1,5"),
        ("report", {"guard": True, "to": "till", "depth": 2}, "--guard --to till --depth 2 -o page.html"),
        ("report", {"cameras": 2, "person": [(3, 7)]}, "--cameras 2 --person 3,7 -o page.html"),
    ],
)
def test_keywords_do_what_their_flags_do(command, job, keywords, flags):
    Path("shop.toml").write_text(SHOP)
    Path("more.csv").write_text("name,pixels,fov,price\ncheap,4000,120,30\n")
    check(
        getattr(floorsight, job)("shop.toml", threads=1, verify=True, **keywords),
        command(job, "shop.toml", *flags.split()),
    )


BUILDING = """\
version = 3
defaults = { height = 2.8, pixels = 2688 }
model.zoom = { fov = [40, 100], vertical_fov = [22, 55], price = 200, install = 50 }
wall = [{ line = [[0, 0], [9, 0], [9, 6], [0, 6], [0, 0]] }, { line = [[7, 0], [7, 6]] }]
door = [{ name = "entrance", line = [[3, 0], [4, 0]], task = "face" }, { line = [[7, 2], [7, 3]] }]
zone = [
  { name = "shop", area = [[0, 0], [7, 0], [7, 6], [0, 6]] },
  { name = "WC", area = [[7, 0], [9, 0], [9, 6], [7, 6]], must = "hide" },
]
"""


@pytest.mark.parametrize(
    ("job", "keywords", "flags"),
    [
        ("place", {"coverage": 80}, "--coverage 80"),
        ("aim", {"keep": True, "camera": [("3.5,5m", 150)]}, "--keep --camera 3.5,5m,150"),
        ("escape", {"person": ["8,4m"]}, "--person 8,4m"),
        ("sneak", {"from_": "outside", "to": "8,4m"}, "--from outside --to 8,4m"),
        ("guard", {"to": "WC"}, "--to WC"),
        ("place", {"coverage": 80, "only": "sh*", "range": "30 ft"}, "--coverage 80 --only sh* --range 30ft"),
        ("place", {"cameras": 1, "against": "shop.toml", "units": "ft"}, "--cameras 1 --against shop.toml --units ft"),
        ("escape", {"person": ["26,13ft"], "body": "20 in"}, "--person 26,13ft --body 20in"),
        ("report", {"guard": True, "keep": True, "to": "WC"}, "--guard --keep --to WC -o page.html"),
    ],
)
def test_keywords_do_on_a_building_what_their_flags_do(command, job, keywords, flags):
    Path("shop.toml").write_text(BUILDING)
    answer = getattr(floorsight, job)("shop.toml", threads=1, verify=True, **keywords)
    check(answer, command(job, "shop.toml", *flags.split()))


def test_files_are_those_of_the_command(command):
    for map_, picture in [("examples/office.toml", "svg"), ("examples/pharmacy.dxf", "png")]:
        command("place", map_, "--cameras", "1", "--step", "90", "--force", "--save=its.toml", f"-oits.{picture}")
        answer = floorsight.place(floorsight.read(map_), cameras=1, step=90, threads=1)
        for ending in ("toml", picture):
            answer.save(f"ours.{ending}")
            assert Path(f"ours.{ending}").read_bytes() == Path(f"its.{ending}").read_bytes()
    command("report", "examples/level.toml", "--title", "<Keep>", "-o", "its.html")
    floorsight.report("examples/level.toml", title="<Keep>", threads=1).save("ours.html")
    assert Path("ours.html").read_bytes() == Path("its.html").read_bytes()


def test_every_flag_is_a_keyword(program):
    own = {"help", "force", "json", "output", "save", "export_lp", "explain", "require_seen", "require_unseen"}
    for job in ("aim", "place", "guard", "escape", "sneak", "report"):
        lines = subprocess.run([program, job, "-h"], capture_output=True, text=True, check=True).stdout.splitlines()
        flags = {line.split("--")[1].split()[0] for line in lines if line.startswith(("  -", "      --"))}
        keywords = {*getattr(floorsight, job).__annotations__, *floorsight.keys.SearchKeywords.__annotations__}
        missing = {flag.strip(".").replace("-", "_") for flag in flags} - own - {name.rstrip("_") for name in keywords}
        assert len(flags) > 10
        assert not missing, job


def test_the_command_has_its_version_its_exit_codes_and_its_editor(program):
    def run(*words):
        return subprocess.run(words, capture_output=True, text=True, input="1 2\n1 0\n")

    assert run(sys.executable, "-m", "floorsight", "--version").stdout == f"floorsight {floorsight.__version__}\n"
    assert run(program, "judge", "cctv").stdout == "0\n"
    assert run(program, "edit", "--help").returncode == 0
    assert run(program, "aim", "missing.toml").returncode == 2


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_ctrl_c_ends_a_command_that_waits_for_input(program):
    with subprocess.Popen([program, "aim"], stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        # More than a pipe holds, so the command is reading once this returns.
        process.stdin.write(b"." * (1 << 20))
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == -signal.SIGINT


def test_a_check_that_shows_nothing_fails():
    sealed = floorsight.Plan(map="#####\n#..@#\n#####")
    with pytest.warns(floorsight.PlanWarning, match="walls alone"):
        assert "no way at all" in floorsight.sneak(sealed, require_seen=True).failure
    with pytest.warns(floorsight.PlanWarning, match="walls alone"):
        assert floorsight.guard(sealed, to=(1, 1)).status == "infeasible"
    assert floorsight.escape(floorsight.Plan(map="###\n#.#\n###"), everyone=True).fails
    assert "no cameras" in floorsight.sneak(floorsight.Plan(map="..@"), require_unseen=True).failure
    with pytest.raises(floorsight.InputError, match="no floor"):
        floorsight.place(floorsight.Plan(map="###"), coverage=95)
