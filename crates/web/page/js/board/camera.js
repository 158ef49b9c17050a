// Which part of the board is in sight.

import { SIDE } from "./paths.js";

/** @import { Point } from "./game.js" */

/** The largest factor by which the board is magnified. */
const MAX_ZOOM = 8;

/**
 * @param {number} value
 * @param {number} min
 * @param {number} max
 */
function clamp(value, min, max) {
  return Math.min(max, Math.max(min, value));
}

/** The square of the board that is in sight. Its edges and its side are in board units. */
export class Camera {
  #left = 0;
  #top = 0;
  #side = SIDE;
  #element;
  #onZoom;

  /**
   * @param {SVGSVGElement} element The board, which is square.
   * @param {(zoom: number) => void} onZoom
   */
  constructor(element, onZoom) {
    this.#element = element;
    this.#onZoom = onZoom;
  }

  /** The factor by which the board is magnified. */
  get magnification() {
    return SIDE / this.#side;
  }

  /** How many board units a pixel is wide. */
  get scale() {
    return this.#side / Math.max(1, this.#element.getBoundingClientRect().width);
  }

  /**
   * The point of the board that is shown at a pixel.
   * @param {Point} pixel
   * @returns {Point}
   */
  onBoard([x, y]) {
    const box = this.#element.getBoundingClientRect();
    const scale = this.scale;
    return [this.#left + (x - box.left) * scale, this.#top + (y - box.top) * scale];
  }

  /**
   * Zooms by a factor, and brings what was at one pixel to another.
   * @param {number} factor
   * @param {Point} from
   * @param {Point} to
   */
  move(factor, from, to = from) {
    const [heldX, heldY] = this.onBoard(from);
    this.#side = clamp(this.#side / factor, SIDE / MAX_ZOOM, SIDE);
    const [shownX, shownY] = this.onBoard(to);
    this.#left = clamp(this.#left + heldX - shownX, 0, SIDE - this.#side);
    this.#top = clamp(this.#top + heldY - shownY, 0, SIDE - this.#side);
    this.#element.setAttribute("viewBox", `${this.#left} ${this.#top} ${this.#side} ${this.#side}`);
    this.#onZoom(this.magnification);
  }

  /**
   * Zooms on the middle of what is in sight.
   * @param {number} factor
   */
  zoom(factor) {
    this.move(factor, this.#pixelFromMiddle(0, 0));
  }

  /**
   * Pans by shares of what is in sight.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.move(1, this.#pixelFromMiddle(right, down), this.#pixelFromMiddle(0, 0));
  }

  /**
   * The pixel that is these shares of the element's side away from its middle.
   * @param {number} right
   * @param {number} down
   * @returns {Point}
   */
  #pixelFromMiddle(right, down) {
    const box = this.#element.getBoundingClientRect();
    return [box.x + box.width * (0.5 + right), box.y + box.width * (0.5 + down)];
  }
}
