#!/usr/bin/env python3
"""scipy finds the critical hits that give the archer 24 damage, give or take 6."""

import timeit
from pathlib import Path

import geevo
from scipy.optimize import least_squares

ARCHER = Path(__file__).resolve().parent.parent / "archer.graphml"
CRITS = dict(vary={"p_crit": (0.01, 0.9), "dmg_crit": (1, 20)}, set={"p_normal": "else"})

model = geevo.Model(ARCHER, measures=["mean(damage)", "sd(damage)"], exact=True, **CRITS)
found = least_squares(lambda x: model(x) - (24, 6), model.start, bounds=list(zip(*model.bounds)))
for name, value in zip(model.names + model.measures, [*found.x, *model(found.x)]):
    print(f"{name} {value:.4f}")

# One run of one step leaves nothing but the cost of the call.
idle = geevo.Model(ARCHER, measure="damage", runs=1, steps=1, **CRITS)
seconds = min(timeit.repeat(lambda: idle(found.x), number=200, repeat=5)) / 200
print(f"overhead {1000 * seconds:.3f} ms a call")
