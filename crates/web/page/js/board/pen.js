// Tells strokes, taps, pans and pinches apart, from a mouse, a pen, fingers or the keyboard.

import { ARROW_DIRECTIONS } from "../arrows.js";
import { isEcho } from "../echo.js";
import { distance, midpoint } from "./paths.js";

/** @import { Camera } from "./camera.js" */
/** @import { Canvas } from "./canvas.js" */
/** @import { Attempt, Point, View } from "./game.js" */

/**
 * @typedef {object} Listener
 * @property {() => void} interrupt Brings the board to rest.
 * @property {() => boolean} takesStrokes
 * @property {(spot: number | null, point: Point) => void} tap
 * @property {(spot: number, point: Point) => void} enter The Enter key was pressed on a spot.
 * @property {(attempt: Attempt, view: View | null) => void} stroke
 */

/**
 * What happens from the first pointer going down until the last comes up.
 * @typedef {object} Gesture
 * @property {Point} from The pixel at which it started.
 * @property {number | null} spot The spot that was shown there.
 * @property {View | null} view The board once it had come to rest.
 * @property {boolean} hasMoved Whether it has moved too far to be a tap.
 * @property {number} snap By how many board units it may miss a spot.
 * @property {Point[] | null} stroke The points on the board that it has drawn, or `null` if it moves the camera.
 */

/** How far a tap may slip. */
const MAX_SLIP_PIXELS = 9;
/** How far apart the points of a stroke are kept. */
const MIN_SPACING_PIXELS = 4;
/** By how much a mouse or a pen may miss a spot. */
const SNAP_PIXELS = 20;
/** By how much a finger may miss a spot. */
const FINGER_SNAP_PIXELS = 26;
/** By how many board units any pointer may miss a spot, while the whole board is in sight. */
const MIN_SNAP = 28;
/** The factor by which one notch of the wheel zooms. */
const WHEEL_ZOOM = 1.15;
/** The share of what is in sight by which an arrow key pans. */
const PAN_SHARE = 0.2;
/** The number of the middle mouse button. Buttons with higher numbers are left to the browser. */
const MIDDLE_BUTTON = 1;

/**
 * @param {MouseEvent} event
 * @returns {Point}
 */
function pixelOf(event) {
  return [event.clientX, event.clientY];
}

