"""How soon charts follow a slider, and how smoothly a large graph pans and drags.

    GEEVO_BUILD=build python3 tests/studio/bench.py [LARGE_ECONOMY]
"""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from page import Page, find_chromium
from studio import GEEVO, ROOT, Studio

# From each move of a slider until the frame after the charts have changed.
WATCH_CHARTS = """{
    let movedAt = 0;
    window.times = [];
    addEventListener("input", (event) => (movedAt = event.timeStamp));
    new MutationObserver(() => {
        const since = movedAt;
        const painted = () => setTimeout(() => times.push(performance.now() - since));
        if (since) requestAnimationFrame(painted);
        movedAt = 0;
    }).observe(document.querySelector(".amounts"), {childList: true});
}"""
WATCH_FRAMES = """{
    const own = (window.times = []);
    const note = (last) =>
        requestAnimationFrame((now) => (last && own.push(now - last), note(now)));
    note(0);
}"""


def tell(page, what):
    times = sorted(page.evaluate("times"))
    print(f"{what}: median {statistics.median(times):.0f} ms, "
          f"19 in 20 within {times[len(times) * 19 // 20]:.0f} ms")


def slide(page):
    page.click("[data-view=see]")
    slider = "[data-knob='archer.p_crit'] [type=range]"
    page.wait(".see .amount")
    page.drag(slider, page.point(slider, 0.1), lets_go=False)
    page.wait(".was")
    page.evaluate(WATCH_CHARTS)
    for move in range(80):
        page.mouse("Moved", page.point(slider, 0.15 + move / 100), button="left", buttons=1)
        page.until(lambda: page.evaluate("times.length") > move, "the charts")
    page.mouse("Released", page.point(slider), button="left")
    tell(page, "from a slider to its charts")


def sweep(page, start, what):
    x, y = page.point(start)
    page.drag((x, y), (x + 5, y), lets_go=False)
    page.evaluate(WATCH_FRAMES)
    for move in range(120):
        page.mouse("Moved", (x + 5 + move, y + move / 2), button="left", buttons=1)
    tell(page, f"a frame while {what}")
    page.mouse("Released", (x + 125, y + 60), button="left")


def draw(page):
    page.wait(".draw .node")
    page.wait(".problems summary|exploit")
    print(len(page.texts(".draw .node")), "nodes,", len(page.texts(".draw .edge")), "edges")
    sweep(page, (150, 110), "panning")
    sweep(page, ".draw .node[data-id=gold] .outline", "dragging the busiest node")


def main():
    large = Path(sys.argv[1] if sys.argv[1:] else ROOT / "examples/sheets/shop/shop.dot").resolve()
    page = Page(find_chromium())
    classes = [ROOT / f"examples/{name}.graphml" for name in ("mage", "archer")]
    for use, files in [(slide, classes), (draw, ["flat.dot"])]:
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([GEEVO, "convert", large, "--flatten", "-o", f"{folder}/flat.dot"],
                           check=True, capture_output=True)
            studio = Studio(folder, "--no-browser", *files)
            try:
                page.visit(studio.address)
                use(page)
            finally:
                studio.stop()
    page.close()


main()
