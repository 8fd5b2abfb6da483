// A slider for each knob. While one is held the charts follow; letting go makes it an edit.
import { h, put, showValue } from "../dom.js";
import { entry } from "../entry.js";
import { colourOf, on } from "../store.js";
import { counted, knobTitle } from "../words.js";
import { roundStep } from "./charts.js";
import { isPreviewed, preview, results, setKnobs } from "./runs.js";

const MAX_SHOWN = 80;

const search = h("input", {
  type: "search",
  placeholder: "Find a knob",
  "aria-label": "Find a knob",
  oninput: () => render(),
});
const list = h("div");
export const element = h(
  "aside",
  { class: "knobs", "aria-label": "Knobs" },
  h("h2", {}, "Knobs"),
  search,
  list,
);

/** @type {Map<string, (knob: Knob) => void>} */
const updaters = new Map();
let signature = "";

/**
 * The file's limits, or else room to go a few times as high.
 * @param {Knob} knob
 */
function rangeOf({ value, min, max, increment, is_chance }) {
  const reach =
    is_chance && value <= 1 ? 1 : roundStep(Math.max(Number.isInteger(value) ? 10 : 0, 3 * Math.abs(value)));
  const low = Math.min(value, min === null ? (value < 0 ? -reach : 0) : min);
  const high = Math.max(value, max === null ? reach : max);
  const last = 10 ** -(`${value}`.split(".")[1] || "").length;
  const fine = roundStep((high - low || 1) / 200);
  return {
    min: low,
    max: high,
    step: increment || (Number.isInteger(value) && high - low > 1 ? 1 : Math.min(last, fine)),
  };
}

/** @param {Knob} knob */
function slider(knob) {
  const title = knobTitle(knob);
  const range = h("input", { type: "range", "aria-label": title, ...rangeOf(knob) });
  const typed = entry({ "aria-label": `${title}, as a number`, inputmode: "decimal" }, (text) =>
    setKnobs([[knob.name, text]]),
  );
  range.addEventListener("input", () => {
    showValue(typed, range.value);
    preview(knob.name, range.valueAsNumber);
  });
  // A slider that is let go where it began sends no change.
  for (const event of ["change", "pointerup"])
    range.addEventListener(
      event,
      () => isPreviewed(knob.name) && setKnobs([[knob.name, range.valueAsNumber]]),
    );
  updaters.set(knob.name, (now) => {
    if (isPreviewed(knob.name)) return;
    range.value = `${now.value}`;
    if (range.valueAsNumber !== now.value) Object.assign(range, rangeOf(now), { value: now.value });
    showValue(typed, `${now.value}`);
  });
  return h("div", { class: "knob", "data-knob": knob.name }, h("span", { title }, title), typed, range);
}

/**
 * @param {Knobs} all
 * @param {Knob[]} shown
 * @param {number} left out
 */
function groups(all, shown, left) {
  const own = all.members.map(({ document, name }, member) =>
    h(
      "div",
      { class: colourOf(document) },
      all.members.length > 1 && h("h3", {}, h("i", { class: "dot" }), name),
      ...shown.filter((knob) => knob.member === member).map(slider),
    ),
  );
  return [
    ...own,
    left > 0 &&
      h("p", { class: "hint" }, `${counted(left, "more knob")}: type a part of a name to find one.`),
    !all.knobs.length &&
      h(
        "p",
        { class: "hint" },
        "Every parameter, and every edge whose amount is a plain number, gets a slider here.",
      ),
  ];
}

/**
 * What the file locks comes last.
 * @param {Knobs} all
 * @param {string} text
 */
export function knobsCalled(all, text) {
  const found = all.knobs.filter((knob) =>
    `${knob.name} ${knob.label}`.toLowerCase().includes(text.trim().toLowerCase()),
  );
  const each = Math.ceil(MAX_SHOWN / all.members.length);
  const shown = all.members.flatMap((_, member) =>
    found
      .filter((knob) => knob.member === member)
      .sort((a, b) => Number(a.is_locked) - Number(b.is_locked))
      .slice(0, each),
  );
  return { found, shown };
}

function render() {
  const all = results.knobs;
  const { found, shown } = all ? knobsCalled(all, search.value) : { found: [], shown: [] };
  const next = JSON.stringify([
    all && all.members,
    shown.map(({ name, min, max, increment }) => [name, min, max, increment]),
  ]);
  search.hidden = !all || all.knobs.length < 20;
  if (next !== signature) {
    updaters.clear();
    put(list, ...(all ? groups(all, shown, found.length - shown.length) : []));
  }
  signature = next;
  for (const knob of shown) (updaters.get(knob.name) || String)(knob);
}

on(["knobs"], render);
