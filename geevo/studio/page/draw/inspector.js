// The data of what is selected, as fields with their errors beside them.
import { withCompletion } from "../complete.js";
import { button, h, messageList, offer, put, showValue } from "../dom.js";
import { entry } from "../entry.js";
import { kindIcon, kindOf, KINDS } from "../graph/shapes.js";
import { miniature } from "../see/cards.js";
import { results } from "../see/runs.js";
import { active, on, store } from "../store.js";
import { baseName, counted, quoted } from "../words.js";
import { board } from "./board.js";
import { connect, duplicate, editGraph, remove } from "./commands.js";
import { edgeFields, graphFields, nodeFields } from "./fields.js";
import { findings } from "./findings.js";
import { select, selectedNodes, selection } from "./selection.js";

/** @typedef {import("./fields.js").Field} Field */
/**
 * Which element, as an edit names it.
 * @typedef {{node?: string, edge?: number}} Target
 */
/** @typedef {{name: string, show: (text: string) => void, problems: HTMLElement}} Control */

export const element = h("aside", { class: "inspector", "aria-label": "Inspector" });
const ownProblems = h("div");
const chart = h("div");
/** @type {Control[]} */
let controls = [];
let signature = "";
/**
 * A rename changes the id under the fields.
 * @type {Target}
 */
let target = {};

function completions() {
  const economy = active();
  const member =
    results.knobs && economy && results.knobs.members.findIndex((own) => own.document === economy.id);
  const columns = results.knobs ? results.knobs.columns.filter((own) => own.member === member) : [];
  return [
    ...board.nodes
      .filter(({ kind }) => /pool|drain|register|parameter|table|sheet/.test(kind))
      .map(({ name, kind }) => ({
        text: quoted(name) + (kind === "table" ? "(" : ""),
        about: kindOf(kind).title,
      })),
    ...columns.map(({ name, sheet }) => ({ text: quoted(name), about: `Column of ${sheet}` })),
    ...store.welcome.functions.map((name) => ({ text: `${name}(`, about: "Function" })),
    { text: "step", about: "The step's number" },
    { text: "misses", about: "On a gate's edge" },
  ];
}

/**
 * @param {Target} own
 * @param {string} name
 * @param {string} text
 */
function setDatum(own, name, text) {
  return editGraph("data", { ...own, values: { [name]: text } });
}

/**
 * @param {Field} field
 * @returns {[HTMLElement, Control["show"]]}
 */
function controlFor({ name, spec }) {
  const own = target;
  const commit = (/** @type {string} */ text) => setDatum(own, name, text);
  if (spec && spec.type === "flag") {
    /** @type {HTMLInputElement} */
    const box = h("input", { type: "checkbox", name, onchange: () => commit(box.checked ? "true" : "") });
    return [box, (text) => (box.checked = /^(true|yes|on|1)$/i.test(text))];
  }
  if (spec && spec.type === "choice") {
    /** @type {HTMLSelectElement} */
    const list = h("select", { name, onchange: () => commit(list.value) });
    const options = (/** @type {string} */ text) => [
      ...new Set([...(spec.usual ? [] : [""]), ...spec.choices, text || spec.usual || ""]),
    ];
    return [
      list,
      (text) =>
        offer(
          list,
          options(text).map((word) => [word, word.replace(/_/g, " ")]),
          text || spec.usual || "",
        ),
    ];
  }
  const input = entry(
    { name, placeholder: (spec && spec.usual !== "true" && spec.usual) || "" },
    commit,
    () => board.frame.focus(),
  );
  const takesNames = spec && (spec.type === "formula" || ["value", "each", "from", "to"].includes(name));
  return [takesNames ? withCompletion(input, completions) : input, (text) => showValue(input, text)];
}

/** @param {Field} field */
function row(field) {
  const [control, show] = controlFor(field);
  const problems = h("div");
  controls.push({ name: field.name, show, problems });
  const isFlag = control instanceof HTMLInputElement && control.type === "checkbox";
  return h(
    "div",
    { class: "field", "data-field": field.name },
    h("label", { class: isFlag ? "flag" : "" }, h("span", {}, field.title), control),
    field.hint && h("p", { class: "hint" }, field.hint),
    problems,
  );
}

/**
 * @param {Field[]} fields
 * @param {Data} data
 */
function rows(fields, data) {
  return [...new Set(fields.map(({ group }) => group))]
    .sort((a, b) => Number(Boolean(a)) - Number(Boolean(b)))
    .map((group) => {
      const own = fields.filter((field) => field.group === group);
      if (!group) return h("div", {}, ...own.map(row));
      return h(
        "details",
        { open: own.some(({ name }) => name in data) },
        h("summary", {}, group),
        ...own.map(row),
      );
    });
}

/**
 * @param {Target} own
 * @param {string} name
 */
async function rename(own, name) {
  const old = own.node;
  const { ok, nodes = [] } = await editGraph("rename", { ...own, name });
  if (!ok) return refresh();
  own.node = nodes[0];
  // The fields stay, as one of them may have the focus by now.
  if (own === target) signature = signature.replace(JSON.stringify(old), JSON.stringify(own.node));
  return select(
    selection.nodes.map((id) => (id === old ? nodes[0] : id)),
    selection.edges,
  );
}

