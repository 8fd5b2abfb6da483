// The edits of the graph, whether they come from the mouse, a key or a button.
import { active, edit } from "../store.js";
import { select, selectedNodes, selection } from "./selection.js";

export const GRID = 10;
const PASTE_OFFSET = 40;

/**
 * A new node is valid as it is.
 * @type {Record<string, Data>}
 */
const STARTING_DATA = {
  parameter: { value: "1" },
  register: { formula: "0" },
  table: { values: "1, 2, 3" },
  end: { when: "step >= 100" },
};

/** @typedef {{nodes: {id: string, data: Data}[], edges: {from: string, to: string, data: Data}[]}} Clip */

/** @param {number} value */
export function snapped(value) {
  return GRID * Math.round(value / GRID);
}

function activeGraph() {
  const economy = active();
  return economy && economy.graph;
}

/**
 * @param {string} name
 * @param {Fields} [fields]
 */
export function editGraph(name, fields = {}) {
  return edit("edit_graph", { edit: name, ...fields });
}

/** @param {Partial<Clip>} clip */
async function add(clip) {
  const { ok, nodes = [], edges = [] } = await editGraph("add", clip);
  if (ok) select(nodes, nodes.length ? [] : edges);
  return ok;
}

/**
 * @param {string} kind
 * @param {Point} at
 */
export function addNode(kind, at) {
  const graph = activeGraph();
  const wakes = graph && graph.is_diagram && kind === "source" ? { activation: "automatic" } : {};
  const data = { kind, ...STARTING_DATA[kind], ...wakes, x: `${snapped(at.x)}`, y: `${snapped(at.y)}` };
  return add({
    nodes: [{ id: kind === "fixed_pool" ? "timer" : `${kind}1`, data: /** @type {Data} */ (data) }],
  });
}

/**
 * Each to the next. Their weight is written, so that it is a knob.
 * @param {string[]} ids
 */
export function connect(ids) {
  return add({ edges: ids.slice(1).map((to, place) => ({ from: ids[place], to, data: { weight: "1" } })) });
}

/** @param {GraphNode[]} nodes */
export function move(nodes) {
  return editGraph("move", { places: Object.fromEntries(nodes.map(({ id, x, y }) => [id, [x, y]])) });
}

export async function remove() {
  const { nodes, edges } = selection;
  if (!nodes.length && !edges.length) return;
  if ((await editGraph("remove", { nodes, edges: [...edges].sort((a, b) => b - a) })).ok) select();
}

/**
 * The selected nodes, and the edges among them.
 * @returns {Clip}
 */
function clipOfSelection() {
  const graph = activeGraph();
  if (!graph) return { nodes: [], edges: [] };
  const ids = new Set(selection.nodes);
  const edges = graph.edges.map(({ from, to, data }) => ({
    from: graph.nodes[from].id,
    to: graph.nodes[to].id,
    data,
  }));
  return {
    nodes: selectedNodes(graph).map(({ id, x, y, data }) => ({
      id,
      data: { ...data, x: `${x}`, y: `${y}` },
    })),
    edges: edges.filter(({ from, to }) => ids.has(from) && ids.has(to)),
  };
}

/**
 * It moves on from where it was copied until it covers no node.
 * @param {Clip} clip
 */
function addBeside(clip) {
  const graph = activeGraph();
  if (!graph || !clip.nodes.length) return null;
  const taken = new Set(graph.nodes.map(({ x, y }) => `${x} ${y}`));
  const shifted = (/** @type {number} */ offset) =>
    clip.nodes.map(({ id, data }) => ({
      id,
      data: { ...data, x: `${Number(data.x) + offset}`, y: `${Number(data.y) + 2 * offset}` },
    }));
  let offset = 0;
  while (shifted(offset).some(({ data }) => taken.has(`${data.x} ${data.y}`))) offset += PASTE_OFFSET;
  return add({ nodes: shifted(offset), edges: clip.edges });
}

/** @type {Clip} */
let copied = { nodes: [], edges: [] };

export function copy() {
  if (selection.nodes.length) copied = clipOfSelection();
}

export function paste() {
  return addBeside(copied);
}

export function duplicate() {
  return addBeside(clipOfSelection());
}

export function selectAll() {
  select((activeGraph() || { nodes: [] }).nodes.map(({ id }) => id));
}
