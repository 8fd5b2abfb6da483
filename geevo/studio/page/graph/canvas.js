// A graph on the screen. Draw and Play each have one, and add their own gestures.
import { h, put, svg } from "../dom.js";
import { shortened } from "../words.js";
import { labelPlace, labelShares } from "./labels.js";
import { curve, routeOf, twinsOf } from "./routes.js";
import { detailOf, edgeText, extentOf, kindOf, pillText, RADIUS, shapeOf } from "./shapes.js";
import { Viewport } from "./viewport.js";

/** @type {Graph} */
const EMPTY = { is_diagram: false, data: {}, nodes: [], edges: [], readings: [] };
/** With more, only those of the selection are drawn. */
const MAX_READINGS_SHOWN = 14;

/**
 * @param {GraphNode} node
 * @param {number} index
 */
function nodeElement(node, index) {
  const isPill = node.kind === "parameter";
  const initial = /^[\d.]{1,5}$/.test(node.data.initial || "") ? node.data.initial : "";
  const extent = extentOf(node);
  return svg(
    "g",
    {
      class: `node kind-${node.kind || "unknown"}`,
      "data-node": index,
      "data-id": node.id,
      role: "button",
      "aria-label": `${kindOf(node.kind).title} ${node.name}`,
    },
    svg("rect", {
      class: "halo",
      x: -extent.x - 7,
      y: -extent.y - 7,
      width: 2 * extent.x + 14,
      height: 2 * extent.y + 14,
      rx: 12,
    }),
    ...shapeOf(node),
    svg(
      "text",
      { class: "inside", y: { source: 11, drain: -2 }[node.kind] || 4.5 },
      isPill ? pillText(node) : initial,
    ),
    !isPill && svg("text", { class: "caption", y: RADIUS + 20 }, shortened(node.name, 20)),
    !isPill && detailOf(node) && svg("text", { class: "detail", y: RADIUS + 34 }, detailOf(node)),
    svg("circle", { class: "badge", cx: extent.x - 3, cy: -extent.y + 3, r: 6 }),
    svg("circle", { class: "handle", cx: extent.x + 9, r: 7 }),
  );
}

/**
 * @param {Graph} graph
 * @param {GraphEdge} edge
 * @param {number} index
 */
function edgeElement(graph, edge, index) {
  const [from, to] = [graph.nodes[edge.from], graph.nodes[edge.to]];
  const isDashed = edge.data.kind === "state" || from.kind === "choice";
  return svg(
    "g",
    {
      class: `edge${isDashed ? " dashed" : ""}`,
      "data-edge": index,
      role: "button",
      "aria-label": `Edge from ${from.name} to ${to.name}`,
    },
    svg("path", { class: "grip" }),
    svg("path", { class: "line" }),
    svg("path", { class: "head", d: "M0 0-10-4.5v9z" }),
    svg("text", {}, edgeText(edge)),
  );
}

export class Canvas {
  /** @param {string} label */
  constructor(label) {
    this.graph = EMPTY;
    /**
     * Copies of the graph's, which move while they are dragged.
     * @type {GraphNode[]}
     */
    this.nodes = [];
    /** @type {SVGGElement[]} */
    this.nodeElements = [];
    /** @type {SVGGElement[]} */
    this.edgeElements = [];
    /** @type {import("./routes.js").Route[]} */
    this.routes = [];
    /** @type {number[]} */
    this.labelShares = [];
    /** @type {number[][]} */
    this.twins = [];
    /** @type {Map<number, Viewport["sight"]>} */
    this.sights = new Map();
    /** @type {(reading: Reading) => boolean} */
    this.isOfInterest = () => false;
    this.layers = {
      readings: svg("g", { class: "readings" }),
      edges: svg("g"),
      nodes: svg("g"),
      above: svg("g"),
    };
    const world = svg("g", {}, ...Object.values(this.layers));
    this.frame = svg("svg", { class: "graph", tabindex: 0, role: "application", "aria-label": label }, world);
    this.viewport = new Viewport(this.frame, world, () => this.nodes);
    this.element = h("div", { class: "canvas" }, this.frame, this.viewport.buttons);
  }

