"""Buildings: their keys, their grid view, and answers about them."""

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
