// Where along its edge a label stands, so that it covers no other.
import { along } from "./routes.js";

const SHARES = [0.5, 0.33, 0.67, 0.22, 0.78];
/** About a character wide, and half a line high. */
const CELL = 7;

/**
 * @param {Point} centre
 * @param {string} text
 */
function cellsOf({ x, y }, text) {
  const [left, top] = [Math.round(x / CELL - text.length / 2), Math.round(y / CELL)];
  return Array.from({ length: 2 * text.length }, (_, i) => `${left + (i >> 1)} ${top + (i & 1)}`);
}

/**
 * Per edge, the share of its way.
 * @param {import("./routes.js").Route[]} routes
 * @param {string[]} texts
 */
export function labelShares(routes, texts) {
  /** @type {Set<string>} */
  const taken = new Set();
  return routes.map((route, index) => {
    const cells = (/** @type {number} */ share) => cellsOf(along(route, share), texts[index]);
    const share = SHARES.find((own) => cells(own).every((cell) => !taken.has(cell))) || SHARES[0];
    for (const cell of cells(share)) taken.add(cell);
    return share;
  });
}

/**
 * @param {import("./routes.js").Route} route
 * @param {number} share
 */
export function labelPlace(route, share) {
  const { x, y } = share === SHARES[0] ? route.middle : along(route, share);
  return { x, y: y - 6 };
}
