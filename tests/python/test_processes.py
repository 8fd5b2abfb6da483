"""Threads, forks and the garbage collector."""

import concurrent.futures
import multiprocessing
import os
import subprocess
import sys
import threading

import geevo


def damage(crit):
    return geevo.simulate("archer.graphml", set={"dmg_crit": crit}, runs=100_000, threads=2)


def test_threads_share_economies_and_models():
    archer = geevo.Economy.read("archer.graphml")
    model = geevo.Model(archer, vary="dmg_crit", measure="damage")

    def work(crit):
        found = geevo.balance(archer, fitness=lambda candidate: 1.0, set={"dmg_crit": crit})
        return model([crit]), geevo.simulate(found.economy), geevo.check(archer)

    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(1, 17))) == list(map(work, range(1, 17)))


def test_other_threads_run_during_a_call():
    """The call cannot end until this thread has written to the pipe that it is reading."""
    os.mkfifo("pipe.dot")
    found = []
    reader = threading.Thread(target=lambda: found.append(geevo.simulate("pipe.dot")))
    reader.start()
    with open("pipe.dot", "w") as pipe:
        pipe.write("digraph { gold [kind=pool, initial=3] }")
    reader.join()
    assert found[0]["nodes"]["gold"]["mean"] == 3


def test_a_fork_after_threaded_calls_gives_the_same():
    global model
    model = geevo.Model("archer.graphml", vary="dmg_crit", measure="damage", runs=1e5, threads=2)
    expected = [both(crit) for crit in (2, 3)]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map(both, (2, 3)) == expected


def both(crit):
    return damage(crit), model([crit])


def test_nothing_is_used_after_it_is_freed():
    """glibc overwrites what is freed. Each object outlives its makers, then dies in a cycle."""
    script = """
import gc, geevo

class Late:
    def __del__(self):
        try:
            self.run.step()
        except ReferenceError:
            print("refused")

archer = geevo.Economy.read("archer.graphml")
node, run = archer.nodes["damage"], geevo.Run(archer).copy()
model, result = geevo.Model(archer, measure="damage"), geevo.simulate(archer)
economy = geevo.balance(archer, goal="damage = 40").economy
del archer
gc.collect()
run.step(30)
assert node["kind"] == "pool" and run["damage"] == result.per_run["damage"][0]
assert model({}) == result["nodes"]["damage"]["mean"] and "<svg" in result.plot.text
assert geevo.check(economy).ok
late = Late()
late.run, late.itself = run, late
del late, run
gc.collect()
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True, env={
        **os.environ, "MALLOC_PERTURB_": "165", "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0"})
    assert printed == "refused\n"
