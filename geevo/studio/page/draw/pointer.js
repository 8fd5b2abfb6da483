// Drawing with the mouse: selecting, moving, connecting and placing.
import { put, svg } from "../dom.js";
import { drag } from "../graph/viewport.js";
import { board } from "./board.js";
import { addNode, connect, move, snapped } from "./commands.js";
import { focusInspector } from "./inspector.js";
import { arm, armed } from "./palette.js";
import { select, selection, toggled } from "./selection.js";

/**
 * The node that is under the pointer now, or -1.
 * @param {PointerEvent} event
 */
function nodeUnder(event) {
  return board.indexAt(document.elementFromPoint(event.clientX, event.clientY), "node");
}

/**
 * @param {PointerEvent} pressed
 * @param {GraphNode} from
 */
function dragEdge(pressed, from) {
  const line = svg("path", { class: "rubber" });
  put(board.layers.above, line);
  drag(
    pressed,
    (event) => {
      const { x, y } = board.viewport.at(event);
      const target = nodeUnder(event);
      line.setAttribute("d", `M${from.x} ${from.y}L${x} ${y}`);
      board.nodeElements.forEach((element, index) => element.classList.toggle("target", index === target));
    },
    async (event, hasMoved) => {
      const to = board.nodes[nodeUnder(event)];
      line.remove();
      for (const element of board.nodeElements) element.classList.remove("target");
      if (to && hasMoved && (await connect([from.id, to.id]))) focusInspector();
    },
  );
}

/**
 * @param {PointerEvent} pressed
 * @param {string} id
 */
function dragNodes(pressed, id) {
  if (!selection.nodes.includes(id)) select([id]);
  const ids = new Set(selection.nodes);
  const { nodes, graph } = board;
  const moved = new Set([...nodes.keys()].filter((index) => ids.has(nodes[index].id)));
  const start = board.viewport.at(pressed);
  const origins = nodes.map(({ x, y }) => ({ x, y }));
  drag(
    pressed,
    (event) => {
      const { x, y } = board.viewport.at(event);
      for (const index of moved)
        Object.assign(nodes[index], {
          x: snapped(origins[index].x + x - start.x),
          y: snapped(origins[index].y + y - start.y),
        });
      if (board.graph === graph) board.place(moved);
    },
    (_, hasMoved) => (hasMoved ? move([...moved].map((index) => nodes[index])) : select([id])),
  );
}

/** @param {PointerEvent} pressed */
function dragFrame(pressed) {
  const start = board.viewport.at(pressed);
  const before = selection.nodes;
  const frame = svg("rect", { class: "marquee" });
  put(board.layers.above, frame);
  drag(
    pressed,
    (event) => {
      const end = board.viewport.at(event);
      const box = {
        x: Math.min(start.x, end.x),
        y: Math.min(start.y, end.y),
        width: Math.abs(end.x - start.x),
        height: Math.abs(end.y - start.y),
      };
      for (const [name, value] of Object.entries(box)) frame.setAttribute(name, `${value}`);
      const inside = board.nodes.filter(
        ({ x, y }) => x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height,
      );
      select([...new Set([...before, ...inside.map(({ id }) => id)])]);
    },
    () => frame.remove(),
  );
}

/** @param {PointerEvent} event */
async function place(event) {
  const kind = armed();
  arm("");
  if (await addNode(kind, board.viewport.at(event))) focusInspector();
}

/** @param {PointerEvent} event */
function press(event) {
  const node = board.nodes[board.indexAt(event.target, "node")];
  const edge = board.indexAt(event.target, "edge");
  const adds = event.shiftKey || event.ctrlKey || event.metaKey;
  // What is being typed belongs to the selection as it still is.
  board.frame.focus();
  board.viewport.sight.isFitted = false;
  event.preventDefault();
  if (event.button === 1) board.viewport.pan(event);
  else if (event.button) return;
  else if (armed()) place(event);
  else if (node && event.target instanceof Element && event.target.matches(".handle")) dragEdge(event, node);
  else if (node && adds) select(toggled(selection.nodes, node.id), selection.edges);
  else if (node) dragNodes(event, node.id);
  else if (edge >= 0) select(adds ? selection.nodes : [], adds ? toggled(selection.edges, edge) : [edge]);
  else if (adds) dragFrame(event);
  else board.viewport.pan(event, select);
}

board.frame.addEventListener("pointerdown", press);
// So that the browser does not take the focus back from a field that a press has given it to.
board.frame.addEventListener("mousedown", (event) => event.preventDefault());
board.frame.addEventListener("dblclick", focusInspector);
