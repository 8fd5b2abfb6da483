// What a balance may change, and within which ranges: the study's --vary and --lock.
import { button, h, put, showValue } from "../dom.js";
import { entry } from "../entry.js";
import { removeButton } from "../see/measures.js";
import { results } from "../see/runs.js";
import { knobsCalled } from "../see/sliders.js";
import { changeStudy, colourOf, on, store } from "../store.js";
import { counted, figure, knobTitle } from "../words.js";

/**
 * Each knob that may change, with its range as it is typed, or "".
 * @typedef {Map<string, string>} Choice
 */

const search = h("input", {
  type: "search",
  placeholder: "Find a knob",
  "aria-label": "Find a knob",
  oninput: () => render(),
});
const body = h("tbody");
const others = h("div");
const count = h("span", { class: "hint" });

export const element = h(
  "div",
  { class: "column" },
  h("h2", {}, h("span", { class: "number" }, "2"), "What may change"),
  h(
    "div",
    { class: "phrase" },
    search,
    button("All", () => chooseFound(true)),
    button("None", () => chooseFound(false)),
    count,
  ),
  others,
  h(
    "table",
    { class: "varied" },
    h("thead", {}, h("tr", {}, ...["Knob", "Now", "From", "To"].map((title) => h("th", {}, title)))),
    body,
  ),
);

/**
 * A study file may leave out the economy's name.
 * @param {string} text of --vary or --lock
 */
function knobNamed(text) {
  const [name] = text.split("=");
  const found = (results.knobs ? results.knobs.knobs : []).filter(
    (knob) => knob.name === name || knob.name.endsWith(`.${name}`),
  );
  return found.length === 1 ? found[0] : undefined;
}

function usualKnobs() {
  return (results.knobs ? results.knobs.knobs : []).filter((knob) => knob.is_varied).map(({ name }) => name);
}

/**
 * @param {Study} study
 * @returns {Choice}
 */
function choiceOf({ vary = [], lock = [] }) {
  /** @type {Choice} */
  const choice = new Map(vary.length ? [] : usualKnobs().map((name) => [name, ""]));
  for (const text of vary) {
    const knob = knobNamed(text);
    if (knob) choice.set(knob.name, text.split("=")[1] || "");
  }
  for (const knob of lock.map(knobNamed)) if (knob) choice.delete(knob.name);
  return choice;
}

/**
 * As few lines as say it: what the files would vary anyway needs none.
 * @param {(choice: Choice) => void} change
 */
function changeChoice(change) {
  return changeStudy((study) => {
    const choice = choiceOf(study);
    change(choice);
    const [vary, lock] = [study.vary, study.lock].map((texts = []) =>
      texts.filter((text) => !knobNamed(text)),
    );
    const usual = usualKnobs();
    const isUsual = !vary.length && [...choice].every(([name, range]) => !range && usual.includes(name));
    if (isUsual && (!choice.size || 2 * choice.size >= usual.length))
      return { vary, lock: [...lock, ...usual.filter((name) => !choice.has(name))] };
    return {
      vary: [...vary, ...[...choice].map(([name, range]) => (range ? `${name}=${range}` : name))],
      lock,
    };
  });
}

/** @param {boolean} isChosen */
function chooseFound(isChosen) {
  const found = results.knobs ? knobsCalled(results.knobs, search.value).found : [];
  return changeChoice((choice) => {
    for (const { name, is_locked } of found) {
      if (!isChosen) choice.delete(name);
      else if (!is_locked && !choice.has(name)) choice.set(name, "");
    }
  });
}

/** @type {((all: Knob[], choice: Choice) => void)[]} */
let updaters = [];
let signature = "";

/** @param {Knob} knob */
function row(knob) {
  const { name } = knob;
  /** @type {HTMLInputElement} */
  const box = h("input", {
    type: "checkbox",
    onchange: () => changeChoice((choice) => (box.checked ? choice.set(name, "") : choice.delete(name))),
  });
  /** @returns {Promise<void>} */
  const setRange = () => {
    const range = ends.some(({ value }) => value.trim())
      ? ends.map(({ value, placeholder }) => value.trim() || placeholder).join("..")
      : "";
    return changeChoice((choice) => choice.set(name, range));
  };
  const ends = ["from", "to"].map((end) =>
    entry({ "aria-label": `${knobTitle(knob)}, ${end}`, name: end, size: 5 }, setRange),
  );
  const value = h("td");
  updaters.push((all, choice) => {
    const now = all.find((own) => own.name === name) || knob;
    box.checked = choice.has(name);
    put(value, figure(now.value));
    [now.search_min, now.search_max].forEach((usual, end) => {
      ends[end].placeholder = usual === undefined ? "" : `${usual}`;
      showValue(ends[end], (choice.get(name) || "").split("..")[end] || "");
    });
  });
  return h(
    "tr",
    { "data-knob": name },
    h("th", {}, h("label", { class: "flag" }, box, knobTitle(knob))),
    value,
    ...ends.map((end) => h("td", {}, end)),
  );
}

/**
 * @param {Knobs} all
 * @param {Knob[]} shown
 */
function rows(all, shown) {
  return all.members.flatMap(({ document, name }, member) => [
    all.members.length > 1 &&
      h(
        "tr",
        { class: `group ${colourOf(document)}` },
        h("th", { colspan: 4 }, h("i", { class: "dot" }), name),
      ),
    ...shown.filter((knob) => knob.member === member).map(row),
  ]);
}

function render() {
  const all = results.knobs;
  const { found, shown } = all ? knobsCalled(all, search.value) : { found: [], shown: [] };
  const next = JSON.stringify([all && all.members, shown.map(({ name }) => name)]);
  if (next !== signature) {
    [signature, updaters] = [next, []];
    put(body, ...(all ? rows(all, shown) : []));
  }
  const choice = choiceOf(store.work.study);
  for (const update of updaters) update(shown, choice);
  const listed = found.length > shown.length && `; ${shown.length} of ${found.length} listed`;
  put(count, `${counted(choice.size, "knob")} chosen`, listed);
  // Such as a pattern from a study file, or a knob that has since been renamed.
  put(
    others,
    ...["vary", "lock", "keep-order"].flatMap((option) =>
      (store.work.study[option] || [])
        .filter((text) => all && (option === "keep-order" || !knobNamed(text)))
        .map((text) =>
          h(
            "div",
            { class: "tile" },
            h("p", {}, h("code", {}, `${option} ${text}`), removeButton(option, text)),
          ),
        ),
    ),
  );
}

on(["workspace", "knobs"], render);
