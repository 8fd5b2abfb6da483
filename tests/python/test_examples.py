"""The example scripts, and the code of the manual's page."""

import re
import runpy
import sys
from pathlib import Path

import pytest


def run_example(root, monkeypatch, name, *arguments):
    monkeypatch.setattr(sys, "argv", [name, *arguments])
    return runpy.run_path(str(root / "examples/python" / name))


def test_the_papers_experiment(root, monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "svg")
    percent = run_example(root, monkeypatch, "paper_experiment.py", "6", "plot.svg")["percent"]
    assert percent.index.tolist() == [0.05, 0.01, 0]
    assert percent["balanced"].is_monotonic_decreasing and percent["balanced"][0.05] > 0
    assert "<svg" in Path("plot.svg").read_text()


def test_scipy_finds_the_closed_form(root, monkeypatch):
    """With e for the extra damage, 15 + 15 p e = 24 and 15 p (1 - p) e^2 = 36."""
    found = run_example(root, monkeypatch, "optimize.py")["found"]
    assert found.x == pytest.approx([0.6 / 4.6, 5.6], rel=1e-4)


@pytest.mark.filterwarnings("error::geevo.InputWarning")
def test_the_manual(root):
    blocks = re.findall(r"```python\n(.*?)```", (root / "docs/python.md").read_text(), re.S)
    names = {}
    exec("\n".join(blocks), names)
    assert names["found"]["met"] and names["run"].current_step == 20
