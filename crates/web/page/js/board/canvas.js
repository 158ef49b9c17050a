// Draws the board.

import { Arrows } from "../arrows.js";
import { counted, fill, svg } from "../dom.js";
import { curvePath, distance, morph, regionPath, SIDE } from "./paths.js";

/** @import { Seats } from "../seats.js" */
/** @import { Point, Shape, View } from "./game.js" */

/** @typedef {{ regions: number[], label: Point | null, text: string }} Shading */

const TRACE_MS = 650;
const RELAX_MS = 420;
const LEAST_SPOT_PIXELS = 9;
const TINTS = 4;
const CENTRE = svg("circle", { class: "core face", r: 7 });

/**
 * Calls `frame` with a share that eases from 0 towards 1.
 * @param {number} duration
 * @param {AbortSignal} signal
 * @param {(share: number) => void} frame
 */
async function animate(duration, signal, frame) {
  const isStill = () => document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
  for (let gone = 0, start = performance.now(); gone < duration && !isStill(); gone = performance.now() - start) {
    frame((1 - Math.cos((Math.PI * gone) / duration)) / 2);
    await new Promise(requestAnimationFrame);
    signal.throwIfAborted();
  }
}

export class Canvas {
  #regions = svg("g");
  #lands = svg("g");
  #curves = svg("g");
  #hint = svg("g");
  #sketch = svg("g");
  #spots = svg("g");
  #labels = svg("g");
  #fault = svg("g");
  element = svg(
    "svg",
    { class: "board", viewBox: `0 0 ${SIDE} ${SIDE}`, role: "group", "aria-label": "The board" },
    ...[this.#regions, this.#lands, this.#curves, this.#hint, this.#sketch, this.#spots, this.#labels, this.#fault],
  );
  #arrows = new Arrows(this.element);
  /** @type {View | null} */
  view = null;
  #radius = 0;
  #seats;
  #hasCrosses;

  /**
   * @param {Seats} seats
   * @param {boolean} hasCrosses
   */
  constructor(seats, hasCrosses) {
    this.#seats = seats;
    this.#hasCrosses = hasCrosses;
    new ResizeObserver(() => this.view && this.#size(this.view)).observe(this.element);
  }

  /**
   * Shows a board, with nothing sketched on it.
   * @param {View} view
   */
  show(view, shape = view.shape) {
    this.view = view;
    this.#size(view);
    const last = view.history.length - 1;
    const style = (/** @type {number | null} */ move) =>
      move === null ? "line" : `line seat${this.#seats.seat(move)}${move === last ? " last" : ""}`;
    fill(this.#regions, ...view.regions.map(({ live }) => svg("path", { class: live ? "region" : "region dead" })));
    fill(this.#curves, ...view.curve_moves.map((move) => svg("path", { class: style(move) })));
    this.#arrows.renew(() => fill(this.#spots, ...view.lives.map((lives, at) => this.#spot(at + 1, lives))));
    this.#place(view, shape);
    this.sketch(null);
    this.annotate([], null);
  }

  /** @param {View} view */
  #size({ reach }) {
    const least = (LEAST_SPOT_PIXELS * SIDE) / Math.max(1, this.element.clientWidth);
    this.#radius = Math.min(0.28 * reach, Math.max(least, 0.2 * reach, 11)) * (this.#hasCrosses ? 0.45 : 1);
    this.element.style.setProperty("--unit", String(this.#radius / 10));
    this.element.style.setProperty("--stroke", `${Math.max(0.055 * reach, 0.2 * least, 3)}px`);
  }

  /**
   * @param {number} spot
   * @param {number} lives
   */
  #spot(spot, lives) {
    const name = this.#hasCrosses ? `Arm ${spot}` : `Spot ${spot}, ${counted(lives, "life", "lives")}`;
    if (this.#hasCrosses && lives === 0) return svg("g", { class: "dead" }, this.#isCentre(spot) && CENTRE.cloneNode());
    const ring = `${"8 2 ".repeat(lives)}0 30`;
    const face = svg(
      "g",
      { class: "face" },
      svg("title", {}, name),
      svg("circle", { class: "halo", r: 19 }),
      svg("circle", { class: "core", r: lives > 0 ? 10 : 3.4 }),
      !this.#hasCrosses && svg("circle", { class: "lives", r: 13.2, pathLength: 30, "stroke-dasharray": ring }),
      !this.#hasCrosses && svg("text", { dy: ".35em", "aria-hidden": "true" }, String(spot)),
    );
    const attributes = { class: `spot ${lives ? "live" : "dead"}`, "data-spot": spot, "data-lives": lives };
    return svg("g", { ...attributes, role: "button", "aria-label": name }, face);
  }

  /**
   * Whether it is the centre of a cross, rather than a tip.
   * @param {number} spot
   */
  #isCentre(spot) {
    const { spots, curves } = this.view?.shape ?? { spots: [], curves: [] };
    const ends = curves.flatMap((curve) => [curve[0], curve[curve.length - 1]]);
    return ends.filter((end) => distance(end, spots[spot - 1]) === 0).length === 4;
  }

  /**
   * @param {View} view
   * @param {Shape} shape
   */
  #place({ regions }, shape) {
    regions.forEach(
      (region, at) => region.live || this.#regions.children[at].setAttribute("d", regionPath(region, shape)),
    );
    shape.curves.forEach((curve, at) => this.#curves.children[at].setAttribute("d", curvePath(curve)));
    shape.spots.forEach((spot, at) => this.#spots.children[at].setAttribute("transform", `translate(${spot})`));
  }

  /**
   * Shows a new move, and lets the picture relax.
   * @param {View & { drawn: Shape }} view
   * @param {boolean} isTraced Whether the line is first drawn as if by a pen.
   * @param {AbortSignal} signal
   */
  async showMove(view, isTraced, signal) {
    const move = view.history.length - 1;
    if (isTraced) {
      const first = view.curve_moves.indexOf(move);
      const d = curvePath([...view.drawn.curves[first], ...view.drawn.curves[first + 1].slice(1)]);
      const path = svg("path", { class: `line last seat${this.#seats.seat(move)}`, d, pathLength: 1 });
      fill(this.#sketch, path);
      await animate(TRACE_MS, signal, (share) => path.setAttribute("stroke-dasharray", `${share} 2`));
    }
    this.show(view, view.drawn);
    const frames = morph(view.drawn, view.shape);
    await animate(RELAX_MS, signal, (share) => this.#place(view, frames(share)));
    this.#place(view, view.shape);
  }

  /**
   * Shows a line that is not yet a move.
   * @param {Point[] | null} points
   * @param {"pen" | "ghost" | "refused"} style
   */
  sketch(points, style = "pen") {
    const seat = this.#seats.seat(this.view?.history.length ?? 0);
    fill(this.#sketch, points && svg("path", { class: `line seat${seat} ${style}`, d: curvePath(points) }));
    fill(this.#fault);
  }

  /** @param {Point} point */
  markFault(point) {
    const cross = svg("path", { d: "M-7-7 7 7M7-7-7 7" });
    const face = svg("g", { class: "face" }, svg("circle", { r: 17 }), cross);
    fill(this.#fault, svg("g", { class: "fault", transform: `translate(${point})` }, face));
  }

  /**
   * @param {number[]} ends
   * @param {number[]} enclosed
   */
  select(ends, enclosed) {
    [...this.#spots.children].forEach((spot, at) => {
      spot.classList.toggle("picked", ends.includes(at + 1));
      spot.classList.toggle("enclosed", enclosed.includes(at + 1));
    });
  }

  /**
   * @param {Shading[]} lands
   * @param {Point[] | null} ghost
   */
  annotate(lands, ghost) {
    const { view } = this;
    if (!view) return;
    const shade = (/** @type {Shading} */ { regions }, /** @type {number} */ at) =>
      svg("path", {
        class: `land tint${at % TINTS}`,
        d: regions.map((region) => regionPath(view.regions[region], view.shape)).join(""),
      });
    const label = (/** @type {Shading} */ { label, text }) =>
      label && svg("text", { class: "nimber", x: label[0], y: label[1], dy: ".35em" }, text);
    fill(this.#lands, ...lands.map(shade));
    fill(this.#labels, ...lands.map(label));
    fill(this.#hint, ghost && svg("path", { class: "line ghost hint", d: curvePath(ghost) }));
  }
}
