"""Each function against the program: its results, its files and its refusals."""

import json
import os
import pickle
import warnings
from pathlib import Path

import geevo
import numpy
import pandas
import pytest

pytestmark = pytest.mark.filterwarnings("ignore::geevo.InputWarning")

CASES = [
    ("check", ["mage.graphml", "pig.dot"], dict(strict=True), "--strict"),
    ("simulate", ["archer.graphml"], dict(runs=2e3, set={"dmg_crit": 4}, flows=True, trace=True),
     "--runs=2000 --set=dmg_crit=4 --flows --trace"),
    ("simulate", ["archer.graphml"],
     dict(variant={"big": {"dmg_crit": 9, "speed": 1}}, across={"dmg_normal": (1, 2)},
          measures={"top": "max(damage)"}, expect="big.damage>0"),
     "--variant=big:dmg_crit=9,speed=1 --across=dmg_normal=1,2 --measure=top:max(damage) "
     "--expect=big.damage>0"),
    ("simulate", ["archer.graphml"], dict(replay=3, steps=4), "--replay=3 --steps=4"),
    ("simulate", ["pig.dot"], dict(play="random", seed=2 ** 64 - 1),
     "--play=random --seed=18446744073709551615"),
    ("simulate", ["shop/shop.dot"], dict(steps="3d", by="players", measure="gold", runs=200),
     "--steps=3d --by=players --measure=gold --runs=200"),
    ("compare", ["archer.graphml"], dict(set="dmg_crit=4", exact=True), "--set=dmg_crit=4 --exact"),
    ("sensitivity", ["archer.graphml"], dict(measure="damage", samples=16, lock=["speed"], by=0.1),
     "--measure=damage --samples=16 --lock=speed --by=10%"),
    ("balance", ["archer.graphml"],
     dict(goals=["damage=40"], vary={"dmg_crit": (1, 30), "speed": None}, output="out/"),
     "--goal=damage=40 --vary=dmg_crit=1..30 --vary=speed -o out/"),
    ("balance", ["archer.graphml", "mage.graphml"],
     dict(goal="damage=45", each=True, alpha=0.1, output="out/"),
     "--goal=damage=45 --each --alpha=0.1 -o out/"),
    ("generate", [], dict(nodes=(5, 9), loops=(None, 1), count=3, output="made/"),
     "--nodes=5..9 --loops=..1 --count=3 -o made/"),
    ("generate", [], dict(game="idle", nodes=11, steps=12, theme="space", output="new.dot",
                          trait={"skill": (1.3, None), "spill": (None, 0.1)}),
     "--game=idle --nodes=11 --steps=12 --theme=space --trait=skill=1.3.. --trait=spill=..0.1"
     " -o new.dot"),
    ("play", ["pig.dot"], dict(goal="maximize\tbank", steps=5), "--goal=maximize\tbank --steps=5"),
    ("exploits", ["shop/shop.dot"], dict(of="gold"), "--of=gold"),
]


@pytest.mark.parametrize("command, files, keywords, words", CASES)
def test_results_are_the_json(program_json, command, files, keywords, words):
    expected = program_json(command, *files, *words.split(" "))
    assert getattr(geevo, command)(*files, **keywords) == expected
    assert getattr(geevo, command)(*map(geevo.Economy.read, files), **keywords) == expected


def test_a_report_has_the_simulation_and_its_page(program, program_json):
    report = geevo.report("mage.graphml", steps=9, show="damage")
    assert report == program_json("simulate", "mage.graphml", "--steps=9", "--flows")
    assert "geevo report mage.graphml --show=damage --steps=9" in report.page.text
    geevo.report("mage.graphml", output="page.html")
    ours = Path("page.html").read_text()
    program("report", "mage.graphml", "--output=page.html")
    assert ours == Path("page.html").read_text()
    assert report._repr_html_().startswith('<div><iframe srcdoc="&lt;!DOCTYPE')


