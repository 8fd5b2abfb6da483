// The curves of edges. They bend to keep clear of one another, and of the nodes in their way.
import { extentOf, RADIUS } from "./shapes.js";

const TWIN_SPACING = 30;
const DETOURS = [0, 44, -44, 80, -80];
/** Edges times nodes. Beyond it they go straight. */
const MAX_WORK = 400000;

/** @typedef {{start: Point, control: Point, end: Point, middle: Point, path: string}} Route */

/**
 * @param {Pick<Route, "start" | "control" | "end">} route
 * @param {number} t
 * @returns {Point}
 */
export function along({ start, control, end }, t) {
  const mix = (/** @type {"x" | "y"} */ axis) =>
    (1 - t) ** 2 * start[axis] + 2 * t * (1 - t) * control[axis] + t ** 2 * end[axis];
  return { x: mix("x"), y: mix("y") };
}

/**
 * Where a line from its centre leaves the node, and its caption.
 * @param {GraphNode} node
 * @param {Point} towards
 */
function rim(node, towards) {
  const extent = extentOf(node);
  const [dx, dy] = [towards.x - node.x, towards.y - node.y];
  const passesCaption = node.kind !== "parameter" && dy > 1.6 * Math.abs(dx);
  const reach = Math.hypot(dx / (extent.x + 3), dy / (extent.y + (passesCaption ? 25 : 3))) || 1;
  return { x: node.x + dx / reach, y: node.y + dy / reach };
}

/**
 * @param {GraphNode} from
 * @param {GraphNode} to
 * @param {number} bend
 * @returns {Route}
 */
export function curve(from, to, bend) {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const control = {
    x: (from.x + to.x) / 2 + (2 * bend * (to.y - from.y)) / length,
    y: (from.y + to.y) / 2 - (2 * bend * (to.x - from.x)) / length,
  };
  const [start, end] = [rim(from, control), rim(to, control)];
  const path = `M${start.x} ${start.y}Q${control.x} ${control.y} ${end.x} ${end.y}`;
  return { start, control, end, middle: along({ start, control, end }, 0.5), path };
}

/**
 * @param {GraphNode} node
 * @param {number} rank
 * @returns {Route}
 */
function loop({ x, y }, rank) {
  const top = y - 70 - 24 * rank;
  const [start, end] = [
    { x: x - 13, y: y - 21 },
    { x: x + 14, y: y - 22 },
  ];
  const path = `M${start.x} ${start.y}C${x - 44} ${top} ${x + 44} ${top} ${end.x} ${end.y}`;
  return { start, control: { x, y: top - 20 }, end, middle: { x, y: top + 10 }, path };
}

/**
 * @param {Route} route
 * @param {GraphNode[]} others
 */
function countHits(route, others) {
  const points = [0.15, 0.25, 0.35, 0.43, 0.5, 0.57, 0.65, 0.75, 0.85].map((t) => along(route, t));
  return others.filter((node) =>
    points.some(({ x, y }) => Math.hypot(x - node.x, y - node.y - 6) < RADIUS + 12),
  ).length;
}

/**
 * @param {GraphNode} from
 * @param {GraphNode} to
 * @param {GraphNode[]} nodes
 */
function clearCurve(from, to, nodes) {
  const isNear = (/** @type {GraphNode} */ node) =>
    node !== from &&
    node !== to &&
    Math.abs(node.x - (from.x + to.x) / 2) < Math.abs(from.x - to.x) / 2 + 110 &&
    Math.abs(node.y - (from.y + to.y) / 2) < Math.abs(from.y - to.y) / 2 + 110;
  const others = nodes.filter(isNear);
  let best = { route: curve(from, to, 0), hits: Infinity };
  for (const bend of DETOURS) {
    const route = curve(from, to, bend);
    const hits = countHits(route, others);
    if (hits < best.hits) best = { route, hits };
    if (!hits) break;
  }
  return best.route;
}

/**
 * Per edge, the edges between the same two nodes, either way.
 * @param {GraphEdge[]} edges
 */
export function twinsOf(edges) {
  /** @type {Map<string, number[]>} */
  const pairs = new Map();
  return edges.map(({ from, to }, index) => {
    const key = `${Math.min(from, to)} ${Math.max(from, to)}`;
    const twins = pairs.get(key) || [];
    pairs.set(key, twins);
    twins.push(index);
    return twins;
  });
}

/**
 * @param {GraphNode[]} nodes
 * @param {GraphEdge[]} edges
 * @param {number} index
 * @param {number[]} twins
 */
export function routeOf(nodes, edges, index, twins) {
  const { from, to } = edges[index];
  const rank = twins.indexOf(index);
  if (from === to) return loop(nodes[from], rank);
  if (twins.length === 1 && nodes.length * edges.length <= MAX_WORK)
    return clearCurve(nodes[from], nodes[to], nodes);
  return curve(nodes[from], nodes[to], (from < to ? 1 : -1) * TWIN_SPACING * (rank - (twins.length - 1) / 2));
}
