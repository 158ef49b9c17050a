// Which part of the board is in sight.

import { SIDE } from "./paths.js";

/** @import { Point } from "./game.js" */

const MOST_ZOOM = 8;

export class Camera {
  /** @type {Point} */
  #corner = [0, 0];
  #side = SIDE;
  #element;

  /** @param {SVGSVGElement} element A square. */
  constructor(element) {
    this.#element = element;
  }

  get isZoomed() {
    return this.#side < SIDE;
  }

  /** Board units to a pixel. */
  get scale() {
    return this.#side / Math.max(1, this.#element.getBoundingClientRect().width);
  }

  /**
   * @param {Point} pixel
   * @returns {Point}
   */
  onBoard([x, y]) {
    const [{ left, top }, { scale }] = [this.#element.getBoundingClientRect(), this];
    return [this.#corner[0] + (x - left) * scale, this.#corner[1] + (y - top) * scale];
  }

  /**
   * Zooms by a factor, and brings what was at one pixel to another.
   * @param {number} factor
   * @param {Point} from
   * @param {Point} to
   */
  move(factor, from, to = from) {
    const held = this.onBoard(from);
    this.#side = Math.min(SIDE, Math.max(SIDE / MOST_ZOOM, this.#side / factor));
    const now = this.onBoard(to);
    const shift = (/** @type {number} */ axis) =>
      Math.min(SIDE - this.#side, Math.max(0, this.#corner[axis] + held[axis] - now[axis]));
    this.#corner = [shift(0), shift(1)];
    this.#element.setAttribute("viewBox", `${this.#corner.join(" ")} ${this.#side} ${this.#side}`);
  }

  /**
   * Zooms on the middle, and pans by shares of what is in sight.
   * @param {number} factor
   */
  nudge(factor, right = 0, down = 0) {
    const { x, y, width } = this.#element.getBoundingClientRect();
    this.move(factor, [x + width * (0.5 + right), y + width * (0.5 + down)], [x + width / 2, y + width / 2]);
  }
}
