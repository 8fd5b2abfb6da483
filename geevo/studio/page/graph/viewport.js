// Panning and zooming a drawing.
import { h, iconButton } from "../dom.js";

const [MIN_ZOOM, MAX_ZOOM, MAX_FITTED_ZOOM] = [0.05, 3, 1.25];
const MARGIN = 90;
/** Below this, captions could not be read and are not drawn. */
const FAR = 0.35;

/**
 * Follows the pointer until it is let go.
 * @param {PointerEvent} pressed
 * @param {(event: PointerEvent) => void} onMove
 * @param {(event: PointerEvent, hasMoved: boolean) => void} [onEnd]
 */
export function drag(pressed, onMove, onEnd = () => {}) {
  let hasMoved = false;
  const move = (/** @type {PointerEvent} */ event) => {
    hasMoved = hasMoved || Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) > 3;
    if (hasMoved) onMove(event);
  };
  const end = (/** @type {PointerEvent} */ event) => {
    window.removeEventListener("pointermove", move);
    window.removeEventListener("pointerup", end);
    window.removeEventListener("pointercancel", end);
    onEnd(event, hasMoved);
  };
  window.addEventListener("pointermove", move);
  window.addEventListener("pointerup", end);
  window.addEventListener("pointercancel", end);
}

export class Viewport {
  /**
   * @param {SVGSVGElement} frame
   * @param {SVGGElement} world
   * @param {() => Point[]} content
   */
  constructor(frame, world, content) {
    this.frame = frame;
    this.world = world;
    this.content = content;
    /** The point of the drawing in the middle of the frame. */
    this.sight = { x: 0, y: 0, zoom: 1, isFitted: true };
    this.buttons = h(
      "div",
      { class: "floating zoom" },
      iconButton("minus", "Zoom out", () => this.zoomBy(1 / 1.25)),
      iconButton("plus", "Zoom in", () => this.zoomBy(1.25)),
      iconButton("fit", "Fit to the window", () => this.fit()),
    );
    frame.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        this.zoomBy(
          Math.exp(-event.deltaY * (event.deltaMode ? 0.04 : event.ctrlKey ? 0.008 : 0.0015)),
          this.at(event),
        );
      },
      { passive: false },
    );
    this.height = 0;
    new ResizeObserver(() => this.followFrame()).observe(frame);
  }

  /** The drawing stays put as the findings below it come and go. */
  followFrame() {
    const height = this.frame.clientHeight;
    if (height && this.height) this.sight.y += (height - this.height) / 2 / this.sight.zoom;
    this.height = height;
    if (this.sight.isFitted) this.fit();
    else this.apply();
  }

  apply() {
    const { x, y, zoom } = this.sight;
    const { clientWidth, clientHeight } = this.frame;
    this.world.setAttribute(
      "transform",
      `translate(${clientWidth / 2 - x * zoom} ${clientHeight / 2 - y * zoom}) scale(${zoom})`,
    );
    this.frame.classList.toggle("far", zoom < FAR);
  }

  /**
   * The point of the drawing under the pointer.
   * @param {{clientX: number, clientY: number}} event
   */
  at({ clientX, clientY }) {
    const box = this.frame.getBoundingClientRect();
    const { x, y, zoom } = this.sight;
    return {
      x: x + (clientX - box.x - box.width / 2) / zoom,
      y: y + (clientY - box.y - box.height / 2) / zoom,
    };
  }

  /** @param {Partial<Viewport["sight"]>} changes */
  look(changes) {
    Object.assign(this.sight, { isFitted: false }, changes);
    this.apply();
  }

  /**
   * @param {number} factor
   * @param {Point} [fixed]
   */
  zoomBy(factor, fixed = this.sight) {
    const { x, y, zoom: old } = this.sight;
    const zoom = Math.min(MAX_ZOOM, Math.max(MIN_ZOOM, old * factor));
    this.look({ x: fixed.x + ((x - fixed.x) * old) / zoom, y: fixed.y + ((y - fixed.y) * old) / zoom, zoom });
  }

  fit() {
    const points = this.content().length ? this.content() : [{ x: 0, y: 0 }];
    const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const zoom = Math.min(
      MAX_FITTED_ZOOM,
      this.frame.clientWidth / (right - left + 2 * MARGIN),
      this.frame.clientHeight / (bottom - top + 2 * MARGIN),
    );
    this.look({
      x: (left + right) / 2,
      y: (top + bottom) / 2 + 10,
      zoom: Math.max(MIN_ZOOM, zoom),
      isFitted: true,
    });
  }

  /** @param {Point} point */
  shows({ x, y }) {
    const { zoom } = this.sight;
    return (
      Math.abs(x - this.sight.x) * zoom <= this.frame.clientWidth / 2 - 40 &&
      Math.abs(y - this.sight.y) * zoom <= this.frame.clientHeight / 2 - 40
    );
  }

  /** @param {Point} point */
  reveal({ x, y }) {
    if (!this.shows({ x, y })) this.look({ x, y });
  }

  /**
   * @param {PointerEvent} pressed
   * @param {() => void} [onClick] if it is let go without moving
   */
  pan(pressed, onClick = () => {}) {
    const { x, y, zoom } = this.sight;
    drag(
      pressed,
      (event) =>
        this.look({
          x: x - (event.clientX - pressed.clientX) / zoom,
          y: y - (event.clientY - pressed.clientY) / zoom,
        }),
      (_, hasMoved) => hasMoved || onClick(),
    );
  }
}
