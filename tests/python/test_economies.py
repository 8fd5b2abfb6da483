"""Economies that are built and edited in code."""

import copy
import pickle
from pathlib import Path

import geevo
import networkx
import pytest


def gold(economy, **keywords):
    return geevo.simulate(economy, **keywords)["nodes"]["gold"]["mean"]


def test_edits_change_what_is_simulated(bank):
    assert gold(bank) == 65
    bank.nodes["rate"]["value"] *= 2
    assert gold(bank) == 125
    bank.add_node("tax", "drain")
    tax = bank.add_edge("gold", "tax", 1)
    assert gold(bank) == 95
    assert (tax.source, tax.target, dict(tax)) == ("gold", "tax", {"weight": 1})
    del bank.nodes["gold"]["initial"]
    bank.rename("rate", "wage")
    assert bank.edge("mine", "gold")["weight"] == "wage"
    bank.remove("tax")
    assert gold(bank) == 120 and list(bank.nodes) == ["wage", "mine", "gold"]


def test_what_is_gone_cannot_be_edited(bank):
    node, edge = bank.nodes["mine"], bank.edges[0]
    bank.remove("mine")
    with pytest.raises(KeyError):
        node["when"] = 1
    with pytest.raises(geevo.Error, match="look this one up again"):
        edge["weight"] = 1
    with pytest.raises(KeyError):
        bank.add_edge("mine", "gold")
    with pytest.raises(geevo.Error, match="gold"):
        bank.add_node("gold", "pool")


@pytest.mark.parametrize("duplicate", [
    copy.copy, copy.deepcopy, lambda economy: pickle.loads(pickle.dumps(economy))])
def test_a_copy_is_apart(bank, duplicate):
    twin = duplicate(bank)
    twin.nodes["gold"]["capacity"] = 9
    assert (gold(bank), gold(twin), twin.name) == (65, 9, "bank")


def test_an_economy_goes_wherever_a_path_does(bank):
    richer = bank.copy()
    richer.nodes["rate"]["value"] = 3
    assert geevo.compare(bank, richer, measure="gold")["measures"][0]["difference"] == 30
    assert geevo.check(bank, strict=True).ok
    assert "2 → 3" in geevo.render(richer, before=bank).text
    assert geevo.simulate(bank, richer, name=["a", "b"])["nodes"]["b.gold"]["mean"] == 95
    geevo.balance(bank, goal="gold = 125", output="out/")
    assert gold("out/bank.graphml") == 125
    geevo.sweep(bank, vary="rate=1..2", measure="gold", output="rows.csv")
    made = geevo.generate(nodes=6, count=2)
    assert [economy.name for economy in made.economies] == [row["file"] for row in made["files"]]
    assert geevo.simulate(made.economies).ok
    assert len(geevo.generate(extend=made.economy, pools=1, sources=1).economy.nodes) == 8
    assert ">gold<" in bank._repr_svg_()


def test_an_edited_economy_is_not_taken_for_its_file():
    archer = geevo.Economy.read("archer.graphml")
    archer.edge("time", "charge")["weight"] = 0
    row = geevo.compare("archer.graphml", archer, measure="damage", quiet=True)["measures"][0]
    assert row["before"] > 18 and row["after"] == 0


def test_one_that_is_built_in_code_has_sheets_and_cooldowns():
    Path("shop/ores.csv").write_text("ore,yield\ntin,2\niron,5\n")
    mine = geevo.Economy("shop/mine")
    mine.add_node("ores", "sheet", file="ores.csv")
    mine.add_node("dig", "converter", each="ores", cooldown=10)
    mine.add_node("gold", "pool")
    mine.add_edge("dig", "gold", "yield")
    assert gold(mine) == 3 * 7
    assert geevo.Model(mine, vary="yield[tin]", measure="gold")([4]) == 3 * 9


@pytest.mark.filterwarnings("ignore::geevo.InputWarning")
def test_every_example_survives_networkx_and_pickling(root):
    examples = root / "examples"
    files = [*examples.glob("*.graphml"), *examples.glob("rotations/*.dot"),
             examples / "potion_shop.xml", examples / "sheets/shop/shop.dot"]
    for file in files:
        economy = geevo.Economy.read(file)
        expected = geevo.simulate(file, runs=20)
        for again in (geevo.Economy.from_networkx(economy.to_networkx(), file),
                      pickle.loads(pickle.dumps(economy))):
            assert geevo.simulate(again, runs=20) == expected, file


def test_a_graph_from_networkx():
    graph = networkx.DiGraph(name="mine")
    graph.add_node(1, kind="source", pos=(0, 1))
    graph.add_node("gold", kind="pool", initial=0.5, note=None)
    graph.add_edge(1, "gold", weight=2)
    economy = geevo.Economy.from_networkx(graph)
    assert (economy.name, gold(economy, quiet=True)) == ("mine", 60.5)
    assert economy.to_networkx().edges["1", "gold", 0]["weight"] == 2
