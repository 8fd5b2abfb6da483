#!/usr/bin/env python3
"""Generates games, and has the other commands check each as a designer would.

A seed passes if its economy has 14 to 20 nodes and a pool `score`, `check --strict` accepts it,
`exploits` shows that it has none, and on other runs the best player of `play` gets 1.15 times the
random one, takes each option 0.5 times in a run, and lets no node spill over 15 %.

    tests/bench/games.py build/geevo [--games idle loot] [--seeds 100] [--first 2001] [--jobs 2]
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

OTHER_RUNS = ("--seed", "987654321", "--threads", "1")
BEST = "maximize score"


@dataclass
class Verdict:
    seed: int
    seconds: float
    faults: list[str]
    nodes: int = 0
    skill: float = 0
    proven: bool = False


def ask(geevo: str, *words: str) -> tuple[int, Any]:
    done = subprocess.run([geevo, *words, "--format", "json"], capture_output=True, check=False)
    return done.returncode, json.loads(done.stdout)


def generate(geevo: str, game: str, seed: int, path: Path) -> tuple[bool, float]:
    """Also gives the processor time."""
    words = ["generate", "--game", game, "--nodes", "14..20", "--seed", str(seed), "--threads", "1"]
    child = os.spawnv(os.P_NOWAIT, geevo, [geevo, *words, "-q", "-o", str(path)])
    _, status, usage = os.wait4(child, 0)
    return status == 0, usage.ru_utime + usage.ru_stime


def spilling_nodes(geevo: str, path: Path) -> list[str]:
    """A buff is meant to run out, so pools with `lasts` are left out."""
    buffs = re.findall(r"^\s*(\w+) \[.*\blasts=", path.read_text(), re.MULTILINE)
    _, runs = ask(geevo, "simulate", str(path), "--play", BEST, "--flows", "--runs", "10000",
                  *OTHER_RUNS)
    return [name for name, flow in runs["flows"]["nodes"].items()
            if name not in buffs and (flow["spilled"] or 0) > 0.15 * (flow["in"] or 0)]


def judge(geevo: str, game: str, folder: Path, seed: int) -> Verdict:
    path = folder / f"{game}_{seed}.dot"
    is_made, seconds = generate(geevo, game, seed, path)
    if not is_made:
        return Verdict(seed, seconds, ["no game"])
    status, checked = ask(geevo, "check", "--strict", str(path))
    nodes = checked["files"][0]["nodes"]
    _, hunt = ask(geevo, "exploits", str(path))
    _, play = ask(geevo, "play", str(path), "--goal", BEST, *OTHER_RUNS)
    skill = play["value"] / play["random"]
    demands = {
        "check": status == 0,
        "size": 14 <= len(nodes) <= 20 and nodes["score"]["kind"] == "pool",
        "exploit": hunt["complete"] and not hunt["exploits"],
        "skill": skill >= 1.15,
        "uses": len(play["options"]) >= 2 and min(o["uses"] for o in play["options"]) >= 0.5,
        "spill": not spilling_nodes(geevo, path),
    }
    faults = [name for name, is_met in demands.items() if not is_met]
    return Verdict(seed, seconds, faults, len(nodes), skill, play["proven"])


def summarize(game: str, verdicts: list[Verdict]) -> int:
    passed = [each for each in verdicts if not each.faults]
    times = sorted(each.seconds for each in verdicts)
    print(f"{game}: {len(passed)} of {len(verdicts)} pass; median {statistics.median(times):.2f} s,"
          f" 90 % within {times[(len(times) - 1) * 9 // 10]:.2f} s, longest {times[-1]:.2f} s")
    if passed:
        skills = sorted(each.skill for each in passed)
        print(f"  {sum(each.proven for each in passed)} proven;"
              f" {statistics.mean(each.nodes for each in passed):.1f} nodes in the mean;"
              f" skill {skills[0]:.2f} to {skills[-1]:.2f}, median {statistics.median(skills):.2f}")
    for each in verdicts:
        if each.faults:
            print(f"  seed {each.seed}: {', '.join(each.faults)}")
    sys.stdout.flush()
    return len(passed)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("geevo")
    parser.add_argument("--games", nargs="+", default=["crafting", "idle", "class", "loot"])
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--first", type=int, default=2001)
    parser.add_argument("--jobs", type=int, default=1)
    given = parser.parse_args()
    seeds = range(given.first, given.first + given.seeds)
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(given.jobs) as pool:
        counts = [
            summarize(game, list(pool.map(partial(judge, given.geevo, game, Path(folder)), seeds)))
            for game in given.games
        ]
    return 0 if min(counts) >= 0.95 * given.seeds else 1


if __name__ == "__main__":
    sys.exit(main())
