#!/usr/bin/env python3
"""Recompute JSON results, one a line, from their witnesses alone.

    floorsight aim|escape|sneak FILE --json | check.py FILE
    floorsight aim FILE --keep --json | check.py FILE --keep
    floorsight place FILE --cameras N --json | check.py FILE --cameras N
    floorsight place FILE --budget MONEY --json | check.py FILE --budget MONEY
    floorsight place FILE --coverage P --json | check.py FILE --coverage P

Exits 0 and prints the value if the witness is legal and worth what the result says. That shows
the answer is attained; cases.tsv says whether it is the optimum. A result without a witness
(`infeasible`, `unknown`) or with a trapped person is refused, and so are flags that override the file.
The value of `sneak` is the number of watched cells on all its routes.
"""

import argparse
import itertools
import json
import math
import sys
from dataclasses import replace
from fractions import Fraction
from typing import Any

import reference as ref

Json = dict[str, Any]


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise ValueError(complaint)


def view(plan: ref.Plan, at: ref.Cell, model: ref.Model, camera: Json, rule: ref.Rule) -> frozenset[ref.Cell]:
    if model.contest_type:
        matching = [h for h in model.headings() if ref.ray_directions(model.contest_type, h) == sorted(camera["rays"])]
    else:
        matching = [h for h in model.headings() if math.isclose(h, camera["heading"], abs_tol=1e-6)]
    require(matching, f"no such pose for the camera at {at}")
    return ref.views(plan, at, model, matching[:1], rule)[0]


def added_models(plan: ref.Plan, cameras: list[Json]) -> list[ref.Model]:
    """The plan's own cameras come first, in the plan's order; added ones follow."""
    names = [camera.get("model") for camera in cameras[len(plan.cameras) :]]
    require(set(names) <= (plan.for_sale.keys() or {None}), "an added camera is of no model that is for sale")
    return [plan.for_sale.get(name or "", plan.added_model) for name in names]


def all_views(plan: ref.Plan, cameras: list[Json], rule: ref.Rule) -> list[frozenset[ref.Cell]]:
    spots = [(camera["row"], camera["col"]) for camera in cameras]
    require(len(set(spots)) == len(spots) >= len(plan.cameras), "a camera is missing, or two share a cell")
    mounts, models = plan.taken_mounts.union(plan.mounts), []
    for spot, (home, model) in zip(spots, plan.cameras, strict=False):
        require(spot == home or (model.movable and spot in mounts), f"the camera at {home} cannot be at {spot}")
        models.append(model if spot == home else replace(model, heading=None))
    require(mounts.issuperset(spots[len(plan.cameras) :]), "a camera is not on a free mount")
    models += added_models(plan, cameras)
    return [view(plan, at, model, camera, rule) for at, model, camera in zip(spots, models, cameras, strict=True)]


def seen_cells(plan: ref.Plan, cameras: list[Json]) -> set[ref.Cell]:
    """The cells on which a walker is seen."""
    return set().union(*all_views(plan, cameras, ref.watches))


def blind_weight(plan: ref.Plan, cameras: list[Json]) -> int:
    views = all_views(plan, cameras, ref.serves)
    seen: set[ref.Cell] = set().union(*views)
    enough = (sum(not cells.isdisjoint(view) for view in views) >= asked for cells, asked in plan.views.items())
    require(all(enough) and not plan.must_hide & seen, "a `must` zone is violated")
    return sum(weight for cell, weight in plan.weights.items() if cell not in seen)


def cost(plan: ref.Plan, result: Json) -> int:
    """The price of the added cameras in hundredths, or without prices their number."""
    prices = [1 if model.price is None else model.price for model in added_models(plan, result["cameras"])]
    if plan.for_sale:
        billed = sum(line["count"] * round(100 * line["price"]) for line in result["bill"])
        require(billed == round(100 * result["price"]) == sum(prices), "the bill is not that of the added cameras")
    return sum(prices)


