"""Headless Chromium, driven through its DevTools pipe. It reaches no other machine."""

import base64
import json
import os
import select
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Optional

PATIENCE_SECONDS = 120
FLAGS = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--hide-scrollbars",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-extensions",
    "--disable-sync",
    "--disable-dev-shm-usage",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
KEY_CODES = {"Tab": 9, "Enter": 13, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowRight": 39}


def find_chromium() -> Optional[str]:
    names = [os.environ.get("CHROMIUM", ""), "chromium-headless-shell", "chromium", "chromium-browser"]
    return next(filter(None, map(shutil.which, names)), None)


class Browser:
    def __init__(self, program: str) -> None:
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        flags = [*FLAGS, f"--user-data-dir={self.profile.name}"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        # Chromium reads commands from descriptor 3 and answers on 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", program, *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        self.unread = b""
        self.last_id = 0
        self.events: list[dict[str, Any]] = []
        self.session: dict[str, str] = {}
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.call("Target.attachToTarget", targetId=target, flatten=True)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)

    def close(self) -> None:
        self.session = {}
        self.send("Browser.close", {})
        self.process.communicate(timeout=PATIENCE_SECONDS)
        self.profile.cleanup()

    def send(self, method: str, parameters: dict[str, Any]) -> None:
        assert self.process.stdin
        self.last_id += 1
        message = {"id": self.last_id, "method": method, "params": parameters, **self.session}
        self.process.stdin.write(json.dumps(message).encode() + b"\0")

    def receive(self) -> dict[str, Any]:
        assert self.process.stdout
        while b"\0" not in self.unread:
            is_ready = select.select([self.process.stdout], [], [], PATIENCE_SECONDS)[0]
            more = self.process.stdout.read(1 << 20) if is_ready else b""
            if not more:
                raise RuntimeError("Chromium has stopped answering")
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message: dict[str, Any] = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method: str, **parameters: Any) -> Any:
        self.send(method, parameters)
        while (answer := self.receive()).get("id") != self.last_id:
            pass
        if "error" in answer:
            raise RuntimeError(f"{method}: {answer['error']}")
        return answer["result"]

    def heard(self, method: str) -> list[Any]:
        return [event["params"] for event in self.events if event["method"] == method]

    def await_events(self, *methods: str) -> None:
        """Until all have been heard, in this order."""
        while True:
            rest = (event["method"] for event in self.events)
            if all(method in rest for method in methods):
                return
            self.receive()

    def open(self, path: Path, width: int = 1200, dark: bool = False, media: str = "screen") -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=900,
                  deviceScaleFactor=1, mobile=False)
        scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
        self.call("Emulation.setEmulatedMedia", media=media, features=[scheme])
        self.events.clear()
        self.call("Page.navigate", url=path.resolve().as_uri())
        self.await_events("Page.loadEventFired")

    def go_back(self) -> None:
        history = self.call("Page.getNavigationHistory")
        self.events.clear()
        self.call("Page.navigateToHistoryEntry", entryId=history["entries"][history["currentIndex"] - 1]["id"])
        # The page that is left may report only now that it has stopped loading, so the order counts.
        self.await_events("Page.frameNavigated", "Page.frameStoppedLoading")

    def evaluate(self, code: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=code, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(answer["exceptionDetails"])
        return answer["result"].get("value")

    def complaints(self) -> list[Any]:
        """Since the page was opened: all that reached the console, and all else it asked for."""
        self.evaluate("0")
        urls = [sent["request"]["url"] for sent in self.heard("Network.requestWillBeSent")]
        kinds = ("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded")
        others = [url for url in urls[1:] if not url.startswith("data:")]
        return [entry for kind in kinds for entry in self.heard(kind)] + others

    def press(self, key: str, shift: bool = False) -> None:
        code = KEY_CODES[key]
        text = "\r" if key == "Enter" else ""
        self.call("Input.dispatchKeyEvent", type="keyDown", key=key, windowsVirtualKeyCode=code, text=text,
                  modifiers=8 if shift else 0)
        self.call("Input.dispatchKeyEvent", type="keyUp", key=key, windowsVirtualKeyCode=code)

    def hover(self, selector: str) -> None:
        x, y = self.evaluate(f"""{{
            const target = document.querySelector({json.dumps(selector)});
            target.scrollIntoView({{block: "center"}});
            const box = target.getBoundingClientRect();
            [box.x + box.width / 2, box.y + box.height / 2];
        }}""")
        self.call("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)

    def screenshot(self, path: Path) -> None:
        answer = self.call("Page.captureScreenshot", captureBeyondViewport=True)
        path.write_bytes(base64.b64decode(answer["data"]))