def test_files_are_the_programs(program):
    assert geevo.convert("mage.graphml", to="dot").text == program(
        "convert", "mage.graphml", "--to=dot")
    picture = geevo.render("mage.graphml", flows=True)
    assert picture._repr_svg_() == program("render", "mage.graphml", "--flows", "--to=svg")
    assert picture == {"format": "svg", "bytes": len(picture.data)}
    geevo.render("mage.graphml", output="mage.png")
    assert Path("mage.png").read_bytes() == geevo.render("mage.graphml", to="png")._repr_png_()


def test_a_balance_writes_nothing_unless_asked(folder):
    before = sorted(folder.iterdir())
    found = geevo.balance("mage.graphml", goals=["damage = 60"], alternatives=2)
    assert sorted(folder.iterdir()) == before
    assert found["met"] and found.ok and found["live"] and len(found.economies) == 2
    for economy in found.economies:
        assert geevo.simulate(economy)["nodes"]["damage"]["mean"] == pytest.approx(60, rel=0.05)
    assert found.history[-1]["generation"] == found["generations"]
    assert found.plot.text.count("<svg") == 1
    assert not geevo.balance("mage.graphml", goal="damage = 1e6", vary={"regen": (1, 3)}).ok


def test_a_balance_writes_what_is_asked():
    found = geevo.balance("archer.graphml", goal="damage = 40", output=Path("new.graphml"),
                          report="page.html", plot="plot.svg", history="history.csv")
    assert Path("page.html").read_text() == found.page.text
    assert Path("plot.svg").read_text() == found.plot.text
    assert len(pandas.read_csv("history.csv")) == len(found.history)
    assert geevo.simulate("new.graphml") == geevo.simulate(found.economy, name="new")


def test_changed_cells_go_on_with_the_economy_and_into_its_sheets():
    changed = geevo.convert("shop/shop.dot", set={"value[copper_ore]": 77}, output="shop/new.dot")
    expected = geevo.simulate("shop/shop.dot", set={"value[copper_ore]": 77}, runs=50)
    assert "copper_ore,77" in Path("shop/new.items.csv").read_text()
    for economy in (changed.economy, "shop/new.dot", pickle.loads(pickle.dumps(changed.economy))):
        assert geevo.simulate(economy, runs=50) == expected


@pytest.mark.parametrize("keywords", [
    dict(per_run="values.csv"), dict(per_run="archer.graphml"),
    dict(per_run="same.svg", plot="same.svg")])
def test_no_output_replaces_an_input_or_another(keywords):
    Path("values.csv").write_text("name,value\nspeed,1\n")
    before = Path("archer.graphml").read_bytes()
    for archer in ("archer.graphml", geevo.Economy.read("archer.graphml")):
        with pytest.raises(geevo.Error, match="`per_run` would replace"):
            geevo.simulate(archer, values="values.csv", **keywords)
    assert Path("archer.graphml").read_bytes() == before
    assert Path("values.csv").read_text() == "name,value\nspeed,1\n"


def test_keywords_overrule_a_study_file():
    Path("study.txt").write_text("archer.graphml\n--runs 7\n--steps 3\n")
    found = geevo.simulate(runs=9, options="study.txt")
    assert (found["runs"], found["steps"]) == (9, 3)


def test_a_sweep_is_its_rows(program):
    words = ["sweep", "archer.graphml", "--vary=dmg_crit=2..4", "--vary=speed=1,100",
             "--measure=damage"]
    expected = [json.loads(line) for line in program(*words, "--format=json").splitlines()]
    study = dict(vary={"dmg_crit": (2, 4), "speed": numpy.array([1, 100])}, measure="damage")
    rows = geevo.sweep("archer.graphml", **study)
    assert rows == expected and rows.csv == program(*words)
    assert rows.frame().shape == (6, 6) and "<svg" in rows.plot.text
    for output in ("rows.csv", "rows.jsonl"):
        assert geevo.sweep("archer.graphml", output=output, resume=True, **study) == expected
        assert json.loads(Path(output + ".record.json").read_text())["seed"] == 1
    for part in (1, 2):
        geevo.sweep("archer.graphml", shard=(part, 2), output=f"part{part}.csv", **study)
    assert geevo.sweep(sorted(Path().glob("part?.csv")), join=True) == expected


