// The list of findings under the canvas. Each leads to what it is about.
import { h, put } from "../dom.js";
import { on } from "../store.js";
import { baseName, counted } from "../words.js";
import { board } from "./board.js";
import { findings } from "./findings.js";
import { select } from "./selection.js";
import { showLine } from "./text.js";

const RANKS = { error: 0, warning: 1, note: 2 };

const summary = h("summary");
const list = h("div", { class: "list" });
export const element = h("details", { class: "problems", open: true }, summary, list);

/** @param {Problem} problem */
function goTo({ node, edge, file, line }) {
  if (findings.graph === board.graph && node !== undefined) {
    select([board.nodes[node].id]);
    board.viewport.reveal(board.nodes[node]);
  } else if (findings.graph === board.graph && edge !== undefined) {
    select([], [edge]);
    board.viewport.reveal(board.routes[edge].middle);
  } else if (file && line) {
    showLine(file, line);
  }
}

/**
 * @param {string} kind
 * @param {string} text
 * @param {string} where
 * @param {() => unknown} onclick
 */
function row(kind, text, where, onclick) {
  return h(
    "button",
    { type: "button", class: "finding", onclick },
    h("span", { class: `chip ${kind}` }, kind),
    h("span", { class: "text" }, text),
    h("span", { class: "hint" }, where),
  );
}

function selectExploit() {
  if (findings.graph === board.graph)
    select([...new Set(findings.exploits.nodes)].map((node) => board.nodes[node].id));
}

function render() {
  const { problems, loops, exploits } = findings;
  const count = (/** @type {string} */ kind) => problems.filter(({ severity }) => severity === kind).length;
  const chip = (/** @type {string} */ kind, /** @type {number} */ own) =>
    own > 0 && h("span", { class: `chip ${kind}` }, counted(own, kind));
  const words = (exploits.words || "").trim();
  put(
    summary,
    "Findings",
    chip("error", count("error")),
    chip("warning", count("warning")),
    chip("exploit", exploits.count || 0),
    chip("note", count("note")),
    chip("loop", loops.length),
    !problems.length && !exploits.count && h("span", { class: "hint" }, "No problems found."),
    !exploits.count && h("span", { class: "hint", title: words }, words.split("\n")[0]),
  );
  put(
    list,
    Boolean(exploits.count) && row("exploit", words.replace(/^.*\n+/, ""), "", selectExploit),
    ...[...problems]
      .sort((a, b) => RANKS[a.severity] - RANKS[b.severity])
      .map((own) =>
        row(own.severity, own.text, own.file && own.line ? `${baseName(own.file)}:${own.line}` : "", () =>
          goTo(own),
        ),
      ),
    ...loops.map((text) =>
      h("p", { class: "finding" }, h("span", { class: "chip" }, "loop"), h("span", { class: "text" }, text)),
    ),
  );
}

on(["findings"], render);
