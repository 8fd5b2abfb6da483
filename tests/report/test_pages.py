#!/usr/bin/env python3
"""Opens each kind of report in headless Chromium, and uses it as a reader would.

By hand: GEEVO_BUILD=build tests/report/test_pages.py [Pages.test_name...]
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.sax.saxutils import escape

sys.dont_write_bytecode = True
from browser import Browser, find_chromium  # noqa: E402

ROOT = Path(__file__).resolve().parents[2]
GEEVO = Path(os.environ.get("GEEVO_BUILD", ROOT / "build")).resolve() / "geevo"
HAS_GRAPHS = os.environ.get("GEEVO_HAVE_GRAPHVIZ", "1") == "1"
MAGE, ARCHER, PITY = (ROOT / f"examples/{name}.graphml" for name in ("mage", "archer", "gacha_pity"))
DUEL, SHOP = ROOT / "examples/duel.graphml", ROOT / "examples/potion_shop.xml"

# What a reader sees at each place of the slider: {economy.label: [exact, listed, on the node]}.
READ_ALL_STEPS = """{
    const slider = document.querySelector("#step");
    Array.from({length: Number(slider.max) + 1}, (_, place) => {
        slider.value = place;
        slider.dispatchEvent(new Event("input"));
        return Object.fromEntries(Array.from(document.querySelectorAll(".readout li"), (item) => {
            const economy = item.closest(".economy").querySelector("h3");
            const label = item.querySelector("span").textContent;
            const node = Array.from(item.closest(".economy").querySelectorAll(".node"))
                .find((group) => group.querySelector("title").textContent === label);
            const data = item.querySelector("data");
            return [(economy ? economy.textContent + "." : "") + label,
                    [Number(data.value), data.textContent, node?.querySelector(".held").textContent]];
        }));
    });
}"""

# The worst ratio, as WCAG defines it, of a text's colour to the card or page behind it.
LEAST_CONTRAST = """{
    const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((part) => part / 255)
        .map((part) => part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4)
        .reduce((sum, part, i) => sum + part * [0.2126, 0.7152, 0.0722][i], 0) + 0.05;
    Math.min(...Array.from(document.querySelectorAll("h1, p, a, td, th, span, b, text:not(.held, .on-cell)"),
        (text) => {
            const style = getComputedStyle(text);
            const front = light(text instanceof SVGElement ? style.fill : style.color);
            const back = light(getComputedStyle(text.closest(".card, .cards > figure, body")).backgroundColor);
            return Math.max(front / back, back / front);
        }));
}"""

# The captions in a picture that an edge runs through. A text's box has a blank rim of about 3 points.
CROSSED_CAPTIONS = """{
    const points = Array.from(document.querySelectorAll(".edge path")).flatMap((path) =>
        Array.from({length: path.getTotalLength() / 2}, (_, i) => path.getPointAtLength(2 * i)));
    Array.from(document.querySelectorAll(".node text")).filter((text) => {
        const {x, y, width, height} = text.getBBox();
        return points.some((at) => at.x > x && at.x < x + width && at.y > y + 3 && at.y < y + height - 3);
    }).map((text) => text.textContent);
}"""

# In pixels on the screen.
SMALLEST_GRAPH_TEXT = """Math.min(...Array.from(document.querySelectorAll(".picture text"),
    (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a))"""

# How far the sticky player reaches over the top of what has the focus, once scrolling has settled.
FOCUS_COVERED_BY = """new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(() => {
    const player = document.querySelector("#player");
    const focused = document.activeElement;
    resolve(focused.closest(".economies") &&
            player.getBoundingClientRect().bottom - focused.getBoundingClientRect().top);
})))"""


def geevo(*arguments, status=0):
    done = subprocess.run([GEEVO, *map(str, arguments)], capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stderr
    return done.stdout


def write_pools(path, labels):
    """A source, a gate, and behind it a pool for each label."""
    keys = "".join(f'<key id="{key}" for="node" attr.name="{key}"/>' for key in ("kind", "label"))
    pools = "".join(
        f'<node id="p{i}"><data key="kind">pool</data><data key="label">{escape(label)}</data></node>'
        f'<edge source="g" target="p{i}"/>'
        for i, label in enumerate(labels)
    )
    Path(path).write_text(
        f'<graphml>{keys}<graph edgedefault="directed"><node id="s"><data key="kind">source</data></node>'
        f'<node id="g"><data key="kind">gate</data></node><edge source="s" target="g"/>{pools}</graph></graphml>',
        encoding="utf-8",
    )


class Pages(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        os.chdir(folder.name)
        geevo("report", MAGE, ARCHER, "-o", "classes.html")
        cls.browser = Browser(find_chromium())
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self):
        self.assertEqual(self.browser.complaints(), [])

    def open(self, name, **how):
        self.browser.open(Path(name), **how)

    def texts(self, selector):
        """Of those that are in sight."""
        return self.browser.evaluate(
            f"Array.from(document.querySelectorAll({json.dumps(selector)}))"
            ".filter((e) => e.checkVisibility()).map((e) => e.textContent)"
        )

    def do(self, selector, action):
        return self.browser.evaluate(f"document.querySelector({json.dumps(selector)}).{action}")

    def assert_slider_equals_trace(self, *arguments):
        nodes = json.loads(geevo("simulate", *arguments, "--trace", "--format", "json"))["nodes"]
        steps = self.browser.evaluate(READ_ALL_STEPS)[1:]  # The trace begins with step 1.
        self.assertEqual(set(steps[0]), set(nodes))
        for name, node in nodes.items():
            self.assertEqual([step[name][0] for step in steps], node["trace"], name)
            for step, mean in zip(steps, node["trace"]):
                self.assertAlmostEqual(float(step[name][1]), mean, delta=mean * 0.00051)
                if HAS_GRAPHS:
                    self.assertAlmostEqual(float(step[name][2]), mean, delta=max(mean * 0.0051, 0.0051))

    def assert_fits_a_phone(self):
        self.assertLessEqual(self.do("html", "scrollWidth"), 360)

    def test_a_report(self):
        self.open("classes.html", width=360)
        self.assertRegex(self.texts("h1")[0], r"^After 30 steps, damage is 90 for mage and 18\.\d+ on")
        self.assert_slider_equals_trace(MAGE, ARCHER)
        self.assert_fits_a_phone()

    def test_a_report_with_its_own_options(self):
        options = [PITY, "--steps", 100, "--runs", 300, "--seed", 7, "--set", "pity_start=60"]
        geevo("report", *options, "-o", "pity.html")
        self.open("pity.html")
        self.assert_slider_equals_trace(*options)

    def test_a_balance(self):
        goal = "mage.damage = archer.damage"
        found = json.loads(geevo("balance", MAGE, ARCHER, "--goal", goal, "-o", "balanced/", "--format",
                                 "json", "--report", "balance.html"))
        self.open("balance.html", width=360)
        self.assertRegex(self.texts("h1")[0], f"^The goal is met by changing {len(found['changes'])} ")
        self.assertEqual(self.texts("#goals td")[:2], [goal, "✓ met"])
        self.assertEqual(self.texts("#changes td:first-child"),
                         [f"{change['economy']}.{change['name']}" for change in found["changes"]])
        self.assertEqual(self.texts("#versions strong"), ["damage, before", "damage, after"])
        self.assertEqual(self.texts("#search strong"), ["Fitness by generation"])
        self.assert_slider_equals_trace("balanced/mage.graphml", "balanced/archer.graphml")
        self.assert_fits_a_phone()

    def test_a_comparison(self):
        geevo("compare", ARCHER, "--set", "speed=1", "--measure", "damage", "--report", "compare.html")
        self.open("compare.html", width=360)
        self.assertRegex(self.texts("h1")[0], r"damage rises from 18\.\d+ to 3[67]\.\d+\.$")
        self.assertEqual(self.texts("#changes td"), ["speed", "2", "1", "−50%"])
        self.assert_slider_equals_trace(ARCHER, "--set", "speed=1")
        self.assert_fits_a_phone()

    def test_a_sweep(self):
        geevo("sweep", MAGE, "--vary", "dmg1=1..4", "--vary", "regen=3,4,9", "--set", "dmg2=0",
              "--measure", "damage", "--report", "sweep.html")
        self.open("sweep.html", width=360)
        self.assertEqual(self.texts("h1"), ["Over 12 points, damage ranges from 30 to 120."])
        self.browser.hover("#sweep .spots rect:last-child")
        self.assertEqual(self.texts("#tip"), ["dmg1 4, regen 3\n120"])
        self.assert_slider_equals_trace(MAGE, "--set", "dmg2=0")
        self.assert_fits_a_phone()

    def test_a_sensitivity_study(self):
        geevo("sensitivity", MAGE, "--measure", "damage", "--report", "sensitivity.html")
        self.open("sensitivity.html", width=360)
        self.assertRegex(self.texts("h1")[0], r"^(One step in \w+ moves|The number that matters most to) damage")
        tips = self.browser.evaluate(
            "Array.from(document.querySelectorAll('#sensitivity [data-tip]'), (e) => e.dataset.tip)")
        self.assertIn("dmg1, now 3\nat 4: +30\nat 2: −30", tips)
        self.assert_slider_equals_trace(MAGE)
        self.assert_fits_a_phone()

    def test_an_economy_that_ends_early(self):
        geevo("report", DUEL, "--steps", 2000, "-o", "duel.html")
        found = json.loads(geevo("simulate", DUEL, "--steps", 2000, "--format", "json", "--measure", "time_to(red <= 0 or blue <= 0)",
                                 "--measure", "max(time_to(red <= 0 or blue <= 0))"))
        mean, last = (measure["value"] for measure in found["measures"])
        self.open("duel.html", width=360)
        self.assertEqual(self.texts("#endings"),
                         [f"“death” ended every run, at step {mean:.3g} on average and {last:.0f} at the latest."])
        self.assertEqual(self.texts("#step-shown"), [f"{last:.0f}"])
        # A blow is 0.75 * (7 + 3), and more once a fighter is desperate; the last is cut short.
        for verdict in self.texts(".ledger p"):
            self.assertRegex(verdict, r"^Runs down by 7\.[6-9]\d* a step$")
        if HAS_GRAPHS:
            self.assertEqual(len([text for text in self.texts(".edge text") if re.match(r"7\.[6-9]\d? a step", text)]), 2)
        self.do("[data-pool] .chart", "focus()")
        for key in ("End", "ArrowLeft"):
            self.browser.press(key)
        self.assertRegex(self.texts("#tip")[0], f"^Step {last - 1:.0f}\n")
        self.assert_fits_a_phone()

    def test_a_page_without_scripts(self):
        geevo("report", SHOP, "--press", "Buy garden", "--steps", 200, "-o", "shop.html")
        self.browser.call("Emulation.setScriptExecutionDisabled", value=True)
        self.addCleanup(self.browser.call, "Emulation.setScriptExecutionDisabled", value=False)
        self.open("shop.html", width=360)
        self.assertEqual(self.texts("button, input, select, output, label, #chooser, #one-run"), [])
        self.assertEqual(self.texts(".if-static"), ["Below each graph are the amounts at the end, in the mean."])
        self.assertEqual(self.texts(".readout li")[0], "Gardens5")
        self.assertEqual(len(self.texts("[data-pool]")), 6)
        if HAS_GRAPHS:
            self.assertGreaterEqual(self.browser.evaluate(SMALLEST_GRAPH_TEXT), 11.9)
        self.assert_fits_a_phone()

    def test_after_back_the_controls_match_the_figures(self):
        self.open("classes.html")
        self.do("#step", "focus()")
        for key in ("Home", "ArrowRight", "Tab", "End"):
            self.browser.press(key)
        self.do("#choices input", "click()")
        self.assertEqual((self.do("#step", "value"), self.do("#view", "value")), ("1", "run"))
        Path("other.html").write_text("<!DOCTYPE html><title>Another page</title>")
        self.open("other.html")
        self.browser.go_back()
        step, view = int(self.do("#step", "value")), self.do("#view", "value")
        nodes = json.loads(geevo("simulate", MAGE, ARCHER, "--runs", 1 if view == "run" else 1000, "--trace",
                                 "--format", "json"))["nodes"]
        self.assertEqual(self.texts("#step-shown"), [str(step)])
        self.assertEqual(float(self.do(".economy + .economy data", "value")), nodes["archer.damage"]["trace"][step - 1])
        self.assertEqual(len(self.texts("#one-run")), view == "run")
        self.assertEqual(len(self.texts("[data-pool]")), len(self.texts("#choices :checked")))

    @unittest.skipUnless(HAS_GRAPHS, "no Graphviz")
    def test_the_graphs_text_is_readable(self):
        geevo("report", SHOP, "--press", "Buy garden", "--runs", 20, "-o", "shop.html")
        write_pools("tall.graphml", [f"pool {i}" for i in range(40)])
        geevo("report", "tall.graphml", "--runs", 20, "-o", "tall.html")
        for page in ("classes.html", "shop.html", "tall.html"):
            for width in (390, 1280):
                self.open(page, width=width)
                self.assertGreaterEqual(self.browser.evaluate(SMALLEST_GRAPH_TEXT), 11.9, (page, width))
                self.assertLessEqual(self.do("html", "scrollWidth"), width)
        self.do(".fit button", "click()")
        self.assertLessEqual(self.do(".picture", "scrollHeight"), self.do(".picture", "clientHeight"))

    @unittest.skipUnless(HAS_GRAPHS, "no Graphviz")
    def test_the_player_does_not_hide_the_focus(self):
        self.open("classes.html", width=390)
        covered = []
        for index in (1, 0):
            # The button lies in the window, but under the player.
            self.browser.evaluate(f"""{{
                document.querySelectorAll(".picture")[{index}].focus({{preventScroll: true}});
                scrollBy(0, document.querySelectorAll(".fit button")[{index}].getBoundingClientRect().top - 5);
            }}""")
            for _ in range(1 + index):
                self.browser.press("Tab", shift=True)
                covered.append(self.browser.evaluate(FOCUS_COVERED_BY))
        self.assertLessEqual(max(covered), 0, covered)

    def test_a_gallery_has_a_card_for_each_game(self):
        made = geevo("generate", "--game", "idle", "--nodes", "11..12", "--steps", "12", "--count", "2",
                     "-o", "games/", "--report", "games.html", "--format", "json")
        self.open("games.html")
        games = json.loads(made)["files"]
        self.assertEqual(self.texts(".game > p:first-of-type"), [game["summary"] for game in games])
        self.assertEqual(self.texts("#overview a"), self.texts(".game h3"))

    @unittest.skipUnless(HAS_GRAPHS, "no Graphviz")
    def test_the_legend_has_every_shape(self):
        geevo("report", SHOP, MAGE, PITY, "--runs", 20, "-o", "shapes.html")
        self.open("shapes.html")
        kinds = self.browser.evaluate(
            "Array.from(document.querySelectorAll('.node:not(.joint)'), (node) => node.classList[1].replace('_', ' '))")
        self.assertGreaterEqual(len(set(kinds)), 9)
        self.assertLessEqual(set(kinds), set(self.texts("#legend li")))
        self.assertEqual([text for text in self.texts(".picture text") if "#" in text], [])

    def test_the_keyboard_moves_the_slider_and_reads_a_chart(self):
        self.open("classes.html")
        self.do("#play", "focus()")
        for key in ("Tab", "Home", "ArrowRight", "ArrowRight"):
            self.browser.press(key)
        self.assertEqual(self.texts("#step-shown"), ["2"])
        self.assertEqual(self.texts(".readout li")[0], "damage6")
        self.do("[data-pool] .chart", "focus()")
        for key in ("End", "ArrowLeft"):
            self.browser.press(key)
        self.assertEqual(self.texts("#tip"), ["Step 29\n87"])

    def test_play_runs_to_the_end_and_stops(self):
        geevo("report", MAGE, "--steps", 2, "-o", "short.html")
        self.open("short.html")
        seen = self.browser.evaluate("""new Promise((resolve) => {
            const button = document.querySelector("#play");
            const state = () => `${button.textContent} ${document.querySelector("#step").value}`;
            button.click();
            const first = state();
            setInterval(() => button.textContent === "Play" && resolve([first, state()]), 20);
        })""")
        self.assertEqual(seen, ["Pause 0", "Play 2"])

    def test_one_run_is_the_first_run(self):
        self.open("classes.html")
        self.do("#view", "value = 'run'")
        self.assert_slider_equals_trace(MAGE, ARCHER, "--runs", 1)
        self.assertEqual(self.do("#view", "selectedOptions[0].text"), "One random run")
        self.assertRegex(self.texts("#one-run")[0], "^This is one random run, the first of 1,000;")

    def test_pools_can_be_hidden(self):
        self.open("classes.html")
        self.do("#choices input", "click()")
        for names in (self.texts("[data-pool] strong"), self.texts("[data-ledger] h3")):
            self.assertEqual(len(names), 5)
            self.assertNotIn("mage.damage", names)
        self.do("#show-none", "click()")
        self.assertEqual(self.texts("[data-pool]"), [])

    def test_text_stands_out_in_both_schemes_and_in_print(self):
        geevo("report", PITY, "--measure", "five_stars", "-o", "pity.html")
        backgrounds = []
        for how in ({}, {"dark": True}, {"dark": True, "media": "print"}):
            self.open("pity.html", **how)
            self.assertGreaterEqual(self.browser.evaluate(LEAST_CONTRAST), 4.5, how)
            backgrounds.append(self.browser.evaluate("getComputedStyle(document.body).backgroundColor"))
        self.assertNotEqual(backgrounds[0], backgrounds[1])
        self.assertEqual(backgrounds[2], "rgb(255, 255, 255)")
        self.assertEqual(self.texts("button"), [])

    def test_labels_are_text(self):
        labels = ['say "hi" it\'s', "back\\slash\\", "<b>bold</b>", "&amp; &#60;", "</script><!--", "]]>",
                  "%s%n", "💎 金币", "<img src=x onerror=f()>"]
        write_pools("labels.graphml", [*labels, "bell\x7f\x85"])
        geevo("report", "labels.graphml", "-o", "labels.html")
        self.open("labels.html", width=360)
        for selector in (".readout span", "[data-pool] strong", "#choices label", "[data-ledger] h3"):
            self.assertEqual(self.texts(selector), [*labels, "bell"], selector)
        if HAS_GRAPHS:
            self.assertLessEqual(set(labels), set(self.texts(".node text")))
        self.assertEqual(self.browser.evaluate("document.querySelectorAll('script, img, h1 b').length"), 1)

    @unittest.skipUnless(HAS_GRAPHS, "no Graphviz")
    def test_no_edge_crosses_a_caption(self):
        for economy in (MAGE, ROOT / "examples/classes/wizard.graphml"):
            geevo("report", economy, "--runs", 1, "-o", "graph.html")
            self.open("graph.html")
            self.assertEqual(self.browser.evaluate(CROSSED_CAPTIONS), [], economy.name)

    def test_fifty_pools_over_a_thousand_steps(self):
        write_pools("many.graphml", [f"pool {i} " + "long" * (i % 20) for i in range(50)])
        geevo("report", "many.graphml", "--steps", 1000, "--runs", 20, "-o", "many.html")
        self.open("many.html", width=360)
        self.assertEqual(len(self.texts("[data-pool] strong")), 12)
        self.assertEqual(self.do("#step", "max"), "1000")
        self.assertAlmostEqual(sum(map(float, self.texts(".readout data"))), 1000, delta=0.5)
        self.do("#show-all", "click()")
        self.assertEqual(len(self.texts("[data-pool] strong")), 50)
        self.assert_fits_a_phone()


if __name__ == "__main__":
    if not find_chromium():
        print("skipped: Chromium is not on the PATH, nor named by $CHROMIUM")
        sys.exit(77)
    unittest.main()
