"""A running `geevo studio`, and calls to it as its page makes them."""

import http.client
import json
import os
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path
from urllib.parse import urlsplit

ROOT = Path(__file__).resolve().parents[2]
GEEVO = Path(os.environ.get("GEEVO_BUILD", ROOT / "build")).resolve() / "geevo"
PATIENCE_SECONDS = int(os.environ.get("PATIENCE", 60))

# After n steps there are 2n - 5 * floor(2n / 5) rage, and 7 damage for each 5 that were spent.
WARRIOR = """// The warrior.
digraph {
  graph ["geevo.format"=1]
  fury [kind=source]; rage [kind=pool]   // it never decays
  cleave [kind=converter]; damage [kind=pool]
  fury -> rage [name=gain, weight=2]
  rage -> cleave [name=cost, weight=5]
  cleave -> damage [name=power, weight=7]
}
"""


class Studio:
    def __init__(self, folder, *words, **environment):
        self.process = subprocess.Popen(
            [GEEVO, "studio", *words], cwd=folder, text=True, env={**os.environ, **environment},
            stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.address = self.process.stdout.readline().strip()
        if not self.address:
            raise RuntimeError(self.process.communicate()[1])
        self.parts = urlsplit(self.address)

    def stop(self, ending=signal.SIGINT):
        """Returns its exit code, and what it has said."""
        self.process.send_signal(ending)
        said = self.process.communicate(timeout=PATIENCE_SECONDS)[1]
        return self.process.returncode, said

    def request(self, method, path, body=None, **headers):
        """A header that is None is left out. Returns the response, with its `body`."""
        headers = {"Origin": f"http://{self.parts.netloc}", **headers}
        connection = http.client.HTTPConnection(self.parts.netloc, timeout=PATIENCE_SECONDS)
        connection.request(method, path, body, {k: v for k, v in headers.items() if v is not None})
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    def call(self, call, **fields):
        return json.loads(self.request("POST", self.parts.path + call, json.dumps(fields)).body)

    def job(self, job, **fields):
        answer = self.call("start", job=job, **fields)
        while answer["ok"] and "result" not in answer:
            answer = self.call("follow", job=job, ticket=answer["ticket"])
        return answer.get("result", answer)

    def documents(self):
        return self.call("look")["state"]["documents"]

    def edit(self, call, **fields):
        """Of the first economy."""
        first = self.documents()[0]
        return self.call(call, document=first["id"], draft_at=first["draft_at"], **fields)


class InAFolder(unittest.TestCase):
    """Each test has a folder `work` to start the studio in, within its own folder `outside`."""

    def setUp(self):
        temporary = tempfile.TemporaryDirectory()
        self.addCleanup(temporary.cleanup)
        self.outside = Path(temporary.name).resolve()
        self.work = self.outside / "work"
        self.work.mkdir()

    def start(self, *words):
        self.studio = Studio(self.work, "--no-browser", *words)
        self.addCleanup(self.end, self.studio)
        return self.studio

    def end(self, studio):
        if studio.process.returncode is None:
            code, said = studio.stop()
            self.assertEqual(code, 0, said)

    def write(self, name, text):
        (self.work / name).write_text(text)

    def read(self, name):
        return (self.work / name).read_text()

    def example(self, *names):
        for name in names:
            (self.work / Path(name).name).write_bytes((ROOT / "examples" / name).read_bytes())
        return [Path(name).name for name in names]

    def geevo(self, *words, code=0):
        done = subprocess.run([GEEVO, *words], cwd=self.work, text=True, capture_output=True)
        self.assertEqual(done.returncode, code, done.stderr)
        return done.stdout
