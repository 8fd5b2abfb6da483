"""Compiled models. The archer's damage is 15 hits, each critical with a chance of 12 %."""

import math
import pickle

import geevo
import numpy
import pandas
import pytest


def test_any_value_within_the_bounds_is_taken(bank):
    model = geevo.Model(bank, vary={"rate": (0, 9), "gold.capacity": (1, 100)}, measure="gold")
    assert (model.names, model.start) == (("rate", "gold.capacity"), (2, 1000))
    assert model.bounds == ((0, 9), (1, 100))
    settings = numpy.random.default_rng(1).uniform(*zip(*model.bounds), size=(5000, 2))
    expected = numpy.minimum(5 + 30 * settings[:, 0], settings[:, 1])
    assert model.evaluate(settings)[:, 0] == pytest.approx(expected)
    assert model.evaluate(numpy.asfortranarray(settings))[:, 0] == pytest.approx(expected)
    assert model(settings[7]) == pytest.approx(expected[7])


def test_settings_are_sequences_dicts_or_frames(bank):
    model = geevo.Model(bank, vary=["rate", "gold.initial=0..50"], measures=["gold", "gold@1"])
    for settings in ([[1, 5], (3, 5)], [{"rate": 1}, {"rate": 3}], numpy.array([[1, 5], [3, 5]]),
                     {"rate": [1, 3]}, pandas.DataFrame({"gold.initial": [5, 5], "rate": [1, 3]})):
        assert model.evaluate(settings).tolist() == [[35, 6], [95, 8]]
    assert model({}).tolist() == [65, 7] and len(model.evaluate([])) == 0


def test_it_gives_what_a_sweep_gives():
    study = dict(vary={"dmg_crit": (1, 4)}, measure="damage", runs=500, seed=9)
    rows = geevo.sweep("archer.graphml", **study).frame()
    model = pickle.loads(pickle.dumps(geevo.Model("archer.graphml", **study)))
    values, low, high = model.estimate(rows["dmg_crit"])
    assert numpy.hstack([values, low, high]) == pytest.approx(rows.iloc[:, 1:4].to_numpy())
    assert model.evaluate(rows["dmg_crit"]).tolist() == values.tolist()


def test_exact_answers_and_best_play():
    model = geevo.Model("archer.graphml", vary="dmg_crit", measure="sd(damage)", exact=True)
    assert model(3.5) == pytest.approx(2.5 * math.sqrt(15 * 0.12 * 0.88))
    # With two steps the best is to roll once and hold, for 4 points if the roll is good.
    pig = geevo.Model("pig.dot", vary={"good_sides": (1, 9)}, measure="bank", steps=2, exact=True,
                      play="maximize bank")
    assert pig.evaluate([1, 3, 1])[:, 0] == pytest.approx([2, 3, 2])


@pytest.mark.parametrize("setting, text", [
    ([11, 2], "'dmg_crit' cannot be 11"), ([math.nan, 2], "cannot be"), ([1, 1.5], "whole numbers"),
    ([1], "this one has 1"), ({"sped": 1}, "not 'sped'")])
def test_a_setting_that_it_was_not_compiled_for_is_refused(setting, text):
    model = geevo.Model("archer.graphml", vary=["dmg_crit=1..10", "speed=1..4:1"], measure="damage")
    with pytest.raises(geevo.Error, match=text):
        model(setting)


def test_a_setting_under_which_a_formula_fails_has_no_values(bank):
    bank.edges[0]["weight"] = "6 / rate"
    model = geevo.Model(bank, vary={"rate": (0, 3)}, measure="gold")
    with pytest.warns(geevo.InputWarning, match="divides by zero"):
        values = model.evaluate([0, 3])
    assert math.isnan(values[0, 0]) and values[1, 0] == 65