/**
 * @param {Graph} graph
 * @param {GraphNode} node
 */
function nodePanel(graph, node) {
  const own = target;
  const name = entry(
    { name: "node-name" },
    (text) => rename(own, text),
    () => board.frame.focus(),
  );
  /** @type {HTMLSelectElement} */
  const kind = h("select", {
    name: "kind",
    "aria-label": "Kind",
    onchange: () => setDatum(own, "kind", kind.value),
  });
  offer(
    kind,
    [...new Set([node.kind, ...Object.keys(KINDS)])].map((word) => [word, kindOf(word).title]),
    node.kind,
  );
  controls.push({ name: "", show: (text) => showValue(name, text), problems: h("div") });
  return [
    h("div", { class: "heading" }, kindIcon(node.kind), kind),
    h("p", { class: "hint" }, kindOf(node.kind).about),
    ownProblems,
    h("div", { class: "field" }, h("label", {}, h("span", {}, "Name"), name)),
    chart,
    ...rows(nodeFields(graph, node), node.data),
    actions(),
  ];
}

function actions() {
  return h(
    "div",
    { class: "actions" },
    selection.nodes.length > 1 && button("Connect in order", () => connect(selection.nodes)),
    selection.nodes.length > 0 && button("Duplicate", duplicate),
    button("Delete", remove),
  );
}

/**
 * @param {Economy} economy
 * @param {Graph} graph
 */
function graphPanel(economy, graph) {
  return [
    h("h2", {}, baseName(economy.path)),
    h(
      "p",
      { class: "hint" },
      `${counted(graph.nodes.length, "node")} and ${counted(graph.edges.length, "edge")}` +
        `${graph.is_diagram ? ", timed as in Machinations" : ""}.`,
    ),
    chart,
    ...rows(graphFields(graph), graph.data),
  ];
}

/** @param {Graph} graph */
function selected(graph) {
  const nodes = selectedNodes(graph);
  const count = nodes.length + selection.edges.length;
  return {
    count,
    node: count === 1 ? nodes[0] : undefined,
    edge: count === 1 ? graph.edges[selection.edges[0]] : undefined,
  };
}

/**
 * @param {Economy} economy
 * @param {Graph} graph
 */
function panel(economy, graph) {
  const { count, node, edge } = selected(graph);
  target = node ? { node: node.id } : edge ? { edge: selection.edges[0] } : {};
  if (node) return nodePanel(graph, node);
  if (edge) {
    return [
      h("h2", {}, `${graph.nodes[edge.from].name} → ${graph.nodes[edge.to].name}`),
      ownProblems,
      ...rows(edgeFields(graph, edge), edge.data),
      actions(),
    ];
  }
  return count ? [h("h2", {}, `${count} selected`), actions()] : graphPanel(economy, graph);
}

/**
 * @param {Graph} graph
 * @param {GraphNode | undefined} node
 */
function showProblems(graph, node) {
  if (findings.graph !== graph) return;
  const index = node ? graph.nodes.indexOf(node) : -1;
  const own = findings.problems
    .filter((problem) =>
      node ? problem.node === index : target.edge !== undefined && problem.edge === target.edge,
    )
    .map((problem) => ({ ...problem, file: null, text: problem.text.replace(/^(node|edge) .*?: /, "") }));
  for (const { name, problems } of controls)
    put(problems, ...messageList(own.filter(({ datum }) => datum === name)));
  put(ownProblems, ...messageList(own.filter(({ datum }) => !controls.some(({ name }) => name === datum))));
}

function refresh() {
  const economy = active();
  const graph = economy && economy.graph;
  if (!economy || !graph) {
    signature = "";
    return put(element, h("p", { class: "hint" }, "The text cannot be read. Mend it, or undo."));
  }
  const { count, node, edge } = selected(graph);
  // Between a rename and its answer, the selection names a node that has gone.
  if (!count && selection.nodes.length && element.contains(document.activeElement)) return undefined;
  const data = (node || edge || graph).data;
  const next = JSON.stringify([
    economy.id,
    count,
    node && [node.id, node.kind],
    edge && [selection.edges, "formula" in data, graph.nodes[edge.from].name, graph.nodes[edge.to].name],
    !count && [economy.path, graph.nodes.length, graph.edges.length],
  ]);
  if (next !== signature) {
    [signature, controls] = [next, []];
    put(element, ...panel(economy, graph));
  }
  for (const { name, show } of controls) show(name ? data[name] || "" : (node || { name: "" }).name);
  showProblems(graph, node);
  return put(chart, (node || !count) && miniature(economy.id, node && node.id));
}

/** On its first field. */
export function focusInspector() {
  const first = element.querySelector("input");
  if (!first || !(selection.nodes.length + selection.edges.length)) return;
  first.focus();
  first.select();
}

on(["workspace", "view", "selection", "findings", "runs"], refresh);
