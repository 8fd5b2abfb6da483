#!/usr/bin/env python3
"""The paper's section 7.4.3 and its table 7.3: paper_experiment.py [ECONOMIES [PLOT.svg]]"""

import random
import sys

import geevo
import pandas

count = int(sys.argv[1]) if len(sys.argv) > 1 else 200
made = geevo.generate(method="paper", nodes=(5, 20), count=count, allow_dead=True, quiet=True)
print(made.frame()[["generations", "attempts", "live"]].astype(float).agg(["median", "mean"]))

draw, rows = random.Random(1), []
for economy in made.economies:
    pool = draw.choice([id for id, node in economy.nodes.items() if node["kind"] == "pool"])
    steps, goal = draw.randint(10, 30), f"match({pool}, {draw.randint(20, 100)})"
    for alpha in (0.05, 0.01, 0):
        found = geevo.balance(economy, goal=goal, steps=steps, alpha=alpha, method="paper",
                              quiet=True)
        rows.append({"alpha": alpha, "balanced": found["method_met"], "confirmed": found["met"],
                     "improved": found.history[-1]["fitness"] > found.history[0]["fitness"],
                     "initially": found["method_met"] and found["generations"] == 0,
                     "generations": found["generations"]})

by_alpha = pandas.DataFrame(rows).groupby("alpha", sort=False)
percent = 100 * by_alpha[["balanced", "confirmed", "improved", "initially"]].mean()
print(percent.round(1).join(by_alpha["generations"].median()).T)
plot = percent.plot.bar(ylabel="% of the economies", ylim=(0, 100), rot=0)
plot.figure.savefig(sys.argv[2] if len(sys.argv) > 2 else "paper_experiment.svg")
