// The tiles above the charts: how the goals stand, and the designer's measures.
import { withCompletion } from "../complete.js";
import { question } from "../dialogs.js";
import { button, h, iconButton, labelled, put } from "../dom.js";
import { changeStudy, emit, on, studyTexts } from "../store.js";
import { figure } from "../words.js";
import { measureNames, Phrase } from "./phrase.js";
import { isChanged, isObjective, results } from "./runs.js";

const VERDICT_WORDS = { met: "met", open: "too close to tell", not_met: "not met" };

const nameField = h("input", { name: "measure-name", required: true, spellcheck: "false" });
const formulaField = h("input", {
  name: "measure",
  required: true,
  spellcheck: "false",
  autocomplete: "off",
});
const completing = withCompletion(formulaField, measureNames);
const phrase = new Phrase(() => {
  if (phrase.element.isConnected && document.activeElement === formulaField) return;
  nameField.value = phrase.name();
  formulaField.value = phrase.text();
});

/**
 * @param {string} option
 * @param {string} text
 */
export function addToStudy(option, text) {
  return changeStudy((study) => ({ [option]: [...new Set([...(study[option] || []), text])] }));
}

/**
 * @param {string} option
 * @param {string} text
 */
export function removeButton(option, text) {
  return iconButton("close", `Remove ${text}`, () =>
    changeStudy((study) => ({ [option]: study[option].filter((own) => own !== text) })),
  );
}

async function addMeasure() {
  const content = [phrase.element, labelled("Formula", completing), labelled("Name, for goals", nameField)];
  if ((await question("Add a measure", content, ["Cancel", "Add"])) === "Add")
    await addToStudy("measure", `${nameField.value.trim()}: ${formulaField.value.trim()}`);
}

/**
 * How a goal stands in the latest runs. One that joins several is as good as its worst.
 * @param {string} goal
 */
export function verdictOf(goal) {
  const runs = results.isStale ? null : results.now;
  const bare = (/** @type {string} */ text) => text.replace(/\s/g, "");
  const own = (runs ? runs.goals : []).filter(
    ({ text }) => bare(goal).includes(bare(text)) || bare(text).includes(bare(goal)),
  );
  const same = own.filter(({ text }) => bare(text) === bare(goal));
  const worst = ["not_met", "open", "met"].flatMap((kind) =>
    (same.length ? same : own).filter(({ verdict }) => verdict === kind),
  )[0];
  if (!worst)
    return { chip: h("span", { class: "chip" }, isObjective(goal) ? "aim" : "not judged"), detail: "" };
  return {
    chip: h("span", { class: `chip ${worst.verdict}` }, VERDICT_WORDS[worst.verdict]),
    detail: [worst.margin, worst.verdict !== "not_met" && worst.doubt].filter(Boolean).join("; "),
  };
}

/** @param {string} goal */
function goalTile(goal) {
  const { chip, detail } = verdictOf(goal);
  return h(
    "div",
    { class: "tile goal" },
    h("p", {}, h("code", {}, goal), chip),
    h("p", { class: "hint" }, detail),
  );
}

/**
 * @param {string} text
 * @param {number} place
 */
function measureTile(text, place) {
  const { now, saved, isStale } = results;
  const own = now && !isStale ? now.measures[place] : undefined;
  const old =
    saved && saved.members.some(({ document }) => isChanged(document)) ? saved.measures[place] : undefined;
  const interval = own && own.low !== own.high && `95% interval ${figure(own.low)} to ${figure(own.high)}`;
  return h(
    "div",
    { class: "tile measure" },
    h("p", {}, h("span", { title: text }, text.split(":")[0]), removeButton("measure", text)),
    h(
      "p",
      {},
      h("strong", {}, figure(own && own.value)),
      own && old && old.value !== own.value && h("span", { class: "was" }, `saved ${figure(old.value)}`),
    ),
    h("p", { class: "hint" }, [interval, own && own.remark].filter(Boolean).join("; ")),
  );
}

export const element = h("div", { class: "tiles" });
export const addButton = button("Add a measure", () => (emit("knobs"), addMeasure()));

on(["workspace", "runs"], () => {
  put(
    element,
    ...studyTexts("goal")
      .filter((goal) => !isObjective(goal))
      .map(goalTile),
    ...studyTexts("measure").map(measureTile),
  );
});
