// The goals, and a sentence of lists from which to make another.
import { withCompletion } from "../complete.js";
import { h, messageList, offer, put } from "../dom.js";
import { addToStudy, removeButton, verdictOf } from "../see/measures.js";
import { measureNames, Phrase } from "../see/phrase.js";
import { results } from "../see/runs.js";
import { on, studyTexts } from "../store.js";

/**
 * A is the measure, and B and C are what it is held against.
 * @type {[string, string][]}
 */
const RELATIONS = [
  ["A = B", "the same as"],
  ["A >= B", "at least"],
  ["A <= B", "at most"],
  ["A in B..C", "between"],
  ["maximize A", "as high as possible"],
  ["minimize A", "as low as possible"],
];

const relation = offer(
  h("select", { name: "relation", "aria-label": "Relation", onchange: compose }),
  RELATIONS,
);
const other = h("select", {
  name: "other",
  "aria-label": "Compared with",
  onchange: () => ((isOtherChosen = true), compose()),
});
const first = h("input", { name: "target", value: "100", size: 6, "aria-label": "Target", oninput: compose });
const second = h("input", {
  name: "upper",
  value: "200",
  size: 6,
  "aria-label": "Upper end",
  oninput: compose,
});
const and = h("span", {}, "and");
const text = h("input", {
  name: "goal",
  "aria-label": "The goal as text",
  required: true,
  spellcheck: "false",
  autocomplete: "off",
});
const phrase = new Phrase(compose);
const list = h("div", { class: "goal-list" });
const messages = h("div");
let isOtherChosen = false;

/** Most often, one class is to match the same amount of another. */
function offerOthers() {
  const own = phrase.subject.value;
  const others = phrase.subjects().filter(([value]) => value !== own);
  const ending = (/** @type {string} */ name) => name.slice(name.indexOf("."));
  const twin = others.find(([value]) => ending(value) === ending(own));
  offer(other, [["", "a number"], ...others], isOtherChosen ? other.value : twin ? twin[0] : "");
}

function compose() {
  const form = relation.value;
  offerOthers();
  other.hidden = !form.endsWith("B");
  first.hidden = !form.includes("B") || (!other.hidden && Boolean(other.value));
  and.hidden = second.hidden = !form.includes("C");
  /** @type {Record<string, string>} */
  const parts = {
    A: phrase.text(),
    B: first.hidden ? phrase.text(other.value) : first.value.trim(),
    C: second.value.trim(),
  };
  if (document.activeElement !== text) text.value = parts.A && form.replace(/[ABC]/g, (mark) => parts[mark]);
}

/** @param {Event} event */
function add(event) {
  event.preventDefault();
  if (text.value.trim()) addToStudy("goal", text.value.trim());
}

export const element = h(
  "div",
  { class: "column" },
  h("h2", {}, h("span", { class: "number" }, "1"), "What should hold"),
  list,
  messages,
  h(
    "form",
    { class: "builder", onsubmit: add },
    phrase.element,
    h("div", { class: "phrase" }, h("span", {}, "should be"), relation, other, first, and, second),
    h("div", { class: "phrase" }, withCompletion(text, measureNames), h("button", {}, "Add goal")),
  ),
);

/** @param {string} goal */
function row(goal) {
  const { chip, detail } = verdictOf(goal);
  return h(
    "div",
    { class: "tile goal" },
    h("p", {}, h("code", {}, goal), chip, removeButton("goal", goal)),
    detail && h("p", { class: "hint" }, detail),
  );
}

on(["workspace", "runs"], () => {
  const goals = studyTexts("goal");
  put(
    list,
    ...goals.map(row),
    !goals.length && h("p", { class: "hint" }, "Put a goal together below. Its text can also be typed."),
  );
  put(messages, ...messageList(results.messages.filter(({ severity }) => severity === "error").slice(0, 3)));
});