  /**
   * Each economy is seen as it was left.
   * @param {Economy | undefined} economy
   * @returns {boolean} whether it is new
   */
  show(economy) {
    const graph = (economy && economy.lastGraph) || EMPTY;
    if (graph === this.graph) return false;
    const id = economy ? economy.id : 0;
    const isSameEconomy = this.sights.get(id) === this.viewport.sight;
    this.viewport.sight = this.sights.get(id) || { x: 0, y: 0, zoom: 1, isFitted: true };
    this.sights.set(id, this.viewport.sight);
    this.draw(graph);
    if (!isSameEconomy && this.viewport.sight.isFitted) this.viewport.fit();
    else this.viewport.apply();
    return true;
  }

  /** @param {Graph} graph */
  draw(graph) {
    this.graph = graph;
    this.nodes = graph.nodes.map((node) => ({ ...node }));
    this.twins = twinsOf(graph.edges);
    this.nodeElements = graph.nodes.map(nodeElement);
    this.edgeElements = graph.edges.map((edge, index) => edgeElement(graph, edge, index));
    put(this.layers.nodes, ...this.nodeElements);
    put(this.layers.edges, ...this.edgeElements);
    this.routes = graph.edges.map((_, index) => this.route(index));
    this.labelShares = labelShares(this.routes, graph.edges.map(edgeText));
    graph.nodes.forEach((_, index) => this.placeNode(index));
    graph.edges.forEach((_, index) => this.placeEdge(index));
    this.drawReadings();
  }

  /**
   * Draws these nodes where they are now, with their edges.
   * @param {Set<number>} moved
   */
  place(moved) {
    for (const index of moved) this.placeNode(index);
    this.graph.edges.forEach(({ from, to }, index) => {
      if (!moved.has(from) && !moved.has(to)) return;
      this.routes[index] = this.route(index);
      this.placeEdge(index);
    });
    this.drawReadings();
  }

  /** @param {number} index of an edge */
  route(index) {
    return routeOf(this.nodes, this.graph.edges, index, this.twins[index]);
  }

  /** @param {number} index */
  placeNode(index) {
    const { x, y } = this.nodes[index];
    this.nodeElements[index].setAttribute("transform", `translate(${x} ${y})`);
  }

  /** @param {number} index */
  placeEdge(index) {
    const route = this.routes[index];
    const label = labelPlace(route, this.labelShares[index]);
    const [grip, line, head, text] = this.edgeElements[index].children;
    const angle = (Math.atan2(route.end.y - route.control.y, route.end.x - route.control.x) * 180) / Math.PI;
    grip.setAttribute("d", route.path);
    line.setAttribute("d", route.path);
    head.setAttribute("transform", `translate(${route.end.x} ${route.end.y}) rotate(${angle})`);
    text.setAttribute("transform", `translate(${label.x} ${label.y})`);
  }

  /** Dotted lines, from a node to the formulas that name it. */
  drawReadings() {
    const { readings, edges } = this.graph;
    const isApart = (/** @type {Reading} */ { read, node, edge }) =>
      edge === undefined ? node !== read : edges[edge].from !== read && edges[edge].to !== read;
    const shown = readings.filter(
      (own) => isApart(own) && (readings.length <= MAX_READINGS_SHOWN || this.isOfInterest(own)),
    );
    put(
      this.layers.readings,
      ...shown.map(({ read, node, edge }) => {
        const target =
          edge === undefined
            ? this.nodes[node || 0]
            : { ...this.nodes[read], kind: "", ...this.routes[edge].middle };
        const { start, end } = curve(this.nodes[read], target, 0);
        const last = edge === undefined ? end : target;
        return svg("path", { d: `M${start.x} ${start.y}L${last.x} ${last.y}` });
      }),
    );
  }

  /**
   * The index of the node or the edge that an event is on, or -1.
   * @param {EventTarget | null} target
   * @param {"node" | "edge"} part
   */
  indexAt(target, part) {
    const element =
      target instanceof Element && this.frame.contains(target) && target.closest(`[data-${part}]`);
    return element ? Number(element.getAttribute(`data-${part}`)) : -1;
  }
}