def walk(path: list[list[int]]) -> list[ref.Cell]:
    """Every cell of a path given by its start, its turns and its end."""
    cells = [(path[0][0], path[0][1])]
    for (r, c), (to_r, to_c) in itertools.pairwise(path):
        require((r == to_r) != (c == to_c), "a route has a leg that is not straight")
        dr, dc = (to_r > r) - (to_r < r), (to_c > c) - (to_c < c)
        cells += [(r + dr * i, c + dc * i) for i in range(1, 1 + abs(to_r - r) + abs(to_c - c))]
    return cells


def door_cost(plan: ref.Plan, doors: list[Json], routes: list[Json]) -> int:
    costs = dict(plan.doors)
    opened = {frozenset(map(tuple, door["cells"])) for door in doors}
    require(opened <= costs.keys() and len(opened) == len(doors), "the opened doors are not distinct doors of the plan")
    walkable = {cell for cell, kind in plan.kinds.items() if kind == "floor"}.union(*opened)
    require(len(routes) == len(plan.people), "there is not one route per person")
    for person, route in zip(plan.people, routes, strict=True):
        *inside, end = walk(route["path"])
        require(inside[:1] == [person] and end not in plan.kinds, f"the route of {person} does not lead outside")
        require(walkable.issuperset(inside), f"the route of {person} crosses a wall or a shut door")
    return sum(costs[door] for door in opened)


def watched_cells(plan: ref.Plan, cameras: list[Json], routes: list[Json]) -> int:
    seen = seen_cells(plan, cameras) & plan.weights.keys()
    require(len(routes) == len(plan.people), "there is not one route per person")
    for person, route in zip(plan.people, routes, strict=True):
        require(route["path"], f"{person} has no route")
        *inside, end = walk(route["path"])
        require(inside[:1] == [person] and end not in plan.kinds, f"the route of {person} does not lead outside")
        require(all(plan.kinds.get(cell) in ("floor", "door") for cell in inside), f"{person} crosses a wall")
        watched = sum(cell in seen for cell in inside)
        require(watched == route["watched"], f"{person} is watched on {watched} cells, not {route['watched']}")
    return sum(route["watched"] for route in routes)


def check(
    plan: ref.Plan, result: Json, cameras: int = 0, coverage: Fraction | None = None, budget: Fraction | None = None
) -> int:
    if "routes" in result and "cameras" in result:
        return watched_cells(plan, result["cameras"], result["routes"])
    require(result["status"] in ("optimal", "feasible"), f"the status {result['status']!r} has no witness")
    if "doors" in result:
        value = door_cost(plan, result["doors"], result["routes"])
    else:
        value, added = blind_weight(plan, result["cameras"]), len(result["cameras"]) - len(plan.cameras)
        spent = cost(plan, result)
        if budget is not None:
            require(spent <= 100 * budget, f"the cameras cost more than {budget}")
        elif coverage is None:
            require(added <= cameras, f"{added} cameras were added, and {cameras} allowed")
        else:
            require(100 * value <= (100 - coverage) * sum(plan.weights.values()), "the coverage is not reached")
            value = spent
    require(value == result["value"], f"the witness is worth {value}, not {result['value']}")
    require(result["lower_bound"] <= value, "the lower bound is above the value")
    require((result["status"] == "optimal") == (result["lower_bound"] == value), "the status contradicts the bound")
    return value


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file")
    parser.add_argument("--cameras", type=int, default=0)
    parser.add_argument("--coverage", type=Fraction)
    parser.add_argument("--budget", type=Fraction)
    parser.add_argument("--keep", action="store_true")
    arguments = parser.parse_args()
    plan = ref.read(arguments.file)
    if arguments.keep:
        plan.cameras = [(at, replace(model, fixed=True, movable=False)) for at, model in plan.cameras]
    try:
        results = [json.loads(line) for line in sys.stdin if line.strip()]
        require(results, "there is no result")
        for result in results:
            print(check(plan, result, arguments.cameras, arguments.coverage, arguments.budget))
    except ValueError as error:
        sys.exit(f"wrong: {error}")
    except KeyError as error:
        sys.exit(f"wrong: the key {error} is missing")


if __name__ == "__main__":
    main()
