"""These tests use whichever geevo Python finds, and the program $GEEVO beside it:

    PYTHONPATH=build/python GEEVO=build/geevo /usr/bin/python3 -m pytest tests/python
"""

import json
import os
import shutil
import subprocess
from pathlib import Path

import geevo
import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.path.abspath(os.environ.get("GEEVO", ROOT / "build/geevo"))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test starts in a folder of its own, with some economies."""
    for name in ("archer.graphml", "mage.graphml", "potion_shop.xml", "gacha_pity.graphml"):
        shutil.copy(ROOT / "examples" / name, tmp_path)
    shutil.copy(ROOT / "tests/cases/problems/pig.dot", tmp_path)
    shutil.copytree(ROOT / "examples/sheets/shop", tmp_path / "shop")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def program():
    """Runs the program, and gives what it has printed."""
    def run(*words):
        done = subprocess.run([PROGRAM, *words], capture_output=True, encoding="utf-8")
        assert done.returncode < 2, done.stderr
        return done.stdout
    return run


@pytest.fixture
def program_json(program):
    return lambda *words: json.loads(program(*words, "--format=json"))


@pytest.fixture
def bank():
    """After n steps it has min(initial + rate * n, capacity) gold."""
    economy = geevo.Economy("bank")
    economy.add_node("rate", "parameter", value=2)
    economy.add_node("mine", "source")
    economy.add_node("gold", "pool", initial=5, capacity=1000)
    economy.add_edge("mine", "gold", "rate")
    return economy
