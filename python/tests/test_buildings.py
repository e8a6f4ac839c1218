"""Buildings: their keys, their grid view, and answers about them."""

from pathlib import Path

import numpy as np
import pytest

import floorsight
from floorsight import Plan

OUTLINE = [(0, 0), (9, 0), (9, 6), (0, 6), (0, 0)]
SHOP = {
    "currency": "EUR",
    "defaults": {"height": 2.8},
    "model": {"zoom": {"pixels": 2688, "fov": (40, 100), "vertical_fov": (22, 55), "price": 200, "install": 50}},
    "wall": [{"line": OUTLINE}, {"line": [(7, 0), (7, 6)]}],
    "door": [{"name": "entrance", "line": [(3, 0), (4, 0)], "task": "face"}, {"line": [(7, 2), (7, 3)]}],
    "zone": [
        {"name": "shop", "area": [(0, 0), (7, 0), (7, 6), (0, 6)]},
        {"name": "WC", "area": [(7, 0), (9, 0), (9, 6), (7, 6)], "must": "hide"},
    ],
    "camera": [{"name": "old", "at": (1, 1), "heading": 45, "pixels": 1280, "status": "remove"}],
}


def test_a_building_has_a_grid_view():
    plan = Plan(**SHOP, cell_size=0.5)
    assert (plan.is_building, plan.cameras, plan.extent) == (True, [], (-0.5, 9.5, -0.5, 6.5))
    assert [zone["name"] for zone in plan.zones.values()] == ["shop", "WC"]
    assert plan.zone("WC")[plan.cell_at((8, 4))]
    assert not plan.zone("WC")[plan.cell_at((6, 4))]
    assert Plan(**plan.to_dict()) == plan


def test_a_proposal_is_billed_once_it_is_applied():
    layouts = []
    placed = floorsight.place(Plan(**SHOP), coverage=90, verify=True, on_layout=layouts.append)
    assert placed.price == 250 * len(placed.cameras) == placed.value / 100
    assert layouts[0].value >= placed.value
    task = placed.coverage.doors[0].seen_by
    assert task.density >= 250
    assert placed.cameras[task.camera].room == "shop"
    assert np.count_nonzero(placed.seen) / 16 == pytest.approx(placed.coverage.floor.seen_area, rel=0.15)
    design = placed.applied()
    assert [camera["status"] for camera in design.cameras] == ["proposed"] * len(placed.cameras)
    assert floorsight.aim(design, keep=True).bill == placed.bill
    assert not any(camera.added for camera in floorsight.place(design, coverage=90, keep=True).cameras)


def test_a_revision_is_priced_against_the_one_before_and_only_the_installer_sees_costs(command):
    models = SHOP["model"] | {"spare": SHOP["model"]["zoom"] | {"price": 331, "watts": 6, "mbps": 4}}
    terms = {"quote": {"margin": 20, "tax": 10, "cable_price": 2}, "item": [{"name": "Recorder", "price": 400}]}
    first = floorsight.place(Plan(**(SHOP | terms | {"model": models}), hub=[{"at": (1, 1)}]), coverage=80)
    first.save("first.toml")
    stale = floorsight.aim("first.toml", keep=True, without="zoom")
    assert (stale.fails, stale.price, stale.quote.total, stale.faults[0].rule) == (True, None, None, "off_sale")
    second = floorsight.place("first.toml", coverage=80, without=["z*"], against=first.applied())
    cost = 381 * len(second.cameras) + 2 * sum(cable.length for cable in second.wiring.cables) + 400
    assert second.quote.total == pytest.approx(cost / 0.8 * 1.1, abs=0.006)
    assert (second.changes.total_before, second.changes.total) == (first.quote.total, second.quote.total)
    second.save("second.toml")
    for reader in ("client", "installer"):
        report = floorsight.report("second.toml", for_=reader)
        assert ("331.00 EUR" in report.html() or "331 EUR" in report.html()) == (reader == "installer")
        for ending in ("html", "xlsx", "dxf"):
            command("report", "second.toml", "--for", reader, "-o", f"its.{ending}")
            report.save(f"ours.{ending}")
            assert Path(f"ours.{ending}").read_bytes() == Path(f"its.{ending}").read_bytes()
    with pytest.raises(floorsight.InputError, match="would be lost"):
        second.save("examples/pharmacy.dxf")


def test_a_person_stands_on_the_floor_that_is_asked_about():
    upstairs = [{"area": [(20, 0), (24, 0), (24, 4), (20, 4)], "floor": "first"}]
    plan = Plan(floor={"ground": {}, "first": {}}, zone=[{"area": OUTLINE}, *upstairs])
    assert floorsight.escape(plan, person=["22,2m"], floor="first").routes[0].origin.at == (22, 2)
