// Drawing with the keyboard, while the canvas has the focus.
import { KINDS } from "../graph/shapes.js";
import { board } from "./board.js";
import { connect, copy, duplicate, GRID, move, paste, remove, selectAll } from "./commands.js";
import { focusInspector } from "./inspector.js";
import { addInView, arm } from "./palette.js";
import { select, selection, toggled } from "./selection.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };

/**
 * Without a selection the view moves.
 * @param {[number, number]} direction
 * @param {number} distance
 */
function nudge([dx, dy], distance) {
  const nodes = board.nodes.filter(({ id }) => selection.nodes.includes(id));
  const { x, y, zoom } = board.viewport.sight;
  if (!nodes.length) return board.viewport.look({ x: x + (60 * dx) / zoom, y: y + (60 * dy) / zoom });
  for (const node of nodes) Object.assign(node, { x: node.x + dx * distance, y: node.y + dy * distance });
  return move(nodes);
}

/**
 * @param {EventTarget | null} focused
 * @param {boolean} adds
 */
function selectFocused(focused, adds) {
  const node = board.nodes[board.indexAt(focused, "node")];
  const edge = board.indexAt(focused, "edge");
  if (node) select(adds ? toggled(selection.nodes, node.id) : [node.id]);
  else if (edge >= 0) select([], adds ? toggled(selection.edges, edge) : [edge]);
}

/**
 * @param {KeyboardEvent} event
 * @returns {(() => unknown) | undefined}
 */
function commandFor(event) {
  const key = event.key.toLowerCase();
  if (event.altKey) return undefined;
  if (event.ctrlKey || event.metaKey)
    return { a: selectAll, c: copy, x: () => (copy(), remove()), v: paste, d: duplicate }[key];
  if (ARROWS[key]) return () => nudge(ARROWS[key], event.shiftKey ? 5 * GRID : GRID);
  if (/^\d$/.test(key)) return () => addInView(Object.keys(KINDS)[(Number(key) + 9) % 10]);
  const open = () => (selectFocused(event.target, false), focusInspector());
  return {
    delete: remove,
    backspace: remove,
    enter: open,
    f2: open,
    " ": () => selectFocused(event.target, true),
    escape: () => (arm(""), select()),
    c: () => selection.nodes.length > 1 && connect(selection.nodes),
    f: () => board.viewport.fit(),
    "+": () => board.viewport.zoomBy(1.25),
    "-": () => board.viewport.zoomBy(1 / 1.25),
  }[key];
}

board.frame.addEventListener("keydown", (event) => {
  const command = commandFor(event);
  if (!command) return;
  event.preventDefault();
  command();
});
board.frame.addEventListener("focusin", ({ target }) => {
  const node = board.nodes[board.indexAt(target, "node")];
  if (node) board.viewport.reveal(node);
});