export class Pen {
  /** @type {Map<number, Point>} The pixel of each pointer that is down, by its id. */
  #pointers = new Map();
  /** @type {Gesture | null} */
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
    const element = canvas.element;
    element.addEventListener("pointerdown", (event) => this.#onDown(event));
    element.addEventListener("pointermove", (event) => this.#onMove(event));
    element.addEventListener("pointerup", (event) => this.#onUp(event));
    element.addEventListener("pointercancel", (event) => this.#onUp(event));
    element.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    element.addEventListener("keydown", (event) => this.#onKey(event), { capture: true });
  }

  /**
   * The nearest spot within reach, and a live one rather than a dead one.
   * @param {Point} point
   * @param {number} snap
   */
  #spotNear(point, snap) {
    const view = this.#canvas.view;
    if (!view) return null;
    let nearest = null;
    let leastDistance = Infinity;
    for (const [index, place] of this.#canvas.places.entries()) {
      const handicap = view.lives[index] > 0 ? 0 : snap / 2;
      const countedDistance = distance(place, point) + handicap;
      if (countedDistance < leastDistance) {
        nearest = index + 1;
        leastDistance = countedDistance;
      }
    }
    return leastDistance <= snap ? nearest : null;
  }

  /** @param {PointerEvent} event */
  #onDown(event) {
    if (event.button > MIDDLE_BUTTON) return;
    const pixel = pixelOf(event);
    this.#canvas.element.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, pixel);
    // A second finger turns a stroke into a pinch.
    if (this.#gesture?.stroke) this.#canvas.sketch(null);

    const point = this.#camera.onBoard(pixel);
    const snapPixels = event.pointerType === "touch" ? FINGER_SNAP_PIXELS : SNAP_PIXELS;
    const snap = Math.max(MIN_SNAP / this.#camera.magnification, snapPixels * this.#camera.scale);
    const spot = this.#spotNear(point, snap);
    this.#listener.interrupt();
    // A spot that was pressed while it moved is still the start of the stroke.
    const hasSlipped = spot !== null && this.#spotNear(point, snap) !== spot;
    const stroke = hasSlipped ? [this.#canvas.places[spot - 1], point] : [point];

    const isPinch = this.#pointers.size > 1;
    const dragsBoard = this.#camera.magnification > 1 && spot === null;
    const movesCamera = isPinch || dragsBoard || event.button === MIDDLE_BUTTON;
    const draws = this.#listener.takesStrokes() && !movesCamera;
    const view = this.#canvas.view;
    this.#gesture = { from: pixel, spot, view, hasMoved: isPinch, snap, stroke: draws ? stroke : null };
  }

  /** @param {PointerEvent} event */
  #onMove(event) {
    const gesture = this.#gesture;
    const before = this.#pointers.get(event.pointerId);
    if (!gesture || !before) return;
    const now = pixelOf(event);
    this.#pointers.set(event.pointerId, now);
    if (distance(now, gesture.from) > MAX_SLIP_PIXELS) gesture.hasMoved = true;

    const otherFinger = [...this.#pointers.values()].find((pixel) => pixel !== now);
    if (otherFinger) {
      // Adding a pixel keeps the factor finite when the fingers meet.
      const factor = (distance(now, otherFinger) + 1) / (distance(before, otherFinger) + 1);
      this.#camera.move(factor, midpoint(before, otherFinger), midpoint(now, otherFinger));
    } else if (gesture.stroke) {
      this.#extend(gesture.stroke, event);
      if (gesture.hasMoved) this.#canvas.sketch(gesture.stroke);
    } else {
      this.#camera.move(1, before, now);
    }
  }

  /**
   * Adds to a stroke the points that the pointer has passed since the last event.
   * @param {Point[]} stroke
   * @param {PointerEvent} event
   */
  #extend(stroke, event) {
    const minSpacing = MIN_SPACING_PIXELS * this.#camera.scale;
    const skipped = event.getCoalescedEvents?.() ?? [];
    for (const sample of [...skipped, event]) {
      const point = this.#camera.onBoard(pixelOf(sample));
      if (distance(point, stroke[stroke.length - 1]) >= minSpacing) stroke.push(point);
    }
  }

  /** @param {PointerEvent} event */
  #onUp(event) {
    const gesture = this.#gesture;
    const wasDown = this.#pointers.delete(event.pointerId);
    if (!gesture || !wasDown || this.#pointers.size > 0) return;
    this.#gesture = null;
    const { spot, stroke, snap, view } = gesture;
    if (event.type === "pointercancel") {
      this.#canvas.sketch(null);
    } else if (!gesture.hasMoved) {
      const point = spot === null ? this.#camera.onBoard(gesture.from) : this.#canvas.places[spot - 1];
      if (!isEcho()) this.#listener.tap(spot, point);
    } else if (stroke) {
      stroke.push(this.#camera.onBoard(pixelOf(event)));
      this.#listener.stroke({ stroke, snap, radius: this.#canvas.discRadius }, view);
    }
  }

  /** @param {WheelEvent} event */
  #onWheel(event) {
    const zoomsOut = event.deltaY > 0;
    // Once the whole board is in sight, scrolling down scrolls the page.
    if (zoomsOut && this.#camera.magnification === 1) return;
    event.preventDefault();
    if (!this.#gesture) this.#camera.move(zoomsOut ? 1 / WHEEL_ZOOM : WHEEL_ZOOM, pixelOf(event));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const direction = ARROW_DIRECTIONS[event.key];
    const focusedSpot = event.target instanceof SVGElement ? event.target.dataset.spot : undefined;
    if (event.shiftKey && direction) {
      this.#camera.pan(PAN_SHARE * direction.x, PAN_SHARE * direction.y);
    } else if (focusedSpot && (event.key === "Enter" || event.key === " ")) {
      this.#listener.interrupt();
      const spot = Number(focusedSpot);
      const press = event.key === "Enter" ? this.#listener.enter : this.#listener.tap;
      if (!event.repeat) press(spot, this.#canvas.places[spot - 1]);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }
}
