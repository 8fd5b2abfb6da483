"""The studio's page in Chromium, used with real mouse and key events.

A place is a CSS selector, with an optional "|text" that the element must hold, or a point.
"""

import json
import sys
import time
import unittest

from studio import PATIENCE_SECONDS, ROOT, InAFolder

sys.path.append(str(ROOT / "tests/report"))
from browser import Browser, find_chromium  # noqa: E402

AFTER_A_FRAME = "new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)))"
MODIFIERS = {"Alt": 1, "Ctrl": 2, "Shift": 8}
KEY_CODES = {"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, "End": 35, "Home": 36,
             "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "Delete": 46}


def all_of(place):
    """Code for those that can be seen."""
    selector, _, text = place.partition("|")
    return f"""[...document.querySelectorAll({json.dumps(selector)})].filter((own) =>
        own.getClientRects().length && own.textContent.includes({json.dumps(text)}))"""


class Page(Browser):
    def visit(self, address, width=1280, dark=False):
        self.look(width, dark)
        self.events.clear()
        self.call("Page.navigate", url=address)
        self.await_events("Page.loadEventFired")
        self.wait("header")

    def look(self, width, dark):
        self.call("Emulation.setDeviceMetricsOverride", width=width, deviceScaleFactor=1,
                  height=1080 if width > 1600 else 800, mobile=False)
        scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
        self.call("Emulation.setEmulatedMedia", features=[scheme])

    def until(self, find, what):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := find()):
            if time.monotonic() > deadline:
                shown = self.evaluate("document.body.innerText")
                raise AssertionError(f"waited for {what}; {self.errors()}; the page has:\n{shown}")
            time.sleep(0.01)
        return found

    def texts(self, place):
        return self.evaluate(f"{all_of(place)}.map((own) => own.value ?? own.textContent)")

    def wait(self, place):
        return self.until(lambda: self.texts(place), place)[0]

    def wait_gone(self, place):
        self.until(lambda: not self.texts(place), f"no {place}")

    def point(self, place, across=0.5):
        if not isinstance(place, str):
            return place
        find = f"""{all_of(place)}.filter((own) => !own.disabled).slice(0, 1).flatMap((own) => {{
            if (own instanceof HTMLElement) own.scrollIntoView({{block: "nearest"}});
            const box = own.getBoundingClientRect();
            return [box.x + {across} * box.width, box.y + box.height / 2];
        }})"""
        # A view that has just been shown is fitted to the window with the next frame.
        return self.until(lambda: self.evaluate(f"{AFTER_A_FRAME}.then(() => {find})"), place)

    def mouse(self, kind, point, held="", **more):
        self.call("Input.dispatchMouseEvent", type=f"mouse{kind}", x=point[0], y=point[1],
                  modifiers=MODIFIERS.get(held, 0), **more)

    def click(self, place, held=""):
        point = self.point(place)
        for kind in ("Pressed", "Released"):
            self.mouse(kind, point, held, button="left", clickCount=1)

    def drag(self, start, end, held="", lets_go=True):
        start, end = self.point(start), self.point(end)
        self.mouse("Moved", start)
        self.mouse("Pressed", start, held, button="left", clickCount=1)
        for share in (0.5, 1):
            point = [a + share * (b - a) for a, b in zip(start, end)]
            self.mouse("Moved", point, held, button="left", buttons=1)
        if lets_go:
            self.mouse("Released", end, held, button="left", clickCount=1)

    def keys(self, *chords):
        """Such as "Ctrl+z", "Enter" or "1"."""
        for chord in chords:
            *held, key = chord.split("+") if len(chord) > 1 else [chord]
            event = {"key": key, "code": f"Digit{key}" if key.isdigit() else "",
                     "modifiers": sum(MODIFIERS[name] for name in held),
                     "windowsVirtualKeyCode": KEY_CODES.get(key) or ord(key.upper())
                     * (key.isalnum() or key == " ")}
            text = "" if held else "\r" if key == "Enter" else key if len(key) == 1 else ""
            self.call("Input.dispatchKeyEvent", type="keyDown", text=text, **event)
            self.call("Input.dispatchKeyEvent", type="keyUp", **event)

    def fill(self, place, text, *then):
        self.click(place)
        self.keys("Ctrl+a")
        self.call("Input.insertText", text=text)
        self.keys(*then)

    def answer(self, field, text):
        """Types into the field that the page is about to give the focus to."""
        self.wait(f"{field}:focus")
        self.call("Input.insertText", text=text)
        self.keys("Enter")

    def choose(self, place, text):
        """With the arrow keys, since a list's pop-up is outside the page."""
        code = f"""{all_of(place)}.slice(0, 1).flatMap((list) => {{
            list.focus();
            const at = [...list.options].findIndex((own) => own.text.includes({json.dumps(text)}));
            return at < 0 ? [] : [at - list.selectedIndex];
        }})"""
        [distance] = self.until(lambda: self.evaluate(code), f"{text} in {place}")
        self.keys(*["ArrowDown" if distance > 0 else "ArrowUp"] * abs(distance))

    def errors(self):
        """What reached the console, and what was asked of anyone but the studio."""
        own = self.evaluate("location.origin")
        return [entry for entry in self.complaints()
                if not isinstance(entry, str) or not entry.startswith((own, "blob:"))]


class InABrowser(InAFolder):
    @classmethod
    def setUpClass(cls):
        if not find_chromium():
            raise unittest.SkipTest("there is no Chromium")
        cls.page = Page(find_chromium())
        cls.addClassCleanup(cls.page.close)

    def open(self, *files, view=None):
        self.page.visit(self.start(*files).address)
        self.addCleanup(self.leave)
        if view:
            self.page.click(f"[data-view={view}]")
        return self.page

    def leave(self):
        errors = self.page.errors()
        self.page.call("Page.navigate", url="about:blank")
        self.assertEqual(errors, [])

    def save(self):
        self.page.until(lambda: self.page.texts("#save:enabled"), "something to save")
        self.page.keys("Ctrl+s")
        self.page.wait("#save|Saved")

    def mean(self, file, measure, steps=30):
        """As the command line finds it."""
        answer = self.geevo("simulate", file, f"--steps={steps}", f"--measure={measure}",
                            "--format=json")
        return json.loads(answer)["measures"][0]["value"]
