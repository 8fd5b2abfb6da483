// An amount over time with its bands, and how it ends as a histogram.
import { svg } from "../dom.js";
import { shortFigure } from "../words.js";

/**
 * One economy's amount, and its saved version's if that differs.
 * @typedef {{colour: string, name: string, now: Amount, saved?: Amount}} Series
 */
/** @typedef {{low: number, high: number, ticks: number[], at: (value: number) => number}} Scale */
/** @typedef {{width: number, height: number}} Size */

const MARGIN = { left: 42, right: 12, top: 8, bottom: 22 };
const MAX_BARS = 24;

/**
 * The next of 1, 2 and 5 times a power of ten.
 * @param {number} size
 */
export function roundStep(size) {
  const power = 10 ** Math.floor(Math.log10(size));
  return power * ([1, 2, 5].find((factor) => factor * power >= size * (1 - 1e-9)) || 10);
}

/**
 * @param {number} low
 * @param {number} high
 * @param {[number, number]} pixels
 * @param {number} count of ticks, about
 * @returns {Scale}
 */
function scale(low, high, [from, to], count) {
  const span = high - low || 1;
  const step = roundStep(span / count);
  const first = Math.ceil(low / step - 1e-9);
  const ticks = Array.from(
    { length: Math.floor((low + span) / step + 1e-9) - first + 1 },
    (_, i) => (first + i) * step,
  );
  return {
    low,
    high,
    ticks,
    at: (value) => Math.round(10 * (from + ((value - low) / span) * (to - from))) / 10,
  };
}

/**
 * @param {Size} size
 * @param {Scale} x
 * @param {Scale | null} y
 */
function axes({ width, height }, x, y) {
  const base = height - MARGIN.bottom;
  return svg(
    "g",
    { class: "axes" },
    ...(y ? y.ticks : []).flatMap((tick) =>
      y
        ? [
            svg("path", { d: `M${MARGIN.left} ${y.at(tick)}H${width - MARGIN.right}` }),
            svg("text", { class: "left", x: MARGIN.left - 6, y: y.at(tick) + 4 }, shortFigure(tick)),
          ]
        : [],
    ),
    svg("path", { class: "base", d: `M${y ? MARGIN.left : MARGIN.right} ${base}H${width - MARGIN.right}` }),
    ...x.ticks.map((tick) => svg("text", { x: x.at(tick), y: base + 15 }, shortFigure(tick))),
  );
}

/** @param {Series[]} all */
function amountsOf(all) {
  return all.flatMap(({ now, saved }) => (saved ? [now, saved] : [now]));
}

/**
 * @param {Series[]} all
 * @param {Size} size
 * @param {(step: number | null) => void} onPoint
 */
export function courseChart(all, size, onPoint) {
  const values = amountsOf(all).flatMap(({ p5, p95, mean }) => [...p5, ...p95, ...mean]);
  const x = scale(
    0,
    Math.max(...all[0].now.steps),
    [MARGIN.left, size.width - MARGIN.right],
    size.width / 70,
  );
  const y = scale(
    Math.min(0, ...values),
    Math.max(0, ...values) * 1.04,
    [size.height - MARGIN.bottom, MARGIN.top],
    size.height / 30,
  );
  const points = (/** @type {Amount} */ { steps }, /** @type {number[]} */ own) =>
    own.map((value, i) => `${x.at(steps[i])} ${y.at(value)}`);
  const band = (/** @type {Amount} */ amount, /** @type {number[]} */ low, /** @type {number[]} */ high) =>
    svg("path", {
      class: "band",
      d: `M${[...points(amount, low), ...points(amount, high).reverse()].join("L")}z`,
    });
  const line = (/** @type {Amount} */ amount, /** @type {string} */ kind) =>
    svg("path", { class: kind, d: `M${points(amount, amount.mean).join("L")}` });
  const cursor = svg("path", { class: "cursor" });
  const chart = svg(
    "svg",
    { class: "chart course", ...size, role: "img", "aria-label": "Over the steps" },
    axes(size, x, y),
    ...all.map(({ colour, now, saved }) =>
      svg(
        "g",
        { class: colour },
        band(now, now.p5, now.p95),
        band(now, now.p25, now.p75),
        saved && line(saved, "saved"),
        line(now, "mean"),
      ),
    ),
    cursor,
  );
  chart.addEventListener("pointermove", (event) => {
    const distance = (/** @type {number} */ step) =>
      Math.abs(x.at(step) - event.clientX + chart.getBoundingClientRect().x);
    const nearest = all[0].now.steps.reduce((best, step) => (distance(step) < distance(best) ? step : best));
    cursor.setAttribute("d", `M${x.at(nearest)} ${MARGIN.top}V${size.height - MARGIN.bottom}`);
    onPoint(nearest);
  });
  chart.addEventListener("pointerleave", () => (cursor.removeAttribute("d"), onPoint(null)));
  return chart;
}

/**
 * Whole numbers get bars of a whole width, centred on them.
 * @param {Amount[]} amounts
 */
function binsFor(amounts) {
  const values = amounts.flatMap((amount) => amount.values);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const isWhole = values.every(Number.isInteger);
  const width = Math.max(isWhole ? 1 : 0, roundStep((high - low || Math.abs(low) || 1) / MAX_BARS));
  const start = width * (Math.floor(low / width) - 1) - (isWhole ? 0.5 : 0);
  return { start, width, count: Math.floor((high - start) / width) + 2 };
}

/**
 * The share of the runs in each bar.
 * @param {Amount} amount
 * @param {ReturnType<typeof binsFor>} bins
 */
function sharesOf({ values, counts }, { start, width, count }) {
  const total = counts.reduce((sum, own) => sum + own, 0);
  const shares = Array.from({ length: count }, () => 0);
  values.forEach((value, i) => (shares[Math.floor((value - start) / width)] += counts[i] / total));
  return shares;
}

/**
 * Each series is as tall as the chart, so that a sure value does not flatten the others.
 * @param {Series[]} all
 * @param {Size} size
 */
export function endChart(all, size) {
  const bins = binsFor(amountsOf(all));
  const x = scale(
    bins.start,
    bins.start + bins.count * bins.width,
    [MARGIN.right, size.width - MARGIN.right],
    size.width / 34,
  );
  const base = size.height - MARGIN.bottom;
  const shares = all.map(({ now }) => sharesOf(now, bins));
  /** Economies that end in the same bin stand side by side in it. */
  const bars = (/** @type {number[]} */ own, /** @type {string} */ kind) => {
    const outlines = own.map((share, bin) => {
      const sharing = shares.includes(own) ? shares.filter((other) => other[bin]) : [own];
      const edge = (/** @type {number} */ side) =>
        x.at(bins.start + (bin + (sharing.indexOf(own) + side) / sharing.length) * bins.width);
      const top = base - Math.max(1, (share / Math.max(...own)) * (base - MARGIN.top));
      return share ? `M${edge(0)} ${base}V${top}H${edge(1) - 0.7}V${base}` : "";
    });
    return svg("path", { class: kind, d: outlines.join("") });
  };
  return svg(
    "svg",
    { class: "chart end", ...size, role: "img", "aria-label": "How the runs end" },
    axes(size, x, null),
    ...all.map(({ colour, saved }, place) =>
      svg("g", { class: colour }, saved && bars(sharesOf(saved, bins), "saved"), bars(shares[place], "bars")),
    ),
  );
}
