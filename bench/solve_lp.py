#!/usr/bin/env python3
"""Print the optimum that HiGHS finds for a model written by `--export-lp`.

solve_lp.py MODEL.lp
"""

import sys

import highspy


def optimum(path: str) -> int:
    solver = highspy.Highs()
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("mip_rel_gap", 0.0)
    if solver.readModel(path) != highspy.HighsStatus.kOk:
        sys.exit(f"HiGHS cannot read {path}")
    solver.run()
    if solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        sys.exit(f"HiGHS ends with: {solver.modelStatusToString(solver.getModelStatus())}")
    return round(float(solver.getInfo().objective_function_value))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(optimum(sys.argv[1]))
