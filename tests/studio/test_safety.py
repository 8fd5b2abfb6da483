"""Who may ask the studio, and what it may touch."""

import json
import os
import socket
import time
from pathlib import Path

from studio import PATIENCE_SECONDS, WARRIOR, InAFolder, Studio

SECRET = "name,gold\nhidden treasure,1\n"
TOWN = """digraph { sites [kind=sheet, file="%s"]; bank [kind=pool]
    site [kind=source, each=sites]; site -> bank [weight=gold] }"""


class Requests(InAFolder):
    def status(self, method, path, **headers):
        body = "{}" if method == "POST" else None
        return self.studio.request(method, path, body, **headers).status

    def test_it_listens_on_the_loopback_address_only(self):
        port = self.start().parts.port
        tables = [own.read_text() for own in Path("/proc/net").glob("tcp*")]
        rows = [line.split() for table in tables for line in table.splitlines()]
        listening = [row[1] for row in rows if row[3] == "0A" and row[1].endswith(f":{port:04X}")]
        self.assertEqual([address[:-5] for address in listening],
                         [f"{socket.htonl(0x7F000001):08X}"])

    def test_a_port_is_taken_once_and_each_start_has_its_own_token(self):
        first = self.start().parts
        refused = f"cannot listen on port {first.port}"
        self.assertRaisesRegex(RuntimeError, refused, self.start, f"--port={first.port}")
        self.end(self.studio)
        second = self.start(f"--port={first.port}").parts
        self.assertEqual(second.port, first.port)
        self.assertRegex(second.path, "^/[0-9a-f]{32}/$")
        self.assertEqual(self.status("GET", first.path), 403)

    def test_the_token_the_host_and_the_origin_are_needed(self):
        own = self.start().parts
        for method, name in [("GET", ""), ("GET", "main.js"), ("POST", "look")]:
            self.assertEqual(self.status(method, own.path + name), 200)
            for path in ("/", own.path[:-2] + "/", own.path[:-2] + "x/"):
                self.assertEqual(self.status(method, path + name), 403)
            for host in ("example.test", f"example.test:{own.port}", "127.0.0.1"):
                self.assertEqual(self.status(method, own.path + name, Host=host), 403)
            for origin in ("null", "http://example.test", f"http://127.0.0.1:{own.port + 1}"):
                self.assertEqual(self.status(method, own.path + name, Origin=origin), 403)
        self.assertEqual(self.status("POST", own.path + "look", Origin=None), 403)

    def test_only_the_page_s_own_files_are_served(self):
        self.write("warrior.dot", WARRIOR)
        own = self.start("warrior.dot").parts
        for name in ("warrior.dot", "../warrior.dot", "../examples/mage.graphml"):
            self.assertEqual(self.status("GET", own.path + name), 404)
        policy = self.studio.request("GET", own.path).getheader("Content-Security-Policy")
        self.assertIn("default-src 'none'; script-src 'self';", policy)

    def test_a_request_has_a_limit(self):
        path = self.start().parts.path + "look"
        full = json.dumps({"padding": ""}).ljust(8 << 20)
        self.assertEqual(self.studio.request("POST", path, full).status, 200)
        refused = self.studio.request("POST", path, **{"Content-Length": str(len(full) + 1)})
        self.assertEqual((refused.status, refused.body), (413, b"A request holds at most 8 MB.\n"))
        self.assertEqual(self.status("POST", path, **{"Transfer-Encoding": "chunked"}), 411)

    def test_calls_of_the_wrong_shape_do_no_harm(self):
        self.write("warrior.dot", WARRIOR)
        studio = self.start("warrior.dot")
        for body in ("", "[1]", '{"a":', "[" * 5000):
            self.assertEqual(studio.request("POST", studio.parts.path + "look", body).status, 400)
        names = ("edit nodes edges places node edge name values file text sheet row column sets "
                 "path study first run runs picks expect filter known ticket").split()
        edits = ("add", "remove", "move", "arrange", "rename", "data")
        for value in (None, -1, 2 ** 62, 1.5, "", "rage", [None, -1, "x", {}], {"rage": [None]}):
            fields = {**dict.fromkeys(names, value), "documents": [1]}
            for call in "open example text sheet edit_cell set study save_study follow".split():
                self.assertIn("ok", studio.edit(call, **fields))
            for edit in edits:
                self.assertIn("ok", studio.edit("edit_graph", **{**fields, "edit": edit}))
            for job in ("see", "knobs", "findings", "play", "balance"):
                self.assertIn("ok", studio.job(job, **fields))
        self.assertTrue(studio.edit("save")["ok"])
        self.geevo("check", "--strict", "warrior.dot")

    def test_the_browser_is_given_the_address(self):
        self.write("xdg-open", '#!/bin/sh\necho "$1" >asked.new && /bin/mv asked.new asked\n')
        (self.work / "xdg-open").chmod(0o755)
        studio = Studio(self.work, PATH=str(self.work))
        self.addCleanup(self.end, studio)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (self.work / "asked").exists() and time.monotonic() < deadline:
            time.sleep(0.01)
        self.assertEqual(self.read("asked").strip(), studio.address)


