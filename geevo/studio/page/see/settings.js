// What See and Balance both ask first: which economies, for how long, and who plays.
import { h, labelled, offer, put, showValue } from "../dom.js";
import { entry } from "../entry.js";
import { colourOf, look, on, setOption, store, studyText } from "../store.js";
import { baseName, quoted } from "../words.js";
import { results } from "./runs.js";

const MAX_OBJECTIVES = 30;

/**
 * A field for one option of the study.
 * @param {string} option
 * @param {string} placeholder
 */
export function optionField(option, placeholder) {
  const input = entry({ name: option, placeholder, size: 6 }, (text) => setOption(option, text));
  on(["workspace", "view"], () => showValue(input, studyText(option)));
  return input;
}

/**
 * What a best player may be after.
 * @param {Subject[]} subjects
 * @returns {[string, string][]}
 */
export function objectives(subjects) {
  const likely = subjects
    .filter((own) => own.has_amount)
    .sort((a, b) => Number(b.is_product) - Number(a.is_product));
  const byName = (/** @type {string} */ name) => Number(/^(damage|score|gold)$/i.test(name));
  return [...new Set(likely.map(({ name }) => name))]
    .sort((a, b) => byName(b) - byName(a))
    .slice(0, MAX_OBJECTIVES)
    .map((name) => [`maximize ${quoted(name)}`, `the most ${name}`]);
}

function playerField() {
  /** @type {HTMLSelectElement} */
  const list = h("select", { name: "play", onchange: () => setOption("play", list.value) });
  const field = labelled("Player", list);
  on(["workspace", "view", "knobs"], () => {
    const play = studyText("play");
    /** @type {[string, string][]} */
    const best = objectives(results.knobs ? results.knobs.subjects : []).map(([value, text]) => [
      value,
      `Best, for ${text}`,
    ]);
    /** @type {[string, string][]} */
    const options = [["", "Default"], ["random", "Random"], ...best];
    offer(list, options.some(([value]) => value === play) ? options : [...options, [play, play]], play);
    field.hidden = !play && !(results.knobs && results.knobs.has_choices);
  });
  return field;
}

function economyBoxes() {
  const boxes = h("div", { class: "economies" });
  let signature = "";
  const box = (/** @type {Economy} */ { id, path }) =>
    h(
      "label",
      { class: `flag ${colourOf(id)}` },
      h("input", {
        type: "checkbox",
        checked: !store.setAside.includes(id),
        onchange: () =>
          look({
            setAside: store.setAside.includes(id)
              ? store.setAside.filter((own) => own !== id)
              : [...store.setAside, id],
          }),
      }),
      baseName(path),
    );
  on(["workspace", "view"], () => {
    const { documents } = store.work;
    const next = JSON.stringify([
      documents.map(({ id, path }) => [id, path]),
      boxes.contains(document.activeElement) || store.setAside,
    ]);
    if (next !== signature)
      put(boxes, ...(documents.length > 1 || store.setAside.length ? documents.map(box) : []));
    signature = next;
  });
  return boxes;
}

/** @param {import("../dom.js").Child[]} others */
export function settingsBar(...others) {
  return h(
    "div",
    { class: "bar settings" },
    economyBoxes(),
    labelled("Steps", optionField("steps", "30")),
    playerField(),
    ...others,
  );
}