@pytest.mark.parametrize("points", [
    pandas.DataFrame({"rate": [1, 0.5], "gold.initial": [0, 10]}),
    {"rate": [1, 0.5], "gold.initial": [0, 10]},
    [{"rate": 1, "gold.initial": 0}, {"gold.initial": 10, "rate": 0.5}]])
def test_points_come_from_memory(bank, points):
    assert [row["gold"] for row in geevo.sweep(bank, points=points, measure="gold")] == [30, 25]


@pytest.mark.parametrize("values", [
    {"rate": 3}, pandas.Series({"rate": 3}), pandas.DataFrame({"name": ["rate"], "value": [3]}),
    [{"rate": 9}, {"rate": 3}]])
def test_values_come_from_memory(bank, values):
    assert geevo.simulate(bank, values=values)["nodes"]["gold"]["mean"] == 95


def test_a_float_is_never_taken_for_thousands(bank):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for given in (dict(set={"gold.capacity": 50.125}), dict(values={"gold.capacity": 50.125})):
            assert geevo.simulate(bank, **given)["nodes"]["gold"]["mean"] == 50.125


def test_numpy_scalars_are_numbers(bank):
    found = geevo.simulate(bank, runs=numpy.int64(3), steps=numpy.float64(10), flows=numpy.int8(1),
                           set={"rate": numpy.float32(0.5)})
    assert (found["runs"], found["nodes"]["gold"]["mean"]) == (3, 10) and "flows" in found


def test_names_and_paths_need_not_be_ascii():
    economy = geevo.Economy("лавка")
    economy.add_node("金", "pool", initial=4)
    for path in (Path("größe é.dot"), os.fsdecode(b"\xff.graphml"), "-dash.dot"):
        economy.write(path)
        assert geevo.simulate(path, set={"金.initial": 6})["nodes"]["金"]["mean"] == 6


def test_each_run_has_its_values():
    study = dict(runs=3000, steps=70, measures={"wait": "time_to(five_stars >= 1)",
                                                "lucky": "mean(step where five_stars >= 1)"})
    found = geevo.simulate("gacha_pity.graphml", per_run="runs.csv", **study)
    runs = pandas.DataFrame(found.per_run)
    pandas.testing.assert_frame_equal(pandas.read_csv("runs.csv").drop(columns="run"), runs,
                                      check_dtype=False)
    assert runs["wait"].mean() == pytest.approx(found["measures"][0]["value"])
    assert runs["wait cut_off"].sum() == found["measures"][0]["cut_off_runs"] > 0
    assert runs["lucky"].count() == found["measures"][1]["qualifying_runs"]
    run = geevo.Run("gacha_pity.graphml", steps=70, number=2345)
    run.step(70)
    assert run.amounts == {name: runs[name][2344] for name in found["nodes"]}


def test_tables_are_frames():
    found = geevo.simulate("archer.graphml", measure="p90(damage)")
    assert found.frame("nodes").loc["damage", "mean"] == found["nodes"]["damage"]["mean"]
    assert found.frame()["value"].tolist() == found.frame("measures")["value"].tolist()


def test_results_are_pickled_with_their_tables_and_economies():
    found = geevo.simulate("archer.graphml", runs=5, per_run=True)
    again = pickle.loads(pickle.dumps(found))
    assert again == found and again.csv == found.csv and again.ok
    assert again.per_run["damage"].tolist() == found.per_run["damage"].tolist()
    with pytest.raises(geevo.Error, match="pickled"):
        again.page
    made = geevo.generate(nodes=8)
    assert geevo.simulate(pickle.loads(pickle.dumps(made)).economy) == geevo.simulate(made.economy)
    for result in (geevo.convert("pig.dot"), geevo.sweep("pig.dot", vary="limit", measure="bank")):
        assert pickle.loads(pickle.dumps(result)) == result
