// The kinds of node, in the shapes of Machinations where it has them.
import { svg } from "../dom.js";
import { shortened } from "../words.js";

export const RADIUS = 22;
const CHARACTER_WIDTH = 7.2;
const CIRCLE = "M-22 0a22 22 0 1 0 44 0a22 22 0 1 0-44 0";

/** @type {Record<string, {title: string, about: string, outline: string, inner?: string}>} */
export const KINDS = {
  source: { title: "Source", about: "Makes resources in every step.", outline: "M0-22 24 19h-48z" },
  pool: { title: "Pool", about: "Holds resources.", outline: CIRCLE },
  converter: {
    title: "Converter",
    about: "When it can pay all its costs, it turns them into its outputs.",
    outline: "M-17-22 24 0-17 22z",
    inner: "M-3-21v42",
  },
  gate: {
    title: "Gate",
    about: "Sends each unit along one of its edges, by chance.",
    outline: "M0-24 24 0 0 24-24 0z",
  },
  drain: { title: "Drain", about: "Takes resources away, and counts them.", outline: "M0 23 24-18h-48z" },
  fixed_pool: {
    title: "Fixed pool",
    about: "Holds no more than its edge takes at once: a cooldown.",
    outline: CIRCLE,
    inner: "M-17 0a17 17 0 1 0 34 0a17 17 0 1 0-34 0",
  },
  choice: {
    title: "Choice",
    about: "The player picks one of the converters that it points to.",
    outline: "M-12-21h24L24 0 12 21h-24L-24 0z",
  },
  register: { title: "Register", about: "Works a formula out in every step.", outline: "M-19-19h38v38h-38z" },
  parameter: {
    title: "Parameter",
    about: "A number with a name, for formulas and sliders.",
    outline: "M-11-13h22a13 13 0 0 1 0 26h-22a13 13 0 0 1 0-26z",
  },
  end: {
    title: "End",
    about: "Stops the run when its condition holds.",
    outline: "M-19-19h38v38h-38z",
    inner: "M-10-10h20v20h-20z",
  },
  table: {
    title: "Table",
    about: "A list of numbers, read as name(3).",
    outline: "M-22-16h44v32h-44z",
    inner: "M-22-5h44M-7-16v32M8-16v32",
  },
  sheet: {
    title: "Sheet",
    about: "Rows from a CSV file, a workbook or JSON.",
    outline: "M-17-22h23l11 11v33h-34z",
    inner: "M-9-4h18M-9 4h18M-9 12h18",
  },
};
const UNKNOWN = { title: "No kind", about: "Choose what it is.", outline: CIRCLE, inner: undefined };

/** @param {string} kind */
export function kindOf(kind) {
  return KINDS[kind] || UNKNOWN;
}

/**
 * @param {string} kind
 * @param {string} [outline]
 */
function paths(kind, outline = kindOf(kind).outline) {
  const { inner } = kindOf(kind);
  return [
    svg("path", { class: "outline", d: outline }),
    inner ? svg("path", { class: "inner", d: inner }) : null,
  ];
}

/** @param {string} kind */
export function kindIcon(kind) {
  return svg(
    "svg",
    { class: `kind-icon kind-${kind}`, viewBox: "-27 -27 54 54", "aria-hidden": "true" },
    ...paths(kind),
  );
}

/**
 * A parameter has its text inside.
 * @param {GraphNode} node
 */
export function pillText(node) {
  return `${shortened(node.name, 22)} = ${shortened(node.data.value || "?", 14)}`;
}

/**
 * Half its width and height.
 * @param {GraphNode} node
 * @returns {Point}
 */
export function extentOf(node) {
  if (node.kind !== "parameter") return { x: RADIUS + 1, y: RADIUS + 1 };
  return { x: (pillText(node).length * CHARACTER_WIDTH) / 2 + 12, y: 13 };
}

/** @param {GraphNode} node */
export function shapeOf(node) {
  const half = extentOf(node).x - 13;
  const pill = `M${-half}-13H${half}a13 13 0 0 1 0 26H${-half}a13 13 0 0 1 0-26z`;
  const stacked = node.data.each && svg("path", { class: "outline stacked", d: kindOf(node.kind).outline });
  return [stacked, ...paths(node.kind, node.kind === "parameter" ? pill : undefined)];
}

/**
 * The line under its name.
 * @param {GraphNode} node
 */
export function detailOf({ kind, data }) {
  const main = { register: data.formula, end: data.when, table: data.values, sheet: data.file }[kind];
  const parts = [
    main,
    data.each && `each of ${data.each}`,
    data.capacity && `up to ${data.capacity}`,
    data.cooldown && `cooldown ${data.cooldown}`,
    kind !== "end" && data.when && `when ${data.when}`,
    data.mode,
  ];
  return shortened(parts.filter(Boolean).join(", "), 24);
}

/** @param {GraphEdge} edge */
export function edgeText({ data }) {
  const amount = shortened(`${data.test || ""}${data.formula || data.weight || ""}`, 22);
  const name = data.label || (/^\d+$/.test(data.name || "") ? "" : data.name);
  return name ? `${shortened(name, 16)}${amount ? `: ${amount}` : ""}` : amount;
}
