"""Building plans, reading them back, and saving them."""

import os
import pickle
import runpy
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import floorsight
from floorsight import Kind, Plan, keys

HALL = {
    "map": "####+#\n#@.VV#\n##=## ",
    "cell_size": 0.5,
    "origin": (10, 20),
    "camera": [{"at": (11.3, 20.7), "name": "hall", "heading": 90}],
    "legend": {"V": {"kind": "floor", "name": "vault", "weight": 3}, "A": {"kind": "floor"}},
}


def test_all_of_a_plan_is_read_back():
    plan = Plan(**HALL)
    assert (plan.rows, plan.cols, plan.extent) == (3, 6, (10, 13, 20, 21.5))
    assert plan.kinds[:, 2].tolist() == [Kind.WALL, Kind.FLOOR, Kind.GLASS]
    assert plan.kinds[[0, 2], [4, 5]].tolist() == [Kind.DOOR, Kind.OUTSIDE]
    assert plan.cameras == [{"name": "hall", "at": [11.3, 20.7], "heading": 90, "row": 1, "col": 2}]
    assert (plan.people, plan.doors, plan.mounts) == ([(1, 1)], [[(0, 4)]], [(1, 1), (1, 3), (1, 4)])
    assert list(plan.zones.items()) == list(HALL["legend"].items())
    assert np.argwhere(plan.zone("vault")).tolist() == np.argwhere(plan.zone("V")).tolist() == [[1, 3], [1, 4]]
    assert (plan.position((1, 2)), plan.cell_at((11.3, 20.7)), plan.cell_at((0, 0))) == ((11.25, 20.75), (1, 2), None)


@pytest.mark.filterwarnings("ignore::floorsight.PlanWarning")
@pytest.mark.parametrize("name", ["office.toml", "level.toml", "pharmacy.dxf", "workshop.yaml", "museum.tmx"])
def test_a_plan_survives_its_dict_its_pickle_and_its_file(name):
    plan = floorsight.read(f"examples/{name}")
    plan.save("saved.toml")
    assert Plan(**plan.to_dict()) == plan == pickle.loads(pickle.dumps(plan))
    assert floorsight.read("saved.toml") == plan
    assert plan != plan.replace(currency="XTS")


@pytest.mark.parametrize("script", ["python/write_tables.py", "python/write_results.py"])
def test_the_types_are_generated_from_the_schemas(root, script):
    generator = runpy.run_path(str(root / script))
    assert generator["TARGET"].read_text(encoding="utf-8") == generator["module"](), f"run {script}"
    assert "area" in keys.Zone.__annotations__


def test_numpy_values_and_paths_do_as_plain_ones():
    square = np.array([[0, 0], [4, 0], [4, 4], [0, 4]], np.float32)
    drawing = {"file": Path("examples/clinic.png"), "bounds": np.arange(4)}
    plan = Plan(size=square[2], shape=({"symbol": ".", "area": square},), drawing=drawing)
    answer = floorsight.place(plan, cameras=np.int64(0), camera=np.argwhere(plan.kinds == 0)[:1], fov=np.float32(360))
    assert answer.seen.all()


@pytest.mark.parametrize(
    "occupancy",
    [
        [[0, 1, 0], [0, 0, 1]],
        np.array([[0, 100, 0], [0, 0, -1]], np.int8),
        np.array([[0, 0], [1, 0], [0, np.nan]]).T,
        np.array([[False, True, False], [False, False, True]]),
        np.ma.array([[0, 1, 0], [0, 0, 0]], mask=[[0, 0, 0], [0, 0, 1]]),
    ],
)
def test_zero_is_floor_and_all_else_is_wall(occupancy):
    plan = Plan.from_array(occupancy, cell_size=0.05)
    assert (plan.kinds.tolist(), plan.position((1, 0))) == ([[0, 1, 0], [0, 0, 1]], (0.025, 0.025))


def test_graded_occupancy_is_warned_of_at_the_callers_line():
    with pytest.warns(floorsight.PlanWarning, match="from 0.1 to 0.9") as warnings:
        Plan.from_array([[0, 0.1, 0.9]])
    assert warnings[0].filename == __file__


def test_an_array_with_a_resolution_gives_the_floor_of_the_same_ros_map():
    import matplotlib.image

    occupancy = matplotlib.image.imread("examples/workshop.pgm") < 250
    plan = Plan.from_array(occupancy, resolution=0.1, cell_size=0.25, origin=(-6, -4), defaults={"range": 5})
    scan = floorsight.read("examples/workshop.yaml", cell_size=0.25)
    assert np.array_equal(plan.kinds == Kind.FLOOR, scan.kinds == Kind.FLOOR)
    assert (plan.is_building, plan.extent, plan.zones) == (False, scan.extent, {})
    assert plan.to_dict()["defaults"] == {"range": 5}
    assert "<image" in plan.svg()


def test_seen_is_the_floor_that_is_not_blind():
    plan = floorsight.read("examples/level.toml")
    answer = floorsight.aim(plan, keep=True)
    expected = plan.kinds == Kind.FLOOR
    for row, first, last in answer.coverage.blind_runs:
        expected[row, first : last + 1] = False
    assert answer.seen.dtype == bool
    assert np.array_equal(answer.seen, expected)
    assert np.array_equal(floorsight.sneak(plan).seen, expected)


def test_a_notebook_gets_pictures_and_a_page_in_which_names_stay_text():
    plan = Plan(**HALL | {"camera": [{"row": 1, "col": 2, "name": '"><b>'}]})
    for shown in (plan, floorsight.aim(plan), floorsight.escape(plan), floorsight.sneak(plan)):
        assert ElementTree.fromstring(shown._repr_svg_()).tag.endswith("svg")
        assert shown.png().startswith(b"\x89PNG")
    report = floorsight.report(plan)
    assert ElementTree.fromstring(report._repr_html_()).get("srcdoc").split() == report.html().split()
    assert "<b><" not in report.html()
    assert repr(floorsight.escape(plan)).startswith("<floorsight.EscapeAnswer: Open 1 door")


def test_a_drawing_is_still_found_from_another_folder():
    plan = floorsight.read("examples/workshop.yaml")
    os.mkdir("plans")
    os.chdir("plans")
    plan.save("workshop.toml")
    assert '"../examples/workshop.pgm"' in Path("workshop.toml").read_text()


def test_saving_follows_links_keeps_permissions_and_spares_the_input(folder):
    Path("old.toml").touch(0o600)
    os.symlink("old.toml", "link.toml")
    Plan(**HALL).save("link.toml")
    assert (floorsight.read("old.toml"), os.stat("old.toml").st_mode & 0o777) == (Plan(**HALL), 0o600)
    assert sorted(os.listdir(folder)) == ["examples", "link.toml", "old.toml"]
    with pytest.warns(floorsight.PlanWarning):
        scan = floorsight.read("examples/clinic.png", scale=0.025)
    with pytest.raises(floorsight.InputError, match="would destroy"):
        scan.save("examples/clinic.png")
