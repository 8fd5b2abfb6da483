"""Bad input, warnings, and exceptions and signals that arrive within a call."""

import os
import pickle
import signal
import subprocess
import sys
import threading
import warnings
from pathlib import Path

import geevo
import pytest


def test_an_error_has_the_message_the_file_and_the_line():
    Path("bad.dot").write_text("digraph {\n a [kind=pool]\n b [kind=sourze]\n}")
    for call in (geevo.simulate, geevo.Run, lambda file: geevo.Model(file, measure="a")):
        with pytest.raises(geevo.Error) as caught:
            call("bad.dot")
        error = pickle.loads(pickle.dumps(caught.value))
        assert (error.file, error.line) == ("bad.dot", 3) and "'sourze'" in error.text
        assert str(error) == f"bad.dot:3: {error.text}"


def test_a_check_gives_faults_as_its_result():
    Path("bad.dot").write_text("digraph { b [kind=sourze] }")
    found = geevo.check("bad.dot", quiet=True)
    assert not found.ok and not found["files"][0]["valid"]


@pytest.mark.parametrize("call, text", [
    (lambda: geevo.simulate("none.dot"), "none.dot: cannot read"),
    (lambda: geevo.check("none.dot"), "none.dot: cannot read"),
    (lambda: geevo.simulate(), "no file was named"),
    (lambda: geevo.simulate("archer.graphml", runs=-1), "`runs` takes a whole number"),
    (lambda: geevo.simulate("archer.graphml", set={"sped": 1}), "did you mean 'speed'"),
    (lambda: geevo.simulate("archer.graphml", set={"speed": float("nan")}), "nan"),
    (lambda: geevo.simulate("archer.graphml", exact=True).per_run, "there are none"),
    (lambda: geevo.compare("archer.graphml", set="speed=1").per_run, "'compare' has no values"),
    (lambda: geevo.balance("archer.graphml"), "nothing to aim at"),
    (lambda: geevo.simulate("archer.graphml").economy, "made no economy"),
])
def test_bad_input_is_an_error(call, text):
    with pytest.raises(geevo.Error, match=text):
        call()


def test_what_is_no_input_at_all_is_pythons_own_error():
    with pytest.raises(TypeError):
        geevo.simulate("archer.graphml", runs=object())
    with pytest.raises(TypeError):
        geevo.balance("archer.graphml", goal="damage = 1", goals=["damage = 2"])
    with pytest.raises(ValueError):
        geevo.simulate("archer.graphml\0.txt")
    with pytest.raises(ValueError):
        geevo.Run("archer.graphml", seed=-1)


def test_warnings_are_warnings_of_the_caller():
    late = dict(measure="time_to(damage >= 500)")
    with pytest.warns(geevo.InputWarning, match="lower bound") as caught:
        geevo.simulate("archer.graphml", **late)
    assert caught[0].filename == __file__
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        found = geevo.simulate("archer.graphml", quiet=True, **late)
    assert [message.severity for message in found.messages] == ["warning"]


def test_a_function_is_a_fitness(bank):
    def near_95(candidate):
        assert candidate.measures["end"] == 5 + 30 * candidate.values["rate"]
        return None if candidate.values["rate"] == 4 else 1 - abs(candidate.measures["end"] - 95)

    found = geevo.balance(bank, fitness=near_95, measure={"end": "gold"}, vary={"rate": (1, 9)})
    assert found["met"] and found["goals"][0]["goal"] == "near_95"
    assert found.economy.nodes["rate"]["value"] == 3 and "near_95" in found.page.text


def test_a_function_is_a_shape():
    made = geevo.generate(nodes=10, count=3, fitness=lambda kinds, edges: abs(len(edges) - 12))
    assert [len(economy.edges) for economy in made.economies] == [12, 12, 12]


def test_a_games_function_sees_its_traits():
    made = geevo.generate(game="idle", nodes=11, steps=12,
                          fitness=lambda game: float(game.values["luck"] > 0.05))
    assert made["files"][0]["luck"] > 0.05 and "1 idle game" in made.page.text


@pytest.mark.parametrize("raised", [ZeroDivisionError("mine"), KeyboardInterrupt(), SystemExit(3)])
def test_an_exception_in_a_fitness_comes_out_as_itself(raised):
    calls = []

    def fail(*arguments):
        calls.append(arguments)
        raise raised

    for call in (lambda: geevo.balance("archer.graphml", fitness=fail, output="archer.graphml"),
                 lambda: geevo.generate(nodes=9, fitness=fail)):
        before = Path("archer.graphml").read_bytes()
        with pytest.raises(type(raised)) as caught:
            call()
        assert caught.value is raised and caught.traceback[-1].name == "fail"
        assert Path("archer.graphml").read_bytes() == before
    assert len(calls) == 2


def test_a_fitness_that_gives_no_number_is_a_type_error():
    with pytest.raises(TypeError):
        geevo.balance("archer.graphml", fitness=lambda candidate: [1])


def endless_fitness(candidate):
    while True:
        pass


ENDLESS = {
    "simulate": lambda: geevo.simulate("archer.graphml", runs=1e12),
    "sweep": lambda: geevo.sweep("archer.graphml", vary="speed", measure="damage", runs=1e11),
    "balance": lambda: geevo.balance("archer.graphml", goal="damage = 0.123", tolerance=0,
                                     method="paper", generations=1e12, effort=1e9),
    "generate": lambda: geevo.generate(nodes=(40, 60), method="paper", count=100000),
    "model": lambda: geevo.Model("archer.graphml", measure="damage", runs=1e12)({}),
    "fitness": lambda: geevo.balance("archer.graphml", fitness=endless_fitness),
    "run": lambda: geevo.Run("pig.dot", steps=10 ** 8, picker=lambda offer: "roll").step(10 ** 8),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ENDLESS)
def test_ctrl_c_interrupts_a_call(name):
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()
        ENDLESS[name]()
    assert signal.signal(signal.SIGINT, handler) is signal.default_int_handler


def test_the_exception_of_an_alarms_handler_ends_a_call_too():
    def time_out(number, frame):
        raise TimeoutError

    handler = signal.signal(signal.SIGALRM, time_out)
    with pytest.raises(TimeoutError):
        signal.setitimer(signal.ITIMER_REAL, 0.05)
        ENDLESS["simulate"]()
    signal.signal(signal.SIGALRM, handler)


def test_it_needs_no_other_package_and_prints_nothing():
    script = """
import sys
sys.modules.update(numpy=None, pandas=None, networkx=None)
import geevo
assert geevo.simulate("mage.graphml", runs=2).per_run["damage"] == [90, 90]
assert geevo.Model("mage.graphml", vary="regen", measure="damage").evaluate([{}]) == [[90]]
assert geevo.balance("mage.graphml", goal="damage = 60")["met"]
geevo.generate(nodes=5), geevo.convert("mage.graphml"), geevo.report("mage.graphml")
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
