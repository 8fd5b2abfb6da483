// The canvas of Draw, with the selection and the findings marked on it.
import { Canvas } from "../graph/canvas.js";
import { active, on } from "../store.js";
import { findings } from "./findings.js";
import { selection } from "./selection.js";

export const board = new Canvas("The economy's graph");

function markSelection() {
  const nodes = new Set(selection.nodes);
  const edges = new Set(selection.edges);
  const isSelected = (/** @type {number | undefined} */ node) =>
    node !== undefined && nodes.has(board.nodes[node].id);
  board.nodeElements.forEach((element, index) => element.classList.toggle("selected", isSelected(index)));
  board.edgeElements.forEach((element, index) => element.classList.toggle("selected", edges.has(index)));
  board.isOfInterest = ({ read, node, edge }) =>
    isSelected(read) || isSelected(node) || (edge !== undefined && edges.has(edge));
  board.drawReadings();
}

function markFindings() {
  for (const element of [...board.nodeElements, ...board.edgeElements])
    element.classList.remove("error", "warning", "exploit");
  if (findings.graph !== board.graph) return;
  for (const { severity, node, edge } of findings.problems) {
    const element =
      node === undefined ? board.edgeElements[edge === undefined ? -1 : edge] : board.nodeElements[node];
    if (element && severity !== "note") element.classList.add(severity);
  }
  for (const node of findings.exploits.nodes || []) board.nodeElements[node].classList.add("exploit");
}

function render() {
  const economy = active();
  const hadFocus = board.frame.contains(document.activeElement);
  board.element.classList.toggle("stale", Boolean(economy && !economy.graph));
  board.isOfInterest = () => false;
  if (board.show(economy)) {
    for (const element of [...board.nodeElements, ...board.edgeElements])
      element.setAttribute("tabindex", "0");
    if (hadFocus) board.frame.focus();
    markFindings();
  }
  markSelection();
}

on(["workspace", "view"], render);
on(["selection"], markSelection);
on(["findings"], markFindings);
