// Turns the server's points into SVG paths, and finds the frames between two pictures.

import { range } from "../dom.js";

/** @import { Point, Region, Shape } from "./game.js" */

export const SIDE = 1000;

/**
 * @param {Point} a
 * @param {Point} b
 */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/**
 * @param {Point} a
 * @param {Point} b
 * @param {number} share
 * @returns {Point}
 */
export function between(a, b, share) {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
}

/** @param {Point} point */
function text([x, y]) {
  return `${x.toFixed(1)} ${y.toFixed(1)}`;
}

/**
 * Goes on from the first point, rounding each bend off between the middles of its segments.
 * @param {Point[]} points
 */
function onward(points) {
  const bend = (/** @type {number} */ at) => `Q${text(points[at])} ${text(between(points[at], points[at + 1], 0.5))}`;
  const first = between(points[0], points[1] ?? points[0], 0.5);
  return `L${text(first)}${range(1, points.length - 1)
    .map(bend)
    .join("")}L${text(points[points.length - 1])}`;
}

/** @param {Point[]} points */
export function curvePath(points) {
  return `M${text(points[0])}${onward(points)}`;
}

/**
 * The outline of a region, to be filled by the even-odd rule.
 * @param {Region} region
 * @param {Shape} shape
 */
export function regionPath({ boundaries, outer }, { curves }) {
  const trace = (/** @type {number} */ exit) => (exit % 2 ? [...curves[exit >> 1]].reverse() : curves[exit >> 1]);
  const walks = boundaries.filter((exits) => exits.length).map((exits) => exits.map(trace));
  const frame = outer ? `M0 0H${SIDE}V${SIDE}H0Z` : "";
  return frame + walks.map((walk) => `M${text(walk[0][0])}${walk.map(onward).join("")}Z`).join("");
}

/**
 * The same curve as `count` evenly spaced points.
 * @param {Point[]} points
 * @param {number} count
 */
function evenly(points, count) {
  let [total, at] = [0, 1];
  const gone = points.map((point, index) => (total += distance(point, points[index - 1] ?? point)));
  return range(0, count).map((index) => {
    const wanted = (total * index) / (count - 1);
    while (at < points.length - 1 && gone[at] < wanted) at += 1;
    return between(points[at - 1], points[at], (wanted - gone[at - 1]) / (gone[at] - gone[at - 1] || 1));
  });
}

/**
 * @param {Shape} from
 * @param {Shape} to
 * @returns {(share: number) => Shape}
 */
export function morph(from, to) {
  const mix = (/** @type {Point[][]} */ [a, b], /** @type {number} */ share) =>
    a.map((point, at) => between(point, b[at], share));
  const pairs = to.curves.map((curve, at) =>
    [from.curves[at], curve].map((points) => evenly(points, curve.length + 4)),
  );
  return (share) => ({ spots: mix([from.spots, to.spots], share), curves: pairs.map((pair) => mix(pair, share)) });
}
