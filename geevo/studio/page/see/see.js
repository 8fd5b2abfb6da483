// The view See: sliders, and the charts that follow them.
import { h, labelled, messageList, offer, put } from "../dom.js";
import { look, on, store, studied } from "../store.js";
import { counted, figure } from "../words.js";
import { amountCard, families } from "./cards.js";
import * as measures from "./measures.js";
import { filterAmounts, results } from "./runs.js";
import { settingsBar } from "./settings.js";
import * as sliders from "./sliders.js";

const KEY = "The line is the average; the bands hold 5 and 9 in 10 runs. The bars show how the runs end.";
const MIN_CARD_WIDTH = 460;
/** A card's padding and border, and the gap between two. */
const [CARD_FRAME, GAP] = [30, 14];

const runs = offer(
  h("select", { name: "runs", onchange: () => look({ runs: Number(runs.value) }) }),
  [100, 1000, 10000, 100000].map((count) => [`${count}`, figure(count)]),
  `${store.runs}`,
);
/** @type {HTMLInputElement} */
const search = h("input", {
  type: "search",
  placeholder: "Find an amount",
  "aria-label": "Find an amount",
  oninput: () => filterAmounts(search.value.trim()),
});
const messages = h("div", { class: "messages" });
const cards = h("div", { class: "amounts" });
const footnote = h("p", { class: "hint" });
const page = h("div", { class: "results" }, messages, measures.element, cards, footnote);

export const element = h(
  "section",
  { class: "see" },
  sliders.element,
  h(
    "div",
    { class: "middle" },
    settingsBar(labelled("Runs", runs), h("span", { class: "spacer" }), search, measures.addButton),
    page,
  ),
);

/** @param {Runs} own */
function describe(own) {
  const left = own.amount_count - own.amounts.length;
  const basis = own.runs
    ? `${counted(own.runs, "run")} of ${counted(own.steps, "step")}. ${KEY}`
    : `${counted(own.steps, "step")}. Nothing is left to chance, so every run is the same.`;
  return [
    basis,
    cards.querySelector(".saved") && "Dashes are the saved version.",
    own.players,
    left > 0 && `${counted(left, "more amount")} can be found by name.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function show() {
  if (element.hidden || !cards.clientWidth) return;
  const own = results.now;
  const columns = Math.max(1, Math.floor((cards.clientWidth + GAP) / (MIN_CARD_WIDTH + GAP)));
  const width = Math.floor((cards.clientWidth + GAP) / columns) - GAP - CARD_FRAME;
  page.classList.toggle("stale", results.isStale);
  page.classList.toggle("slow", results.isSlow);
  search.hidden = !search.value && (!own || own.amount_count <= 12);
  cards.style.gridTemplateColumns = `repeat(${columns}, 1fr)`;
  put(messages, ...messageList(results.messages.filter(({ severity }) => severity !== "note").slice(0, 4)));
  put(
    cards,
    ...(own ? families(own).map((family) => amountCard(family, width, own.members.length > 1)) : []),
  );
  put(
    footnote,
    own && own.amounts.length
      ? describe(own)
      : studied().length && !own
        ? ""
        : "There is nothing to chart yet. Draw a pool, and something that fills it.",
  );
}

new ResizeObserver(() => requestAnimationFrame(show)).observe(page);
on(["runs"], show);
