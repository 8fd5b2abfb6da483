"""Live runs."""

import pickle

import geevo
import pytest


def test_amounts_are_read_and_set(bank):
    run = geevo.Run(bank, steps=5, flows=True, set={"gold.capacity": 20})
    run.step(2)
    assert (run["gold"], run.current_step, run.amounts) == (9, 2, {"gold": 9})
    run["gold"] = 19
    run.step(3)
    assert (run["gold"], run.count("gold", "spilled"), run.ended) == (20, 5, False)
    with pytest.raises(geevo.Error, match="step"):
        run.step()
    with pytest.raises(KeyError):
        run["silver"]


def test_nodes_go_by_their_economy_and_their_label():
    run = geevo.Run("archer.graphml", "mage.graphml")
    run.step(30)
    assert run["mage.damage"] == 90
    assert geevo.Run("potion_shop.xml")["Gold"] == geevo.Run("potion_shop.xml")["9"]


def test_saved_copied_and_pickled_runs_go_on_alike():
    run = geevo.Run("pig.dot", steps=200, seed=5)
    run.step(50)
    restored = geevo.Run("pig.dot", steps=200)
    restored.restore(bytearray(run.save()))
    twins = [restored, run.copy(), pickle.loads(pickle.dumps(run))]
    run.step(150)
    for twin in twins:
        assert twin.current_step == 50
        twin.step(150)
        assert twin.amounts == run.amounts
    with pytest.raises(geevo.Error):
        geevo.Run("archer.graphml").restore(run.save())


def test_a_picker_makes_the_picks():
    def hold_at_10(offer):
        assert (offer.choice, offer.options, offer.required) == ("move", ("hold", "roll"), True)
        assert offer.usual in offer.ready
        return "hold" if offer.run["turn"] >= 10 else "roll"

    picked = geevo.Run("pig.dot", steps=300, picker=hold_at_10)
    ruled = geevo.Run("pig.dot", steps=300, set={"limit": 10})
    picked.step(300)
    ruled.step(300)
    assert picked.amounts == ruled.amounts and picked["bank"] > 0


@pytest.mark.parametrize("picker, raised", [
    (lambda offer: 1 / 0, ZeroDivisionError), (lambda offer: "fold", geevo.Error),
    (lambda offer: offer.run.step(), geevo.Error), (lambda offer: offer.run.save(), geevo.Error)])
def test_a_picker_that_fails_leaves_the_run_as_it_was(picker, raised):
    run = geevo.Run("pig.dot")
    run.step(3)
    before = run.save()
    run.picker = picker
    with pytest.raises(raised):
        run.step()
    assert run.save() == before
    run.picker = None
    run.step()
    assert run.current_step == 4
