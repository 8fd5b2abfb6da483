"""Drawing with mouse and keyboard. The command line judges what is saved."""

from page import InABrowser
from studio import WARRIOR


def node(name):
    return f'.draw .node[data-id="{name}"] .outline'


class Draw(InABrowser):
    def new(self, name):
        page = self.open()
        page.click(".card|New economy")
        page.answer("dialog input", name)
        page.wait(".first-steps")
        return page

    def warrior(self):
        self.write("warrior.dot", WARRIOR)
        return self.open("warrior.dot")

    def name_it(self, name):
        self.page.answer("[name=node-name]", name)
        self.page.wait(node(name))

    def test_from_an_empty_page_with_the_mouse(self):
        page = self.new("mine")
        for kind, x, name in [("source", 300, "vein"), ("pool", 500, "raw ore")]:
            page.drag(f"[data-kind={kind}]", (x, 300))
            self.name_it(name)
        page.click("[data-kind=drain]")
        page.click((700, 300))
        self.name_it("sold")
        for start, end, weight in [("vein", "raw ore", "5"), ("raw ore", "sold", "3")]:
            page.drag(f'[data-id="{start}"] .handle', node(end))
            page.answer("[name=weight]", weight)
            page.wait(f".edge|{weight}")
        self.save()
        self.geevo("check", "--strict", "mine.graphml")
        self.assertEqual(self.mean("mine.graphml", '"raw ore"'), 30 * (5 - 3))
        self.assertEqual(self.read("mine.graphml").count("\n    <node "), 3)

    def test_from_an_empty_page_with_the_keyboard(self):
        page = self.new("farm.dot")
        page.click(".draw .graph")
        for key, name in [("1", "field"), ("2", "grain")]:
            page.keys(key)
            self.name_it(name)
        page.keys("Escape", "Tab", " ", "Tab", " ", "c")
        page.wait(".edge.selected")
        page.keys("Enter")
        page.answer("[name=weight]", "step")
        page.wait(".edge|step")
        self.save()
        self.assertEqual(self.mean("farm.dot", "grain"), 30 * 31 / 2)

    def test_moving_stores_places_and_undoes(self):
        page = self.warrior()
        before = page.point(node("rage"))
        page.drag(node("rage"), (before[0], before[1] + 100))
        self.save()
        self.assertIn("// it never decays", self.read("warrior.dot"))
        self.assertEqual(self.mean("warrior.dot", "damage"), 84)
        self.assertRegex(self.read("warrior.dot"), r"rage \[kind=pool, x=\S+, y=\S+\]")
        self.assertAlmostEqual(page.point(node("rage"))[1], before[1] + 100, delta=8)
        page.keys("Ctrl+z")
        self.save()
        self.assertEqual(self.read("warrior.dot"), WARRIOR)

    def test_panning_zooming_and_laying_out(self):
        page = self.warrior()
        start = page.point(node("fury"))
        page.drag((300, 130), (340, 190))
        self.assertEqual([round(b - a) for a, b in zip(start, page.point(node("fury")))], [40, 60])

        def width():
            return page.point(node("damage"))[0] - page.point(node("fury"))[0]
        wide = width()
        page.mouse("Wheel", (500, 400), deltaX=0, deltaY=400)
        page.until(lambda: width() < 0.7 * wide, "a smaller drawing")
        page.drag(node("fury"), (950, 200))
        page.wait("#save:enabled")
        page.click("[aria-label='Lay out automatically']")
        page.until(lambda: abs(width() - wide) < 1, "the first layout")

    def test_selecting_copying_and_deleting_several(self):
        page = self.warrior()
        page.wait(node("fury"))
        page.drag((140, 110), (990, 600), held="Shift")
        page.wait(".inspector|4 selected")
        page.keys("Ctrl+c", "Ctrl+v")
        page.wait(node("damage2"))
        page.click(node("cleave"))
        page.click(node("damage"), held="Shift")
        page.keys("Delete")
        page.wait_gone(node("cleave"))
        page.keys("Ctrl+z")
        page.wait(node("cleave"))
        page.keys("Ctrl+Shift+z")
        page.wait_gone(node("cleave"))
        self.save()
        self.assertEqual([self.mean("warrior.dot", name) for name in ("rage", "damage2")], [60, 84])

    def test_an_error_shows_at_its_field_and_a_name_completes(self):
        page = self.warrior()
        page.click(".edge text|power")
        page.fill("[name=weight]", "7 + rafe", "Enter")
        page.wait("[data-field=weight] .error|did you mean 'rage'")
        page.wait(".edge.error|rafe")
        page.fill("[name=weight]", "7 + 0 * ra")
        page.wait(".completions li|rage")
        page.keys("Tab", "Enter")
        page.wait_gone(".edge.error")
        page.click(node("rage"))
        page.fill("[name=node-name]", "wrath", "Enter")
        page.wait(".edge|7 + 0 * wrath")
        self.save()
        self.assertEqual(self.mean("warrior.dot", "damage + wrath"), 84)

    def test_the_text_is_the_same_economy(self):
        page = self.warrior()
        page.click("button[data-pane=text]")
        page.click(".CodeMirror-line|name=power")
        page.keys("End", "Enter", "[")
        page.wait(".canvas.stale")
        page.wait(".finding|warrior.dot:")
        page.keys("Backspace", *"idle [kind=pool]")
        page.wait(".finding|'idle'")
        page.click(".canvas:not(.stale) [data-id=idle] .outline")
        page.keys("Delete")
        page.wait_gone(".CodeMirror-line|idle")
        page.click(node("damage"))
        page.keys("Delete")
        page.wait_gone(".CodeMirror-line|damage")

    def test_a_cell_changes_only_itself(self):
        sheet = "﻿name;gold;note\r\nfarm;2,5;\"a;b\"\r\nmine;4;\r\n".encode()
        (self.work / "sites.csv").write_bytes(sheet)
        self.write("town.dot", """digraph { sites [kind=sheet, file="sites.csv"]; bank [kind=pool]
            site [kind=source, each=sites]; site -> bank [weight=gold] }""")
        page = self.open("town.dot")
        page.click("button[data-pane=sheets]")
        page.fill("[aria-label='gold in line 3']", "6", "Enter")
        self.save()
        self.assertEqual((self.work / "sites.csv").read_bytes(), sheet.replace(b";4;", b";6;"))
        self.assertEqual(self.mean("town.dot", "bank"), 30 * 8.5)

    def test_findings_and_exploits_are_on_the_graph(self):
        self.write("trade.dot", """digraph { gold [kind=pool, initial=10]; gem, lonely [kind=pool]
            buy, sell [kind=converter]; gold -> buy [weight=4]; buy -> gem -> sell
            sell -> gold [weight=5] }""")
        page = self.open("trade.dot")
        page.wait(".node.exploit[data-id=sell]")
        page.click(".finding|lonely")
        page.wait(".node.warning.selected[data-id=lonely]")

    def test_labels_stay_text(self):
        label = "<img src=x onerror=alert(1)>"
        self.write("<b>.dot", f"""digraph {{ s [kind=source]; p [kind=pool, label="{label}"]
            s -> p [weight=2, label="<i>x</i>"] }}""")
        page = self.open("<b>.dot")
        for view in ("draw", "see", "play", "balance"):
            page.click(f"[data-view={view}]")
            page.wait(f"section|{label}")
        self.assertIsNone(page.evaluate("document.querySelector('main img, b, i:not(.dot)')"))
