// The economy's sheets, as tables whose cells can be typed into.
import { button, h, messageList, put, showValue } from "../dom.js";
import { entry } from "../entry.js";
import { active, ask, edit, on } from "../store.js";
import { counted } from "../words.js";
import { findings } from "./findings.js";

const tabs = h("div", { class: "segments" });
const pages = h("div", { class: "pages" });
const body = h("div", { class: "sheet" });
export const element = h(
  "div",
  { class: "sheets-pane", hidden: true },
  h("div", { class: "bar" }, tabs, pages),
  body,
  h(
    "p",
    { class: "hint" },
    "Add rows and columns under Text, or in your spreadsheet: what you save there shows up here.",
  ),
);

let wanted = { sheet: "", first: 0 };
let [loaded, layout] = ["", ""];
/** @type {HTMLInputElement[][]} */
let cells = [];
/** @type {SheetPage | undefined} */
let page;

/** @param {Economy | undefined} economy */
export function sheetsOf(economy) {
  return economy && economy.lastGraph ? economy.lastGraph.nodes.filter(({ kind }) => kind === "sheet") : [];
}

/** @param {Partial<typeof wanted>} changes */
function turnTo(changes) {
  wanted = { ...wanted, ...changes };
  show();
}

/**
 * @param {number} row on the page
 * @param {number} column
 * @param {string} label
 */
function cell(row, column, label) {
  const { sheet, first } = wanted;
  const commit = async (/** @type {string} */ text) => {
    if ((await edit("edit_cell", { sheet, row: first + row, column, text })).ok) return;
    loaded = "";
    show();
  };
  const input = entry({ "aria-label": label }, commit);
  input.addEventListener("focus", () => input.select());
  input.addEventListener("keydown", (event) => {
    const next = cells[row + ({ Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key] || NaN)];
    if (!next) return;
    event.preventDefault();
    next[column].focus();
  });
  return input;
}

/** @param {SheetPage} own */
function table({ columns, rows, lines }) {
  cells = rows.map((row, place) =>
    row.map((_, column) => cell(place, column, `${columns[column].heading} in line ${lines[place]}`)),
  );
  const headings = columns.map(({ heading, is_read }) =>
    h("th", is_read ? {} : { class: "unread", title: "The economy does not read this column" }, heading),
  );
  return h(
    "table",
    {},
    h("thead", {}, h("tr", {}, h("th"), ...headings)),
    h(
      "tbody",
      {},
      ...cells.map((row, place) =>
        h("tr", {}, h("th", {}, `${lines[place]}`), ...row.map((input) => h("td", {}, input))),
      ),
    ),
  );
}

/** @param {SheetPage} own */
function pager({ row_count, page_size, file }) {
  const { first } = wanted;
  return [
    h("span", { class: "hint" }, `${file}, ${counted(row_count, "row")}`),
    row_count > page_size &&
      button("Previous", () => turnTo({ first: first - page_size }), { disabled: !first }),
    row_count > page_size &&
      button("Next", () => turnTo({ first: first + page_size }), {
        disabled: first + page_size >= row_count,
      }),
  ];
}

function markRows() {
  const own = page;
  if (!own || !own.ok) return;
  cells.forEach(([input], place) => {
    const problem = findings.problems.find(
      ({ file, line }) => file === own.file && line === own.lines[place],
    );
    const row = input && input.closest("tr");
    if (row)
      Object.assign(row, {
        className: problem ? `line-${problem.severity}` : "",
        title: problem ? problem.text : "",
      });
  });
}

/** @param {SheetPage} own */
function render(own) {
  page = own;
  const next = own.ok ? JSON.stringify([wanted, own.file, own.columns, own.lines]) : "";
  if (!own.ok) put(body, ...messageList(own.messages));
  else if (next !== layout) put(body, table(own));
  layout = next;
  put(pages, ...(own.ok ? pager(own) : []));
  if (!own.ok) return;
  own.rows.forEach((row, place) =>
    row.forEach(({ text, is_number, is_locked }, column) => {
      const input = cells[place][column];
      showValue(input, text);
      Object.assign(input, {
        readOnly: is_locked,
        className: is_number ? "number" : "",
        size: Math.min(40, Math.max(7, text.length)),
      });
    }),
  );
  markRows();
}

export async function show() {
  const economy = active();
  const sheets = sheetsOf(economy);
  if (!economy || element.hidden || !sheets.length) return;
  if (!sheets.some(({ id }) => id === wanted.sheet)) wanted = { sheet: sheets[0].id, first: 0 };
  const key = JSON.stringify([wanted, economy.draft_at]);
  if (key === loaded) return;
  loaded = key;
  put(
    tabs,
    ...sheets.map(({ id, name }) =>
      button(name, () => turnTo({ sheet: id, first: 0 }), { "aria-pressed": `${id === wanted.sheet}` }),
    ),
  );
  /** @type {SheetPage} */
  const answer = await ask("sheet", () => ({ document: economy.id, ...wanted }));
  if (key === loaded) render(answer);
}

on(["workspace", "view"], show);
on(["findings"], markRows);
