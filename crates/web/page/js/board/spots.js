// The elements that show spots, and the parts of crosses. The style sheet scales each face to the size of a spot.

import { counted, svg } from "../dom.js";

/** @import { Child } from "../dom.js" */

/** The radius of a live spot before it is scaled. */
export const SPOT_RADIUS = 10;
const DEAD_SPOT_RADIUS = 3.4;
const CENTRE_RADIUS = 7;
/** The radius of the circle that shows the focus, or that a spot is picked. */
const HALO_RADIUS = 19;
/** The radius of the ring that has a dash for each life. */
const RING_RADIUS = 13.2;
/** The length of the ring, in the units of `LIFE_DASH`. */
const RING_LENGTH = 30;
/** The dash for one life, and the gap after it. */
const LIFE_DASH = "8 2 ";

/**
 * A spot or an arm that can be tapped.
 * @param {number} spot
 * @param {number} lives
 * @param {string} name
 * @param {Child[]} decorations
 */
function tappable(spot, lives, name, ...decorations) {
  const isLive = lives > 0;
  const face = svg(
    "g",
    { class: "face" },
    svg("title", {}, name),
    svg("circle", { class: "halo", r: HALO_RADIUS }),
    svg("circle", { class: "core", r: isLive ? SPOT_RADIUS : DEAD_SPOT_RADIUS }),
    ...decorations,
  );
  const state = { class: isLive ? "spot live" : "spot dead", "data-spot": spot, "data-lives": lives };
  // The keyboard reaches only what is a button.
  return svg("g", { ...state, role: isLive ? "button" : "img", "aria-label": name }, face);
}

/**
 * A spot of Sprouts, with its number and the ring of its lives.
 * @param {number} spot
 * @param {number} lives
 */
export function numberedSpot(spot, lives) {
  const dashes = `${LIFE_DASH.repeat(lives)}0 ${RING_LENGTH}`;
  const ring = svg("circle", { class: "lives", r: RING_RADIUS, pathLength: RING_LENGTH, "stroke-dasharray": dashes });
  const number = svg("text", { dy: ".35em", "aria-hidden": "true" }, String(spot));
  return tappable(spot, lives, `Spot ${spot}, ${counted(lives, "life", "lives")}`, ring, number);
}

/**
 * The centre of a cross or the tip of an arm. The tip of an arm that is not free is not shown.
 * @param {number} spot
 * @param {number} lives
 * @param {boolean} isCentre
 */
export function partOfCross(spot, lives, isCentre) {
  if (lives > 0) return tappable(spot, lives, `Arm ${spot}`);
  return svg("g", { class: "dead" }, isCentre && svg("circle", { class: "core face", r: CENTRE_RADIUS }));
}
