// The choice at which a run waits, and the best player's advice on it.
import { button, h, messageList, offer as fillList, put } from "../dom.js";
import { results } from "../see/runs.js";
import { objectives } from "../see/settings.js";
import { studyText } from "../store.js";

/** @typedef {import("./session.js").Session} Session */

export const objective = h("select", { name: "objective", "aria-label": "What the best player is after" });
const heading = h("h2");
const options = h("div", { class: "options" });
const advice = h("div", { class: "advice", role: "status" });
const asking = h("div", { class: "asking" });
export const element = h("div", { class: "offer", hidden: true }, heading, options, asking, advice);

/**
 * The study's own comes first.
 * @param {Session} session
 */
export function objectivesFor({ setup, labels }) {
  const all = results.knobs;
  const member = all ? all.members.findIndex(({ document }) => document === setup.document) : -1;
  const subjects =
    all && member >= 0
      ? all.subjects.filter((own) => own.member === member)
      : labels.map((name) => ({ member, name, has_amount: true, is_product: false }));
  const own = studyText("play");
  const listed = objectives(subjects);
  /** @type {[string, string][]} */
  const first = /^m/.test(own) ? [listed.find(([value]) => value === own) || [own, own]] : [];
  return [...first, ...listed.filter(([value]) => value !== own)];
}

/** @param {Played} answer */
function adviceWords({ offer, is_proven, messages }) {
  if (!offer) return messageList(messages);
  const move = offer.usual < 0 ? "would pass" : `would take ${offer.options[offer.usual].label}`;
  return [
    h(
      "p",
      {},
      h("strong", {}, `The best player${is_proven ? "" : " found"} ${move}.`),
      " ",
      h(
        "span",
        { class: "hint" },
        is_proven
          ? "It is proven that no one does better on average."
          : "That it is the best there is has not been proven.",
      ),
    ),
  ];
}

/**
 * @param {Session} session
 * @param {(place: number) => void} pick
 */
export function render(session, pick) {
  const offer = session.offer();
  fillList(
    objective,
    objectivesFor(session).map(([value, text]) => [value, `for ${text}`]),
  );
  element.hidden = !offer;
  if (!offer) return;
  const advised = session.advice && session.advice.offer ? session.advice.offer.usual : NaN;
  const option = (/** @type {string} */ label, /** @type {number} */ place, /** @type {boolean} */ isReady) =>
    h(
      "button",
      {
        type: "button",
        class: place === advised ? "advised" : "",
        disabled: !isReady,
        "data-option": label,
        onclick: () => pick(place),
      },
      h("kbd", {}, place < 9 ? `${place + 1}` : "·"),
      label,
    );
  put(heading, `Your pick: ${offer.choice}`);
  put(
    options,
    ...offer.options.map(({ label, is_ready }, place) => option(label, place, is_ready)),
    !offer.is_required && option("Pass", -1, true),
  );
  if (!asking.children.length)
    put(
      asking,
      button("Ask the best player", () => session.askAdvice(objective.value)),
      objective,
    );
  put(
    advice,
    ...(session.isAdvising
      ? [h("p", { class: "hint busy" }, "The best player is thinking…")]
      : session.advice
        ? adviceWords(session.advice)
        : []),
  );
}
