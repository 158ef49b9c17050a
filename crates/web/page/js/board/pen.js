// Tells strokes, taps, pans and pinches apart, from a mouse, a pen, fingers or the keyboard.

import { between, distance } from "./paths.js";

/** @import { Camera } from "./camera.js" */
/** @import { Canvas } from "./canvas.js" */
/** @import { Point } from "./game.js" */

/**
 * @typedef {object} Listener
 * @property {() => boolean} isReady
 * @property {(spot: number | null) => void} tap
 * @property {(stroke: Point[], snap: number) => void} stroke
 */

/** In pixels: how far a tap may slip, how far apart the points of a stroke are, and by how much it may miss a spot. */
const [SLIP, SPACING, MISS, FINGER_MISS] = [9, 4, 20, 26];

/** @type {Record<string, number[] | undefined>} */
const PANS = { ArrowLeft: [-0.2, 0], ArrowRight: [0.2, 0], ArrowUp: [0, -0.2], ArrowDown: [0, 0.2] };

/**
 * @param {MouseEvent} event
 * @returns {Point}
 */
function pixelOf(event) {
  return [event.clientX, event.clientY];
}

export class Pen {
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** @type {{ from: Point, hasMoved: boolean, snap: number, stroke: Point[] | null } | null} No stroke is a pan. */
  #gesture = null;
  #canvas;
  #camera;
  #listener;

  /**
   * @param {Canvas} canvas
   * @param {Camera} camera
   * @param {Listener} listener
   */
  constructor(canvas, camera, listener) {
    this.#canvas = canvas;
    this.#camera = camera;
    this.#listener = listener;
    const { element } = canvas;
    element.addEventListener("pointerdown", (event) => this.#down(event));
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("pointerup", (event) => this.#up(event));
    element.addEventListener("pointercancel", (event) => this.#up(event));
    element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    element.addEventListener("keydown", (event) => this.#key(event), { capture: true });
  }

  /**
   * The nearest spot within reach, and a live one rather than a dead one.
   * @param {Point} point
   * @param {number} snap
   */
  #spotNear(point, snap) {
    const { shape, lives } = this.#canvas.view ?? { shape: { spots: [] }, lives: [] };
    const ranks = shape.spots.map((spot, at) => distance(spot, point) + (lives[at] ? 0 : snap / 2));
    const least = Math.min(...ranks);
    return least <= snap ? ranks.indexOf(least) + 1 : null;
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button > 1) return;
    this.#canvas.element.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, pixelOf(event));
    if (this.#gesture?.stroke) this.#canvas.sketch(null);
    const point = this.#camera.onBoard(pixelOf(event));
    const snap = Math.max(28, (event.pointerType === "touch" ? FINGER_MISS : MISS) * this.#camera.scale);
    const isPinch = this.#pointers.size > 1;
    const pans = isPinch || event.button === 1 || (this.#camera.isZoomed && !this.#spotNear(point, snap));
    const stroke = this.#listener.isReady() && !pans ? [point] : null;
    this.#gesture = { from: pixelOf(event), hasMoved: isPinch, snap, stroke };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [before, now, gesture] = [this.#pointers.get(event.pointerId), pixelOf(event), this.#gesture];
    if (!before || !gesture) return;
    this.#pointers.set(event.pointerId, now);
    gesture.hasMoved ||= distance(now, gesture.from) > SLIP;
    const other = [...this.#pointers.values()].find((pixel) => pixel !== now);
    if (other) {
      const factor = (distance(now, other) + 1) / (distance(before, other) + 1);
      this.#camera.move(factor, between(before, other, 0.5), between(now, other, 0.5));
    } else if (gesture.stroke) {
      const { stroke } = gesture;
      for (const point of [...(event.getCoalescedEvents?.() ?? []), event].map((at) =>
        this.#camera.onBoard(pixelOf(at)),
      )) {
        if (distance(point, stroke[stroke.length - 1]) >= SPACING * this.#camera.scale) stroke.push(point);
      }
      if (gesture.hasMoved) this.#canvas.sketch(stroke);
    } else {
      this.#camera.move(1, before, now);
    }
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const gesture = this.#gesture;
    if (!this.#pointers.delete(event.pointerId) || this.#pointers.size || !gesture) return;
    this.#gesture = null;
    if (!this.#listener.isReady()) return;
    if (event.type === "pointercancel") this.#canvas.sketch(null);
    else if (!gesture.hasMoved) this.#listener.tap(this.#spotNear(this.#camera.onBoard(gesture.from), gesture.snap));
    else if (gesture.stroke) this.#listener.stroke(gesture.stroke, gesture.snap);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    // Scrolling down past the whole board scrolls the page.
    if (event.deltaY > 0 && !this.#camera.isZoomed) return;
    event.preventDefault();
    if (!this.#gesture) this.#camera.move(event.deltaY > 0 ? 1 / 1.15 : 1.15, pixelOf(event));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const spot = event.target instanceof SVGElement && event.target.dataset.spot;
    const pan = event.shiftKey && PANS[event.key];
    if (pan) this.#camera.nudge(1, ...pan);
    else if (!spot || (event.key !== "Enter" && event.key !== " ")) return;
    else if (this.#listener.isReady()) this.#listener.tap(Number(spot));
    event.preventDefault();
    event.stopPropagation();
  }
}