class Folder(InAFolder):
    def setUp(self):
        super().setUp()
        (self.outside / "secret.csv").write_text(SECRET)
        (self.outside / "other.dot").write_text(WARRIOR)

    def refuses(self, answer, why="the studio keeps to"):
        self.assertIn(why, json.dumps(answer))
        self.assertNotIn("hidden treasure", json.dumps(answer))

    def test_nothing_outside_the_folder_is_opened_or_made(self):
        (self.work / "link.dot").symlink_to("../other.dot")
        (self.work / "up").symlink_to("..")
        self.write(".hidden.dot", WARRIOR)
        self.write("study.txt", "../other.dot\n")
        studio = self.start()
        self.assertEqual(studio.call("welcome")["files"], ["study.txt"])
        for path in ("../other.dot", str(self.outside / "other.dot"), "link.dot", "up/other.dot",
                     ".hidden.dot", "study.txt", "none/../../other.dot"):
            self.refuses(studio.call("open", path=path))
        for name in ("../made", "up/made", ".git/made"):
            self.refuses(studio.call("new", name=name))
        studio.call("new", name="mine")
        self.refuses(studio.edit("save", name="../made.dot"), "without folders")
        self.refuses(studio.call("save_study", path="../made.txt", documents=[1]))
        self.assertEqual(sorted(os.listdir(self.outside)), ["other.dot", "secret.csv", "work"])

    def test_an_edit_cannot_name_a_sheet_outside(self):
        studio = self.start()
        studio.call("new", name="town.dot")
        studio.edit("edit_text", file="town.dot", text=TOWN % "../secret.csv")
        self.refuses(studio.edit("sheet", sheet="sites"))
        self.refuses(studio.edit("text", file="../secret.csv"))
        self.refuses(studio.edit("edit_cell", sheet="sites", row=0, column=1, text="2"))
        for job in ("see", "findings", "play", "report"):
            self.refuses(studio.job(job, documents=[1]))

    def test_what_it_was_started_with_and_its_sheets_may_lie_outside(self):
        (self.outside / "town.dot").write_text(TOWN % "secret.csv")
        studio = self.start("../town.dot")
        studio.edit("edit_cell", sheet="sites", row=0, column=1, text="2")
        self.assertTrue(studio.edit("save")["ok"])
        self.assertEqual((self.outside / "secret.csv").read_text(), SECRET.replace("1", "2"))
        self.refuses(studio.call("open", path="../other.dot"))

    def test_a_link_that_appears_later_is_not_written_through(self):
        studio = self.start()
        studio.call("new", name="mine.dot")
        (self.work / "mine.dot").symlink_to("../other.dot")
        self.assertFalse(studio.edit("save")["ok"])
        self.assertEqual((self.outside / "other.dot").read_text(), WARRIOR)

    def test_no_script_is_rewritten_as_a_sheet_or_a_study(self):
        self.write("build.sh", "name,gold\na,1\n")
        self.write("notes.txt", "mine\n")
        studio = self.start()
        self.assertFalse(studio.call("open", path="build.sh")["ok"])
        studio.call("new", name="town.dot")
        studio.edit("edit_text", file="town.dot", text=TOWN % "build.sh")
        studio.edit("edit_text", file="build.sh", text="changed")
        self.refuses(studio.edit("save"), "writes sheets that are named")
        self.refuses(studio.call("save_study", path="notes.txt", documents=[1]), "did not write")
        self.assertEqual([self.read("build.sh"), self.read("notes.txt")],
                         ["name,gold\na,1\n", "mine\n"])

    def test_no_command_or_plug_in_is_started(self):
        self.write("warrior.dot", WARRIOR)
        self.write("study.txt", "warrior.dot\n--goal damage = 96\n--fitness-command touch ran\n")
        studio = self.start()
        self.refuses(studio.call("open", path="study.txt"), "--fitness-command")
        self.assertTrue(studio.call("open", path="warrior.dot")["ok"])
        for study in ({"fitness-command": ["touch ran"]}, {"fitness": ["./plugin.so"]},
                      {"goal": ["damage = 96\n--fitness-command touch ran"]}):
            self.refuses(studio.call("study", study=study), "a study cannot hold")
            studio.job("balance", documents=[1], study={"goal": ["damage = 96"], **study})
        self.assertFalse((self.work / "ran").exists())
