// The files' text: a second view of the same economy, in CodeMirror.
import { say, tell } from "../dialogs.js";
import { h, offer } from "../dom.js";
import { beforeLeaving } from "../files.js";
import { travel } from "../header.js";
import { active, ask, draftAt, on } from "../store.js";
import { baseName } from "../words.js";
import { findings } from "./findings.js";
import { selectedNodes, selection } from "./selection.js";

const PAUSE_MS = 250;
/** @type {[RegExp, string][]} */
const DOT_TOKENS = [
  [/^(\/\/|#).*|^\/\*.*?\*\//, "comment"],
  [/^"([^"\\]|\\.)*"?/, "string"],
  [/^(digraph|subgraph|graph|node|edge)\b/, "keyword"],
  [/^[\w.]+(?=\s*=)/, "attribute"],
  [/^-?\d[\d.]*%?/, "number"],
  [/^->/, "tag"],
  [/^\w+/, "variable"],
];

CodeMirror.defineMode("dot", () => ({
  token(stream) {
    const found = DOT_TOKENS.find(([pattern]) => stream.match(pattern));
    if (!found) stream.next();
    return found ? found[1] : null;
  },
}));

const files = h("select", { "aria-label": "File", onchange: () => follow() });
const host = h("div", { class: "editor" });
export const element = h(
  "div",
  { class: "text-pane", hidden: true },
  h("div", { class: "bar" }, files),
  host,
);

// There is one history, for the text and the graph together.
const [undo, redo] = [() => travel("undo"), () => travel("redo")];
const editor = CodeMirror(host, {
  lineNumbers: true,
  undoDepth: 0,
  screenReaderLabel: "The file's text",
  extraKeys: {
    Tab: false,
    "Shift-Tab": false,
    "Ctrl-Z": undo,
    "Cmd-Z": undo,
    "Ctrl-Y": redo,
    "Shift-Ctrl-Z": redo,
    "Shift-Cmd-Z": redo,
  },
});

/** What the editor has. */
let shown = { document: 0, file: "", draft_at: 0, lineEnd: "\n" };
let timer = 0;
let sending = 0;
/** @type {object[]} */
let markedLines = [];
let open = () => {};

async function send() {
  if (!timer) return;
  clearTimeout(timer);
  timer = 0;
  const own = shown;
  const text = editor.getValue(own.lineEnd);
  sending++;
  const answer = await ask("edit_text", () => {
    if (own.draft_at !== draftAt(own.document))
      say("The file changed while you typed. Undo brings that version back.");
    return { ...own, draft_at: draftAt(own.document), text };
  });
  sending--;
  own.draft_at = answer.ok ? draftAt(own.document) : own.draft_at;
  tell(answer.messages);
  follow();
}

/**
 * Only what differs is replaced, so that the cursor and the scrolling stay.
 * @param {string} text
 */
function replaceText(text) {
  const old = editor.getValue();
  const shorter = Math.min(old.length, text.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === text[start]) start++;
  while (end < shorter - start && old[old.length - 1 - end] === text[text.length - 1 - end]) end++;
  editor.replaceRange(
    text.slice(start, text.length - end),
    editor.posFromIndex(start),
    editor.posFromIndex(old.length - end),
    "server",
  );
}

function markLines() {
  const economy = active();
  for (const line of markedLines) editor.removeLineClass(line, "background");
  const graph = economy && economy.path === shown.file && economy.graph;
  const chosen = graph ? [...selectedNodes(graph), ...selection.edges.map((edge) => graph.edges[edge])] : [];
  const marks = [
    ...chosen.map(({ line }) => ({ line, severity: "chosen" })),
    ...findings.problems.filter(({ file, severity }) => file === shown.file && severity !== "note"),
  ];
  markedLines = marks.flatMap(
    ({ line, severity }) => (line && editor.addLineClass(line - 1, "background", `line-${severity}`)) || [],
  );
  return chosen;
}

async function follow() {
  const economy = active();
  if (!economy || element.hidden) return;
  const names = [
    economy.path,
    ...economy.files.filter((name) => name !== economy.path && !/\.xlsx$/i.test(name)),
  ];
  const file = offer(
    files,
    names.map((name) => [name, baseName(name)]),
  ).value;
  const isSame = shown.document === economy.id && shown.file === file;
  if (!isSame) send();
  if (timer || sending || (isSame && shown.draft_at === economy.draft_at)) return;
  /** @type {TextAnswer} */
  const { ok, text, draft_at } = await ask("text", () => ({ document: economy.id, file }));
  if (timer || sending) return;
  shown = { document: economy.id, file, draft_at, lineEnd: ok && text.includes("\r\n") ? "\r\n" : "\n" };
  editor.setOption("readOnly", !ok);
  editor.setOption("mode", file !== economy.path ? null : /^\s*</.test(text) ? "xml" : "dot");
  replaceText(ok ? text.replace(/\r\n/g, "\n") : "");
  markLines();
}

export function show() {
  editor.refresh();
  return follow();
}

/** @param {() => void} opener of the pane */
export function onNeeded(opener) {
  open = opener;
}

/**
 * @param {string} file
 * @param {number} line
 */
export async function showLine(file, line) {
  open();
  if ([...files.options].some(({ value }) => value === file)) files.value = file;
  await follow();
  editor.setCursor({ line: line - 1, ch: 0 });
  editor.focus();
}

editor.on("change", (_, { origin }) => {
  if (origin === "server") return;
  clearTimeout(timer);
  timer = setTimeout(send, PAUSE_MS);
});
beforeLeaving(send);
on(["workspace", "view"], follow);
on(["findings"], markLines);
on(["selection"], () => {
  const [first] = markLines();
  if (first && first.line && first.line <= editor.lineCount())
    editor.scrollIntoView({ line: first.line - 1, ch: 0 }, 80);
});
