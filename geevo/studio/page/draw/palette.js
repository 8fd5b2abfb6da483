// The kinds of node to add: by a click and then another on the canvas, by dragging, or by a key.
import { h } from "../dom.js";
import { kindIcon, KINDS } from "../graph/shapes.js";
import { drag } from "../graph/viewport.js";
import { board } from "./board.js";
import { addNode } from "./commands.js";
import { focusInspector } from "./inspector.js";
import { selectedNodes } from "./selection.js";

const SPACING = 140;

let armedKind = "";

/** The kind that the next click on the canvas adds, or "". */
export function armed() {
  return armedKind;
}

/** @param {string} kind */
export function arm(kind) {
  armedKind = kind;
  board.frame.classList.toggle("placing", Boolean(kind));
  for (const own of element.children)
    own.setAttribute("aria-pressed", `${own.getAttribute("data-kind") === kind}`);
}

/**
 * @param {string} kind
 * @param {Point} at
 */
async function addAndName(kind, at) {
  arm("");
  board.viewport.sight.isFitted = false;
  if (!(await addNode(kind, at))) return;
  board.viewport.reveal(at);
  focusInspector();
}

/**
 * To the right of the selection or in the middle, and below whatever is there.
 * @param {string} kind
 */
export function addInView(kind) {
  const [beside] = selectedNodes(board.graph).slice(-1);
  const at = beside
    ? { x: beside.x + SPACING, y: beside.y }
    : { x: board.viewport.sight.x, y: board.viewport.sight.y };
  while (board.nodes.some(({ x, y }) => Math.hypot(x - at.x, y - at.y) < SPACING / 2)) at.y += 100;
  return addAndName(kind, at);
}

/**
 * @param {PointerEvent} pressed
 * @param {string} kind
 */
function pickUp(pressed, kind) {
  const ghost = h("div", { class: "ghost" }, kindIcon(kind));
  drag(
    pressed,
    ({ clientX, clientY }) => {
      document.body.append(ghost);
      ghost.style.translate = `${clientX}px ${clientY}px`;
    },
    (event, hasMoved) => {
      ghost.remove();
      if (!hasMoved) arm(armedKind === kind ? "" : kind);
      else if (board.frame.contains(document.elementFromPoint(event.clientX, event.clientY)))
        addAndName(kind, board.viewport.at(event));
    },
  );
}

export const element = h(
  "div",
  { class: "palette", role: "toolbar", "aria-label": "Add a node" },
  ...Object.entries(KINDS).map(([kind, { title, about }], place) =>
    h(
      "button",
      {
        type: "button",
        "data-kind": kind,
        title: `${about}${place < 10 ? ` (key ${(place + 1) % 10})` : ""}`,
        onpointerdown: (/** @type {PointerEvent} */ event) => event.button || pickUp(event, kind),
        // Only a click by the keyboard has no count.
        onclick: (/** @type {MouseEvent} */ event) => event.detail || addInView(kind),
        onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && arm(""),
      },
      kindIcon(kind),
      title,
    ),
  ),
);
