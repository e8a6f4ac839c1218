#!/usr/bin/env python3
"""Solve one benchmark map with a general-purpose exact solver.

    peers.py SOLVER FILE SECONDS [CAMERAS_TO_PLACE]

SOLVER is cpsat, highs, scip or toulbar2 (aiming only), from the PyPI packages
ortools, highspy, pyscipopt and pytoulbar2. Prints one JSON object: the best
value, the proven lower bound, and the seconds spent inside the solver. Reading
the map and building the model are not counted, which favours the peer.

SOLVER `pace` prints the room graph for a PACE 2018 Steiner tree solver instead.
"""

import json
import math
import os
import sys
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field

import reference as ref

Result = tuple[float | None, float, float]


@dataclass
class Coverage:
    """Cells merged by the set of (camera, pose) pairs that see them."""

    pose_counts: list[int]
    groups: Counter[frozenset[tuple[int, int]]]
    never_seen: int


@dataclass
class Program:
    """Minimise constant + cost . x over 0 <= x <= 1, subject to low <= row . x <= high."""

    constant: int = 0
    cost: list[int] = field(default_factory=list)
    integer: list[bool] = field(default_factory=list)
    rows: list[tuple[dict[int, int], float, float]] = field(default_factory=list)

    def variable(self, cost: int = 0, integer: bool = True) -> int:
        self.cost.append(cost)
        self.integer.append(integer)
        return len(self.cost) - 1


def coverage(plan: ref.Plan, placing: bool) -> Coverage:
    if plan.must_see or plan.must_hide or (placing and plan.cameras):
        sys.exit("`must` zones, and placing beside the plan's own cameras, are not modelled")
    cameras = [(at, plan.added_model) for at in plan.mounts] if placing else plan.cameras
    seen_by = defaultdict(set)
    counts: list[int] = []
    for camera, (at, model) in enumerate(cameras):
        views = ref.poses(plan, at, model)
        counts.append(len(views))
        for pose, view in enumerate(views):
            for cell in view:
                seen_by[cell].add((camera, pose))
    groups: Counter[frozenset[tuple[int, int]]] = Counter()
    for cell, pairs in seen_by.items():
        if placing or all(n < counts[camera] for camera, n in Counter(camera for camera, _ in pairs).items()):
            groups[frozenset(pairs)] += plan.weights[cell]
    return Coverage(counts, groups, sum(weight for cell, weight in plan.weights.items() if cell not in seen_by))


def coverage_program(problem: Coverage, budget: int | None) -> Program:
    program = Program(constant=problem.never_seen)
    chosen = [[program.variable() for _ in range(n)] for n in problem.pose_counts]
    program.rows += [(dict.fromkeys(poses, 1), int(budget is None), 1) for poses in chosen]
    if budget is not None:
        program.rows.append((dict.fromkeys(range(len(program.cost)), 1), 0, budget))
    for pairs, cells in problem.groups.items():
        program.rows.append(({program.variable(cells): 1} | {chosen[c][p]: 1 for c, p in sorted(pairs)}, 1, math.inf))
    return program


def room_graph(plan: ref.Plan) -> tuple[list[int], list[set[int]], list[int]]:
    """Cost and neighbours of each room or door, and the rooms with people. Node 0 is the outside."""
    node = {cell: 1 + i for i, (cells, _) in enumerate(plan.doors) for cell in cells}
    costs = [0] + [cost for _, cost in plan.doors]
    floor = {cell for cell, kind in plan.kinds.items() if kind == "floor"}
    for start in sorted(floor):
        if start not in node:
            room = ref.flood(start, floor)
            indoors = all(n in plan.kinds for cell in room for n in ref.neighbours(cell))
            node |= dict.fromkeys(room, len(costs) * indoors)
            costs += [0] * indoors
    near: list[set[int]] = [set() for _ in costs]
    for cell, a in node.items():
        for b in (node.get(n, a if n in plan.kinds else 0) for n in ref.neighbours(cell)):
            if a != b:
                near[a].add(b)
                near[b].add(a)
    return costs, near, sorted({node[person] for person in plan.people} - {0})


def door_program(plan: ref.Plan) -> Program:
    """Directed multi-commodity flow: as tight as the directed cut relaxation."""
    costs, near, people = room_graph(plan)
    arcs = [(tail, head) for tail, heads in enumerate(near) for head in sorted(heads - {0})]
    program = Program()
    used = [program.variable(costs[head]) for _, head in arcs]
    for person in people:
        balance: dict[int, dict[int, int]] = defaultdict(dict)
        for (tail, head), arc in zip(arcs, used, strict=True):
            flow = program.variable(integer=False)
            program.rows.append(({arc: 1, flow: -1}, 0, math.inf))
            balance[head][flow], balance[tail][flow] = 1, -1
        program.rows += [(row, int(n == person), int(n == person)) for n, row in balance.items() if n != 0]
    return program


