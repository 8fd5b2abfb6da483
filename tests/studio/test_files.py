"""The file is the truth, and no edit is lost."""

import json
import signal
from xml.etree import ElementTree

from page import InABrowser
from studio import WARRIOR, InAFolder


class Files(InABrowser):
    def setUp(self):
        super().setUp()
        self.write("warrior.dot", WARRIOR)

    def set_power(self, text):
        self.page.click(".draw .edge text|power")
        self.page.fill("[name=weight]", text, "Enter")
        self.page.wait(f".draw .edge|power: {text}")

    def test_an_edit_from_outside_shows_up(self):
        page = self.open("warrior.dot")
        page.wait(".edge|cost: 5")
        self.write("warrior.dot", WARRIOR.replace("=5", "=6"))
        page.wait(".edge|cost: 6")
        page.wait("#save|Saved")

    def test_it_asks_when_both_have_changed(self):
        page = self.open("warrior.dot")
        self.set_power("8")
        self.write("warrior.dot", WARRIOR.replace("=5", "=6"))
        page.wait("dialog|name=cost, weight=6")
        self.assertFalse(self.studio.edit("save")["ok"])
        page.click("dialog button|Take the file's")
        page.wait(".edge|cost: 6")
        page.wait(".edge|power: 7")
        self.set_power("9")
        self.write("warrior.dot", WARRIOR.replace("=5", "=4"))
        page.click("dialog button|Keep mine")
        page.until(lambda: not self.studio.documents()[0]["conflicts"], "the answer to arrive")
        self.save()
        self.assertEqual(self.read("warrior.dot"), WARRIOR.replace("=5", "=6").replace("=7", "=9"))

    def test_leaving_the_page_keeps_even_what_is_being_typed(self):
        page = self.open("warrior.dot")
        page.click(".edge text|power")
        page.fill("[name=weight]", "11")
        page.visit(self.studio.address)
        page.wait(".edge|power: 11")
        self.assertEqual(self.read("warrior.dot"), WARRIOR)

    def test_a_killed_studio_loses_no_edit(self):
        page = self.page
        page.visit(self.start("warrior.dot").address)
        self.set_power("12")
        self.studio.call("study", study={"goal": ["damage = 144"]})
        self.studio.stop(signal.SIGKILL)
        page.wait(".banner|The studio has stopped")
        page.call("Page.navigate", url="about:blank")
        self.open(view="see").wait(".tile.goal .met")
        self.save()
        self.assertEqual(self.read("warrior.dot"), WARRIOR.replace("=7", "=12"))

    def test_a_diagram_keeps_its_format_until_its_structure_changes(self):
        [diagram] = self.example("potion_shop.xml")
        page = self.open(diagram, view="see")
        page.fill("[aria-label='Potion price, as a number']", "9", "Enter")
        self.save()
        priced = self.read(diagram)
        self.assertEqual(self.mean(diagram, "Gold - 9 * fired(Sell)"), 0)
        page.click("[data-view=draw]")
        page.wait(".finding|nobody presses")
        page.click("[aria-label='End Won'] .outline")
        page.keys("Delete")
        page.wait(".tab|potion_shop.graphml")
        self.save()
        self.assertEqual(self.read(diagram), priced)
        self.assertEqual(self.mean("potion_shop.graphml", "Gold"), self.mean(diagram, "Gold"))

    def test_every_example_opens_and_saves(self):
        page = self.open()
        titles = page.until(lambda: page.texts(".card strong")[1:], "the examples")
        for title in titles:
            page.click(f".card|{title}")
            page.wait(".tab|archer" if "archer" in title else ".draw .node")
            self.save()
            for document in self.studio.documents():
                self.geevo("check", document["path"])
                page.click(f"[aria-label='Close {document['path'].split('/')[-1]}']")


class Encodings(InAFolder):
    def test_the_option_holds_for_the_graph_and_its_edits(self):
        (self.work / "a.dot").write_bytes(WARRIOR.replace("rage", "ярость").encode("cp1251"))
        studio = self.start("a.dot", "--encoding=cp1251")
        self.assertEqual(studio.documents()[0]["graph"]["nodes"][1]["name"], "ярость")
        studio.edit("edit_graph", edit="data", node="ярость", values={"initial": "3"})
        studio.edit("save")
        self.assertIn("ярость [kind=pool, initial=3]", self.read("a.dot"))

    def test_edited_text_declares_the_encoding_that_it_is_saved_in(self):
        text = """<?xml version="1.0" encoding="ISO-8859-1"?><graphml><graph>
            <node id="bière" kind="pool"/></graph></graphml>"""
        (self.work / "a.graphml").write_bytes(text.encode("latin-1"))
        studio = self.start("a.graphml")
        self.assertEqual(studio.edit("text", file="a.graphml")["text"], text)
        studio.edit("edit_text", file="a.graphml", text=text.replace("bière", "café"))
        studio.edit("save")
        saved = ElementTree.parse(self.work / "a.graphml")
        self.assertEqual(saved.find(".//node").get("id"), "café")


class Edits(InAFolder):
    def test_a_new_node_among_defaults_keeps_the_comments(self):
        files = {
            "a.graphml": """<graphml><key id="i" for="node" attr.name="initial" attr.type="int">
                <default>5</default></key><graph><!-- mine --><node id="old" kind="pool"/>
                </graph></graphml>""",
            "a.dot": "digraph { node [initial=5, color=red]; old [kind=pool] // mine\n}"}
        for name, text in files.items():
            self.write(name, text)
            studio = self.start(name)
            studio.edit("edit_graph", edit="add", nodes=[{"id": "new", "data": {"kind": "pool"}}])
            studio.edit("save")
            self.end(studio)
            self.assertIn("mine", self.read(name))
            nodes = json.loads(self.geevo("simulate", name, "--format=json"))["nodes"]
            self.assertEqual([nodes[own]["mean"] for own in ("old", "new")], [5, 0])

    def test_only_what_the_files_can_hold_is_a_knob(self):
        self.write("sites.csv", "name,gold\nfarm,2\nmine,4\n")
        self.write("town.dot", """digraph { sites [kind=sheet, file="sites.csv"]
            site [kind=source, each=sites]; bank, dust [kind=pool]; tax [kind=drain]
            site -> bank [weight=gold]; site -> dust [weight=3]; bank -> tax [weight=1] }""")
        knobs = self.start("town.dot").job("knobs", documents=[1])["knobs"]
        self.assertEqual(sorted(knob["label"] for knob in knobs),
                         ["bank:tax", "gold[farm]", "gold[mine]"])
