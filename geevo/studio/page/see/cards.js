// A card for each amount. Those of one name in several economies share it.
import { h, put } from "../dom.js";
import { colourOf } from "../store.js";
import { figure } from "../words.js";
import { courseChart, endChart } from "./charts.js";
import { isChanged, results } from "./runs.js";

/** @typedef {import("./charts.js").Series} Series */

const HEIGHT = 170;
const SHARE_OVER_TIME = 0.62;

/**
 * @param {Runs} runs
 * @param {Amount} now
 * @returns {Series}
 */
function seriesOf(runs, now) {
  const { document, name } = runs.members[now.member];
  const old = results.saved;
  const saved =
    old && old.steps === runs.steps && isChanged(document)
      ? old.amounts.find(
          ({ member, label }) => label === now.label && old.members[member].document === document,
        )
      : undefined;
  const differs =
    saved && (saved.mean.some((value, i) => value !== now.mean[i]) || `${saved.counts}` !== `${now.counts}`);
  return { colour: colourOf(document), name, now, saved: differs ? saved : undefined };
}

/**
 * @param {Runs} runs
 * @returns {Series[][]}
 */
export function families(runs) {
  /** @type {Series[][]} */
  const all = [];
  for (const amount of runs.amounts) {
    const family = all.find(
      (own) => own[0].now.label === amount.label && own.every(({ now }) => now.member !== amount.member),
    );
    if (family) family.push(seriesOf(runs, amount));
    else all.push([seriesOf(runs, amount)]);
  }
  return all;
}

/**
 * @param {Series} series
 * @param {number | null} step null for the last
 * @param {boolean} isNamed
 */
function legendRow({ colour, name, now, saved }, step, isNamed) {
  const at = step === null ? now.steps.length - 1 : now.steps.indexOf(step);
  const spread =
    now.has_spread &&
    now.p5[at] !== now.p95[at] &&
    `9 in 10 runs: ${figure(now.p5[at])} to ${figure(now.p95[at])}`;
  return h(
    "p",
    { class: `legend ${colour}` },
    h("i", { class: "dot" }),
    isNamed && h("span", {}, name),
    h("strong", {}, figure(now.mean[at])),
    spread && h("span", { class: "hint" }, spread),
    saved && h("span", { class: "was" }, `saved ${figure(saved.mean[at])}`),
  );
}

/**
 * @param {Series[]} family
 * @param {number} width
 * @param {{isNamed: boolean, hasEnd: boolean, height: number}} style
 */
function card(family, width, { isNamed, hasEnd, height }) {
  const when = h("span", { class: "hint" });
  const legend = h("div");
  const point = (/** @type {number | null} */ step) => {
    put(when, step === null ? "at the end" : `after step ${figure(step)}`);
    put(legend, ...family.map((series) => legendRow(series, step, isNamed)));
  };
  point(null);
  const ending = family.filter(({ now }) => now.values.length);
  const spreads =
    hasEnd && ending.some(({ now, saved }) => now.values.length > 1 || (saved && saved.values.length > 1));
  const first = Math.round(spreads ? width * SHARE_OVER_TIME : width);
  return h(
    "article",
    { class: "amount", "data-amount": family[0].now.label },
    h("h3", {}, family[0].now.label, when),
    h(
      "div",
      { class: "charts" },
      courseChart(family, { width: first, height }, point),
      spreads && endChart(ending, { width: width - first, height }),
    ),
    legend,
  );
}

/**
 * @param {Series[]} family
 * @param {number} width
 * @param {boolean} isNamed
 */
export function amountCard(family, width, isNamed) {
  return card(family, width, { isNamed, hasEnd: true, height: HEIGHT });
}

/**
 * For the inspector: of that node, or without one of the economy's first amount.
 * @param {number} id
 * @param {string} [node]
 */
export function miniature(id, node) {
  const runs = results.isStale ? null : results.now;
  const amount =
    runs &&
    runs.amounts.find((own) => runs.members[own.member].document === id && (!node || own.node === node));
  return (
    runs &&
    amount &&
    card([{ ...seriesOf(runs, amount), saved: undefined }], 246, {
      isNamed: false,
      hasEnd: false,
      height: 110,
    })
  );
}
