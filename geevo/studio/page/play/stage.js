// The graph of a run: amounts in the nodes, and tokens along the edges.
import { put, svg } from "../dom.js";
import { Canvas } from "../graph/canvas.js";
import { along } from "../graph/routes.js";
import { shortFigure } from "../words.js";

const MAX_TOKENS = 120;
const PATH_POINTS = [0, 0.2, 0.4, 0.6, 0.8, 1];

export const stage = new Canvas("The run on the economy's graph");
stage.frame.classList.add("playing");
stage.frame.addEventListener("pointerdown", (event) => stage.viewport.pan(event));

/**
 * @param {Holdings} now
 * @param {Frame} frame
 * @param {Offer | undefined} offer
 */
export function showAmounts(now, frame, offer) {
  const ready = new Set(
    offer ? offer.options.filter((option) => option.is_ready).map(({ node }) => node) : [],
  );
  stage.nodeElements.forEach((element, index) => {
    const { kind } = stage.nodes[index];
    const inside = element.querySelector(".inside");
    if (inside && /pool|drain|register/.test(kind)) put(inside, shortFigure(now.held[index] || 0));
    element.classList.toggle("fired", kind === "converter" && frame.fired[index] > 0);
    element.classList.toggle("ready", ready.has(index));
  });
  stage.edgeElements.forEach((element, index) =>
    element.classList.toggle("carrying", frame.moved[index] > 0),
  );
}

/**
 * @param {Frame} frame
 * @param {number} duration in ms
 */
export function sendTokens(frame, duration) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const edges = [...stage.graph.edges.keys()].filter((index) => frame.moved[index] > 0).slice(0, MAX_TOKENS);
  put(
    stage.layers.above,
    ...edges.map((index) => {
      const token = svg(
        "g",
        { class: "token" },
        svg("circle", { r: 11 }),
        svg("text", { y: 3.5 }, shortFigure(frame.moved[index])),
      );
      const way = PATH_POINTS.map((t) => along(stage.routes[index], t)).map(({ x, y }) => ({
        transform: `translate(${x}px, ${y}px)`,
      }));
      token
        .animate(way, { duration, easing: "ease-in-out" })
        .addEventListener("finish", () => token.remove());
      return token;
    }),
  );
}
