// An unsteady hand: strokes that wobble, and that start and end off centre.

/** @import { Point } from "../page/js/board/game.js" */

/** How far apart the points of a stroke are, in board units. */
const SPACING = 14;
/** How far a point strays from the line that is meant. */
const WOBBLE = 3;

/**
 * Numbers from 0 up to 1 that a seed decides, by the generator of Park and Miller.
 * @param {number} seed
 */
export function seededRandom(seed) {
  const modulus = 2 ** 31 - 1;
  let state = (seed * 7919 + 104729) % modulus;
  return () => {
    state = (state * 48271) % modulus;
    return state / modulus;
  };
}

/**
 * @param {Point} point
 * @param {number} radius
 * @param {() => number} random
 * @returns {Point}
 */
function near([x, y], radius, random) {
  const angle = 2 * Math.PI * random();
  const distance = radius * Math.sqrt(random());
  return [x + distance * Math.cos(angle), y + distance * Math.sin(angle)];
}

/**
 * A line as a hand draws it, from anywhere on the disc at its start to anywhere on the disc at its end.
 * @param {Point[]} line
 * @param {number} radius That of a disc.
 * @param {() => number} random
 */
export function unsteady(line, radius, random) {
  const ends = [line[0], line.at(-1)];
  const points = [];
  for (const [index, [fromX, fromY]] of line.slice(0, -1).entries()) {
    const [toX, toY] = line[index + 1];
    const steps = Math.ceil(Math.hypot(toX - fromX, toY - fromY) / SPACING);
    for (let step = 0; step < steps; step += 1) {
      points.push([fromX + ((toX - fromX) * step) / steps, fromY + ((toY - fromY) * step) / steps]);
    }
  }
  const inSight = points.filter(([x, y]) => ends.every((end) => Math.hypot(end[0] - x, end[1] - y) > radius));
  const wobbly = inSight.map((point) => near(point, WOBBLE, random));
  return [near(ends[0], radius, random), ...wobbly, near(ends[1], radius, random)];
}
