// The active economy's selection: nodes by their ids, in the order of selecting, and edges by their places.
import { active, emit, on } from "../store.js";

export const selection = { nodes: /** @type {string[]} */ ([]), edges: /** @type {number[]} */ ([]) };

/**
 * @param {string[]} [nodes]
 * @param {number[]} [edges]
 */
export function select(nodes = [], edges = []) {
  Object.assign(selection, { nodes, edges });
  emit("selection");
}

/**
 * @template T
 * @param {T[]} list
 * @param {T} item
 */
export function toggled(list, item) {
  return list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
}

/** @param {Graph} graph */
export function selectedNodes(graph) {
  const ids = new Set(selection.nodes);
  return graph.nodes.filter(({ id }) => ids.has(id));
}

let seen = { id: 0, edgeCount: 0 };

// Once an edge has come or gone, the others' places mean something else.
on(["workspace", "view"], () => {
  const economy = active();
  const graph = economy && economy.lastGraph;
  const now = { id: economy ? economy.id : 0, edgeCount: graph ? graph.edges.length : 0 };
  if (now.id !== seen.id) selection.nodes = [];
  if (now.id !== seen.id || now.edgeCount !== seen.edgeCount) selection.edges = [];
  seen = now;
});
