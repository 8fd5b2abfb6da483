// The inspector's words for an element's data. Which data there are, the library says.
import { store } from "../store.js";

/** @typedef {{name: string, title: string, hint: string, group: string, spec?: DatumSpec}} Field */

const BALANCING = "When balancing";
const SHEETS = "With sheets";
const MORE = "More";

/**
 * Title, hint and group, in the order of the inspector.
 * @type {Record<string, [string, string, string?]>}
 */
const WORDS = {
  value: ["Value", "A number, or a formula of other parameters."],
  values: ["Values", "Numbers with commas between them."],
  formula: ["Formula", "It may name pools and parameters, and roll dice such as 2d6."],
  file: ["File", "CSV, .xlsx or JSON, from this economy's folder."],
  name: ["Name", "For its slider, and for goals."],
  initial: ["Starts with", ""],
  capacity: ["Capacity", "What does not fit is spilled."],
  cooldown: ["Cooldown", "Steps from one firing to the next."],
  duration: ["Duration", "Steps until the next pick."],
  lasts: ["Lasts", "Steps until what it holds expires."],
  activation: ["Activation", ""],
  action: ["Action", ""],
  mode: ["Mode", ""],
  when: ["Only when", "A condition, such as gold >= 10."],
  every: ["Every", "Only in every so many steps."],
  delay: ["Delay", "Steps on the way."],
  required: ["Must pick", ""],
  patient: ["Waits for its favourite", ""],
  step_length: ["A step lasts", "Such as 0.5s or 1d. Times like 3min then work in formulas."],
  repeat: ["Repeat", "The most firings in a step, or all.", MORE],
  priority: ["Priority", "Higher ones act first.", MORE],
  partial: ["Take less if that is all there is", "", MORE],
  shared: ["Shared with the other economies", "", MORE],
  locked: ["Keep as it is", "", BALANCING],
  min: ["At least", "", BALANCING],
  max: ["At most", "", BALANCING],
  increment: ["In steps of", "", BALANCING],
  each: ["One for each row of", "The name of a sheet.", SHEETS],
  from: ["From the row named in", "A column.", SHEETS],
  to: ["To the row named in", "A column.", SHEETS],
};
const NOT_OFFERED = /^(kind|label|order|x|y|weight|unsupported|timing|geevo\..*)$/;

/**
 * @param {string} name
 * @param {DatumSpec} [spec]
 * @returns {Field}
 */
function field(name, spec) {
  const [title, hint, group] = WORDS[name] || [
    name[0].toUpperCase() + name.slice(1).replace(/_/g, " "),
    "",
    MORE,
  ];
  return { name, title, hint, group: spec ? group || "" : "Your own data", spec };
}

/**
 * @param {Graph} graph
 * @param {Data} data
 * @param {(spec: DatumSpec) => boolean} applies
 */
function fieldsWhere(graph, data, applies) {
  const hasSheets = graph.nodes.some(({ kind }) => kind === "sheet");
  const specs = store.welcome.data.filter(
    (spec) => applies(spec) && (graph.is_diagram ? spec.in_diagrams : spec.in_immediate),
  );
  const order = Object.keys(WORDS);
  const rank = (/** @type {string} */ name) => (order.includes(name) ? order.indexOf(name) : order.length);
  return [...new Set([...specs.map(({ name }) => name), ...Object.keys(data)])]
    .filter((name) => !NOT_OFFERED.test(name))
    .sort((a, b) => rank(a) - rank(b))
    .map((name) =>
      field(
        name,
        specs.find((spec) => spec.name === name),
      ),
    )
    .filter(({ name, group }) => group !== SHEETS || hasSheets || name in data);
}

/** @param {Graph} graph */
export function graphFields(graph) {
  return fieldsWhere(graph, graph.data, (spec) => spec.on_graph);
}

/**
 * @param {Graph} graph
 * @param {GraphNode} node
 */
export function nodeFields(graph, node) {
  const fields = fieldsWhere(graph, node.data, (spec) => spec.kinds.includes(node.kind));
  return fields.map((own) => {
    if (node.kind === "sheet" && own.name === "locked")
      return { ...own, title: "Columns to keep as they are" };
    return node.kind === "end" && own.name === "when" ? { ...own, title: "Ends when" } : own;
  });
}

/**
 * @param {string} from
 * @param {string} to
 * @returns {[string, string]}
 */
function weightWords(from, to) {
  if (from === "gate")
    return ["Chance", "A weight against the gate's other edges; or 12%, and else for the rest."];
  if (from === "choice") return ["Preference", "The default player takes the highest that is ready."];
  return [to === "converter" ? "Cost" : "Amount", "A number, or a formula such as 2d6 + level."];
}

/**
 * @param {Graph} graph
 * @param {GraphEdge} edge
 */
export function edgeFields(graph, edge) {
  const [from, to] = [graph.nodes[edge.from].kind, graph.nodes[edge.to].kind];
  const [title, hint] = weightWords(from, to);
  const spec = store.welcome.data.find(({ name }) => name === "weight");
  /** @type {Record<string, boolean>} */
  const isOutOfPlace = {
    duration: from !== "choice",
    delay: from === "choice" || to === "converter",
    partial: !/pool/.test(from),
  };
  const others = fieldsWhere(graph, edge.data, (own) => own.on_edges).filter(
    ({ name }) => name !== "formula" && (!isOutOfPlace[name] || name in edge.data),
  );
  const kind = store.welcome.data.find((own) => own.name === "kind" && own.on_edges);
  return [
    { name: "formula" in edge.data ? "formula" : "weight", title, hint, group: "", spec },
    ...(graph.is_diagram ? [{ name: "kind", title: "Connection", hint: "", group: "", spec: kind }] : []),
    ...others,
  ];
}
