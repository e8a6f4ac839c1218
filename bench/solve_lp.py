#!/usr/bin/env python3
"""Solve a model written by `--export-lp` with another solver.

solve_lp.py MODEL.lp                        prints the optimum that HiGHS finds
solve_lp.py MODEL.lp highs|scip SECONDS     prints the value, the bound and the time, as JSON
"""

import json
import math
import sys
import time


def highs(path: str, seconds: float) -> tuple[float, float, float]:
    import highspy

    solver = highspy.Highs()
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("mip_rel_gap", 0.0)
    solver.setOptionValue("time_limit", seconds)
    if solver.readModel(path) != highspy.HighsStatus.kOk:
        sys.exit(f"HiGHS cannot read {path}")
    started = time.perf_counter()
    solver.run()
    info = solver.getInfo()
    value = info.objective_function_value if solver.getSolution().value_valid else math.inf
    return value, info.mip_dual_bound, time.perf_counter() - started


def scip(path: str, seconds: float) -> tuple[float, float, float]:
    from pyscipopt import Model

    solver = Model()
    solver.hideOutput()
    solver.readProblem(path)
    solver.setParam("limits/time", seconds)
    started = time.perf_counter()
    solver.optimize()
    return solver.getObjVal() if solver.getNSols() else math.inf, solver.getDualbound(), time.perf_counter() - started


def main() -> None:
    if len(sys.argv) not in (2, 4):
        sys.exit(__doc__)
    name, limit = sys.argv[2:] or ("highs", "1e9")
    found, proven, seconds = {"highs": highs, "scip": scip}[name](sys.argv[1], float(limit))
    value = round(found) if math.isfinite(found) else None
    bound = math.ceil(min(max(proven, 0), 1e18) - 1e-3)
    if sys.argv[2:]:
        print(json.dumps({"value": value, "lower_bound": bound, "seconds": seconds}))
    elif value == bound:
        print(value)
    else:
        sys.exit(f"HiGHS ends with the value {value} and the bound {bound}")


if __name__ == "__main__":
    main()
