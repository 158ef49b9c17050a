// Draws the board.

import { Arrows } from "../arrows.js";
import { fill, svg } from "../dom.js";
import { animate, morph } from "./animation.js";
import { curvePath, regionPath, SIDE } from "./paths.js";
import { numberedSpot, partOfCross, SPOT_RADIUS } from "./spots.js";

/** @import { Seats } from "../seats.js" */
/** @import { MoveView, Point, Shape, View } from "./game.js" */

/** @typedef {{ regions: number[], label: Point | null, text: string }} Shading */

/** How long it takes to trace a line as if by a pen. */
const TRACE_MS = 650;
/** How long it takes a picture to relax after a move. */
const RELAX_MS = 420;
/** How many colours the style sheet has for lands. */
const TINT_COUNT = 4;

/** The least radius of a spot on the screen, unless the lines are too close together for it. */
const MIN_RADIUS_PIXELS = 9;
/** The least radius of a spot in board units, unless the lines are too close together for it. */
const MIN_RADIUS = 11;
/** The usual radius of a spot, as a share of the spacing of lines. */
const RADIUS_SHARE = 0.2;
/** The greatest radius of a spot, as a share of the spacing of lines. */
const MAX_RADIUS_SHARE = 0.28;
/** The size of the tip of an arm, as a share of that of a spot. */
const ARM_TIP_SHARE = 0.45;
/** The least width of a line on the screen. */
const MIN_WIDTH_PIXELS = 1.8;
/** The least width of a line in board units. */
const MIN_WIDTH = 3;
/** The usual width of a line, as a share of the spacing of lines. */
const WIDTH_SHARE = 0.055;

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
    this.#regions,
    this.#lands,
    this.#curves,
    this.#hint,
    this.#sketch,
    this.#spots,
    this.#labels,
    this.#fault,
  );
  #arrows = new Arrows(this.element);
  /** @type {View | null} The board that is shown. */
  view = null;
  /** @type {Point[]} Where its spots are at the moment. */
  places = [];
  /** The radius with which a live spot is shown, in board units. */
  discRadius = 0;
  #zoom = 1;
  #seats;
  #hasCrosses;

  /**
   * @param {Seats} seats
   * @param {boolean} hasCrosses
   */
  constructor(seats, hasCrosses) {
    this.#seats = seats;
    this.#hasCrosses = hasCrosses;
    new ResizeObserver(() => this.#fitSizes()).observe(this.element);
  }

  /**
   * Shows a board, with nothing sketched on it.
   * @param {View} view
   * @param {Shape} shape Where its spots and curves are put.
   */
  show(view, shape = view.shape) {
    this.view = view;
    this.#fitSizes();
    const regions = view.regions.map((region) => svg("path", { class: region.live ? "region" : "region dead" }));
    const curves = view.curve_moves.map((move) => svg("path", { class: this.#lineClass(view, move) }));
    const spots = view.lives.map((lives, index) => this.#spotElement(view, index + 1, lives));
    fill(this.#regions, ...regions);
    fill(this.#curves, ...curves);
    this.#arrows.renew(() => {
      fill(this.#spots, ...spots);
      this.#place(view, shape);
    });
    this.sketch(null);
    this.annotate([], null);
  }

  /**
   * Draws the line of a new move over the board that is shown, as if by a pen.
   * @param {View} view The board after the move.
   * @param {Shape} shape The picture that has the line.
   * @param {AbortSignal} signal
   */
  async traceLastLine(view, shape, signal) {
    const move = view.history.length - 1;
    const firstCurve = view.curve_moves.indexOf(move);
    const toNewSpot = shape.curves[firstCurve];
    const fromNewSpot = shape.curves[firstCurve + 1];
    const points = [...toNewSpot, ...fromNewSpot.slice(1)];
    const path = svg("path", { class: this.#lineClass(view, move), d: curvePath(points), pathLength: 1 });
    fill(this.#sketch, path);
    await animate(TRACE_MS, signal, (share) => path.setAttribute("stroke-dasharray", `${share} 2`));
  }

  /**
   * Shows the board after a new move as it was drawn, and lets it relax.
   * @param {MoveView} view
   * @param {AbortSignal} signal
   */
  async relax(view, signal) {
    this.show(view, view.drawn);
    const shapeAt = morph(view.drawn, view.shape);
    await animate(RELAX_MS, signal, (share) => this.#place(view, shapeAt(share)));
    this.#place(view, view.shape);
  }

  /**
   * Shows a line that is not yet a move, in place of the last such line.
   * @param {Point[] | null} points
   * @param {"pen" | "ghost" | "refused"} style
   */
  sketch(points, style = "pen") {
    const seat = this.#seats.seat(this.view?.history.length ?? 0);
    fill(this.#sketch, points && svg("path", { class: `line seat${seat} ${style}`, d: curvePath(points) }));
    fill(this.#fault);
  }

  /**
   * Marks the place at which a line breaks a rule.
   * @param {Point} point
   */
  markFault(point) {
    const cross = svg("path", { d: "M-7-7 7 7M7-7-7 7" });
    const face = svg("g", { class: "face" }, svg("circle", { r: 17 }), cross);
    fill(this.#fault, svg("g", { class: "fault", transform: `translate(${point})` }, face));
  }

  /**
   * Marks the spots that have been picked for a move.
   * @param {number[]} ends
   * @param {number[]} enclosed
   */
  select(ends, enclosed) {
    for (const [index, element] of [...this.#spots.children].entries()) {
      const spot = index + 1;
      element.classList.toggle("picked", ends.includes(spot));
      element.classList.toggle("enclosed", enclosed.includes(spot));
    }
  }

  /** Gives the keyboard's focus to an end of the move that has been picked. */
  focusPicked() {
    const picked = this.#spots.querySelector(".picked");
    if (picked instanceof SVGElement) picked.focus({ preventScroll: true });
  }

  /**
   * Shades and labels the lands, and dashes the line of a hint.
   * @param {Shading[]} lands
   * @param {Point[] | null} hint
   */
  annotate(lands, hint) {
    const view = this.view;
    if (!view) return;
    fill(this.#lands);
    fill(this.#labels);
    for (const [index, land] of lands.entries()) {
      const outlines = land.regions.map((region) => regionPath(view.regions[region], view.shape));
      this.#lands.append(svg("path", { class: `land tint${index % TINT_COUNT}`, d: outlines.join("") }));
      if (land.label) {
        const [x, y] = land.label;
        this.#labels.append(svg("text", { class: "nimber", x, y, dy: ".35em" }, land.text));
      }
    }
    fill(this.#hint, hint && svg("path", { class: "line ghost hint", d: curvePath(hint) }));
  }

  /** @param {number} zoom Spots and lines keep their size on the screen, so that zooming in uncovers what they hide. */
  setZoom(zoom) {
    this.#zoom = zoom;
    this.#fitSizes();
  }

  /** Fits the size of the spots and the width of the lines to their spacing, and to the screen. */
  #fitSizes() {
    if (!this.view) return;
    const spacing = this.view.reach;
    const pixel = SIDE / Math.max(1, this.element.clientWidth);
    const wantedRadius = Math.max(RADIUS_SHARE * spacing, MIN_RADIUS_PIXELS * pixel, MIN_RADIUS) / this.#zoom;
    let radius = Math.min(wantedRadius, MAX_RADIUS_SHARE * spacing);
    if (this.#hasCrosses) radius *= ARM_TIP_SHARE;
    const width = Math.max(WIDTH_SHARE * spacing, MIN_WIDTH_PIXELS * pixel, MIN_WIDTH) / this.#zoom;
    this.discRadius = radius;
    this.element.style.setProperty("--unit", String(radius / SPOT_RADIUS));
    this.element.style.setProperty("--stroke", `${width}px`);
  }

  /**
   * @param {View} view
   * @param {number | null} move The move that drew the line. The arms of the first crosses have none.
   */
  #lineClass(view, move) {
    if (move === null) return "line";
    const ofSeat = `line seat${this.#seats.seat(move)}`;
    return move === view.history.length - 1 ? `${ofSeat} last` : ofSeat;
  }

  /**
   * @param {View} view
   * @param {number} spot
   * @param {number} lives
   */
  #spotElement(view, spot, lives) {
    return this.#hasCrosses ? partOfCross(spot, lives, view.centres.includes(spot)) : numberedSpot(spot, lives);
  }

  /**
   * Puts the elements of a view where a shape has them.
   * @param {View} view
   * @param {Shape} shape
   */
  #place(view, shape) {
    this.places = shape.spots;
    for (const [index, region] of view.regions.entries()) {
      // Only dead regions are filled, so only they need an outline.
      if (!region.live) this.#regions.children[index].setAttribute("d", regionPath(region, shape));
    }
    for (const [index, curve] of shape.curves.entries()) {
      this.#curves.children[index].setAttribute("d", curvePath(curve));
    }
    for (const [index, point] of shape.spots.entries()) {
      this.#spots.children[index].setAttribute("transform", `translate(${point})`);
    }
  }
}