def pace(plan: ref.Plan) -> str:
    """Doors as edges. Exact when each door lies in a wall between two rooms, as in the prison family."""
    costs, near, people = room_graph(plan)
    edges: dict[tuple[int, ...], int] = {}
    for door in range(1, 1 + len(plan.doors)):
        rooms = tuple(sorted(n for n in near[door] if not 1 <= n <= len(plan.doors)))
        if len(rooms) != 2:
            sys.exit("a door does not join exactly two rooms")
        edges[rooms] = min(costs[door], edges.get(rooms, costs[door]))
    name = {room: 1 + i for i, room in enumerate(sorted({room for pair in edges for room in pair}))}
    graph = [
        f"Nodes {len(name)}",
        f"Edges {len(edges)}",
        *(f"E {name[a]} {name[b]} {cost}" for (a, b), cost in edges.items()),
    ]
    terminals = [f"Terminals {1 + len(people)}", *(f"T {name[room]}" for room in [0, *people])]
    return "\n".join(["SECTION Graph", *graph, "END", "", "SECTION Terminals", *terminals, "END", "", "EOF"])


def cpsat(program: Program, seconds: float) -> Result:
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    x = [model.new_bool_var("") for _ in program.cost]
    for row, low, high in program.rows:
        total = cp_model.LinearExpr.weighted_sum([x[i] for i in row], list(row.values()))
        model.add_linear_constraint(total, int(low), int(min(high, cp_model.INT_MAX)))
    model.minimize(cp_model.LinearExpr.weighted_sum(x, program.cost))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = seconds
    solver.parameters.num_workers = max(8, os.cpu_count() or 1)  # fewer leaves out its LP and core workers
    found = solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    return solver.objective_value if found else None, solver.best_objective_bound, solver.wall_time


def highs(program: Program, seconds: float) -> Result:
    import highspy
    import numpy

    solver = highspy.Highs()
    for option, value in (("output_flag", False), ("time_limit", seconds), ("mip_rel_gap", 0.0)):
        solver.setOptionValue(option, value)
    n = len(program.cost)
    solver.addVars(n, [0.0] * n, [1.0] * n)
    solver.changeColsCost(n, list(range(n)), [float(cost) for cost in program.cost])
    solver.changeColsIntegrality(n, list(range(n)), numpy.array(program.integer, dtype=numpy.uint8))
    for row, low, high in program.rows:
        solver.addRow(low, high, len(row), list(row), list(row.values()))
    start = time.perf_counter()
    solver.run()
    spent, info = time.perf_counter() - start, solver.getInfo()
    return info.objective_function_value if info.primal_solution_status == 2 else None, info.mip_dual_bound, spent


def scip(program: Program, seconds: float) -> Result:
    from pyscipopt import Model, quicksum

    model = Model()
    model.hideOutput()
    model.setParam("limits/time", seconds)
    x = [
        model.addVar(vtype="B" if flag else "C", ub=1, obj=cost)
        for cost, flag in zip(program.cost, program.integer, strict=True)
    ]
    for row, low, high in program.rows:
        total = quicksum(x[i] * factor for i, factor in row.items())
        model.addCons(total >= low if high == math.inf else low <= (total <= high))
    model.optimize()
    return model.getObjVal() if model.getNSols() else None, model.getDualbound(), model.getSolvingTime()


def toulbar2(problem: Coverage, seconds: float) -> Result:
    import itertools

    import pytoulbar2

    network = pytoulbar2.CFN(vac=1)
    for camera, n in enumerate(problem.pose_counts):
        network.AddVariable(f"c{camera}", range(n))
    for pairs, cells in problem.groups.items():
        scope = sorted({camera for camera, _ in pairs})
        missing = [[p for p in range(problem.pose_counts[c]) if (c, p) not in pairs] for c in scope]
        blind = [list(poses) for poses in itertools.product(*missing)]
        network.AddCompactFunction(scope, 0, blind, [cells] * len(blind))
    start = time.perf_counter()
    best = network.Solve(timeLimit=int(seconds))
    spent = time.perf_counter() - start
    proven = best and spent < int(seconds)  # Solve does not say whether its timer fired
    return best[1] if best else None, best[1] if proven else network.GetDDualBound(), spent


def solve(solver: str, plan: ref.Plan, seconds: float, budget: int | None) -> dict[str, float | None]:
    cameras = None if plan.people else coverage(plan, placing=budget is not None)
    if solver == "toulbar2":
        if cameras is None or budget is not None:
            sys.exit("toulbar2 is modelled for aiming only")
        constant, (value, bound, spent) = cameras.never_seen, toulbar2(cameras, seconds)
    else:
        program = coverage_program(cameras, budget) if cameras else door_program(plan)
        method = {"cpsat": cpsat, "highs": highs, "scip": scip}[solver]
        constant, (value, bound, spent) = program.constant, method(program, seconds)
    return {
        "value": None if value is None else constant + round(value),
        "lower_bound": constant + math.ceil(max(bound, 0) - 1e-6),
        "seconds": round(spent, 3),
    }


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["pace", path]:
            print(pace(ref.read(path)))
        case [solver, path, seconds, *budget] if len(budget) <= 1:
            print(json.dumps(solve(solver, ref.read(path), float(seconds), int(budget[0]) if budget else None)))
        case _:
            sys.exit(__doc__)
