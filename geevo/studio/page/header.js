// The bar at the top: the views, the open economies, and what applies to all of them.
import { question } from "./dialogs.js";
import { button, h, iconButton, put, takesText } from "./dom.js";
import { close, exportReport, flushTyping, save, saveAs } from "./files.js";
import { act, active, colourOf, look, on, store, studied } from "./store.js";
import { baseName } from "./words.js";

const VIEWS = [
  ["draw", "Draw"],
  ["see", "See"],
  ["play", "Play"],
  ["balance", "Balance"],
];
const KEYS = [
  ["1 to 9, 0", "Add a node of that kind from the palette"],
  ["Drag from a node's dot", "Connect it to another"],
  ["C", "Connect the selected nodes, in the order of selecting"],
  ["Shift and click, or drag", "Select several"],
  ["Tab, Space", "Go to the next node, and add it to the selection"],
  ["Arrow keys", "Move the selection"],
  ["Enter, or a double click", "Edit the selection"],
  ["Delete", "Remove it"],
  ["Ctrl+C, X, V, D, A", "Copy, cut, paste, duplicate, select all"],
  ["Drag the page; wheel; F", "Pan; zoom; fit"],
  ["Ctrl+Z, Ctrl+Shift+Z", "Undo, redo"],
  ["Ctrl+S", "Save all"],
  ["Alt+1 to 4", "Draw, See, Play, Balance"],
  ["In Play: 1 to 9, Space, arrows", "Pick; run or pause; step"],
];

/** @param {string} direction "undo" or "redo" */
export function travel(direction) {
  flushTyping();
  return act(direction);
}

function saveAll() {
  return save(store.work.documents);
}

function showKeys() {
  const rows = KEYS.map(([keys, effect]) => h("tr", {}, h("th", {}, keys), h("td", {}, effect)));
  return question("Mouse and keys", [h("table", { class: "keys" }, ...rows)], ["Close"]);
}

const views = VIEWS.map(([view, title]) => button(title, () => look({ view }), { "data-view": view }));
const tabs = h("div", { class: "tabs" });
const undo = iconButton("undo", "Undo", () => travel("undo"));
const redo = iconButton("redo", "Redo", () => travel("redo"));
const reportButton = button("Report", exportReport, { title: "Export a page to hand round" });
const saveAsButton = button("Save as", saveAs);
const saveButton = button("Save", saveAll, { class: "primary", id: "save", title: "Save all (Ctrl+S)" });

export const element = h(
  "header",
  {},
  h("img", { src: "icon.svg", alt: "", width: 26, height: 26 }),
  h("strong", { class: "brand" }, "GEEvo"),
  h("nav", { class: "segments", "aria-label": "Views" }, ...views),
  tabs,
  iconButton("plus", "Open or start an economy", () => look({ view: "welcome" })),
  h("span", { class: "spacer" }),
  undo,
  redo,
  iconButton("help", "Mouse and keys", showKeys),
  reportButton,
  saveAsButton,
  saveButton,
);

/** @param {Economy} economy */
function tab(economy) {
  const name = baseName(economy.path);
  const choose = () => look({ activeId: economy.id, view: store.view === "play" ? "play" : "draw" });
  const isCurrent = economy === active() && ["draw", "play"].includes(store.view);
  return h(
    "span",
    { class: `tab ${colourOf(economy.id)}`, "aria-current": isCurrent && "true" },
    h(
      "button",
      { type: "button", class: "name", title: economy.path, onclick: choose },
      h("i", { class: "dot" }),
      name,
      economy.is_unsaved && h("span", { class: "unsaved", title: "Not saved" }, "•"),
    ),
    iconButton("close", `Close ${name}`, () => close(economy)),
  );
}

let shownTabs = "";

function render() {
  const { documents, can_undo, can_redo } = store.work;
  const isUnsaved = documents.some((economy) => economy.is_unsaved);
  const current = active();
  for (const view of views) {
    view.disabled = !current;
    view.setAttribute("aria-pressed", `${Boolean(current) && view.dataset.view === store.view}`);
  }
  // Made anew only when they differ, so that a click or the focus is not lost in between.
  const signature = JSON.stringify([
    documents.map((own) => [own.id, own.path, own.is_unsaved]),
    store.activeId,
    store.view,
  ]);
  if (signature !== shownTabs) put(tabs, ...documents.map(tab));
  shownTabs = signature;
  undo.disabled = !can_undo;
  redo.disabled = !can_redo;
  reportButton.disabled = !studied().length;
  saveAsButton.disabled = !current;
  saveButton.disabled = !isUnsaved;
  put(saveButton, current && !isUnsaved ? "Saved" : "Save");
  document.title = current
    ? `${baseName(current.path)}${isUnsaved ? " •" : ""} – GEEvo studio`
    : "GEEvo studio";
}

/** @param {KeyboardEvent} event */
function shortcut(event) {
  const key = event.key.toLowerCase();
  const view = event.altKey && !event.ctrlKey && VIEWS[Number(event.code.slice("Digit".length)) - 1];
  if (view && !takesText(event.target)) return () => look({ view: view[0] });
  if (!event.ctrlKey && !event.metaKey) return null;
  if (key === "s") return saveAll;
  if (takesText(event.target) || (key !== "z" && key !== "y")) return null;
  return () => travel(key === "y" || event.shiftKey ? "redo" : "undo");
}

document.addEventListener("keydown", (event) => {
  const command = !document.querySelector("dialog") && shortcut(event);
  if (!command) return;
  event.preventDefault();
  command();
});
on(["workspace", "view"], render);
