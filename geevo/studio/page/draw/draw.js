// The view Draw: the palette, the graph with its text or its sheets, the findings and the inspector.
import { button, h, iconButton } from "../dom.js";
import { active, on } from "../store.js";
import { board } from "./board.js";
import { editGraph } from "./commands.js";
import * as inspector from "./inspector.js";
import "./keys.js";
import * as palette from "./palette.js";
import "./pointer.js";
import * as problems from "./problems.js";
import * as sheets from "./sheets.js";
import * as text from "./text.js";

const PANES = [
  ["graph", "Graph"],
  ["text", "Text"],
  ["sheets", "Sheets"],
];

let pane = "graph";

/** @param {string} chosen */
function choose(chosen) {
  // What was wholly in view stays so in more or less room.
  if (chosen !== pane && board.nodes.every((node) => board.viewport.shows(node)))
    board.viewport.sight.isFitted = true;
  pane = chosen;
  show();
}

async function arrange() {
  if ((await editGraph("arrange")).ok) board.viewport.fit();
}

const switches = PANES.map(([name, title]) => button(title, () => choose(name), { "data-pane": name }));
const firstSteps = h(
  "div",
  { class: "first-steps" },
  h("h2", {}, "An empty page"),
  h(
    "ol",
    {},
    h("li", {}, "Drag a source and a pool here from the left, and name them."),
    h("li", {}, "Point at the source, and drag from its dot to the pool."),
    h("li", {}, "Say how much flows in a step. Then open See."),
  ),
);
const work = h("div", { class: "work" }, board.element, text.element, sheets.element);

export const element = h(
  "section",
  { class: "draw" },
  palette.element,
  h(
    "div",
    { class: "middle" },
    h("div", { class: "bar" }, h("div", { class: "segments" }, ...switches)),
    work,
    problems.element,
  ),
  inspector.element,
);

export function show() {
  const economy = active();
  if (!economy) return;
  const hasSheets = sheets.sheetsOf(economy).length > 0;
  if (pane === "sheets" && !hasSheets) pane = "graph";
  if (!economy.graph) pane = "text";
  for (const own of switches) own.setAttribute("aria-pressed", `${own.dataset.pane === pane}`);
  switches[2].hidden = !hasSheets;
  element.dataset.pane = pane;
  firstSteps.hidden = !economy.graph || economy.graph.nodes.length > 0;
  board.element.hidden = pane === "sheets";
  text.element.hidden = pane !== "text";
  sheets.element.hidden = pane !== "sheets";
  if (pane === "text") text.show();
  if (pane === "sheets") sheets.show();
}

board.element.append(firstSteps);
board.viewport.buttons.append(iconButton("arrange", "Lay out automatically", arrange));
text.onNeeded(() => choose("text"));
on(["workspace", "view"], show);
